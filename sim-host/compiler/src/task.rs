//! A unit's orders, as its own table gives them or as a later order changes them.

use spm_base::convert::from_vec2;
use spm_base::units::{LENGTH, SPEED, meters, point, speed};
use spm_engine::image::{Formation, Orders, RulesOfEngagement, StandIn};
use spm_engine::model::ReasonerId;

use super::behaviour::{BehaviourNames, Behaviours};
use super::document::{Table, Value};
use super::mover::FASTEST_AIRCRAFT_M_S;
use super::routes::Routes;
use super::sources::Library;
use super::terrain::Ground;

/// The keys of orders. A table that is read here must allow them all.
pub const KEYS: &[&str] = &[
    "behaviour",
    "with",
    "objective",
    "rules",
    "route",
    "formation",
    "spacing",
    "speed",
];

/// The behaviour of a unit that a live vehicle leads, unless it is given another.
const WINGMAN: &str = "wingman";

/// What orders are made from.
pub struct Staff<'s> {
    pub ground: &'s Ground,
    pub routes: &'s mut Routes,
    pub library: &'s mut Library,
    pub behaviours: &'s mut Behaviours,
    pub entity_names: &'s [String],
}

impl Staff<'_> {
    /// `base`, changed by whichever of [`KEYS`] the table has. A new route is known as `name`, and
    /// its end is the objective unless the table gives one.
    pub fn read_orders(&mut self, table: Table<'_>, name: &str, mut base: Orders) -> Orders {
        if let Some(value) = table.get("route")
            && let Some(line) = self.routes.resolve(value)
        {
            self.ground.require_on_map(&line, value);
            base.route = self.routes.intern(name, &line, value);
            base.objective = line.last().copied().map_or(base.objective, point);
        }
        base.formation = table.or("formation", base.formation, |value| {
            value.choice("formation", Formation::NAMED)
        });
        base.spacing = table.or("spacing", base.spacing, |value| {
            value.quantity(&LENGTH, 15.0..=1000.0).map(meters)
        });
        base.speed = table.or("speed", base.speed, |value| {
            value
                .quantity(&SPEED, 0.5..=FASTEST_AIRCRAFT_M_S)
                .map(speed)
        });
        self.read_task(table, base)
    }

    /// `base`, changed by a `when_silent` key: a behaviour's name, or a table of [`KEYS`].
    pub fn read_stand_in(&mut self, value: &Value, name: &str, base: StandIn) -> Option<StandIn> {
        let mut orders = base.orders;
        if value.is_table() {
            let table = value.table(KEYS)?;
            table.need("behaviour")?;
            orders = self.read_orders(table, &format!("{name}.when_silent"), orders);
        } else {
            orders.behaviour = self.read_behaviour(value)?;
        }
        Some(StandIn { orders, ..base })
    }

    /// The behaviour of this name, with its parameters' defaults.
    pub fn read_behaviour(&mut self, name: &Value) -> Option<ReasonerId> {
        let names = BehaviourNames {
            entities: self.entity_names,
            areas: Some(&self.ground.areas),
        };
        self.behaviours.resolve(name, None, self.library, names)
    }

    /// As [`read_task`](Self::read_task), for a unit that a live vehicle leads, whose behaviour has a default.
    pub fn read_wing_task(&mut self, table: Table<'_>, leader: &Value, base: Orders) -> Orders {
        let default = leader.with_text(WINGMAN);
        self.read_task_with(table, table.get("behaviour").or(Some(&default)), base)
    }

    /// `base`, changed by the keys that have nothing to do with where a unit starts.
    pub fn read_task(&mut self, table: Table<'_>, base: Orders) -> Orders {
        self.read_task_with(table, table.get("behaviour"), base)
    }

    fn read_task_with(
        &mut self,
        table: Table<'_>,
        behaviour: Option<&Value>,
        mut base: Orders,
    ) -> Orders {
        let names = BehaviourNames {
            entities: self.entity_names,
            areas: Some(&self.ground.areas),
        };
        let with = table.get("with");
        if let (Some(with), None) = (with, behaviour) {
            with.fail::<()>("`with` means nothing without `behaviour`");
        }
        let resolve = |value| self.behaviours.resolve(value, with, self.library, names);
        base.behaviour = behaviour.and_then(resolve).unwrap_or(base.behaviour);
        base.objective = table.or("objective", base.objective, |value| {
            let at = names.place(value)?;
            let on_map = self.ground.require_on_map(&[from_vec2(at)], value);
            on_map.and(Some(at))
        });
        base.rules = table.or("rules", base.rules, |value| {
            value.choice("rules of engagement", &RulesOfEngagement::NAMED)
        });
        base
    }
}

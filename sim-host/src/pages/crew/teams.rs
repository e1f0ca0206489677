//! The teams that ride in a crew's vehicle, and whether they wait for it to halt.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use spm_engine::{
    Command, Directive, EntityId, Event, EventDetail, EventKind, Image, Order, UnitId, World,
};

/// Which way the teams have been told to go through the doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doors {
    In,
    Out,
}

pub struct Teams {
    vehicle: EntityId,
    /// Those that are inside, and those on foot that last were, or have been ordered to be.
    aboard: BTreeSet<EntityId>,
    on_foot: BTreeSet<EntityId>,
    wanted: Option<Doors>,
}

impl Teams {
    pub fn new(vehicle: EntityId) -> Self {
        Self {
            vehicle,
            aboard: BTreeSet::new(),
            on_foot: BTreeSet::new(),
            wanted: None,
        }
    }

    /// Notes where each team is in the presented world.
    pub fn follow(&mut self, world: &World<'_>) {
        for spec in world.image().specialists().riders {
            let team = spec.entity;
            let was_own = self.aboard.remove(&team) | self.on_foot.remove(&team);
            // A node that has restarted finds the teams that it began with on foot.
            let is_own = was_own || spec.carrier == Some(self.vehicle);
            let view = world.entity(team).filter(|it| !it.is_destroyed());
            match view.map(|it| it.carrier) {
                Some(Some(carrier)) if carrier == self.vehicle => _ = self.aboard.insert(team),
                Some(None) if is_own => _ = self.on_foot.insert(team),
                _ => {}
            }
        }
        self.wanted = self.wanted.filter(|&it| !self.yet_to_go(it).is_empty());
    }

    fn yet_to_go(&self, doors: Doors) -> &BTreeSet<EntityId> {
        match doors {
            Doors::In => &self.on_foot,
            Doors::Out => &self.aboard,
        }
    }

    /// A command for each unit that has a team to go that way.
    pub fn commands(
        &mut self,
        image: &Image<'_>,
        doors: Doors,
    ) -> Result<Vec<Command>, &'static str> {
        let (directive, why_not) = match doors {
            Doors::In => (Directive::Mount, "no team of yours is on foot"),
            Doors::Out => (Directive::Dismount, "nobody is aboard"),
        };
        let units = units_of(image, self.yet_to_go(doors).iter());
        if units.is_empty() {
            return Err(why_not);
        }
        // The teams hear it long before it is settled, so the crew must be asked to halt at once.
        self.wanted = Some(doors);
        let command = |unit| Command::Lead(unit, directive);
        Ok(units.into_iter().map(command).collect())
    }

    /// Something that the crew asked for has come to nothing. It may be the command to the teams.
    /// If it is not, and that has yet to settle, they are then waited for again.
    pub fn doubt(&mut self) {
        self.wanted = None;
    }

    /// Whether [`settle`](Self::settle) makes anything of events of this kind.
    pub fn may_concern(event: &Event) -> bool {
        use EventKind::{Command, Dismount, Failed, Mount, Order};
        matches!(event.kind, Command | Order | Mount | Dismount | Failed)
    }

    /// Takes an event of the settled world, and gives any line that it makes for the crew's news.
    pub fn settle(&mut self, image: &Image<'_>, event: &Event) -> Option<String> {
        let own_units = units_of(image, self.aboard.union(&self.on_foot));
        let is_for_own = units_of(image, event.target.iter())
            .iter()
            .any(|it| own_units.contains(it));
        match (event.kind, event.detail, event.order()) {
            (EventKind::Command, EventDetail::Command { directive, .. }, _) if is_for_own => {
                if directive == Directive::Mount.number() {
                    self.wanted = Some(Doors::In);
                } else if directive == Directive::Dismount.number() {
                    self.wanted = Some(Doors::Out);
                }
            }
            (EventKind::Order, _, Some(Order::Dismount(_))) if is_for_own => {
                self.wanted = Some(Doors::Out);
            }
            (EventKind::Order, _, Some(Order::Mount(unit, carrier))) if carrier == self.vehicle => {
                let members = image.units().get(unit.index())?.member_ids();
                self.on_foot.extend(members);
                self.wanted = Some(Doors::In);
            }
            _ => return self.outcome(image, event),
        }
        None
    }

    fn outcome(&mut self, image: &Image<'_>, event: &Event) -> Option<String> {
        let team = event.source?;
        let (name, is_here) = (image.entity_name(team), event.target == Some(self.vehicle));
        let is_awaited = self.wanted == Some(Doors::In) && self.on_foot.contains(&team);
        match event.kind {
            EventKind::Mount if is_here => Some(format!("{name} is aboard")),
            EventKind::Dismount if is_here => Some(format!("{name} has got out")),
            EventKind::Failed if is_awaited => {
                self.wanted = None;
                Some(format!("{name} cannot get in: {}", event.why?.words()))
            }
            _ => None,
        }
    }

    pub fn describe(&self) -> Value {
        let doors = self.wanted.map(|doors| match doors {
            Doors::In => "in",
            Doors::Out => "out",
        });
        json!({ "aboard": self.aboard.len(), "on_foot": self.on_foot.len(), "doors": doors })
    }
}

fn units_of<'a>(image: &Image<'_>, teams: impl Iterator<Item = &'a EntityId>) -> Vec<UnitId> {
    let units = teams.filter_map(|&team| image.entity(team)?.unit);
    let mut units: Vec<_> = units.collect();
    units.sort_by_key(|it| it.0);
    units.dedup();
    units
}

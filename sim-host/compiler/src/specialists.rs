//! Those that fly, ride or breach: the keys of their platforms, `altitude` and `mounted_in`.

use spm_base::units::{LENGTH, SPEED, meters, speed};
use spm_engine::image::{AircraftSpec, BreachSpec, Gear, RiderSpec, Section, Tool};
use spm_engine::model::EntityId;

use super::document::{Table, Value};
use super::mover::Flying;
use super::platform::seconds;
use super::theatre::Roster;
use super::writer::Writer;

/// A plough makes so many lanes in a run. Each takes memory in every world.
const LANES_PER_PLOUGH: usize = 3;

/// What a platform type has that only a few have.
#[derive(Clone, Default)]
pub struct Kit {
    pub flying: Option<Flying>,
    pub is_remote: bool,
    /// One for each lane that it can make.
    tools: Vec<Tool>,
}

impl Kit {
    pub fn read(table: Table<'_>, gear: Option<Gear>, flying: Option<Flying>) -> Self {
        let is_vehicle = matches!(gear, Some(Gear::Tracked | Gear::Wheeled));
        let mut tools = Vec::new();
        for (key, read, count) in [
            ("plough", read_plough as fn(&Value) -> _, LANES_PER_PLOUGH),
            ("bridge", read_bridge, 1),
        ] {
            if let Some(value) = table.get(key) {
                value.require(
                    is_vehicle,
                    format!("only a tracked or a wheeled platform can have a {key}"),
                );
                tools.extend(read(value).into_iter().cycle().take(count));
            }
        }
        let read_remote = |value: &Value| {
            value.require(flying.is_some(), "only an aircraft can be `remote`")?;
            value.flag()
        };
        Self {
            flying,
            is_remote: table.or("remote", false, read_remote),
            tools,
        }
    }
}

fn read_plough(value: &Value) -> Option<Tool> {
    let table = value.table(&["speed"])?;
    Some(Tool::Plough(speed(table.quantity_or(
        "speed",
        2.0,
        &SPEED,
        0.5..=6.0,
    ))))
}

fn read_bridge(value: &Value) -> Option<Tool> {
    let table = value.table(&["span", "laying"])?;
    Some(Tool::Bridge {
        span: meters(table.quantity_or("span", 20.0, &LENGTH, 4.0..=100.0)),
        laying_s: seconds(table, "laying", 120.0, 1.0),
    })
}

/// The aircraft and the teams that start mounted, as the units' tables give them.
#[derive(Default)]
pub struct Specialists {
    aircraft: Vec<AircraftSpec>,
    /// Each team, and its carrier.
    seated: Vec<(EntityId, EntityId)>,
}

impl Specialists {
    /// Gives the aircraft among `members` the table's `altitude`.
    pub fn add_aircraft(&mut self, table: Table<'_>, members: &[EntityId], roster: &Roster<'_>) {
        let before = self.aircraft.len();
        for &entity in members {
            let kit = roster
                .platforms
                .kit(roster.entities[entity.index()].platform);
            let Some(Flying { climb, least_speed }) = kit.flying else {
                continue;
            };
            let (usual_m, least_m) = if least_speed.to_bits() == 0 {
                (30.0, 0.0)
            } else {
                (300.0, 10.0)
            };
            self.aircraft.push(AircraftSpec {
                entity,
                altitude: meters(table.quantity_or("altitude", usual_m, &LENGTH, least_m..=8000.0)),
                climb,
                least_speed,
                is_remote: kit.is_remote,
            });
        }
        if let Some(value) = table.get("altitude") {
            let cause = "only a platform with a `rotary` or a `fixed-wing` mover has an altitude";
            value.require(self.aircraft.len() > before, cause);
        }
    }

    /// Seats each of `teams` in the emptiest of the carriers that `list` names, and gives those.
    pub fn seat(
        &mut self,
        list: &Value,
        teams: &[EntityId],
        roster: &Roster<'_>,
    ) -> Option<Vec<EntityId>> {
        let named: Vec<_> = list
            .items()
            .iter()
            .map(|name| roster.members(name))
            .collect();
        let carriers = named.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let side = |id: EntityId| roster.entities[id.index()].side;
        let seats = |id: EntityId| roster.platform(id).map_or(0, |it| usize::from(it.seats));
        list.require(
            teams.iter().all(|&it| roster.is_team(it)),
            "only platforms with a `dismounted` mover can ride",
        )?;
        list.require(
            carriers.iter().all(|&it| side(it) == side(teams[0])),
            "teams ride only with their own side",
        )?;
        let free: usize = carriers
            .iter()
            .map(|&it| seats(it).saturating_sub(self.load(it)))
            .sum();
        let mut taken = Vec::new();
        for &team in teams {
            let with_room = carriers
                .iter()
                .copied()
                .filter(|&it| self.load(it) < seats(it));
            let Some(carrier) = with_room.min_by_key(|&it| self.load(it)) else {
                return list.fail_with(
                    format!(
                        "this has {free} free seats, and the unit needs {}",
                        teams.len()
                    ),
                    "A team takes one of a platform's `seats`. The library's `ifv` has 2.",
                );
            };
            self.seated.push((team, carrier));
            taken.push(carrier);
        }
        Some(taken)
    }

    fn load(&self, carrier: EntityId) -> usize {
        self.seated.iter().filter(|it| it.1 == carrier).count()
    }

    /// The carrier that a team starts in.
    pub fn carrier_of(&self, team: EntityId) -> Option<EntityId> {
        self.seated.iter().find(|it| it.0 == team).map(|it| it.1)
    }

    /// Whether it starts where no other platform is in its way.
    pub fn is_off_the_ground(&self, id: EntityId) -> bool {
        let is_up = |it: &AircraftSpec| it.entity == id && it.altitude.to_bits() > 0;
        self.carrier_of(id).is_some() || self.aircraft.iter().any(is_up)
    }

    /// A team has a row only if its side has a seat, and a tool only if there is an obstacle.
    pub fn write(
        &self,
        writer: &mut Writer,
        roster: &Roster<'_>,
        has_obstacles: bool,
    ) -> miette::Result<()> {
        let all = || (0..=u16::MAX).map(EntityId).zip(roster.entities);
        let seated = all().filter(|it| roster.platform(it.0).is_some_and(|it| it.seats > 0));
        let mut sides: Vec<_> = seated.map(|it| it.1.side).collect();
        sides.dedup();
        let teams = all().filter(|(id, spec)| {
            spec.unit.is_some() && roster.is_team(*id) && sides.contains(&spec.side)
        });
        let riders = teams.map(|(entity, _)| RiderSpec {
            entity,
            carrier: self.carrier_of(entity),
        });
        let breaches = all().filter(|_| has_obstacles).flat_map(|(entity, spec)| {
            let tools = roster.platforms.kit(spec.platform).tools.into_iter();
            tools.map(move |tool| BreachSpec { entity, tool })
        });
        writer.optional(Section::Aircraft, &self.aircraft)?;
        writer.optional(Section::Riders, &Vec::from_iter(riders))?;
        writer.optional(Section::Breaches, &Vec::from_iter(breaches))
    }
}

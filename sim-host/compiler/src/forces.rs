//! The `[[live]]` and `[[unit]]` tables: who takes part, and where they start.

mod outside;

use std::collections::BTreeSet;

use spm_base::units::{TIME, angle, point};
use spm_engine::image::{EntitySpec, Orders, Section, Side, Span, StandIn, UnitSpec};
use spm_engine::model::{EntityId, MAX_ENTITIES, MAX_STATIONS, PlatformId, UnitId};

use super::behaviour::Behaviours;
use super::control::Nameable;
use super::document::{Table, Value};
use super::exercise::Stations;
use super::group::Group;
use super::platform::Platforms;
use super::routes::{Point, Routes, read_offset};
use super::sources::Library;
use super::specialists::Specialists;
use super::task::Staff;
use super::terrain::Ground;
use super::theatre::Roster;
use super::wings::Wings;
use super::writer::{Writer, point_bytes};

const LIVE_KEYS: &[&str] = &[
    "names",
    "side",
    "platform",
    "route",
    "at",
    "heading",
    "offset",
    "formation",
    "spacing",
    "speed",
    "delay",
    "gunner",
    "skill",
    "when_silent",
];
const UNIT_KEYS: &[&str] = &[
    "name",
    "side",
    "platform",
    "route",
    "at",
    "heading",
    "offset",
    "formation",
    "spacing",
    "speed",
    "count",
    "behaviour",
    "with",
    "objective",
    "rules",
    "copies",
    "step",
    "leader",
    "mounted_in",
    "altitude",
];
pub const SIDES: &[(&str, Side)] = &[
    ("blue", Side::Blue),
    ("red", Side::Red),
    ("neutral", Side::Neutral),
];

/// What a live vehicle's crew does when the harness plays it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crew {
    /// Metres east and north, from the vehicle's start. It is empty if the vehicle stays there.
    pub route: Vec<[f64; 2]>,
    /// The speed that the driver makes for.
    pub speed_m_s: f64,
    /// How long the driver waits before moving off.
    pub delay_s: f64,
    /// Whether the gunner scans and fires.
    pub gunner: bool,
    /// How good the gunner is, from 0 to 1.
    pub skill: f64,
}

/// The entities and units, with the platform types and behaviours that they use.
#[derive(Default)]
pub struct Forces {
    pub crews: Vec<Crew>,
    entities: Vec<EntitySpec>,
    entity_names: Vec<String>,
    starts: Vec<Point>,
    units: Vec<UnitSpec>,
    unit_names: Vec<String>,
    /// One for each live vehicle.
    stand_ins: Vec<Option<StandIn>>,
    wings: Wings,
    /// How many of the last entities are the outside pool.
    outside_count: usize,
    specialists: Specialists,
    taken_names: BTreeSet<String>,
    platforms: Platforms,
    behaviours: Behaviours,
}

/// What the forces are placed in, and made from.
struct ForcesContext<'s> {
    ground: &'s Ground,
    routes: &'s mut Routes,
    library: &'s mut Library,
}

impl Forces {
    /// Live vehicles come first, whatever the order in the file, since station n drives entity n.
    pub fn read(
        top: Table<'_>,
        ground: &Ground,
        routes: &mut Routes,
        library: &mut Library,
    ) -> Self {
        let (mut forces, mut setting) = (
            Self::default(),
            ForcesContext {
                ground,
                routes,
                library,
            },
        );
        let mut groups = Vec::new();
        for table in top
            .items("live")
            .iter()
            .filter_map(|value| value.table(LIVE_KEYS))
        {
            let first = forces.crews.len();
            forces.add_live(table, &mut setting);
            groups.push((table, first..forces.crews.len()));
        }
        let mut added = Vec::new();
        for table in top
            .items("unit")
            .iter()
            .filter_map(|value| value.table(UNIT_KEYS))
        {
            let first = forces.units.len();
            forces.add_units(table, &mut setting);
            added.push((table, first..forces.units.len()));
        }
        for value in top.items("outside") {
            forces.add_pool(value, &mut setting);
        }
        // Tasks come last, since a behaviour may name an entity from further down the file.
        for (table, units) in added.iter().cloned() {
            let leader = table.get("leader");
            if leader.is_none() {
                table.need("behaviour");
            }
            let read_task = |staff: &mut Staff<'_>, base| match leader {
                Some(leader) => staff.read_wing_task(table, leader, base),
                None => staff.read_task(table, base),
            };
            // A table whose units could not be added may have problems of this kind too.
            read_task(
                &mut forces.staff(ground, routes, library),
                Orders::default(),
            );
            for index in units.clone() {
                let base = forces.units[index].orders;
                let orders = read_task(&mut forces.staff(ground, routes, library), base);
                forces.units[index].orders = orders;
            }
            if table.get("objective").is_some() && !units.is_empty() {
                (library.warnings).extend(forces.warning_of_no_route(units.start));
            }
        }
        for (table, units) in added {
            units.for_each(|unit| forces.equip(table, unit));
        }
        for (table, vehicles) in groups {
            let Some(value) = table.get("when_silent") else {
                forces.stand_ins[vehicles].fill(None);
                continue;
            };
            for index in vehicles {
                let (name, base) = (forces.entity_names[index].clone(), forces.stand_ins[index]);
                let mut staff = forces.staff(ground, routes, library);
                forces.stand_ins[index] = base.and_then(|it| staff.read_stand_in(value, &name, it));
            }
        }
        forces
    }

    /// Puts a unit's aircraft in the air, and its teams in their carriers, whose objective is theirs unless they have their own.
    fn equip(&mut self, table: Table<'_>, unit: usize) {
        let mut specialists = std::mem::take(&mut self.specialists);
        let members: Vec<_> = self.units[unit].member_ids().collect();
        specialists.add_aircraft(table, &members, &self.roster());
        let carriers = table
            .get("mounted_in")
            .and_then(|it| specialists.seat(it, &members, &self.roster()));
        for (team, carrier) in members.iter().zip(carriers.iter().flatten()) {
            self.starts[team.index()] = self.starts[carrier.index()];
            if table.get("route").or(table.get("objective")).is_none() {
                let theirs = match self.entities[carrier.index()].unit {
                    Some(theirs) => Some(self.units[theirs.index()].orders),
                    None => self.stand_ins[carrier.index()].map(|it| it.orders),
                };
                self.units[unit].orders.objective = theirs.unwrap_or_default().objective;
            }
        }
        self.specialists = specialists;
    }

    /// Teams that start mounted appear with their carriers, and at no other time.
    pub fn check_reserves(&self, top: Table<'_>, reserves: &[UnitId]) {
        let is_held_back = |id: EntityId| {
            self.entities[id.index()]
                .unit
                .is_some_and(|it| reserves.contains(&it))
        };
        for (name, unit) in top.items("reserves").iter().zip(reserves) {
            name.require(
                !self.is_outside(self.units[unit.index()].members.first.into()),
                "only an asset or a DIS simulator brings in an entity of an `[[outside]]` pool",
            );
            let mut carriers = self.units[unit.index()]
                .member_ids()
                .filter_map(|it| self.specialists.carrier_of(it));
            name.require(
                carriers.all(is_held_back),
                "teams appear with the carriers that they are `mounted_in`: name those",
            );
        }
    }

    pub fn roster(&self) -> Roster<'_> {
        Roster {
            live_names: self.live_names(),
            entities: &self.entities,
            entity_names: &self.entity_names,
            starts: &self.starts,
            units: &self.units,
            unit_names: &self.unit_names,
            platforms: &self.platforms,
        }
    }

    /// What reads orders for these forces.
    pub fn staff<'s>(
        &'s mut self,
        ground: &'s Ground,
        routes: &'s mut Routes,
        library: &'s mut Library,
    ) -> Staff<'s> {
        Staff {
            ground,
            routes,
            library,
            behaviours: &mut self.behaviours,
            entity_names: &self.entity_names,
        }
    }

    /// What triggers, objectives and scripts can name.
    pub fn cast<'c>(
        &'c self,
        tasks: Vec<String>,
        stations: &'c Stations,
        ground: &'c Ground,
        plane: Option<spm_geo::Plane>,
    ) -> Nameable<'c> {
        Nameable {
            names: spm_base::order::Names {
                stations: Vec::new(),
                task_places: Vec::new(),
                entities: self.entity_names.clone(),
                units: self.unit_names.clone(),
                unit_firsts: self.units.iter().map(|it| it.members.first).collect(),
                tasks,
                signals: self.behaviours.signals().to_vec(),
                manners: Vec::new(),
                areas: ground.areas.centres(),
                plane,
                reach_m: ground.reach_m(),
            },
            units: &self.units,
            sides: self.entities.iter().map(|entity| entity.side).collect(),
            stations,
            areas: &ground.areas,
        }
    }

    pub fn live_names(&self) -> &[String] {
        &self.entity_names[..self.crews.len()]
    }

    /// The names of the entities, then of the platform types, then of the units.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.entity_names
            .iter()
            .chain(&self.platforms.names)
            .chain(&self.unit_names)
    }

    pub fn warnings(&self) -> Vec<String> {
        let crowded = self.starts.iter().enumerate().filter_map(|(index, at)| {
            let is_near =
                |other: &Point| (other[0] - at[0]).abs().max((other[1] - at[1]).abs()) < 8.0;
            let stands = |index: usize| {
                !self.is_outside(index)
                    && !self.specialists.is_off_the_ground(EntityId(index as u16))
            };
            let other = (0..index)
                .find(|&other| is_near(&self.starts[other]) && stands(other) && stands(index))?;
            let names = &self.entity_names;
            Some(format!(
                "{} starts on top of {}",
                names[index], names[other]
            ))
        });
        crowded.take(10).collect()
    }

    fn warning_of_no_route(&self, unit: usize) -> Option<String> {
        let (name, orders) = (&self.unit_names[unit], &self.units[unit].orders);
        (orders.route.is_none() && self.behaviours.needs_route(orders.behaviour)).then(|| {
            format!(
                "{name} will not go to its objective, since its behaviour only drives a route: \
                 give it a `route`, or use `move-in-formation`"
            )
        })
    }

    pub fn write(&self, writer: &mut Writer, has_obstacles: bool) -> miette::Result<()> {
        let starts: Vec<_> = self.starts.iter().copied().map(point).collect();
        writer.raw(Section::Starts, &point_bytes(&starts));
        writer.encoded(Section::Entities, &self.entities)?;
        writer.encoded(Section::Units, &self.units)?;
        if self.stand_ins.iter().any(Option::is_some) {
            writer.encoded(Section::StandIns, &self.stand_ins)?;
        }
        self.wings.write(writer)?;
        if self.outside_count > 0 {
            writer.encoded(Section::Outside, &(self.outside_count as u16))?;
        }
        self.specialists
            .write(writer, &self.roster(), has_obstacles)?;
        self.platforms.write(writer)?;
        self.behaviours.write(writer)
    }

    /// Vehicles with a problem are added all the same, so that naming them raises no second one.
    fn add_live(&mut self, table: Table<'_>, setting: &mut ForcesContext<'_>) -> Option<()> {
        let side = table.or("side", Side::Blue, |value| value.choice("side", SIDES));
        let platform = table
            .need("platform")
            .and_then(|v| self.platforms.resolve(v, setting.library));
        if platform.is_some_and(|it| self.platforms.kit(it).flying.is_some()) {
            table
                .need("platform")?
                .fail::<()>("a live vehicle cannot be an aircraft");
        }
        let crew = Crew {
            delay_s: table.quantity_or("delay", 0.0, &TIME, 0.0..=86_400.0),
            gunner: table.or("gunner", true, Value::flag),
            skill: table.or("skill", 0.7, |value| value.number(0.0..=1.0)),
            ..Crew::default()
        };
        let group = Group::read(table, setting.routes, None, None);
        let group = group.map(|group| group.drawn_up(table.items("names").len()));
        for (place, value) in table.need("names")?.items().iter().enumerate() {
            let Some(name) = value.name() else { continue };
            value.require(
                self.crews.len() < MAX_STATIONS,
                format!("there can be at most {MAX_STATIONS} stations"),
            )?;
            let mut crew = crew.clone();
            let (mut pose, mut orders) = (([0.0; 2], 0.0), Orders::default());
            if let Some(group) = &group {
                (crew.route, crew.speed_m_s) = (group.lane(place), group.speed_m_s);
                pose = (group.start(place), group.heading);
                setting
                    .ground
                    .require_on_map(&[&[pose.0], &crew.route[..]].concat(), value);
                orders = group.orders(name, setting.routes, value);
            }
            self.claim(name, value);
            self.add_entity(
                name.to_owned(),
                (side, platform.unwrap_or_default(), None),
                pose,
            );
            self.crews.push(crew);
            let place = place as u8;
            self.stand_ins.push(Some(StandIn { orders, place }));
        }
        Some(())
    }

    fn add_units(&mut self, table: Table<'_>, setting: &mut ForcesContext<'_>) -> Option<()> {
        let leader = match table.get("leader") {
            Some(name) => Some(self.roster().leader(name)?),
            None => None,
        };
        let read_side = |value: &Value| value.choice("side", SIDES);
        let side = match &leader {
            Some(leader) => leader.side_for(table.get("side"), read_side),
            None => table.need("side").and_then(read_side),
        };
        let members = self.read_members(table, setting.library);
        // Teams that are mounted are put in their carriers once all those are known.
        let is_mounted = table.get("mounted_in").is_some();
        let pose = leader
            .as_ref()
            .map(|it| it.pose)
            .or(is_mounted.then(Default::default));
        let movers = members
            .iter()
            .flatten()
            .filter_map(|&it| self.platforms.get(it).mover);
        let airspeed = movers
            .filter(|it| it.gear.flies())
            .map(|it| it.top_speed)
            .min();
        let group = Group::read(
            table,
            setting.routes,
            pose,
            airspeed.map(|it| f64::from(it.to_milli()) / 1000.0),
        );
        let copies = table.or("copies", 1u16, |value| value.whole(1..=1000));
        let step = if copies > 1 {
            table.need("step")
        } else {
            table.get("step")
        };
        let step = step.and_then(read_offset).unwrap_or_default();
        let owner = table.need("name")?;
        let (name, side, members, group) = (owner.name()?, side?, members?, group?);
        let group = group.drawn_up(members.len());
        for copy in 0..copies {
            let name = if copies > 1 {
                format!("{name}{}", copy + 1)
            } else {
                name.to_owned()
            };
            let mut group = group
                .clone()
                .shifted(step.map(|part| part * f64::from(copy)));
            if let Some(leader) = &leader {
                let unit = UnitId(self.units.len() as u16);
                let first_place = self.wings.add(unit, leader, members.len(), owner)?;
                let has_own_start = table.get("at").or(table.get("route")).is_some();
                group.first_place = if has_own_start { 0 } else { first_place.into() };
            }
            let starts = (0..members.len()).map(|place| group.start(place));
            setting.ground.require_on_map(
                &starts.chain(group.line.iter().copied()).collect::<Vec<_>>(),
                owner,
            )?;
            // The unit is added all the same, so that naming it raises no second problem.
            members
                .iter()
                .enumerate()
                .try_for_each(|(place, &platform)| {
                    let mover = self
                        .platforms
                        .get(platform)
                        .mover
                        .filter(|it| !is_mounted && !it.gear.flies());
                    setting
                        .ground
                        .require_passable(group.start(place), mover, owner)
                });
            let orders = group.orders(&name, setting.routes, owner);
            self.add_unit(name, side, &members, &group, orders, owner)?;
        }
        Some(())
    }

    /// `count` of one platform type, or a list of types.
    fn read_members(&mut self, table: Table<'_>, library: &mut Library) -> Option<Vec<PlatformId>> {
        let count = table.or("count", 1u8, |value| value.whole(1..=255));
        let list = table.need("platform")?;
        let types: Vec<_> = list
            .items()
            .iter()
            .map(|v| self.platforms.resolve(v, library))
            .collect();
        let members = types
            .into_iter()
            .collect::<Option<Vec<_>>>()?
            .repeat(count.into());
        list.require(
            (1..=255).contains(&members.len()),
            "a unit has 1 to 255 platforms",
        )?;
        let all_move = members
            .iter()
            .all(|&id| self.platforms.get(id).mover.is_some());
        list.require(
            all_move || table.get("route").is_none(),
            "a platform with no mover cannot take a route",
        )?;
        list.require(
            all_move || table.get("leader").is_none(),
            "a platform with no mover cannot follow a leader",
        )?;
        Some(members)
    }

    fn add_unit(
        &mut self,
        name: String,
        side: Side,
        members: &[PlatformId],
        group: &Group,
        orders: Orders,
        owner: &Value,
    ) -> Option<()> {
        let (first, id) = (self.entities.len(), UnitId(self.units.len() as u16));
        owner.require(
            first + members.len() <= MAX_ENTITIES,
            format!("the scenario has more than {MAX_ENTITIES} entities"),
        )?;
        self.claim(&name, owner)?;
        for (place, &platform) in members.iter().enumerate() {
            let mut own_name = name.clone();
            if members.len() > 1 {
                own_name += &format!("-{}", place + 1);
                self.claim(&own_name, owner);
            }
            self.add_entity(
                own_name,
                (side, platform, Some(id)),
                (group.start(place), group.heading),
            );
        }
        let members = Span {
            first: first as u16,
            count: members.len() as u8,
        };
        self.units.push(UnitSpec { members, orders });
        self.unit_names.push(name);
        Some(())
    }

    fn add_entity(
        &mut self,
        name: String,
        kind: (Side, PlatformId, Option<UnitId>),
        (at, heading): (Point, f64),
    ) {
        let (side, platform, unit) = kind;
        self.entities.push(EntitySpec {
            side,
            platform,
            unit,
            heading: angle(heading.to_degrees()),
        });
        self.entity_names.push(name);
        self.starts.push(at);
    }

    fn claim(&mut self, name: &str, owner: &Value) -> Option<()> {
        let is_new = self.taken_names.insert(name.to_owned());
        owner.require(
            is_new,
            format!("there is already a vehicle or unit called `{name}`"),
        )
    }
}

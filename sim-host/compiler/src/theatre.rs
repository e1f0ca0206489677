//! The `light` and `wind` keys, and the `[[net]]` and `[[briefing]]` tables.

use spm_base::units::{ANGLE, SPEED, per_tick, point};
use spm_engine::behaviour::Perceptions;
use spm_engine::image::{
    Briefing, EntitySpec, Gear, Light, Nets, Obstacle, PlatformType, Section, UnitSpec,
};
use spm_engine::model::{EntityId, UnitId};

use super::document::{Table, Value};
use super::platform::Platforms;
use super::routes::{Point, beside, read_point};
use super::writer::Writer;

const LIGHTS: &[(&str, Light)] = &[
    ("day", Light::Day),
    ("dusk", Light::Dusk),
    ("night", Light::Night),
];

/// The forces that these tables name.
pub struct Roster<'f> {
    pub live_names: &'f [String],
    pub entities: &'f [EntitySpec],
    pub entity_names: &'f [String],
    pub starts: &'f [Point],
    pub units: &'f [UnitSpec],
    pub unit_names: &'f [String],
    pub platforms: &'f Platforms,
}

impl Roster<'_> {
    /// The live vehicles and then the units, as the image's table of nets has them.
    fn parties(&self) -> impl Iterator<Item = &str> {
        self.live_names
            .iter()
            .chain(self.unit_names)
            .map(String::as_str)
    }

    fn party(&self, name: &Value) -> Option<usize> {
        let text = name.text()?;
        let found = self.parties().position(|known| known == text);
        found.or_else(|| name.unknown("unit or live vehicle", self.parties()))
    }

    fn first_of(&self, party: usize) -> &EntitySpec {
        let unit = party.checked_sub(self.live_names.len());
        &self.entities[unit.map_or(party, |unit| self.units[unit].members.first.into())]
    }

    fn unit(&self, name: &Value) -> Option<UnitId> {
        let text = name.text()?;
        match self.unit_names.iter().position(|known| known == text) {
            Some(index) => Some(UnitId(index as u16)),
            None => name.unknown("unit", self.unit_names.iter().map(String::as_str)),
        }
    }

    /// The type of an entity. A live vehicle whose type is wrong has none.
    pub fn platform(&self, id: EntityId) -> Option<&PlatformType> {
        self.platforms.find(self.entities[id.index()].platform)
    }

    /// Whether an entity goes on foot.
    pub fn is_team(&self, id: EntityId) -> bool {
        let mover = self.platform(id).and_then(|it| it.mover);
        mover.is_some_and(|it| it.gear == Gear::Dismounted)
    }

    /// One platform, or the members of a unit.
    pub fn members(&self, name: &Value) -> Option<Vec<EntityId>> {
        let text = name.text()?;
        if let Some(index) = self.entity_names.iter().position(|known| known == text) {
            return Some(vec![EntityId(index as u16)]);
        }
        match self.unit_names.iter().position(|known| known == text) {
            Some(index) => Some(self.units[index].member_ids().collect()),
            None => {
                let known = self.entity_names.iter().chain(self.unit_names);
                name.unknown("platform or unit", known.map(String::as_str))
            }
        }
    }
}

/// What the scenario sets up around its forces.
pub struct Theatre {
    light: Light,
    nets: Vec<Nets>,
    jammers: Vec<EntityId>,
    briefings: Vec<Briefing>,
    obstacles: Vec<Obstacle>,
    /// How far the wind carries smoke in a tick, unless it is calm.
    wind_per_tick: Option<Point>,
}

impl Theatre {
    pub fn read(top: Table<'_>, roster: &Roster<'_>, obstacles: Vec<Obstacle>) -> Self {
        let ids = (0..=u16::MAX).map(EntityId).zip(roster.entities);
        let jammers = ids.filter(|it| roster.platform(it.0).is_some_and(|it| it.jammer.is_some()));
        let mut theatre = Self {
            light: top.or("light", Light::Day, |value| value.choice("light", LIGHTS)),
            nets: vec![Nets::default(); roster.parties().count()],
            jammers: jammers.map(|(id, _)| id).collect(),
            briefings: Vec::new(),
            obstacles,
            wind_per_tick: top.get("wind").and_then(read_wind),
        };
        for (number, net) in (0..).zip(top.items("net")) {
            theatre.add_net(number, net, roster);
        }
        for briefing in top.items("briefing") {
            theatre.add_briefing(briefing, roster);
        }
        theatre
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        writer.encoded(Section::Light, &self.light)?;
        writer.encoded(Section::Nets, &self.nets)?;
        writer.encoded(Section::Jammers, &self.jammers)?;
        writer.encoded(Section::Briefings, &self.briefings)?;
        if let Some(wind) = self.wind_per_tick {
            writer.encoded(Section::Wind, &point(wind))?;
        }
        writer.encoded(Section::Obstacles, &self.obstacles)
    }

    pub fn has_obstacles(&self) -> bool {
        !self.obstacles.is_empty()
    }

    fn add_net(&mut self, number: u32, value: &Value, roster: &Roster<'_>) -> Option<()> {
        let table = value.table(&["name", "members"])?;
        table.get("name").and_then(Value::name);
        value.require(number < u64::BITS, "the scenario has more than 64 nets")?;
        let (list, mut side) = (table.need("members")?, None);
        for name in list.items() {
            let Some(party) = roster.party(name) else {
                continue;
            };
            let own = roster.first_of(party).side;
            name.require(
                *side.get_or_insert(own) == own,
                "the members of a net are all of one side",
            );
            self.nets[party].0 |= 1 << number;
        }
        let peers = |own: &Nets| self.nets.iter().filter(|it| it.0 & own.0 != 0).count() - 1;
        let members = self.nets.iter().filter(|it| it.0 >> number & 1 != 0);
        let most = Nets::MAX_PEERS;
        let cause = format!("a member of this net would share nets with more than {most} others");
        list.require(members.map(peers).all(|count| count <= most), cause)
    }

    fn add_briefing(&mut self, value: &Value, roster: &Roster<'_>) -> Option<()> {
        let table = value.table(&["to", "about", "at"])?;
        let said = table.get("at").and_then(read_point);
        let about = table.need("about").and_then(|name| roster.members(name));
        let names = table.need("to")?.items().iter();
        let units: Vec<_> = names.filter_map(|name| roster.unit(name)).collect();
        let about = about?;
        let first = roster.starts[about.first()?.index()];
        let [east_m, north_m] = [0, 1].map(|axis| said.unwrap_or(first)[axis] - first[axis]);
        for unit in units {
            let told = self.briefings.iter().filter(|it| it.unit == unit).count();
            let most = Perceptions::CAPACITY;
            let cause =
                format!("a crew keeps {most} platforms in mind, and this briefs one on more");
            value.require(told + about.len() <= most, cause)?;
            self.briefings.extend(about.iter().map(|&about| {
                let start = roster.starts[about.index()];
                let at = point([start[0] + east_m, start[1] + north_m]);
                Briefing { unit, about, at }
            }));
        }
        Some(())
    }
}

/// A wind is named for where it comes from.
fn read_wind(value: &Value) -> Option<Point> {
    let table = value.table(&["from", "speed"])?;
    let from = table.quantity("from", &ANGLE, -360.0..=360.0).to_radians();
    let speed_m_s = table.quantity("speed", &SPEED, 0.0..=30.0);
    Some(beside([0.0; 2], from, -per_tick(speed_m_s), 0.0))
}

//! The `light` key, and the `[[net]]`, `[[briefing]]` and `[[minefield]]` tables.

use spm_base::units::{LENGTH, meters, point};
use spm_engine::behaviour::Perceptions;
use spm_engine::image::{Briefing, EntitySpec, Light, Minefield, Nets, Section, UnitSpec};
use spm_engine::model::{EntityId, UnitId};

use super::areas::Areas;
use super::document::{Table, Value};
use super::platform::Platforms;
use super::routes::{Point, read_point};
use super::weapon::read_effects;
use super::writer::Writer;

const LIGHTS: &[(&str, Light)] = &[
    ("day", Light::Day),
    ("dusk", Light::Dusk),
    ("night", Light::Night),
];
/// Each moving platform is tested against each of them every second.
const MAX_MINEFIELDS: usize = 32;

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

    /// One platform, or the members of a unit.
    fn members(&self, name: &Value) -> Option<Vec<EntityId>> {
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
    minefields: Vec<Minefield>,
}

impl Theatre {
    pub fn read(top: Table<'_>, roster: &Roster<'_>, areas: &Areas) -> Self {
        let ids = (0..=u16::MAX).map(EntityId).zip(roster.entities);
        let jammers = ids.filter(|(_, spec)| roster.platforms.has_jammer(spec.platform));
        let fields = top.items("minefield");
        if let Some(extra) = fields.get(MAX_MINEFIELDS) {
            extra.fail::<()>(format!(
                "the scenario has more than {MAX_MINEFIELDS} minefields"
            ));
        }
        let mut theatre = Self {
            light: top.or("light", Light::Day, |value| value.choice("light", LIGHTS)),
            nets: vec![Nets::default(); roster.parties().count()],
            jammers: jammers.map(|(id, _)| id).collect(),
            briefings: Vec::new(),
            minefields: fields
                .iter()
                .filter_map(|it| read_minefield(it, areas))
                .collect(),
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
        writer.encoded(Section::Minefields, &self.minefields)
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

fn read_minefield(value: &Value, areas: &Areas) -> Option<Minefield> {
    let table = value.table(&["area", "spacing", "soft", "light", "heavy"])?;
    let effects = read_effects(table);
    let is_armed = effects.iter().any(|effect| *effect != Default::default());
    value.require(
        is_armed,
        "give what a mine does to `soft`, `light` or `heavy` platforms",
    );
    let spacing = meters(table.quantity_or("spacing", 100.0, &LENGTH, 1.0..=10_000.0));
    let area = table.need("area")?;
    Some(Minefield {
        area: areas.id(area)?,
        spacing,
        effects,
        bounds: areas.shape(area)?.bounds().map(point),
    })
}

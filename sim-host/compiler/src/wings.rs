//! The `leader` key: units that live vehicles lead.

use spm_base::convert::from_angle;
use spm_engine::image::{Section, Side, WingSpec};
use spm_engine::model::{EntityId, UnitId};

use super::document::Value;
use super::routes::Point;
use super::theatre::Roster;
use super::writer::Writer;

/// The live vehicle that a `leader` key names.
pub struct Leader {
    id: EntityId,
    side: Side,
    /// Where it starts, and its heading there in radians.
    pub pose: (Point, f64),
}

impl Roster<'_> {
    pub fn leader(&self, name: &Value) -> Option<Leader> {
        let text = name.text()?;
        let Some(index) = self.live_names.iter().position(|known| known == text) else {
            return name.unknown("live vehicle", self.live_names.iter().map(String::as_str));
        };
        let spec = self.entities[index];
        Some(Leader {
            id: EntityId(index as u16),
            side: spec.side,
            pose: (self.starts[index], from_angle(spec.heading).to_radians()),
        })
    }
}

impl Leader {
    /// The side of a unit that it leads, which need not be given.
    pub fn side_for(
        &self,
        given: Option<&Value>,
        read: impl Fn(&Value) -> Option<Side>,
    ) -> Option<Side> {
        if let Some(given) = given {
            let cause = format!("its leader is {}, and so must it be", self.side.name());
            given.require(read(given)? == self.side, cause)?;
        }
        Some(self.side)
    }
}

/// The units that live vehicles lead, each with its number of members.
#[derive(Default)]
pub struct Wings(Vec<(WingSpec, usize)>);

impl Wings {
    /// Gives the unit's first place in the formation, which follows those of the leader's other units.
    pub fn add(
        &mut self,
        unit: UnitId,
        leader: &Leader,
        count: usize,
        owner: &Value,
    ) -> Option<u8> {
        let others = self.0.iter().filter(|it| it.0.leader == leader.id);
        let led: usize = others.map(|it| it.1).sum();
        owner.require(
            led + count <= 255,
            "a live vehicle leads at most 255 platforms",
        )?;
        let spec = WingSpec {
            unit,
            leader: leader.id,
            first_place: led as u8 + 1,
        };
        self.0.push((spec, count));
        Some(spec.first_place)
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        let specs: Vec<_> = self.0.iter().map(|it| it.0).collect();
        writer.optional(Section::Wings, &specs)
    }
}

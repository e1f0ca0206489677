//! Minefields.

use super::damage::Blow;
use crate::math::{Meters, Ratio, Speed};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::{Events, Purpose, World};

/// How long a mine suppresses a soft platform that survives it.
const SUPPRESSION_S: u8 = 12;

impl World<'_> {
    /// Runs each second, for the distance that `id` covers in one.
    pub(in crate::world) fn risk_mines(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let body = &self.at(id).body;
        if body.speed == Speed::ZERO {
            return None;
        }
        let mut fields = self.image.theatre().minefields.iter();
        let field = fields.find(|field| self.image.area_contains(field.area, body.position))?;
        let covered = Meters::from_bits(body.speed.abs().to_bits());
        let now_s = self.state.run.battle.0 / TICKS_PER_SECOND;
        if !self
            .draw(id, Purpose::Mine, now_s)
            .chance(covered.ratio_to(field.spacing))
        {
            return None;
        }
        let struck = &mut self.at_mut(id).systems.mines_struck;
        *struck = struck.wrapping_add(1);
        let (count, detail) = (*struck, EventDetail::Mine(*struck));
        events(self.event(EventKind::Mine, None, Some(id), detail));
        let blow = Blow {
            source: None,
            target: id,
            detail,
            effects: field.effects,
            strength: Ratio::ONE,
            draw: self.draw(id, Purpose::MineEffect, count.into()),
        };
        self.strike(&blow, events);
        self.alarm(id, SUPPRESSION_S);
        Some(())
    }
}

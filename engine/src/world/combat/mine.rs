//! Minefields, and how word of one spreads.

use super::damage::Blow;
use crate::math::{Meters, Ratio, Speed};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::{Events, Purpose, World};

/// How long a mine suppresses a soft platform that survives it.
const SUPPRESSION_S: u8 = 12;
/// A unit stands for this long when a member has struck a mine.
const HALT_S: u32 = 8;
/// A unit whose leader is this near, with a view, sees a friend strike one.
const SEEN_WITHIN: Meters = Meters::from_int(1000);

impl World<'_> {
    /// Runs each second, for the distance that `id` covers in one.
    pub(in crate::world) fn risk_mines(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        self.warn_of_mines(id, events);
        let body = &self.at(id).body;
        let is_in_own_tracks = body.speed < Speed::ZERO && self.knows_mines_at(id, body.position);
        if body.speed == Speed::ZERO || is_in_own_tracks {
            return None;
        }
        let mut fields = (0..u32::BITS).zip(self.image.theatre().minefields);
        let (number, field) =
            fields.find(|(_, field)| field.contains(self.image, body.position))?;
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
        self.witness_mine(id, 1 << number);
        Some(())
    }

    /// The struck platform's unit halts, and it and the friends who saw the strike know the field.
    fn witness_mine(&mut self, struck: EntityId, field: u32) {
        let until = self.state.run.battle + HALT_S * TICKS_PER_SECOND;
        if let Some(unit) = self.unit_mut(struck) {
            unit.hazards.halted_until = until;
        }
        self.learn_of_mines(struck, field);
        let at = self.at(struck).body.position;
        for row in 0..self.image.units().len() {
            let leader = self.state.units[row].leader;
            let has_seen = self.side_of(leader) == self.side_of(struck)
                && self
                    .in_action(leader)
                    .is_some_and(|it| it.body.position.is_within(at, SEEN_WITHIN))
                && self.can_follow(leader, struck);
            if has_seen {
                self.learn_of_mines(leader, field);
            }
        }
    }

    /// Each unit passes on once what is new to it, so the word spreads over all the nets that join.
    fn warn_of_mines(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let hazards = &self.unit_of(id)?.hazards;
        let (mines, waited_ticks) = (
            hazards.mines,
            self.state.run.battle.since(hazards.mines_untold_since?),
        );
        if waited_ticks < u32::from(self.radio_of(id)?.delay_s) * TICKS_PER_SECOND {
            return None;
        }
        self.unit_mut(id)?.hazards.mines_untold_since = None;
        self.broadcast(id, |world, to| _ = world.learn_of_mines(to, mines));
        let detail = EventDetail::Message(mines.count_ones() as u8);
        events(self.event(EventKind::Warning, Some(id), None, detail));
        Some(())
    }
}

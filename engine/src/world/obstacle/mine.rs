//! Mines.

use crate::image::ObstacleSet;
use crate::math::{Meters, Ratio, Speed};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::combat::damage::Blow;
use crate::world::{Events, Purpose, World};

/// How long a mine suppresses a soft platform that survives it.
const SUPPRESSION_S: u8 = 12;
/// A unit stands for this long when a member has struck a mine.
const HALT_S: u32 = 8;
/// A unit whose leader is this near, with a view, sees a friend strike one.
const SEEN_WITHIN: Meters = Meters::from_int(1000);

impl World<'_> {
    /// Runs each second, for the distance that `id` covers in one.
    pub(super) fn risk_mines(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let body = &self.at(id).body;
        let is_in_own_tracks =
            body.speed < Speed::ZERO && self.knows_obstacle_at(id, body.position);
        if body.speed == Speed::ZERO || is_in_own_tracks {
            return None;
        }
        let fields = ObstacleSet::ALL.without(self.image.theatre().ditches);
        let (number, field) = self.obstacle_at(id, fields, body.position)?;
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
        self.witness_mine(id, number);
        Some(())
    }

    /// The struck platform's unit halts, and it and the friends who saw the strike know the field.
    fn witness_mine(&mut self, struck: EntityId, field: u8) {
        self.hold_up(struck, HALT_S * TICKS_PER_SECOND);
        self.find_obstacle(struck, field);
        let at = self.at(struck).body.position;
        for row in 0..self.image.units().len() {
            let leader = self.state.units[row].leader;
            let has_seen = self.side_of(leader) == self.side_of(struck)
                && self
                    .in_action(leader)
                    .is_some_and(|it| it.body.position.is_within(at, SEEN_WITHIN))
                && self.can_follow(leader, struck);
            if has_seen {
                self.learn_of_obstacles(leader, ObstacleSet::only(field));
            }
        }
    }
}

//! What fire does to those at whom it is not aimed: the target's comrades, those near a
//! shell, and civilians.

use crate::image::{Cover, Gear, Side};
use crate::math::{Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;
use crate::world::nearest::{Nearest, rough_distance_m};

/// A crew this near to a comrade who is hit counts itself under fire too.
const COMRADE_NEAR: Meters = Meters::from_int(300);
/// A beaten zone is taken to reach three times as far as a shell's effects, and at least this far.
const LEAST_BEATEN: Meters = Meters::from_int(150);
/// A shell warns only the units of this many platforms, the nearest.
const MOST_WARNED: usize = 16;
const LYING_FLAT: Ratio = Ratio::from_milli(350);
/// What is left of a round's effect on soldiers in a wood, and of a round's or a shell's among buildings.
const AMONG_TREES: Ratio = Ratio::from_milli(600);
const BEHIND_WALLS: Ratio = Ratio::from_milli(350);
/// Shells do nothing to an aircraft that is higher than this.
const BLAST_HEIGHT: Meters = Meters::from_int(15);
/// Civilians notice firing within this distance of its line, and want to be this far from it.
const CIVILIANS_NOTICE: Meters = Meters::from_int(1400);
const CIVILIANS_FLEE: Meters = Meters::from_int(700);

impl World<'_> {
    /// Alarms the comrades of a platform that has been hit. Those with a view see the flash.
    pub(super) fn alarm_comrades(&mut self, target: EntityId, firer: EntityId) {
        let at = self.at(target).body.position;
        for other in self.comrades(target) {
            let is_near =
                other != target && self.at(other).body.position.is_within(at, COMRADE_NEAR);
            if is_near && self.alarm(other, 0) && self.can_follow(other, firer) {
                self.see_flash(other, firer);
            }
        }
    }

    /// Tells those near a shell's burst, of any side, that the ground there is beaten.
    pub(super) fn warn_of_shell(&mut self, at: Vec2, burst_radius: Meters) {
        let radius = (burst_radius * 3).max(LEAST_BEATEN);
        let mut near = Nearest::<MOST_WARNED>::new();
        self.sensor_grid.visit(at, radius, |id| {
            let position = self.at(id).body.position;
            near.offer(rough_distance_m(position - at), id, || {
                let is_soldier = self.in_action(id).is_some() && self.side_of(id) != Side::Neutral;
                is_soldier && at.is_within(position, radius) && !self.is_above_blasts(id)
            });
        });
        let mut told = heapless::Vec::<usize, MOST_WARNED>::new();
        for id in near.ids() {
            if let Some(row) = self.unit_row(id).filter(|row| !told.contains(row)) {
                self.note_fire(id, at, radius);
                told.push(row).ok();
            }
        }
        self.frighten_civilians(at, at);
    }

    pub(super) fn is_above_blasts(&self, id: EntityId) -> bool {
        self.altitude_of(id).is_some_and(|it| it > BLAST_HEIGHT)
    }

    /// Multiplies the effect of a round or a shell on soldiers on foot. Trees do not stop a shell,
    /// which bursts in them. Those who have had warning of one lie flat.
    pub(super) fn share_unsheltered(&self, id: EntityId, is_shell: bool) -> Ratio {
        let body = &self.at(id).body;
        let is_flat =
            || body.speed == Speed::ZERO && self.danger(id).is_some_and(|it| it.is_live());
        match self.image.cover_at(body.position) {
            _ if self.image.gear_of(id) != Some(Gear::Dismounted) => Ratio::ONE,
            Cover::Buildings => BEHIND_WALLS,
            Cover::Forest if !is_shell => AMONG_TREES,
            _ if is_shell && is_flat() => LYING_FLAT,
            _ => Ratio::ONE,
        }
    }

    /// Tells the civilians near a line of fire where it comes nearest to them.
    pub(in crate::world) fn frighten_civilians(&mut self, from: Vec2, to: Vec2) {
        for row in 0..self.image.units().len() {
            let leader = self.state.units[row].leader;
            if self.side_of(leader) != Side::Neutral || self.in_action(leader).is_none() {
                continue;
            }
            let at = self.at(leader).body.position;
            let nearest = at.nearest_on_line(from, to);
            // Distant firing does not take their minds off what is nearer.
            let known = self.danger(leader).filter(|it| it.age_s < 10);
            let heed = known.map_or(CIVILIANS_NOTICE, |it| {
                at.distance(it.centre) + CIVILIANS_FLEE.scale(1, 2)
            });
            if at.is_within(nearest, heed.min(CIVILIANS_NOTICE)) {
                self.note_fire(leader, nearest, CIVILIANS_FLEE);
            }
        }
    }
}

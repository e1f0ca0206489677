//! The records that keep the world in step with what this node's assets want.
//!
//! Each tick a claim is compared with the presented world, and only a difference beyond the asset's
//! thresholds becomes a record.

use super::Node;
use super::claims::{Claim, Wish};
use crate::math::Angle;
use crate::model::{Action, Control, EntityId, System, Tick};

/// One system's poses or lays are at least this far apart.
const MIN_GAP_TICKS: u32 = 5;
/// They wait while this many records do for the node's slot.
const MAX_UNSENT: u32 = 3;

impl Node<'_> {
    /// Issues what the claims need at `tick`. What is refused now is tried again at the next.
    pub(crate) fn reconcile(&mut self, tick: Tick) {
        let (count, first, stamp) = (self.claims.rows.len(), self.claims.first_row, tick + 1);
        for row in (first..count).chain(0..first) {
            let Some(mut claim) = self.claims.rows[row] else {
                continue;
            };
            let is_needed = !claim.is_released() || !self.hand_back(&claim, stamp);
            let is_held = !claim.is_released() && self.keep_hold(&mut claim, stamp);
            if is_held && self.correct(&mut claim, stamp) {
                self.claims.first_row = row + 1;
            }
            self.claims.rows[row] = is_needed.then_some(claim);
        }
    }

    /// When the claim was last taken, unless the node has joined again since and so lost its holds.
    fn taken_at(&self, claim: &Claim) -> Option<Tick> {
        let (stream, at) = claim.taken?;
        (Some(stream) == self.sync.open_stream()).then_some(at)
    }

    /// Says whether the world has been told, or need not be.
    fn hand_back(&mut self, claim: &Claim, stamp: Tick) -> bool {
        self.taken_at(claim).is_none()
            || self.send(stamp, claim.entity, Control::Release(claim.system))
    }

    /// Takes the system or creates the entity, if that is due. Says whether it is this node's to correct.
    fn keep_hold(&mut self, claim: &mut Claim, stamp: Tick) -> bool {
        let (entity, system) = (claim.entity, claim.system);
        if self.vehicle() == Some(entity) || self.is_held_elsewhere(entity, system) {
            return false;
        }
        let is_outside = self.image.is_outside(entity);
        let is_shown = self
            .presented()
            .is_some_and(|it| it.holder(entity, system).is_some());
        if is_outside && system != System::Mover {
            // The mover's claim creates it, and it appears with its turret to the front.
            claim.sent = claim.sent.filter(|_| is_shown);
            return is_shown;
        }
        // A hold lapses with its station's silence, so it is renewed as a vehicle's motion is.
        let patience = u32::from(self.image.exercise().silence_ticks) * 2 / 5;
        let taken = self.taken_at(claim);
        if taken.is_some_and(|at| stamp.since(at) < patience) {
            return true;
        }
        let control = match claim.wish.pose_at(stamp) {
            _ if !is_outside || is_shown && taken.is_some() => Control::Take(system),
            Some((position, heading, _)) => Control::create(position, heading, claim.is_new),
            None => return false,
        };
        if !self.send(stamp, entity, control) {
            return false;
        }
        claim.taken = self.sync.open_stream().map(|first| (first, stamp));
        claim.sent = claim.sent.filter(|_| taken.is_some());
        claim.is_new = false;
        true
    }

    /// Sends a pose or a lay if one is needed and there is room. Says whether it did.
    fn correct(&mut self, claim: &mut Claim, stamp: Tick) -> bool {
        let is_rationed = self.image.is_outside(claim.entity);
        let is_due = (claim.sent).is_none_or(|(at, _)| stamp.since(at) >= MIN_GAP_TICKS);
        let has_room = self.sync.backlog().1 < MAX_UNSENT
            && (!is_rationed || self.claims.ration.allows(stamp));
        if is_due
            && has_room
            && let Some(control) = self.correction(claim, stamp)
            && self.send(stamp, claim.entity, control)
        {
            claim.sent = Some((stamp, control));
            if is_rationed {
                (self.claims.ration).spend(stamp, self.image.exercise().channel.as_ref());
            }
            return true;
        }
        false
    }

    /// The record that would bring the world within the claim's thresholds, if it is not.
    fn correction(&self, claim: &Claim, stamp: Tick) -> Option<Control> {
        let (distance, angle) = claim.thresholds;
        let is_near = |a: Angle, b: Angle| (a - b).magnitude() <= angle.to_bits();
        if let Wish::Lay(bearing) = claim.wish {
            let is_laid = matches!(claim.sent, Some((_, Control::Lay(it))) if is_near(it, bearing));
            return (!is_laid).then_some(Control::Lay(bearing));
        }
        let world = self
            .presented()
            .filter(|it| it.can_be_placed(claim.entity))?;
        let shown = world.entity(claim.entity)?;
        let (position, heading, _) = claim.wish.pose_at(world.tick())?;
        let is_there = (self.image.terrain().clamp(position)).is_within(shown.position, distance)
            && is_near(heading, shown.heading);
        let is_applied = claim.sent.is_none_or(|(at, _)| at <= world.tick());
        let (position, heading, speed) = claim.wish.pose_at(stamp)?;
        (is_applied && !is_there).then(|| Control::pose(position, heading, speed))
    }

    fn send(&mut self, stamp: Tick, entity: EntityId, control: Control) -> bool {
        self.number(stamp, Action::Control(entity, control)).is_ok()
    }
}

//! What the node's own crew sees, from where its vehicle truly is, and its weapons' reloading.

use super::{Fitter, Node, TICK_US};
use crate::link::Instant;
use crate::math::{Speed, Vec2};
use crate::model::{Action, EntityId, Tick};
use crate::world::sight::{Gaze, SightPicture, Stance};

/// A vehicle is taken to have gone on from its last sample for at most this long.
const MOST_RECKONED_TICKS: i64 = 20;

impl Node<'_> {
    /// What the crew sees of the presented world. `None` if the node has no vehicle there.
    pub fn sight(&self, gaze: Gaze) -> Option<SightPicture<'_>> {
        let vehicle = self.vehicle()?;
        let picture = (self.presented()?).sight_picture(vehicle, self.stance(vehicle)?, gaze)?;
        Some(picture.with_last_shots(self.last_shots))
    }

    /// Whether a weapon of the node's vehicle has had the time to reload since its last shot.
    ///
    /// The node itself takes shots at any rate. Ask this first where a trigger has no loader behind it.
    pub fn is_loaded(&self, now: Instant, weapon: u8) -> bool {
        let loading_ticks = || {
            let spec = (self.image.weapons_of(self.vehicle()?)).get(usize::from(weapon))?;
            let last_shot = *self.last_shots.get(usize::from(weapon))?;
            Some(spec.loading_ticks(last_shot, self.tick(now)? + 1))
        };
        loading_ticks().unwrap_or(0) == 0
    }

    /// Notes a record that the node has issued, if it is a shot. One in a pause takes no round.
    pub(super) fn note_shot(&mut self, stamp: Tick, action: Action) {
        let weapon = match action {
            Action::Shot(shot) => shot.weapon,
            Action::BlindShot(shot) => shot.weapon,
            _ => return,
        };
        if let Some(last_shot) = self.last_shots.get_mut(usize::from(weapon))
            && !self.is_stopped
        {
            *last_shot = Some(stamp);
        }
    }

    /// Where an entity is at the presented tick. The node's own vehicle is where its sensors say.
    pub(super) fn stance(&self, entity: EntityId) -> Option<Stance> {
        let world = self.presented()?;
        let shown = world.pose(entity)?;
        let latest = self.fitter.as_ref().and_then(Fitter::latest);
        let Some((time_ms, sample)) = latest.filter(|_| self.vehicle() == Some(entity)) else {
            return Some(Stance {
                position: shown.position,
                heading: shown.heading,
                turret: shown.turret,
            });
        };
        // A receiver may give one fix a second, in which a vehicle goes several lengths.
        let tick_ms = (TICK_US / 1000) as i64;
        let age_ms = i64::from(world.tick().0) * tick_ms - time_ms;
        let age_ms = age_ms.clamp(0, MOST_RECKONED_TICKS * tick_ms);
        let [east, north, _] = shown.velocity.map(Speed::per_tick);
        Some(Stance {
            position: sample.position + Vec2::new(east, north).scale(age_ms as i32, tick_ms as i32),
            heading: sample.heading.unwrap_or(shown.heading),
            turret: sample.turret.unwrap_or(shown.turret),
        })
    }
}

//! The state of a platform's radio, disruptors and crew, and the requests that change it.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::World;
use crate::behaviour::{Facts, Heard, Place, Requests};
use crate::image::Signal;
use crate::math::{Ratio, Vec2};
use crate::model::EntityId;

/// What a platform's systems remember.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Systems {
    /// How much longer it is suppressed.
    pub suppressed_s: u8,
    pub hit_s: Option<u8>,
    pub report_s: Option<u8>,
    pub heard: Option<Heard>,
    pub is_unanswered: bool,
    pub is_jammer_off: bool,
    pub are_active_sensors_off: bool,
    pub wants_smoke: bool,
    pub report: Option<EntityId>,
    pub signal: Option<Signal>,
    pub call: Option<Place>,
}

impl World<'_> {
    /// What `id`'s crew knows about its own systems.
    pub(super) fn facts(&self, id: EntityId) -> Facts {
        let systems = &self.at(id).systems;
        let full = self.image.weapons_of(id).first().map_or(0, |w| w.rounds);
        let share =
            (u32::from(self.rounds(id, 0)) << Ratio::FRACTION_BITS).checked_div(full.into());
        Facts {
            is_suppressed: systems.suppressed_s > 0,
            hit_s: systems.hit_s,
            ammunition: Ratio::from_wide(share.unwrap_or(0).into()),
            report_s: systems.report_s,
            heard: systems.heard,
            has_radio: true,
            is_unanswered: systems.is_unanswered,
            has_smoke: true,
        }
    }

    /// Hands one thought's requests to `id`'s systems.
    pub(super) fn take_requests(&mut self, id: EntityId, requests: Requests) {
        let systems = &mut self.at_mut(id).systems;
        if let Some(is_on) = requests.jammer {
            systems.is_jammer_off = !is_on;
        }
        if let Some(is_on) = requests.active_sensors {
            systems.are_active_sensors_off = !is_on;
        }
        systems.signal = systems.signal.or(requests.signal);
        if let Some(target) = requests.report {
            self.report_contact(id, target);
        }
        if let Some(place) = requests.fire_on {
            self.call_for_fire(id, place.position());
        }
        if requests.smoke {
            self.lay_smoke(id);
        }
    }

    /// Starts a spot report, and says whether it could. The `report` event follows.
    pub(super) fn report_contact(&mut self, id: EntityId, target: EntityId) -> bool {
        self.at_mut(id).systems.report.replace(target).is_none()
    }

    /// Starts a call for fire, and says whether it could. The `call_for_fire` event follows.
    pub(super) fn call_for_fire(&mut self, id: EntityId, at: Vec2) -> bool {
        self.at_mut(id)
            .systems
            .call
            .replace(Place::near(at))
            .is_none()
    }

    /// Fires the smoke dischargers, and says whether it could. The `smoke` event follows.
    pub(super) fn lay_smoke(&mut self, id: EntityId) -> bool {
        !core::mem::replace(&mut self.at_mut(id).systems.wants_smoke, true)
    }
}

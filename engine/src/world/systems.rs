//! The state of a platform's radio, disruptors and crew, and the requests that change it.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::comms::radio::Outgoing;
use super::state::Entity;
use super::{Events, World};
use crate::behaviour::{Facts, HeardSignal, Requests, RoughPlace};
use crate::image::{Armour, Signal};
use crate::math::Ratio;
use crate::model::{EntityId, MissionKind, TICKS_PER_SECOND};

/// How long ago something happened, in one byte: the seconds until it is forgotten.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Age(u8);

impl Age {
    pub const NOW: Self = Self(u8::MAX);

    pub fn older(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub fn seconds(self) -> Option<u8> {
        (self.0 > 0).then_some(u8::MAX - self.0)
    }
}

/// What a platform's systems remember.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Systems {
    /// How much longer it is suppressed.
    pub suppressed_s: u8,
    pub hit: Age,
    pub reported: Age,
    /// The last order word, and when it came.
    pub word: (Signal, Age),
    /// Why nobody answered its last message, if nobody did.
    pub unanswered: Option<crate::model::Failure>,
    pub is_jammer_off: bool,
    pub are_active_sensors_off: bool,
    pub wants_smoke: bool,
    pub smoke_used: u8,
    // These counts tell its like events apart, so nothing resets them.
    pub screens: u8,
    pub mines_struck: u8,
    pub report: Outgoing<EntityId>,
    pub signal: Outgoing<Signal>,
    pub call: Outgoing<RoughPlace>,
    /// What that call is for. Within it, this would make every entity two bytes longer.
    pub call_kind: MissionKind,
}

impl Systems {
    fn restore(&mut self) {
        *self = Self {
            screens: self.screens,
            mines_struck: self.mines_struck,
            report: self.report,
            signal: self.signal,
            call: self.call,
            ..Self::default()
        };
        self.report.cancel();
        self.signal.cancel();
        self.call.cancel();
    }

    fn age(&mut self) {
        self.suppressed_s = self.suppressed_s.saturating_sub(1);
        (self.hit, self.reported) = (self.hit.older(), self.reported.older());
        self.word.1 = self.word.1.older();
    }

    pub fn heard(&self) -> Option<HeardSignal> {
        let (signal, age) = self.word;
        age.seconds().map(|age_s| HeardSignal { signal, age_s })
    }
}

impl World<'_> {
    /// Lands the rounds that are due, and gives a tenth of the platforms their turn of the second.
    pub(super) fn run_systems(&mut self, events: Events<'_>) {
        self.land_rounds(events);
        self.serve_riders(events);
        self.work_on_breaches(events);
        let first = (self.state.run.battle.0 % TICKS_PER_SECOND) as u16;
        let ids = (first..self.image.entity_count()).step_by(TICKS_PER_SECOND as usize);
        for id in ids.map(EntityId) {
            if self.in_action(id).is_some() {
                self.at_mut(id).systems.age();
                // A live crew has no thoughts, in which the reports that it has heard would age.
                if self.unit_row(id).is_none() {
                    self.at_mut(id).mind.perceptions.age();
                }
                self.transmit(id, events);
                self.discharge_smoke(id, events);
                self.serve_gun(id, events);
                self.meet_obstacles(id, events);
                self.watch_link(id, events);
            }
        }
    }

    /// Makes `id`'s systems as at the start, but for the counts that name events.
    pub(super) fn restore_systems(&mut self, id: EntityId) {
        self.at_mut(id).systems.restore();
    }

    /// An entity that is in play and not destroyed, for any id at all.
    #[inline(always)]
    pub(super) fn in_action(&self, id: EntityId) -> Option<&Entity> {
        self.in_play(id).filter(|it| !it.damage.is_destroyed())
    }

    /// What `id`'s crew knows about its own systems.
    pub(super) fn facts(&self, id: EntityId) -> Facts {
        let systems = &self.at(id).systems;
        let (mut harms, mut air_reach) = ([false; 3], None);
        for (_, weapon) in self.usable_weapons(id) {
            air_reach = air_reach.max(weapon.engages.includes(true).then_some(weapon.range));
            for armour in [Armour::Soft, Armour::Light, Armour::Heavy] {
                harms[armour as usize] |=
                    weapon.engages.includes(false) && weapon.effect_on(armour).harm() > Ratio::ZERO;
            }
        }
        let full = self.image.weapons_of(id).first().map_or(0, |w| w.rounds);
        let share =
            (u32::from(self.rounds(id, 0)) << Ratio::FRACTION_BITS).checked_div(full.into());
        Facts {
            is_suppressed: systems.suppressed_s > 0,
            hit_s: systems.hit.seconds(),
            ammunition: Ratio::from_wide(share.unwrap_or(0).into()),
            report_s: systems.reported.seconds(),
            heard: systems.heard(),
            has_radio: self.radio_of(id).is_some(),
            unanswered: systems.unanswered,
            has_smoke: self.smoke_left(id).is_some(),
            harms,
            air_reach,
            is_guiding: self.is_guiding(id),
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
        if let Some(signal) = requests.signal {
            self.send_signal(id, signal);
        }
        if let Some(target) = requests.report {
            self.report_contact(id, target);
        }
        if let Some((place, kind)) = requests.fire_on {
            self.call_for_fire(id, place.position(), kind);
        }
        if requests.smoke {
            self.lay_smoke(id);
        }
        // A thinker sees for itself what comes of these.
        match requests.mount {
            Some(true) => _ = self.remount(id),
            Some(false) => _ = self.dismount(id),
            None => {}
        }
        self.set_altitude(id, requests.altitude);
    }
}

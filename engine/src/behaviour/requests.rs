//! What a thinker asks of its systems other than the mover and the weapons, and what they tell it.

use super::{Perception, RoughPlace};
use crate::image::Signal;
use crate::math::{Meters, Ratio};
use crate::model::{EntityId, MissionKind};

/// What one thought asks for. Each is acted on once, so it need not be kept between thoughts.
///
/// A message is dropped if the platform has no radio, or is still sending one of the same kind.
/// It goes to the platform's own unit and to the others on its nets, after the radio's delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requests {
    /// Send a spot report of its perception of this platform.
    pub report: Option<EntityId>,
    /// Send this order word. The sender hears it too.
    pub signal: Option<Signal>,
    /// Call for indirect fire on this place.
    pub fire_on: Option<(RoughPlace, MissionKind)>,
    /// Lay a smoke screen where the turret points.
    pub smoke: bool,
    /// Switch the jammer on or off. It starts on.
    pub jammer: Option<bool>,
    /// Switch the active sensors on or off. They start on.
    pub active_sensors: Option<bool>,
    /// Have its unit's teams get in, or out.
    pub mount: Option<bool>,
    /// Fly this high until the next thought, and not as its unit was ordered to.
    pub altitude: Option<Meters>,
}

/// The last order word that a platform heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeardSignal {
    /// The word.
    pub signal: Signal,
    /// How long ago it came.
    pub age_s: u8,
}

/// What a crew knows about its own systems. An age is forgotten after 255 s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// Whether fire is keeping its head down.
    pub is_suppressed: bool,
    /// How long ago a round, a shell or a mine struck it.
    pub hit_s: Option<u8>,
    /// The share that is left of its first weapon's rounds, or zero if it has no weapon.
    pub ammunition: Ratio,
    /// How long ago a spot report came.
    pub report_s: Option<u8>,
    /// The last order word that came.
    pub heard: Option<HeardSignal>,
    /// Whether it has a radio.
    pub has_radio: bool,
    /// Why nobody answered its last message, if nobody did.
    pub unanswered: Option<crate::model::Failure>,
    /// Whether it has smoke left.
    pub has_smoke: bool,
    /// For each [`Armour`](crate::image::Armour), whether a direct-fire weapon with rounds can harm it on the ground.
    pub harms: [bool; 3],
    /// Whether a guided round of its is on the way.
    pub is_guiding: bool,
    /// How far its weapons for aircraft reach, if it has any with rounds.
    pub air_reach: Option<Meters>,
}

impl Facts {
    /// Whether firing at it could do any good, for what it is taken to be.
    pub fn can_harm(&self, target: &Perception) -> bool {
        match target.class {
            Some(class) if class.flies() => self.air_reach.is_some(),
            Some(class) => self.harms[class.armour() as usize],
            None => true,
        }
    }
}

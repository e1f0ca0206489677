//! What an image generator is told to draw, and the entity type of each.

/// In the order of their types.
const SIDES: [&str; 3] = ["blue", "red", "neutral"];
const CLASSES: [&str; 9] = [
    "tank",
    "carrier",
    "truck",
    "gun",
    "infantry",
    "civilian",
    "helicopter",
    "aeroplane",
    "drone",
];

/// A platform or an effect, at one tick.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// What it is.
    pub look: Look,
    /// East, north and height.
    pub position_m: [f64; 3],
    /// Heading on the map, pitch and roll.
    pub angles_rad: [f64; 3],
    /// East, north and up.
    pub velocity_m_s: [f64; 3],
}

/// What a thing is.
#[derive(Clone, Copy, Debug)]
pub enum Look {
    /// A platform.
    Platform {
        /// Its place in the roster.
        entity: u16,
        /// From [`Look::platform_type`].
        entity_type: u16,
        /// From the hull.
        turret_rad: f64,
    },
    /// An effect, and a number that tells it from others of its kind.
    Effect(Effect, u64),
}

/// A kind of effect. Its number is its entity type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Effect {
    Flash = 1001,
    Tracer = 1002,
    Impact = 1003,
    Strike = 1004,
    Burst = 1005,
    Smoke = 1006,
    MultispectralSmoke = 1007,
    Flare = 1008,
}

impl Effect {
    /// Whether it plays for as long as it is there. The others play once.
    pub(super) fn is_lasting(self) -> bool {
        matches!(
            self,
            Self::Tracer | Self::Smoke | Self::MultispectralSmoke | Self::Flare
        )
    }
}

impl Look {
    /// The entity type for a side and a class, each as far as it has been made out.
    pub fn platform_type(side: Option<&str>, class: Option<&str>, is_wreck: bool) -> u16 {
        let number =
            |all: &[&str], word| (1..).zip(all).find(|it| Some(*it.1) == word).map(|it| it.0);
        let wreck = if is_wreck { 50 } else { 0 };
        100 * number(&SIDES, side).unwrap_or(4) + wreck + number(&CLASSES, class).unwrap_or(0)
    }
}

impl Thing {
    /// An effect that points the way that it goes.
    pub fn effect(
        effect: Effect,
        number: u64,
        position_m: [f64; 3],
        velocity_m_s: [f64; 3],
    ) -> Self {
        let [east, north, up] = velocity_m_s;
        let pitch = libm::atan2(up, libm::hypot(east, north));
        Self {
            look: Look::Effect(effect, number),
            position_m,
            angles_rad: [libm::atan2(east, north), pitch, 0.0],
            velocity_m_s,
        }
    }
}

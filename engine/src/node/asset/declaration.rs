//! What an asset wants to be told, and what it may ask.

use serde::{Deserialize, Serialize};

use crate::math::{Angle, Meters};
use crate::model::{EntityId, EventKind};

/// An asset's terms. Start from the default, and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Declaration {
    /// The version of the messages that it was written for.
    pub version: u16,
    /// The ticks between one entity's poses, or 0 for none, which is the default.
    /// [`Request::Period`](super::Request::Period) sets it for one platform type.
    pub period_ticks: u16,
    /// A jump in an entity's position fades over about this long. With 0 it is passed on at once.
    pub smoothing_ticks: u8,
    /// A platform and the number of one of its sensors. Only what that sees has poses, and no event
    /// has a place.
    pub sensor: Option<(EntityId, u8)>,
    /// The events that it is told of: all by default.
    pub events: EventKinds,
    /// What it may do with the systems that it takes: everything by default.
    pub responses: Responses,
    /// A computer-generated platform may be this far from its pose before a record is sent: 1 m.
    pub threshold: Meters,
    /// The same for its heading and its turret's lay: 3 degrees.
    pub threshold_angle: Angle,
}

impl Default for Declaration {
    fn default() -> Self {
        Self {
            version: super::VERSION,
            period_ticks: 0,
            smoothing_ticks: 0,
            sensor: None,
            events: EventKinds::ALL,
            responses: Responses::ALL,
            threshold: Meters::ONE,
            threshold_angle: Angle::from_degrees(3),
        }
    }
}

/// A kind of thing that an asset does with a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// [`Request::Pose`](super::Request::Pose).
    Pose,
    /// [`Request::Waypoint`](super::Request::Waypoint).
    Waypoint,
    /// [`Request::Lay`](super::Request::Lay).
    Lay,
    /// [`Request::Fire`](super::Request::Fire), [`FireAt`](super::Request::FireAt) and
    /// [`Detonate`](super::Request::Detonate).
    Fire,
    /// [`Request::Report`](super::Request::Report).
    Report,
    /// [`Request::Smoke`](super::Request::Smoke).
    Smoke,
    /// [`Request::Switch`](super::Request::Switch).
    Switch,
    /// [`Request::Lead`](super::Request::Lead).
    Lead,
    /// [`Request::Create`](super::Request::Create).
    Create,
    /// [`Request::Signature`](super::Request::Signature).
    Signature,
    /// [`Request::Signal`](super::Request::Signal).
    Signal,
    /// [`Request::CallForFire`](super::Request::CallForFire).
    CallForFire,
}

macro_rules! set_of {
    ($(#[$doc:meta])* $name:ident($member:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name(pub u64);

        impl $name {
            /// Every one, and those that later releases add.
            pub const ALL: Self = Self(u64::MAX);
            /// None.
            pub const NONE: Self = Self(0);

            /// The same set with one more.
            pub const fn with(self, member: $member) -> Self {
                Self(self.0 | 1 << member as u8)
            }

            /// Whether the set has it.
            pub const fn contains(self, member: $member) -> bool {
                self.0 & 1 << member as u8 != 0
            }
        }
    };
}

set_of!(
    /// Kinds of event: bit `n` is the `n`th variant of [`EventKind`].
    EventKinds(EventKind)
);
set_of!(
    /// Kinds of response: bit `n` is the `n`th variant of [`Response`].
    Responses(Response)
);

//! What passes between an asset and its node.

use serde::{Deserialize, Serialize};

use super::{Pose, System};
use crate::math::{Angle, Speed, Vec2};
use crate::model::{Directive, EntityId, Shell, Tick, UnitId};
use crate::node::Dispatch;
use crate::sync::Refusal;
use crate::world::sight::{Gaze, Sight};
use crate::world::{Damage, EntityView};

/// Something that an asset is told. Ticks are those of the presented world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stimulus {
    /// An event, or news of the node.
    Dispatch(Dispatch),
    /// Where an entity is.
    Pose {
        /// When.
        tick: Tick,
        /// Which.
        entity: EntityId,
        /// Where.
        pose: Pose,
    },
    /// One entity of the full state.
    State {
        /// When.
        tick: Tick,
        /// Which.
        entity: EntityId,
        /// The truth about it, whatever the asset's sensor sees.
        view: EntityView,
    },
    /// The full state is complete. Entities that it left out are absent.
    StateEnd {
        /// When.
        tick: Tick,
    },
    /// The asset's sensor has found an entity.
    Seen {
        /// When.
        tick: Tick,
        /// Which.
        entity: EntityId,
    },
    /// An entity has no more poses: the sensor has lost it, it has mounted, or it is absent.
    Gone {
        /// When.
        tick: Tick,
        /// Which.
        entity: EntityId,
    },
    /// One part of the sight picture.
    Sight {
        /// When.
        tick: Tick,
        /// What.
        part: Sight,
    },
    /// The picture is complete. What it left out is not in view.
    SightEnd {
        /// When.
        tick: Tick,
    },
    /// A team is inside a carrier. This comes in place of its pose or its state, which an asset
    /// that knows nothing of carriers would draw in the open.
    Mounted {
        /// When.
        tick: Tick,
        /// The team.
        entity: EntityId,
        /// What it rides in.
        carrier: EntityId,
        /// The harm that the team has taken.
        damage: Damage,
    },
}

/// Something that an asset asks. Those from `Pose` to `Switch` need their system to have been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Sets the period of one platform type's poses.
    Period {
        /// The type, as [`Image::platform_named`](crate::Image::platform_named) numbers it.
        platform: u16,
        /// The period, or 0 for no poses.
        ticks: u16,
    },
    /// Asks for a [`Stimulus::State`] of every entity.
    FullState,
    /// Decides from now on for a system of the node's own vehicle or of a computer-generated platform.
    Take {
        /// The platform.
        entity: EntityId,
        /// Its system.
        system: System,
    },
    /// Hands it back to the crew or the thinker.
    Release {
        /// The platform.
        entity: EntityId,
        /// Its system.
        system: System,
    },
    /// Puts a platform here, on the ground or at the altitude that it keeps. It goes straight on
    /// until the next pose, for up to 3 s.
    Pose {
        /// The platform.
        entity: EntityId,
        /// Where it is now.
        position: Vec2,
        /// Which way its hull points.
        heading: Angle,
        /// How fast it goes; negative in reverse.
        speed: Speed,
    },
    /// Has a computer-generated platform find its own way to within about 20 m of a place.
    Waypoint {
        /// The platform.
        entity: EntityId,
        /// The place.
        place: Vec2,
        /// How fast, where the ground allows.
        speed: Speed,
    },
    /// Turns its turret.
    Lay {
        /// The platform.
        entity: EntityId,
        /// From north.
        bearing: Angle,
    },
    /// Fires along a gun line.
    Fire {
        /// The platform.
        entity: EntityId,
        /// Which of its weapons.
        weapon: u8,
        /// The line's bearing.
        azimuth: Angle,
        /// Its angle above the horizontal.
        elevation: Angle,
    },
    /// Fires at the middle of an entity that is in view.
    FireAt {
        /// The platform.
        entity: EntityId,
        /// Which of its weapons.
        weapon: u8,
        /// At what.
        target: EntityId,
    },
    /// Sends a spot report on its simulated radio.
    Report {
        /// The platform.
        entity: EntityId,
        /// Of what.
        target: EntityId,
    },
    /// Lays smoke where its turret points.
    Smoke {
        /// The platform.
        entity: EntityId,
    },
    /// Switches its jammer or its active sensors.
    Switch {
        /// The platform.
        entity: EntityId,
        /// [`System::Disruptor`] or [`System::Sensor`].
        system: System,
        /// Whether it transmits.
        on: bool,
    },
    /// Commands a unit that the node's own vehicle leads, as its crew can.
    Lead {
        /// The unit.
        unit: UnitId,
        /// What it is to do.
        directive: Directive,
    },
    /// Asks for the sight picture of the node's own vehicle, in place of any asked for before.
    Sight {
        /// Where the crew looks.
        gaze: Gaze,
        /// The time between pictures, or 0 for just one.
        period_ticks: u16,
    },
    /// Brings in an entity of the [outside pool](crate::Image::is_outside), whole and armed, with this
    /// as its first [`Pose`](Self::Pose). The asset then has all of its systems. It is declined as
    /// [`Held`](Declined::Held) if the entity is in use.
    Create {
        /// Which.
        entity: EntityId,
        /// Where it is now.
        position: Vec2,
        /// Which way its hull points.
        heading: Angle,
        /// How fast it goes; negative in reverse.
        speed: Speed,
    },
    /// Takes an entity that the asset has created out of the world, and back into the pool.
    Remove {
        /// Which.
        entity: EntityId,
    },
    /// Fires a round whose flight the asset has worked out, and which arrives at once. It stands
    /// for both the firing and the arrival, so send no [`Fire`](Self::Fire) for the same round.
    /// The world's tables say what harm it does. It needs the weapon, and takes no ammunition.
    Detonate {
        /// The platform.
        entity: EntityId,
        /// Which of its weapons. An indirect one's shell bursts at `place`, whatever the target.
        weapon: u8,
        /// What it was fired at, if that is known.
        target: Option<EntityId>,
        /// Whether it struck that.
        is_hit: bool,
        /// Where it fell.
        place: Vec2,
    },
    /// Changes how easily sensors find a platform of which the asset has any system. Each is in per
    /// cent of its type's signature. A computer-generated one is itself again once no asset has it.
    Signature {
        /// The platform.
        entity: EntityId,
        /// To the eye.
        optical_percent: u8,
        /// To a thermal sight.
        thermal_percent: u8,
        /// To a radar.
        radar_percent: u8,
    },
    /// Sets the share of the node's slots that the poses and lays of all its outside entities may
    /// take, which is half at first. They take turns in it.
    Ration {
        /// From 1 to 100.
        percent: u8,
    },
    /// Sends an order word from the node's own vehicle, as its crew can.
    Signal {
        /// Words are numbered as the scenario first uses them.
        word: u8,
    },
    /// Calls for fire from the node's own vehicle, as its crew can.
    CallForFire {
        /// Where.
        place: Vec2,
        /// With what.
        shell: Shell,
    },
}

/// Why a declaration or a request had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Declined {
    /// The asset is of a later release than the node.
    #[error("this node does not have that version of the asset messages")]
    Version,
    /// The memory is less than [`Asset::memory_needed`](super::Asset::memory_needed).
    #[error("the memory given is too small for this image")]
    OutOfMemory,
    /// The request names something that the image does not have.
    #[error("the image has no such entity, platform type, system, sensor or weapon")]
    NoSuchThing,
    /// Another node's vehicle cannot be taken, nor anything by a listener. A live vehicle has no
    /// driver to send to a waypoint. An entity of the outside pool is created and removed, and no other is.
    #[error("that is not for an asset of this node to decide")]
    NotAllowed,
    /// Another asset has the system, on this node or another, or the outside entity is in use.
    #[error("another asset decides for that system")]
    Held,
    /// The asset has not taken the system.
    #[error("take the system first")]
    NotTaken,
    /// The declaration left this response out.
    #[error("the asset did not declare that response")]
    Undeclared,
    /// The node's assets already decide for 16 systems.
    #[error("this node's assets decide for as many systems as they can")]
    TooMany,
    /// The target is masked, absent or off the map.
    #[error("the target is not in view")]
    NotInView,
    /// The node could not number the record.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

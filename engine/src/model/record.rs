//! Records: what a crew or an instructor did, in the quantised form that every node applies.
//!
//! The small integers count steps whose sizes are in `world::track`.

use super::{Control, Directive, EntityId, Order, RouteId, Shell, StationId, Tick, UnitId};
use crate::math::{Angle, Vec2};

/// One thing that a station did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Who did it.
    pub sender: StationId,
    /// When. The record may apply later than this.
    pub stamp: Tick,
    /// What.
    pub action: Action,
}

/// What a record says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The hull has new behaviour parameters.
    Motion(Motion),
    /// The turret has new behaviour parameters.
    Turret(TurretMotion),
    /// The gunner fired at an entity.
    Shot(Shot),
    /// The gunner fired at no entity.
    BlindShot(BlindShot),
    /// The crew reports a contact to its side's computer-generated forces.
    Report(EntityId),
    /// The crew calls for indirect fire on a place, in whole metres.
    CallForFire(Vec2, Shell),
    /// The crew lays smoke.
    Smoke,
    /// The crew sends the order word of this number on its nets.
    Signal(u8),
    /// The crew commands a unit that its vehicle leads.
    Lead(UnitId, Directive),
    /// An instructor gives an order.
    Order(Order),
    /// An asset decides something for a platform's system.
    Control(EntityId, Control),
    /// The sender's old stream ends here. No station issues this: a seal that admits one does.
    Joined,
}

impl Action {
    /// Whether a later record makes up for losing this one. Shots and orders are never so.
    pub const fn is_replaceable(&self) -> bool {
        matches!(
            self,
            Self::Motion(_)
                | Self::Turret(_)
                | Self::Control(_, Control::Pose(..) | Control::Lay(_))
        )
    }
}

/// A behaviour of the hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Stand exactly here, turret forward. Every stream starts so.
    Fix {
        /// Where, in whole sixteenths of a metre.
        position: Vec2,
        /// The hull's heading.
        heading: Angle,
    },
    /// Carry on as before: the sender is still there.
    Continue,
    /// Stand still.
    Halt(Correction),
    /// Drive an arc, forwards or in reverse.
    Drive(Drive),
    /// Turn on the spot.
    Pivot(Pivot),
    /// Keep to one of the image's routes.
    Follow(Follow),
}

/// A change to the player model's own pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    /// Steps along its course.
    pub ahead: i8,
    /// Steps to the right of its course.
    pub right: i8,
    /// Steps of course, clockwise.
    pub turn: i8,
}

/// The parameters of [`Motion::Drive`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drive {
    /// Applied first.
    pub correction: Correction,
    /// Steps added to the angle between the course and the hull's heading.
    pub slip: i8,
    /// Steps added to the speed.
    pub speed: i16,
    /// The acceleration, which also sets the target speed.
    pub acceleration: i8,
    /// The curvature, clockwise when driving forwards.
    pub curvature: i8,
}

/// The parameters of [`Motion::Pivot`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pivot {
    /// Applied first.
    pub correction: Correction,
    /// The rate of turn, clockwise.
    pub rate: i8,
}

/// The parameters of [`Motion::Follow`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Follow {
    /// The route and leg to take up, or `None` to stay on the present route.
    pub leg: Option<(RouteId, u16)>,
    /// Steps along the route.
    pub ahead: i8,
    /// Steps added to the offset to the right of the route.
    pub right: i8,
    /// Steps added to the speed.
    pub speed: i16,
    /// The acceleration, which also sets the target speed.
    pub acceleration: i8,
}

/// A behaviour of the turret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurretMotion {
    /// Hold, or turn steadily.
    Slew(Slew),
    /// Sweep a sector to and fro.
    Scan(Scan),
}

/// The parameters of [`TurretMotion::Slew`]. It holds when `rate` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slew {
    /// Whether it keeps its bearing as the hull turns beneath it.
    pub stabilised: bool,
    /// Steps added to its angle, clockwise.
    pub turn: i16,
    /// The rate of slew, clockwise.
    pub rate: i16,
}

/// The parameters of [`TurretMotion::Scan`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    /// Whether the sector keeps its bearing as the hull turns beneath it.
    pub stabilised: bool,
    /// Steps from the turret's angle to the middle of the sector, clockwise.
    pub turn: i16,
    /// Steps from the middle to either end.
    pub half_width: u16,
    /// The share of the time that it rests at the ends, in 256ths.
    pub dwell: u8,
    /// The time there and back, in parts of a tick: see [`Self::PERIOD_BITS`].
    pub period: u16,
    /// The share of the period since it crossed the middle clockwise: see [`Self::PHASE_BITS`].
    pub phase: u16,
}

impl Scan {
    /// The fraction bits of `period`. An error in it adds up, sweep after sweep.
    pub const PERIOD_BITS: u32 = 5;
    /// The bits of `phase`.
    pub const PHASE_BITS: u32 = 11;
}

/// A shot at an entity, as the firing node found it in its presented world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Which of the platform's weapons.
    pub weapon: u8,
    /// What the gunner aimed at.
    pub target: EntityId,
    /// How far right of the target's centre the gun line passed, in quarters of a metre.
    pub right: i8,
    /// How far above it, in quarters of a metre.
    pub up: i8,
}

/// A shot with no entity near its gun line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindShot {
    /// Which of the platform's weapons.
    pub weapon: u8,
    /// The gun line's bearing.
    pub azimuth: Angle,
    /// The gun line's angle above the horizontal.
    pub elevation: Angle,
}

//! Why something came to nothing, numbered for C. These numbers may not change.

use spm_engine::Failure;

/// Why a shot, an order, a message or an action came to nothing.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmFailure {
    /// Nothing failed.
    #[default]
    None = 0,
    /// A cause that this header has no name for.
    Other = 1,
    /// The crew does not know where the action's target is.
    UnknownTarget = 2,
    /// The platform has no working mover.
    CannotMove = 3,
    /// The ground nearby has no position of the kind that was wanted.
    NoPosition = 4,
    /// The platform has no radio.
    NoRadio = 5,
    /// The platform has no smoke left.
    NoSmoke = 6,
    /// Water lies in the way, and no crossing was found.
    Water = 7,
    /// Other ground that the platform cannot cross lies in the way.
    NoGoGround = 8,
    /// A slope that the platform cannot climb or cross lies in the way.
    TooSteep = 9,
    /// A known minefield lies in the way.
    Mines = 10,
    /// Other platforms block the only way.
    Blocked = 11,
    /// Its record was sealed too long after it was done.
    Late = 12,
    /// The battle clock is stopped.
    Paused = 13,
    /// The battle clock is not stopped.
    NotPaused = 14,
    /// The exercise is over.
    Ended = 15,
    /// It names an entity, a unit or a task that the scenario lacks.
    NoSuchThing = 16,
    /// The unit is there already.
    AlreadyPresent = 17,
    /// The platform is destroyed.
    Destroyed = 18,
    /// The platform is absent or off the map.
    NotInPlay = 19,
    /// The target is absent or off the map.
    TargetNotInPlay = 20,
    /// The platform is its own target.
    TargetIsItself = 21,
    /// The platform has had a firepower kill.
    CannotFire = 22,
    /// The platform has no direct-fire weapon of that number.
    NoWeapon = 23,
    /// The weapon, or every gun that could answer, has no rounds left.
    NoAmmunition = 24,
    /// The platform is still sending its last report, or laying its last screen.
    Busy = 25,
    /// The platform has no such system that an asset could use.
    NoSystem = 26,
    /// The asset has not taken that system.
    NotHeld = 27,
    /// An asset or a live crew has that system, or has the guns.
    Held = 28,
    /// Nobody else with a radio is on the sender's nets.
    NoListener = 29,
    /// Nobody that it was meant for is within reach of the radio.
    OutOfReach = 30,
    /// It would have been heard but for a jammer.
    Jammed = 31,
    /// The sender was destroyed, revived or handed back before the message was complete.
    Interrupted = 32,
    /// No gun is on the caller's nets.
    NoGuns = 33,
    /// The guns are destroyed or cannot fire.
    GunsLost = 34,
    /// The place is too far from the guns, or too near.
    OutOfRange = 35,
    /// The guns fire only from a halt.
    GunsMoving = 36,
    /// Too many calls wait already, at the caller's radio or at the guns.
    QueueFull = 37,
    /// The crew's vehicle does not lead that unit.
    NotLed = 38,
    /// Its target is a friend or a neutral.
    NotHostile = 39,
    /// The scenario takes orders only from its instructors.
    NotInstructor = 40,
    /// The unit is not one of the scenario's reserves.
    NotReserve = 41,
    /// The unit is not on a route that an order gave it.
    NotSent = 42,
    /// The moment to go back to has not come.
    NotYet = 43,
    /// The guns have no shells of that kind.
    NoShells = 44,
    /// Friends are too near to where the shells would fall.
    FriendsNear = 45,
    /// No carrier of the team's side that was named has a free seat.
    NoSeats = 46,
    /// None of the unit is a team on foot.
    NotOnFoot = 47,
    /// The unit neither rides nor carries a team.
    NotMounted = 48,
    /// The weapon is not for aircraft, or only for them.
    CannotEngage = 49,
    /// The weapon cannot be raised or lowered so far.
    OutOfElevation = 50,
    /// A known ditch lies in the way.
    Ditch = 51,
}

impl From<Failure> for SpmFailure {
    fn from(why: Failure) -> Self {
        match why {
            Failure::UnknownTarget => Self::UnknownTarget,
            Failure::CannotMove => Self::CannotMove,
            Failure::NoPosition => Self::NoPosition,
            Failure::NoRadio => Self::NoRadio,
            Failure::NoSmoke => Self::NoSmoke,
            Failure::Water => Self::Water,
            Failure::NoGoGround => Self::NoGoGround,
            Failure::TooSteep => Self::TooSteep,
            Failure::Mines => Self::Mines,
            Failure::Blocked => Self::Blocked,
            Failure::Late => Self::Late,
            Failure::Paused => Self::Paused,
            Failure::NotPaused => Self::NotPaused,
            Failure::Ended => Self::Ended,
            Failure::NoSuchThing => Self::NoSuchThing,
            Failure::AlreadyPresent => Self::AlreadyPresent,
            Failure::Destroyed => Self::Destroyed,
            Failure::NotInPlay => Self::NotInPlay,
            Failure::TargetNotInPlay => Self::TargetNotInPlay,
            Failure::TargetIsItself => Self::TargetIsItself,
            Failure::CannotFire => Self::CannotFire,
            Failure::NoWeapon => Self::NoWeapon,
            Failure::NoAmmunition => Self::NoAmmunition,
            Failure::Busy => Self::Busy,
            Failure::NoSystem => Self::NoSystem,
            Failure::NotHeld => Self::NotHeld,
            Failure::Held => Self::Held,
            Failure::NoListener => Self::NoListener,
            Failure::OutOfReach => Self::OutOfReach,
            Failure::Jammed => Self::Jammed,
            Failure::Interrupted => Self::Interrupted,
            Failure::NoGuns => Self::NoGuns,
            Failure::GunsLost => Self::GunsLost,
            Failure::OutOfRange => Self::OutOfRange,
            Failure::GunsMoving => Self::GunsMoving,
            Failure::QueueFull => Self::QueueFull,
            Failure::NotLed => Self::NotLed,
            Failure::NotHostile => Self::NotHostile,
            Failure::NotInstructor => Self::NotInstructor,
            Failure::NotReserve => Self::NotReserve,
            Failure::NotSent => Self::NotSent,
            Failure::NotYet => Self::NotYet,
            Failure::NoShells => Self::NoShells,
            Failure::FriendsNear => Self::FriendsNear,
            Failure::NoSeats => Self::NoSeats,
            Failure::NotOnFoot => Self::NotOnFoot,
            Failure::NotMounted => Self::NotMounted,
            Failure::CannotEngage => Self::CannotEngage,
            Failure::OutOfElevation => Self::OutOfElevation,
            Failure::Ditch => Self::Ditch,
            _ => Self::Other,
        }
    }
}

//! Why an order, a message or an action came to nothing.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

/// Why something came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Failure {
    /// The crew does not know where the action's target is.
    UnknownTarget,
    /// The platform has no working mover.
    CannotMove,
    /// The ground nearby has no position of the kind that was wanted.
    NoPosition,
    /// The platform has no radio.
    NoRadio,
    /// The platform has no smoke left.
    NoSmoke,
    /// Water lies in the way, and no crossing was found.
    Water,
    /// Other ground that the platform cannot cross lies in the way.
    NoGoGround,
    /// A slope that the platform cannot climb or cross lies in the way.
    TooSteep,
    /// A known minefield lies in the way.
    Mines,
    /// Other platforms block the only way.
    Blocked,
    /// Its record was sealed too long after it was done.
    Late,
    /// The battle clock is stopped.
    Paused,
    /// The battle clock is not stopped.
    NotPaused,
    /// The exercise is over.
    Ended,
    /// It names an entity, a unit or a task that the scenario lacks.
    NoSuchThing,
    /// The unit is there already.
    AlreadyPresent,
    /// The platform is destroyed.
    Destroyed,
    /// The platform is absent or off the map.
    NotInPlay,
    /// The target is absent or off the map.
    TargetNotInPlay,
    /// The platform is its own target.
    TargetIsItself,
    /// The platform has had a firepower kill.
    CannotFire,
    /// The platform has no direct-fire weapon of that number.
    NoWeapon,
    /// The weapon, or every gun that could answer, has no rounds left.
    NoAmmunition,
    /// The platform is still sending its last report, or laying its last screen.
    Busy,
    /// The platform has no such system that an asset could use.
    NoSystem,
    /// The asset has not taken that system.
    NotHeld,
    /// An asset or a live crew has that system, or has the guns.
    Held,
    /// Nobody else with a radio is on the sender's nets.
    NoListener,
    /// Nobody that it was meant for is within reach of the radio.
    OutOfReach,
    /// It would have been heard but for a jammer.
    Jammed,
    /// The sender was destroyed, revived or handed back before the message was complete.
    Interrupted,
    /// No gun is on the caller's nets.
    NoGuns,
    /// The guns are destroyed or cannot fire.
    GunsLost,
    /// The place is too far from the guns, or too near.
    OutOfRange,
    /// The guns fire only from a halt.
    GunsMoving,
    /// Too many calls wait already, at the caller's radio or at the guns.
    QueueFull,
    /// The crew's vehicle does not lead that unit.
    NotLed,
    /// Its target is a friend or a neutral.
    NotHostile,
    /// The scenario takes orders only from its instructors.
    NotInstructor,
    /// The unit is not one of the scenario's reserves.
    NotReserve,
    /// The unit is not on a route that an order gave it.
    NotSent,
    /// The moment to go back to has not come.
    NotYet,
    /// The guns have no shells of that kind.
    NoShells,
    /// Friends are too near to where the shells would fall.
    FriendsNear,
    /// No carrier of the team's side that was named has a free seat.
    NoSeats,
    /// None of the unit is a team on foot.
    NotOnFoot,
    /// The unit neither rides nor carries a team.
    NotMounted,
    /// The weapon is not for aircraft, or only for them.
    CannotEngage,
    /// The weapon cannot be raised or lowered so far.
    OutOfElevation,
    /// A known ditch lies in the way.
    Ditch,
}

impl Failure {
    /// Every cause.
    pub const ALL: &[Self] = &[
        Self::UnknownTarget,
        Self::CannotMove,
        Self::NoPosition,
        Self::NoRadio,
        Self::NoSmoke,
        Self::Water,
        Self::NoGoGround,
        Self::TooSteep,
        Self::Mines,
        Self::Blocked,
        Self::Late,
        Self::Paused,
        Self::NotPaused,
        Self::Ended,
        Self::NoSuchThing,
        Self::AlreadyPresent,
        Self::Destroyed,
        Self::NotInPlay,
        Self::TargetNotInPlay,
        Self::TargetIsItself,
        Self::CannotFire,
        Self::NoWeapon,
        Self::NoAmmunition,
        Self::Busy,
        Self::NoSystem,
        Self::NotHeld,
        Self::Held,
        Self::NoListener,
        Self::OutOfReach,
        Self::Jammed,
        Self::Interrupted,
        Self::NoGuns,
        Self::GunsLost,
        Self::OutOfRange,
        Self::GunsMoving,
        Self::QueueFull,
        Self::NotLed,
        Self::NotHostile,
        Self::NotInstructor,
        Self::NotReserve,
        Self::NotSent,
        Self::NotYet,
        Self::NoShells,
        Self::FriendsNear,
        Self::NoSeats,
        Self::NotOnFoot,
        Self::NotMounted,
        Self::CannotEngage,
        Self::OutOfElevation,
        Self::Ditch,
    ];

    /// Whether it is why a platform does not get somewhere.
    pub(crate) const fn is_of_moving(self) -> bool {
        matches!(
            self,
            Self::CannotMove
                | Self::NoPosition
                | Self::Water
                | Self::NoGoGround
                | Self::TooSteep
                | Self::Mines
                | Self::Ditch
                | Self::Blocked
        )
    }

    /// Its name for programs, which never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnknownTarget => "unknown_target",
            Self::CannotMove => "cannot_move",
            Self::NoPosition => "no_position",
            Self::NoRadio => "no_radio",
            Self::NoSmoke => "no_smoke",
            Self::Water => "water",
            Self::NoGoGround => "no_go_ground",
            Self::TooSteep => "too_steep",
            Self::Mines => "mines",
            Self::Blocked => "blocked",
            Self::Late => "late",
            Self::Paused => "paused",
            Self::NotPaused => "not_paused",
            Self::Ended => "ended",
            Self::NoSuchThing => "no_such_thing",
            Self::AlreadyPresent => "already_present",
            Self::Destroyed => "destroyed",
            Self::NotInPlay => "not_in_play",
            Self::TargetNotInPlay => "target_not_in_play",
            Self::TargetIsItself => "target_is_itself",
            Self::CannotFire => "cannot_fire",
            Self::NoWeapon => "no_weapon",
            Self::NoAmmunition => "no_ammunition",
            Self::Busy => "busy",
            Self::NoSystem => "no_system",
            Self::NotHeld => "not_held",
            Self::Held => "held",
            Self::NoListener => "no_listener",
            Self::OutOfReach => "out_of_reach",
            Self::Jammed => "jammed",
            Self::Interrupted => "interrupted",
            Self::NoGuns => "no_guns",
            Self::GunsLost => "guns_lost",
            Self::OutOfRange => "out_of_range",
            Self::GunsMoving => "guns_moving",
            Self::QueueFull => "queue_full",
            Self::NotLed => "not_led",
            Self::NotHostile => "not_hostile",
            Self::NotInstructor => "not_instructor",
            Self::NotReserve => "not_reserve",
            Self::NotSent => "not_sent",
            Self::NotYet => "not_yet",
            Self::NoShells => "no_shells",
            Self::FriendsNear => "friends_near",
            Self::NoSeats => "no_seats",
            Self::NotOnFoot => "not_on_foot",
            Self::NotMounted => "not_mounted",
            Self::CannotEngage => "cannot_engage",
            Self::OutOfElevation => "out_of_elevation",
            Self::Ditch => "ditch",
        }
    }

    /// The words for it in exports, reviews and explanations.
    pub const fn words(self) -> &'static str {
        match self {
            Self::UnknownTarget => "it does not know where its target is",
            Self::CannotMove => "it cannot move",
            Self::NoPosition => "no position within reach",
            Self::NoRadio => "it has no radio",
            Self::NoSmoke => "it has no smoke left",
            Self::Water => "no way across the water",
            Self::NoGoGround => "no way past ground that it cannot cross",
            Self::TooSteep => "no way that is not too steep",
            Self::Mines => "no way round the mines",
            Self::Blocked => "no way past the platforms that block it",
            Self::Late => "it came too late",
            Self::Paused => "the exercise is paused",
            Self::NotPaused => "the exercise is not paused",
            Self::Ended => "the exercise is over",
            Self::NoSuchThing => "it names something that does not exist",
            Self::AlreadyPresent => "the unit is already there",
            Self::Destroyed => "it is already destroyed",
            Self::NotInPlay => "it is absent or off the map",
            Self::TargetNotInPlay => "its target is absent or off the map",
            Self::TargetIsItself => "its target is itself",
            Self::CannotFire => "it cannot fire",
            Self::NoWeapon => "it has no such direct-fire weapon",
            Self::NoAmmunition => "out of ammunition",
            Self::Busy => "it is still busy with the last one",
            Self::NoSystem => "it has no such system for an asset",
            Self::NotHeld => "the asset has not taken that system",
            Self::Held => "it is for an asset or a crew to decide",
            Self::NoListener => "nobody else is on its nets",
            Self::OutOfReach => "out of radio reach",
            Self::Jammed => "its radio is jammed",
            Self::Interrupted => "it was cut off while sending",
            Self::NoGuns => "no gun is on its nets",
            Self::GunsLost => "the guns are out of action",
            Self::OutOfRange => "out of the guns' range",
            Self::GunsMoving => "the guns are moving",
            Self::QueueFull => "too many calls are waiting",
            Self::NotLed => "its vehicle does not lead that unit",
            Self::NotHostile => "its target is no enemy",
            Self::NotInstructor => "only an instructor may give orders",
            Self::NotReserve => "it is not a reserve",
            Self::NotSent => "it has not been sent anywhere",
            Self::NotYet => "that moment has not come yet",
            Self::NoShells => "the guns have no such shells",
            Self::FriendsNear => "friends are too near",
            Self::NoSeats => "no carrier has a seat for it",
            Self::NotOnFoot => "none of it is on foot",
            Self::NotMounted => "nobody is aboard",
            Self::CannotEngage => "the weapon cannot engage such a target",
            Self::OutOfElevation => "the weapon cannot be laid so high or so low",
            Self::Ditch => "no way round the ditch",
        }
    }
}

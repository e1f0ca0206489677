//! What a program registers. It is plain functions, which can capture nothing that a snapshot would miss.

use super::Knowledge;
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, Failure, Shell};

/// Some conditions and actions, and the state that they share.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    pub(crate) name: &'static str,
    pub(crate) version: u16,
    pub(crate) words: &'static [Word],
    pub(crate) state_bytes: u8,
    pub(crate) update: fn(&Knowledge<'_>, &mut [u8]),
}

impl Extension {
    /// One with no state. Raise `version` whenever the code could give another answer than it did.
    pub const fn new(name: &'static str, version: u16, words: &'static [Word]) -> Self {
        Self {
            name,
            version,
            words,
            state_bytes: 0,
            update: |_, _| {},
        }
    }

    /// The same with so many bytes for each platform, which are zero at first.
    ///
    /// `update` begins every thought of every computer-generated platform, once a second, whatever
    /// its behaviour.
    pub const fn with_state(self, bytes: u8, update: fn(&Knowledge<'_>, &mut [u8])) -> Self {
        Self {
            state_bytes: bytes,
            update,
            ..self
        }
    }
}

/// A condition or an action, by the key that behaviours write.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [Parameter],
    pub(crate) function: Function,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    Condition(fn(&Knowledge<'_>, &[Argument], &[u8]) -> bool),
    Action(fn(&Knowledge<'_>, &[Argument], &mut [u8], bool) -> Doing),
}

impl Word {
    /// A condition, for `when`, `unless`, `any` and `consider`.
    ///
    /// `holds` gets an argument for each of `parameters`, and the extension's state. It cannot
    /// change that, since a thought may ask any number of times.
    pub const fn condition(
        name: &'static str,
        parameters: &'static [Parameter],
        holds: fn(&Knowledge<'_>, &[Argument], &[u8]) -> bool,
    ) -> Self {
        Self {
            name,
            parameters,
            function: Function::Condition(holds),
        }
    }

    /// An action, for `do`.
    ///
    /// `act` is called once in each thought that runs its option. It gets an argument for each of
    /// `parameters`, the extension's state, and whether the option starts in this thought.
    pub const fn action(
        name: &'static str,
        parameters: &'static [Parameter],
        act: fn(&Knowledge<'_>, &[Argument], &mut [u8], bool) -> Doing,
    ) -> Self {
        Self {
            name,
            parameters,
            function: Function::Action(act),
        }
    }
}

/// Something that a word takes, with its name. The scenario declares the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parameter {
    /// A whole number, up to 255.
    Count(&'static str),
    /// Whole metres, up to 65,000.
    Length(&'static str),
    /// Whole seconds.
    Time(&'static str),
    /// Whole per cent, up to 1,000.
    Percent(&'static str),
    /// A point, an area, an entity or a word such as `"threat"`.
    Target(&'static str),
}

impl Parameter {
    /// Each kind, with the word for it in scenarios.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const KINDS: [(&str, Self); 5] = [
        ("count", Self::Count("")),
        ("length", Self::Length("")),
        ("time", Self::Time("")),
        ("percent", Self::Percent("")),
        ("target", Self::Target("")),
    ];

    /// The number that an image has for its kind, and its name.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn parts(self) -> (u8, &'static str) {
        match self {
            Self::Count(name) => (0, name),
            Self::Length(name) => (1, name),
            Self::Time(name) => (2, name),
            Self::Percent(name) => (3, name),
            Self::Target(name) => (4, name),
        }
    }
}

/// What a behaviour gives for a [`Parameter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// A count, metres, seconds or per cent. From a range such as `"3..5"` it has been drawn already.
    Number(u16),
    /// Where the crew believes a target to be, if it knows.
    Place(Option<Vec2>),
}

/// What an action asks of its platform until the next thought.
///
/// Each is checked, and is done or fails, as the built-in action of its name. A place off the map
/// stands for the nearest on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doing {
    /// Nothing, and the action is done.
    Done,
    /// Nothing, but the action goes on.
    Wait,
    /// Nothing, and the action fails, with an event that gives this cause.
    Fail(Failure),
    /// Drive to the place itself, and not to a berth beside it, at so many per cent of the unit's
    /// speed, from 1 to 1,000.
    GoTo(Vec2, u16),
    /// Drive away from the place until it is this far off, which is at most 65 km.
    Withdraw(Vec2, Meters),
    /// Turn on this platform, and fire while it is in view and in reach, and the rules of
    /// engagement allow. It fails unless the crew perceives it and takes it for hostile.
    Engage(EntityId),
    /// Point the turret there while there is nothing to fire at.
    Watch(Vec2),
    /// Call for these shells on the place, in every thought that asks.
    CallForFire(Vec2, Shell),
    /// Lay smoke, in every thought that asks.
    Smoke,
}

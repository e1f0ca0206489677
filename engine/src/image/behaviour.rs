//! Behaviours as data: reasoners, options, considerations and actions.
//!
//! The tables are generic over the questions `Q` that a thinker can ask and the actions `A` that
//! it can take, so that a host other than this world can bring its own.

use serde::{Deserialize, Serialize};

use super::Span;
use crate::math::{Meters, Ratio};
use crate::model::ReasonerId;

/// The tables of any number of behaviours.
#[derive(Clone, Copy, Debug)]
pub struct Behaviours<'a, Q, A> {
    /// The reasoners, by id.
    pub reasoners: &'a [Reasoner],
    /// Their options.
    pub options: &'a [Choice],
    /// The options' considerations.
    pub considerations: &'a [Consideration<Q>],
    /// The options' actions.
    pub steps: &'a [Step<A>],
}

impl<Q, A> Behaviours<'_, Q, A> {
    /// How many cells of memory a thinker needs to run any of them.
    pub fn cells_needed(&self) -> usize {
        let reasoners = self.reasoners.iter().map(|reasoner| reasoner.cell);
        let options = self.options.iter().filter_map(|option| option.cell);
        let last = reasoners.chain(options).max();
        last.map_or(0, |cell| usize::from(cell) + 1)
    }
}

/// Picks one of its options and runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reasoner {
    /// How it picks.
    pub method: Method,
    /// Its options.
    pub options: Span,
    /// The cell of the thinker's memory that holds what it is running.
    pub cell: u8,
}

/// How a reasoner picks. It never picks an option of no weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Each in turn, as the one before is done.
    Sequence,
    /// The first, judged afresh at every thought.
    Priority,
    /// By a weighted draw, kept until it ends.
    WeightedRandom,
    /// By a weighted draw within the best rank, kept until it ends or is outranked.
    DualUtility,
}

/// An option: something that a reasoner may choose to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// What speaks for and against it. With none it has rank 0 and weight 1.
    pub considerations: Span,
    /// What it does, side by side. It is done when all are, and fails when any does.
    pub steps: Span,
    /// Whether the option that it interrupts is later resumed, and not started again.
    pub suspends: bool,
    /// The cell that holds how long ago it ran, if a consideration asks.
    pub cell: Option<u8>,
}

/// One thing that bears on an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consideration<Q> {
    /// What it looks at.
    pub condition: Condition<Q>,
    /// What it gives when the condition holds.
    pub then: Appraisal,
    /// What it gives when it does not.
    pub otherwise: Appraisal,
}

/// What a consideration gives to its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Appraisal {
    /// The option's rank is the largest of these.
    pub rank: u8,
    /// The option's weight is the sum of these...
    pub base: Ratio,
    /// ...times the product of these.
    pub multiplier: Ratio,
}

impl Appraisal {
    /// Changes nothing.
    pub const NEUTRAL: Self = Self {
        rank: 0,
        base: Ratio::ZERO,
        multiplier: Ratio::ONE,
    };
    /// Rules the option out.
    pub const VETO: Self = Self {
        multiplier: Ratio::ZERO,
        ..Self::NEUTRAL
    };
}

/// Something that holds or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition<Q> {
    /// Always holds: fixed tuning.
    Always,
    /// The option is running, has never run, or last ran at least this many seconds ago.
    CoolDown(u16),
    /// The host says yes to this.
    Ask(Q),
}

/// One of an option's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step<A> {
    /// Runs until the option has run for a time that is drawn between these.
    Wait {
        /// The shortest.
        least_s: u16,
        /// The longest.
        most_s: u16,
    },
    /// Runs another reasoner.
    Reason(ReasonerId),
    /// The host does this.
    Act(A),
}

/// What a platform's thinker can ask about itself and its perceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Does it believe that a hostile platform is this near?
    ThreatWithin(Meters),
    /// Was it fired at in the last so many seconds?
    UnderFire(u8),
    /// Has it a working weapon with ammunition?
    CanFire,
    /// Has it a working mover?
    CanMove,
}

/// What a platform's thinker can do. With no action it stands still and holds its fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// Drive the unit's route in formation, at this share of the ordered speed. Done at its end.
    FollowRoute(Ratio),
    /// Fire at a hostile platform that it has lately seen within this range. Always done.
    Engage(Meters),
    /// Drive away from the nearest threat. Done when that is this far off.
    Withdraw(Meters),
}

//! Behaviours as data: reasoners, options, considerations and actions.
//!
//! The tables are generic over the questions `Q` that a thinker can ask and the actions `A` that
//! it can take, so that a host other than this world can bring its own.

use serde::{Deserialize, Serialize};

use super::Span;
use crate::math::Draw;
use crate::model::ReasonerId;

/// The tables of any number of behaviours.
#[derive(Clone, Copy, Debug)]
pub struct Behaviours<'a, Q, A> {
    /// The reasoners, by id.
    pub reasoners: &'a [Reasoner],
    /// Their options.
    pub options: &'a [Choice],
    /// The ways out of the options that are a state machine's states.
    pub transitions: &'a [Transition],
    /// The considerations of options and transitions.
    pub considerations: &'a [Consideration<Q>],
    /// The options' actions.
    pub steps: &'a [Step<A>],
}

impl<Q, A> Behaviours<'_, Q, A> {
    /// How many cells of memory a thinker needs to run any of them.
    pub fn cells_needed(&self) -> usize {
        let reasoners = self.reasoners.iter();
        let reasoners = reasoners.map(|it| usize::from(it.cell) + usize::from(it.suspensions));
        let options = self.options.iter().filter_map(|option| option.cell);
        let last = reasoners.chain(options.map(usize::from)).max();
        last.map_or(0, |cell| cell + 1)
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
    /// How many cells after that one hold suspended options. With none free, the oldest is dropped.
    pub suspensions: u8,
}

/// How a reasoner picks. It never starts an option of no weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// Each in turn, as the one before is done.
    Sequence,
    /// The first, judged afresh at every thought.
    Priority,
    /// By a weighted draw, kept until it ends.
    WeightedRandom,
    /// By a weighted draw within the best rank, kept until it ends or is outranked.
    DualUtility,
    /// The first, kept until one of its transitions leads to another.
    StateMachine,
}

/// An option: something that a reasoner may choose to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Its own rank, whatever the considerations say.
    pub rank: u8,
    /// Its own base weight, drawn once for each thinker.
    pub base_percent: Ranged,
    /// What speaks for and against it.
    pub considerations: Span,
    /// What it does, side by side. It is done when all are, and fails when any does.
    pub steps: Span,
    /// In a state machine, its ways out. The first that is open is taken.
    pub transitions: Span,
    /// Whether the option that it interrupts is later resumed, and not started again.
    pub suspends: bool,
    /// The cell that holds when and how it last ran, if a consideration asks.
    pub cell: Option<u8>,
}

/// A way from one state to another. It is open if nothing vetoes it and that state has weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    /// Their conditions about an option are about the state that it leaves.
    pub considerations: Span,
    /// Which of the reasoner's options it leads to, counted from 0.
    pub to: u8,
}

/// One thing that bears on an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Consideration<Q> {
    /// What it looks at.
    pub condition: Condition<Q>,
    /// Whether it counts while the condition holds, or while it does not.
    pub counts_if: bool,
    /// What it gives while it counts.
    pub gives: Appraisal,
}

/// What a consideration gives to its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Appraisal {
    /// The option's rank is the largest of these.
    pub rank: u8,
    /// The option's weight is the sum of these...
    pub base_percent: u16,
    /// ...times the product of these, and at most 255.
    pub multiplier_percent: u16,
}

impl Appraisal {
    /// Rules the option out.
    pub const VETO: Self = Self {
        rank: 0,
        base_percent: 0,
        multiplier_percent: 0,
    };
}

/// A whole number that is drawn between two, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranged {
    /// The smallest.
    pub least: u16,
    /// The largest.
    pub most: u16,
}

impl Ranged {
    /// Always `value`.
    pub const fn exactly(value: u16) -> Self {
        Self {
            least: value,
            most: value,
        }
    }

    /// The value for a random word, which is asked for only if there is a choice.
    #[inline]
    pub fn pick(self, word: impl FnOnce() -> u32) -> u16 {
        match self.most.saturating_sub(self.least) {
            0 => self.least,
            spread => self.least + Draw::from_word(word()).below(u32::from(spread) + 1) as u16,
        }
    }
}

/// One number on a blackboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "unstable"), non_exhaustive)]
pub enum Entry {
    /// On the thinker's own.
    Own(u8),
    /// On the one that it shares with its unit.
    Shared(u8),
}

/// Something that holds or does not. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Condition<Q> {
    /// The clock has reached this.
    After(Ranged),
    /// The option is running, and has been for at least this long.
    RunningFor(Ranged),
    /// The option is running, has never run, or last ran at least this long ago.
    CoolDown(Ranged),
    /// The option did not fail when it last ran, or that was at least this long ago.
    SinceFailure(Ranged),
    /// The option was done when it last ran.
    Done,
    /// The option failed when it last ran.
    Failed,
    /// The entry is this.
    Is(Entry, u8),
    /// The entry is at least this.
    AtLeast(Entry, Ranged),
    /// The host says yes to this.
    Ask(Q),
}

/// One of an option's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step<A> {
    /// Runs until the option has run for this many seconds.
    Wait(Ranged),
    /// Writes an entry as the option starts.
    Set(Entry, Ranged),
    /// Adds to an entry as the option starts. It stops at 255.
    Add(Entry, Ranged),
    /// Runs another reasoner.
    Reason(ReasonerId),
    /// The host does this.
    Act(A),
}

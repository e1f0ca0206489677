//! The sense and act interface: all that a reasoner knows of its host.

use serde::{Deserialize, Serialize};

/// How an action stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ActionStatus {
    /// It has nothing left to do.
    #[default]
    Done,
    /// It goes on.
    Running,
    /// It cannot be done.
    Failed,
}

/// Whatever thinks: it answers questions, acts and supplies chance.
///
/// A question or an action with a [`Ranged`](crate::image::Ranged) value in it picks that with
/// the word of the `key` that comes with it. A question's key never changes, and an action's
/// stays the same for one run of its option.
pub trait Agent {
    /// What considerations can ask.
    type Question;
    /// What options can do.
    type Action;

    /// Answers a question.
    fn sense(&self, question: &Self::Question, key: u32) -> bool;

    /// Does an action until the next thought, which asks again if it is to go on. `starts` is
    /// true at its option's first thought, and not when that is resumed.
    fn act(&mut self, action: &Self::Action, key: u32, starts: bool) -> ActionStatus;

    /// A random word, which is the same whenever `key` is.
    fn word(&self, key: u32) -> u32;
}

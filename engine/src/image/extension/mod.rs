//! Conditions and actions that a program adds to those of the engine.
//!
//! An image only names them. The program gives their code as it opens the image, and is refused
//! unless it has all that the image needs.
//!
//! | File | Job |
//! |---|---|
//! | `code` | what a program registers |
//! | `knowledge` | what its code is told |
//! | `tables` | what an image holds of them |
//! | `unmet` | why a program cannot run an image |

mod code;
mod knowledge;
mod tables;
mod unmet;

pub(crate) use code::Function;
pub use code::{Argument, Doing, Extension, Parameter, Word};
pub use knowledge::{Knowledge, Perception};
pub use tables::{Extensions, Given, Needed, Usage};
pub use unmet::UnmetExtension;

/// Without the feature nothing can be registered, so the optimiser drops all that would run it.
pub(crate) const CAN_REGISTER: bool = cfg!(feature = "extensions");

/// No extension's name is longer, nor any of its words. An error holds them, with no heap.
pub const MAX_NAME_BYTES: usize = 24;
/// The most extensions that an image can have.
pub const MAX_EXTENSIONS: usize = 16;
/// The most state that they can have together, for each platform.
pub const MAX_STATE_BYTES: usize = 64;
/// The most parameters that a word can have.
pub const MAX_PARAMETERS: usize = 4;

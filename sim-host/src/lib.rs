//! The insides of the `spm` command. They are public only for its tests, and change without notice.
//! Programs use `spm-engine`.
//!
//! Each layer imports only those above it in this table, and `harness` and `realtime` not each other.
//!
//! | Layer | Job |
//! |---|---|
//! | `crew` | what moves a vehicle that has no real sensors |
//! | `pages` | what people read: the review, the instructor's page, score sheets and exports |
//! | `harness`, `realtime` | all nodes in simulated time, or one in real time |
//! | `checks` | benchmarks, campaigns and self-tests |
//! | `commands` | the command line |

#![doc(hidden)]

pub mod checks;
pub mod commands;
pub mod crew;
pub mod harness;
pub mod pages;
pub mod realtime;

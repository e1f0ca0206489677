//! The `spm` command, for a program that adds extensions to it with [`main_with`].
//!
//! The rest is public only for its tests, and changes without notice. Programs use `spm-engine`.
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

#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod crew;
#[doc(hidden)]
pub mod harness;
#[doc(hidden)]
pub mod pages;
#[doc(hidden)]
pub mod realtime;

use std::process::ExitCode;

use spm_engine::extension::Extension;

/// Is the whole command, on the process's arguments, and gives its exit status. Wherever it plays
/// a scenario or executes a recording, it has `extensions`.
pub fn main_with(extensions: &'static [Extension]) -> ExitCode {
    // A path or a command that is broken across lines cannot be copied or searched for.
    let handler =
        |_: &_| Box::new(miette::MietteHandlerOpts::new().wrap_lines(false).build()) as Box<_>;
    miette::set_hook(Box::new(handler)).ok();
    commands::Cli::from_arguments().run(extensions)
}

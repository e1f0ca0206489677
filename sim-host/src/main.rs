//! The `spm` command.

use std::process::ExitCode;

use spm::commands::Cli;

fn main() -> ExitCode {
    // A path or a command that is broken across lines cannot be copied or searched for.
    let handler =
        |_: &_| Box::new(miette::MietteHandlerOpts::new().wrap_lines(false).build()) as Box<_>;
    miette::set_hook(Box::new(handler)).ok();
    Cli::from_arguments().run()
}

//! `spm completions`

use clap_complete::Shell;
use miette::Result;

use super::Cli;
use super::output::{Outcome, print};

#[derive(clap::Args)]
pub struct Args {
    /// Which shell. For bash, add `source <(spm completions bash)` to ~/.bashrc
    shell: Shell,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::described(), "spm", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Held)
}

//! The command line: one file for each command.

mod bench;
mod build;
mod capture;
mod check;
mod collect;
mod completions;
mod diff;
mod examples;
mod exercise;
mod explain;
mod export;
mod fleet;
mod import;
mod keygen;
mod list;
mod load;
mod new;
mod node;
mod output;
mod play;
mod provision;
mod recordings;
mod repeat;
mod replay;
mod report;
mod run;
mod scenario;
mod score;
mod selftest;
mod soak;
mod status;
mod stream;
mod study;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use miette::Result;
use spm_base::owned::Extensions;

use crate::realtime::without_hanging;
use output::Outcome;

const AFTER_HELP: &str = "\
Examples:
  spm play gunnery                           take the gunner's seat, in a browser
  spm run platoon                            four vehicles on a 2,400 bit/s radio
  spm run company --loss 20% --out run1      a lossy radio, with recordings
  spm run platoon --track A11=drive.csv      one vehicle follows a recorded drive
  spm replay run1/A11.spmrec                 execute a recording again

Exit status: 0 done and all checks held, 1 a check failed, 2 bad input or usage.";

/// Collective training against computer-generated forces, over radios too slow to stream a battle
#[derive(Parser)]
#[command(name = "spm", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Crew a vehicle in a browser, with nothing else to set up
    Play(play::Args),
    /// Run one node per live vehicle over a simulated radio, and check that they agree
    Run(run::Args),
    /// Run one real node in real time, over UDP or a serial modem
    Node(Box<node::Args>),
    /// Make an exercise key for real nodes
    Keygen(keygen::Args),
    /// Write the flash region that gives a board its exercise, name and key
    Provision(provision::Args),
    /// Give waiting nodes and boards a new exercise, over a cable or a LAN
    Load(load::Args),
    /// Ask nodes and boards who they are, whether they are ready, and what their sensors read
    Status(status::Args),
    /// Gather the recordings of nodes and boards, and write the review
    Collect(collect::Args),
    /// Record a board's run from its asset port
    Capture(capture::Args),
    /// Start a commented scenario of your own
    New(new::Args),
    /// Make a scenario of an order of battle in MSDL or C2SIM
    Import(import::Args),
    /// List the bundled scenarios, behaviours, platforms, radios and computers
    List(list::Args),
    /// Validate a scenario, and say whether it fits the vehicle computer and the radio
    Check(check::Args),
    /// Compile a scenario to the image that every node loads
    Build(build::Args),
    /// Play a scenario many times at disturbed pacing, and check that nothing differs
    Repeat(repeat::Args),
    /// Prove that this computer gives known runs their known digests, and time its steps
    Selftest(selftest::Args),
    /// Measure bits, errors and speed against their targets, and print the tables
    Bench(bench::Args),
    /// Put the nodes through seeded mixes of faults, and check every promise of the protocol
    Soak(soak::Args),
    /// Play many seeds and variations of a scenario, and show whether it is fair
    Study(study::Args),
    /// Execute a recording again and check every digest, or rebuild a run from its frames
    Replay(replay::Args),
    /// Check that the recordings of one run agree at every seal
    Verify(verify::Args),
    /// Name the first tick, entity and field at which two recordings differ
    Diff(diff::Args),
    /// Show what a computer-generated platform perceived, and why it did what it did
    Explain(explain::Args),
    /// Score the crews of a gunnery recording, and write their printable score sheets
    Score(score::Args),
    /// Write the after-action review of a run as one web page
    Report(report::Args),
    /// Write a recording's tracks or events as CSV, or its world as DIS, CIGI or MSDL
    Export(export::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    /// Write a recording's history as the stream that a runner on a target executes
    #[command(hide = true)]
    Stream(stream::Args),
    /// Run live vehicles as emulated boards, beside host nodes
    #[command(hide = true)]
    Exercise(exercise::Args),
}

impl Cli {
    /// Reads the program's arguments. Help and mistakes are printed, and end the process.
    pub fn from_arguments() -> Self {
        Self::from_arg_matches(&Self::described().get_matches())
            .unwrap_or_else(|error| error.exit())
    }

    fn described() -> clap::Command {
        examples::add_to(Self::command())
    }

    /// Does what was asked, says why if it cannot, and gives the exit status.
    pub fn run(self, extensions: Extensions) -> ExitCode {
        // Whatever supervises a node must see it end, even if it reads none of its output.
        let is_unattended = matches!(self.command, Job::Node(_));
        let error = match self.execute(extensions) {
            Ok(Outcome::Held) => return ExitCode::SUCCESS,
            Ok(Outcome::Failed) => return ExitCode::from(1),
            Err(error) => error,
        };
        let complain = move || _ = writeln!(io::stderr(), "{error:?}");
        if is_unattended {
            without_hanging(complain);
        } else {
            complain();
        }
        ExitCode::from(2)
    }

    fn execute(self, extensions: Extensions) -> Result<Outcome> {
        match self.command {
            Job::Play(args) => play::run(args, extensions),
            Job::Run(args) => run::run(args, extensions),
            Job::Node(args) => node::run(*args, extensions),
            Job::Keygen(args) => keygen::run(args),
            Job::Provision(args) => provision::run(args),
            Job::Load(args) => load::run(args),
            Job::Status(args) => status::run(args),
            Job::Collect(args) => collect::run(args, extensions),
            Job::Capture(args) => capture::run(args, extensions),
            Job::New(args) => new::run(args),
            Job::Import(args) => import::run(args),
            Job::Repeat(args) => repeat::run(args, extensions),
            Job::Selftest(args) => selftest::run(args),
            Job::Bench(args) => bench::run(args),
            Job::Soak(args) => soak::run(args, extensions),
            Job::Study(args) => study::run(args, extensions),
            Job::List(args) => list::run(args),
            Job::Check(args) => check::run(args),
            Job::Build(args) => build::run(args),
            Job::Replay(args) => replay::run(args, extensions),
            Job::Verify(args) => verify::run(args),
            Job::Diff(args) => diff::run(args, extensions),
            Job::Explain(args) => explain::run(args, extensions),
            Job::Score(args) => score::run(args),
            Job::Report(args) => report::run(args),
            Job::Export(args) => export::run(args),
            Job::Completions(args) => completions::run(args),
            Job::Exercise(args) => exercise::run(args, extensions),
            Job::Stream(args) => stream::run(args, extensions),
        }
    }
}

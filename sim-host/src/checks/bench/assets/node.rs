//! A lone `spm node` as a process, and the processor time that it takes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::thread;

use chrono::{DateTime, Utc};
use miette::{IntoDiagnostic, Result, WrapErr, miette};
use spm_base::time::{self, SECOND_US, TICK_US};
use tempfile::TempDir;

use crate::checks::bench::speed::processor_ns_in;

/// They begin once the reader has settled in, and span two seals.
pub const MEASURED_TICKS: Range<u32> = 20..120;

pub struct Solo {
    /// Where its reader finds it: an address or a name.
    pub place: String,
    /// The GPS second of its tick zero.
    run: u64,
    child: Child,
    folder: TempDir,
}

impl Solo {
    pub fn alone(scenario: &str) -> Result<Self> {
        Self::start(scenario, &[])
    }

    pub fn with_tcp(scenario: &str) -> Result<Self> {
        Self::start(scenario, &["--asset", "0"])
    }

    pub fn with_shared_memory(scenario: &str) -> Result<Self> {
        let name = format!("bench-{}", std::process::id());
        Self::start(scenario, &["--shared-memory", &name])
    }

    fn start(scenario: &str, options: &[&str]) -> Result<Self> {
        let folder = TempDir::new().into_diagnostic()?;
        let child = Command::new(std::env::current_exe().into_diagnostic()?)
            .args(["node", scenario, "--solo", "--duration", "15s", "--out"])
            .arg(folder.path())
            .args(options)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn();
        let mut solo = Self {
            place: String::new(),
            run: 0,
            child: child.into_diagnostic().wrap_err("cannot start a node")?,
            folder,
        };
        solo.hear_of_run()?;
        Ok(solo)
    }

    /// The node says where readers find it, and then which run it has started.
    fn hear_of_run(&mut self) -> Result<()> {
        let console = BufReader::new(self.child.stderr.as_mut().expect("it is piped"));
        let mut said = String::new();
        for line in console.lines().map_while(Result::ok) {
            let after = |words| line.split_once(words).map(|it| it.1);
            if let Some(place) = after("attach at ").or(after("memory as ")) {
                self.place = place.into();
            }
            if let Some(run) = after(": run ").and_then(|it| it.split(':').next()?.parse().ok()) {
                self.run = run;
                return Ok(());
            }
            said += &format!("\n{line}");
        }
        let folder = self.folder.path().display();
        Err(miette!("the node in {folder} started no run:{said}"))
    }

    /// When a tick is due.
    pub fn due(&self, tick: u32) -> DateTime<Utc> {
        time::utc(self.run * SECOND_US + u64::from(tick) * TICK_US)
    }

    /// Waits out the measured ticks, and gives the time that all of its threads took over them.
    pub fn processor_us(&self) -> Result<f64> {
        let [before, after] = [MEASURED_TICKS.start, MEASURED_TICKS.end].map(|tick| {
            // A quarter of a tick earlier, when the node is idle.
            let left = self.due(tick) - Utc::now() - chrono::Duration::milliseconds(25);
            thread::sleep(left.to_std().unwrap_or_default());
            let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).ok()?;
            (threads.map(|it| processor_ns_in(&it.ok()?.path()))).sum::<Option<u64>>()
        });
        let taken_ns = after.zip(before).and_then(|(a, b)| a.checked_sub(b));
        let taken_us = taken_ns.map(|it| it as f64 / 1e3);
        taken_us.ok_or(miette!("cannot read the node's processor time in /proc"))
    }
}

impl Drop for Solo {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

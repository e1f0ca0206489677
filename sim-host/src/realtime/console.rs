//! Lines from standard input, and the status and news on standard error.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use spm_base::time::SECOND_US;
use spm_engine::Instant;

use super::input::{Input, Inputs};

const MAX_LINE_BYTES: u64 = 1024;

/// A job that reads its terminal from the background is stopped, and its vehicle with it.
#[cfg(unix)]
fn is_in_background(terminal: impl std::os::fd::AsFd) -> bool {
    rustix::termios::tcgetpgrp(terminal).is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_background<T>(_: T) -> bool {
    false
}

/// Passes on what is typed. The end of the input ends nothing else.
pub fn follow_typing(inputs: Inputs) {
    thread::spawn(move || -> Option<()> {
        loop {
            while is_in_background(io::stdin()) {
                thread::sleep(Duration::from_millis(500));
            }
            let (mut line, mut typed) = (Vec::new(), io::stdin().lock().take(MAX_LINE_BYTES));
            typed.read_until(b'\n', &mut line).ok().filter(|&n| n > 0)?;
            let line = String::from_utf8_lossy(&line).trim().to_owned();
            inputs.send(Input::Line(line)).ok()?;
        }
    });
}

pub struct Console {
    name: String,
    /// On a terminal the status is one line, which is written over.
    line: Option<ProgressBar>,
    last_status: Option<Instant>,
}

impl Console {
    pub fn new(name: &str) -> Self {
        let is_watched = io::stderr().is_terminal() && !is_in_background(io::stderr());
        let style = ProgressStyle::with_template("{wide_msg}").ok();
        Self {
            name: name.into(),
            line: (style.filter(|_| is_watched))
                .map(|style| ProgressBar::no_length().with_style(style)),
            last_status: None,
        }
    }

    /// Says something once. A reader that has gone away is no reason to leave the exercise.
    pub fn say(&self, news: impl std::fmt::Display) {
        // One write, so that nodes that share a terminal do not break into each other's lines.
        let text = format!("{}: {news}\n", self.name);
        let write = || io::stderr().write_all(text.as_bytes()).ok();
        match &self.line {
            Some(line) => line.suspend(write),
            None => write(),
        };
    }

    /// Shows the status if that is due: every second on a terminal, and every five in a log.
    pub fn show(&mut self, now: Instant, status: impl FnOnce() -> String) {
        let period_us = SECOND_US * if self.line.is_some() { 1 } else { 5 };
        if self.last_status.is_none_or(|at| now.since(at) >= period_us) {
            self.last_status = Some(now);
            match &self.line {
                Some(line) => line.set_message(format!("{}: {}", self.name, status())),
                None => self.say(status()),
            }
        }
    }

    /// Has the status shown at the next chance.
    pub fn refresh(&mut self) {
        self.last_status = None;
    }
}

//! Lines from standard input, and the status and news on standard error.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use spm_base::time::SECOND_US;
use spm_engine::Instant;

use super::input::{Input, Inputs};
use super::outlet::without_hanging;

const MAX_LINE_BYTES: u64 = 1024;
/// So many lines wait for a reader that is slow. More are dropped, and counted.
const MAX_WAITING_LINES: usize = 1024;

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

/// Standard error. A thread does the writing, so that the node never waits for the reader.
pub struct Console {
    /// `None` once it is closing.
    writer: Option<(SyncSender<Output>, thread::JoinHandle<()>)>,
    dropped: Arc<AtomicU64>,
    is_terminal: bool,
    last_status: Option<Instant>,
}

enum Output {
    News(String),
    Status(String),
}

impl Console {
    pub fn new(name: &str) -> Self {
        let is_terminal = io::stderr().is_terminal() && !is_in_background(io::stderr());
        let style = ProgressStyle::with_template("{wide_msg}").ok();
        let screen = Screen {
            name: name.into(),
            line: (style.filter(|_| is_terminal))
                .map(|style| ProgressBar::no_length().with_style(style)),
            dropped: Arc::default(),
        };
        let (queue, queued) = mpsc::sync_channel(MAX_WAITING_LINES);
        Self {
            dropped: Arc::clone(&screen.dropped),
            writer: Some((queue, thread::spawn(move || screen.write_all(&queued)))),
            is_terminal,
            last_status: None,
        }
    }

    /// Says something once.
    pub fn say(&self, news: impl std::fmt::Display) {
        self.send(Output::News(news.to_string()));
    }

    /// Shows the status if that is due: every second on a terminal, and every five in a log.
    pub fn show(&mut self, now: Instant, status: impl FnOnce() -> String) {
        let period_us = SECOND_US * if self.is_terminal { 1 } else { 5 };
        if self.last_status.is_none_or(|at| now.since(at) >= period_us) {
            self.last_status = Some(now);
            self.send(Output::Status(status()));
        }
    }

    /// Has the status shown at the next chance.
    pub fn refresh(&mut self) {
        self.last_status = None;
    }

    fn send(&self, output: Output) {
        if let Some((queue, _)) = &self.writer
            && queue.try_send(output).is_err()
        {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Drop for Console {
    /// Gives the reader a little time for the last lines.
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.writer.take() {
            drop(queue);
            without_hanging(move || thread.join());
        }
    }
}

/// The thread's side of a console.
struct Screen {
    name: String,
    /// On a terminal the status is one line, which is written over.
    line: Option<ProgressBar>,
    dropped: Arc<AtomicU64>,
}

impl Screen {
    fn write_all(&self, queued: &Receiver<Output>) {
        while let Ok(first) = queued.recv() {
            self.write(first);
            queued.try_iter().for_each(|output| self.write(output));
            let count = self.dropped.swap(0, Ordering::Relaxed);
            if count > 0 {
                let news = format!("{count} lines were dropped, since nobody was reading them");
                self.write(Output::News(news));
            }
        }
    }

    /// A reader that has gone away is no reason to leave the exercise.
    fn write(&self, output: Output) {
        let name = &self.name;
        // One write, so that nodes that share a terminal do not break into each other's lines.
        let write_line = |text| _ = io::stderr().write_all(format!("{name}: {text}\n").as_bytes());
        match (output, &self.line) {
            (Output::Status(text), Some(line)) => line.set_message(format!("{name}: {text}")),
            (Output::News(text), Some(line)) => line.suspend(|| write_line(text)),
            (Output::Status(text) | Output::News(text), None) => write_line(text),
        }
    }
}

//! Where a session's time comes from: the system, or with `--clock asset` the grants of its assets.
//!
//! A granted time goes from one of the node's timers to the next, and only once the node has no work
//! left. Assets are heard only at the start of a tick. So the node is given the same calls at the
//! same times on any computer, under any load.

use std::time::Duration;

use spm_base::simulated::RUN;
use spm_base::time::{self, SECOND_US, TICK_US};
use spm_engine::{Instant, Node, Tick};

/// While the clock is held, the node looks at its assets after an eighth of the time for which they
/// have been quiet, within these limits. A rig that steps is then answered at once, and one that has
/// paused costs nothing.
const LEAST_WAIT_US: u64 = 50;
const MOST_WAIT_US: u64 = 10_000;

/// What `--clock` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClockKind {
    /// Real time, from the system or a receiver
    System,
    /// As far as assets grant, and as fast as possible
    Asset,
}

/// What time is doing in one turn of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It is real time, which waits for nobody.
    Real,
    /// It is granted, and the node has more to do at this instant.
    Working,
    /// It goes on with no grant: within a tick, before tick zero, or from the world's end to its last seal.
    Passing,
    /// It stands at the start of a tick, until the next is granted.
    Held,
}

pub struct Clock {
    /// The present, if it is granted.
    granted: Option<Instant>,
    /// Whether the last turn left the clock held.
    is_held: bool,
    /// The real time of the last turn that did not.
    moved: Instant,
}

impl Clock {
    pub fn new(kind: ClockKind) -> Self {
        Self {
            granted: (kind == ClockKind::Asset).then_some(Instant(0)),
            is_held: false,
            moved: Instant(0),
        }
    }

    pub fn is_granted(&self) -> bool {
        self.granted.is_some()
    }

    pub fn now(&self) -> Instant {
        self.granted.unwrap_or_else(time::now)
    }

    /// The slots, and so the moments at which records are fitted, follow from the GPS time. A
    /// granted run therefore always has the date of the harness's runs.
    pub fn gps_us(&self) -> Option<u64> {
        match self.granted {
            Some(now) => Some(u64::from(RUN.0 - 1) * SECOND_US + now.0),
            None => time::gps_us(chrono::Utc::now()),
        }
    }

    /// `is_idle` says that this turn found no work. The world goes as far as `ending` with no
    /// grant, so that an `end` that has been given does end the run.
    pub fn pace(&self, node: &Node<'_>, is_idle: bool, ending: Option<Tick>) -> Pace {
        let Some(now) = self.granted else {
            return Pace::Real;
        };
        if !is_idle || node.next_timer(now) <= now {
            return Pace::Working;
        }
        let is_over = node.status(now).has_ended && !node.is_going_back();
        let is_playing =
            (node.presented()).is_some_and(|it| !it.has_ended() && Some(it.tick()) >= ending);
        match now.0.is_multiple_of(TICK_US) && (is_playing || is_over) {
            true => Pace::Held,
            false => Pace::Passing,
        }
    }

    /// Ends a turn. `is_let_go` says that the assets have granted the next tick.
    pub fn go_on(&mut self, node: &Node<'_>, pace: Pace, is_let_go: bool) {
        let Some(now) = &mut self.granted else {
            return;
        };
        self.is_held = pace == Pace::Held && !is_let_go;
        // After the last seal time changes nothing, but `--linger` and `restart` count it.
        let is_over = self.is_held && node.status(*now).has_ended;
        if pace != Pace::Working && (!self.is_held || is_over) {
            *now = node.next_timer(*now);
        }
        if !self.is_held && !node.status(*now).has_ended {
            self.moved = time::now();
        }
    }

    /// How long the loop may wait for an input. In real time that is until `deadline`. `stirred` is
    /// the real time at which an asset last sent or read something.
    pub fn wait(&self, deadline: Instant, stirred: Instant) -> Duration {
        let now = time::now();
        let quiet_us = now.since(self.moved.max(stirred));
        Duration::from_micros(match self.granted {
            None => deadline.since(now),
            Some(_) if self.is_held => (quiet_us / 8).clamp(LEAST_WAIT_US, MOST_WAIT_US),
            Some(_) => 0,
        })
    }
}

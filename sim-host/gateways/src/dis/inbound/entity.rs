//! One outside entity, as its states come in.

use spm_base::places::Reading;

use super::{HeardState, StampClock, StateUpdate};

/// A state is taken to be at most this old when it comes, whatever its stamp says.
const MAX_DELAY_S: f64 = 0.5;
/// How much slower the sender's clock may run without its states seeming ever later.
const DRIFT: f64 = 1.001;

/// An entity's newest state. Times are seconds of the clock by which its PDUs arrive.
#[derive(Debug)]
pub struct HeardEntity {
    clock: StampClock,
    state: Box<HeardState>,
    /// When that state held.
    held_s: f64,
    /// When its silence began to count.
    quiet_s: f64,
}

impl HeardEntity {
    /// An entity with its first state.
    pub fn new(arrival_s: f64, stamp: u32, state: Box<HeardState>) -> Self {
        let mut clock = StampClock::default();
        clock.step(stamp, arrival_s);
        Self {
            clock,
            state,
            held_s: arrival_s,
            quiet_s: arrival_s,
        }
    }

    /// Takes a state. The stamps space the states, so that a delay in the network is not taken for a stop.
    pub fn hear(&mut self, arrival_s: f64, stamp: u32, state: Box<HeardState>) {
        if let Some(elapsed_s) = self.clock.step(stamp, arrival_s) {
            let stamped_s = self.held_s + elapsed_s * DRIFT;
            self.held_s = stamped_s.clamp(arrival_s - MAX_DELAY_S, arrival_s);
            (self.state, self.quiet_s) = (state, arrival_s);
        }
    }

    /// Takes an update of its state.
    pub fn hear_update(&mut self, arrival_s: f64, stamp: u32, update: StateUpdate) {
        if let Some(state) = self.state.updated(update) {
            self.hear(arrival_s, stamp, Box::new(state));
        }
    }

    /// Its silence up to `now_s` does not count. A simulator that has been stopped may send nothing.
    pub fn excuse(&mut self, now_s: f64) {
        if !self.is_silent(now_s) {
            self.quiet_s = now_s;
        }
    }

    /// Whether its next state is so late that it is given up.
    pub fn is_silent(&self, now_s: f64) -> bool {
        now_s - self.quiet_s > self.state.timeout_s()
    }

    /// Its newest state.
    pub fn state(&self) -> &HeardState {
        &self.state
    }

    /// Where dead reckoning has it.
    pub fn reading(&self, now_s: f64) -> Reading {
        self.state.reading(self.state.after(now_s - self.held_s))
    }

    /// How fast it goes; negative in reverse.
    pub fn speed_m_s(&self, now_s: f64) -> f64 {
        self.state.speed_m_s(now_s - self.held_s)
    }

    /// Its turret's angle from the hull, if it has one.
    pub fn turret_deg(&self, now_s: f64) -> Option<f64> {
        self.state.turret_deg(now_s - self.held_s)
    }
}

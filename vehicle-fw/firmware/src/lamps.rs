//! The kill lamp and the boundary lamp. A high pin lights one.

use embedded_hal::digital::OutputPin;
use spm_engine::Instant;

const BLINK_US: u64 = 250_000;
/// What a node lacks is flashed once in so many blinks.
const CODE_BLINKS: u64 = 12;

/// The first thing that a node lacks to take part. Its number is how often the boundary lamp flashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) enum Lack {
    /// It does not know where it is.
    Fix = 1,
    /// It hears none of the other nodes.
    Net = 2,
    /// It is ready, and waits for a start.
    Run = 3,
}

/// What the lamps are to tell the crew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "unstable", visibility::make(pub))]
pub(crate) struct Signals {
    /// The vehicle has been killed: the kill lamp is lit.
    pub is_killed: bool,
    /// It is off the map: the boundary lamp is lit.
    pub is_out_of_bounds: bool,
    /// The exercise is paused or over: the lamps blink together, twice a second.
    pub is_stopped: bool,
    /// The node cannot run: the lamps take turns, twice a second, unless it is stopped.
    pub has_fault: bool,
    /// The boundary lamp flashes this every three seconds, and is otherwise dark.
    pub lack: Option<Lack>,
}

/// The two lamps.
pub struct Lamps<Pin> {
    kill: Pin,
    boundary: Pin,
}

impl<Pin: OutputPin> Lamps<Pin> {
    /// They stay as they are until the firmware first sets them.
    pub fn new(kill: Pin, boundary: Pin) -> Self {
        Self { kill, boundary }
    }

    /// Sets both. Call it at least ten times a second.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn show(&mut self, now: Instant, signals: Signals) {
        let blink = now.0 / BLINK_US % CODE_BLINKS;
        let is_first = blink.is_multiple_of(2);
        let (kill, boundary) = if signals.is_stopped {
            (is_first, is_first)
        } else if signals.has_fault {
            (is_first, !is_first)
        } else {
            let flash = |lack| is_first && blink / 2 < lack as u64;
            (
                signals.is_killed,
                signals.lack.map_or(signals.is_out_of_bounds, flash),
            )
        };
        // A lamp that has failed is no reason to leave the exercise.
        self.kill.set_state(kill.into()).ok();
        self.boundary.set_state(boundary.into()).ok();
    }
}

//! The start that a board gives by itself, if it is provisioned to.

use spm_engine::{Instant, Keepers, Node, RunId, StationId, StationSet};

use crate::log;
use crate::provision::Settings;

const SECOND_US: u64 = 1_000_000;
/// A waiting node says hello this often, or every second cycle if that is longer.
const HELLO_US: u64 = 4 * SECOND_US;

/// The time in which every node that is on has been heard, or has heard this one.
pub fn round_us(cycle_us: u32) -> u64 {
    let cycles_us = 2 * u64::from(cycle_us);
    HELLO_US.max(cycles_us) + cycles_us
}

/// The `named` keepers that are present, made up to their number from the others. Two cannot
/// outvote each other, so with fewer than three there is one.
pub fn keepers_among(named: Keepers, present: StationSet) -> Option<Keepers> {
    let named = named.stations();
    let first = named.iter().copied().filter(|&it| present.contains(it));
    let others = present.iter().filter(|it| !named.contains(it));
    let mut chosen = first.chain(others).take(named.len());
    match [(); 3].map(|()| chosen.next()) {
        [Some(a), Some(b), Some(c)] => Some(Keepers::Three([a, b, c])),
        [first, ..] => first.map(Keepers::One),
    }
}

pub struct Starter {
    station: StationId,
    settings: Settings,
    /// When the node was first seen to have the time.
    timed: Option<Instant>,
}

impl Starter {
    pub fn new(station: Option<StationId>, settings: &Settings) -> Option<Self> {
        settings.start_after_s.and(station).map(|station| Self {
            station,
            settings: *settings,
            timed: None,
        })
    }

    /// Starts a run when it is time, unless one is on. Says whether its part is over.
    pub fn poll(&mut self, node: &mut Node<'_>, now: Instant) -> bool {
        let (status, image) = (node.status(now), node.image());
        let Some(gps_us) = status.gps_us.filter(|_| status.is_on_gps) else {
            return false;
        };
        // Listening for a round finds who is there, and any run that is under way.
        let round_us = image.radio_timing().map_or(0, |it| round_us(it.cycle_us));
        let wait_us = u64::from(self.settings.start_after_s.unwrap_or(0)) * SECOND_US;
        if now.since(*self.timed.get_or_insert(now)) < wait_us.max(round_us) {
            return false;
        }
        if status.start.is_none() || status.has_ended {
            let mut start = image.start(RunId(((gps_us + round_us) / SECOND_US + 1) as u32));
            start.seed = self.settings.seed.unwrap_or(start.seed);
            start.end = self.settings.end.unwrap_or(start.end);
            start.roster = status.heard.iter().chain([self.station]).collect();
            start.keepers = keepers_among(start.keepers, start.roster).unwrap_or(start.keepers);
            if node.handle_start(start).is_err() {
                log::error!("cannot start: by this clock, the last run is yet to begin");
            }
        }
        true
    }
}

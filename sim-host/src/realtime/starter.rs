//! Choosing a start: when tick zero is, who takes part, and who keeps.

use std::str::FromStr;
use std::time::Duration;

use chrono::{DateTime, Local, NaiveTime, Utc};
use spm_base::time::{self, SECOND_US, nearest};
use spm_base::units::parse_duration;
use spm_engine::image::Exercise;
use spm_engine::{Instant, Keepers, RunId, Start, StationSet, Tick};
use spm_firmware::{keepers_among, round_us};

/// When tick zero should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// This long after the asking.
    After(Duration),
    /// At the nearest such time of day, in UTC.
    Daily(NaiveTime),
    /// At this moment.
    At(DateTime<Utc>),
}

impl FromStr for When {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let daily = || match text.strip_suffix('Z') {
            Some(utc) => utc.parse().ok(),
            None => Some(text.parse::<NaiveTime>().ok()? - *Local::now().offset()),
        };
        let delay = (text == "now").then_some(Duration::ZERO);
        (delay.or_else(|| parse_duration(text).ok()).map(Self::After))
            .or_else(|| daily().map(Self::Daily))
            .or_else(|| text.parse().ok().map(Self::At))
            .ok_or("expected now, a delay such as +30s, or a time such as 14:30 or 13:30Z")
    }
}

/// What the user has said of a run, instead of the scenario.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The battle's seed.
    pub seed: Option<u32>,
    /// The last tick.
    pub end: Option<Tick>,
    /// The keepers, for whom the start then waits.
    pub keepers: Option<Keepers>,
}

/// A start that has been asked for and not yet given.
pub struct Starter {
    when: When,
    asked: Instant,
    exercise: Exercise,
    terms: Terms,
    /// The time in which every node that is on has been heard, or has heard this one.
    round_us: u64,
    /// When the node will have listened for that long.
    roll_called: Option<Instant>,
}

impl Starter {
    pub fn new(
        when: When,
        asked: Instant,
        exercise: Exercise,
        terms: Terms,
        is_solo: bool,
    ) -> Self {
        let channel = exercise.channel.filter(|_| !is_solo);
        Self {
            when,
            asked,
            exercise,
            terms,
            round_us: channel.map_or(0, |channel| round_us(channel.cycle_us)),
            roll_called: None,
        }
    }

    /// The keepers that were asked for and are not there.
    pub fn missing(&self, present: StationSet) -> StationSet {
        let asked = self.terms.keepers.iter().flat_map(Keepers::stations);
        asked.copied().filter(|&s| !present.contains(s)).collect()
    }

    /// The start, once it must be given if it is to spread before tick zero.
    pub fn poll(&mut self, now: Instant, gps_us: u64, present: StationSet) -> Option<Start> {
        let wanted_us = match self.when {
            When::After(delay) => {
                (gps_us + delay.as_micros() as u64).saturating_sub(now.since(self.asked))
            }
            When::Daily(time) => time::gps_us(nearest(time, time::utc(gps_us))).unwrap_or(0),
            When::At(utc) => time::gps_us(utc).unwrap_or(0),
        };
        // The roll call also finds a run that is under way, which the node then joins instead.
        let roll_called = *(self.roll_called).get_or_insert(Instant(now.0 + self.round_us));
        let is_called =
            now >= roll_called || present == StationSet::first(self.exercise.station_count);
        let earliest_s = (gps_us + self.round_us) / SECOND_US + 1;
        let is_due = earliest_s >= wanted_us.div_ceil(SECOND_US);
        (is_called && is_due && self.missing(present).0 == 0).then_some(Start {
            run: RunId(earliest_s.try_into().ok()?),
            seed: self.terms.seed.unwrap_or(self.exercise.seed),
            end: self.terms.end.unwrap_or(self.exercise.end),
            roster: present,
            keepers: self
                .terms
                .keepers
                .or_else(|| keepers_among(self.exercise.keepers, present))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use spm_engine::StationId;

    use super::*;
    use spm_base::owned::OwnedImage;
    use spm_compiler::Overrides;

    const ASKED: &str = "2026-03-01T23:58:00Z";

    /// The start of `platoon` with these present, and the seconds from the asking to its giving
    /// and to tick zero.
    fn start(when: &str, terms: Terms, present: &[u8]) -> Option<(Start, u64, u64)> {
        let compiled = spm_compiler::load("platoon", &Overrides::default()).unwrap();
        let exercise = *OwnedImage::open(compiled.bytes).unwrap().get().exercise();
        let mut starter = Starter::new(when.parse().unwrap(), Instant(0), exercise, terms, false);
        let asked_us = time::gps_us(ASKED.parse().unwrap()).unwrap();
        let present = present.iter().copied().map(StationId).collect();
        (0..600).find_map(|second| {
            let now = Instant(second * SECOND_US);
            let start = starter.poll(now, asked_us + now.0, present)?;
            Some((start, second, u64::from(start.run.0) - asked_us / SECOND_US))
        })
    }

    #[test]
    fn tick_zero_is_when_it_was_asked_for_with_time_for_the_start_to_spread() {
        for (when, zero_s) in [
            ("+30s", 30),
            ("1m", 60),
            ("00:01Z", 180),
            ("2026-03-02T01:00:00+01:00", 120),
        ] {
            let (_, given_s, after_s) = start(when, Terms::default(), &[0, 1]).unwrap();
            assert_eq!(after_s, zero_s, "{when}");
            assert!((4..10).contains(&(zero_s - given_s)));
        }
    }

    #[test]
    fn start_waits_for_a_roll_call_unless_all_are_there() {
        assert_eq!(start("now", Terms::default(), &[0, 1, 2, 3]).unwrap().1, 0);
        assert!(start("now", Terms::default(), &[0, 1, 2]).unwrap().1 >= 4);
    }

    #[test]
    fn keepers_are_chosen_from_those_present() {
        let keepers = |present| start("now", Terms::default(), present).unwrap().0.keepers;
        assert_eq!(
            keepers(&[0, 2, 3]),
            Keepers::Three([0, 2, 3].map(StationId))
        );
        assert_eq!(keepers(&[1, 3]), Keepers::One(StationId(1)));
        let terms = Terms {
            keepers: Some(Keepers::One(StationId(2))),
            ..Terms::default()
        };
        assert_eq!(start("now", terms, &[1, 3]), None);
    }
}

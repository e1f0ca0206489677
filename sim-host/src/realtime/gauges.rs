//! A node's status and news, in plain words.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use spm_base::airtime::busy_share;
use spm_base::convert::seconds;
use spm_base::stations::LISTENER;
use spm_base::time::{self, SECOND_US, TICK_US};
use spm_engine::{Dispatch, Image, Instant, Mismatch, Start, StationId, StationSet, Status, Tick};

use super::roll::Roll;

/// Airtime is measured over this long, and the same stranger is named again after it.
const WINDOW_US: u64 = 60 * SECOND_US;
const MAX_STRANGERS: usize = 64;
/// A receiver that has given no fix for this long has none.
const FIX_LIFE_US: u64 = 3 * SECOND_US;

pub struct Gauges<'i> {
    image: &'i Image<'i>,
    station: StationId,
    /// When each recent frame was sent, and its airtime.
    sent: VecDeque<(Instant, u32)>,
    strangers: Vec<(Instant, (StationId, Discriminant<Mismatch>))>,
    pub roll: Roll<'i>,
    has_receiver: bool,
    pub last_fix: Option<Instant>,
    pub is_coasting: bool,
}

impl<'i> Gauges<'i> {
    pub fn new(image: &'i Image<'i>, station: StationId, has_receiver: bool) -> Self {
        Self {
            image,
            station,
            sent: VecDeque::new(),
            strangers: Vec::new(),
            roll: Roll::new(image, station),
            has_receiver,
            last_fix: None,
            is_coasting: false,
        }
    }

    pub fn sent(&mut self, now: Instant, bytes: usize) {
        let channel = self.image.exercise().channel;
        self.sent.retain(|&(at, _)| now.since(at) < WINDOW_US);
        self.sent
            .extend(channel.map(|it| (now, it.airtime_us(bytes))));
    }

    /// Of the last minute, or of the time since the process began if that is less.
    pub fn airtime_share(&self, now: Instant) -> f64 {
        let span_us =
            |&(at, airtime_us): &(Instant, u32)| at.0 as i64..at.0 as i64 + i64::from(airtime_us);
        let window_us = now.0.saturating_sub(WINDOW_US) as i64..now.0 as i64;
        busy_share(self.sent.iter().map(span_us), window_us)
    }

    pub fn names(&self, stations: impl Iterator<Item = StationId>) -> String {
        let names: Vec<_> = stations.map(|it| self.image.station_name(it)).collect();
        names.join(" ")
    }

    /// Who is ready, or how the run is going. `missing` are keepers that a start waits for.
    pub fn status(&self, now: Instant, status: &Status, missing: StationSet) -> String {
        let mut parts = match (status.start, status.gps_us) {
            (_, None) => vec!["waiting for the time".into()],
            (None, _) => vec![format!(
                "waiting for a start, {}",
                self.roll.describe(now, status)
            )],
            (Some(start), Some(gps_us)) => self.progress(now, status, start, gps_us),
        };
        if missing.0 != 0 {
            let names = self.names(missing.iter());
            parts.push(format!("the start waits for keeper {names}"));
        }
        let trouble = self.navigation(now).filter(|&it| it != "fix");
        parts.extend(trouble.map(String::from));
        parts.join(", ")
    }

    /// How the vehicle's own sensors are doing, if they say where it is.
    pub fn navigation(&self, now: Instant) -> Option<&'static str> {
        let has_fix = self.last_fix.is_some_and(|at| now.since(at) <= FIX_LIFE_US);
        self.has_receiver.then_some(match has_fix {
            _ if self.is_coasting => "coasting",
            true => "fix",
            false => "no fix",
        })
    }

    fn progress(&self, now: Instant, status: &Status, start: Start, gps_us: u64) -> Vec<String> {
        let zero_us = u64::from(start.run.0) * SECOND_US;
        let Some(run_us) = gps_us.checked_sub(zero_us) else {
            let lacking = |&it: &StationId| it != self.station && !status.in_run.contains(it);
            let lacking = self.names(start.roster.iter().filter(lacking));
            let wait_s = (zero_us - gps_us).div_ceil(SECOND_US);
            let lacking = (!lacking.is_empty()).then(|| format!("no answer yet from {lacking}"));
            let wait = format!("tick zero in {wait_s} s");
            let remark = match status.is_start_far_ahead {
                true => Some("which is so far ahead that any other start replaces it".into()),
                false => lacking,
            };
            return [wait].into_iter().chain(remark).collect();
        };
        if status.has_ended {
            return vec!["ended, and staying on for peers that lack a seal".into()];
        }
        let tick = Tick((run_us / TICK_US).min(status.end.unwrap_or(start.end).0.into()) as u32);
        let figures = format!(
            "{:.0} s, lag {:.1} s, peers heard {}, airtime {:.2} %, tolerance x{}",
            seconds(tick),
            seconds(Tick(tick.since(status.settled))),
            status.heard.iter().count(),
            100.0 * self.airtime_share(now),
            status.widening
        );
        let states = [
            (status.leads, "leading"),
            (!status.is_joined && self.station != LISTENER, "joining"),
            (!status.is_level, "catching up"),
            (status.awaits_readmission, "may not vote yet"),
            (status.is_healing, "healing"),
            (!status.is_on_gps, "not on its own clock"),
        ];
        let states = states.into_iter().filter(|it| it.0).map(|it| it.1.into());
        [figures].into_iter().chain(states).collect()
    }

    pub fn describe(&self, start: &Start) -> String {
        let beginning = match start.is_continuing() {
            true => "going on from an earlier run".into(),
            false => format!("seed {}", start.seed),
        };
        format!(
            "run {}: tick zero at {}, {} s, {beginning}, roster {}, keepers {}",
            start.run.0,
            time::utc(u64::from(start.run.0) * SECOND_US),
            seconds(start.end),
            self.names(start.roster.iter()),
            self.names(start.keepers.stations().iter().copied())
        )
    }

    /// Whether this names a stranger that has just been named, or one of too many.
    pub fn is_repeat(&mut self, now: Instant, dispatch: Dispatch) -> bool {
        let Dispatch::Stranger(station, why) = dispatch else {
            return false;
        };
        self.roll.note_stranger(now, station, why);
        let stranger = (station, discriminant(&why));
        self.strangers.retain(|&(at, _)| now.since(at) < WINDOW_US);
        let is_repeat = self.strangers.len() == MAX_STRANGERS
            || self.strangers.iter().any(|&(_, old)| old == stranger);
        self.strangers
            .extend((!is_repeat).then_some((now, stranger)));
        is_repeat
    }

    /// What the user should be told of a dispatch.
    pub fn news(&self, dispatch: Dispatch) -> Option<String> {
        Some(match dispatch {
            Dispatch::Stranger(_, Mismatch::Name) => format!(
                "the name {} is taken: another computer is using it too. Stop one of them, or give \
                 it another name with --as",
                self.image.station_name(self.station)
            ),
            Dispatch::Stranger(station, why) => {
                // Another image may have other names.
                let is_ours = !matches!(
                    why,
                    Mismatch::Protocol(_) | Mismatch::Rules(_) | Mismatch::Image(_)
                ) && station.0 < self.image.exercise().station_count;
                let who = match is_ours {
                    true => self.image.station_name(station).into(),
                    false => format!("station {}", station.0),
                };
                format!("heard {who}, which is not in this exercise: {why}")
            }
            Dispatch::Void(stamp) => format!(
                "the shot or order at {:.1} s is void: it will never be sealed",
                seconds(stamp)
            ),
            Dispatch::Faulty(seal) => {
                format!("this computer's world was wrong at seal {seal}, and is being made anew")
            }
            Dispatch::Healed(seal) => format!("its world is right again, at seal {seal}"),
            Dispatch::Disputed(seal) => format!(
                "its world or history differs from a peer's at seal {seal}, and no majority can \
                 say which is right"
            ),
            Dispatch::NoCheckpoint(seal) => format!(
                "the world at seal {seal} is too large for a checkpoint: until one fits, this node \
                 cannot heal itself or serve a node that is far behind"
            ),
            Dispatch::StoreCutShort => "this keeper's store was cut short, so it counts as lost: \
                                        the keeper fetches what it lacks before it votes again"
                .into(),
            Dispatch::Ended(tick) => format!("the run has ended at {:.1} s", seconds(tick)),
            Dispatch::Stopped => "STOP: the exercise is paused or over".into(),
            Dispatch::Resumed => "the exercise goes on".into(),
            Dispatch::Overflow(count) => format!("{count} events are missing from the recording"),
            _ => return None,
        })
    }
}

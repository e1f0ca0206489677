//! Everything that one run did, tick by tick, and how two runs differ.

use std::collections::BTreeMap;

use serde::Serialize;
use spm_base::convert::{distance_m, from_vec2};
use spm_engine::{Event, EventKind, Vec2, World};

/// The world at one tick.
#[derive(Clone, PartialEq)]
struct Moment {
    /// Hashes of the scheduler's calls and of the draws that led to it, each in their order.
    calls: u32,
    draws: u32,
    positions: Vec<Option<Vec2>>,
}

#[derive(Default)]
pub struct Trace {
    /// From tick 1 on.
    moments: Vec<Moment>,
    /// Of fire and damage.
    events: Vec<Event>,
    calls: BTreeMap<String, u64>,
    draws: BTreeMap<String, u64>,
    /// Ticks that came out otherwise when a restart had them executed again.
    contradictions: u64,
}

/// How runs differ from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Divergence {
    /// Ticks in which the scheduler made other calls, or made them in another order.
    pub schedule_ticks: u64,
    /// Ticks in which the random draws differ.
    pub draw_ticks: u64,
    /// Positions that differ, counting each entity at each tick.
    pub positions: u64,
    /// The furthest that one was off.
    pub max_position_m: f64,
    /// Fire and damage events that only one of two runs has, at that tick.
    pub events: u64,
}

/// What is kept of a run.
pub struct RunTrace {
    /// At each second, the furthest that any entity was from its place in the first run.
    pub position_m: Vec<f64>,
    /// At each second, the kills of all kinds so far.
    pub damage: Vec<f64>,
    pub calls: BTreeMap<String, u64>,
    pub draws: BTreeMap<String, u64>,
}

fn is_damage(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Kill | EventKind::MobilityKill | EventKind::FirepowerKill
    )
}

impl Trace {
    /// Notes the world after a step. A step of several ticks stands for each of them.
    pub fn note(&mut self, world: &mut World<'_>) {
        let (tally, tick) = (world.take_tally(), world.tick().0 as usize);
        let is_new = tick > self.moments.len();
        let add_to =
            |totals: &mut BTreeMap<String, u64>, kind: &dyn std::fmt::Debug, count: u32| {
                if is_new {
                    *totals
                        .entry(format!("{kind:?}").to_lowercase())
                        .or_default() += u64::from(count);
                }
            };
        let moment = Moment {
            calls: tally.calls(&mut |kind, count| add_to(&mut self.calls, kind, count)),
            draws: tally.draws(&mut |purpose, count| add_to(&mut self.draws, purpose, count)),
            positions: world
                .image()
                .entity_ids()
                .map(|id| Some(world.entity(id)?.position))
                .collect(),
        };
        if is_new {
            self.moments.resize(tick, moment);
        } else {
            self.contradictions += u64::from(self.moments[tick - 1] != moment);
        }
    }

    /// Notes an event, unless it is of no interest or its tick has been noted before.
    pub fn hear(&mut self, event: Event) {
        let is_fire = matches!(
            event.kind,
            EventKind::Fire | EventKind::Hit | EventKind::Miss
        );
        if (is_fire || is_damage(event.kind)) && event.tick.0 as usize > self.moments.len() {
            self.events.push(event);
        }
    }

    /// Drops what comes after the world's end, where sealing stopped at a tick of its own.
    pub fn end_at(&mut self, tick: usize) {
        self.moments.truncate(tick);
        self.events.retain(|event| event.tick.0 as usize <= tick);
    }

    pub fn sizes(&self) -> [u64; 4] {
        let positions = self
            .moments
            .iter()
            .map(|moment| moment.positions.iter().flatten().count() as u64)
            .sum();
        [
            self.calls.values().sum(),
            self.draws.values().sum(),
            positions,
            self.events.len() as u64,
        ]
    }

    /// Adds how it differs from `first` to `total`.
    pub fn compare(&self, first: &Self, total: &mut Divergence) -> RunTrace {
        total.schedule_ticks +=
            self.contradictions + self.moments.len().abs_diff(first.moments.len()) as u64;
        let mut furthest_m = Vec::new();
        for (own, other) in self.moments.iter().zip(&first.moments) {
            total.schedule_ticks += u64::from(own.calls != other.calls);
            total.draw_ticks += u64::from(own.draws != other.draws);
            let differing = own
                .positions
                .iter()
                .zip(&other.positions)
                .filter(|(a, b)| a != b);
            total.positions += differing.clone().count() as u64;
            let gaps_m =
                differing.filter_map(|(a, b)| Some(distance_m(from_vec2((*a)?), from_vec2((*b)?))));
            furthest_m.push(gaps_m.fold(0.0, f64::max));
        }
        total.max_position_m = furthest_m
            .iter()
            .copied()
            .fold(total.max_position_m, f64::max);
        let mut balance = BTreeMap::<_, i64>::new();
        for (events, sign) in [(&self.events, 1), (&first.events, -1)] {
            for event in events {
                *balance
                    .entry((
                        event.tick,
                        event.kind,
                        event.source,
                        event.target,
                        event.cause,
                    ))
                    .or_default() += sign;
            }
        }
        total.events += balance
            .values()
            .map(|count| count.unsigned_abs())
            .sum::<u64>();
        let kills: Vec<_> = self
            .events
            .iter()
            .filter(|event| is_damage(event.kind))
            .map(|event| event.tick.0)
            .collect();
        let seconds = 0..=self.moments.len() as u32 / 10;
        RunTrace {
            position_m: [0.0]
                .into_iter()
                .chain(furthest_m.chunks(10).map(|second| second[second.len() - 1]))
                .collect(),
            damage: seconds
                .map(|second| kills.partition_point(|&tick| tick <= second * 10) as f64)
                .collect(),
            calls: self.calls.clone(),
            draws: self.draws.clone(),
        }
    }
}

//! Measures a run against the truth, which only the harness knows.

use std::collections::{BTreeMap, VecDeque};

use hdrhistogram::Histogram;
use spm_base::convert::{distance_m, from_angle, from_vec2};
use spm_engine::sync::Timing;
use spm_engine::{
    Dispatch, EntityId, EventKind, Image, Node, StationId, Stored, Tick, Vec2, Work, World,
};
use spm_gateways::dis::yardstick::Yardstick;
use spm_recording::sense::SenseMeter;

use super::TICK_US;
use super::halts::HaltWatch;
use crate::crew::Truth;

/// A distribution, in thousandths of its unit and to three significant figures.
pub struct Spread(Histogram<u64>);

impl Default for Spread {
    fn default() -> Self {
        Self(Histogram::new_with_max(u32::MAX.into(), 3).expect("the bounds are valid"))
    }
}

impl Spread {
    /// Counts one more value.
    pub fn add(&mut self, value: f64) {
        self.0.saturating_record((value * 1000.0).round() as u64);
    }

    /// Counts all the values of another too.
    pub fn with(mut self, other: &Self) -> Self {
        self.0.add(&other.0).expect("the bounds are the same");
        self
    }

    /// The value that this share of all are at or under; 0 if there are none.
    pub fn quantile(&self, share: f64) -> f64 {
        self.0.value_at_quantile(share) as f64 / 1000.0
    }
}

#[derive(Default)]
pub struct Measures {
    live_count: u16,
    station_count: u32,
    /// The live vehicles' true poses, at the ticks that no node has settled yet.
    truths: VecDeque<(Tick, Vec<Truth>)>,
    /// The ticks that every running node has settled.
    all_settled: Tick,
    /// Where one node or another showed each CGF platform, once a second, until that tick settles.
    shown: VecDeque<(Tick, Vec<Option<Vec2>>)>,
    /// Each committed seal as the first node stored it, and the first that another stored otherwise.
    pub history: BTreeMap<u32, Vec<u8>>,
    pub fork: Option<u32>,
    pub yardsticks: Vec<Yardstick>,
    pub settled_error_m: Spread,
    halts: Vec<HaltWatch>,
    pub halted_error_deg: Spread,
    pub presented_error_m: Spread,
    pub cgf_error_m: Spread,
    pub settle_lag_s: Spread,
    /// The most lag that a sound link has, and the last tick at which there was more.
    usual_lag_ticks: u32,
    pub last_behind: Tick,
    pub shots: u32,
    pub live_shots: u32,
    pub kills: u32,
    pub voids: u32,
    pub sense: SenseMeter,
    /// The settled events, if there are targets to score crews on.
    pub events: Option<Vec<spm_engine::Event>>,
}

impl Measures {
    pub fn new(image: &Image<'_>) -> Self {
        let timing = Timing::of(image.exercise());
        Self {
            usual_lag_ticks: timing.usual_lag(),
            live_count: image.exercise().live_count.into(),
            station_count: image.exercise().station_count.into(),
            yardsticks: image.entity_ids().map(|_| Yardstick::new()).collect(),
            halts: vec![HaltWatch::default(); image.exercise().live_count.into()],
            events: image.gunnery().map(|_| Vec::new()),
            ..Self::default()
        }
    }

    /// Takes the live vehicles' true poses at `tick`.
    pub fn drove(&mut self, tick: Tick, truths: Vec<Truth>) {
        self.truths.push_back((tick, truths));
    }

    /// Whether a piece of work has made a node the first to settle a tick. That tick and its events
    /// are counted from it alone.
    pub fn wants(&self, node: &Node<'_>, work: Work, is_trusted: bool) -> bool {
        // A node has the initial world before tick zero has come.
        let has_come = |(tick, _): &(Tick, _)| *tick <= node.settled().tick();
        matches!(work, Work::Settled | Work::Rewound)
            && (is_trusted || self.station_count == 1)
            && self.truths.front().is_some_and(has_come)
    }

    /// Takes a settled world that it [wants](Self::wants).
    pub fn settled(&mut self, world: &World<'_>) {
        if world.tick().0.is_multiple_of(10) {
            self.sense.observe(world);
        }
        let mut truths = Vec::new();
        while let Some((_, next)) = self.truths.pop_front_if(|(tick, _)| *tick <= world.tick()) {
            truths = next;
        }
        for (id, yardstick) in self.yardsticks.iter_mut().enumerate() {
            let entity = world.entity(EntityId(id as u16));
            match (truths.get(id), entity) {
                (Some(truth), clone) => {
                    yardstick.push(truth.position, truth.heading_deg);
                    let Some(clone) = clone else {
                        continue;
                    };
                    let error_m = distance_m(from_vec2(clone.position), truth.position);
                    self.settled_error_m.add(error_m);
                    let error_deg = self.halts[id].error_deg(*truth, from_angle(clone.heading));
                    error_deg
                        .into_iter()
                        .for_each(|it| self.halted_error_deg.add(it));
                }
                (None, Some(cgf)) => {
                    yardstick.push(from_vec2(cgf.position), Some(from_angle(cgf.heading)))
                }
                (None, None) => {}
            }
        }
        while let Some((tick, shown)) = self.shown.pop_front_if(|(tick, _)| *tick <= world.tick()) {
            if tick == world.tick() {
                gaps_m(cgf(world), shown.into_iter()).for_each(|gap_m| self.cgf_error_m.add(gap_m));
            }
        }
    }

    pub fn stored(&mut self, entry: Stored<'_>) {
        if let Stored::Seal(number, batch) = entry
            && self.history.entry(number).or_insert_with(|| batch.to_vec()) != batch
        {
            self.fork.get_or_insert(number);
        }
    }

    /// Takes what a node dispatched as it settled a tick that was wanted.
    pub fn dispatched(&mut self, dispatch: &Dispatch) {
        if let Dispatch::Confirmed(event) = dispatch {
            let is_shot = event.kind == EventKind::Fire;
            self.shots += u32::from(is_shot);
            self.live_shots +=
                u32::from(is_shot && event.source.is_some_and(|id| id.0 < self.live_count));
            self.kills += u32::from(event.kind == EventKind::Kill);
            self.voids += u32::from(event.kind == EventKind::Void);
            self.sense.event(event);
            if let Some(events) = &mut self.events {
                events.push(*event);
            }
        }
    }

    /// Looks at what `station`'s crew sees at `now_us`.
    pub fn presented(&mut self, station: StationId, node: &Node<'_>, now_us: i64) {
        let present = self
            .truths
            .back()
            .filter(|(tick, _)| i64::from(tick.0) * TICK_US == now_us);
        let (Some(world), Some((_, truths))) = (node.presented(), present) else {
            return;
        };
        for (id, truth) in truths
            .iter()
            .enumerate()
            .filter(|&(id, _)| id != station.index())
        {
            if let Some(clone) = world.entity(EntityId(id as u16)) {
                self.presented_error_m
                    .add(distance_m(from_vec2(clone.position), truth.position));
            }
        }
        let tick = world.tick();
        let is_its_turn =
            tick.0.is_multiple_of(10) && tick.0 / 10 % self.station_count == u32::from(station.0);
        if is_its_turn && self.shown.back().is_none_or(|(last, _)| *last < tick) {
            self.shown.push_back((tick, cgf(world).collect()));
        }
    }

    /// At `now`, every running node has settled up to `settled`.
    pub fn all_settled(&mut self, now: Tick, settled: Tick) {
        if now.since(settled) > self.usual_lag_ticks {
            self.last_behind = now;
        }
        while self.all_settled < settled {
            self.all_settled = self.all_settled + 1;
            self.settle_lag_s
                .add(f64::from(now.since(self.all_settled)) / 10.0);
        }
    }
}

/// Where each CGF platform is, if it is present.
fn cgf<'w, 'i>(world: &'w World<'i>) -> impl Iterator<Item = Option<Vec2>> + use<'w, 'i> {
    let ids = world.image().entity_ids();
    ids.skip(world.image().exercise().live_count.into())
        .map(|id| Some(world.entity(id)?.position))
}

/// How far each CGF platform has jumped, if this piece of work has swapped a rebuilt world in.
pub fn jumps_m(node: &Node<'_>, work: Work) -> impl Iterator<Item = f64> {
    let is_swap = |it: &&World<'_>| {
        work == Work::Swapped && node.replaced().tick() == it.tick() && it.tick() > Tick(0)
    };
    let swapped = node.presented().filter(is_swap);
    (swapped.into_iter()).flat_map(|it| gaps_m(cgf(it), cgf(node.replaced())))
}

fn gaps_m(
    a: impl Iterator<Item = Option<Vec2>>,
    b: impl Iterator<Item = Option<Vec2>>,
) -> impl Iterator<Item = f64> {
    a.zip(b)
        .filter_map(|(a, b)| Some(distance_m(from_vec2(a?), from_vec2(b?))))
}

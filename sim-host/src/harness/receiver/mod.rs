//! A simulated GNSS receiver, whose sentences reach a node by the code that a real one's do.

mod model;
mod nmea;

use std::collections::VecDeque;

pub use model::ReceiverModel;
pub use nmea::sentences;

use spm_base::convert::{from_vec2, plane_of};
use spm_base::time::SECOND_US;
use spm_base::units::ticks;
use spm_edge::gnss::Receiver;
use spm_edge::navigation::{Anchor, Navigator};
use spm_engine::{Angle, Image, Instant, Node, StationId, Tick};
use spm_geo::Plane;

use super::{Plan, TICK_US};
use crate::crew::{Chance, Truth};

/// Drift forgets where it was in this long, so that 1.5 m of it moves a position by 0.4 m in a second.
const DRIFT_MEMORY_S: f64 = 30.0;
/// The standard deviations of a velocity on each axis, and of a heading, for each metre of drift.
const VELOCITY_NOISE_M_S: f64 = 0.05 / 1.5;
const HEADING_NOISE_DEG: f64 = 0.3 / 1.5;
/// How far out a wild fix is.
const WILD_M: (f64, f64) = (20.0, 200.0);
/// The time between outages.
const CLEAR_S: (f64, f64) = (60.0, 180.0);

/// One vehicle's receiver, which runs whether or not its computer does.
pub struct Antenna {
    model: ReceiverModel,
    plane: Plane,
    zero_gps_us: u64,
    chance: Chance,
    drift: [f64; 2],
    last_position: Option<[f64; 2]>,
    next_outage: Tick,
    /// The sentences that are on their way, each with when it will have come.
    sent: VecDeque<(i64, String)>,
}

impl Antenna {
    pub fn new(model: ReceiverModel, image: &Image<'_>, plan: &Plan, station: StationId) -> Self {
        let mut chance = Chance::new(plan.link_seed, 1000 + u64::from(station.0));
        Self {
            model,
            plane: plane_of(image),
            zero_gps_us: u64::from(plan.start.run.0) * SECOND_US,
            drift: [(); 2].map(|()| chance.normal(model.drift_m)),
            next_outage: Tick(chance.ticks(CLEAR_S.0, CLEAR_S.1)),
            chance,
            last_position: None,
            sent: VecDeque::new(),
        }
    }

    /// Takes where the vehicle truly is. Call it for every tick.
    pub fn follow(&mut self, tick: Tick, truth: Truth) {
        let (model, chance) = (self.model, &mut self.chance);
        for axis in &mut self.drift {
            chance.wander(axis, model.drift_m, DRIFT_MEMORY_S);
        }
        let Some(before) = self.last_position.replace(truth.position) else {
            return;
        };
        if tick >= self.next_outage + ticks(model.outage_s) {
            self.next_outage = tick + chance.ticks(CLEAR_S.0, CLEAR_S.1);
        }
        if tick >= self.next_outage || !(tick.0 - 1).is_multiple_of(model.period_ticks) {
            return;
        }
        let velocity_m_s = [0, 1].map(|axis| {
            (truth.position[axis] - before[axis]) * 10.0
                + chance.normal(VELOCITY_NOISE_M_S * model.drift_m)
        });
        let wild_m = match chance.happens(model.wild_share) {
            true => chance.between(WILD_M.0, WILD_M.1),
            false => 0.0,
        };
        let way = <[f64; 2]>::from(libm::sincos(chance.between(0.0, std::f64::consts::TAU)));
        let pose = Truth {
            position: [0, 1]
                .map(|axis| truth.position[axis] + self.drift[axis] + wild_m * way[axis]),
            heading_deg: (truth.heading_deg.filter(|_| model.has_heading))
                .map(|it| it + chance.normal(HEADING_NOISE_DEG * model.drift_m)),
        };
        let now_us = i64::from(tick.0) * TICK_US;
        let due_us = now_us + (chance.between(0.0, model.late_s) * 1e6) as i64;
        let text = sentences(
            &self.plane,
            pose,
            Some(velocity_m_s),
            self.zero_gps_us + now_us as u64,
        );
        self.sent.extend(text.map(|text| (due_us, text)));
    }

    /// Takes out what has come by `now_us`.
    pub fn sentences(&mut self, now_us: i64) -> String {
        let next = || self.sent.pop_front_if(|(due_us, _)| *due_us <= now_us);
        std::iter::from_fn(next).map(|(_, text)| text).collect()
    }
}

/// A computer's side of its receiver.
pub struct Navigation {
    receiver: Receiver,
    navigator: Navigator,
    /// Where the node was last told that its vehicle is, and when.
    told: Option<(Tick, [f64; 2])>,
}

impl Navigation {
    pub fn new(image: &Image<'_>) -> Self {
        Self {
            receiver: Receiver::default(),
            navigator: Navigator::new(Anchor::of(image), Angle::ZERO),
            told: None,
        }
    }

    /// Where the node has been told that its vehicle is, if that was in the last second.
    pub fn told(&self, now: Tick) -> Option<Truth> {
        let (_, position) = self.told.filter(|(tick, _)| now.since(*tick) <= 10)?;
        Some(Truth {
            position,
            heading_deg: None,
        })
    }

    /// Gives the node the samples that come of one tick's sentences, and of the receiver's pulse.
    pub fn hear(
        &mut self,
        node: &mut Node<'_>,
        (now, tick): (Instant, Tick),
        text: &str,
        turret: Option<Angle>,
    ) {
        if tick.0.is_multiple_of(10) {
            self.receiver.handle_pulse(now);
        }
        let observations = text
            .bytes()
            .flat_map(|byte| self.receiver.handle_byte(now, byte));
        let believed =
            observations.filter_map(|it| Some((it.taken, self.navigator.sample(&it).ok()?)));
        let believed: Vec<_> = believed.collect();
        for (at, mut sample) in believed.into_iter().chain(self.navigator.coast(now)) {
            sample.turret = turret;
            node.handle_sample(at, sample);
            self.told = Some((tick, from_vec2(sample.position)));
        }
    }
}

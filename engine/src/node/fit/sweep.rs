//! Notices a turret that sweeps the same sector again and again, and measures the sweep.
//!
//! A sweep outlasts the history of samples, so this keeps running totals. It is timed where it
//! crosses the middle, which can be placed between two samples as a reversal cannot.

use crate::math::{Angle, divide};
use crate::model::{Scan, Tick};
use crate::world::track::Steps;

/// Times are in this many parts of a tick.
const TICK: i64 = 256;

/// The whole cycles seen since the turret first crossed the middle of its present sector.
#[derive(Clone, Copy)]
struct Cycles {
    /// Which way it crossed: 1 for clockwise, or -1.
    way: i64,
    first_time: i64,
    last_time: i64,
    count: i64,
    /// The sum of each tick's distance from the middle, up to now and up to `last_time`.
    running_area: i64,
    area: i64,
}

/// What is known of a turret's sweeping. Its angles do not wrap, and are in an [`Angle`]'s units.
#[derive(Default)]
pub struct Sweep {
    angle: i64,
    is_clockwise: bool,
    /// The furthest that it has gone that way.
    furthest: i64,
    /// Where it turned back: anticlockwise end first.
    ends: [i64; 2],
    cycles: Option<Cycles>,
}

impl Sweep {
    /// Takes the angle at each tick in turn. Ends within `tolerance` of each other are the same.
    pub fn observe(&mut self, tick: Tick, angle: Angle, tolerance: Angle) {
        let before = self.angle;
        self.angle += i64::from((angle - Angle::wrapping(before)).signed());
        self.time_crossing(tick, before);
        let tolerance = i64::from(tolerance.to_bits());
        let gain = (self.angle - self.furthest) * if self.is_clockwise { 1 } else { -1 };
        if gain > 0 {
            self.furthest = self.angle;
        } else if gain < -2 * tolerance {
            let end = &mut self.ends[usize::from(self.is_clockwise)];
            if (self.furthest - *end).abs() > tolerance {
                (*end, self.cycles) = (self.furthest, None);
            }
            (self.is_clockwise, self.furthest) = (!self.is_clockwise, self.angle);
        }
    }

    fn middle(&self) -> i64 {
        (self.ends[0] + self.ends[1]) >> 1
    }

    fn time_crossing(&mut self, tick: Tick, before: i64) {
        let (from, to) = (before - self.middle(), self.angle - self.middle());
        if let Some(cycles) = &mut self.cycles {
            cycles.running_area = cycles.running_area.saturating_add(to.abs());
        }
        if (from < 0) == (to < 0) {
            return;
        }
        let way = (to - from).signum();
        let time = i64::from(tick.0) * TICK - divide(to * TICK, to - from);
        match &mut self.cycles {
            Some(cycles) if cycles.way != way => {}
            Some(cycles) if cycles.is_on_time(time) => {
                (cycles.last_time, cycles.area) = (time, cycles.running_area);
                cycles.count += 1;
            }
            cycles => {
                *cycles = Some(Cycles {
                    way,
                    first_time: time,
                    last_time: time,
                    count: 0,
                    running_area: 0,
                    area: 0,
                });
            }
        }
    }

    /// The scan that carries the sweep on from `tick`, for a model whose turret is at `own`.
    /// `None` until a whole cycle has kept to one sector, and once the next is overdue.
    pub fn scan(&self, tick: Tick, steps: Steps, stabilised: bool, own: Angle) -> Option<Scan> {
        let cycles = self.cycles.filter(|cycles| cycles.count > 0)?;
        let (period, since) = (cycles.period(), i64::from(tick.0) * TICK - cycles.last_time);
        if !(0..period + 2 * TICK).contains(&since) {
            return None;
        }
        let step = i64::from(steps.turret());
        let half_width = divide(self.ends[1] - self.ends[0], 2 * step);
        // The mean distance from the middle is half way to an end, and further by the dwell.
        let mean = divide(
            cycles.area.saturating_mul(TICK),
            cycles.last_time - cycles.first_time,
        );
        let dwell = divide(mean.saturating_mul(2 * 256), half_width * step) - 256;
        let since_clockwise = since + if cycles.way < 0 { period / 2 } else { 0 };
        let phase = divide(since_clockwise << Scan::PHASE_BITS, period);
        Some(Scan {
            stabilised,
            turn: divide((Angle::wrapping(self.middle()) - own).signed().into(), step) as i16,
            half_width: half_width.try_into().ok()?,
            dwell: dwell.clamp(0, 255) as u8,
            period: divide(period << Scan::PERIOD_BITS, TICK).try_into().ok()?,
            phase: phase as u16 % (1 << Scan::PHASE_BITS),
        })
    }
}

impl Cycles {
    fn period(&self) -> i64 {
        divide(self.last_time - self.first_time, self.count)
    }

    /// Whether a cycle that ends at `time` took as long as those before it.
    fn is_on_time(&self, time: i64) -> bool {
        self.count == 0 || (time - self.last_time - self.period()).abs() <= TICK
    }
}

//! The vehicle's real motion, one sample a tick, and a guess at how it goes on.

use crate::math::{Angle, Meters, Ratio, Vec2, divide};
use crate::model::Tick;

/// How many ticks are kept.
pub const DEPTH: u32 = 64;
/// The guess rests on this many ticks either side of a middle one: the last second or so.
const HALF_BASE: i32 = 4;
/// How far ahead it goes.
pub const GUESS_TICKS: u32 = 24;

/// What is left of a rate that fades, after one tick.
const FADE: Ratio = Ratio::from_milli(950);

/// What the vehicle's sensors say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// Where it is.
    pub position: Vec2,
    /// Which way its hull points, if it measures that.
    pub heading: Option<Angle>,
    /// Its turret's angle from the hull, if it measures that.
    pub turret: Option<Angle>,
}

impl Sample {
    /// A sample of position alone. Set the other fields where the vehicle has the sensors.
    pub const fn at(position: Vec2) -> Self {
        Self {
            position,
            heading: None,
            turret: None,
        }
    }

    /// The sample `part` of `whole` of the way to `next`.
    fn towards(self, next: Self, part: i32, whole: i32) -> Self {
        let angle = |from: Option<Angle>, to: Option<Angle>| {
            let turn = (to? - from?).signed();
            Some(from? + Angle::wrapping(divide(i64::from(turn) * i64::from(part), whole.into())))
        };
        Self {
            position: self.position + (next.position - self.position).scale(part, whole),
            heading: angle(self.heading, next.heading).or(next.heading),
            turret: angle(self.turret, next.turret).or(next.turret),
        }
    }
}

pub struct History {
    ring: [Sample; DEPTH as usize],
    first: Tick,
    /// The last tick that has a sample.
    pub latest: Tick,
    /// The last sample as it came, and its time in milliseconds from tick zero.
    pub raw: (i64, Sample),
}

impl History {
    /// A history that starts with this sample.
    pub fn new(time_ms: i64, sample: Sample) -> Self {
        let tick = tick_at(time_ms);
        Self {
            ring: [sample; DEPTH as usize],
            first: tick,
            latest: tick,
            raw: (time_ms, sample),
        }
    }

    /// Adds the next tick on the way to `sample`, and says whether there was one.
    pub fn extend_towards(&mut self, time_ms: i64, sample: Sample) -> bool {
        let (last_ms, last) = self.raw;
        if self.latest >= tick_at(time_ms) {
            self.raw = (time_ms.max(last_ms), sample);
            return false;
        }
        self.latest = self.latest + 1;
        let since = |ms: i64| (ms - last_ms).clamp(0, i32::MAX.into()) as i32;
        self.ring[(self.latest.0 % DEPTH) as usize] = last.towards(
            sample,
            since(i64::from(self.latest.0) * 100),
            since(time_ms),
        );
        true
    }

    /// The sample at `tick`, or the nearest that is kept.
    pub fn at(&self, tick: Tick) -> Sample {
        let oldest = self.first.max(self.latest.back(DEPTH - 1));
        self.ring[(tick.clamp(oldest, self.latest).0 % DEPTH) as usize]
    }

    /// The slope and curvature of `value`'s best parabola at `tick`, in 256ths a tick.
    fn slope(&self, tick: Tick, value: impl Fn(Sample) -> i64) -> (i64, i64) {
        let squares: i64 = (-HALF_BASE..=HALF_BASE).map(|x| i64::from(x * x)).sum();
        let count = i64::from(2 * HALF_BASE + 1);
        let (mut linear, mut quadratic, mut norm) = (0, 0, 0);
        for x in -HALF_BASE..=HALF_BASE {
            let value =
                (value(self.at(tick.back((HALF_BASE - x) as u32))) - value(self.at(tick))) * 256;
            let bend = count * i64::from(x * x) - squares;
            linear += i64::from(x) * value;
            quadratic += bend * value;
            norm += bend * bend;
        }
        let change = divide(2 * count * quadratic, norm);
        (
            divide(linear, squares) + change * i64::from(HALF_BASE),
            change,
        )
    }

    /// The turn of `angle` in each of the ticks just before `tick`.
    fn turn_rate(&self, tick: Tick, angle: impl Fn(Sample) -> Option<Angle>) -> Ratio {
        let turn = angle(self.at(tick)).zip(angle(self.at(tick.back(3))));
        Ratio::ONE.scale(turn.map_or(0, |(to, from)| (to - from).signed()), 3)
    }

    fn trend(&self, tick: Tick) -> Trend {
        let east = self.slope(tick, |sample| sample.position.east.wide());
        let north = self.slope(tick, |sample| sample.position.north.wide());
        let vector = |east, north| Vec2::new(Meters::from_wide(east), Meters::from_wide(north));
        let (velocity, change) = (vector(east.0, north.0), vector(east.1, north.1));
        let (course, speed) = (velocity.direction(), velocity.length());
        let (gain, sideways) = change.in_frame(course);
        let turn = Angle::atan2(sideways.to_bits(), speed.to_bits())
            .signed()
            .clamp(-1000, 1000);
        Trend {
            course,
            speed,
            gain,
            turns: [
                Ratio::from_int(turn),
                self.turn_rate(tick, |sample| sample.heading),
            ],
        }
    }

    /// The samples expected at the ticks after the latest. A change of speed seldom lasts, nor
    /// does a turn unless it has been steady, so they fade.
    pub fn guess(&self) -> impl Iterator<Item = Sample> + use<> {
        let (mut sample, mut trend) = (self.at(self.latest), self.trend(self.latest));
        let earlier = self.trend(self.latest.back(10));
        let fades = [0, 1].map(|i| {
            let is_steady = (trend.turns[i] - earlier.turns[i]).abs() * 8 < trend.turns[i].abs();
            if is_steady { Ratio::ONE } else { FADE }
        });
        let angle = |rate: Ratio| Angle::wrapping(rate.to_int().into());
        let slew = angle(self.turn_rate(self.latest, |sample| sample.turret));
        // A turret that turns against the hull is holding a bearing, and will go on doing so.
        let swing = slew + angle(trend.turns[1]);
        let is_stabilised = swing.magnitude() < slew.magnitude() / 2;
        (0..GUESS_TICKS).map(move |_| {
            trend.gain = trend.gain * FADE;
            trend.turns = [0, 1].map(|i| trend.turns[i] * fades[i]);
            trend.speed = (trend.speed + trend.gain).max(Meters::ZERO);
            trend.course += angle(trend.turns[0]);
            sample.position += Vec2::polar(trend.course, trend.speed).scale(1, 256);
            sample.heading = sample
                .heading
                .map(|heading| heading + angle(trend.turns[1]));
            let slew = if is_stabilised {
                swing - angle(trend.turns[1])
            } else {
                slew
            };
            sample.turret = sample.turret.map(|turret| turret + slew);
            sample
        })
    }
}

/// How the vehicle was moving at one tick.
struct Trend {
    course: Angle,
    /// The distance in 256 ticks, and how much that grows in one.
    speed: Meters,
    gain: Meters,
    /// Of the course and of the heading, in each tick.
    turns: [Ratio; 2],
}

/// The last tick at or before a time.
pub fn tick_at(time_ms: i64) -> Tick {
    Tick((time_ms / 100).clamp(0, u32::MAX.into()) as u32)
}

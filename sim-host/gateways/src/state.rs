//! An entity as it stands on the ground, and dead reckoning.

use std::array;
use std::f64::consts::TAU;

use spm_recording::Pose;
use spm_recording::frozen::Equipment;

const POSITION_THRESHOLD_M: f64 = 1.0;
const ORIENTATION_THRESHOLD_DEG: f64 = 3.0;
const TURRET_THRESHOLD_DEG: f64 = 1.0;
const HEARTBEAT_TICKS: u32 = 50;

/// One entity at one tick, on the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapState {
    pub tick: u32,
    /// East, north and height of the ground under its middle.
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
    /// Heading, pitch and roll.
    pub angles_rad: [f64; 3],
    pub turret_rad: f64,
    /// Those of a [`Pose`].
    pub flags: u16,
}

pub fn meters(length_cm: i32) -> f64 {
    f64::from(length_cm) / 100.0
}

/// From -π to π.
fn radians(angle: u16) -> f64 {
    f64::from(angle.cast_signed()) * TAU / 65536.0
}

impl MapState {
    /// Stands a pose on the ground, whose height `ground` gives: its ends and its sides touch.
    pub fn new(
        tick: u32,
        pose: &Pose,
        [east_m_s, north_m_s]: [f64; 2],
        equipment: &Equipment,
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Self {
        let ([east_m, north_m], heading) = (pose.position_cm.map(meters), radians(pose.heading));
        let [length_m, width_m, _] = equipment.size_cm.map(|size| meters(size.max(1)));
        let slope = |[east, north]: [f64; 2], span_m: f64| {
            let at = |way_m: f64| ground([east_m + east * way_m, north_m + north * way_m]);
            (at(span_m / 2.0) - at(-span_m / 2.0)) / span_m
        };
        let (sin, cos) = libm::sincos(heading);
        let (ahead, left) = (slope([sin, cos], length_m), slope([-cos, sin], width_m));
        let pitch = libm::atan(ahead);
        let climb_m_s =
            ahead * (east_m_s * sin + north_m_s * cos) + left * (north_m_s * sin - east_m_s * cos);
        Self {
            tick,
            position_m: [east_m, north_m, ground([east_m, north_m])],
            velocity_m_s: [east_m_s, north_m_s, climb_m_s],
            angles_rad: [heading, pitch, libm::atan(left * libm::cos(pitch))],
            turret_rad: radians(pose.turret),
            flags: pose.flags,
        }
    }

    pub fn point(&self) -> [f64; 2] {
        [self.position_m[0], self.position_m[1]]
    }

    pub fn is_moving(&self) -> bool {
        self.velocity_m_s != [0.0; 3]
    }

    /// Where it is at another tick if it keeps its velocity.
    pub fn position_at(&self, tick: u32) -> [f64; 3] {
        let time_s = (f64::from(tick) - f64::from(self.tick)) / 10.0;
        array::from_fn(|axis| self.position_m[axis] + self.velocity_m_s[axis] * time_s)
    }

    /// Whether a simulator that was last sent `sent` must be sent this.
    pub fn is_news_after(&self, sent: &Self) -> bool {
        let turn_deg = |a: f64, b: f64| libm::remainder(a - b, TAU).abs().to_degrees();
        let mut angles = self.angles_rad.into_iter().zip(sent.angles_rad);
        self.tick.abs_diff(sent.tick) >= HEARTBEAT_TICKS
            || (self.flags, self.is_moving()) != (sent.flags, sent.is_moving())
            || length(between(self.position_m, sent.position_at(self.tick))) > POSITION_THRESHOLD_M
            || angles.any(|(a, b)| turn_deg(a, b) > ORIENTATION_THRESHOLD_DEG)
            || turn_deg(self.turret_rad, sent.turret_rad) > TURRET_THRESHOLD_DEG
    }
}

pub fn between(from: [f64; 3], to: [f64; 3]) -> [f64; 3] {
    array::from_fn(|axis| to[axis] - from[axis])
}

pub fn length([east, north, up]: [f64; 3]) -> f64 {
    (east * east + north * north + up * up).sqrt()
}

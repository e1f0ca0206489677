//! An entity as it stands on the ground or flies, and dead reckoning.

use std::array;
use std::f64::consts::TAU;

use spm_recording::Pose;
use spm_recording::frozen::Equipment;

const POSITION_THRESHOLD_M: f64 = 1.0;
const ORIENTATION_THRESHOLD_DEG: f64 = 3.0;
const TURRET_THRESHOLD_DEG: f64 = 1.0;
/// Direct fire is laid within a degree or two of level, so the gun's threshold is finer than the turret's.
const GUN_THRESHOLD_DEG: f64 = 0.25;
pub const HEARTBEAT_TICKS: u32 = 50;
pub const GRAVITY_M_S2: f64 = 9.81;
/// An aircraft that is slower than this climbs with its nose no higher than at this speed. The
/// engine's poses have the same rule, so that an asset and a simulator are shown one attitude.
const LEVEL_BELOW_M_S: f64 = 40.0;

/// How an entity moves. On the ground only its velocity counts, since the slope gives the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// East and north.
    pub velocity_m_s: [f64; 2],
    /// How fast its height grows.
    pub climb_m_s: f64,
    /// How fast its heading turns to the right.
    pub turn_rad_s: f64,
}

/// One entity at one tick, on the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapState {
    pub tick: u32,
    /// East, north and height of the middle of its underside.
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
    /// Heading, pitch and roll.
    pub angles_rad: [f64; 3],
    /// How fast its heading and its velocity turn to the right. On the ground this is taken as 0.
    pub turn_rad_s: f64,
    pub turret_rad: f64,
    /// How far its gun points above its deck.
    pub gun_rad: f64,
    pub is_aloft: bool,
    /// Whether it stands because the exercise does.
    pub is_frozen: bool,
    /// Whether it has left the world.
    pub is_gone: bool,
    /// Those of a [`Pose`].
    pub flags: u16,
}

pub fn meters(length_cm: i32) -> f64 {
    f64::from(length_cm) / 100.0
}

/// How high over the ground a pose is.
pub fn altitude_m(pose: &Pose) -> f64 {
    f64::from(pose.altitude_dm) / 10.0
}

/// From -π to π.
pub fn radians(angle: u16) -> f64 {
    f64::from(angle.cast_signed()) * TAU / 65536.0
}

impl MapState {
    /// Puts a pose on or over the ground, whose height `ground` gives.
    pub fn new(
        tick: u32,
        pose: &Pose,
        motion: Motion,
        equipment: &Equipment,
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Self {
        let standing = Self::standing(tick, pose, motion.velocity_m_s, equipment, ground);
        match pose.altitude_dm {
            0 => standing,
            _ => standing.raised(altitude_m(pose), motion),
        }
    }

    /// Its nose follows its climb, and it banks as its turn needs.
    fn raised(mut self, altitude_m: f64, motion: Motion) -> Self {
        let speed_m_s = libm::hypot(motion.velocity_m_s[0], motion.velocity_m_s[1]);
        self.position_m[2] += altitude_m;
        self.velocity_m_s[2] = motion.climb_m_s;
        self.angles_rad[1] = libm::atan2(motion.climb_m_s, speed_m_s.max(LEVEL_BELOW_M_S));
        self.angles_rad[2] = libm::atan2(speed_m_s * motion.turn_rad_s, GRAVITY_M_S2);
        (self.turn_rad_s, self.is_aloft) = (motion.turn_rad_s, true);
        self
    }

    /// Its ends and its sides touch the ground.
    fn standing(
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
            ..Self::default()
        }
    }

    pub fn point(&self) -> [f64; 2] {
        [self.position_m[0], self.position_m[1]]
    }

    pub fn is_moving(&self) -> bool {
        self.velocity_m_s != [0.0; 3]
    }

    pub fn is_mounted(&self) -> bool {
        self.flags & Pose::MOUNTED != 0
    }

    /// Whether a viewer should no longer draw it.
    pub fn is_deactivated(&self) -> bool {
        self.is_mounted() || self.is_gone
    }

    /// That of its turn.
    pub fn acceleration_m_s2(&self) -> [f64; 3] {
        let [east_m_s, north_m_s, _] = self.velocity_m_s;
        [
            north_m_s * self.turn_rad_s,
            -east_m_s * self.turn_rad_s,
            0.0,
        ]
    }

    /// Where it is at another tick if it keeps its acceleration.
    pub fn position_at(&self, tick: u32) -> [f64; 3] {
        let (time_s, acceleration_m_s2) = (self.seconds_to(tick), self.acceleration_m_s2());
        array::from_fn(|axis| {
            let mean_m_s = self.velocity_m_s[axis] + acceleration_m_s2[axis] * time_s / 2.0;
            self.position_m[axis] + mean_m_s * time_s
        })
    }

    /// How it lies at another tick if it keeps turning.
    fn angles_at(&self, tick: u32) -> [f64; 3] {
        let [heading, pitch, roll] = self.angles_rad;
        [
            heading + self.turn_rad_s * self.seconds_to(tick),
            pitch,
            roll,
        ]
    }

    fn seconds_to(&self, tick: u32) -> f64 {
        (f64::from(tick) - f64::from(self.tick)) / 10.0
    }

    /// Whether a simulator that was last sent `sent` must be sent this.
    pub fn is_news_after(&self, sent: &Self) -> bool {
        let turn_deg = |a: f64, b: f64| libm::remainder(a - b, TAU).abs().to_degrees();
        let mut angles = self.angles_rad.into_iter().zip(sent.angles_at(self.tick));
        self.tick.abs_diff(sent.tick) >= HEARTBEAT_TICKS
            || (self.flags, self.is_moving()) != (sent.flags, sent.is_moving())
            || (self.is_frozen, self.is_gone) != (sent.is_frozen, sent.is_gone)
            || length(between(self.position_m, sent.position_at(self.tick))) > POSITION_THRESHOLD_M
            || angles.any(|(a, b)| turn_deg(a, b) > ORIENTATION_THRESHOLD_DEG)
            || turn_deg(self.turret_rad, sent.turret_rad) > TURRET_THRESHOLD_DEG
            || turn_deg(self.gun_rad, sent.gun_rad) > GUN_THRESHOLD_DEG
    }
}

/// A vector's parts forward, to the right and down, for a body with this heading, pitch and roll.
pub fn in_own_axes([heading, pitch, roll]: [f64; 3], [east, north, up]: [f64; 3]) -> [f64; 3] {
    let turn = |angle: f64, first: f64, second: f64| {
        let (sin, cos) = libm::sincos(angle);
        (first * cos + second * sin, second * cos - first * sin)
    };
    let (ahead, right) = turn(heading, north, east);
    let (forward, above) = turn(pitch, ahead, up);
    let (right, down) = turn(roll, right, -above);
    [forward, right, down]
}

/// The east, north and height of a point that is so high over the ground.
pub fn over_ground(place_cm: [i32; 3], ground: impl Fn([f64; 2]) -> f64) -> [f64; 3] {
    let [east_m, north_m, altitude_m] = place_cm.map(meters);
    [east_m, north_m, ground([east_m, north_m]) + altitude_m]
}

pub fn between(from: [f64; 3], to: [f64; 3]) -> [f64; 3] {
    array::from_fn(|axis| to[axis] - from[axis])
}

pub fn length([east, north, up]: [f64; 3]) -> f64 {
    (east * east + north * north + up * up).sqrt()
}

//! What DIS would send for one entity: the yardstick for the link figures.
//!
//! DIS gets every advantage that its standard allows: the cheaper of dead-reckoning models 2
//! (constant velocity) and 4 (constant acceleration and turn) for each entity, thresholds of 1 m
//! and 3 degrees, a heartbeat of 5 s when moving and 60 s when still, and no framing.

use spm_base::convert::distance_m;

/// An Entity State PDU with turret and gun.
pub const DIS_BYTES: u32 = 176;
/// The same as a C-DIS partial update that still carries position and orientation.
pub const CDIS_BYTES: u32 = 47;

const TICK_S: f64 = 0.1;
const POSITION_THRESHOLD_M: f64 = 1.0;
const HEADING_THRESHOLD_DEG: f64 = 3.0;
const MOVING_M_S: f64 = 0.1;
const MOVING_HEARTBEAT_TICKS: u32 = 50;
const STILL_HEARTBEAT_TICKS: u32 = 600;
/// Velocity is a difference over 4 ticks, so it is that of half as long ago.
const VELOCITY_LAG_S: f64 = 0.2;

/// Counts the updates that DIS would send for one entity, in constant memory.
#[derive(Clone, Debug, Default)]
pub struct Yardstick {
    velocity: [Rate<4>; 2],
    acceleration: [Rate<6>; 2],
    turn: Rate<5>,
    /// The last heading, counting whole turns.
    heading_deg: Option<f64>,
    /// Models 2 and 4.
    senders: [Reckoner; 2],
}

impl Yardstick {
    /// The same as [`DIS_BYTES`].
    pub const DIS_BYTES: u32 = DIS_BYTES;
    /// The same as [`CDIS_BYTES`].
    pub const CDIS_BYTES: u32 = CDIS_BYTES;

    /// A yardstick that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with another threshold of position.
    pub fn with_threshold(threshold_m: f64) -> Self {
        let mut yardstick = Self::new();
        (yardstick.senders.iter_mut()).for_each(|it| it.threshold_m = Some(threshold_m));
        yardstick
    }

    /// How far each model's receiver is from the truth now.
    pub fn errors_m(&self) -> [f64; 2] {
        self.senders.each_ref().map(|sender| sender.error_m)
    }

    /// Which of the two has sent fewer updates.
    pub fn cheaper_model(&self) -> usize {
        usize::from(self.senders[1].updates < self.senders[0].updates)
    }

    /// Takes the entity's state at the next tick. A heading counts only where it is measured.
    pub fn push(&mut self, position: [f64; 2], heading_deg: Option<f64>) {
        let heading_deg = heading_deg.map(|degrees| self.unwind(degrees));
        let velocity = [0, 1].map(|axis| self.velocity[axis].push(position[axis]));
        let first_order = Update {
            position,
            velocity,
            heading_deg,
            ..Update::default()
        };
        let second_order = Update {
            acceleration: [0, 1].map(|axis| self.acceleration[axis].push(velocity[axis])),
            turn_deg_s: heading_deg.map_or(0.0, |degrees| self.turn.push(degrees)),
            ..first_order
        };
        self.senders[0].push(first_order);
        self.senders[1].push(second_order);
    }

    /// The updates so far, by the cheaper model.
    pub fn updates(&self) -> u32 {
        self.senders[self.cheaper_model()].updates
    }

    fn unwind(&mut self, degrees: f64) -> f64 {
        let turns = self
            .heading_deg
            .map_or(0.0, |last| ((last - degrees) / 360.0).round());
        *self.heading_deg.insert(degrees + turns * 360.0)
    }
}

/// A value's change a second, over the last `TICKS`.
#[derive(Clone, Debug, Default)]
struct Rate<const TICKS: usize> {
    past: Option<[f64; TICKS]>,
    oldest: usize,
}

impl<const TICKS: usize> Rate<TICKS> {
    fn push(&mut self, value: f64) -> f64 {
        let past = self.past.get_or_insert([value; TICKS]);
        let then = std::mem::replace(&mut past[self.oldest], value);
        self.oldest = (self.oldest + 1) % TICKS;
        (value - then) / (TICKS as f64 * TICK_S)
    }
}

/// What an update says.
#[derive(Clone, Copy, Debug, Default)]
struct Update {
    position: [f64; 2],
    velocity: [f64; 2],
    acceleration: [f64; 2],
    heading_deg: Option<f64>,
    turn_deg_s: f64,
}

#[derive(Clone, Debug, Default)]
struct Reckoner {
    /// Instead of the standard's.
    threshold_m: Option<f64>,
    sent: Update,
    error_m: f64,
    age_ticks: u32,
    heartbeat_ticks: u32,
    updates: u32,
}

impl Reckoner {
    fn push(&mut self, truth: Update) {
        self.age_ticks += 1;
        if self.age_ticks < self.heartbeat_ticks && self.predicts(&truth) {
            return;
        }
        self.error_m = 0.0;
        self.heartbeat_ticks = match distance_m(truth.velocity, [0.0; 2]) > MOVING_M_S {
            true => MOVING_HEARTBEAT_TICKS,
            false => STILL_HEARTBEAT_TICKS,
        };
        (self.sent, self.age_ticks, self.updates) = (truth, 0, self.updates + 1);
    }

    fn predicts(&mut self, truth: &Update) -> bool {
        let (sent, age_s) = (&self.sent, f64::from(self.age_ticks) * TICK_S);
        let guess = [0, 1].map(|axis| {
            let gain = sent.acceleration[axis] * (VELOCITY_LAG_S + age_s / 2.0);
            sent.position[axis] + (sent.velocity[axis] + gain) * age_s
        });
        let headings = sent.heading_deg.zip(truth.heading_deg);
        self.error_m = distance_m(guess, truth.position);
        self.error_m <= self.threshold_m.unwrap_or(POSITION_THRESHOLD_M)
            && headings.is_none_or(|(then, now)| {
                (then + sent.turn_deg_s * age_s - now).abs() <= HEADING_THRESHOLD_DEG
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn updates(ticks: u32, at: impl Fn(f64) -> ([f64; 2], Option<f64>)) -> u32 {
        let mut yardstick = Yardstick::new();
        for tick in 0..=ticks {
            let (position, heading_deg) = at(f64::from(tick) * TICK_S);
            yardstick.push(position, heading_deg);
        }
        yardstick.updates()
    }

    #[test]
    fn steady_entity_sends_little_more_than_heartbeats() {
        assert_eq!(updates(6000, |_| ([5.0, 5.0], Some(90.0))), 11);
        // The first update has no velocity yet, so a second follows after a metre.
        assert_eq!(updates(6000, |t_s| ([2.0 * t_s, 0.0], None)), 121);
    }

    #[test]
    fn passing_north_is_no_turn() {
        let wobble = |t_s: f64| ([0.0; 2], Some(libm::sin(t_s).rem_euclid(360.0)));
        assert_eq!(updates(599, wobble), 1);
    }
}

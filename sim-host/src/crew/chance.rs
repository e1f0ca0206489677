//! The randomness in what people do.

use rand::Rng;
use rand_pcg::Pcg32;

use super::TICK_S;

/// Draws made from the generator's raw words alone, which no update of a crate can change.
#[derive(Clone, Debug)]
pub struct Chance(Pcg32);

impl Chance {
    /// `role` keeps apart the members of a crew that share a seed.
    pub fn new(seed: u64, role: u64) -> Self {
        // Neighbouring seeds would otherwise begin with much the same draws.
        Self(Pcg32::new(
            xxhash_rust::xxh64::xxh64(&seed.to_le_bytes(), role),
            role,
        ))
    }

    /// Evenly between `low` and `high`, and never either.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (f64::from(self.0.next_u32()) + 0.5) / (1u64 << 32) as f64
    }

    /// A wait of between `low_s` and `high_s`.
    pub fn ticks(&mut self, low_s: f64, high_s: f64) -> u32 {
        (self.between(low_s, high_s) / TICK_S) as u32
    }

    pub fn happens(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// Normal about zero, by the Box-Muller method.
    pub fn normal(&mut self, deviation: f64) -> f64 {
        let radius = libm::sqrt(-2.0 * libm::log(self.between(0.0, 1.0)));
        deviation * radius * libm::cos(self.between(0.0, std::f64::consts::TAU))
    }

    /// One tick of a value that wanders about zero by `deviation`, and forgets in `memory_s`.
    pub fn wander(&mut self, value: &mut f64, deviation: f64, memory_s: f64) {
        let share = TICK_S / memory_s;
        *value += self.normal(deviation * libm::sqrt(2.0 * share)) - *value * share;
    }
}

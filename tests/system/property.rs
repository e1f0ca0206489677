//! Property tests that draw the same inputs every time.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

#[track_caller]
pub fn seeded<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let mut runner = TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let outcome = runner.run(&inputs, |input| {
        property(input);
        Ok(())
    });
    outcome.unwrap();
}

//! Seeded property tests of the decoders, on the targets that `cargo fuzz` also runs.

mod targets;

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

use targets::{frame, image, join, parts, recording, snapshot};

/// One change to one part of an input.
#[derive(Clone, Debug)]
enum Edit {
    Flip(u8),
    Replace(Vec<u8>),
    Truncate,
    /// Puts a copy of another part before it.
    Copy(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    // The end of a number becomes the start of an extreme one.
    let extreme = |first: u8| Edit::Replace(vec![0xfe | first, 0xff, 0xff, 0xff, 0x0f]);
    prop_oneof![
        4 => (0..8u8).prop_map(Edit::Flip),
        3 => any::<u8>().prop_map(|byte| Edit::Replace(vec![byte])),
        2 => any::<u8>().prop_map(extreme),
        1 => vec(any::<u8>(), 0..24).prop_map(Edit::Replace),
        1 => Just(Edit::Truncate),
        1 => any::<Index>().prop_map(Edit::Copy),
    ]
}

fn mutate(seed: &[u8], edits: Vec<(Index, Index, Edit)>) -> Vec<u8> {
    let mut parts: Vec<_> = parts(seed).map(<[u8]>::to_vec).collect();
    for (part, at, edit) in edits {
        // Long parts are chosen more often, since they have more to go wrong.
        let places = parts.iter().enumerate();
        let places: Vec<_> = places
            .flat_map(|(n, it)| vec![n; it.len().isqrt() + 1])
            .collect();
        let part = *part.get(&places);
        let at = at.index(parts[part].len().max(1));
        match edit {
            Edit::Copy(other) => parts.insert(part, other.get(&parts).clone()),
            _ if parts[part].is_empty() => {}
            Edit::Flip(bit) => parts[part][at] ^= 1 << bit,
            Edit::Replace(bytes) => drop(parts[part].splice(at..=at, bytes)),
            Edit::Truncate => parts[part].truncate(at),
        }
    }
    join(&parts)
}

/// Runs mutated seeds. Some must get past the decoder, or the test would prove nothing.
fn survives(run: fn(&[u8]) -> bool, seeds: &[Vec<u8>], cases: u32) {
    let sound = seeds.iter().filter(|seed| run(seed)).count();
    assert!(
        sound * 4 >= seeds.len() * 3,
        "{sound} of {} seeds",
        seeds.len()
    );
    let mut runner = TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let inputs = (
        0..seeds.len(),
        vec((any::<Index>(), any::<Index>(), edit()), 1..4),
    );
    let accepted = Cell::new(0);
    let outcome = runner.run(&inputs, |(seed, edits)| {
        accepted.set(accepted.get() + u32::from(run(&mutate(&seeds[seed], edits))));
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > cases / 10, "{} of {cases}", accepted.get());
}

#[test]
fn no_frame_with_a_right_tag_panics_a_running_node() {
    survives(frame::run, &frame::seeds(), 1500);
}

#[test]
fn no_image_with_a_right_fingerprint_panics_a_world_or_a_node() {
    survives(image::run, &image::seeds(), 4000);
}

#[test]
fn snapshot_is_refused_and_changes_nothing_or_plays_on() {
    survives(snapshot::run, &snapshot::seeds(), 10_000);
}

#[test]
fn no_recording_with_right_checksums_panics_a_review_a_replay_or_a_restart() {
    survives(recording::run, &recording::seeds(), 2000);
}

//! Snapshots: the first part of an input is restored, and the others are records to play on with.

use super::play::{play, records, snapshot, with_world};
use super::{join, parts, scenario};

/// Says whether the snapshot was accepted.
pub fn run(input: &[u8]) -> bool {
    with_world(scenario::skirmish().get(), |world| {
        let (mut parts, before) = (parts(input), world.digest());
        let is_accepted = world.restore(parts.next().unwrap_or_default()).is_ok();
        match is_accepted {
            true => play(world, parts, 30),
            false => assert_eq!(
                world.digest(),
                before,
                "a refused snapshot changed the world"
            ),
        }
        is_accepted
    })
}

/// The battle every four seconds.
pub fn seeds() -> Vec<Vec<u8>> {
    let records = records();
    with_world(scenario::skirmish().get(), |world| {
        let seed = |count| {
            let seed = join(&[snapshot(world), join(&records)]);
            let own = records.iter().map(Vec::as_slice).filter(|_| count == 2);
            play(world, own, 40);
            seed
        };
        (0..16).map(seed).collect()
    })
}

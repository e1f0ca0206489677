//! The targets of the decoders' property tests, for libFuzzer.

use std::fs;
use std::path::Path;

#[path = "../tests/decoders/targets/mod.rs"]
mod targets;

pub use targets::{frame, image, recording, snapshot};

/// Writes a target's seeds where `cargo fuzz run` reads its corpus. They are made afresh at each
/// start, since they go stale whenever a format or the rules change.
pub fn plant(target: &str, seeds: &[Vec<u8>]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("corpus")
        .join(target);
    fs::create_dir_all(&folder).expect("cannot make the corpus folder");
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("cannot write a seed");
    }
}

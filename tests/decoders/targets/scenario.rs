//! The two small scenarios that the targets play, compiled once.

use std::sync::LazyLock;

use spm_base::owned::OwnedImage;
use spm_compiler::Overrides;
use spm_engine::{Image, RunId, Start, StationSet};

pub const RUN: RunId = RunId(1_400_000_000);

/// For targets that run several nodes, each with three worlds.
pub fn patrol() -> &'static OwnedImage {
    static IMAGE: LazyLock<OwnedImage> = LazyLock::new(|| open(include_str!("patrol.toml")));
    &IMAGE
}

/// For targets that are about the world.
pub fn skirmish() -> &'static OwnedImage {
    static IMAGE: LazyLock<OwnedImage> = LazyLock::new(|| open(include_str!("skirmish.toml")));
    &IMAGE
}

fn open(text: &str) -> OwnedImage {
    let compiled = spm_compiler::from_text("small", text, &Overrides::default()).unwrap();
    OwnedImage::open(compiled.bytes).unwrap()
}

/// The run that the image describes.
pub fn start(image: &Image<'_>) -> Start {
    let exercise = image.exercise();
    Start {
        run: RUN,
        seed: exercise.seed,
        end: exercise.end,
        roster: StationSet::first(exercise.station_count),
        keepers: exercise.keepers,
    }
}

//! Imports point one way. docs/architecture.md draws the arrows that the tables here hold.

mod arrows;
mod crates;
mod modules;
mod paths;
mod planted;

use std::path::{Path, PathBuf};

use arrows::Arrows;

const CRATES: Arrows = Arrows(&[
    ("spm-engine", &[]),
    ("spm-geo", &[]),
    ("spm-scenarios", &[]),
    ("spm-layers", &[]),
    ("spm-c", &["spm-engine", "spm-geo"]),
    ("spm-c-library", &["spm-c"]),
    ("spm-edge", &["spm-engine", "spm-geo"]),
    ("spm-firmware", &["spm-edge"]),
    ("spm-board-mps2", &["spm-firmware"]),
    ("spm-stm32", &["spm-firmware"]),
    ("spm-board-nucleo-h753zi", &["spm-stm32"]),
    ("spm-board-nucleo-l4r5zi", &["spm-stm32"]),
    ("spm-runner", &["spm-engine"]),
    ("spm-runner-cortex-m4", &["spm-runner"]),
    ("spm-runner-user-mode", &["spm-runner"]),
    ("spm-base", &["spm-edge"]),
    ("spm-compiler", &["spm-base", "spm-scenarios"]),
    ("spm-recording", &["spm-base"]),
    ("spm-gateways", &["spm-recording"]),
    ("spm-shared-memory", &["spm-base", "spm-c"]),
    ("spm-shared-memory-library", &["spm-shared-memory"]),
    ("nerve", &["spm-engine"]),
    // It speaks to the firmware of emulated boards in that crate's own messages. Its tests run the example.
    (
        "spm",
        &[
            "spm-compiler",
            "spm-gateways",
            "spm-shared-memory-library",
            "spm-firmware",
            "nerve",
        ],
    ),
    ("spm-fuzz", &["spm"]),
]);

const ENGINE: Arrows = Arrows(&[
    ("math", &[]),
    ("memory", &[]),
    ("model", &["math"]),
    ("image", &["model", "memory"]),
    ("behaviour", &["image"]),
    ("world", &["behaviour"]),
    ("sync", &["image"]),
    ("link", &["image"]),
    ("node", &["world", "sync", "link"]),
    ("self_test", &["node"]),
    ("sight", &["world"]),
    ("extension", &["image"]),
    ("reasoning", &["behaviour"]),
]);

const PROGRAM: Arrows = Arrows(&[
    ("crew", &[]),
    ("pages", &["crew"]),
    ("harness", &["pages"]),
    ("realtime", &["pages"]),
    ("checks", &["harness", "realtime"]),
    ("commands", &["checks"]),
]);

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn assert_none(breaches: &[String]) {
    assert!(breaches.is_empty(), "\n{}\n", breaches.join("\n"));
}

#[test]
fn crates_depend_only_on_those_below_them() {
    for workspace in [".", "vehicle-fw", "fuzz"] {
        assert_none(&crates::breaches(&repository(workspace), CRATES));
    }
}

#[test]
fn engines_layers_import_only_those_below_them() {
    assert_none(&modules::breaches(&repository("engine/src"), ENGINE));
}

#[test]
fn programs_layers_import_only_those_below_them() {
    assert_none(&modules::breaches(&repository("sim-host/src"), PROGRAM));
}

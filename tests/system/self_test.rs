//! `spm selftest`, and the making of what it and the engine compare with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value;
use spm::checks::self_test::play;
use spm_base::owned::OwnedImage;
use spm_compiler::Kind;
use spm_recording::{Advance, Recording};

use crate::rig::{Folder, number};

const BLESS: &str = "SPM_BLESS=1 cargo test --test system known_answers";

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The built-in image and history, from a run of the battle with its scripted crew.
fn built_in_battle() -> [Vec<u8>; 2] {
    let folder = Folder::new();
    let source = repository("engine/src/self_test/battle.toml");
    std::fs::copy(source, folder.path("battle.toml")).unwrap();
    folder.spm("run battle.toml --json --out run").json(0);
    folder.spm("export run/A11.spmrec --what events -o events.csv");
    let events = folder.read("events.csv");
    for wanted in [
        "detect,",
        "fire,A11",
        "fire,R",
        "hit,",
        "kill,",
        "smoke,A11",
    ] {
        let has_it = events.contains(&format!(",{wanted}"));
        assert!(has_it, "the battle has no `{wanted}`:\n{events}");
    }

    let recording = Recording::read(folder.path("run/A11.spmrec")).unwrap();
    let mut history = postcard::to_stdvec(&recording.engine_start().unwrap()).unwrap();
    for step in recording.steps() {
        let Advance::Execute(seal, batch) = step else {
            panic!("the run has a hole");
        };
        history.extend(batch);
        history.extend(recording.final_digest(seal).unwrap().digest.to_le_bytes());
    }
    let image = OwnedImage::open(recording.image().unwrap().to_vec()).unwrap();
    [image.get().without_sources().to_vec(), history]
}

#[test]
fn known_answers_are_those_of_todays_rules() {
    let [image, history] = built_in_battle();
    let bytes = image.len() + history.len();
    assert!(bytes <= 4096, "{bytes} bytes are too many for every board");
    let answers: BTreeMap<_, _> = spm_scenarios::names(Kind::Scenario)
        .map(|name| (name, play(name, None).unwrap().1))
        .collect();
    let answers = serde_json::to_string_pretty(&answers).unwrap() + "\n";
    for (path, fresh) in [
        ("engine/src/self_test/image.bin", image),
        ("engine/src/self_test/history.bin", history),
        (
            "sim-host/src/checks/self_test/known.json",
            answers.into_bytes(),
        ),
    ] {
        if std::fs::read(repository(path)).unwrap() != fresh {
            assert!(
                std::env::var_os("SPM_BLESS").is_some(),
                "{path} is stale. If the rules, the formats or a scenario were meant to change, run: {BLESS}"
            );
            std::fs::write(repository(path), fresh).unwrap();
        }
    }
}

#[test]
fn selftest_holds_and_times_every_run() {
    let began = Instant::now();
    let report = Folder::new().spm("selftest --json").json(0);
    let process_us = began.elapsed().as_micros() as f64;
    let runs = report["runs"].as_array().unwrap();
    assert_eq!(runs.len(), 1 + spm_scenarios::names(Kind::Scenario).count());
    let steps_us = |run: &Value| number(run, "/mean_step_us") * number(run, "/ticks");
    for run in runs {
        assert_eq!(run["identical"], true);
        assert!(number(run, "/ticks") >= 300.0, "{run}");
        // The slowest step is one of hundreds, and no computer does one in under a microsecond.
        assert!(
            (1.0..steps_us(run)).contains(&number(run, "/worst_step_us")),
            "{run}"
        );
    }
    // Most of the rest goes on compiling the scenarios.
    let share = runs.iter().map(steps_us).sum::<f64>() / process_us;
    assert!(
        (0.05..1.0).contains(&share),
        "steps took {share} of the time"
    );
}

#[test]
fn scenario_with_another_digest_or_image_is_different() {
    let right = play("meeting", None).unwrap().1;
    let (mut digest, mut image) = (right.clone(), right.clone());
    digest.digest = "0".repeat(16);
    image.fingerprint = "0".repeat(16);
    assert!(play("meeting", Some(&right)).unwrap().0.identical);
    for (known, words) in [(digest, "the digest is"), (image, "fingerprint is")] {
        let trial = play("meeting", Some(&known)).unwrap().0;
        assert!(!trial.identical && trial.failure.unwrap().contains(words));
    }
}

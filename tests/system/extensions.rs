//! A program with its own conditions and actions among nodes and commands: the example in examples/rust.

use std::process::ExitCode;

use clap::Parser;
use nerve::{NERVE, STATE_BYTES, WORDS};
use serde_json::{Value, json};
use spm::commands::Cli;
use spm_engine::extension::Extension;
use spm_recording::Recording;
use spm_recording::replay::ExecutableRecording;

use crate::rig::{Folder, assert_agreed};

#[allow(dead_code, reason = "the example's `main`")]
#[path = "../../examples/rust/src/bin/nodes.rs"]
mod nodes;
#[allow(dead_code, reason = "it is only compiled")]
#[path = "../../examples/rust/src/bin/spm-nerve.rs"]
mod spm_nerve;

const PROBE: &str = include_str!("../../examples/rust/probe.toml");
const LACKS: &str = "needs version 1 of the extension `nerve`, which this program lacks";
/// The same words, with a state that never changes.
const NUMB: Extension = Extension::new("nerve", 1, WORDS).with_state(STATE_BYTES, |_, _| {});

/// With `probe.toml`, and the image that the stock command makes of it.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("probe.toml", PROBE);
    folder.spm("build probe.toml -o probe.spmx --json").json(0);
    folder
}

/// Does as an `spm` that was built with `extensions` does. In `line`, `./` is the folder.
fn spm_with(extensions: &'static [Extension], folder: &Folder, line: &str) -> ExitCode {
    let words = line
        .split_whitespace()
        .map(|it| match it.strip_prefix("./") {
            Some(name) => folder.path(name),
            None => it.into(),
        });
    Cli::parse_from(["spm".into()].into_iter().chain(words)).run(extensions)
}

#[test]
fn example_survives_rebuilds_a_restart_and_a_late_join_and_its_state_matters() {
    let image = std::fs::read(folder().path("probe.spmx")).unwrap();
    let accounts = nodes::play(&image, &[NERVE]).unwrap();
    let [first, restarted, _, late] = &accounts[..] else {
        panic!("{accounts:?}");
    };
    for it in &accounts {
        assert_eq!(it.settled_digest, first.settled_digest, "{it:?}");
        assert_eq!(it.presented_digest, Some(first.settled_digest), "{it:?}");
        assert!(it.rebuilds >= 10, "{it:?}");
    }
    assert_eq!((first.boots, first.checkpoint), (1, None));
    assert!(restarted.boots == 2 && restarted.checkpoint.is_some());
    assert!(late.boots == 1 && late.checkpoint.is_some());

    // Scouts that remember nothing drive on to their objective, 300 m north.
    let numb = nodes::play(&image, &[NUMB]).unwrap();
    for scout in 4..6 {
        let [shaken_m, numb_m] = [first, &numb[0]].map(|it| it.positions[scout].north.to_int());
        assert!(shaken_m > 800 && numb_m < 450, "{shaken_m}, {numb_m}");
    }
}

#[test]
fn stock_command_checks_and_provisions_but_will_not_play() {
    let folder = folder();
    assert_eq!(
        folder.spm("check probe.toml --json").json(0)["extensions"],
        json!([{ "name": "nerve", "version": 1, "state_bytes": 9 }])
    );
    assert_eq!(folder.spm("keygen").code, 0);
    let provision = folder.spm("provision probe.spmx --as A11 --key exercise.key -o A11.bin");
    assert!(provision.code == 0 && provision.stderr.contains("the extension `nerve`"));
    for line in [
        "run probe.toml",
        "run probe.spmx",
        "node probe.spmx --solo",
        "play probe.toml --no-open",
        "repeat probe.toml",
        "soak probe.toml --seeds 0..2",
        "study probe.toml --seeds 0..2 --out study",
        "capture probe.toml --port - -o A11.spmrec",
    ] {
        folder.spm(line).assert_refused(&[LACKS]);
    }
}

#[test]
fn extended_command_plays_and_explains_and_the_stock_one_reviews_what_it_recorded() {
    let folder = folder();
    let run = "run ./probe.toml --duration 4m --loss 15% --fault crash:A12@160s+10s \
               --fault late:A14@170s --out ./run";
    assert_eq!(spm_with(&[NERVE], &folder, run), ExitCode::SUCCESS);
    assert_agreed(&serde_json::from_str(&folder.read("run/summary.json")).unwrap());
    let replay = "replay ./run/A12.spmrec";
    assert_eq!(spm_with(&[NERVE], &folder, replay), ExitCode::SUCCESS);
    // Other code under the same version cannot be refused, but is found out.
    assert_eq!(spm_with(&[NUMB], &folder, replay), ExitCode::from(1));

    let recording = Recording::read(folder.path("run/A11.spmrec")).unwrap();
    let history = ExecutableRecording::of(&recording, &[NERVE]).unwrap();
    let thoughts = (6..=12).map(|tens| {
        let at = std::time::Duration::from_secs(tens * 10);
        history.explain("S-1", at).unwrap()
    });
    let shaken = thoughts.map(|it| (serde_json::to_value(&it).unwrap(), it.to_string()));
    let (account, text): (Value, _) = (shaken.into_iter())
        .find(|it| it.1.contains("* recover"))
        .unwrap();
    assert!(account["extensions"]["nerve"][0].as_u64() >= Some(50));
    assert!(text.contains("unless shaken = 1%") && text.contains("state of `nerve`: ["));

    for line in [
        "verify run/A11.spmrec run/A12.spmrec run/A14.spmrec",
        "report run/A11.spmrec -o review.html",
        "export run/A11.spmrec --what tracks -o tracks.csv",
        "export run/A11.spmrec --what dis -o run.pcap",
    ] {
        let output = folder.spm(line);
        assert_eq!(output.code, 0, "{line}: {}", output.stderr);
    }
    assert!(folder.read("tracks.csv").contains("S-1"));
    for line in [
        "replay run/A11.spmrec",
        "replay probe.spmx --air run/air.csv",
        "explain run/A11.spmrec --entity S-1 --at 90s",
        "diff run/A11.spmrec run/A12.spmrec",
        "run --from run/A11.spmrec --at 90s",
    ] {
        folder.spm(line).assert_refused(&[LACKS]);
    }
}

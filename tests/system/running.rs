//! `spm run`: that nodes agree, that the check can fail, and what goes on the air.

use crate::rig::{Folder, assert_agreed, number};

#[test]
fn platoon_ends_identical_after_a_battle_that_the_crews_take_part_in() {
    let summary = Folder::new().spm("run platoon --json").json(0);
    assert_agreed(&summary);
    assert_eq!(
        (number(&summary, "/live"), number(&summary, "/entities")),
        (4.0, 64.0)
    );
    assert!(number(&summary, "/live_shots") > 0.0 && number(&summary, "/kills") > 0.0);
    assert!(number(&summary, "/error_m/settled_p99") <= 1.0);
    assert_eq!(summary["link"]["collisions"], 0);
}

#[test]
fn meeting_runs_on_one_node_with_no_radio() {
    let summary = Folder::new().spm("run meeting --json").json(0);
    assert_agreed(&summary);
    assert_eq!(summary["nodes"][0]["name"], "host");
    assert_eq!(summary["link"]["frames"], 0);
}

#[test]
fn same_command_gives_the_same_run_and_another_seed_another() {
    let folder = Folder::with_scenario(3, "");
    let run = |options: &str| {
        folder
            .spm(&format!("run small.toml --loss 10% --json {options}"))
            .json(0)
    };
    assert_eq!(run(""), run(""));
    assert_ne!(run("")["digest"], run("--seed 2")["digest"]);
    assert_ne!(run("")["link"], run("--link-seed 2")["link"]);
}

#[test]
fn flipped_bit_that_nothing_heals_fails_the_run() {
    let folder = Folder::with_scenario(3, "keepers = 'A11'");
    let summary = folder
        .spm("run small.toml --fault corrupt:A12@30s --json")
        .json(1);
    assert_eq!(summary["identical"], false);
    assert_ne!(summary["nodes"][1]["digest"], summary["nodes"][0]["digest"]);
    assert_eq!(summary["nodes"][1]["desyncs"], 1);
    let output = folder.spm("run small.toml --fault corrupt:A12@30s");
    assert!(output.stdout.contains("FAILED") && output.stdout.contains("A12"));
}

#[test]
fn run_that_cannot_converge_fails_but_no_crew_is_kept_waiting() {
    let folder = Folder::with_scenario(3, "");
    let summary = folder
        .spm("run small.toml --fault crash:A11@20s --fault crash:A12@20s --json")
        .json(1);
    assert_eq!(summary["converged"], false);
    assert_eq!(summary["nodes"][2]["stalled_ticks"], 0);
}

#[test]
fn frames_do_not_grow_with_the_number_of_cgf_platforms() {
    let more = "[[unit]]\nname = 'X'\nside = 'red'\nplatform = 'tank'\ncount = 10\ncopies = 20\nstep = [200, 0]\n\
                behaviour = 'advance'\nroute = [[-2000, 2000], [-2000, -1000]]";
    let [few, many] = ["", more].map(|extra| {
        let folder = Folder::with_scenario(3, extra);
        folder.write_drive("d.csv", 180, |t| (60.0 * (t / 9.0).sin(), 4.0 * t, None));
        folder
            .spm("run small.toml --track d.csv d.csv d.csv --json")
            .json(0)
    });
    assert_eq!(
        (number(&few, "/entities"), number(&many, "/entities")),
        (7.0, 207.0)
    );
    assert_eq!(few["link"], many["link"]);
    assert!(number(&many, "/dis/bit_s") > 10.0 * number(&few, "/dis/bit_s"));
}

#[test]
fn link_figures_count_every_byte_in_the_capture() {
    let folder = Folder::with_scenario(4, "");
    let summary = folder
        .spm("run small.toml --loss 20% --out run --json")
        .json(0);
    assert_agreed(&summary);
    assert_eq!(
        summary,
        folder
            .read("run/summary.json")
            .parse::<serde_json::Value>()
            .unwrap()
    );
    let air = folder.read("run/air.csv");
    let frames: Vec<Vec<&str>> = air
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    let bytes: usize = frames.iter().map(|frame| frame[3].len() / 2).sum();
    assert_eq!(
        (&summary["link"]["frames"], &summary["link"]["bytes"]),
        (&frames.len().into(), &bytes.into())
    );
    for frame in frames {
        let airtime_ms = 20.0 + frame[3].len() as f64 * 4.0 / 4.8;
        assert!((frame[2].parse::<f64>().unwrap() - airtime_ms).abs() < 0.002);
    }
}

#[test]
fn every_bundled_radio_carries_a_lossy_run() {
    let folder = Folder::with_scenario(4, "");
    let radios = folder.spm("list --json").json(0)["radios"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(radios.len(), 9);
    for radio in radios {
        let name = radio["name"].as_str().unwrap();
        assert_agreed(
            &folder
                .spm(&format!("run small.toml --link {name} --loss 10% --json"))
                .json(0),
        );
    }
}

#[test]
fn burst_from_every_vehicle_at_once_is_sealed_in_time() {
    let folder = Folder::with_scenario(14, "");
    // Five seconds of slewing about, which takes a record at nearly every tick.
    let slew_deg = |t_s: f64| 25.0 * (6.0 * t_s.clamp(10.0, 15.0)).sin();
    folder.write_drive("slew.csv", 60, |t_s| (0.0, 8.0 * t_s, Some(slew_deg(t_s))));
    let tracks = "slew.csv ".repeat(14);
    let line = format!("run small.toml --duration 1m --json --track {tracks}");
    let summary = folder.spm(&line).json(0);
    assert_agreed(&summary);
    assert!(number(&summary, "/error_m/settled_p99") < 2.0, "{summary}");
}

#[test]
fn scripted_gunner_never_fires_at_what_has_no_signature() {
    let case = include_str!("../forces/cases/gunner-sees-hidden-infantry.toml");
    let in_the_open = case
        .replace("light = \"night\"", "")
        .replace("[0,40]", "[0,-1400]");
    let shots = |text: &str| {
        let folder = Folder::new();
        folder.write("case.toml", text);
        number(&folder.spm("run case.toml --json").json(0), "/live_shots")
    };
    assert_eq!((shots(case), shots(&in_the_open)), (0.0, 0.0));
    assert!(shots(&in_the_open.replace("signature = 0", "signature = 1")) > 0.0);
}

#[test]
fn run_on_several_cores_gives_what_one_core_does() {
    let folder = Folder::new();
    let run = |threads: &str| {
        let mut command = folder.command(&format!(
            "run company --duration 40s --loss 10% --fault crash:A11@10s+10s --json --out {threads}"
        ));
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert!(output.status.success());
        let kept = |name| std::fs::read(folder.path(threads).join(name)).unwrap();
        (output.stdout, kept("A11.spmrec"), kept("A21.spmrec"))
    };
    assert!(run("1") == run("4"));
}

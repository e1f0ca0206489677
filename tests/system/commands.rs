//! The small commands, and what all commands do with bad input.

use crate::rig::{Folder, number};

#[test]
fn built_image_runs_as_its_scenario_does() {
    let folder = Folder::with_scenario(2, "");
    let built = folder.spm("build small.toml -o small.spmx --json").json(0);
    assert_eq!(
        built["fingerprint"],
        folder.spm("check small.spmx --json").json(0)["fingerprint"]
    );
    assert_eq!(
        folder.spm("run small.spmx --json").json(0),
        folder.spm("run small.toml --json").json(0)
    );
}

#[test]
fn check_finds_that_company_fits_and_warns_of_a_radio_that_cannot_carry_it() {
    let folder = Folder::new();
    let fit = folder.spm("check company --json").json(0);
    assert_eq!(
        (&fit["computer"]["fits"], &fit["radio"]["fits"]),
        (&true.into(), &true.into())
    );
    assert_eq!(number(&fit, "/radio/cycle_s"), 1.5);
    let slow = folder.spm("check company --rate 300 --json");
    assert_eq!(slow.json(0)["radio"]["fits"], false);
    assert!(slow.stderr.contains("overload"));
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = Folder::with_scenario(2, "");
    folder.write_drive("d.csv", 5, |t| (t, 0.0, None));
    let refused = |line: &str, words: &[&str]| folder.spm(line).assert_refused(words);
    refused("run platon", &["platon", "platoon"]);
    refused("run small.toml --duration 0s", &["--duration"]);
    refused("run small.toml --loss 120%", &["--loss"]);
    refused("run small.toml --track B11=d.csv", &["B11", "A11, A12"]);
    refused(
        "run small.toml --track d.csv d.csv d.csv",
        &["3 drives", "2 live"],
    );
    refused("run small.toml --track none.csv", &["none.csv"]);
    refused("run small.toml --fault crash:A11", &["crash:A11", "`@`"]);
    refused("run small.toml --fault clock:A11@5s", &["amount"]);
    refused(
        "build small.toml -o missing/small.spmx",
        &["missing/small.spmx"],
    );
}

#[test]
fn earlier_recordings_are_replaced_only_with_force() {
    let folder = Folder::with_scenario(2, "");
    folder
        .spm("run small.toml --duration 10s --out run --json")
        .json(0);
    let summary = folder.read("run/summary.json");
    folder
        .spm("run small.toml --duration 20s --out run")
        .assert_refused(&["spmrec", "--force"]);
    assert_eq!(folder.read("run/summary.json"), summary);
    folder
        .spm("run small.toml --duration 20s --out run --force --json")
        .json(0);
    assert_ne!(folder.read("run/summary.json"), summary);
}

#[test]
fn new_scenario_runs_and_is_never_overwritten() {
    let folder = Folder::new();
    assert_eq!(folder.spm("new mine").code, 0);
    let check = folder.spm("check mine/scenario.toml");
    assert_eq!((check.code, &*check.stderr), (0, ""));
    let summary = folder.spm("run mine/scenario.toml --json").json(0);
    assert!(number(&summary, "/live_shots") > 0.0);
    folder
        .spm("new mine --from company")
        .assert_refused(&["scenario.toml is there already"]);
}

#[test]
fn list_searches_the_cards() {
    let found = Folder::new().spm("list ETHERNET --json").json(0);
    assert_eq!(found["radios"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&found["radios"][0]["name"], &found["scenarios"]),
        (&"lan".into(), &serde_json::json!([]))
    );
}

#[test]
fn disturbed_pacing_changes_nothing_but_a_wall_clock_does() {
    let folder = Folder::new();
    let result = folder
        .spm("repeat meeting --runs 4 --out plots --json")
        .json(0);
    for key in ["schedule_ticks", "draw_ticks", "positions", "events"] {
        assert_eq!(result["differences"][key], 0);
        assert!(number(&result, &format!("/control_differences/{key}")) > 0.0);
    }
    for key in [
        "disturbances/stalls",
        "disturbances/restores",
        "disturbances/restarts",
        "each_run/events",
    ] {
        assert!(number(&result, &format!("/{key}")) > 0.0, "{key}");
    }
    let page = folder.read("plots/repeat.html");
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(page.contains("<b>IDENTICAL.</b>") && page.contains("The control's runs differ"));
    assert!(
        folder
            .read("plots/schedule.csv")
            .contains("simulation,4,think,")
    );
    assert!(
        folder
            .read("plots/draws.csv")
            .contains("simulation,4,detection,")
    );
}

#[test]
fn repeat_goes_on_after_a_restart_in_a_scenario_with_a_radio() {
    let found = Folder::with_scenario(4, "")
        .spm("repeat small.toml --runs 3 --duration 2m --json")
        .json(0);
    assert!(
        found["disturbances"]["restarts"].as_u64() > Some(0),
        "{found}"
    );
    assert_eq!(found["identical"], true);
}

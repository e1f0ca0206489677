//! The summary's figures stay right when a run is unusual.

use serde_json::Value;

use crate::rig::{Folder, number};

fn run(options: &str) -> (Folder, Value) {
    let folder = Folder::with_scenario(5, "");
    let command = format!("run small.toml --out run --json {options}");
    let output = folder.command(&command).output().unwrap();
    (folder, serde_json::from_slice(&output.stdout).unwrap())
}

/// One figure of each node, from the review's data.
fn reviewed(folder: &Folder, pointer: &str) -> Vec<f64> {
    let page = folder.read("run/report.html");
    let (_, rest) = page.split_once(r#"id="page-data">"#).unwrap();
    let data: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    let nodes = data["link"]["nodes"].as_array().unwrap();
    nodes.iter().map(|node| number(node, pointer)).collect()
}

#[test]
fn airtime_is_a_share_of_the_run_however_long_the_radio_goes_on_after_it() {
    // A15 never hears the last seal, so all stay on the air for five minutes more.
    let (folder, summary) = run("--duration 20s --link vhf-1200 --fault deaf:A15@10s");
    let (mut within_s, mut all_s) = (0.0, 0.0);
    for row in folder.read("run/air.csv").lines().skip(1) {
        let field = |index| row.split(',').nth(index).unwrap().parse::<f64>().unwrap();
        let (start_s, end_s) = (field(0), field(0) + field(2) / 1e3);
        within_s += end_s.clamp(0.0, 20.0) - start_s.clamp(0.0, 20.0);
        all_s += end_s - start_s;
    }
    assert!(all_s > 20.0, "the frames of {all_s} s fit in the run");
    let share = number(&summary, "/link/airtime_share");
    assert!(
        (share - within_s / 20.0).abs() < 1e-3,
        "{share} for {within_s} s"
    );
    // A recording times its frames only to the tick.
    let reviewed_s: f64 = reviewed(&folder, "/airtime_s").iter().sum();
    assert!(
        (reviewed_s - within_s).abs() < 0.5,
        "{reviewed_s} for {within_s}"
    );
}

#[test]
fn time_away_is_not_lag() {
    for fault in ["crash:A14@2m+60s", "wipe:A14@2m+60s", "late:A14@3m"] {
        let (folder, summary) = run(&format!("--duration 5m --fault {fault}"));
        let level_s = number(&summary, "/nodes/3/max_join_s") + 10.0;
        assert!(level_s < 60.0, "{fault}: {level_s}");
        for lag_s in [
            number(&summary, "/nodes/3/max_lag_s"),
            number(&summary, "/settle_lag_s/max"),
            reviewed(&folder, "/lag_s/max")[3],
        ] {
            assert!(
                (3.0..level_s).contains(&lag_s),
                "{fault}: {lag_s} of {level_s}"
            );
        }
    }
}

#[test]
fn executing_old_seals_again_to_heal_is_not_lag() {
    let (_, summary) = run("--duration 3m --fault corrupt:A14@100s");
    assert_eq!(summary["nodes"][3]["desyncs"], 1);
    // The usual 8 s, and 10 s more while a vehicle computer executes 110 s again.
    assert!(number(&summary, "/nodes/3/max_lag_s") < 18.0, "{summary}");
}

#[test]
fn restarted_node_that_cannot_catch_up_lags_from_its_restart() {
    let faults = "--fault crash:A14@60s+20s --fault deaf:A14@80s+50s";
    let (folder, summary) = run(&format!("--duration 4m {faults}"));
    for lag_s in [
        number(&summary, "/nodes/3/max_lag_s"),
        reviewed(&folder, "/lag_s/max")[3],
    ] {
        assert!((50.0..75.0).contains(&lag_s), "{lag_s}");
    }
}

//! A crashed vehicle's stand-in, as the other nodes record it.

use crate::rig::Run;

const SCENARIO: &str = r#"
duration = "5m"
radio = "vhf-4800"
terrain.size = "8 km"
unit = { name = "R", side = "red", platform = "truck", behaviour = "hold", at = [0, 1500] }

[[live]]
names = ["A11", "A12", "A13", "A14"]
platform = "tank"
formation = "line"
route = [[0, 0], [0, 1200]]
delay = "1h"
gunner = false
when_silent = "advance"
"#;

#[test]
fn crashed_vehicle_fights_on_and_its_crew_takes_it_back() {
    let run = Run::with_files(&[("s.toml", SCENARIO)], "s.toml --fault crash:A14@30s+180s");
    assert!(run.summary["identical"] == true && run.summary["converged"] == true);
    run.spm("export A11.spmrec --what events -o events.csv")
        .exits(0);
    let events = run.text("events.csv");
    let times_s = |what: &str| -> Vec<f64> {
        let rows = events.lines().filter(|row| row.contains(what));
        rows.map(|row| row.split(',').next().unwrap().parse().unwrap())
            .collect()
    };
    // The others stand still as well, but their nodes are there.
    let ([silent_s], [return_s]) = (&times_s(",silent,")[..], &times_s(",return,A14")[..]) else {
        panic!("{events}");
    };
    let fired_s = times_s(",fire,A14");
    assert!(!fired_s.is_empty() && fired_s.iter().all(|it| (silent_s..return_s).contains(&it)));

    run.spm("export A11.spmrec --what tracks -o tracks.csv")
        .exits(0);
    let tracks = run.text("tracks.csv");
    let north_m = |t_s: f64| -> f64 {
        let row = tracks
            .lines()
            .find(|row| row.starts_with(&format!("{t_s:.1},A14,")));
        row.unwrap().split(',').nth(3).unwrap().parse().unwrap()
    };
    assert!(north_m(*silent_s).abs() < 1.0 && north_m(return_s - 0.1) > 300.0);
    assert!(north_m(*return_s).abs() < 1.0 && north_m(299.0).abs() < 1.0);
    run.spm("explain A11.spmrec --entity A14 --at 150s")
        .exits(0)
        .says("advance");
    run.spm("explain A11.spmrec --entity A14 --at 290s")
        .exits(0)
        .says("A14 is crewed");
}

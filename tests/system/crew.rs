//! What a crew can do that needs no browser. tests/web has the rest.

use crate::rig::{Folder, assert_agreed};

/// A truck that drives off when it hears its word.
const WAITING: &str = r#"
duration = "1m"
radio = "vhf-2400"
terrain.size = "4 km"
live = { names = ["A11", "A12"], platform = "tank", at = [0, 0] }
unit = { name = "T", platform = "truck", side = "blue", behaviour = "wait", route = [[200, 0], [200, 1500]] }
behaviours.wait.option = [
  { when = { heard = "go" }, do.run = "travel" },
  { do.wait = "1s" },
]
"#;

#[test]
fn a_crews_order_word_crosses_the_radio_and_moves_a_unit() {
    let last_north_m = |orders: &[&str]| {
        let folder = Folder::new();
        folder.write("s.toml", WAITING);
        let mut run = folder.command("run s.toml --out run --json --loss 10%");
        let summary = run.args(orders).output().unwrap().stdout;
        assert_agreed(&serde_json::from_slice(&summary).unwrap());
        folder.spm("export run/A11.spmrec --what tracks -o out.csv");
        let tracks = folder.read("out.csv");
        let last = tracks.lines().rfind(|row| row.contains(",T")).unwrap();
        last.split(',').nth(3).unwrap().parse::<f64>().unwrap()
    };
    assert!(last_north_m(&[]) < 1.0);
    assert!(last_north_m(&["--order", "A12: signal go@10s"]) > 100.0);
}

#[test]
fn a_word_that_no_behaviour_knows_is_refused() {
    let folder = Folder::new();
    folder.write("s.toml", WAITING);
    for (scenario, cause) in [("s.toml", "`stop`"), ("gunnery", "no behaviour")] {
        let mut run = folder.command(&format!("run {scenario} --order"));
        let output = run.arg("signal stop@1s").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_seat_needs_a_vehicle() {
    let folder = Folder::with_scenario(1, "instructors = ['boss']");
    for (line, cause) in [
        ("play meeting --no-open", "no live vehicle"),
        ("play gunnery --no-open --as B9", "it has A11"),
        ("play small.toml --no-open --as boss", "boss has no vehicle"),
        (
            "node meeting --solo --crew 0",
            "--crew: host has no vehicle",
        ),
    ] {
        folder.spm(line).assert_refused(&[cause]);
    }
}

/// A tank's main gun is not for aircraft, and its machine gun rises to 60 degrees and reaches 900 m.
#[test]
fn scripted_gunner_fires_at_an_aircraft_only_with_a_weapon_that_bears() {
    let shots = |north_m: u32, altitude_m: u32| {
        let folder = Folder::new();
        let scenario = format!(
            r#"
            duration = "1m"
            terrain = {{ size = "4 km", relief = "0 m" }}
            live = {{ names = "A11", platform = "tank", at = [0, 0] }}
            [[unit]]
            name = "H"
            side = "red"
            platform = "helicopter"
            behaviour = "hold"
            rules = "hold"
            altitude = "{altitude_m} m"
            at = [0, {north_m}]
            "#
        );
        folder.write("s.toml", &scenario);
        let summary = folder.spm("run s.toml --out run --json").json(0);
        folder.spm("export run/A11.spmrec --what events -o out.csv");
        let events = folder.read("out.csv");
        assert!(events.contains(",sighted,A11,H,"), "{events}");
        assert!(!events.contains(",void,"), "{events}");
        summary["live_shots"].as_u64().unwrap()
    };
    assert!(shots(500, 100) > 0);
    assert_eq!(shots(1500, 100), 0);
    assert_eq!(shots(150, 500), 0);
    // It is within reach on the map, but not on the slant.
    assert_eq!(shots(800, 600), 0);
}

//! Wingmen on real nodes' worlds, over a lossy radio.

use std::collections::BTreeMap;

use crate::rig::{Folder, assert_agreed};

/// Three tanks follow one round bends of every size, and through a gap between two lakes.
const WINDING: &str = r#"
duration = "8m"
radio = "vhf-2400"
instructors = ["boss"]
terrain = { size = "8 km", relief = "20 m" }
cover = [
  { kind = "water", line = [[-3000, 1000], [230, 1000]], width = "100 m" },
  { kind = "water", line = [[370, 1000], [3000, 1000]], width = "100 m" },
]
unit = { name = "W", platform = "tank", count = 3, leader = "A11", formation = "wedge" }

[[live]]
names = ["A11"]
platform = "tank"
speed = "30 km/h"
route = [[0, -900], [0, -400], [400, -200], [-200, 100], [-200, 400], [300, 600], [300, 1300], [-300, 1500]]
"#;

fn exported(folder: &Folder, what: &str) -> Vec<Vec<String>> {
    let output = folder.spm(&format!("export run/boss.spmrec --what {what} -o out.csv"));
    assert_eq!(output.code, 0, "{}", output.stderr);
    let cells = |line: &str| line.split(',').map(String::from).collect();
    folder.read("out.csv").lines().skip(1).map(cells).collect()
}

#[test]
fn wingmen_stay_within_200_m_of_their_leader_on_a_winding_route_at_a_tenth_of_frames_lost() {
    for seed in 1..=5 {
        let folder = Folder::new();
        folder.write("s.toml", WINDING);
        let line = format!("run s.toml --out run --json --loss 10% --link-seed {seed}");
        assert_agreed(&folder.spm(&line).json(0));
        let mut moments = BTreeMap::<String, Vec<[f64; 2]>>::new();
        for row in exported(&folder, "tracks") {
            let position = [2, 3].map(|column| row[column].parse().unwrap());
            moments.entry(row[0].clone()).or_default().push(position);
        }
        // A live vehicle has a row for every tick, and the others for every second.
        moments.retain(|time, _| time.ends_with(".0"));
        assert_eq!(moments.len(), 8 * 60 + 1);
        assert!(moments.values().any(|all| all[0][1] > 1400.0));
        for (time, all) in moments {
            let distance_m = |it: &[f64; 2]| (it[0] - all[0][0]).hypot(it[1] - all[0][1]);
            assert_eq!(all.len(), 4);
            assert!(
                all.iter().all(|it| distance_m(it) < 200.0),
                "{time}: {all:?}"
            );
        }
    }
}

#[test]
fn commands_are_read_as_lines_and_the_export_says_what_each_was() {
    let folder = Folder::new();
    folder.write("s.toml", WINDING);
    let run = |orders: &[&str]| {
        let mut command = folder.command("run s.toml --out run --duration 30s");
        let orders = orders.iter().flat_map(|order| ["--order", order]);
        command.args(orders).output().unwrap()
    };
    let lines = [
        "A11: command W halt@5s",
        "A11: command W move 200 -900@6s",
        "A11: command W follow echelon-left@7s",
        "A11: command W hold-fire@8s",
        "A11: command W engage W-1@9s",
    ];
    assert!(run(&lines).status.success());
    let events = exported(&folder, "events");
    let told: Vec<_> = events.iter().map(|row| row.join(",")).collect();
    let expected = [
        "command,A11,W-1,halt",
        "command,A11,W-1,move",
        "command,A11,W-1,follow",
        "command,A11,W-1,hold-fire",
        "void,A11,,its target is no enemy",
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    assert!(
        told.iter()
            .zip(expected)
            .all(|(it, part)| it.contains(part)),
        "{told:?}"
    );

    for (line, cause) in [
        ("command W@1s", "command UNIT follow [FORMATION]"),
        ("command W hlat@1s", "Did you mean `halt`"),
        ("command W halt now@1s", "`command UNIT halt`"),
        ("command W follow vee@1s", "unknown formation `vee`"),
        ("command W move 5@1s", "`command UNIT move PLACE`"),
        ("command X halt@1s", "unknown unit `X`"),
    ] {
        let said = String::from_utf8(run(&[line]).stderr).unwrap();
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn bundled_wingmen_all_cross_the_river_and_nobody_is_stuck() {
    let summary = Folder::new().spm("run wingmen --json").json(0);
    assert_eq!(summary["objectives"][0]["passed"], true);
    assert_eq!(summary["sense"]["stuck"], 0);
}

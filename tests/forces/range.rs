//! A range: its targets, its scoring, and what the compiler refuses.

use spm_engine::model::{Action, EventKind, Order, Shot};
use spm_recording::scoring::{CrewScore, score_run};

use crate::rig::{Rig, distance_m, refusal};

const RANGE: &str = r#"
duration = "2m"
unit = [
  { name = "T1", side = "red", platform = "tank", behaviour = "travel", at = [0, 300] },
  { name = "T2", side = "red", platform = "truck", behaviour = "travel", route = [[100, 300], [900, 300]] },
  { name = "F2", side = "blue", platform = "ifv", behaviour = "travel", at = [-100, 300] },
]
terrain.size = "4 km"
live = { names = "A11", platform = "tank", at = [0, 0] }

[gunnery]
exposure = "30 s"
points = [{ within = "10 s", points = 100 }, { within = "20 s", points = 80 }]
penalty = { miss = 5, no_shoot = 60 }
pass = 70
qualify = { engagements = 2, total = 175 }

[[engagement]]
name = "one"
at = "10s"
targets = "T1"

[[engagement]]
name = "two"
at = "60s"
targets = ["F2", { unit = "T2", after = "5 s", exposure = "20 s" }]
"#;

enum Deed {
    Hit(&'static str),
    Miss(&'static str),
    Give(Order),
}
use Deed::*;

/// Plays the range until `end_s`, with each deed at its second.
fn play(deeds: &[(u32, Deed)], end_s: u32) -> (Rig, CrewScore) {
    let mut rig = Rig::from_text(RANGE);
    for (at_s, deed) in deeds {
        while rig.world.tick().0 + 1 < at_s * 10 {
            rig.step(&[]);
        }
        let shot = |name, up| {
            let (weapon, target, right) = (0, rig.id(name), 0);
            Action::Shot(Shot {
                weapon,
                target,
                right,
                up,
            })
        };
        let action = match *deed {
            Hit(name) => shot(name, 0),
            Miss(name) => shot(name, 20),
            Give(order) => Action::Order(order),
        };
        rig.apply(action, 0);
    }
    while rig.world.tick().0 < end_s * 10 {
        rig.step(&[]);
    }
    let crew = score_run(rig.image, &rig.events).remove(0);
    (rig, crew)
}

fn points(crew: &CrewScore) -> Vec<u32> {
    crew.engagements.iter().map(|it| it.points).collect()
}

fn ups_and_downs(rig: &Rig, name: &str) -> Vec<u32> {
    let own = rig
        .events
        .iter()
        .filter(|it| it.target == Some(rig.id(name)));
    let moves = own.filter(|it| matches!(it.kind, EventKind::Up | EventKind::Down));
    moves.map(|event| event.tick.0).collect()
}

#[test]
fn target_is_there_only_for_its_exposure_and_a_mover_runs_meanwhile() {
    let (rig, _) = play(&[], 80);
    assert_eq!(ups_and_downs(&rig, "T1"), [100, 400]);
    assert!(rig.world.entity(rig.id("T1")).is_none());
    let run_m = |name| {
        let (start, _) = rig.image.start_pose(rig.id(name)).unwrap();
        distance_m(start, rig.view(name).position)
    };
    assert!((40.0..90.0).contains(&run_m("T2")), "{}", run_m("T2"));
    assert_eq!(run_m("F2"), 0.0);
    let (rig, crew) = play(&[(5, Hit("T1")), (45, Hit("T1"))], 120);
    assert_eq!(ups_and_downs(&rig, "T2"), [650, 850]);
    assert_eq!((crew.points, crew.qualified), (0, Some(false)));
}

#[test]
fn target_falls_when_hit_and_earns_by_the_time_from_its_own_coming_up() {
    let (rig, crew) = play(&[(22, Hit("T1")), (74, Hit("T2"))], 120);
    assert_eq!(ups_and_downs(&rig, "T1"), [100, 222]);
    assert_eq!(crew.engagements[0].targets[0].hit_s, Some(12.2));
    assert_eq!((points(&crew), crew.qualified), (vec![80, 100], Some(true)));
}

#[test]
fn crew_needs_both_the_total_and_the_passes() {
    let slow = [(22, Hit("T1")), (76, Hit("T2"))];
    let (_, crew) = play(&slow, 120);
    assert_eq!(
        (crew.points, crew.passes, crew.qualified),
        (160, 2, Some(false))
    );
    let wild = [
        (11, Miss("T1")),
        (15, Hit("T1")),
        (62, Hit("F2")),
        (70, Hit("T2")),
    ];
    let (_, crew) = play(&wild, 120);
    assert_eq!((points(&crew), crew.passes), (vec![95, 40], 1));
    assert_eq!(crew.engagements[1].no_shoot_hits, 1);
}

#[test]
fn pause_does_not_count_against_a_crew() {
    let deeds = [
        (12, Give(Order::Pause)),
        (37, Give(Order::Resume)),
        (42, Hit("T1")),
    ];
    let (_, crew) = play(&deeds, 60);
    assert_eq!(crew.engagements[0].targets[0].hit_s, Some(7.2));
}

#[test]
fn run_that_stops_early_is_incomplete_and_not_failed() {
    let (_, crew) = play(&[(15, Hit("T1"))], 70);
    let passed: Vec<_> = crew.engagements.iter().map(|it| it.passed).collect();
    assert_eq!((passed, crew.qualified), (vec![Some(true), None], None));
}

#[test]
fn mistakes_in_a_range_are_named() {
    for (right, wrong, words) in [
        (
            r#"targets = "T1""#,
            r#"targets = "T9""#,
            "unknown unit `T9`",
        ),
        (
            r#"targets = "T1""#,
            r#"targets = "F2""#,
            "`F2` is a target already",
        ),
        (r#"targets = "T1""#, "targets = []", "needs a target"),
        (r#"at = "60s""#, r#"at = "30s""#, "in `one` until 40 s"),
        (r#"at = "60s""#, r#"at = "100s""#, "up until 130 s"),
        (
            r#"at = "60s""#,
            "at = \"60s\"\ncrew = \"T1\"",
            "unknown live vehicle",
        ),
        (r#"exposure = "30 s""#, "", "`exposure` is missing"),
        ("points = 80", "points = 180", "no more points"),
        ("pass = 70", "pass = 101", "at most 100"),
        ("total = 175", "total = 201", "at most 200 points"),
        ("engagements = 2", "engagements = 3", "only 2 engagements"),
        (
            "terrain.size",
            "reserves = \"T1\"\nterrain.size",
            "cannot be in `reserves`",
        ),
    ] {
        let text = RANGE.replace(right, wrong);
        let said = refusal(&text);
        assert!(said.contains(words), "{wrong}: {said}");
    }
}

#[test]
fn example_in_the_manual_is_a_range() {
    let (_, example) = include_str!("../../docs/gunnery.md")
        .split_once("```toml")
        .unwrap();
    let rig = Rig::from_text(example.split_once("```").unwrap().0);
    assert_eq!(rig.image.control().exposures.len(), 3);
}

//! Minefields and ditches: finding them, going round, and making and using lanes.

use spm_base::convert::{to_angle, to_vec2};
use spm_engine::EventKind::{Lane, Mine, MobilityKill, Obstacle};
use spm_engine::Side;
use spm_engine::model::{Action, Motion};

use crate::rig::{Rig, metres, refusal};

const MINES: &str = r#"spacing = "3 m", soft.catastrophic = "100%", light.catastrophic = "100%", heavy.catastrophic = "100%""#;

/// The map is 4 km wide. A11 is a live vehicle, at first far from the rest.
fn scenario(setting: &str, units: &str) -> String {
    format!(
        r#"
        duration = "30m"
        exercise.silence = "30m"
        terrain.size = "4 km"
        {setting}
        live = {{ names = "A11", platform = "tank", at = [-1500, -1500] }}
        unit = [{units}]
        "#
    )
}

fn unit(name: &str, platform: &str, more: &str) -> String {
    format!(r#"{{ name = "{name}", side = "blue", platform = "{platform}", {more} }},"#)
}

/// From edge to edge of the map, so that there is no way round.
fn belt(more: &str) -> String {
    format!(r#"minefield = {{ line = [[-2100, 0], [2100, 0]], {MINES}, {more} }}"#)
}

const DITCH: &str = "ditch = { line = [[-2100, 0], [2100, 0]], known_to = 'blue' }";
const NORTH: &str = r#"behaviour = "travel", route = [[0, -600], [0, 700]]"#;

/// Has A11 drive straight on from a place, by its records, for so long.
fn drive_live(rig: &mut Rig, from: [f64; 2], heading_deg: f64, speed_m_s: f64, seconds: u32) {
    let (position, heading) = (to_vec2(from), to_angle(heading_deg));
    rig.apply(Action::Motion(Motion::Fix { position, heading }), 0);
    let drive = |speed| {
        Action::Motion(Motion::Drive(spm_engine::model::Drive {
            speed,
            ..Default::default()
        }))
    };
    while f64::from(rig.view("A11").speed.to_milli()) < speed_m_s * 1000.0 {
        rig.apply(drive(1), 0);
    }
    for _ in 0..seconds / 10 {
        rig.run_s(10);
        rig.apply(drive(0), 0);
    }
}

#[test]
fn what_is_seen_is_reported_marked_and_gone_round_with_no_loss() {
    for obstacle in [
        format!(
            r#"minefield = {{ line = [[-300, 0], [300, 0]], seen_within = "200 m", {MINES} }}"#
        ),
        "ditch = { line = [[-300, 0], [300, 0]] }".into(),
    ] {
        let units = unit("T", "tank", &format!("count = 3, {NORTH}"))
            + &unit(
                "U",
                "truck",
                r#"behaviour = "travel", route = [[0, -1900], [0, 400]]"#,
            );
        let mut rig = Rig::from_text(&scenario(&obstacle, &units));
        assert!(rig.world.marked_obstacles(Side::Blue).is_empty());
        rig.run_s(600);
        assert_eq!(
            rig.of_kind(Obstacle).len(),
            1,
            "the truck has heard of it before it could see it"
        );
        assert!(
            rig.world.marked_obstacles(Side::Blue).has(0)
                && rig.world.marked_obstacles(Side::Red).is_empty()
        );
        assert!(rig.of_kind(Mine).is_empty());
        for name in ["T-1", "T-2", "T-3", "U"] {
            assert!(
                rig.place_m(name)[1] > 350.0,
                "{name} {:?}",
                rig.place_m(name)
            );
        }
    }
}

#[test]
fn mines_are_seen_from_less_far_by_night_and_buried_ones_not_at_all() {
    let seen_at_s = |setting: &str| {
        let mut rig = Rig::from_text(&scenario(setting, &unit("U", "truck", NORTH)));
        rig.run_s(200);
        rig.of_kind(Obstacle).first().map(|it| it.tick.0 / 10)
    };
    let seen = belt("seen_within = '400 m'");
    let (day, night) = (
        seen_at_s(&seen).unwrap(),
        seen_at_s(&format!("light = 'night'\n{seen}")).unwrap(),
    );
    assert!(night > day + 50, "{day} {night}");
    assert_eq!(seen_at_s(&belt("")), None);
}

#[test]
fn ditch_stops_vehicles_and_not_teams() {
    let units = unit("T", "tank", NORTH)
        + &unit(
            "I",
            "infantry",
            r#"behaviour = "travel", route = [[300, -200], [300, 200]]"#,
        );
    let mut rig = Rig::from_text(&scenario(DITCH, &units));
    rig.run_s(300);
    assert!(rig.place_m("T")[1] < -4.0 && rig.place_m("I")[1] > 150.0);
    assert_eq!(
        rig.events.iter().find_map(|it| it.why),
        Some(spm_engine::Failure::Ditch)
    );
}

#[test]
fn others_get_through_by_the_lane_of_a_plough_or_a_bridge_from_any_side_and_on_any_errand() {
    let aslant = format!(
        r#"minefield = {{ line = [[-2100, -700], [2100, 700]], known_to = "blue", {MINES} }}"#
    );
    for (obstacle, maker) in [
        (belt("known_to = 'blue'"), "engineer"),
        (aslant, "engineer"),
        (DITCH.into(), "bridge-layer"),
    ] {
        let units = unit("E", maker, NORTH)
            + &unit(
                "T",
                "tank",
                r#"count = 4, formation = "wedge", behaviour = "travel", route = [[-700, -900], [-600, 900]]"#,
            )
            + &unit(
                "U",
                "truck",
                r#"count = 3, behaviour = "move-in-formation", at = [600, -700], objective = [700, 900]"#,
            )
            + &unit(
                "A",
                "ifv",
                r#"count = 3, behaviour = "assault", at = [200, -1200], objective = [300, 1200]"#,
            )
            + &unit(
                "BACK",
                "tank",
                r#"behaviour = "travel", route = [[-300, 1900], [-300, -1200]]"#,
            );
        let mut rig = Rig::from_text(&scenario(&obstacle, &units));
        rig.run_s(900);
        assert_eq!(
            (rig.of_kind(Lane).len(), rig.of_kind(Mine).len()),
            (1, 0),
            "{obstacle}"
        );
        for id in rig.cgf() {
            let (name, north_m) = (
                rig.image.entity_name(id),
                metres(rig.world.entity(id).unwrap().position)[1],
            );
            let onward_m = if name == "BACK" { -north_m } else { north_m };
            assert!(
                onward_m > 600.0,
                "{obstacle}: {name} {:?}",
                rig.place_m(name)
            );
        }
    }
}

#[test]
fn wrong_tool_or_too_short_a_bridge_makes_no_lane() {
    let wide = "ditch = { line = [[-2100, 0], [2100, 0]], width = '30 m' }";
    for (obstacle, maker) in [
        (DITCH, "engineer"),
        (wide, "bridge-layer"),
        (&belt("known_to = 'blue'"), "bridge-layer"),
    ] {
        let mut rig = Rig::from_text(&scenario(obstacle, &unit("E", maker, NORTH)));
        rig.run_s(300);
        assert!(
            rig.of_kind(Lane).is_empty() && rig.place_m("E")[1] < 0.0,
            "{obstacle} {maker}"
        );
    }
}

#[test]
fn lane_whose_plough_is_lost_is_none_and_a_second_plough_makes_another() {
    let units = unit("E", "engineer", NORTH)
        + &unit(
            "F",
            "engineer",
            r#"behaviour = "travel", route = [[0, -1900], [0, 700]]"#,
        );
    let mut rig = Rig::from_text(&scenario(&belt("known_to = 'blue'"), &units));
    while rig.place_m("E")[1] < 0.0 {
        rig.run_s(1);
    }
    rig.give("kill E").unwrap();
    rig.run_s(500);
    assert_eq!((rig.count(Lane, "E"), rig.count(Lane, "F")), (0, 1));
    assert!(
        rig.place_m("F")[1] > 600.0 && rig.of_kind(Mine).is_empty(),
        "{:?}",
        rig.place_m("F")
    );
}

#[test]
fn wreck_in_a_lane_does_not_close_it() {
    let units = unit("E", "engineer", NORTH)
        + &unit(
            "T",
            "tank",
            r#"count = 3, behaviour = "travel", route = [[0, -1500], [0, 600]]"#,
        );
    let mut rig = Rig::from_text(&scenario(&belt("known_to = 'blue'"), &units));
    while rig.place_m("T-1")[1] < 0.0 {
        rig.run_s(1);
    }
    rig.give("kill T-1").unwrap();
    rig.run_s(300);
    assert!(
        rig.place_m("T-3")[1] > 450.0 && rig.of_kind(Mine).is_empty(),
        "{:?}",
        rig.place_m("T-3")
    );
}

#[test]
fn live_vehicle_is_safe_in_a_lane_and_not_beside_it() {
    for (obstacle, maker) in [
        (belt("known_to = 'blue'"), "engineer"),
        (DITCH.into(), "bridge-layer"),
    ] {
        for (east_m, is_safe) in [(5.0, true), (40.0, false)] {
            let mut rig = Rig::from_text(&scenario(&obstacle, &unit("E", maker, NORTH)));
            rig.run_s(300);
            drive_live(&mut rig, [east_m, -150.0], 0.0, 12.0, 30);
            assert!(rig.place_m("A11")[1] > 100.0);
            assert_eq!(
                rig.view("A11").damage.can_move(),
                is_safe,
                "{maker} {east_m}"
            );
        }
    }
}

#[test]
fn crew_that_sees_a_ditch_marks_it_and_one_that_drives_in_is_stuck() {
    let mut rig = Rig::from_text(&scenario(
        "ditch = { line = [[-2100, 0], [2100, 0]] }",
        &unit("E", "tank", "behaviour = 'hold', at = [1500, -1900]"),
    ));
    drive_live(&mut rig, [0.0, -400.0], 0.0, 10.0, 20);
    assert!(rig.world.marked_obstacles(Side::Blue).has(0) && rig.view("A11").damage.can_move());
    rig.run_s(30);
    assert_eq!(rig.of_kind(MobilityKill).len(), 1);
}

#[test]
fn crew_with_a_plough_makes_a_lane_if_it_drives_slowly() {
    for (speed_m_s, lanes) in [(2.0, 1), (9.0, 0)] {
        let text = scenario(&belt("known_to = 'blue'"), &unit("T", "tank", NORTH)).replacen(
            "\"tank\"",
            "\"engineer\"",
            1,
        );
        let mut rig = Rig::from_text(&text);
        drive_live(&mut rig, [300.0, -90.0], 0.0, speed_m_s, 100);
        assert_eq!(
            (rig.count(Lane, "A11"), rig.view("A11").is_destroyed()),
            (lanes, lanes == 0)
        );
        rig.run_s(300);
        assert_eq!(rig.place_m("T")[1] > 600.0, lanes == 1);
    }
}

#[test]
fn mistakes_in_obstacles_are_named() {
    for (setting, words) in [
        ("ditch = { width = '8 m' }", "`area` is missing"),
        ("ditch = { line = [[0, 0]] }", "2 to 32 different points"),
        (
            "ditch = { line = [[0, 0], [9, 9]], known_to = 'bleu' }",
            "unknown side `bleu`",
        ),
        (
            "ditch = { line = [[0, 0], [9, 9]], spacing = '9 m' }",
            "unknown key `spacing`",
        ),
    ] {
        let said = refusal(&scenario(setting, ""));
        assert!(said.contains(words), "{setting}: {said}");
    }
}

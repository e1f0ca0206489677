//! Computer-generated platforms, a few at a time.

use spm_engine::behaviour::Source;
use spm_engine::math::Speed;
use spm_engine::model::EventKind;

use crate::rig::{Rig, distance_m, metres};

/// A gun that never misses and always gives this kind of kill, 800 m north of a column of tanks
/// that drives east. `terrain` adds to the flat ground.
fn ambush(kill: &str, rounds: u32, terrain: &str) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain = {{ size = "8 km", {terrain} }}
        [platforms.sure-gun]
        length = "0.1 m"
        width = "0.1 m"
        height = "2 m"
        armour = "heavy"
        sensor = {{ range = "3 km", acuity = "100%" }}
        weapon = {{ range = "3 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = {rounds}, heavy = {{ {kill} = "100%" }} }}
        [[unit]]
        name = "gun"
        side = "red"
        platform = "sure-gun"
        behaviour = "hold"
        at = [0, 800]
        heading = "180 deg"
        [[unit]]
        name = "T"
        side = "blue"
        platform = "tank"
        count = 2
        spacing = "300 m"
        behaviour = "advance"
        route = [[0, 0], [3000, 0]]
        "#
    ))
}

#[test]
fn catastrophic_kill_stops_a_platform_for_good_and_the_next_leads_on_round_the_wreck() {
    let mut rig = ambush("catastrophic", 1, "");
    rig.run_s(15);
    let (wreck, fired) = (rig.view("T-1"), rig.count(EventKind::Fire, "T-1"));
    assert!(wreck.is_destroyed() && rig.count(EventKind::Kill, "gun") == 1);
    for _ in 0..1500 {
        rig.step(&[]);
        assert!(distance_m(rig.view("T-2").position, wreck.position) > 10.0);
    }
    assert_eq!(
        (rig.view("T-1"), rig.count(EventKind::Fire, "T-1")),
        (wreck, fired)
    );
    assert!(metres(rig.view("T-2").position)[0] > 200.0);
}

#[test]
fn mobility_kill_stops_a_platform_that_goes_on_firing() {
    let mut rig = ambush("mobility", 3, "");
    rig.run_s(20);
    let (stopped, fired) = (rig.view("T-1"), rig.count(EventKind::Fire, "T-1"));
    rig.run_s(60);
    assert_eq!(rig.count(EventKind::Hit, "gun"), 3);
    assert_eq!(rig.count(EventKind::MobilityKill, "gun"), 1);
    assert_eq!(rig.view("T-1").position, stopped.position);
    assert!(rig.count(EventKind::Fire, "T-1") > fired && !stopped.is_destroyed());
}

#[test]
fn firepower_kill_silences_a_platform_that_then_withdraws() {
    let mut rig = ambush("firepower", 1, "");
    rig.run_s(15);
    let fired = rig.count(EventKind::Fire, "T-1");
    rig.run_s(60);
    assert_eq!(rig.count(EventKind::FirepowerKill, "gun"), 1);
    assert_eq!(rig.count(EventKind::Fire, "T-1"), fired);
    // It goes in reverse, at 22 km/h.
    assert!(metres(rig.view("T-1").position)[1] < -330.0 && rig.aspect_deg("T-1", "gun") < 20.0);
}

#[test]
fn nobody_detects_or_fires_through_a_hill_until_it_is_passed() {
    let hill = r#"hill = { at = [0, 400], radius = "200 m", height = "40 m" }"#;
    let mut rig = ambush("mobility", 1, hill);
    rig.run_s(40);
    assert_eq!(rig.events, []);
    rig.run_s(400);
    assert_eq!(rig.events[0].kind, EventKind::Detect);
    assert_eq!(rig.count(EventKind::Fire, "gun"), 1);
}

/// A truck drives east, and out of the sight of a gun that is told to engage nothing.
#[test]
fn perception_stays_where_it_was_last_seen_and_is_then_forgotten() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        behaviours.watch.option = [{}]
        unit = [
          { name = "eye", side = "red", platform = "truck", behaviour = "watch", at = [0, 0] },
          { name = "car", side = "blue", platform = "truck", behaviour = "travel", speed = "10 m/s", route = [[900, 0], [3900, 0]] },
        ]"#,
    );
    rig.run_s(100);
    let held = rig.world.perceptions(rig.id("eye")).next().unwrap();
    assert_eq!((held.entity, held.source), (rig.id("car"), Source::Sensor));
    assert!((30..45).contains(&held.age_s));
    assert!((1440.0..1510.0).contains(&metres(held.place.position())[0]));
    assert!(metres(rig.view("car").position)[0] > 1800.0);
    rig.run_s(40);
    assert_eq!(rig.world.perceptions(rig.id("eye")).count(), 0);
}

#[test]
fn columns_pass_head_on_and_a_wedge_keeps_its_shape_round_a_corner() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        unit = [
          { name = "E", side = "blue", platform = "truck", count = 5, spacing = "25 m", behaviour = "travel", route = [[-500, 0], [500, 0]] },
          { name = "W", side = "blue", platform = "truck", count = 5, spacing = "25 m", behaviour = "travel", route = [[500, 0], [-500, 0]] },
          { name = "V", side = "blue", platform = "tank", count = 3, formation = "wedge", behaviour = "travel", route = [[0, 1000], [0, 1500], [700, 1500]] },
        ]"#,
    );
    rig.run_s(400);
    let expected = [
        ("E-1", [500.0, 0.0]),
        ("E-5", [400.0, 0.0]),
        ("W-5", [-400.0, 0.0]),
        ("V-1", [700.0, 1500.0]),
        ("V-2", [650.0, 1450.0]),
        ("V-3", [650.0, 1550.0]),
    ];
    for (name, [east_m, north_m]) in expected {
        let (view, at) = (rig.view(name), metres(rig.view(name).position));
        assert!(
            (at[0] - east_m).hypot(at[1] - north_m) < 22.0,
            "{name} is at {at:?}"
        );
        assert_eq!(view.speed, Speed::ZERO);
    }
}

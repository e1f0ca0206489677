//! Aircraft: how they fly, see and fight, and what is done about them.

use spm_base::convert::from_meters;
use spm_engine::EventKind::{Adjust, CallForFire, Detect, Fire, Hit, Jammed, Mine, Void};
use spm_engine::Failure;
use spm_engine::image::Cover;
use spm_engine::model::{Action, Shot};

use crate::rig::{Rig, distance_m, refusal};

/// A11 is a live tank, far from the rest unless they go to it.
fn scenario(setting: &str, units: &str) -> String {
    format!(
        r#"
        duration = "30m"
        exercise.silence = "30m"
        terrain.size = "20 km"
        {setting}
        live = {{ names = "A11", platform = "tank", at = [-9000, -9000] }}
        behaviours.stand.option.do.wait = "29m"
        unit = [{units}]
        "#
    )
}

fn altitude_m(rig: &Rig, name: &str) -> f64 {
    from_meters(rig.view(name).altitude)
}

fn height_m(rig: &Rig, name: &str) -> f64 {
    from_meters(rig.image.ground_height(rig.view(name).position)) + altitude_m(rig, name)
}

#[test]
fn aircraft_keep_their_altitude_and_their_limits_over_hills_water_and_mines() {
    let ground = r#"terrain.hill = [{ at = [0, 0], radius = "900 m", height = "150 m" }]
        cover = [{ kind = "water", line = [[-9000, -2500], [9000, -2500]], width = "300 m" }, { kind = "obstacle", line = [[-9000, 2500], [9000, 2500]], width = "300 m" }]
        minefield = { line = [[-900, 3000], [900, 3000]], spacing = "1 m", soft.catastrophic = "100%", known_to = "red" }"#;
    for (platform, top_m_s, climb_m_s, turn_deg_s) in
        [("helicopter", 69.5, 8.0, 30.0), ("drone", 36.2, 4.0, 8.0)]
    {
        let unit = format!(
            r#"{{ name = "H", side = "red", platform = "{platform}", behaviour = "travel", altitude = "60 m", speed = "400 km/h", route = [[0, -4000], [0, 4000], [3000, 4000]] }}"#
        );
        let mut rig = Rig::from_text(&scenario(ground, &unit));
        let (mut last, mut over_hill_m) = ((height_m(&rig, "H"), rig.view("H").heading), 0.0);
        rig.watch_s(400, |rig| {
            let (view, height) = (rig.view("H"), height_m(rig, "H"));
            let turned_deg = f64::from((view.heading - last.1).magnitude()) * 360.0 / 65536.0;
            assert!(f64::from(view.speed.to_milli()) <= top_m_s * 1000.0);
            assert!(
                (height - last.0).abs() <= climb_m_s / 10.0 + 0.05,
                "{platform} {}",
                height - last.0
            );
            assert!(turned_deg <= turn_deg_s / 10.0 + 0.01);
            assert!(
                (45.0..150.0).contains(&altitude_m(rig, "H")),
                "{platform} {}",
                altitude_m(rig, "H")
            );
            (last, over_hill_m) = ((height, view.heading), height.max(over_hill_m));
        });
        let [east, north] = rig.place_m("H");
        assert!(
            (east - 3000.0).hypot(north - 4000.0) < 450.0,
            "{platform} {east} {north}"
        );
        assert!(
            (altitude_m(&rig, "H") - 60.0).abs() < 1.0 && over_hill_m > height_m(&rig, "H") + 130.0
        );
        assert!(rig.of_kind(Mine).is_empty());
        assert_eq!(
            rig.view("H").speed.to_int(),
            if platform == "drone" { 19 } else { 0 }
        );
    }
}

#[test]
fn low_helicopter_slows_rather_than_fly_into_a_cliff() {
    let cliff = r#"terrain.hill = [{ at = [0, 0], radius = "250 m", height = "300 m" }]"#;
    let unit = r#"{ name = "H", side = "red", platform = "helicopter", behaviour = "travel", altitude = "15 m", speed = "250 km/h", route = [[0, -4000], [0, 3000]] }"#;
    let mut rig = Rig::from_text(&scenario(cliff, unit));
    rig.watch_s(300, |rig| {
        assert!(altitude_m(rig, "H") > 4.0, "{:?}", rig.place_m("H"))
    });
    assert!(rig.place_m("H")[1] > 2900.0);
}

#[test]
fn aeroplane_stays_on_the_map_and_goes_where_it_is_sent() {
    let unit = r#"{ name = "D", side = "red", platform = "drone", behaviour = "hold", at = [9900, 0], heading = "90 deg" }"#;
    let mut rig = Rig::from_text(&scenario("", unit));
    rig.run_s(60);
    rig.watch_s(100, |rig| assert!(rig.place_m("D")[0] < 9990.0));
    rig.give("move D 6000 2000").unwrap();
    rig.run_s(300);
    let [east, north] = rig.place_m("D");
    assert!(
        (east - 6000.0).hypot(north - 2000.0) < 450.0,
        "{east} {north}"
    );
}

const RIDGE: &str = r#"terrain.hill = [{ at = [0, 2400], radius = "400 m", height = "40 m" }]"#;

#[test]
fn ground_hides_a_low_helicopter_and_not_a_high_one_from_either_end() {
    for (altitude, is_seen) in [("10 m", false), ("90 m", true)] {
        let units = format!(
            r#"{{ name = "H", side = "red", platform = "helicopter", behaviour = "stand", altitude = "{altitude}", at = [0, 3000], heading = "180 deg" }},
               {{ name = "T", side = "blue", platform = "tank", behaviour = "stand", at = [0, 0] }}"#
        );
        let mut rig = Rig::from_text(&scenario(RIDGE, &units));
        rig.run_s(60);
        assert_eq!(
            [rig.count(Detect, "H") > 0, rig.count(Detect, "T") > 0],
            [is_seen; 2],
            "{altitude}"
        );
    }
}

#[test]
fn weapon_fires_only_at_what_it_is_for_and_within_its_elevation() {
    let fired = |weapon, altitude: &str| {
        let unit = format!(
            r#"{{ name = "H", side = "red", platform = "helicopter", behaviour = "stand", altitude = "{altitude}", at = [-9000, -8800] }}"#
        );
        let mut rig = Rig::from_text(&scenario("", &unit));
        let (from, target) = (rig.view("A11").position, rig.id("H"));
        let line = rig.world.sight(rig.id("A11"), from, target).unwrap();
        let shot = rig
            .world
            .aim(rig.id("A11"), from, weapon, line.azimuth, line.elevation);
        assert!(matches!(shot, Action::Shot(Shot { target: it, .. }) if it == target));
        rig.apply(shot, 0);
        rig.run_s(2);
        let struck_m = rig
            .of_kind(Hit)
            .first()
            .map(|it| it.place().unwrap().1.to_int());
        rig.of_kind(Void)
            .first()
            .map_or(Ok(struck_m), |it| Err(it.why.unwrap()))
    };
    assert!(
        matches!(fired(1, "100 m"), Ok(Some(100..=104))),
        "{:?}",
        fired(1, "100 m")
    );
    assert_eq!(fired(1, "600 m"), Err(Failure::OutOfElevation));
    assert_eq!(fired(0, "30 m"), Err(Failure::CannotEngage));
}

#[test]
fn helicopter_masks_rises_to_fire_and_sinks_and_is_in_view_for_only_part_of_the_time() {
    let units = r#"{ name = "H", side = "red", platform = "helicopter", behaviour = "helicopter", at = [1200, 7000], objective = [0, 0], heading = "190 deg" },
        { name = "T", side = "blue", platform = "tank", count = 4, formation = "line", behaviour = "stand", at = [0, 0] }"#;
    let mut kills = 0;
    for seed in 1..=3 {
        let mut rig = Rig::seeded(&scenario(RIDGE, units), seed);
        let mut in_view = Vec::new();
        rig.watch_s(420, |rig| {
            let ends = [("T-1", 2), ("H", 4)].map(|(name, top)| {
                (
                    rig.view(name).position,
                    rig.view(name).altitude + spm_engine::Meters::from_int(top),
                )
            });
            let has_fired = rig
                .events
                .last()
                .is_some_and(|it| it.kind == Fire && it.tick == rig.world.tick());
            assert!(!has_fired || distance_m(ends[0].0, ends[1].0) > 2400.0);
            in_view.push(rig.image.is_open(ends[0], ends[1]));
        });
        let shots: Vec<_> = rig
            .of_kind(Fire)
            .iter()
            .map(|it| it.tick.0 as usize)
            .collect();
        let fight = &in_view[shots[0]..*shots.last().unwrap()];
        let risings = fight.windows(2).filter(|it| !it[0] && it[1]).count();
        let share = fight.iter().filter(|&&it| it).count() as f64 / fight.len() as f64;
        assert!(
            risings >= 2 && share < 0.7,
            "seed {seed}: {risings} {share}"
        );
        kills += (1..=4)
            .filter(|it| rig.view(&format!("T-{it}")).damage.to_bits() != 0)
            .count();
    }
    assert!(kills >= 5, "{kills}");
}

const SEARCH: &str = r#"
  { name = "D", side = "red", platform = "drone", behaviour = "drone", altitude = "400 m", route = [[0, 6000], [0, -3000]] },
  { name = "G", side = "red", platform = "howitzer", count = 3, behaviour = "hold", at = [3000, 8000] },
  { name = "U", side = "blue", platform = "truck", count = 4, spacing = "30 m", behaviour = "stand", at = [900, 0] },"#;

fn trucks_harmed(rig: &Rig) -> usize {
    (1..=4)
        .filter(|it| rig.view(&format!("U-{it}")).damage.to_bits() != 0)
        .count()
}

#[test]
fn drone_finds_trucks_and_brings_shells_down_on_them() {
    let mut rig = Rig::from_text(&scenario("", SEARCH));
    rig.run_s(420);
    assert!(rig.count(CallForFire, "D") > 0 && rig.count(Adjust, "D") > 0);
    assert!(trucks_harmed(&rig) >= 2);
}

#[test]
fn jammer_brings_a_drone_down_before_it_has_called_unless_it_is_switched_off() {
    for is_on in [true, false] {
        let jammer = r#"{ name = "J", side = "blue", platform = "jammer", behaviour = "jam", at = [0, -5000] }"#;
        let mut rig = Rig::from_text(&scenario(
            &format!("behaviours.jam.option.do.jammer = {is_on}"),
            &format!("{SEARCH} {jammer}"),
        ));
        rig.run_s(420);
        assert_eq!(
            (rig.count(Jammed, "J") > 0, rig.view("D").is_destroyed()),
            (is_on, is_on)
        );
        assert_eq!(
            (altitude_m(&rig, "D") == 0.0, trucks_harmed(&rig) == 0),
            (is_on, is_on)
        );
    }
}

#[test]
fn air_defence_shoots_down_both_and_their_wrecks_fall() {
    for platform in ["helicopter", "drone"] {
        let units = format!(
            r#"{{ name = "H", side = "red", platform = "{platform}", behaviour = "travel", altitude = "300 m", route = [[0, 7000], [0, -7000]] }},
               {{ name = "AD", side = "blue", platform = "air-defence", behaviour = "air-defence", with.task = "hold", at = [500, 0] }}"#
        );
        for seed in 1..=3 {
            let mut rig = Rig::seeded(&scenario("", &units), seed);
            rig.run_s(400);
            let view = rig.view("H");
            assert!(!view.damage.can_move(), "{platform} {seed}");
            assert_eq!((view.altitude.to_bits(), view.speed.to_bits()), (0, 0));
        }
    }
}

#[test]
fn halted_unit_gets_under_trees_from_a_drone_which_then_loses_it() {
    let wood = r#"cover = { kind = "forest", area = { at = [250, 0], radius = "120 m" } }"#;
    let units = r#"{ name = "D", side = "red", platform = "drone", behaviour = "hold", altitude = "800 m", at = [0, 700] },
        { name = "T", side = "blue", platform = "tank", count = 2, behaviour = "hold", at = [0, 0] }"#;
    let mut rig = Rig::from_text(&scenario(wood, units));
    rig.run_s(300);
    for name in ["T-1", "T-2"] {
        assert_eq!(
            rig.image.cover_at(rig.view(name).position),
            Cover::Forest,
            "{name}"
        );
    }
    assert!(rig.count(Detect, "D") > 0);
    assert_eq!(rig.world.perceptions(rig.id("D")).count(), 0);
}

#[test]
fn shells_pass_beneath_a_helicopter_and_it_sees_over_smoke() {
    let units = r#"{ name = "H", side = "red", platform = "helicopter", behaviour = "stand", altitude = "200 m", at = [0, 0] },
        { name = "U", side = "red", platform = "tank", behaviour = "stand", at = [0, -100] },
        { name = "T", side = "blue", platform = "tank", behaviour = "stand", at = [0, 1500], heading = "180 deg" },
        { name = "M", side = "blue", platform = "mortar", count = 3, behaviour = "stand", at = [0, 2000] }"#;
    let mut rig = Rig::from_text(&scenario("", units));
    for line in ["fire-mission M 0 0", "fire-mission M 0 700 smoke"] {
        rig.give(line).unwrap();
    }
    rig.run_s(110);
    assert!(
        rig.of_kind(Hit)
            .iter()
            .all(|it| it.target != Some(rig.id("H")))
    );
    assert_eq!(
        ["H", "U"].map(|it| rig.world.shows(rig.id(it), 0, rig.id("T"))),
        [true, false]
    );
}

#[test]
fn mistakes_about_aircraft_are_named() {
    let unit = r#"{ name = "H", side = "red", platform = "helicopter", behaviour = "stand", altitude = "60 m", at = [0, 0] }"#;
    for (right, wrong, words) in [
        (
            "\"helicopter\"",
            "\"tank\"",
            "only a platform with a `rotary` or a `fixed-wing` mover has an altitude",
        ),
        (
            "\"tank\"",
            "\"drone\"",
            "a live vehicle cannot be an aircraft",
        ),
        ("60 m", "9 km", "8000"),
    ] {
        let said = refusal(&scenario("", unit).replacen(right, wrong, 1));
        assert!(said.contains(words), "{wrong}: {said}");
    }
}

//! Rounds in flight, hit and kill tables, suppression and mines.

use spm_compiler::Kind;
use spm_engine::model::EventKind::{self, Fire, Hit, Kill, Mine, Miss, MobilityKill};
use spm_engine::model::{Action, EntityId, Shot};

use crate::rig::{Rig, metres};

const TRUE_WEAPON: &str =
    r#"range = "3 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 999"#;

/// A live vehicle whose weapon has these further keys, and what it has to fire at.
fn range(weapon: &str, units: &str) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "8 km"
        exercise.silence = "10m"
        live = {{ names = "A11", platform = "firer", at = [0, 0] }}
        platforms.firer = {{ length = "5 m", width = "3 m", height = "2 m", weapon = {{ {TRUE_WEAPON}, {weapon} }} }}
        platforms.gun = {{ length = "5 m", width = "3 m", height = "2 m", sensor = {{ range = "3 km", acuity = "100%" }}, weapon = {{ {TRUE_WEAPON}, soft.mobility = "1%" }} }}
        platforms.killer = {{ length = "5 m", width = "3 m", height = "2 m", sensor = {{ range = "3 km", acuity = "100%" }}, weapon = {{ {TRUE_WEAPON}, soft.catastrophic = "100%" }} }}
        unit = {{ name = "T", side = "red", {units} }}"#
    ))
}

fn shoot(rig: &mut Rig) -> Vec<EventKind> {
    let target = rig.id("T");
    rig.apply(
        Action::Shot(Shot {
            weapon: 0,
            target,
            right: 0,
            up: 0,
        }),
        0,
    )
}

fn truck(place: &str) -> String {
    format!(r#"platform = "truck", behaviour = "travel", {place}"#)
}

#[test]
fn round_takes_its_time_of_flight_and_keeps_its_number() {
    let weapon = r#"speed = "500 m/s", soft.catastrophic = "100%""#;
    let mut rig = range(weapon, &truck("at = [0, 2000]"));
    assert_eq!(shoot(&mut rig), [Fire]);
    rig.run_s(5);
    let told = rig
        .events
        .iter()
        .filter(|it| it.source == Some(EntityId(0)));
    let told: Vec<_> = told.map(|it| (it.kind, it.tick.0, it.cause)).collect();
    assert_eq!(told, [(Fire, 1, 1), (Hit, 41, 1), (Kill, 41, 1)]);
}

#[test]
fn rounds_that_find_no_room_in_the_air_arrive_at_once_and_are_counted() {
    let mut rig = range(r#"speed = "10 m/s""#, &truck("at = [0, 2000]"));
    for _ in 0..20 {
        shoot(&mut rig);
    }
    assert_eq!((rig.world.rounds_hurried(), rig.count(Hit, "A11")), (4, 4));
    rig.run_s(201);
    assert_eq!(rig.count(Hit, "A11"), 20);
}

#[test]
fn missile_misses_if_its_gunner_is_killed_while_it_flies() {
    let outcome = |is_guided: bool| {
        let weapon = format!(r#"speed = "50 m/s", guided = {is_guided}"#);
        let mut rig = range(
            &weapon,
            r#"platform = "killer", behaviour = "hold", at = [0, 1000]"#,
        );
        shoot(&mut rig);
        rig.run_s(30);
        assert!(rig.view("A11").is_destroyed());
        [Hit, Miss].map(|kind| rig.count(kind, "A11"))
    };
    assert_eq!([outcome(false), outcome(true)], [[1, 0], [0, 1]]);
}

#[test]
fn hit_table_goes_by_range_and_motion() {
    let hits_of_400 = |place: &str| {
        let weapon = r#"least_range = "100 m", hit = { by_range = ["100%", "80%", "0%"], target_moving = "50%" }"#;
        let mut rig = range(weapon, &truck(place));
        rig.run_s(10);
        (0..400).filter(|_| shoot(&mut rig).contains(&Hit)).count()
    };
    assert_eq!(hits_of_400("at = [0, 50]"), 0);
    assert!((295..345).contains(&hits_of_400("at = [0, 1500]")));
    assert!((130..190).contains(&hits_of_400("at = [0, 2250]")));
    assert!((130..190).contains(&hits_of_400("route = [[-150, 1500], [900, 1500]]")));
}

#[test]
fn kill_table_goes_by_range_and_aspect() {
    let kills_of_200 = |north_m: u32, heading_deg: u32| {
        let weapon = r#"soft.catastrophic = "50%", kill = { by_range = ["150%", "50%"], front = "0%", rear = "200%" }"#;
        let place = format!(r#"at = [0, {north_m}], heading = "{heading_deg} deg""#);
        let image = range(weapon, &truck(&place)).image;
        (0..200)
            .filter(|&seed| shoot(&mut Rig::new(image, seed)).contains(&Kill))
            .count()
    };
    assert_eq!([kills_of_200(1500, 180), kills_of_200(1400, 0)], [0, 200]);
    assert!((80..120).contains(&kills_of_200(1500, 90)));
    assert!((32..70).contains(&kills_of_200(2990, 90)));
}

#[test]
fn near_misses_pin_a_soft_gun_down_until_they_stop() {
    let weapon = r#"suppression = "8 s", hit.by_range = "0%""#;
    let mut rig = range(
        weapon,
        r#"platform = "gun", behaviour = "hold", at = [0, 1000]"#,
    );
    rig.run_s(30);
    let before = rig.count(Fire, "T");
    for _ in 0..12 {
        shoot(&mut rig);
        rig.run_s(5);
    }
    assert!(before > 0 && rig.count(Fire, "T") == before);
    rig.run_s(10);
    assert!(rig.count(Fire, "T") > before);
}

#[test]
fn mines_stop_those_who_drive_into_them_and_nobody_else() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        areas.belt.corners = [[-100, 300], [100, 300], [100, 600], [-100, 600]]
        minefield = { area = "belt", spacing = "20 m", heavy.mobility = "100%" }
        unit = [
          { name = "into", side = "blue", platform = "tank", behaviour = "travel", route = [[0, 0], [0, 900]] },
          { name = "past", side = "blue", platform = "tank", behaviour = "travel", route = [[200, 0], [200, 900]] },
          { name = "parked", side = "blue", platform = "tank", behaviour = "travel", at = [80, 500] },
        ]"#,
    );
    rig.run_s(240);
    let told = rig.events.iter().filter(|it| it.source.is_none());
    let told: Vec<_> = told.map(|it| (it.kind, it.target)).collect();
    assert_eq!(
        told,
        [Mine, MobilityKill].map(|kind| (kind, Some(rig.id("into"))))
    );
    assert!((300.0..450.0).contains(&metres(rig.view("into").position)[1]));
    assert!(metres(rig.view("past").position)[1] > 850.0);
}

#[test]
fn examples_in_the_platform_reference_compile_together() {
    let blocks = include_str!("../../docs/platforms.md")
        .split("```toml")
        .skip(1);
    let text: String = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    assert_eq!(Rig::from_text(&text).image.theatre().obstacles.len(), 1);
}

#[test]
fn every_bundled_platform_compiles_and_says_that_it_is_notional() {
    let platforms = spm_compiler::catalogue()
        .unwrap()
        .into_iter()
        .filter(|it| it.kind == Kind::Platform);
    for entry in platforms {
        range(
            "guided = false",
            &format!(
                r#"platform = "{}", behaviour = "hold", at = [0, 900]"#,
                entry.name
            ),
        )
        .run_s(30);
        assert!(entry.card.purpose.contains("notional"), "{}", entry.name);
    }
}

#[test]
fn gunner_passes_over_a_tank_that_it_cannot_harm_for_a_truck_that_it_can() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        unit = [
          { name = "car", side = "blue", platform = "scout-car", behaviour = "hold", at = [0, 0] },
          { name = "tank", side = "red", platform = "tank", behaviour = "travel", at = [0, 300] },
          { name = "truck", side = "red", platform = "truck", behaviour = "travel", at = [200, 900] },
        ]"#,
    );
    rig.run_s(60);
    let shots = rig.events.iter().filter(|it| it.kind == Fire);
    let mut targets: Vec<_> = shots.map(|it| it.target).collect();
    targets.dedup();
    assert_eq!(targets, [Some(rig.id("truck"))]);
}

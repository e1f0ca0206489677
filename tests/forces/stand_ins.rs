//! A silent vehicle's clone passes to a behaviour, and its crew takes it back.

use spm_base::units::point;
use spm_compiler::Overrides;
use spm_engine::math::{Angle, Speed};
use spm_engine::model::EventKind::{Detect, Fire, Return, Silent};
use spm_engine::model::{Action, Drive, EntityId, Motion, Order};
use spm_engine::world::World;

use crate::rig::{Rig, bundled, metres, open};

const A11: EntityId = EntityId(0);

/// Two tanks abreast, on a route that goes north and then east, and a truck beyond its end.
fn scenario(when_silent: &str) -> String {
    format!(
        r#"
        radio = "lan"
        duration = "30m"
        terrain.size = "12 km"
        unit = {{ name = "R", side = "red", platform = "truck", behaviour = "hold", at = [4000, 1000] }}
        [[live]]
        names = ["A11", "A12"]
        platform = "tank"
        formation = "line"
        route = [[0, 0], [0, 1000], [3000, 1000]]
        {when_silent}
        "#
    )
}

fn rig(when_silent: &str) -> Rig {
    Rig::from_text(&scenario(when_silent))
}

fn place(rig: &mut Rig, at: [f64; 2]) {
    rig.apply(Action::Motion(Motion::fix(point(at), Angle::QUARTER)), 0);
}

#[test]
fn stand_in_senses_drives_and_fights_where_a_plain_clone_halts() {
    let [mut plain, mut taken] = ["", r#"when_silent = "advance""#].map(rig);
    for rig in [&mut plain, &mut taken] {
        rig.run_s(39);
        assert_eq!(metres(rig.view("A11").position), [0.0, 0.0]);
        rig.run_s(3);
        assert_eq!(rig.count(Silent, "A11"), 1);
    }
    assert!(taken.view("A11").speed > Speed::ZERO);
    plain.run_s(900);
    taken.run_s(900);
    assert_eq!(metres(plain.view("A11").position), [0.0, 0.0]);
    assert_eq!(plain.events.len(), 2);
    // Each keeps to its own lane: A12's is 50 m to the right.
    for (name, lane_m) in [("A11", 1000.0), ("A12", 950.0)] {
        let [east_m, north_m] = metres(taken.view(name).position);
        assert!(
            east_m > 2900.0 && (north_m - lane_m).abs() < 10.0,
            "{east_m} {north_m}"
        );
    }
    let both = |kind| taken.count(kind, "A11") + taken.count(kind, "A12");
    assert!(both(Detect) > 0 && both(Fire) > 0 && taken.view("R").is_destroyed());
}

#[test]
fn stand_in_takes_up_the_route_from_where_the_crew_left_it() {
    let mut rig =
        rig(r#"when_silent = { behaviour = "advance", speed = "10 km/h", rules = "hold" }"#);
    place(&mut rig, [500.0, 1000.0]);
    rig.run_s(40 + 100);
    let [east_m, north_m] = metres(rig.view("A11").position);
    assert!(
        (700.0..790.0).contains(&east_m) && (north_m - 1000.0).abs() < 5.0,
        "{east_m}"
    );
    rig.run_s(1500);
    assert!(rig.count(Detect, "A11") > 0 && rig.count(Fire, "A11") == 0);
}

#[test]
fn stand_in_runs_its_behaviour_with_its_arguments() {
    let fires_within = |range: &str| {
        let with = format!(r#"with.range = "{range}""#);
        let mut rig = rig(&format!(
            r#"when_silent = {{ behaviour = "hold", {with} }}"#
        ));
        place(&mut rig, [3200.0, 1000.0]);
        rig.run_s(200);
        rig.count(Fire, "A11") > 0
    };
    assert_eq!(["500 m", "1 km"].map(fires_within), [false, true]);
}

#[test]
fn crew_takes_its_clone_back_on_a_track_that_was_never_touched() {
    let [mut plain, mut taken] = ["", r#"when_silent = "advance""#].map(rig);
    let drive = Drive {
        speed: 5,
        ..Drive::default()
    };
    for rig in [&mut plain, &mut taken] {
        place(rig, [1200.0, 1000.0]);
        rig.apply(Action::Motion(Motion::Drive(drive)), 0);
        rig.run_s(58);
    }
    assert_ne!(taken.view("A11"), plain.view("A11"));
    let before = taken.events.len();
    for _ in 0..10 {
        for rig in [&mut plain, &mut taken] {
            rig.apply(Action::Motion(Motion::Continue), 0);
            rig.run_s(10);
        }
        assert_eq!(taken.view("A11"), plain.view("A11"));
    }
    let own = taken.events[before..]
        .iter()
        .filter(|it| it.source == Some(A11));
    assert_eq!(own.map(|it| it.kind).collect::<Vec<_>>(), [Return]);
    assert_eq!(taken.world.perceptions(A11).count(), 0);
    let left_at = taken.view("A11").position;
    taken.run_s(90);
    assert!(taken.count(Silent, "A11") == 2 && taken.view("A11").position != left_at);
}

#[test]
fn stand_in_stops_when_destroyed_and_never_drives_off_the_map() {
    let mut rig = rig(r#"when_silent = "advance""#);
    place(&mut rig, [7000.0, 0.0]);
    rig.run_s(60);
    assert!(rig.view("A12").speed > Speed::ONE);
    rig.apply(Action::Order(Order::Kill(rig.id("A12"))), 0);
    let wreck = rig.view("A12").position;
    rig.run_s(60);
    assert_eq!(rig.view("A12").position, wreck);
    assert_eq!(metres(rig.view("A11").position), [7000.0, 0.0]);
    rig.apply(Action::Order(Order::Revive(rig.id("A12"))), 0);
    rig.run_s(20);
    assert_ne!(rig.view("A12").position, wreck);
}

#[test]
fn snapshot_holds_all_of_a_stand_in() {
    let [mut first, mut second] = [r#"when_silent = "advance""#; 2].map(rig);
    place(&mut first, [2500.0, 1000.0]);
    for _ in 0..30 {
        second.world.reset(&crate::rig::start(second.image, 9));
        second.world.restore(&first.snapshot()).unwrap();
        first.run_s(7);
        second.run_s(7);
        assert_eq!(first.world.digest(), second.world.digest());
    }
    assert!(first.count(Fire, "A11") > 0);
}

#[test]
fn company_with_stand_ins_stays_within_a_worlds_budget() {
    let text = spm_scenarios::find(spm_compiler::Kind::Scenario, "company").unwrap();
    let text = text.replace("[[live]]", "[[live]]\nwhen_silent = \"advance\"");
    let compiled = spm_compiler::from_text("company", &text, &Overrides::default());
    let image = open(compiled.unwrap().bytes);
    assert_eq!(image.stand_ins().iter().flatten().count(), 14);
    assert!(bundled("company").stand_ins().is_empty());
    assert!(World::memory_needed(image).max(World::snapshot_capacity(image)) <= 96 * 1024);
}

#[test]
fn mistakes_in_when_silent_are_named() {
    for (key, words) in [
        (r#"when_silent = "advanse""#, "advanse"),
        (
            r#"when_silent = { rules = "free" }"#,
            "`behaviour` is missing",
        ),
        (
            r#"when_silent = { behaviour = "hold", with.rang = "1 km" }"#,
            "rang",
        ),
        ("when_silent = true", "expected text"),
    ] {
        let compiled = spm_compiler::from_text("test", &scenario(key), &Overrides::default());
        let problems = format!("{:?}", compiled.unwrap_err());
        assert_eq!(problems.matches("test.toml:11").count(), 1, "{problems}");
        assert!(problems.contains(words), "{problems}");
    }
}

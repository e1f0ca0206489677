//! Live vehicles: their records, their shots and their silences.

use spm_base::units::{angle, point};
use spm_engine::math::{Angle, Speed, Vec2};
use spm_engine::model::EventKind::{Fire, Gap, Hit, Kill, Miss, Return, Silent, Void};
use spm_engine::model::{Action, BlindShot, Drive, EntityId, Motion, Record, Shot, StationSet};

use crate::rig::{Rig, metres, start};

const A11: EntityId = EntityId(0);

/// A11 stands on the side of a hill. Two targets are 2 km north of it, down on the plain and 12 m
/// apart, and a third is behind the hill.
fn range() -> Rig {
    Rig::from_text(
        r#"
        radio = "lan"
        instructors = ["EXCON"]
        terrain = { size = "8 km", hill = { at = [0, -600], radius = "600 m", height = "150 m" } }
        live = { names = ["A11"], platform = "marksman", at = [0, 0] }
        unit = [
          { name = "left", side = "red", platform = "truck", behaviour = "hold", at = [0, 2000] },
          { name = "right", side = "red", platform = "truck", behaviour = "hold", at = [12, 2000] },
          { name = "hidden", side = "red", platform = "truck", behaviour = "hold", at = [0, -2000] },
        ]
        [platforms.marksman]
        length = "7 m"
        width = "3 m"
        height = "2.5 m"
        weapon = { range = "3 km", dispersion = "0.05 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 3, soft.catastrophic = "100%" }
        "#,
    )
}

fn shot_at(target: EntityId, weapon: u8) -> Action {
    Action::Shot(Shot {
        weapon,
        target,
        right: 0,
        up: 0,
    })
}

fn drive_off(rig: &mut Rig) {
    let drive = Drive {
        speed: 20,
        ..Drive::default()
    };
    rig.apply(Action::Motion(Motion::Drive(drive)), 0);
}

#[test]
fn gun_line_down_a_slope_picks_its_target_at_two_kilometres() {
    let mut rig = range();
    // Worked out apart from the engine: the muzzle is 2.5 m up, and a truck's centre 1.5 m.
    let drop_m = 150.0 * (-1.0f64).exp() + 2.5 - 1.5;
    let elevation = angle(-(drop_m / 2000.0).atan().to_degrees());
    let azimuth = angle((12.0f64 / 2000.0).atan().to_degrees());
    let seen = rig.world.sight(A11, Vec2::ZERO, rig.id("right")).unwrap();
    assert!(
        (seen.elevation - elevation).magnitude() <= 2 && (seen.azimuth - azimuth).magnitude() <= 1
    );
    assert_eq!(seen.range.to_int(), 2000);

    let aim = |right_deg, up_deg| {
        rig.world.aim(
            A11,
            Vec2::ZERO,
            0,
            azimuth + angle(right_deg),
            elevation + angle(up_deg),
        )
    };
    let (wide, high, level, true_line) =
        (aim(0.07, 0.0), aim(0.0, 0.07), aim(0.0, 1.6), aim(0.0, 0.0));
    assert!(matches!(
        wide,
        Action::Shot(Shot {
            right: 9..=11,
            up: -2..=2,
            ..
        })
    ));
    assert!(matches!(
        high,
        Action::Shot(Shot {
            right: -1..=1,
            up: 8..=12,
            ..
        })
    ));
    assert!(matches!(level, Action::BlindShot(_)));
    assert_eq!(rig.apply(wide, 0), [Fire, Miss]);
    assert_eq!(rig.apply(high, 0), [Fire, Miss]);
    assert_eq!(rig.apply(true_line, 0), [Fire, Hit, Kill]);
    assert!(rig.view("right").is_destroyed() && !rig.view("left").is_destroyed());
}

#[test]
fn shot_at_what_a_hill_masks_is_blind_and_only_uses_a_round() {
    let mut rig = range();
    assert_eq!(rig.world.sight(A11, Vec2::ZERO, rig.id("hidden")), None);
    let action = rig.world.aim(A11, Vec2::ZERO, 0, Angle::HALF, angle(-1.6));
    assert!(matches!(
        action,
        Action::BlindShot(BlindShot {
            azimuth: Angle::HALF,
            ..
        })
    ));
    assert_eq!(rig.apply(action, 0), [Fire, Miss]);
    assert_eq!(rig.world.rounds(EntityId(0), 0), 2);
}

#[test]
fn late_shot_is_void_and_keeps_its_number() {
    let [mut prompt, mut late] = [range(), range()];
    let [left, right] = ["left", "right"].map(|name| shot_at(late.id(name), 0));
    prompt.run_s(20);
    late.run_s(20);
    assert_eq!(prompt.apply(left, 150), [Fire, Hit, Kill]);
    assert_eq!(late.apply(left, 151), [Void]);
    assert!(!late.view("left").is_destroyed() && late.world.rounds(EntityId(0), 0) == 3);
    prompt.apply(right, 0);
    late.apply(right, 10);
    assert!(
        prompt
            .events
            .last()
            .unwrap()
            .is_same(late.events.last().unwrap())
    );
}

#[test]
fn shots_that_are_not_allowed_are_void() {
    let mut rig = range();
    let left = rig.id("left");
    for shot in [
        shot_at(left, 1),
        shot_at(EntityId(0), 0),
        shot_at(EntityId(900), 0),
    ] {
        assert_eq!(rig.apply(shot, 0), [Void]);
    }
    let firsts = [(); 4].map(|()| rig.apply(shot_at(left, 0), 0)[0]);
    assert_eq!(firsts, [Fire, Fire, Fire, Void]);
    let from_instructor = Record {
        sender: rig.image.station_named("EXCON").unwrap(),
        stamp: rig.world.tick(),
        action: shot_at(left, 0),
    };
    rig.step(&[from_instructor]);
    assert_eq!(
        rig.events.last().map(|e| (e.kind, e.source)),
        Some((Void, None))
    );
}

#[test]
fn silent_clone_halts_and_returns_to_its_track() {
    let mut rig = range();
    drive_off(&mut rig);
    rig.run_s(39);
    assert!(rig.view("A11").speed > Speed::ONE && rig.count(Silent, "A11") == 0);
    rig.run_s(1);
    let halted = rig.view("A11");
    rig.run_s(10);
    assert!(halted.is_silent && halted.speed == Speed::ZERO && rig.view("A11") == halted);
    assert_eq!(rig.count(Silent, "A11"), 1);
    assert_eq!(rig.apply(Action::Joined, 0), [Gap]);
    assert_eq!(rig.apply(Action::Motion(Motion::Continue), 0), [Return]);
    let [halted_m, now_m] = [halted, rig.view("A11")].map(|view| metres(view.position)[1]);
    assert!((now_m / halted_m - 502.0 / 400.0).abs() < 0.01);
}

#[test]
fn vehicle_outside_the_roster_is_absent_until_its_fix() {
    let mut rig = range();
    let mut start = start(rig.image, 1);
    start.roster = StationSet::default();
    rig.world.reset(&start);
    rig.run_s(60);
    assert_eq!(rig.apply(shot_at(rig.id("left"), 0), 0), [Void]);
    assert_eq!(
        (rig.world.entity(EntityId(0)), rig.count(Silent, "A11")),
        (None, 0)
    );
    rig.apply(
        Action::Motion(Motion::fix(point([5.0, 7.0]), Angle::HALF)),
        30,
    );
    assert_eq!(metres(rig.view("A11").position), [5.0, 7.0]);
}

#[test]
fn clone_off_the_map_is_left_alone_and_a_killed_one_rolls_on_but_cannot_fire() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "1024 m"
        live = { names = ["A11"], platform = "tank", at = [0, 0] }
        unit = { name = "R", side = "red", platform = "tank", count = 4, behaviour = "hold", at = [0, 300] }
        "#,
    );
    let fix = |east_m| Action::Motion(Motion::fix(point([east_m, 0.0]), Angle::HALF));
    rig.apply(fix(520.0), 0);
    rig.run_s(30);
    assert!(rig.view("A11").is_off_map && rig.events.is_empty());
    assert_eq!(rig.apply(shot_at(rig.id("R-1"), 0), 0), [Void]);
    rig.apply(fix(0.0), 0);
    rig.run_s(300);
    assert!(rig.view("A11").is_destroyed());
    drive_off(&mut rig);
    rig.run_s(10);
    assert!(metres(rig.view("A11").position)[1] < -20.0);
    assert_eq!(rig.apply(shot_at(rig.id("R-1"), 0), 0), [Void]);
}

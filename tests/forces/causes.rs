//! Whatever is void or unanswered says why.

use spm_base::convert::to_vec2;
use spm_engine::Failure::{self, *};
use spm_engine::math::Speed;
use spm_engine::model::{Action, BlindShot, Control, Shot, System};
use spm_engine::{Angle, EntityId, EventKind, Order, TaskId, UnitId};

use crate::rig::{Rig, bundled};

const SCENARIO: &str = r#"
duration = "1m"
terrain.size = "8 km"
reserves = ["RES"]
live = { names = "A11", platform = "car", at = [0, 0] }
behaviours.stand.option.do.wait = "9m"
unit = [
  { name = "R", side = "red", platform = "truck", behaviour = "stand", at = [0, 900] },
  { name = "RES", side = "red", platform = "truck", behaviour = "stand", at = [0, 2000] },
]
[platforms.car]
length = "5 m"
width = "2 m"
height = "2 m"
smoke.salvos = 1
weapon = { range = "1 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 1, soft.mobility = "1%" }
"#;
const A11: EntityId = EntityId(0);
const R: EntityId = EntityId(1);
const RESERVE: EntityId = EntityId(2);
const NOBODY: EntityId = EntityId(999);

/// The causes that these give, in one tick after another. The last is this late.
fn causes(actions: &[Action], late_ticks: u32) -> Vec<Failure> {
    let mut rig = Rig::from_text(SCENARIO);
    rig.run_s(20);
    for (number, &action) in (1..).zip(actions) {
        rig.apply(
            action,
            if number == actions.len() {
                late_ticks
            } else {
                0
            },
        );
    }
    let voids = rig.events.iter().filter(|it| it.kind == EventKind::Void);
    voids.map(|event| event.why.unwrap()).collect()
}

#[track_caller]
fn assert_void(actions: &[Action], why: Failure) {
    assert_eq!(causes(actions, 0), [why]);
}

fn shot(weapon: u8, target: EntityId) -> Action {
    Action::Shot(Shot {
        weapon,
        target,
        right: 0,
        up: 0,
    })
}

#[test]
fn void_order_says_why() {
    let all: [(&[Order], _); 9] = [
        (&[Order::Kill(NOBODY)], NoSuchThing),
        (&[Order::Retask(UnitId(0), TaskId(0))], NoSuchThing),
        (&[Order::BringIn(UnitId(9))], NoSuchThing),
        (&[Order::BringIn(UnitId(1)); 2], AlreadyPresent),
        (&[Order::Kill(R); 2], Destroyed),
        (&[Order::Revive(RESERVE)], NotInPlay),
        (&[Order::Pause; 2], Paused),
        (&[Order::Resume], NotPaused),
        (&[Order::End, Order::Bookmark], Ended),
    ];
    for (orders, why) in all {
        assert_void(
            &Vec::from_iter(orders.iter().copied().map(Action::Order)),
            why,
        );
    }
}

#[test]
fn void_shot_says_why() {
    let blind = Action::BlindShot(BlindShot {
        weapon: 0,
        azimuth: Angle::ZERO,
        elevation: Angle::ZERO,
    });
    assert_eq!(causes(&[shot(0, R)], 0), []);
    assert_eq!(causes(&[shot(0, R)], 190), [Late]);
    assert_void(&[shot(0, R), blind], NoAmmunition);
    assert_void(&[shot(3, R)], NoWeapon);
    assert_void(&[shot(0, A11)], TargetIsItself);
    assert_void(&[shot(0, RESERVE)], TargetNotInPlay);
    assert_void(&[shot(0, NOBODY)], NoSuchThing);
    assert_void(&[Action::Order(Order::Pause), blind], Paused);
    assert_void(&[Action::Order(Order::Kill(A11)), blind], Destroyed);
}

#[test]
fn void_request_says_why() {
    let call = Action::call_for_fire(to_vec2([0.0, 900.0]), spm_engine::Shell::HighExplosive);
    assert_eq!(causes(&[call], 190), [Late]);
    assert_void(&[call, call], NoGuns);
    assert_void(&[Action::Report(R); 2], Busy);
    assert_void(&[Action::Report(RESERVE)], TargetNotInPlay);
    assert_void(&[Action::Smoke; 2], Busy);
}

#[test]
fn void_control_says_why() {
    let take = |id, system| Action::Control(id, Control::Take(system));
    let waypoint = Action::Control(R, Control::waypoint(to_vec2([0.0; 2]), Speed::from_int(5)));
    assert_eq!(causes(&[take(R, System::Mover), waypoint], 0), []);
    assert_void(&[waypoint], NotHeld);
    assert_void(&[take(NOBODY, System::Mover)], NoSuchThing);
    assert_void(&[take(R, System::Weapon)], NoSystem);
    assert_void(&[take(A11, System::Weapon)], Held);
    assert_void(
        &[
            take(R, System::Mover),
            Action::Order(Order::Kill(R)),
            waypoint,
        ],
        Destroyed,
    );
}

#[test]
fn word_that_nobody_hears_says_why() {
    let cause = |others: &[(&str, &str, i32)]| {
        let unit = |(side, platform, north_m): &(&str, &str, i32)| {
            format!(
                r#"{{ name = "{platform}", side = "{side}", platform = "{platform}", behaviour = "stand", at = [0, {north_m}] }},"#
            )
        };
        let mut rig = Rig::from_text(&format!(
            r#"
            terrain.size = "24 km"
            behaviours.stand.option.do.wait = "9m"
            behaviours.talk.option.do = [{{ signal = "go" }}, {{ wait = "9m" }}]
            unit = [{{ name = "S", side = "blue", platform = "truck", behaviour = "talk", at = [0, 0] }}, {}]"#,
            String::from_iter(others.iter().map(unit))
        ));
        rig.run_s(10);
        assert_eq!(rig.count(EventKind::Signal, "S"), 1);
        rig.events.iter().find_map(|event| event.why)
    };
    assert_eq!(cause(&[("blue", "truck", 3000)]), None);
    assert_eq!(cause(&[]), Some(NoListener));
    assert_eq!(
        cause(&[("blue", "truck", 9000), ("red", "jammer", -900)]),
        Some(OutOfReach)
    );
    assert_eq!(
        cause(&[("blue", "truck", 3000), ("red", "jammer", -900)]),
        Some(Jammed)
    );
}

#[test]
fn in_a_battle_exactly_what_came_to_nothing_has_a_cause() {
    let mut rig = Rig::new(bundled("company"), 1);
    rig.apply(Action::Order(Order::Resume), 0);
    rig.run_s(600);
    for event in &rig.events {
        let has_failed = matches!(
            event.kind,
            EventKind::Void | EventKind::Unanswered | EventKind::Failed
        );
        assert_eq!(event.why.is_some(), has_failed, "{event:?}");
    }
}

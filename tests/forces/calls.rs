//! Calls for fire: their turn, their way to the guns, and why one comes to nothing.

use spm_base::convert::to_vec2;
use spm_engine::EventKind::{CallForFire, Fire, Hit, Unanswered, Void};
use spm_engine::model::{Action, Control, System};
use spm_engine::{Failure, Order};

use crate::rig::Rig;

const RIDGE: &str = r#"terrain.hill = [
  { at = [0, -1500], radius = "200 m", height = "60 m" },
  { at = [0, -4500], radius = "200 m", height = "60 m" },
]"#;

/// A11 stands at 0,0. Its radio reaches 2 km past a hill, and so does a `post`'s.
fn battery(setting: &str, units: &[String]) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "24 km"
        exercise.silence = "10m"
        {setting}
        live = {{ names = "A11", platform = "post", at = [0, 0] }}
        unit = [{}]
        behaviours.stand.option.do.wait = "9m"
        behaviours.drive.option.do.follow_route = "100%"
        platforms.post = {{ length = "2 m", width = "2 m", height = "2 m", armour = "heavy" }}
        [platforms.gun]
        length = "2 m"
        width = "2 m"
        height = "2 m"
        mover = {{ top_speed = "5 m/s", acceleration = "2 m/s2", turn_rate = "30 deg/s" }}
        weapon = {{ range = "9 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 12, indirect = {{ radius = "60 m", salvo = 2, response = "20 s" }}, soft.catastrophic = "100%" }}
        "#,
        units.join(",")
    ))
}

/// Jammers are the enemy's, and so are targets, whose names start with T.
fn unit(name: &str, platform: &str, [east, north]: [i32; 2]) -> String {
    let side = if platform == "jammer" || name.starts_with('T') {
        "red"
    } else {
        "blue"
    };
    format!(
        r#"{{ name = "{name}", side = "{side}", platform = "{platform}", behaviour = "stand", at = [{east}, {north}] }}"#
    )
}

fn call(rig: &mut Rig, east_m: f64, north_m: f64) {
    rig.apply(
        Action::call_for_fire(to_vec2([east_m, north_m]), spm_engine::Shell::HighExplosive),
        0,
    );
}

/// The causes of all that was void or unanswered.
fn causes(rig: &Rig) -> Vec<Failure> {
    let failed = rig
        .events
        .iter()
        .filter(|it| matches!(it.kind, Void | Unanswered));
    failed.map(|event| event.why.unwrap()).collect()
}

/// What comes of one call on a place 2 km north of A11.
fn outcome(mut rig: Rig) -> Result<(), Failure> {
    rig.run_s(5);
    call(&mut rig, 0.0, 2000.0);
    rig.run_s(60);
    let has_fired = rig.events.iter().any(|it| it.kind == Fire);
    match causes(&rig)[..] {
        [] if has_fired => Ok(()),
        [why] if !has_fired => Err(why),
        ref other => panic!("{other:?}, and fired: {has_fired}"),
    }
}

#[test]
fn librarys_observer_reaches_its_mortar_over_a_rise() {
    let mut rig = Rig::from_text(include_str!(
        "cases/call-for-fire-unanswered-no-reason.toml"
    ));
    rig.run_s(120);
    assert_eq!((rig.count(CallForFire, "FO"), rig.count(Fire, "M")), (2, 8));
    assert_eq!(causes(&rig), []);
}

#[test]
fn second_call_waits_for_the_guns() {
    let mut rig = Rig::from_text(include_str!("cases/second-call-dropped.toml"));
    for east_m in [0.0, 500.0] {
        rig.run_s(10);
        call(&mut rig, east_m, 2000.0);
    }
    rig.run_s(160);
    assert_eq!(["M-1", "M-2"].map(|gun| rig.count(Fire, gun)), [8, 8]);
    assert_eq!(causes(&rig), []);
}

#[test]
fn calls_wait_for_the_radio_and_the_guns_in_their_order_until_there_is_no_room() {
    let places = [0, 300, 600, 900];
    let mut units = vec![unit("G", "gun", [0, -500])];
    units.extend(places.map(|east| unit(&format!("T{east}"), "post", [east, 2000])));
    let mut rig = battery("", &units);
    for east in places.into_iter().chain([1200]) {
        call(&mut rig, east.into(), 2000.0);
    }
    assert_eq!(
        (rig.count(Void, "A11"), causes(&rig)),
        (1, vec![Failure::QueueFull])
    );
    rig.run_s(14);
    call(&mut rig, 1500.0, 2000.0);
    rig.run_s(150);
    assert_eq!(
        (rig.count(Unanswered, "A11"), causes(&rig)),
        (1, vec![Failure::QueueFull; 2])
    );
    let hits = rig.events.iter().filter(|it| it.kind == Hit);
    let struck: Vec<_> = hits
        .map(|it| rig.image.entity_name(it.target.unwrap()))
        .collect();
    assert_eq!(
        struck,
        ["T0", "T0", "T300", "T300", "T600", "T600", "T900", "T900"]
    );
}

#[test]
fn idle_guns_are_preferred_to_nearer_ones_that_are_busy() {
    let mut rig = battery(
        "",
        &[
            unit("near", "gun", [0, -500]),
            unit("far", "gun", [0, -1500]),
        ],
    );
    call(&mut rig, 0.0, 2000.0);
    call(&mut rig, 500.0, 2000.0);
    rig.run_s(40);
    assert_eq!(["near", "far"].map(|gun| rig.count(Fire, gun)), [2, 2]);
}

#[test]
fn guns_that_cannot_be_reached_do_not_stop_others_being_tried() {
    let units = [
        unit("masked", "gun", [0, -3000]),
        unit("far", "gun", [0, 7000]),
    ];
    assert_eq!(
        outcome(battery(RIDGE, &units[..1])),
        Err(Failure::OutOfReach)
    );
    assert_eq!(outcome(battery(RIDGE, &units)), Ok(()));
}

#[test]
fn friends_relay_a_call_over_two_hills_unless_they_are_jammed() {
    let mut units = vec![
        unit("G", "gun", [0, -5400]),
        unit("one", "post", [0, -1900]),
    ];
    assert_eq!(outcome(battery(RIDGE, &units)), Err(Failure::OutOfReach));
    units.push(unit("two", "post", [0, -3700]));
    assert_eq!(outcome(battery(RIDGE, &units)), Ok(()));
    units.push(unit("J", "jammer", [3000, -3000]));
    assert_eq!(outcome(battery(RIDGE, &units)), Err(Failure::Jammed));
}

#[test]
fn call_that_no_gun_can_take_says_why() {
    let guns = || battery("", &[unit("G", "gun", [0, -500])]);
    let after = |action: fn(&Rig) -> Action| {
        let mut rig = guns();
        rig.apply(action(&rig), 0);
        outcome(rig)
    };
    assert_eq!(outcome(guns()), Ok(()));
    assert_eq!(
        after(|rig| Action::Order(Order::Kill(rig.id("G")))),
        Err(Failure::NoGuns)
    );
    assert_eq!(
        after(|rig| Action::Control(rig.id("G"), Control::Take(System::Weapon))),
        Err(Failure::Held)
    );
    let driving = r#"{ name = "G", side = "blue", platform = "gun", behaviour = "drive", route = [[0, -500], [900, -500]] }"#;
    for (unit, why) in [
        (unit("P", "post", [0, -500]), Failure::NoGuns),
        (unit("G", "gun", [0, -7500]), Failure::OutOfRange),
        (driving.into(), Failure::GunsMoving),
    ] {
        assert_eq!(outcome(battery("", &[unit])), Err(why));
    }
}

#[test]
fn guns_that_run_out_give_up_what_waits_and_refuse_what_follows() {
    let mut rig = battery("", &[unit("G", "gun", [0, -500])]);
    for _ in 0..7 {
        call(&mut rig, 0.0, 2000.0);
        rig.run_s(15);
    }
    assert_eq!(causes(&rig), []);
    rig.run_s(90);
    assert_eq!(
        (rig.count(Fire, "G"), causes(&rig)),
        (12, vec![Failure::NoAmmunition])
    );
    call(&mut rig, 0.0, 2000.0);
    rig.run_s(5);
    assert_eq!(causes(&rig), [Failure::NoAmmunition; 2]);
}

#[test]
fn caller_is_told_once_when_the_last_gun_that_had_its_mission_is_lost() {
    let lose = |guns: &[&str]| {
        let mut rig = battery(
            "",
            &[unit("G", "gun", [0, -500]).replace("at =", "count = 2, at =")],
        );
        call(&mut rig, 0.0, 2000.0);
        rig.run_s(10);
        for gun in guns {
            rig.apply(Action::Order(Order::Kill(rig.id(gun))), 0);
        }
        rig.run_s(60);
        (rig.count(Fire, "G-2"), causes(&rig))
    };
    assert_eq!(lose(&["G-1"]), (2, vec![]));
    assert_eq!(lose(&["G-1", "G-2"]), (0, vec![Failure::GunsLost]));
}

#[test]
fn calls_of_a_caller_that_is_killed_or_revived_are_cut_off() {
    for order in [Order::Kill, Order::Revive] {
        let mut rig = battery("", &[unit("G", "gun", [0, -500])]);
        call(&mut rig, 0.0, 2000.0);
        call(&mut rig, 500.0, 2000.0);
        rig.apply(Action::Order(order(rig.id("A11"))), 0);
        rig.run_s(60);
        assert_eq!(
            (rig.count(Fire, "G"), causes(&rig)),
            (0, vec![Failure::Interrupted; 2])
        );
    }
}

/// A unit of observers that goes through these options, and guns.
fn observers(count: u8, steps: &str) -> Rig {
    let unit_of_observers = unit("O", "post", [300, 0])
        .replace(r#""stand""#, &format!(r#""observe", count = {count}"#));
    let setting = format!(
        r#"behaviours.observe = {{ reasoner = "sequence", option = [{steps} {{ do.wait = "9m" }}] }}"#
    );
    let mut rig = battery(&setting, &[unit_of_observers, unit("G", "gun", [0, -500])]);
    rig.run_s(150);
    rig
}

#[test]
fn observers_that_call_on_one_place_share_a_mission() {
    let rig = observers(6, r#"{ do.call_for_fire = [0, 2000] },"#);
    assert_eq!(
        rig.events
            .iter()
            .filter(|it| it.kind == CallForFire)
            .count(),
        6
    );
    assert_eq!((rig.count(Fire, "G"), causes(&rig)), (2, vec![]));
}

#[test]
fn every_call_of_a_thinker_that_makes_too_many_is_fired_or_has_a_cause() {
    let step = |number| format!("{{ do.call_for_fire = [{}, 2000] }},", number * 200);
    let rig = observers(1, &String::from_iter((0..9).map(step)));
    assert_eq!(rig.count(CallForFire, "O"), 9);
    let missions = rig.count(Fire, "G") / 2;
    assert!(missions >= 4);
    assert_eq!(causes(&rig), vec![Failure::QueueFull; 9 - missions]);
}

#[test]
fn waiting_calls_and_missions_are_in_the_snapshot() {
    let [mut rig, mut copy] = [(); 2].map(|()| battery("", &[unit("G", "gun", [0, -500])]));
    (0..4).for_each(|it| call(&mut rig, f64::from(it) * 300.0, 2000.0));
    rig.run_s(7);
    copy.world.restore(&rig.snapshot()).unwrap();
    rig.run_s(150);
    copy.run_s(150);
    assert_eq!(
        (copy.count(Fire, "G"), copy.world.digest()),
        (8, rig.world.digest())
    );
}

//! The fire plan: where shells fall and in what order, and what smoke and flares let crews see.

use spm_engine::EventKind::{
    Adjust, Detect, Failed, Fire, Flare, Hit, Miss, SmokeShell, Unanswered,
};
use spm_engine::model::{Action, Shot};
use spm_engine::{EventKind, Failure};

use crate::rig::{Rig, metres, refusal};

/// A11 stands at 0,0, and two mortars `M` 1.5 km behind it.
fn scenario(setting: &str, units: &str) -> String {
    format!(
        r#"
        duration = "30m"
        exercise.silence = "30m"
        terrain.size = "12 km"
        {setting}
        live = {{ names = "A11", platform = "tank", at = [0, 0] }}
        behaviours.stand.option.do.wait = "29m"
        unit = [
          {{ name = "M", side = "blue", platform = "mortar", count = 2, behaviour = "stand", at = [0, -1500] }},
          {units}
        ]
        "#
    )
}

/// Where the rounds of these kinds fell, in order.
fn falls(rig: &Rig, kinds: &[EventKind]) -> Vec<[f64; 2]> {
    let events = rig.events.iter().filter(|it| kinds.contains(&it.kind));
    events.map(|it| metres(it.place().unwrap().0)).collect()
}

fn mean(points: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| points.iter().map(|it| it[axis]).sum::<f64>() / points.len() as f64)
}

fn apart_m(one: [f64; 2], other: [f64; 2]) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

#[test]
fn ordered_mission_falls_about_its_place_and_harms_what_is_there() {
    let trucks = r#"{ name = "R", side = "red", platform = "truck", count = 6, spacing = "20 m", behaviour = "stand", at = [2500, -450] }"#;
    let mut harmed = 0;
    for seed in 1..=5 {
        let mut rig = Rig::seeded(&scenario("", trucks), seed);
        assert_eq!(rig.give("fire-mission M 2500 -500"), Ok(()));
        rig.run_s(90);
        assert_eq!(rig.of_kind(Fire).len(), 8);
        assert!(
            falls(&rig, &[Hit, Miss])
                .iter()
                .all(|&it| apart_m(it, [2500.0, -500.0]) < 150.0)
        );
        harmed += rig
            .cgf()
            .into_iter()
            .filter(|&it| rig.world.entity(it).unwrap().damage.to_bits() != 0)
            .count();
    }
    assert!(harmed >= 5, "{harmed}");
}

#[test]
fn mission_that_cannot_be_fired_is_void_with_its_cause() {
    let tank = r#"{ name = "T", side = "blue", platform = "tank", behaviour = "stand", at = [2000, 0] },
        { name = "G", side = "blue", platform = "old", behaviour = "stand", at = [-2000, 0] }"#;
    let old = r#"platforms.old = { length = "2 m", width = "2 m", height = "2 m", weapon = { range = "9 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 9, indirect.radius = "60 m" } }"#;
    let mut rig = Rig::from_text(&scenario(old, tank));
    for (line, why) in [
        ("fire-mission T 0 3000", Failure::NoGuns),
        ("fire-mission M 0 5900", Failure::OutOfRange),
        ("fire-mission G 0 3000 smoke", Failure::NoShells),
        ("fire-mission M 2050 0", Failure::FriendsNear),
        ("fire-mission M 30 30 he", Failure::FriendsNear),
    ] {
        assert_eq!(rig.give(line), Err(why), "{line}");
    }
    assert_eq!(rig.give("fire-mission M 2050 0 smoke"), Ok(()));
}

#[test]
fn guns_check_fire_when_friends_come_near() {
    let tank = r#"{ name = "T", side = "blue", platform = "tank", behaviour = "travel", speed = "10 m/s", route = [[1650, 0], [3000, 0]] }"#;
    let mut rig = Rig::from_text(&scenario("", tank));
    rig.give("fire-mission M 2000 0").unwrap();
    rig.run_s(90);
    assert!(
        (1..8).contains(&rig.of_kind(Fire).len()),
        "{}",
        rig.of_kind(Fire).len()
    );
    assert_eq!(
        Vec::from_iter(rig.of_kind(Failed).iter().map(|it| it.why)),
        [Some(Failure::FriendsNear)]
    );
}

#[test]
fn order_goes_before_a_crews_call_and_that_before_a_thinkers_but_none_cuts_in() {
    let callers = r#"{ name = "O", side = "blue", platform = "infantry", behaviour = "call", at = [300, -1500], objective = [-3000, 0] },
        { name = "P", side = "blue", platform = "infantry", behaviour = "call", at = [400, -1500], objective = [-1500, 1000] }"#;
    let mut rig = Rig::from_text(&scenario(
        "behaviours.call.option.do = { call_for_fire = 'objective', wait = '29m' }",
        callers,
    ));
    rig.run_s(26);
    assert!(!rig.of_kind(Fire).is_empty());
    rig.give("call-for-fire 1500 1000").unwrap();
    rig.run_s(6);
    rig.give("fire-mission M 3000 0").unwrap();
    rig.run_s(240);
    let mut order: Vec<_> = falls(&rig, &[Miss])
        .iter()
        .map(|it| (it[0] / 1500.0).round() as i32)
        .collect();
    assert_eq!(order.len(), 32);
    order.dedup();
    assert_eq!(order, [-2, 2, 1, -1]);
}

#[test]
fn call_that_an_order_pushes_out_of_a_full_queue_is_told_so() {
    let mut rig = Rig::from_text(&scenario("", ""));
    for east in 1..=4 {
        rig.give(&format!("call-for-fire {east}000 500")).unwrap();
    }
    rig.run_s(16);
    assert!(rig.of_kind(Unanswered).is_empty());
    assert_eq!(rig.give("fire-mission M -3000 0"), Ok(()));
    let told = rig.of_kind(Unanswered);
    assert_eq!(
        Vec::from_iter(told.iter().map(|it| it.why)),
        [Some(Failure::QueueFull)]
    );
}

/// How far from a tank the rounds for effect fall on average, as each does, over some seeds.
fn error_m(adjust: bool, tank: &str) -> f64 {
    let units = format!(
        r#"{{ name = "O", side = "blue", platform = "eyes", behaviour = "call-for-fire", with = {{ task = "stand", adjust = {adjust}, interval = "20m" }}, at = [0, 1500] }},
           {{ name = "R", side = "red", platform = "target", behaviour = "drive", {tank} }}"#
    );
    let setting = r#"behaviours.drive.option.do.follow_route = "100%"
        platforms.eyes = { length = "2 m", width = "2 m", height = "2 m", sensor = { range = "4 km", acuity = "100%" }, radio.masked_range = "8 km" }
        platforms.target = { armour = "heavy", length = "7 m", width = "3 m", height = "3 m", mover = { top_speed = "9 m/s", acceleration = "2 m/s2", turn_rate = "30 deg/s" } }"#;
    let errors = (1..=8).map(|seed| {
        let (mut rig, mut offsets) = (Rig::seeded(&scenario(setting, &units), seed), Vec::new());
        rig.watch_s(170, |rig| {
            let [east, north] = rig.place_m("R");
            let now = rig
                .events
                .iter()
                .filter(|it| it.tick == rig.world.tick() && matches!(it.kind, Hit | Miss));
            offsets.extend(
                now.map(|it| metres(it.place().unwrap().0))
                    .map(|it| [it[0] - east, it[1] - north]),
            );
        });
        assert_eq!(rig.of_kind(Adjust).len(), usize::from(adjust));
        apart_m(mean(&offsets[usize::from(adjust)..]), [0.0; 2])
    });
    errors.sum::<f64>() / 8.0
}

#[test]
fn observer_who_adjusts_brings_the_fire_nearer_and_leads_a_mover() {
    let [plain, adjusted] = [false, true].map(|it| error_m(it, "at = [0, 3500]"));
    assert!(adjusted < plain * 0.7, "{adjusted} {plain}");
    let [plain, adjusted] =
        [false, true].map(|it| error_m(it, "route = [[-500, 3500], [3000, 3500]]"));
    assert!(adjusted < 60.0 && plain > 300.0, "{adjusted} {plain}");
}

#[test]
fn crew_can_correct_by_calling_again_since_the_guns_error_stays() {
    let (mut first_m, mut second_m) = (0.0, 0.0);
    for seed in 1..=8 {
        let (mut rig, wanted) = (Rig::seeded(&scenario("", ""), seed), [0.0, 4000.0]);
        rig.give("call-for-fire 0 4000").unwrap();
        rig.run_s(100);
        let seen = mean(&falls(&rig, &[Miss]));
        rig.give(&format!(
            "call-for-fire {:.0} {:.0}",
            -seen[0],
            8000.0 - seen[1]
        ))
        .unwrap();
        rig.run_s(100);
        first_m += apart_m(seen, wanted);
        second_m += apart_m(mean(&falls(&rig, &[Miss])[8..]), wanted);
    }
    assert!(second_m < first_m / 2.0, "{second_m} {first_m}");
}

/// How many of a row of trucks 1.5 km north of A11, 50 m apart, its day sight shows.
fn trucks_shown(rig: &Rig) -> usize {
    let trucks = rig.cgf().into_iter().skip(2);
    trucks
        .filter(|&it| rig.world.shows(rig.id("A11"), 0, it))
        .count()
}

const TRUCKS: &str = r#"{ name = "R", side = "red", platform = "truck", count = 7, formation = "line", behaviour = "stand", at = [0, 1500] }"#;

#[test]
fn screen_lies_across_the_view_for_its_length_hides_what_is_behind_and_clears() {
    for line in ["fire-mission M 0 1200 smoke", "call-for-fire 0 1200 smoke"] {
        let mut rig = Rig::from_text(&scenario("", TRUCKS));
        rig.give(line).unwrap();
        assert_eq!(trucks_shown(&rig), 7);
        rig.run_s(70);
        let shells = falls(&rig, &[SmokeShell]);
        let spread_m = |axis: usize| {
            let parts = shells.iter().map(|it| it[axis]);
            parts.clone().fold(f64::MIN, f64::max) - parts.fold(f64::MAX, f64::min)
        };
        assert!(
            (300.0..400.0).contains(&spread_m(0)) && spread_m(1) < 60.0,
            "{shells:?}"
        );
        assert_eq!(trucks_shown(&rig), 0);
        assert!(
            rig.world.shows(rig.id("A11"), 1, rig.id("R-1")),
            "a thermal sight sees through"
        );
        rig.run_s(120);
        assert_eq!(trucks_shown(&rig), 7);
    }
}

#[test]
fn smoke_is_laid_upwind_and_drifts_with_the_wind() {
    let mut rig = Rig::from_text(&scenario(
        "wind = { from = '270 deg', speed = '5 m/s' }",
        TRUCKS,
    ));
    let middle = |rig: &Rig| {
        mean(&Vec::from_iter(
            rig.world.smoke_screens().map(|it| metres(it.0)),
        ))
    };
    rig.give("fire-mission M 0 1200 smoke").unwrap();
    rig.run_s(60);
    let early = middle(&rig);
    assert!(early[0] < -150.0 && trucks_shown(&rig) > 0, "{early:?}");
    rig.run_s(44);
    let late = middle(&rig);
    assert!(
        apart_m(late, [early[0] + 220.0, early[1]]) < 1.0,
        "{late:?}"
    );
    assert_eq!(trucks_shown(&rig), 0);
}

#[test]
fn flare_lets_eyes_find_and_fire_at_what_is_under_it_until_it_goes_out() {
    let units = format!(
        r#"{TRUCKS}, {{ name = "FAR", side = "red", platform = "truck", behaviour = "stand", at = [1100, 900] }},
           {{ name = "G", side = "blue", platform = "anti-tank-gun", behaviour = "hold", at = [100, 0] }}"#
    );
    let mut rig = Rig::from_text(&scenario("light = 'night'", &units));
    let shows = |rig: &Rig, name| rig.world.shows(rig.id("A11"), 0, rig.id(name));
    rig.run_s(60);
    assert!(!shows(&rig, "R-1") && rig.count(Detect, "G") == 0);
    rig.give("fire-mission M 0 1500 illumination").unwrap();
    rig.run_s(100);
    assert_eq!(rig.of_kind(Flare).len(), 1);
    assert!(shows(&rig, "R-1") && !shows(&rig, "FAR") && rig.count(Fire, "G") > 0);
    rig.run_s(40);
    assert!(!shows(&rig, "R-1"));
}

#[test]
fn direct_round_tells_where_it_fell() {
    let mut rig = Rig::from_text(&scenario("", TRUCKS));
    for up in [0, -40] {
        let (weapon, target, right) = (0, rig.id("R-1"), 0);
        rig.apply(
            Action::Shot(Shot {
                weapon,
                target,
                right,
                up,
            }),
            0,
        );
        rig.run_s(3);
    }
    assert_eq!(falls(&rig, &[Hit]), [[0.0, 1500.0]]);
    // From 2 m up, a line to 8.5 m under the target's tracks meets flat ground a fifth of the way there.
    assert!(
        apart_m(falls(&rig, &[Miss])[0], [0.0, 286.0]) < 30.0,
        "{:?}",
        falls(&rig, &[Miss])
    );
}

#[test]
fn mistakes_in_a_fire_plan_are_named() {
    for (setting, words) in [
        (
            "trigger = { when.time = '1s', do = 'fire-mission M 0 900 smok' }",
            "unknown shell `smok`",
        ),
        (
            "trigger = { when.time = '1s', do = 'fire-mission M' }",
            "write it as `fire-mission UNIT PLACE",
        ),
        ("wind = { speed = '3 m/s' }", "`from` is missing"),
    ] {
        let said = refusal(&scenario(setting, ""));
        assert!(said.contains(words), "{setting}: {said}");
    }
}

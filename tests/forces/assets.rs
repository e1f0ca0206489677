//! Assets on a lone node, in virtual time.

use spm_base::convert::{from_meters, to_vec2};
use spm_engine::asset::{Declined, Request, Response, Responses, Stimulus, System};
use spm_engine::model::{Action, Control};
use spm_engine::sight::{Gaze, Optics, Sight};
use spm_engine::{Angle, Command, Dispatch, EntityId, EventKind, Order, Refusal, Speed};

use crate::bench::Bench;
use crate::rig::{Rig, distance_m, metres};

const SCENARIO: &str = r#"
duration = "20m"
terrain = { size = "8 km", hill = [{ at = [2000, 0], height = "100 m", radius = "600 m" }] }
live = { names = ["A11"], platform = "tank", at = [0, 0] }

[[unit]]
name = "R"
side = "red"
platform = "tank"
count = 1
behaviour = "travel"
rules = "hold"
route = [[0, 2000], [0, 500]]

[[unit]]
name = "hidden"
side = "red"
platform = "truck"
count = 1
behaviour = "hold"
at = [2900, 0]
"#;
const A11: EntityId = EntityId(0);
const R: EntityId = EntityId(1);
const HIDDEN: EntityId = EntityId(2);

#[test]
fn slow_asset_is_told_what_it_lost_and_gets_only_the_newest_poses() {
    let mut bench = Bench::new(SCENARIO);
    let [mut slow, mut quick] = [(); 2].map(|()| bench.attach(|it| it.period_ticks = 1));
    let is_dispatch = |it: &Stimulus| matches!(it, Stimulus::Dispatch(_));
    let mut all = Vec::new();
    for _ in 0..100 {
        for _ in 0..3 {
            let order = Command::Order(Order::Revive(HIDDEN));
            bench.node.handle_command(bench.now, order).unwrap();
        }
        bench.run(5);
        all.extend(bench.drain(&mut quick).into_iter().filter(is_dispatch));
    }
    let (told, poses): (Vec<_>, Vec<_>) = bench.drain(&mut slow).into_iter().partition(is_dispatch);
    let Stimulus::Dispatch(Dispatch::Overflow(lost)) = told[0] else {
        panic!("{told:?}");
    };
    assert_eq!(told[1..], all[lost as usize..]);
    let now = bench.node.tick(bench.now).unwrap();
    assert!(
        poses.len() == 3
            && poses
                .iter()
                .all(|it| matches!(it, Stimulus::Pose { tick, .. } if *tick == now))
    );
    bench.ask(&mut slow, Request::FullState).unwrap();
    let state = bench.drain(&mut slow);
    assert!(matches!(
        state[..],
        [
            _,
            Stimulus::State { entity: R, .. },
            _,
            Stimulus::StateEnd { .. }
        ]
    ));
}

#[test]
fn each_platform_type_has_its_own_period() {
    let mut bench = Bench::new(SCENARIO);
    let mut asset = bench.attach(|it| it.period_ticks = 10);
    let platform = bench.node.image().platform_named("tank").unwrap();
    bench
        .ask(&mut asset, Request::Period { platform, ticks: 2 })
        .unwrap();
    let mut counts = [0; 3];
    for _ in 0..40 {
        for stimulus in bench.drain(&mut asset) {
            if let Stimulus::Pose { entity, .. } = stimulus {
                counts[entity.index()] += 1;
            }
        }
        bench.run(1);
    }
    assert_eq!(counts, [20, 20, 4]);
}

#[test]
fn sensor_shows_only_what_is_in_its_field_and_not_masked() {
    let mut bench = Bench::new(SCENARIO);
    let mut sight = bench.attach(|it| (it.period_ticks, it.sensor) = (1, Some((A11, 0))));
    let seen = bench.drain(&mut sight);
    assert!(
        matches!(
            seen[..],
            [
                _,
                Stimulus::Seen { entity: R, .. },
                Stimulus::Pose { entity: R, .. }
            ]
        ),
        "{seen:?}"
    );
    let mut gunner = bench.holding(A11, System::Weapon);
    bench
        .ask(
            &mut gunner,
            Request::Lay {
                entity: A11,
                bearing: Angle::QUARTER,
            },
        )
        .unwrap();
    bench.run(30);
    let seen = bench.drain(&mut sight);
    assert!(
        seen.iter()
            .any(|it| matches!(it, Stimulus::Gone { entity: R, .. })),
        "{seen:?}"
    );
    assert!(
        !seen.iter().any(|it| matches!(it, Stimulus::Seen { .. })),
        "{seen:?}"
    );
    let shot = Request::FireAt {
        entity: A11,
        weapon: 0,
        target: HIDDEN,
    };
    assert_eq!(bench.ask(&mut gunner, shot), Err(Declined::NotInView));
}

#[test]
fn pose_lies_on_the_ground_and_within_the_map() {
    let mut bench = Bench::new(SCENARIO);
    let mut driver = bench.holding(R, System::Mover);
    // The hill's top is to the east.
    bench.put(&mut driver, R, [1700.0, 0.0], 90.0, 5);
    bench.run(5);
    let climbing = bench.pose(R);
    let [east, _, up] = climbing
        .velocity
        .map(|it| f64::from(it.to_milli()) / 1000.0);
    let pitch_rad = f64::from(climbing.pitch.to_millidegrees()).to_radians() / 1000.0;
    assert!(east == 5.0 && pitch_rad > 0.05 && (up - east * pitch_rad.tan()).abs() < 0.01);
    assert!(from_meters(climbing.height) > 20.0 && climbing.roll.magnitude() < 100);
    bench.put(&mut driver, R, metres(climbing.position), 180.0, 0);
    bench.run(5);
    assert!((bench.pose(R).roll - climbing.pitch).magnitude() < 100);
    bench.put(&mut driver, R, [9000.0, 0.0], 90.0, 5);
    bench.run(20);
    assert_eq!(
        bench.pose(R).position.east,
        bench.node.image().terrain().layout().far_corner().east
    );
}

#[test]
fn poses_within_the_thresholds_cost_no_record() {
    let mut bench = Bench::new(SCENARIO);
    let mut driver = bench.holding(R, System::Mover);
    for tick in 0..200 {
        let wobble_m = if tick % 2 == 0 { 0.0 } else { 0.8 };
        bench.put(&mut driver, R, [wobble_m, f64::from(tick) * 0.5], 0.0, 5);
        bench.run(1);
        assert!(metres(bench.pose(R).position)[0].abs() < 0.1);
    }
    bench.put(&mut driver, R, [1.5, 100.0], 0.0, 5);
    bench.run(100);
    // With no more poses it halts after 3 s.
    assert!(distance_m(bench.pose(R).position, to_vec2([1.5, 115.0])) < 0.2);
    assert_eq!(bench.pose(R).velocity, [Speed::ZERO; 3]);
}

#[test]
fn smoothing_fades_a_jump() {
    let mut bench = Bench::new(SCENARIO);
    let mut driver = bench.holding(R, System::Mover);
    let mut display = bench.attach(|it| (it.period_ticks, it.smoothing_ticks) = (1, 10));
    let mut east_m = Vec::new();
    for tick in 0..80 {
        bench.put(
            &mut driver,
            R,
            [if tick < 10 { 0.0 } else { 10.0 }, 0.0],
            0.0,
            0,
        );
        bench.run(1);
        east_m.extend(
            bench
                .poses(&mut display, R)
                .iter()
                .map(|it| metres(it.position)[0]),
        );
    }
    assert!(
        east_m
            .windows(2)
            .all(|it| (0.0..1.01).contains(&(it[1] - it[0]))),
        "{east_m:?}"
    );
    assert!(east_m[0] == 0.0 && east_m[79] > 9.9);
}

#[test]
fn platform_obeys_its_asset_past_the_silence_limit_and_then_its_thinker_again() {
    let mut bench = Bench::new(SCENARIO);
    let mut driver = bench.holding(R, System::Mover);
    let place = to_vec2([-400.0, 2000.0]);
    bench
        .ask(
            &mut driver,
            Request::Waypoint {
                entity: R,
                place,
                speed: Speed::from_int(8),
            },
        )
        .unwrap();
    bench.run(1500);
    assert!(distance_m(bench.pose(R).position, place) < 20.0);
    driver.detach(&mut bench.node);
    bench.run(6000);
    let at = bench.pose(R).position;
    assert!(distance_m(at, to_vec2([0.0, 500.0])) < 30.0, "{at:?}");
    let is_told =
        |kind: &EventKind| matches!(kind, EventKind::Take | EventKind::Release | EventKind::Void);
    let kinds: Vec<_> = bench
        .confirmed
        .iter()
        .map(|it| it.kind)
        .filter(is_told)
        .collect();
    assert_eq!(kinds, [EventKind::Take, EventKind::Release]);
}

#[test]
fn one_system_has_one_decider() {
    let mut bench = Bench::new(SCENARIO);
    let (entity, system) = (A11, System::Disruptor);
    let mut first = bench.holding(entity, system);
    let mut second = bench.attach(|it| it.responses = Responses::NONE.with(Response::Lay));
    assert_eq!(
        bench.ask(&mut second, Request::Take { entity, system }),
        Err(Declined::Held)
    );
    assert_eq!(
        bench.node.handle_command(bench.now, Command::Smoke),
        Err(Refusal::Held)
    );
    bench
        .ask(&mut first, Request::Release { entity, system })
        .unwrap();
    assert_eq!(
        bench.ask(&mut first, Request::Smoke { entity }),
        Err(Declined::NotTaken)
    );
    assert!(bench.node.handle_command(bench.now, Command::Smoke).is_ok());
    bench
        .ask(&mut second, Request::Take { entity, system })
        .unwrap();
    assert_eq!(
        bench.ask(&mut second, Request::Smoke { entity }),
        Err(Declined::Undeclared)
    );
    let gun = Request::Take {
        entity: HIDDEN,
        system: System::Weapon,
    };
    assert_eq!(bench.ask(&mut second, gun), Err(Declined::NoSuchThing));
}

#[test]
fn hold_ends_when_its_station_falls_silent_or_restarts() {
    let mut rig = Rig::from_text(SCENARIO);
    let take = Action::Control(R, Control::Take(System::Weapon));
    assert_eq!(
        rig.apply(Action::Control(R, Control::Smoke), 0),
        [EventKind::Void]
    );
    assert_eq!(rig.apply(take, 0), [EventKind::Take]);
    assert_eq!(
        rig.apply(Action::Joined, 0),
        [EventKind::Gap, EventKind::Release]
    );
    rig.apply(take, 0);
    rig.run_s(u32::from(rig.image.exercise().silence_ticks) / 10);
    assert_eq!(rig.world.holder(R, System::Weapon), None);
    assert_eq!(rig.count(EventKind::Release, "A11"), 2);
}

#[test]
fn sight_pictures_come_whole_at_their_period_and_show_any_shots_reload() {
    let mut bench = Bench::new(SCENARIO);
    let mut asset = bench.holding(A11, System::Weapon);
    let (mut gaze, period_ticks) = (Gaze::default(), 5);
    gaze.optics = Optics::Sensor(3);
    let asked = bench.ask(&mut asset, Request::Sight { gaze, period_ticks });
    assert_eq!(asked, Err(Declined::NoSuchThing));
    gaze.optics = Optics::Day;
    (bench.ask(&mut asset, Request::Sight { gaze, period_ticks })).unwrap();
    let (entity, weapon, target) = (A11, 0, R);
    // An asset keeps its own rate of fire, so its second shot is taken too.
    for _ in 0..2 {
        let shot = Request::FireAt {
            entity,
            weapon,
            target,
        };
        bench.ask(&mut asset, shot).unwrap();
    }
    assert!(!bench.node.is_loaded(bench.now, 0) && bench.node.is_loaded(bench.now, 1));
    let (mut pictures, mut parts) = (Vec::new(), Vec::new());
    for _ in 0..160 {
        bench.run(1);
        while let Some(stimulus) = asset.poll(&mut bench.node, bench.now) {
            match stimulus {
                Stimulus::Sight { part, .. } => parts.push(part),
                Stimulus::SightEnd { .. } => pictures.push(std::mem::take(&mut parts)),
                _ => {}
            }
        }
    }
    assert_eq!(pictures.len(), 32);
    let mut loading = Vec::new();
    for picture in &pictures {
        assert!(matches!(picture[0], Sight::Own(_)));
        let seen = picture.iter().filter_map(|part| match part {
            Sight::Platform(it) => Some(it.entity),
            _ => None,
        });
        assert_eq!(seen.collect::<Vec<_>>(), [R]);
        loading.extend(picture.iter().find_map(|part| match part {
            Sight::Weapon(it) => Some((it.rounds, it.loading_ticks)),
            _ => None,
        }));
    }
    assert_eq!(
        [loading[0], loading[29], loading[30]],
        [(40, 149), (40, 4), (40, 0)]
    );
    assert!(bench.node.is_loaded(bench.now, 0));
}

//! Entities that assets bring in from the outside pool, and signatures that they change.

use spm_base::convert::{to_angle, to_vec2};
use spm_base::owned::OwnedAsset;
use spm_engine::EventKind::{
    self, CallForFire, Create, Detect, Fire, Hit, Kill, Miss, Remove, Signal, Void,
};
use spm_engine::asset::{Declined, Request, Response, Responses, Stimulus, System};
use spm_engine::model::{Action, Control, Failure, Record};
use spm_engine::{Dispatch, EntityId, Shell, Speed, StationId};

use crate::bench::Bench;
use crate::rig::{Rig, distance_m, refusal};

const SCENARIO: &str = r#"
duration = "20m"
instructors = ["control"]
keepers = ["A11"]
radio = "vhf-2400"
terrain.size = "12 km"
live = { names = ["A11"], platform = "tank", at = [0, 0] }
unit = [
    { name = "R", side = "red", platform = "tank", at = [5000, 5000], heading = "180 deg", behaviour = "hold" },
    { name = "G", side = "blue", platform = "mortar", at = [0, -500], behaviour = "hold" },
]
outside = [
    { name = "X", side = "blue", platform = "tank", count = 10 },
    { name = "M", side = "blue", platform = "mortar" },
    { name = "H", side = "blue", platform = "helicopter", altitude = "80 m" },
]
"#;
const A11: EntityId = EntityId(0);
const R: EntityId = EntityId(1);
const X1: EntityId = EntityId(3);
const FAR: [f64; 2] = [-3000.0, -3000.0];
const BEFORE_R: [f64; 2] = [5000.0, 4200.0];

fn create(entity: EntityId, at: [f64; 2]) -> Request {
    Request::Create {
        entity,
        position: to_vec2(at),
        heading: to_angle(0.0),
        speed: Speed::ZERO,
    }
}

fn creation(entity: EntityId, at: [f64; 2], is_new: bool) -> Action {
    Action::Control(entity, Control::create(to_vec2(at), to_angle(0.0), is_new))
}

fn with_entity(at: [f64; 2]) -> (Bench, OwnedAsset) {
    let mut bench = Bench::new(SCENARIO);
    let mut asset = bench.attach(|_| {});
    bench.ask(&mut asset, create(X1, at)).unwrap();
    (bench, asset)
}

fn kinds_about(bench: &Bench, target: EntityId) -> Vec<EventKind> {
    let about = bench
        .confirmed
        .iter()
        .filter(|it| it.target == Some(target));
    about.map(|it| it.kind).collect()
}

fn is_there(bench: &Bench, id: EntityId) -> bool {
    bench.node.presented().unwrap().entity(id).is_some()
}

#[test]
fn entity_is_there_from_its_creation_to_its_removal_and_goes_where_it_is_put() {
    let mut bench = Bench::new(SCENARIO);
    assert!(!is_there(&bench, X1));
    let mut asset = bench.attach(|_| {});
    bench.ask(&mut asset, create(X1, FAR)).unwrap();
    bench.run(3);
    assert!(distance_m(bench.pose(X1).position, to_vec2(FAR)) < 0.1);
    for second in 0..120 {
        let at = [FAR[0] + f64::from(second) * 10.0, FAR[1]];
        bench.put(&mut asset, X1, at, 90.0, 10);
        bench.run(10);
    }
    let end = to_vec2([FAR[0] + 1200.0, FAR[1]]);
    assert!(distance_m(bench.pose(X1).position, end) < 2.0);
    bench
        .ask(&mut asset, Request::Remove { entity: X1 })
        .unwrap();
    bench.run(100);
    assert!(!is_there(&bench, X1));
    assert_eq!(kinds_about(&bench, X1), [Create, Remove]);
}

#[test]
fn entity_leaves_with_its_asset_and_is_nobody_elses_meanwhile() {
    let (mut bench, mut owner) = with_entity(FAR);
    let mut other = bench.attach(|_| {});
    let (entity, system) = (X1, System::Weapon);
    for (request, why) in [
        (create(X1, FAR), Declined::Held),
        (create(R, FAR), Declined::NotAllowed),
        (create(EntityId(999), FAR), Declined::NotAllowed),
        (Request::Remove { entity }, Declined::NotTaken),
        (Request::Remove { entity: R }, Declined::NotAllowed),
        (Request::Take { entity, system }, Declined::NotAllowed),
        (Request::Smoke { entity }, Declined::NotTaken),
    ] {
        assert_eq!(bench.ask(&mut other, request), Err(why), "{request:?}");
    }
    let mut watcher = bench.attach(|it| it.responses = Responses::NONE.with(Response::Pose));
    let second = create(EntityId(4), FAR);
    assert_eq!(bench.ask(&mut watcher, second), Err(Declined::Undeclared));
    bench.run(5);
    owner.detach(&mut bench.node);
    bench.run(5);
    assert!(!is_there(&bench, X1));
    bench.ask(&mut other, create(X1, FAR)).unwrap();
    bench.run(5);
    assert!(is_there(&bench, X1));
}

#[test]
fn forces_fight_it_its_owner_is_told_and_a_new_one_is_whole() {
    let (mut bench, mut asset) = with_entity(BEFORE_R);
    let mut told = Vec::new();
    for _ in 0..240 {
        bench.run(10);
        told.extend(
            bench
                .drain(&mut asset)
                .into_iter()
                .filter_map(|it| match it {
                    Stimulus::Dispatch(Dispatch::Provisional(event)) => Some(event),
                    _ => None,
                }),
        );
    }
    for kind in [Fire, Hit, Kill] {
        let is_it =
            |it: &&spm_engine::Event| (it.kind, it.source, it.target) == (kind, Some(R), Some(X1));
        assert!(told.iter().any(|it| is_it(&it)), "{kind:?}");
    }
    // It has no thinker that would fire back.
    assert!(told.iter().all(|it| it.source != Some(X1)));
    bench
        .ask(&mut asset, Request::Remove { entity: X1 })
        .unwrap();
    bench.ask(&mut asset, create(X1, FAR)).unwrap();
    bench.run(5);
    assert!(
        !bench
            .node
            .presented()
            .unwrap()
            .entity(X1)
            .unwrap()
            .is_destroyed()
    );
}

#[test]
fn its_detonations_harm_by_this_worlds_tables() {
    let (mut bench, mut asset) = with_entity([5000.0, 5800.0]);
    let detonate = |is_hit| Request::Detonate {
        entity: X1,
        weapon: 0,
        target: Some(R),
        is_hit,
        place: to_vec2([5010.0, 4990.0]),
    };
    bench.ask(&mut asset, detonate(false)).unwrap();
    bench.run(100);
    let of_it = |bench: &Bench| -> Vec<_> {
        let all = bench
            .confirmed
            .iter()
            .filter(|it| it.source == Some(X1) && it.kind != Detect);
        all.map(|it| (it.kind, it.place())).collect()
    };
    let fell = Some((to_vec2([5010.0, 4990.0]), spm_engine::Meters::ZERO));
    assert_eq!(of_it(&bench), [(Fire, None), (Miss, fell)]);
    for _ in 0..8 {
        bench.ask(&mut asset, detonate(true)).unwrap();
    }
    bench.run(100);
    assert!(of_it(&bench).iter().any(|it| it.0 == Kill));
    assert!(
        bench
            .node
            .presented()
            .unwrap()
            .entity(R)
            .unwrap()
            .is_destroyed()
    );
}

#[test]
fn shell_of_an_outside_gun_bursts_where_it_is_said_to() {
    let mut rig = Rig::from_text(SCENARIO);
    let gun = rig.id("M");
    rig.apply(creation(gun, FAR, true), 0);
    let created = rig.of_kind(Create)[0].place();
    assert!(distance_m(created.unwrap().0, to_vec2(FAR)) < 1.0);
    let mut shell = |at| {
        let before = rig.events.len();
        rig.apply(
            Action::Control(gun, Control::detonate(0, None, to_vec2(at))),
            0,
        );
        let own = (rig.events[before..].iter()).filter(|it| it.source == Some(gun));
        own.map(|it| it.kind).collect::<Vec<_>>()
    };
    assert_eq!(shell([4000.0, 4000.0]), [Fire, Miss]);
    assert_eq!(shell([5003.0, 5000.0])[..2], [Fire, Hit]);
}

#[test]
fn aircraft_appears_at_its_pools_altitude() {
    let mut rig = Rig::from_text(SCENARIO);
    rig.apply(creation(rig.id("H"), FAR, true), 0);
    rig.run_s(10);
    assert_eq!(rig.view("H").altitude.to_int(), 80);
}

#[test]
fn silence_removes_an_entity_and_it_comes_back_as_it_was() {
    let mut rig = Rig::from_text(SCENARIO);
    assert_eq!(rig.apply(creation(X1, FAR, true), 0), [Create]);
    assert_eq!(rig.apply(creation(X1, FAR, false), 0), []);
    rig.give("kill X-1").unwrap();
    rig.run_s(120);
    assert_eq!(rig.of_kind(Remove).len(), 1);
    assert!(rig.world.entity(X1).is_none());
    rig.apply(creation(X1, FAR, false), 0);
    assert!(rig.view("X-1").is_destroyed());
}

#[test]
fn what_only_its_owner_may_do_is_void_for_other_stations() {
    let mut rig = Rig::from_text(SCENARIO);
    rig.apply(creation(X1, FAR, true), 0);
    let absent = EntityId(4);
    for (action, why) in [
        (creation(X1, FAR, true), Failure::Held),
        (creation(R, FAR, true), Failure::NoSuchThing),
        (creation(EntityId(999), FAR, true), Failure::NoSuchThing),
        (
            Action::Control(X1, Control::Take(System::Radio)),
            Failure::Held,
        ),
        (
            Action::Control(absent, Control::Take(System::Mover)),
            Failure::NotInPlay,
        ),
        (
            Action::Control(X1, Control::Signature([0; 3])),
            Failure::NotHeld,
        ),
        (
            Action::Control(X1, Control::detonate(0, Some((R, true)), to_vec2(FAR))),
            Failure::NotHeld,
        ),
    ] {
        let (sender, stamp) = (StationId(1), rig.world.tick() + 1);
        rig.events.clear();
        rig.step(&[Record {
            sender,
            stamp,
            action,
        }]);
        let voids: Vec<_> = rig.of_kind(Void).iter().map(|it| it.why).collect();
        assert_eq!(voids, [Some(why)], "{action:?}");
    }
    for order in ["move X 0 0", "halt X", "rules X free"] {
        assert_eq!(rig.give(order), Err(Failure::Held), "{order}");
    }
}

#[test]
fn motion_keeps_to_its_share_of_the_slots_and_every_entity_has_its_turn() {
    for percent in [10, 30] {
        let mut bench = Bench::new(SCENARIO);
        let mut asset = bench.attach(|_| {});
        bench.ask(&mut asset, Request::Ration { percent }).unwrap();
        let pool: Vec<_> = (3..13).map(EntityId).collect();
        let at = |id: EntityId, tick: u32| [f64::from(tick) * 2.0, f64::from(id.0) * -100.0];
        for &id in &pool {
            bench.ask(&mut asset, create(id, at(id, 0))).unwrap();
        }
        bench.run(100);
        // Each says that it stands, so it moves only by a record.
        let mut jumps = vec![0; pool.len()];
        for tick in 1..=1200 {
            let before: Vec<_> = pool.iter().map(|&id| bench.pose(id).position).collect();
            for &id in &pool {
                bench.put(&mut asset, id, at(id, tick), 0.0, 0);
            }
            bench.run(1);
            for (index, &id) in pool.iter().enumerate() {
                jumps[index] += u32::from(bench.pose(id).position != before[index]);
            }
        }
        let channel = bench.node.image().exercise().channel.unwrap();
        let room_bytes = f64::from(channel.frame_bytes) * 120e6 / f64::from(channel.cycle_us);
        let taken = f64::from(jumps.iter().sum::<u32>()) * 14.0 / room_bytes * 100.0;
        let share = f64::from(percent);
        assert!(
            (share * 0.8..share * 1.05).contains(&taken),
            "{taken} of {share}"
        );
        assert!(
            jumps.iter().max().unwrap() - jumps.iter().min().unwrap() <= 1,
            "{jumps:?}"
        );
    }
}

#[test]
fn signature_decides_whether_it_is_found_until_it_is_removed() {
    let hidden = Request::Signature {
        entity: X1,
        optical_percent: 0,
        thermal_percent: 0,
        radar_percent: 0,
    };
    let (mut bench, mut asset) = with_entity(BEFORE_R);
    bench.ask(&mut asset, hidden).unwrap();
    bench.run(1200);
    assert_eq!(kinds_about(&bench, X1), [Create]);
    bench
        .ask(&mut asset, Request::Remove { entity: X1 })
        .unwrap();
    bench.ask(&mut asset, create(X1, BEFORE_R)).unwrap();
    bench.run(600);
    assert!(kinds_about(&bench, X1).contains(&Detect));
}

#[test]
fn signatures_are_limited_and_one_that_is_put_back_frees_its_place() {
    let mut rig = Rig::from_text(
        r#"
duration = "1m"
terrain.size = "4 km"
live = { names = ["A11"], platform = "tank", at = [0, 0] }
unit = { name = "B", side = "blue", platform = "tank", count = 9, at = [500, 500], behaviour = "hold" }
"#,
    );
    let signature = |id, percent| Action::Control(EntityId(id), Control::Signature([percent; 3]));
    for id in 1..=9 {
        rig.apply(
            Action::Control(EntityId(id), Control::Take(System::Sensor)),
            0,
        );
    }
    // The station's own vehicle needs no hold.
    for id in 0..8 {
        assert_eq!(rig.apply(signature(id, 50), 0), []);
    }
    assert_eq!(rig.apply(signature(9, 50), 0), [Void]);
    assert_eq!(rig.apply(signature(3, 20), 0), []);
    assert_eq!(rig.apply(signature(2, 100), 0), []);
    assert_eq!(rig.apply(signature(9, 50), 0), []);
    assert_eq!(rig.apply(signature(8, 50), 0), [Void]);
    rig.apply(
        Action::Control(EntityId(1), Control::Release(System::Sensor)),
        0,
    );
    assert_eq!(rig.apply(signature(8, 50), 0), []);
}

#[test]
fn asset_signals_and_calls_for_fire_unless_another_has_the_radio() {
    let mut bench = Bench::new(SCENARIO);
    let mut asset = bench.attach(|_| {});
    let call = Request::CallForFire {
        place: to_vec2([0.0, 1500.0]),
        shell: Shell::HighExplosive,
    };
    bench.ask(&mut asset, call).unwrap();
    bench.ask(&mut asset, Request::Signal { word: 0 }).unwrap();
    bench.run(900);
    let has = |kind, source| {
        bench
            .confirmed
            .iter()
            .any(|it| (it.kind, it.source) == (kind, Some(source)))
    };
    assert!(has(CallForFire, A11) && has(Signal, A11) && has(Fire, EntityId(2)));
    let mut radio = bench.holding(A11, System::Radio);
    assert_eq!(bench.ask(&mut asset, call), Err(Declined::Held));
    assert_eq!(bench.ask(&mut radio, call), Ok(()));
}

#[test]
fn mistakes_in_a_pool_are_named() {
    let with = |from: &str, to: &str| refusal(&SCENARIO.replace(from, to));
    assert!(with("count = 10", "count = 254").contains("at most 255 entities"));
    assert!(with("count = 10", "behaviour = \"hold\"").contains("behaviour"));
    assert!(with("name = \"M\"", "name = \"R\"").contains("already a vehicle or unit called `R`"));
    assert!(with("name = \"M\", side = \"blue\",", "name = \"M\",").contains("side"));
    assert!(with("radio =", "reserves = [\"X\"]\nradio =").contains("only an asset"));
}

//! A named value of every variant of the engine's types that the port carries.
//!
//! No two fields of a value are equal, so that a swap shows in its bytes.

use serde::de::DeserializeOwned;
use spm_engine::asset::{
    Declaration, Declined, EventKinds, Pose, Request, Response, Responses, Stimulus, System,
};
use spm_engine::{
    Angle, Damage, Dispatch, EntityId, EntityView, Event, EventKind, Keepers, Meters, Mismatch,
    Order, Refusal, RunId, Side, Speed, Start, StationId, StationSet, TaskId, Tick, UnitId, Vec2,
};

pub type Named<T> = Vec<(String, T)>;

pub const TICK: Tick = Tick(70_000);
pub const ENTITY: EntityId = EntityId(300);
pub const TARGET: EntityId = EntityId(5);
pub const PLACE: Vec2 = Vec2::new(Meters::from_bits(1_234_567), Meters::from_bits(-7_654));
pub const HEADING: Angle = Angle::from_bits(40_000);
pub const ELEVATION: Angle = Angle::from_bits(200);
pub const SPEED: Speed = Speed::from_bits(-99_000);

/// Names each value for its variant, which is the first word that it prints.
pub fn by_variant<T: std::fmt::Debug>(values: impl IntoIterator<Item = T>) -> Named<T> {
    let name = |value: &T| {
        let text = format!("{value:?}");
        text.split([' ', '(']).next().unwrap().to_owned()
    };
    values.into_iter().map(|it| (name(&it), it)).collect()
}

/// Wraps each value, and puts `outer` before its name.
pub fn within<T, U>(outer: &str, inner: Named<T>, wrap: impl Fn(T) -> U) -> Named<U> {
    let wrapped = |(name, value)| (format!("{outer}/{name}"), wrap(value));
    inner.into_iter().map(wrapped).collect()
}

/// Only the engine can make its non-exhaustive structs, so they are read from zeros and filled in.
pub fn blank<T: DeserializeOwned>() -> T {
    postcard::from_bytes(&[0; 64]).unwrap()
}

pub fn starts() -> Named<Start> {
    let three = Keepers::Three([4, 0, 40].map(StationId));
    let (run, roster) = (RunId(1_400_000_000), StationSet(1 << 40 | 0x13));
    let start = |(name, keepers)| (name, Start::new(run, 77, TICK, roster, keepers));
    let keepers = by_variant([Keepers::One(StationId(4)), three]);
    keepers.into_iter().map(start).collect()
}

pub fn orders() -> Named<Order> {
    by_variant([
        Order::Retask(UnitId(300), TaskId(2)),
        Order::BringIn(UnitId(300)),
        Order::Kill(ENTITY),
        Order::Revive(ENTITY),
        Order::Pause,
        Order::Resume,
        Order::End,
        Order::Bookmark,
    ])
}

pub fn declarations() -> Named<Declaration> {
    let mut full = Declaration::default();
    (full.version, full.period_ticks, full.smoothing_ticks) = (1, 500, 200);
    full.sensor = Some((ENTITY, 2));
    (full.threshold, full.threshold_angle) = (Meters::from_bits(5000), HEADING);
    let told_of = |kind| {
        let mut declaration = full;
        declaration.events = EventKinds::NONE.with(kind);
        declaration
    };
    let making = |response| {
        let mut declaration = full;
        declaration.responses = Responses::NONE.with(response);
        declaration
    };
    let responses = by_variant([
        Response::Pose,
        Response::Waypoint,
        Response::Lay,
        Response::Fire,
        Response::Report,
        Response::Smoke,
        Response::Switch,
    ]);
    let mut all = vec![("default".into(), Declaration::default())];
    all.extend(within("events", event_kinds(), told_of));
    all.extend(within("responses", responses, making));
    all
}

pub fn requests() -> Named<Request> {
    let (entity, target, system) = (ENTITY, TARGET, System::Disruptor);
    let mut all = by_variant([
        Request::Period {
            platform: 3,
            ticks: 500,
        },
        Request::FullState,
        Request::Release { entity, system },
        Request::Pose {
            entity,
            position: PLACE,
            heading: HEADING,
            speed: SPEED,
        },
        Request::Waypoint {
            entity,
            place: PLACE,
            speed: SPEED,
        },
        Request::Lay {
            entity,
            bearing: HEADING,
        },
        Request::Fire {
            entity,
            weapon: 2,
            azimuth: HEADING,
            elevation: ELEVATION,
        },
        Request::FireAt {
            entity,
            weapon: 2,
            target,
        },
        Request::Report { entity, target },
        Request::Smoke { entity },
        Request::Switch {
            entity,
            system,
            on: true,
        },
        Request::Create {
            entity,
            position: PLACE,
            heading: Angle::from_bits(40_000),
            speed: Speed::from_bits(3),
        },
        Request::Remove { entity },
        Request::Detonate {
            entity,
            weapon: 2,
            target: Some(target),
            is_hit: true,
            place: PLACE,
        },
        Request::Signature {
            entity,
            optical_percent: 10,
            thermal_percent: 200,
            radar_percent: 0,
        },
        Request::Ration { percent: 25 },
        Request::Signal { word: 3 },
        Request::CallForFire {
            place: PLACE,
            shell: spm_engine::Shell::Illumination,
        },
    ]);
    all.extend(crate::sight::requests());
    let systems = by_variant(System::ALL.iter().copied());
    all.extend(within("Take", systems, |system| Request::Take {
        entity,
        system,
    }));
    all
}

pub fn declines() -> Named<Declined> {
    let mut all = by_variant([
        Declined::Version,
        Declined::OutOfMemory,
        Declined::NoSuchThing,
        Declined::NotAllowed,
        Declined::Held,
        Declined::NotTaken,
        Declined::Undeclared,
        Declined::TooMany,
        Declined::NotInView,
    ]);
    let refusals = by_variant([
        Refusal::NotRunning,
        Refusal::NotJoined,
        Refusal::BacklogFull,
        Refusal::Held,
    ]);
    all.extend(within("Refused", refusals, Declined::Refused));
    all
}

/// Every kind that there is today, so that a new one fails the tests until the port has it.
fn event_kinds() -> Named<EventKind> {
    by_variant(EventKind::ALL.iter().copied())
}

fn event(kind: EventKind) -> Event {
    let mut event: Event = blank();
    (event.tick, event.kind) = (TICK, kind);
    (event.source, event.target) = (Some(ENTITY), Some(TARGET));
    (event.cause, event.weapon) = (1000, 2);
    event
}

/// An unanswered message for every cause that there is today.
pub fn failures() -> Named<Stimulus> {
    let unanswered = |(name, why)| {
        let mut event = event(EventKind::Unanswered);
        event.why = Some(why);
        (name, Stimulus::Dispatch(Dispatch::Confirmed(event)))
    };
    let all = by_variant(spm_engine::Failure::ALL.iter().copied());
    all.into_iter().map(unanswered).collect()
}

/// The dispatches that are not events.
pub fn notices() -> Named<Dispatch> {
    let mut all = by_variant([
        Dispatch::Started(RunId(1_400_000_000)),
        Dispatch::Void(TICK),
        Dispatch::Faulty(600),
        Dispatch::Healed(600),
        Dispatch::Disputed(600),
        Dispatch::Ended(TICK),
        Dispatch::Overflow(600),
        Dispatch::Stopped,
        Dispatch::Resumed,
        Dispatch::NoCheckpoint(600),
        Dispatch::StoreCutShort,
    ]);
    let mismatches = by_variant([
        Mismatch::Protocol(200),
        Mismatch::Rules(200),
        Mismatch::Image(0xab_cdef),
        Mismatch::Key(0xabcd),
        Mismatch::Name,
        Mismatch::Clock(600),
        Mismatch::Start,
    ]);
    let stranger = |why| Dispatch::Stranger(StationId(40), why);
    all.extend(within("Stranger", mismatches, stranger));
    all
}

fn dispatches() -> Named<Dispatch> {
    let mut anonymous = event(EventKind::Pause);
    (anonymous.source, anonymous.target) = (None, None);
    let mut all = notices();
    all.extend(by_variant([
        Dispatch::Provisional(anonymous),
        Dispatch::Withdrawn(event(EventKind::Hit)),
    ]));
    let confirmed = |kind| Dispatch::Confirmed(event(kind));
    all.extend(within("Confirmed", event_kinds(), confirmed));
    all
}

pub fn pose() -> Pose {
    let mut pose: Pose = blank();
    (pose.position, pose.height) = (PLACE, Meters::from_bits(5000));
    (pose.heading, pose.pitch) = (HEADING, ELEVATION);
    (pose.roll, pose.turret) = (Angle::from_bits(65_000), Angle::from_bits(9));
    pose.velocity = [SPEED, Speed::from_bits(3000), Speed::from_bits(-1)];
    pose
}

/// The same pose, 60 m over its ground.
pub fn flying() -> Stimulus {
    let (tick, entity, mut pose) = (TICK, ENTITY, pose());
    pose.altitude = Meters::from_int(60);
    Stimulus::Pose { tick, entity, pose }
}

fn views() -> Named<EntityView> {
    let mut view: EntityView = blank();
    (view.position, view.speed) = (PLACE, SPEED);
    (view.heading, view.turret) = (HEADING, ELEVATION);
    let sides = by_variant([Side::Blue, Side::Red, Side::Neutral]);
    let mut all = within("side", sides, |side| {
        let mut view = view;
        (view.side, view.is_silent) = (side, true);
        view
    });
    let damages = (0..8u8).map(|bits| (bits.to_string(), bits)).collect();
    all.extend(within("damage", damages, |bits| {
        let mut view = view;
        view.damage = postcard::from_bytes::<Damage>(&[bits]).unwrap();
        view.is_off_map = true;
        view
    }));
    all
}

pub fn stimuli() -> Named<Stimulus> {
    let (tick, entity, pose) = (TICK, ENTITY, pose());
    let mut all = by_variant([
        Stimulus::Pose { tick, entity, pose },
        Stimulus::StateEnd { tick },
        Stimulus::Seen { tick, entity },
        Stimulus::Gone { tick, entity },
        Stimulus::Mounted {
            tick,
            entity,
            carrier: TARGET,
            damage: postcard::from_bytes(&[2]).unwrap(),
        },
    ]);
    all.extend(crate::sight::stimuli());
    let state = |view| Stimulus::State { tick, entity, view };
    all.extend(within("State", views(), state));
    all.extend(within("Dispatch", dispatches(), Stimulus::Dispatch));
    all
}

//! The presented world, as it goes out.

use spm_base::convert::{from_angle, from_meters, from_speed, seconds, signed_deg, to_vec2};
use spm_engine::{
    Dispatch, EntityId, EntityView, Event, EventDetail, EventKind, Image, Instant, Meters, Node,
    RunId, Tick, Vec2, World,
};
use spm_gateways::Motion;
use spm_gateways::dis::inbound::Address;
use spm_gateways::dis::{Options, Phase, Publisher, Shells};
use spm_recording::capture;
use spm_recording::frozen::Stage;

/// A node that catches up goes through the past, which other simulators must not be shown as now.
const FRESH_POSE_TICKS: u32 = 20;
/// Shots are news for longer, since another crew's come over the radio.
const FRESH_EVENT_TICKS: u32 = 300;

/// What has gone out of one run. Its methods give the datagrams that are due.
pub struct Showing {
    pub run: RunId,
    publisher: Publisher,
    tick: Option<Tick>,
    /// Each entity at that tick.
    views: Vec<Option<EntityView>>,
}

/// The presented world, unless it is behind the time.
pub fn fresh<'n, 'i>(node: &'n Node<'i>, now: Instant) -> Option<&'n World<'i>> {
    let tick = node.tick(now)?;
    node.presented()
        .filter(|world| tick.since(world.tick()) < FRESH_POSE_TICKS)
}

/// How the exercise stands, unless the node is still going through the past.
pub fn phase_of(node: &Node<'_>, now: Instant) -> Option<Phase> {
    let world = node.presented()?;
    Some(match (world.has_ended(), world.going_back()) {
        (true, Some(_)) => Phase::Rewound,
        (true, None) => Phase::Ended,
        _ if fresh(node, now).is_none() => return None,
        _ if world.is_paused() => Phase::Paused,
        _ => Phase::Running,
    })
}

impl Showing {
    pub fn new(image: &Image<'_>, options: Options, run: RunId) -> Self {
        let (roster, dis) = (capture::roster(image), capture::dis(image));
        Self {
            run,
            publisher: Publisher::new(options, run.0, roster, dis, shells(image)),
            tick: None,
            views: vec![None; image.entity_count().into()],
        }
    }

    /// The Entity States, once in each presented tick. `outside_id` gives the id of an entity that
    /// another simulator on this network has.
    pub fn poses(
        &mut self,
        world: &World<'_>,
        outside_id: impl Fn(EntityId) -> Option<Address>,
    ) -> Vec<Vec<u8>> {
        let (image, tick) = (world.image(), world.tick());
        if self.tick == Some(tick) {
            return Vec::new();
        }
        let ticks_since = self.tick.replace(tick).map_or(1, |it| tick.since(it));
        let due = image.entity_ids().filter_map(|id| {
            let view = world.entity(id);
            let before = std::mem::replace(&mut self.views[id.index()], view);
            let Some(view) = view else {
                return self.publisher.absent(tick.0, id.0);
            };
            self.publisher.leave(id.0, outside_id(id));
            let motion = Motion {
                climb_m_s: from_speed(world.pose(id)?.velocity[2]),
                ..level_motion(&view, before, ticks_since)
            };
            let pose = capture::pose(id.0, &view);
            self.publisher.pose(tick.0, &pose, motion, ground(image))
        });
        due.collect()
    }

    /// A shot or its end, when it is first known. DIS cannot take one back.
    pub fn rounds(&mut self, world: &World<'_>, dispatch: Dispatch) -> Vec<Vec<u8>> {
        let Some(tick) = self.tick else {
            return Vec::new();
        };
        match dispatch {
            Dispatch::Provisional(event) | Dispatch::Confirmed(event)
                if tick.since(event.tick) < FRESH_EVENT_TICKS =>
            {
                let stored = capture::event(&event, Stage::Provisional, tick);
                let end_cm = end_of(world, &event).map(capture::raised_cm);
                Vec::from_iter(self.publisher.event(&stored, end_cm, ground(world.image())))
            }
            Dispatch::Ended(_) => self.publisher.finish(tick.0),
            _ => Vec::new(),
        }
    }

    /// What the owners of outside entities must be told of them.
    pub fn harm(&mut self) -> Vec<Vec<u8>> {
        self.tick
            .map_or_else(Vec::new, |tick| self.publisher.harm(tick.0))
    }

    /// A stop or a start, if the phase is new.
    pub fn phase(&mut self, phase: Phase) -> Option<Vec<u8>> {
        self.publisher.phase(self.tick?.0, phase)
    }
}

/// Where the round of an event ends. For one that is only now fired, the world knows.
fn end_of(world: &World<'_>, event: &Event) -> Option<(Vec2, Meters)> {
    match (event.kind, event.detail) {
        (EventKind::Fire, EventDetail::Shot(number)) => world.end_of_shot(event.source?, number),
        _ => event.place(),
    }
}

fn ground(image: &Image<'_>) -> impl Fn([f64; 2]) -> f64 {
    |point| from_meters(image.ground_height(to_vec2(point)))
}

fn shells(image: &Image<'_>) -> Shells {
    let of_entity = |id: EntityId| {
        let weapons = (0..=u8::MAX).zip(image.weapons_of(id));
        weapons.filter_map(move |(number, it)| Some(((id.0, number), it.indirect?.shell)))
    };
    image.entity_ids().flat_map(of_entity).collect()
}

/// All but its climb. `before` is what it was so many ticks ago.
fn level_motion(view: &EntityView, before: Option<EntityView>, ticks: u32) -> Motion {
    // A platform keeps its speed through a pause, but goes nowhere.
    let is_still = before.is_some_and(|it| it.position == view.position);
    let speed_m_s = if is_still {
        0.0
    } else {
        from_speed(view.speed)
    };
    let (east, north) = libm::sincos(from_angle(view.heading).to_radians());
    let turn_deg = before.map_or(0.0, |it| signed_deg(view.heading - it.heading));
    Motion {
        velocity_m_s: [east * speed_m_s, north * speed_m_s],
        climb_m_s: 0.0,
        turn_rad_s: turn_deg.to_radians() / seconds(Tick(ticks.max(1))),
    }
}

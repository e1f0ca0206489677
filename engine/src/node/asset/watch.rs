//! Reads the presented world for one asset: the poses that are due, and the full state.

use super::{Declaration, Declined, Pose, Stimulus};
use crate::image::Image;
use crate::math::{Meters, Vec2};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{EntityId, TICKS_PER_SECOND, Tick};
use crate::world::{EntityView, World};

/// A longer jump is a move to another place, and is not smoothed.
const MAX_SMOOTHED: Meters = Meters::from_int(50);

/// What the asset knows of one entity.
#[derive(Clone, Copy, Default)]
struct Known {
    /// When it was last looked for, if `has_looked`. An `Option` would take four bytes more.
    looked: Tick,
    has_looked: bool,
    is_shown: bool,
    position: Vec2,
    step: Vec2,
}

pub struct Watcher<'a> {
    known: &'a mut [Known],
    /// For each platform type.
    period_ticks: &'a mut [u16],
    /// The entity whose turn is next. It goes round, so that a slow asset neglects none.
    next: u16,
    /// Nothing more is due at this tick.
    done: Option<Tick>,
    /// The next entity of the full state, while that is being told.
    state: Option<u16>,
}

impl<'a> Watcher<'a> {
    pub fn memory_needed(image: &Image<'_>) -> usize {
        bytes_for::<Known>(image.entity_count().into())
            + bytes_for::<u16>(image.platform_count().into())
    }

    pub fn new(
        image: &Image<'_>,
        period_ticks: u16,
        arena: &Arena<'a>,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self {
            known: arena.filled(image.entity_count().into(), Known::default())?,
            period_ticks: arena.filled(image.platform_count().into(), period_ticks)?,
            next: 0,
            done: None,
            state: None,
        })
    }

    /// Forgets all that the asset was told.
    pub fn reset(&mut self, period_ticks: u16) {
        self.known.fill(Known::default());
        self.period_ticks.fill(period_ticks);
        (self.next, self.done, self.state) = (0, None, None);
    }

    pub fn set_period(&mut self, platform: u16, ticks: u16) -> Result<(), Declined> {
        let period = self.period_ticks.get_mut(usize::from(platform));
        *period.ok_or(Declined::NoSuchThing)? = ticks;
        Ok(())
    }

    pub fn begin_state(&mut self) {
        self.state = Some(0);
    }

    pub fn poll(&mut self, world: &World<'_>, terms: &Declaration) -> Option<Stimulus> {
        let (tick, count) = (world.tick(), self.known.len() as u16);
        if let Some(first) = self.state {
            let mut rest = (first..count).map(EntityId);
            let found = rest.find_map(|entity| Some((entity, world.entity(entity)?)));
            self.state = found.map(|(entity, _)| entity.0 + 1);
            let state = found.map(|(entity, view)| {
                mounted(tick, entity, &view).unwrap_or(Stimulus::State { tick, entity, view })
            });
            return state.or(Some(Stimulus::StateEnd { tick }));
        }
        if self.done == Some(tick) {
            return None;
        }
        for _ in 0..count {
            let stimulus = self.look(world, terms, EntityId(self.next));
            // The pose of what has just been seen follows at once.
            if !matches!(stimulus, Some(Stimulus::Seen { .. })) {
                self.next = (self.next + 1) % count;
            }
            if stimulus.is_some() {
                return stimulus;
            }
        }
        self.done = Some(tick);
        None
    }

    fn look(
        &mut self,
        world: &World<'_>,
        terms: &Declaration,
        entity: EntityId,
    ) -> Option<Stimulus> {
        let (tick, platform) = (world.tick(), world.image().entity(entity)?.platform);
        let period = u32::from(*self.period_ticks.get(platform.index())?);
        let wait = match (period, terms.sensor) {
            (0, None) => return None,
            (0, Some(_)) => TICKS_PER_SECOND,
            _ => period,
        };
        let known = self.known.get_mut(entity.index())?;
        let looked = known.has_looked.then_some(known.looked);
        if looked.is_some_and(|at| at <= tick && tick.since(at) < wait) {
            return None;
        }
        let is_seen = |(owner, sensor)| owner == entity || world.shows(owner, sensor, entity);
        let ride = world.entity(entity).filter(|it| it.carrier.is_some());
        let pose = world
            .pose(entity)
            .filter(|_| ride.is_none() && terms.sensor.is_none_or(is_seen));
        let was_shown = core::mem::replace(&mut known.is_shown, pose.is_some());
        let before = looked.filter(|_| was_shown);
        (known.looked, known.has_looked) = (tick, true);
        let Some(mut pose) = pose else {
            if was_shown {
                return Some(Stimulus::Gone { tick, entity });
            }
            // No sensor shows who is inside, but a crew knows whom it carries.
            let ride = ride.filter(|_| period > 0)?;
            let is_own = |(owner, _)| owner == entity || Some(owner) == ride.carrier;
            return mounted(tick, entity, &ride).filter(|_| terms.sensor.is_none_or(is_own));
        };
        if !was_shown && terms.sensor.is_some_and(|(owner, _)| owner != entity) {
            known.has_looked = false;
            return Some(Stimulus::Seen { tick, entity });
        }
        if let Some(before) = before {
            let position = known.smoothed(&pose, tick.since(before), terms.smoothing_ticks.into());
            pose = world.pose_at(entity, position)?;
        }
        let [east, north, _] = pose.velocity.map(|speed| speed.per_tick());
        (known.position, known.step) = (pose.position, Vec2::new(east, north));
        (period > 0).then_some(Stimulus::Pose { tick, entity, pose })
    }
}

/// What is told of an entity that rides, if it does.
fn mounted(tick: Tick, entity: EntityId, view: &EntityView) -> Option<Stimulus> {
    Some(Stimulus::Mounted {
        tick,
        entity,
        carrier: view.carrier?,
        damage: view.damage,
    })
}

impl Known {
    /// A position between the true one and where the asset expects the entity after `ticks`.
    fn smoothed(&self, pose: &Pose, ticks: u32, smoothing_ticks: u32) -> Vec2 {
        if ticks >= smoothing_ticks {
            return pose.position;
        }
        let expected = self.position + self.step.scale(ticks as i32, 1);
        if !expected.is_within(pose.position, MAX_SMOOTHED) {
            return pose.position;
        }
        let left = (smoothing_ticks - ticks) as i32;
        pose.position + (expected - pose.position).scale(left, smoothing_ticks as i32)
    }
}

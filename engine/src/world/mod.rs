//! The world: the whole battle at one tick, and the step that takes it to the next.
//!
//! A step reads the image, the world and that tick's records, and nothing else. Each system has
//! one file, with its part of an entity's state and the activity that the scheduler runs for it.
//!
//! | Folder | Systems |
//! |---|---|
//! | `movement` | where a platform is; driving in formation, clear of no-go ground and of others |
//! | `sensing` | turning the truth into perceptions |
//! | `combat` | firing, fire missions, smoke, flares, and what a round does |
//! | `obstacle` | minefields, ditches, and the lanes through them |
//! | `comms` | simulated radios and jammers |
//! | `live` | live vehicles, their wingmen, systems that assets decide for, and entities that they create |
//! | `control` | instructors' orders, triggers, objectives and a range's targets |
//! | `sight` | no system, but what a live crew is shown of them all |
//!
//! The files beside the folders serve them all. `state` and its `tables` are all that is remembered,
//! `snapshot` writes that down, and `view` reads it. `schedule` says what runs when.
//! `mind` runs a thinker, `friends` tells it of its own side, and `systems` hands on its requests. `ride` carries teams. `grid` and `nearest` find
//! neighbours, and `tally` counts the work done.

mod combat;
mod comms;
mod control;
mod friends;
mod grid;
mod live;
mod mind;
mod movement;
mod nearest;
mod obstacle;
mod ride;
mod schedule;
mod sensing;
pub mod sight;
mod snapshot;
mod state;
mod systems;
mod tables;
mod tally;
mod view;

pub use combat::damage::Damage;
pub use control::going_back::GoingBack;
pub use control::trigger::Resolution;
pub use live::gun_line::Sighting;
pub use live::track;
pub use mind::{Testimony, Witness};
pub use movement::pose::Pose;
pub use obstacle::breach::Breach;
pub use snapshot::SnapshotError;
pub use tally::Tally;
pub use view::EntityView;

use crate::image::Image;
use crate::math::Draw;
use crate::memory::{Arena, OutOfMemory};
use crate::model::{
    EntityId, Event, EventDetail, EventKind, Record, Start, StationSet, TICKS_PER_SECOND, Tick,
};
use grid::Grid;
use movement::body::Whereabouts;
use movement::traffic;
use schedule::Activity;
use sensing::sensor;
use state::{Entity, State};

/// Where a step reports what happens.
type Events<'e> = &'e mut dyn FnMut(Event);

/// What a random draw is for. Each purpose has its own counter.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    Thought = 0,
    Search = 1,
    Detection = 2,
    Deflection = 3,
    Elevation = 4,
    Effect = 5,
    Recognition = 20,
    Mistake = 21,
    Bearing = 22,
    HitTable = 23,
    Mine = 24,
    MineEffect = 25,
    MapError = 26,
}

/// The whole battle at one tick.
pub struct World<'a> {
    image: &'a Image<'a>,
    state: State<'a>,
    /// Who is near, at the scale of a vehicle's path. It follows from the state.
    traffic_grid: Grid<'a, 1>,
    /// The same at the scale of a sensor's range, with a layer for each side.
    sensor_grid: Grid<'a, 3>,
    tally: Tally,
    witness: Option<Witness<'a>>,
}

impl<'a> World<'a> {
    /// The most that [`World::new`] takes from an arena.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn memory_needed(image: &Image<'_>) -> usize {
        State::memory_needed(image)
            + Grid::<1>::memory_needed(image.entity_count())
            + Grid::<3>::memory_needed(image.entity_count())
    }

    /// The initial world of a run with the image's own seed and end, and every station there.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn new(image: &'a Image<'a>, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let mut world = Self {
            image,
            state: State::new(image, arena)?,
            tally: Tally::default(),
            traffic_grid: Grid::new(image.entity_count(), traffic::CELL_LOG2, arena)?,
            sensor_grid: Grid::new(image.entity_count(), sensor::CELL_LOG2, arena)?,
            witness: None,
        };
        let exercise = image.exercise();
        let everyone = StationSet::first(exercise.station_count);
        world.begin(exercise.seed, exercise.end, everyone);
        Ok(world)
    }

    /// Becomes the initial world of this run. A live vehicle outside the roster is absent until
    /// its first fix.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn reset(&mut self, start: &Start) {
        self.begin(start.seed, start.end, start.roster);
    }

    /// Becomes the same as `other`. A world of another image changes nothing.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn copy_from(&mut self, other: &World<'_>) {
        if self.image.fingerprint() == other.image.fingerprint() {
            self.state.copy_from(&other.state);
            self.index_entities();
        }
    }

    /// Goes on to the next tick. `records` are those that apply at that tick, in order.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn step(
        &mut self,
        records: &mut dyn Iterator<Item = Record>,
        events: &mut dyn FnMut(Event),
    ) {
        let was_on = !self.has_ended();
        let battle_runs = was_on && !self.is_paused();
        self.state.run.tick = self.tick() + 1;
        if battle_runs {
            self.state.run.battle = self.state.run.battle + 1;
            self.advance_bodies();
        } else if was_on {
            self.lengthen(1);
        }
        let (image, mut happened) = (self.image, 0);
        let noting = &mut |event: Event| {
            happened |= control::marks_set_by(image, &event);
            events(event);
        };
        self.step_clones(records, noting);
        self.carry_riders();
        if battle_runs {
            self.run_due_activities(noting);
            self.work_targets(noting);
        }
        self.set_marks(happened);
        if battle_runs {
            self.watch(false, events);
        }
        if was_on && self.has_ended() {
            self.watch(true, events);
        }
    }

    /// The image that it plays.
    pub fn image(&self) -> &'a Image<'a> {
        self.image
    }

    /// The tick that it is at.
    pub fn tick(&self) -> Tick {
        self.state.run.tick
    }

    /// The tick at which the exercise will be over, unless it is paused, extended or ended first.
    pub fn end(&self) -> Tick {
        self.state.run.end
    }

    /// Whether the exercise is over. Further steps move nothing but the clones.
    pub fn has_ended(&self) -> bool {
        self.tick() >= self.state.run.end
    }

    /// Plants a fault: flips one bit of one entity's count of shots, which nothing ever resets.
    #[cfg_attr(feature = "unstable", ::visibility::make(pub))]
    pub(crate) fn flip_bit(&mut self, choice: u32) {
        let count = u32::from(self.image.entity_count()).max(1);
        match self.state.entities.get_mut((choice % count) as usize) {
            Some(entity) => entity.shots ^= 1 << (choice / count % u16::BITS),
            None => self.state.run.seed ^= 1 << (choice % u32::BITS),
        }
    }

    fn begin(&mut self, seed: u32, end: Tick, roster: StationSet) {
        self.state.reset(self.image, seed, end, roster);
        self.index_entities();
        self.brief_units();
        self.brief_on_obstacles();
        self.carry_riders();
        self.cgf_ids().for_each(|id| self.rouse(id));
    }

    /// Starts the periodic work of a computer-generated platform that is present.
    fn rouse(&mut self, id: EntityId) {
        if self.at(id).is_present && self.unit_of(id).is_some() {
            // It is spread over its period by entity id, so that no tick spikes.
            let phase = |period_ticks: u16| 1 + id.0 % period_ticks;
            self.wake(id, Activity::Sense, phase(sensor::PERIOD_TICKS));
            self.wake(id, Activity::Think, phase(mind::PERIOD_TICKS));
            if self.airborne(id).is_some() {
                self.wake(id, Activity::Steer, 1);
            }
        }
    }

    fn run_due_activities(&mut self, events: Events<'_>) {
        self.run_systems(events);
        self.close_messages_of_the_lost(events);
        while let Some((id, activity)) = self.state.schedule.pop_due(self.state.run.battle) {
            if self.at(id).damage.is_destroyed() || !self.at(id).is_present {
                continue;
            }
            self.tally.call(id, activity);
            let again_ticks = match activity {
                Activity::Sense => self.sense(id, events),
                Activity::Think => self.think(id, events),
                Activity::Steer => self.steer(id),
                Activity::Shoot => self.shoot(id, events),
            };
            if let Some(ticks) = again_ticks {
                self.wake(id, activity, ticks);
            }
        }
    }

    fn index_entities(&mut self) {
        self.traffic_grid.clear();
        self.sensor_grid.clear();
        for id in self.image.entity_ids() {
            let (at, side) = (self.at(id).body.position, self.side_of(id));
            self.traffic_grid.insert(id, 0, at);
            self.sensor_grid.insert(id, side as usize, at);
        }
    }

    /// Has `activity` run in `ticks` of the battle clock, unless it is already waiting to.
    fn wake(&mut self, id: EntityId, activity: Activity, ticks: u16) {
        let now = self.state.run.battle;
        self.state.schedule.push(id, activity, now, ticks);
    }

    /// The seconds of battle since `tick`, for as long as a byte can count them.
    fn seconds_since(&self, tick: Tick) -> Option<u8> {
        (self.state.run.battle.since(tick) / TICKS_PER_SECOND)
            .try_into()
            .ok()
    }

    fn cgf_ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (self.image.exercise().live_count.into()..self.image.entity_count()).map(EntityId)
    }

    /// An entity whose id the engine itself has counted out or checked.
    #[inline(always)]
    fn at(&self, id: EntityId) -> &Entity {
        &self.state.entities[id.index()]
    }

    #[inline(always)]
    fn at_mut(&mut self, id: EntityId) -> &mut Entity {
        &mut self.state.entities[id.index()]
    }

    /// An entity that can be seen and fired at, for any id at all.
    #[inline(always)]
    fn in_play(&self, id: EntityId) -> Option<&Entity> {
        let entity = self.state.entities.get(id.index())?;
        (entity.is_present && entity.body.whereabouts == Whereabouts::OnMap).then_some(entity)
    }

    fn draw(&self, id: EntityId, purpose: Purpose, counter: u32) -> Draw {
        self.tally.draw(self.state.run.seed, id, purpose, counter)
    }

    fn event(
        &self,
        kind: EventKind,
        source: Option<EntityId>,
        target: Option<EntityId>,
        detail: EventDetail,
    ) -> Event {
        Event::new(self.tick(), kind, source, target, detail)
    }
}

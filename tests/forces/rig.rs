//! Plays a world directly, with no node and no radio.

use spm_base::order::Names;
use spm_compiler::Overrides;
use spm_engine::image::Image;
use spm_engine::math::Vec2;
use spm_engine::memory::Arena;
use spm_engine::model::{
    Action, EntityId, Event, EventKind, Record, RunId, Start, StationId, StationSet,
};
use spm_engine::world::{EntityView, World};
use spm_engine::{Command, Failure, Shell};

/// Images and worlds borrow their memory, and a test is short, so it is simply leaked.
pub fn open(bytes: Vec<u8>) -> &'static Image<'static> {
    let memory = Box::new_uninit_slice(Image::memory_needed(&bytes).unwrap());
    Box::leak(Box::new(
        Image::open(bytes.leak(), Box::leak(memory)).unwrap(),
    ))
}

pub fn bundled(name: &str) -> &'static Image<'static> {
    open(
        spm_compiler::load(name, &Overrides::default())
            .unwrap()
            .bytes,
    )
}

/// All that the compiler says of a scenario that it refuses.
pub fn refusal(text: &str) -> String {
    let error = spm_compiler::from_text("test", text, &Overrides::default()).unwrap_err();
    let related = error.related().into_iter().flatten();
    related.fold(error.to_string(), |all, it| format!("{all} {it}"))
}

pub fn metres(at: Vec2) -> [f64; 2] {
    [at.east, at.north].map(|part| f64::from(part.to_bits()) / 4096.0)
}

pub fn distance_m(a: Vec2, b: Vec2) -> f64 {
    let [east, north] = metres(b - a);
    east.hypot(north)
}

pub fn start(image: &Image<'_>, seed: u32) -> Start {
    let exercise = image.exercise();
    Start {
        run: RunId(1),
        seed,
        end: exercise.end,
        roster: StationSet::first(exercise.station_count),
        keepers: exercise.keepers,
    }
}

pub struct Rig {
    pub image: &'static Image<'static>,
    pub world: World<'static>,
    pub events: Vec<Event>,
}

impl Rig {
    pub fn new(image: &'static Image<'static>, seed: u32) -> Self {
        let memory = Box::leak(Box::new_uninit_slice(World::memory_needed(image)));
        let mut world = World::new(image, &Arena::new(memory)).unwrap();
        world.reset(&start(image, seed));
        Self {
            image,
            world,
            events: Vec::new(),
        }
    }

    pub fn from_text(text: &str) -> Self {
        Self::seeded(text, 1)
    }

    pub fn seeded(text: &str, seed: u32) -> Self {
        let compiled = spm_compiler::from_text("test", text, &Overrides::default()).unwrap();
        Self::new(open(compiled.bytes), seed)
    }

    pub fn step(&mut self, records: &[Record]) {
        self.world.step(&mut records.iter().copied(), &mut |event| {
            self.events.push(event)
        });
    }

    pub fn run_s(&mut self, seconds: u32) {
        (0..seconds * 10).for_each(|_| self.step(&[]));
    }

    /// Steps with one record of station 0 that applies `late_ticks` after its stamp, and gives the
    /// kinds of that step's events.
    pub fn apply(&mut self, action: Action, late_ticks: u32) -> Vec<EventKind> {
        let before = self.events.len();
        self.step(&[Record {
            sender: StationId(0),
            stamp: (self.world.tick() + 1).back(late_ticks),
            action,
        }]);
        let own = self.events[before..]
            .iter()
            .filter(|e| e.source == Some(EntityId(0)));
        own.map(|event| event.kind).collect()
    }

    /// Gives an order or a command as station 0, in its words. Gives the cause if it is void at once.
    pub fn give(&mut self, line: &str) -> Result<(), Failure> {
        let before = self.events.len();
        for command in Names::of(self.image).parse_all(line).unwrap() {
            let action = match command {
                Command::Order(order) => Action::Order(order),
                Command::Lead(unit, directive) => Action::Lead(unit, directive),
                Command::CallForFire(at) => Action::call_for_fire(at, Shell::HighExplosive),
                Command::CallForShells(at, shell) => Action::call_for_fire(at, shell),
                other => panic!("{other:?}"),
            };
            self.apply(action, 0);
        }
        let void = self.events[before..]
            .iter()
            .find(|it| it.kind == EventKind::Void);
        void.map_or(Ok(()), |it| Err(it.why.unwrap()))
    }

    /// Runs for so long, and shows `watch` every tick.
    pub fn watch_s(&mut self, seconds: u32, mut watch: impl FnMut(&Self)) {
        for _ in 0..seconds * 10 {
            self.step(&[]);
            watch(self);
        }
    }

    /// Where a platform is, east and north.
    pub fn place_m(&self, name: &str) -> [f64; 2] {
        metres(self.view(name).position)
    }

    pub fn of_kind(&self, kind: EventKind) -> Vec<&Event> {
        self.events.iter().filter(|it| it.kind == kind).collect()
    }

    pub fn id(&self, name: &str) -> EntityId {
        self.image.entity_named(name).unwrap()
    }

    pub fn view(&self, name: &str) -> EntityView {
        self.world.entity(self.id(name)).unwrap()
    }

    /// How many events of this kind have had this source.
    pub fn count(&self, kind: EventKind, source: &str) -> usize {
        let source = Some(self.id(source));
        self.events
            .iter()
            .filter(|e| e.kind == kind && e.source == source)
            .count()
    }

    pub fn cgf(&self) -> Vec<EntityId> {
        self.image
            .entity_ids()
            .skip(self.image.exercise().live_count.into())
            .collect()
    }

    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = vec![0; World::snapshot_capacity(self.image)];
        let length = self.world.save(&mut bytes).unwrap();
        bytes.truncate(length);
        bytes
    }
}

//! Everything that a world remembers. What is not here is not saved, hashed or compared.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::combat::damage::Damage;
use super::combat::flare::Flare;
use super::combat::flight::Flight;
use super::combat::mission::Mission;
use super::combat::smoke::Cloud;
use super::comms::call::WaitingCall;
use super::control::going_back::GoingBack;
use super::control::steering::DrawnRoute;
use super::control::trigger::Resolution;
use super::live::clone::StationState;
use super::live::guise::Guise;
use super::live::hold::Hold;
use super::live::wing::Wing;
use super::mind::Mind;
use super::movement::air::Airborne;
use super::movement::body::Body;
use super::movement::mover::Progress;
use super::movement::path::Planning;
use super::movement::unit::Unit;
use super::obstacle::breach::Breach;
use super::ride::Rider;
use super::schedule::Scheduler;
use super::systems::Systems;
use super::tables::{PerEntity, Ragged};
use crate::behaviour::{Blackboard, Cell};
use crate::image::extension::CAN_REGISTER;
use crate::image::{Image, ObstacleSet};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{StationId, StationSet, Tick};

/// The state that belongs to no one entity.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct RunState {
    pub tick: Tick,
    /// The clock of the computer-generated forces, which stands still when the battle does.
    pub battle: Tick,
    pub is_paused: bool,
    pub end: Tick,
    pub going_back: Option<GoingBack>,
    pub seed: u32,
    pub planning: Planning,
    /// How often a thinker had no room for one more perception.
    pub perceptions_lost: u32,
    /// How often a round arrived at once, for want of room in the air.
    pub rounds_hurried: u32,
    /// How often a smoke screen cleared early to make room for another.
    pub screens_lost: u32,
    /// The obstacles on each side's map.
    pub marked: [ObstacleSet; 3],
}

/// One platform, live or computer-generated: the parts that every platform has.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Entity {
    pub is_present: bool,
    pub damage: Damage,
    /// Its shots so far, void ones included, so that a shot has one number in every world.
    pub shots: u16,
    pub body: Body,
    pub progress: Progress,
    pub mind: Mind,
    pub systems: Systems,
    pub hold: Option<Hold>,
}

/// How many rows each table has.
pub(super) struct Sizes {
    pub stations: usize,
    pub units: usize,
    pub wings: usize,
    pub resolutions: usize,
    pub marks: usize,
    pub drawn_routes: usize,
    pub entities: usize,
    pub flights: usize,
    pub clouds: usize,
    pub flares: usize,
    pub aircraft: usize,
    pub riders: usize,
    pub breaches: usize,
    pub guises: usize,
    pub weapons: usize,
    pub cells: usize,
    pub missions: usize,
    pub calls: usize,
    pub own_boards_each: usize,
    pub extension_bytes_each: usize,
}

impl Sizes {
    pub fn of(image: &Image<'_>) -> Self {
        Self {
            stations: image.exercise().station_count.into(),
            units: image.units().len() + image.stand_ins().len(),
            wings: image.wings().len(),
            resolutions: image.control().triggers.len() + image.control().objectives.len(),
            marks: image.control().marks.len(),
            drawn_routes: DrawnRoute::capacity(image),
            entities: image.entity_count().into(),
            flights: 16 + usize::from(image.entity_count()) / 4,
            clouds: Cloud::capacity(image),
            flares: Flare::capacity(image),
            aircraft: image.specialists().aircraft.len(),
            riders: image.specialists().riders.len(),
            breaches: image.specialists().breaches.len(),
            guises: Guise::capacity(image),
            weapons: image.weapon_rows().total(),
            cells: image.cell_rows().total(),
            missions: image.gun_rows().total(),
            calls: WaitingCall::capacity(image),
            own_boards_each: image.uses_own_boards().into(),
            extension_bytes_each: image.extensions().state_bytes(),
        }
    }
}

/// Functions that must cover every table take it apart by name, so that the compiler points them
/// out when one is added. A snapshot has the tables in this order.
#[derive(Serialize)]
pub(super) struct State<'a> {
    pub run: RunState,
    pub stations: &'a mut [StationState],
    /// The image's units, then the stand-ins.
    pub units: &'a mut [Unit],
    /// Of the units that live vehicles lead.
    pub wings: &'a mut [Wing],
    /// Of the triggers, then of the objectives.
    pub resolutions: &'a mut [Resolution],
    /// When each of the image's marks was set, on the battle clock.
    pub marks: &'a mut [Option<Tick>],
    /// The routes that orders have given.
    pub drawn_routes: &'a mut [DrawnRoute],
    pub entities: &'a mut [Entity],
    /// The rounds in the air, and those that have just fallen.
    pub flights: &'a mut [Option<Flight>],
    pub clouds: &'a mut [Cloud],
    pub flares: &'a mut [Flare],
    /// These three have the rows of the image's specialists.
    pub aircraft: &'a mut [Airborne],
    pub riders: &'a mut [Rider],
    pub breaches: &'a mut [Option<Breach>],
    /// The signatures that assets have changed, with no free row before a used one.
    pub guises: &'a mut [Option<Guise>],
    /// The rounds left for each weapon.
    pub rounds: Ragged<'a, u16>,
    /// The reasoners' memory.
    pub cells: Ragged<'a, Cell>,
    /// Each thinker's own blackboard, if any behaviour writes on one.
    pub own_boards: PerEntity<'a, Blackboard>,
    /// What extensions keep for each thinker. A snapshot leaves it out if they keep nothing.
    #[serde(skip_serializing_if = "keeps_nothing")]
    pub extensions: PerEntity<'a, u8>,
    /// The calls for fire that each gun has taken.
    pub missions: Ragged<'a, Option<Mission>>,
    /// The calls that wait for their callers' radios, the oldest first.
    pub calls: &'a mut [Option<WaitingCall>],
    /// The blackboard that each unit's thinkers share.
    pub boards: &'a mut [Blackboard],
    pub schedule: Scheduler<'a>,
}

/// Without the feature this is known at once, and the code for the table is dropped.
#[inline(always)]
pub(super) fn keeps_nothing(extensions: &PerEntity<'_, u8>) -> bool {
    !CAN_REGISTER || extensions.items.is_empty()
}

impl<'a> State<'a> {
    pub fn memory_needed(image: &Image<'_>) -> usize {
        let sizes = Sizes::of(image);
        bytes_for::<StationState>(sizes.stations)
            + bytes_for::<Unit>(sizes.units)
            + bytes_for::<Wing>(sizes.wings)
            + bytes_for::<Resolution>(sizes.resolutions)
            + bytes_for::<Option<Tick>>(sizes.marks)
            + bytes_for::<DrawnRoute>(sizes.drawn_routes)
            + bytes_for::<Entity>(sizes.entities)
            + bytes_for::<Option<Flight>>(sizes.flights)
            + bytes_for::<Cloud>(sizes.clouds)
            + bytes_for::<Flare>(sizes.flares)
            + bytes_for::<Airborne>(sizes.aircraft)
            + bytes_for::<Rider>(sizes.riders)
            + bytes_for::<Option<Breach>>(sizes.breaches)
            + bytes_for::<Option<Guise>>(sizes.guises)
            + bytes_for::<u16>(sizes.weapons)
            + bytes_for::<Cell>(sizes.cells)
            + bytes_for::<Blackboard>(sizes.entities * sizes.own_boards_each)
            + sizes.entities * sizes.extension_bytes_each
            + bytes_for::<Option<Mission>>(sizes.missions)
            + bytes_for::<Option<WaitingCall>>(sizes.calls)
            + bytes_for::<Blackboard>(sizes.units)
            + Scheduler::memory_needed(sizes.entities)
    }

    pub fn new(image: &Image<'a>, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let sizes = Sizes::of(image);
        Ok(Self {
            run: RunState::default(),
            stations: arena.filled(sizes.stations, StationState::new(image, StationId(0)))?,
            units: arena.filled(sizes.units, Unit::default())?,
            wings: arena.filled(sizes.wings, Wing::default())?,
            resolutions: arena.filled(sizes.resolutions, Resolution::Open)?,
            marks: arena.filled(sizes.marks, None)?,
            drawn_routes: arena.filled(sizes.drawn_routes, DrawnRoute::default())?,
            entities: arena.filled(sizes.entities, Entity::default())?,
            flights: arena.filled(sizes.flights, None)?,
            clouds: arena.filled(sizes.clouds, Cloud::default())?,
            flares: arena.filled(sizes.flares, Flare::default())?,
            aircraft: arena.filled(sizes.aircraft, Airborne::default())?,
            riders: arena.filled(sizes.riders, Rider::default())?,
            breaches: arena.filled(sizes.breaches, None)?,
            guises: arena.filled(sizes.guises, None)?,
            rounds: Ragged::new(image.weapon_rows(), arena)?,
            cells: Ragged::new(image.cell_rows(), arena)?,
            own_boards: PerEntity::new(image, sizes.own_boards_each, arena)?,
            extensions: PerEntity::new(image, sizes.extension_bytes_each, arena)?,
            missions: Ragged::new(image.gun_rows(), arena)?,
            calls: arena.filled(sizes.calls, None)?,
            boards: arena.filled(sizes.units, Blackboard::default())?,
            schedule: Scheduler::new(sizes.entities, arena)?,
        })
    }

    pub fn reset(&mut self, image: &Image<'_>, seed: u32, end: Tick, roster: StationSet) {
        let Self {
            run,
            stations,
            units,
            wings,
            resolutions,
            marks,
            drawn_routes,
            entities,
            flights,
            clouds,
            flares,
            aircraft,
            riders,
            breaches,
            guises,
            rounds,
            cells,
            own_boards,
            extensions,
            missions,
            calls,
            boards,
            schedule,
        } = self;
        *run = RunState {
            seed,
            end,
            ..RunState::default()
        };
        for (id, station) in (0..=u8::MAX).zip(stations.iter_mut()) {
            *station = StationState::new(image, StationId(id));
        }
        for (unit, initial) in units.iter_mut().zip(Unit::all(image)) {
            *unit = initial;
        }
        for (wing, spec) in wings.iter_mut().zip(image.wings()) {
            *wing = Wing::new(image, spec);
        }
        flights.fill(None);
        clouds.fill(Cloud::default());
        flares.fill(Flare::default());
        breaches.fill(None);
        guises.fill(None);
        for (rider, spec) in riders.iter_mut().zip(image.specialists().riders) {
            *rider = Rider::new(spec);
        }
        rounds.items.fill(0);
        for (id, entity) in image.entity_ids().zip(entities.iter_mut()) {
            let (position, heading) = image.start_pose(id).unwrap_or_default();
            let is_live = id.0 < u16::from(image.exercise().live_count);
            *entity = Entity {
                is_present: match is_live {
                    true => roster.contains(StationId(id.0 as u8)),
                    false => !image.is_outside(id),
                },
                body: Body::at(position, heading),
                ..Entity::default()
            };
            for (left, weapon) in rounds.of_mut(id).iter_mut().zip(image.weapons_of(id)) {
                *left = weapon.rounds;
            }
        }
        for (air, spec) in aircraft.iter_mut().zip(image.specialists().aircraft) {
            *air = Airborne::new(spec);
        }
        cells.items.fill(Cell::default());
        own_boards.items.fill(Blackboard::default());
        extensions.items.fill(0);
        missions.items.fill(None);
        calls.fill(None);
        boards.fill(Blackboard::default());
        schedule.clear();
        resolutions.fill(Resolution::Open);
        marks.fill(None);
        drawn_routes.fill(DrawnRoute::default());
        let reserves = image
            .control()
            .reserves
            .iter()
            .filter_map(|unit| image.units().get(unit.index()));
        for id in reserves.flat_map(|unit| unit.member_ids()) {
            entities[id.index()].is_present = false;
        }
        for exposure in image.control().exposures {
            if let Some(target) = entities.get_mut(exposure.target.index()) {
                target.is_present = false;
            }
        }
    }

    /// `other` must be of the same image.
    pub fn copy_from(&mut self, other: &State<'_>) {
        let Self {
            run,
            stations,
            units,
            wings,
            resolutions,
            marks,
            drawn_routes,
            entities,
            flights,
            clouds,
            flares,
            aircraft,
            riders,
            breaches,
            guises,
            rounds,
            cells,
            own_boards,
            extensions,
            missions,
            calls,
            boards,
            schedule,
        } = self;
        *run = other.run;
        stations.copy_from_slice(other.stations);
        units.copy_from_slice(other.units);
        wings.copy_from_slice(other.wings);
        resolutions.copy_from_slice(other.resolutions);
        marks.copy_from_slice(other.marks);
        drawn_routes.copy_from_slice(other.drawn_routes);
        entities.copy_from_slice(other.entities);
        flights.copy_from_slice(other.flights);
        clouds.copy_from_slice(other.clouds);
        flares.copy_from_slice(other.flares);
        aircraft.copy_from_slice(other.aircraft);
        riders.copy_from_slice(other.riders);
        breaches.copy_from_slice(other.breaches);
        guises.copy_from_slice(other.guises);
        rounds.items.copy_from_slice(other.rounds.items);
        cells.items.copy_from_slice(other.cells.items);
        own_boards.items.copy_from_slice(other.own_boards.items);
        extensions.items.copy_from_slice(other.extensions.items);
        missions.items.copy_from_slice(other.missions.items);
        calls.copy_from_slice(other.calls);
        boards.copy_from_slice(other.boards);
        schedule.copy_from(&other.schedule);
    }
}

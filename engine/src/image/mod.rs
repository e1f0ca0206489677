//! The image: a scenario compiled to one read-only blob, the same on every node.
//!
//! Terrain, routes, start positions and names are read in place, so they can stay in flash. The
//! small tables are decoded once into the caller's memory. Every accessor is total: an id that
//! the image lacks gives `None` or something empty.

mod behaviour;
mod channel;
mod control;
mod cover;
mod doctrine;
mod exercise;
pub mod extension;
mod force;
mod format;
mod ground;
mod line;
mod mover;
mod obstacle;
mod open;
mod outline;
mod platform;
mod route;
mod rows;
mod sensor;
mod specialists;
mod table;
mod terrain;
mod theatre;
mod vocabulary;
mod weapon;

pub use crate::model::Formation;
pub use behaviour::{
    Appraisal, Behaviours, Choice, Condition, Consideration, Entry, Method, Ranged, Reasoner, Step,
    Transition,
};
pub use channel::Channel;
pub use control::{ControlTables, Deed, Exposure, Happening, Mark, Objective, Trigger, Watch, Who};
pub use cover::{Cast, Cover, CoverGrid, Going, Square};
pub use doctrine::{Class, Signal};

pub use crate::model::RulesOfEngagement;
pub use exercise::{CatchUp, Exercise, Tolerance};
pub use force::{EntitySpec, Orders, Side, StandIn, UnitSpec, WingSpec};
pub use format::{Container, ImageError, Section};
pub use ground::Screening;
pub(crate) use ground::TREE_HEIGHT;
pub use line::Line;
pub use mover::{Gear, MoverType};
pub use obstacle::{Obstacle, ObstacleKind, ObstacleSet};
pub use outline::RadioTiming;
pub use platform::{Armour, PlatformType, RadioType, SmokeType};
pub use route::Route;
pub use rows::Rows;
pub use sensor::{SensorKind, SensorType, Signature};
pub use specialists::{AircraftSpec, BreachSpec, RiderSpec, Specialists, Tool};
pub use table::Span;
pub use terrain::{GridLayout, Terrain};
pub use theatre::{Briefing, Light, Nets, Theatre};
pub use vocabulary::{Act, Drill, Drills, Driving, Question, Target};
pub use weapon::{Effect, Engages, IndirectFire, RangeTable, WeaponType};

use crate::math::{Angle, Meters, Vec2};
use crate::model::{EntityId, PlatformId, RouteId, StationId, System, UnitId};
use extension::Extensions;
use format::Flaw;
use table::Blobs;

/// An opened image. Any number of nodes and worlds can share one.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    container: Container<'a>,
    control: ControlTables<'a>,
    exercise: Exercise,
    terrain: Terrain<'a>,
    cover: CoverGrid<'a>,
    areas: Blobs<'a>,
    area_names: Blobs<'a>,
    /// The scenario's name, then those of the stations, entities, platform types, units and routes.
    names: Blobs<'a>,
    routes: Blobs<'a>,
    starts: Route<'a>,
    entities: &'a [EntitySpec],
    units: &'a [UnitSpec],
    stand_ins: &'a [Option<StandIn>],
    wings: &'a [WingSpec],
    outside_count: u16,
    platforms: &'a [PlatformType],
    sensors: &'a [SensorType],
    weapons: &'a [WeaponType],
    theatre: Theatre<'a>,
    specialists: Specialists<'a>,
    behaviours: Behaviours<'a, Question, Act>,
    extensions: Extensions<'a>,
    cell_rows: Rows<'a>,
    gun_rows: Rows<'a>,
    weapon_rows: Rows<'a>,
}

impl<'a> Image<'a> {
    /// The hash of the rules version and of every section but the sources.
    pub fn fingerprint(&self) -> u64 {
        self.container.fingerprint()
    }

    /// The scenario's resolved sources, unless they were left out.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn sources(&self) -> Option<&'a [u8]> {
        self.container.sources()
    }

    /// The same image without its sources, as a board stores it.
    pub fn without_sources(&self) -> &'a [u8] {
        self.container.without_sources()
    }

    /// The scenario's name.
    pub fn name(&self) -> &'a str {
        self.names.text(0)
    }

    /// The settings that are not about forces or ground.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The WGS 84 latitude and longitude of the map's 0,0, in billionths of a degree.
    ///
    /// A scenario that gives none is at 45 N 30 W, on the open sea, where it is no real place.
    pub fn origin(&self) -> [i64; 2] {
        let usual = [45_000_000_000, -30_000_000_000];
        self.exercise.origin_nanodeg.unwrap_or(usual)
    }

    /// The name of a station.
    pub fn station_name(&self, station: StationId) -> &'a str {
        self.name_in(0, station.index())
    }

    /// The station of this name.
    pub fn station_named(&self, name: &str) -> Option<StationId> {
        (0..self.exercise.station_count)
            .map(StationId)
            .find(|&station| self.station_name(station) == name)
    }

    /// The vehicle that a station drives.
    pub fn vehicle_of(&self, station: StationId) -> Option<EntityId> {
        (station.0 < self.exercise.live_count).then_some(EntityId(station.0.into()))
    }

    /// How many entities there are, live vehicles included.
    pub fn entity_count(&self) -> u16 {
        self.entities.len() as u16
    }

    /// Every entity's id, in order.
    pub fn entity_ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (0..self.entity_count()).map(EntityId)
    }

    /// Whether an entity is of the scenario's `[[outside]]` pool, and so absent until an asset creates it.
    pub fn is_outside(&self, entity: EntityId) -> bool {
        entity
            .0
            .wrapping_sub(self.entity_count() - self.outside_count)
            < self.outside_count
    }

    /// How many entities that pool has. They are the last.
    pub(crate) fn outside_count(&self) -> usize {
        self.outside_count.into()
    }

    /// The name of an entity.
    pub fn entity_name(&self, entity: EntityId) -> &'a str {
        self.name_in(1, entity.index())
    }

    /// The entity of this name.
    pub fn entity_named(&self, name: &str) -> Option<EntityId> {
        self.entity_ids().find(|&id| self.entity_name(id) == name)
    }

    /// An entity's side, platform type and unit.
    #[inline(always)]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn entity(&self, entity: EntityId) -> Option<&'a EntitySpec> {
        self.entities.get(entity.index())
    }

    /// Where an entity starts, and its heading there.
    pub fn start_pose(&self, entity: EntityId) -> Option<(Vec2, Angle)> {
        Some((self.starts.point(entity.0)?, self.entity(entity)?.heading))
    }

    /// What kind of platform an entity is.
    #[inline(always)]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn platform_of(&self, entity: EntityId) -> Option<&'a PlatformType> {
        self.platforms.get(self.entity(entity)?.platform.index())
    }

    /// The name of a platform type.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn platform_name(&self, platform: PlatformId) -> &'a str {
        self.name_in(2, platform.index())
    }

    /// How many platform types there are.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn platform_count(&self) -> u16 {
        self.platforms.len() as u16
    }

    /// The number of the platform type of this name.
    pub fn platform_named(&self, name: &str) -> Option<u16> {
        (0..self.platform_count()).find(|&number| self.name_in(2, number.into()) == name)
    }

    /// Whether an entity has a system of this kind.
    pub fn has_system(&self, entity: EntityId, system: System) -> bool {
        self.platform_of(entity).is_some_and(|it| match system {
            System::Mover => it.mover.is_some(),
            System::Weapon => it.weapons.count > 0,
            System::Radio => it.radio.is_some(),
            System::Disruptor => it.smoke.is_some() || it.jammer.is_some(),
            System::Sensor => it.sensors.count > 0,
        })
    }

    /// An entity's sensors.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn sensors_of(&self, entity: EntityId) -> &'a [SensorType] {
        self.platform_of(entity)
            .map_or(&[], |platform| platform.sensors.of(self.sensors))
    }

    /// An entity's weapons, in the order in which shots number them.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn weapons_of(&self, entity: EntityId) -> &'a [WeaponType] {
        self.platform_of(entity)
            .map_or(&[], |platform| platform.weapons.of(self.weapons))
    }

    /// The light, the wind, the radio nets, the briefings and the obstacles.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn theatre(&self) -> &Theatre<'a> {
        &self.theatre
    }

    /// The platforms that fly, ride or breach.
    #[inline(always)]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn specialists(&self) -> &Specialists<'a> {
        &self.specialists
    }

    /// What an entity moves on, if it moves.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn gear_of(&self, entity: EntityId) -> Option<Gear> {
        Some(self.platform_of(entity)?.mover.as_ref()?.gear)
    }

    /// The most weapons that any platform has.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn most_weapons(&self) -> u8 {
        let counts = self.platforms.iter().map(|platform| platform.weapons.count);
        counts.max().unwrap_or(0)
    }

    /// The units, in the order of their ids.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn units(&self) -> &'a [UnitSpec] {
        self.units
    }

    /// Each live vehicle's stand-in, or an empty table if all silent clones halt.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn stand_ins(&self) -> &'a [Option<StandIn>] {
        self.stand_ins
    }

    /// The units that live vehicles lead.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn wings(&self) -> &'a [WingSpec] {
        self.wings
    }

    /// What takes over a live vehicle's clone while its node is silent.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn stand_in(&self, entity: EntityId) -> Option<&'a StandIn> {
        self.stand_ins.get(entity.index())?.as_ref()
    }

    /// The name of a unit.
    pub fn unit_name(&self, unit: UnitId) -> &'a str {
        self.name_in(3, unit.index())
    }

    /// The reasoners of every behaviour.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn behaviours(&self) -> &Behaviours<'a, Question, Act> {
        &self.behaviours
    }

    /// The extensions that it needs.
    #[inline(always)]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn extensions(&self) -> &Extensions<'a> {
        &self.extensions
    }

    /// The section that names the parts of the behaviours, for a host that explains them.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn labels(&self) -> Option<&'a [u8]> {
        self.container.section(Section::Labels).ok()
    }

    /// The section with the DIS types of the platforms, for a host that speaks DIS.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn dis_types(&self) -> Option<&'a [u8]> {
        self.container.section(Section::DisTypes).ok()
    }

    /// How crews are scored on a range, in the host's own format.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn gunnery(&self) -> Option<&'a [u8]> {
        self.container.section(Section::Gunnery).ok()
    }

    /// How many routes there are.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn route_count(&self) -> u16 {
        self.routes.count().try_into().unwrap_or(u16::MAX)
    }

    /// A route's points.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn route(&self, route: RouteId) -> Route<'a> {
        Route::new(self.routes.get(route.index()))
    }

    /// The name of a route.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn route_name(&self, route: RouteId) -> &'a str {
        self.name_in(4, route.index())
    }

    /// The height map.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn terrain(&self) -> &Terrain<'a> {
        &self.terrain
    }

    /// The height of the ground. Off the map it is that of the nearest edge.
    #[inline]
    pub fn ground_height(&self, at: Vec2) -> Meters {
        self.terrain.height(at)
    }

    /// Its triggers, objectives, tasks, reserves and marking.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn control(&self) -> &ControlTables<'a> {
        &self.control
    }

    /// Name number `index` of the `group`th kind of thing that has names.
    fn name_in(&self, group: usize, index: usize) -> &'a str {
        let sizes = [
            self.exercise.station_count.into(),
            self.entities.len(),
            self.platforms.len(),
            self.units.len(),
            self.routes.count(),
        ];
        if index >= sizes[group] {
            return "";
        }
        let before: usize = sizes[..group].iter().sum();
        self.names.text(1 + before + index)
    }
}

//! Opens an image: decodes its small tables, and checks what the world takes for granted.
//!
//! The ways in are `#[inline]`, here and in the self-test, so that the decoding is compiled with the
//! caller's crate. The firmware's is built for size, which saves 5 KiB of flash.

use core::mem::MaybeUninit;

use serde::de::DeserializeOwned;

use super::control::ControlTables;
use super::extension::{Extension, Extensions};
use super::table::Blobs;
use super::{
    Act, Behaviours, Choice, Consideration, Container, EntitySpec, Exercise, Flaw, Image,
    ImageError, PlatformType, Question, Reasoner, Route, Section, SensorType, Step, Terrain,
    Transition, UnitSpec, WeaponType,
};
use super::{
    Briefing, Nets, Obstacle, ObstacleKind, ObstacleSet, Rows, Specialists, StandIn, Theatre,
    WingSpec,
};
use crate::memory::{Arena, bytes_for};
use crate::model::{EntityId, MAX_ENTITIES};

impl<'a> Image<'a> {
    /// How much memory [`Image::open`] needs for these bytes.
    #[inline]
    pub fn memory_needed(bytes: &[u8]) -> Result<usize, ImageError> {
        Ok(Self::tables_bytes(&Container::parse(bytes)?)?)
    }

    #[inline]
    fn tables_bytes(image: &Container<'_>) -> Result<usize, Flaw> {
        Ok(table_bytes::<EntitySpec>(image, Section::Entities)?
            + 3 * Rows::memory_needed(read(image, Section::Entities, rows)?.0)
            + ControlTables::memory_needed(image)?
            + table_bytes::<UnitSpec>(image, Section::Units)?
            + optional_bytes::<Option<StandIn>>(image, Section::StandIns)?
            + optional_bytes::<WingSpec>(image, Section::Wings)?
            + table_bytes::<PlatformType>(image, Section::Platforms)?
            + table_bytes::<SensorType>(image, Section::Sensors)?
            + table_bytes::<WeaponType>(image, Section::Weapons)?
            + table_bytes::<Nets>(image, Section::Nets)?
            + table_bytes::<EntityId>(image, Section::Jammers)?
            + table_bytes::<Briefing>(image, Section::Briefings)?
            + table_bytes::<Obstacle>(image, Section::Obstacles)?
            + Specialists::memory_needed(image)?
            + table_bytes::<Reasoner>(image, Section::Reasoners)?
            + table_bytes::<Choice>(image, Section::Options)?
            + table_bytes::<Transition>(image, Section::Transitions)?
            + table_bytes::<Consideration<Question>>(image, Section::Considerations)?
            + table_bytes::<Step<Act>>(image, Section::Actions)?)
    }

    /// Checks `bytes`, and decodes the small tables into `memory`.
    ///
    /// An image that needs an extension is refused before any memory is used.
    #[inline]
    pub fn open(bytes: &'a [u8], memory: &'a mut [MaybeUninit<u8>]) -> Result<Self, ImageError> {
        Self::decode(bytes, memory, Some(&[]))
    }

    /// The same for a program that has `extensions`. Those that the image does not need are never run.
    #[cfg(feature = "extensions")]
    #[inline]
    pub fn open_with(
        bytes: &'a [u8],
        memory: &'a mut [MaybeUninit<u8>],
        extensions: &'a [Extension],
    ) -> Result<Self, ImageError> {
        Self::decode(bytes, memory, Some(extensions))
    }

    /// Opens an image only to look at it, whatever extensions it needs. It must not be played.
    #[cfg(all(feature = "extensions", feature = "unstable"))]
    pub fn inspect(bytes: &'a [u8], memory: &'a mut [MaybeUninit<u8>]) -> Result<Self, ImageError> {
        Self::decode(bytes, memory, None)
    }

    #[inline]
    fn decode(
        bytes: &'a [u8],
        memory: &'a mut [MaybeUninit<u8>],
        code: Option<&'a [Extension]>,
    ) -> Result<Self, ImageError> {
        let image = &Container::parse(bytes)?;
        let extensions = Extensions::open(image, code)?;
        Self::decode_tables(image, extensions, &Arena::new(memory)).map_err(Into::into)
    }

    #[inline]
    fn decode_tables(
        image: &Container<'a>,
        extensions: Extensions<'a>,
        arena: &Arena<'a>,
    ) -> Result<Self, Flaw> {
        let terrain = read(image, Section::Terrain, Terrain::parse)?;
        let obstacles = table(image, Section::Obstacles, arena)?;
        let mut opened = Self {
            container: *image,
            control: ControlTables::open(image, arena)?,
            exercise: read(image, Section::Exercise, |bytes| {
                postcard::from_bytes(bytes).ok().filter(Exercise::is_valid)
            })?,
            terrain,
            cover: read(image, Section::Cover, |bytes| {
                super::CoverGrid::parse(bytes, terrain.layout())
            })?,
            areas: read(image, Section::Areas, Blobs::parse)?,
            area_names: read(image, Section::AreaNames, Blobs::parse)?,
            names: read(image, Section::Names, Blobs::parse)?,
            routes: read(image, Section::Routes, Blobs::parse)?,
            starts: Route::new(image.section(Section::Starts)?),
            entities: table(image, Section::Entities, arena)?,
            units: table(image, Section::Units, arena)?,
            stand_ins: optional_table(image, Section::StandIns, arena)?,
            wings: optional_table(image, Section::Wings, arena)?,
            outside_count: optional(image, Section::Outside, |it, kind| {
                read(it, kind, |bytes| postcard::from_bytes(bytes).ok())
            })?,
            platforms: table(image, Section::Platforms, arena)?,
            sensors: table(image, Section::Sensors, arena)?,
            weapons: table(image, Section::Weapons, arena)?,
            theatre: Theatre {
                light: read(image, Section::Light, |bytes| {
                    postcard::from_bytes(bytes).ok()
                })?,
                nets: table(image, Section::Nets, arena)?,
                jammers: table(image, Section::Jammers, arena)?,
                briefings: table(image, Section::Briefings, arena)?,
                wind_per_tick: optional(image, Section::Wind, |it, kind| {
                    read(it, kind, |bytes| postcard::from_bytes(bytes).ok())
                })?,
                obstacles,
                ditches: ObstacleSet::of(obstacles, &|it| it.kind == ObstacleKind::Ditch),
            },
            specialists: Specialists::open(image, arena)?,
            behaviours: Behaviours {
                reasoners: table(image, Section::Reasoners, arena)?,
                options: table(image, Section::Options, arena)?,
                transitions: table(image, Section::Transitions, arena)?,
                considerations: table(image, Section::Considerations, arena)?,
                steps: table(image, Section::Actions, arena)?,
            },
            extensions,
            cell_rows: Rows::default(),
            gun_rows: Rows::default(),
            weapon_rows: Rows::default(),
        };
        if let Some(section) = opened.invalid_section() {
            return Err(Flaw::Invalid(section));
        }
        opened.lay_out_rows(arena)?;
        Ok(opened)
    }

    fn invalid_section(&self) -> Option<Section> {
        let live_count = usize::from(self.exercise.live_count);
        let entities_hold = (live_count..=MAX_ENTITIES).contains(&self.entities.len())
            && self.entity_ids().all(|id| self.platform_of(id).is_some())
            && self.entities[..live_count].iter().all(|e| e.unit.is_none());
        let units_hold = self.units.iter().enumerate().all(|(index, unit)| {
            let members = unit.members.of(self.entities);
            let belongs = |member: &EntitySpec| member.unit.is_some_and(|u| u.index() == index);
            !members.is_empty() && members.iter().all(belongs)
        });
        let wings_hold = (self.wings.iter())
            .all(|it| it.unit.index() < self.units.len() && it.leader.index() < live_count);
        let starts_hold = self.starts.point_count() == self.entity_count();
        let outside_holds = live_count + self.outside_count() <= self.entities.len();
        let checks = [
            (Section::Entities, entities_hold),
            (Section::Units, units_hold),
            (Section::StandIns, self.stand_ins.len() <= live_count),
            (Section::Wings, wings_hold),
            (Section::Starts, starts_hold),
            (Section::Outside, outside_holds),
        ];
        let failed = checks.iter().find(|check| !check.1).map(|check| check.0);
        failed.or_else(|| self.specialists.invalid_section(self))
    }
}

pub(super) fn read<'a, T>(
    image: &Container<'a>,
    section: Section,
    parse: impl FnOnce(&'a [u8]) -> Option<T>,
) -> Result<T, Flaw> {
    parse(image.section(section)?).ok_or(Flaw::Invalid(section))
}

/// What `read` makes of a section, or the default if the image leaves the section out.
pub(super) fn optional<'a, T: Default>(
    image: &Container<'a>,
    section: Section,
    read: impl FnOnce(&Container<'a>, Section) -> Result<T, Flaw>,
) -> Result<T, Flaw> {
    match image.section(section) {
        Err(Flaw::Invalid(_)) => Ok(T::default()),
        _ => read(image, section),
    }
}

/// A table that is empty if the image leaves its section out.
pub(super) fn optional_table<'a, T: DeserializeOwned + Clone>(
    image: &Container<'a>,
    section: Section,
    arena: &Arena<'a>,
) -> Result<&'a [T], Flaw> {
    optional(image, section, |image, section| {
        table(image, section, arena)
    })
}

/// The memory that such a table takes.
pub(super) fn optional_bytes<T>(image: &Container<'_>, section: Section) -> Result<usize, Flaw> {
    optional(image, section, table_bytes::<T>)
}

/// The count and the bytes of a table's rows. A row takes a byte at least, which bounds the count.
fn rows(section: &[u8]) -> Option<(usize, &[u8])> {
    let (count, rest) = postcard::take_from_bytes::<u16>(section).ok()?;
    (usize::from(count) <= rest.len()).then_some((count.into(), rest))
}

pub(super) fn table_bytes<T>(image: &Container<'_>, section: Section) -> Result<usize, Flaw> {
    Ok(bytes_for::<T>(read(image, section, rows)?.0))
}

pub(super) fn table<'a, T: DeserializeOwned + Clone>(
    image: &Container<'a>,
    section: Section,
    arena: &Arena<'a>,
) -> Result<&'a [T], Flaw> {
    let (count, mut rest) = read(image, section, rows)?;
    if count == 0 {
        return Ok(&[]);
    }
    let mut next = || -> Result<T, Flaw> {
        let row;
        (row, rest) = postcard::take_from_bytes(rest).or(Err(Flaw::Invalid(section)))?;
        Ok(row)
    };
    let table = arena.filled(count, next()?)?;
    for row in &mut table[1..] {
        *row = next()?;
    }
    Ok(table)
}

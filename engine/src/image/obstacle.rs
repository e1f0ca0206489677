//! Minefields and ditches.

use serde::{Deserialize, Serialize};

use super::{Effect, Gear, Image};
use crate::math::{Angle, Meters, Vec2};
use crate::model::AreaId;

/// What kind of obstacle something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "unstable"), non_exhaustive)]
pub enum ObstacleKind {
    /// Mines, which strike whatever moves on the ground.
    Minefield,
    /// A ditch, which stops vehicles.
    Ditch,
}

impl ObstacleKind {
    /// The word for it in scenarios, recordings and asset messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minefield => "minefield",
            Self::Ditch => "ditch",
        }
    }
}

/// An obstacle. It hinders every side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Obstacle {
    /// What it is.
    pub kind: ObstacleKind,
    /// Where it lies.
    pub area: AreaId,
    /// The mean distance that a platform goes between mines.
    pub spacing: Meters,
    /// What a mine or a fall into the ditch does, for each [`Armour`](super::Armour).
    pub effects: [Effect; 3],
    /// The south-west and north-east corners of a box round its area.
    pub bounds: [Vec2; 2],
    /// From how far it can be seen by day. Buried mines have 0.
    pub seen_within_m: u16,
    /// For each [`Side`](super::Side), whether it is on that side's map at the start.
    pub is_known_to: [bool; 3],
}

impl Obstacle {
    /// Whether `at` is in it.
    #[inline]
    pub fn contains(&self, image: &Image<'_>, at: Vec2) -> bool {
        self.is_about(at, Meters::ZERO) && image.area_contains(self.area, at)
    }

    /// Its point that is nearest to `at`, if that is nearer than `within`. Inside it, that is `at`.
    #[inline(always)]
    pub fn nearest_point(&self, image: &Image<'_>, at: Vec2, within: Meters) -> Option<Vec2> {
        self.is_about(at, within).then_some(())?;
        image.nearest_of_area(self.area, at, within)
    }

    /// How far a line from `from` goes before it enters or leaves it.
    pub fn edge_along(&self, image: &Image<'_>, from: Vec2, direction: Angle) -> Option<Meters> {
        image.edge_of_area_along(self.area, from, direction)
    }

    /// Drivers ask about many places, and the box rules out nearly all of them cheaply.
    #[inline(always)]
    pub(crate) fn is_about(&self, at: Vec2, margin: Meters) -> bool {
        let [low, high] = self.bounds;
        (low.east - margin..=high.east + margin).contains(&at.east)
            && (low.north - margin..=high.north + margin).contains(&at.north)
    }
}

/// Some of an image's obstacles, a bit for each.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    postcard::experimental::max_size::MaxSize,
)]
pub struct ObstacleSet(u32);

impl ObstacleSet {
    /// An image has at most so many.
    pub const CAPACITY: usize = u32::BITS as usize;
    /// Every one.
    pub const ALL: Self = Self(u32::MAX);

    /// The one of this number.
    pub const fn only(number: u8) -> Self {
        Self(1u32.unbounded_shl(number as u32))
    }

    /// Those of `obstacles` that pass a test.
    pub fn of(obstacles: &[Obstacle], test: &dyn Fn(&Obstacle) -> bool) -> Self {
        let passed = Self::ALL.among(obstacles).filter(|it| test(it.1));
        passed.fold(Self::default(), |set, it| set.with(Self::only(it.0)))
    }

    /// Whether it has none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many it has.
    pub const fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether it has the one of this number.
    pub const fn has(self, number: u8) -> bool {
        self.0 & Self::only(number).0 != 0
    }

    /// These and `others`.
    pub const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// These, but not `others`.
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Its members, with their numbers.
    #[inline]
    pub fn among(self, obstacles: &[Obstacle]) -> impl Iterator<Item = (u8, &Obstacle)> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let number = (left != 0).then(|| left.trailing_zeros())?;
            left &= left - 1;
            Some((number as u8, obstacles.get(number as usize)?))
        })
    }
}

impl Image<'_> {
    /// Those of `known` that a platform on this gear has to keep out of.
    #[inline]
    pub(crate) fn obstacles_to(&self, gear: Gear, known: ObstacleSet) -> ObstacleSet {
        match gear {
            Gear::Tracked | Gear::Wheeled => known,
            Gear::Dismounted => known.without(self.theatre.ditches),
            Gear::Rotary | Gear::FixedWing => ObstacleSet::default(),
        }
    }
}

//! How one driver reckons the ground: where it can go, and how long that takes.
//!
//! Time is counted in *beats*. A cell of cover takes [`BEATS_PER_CELL`] at the driver's own pace,
//! and more where the ground holds it below that. So a road is no quicker than a field to a unit
//! that is ordered to go slowly.

use super::hazard::{Blockage, Hazards};
use crate::image::{Cover, Going, Image, MoverType, ObstacleKind, ObstacleSet, Square};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::Failure;

pub(super) const BEATS_PER_CELL: u32 = 64;
/// No cell takes longer, which keeps the sums small.
const MOST_BEATS: u32 = 32 * BEATS_PER_CELL;
/// A driver keeps a cell and this much more from an obstacle, for what steering cuts off.
const OBSTACLE_MARGIN: Meters = Meters::from_int(8);
/// The nearness of a place in an obstacle.
const INSIDE: u32 = u32::MAX;
/// A plan leaves this share of a slope limit spare, since no driver keeps exactly to it.
const SLOPE_USED_PERCENT: i32 = 90;

/// How near a place is to a hazard: zero if it is clear of all, and greater the nearer.
#[derive(Clone, Copy)]
pub(super) struct Nearness(u32, Failure);

impl Nearness {
    const CLEAR: Self = Self(0, Failure::Blocked);

    fn or_nearer(self, other: Self) -> Self {
        if other.0 >= self.0 { other } else { self }
    }

    /// A driver who is already too near a hazard may move away from it, and nobody towards one.
    #[inline(always)]
    pub fn may_follow(self, before: Self) -> Result<(), Failure> {
        let is_allowed = self.0 == 0 || self.0 < before.0;
        is_allowed.then_some(()).ok_or(self.1)
    }
}

/// One driver's view of the ground.
pub(super) struct Reckoning<'a> {
    pub image: &'a Image<'a>,
    pub going: Going,
    pub mover: &'a MoverType,
    obstacles: ObstacleSet,
    /// The cell of each blockage, and what is in the way there.
    blockages: [Option<(Square, Failure)>; 2],
    has_hazards: bool,
    /// What a level cell of each cover would take if the driver went as fast as it could.
    flat_out: [u32; Cover::ALL.len()],
}

impl<'a> Reckoning<'a> {
    pub fn new(
        image: &'a Image<'a>,
        mover: &'a MoverType,
        pace: Speed,
        mut hazards: Hazards,
    ) -> Self {
        hazards.obstacles = image.obstacles_to(mover.gear, hazards.obstacles);
        let top = mover.top_speed.to_bits().max(100) / 100;
        let pace_percent = (pace.to_bits() / top).clamp(1, 100) as u32;
        let beats = |percent: u8| BEATS_PER_CELL * pace_percent / u32::from(percent.max(1));
        Self {
            image,
            going: mover.going(),
            mover,
            obstacles: hazards.obstacles,
            blockages: hazards.blockages.map(|blockage| {
                let Blockage { place, blocker, .. } = blockage?;
                let cause = blocker.map_or(Failure::TooSteep, |_| Failure::Blocked);
                Some((image.cover().square_at(place.position()), cause))
            }),
            has_hazards: hazards.close_ground(),
            flat_out: mover.cover_percent.map(beats),
        }
    }

    /// What a level cell of this cover takes, unless it is no-go.
    #[inline(always)]
    pub fn level_beats(&self, cover: Cover) -> Result<u32, Failure> {
        match cover {
            _ if self.going.allows(cover) => Ok(self.flat_out[cover as usize].max(BEATS_PER_CELL)),
            Cover::Water => Err(Failure::Water),
            _ => Err(Failure::NoGoGround),
        }
    }

    /// Orders kinds of cover, the quickest first. A road leads the equals, since it may be a bridge.
    #[inline]
    pub fn rank(&self, cover: Cover) -> u32 {
        let beats = self.level_beats(cover).unwrap_or(u32::MAX / 2);
        2 * beats + u32::from(cover != Cover::Road)
    }

    /// No cell of the map takes less than this.
    pub fn least_beats(&self) -> u32 {
        let is_there = |cover: &Cover| *cover == Cover::Open || !self.image.cover().is_bare();
        let kinds = Cover::ALL.into_iter().filter(is_there);
        let beats = kinds.filter_map(|cover| self.level_beats(cover).ok());
        beats.min().unwrap_or(BEATS_PER_CELL)
    }

    /// What the cell at `at` takes, with its slope. With no `heading`, any must be possible.
    pub fn beats(&self, at: Vec2, cover: Cover, heading: Option<Bearing>) -> Result<u32, Failure> {
        self.level_beats(cover)?;
        let [east, north] = self.image.terrain().gradient_permille(at);
        let (rise, tilt) = match heading {
            Some(heading) => heading.resolve(east, north),
            None => {
                let steepest = east.abs().max(north.abs()) + east.abs().min(north.abs()) * 3 / 8;
                (steepest, steepest)
            }
        };
        let limit = |percent: u8| i32::from(percent) * SLOPE_USED_PERCENT / 10;
        let is_too_steep = rise.abs() > limit(self.mover.max_slope_percent)
            || tilt.abs() > limit(self.mover.max_side_slope_percent);
        // A road is graded, which the height map is too coarse to show.
        if is_too_steep && cover != Cover::Road {
            return Err(Failure::TooSteep);
        }
        let half = u32::from(self.mover.half_speed_slope_percent.max(1)) * 10;
        let slope = rise.max(-rise / 2).min(1000) as u32;
        let beats = self.flat_out[cover as usize] * (half + slope) / half;
        Ok(beats.clamp(BEATS_PER_CELL, MOST_BEATS))
    }

    /// What a line through `at` takes there, unless the ground or a hazard closes it.
    pub fn beats_at(&self, at: Vec2, heading: Bearing) -> Result<u32, Failure> {
        let square = self.image.cover().square_at(at);
        self.nearness(square).may_follow(Nearness::CLEAR)?;
        self.beats(at, self.image.cover().cover(square), Some(heading))
    }

    /// The obstacles that the driver knows of, and has to keep out of.
    pub fn obstacles(&self) -> ObstacleSet {
        self.obstacles
    }

    pub fn has_hazards(&self) -> bool {
        self.has_hazards
    }

    #[inline(always)]
    pub fn nearness(&self, square: Square) -> Nearness {
        if self.has_hazards() {
            self.nearest_hazard(square)
        } else {
            Nearness::CLEAR
        }
    }

    fn nearest_hazard(&self, square: Square) -> Nearness {
        let cover = self.image.cover();
        let (at, margin) = (cover.centre(square), cover.cell_size() + OBSTACLE_MARGIN);
        let mut nearest = Nearness::CLEAR;
        for (_, obstacle) in self.obstacles().among(self.image.theatre().obstacles) {
            let nearness = match obstacle.nearest_point(self.image, at, margin) {
                Some(point) if point == at => INSIDE,
                Some(point) => (margin - point.distance(at)).to_int().max(0) as u32,
                None => continue,
            };
            let cause = match obstacle.kind {
                ObstacleKind::Minefield => Failure::Mines,
                ObstacleKind::Ditch => Failure::Ditch,
            };
            nearest = nearest.or_nearer(Nearness(nearness, cause));
        }
        // A blockage takes its own cell and the eight round it.
        for blockage in &self.blockages {
            if let Some((at, cause)) = *blockage {
                nearest =
                    nearest.or_nearer(Nearness(2u32.saturating_sub(at.steps_to(square)), cause));
            }
        }
        nearest
    }
}

/// A direction as its east and north parts, in 1,024ths, so that a slope resolves with no sines.
#[derive(Clone, Copy)]
pub(super) struct Bearing([i32; 2]);

impl Bearing {
    pub fn of(direction: Angle) -> Self {
        Self([direction.sin(), direction.cos()].map(|part| (part * 1024).to_int()))
    }

    /// The direction from one cell to another that is `sixteenths` of a cell away.
    pub fn between(from: Square, to: Square, sixteenths: u32) -> Self {
        let part = |cells: i32| cells * 16 * 1024 / sixteenths.max(1) as i32;
        let [east, north] = from.offset_to(to);
        Self([part(east), part(north)])
    }

    /// A gradient's parts along this direction and across it.
    #[inline(always)]
    fn resolve(self, east: i32, north: i32) -> (i32, i32) {
        let [sin, cos] = self.0;
        (
            (east * sin + north * cos) >> 10,
            (east * cos - north * sin) >> 10,
        )
    }
}

//! The map that every crew carries. It shows the ground, and no platforms.

use crate::image::{Cover, Gear, Going, Image, ObstacleSet};
use crate::math::{Meters, Vec2};
use crate::model::{AreaId, EntityId};

/// A crew takes whatever it looks for, or hides from, to be this high.
const THREAT_HEIGHT: Meters = Meters::from_milli(2500);

/// The ground, as one platform's crew reads it.
#[derive(Clone, Copy)]
pub struct CrewMap<'a> {
    pub(super) image: &'a Image<'a>,
    pub(super) height: Meters,
    pub(super) muzzle_height: Meters,
    going: Option<Going>,
    /// The steepest ground that it can stand on, whichever way it faces, in thousandths.
    steepest: i32,
    gear: Option<Gear>,
    /// The obstacles that have been marked on it, and that hinder the reader.
    obstacles: ObstacleSet,
}

impl<'a> CrewMap<'a> {
    /// The map for a platform of the size and mobility of `reader`.
    pub fn new(image: &'a Image<'a>, reader: EntityId) -> Self {
        let platform = image.platform_of(reader);
        let mover = platform.and_then(|platform| platform.mover.as_ref());
        Self {
            image,
            height: platform.map_or(THREAT_HEIGHT, |platform| platform.height),
            muzzle_height: platform.map_or(THREAT_HEIGHT, |platform| platform.muzzle_height),
            going: mover.map(|mover| mover.going()),
            steepest: mover.map_or(0, |mover| 9 * i32::from(mover.max_side_slope_percent)),
            gear: mover.map(|mover| mover.gear),
            obstacles: ObstacleSet::default(),
        }
    }

    /// The same map with these obstacles marked on it.
    pub fn marked(self, known: ObstacleSet) -> Self {
        let obstacles = self
            .gear
            .map_or(known, |gear| self.image.obstacles_to(gear, known));
        Self { obstacles, ..self }
    }

    /// The same map for a reader that is so much higher over the ground.
    pub fn raised(self, rise: Meters) -> Self {
        Self {
            height: self.height + rise,
            muzzle_height: self.muzzle_height + rise,
            ..self
        }
    }

    fn is_near_obstacle(&self, at: Vec2) -> bool {
        let mut marked = self.obstacles.among(self.image.theatre().obstacles);
        let margin = self.image.cover().cell_size() * 2;
        marked.any(|(_, it)| it.nearest_point(self.image, at, margin).is_some())
    }

    /// What the reader moves on.
    pub(super) fn gear(&self) -> Option<Gear> {
        self.gear
    }

    fn is_in_the_air(&self) -> bool {
        self.gear.is_some_and(Gear::flies)
    }

    /// What covers the ground at a point.
    pub fn cover_at(&self, at: Vec2) -> Cover {
        self.image.cover_at(at)
    }

    /// Whether the reader could drive and turn on the ground at a point.
    pub fn is_passable(&self, at: Vec2) -> bool {
        if self.is_in_the_air() {
            return self.image.terrain().contains(at);
        }
        let is_level_enough = || {
            let [east, north] = self.image.terrain().gradient_permille(at);
            east * east + north * north <= self.steepest * self.steepest
        };
        self.going
            .is_some_and(|going| going.allows(self.cover_at(at)))
            && is_level_enough()
            && !self.is_near_obstacle(at)
    }

    /// Whether no no-go ground lies on the straight line between two points.
    pub fn is_direct(&self, from: Vec2, to: Vec2) -> bool {
        self.is_in_the_air()
            || self
                .going
                .is_some_and(|going| self.image.cover().is_passable(from, to, going))
    }

    /// Whether `at` is in a named area.
    pub fn area_contains(&self, area: AreaId, at: Vec2) -> bool {
        self.image.area_contains(area, at)
    }

    /// The middle of a named area.
    pub fn area_centre(&self, area: AreaId) -> Option<Vec2> {
        self.image.area_centre(area)
    }

    /// Whether the reader, at `from`, would have a line of sight to a vehicle at `to`.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.image.is_open((from, self.height), (to, THREAT_HEIGHT))
    }

    /// Whether its weapons, at `from`, would bear on all but the tracks of a vehicle at `to`.
    pub fn bears_on(&self, from: Vec2, to: Vec2) -> bool {
        self.image
            .is_open((from, self.muzzle_height), (to, Meters::ONE))
    }

    /// How much of the reader at `at`, from its top down, the ground leaves in view of a threat.
    pub fn shows(&self, at: Vec2, threat: Vec2) -> Meters {
        let shown = self
            .image
            .terrain()
            .shown((threat, THREAT_HEIGHT), (at, self.height));
        shown.unwrap_or_default()
    }

    /// Whether the reader at `at` has neither cover round it nor ground before its hull.
    pub fn is_exposed(&self, at: Vec2, threat: Vec2) -> bool {
        !self.cover_at(at).conceals() && self.shows(at, threat) * 5 > self.height * 3
    }
}

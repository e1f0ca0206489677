//! The map that every crew carries. It shows the ground, and no platforms.

use super::RoughPlace;
use crate::image::{Cover, Going, Image};
use crate::math::{Angle, Meters, Vec2};
use crate::model::{AreaId, EntityId};

/// A crew takes whatever it looks for, or hides from, to be this high.
const THREAT_HEIGHT: Meters = Meters::from_milli(2500);
/// The places that a search considers, on a spiral from its middle.
const CANDIDATES: i32 = 64;
/// The most places in cover that a search tests for line of sight. It tests as many in the open.
const TESTS: usize = 8;
/// Every ninth point of the spiral is still spread round the compass, as every eighth is not.
const OPEN_STRIDE: usize = 9;
/// The golden angle, which spreads a spiral's points evenly.
const SPIRAL_TURN: i64 = 25_033;

/// What a position is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Siting {
    /// To see the threat: from forest or buildings, or else over a crest, or else from the open.
    Covered,
    /// To be out of the threat's sight.
    Masked,
}

/// The ground, as one platform's crew reads it.
#[derive(Clone, Copy)]
pub struct CrewMap<'a> {
    image: &'a Image<'a>,
    height: Meters,
    going: Option<Going>,
}

impl<'a> CrewMap<'a> {
    /// The map for a platform of the size and mobility of `reader`.
    pub fn new(image: &'a Image<'a>, reader: EntityId) -> Self {
        let platform = image.platform_of(reader);
        Self {
            image,
            height: platform.map_or(THREAT_HEIGHT, |platform| platform.height),
            going: platform.and_then(|platform| Some(platform.mover?.going())),
        }
    }

    /// What covers the ground at a point.
    pub fn cover_at(&self, at: Vec2) -> Cover {
        self.image.cover_at(at)
    }

    /// Whether the reader could drive on the ground at a point.
    pub fn is_passable(&self, at: Vec2) -> bool {
        self.going
            .is_some_and(|going| going.allows(self.cover_at(at)))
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
        let (from, to) = ((from, self.height), (to, THREAT_HEIGHT));
        self.image.terrain().is_clear(from, to) && !self.image.screening(from, to).is_opaque()
    }

    /// The best position within `radius` of `near`, against a threat. Of equals it is the nearest.
    ///
    /// It costs up to 24 lines of sight, so keep the answer and do not ask at every thought.
    pub fn position(
        &self,
        near: Vec2,
        radius: Meters,
        threat: Vec2,
        want: Siting,
    ) -> Option<RoughPlace> {
        let candidates = (0..CANDIDATES).map(|number| {
            let direction = Angle::wrapping(i64::from(number) * SPIRAL_TURN);
            let reach = Meters::from_bits(radius.to_bits() / CANDIDATES * number);
            RoughPlace::near(near + Vec2::polar(direction, reach)).position()
        });
        let passable = candidates.filter(|&at| self.is_passable(at));
        let concealed = passable.clone().filter(|&at| self.cover_at(at).conceals());
        let spread = passable.step_by(OPEN_STRIDE);
        // Hiding takes the depth of a wood, and its nearest places are all on the edge.
        let concealed = concealed.step_by(if want == Siting::Masked { 3 } else { 1 });
        let suits = |at: &Vec2| self.sees(*at, threat) == (want == Siting::Covered);
        let found = concealed.take(TESTS).find(suits).or_else(|| match want {
            Siting::Masked => spread.clone().find(suits),
            Siting::Covered => {
                let in_view = spread.filter(suits);
                in_view.min_by_key(|&at| !self.is_hull_down(at, threat))
            }
        });
        found.map(RoughPlace::near)
    }

    fn is_hull_down(&self, at: Vec2, threat: Vec2) -> bool {
        let hull = (at, Meters::from_bits(self.height.to_bits() / 3));
        !self.image.terrain().is_clear(hull, (threat, THREAT_HEIGHT))
    }
}

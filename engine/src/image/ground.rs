//! What the image says about a place or a line: its cover, and the named areas that hold it.

use super::{Cover, CoverGrid, Image, Route};
use crate::math::{Angle, Meters, Vec2};
use crate::model::AreaId;

/// How high a forest stands.
pub(crate) const TREE_HEIGHT: Meters = Meters::from_int(15);
const ROOF_HEIGHT: Meters = Meters::from_int(8);
/// The most points of one line of sight whose cover is looked up.
const MAX_SAMPLES: i32 = 48;

/// How much of a line of sight runs beneath the treetops and the roofs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Screening {
    /// Its length in forest.
    pub forest: Meters,
    /// Its length in built-up blocks.
    pub buildings: Meters,
}

impl Screening {
    /// Nothing is seen through this much forest, or half as much of buildings.
    pub const OPAQUE: Meters = Meters::from_int(100);

    /// The depth of forest that would hide as much.
    pub fn depth(&self) -> Meters {
        self.forest + self.buildings * 2
    }

    /// Whether nothing can be seen through it. From the edge of a wood one can still see out.
    pub fn is_opaque(&self) -> bool {
        self.depth() >= Self::OPAQUE
    }
}

impl<'a> Image<'a> {
    /// The grid of ground cover.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn cover(&self) -> &CoverGrid<'a> {
        &self.cover
    }

    /// What covers the ground at a point.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn cover_at(&self, at: Vec2) -> Cover {
        self.cover.cover(self.cover.square_at(at))
    }

    /// What stands on the line between two points, each so high above its ground.
    ///
    /// It is tested about once in each cell that it crosses, and in at most 48 places.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn screening(&self, from: (Vec2, Meters), to: (Vec2, Meters)) -> Screening {
        if self.cover.is_bare() {
            return Screening::default();
        }
        let line = to.0 - from.0;
        let longer = line.east.abs().max(line.north.abs());
        let count = (longer.to_bits() / self.cover.cell_size().to_bits() + 1).min(MAX_SAMPLES);
        let share = |whole: Meters, number: i32| {
            Meters::from_bits(whole.to_bits() / (2 * count) * (2 * number + 1))
        };
        let (mut ends, mut forest, mut buildings) = (None, 0, 0);
        self.cover.sample(from.0, to.0, count, |number, cover| {
            let (start, end) = *ends.get_or_insert_with(|| {
                let height = |(at, above): (Vec2, Meters)| self.ground_height(at) + above;
                (height(from), height(to))
            });
            let at = from.0 + Vec2::new(share(line.east, number), share(line.north, number));
            let above = start + share(end - start, number) - self.ground_height(at);
            forest += i32::from(cover == Cover::Forest && above < TREE_HEIGHT);
            buildings += i32::from(cover == Cover::Buildings && above < ROOF_HEIGHT);
        });
        if forest + buildings == 0 {
            return Screening::default();
        }
        let step = Meters::from_bits(line.length().to_bits() / count);
        Screening {
            forest: step * forest,
            buildings: step * buildings,
        }
    }

    /// Whether neither the ground nor what stands on it hides one point from the other.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_open(&self, from: (Vec2, Meters), to: (Vec2, Meters)) -> bool {
        self.terrain.is_clear(from, to) && !self.screening(from, to).is_opaque()
    }

    /// How much of an upright target, from its top down, an eye at `from` sees. `None` if nothing.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn shown(&self, from: (Vec2, Meters), top: (Vec2, Meters)) -> Option<Meters> {
        let shown = self.terrain.shown(from, top)?;
        (!self.screening(from, top).is_opaque()).then_some(shown)
    }

    /// How many named areas there are.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn area_count(&self) -> u16 {
        self.areas.count().try_into().unwrap_or(u16::MAX)
    }

    /// The name of an area.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn area_name(&self, area: AreaId) -> &'a str {
        self.area_names.text(area.index())
    }

    /// The middle of a circle, or the mean of a polygon's corners.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn area_centre(&self, area: AreaId) -> Option<Vec2> {
        self.area_points(area).point(0)
    }

    /// Whether `at` is in an area.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn area_contains(&self, area: AreaId, at: Vec2) -> bool {
        let points = self.area_points(area);
        let last = points.point_count().checked_sub(1);
        let (Some(centre), Some(last)) = (points.point(0), last.and_then(|n| points.point(n)))
        else {
            return false;
        };
        if points.point_count() == 2 {
            return centre.is_within(at, last.east);
        }
        let (mut before, mut is_inside) = (last - at, false);
        for corner in points.points().skip(1).map(|corner| corner - at) {
            if (before.north > Meters::ZERO) != (corner.north > Meters::ZERO) {
                let turns_left = before.east.wide() * corner.north.wide()
                    > before.north.wide() * corner.east.wide();
                is_inside ^= turns_left == (corner.north > Meters::ZERO);
            }
            before = corner;
        }
        is_inside
    }

    /// The point of an area that is nearest to `at`, if that is nearer than `within`. Inside, it is `at`.
    pub(crate) fn nearest_of_area(&self, area: AreaId, at: Vec2, within: Meters) -> Option<Vec2> {
        if self.area_contains(area, at) {
            return Some(at);
        }
        let points = self.area_points(area);
        let nearest = if points.point_count() == 2 {
            let centre = points.point(0)?;
            centre + Vec2::polar((at - centre).direction(), points.point(1)?.east)
        } else {
            // Most sides are far off, which their boxes show with no division.
            let is_about = |a: Meters, b: Meters, at: Meters| {
                (a.min(b) - within..a.max(b) + within).contains(&at)
            };
            let near = sides(points).filter(|(a, b)| {
                is_about(a.east, b.east, at.east) && is_about(a.north, b.north, at.north)
            });
            let on_sides = near.map(|(a, b)| at.nearest_on_line(a, b));
            on_sides.min_by_key(|&point| (point - at).length_squared())?
        };
        at.is_within(nearest, within).then_some(nearest)
    }

    /// How far a line from `from` goes before it enters or leaves an area.
    pub(crate) fn edge_of_area_along(
        &self,
        area: AreaId,
        from: Vec2,
        direction: Angle,
    ) -> Option<Meters> {
        let (points, is_ahead) = (self.area_points(area), |it: &Meters| *it >= Meters::ZERO);
        if points.point_count() == 2 {
            let (ahead, right) = (points.point(0)? - from).in_frame(direction);
            let half = Meters::sqrt(
                points
                    .point(1)?
                    .east
                    .squared()
                    .checked_sub(right.squared())?,
            );
            return [ahead - half, ahead + half].into_iter().find(is_ahead);
        }
        let crossings = sides(points).filter_map(|(a, b)| {
            let (a, b) = (
                (a - from).in_frame(direction),
                (b - from).in_frame(direction),
            );
            let crosses = (a.1 > Meters::ZERO) != (b.1 > Meters::ZERO);
            crosses.then(|| a.0 + (b.0 - a.0) * a.1.ratio_to(a.1 - b.1))
        });
        crossings.filter(is_ahead).min()
    }

    /// An area's centre, and then its corners, or for a circle one point whose east is the radius.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn area_points(&self, area: AreaId) -> Route<'a> {
        Route::new(self.areas.get(area.index()))
    }
}

/// The ends of each side of a polygon, of which `points` has the centre and then the corners.
fn sides(points: Route<'_>) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut before = points
        .point(points.point_count().wrapping_sub(1))
        .unwrap_or_default();
    let corners = points.points().skip(1);
    corners.map(move |corner| (core::mem::replace(&mut before, corner), corner))
}

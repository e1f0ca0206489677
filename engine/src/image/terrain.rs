//! The height map, read in place, and line of sight over it.

use serde::{Deserialize, Serialize};

use crate::math::{Meters, Vec2, share_of};

/// Positions on the grid are in cells, with this many fraction bits.
const GRID_BITS: u32 = 16;
/// The most rows of posts, and the most columns, that one line of sight is tested against.
const MAX_SAMPLES: i32 = 96;
/// Shares of a line of sight have this many fraction bits.
const SHARE_BITS: u32 = 24;
/// No more of a target than this is measured.
const TALLEST: Meters = Meters::from_int(100);

/// Where a height map's posts stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridLayout {
    /// The south-west post.
    pub origin: Vec2,
    /// Posts from west to east, 2 or more.
    pub columns: u16,
    /// Posts from south to north, 2 or more.
    pub rows: u16,
    /// Posts are 2 to this power metres apart, so that finding a cell takes no division.
    pub spacing_log2: u8,
    /// The height of a post of zero, in metres.
    pub base_m: i16,
}

impl GridLayout {
    /// The most posts along one side.
    pub const MAX_POSTS: u16 = 4097;
    /// A post counts this many steps to the metre above the base.
    pub const STEPS_PER_METER: u16 = 8;

    /// The distance between posts.
    pub fn spacing(&self) -> Meters {
        Meters::from_int(1 << self.spacing_log2.min(16))
    }

    /// The north-east post.
    pub fn far_corner(&self) -> Vec2 {
        let span = |posts: u16| self.spacing() * (i32::from(posts) - 1);
        self.origin + Vec2::new(span(self.columns), span(self.rows))
    }
}

/// A grid of heights: rows from the south, each of little-endian 16-bit posts from the west.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    layout: GridLayout,
    far_corner: Vec2,
    posts: &'a [[u8; 2]],
}

impl<'a> Terrain<'a> {
    pub(super) fn parse(section: &'a [u8]) -> Option<Self> {
        let (layout, posts) = postcard::take_from_bytes::<GridLayout>(section).ok()?;
        let (posts, sides) = (posts.as_chunks().0, 2..=GridLayout::MAX_POSTS);
        let is_valid = sides.contains(&layout.columns)
            && sides.contains(&layout.rows)
            && layout.spacing_log2 <= 10
            && posts.len() == usize::from(layout.columns) * usize::from(layout.rows);
        is_valid.then(|| Self {
            layout,
            far_corner: layout.far_corner(),
            posts,
        })
    }

    /// Where the posts stand.
    pub fn layout(&self) -> &GridLayout {
        &self.layout
    }

    /// Whether `at` is on the map.
    #[inline]
    pub fn contains(&self, at: Vec2) -> bool {
        self.clamp(at) == at
    }

    /// The point of the map that is nearest to `at`.
    #[inline]
    pub fn clamp(&self, at: Vec2) -> Vec2 {
        let (low, high) = (self.layout.origin, self.far_corner);
        Vec2::new(
            at.east.max(low.east).min(high.east),
            at.north.max(low.north).min(high.north),
        )
    }

    /// The height of the ground, interpolated. Off the map it is that of the nearest edge.
    #[inline]
    pub fn height(&self, at: Vec2) -> Meters {
        let (x, y) = self.on_grid(at);
        Meters::from_int(self.layout.base_m.into()) + Meters::from_bits(self.relief(x, y))
    }

    /// How steeply the ground rises to the east and to the north, in thousandths.
    #[inline(always)]
    pub fn gradient_permille(&self, at: Vec2) -> [i32; 2] {
        let (x, y) = self.on_grid(at);
        let [south_west, south_east, north_west, north_east] = self.corners(x, y);
        let (east, north) = (x >> 8 & 0xff, y >> 8 & 0xff);
        let permille = |rise: i32| {
            let steps = i32::from(GridLayout::STEPS_PER_METER);
            (((rise >> 4) * (1000 / steps)) >> (4 + self.layout.spacing_log2))
                .clamp(-10_000, 10_000)
        };
        [
            permille(blend(
                south_east - south_west,
                north_east - north_west,
                north,
            )),
            permille(blend(
                north_west - south_west,
                north_east - south_east,
                east,
            )),
        ]
    }

    /// Whether the line between two points, each so high above its ground, clears the ground.
    pub fn is_clear(&self, from: (Vec2, Meters), to: (Vec2, Meters)) -> bool {
        self.clearance(from, to, Meters::ZERO).is_some()
    }

    /// How much of an upright target, from its top down, shows over the ground to an eye at `from`.
    /// `None` if not even its top does.
    pub fn shown(&self, from: (Vec2, Meters), top: (Vec2, Meters)) -> Option<Meters> {
        self.clearance(from, top, top.1.clamp(Meters::ZERO, TALLEST))
    }

    /// How far, up to `most`, the end of a line could sink before the line touched the ground.
    ///
    /// The ground bends only at the rows and columns of posts, so those are where it is tested.
    fn clearance(&self, from: (Vec2, Meters), to: (Vec2, Meters), most: Meters) -> Option<Meters> {
        let end = |(at, above): (Vec2, Meters)| {
            let (x, y) = self.on_grid(at);
            let above = above.clamp(Meters::ZERO, Meters::from_int(50_000));
            [x, y, self.relief(x, y) + above.to_bits()]
        };
        let (from, to) = (end(from), end(to));
        let over_columns = self.clearance_across(0, from, to, most.to_bits())?;
        self.clearance_across(1, from, to, over_columns)
            .map(Meters::from_bits)
    }

    /// The same at the columns of posts, for `axis` 0, or at the rows.
    fn clearance_across(
        &self,
        axis: usize,
        from: [i32; 3],
        to: [i32; 3],
        mut most: i32,
    ) -> Option<i32> {
        let (start, end) = (from[axis] >> GRID_BITS, to[axis] >> GRID_BITS);
        let lines = (end - start).abs();
        if lines == 0 {
            return Some(most);
        }
        let stride = (lines + MAX_SAMPLES - 1) / MAX_SAMPLES;
        let (line, next) = if end > start {
            (start + 1, stride)
        } else {
            (start, -stride)
        };
        let whole = to[axis].abs_diff(from[axis]);
        let first_part = (line << GRID_BITS).abs_diff(from[axis]);
        let first_share = share_of(first_part, whole, SHARE_BITS) as i32;
        let each_share = share_of((stride << GRID_BITS) as u32, whole, SHARE_BITS) as i32;
        let change = |index: usize, share: i32| {
            ((i64::from(to[index] - from[index]) * i64::from(share)) >> SHARE_BITS) as i32
        };
        let columns = i32::from(self.layout.columns);
        let [to_next_line, to_next_post] = if axis == 0 {
            [1, columns]
        } else {
            [columns, 1]
        };
        let count = (lines + stride - 1) / stride;
        let mut crossings = Crossings {
            posts: self.posts,
            to_next_post: to_next_post as usize,
            left: count,
            at: [
                line * to_next_line,
                from[1 - axis] + change(1 - axis, first_share),
                from[2] + change(2, first_share),
            ],
            each: [
                next * to_next_line,
                change(1 - axis, each_share),
                change(2, each_share),
            ],
        };
        while let Some(gap) = crossings.next_gap_under(most) {
            let share = first_share + each_share * (count - 1 - crossings.left);
            let lever = share >> (SHARE_BITS - 12);
            if gap < 0 {
                return None;
            } else if gap < (most * lever) >> 12 {
                most = (gap << 12) / lever;
            }
        }
        Some(most)
    }

    /// The position on the grid, kept just short of the far edges so that it is inside a cell.
    #[inline(always)]
    fn on_grid(&self, at: Vec2) -> (i32, i32) {
        let offset = at - self.layout.origin;
        let along = |offset: Meters, posts: u16| {
            let last = ((u32::from(posts) - 1) << GRID_BITS) - 1;
            in_cells(offset, self.layout.spacing_log2).min(last) as i32
        };
        (
            along(offset.east, self.layout.columns),
            along(offset.north, self.layout.rows),
        )
    }

    /// The height above the base, as the bits of [`Meters`].
    #[inline(always)]
    fn relief(&self, x: i32, y: i32) -> i32 {
        let [south_west, south_east, north_west, north_east] = self.corners(x, y);
        let (east, north) = (x >> 8 & 0xff, y >> 8 & 0xff);
        let south_edge = blend(south_west, south_east, east) >> 2;
        let north_edge = blend(north_west, north_east, east) >> 2;
        // Eighths of a metre with 14 more fraction bits, down to the 12 of a length.
        blend(south_edge, north_edge, north) >> 5
    }

    /// The posts of the cell that holds a position: the southern two, then the northern.
    #[inline(always)]
    fn corners(&self, x: i32, y: i32) -> [i32; 4] {
        let columns = usize::from(self.layout.columns);
        let first = (y >> GRID_BITS) as usize * columns + (x >> GRID_BITS) as usize;
        let post = |bytes: &[u8; 2]| i32::from(u16::from_le_bytes(*bytes));
        match self.posts.get(first..first + columns + 2) {
            Some([a, b, .., c, d]) => [post(a), post(b), post(c), post(d)],
            _ => [0; 4],
        }
    }
}

/// The places where a line of sight crosses the rows of posts, or the columns.
struct Crossings<'a> {
    posts: &'a [[u8; 2]],
    /// From one post of such a row or column to the next.
    to_next_post: usize,
    left: i32,
    /// Of the next crossing: the first post of its row or column, how far along that it is, and its height.
    at: [i32; 3],
    /// How those change from one crossing to the next.
    each: [i32; 3],
}

impl Crossings<'_> {
    /// The height over the ground of the next crossing that has less than `most`.
    ///
    /// This is the engine's hottest loop. Kept apart, it has a board's few registers to itself.
    #[inline(never)]
    fn next_gap_under(&mut self, most: i32) -> Option<i32> {
        let afters = self.posts.get(self.to_next_post..)?;
        let befores = self.posts.get(..afters.len())?;
        let [mut first_post, mut along, mut height] = self.at;
        let mut left = self.left;
        while left > 0 {
            left -= 1;
            let place = along.max(0);
            let index = first_post as usize + (place >> GRID_BITS) as usize * self.to_next_post;
            let post = |posts: &[[u8; 2]]| Some(i32::from(u16::from_le_bytes(*posts.get(index)?)));
            // Eighths of a metre with 8 more fraction bits, up to the 12 of a length.
            let gap = height - (blend(post(befores)?, post(afters)?, place >> 8 & 0xff) << 1);
            first_post += self.each[0];
            along += self.each[1];
            height += self.each[2];
            if gap < most {
                (self.at, self.left) = ([first_post, along, height], left);
                return Some(gap);
            }
        }
        None
    }
}

/// The value so many 256ths of the way from `a` to `b`, with 8 more fraction bits.
#[inline(always)]
fn blend(a: i32, b: i32, share: i32) -> i32 {
    (a << 8) + (b - a) * share
}

/// A length in cells of 2 to the power `log2` metres, with [`GRID_BITS`], and no less than zero.
/// It keeps to 32 bits, since a microcontroller shifts 64 by calling a function.
#[inline(always)]
fn in_cells(length: Meters, log2: u8) -> u32 {
    let bits = length.to_bits().max(0) as u32;
    match (Meters::FRACTION_BITS + u32::from(log2)).checked_sub(GRID_BITS) {
        Some(excess) => bits >> excess,
        None => bits.saturating_mul(1 << (GRID_BITS - Meters::FRACTION_BITS - u32::from(log2))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Posts 64 m apart, with a ridge 20 m high that runs north along 128 m east.
    fn ridge() -> Vec<u8> {
        let layout = GridLayout {
            origin: Vec2::ZERO,
            columns: 5,
            rows: 2,
            spacing_log2: 6,
            base_m: -100,
        };
        let mut bytes = postcard::to_slice(&layout, &mut [0; 32]).unwrap().to_vec();
        let posts = [0u16, 0, 160, 0, 8].repeat(2);
        bytes.extend(posts.iter().flat_map(|post| post.to_le_bytes()));
        bytes
    }

    fn at(east_m: i32) -> Vec2 {
        Vec2::new(Meters::from_int(east_m), Meters::from_int(30))
    }

    #[test]
    fn height_is_interpolated_and_held_beyond_the_edges() {
        let bytes = ridge();
        let terrain = Terrain::parse(&bytes).unwrap();
        let heights = [-500_000, 96, 128, 500_000].map(|east| terrain.height(at(east)).to_int());
        assert_eq!(heights, [-100, -90, -80, -99]);
    }

    #[test]
    fn ridge_masks_what_is_behind_it_but_not_from_a_mast() {
        let bytes = ridge();
        let terrain = Terrain::parse(&bytes).unwrap();
        let sees = |from: i32, eye_m: i32, to: i32| {
            let eye = (at(from), Meters::from_int(eye_m));
            terrain.is_clear(eye, (at(to), Meters::from_int(2)))
        };
        assert!(!sees(0, 2, 256) && !sees(256, 2, 0));
        assert!(sees(0, 2, 128) && sees(0, 45, 256));
    }

    #[test]
    fn crest_masks_a_target_from_the_ground_up() {
        let bytes = ridge();
        let terrain = Terrain::parse(&bytes).unwrap();
        // The eye is level with the crest, beyond which the ground falls 5 m in 16.
        let shown_mm = |east_m: i32| {
            let (eye, top) = (Meters::from_int(20), Meters::from_int(3));
            terrain
                .shown((at(0), eye), (at(east_m), top))
                .map(Meters::to_milli)
        };
        assert_eq!(
            [100, 128, 132, 136, 140].map(shown_mm),
            [Some(3000), Some(3000), Some(1750), Some(500), None]
        );
        assert_eq!(terrain.gradient_permille(at(100)), [312, 0]);
    }
}

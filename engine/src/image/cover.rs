//! What covers the ground: a grid of square cells, read in place.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::GridLayout;
use crate::math::{Meters, Vec2};

/// Positions on the grid are in cells, with this many fraction bits.
const GRID_BITS: u32 = 8;

/// What a cell of ground is covered with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    /// Fields and heath.
    #[default]
    Open,
    /// A road, a bridge or a ford.
    Road,
    /// Scrub, marsh or rubble.
    Rough,
    /// Trees.
    Forest,
    /// A built-up block.
    Buildings,
    /// A river or a lake.
    Water,
    /// A cliff, a ditch or ground that is out of bounds. All ground off the map is this.
    Obstacle,
}

impl Cover {
    /// Every kind, in the order of the numbers that an image stores.
    pub const ALL: [Self; 7] = [
        Self::Open,
        Self::Road,
        Self::Rough,
        Self::Forest,
        Self::Buildings,
        Self::Water,
        Self::Obstacle,
    ];

    /// The word for it in scenarios.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Road => "road",
            Self::Rough => "rough",
            Self::Forest => "forest",
            Self::Buildings => "buildings",
            Self::Water => "water",
            Self::Obstacle => "obstacle",
        }
    }

    /// Whether it stands high enough to hide a platform.
    #[inline]
    pub const fn conceals(self) -> bool {
        matches!(self, Self::Forest | Self::Buildings)
    }
}

/// The kinds of cover that a mover can cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Going(pub(super) u8);

impl Going {
    /// The kinds that pass a test.
    pub fn of(test: impl Fn(Cover) -> bool) -> Self {
        let kinds = Cover::ALL.into_iter().filter(|&cover| test(cover));
        Self(kinds.fold(0, |bits, cover| bits | 1 << cover as u8))
    }

    /// Whether it can cross `cover`.
    #[inline(always)]
    pub const fn allows(self, cover: Cover) -> bool {
        self.0 >> cover as u8 & 1 != 0
    }

    /// The kinds that it cannot cross.
    pub const fn opposite(self) -> Self {
        Self(!self.0)
    }
}

/// One cell of the cover grid, counted from the south-west. It may be off the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Square {
    /// From the west.
    pub column: i16,
    /// From the south.
    pub row: i16,
}

impl Square {
    /// The neighbour so many quarter turns clockwise from north.
    #[inline]
    pub const fn beside(self, quarter: u8) -> Self {
        const STEPS: &[(i16, i16); 4] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
        let (east, north) = STEPS[quarter as usize % 4];
        Self {
            column: self.column.saturating_add(east),
            row: self.row.saturating_add(north),
        }
    }

    /// How many cells east and north `other` is.
    #[inline]
    pub const fn offset_to(self, other: Self) -> [i32; 2] {
        [
            other.column as i32 - self.column as i32,
            other.row as i32 - self.row as i32,
        ]
    }

    /// The larger of those, which is how many steps it is away if a step may be diagonal.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        self.column
            .abs_diff(other.column)
            .max(self.row.abs_diff(other.row))
            .into()
    }

    /// The square of the distance to `other`, in cells.
    #[inline]
    pub const fn distance_squared(self, other: Self) -> u32 {
        let east = self.column.abs_diff(other.column) as u32;
        let north = self.row.abs_diff(other.row) as u32;
        (east * east).saturating_add(north * north)
    }
}

/// How far a straight line gets.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    /// The last cell that it reached.
    pub last: Square,
    /// How many cells it entered.
    pub cells: u16,
    /// The side of `last`, in quarter turns from north, on which no-go ground stopped it.
    pub blocked: Option<u8>,
}

/// The cover of the whole map: rows from the south, two cells to a byte, the low half first.
#[derive(Clone, Copy)]
pub struct CoverGrid<'a> {
    origin: Vec2,
    columns: u16,
    rows: u16,
    cell_log2: u8,
    /// Empty if all the ground is open.
    cells: &'a [u8],
}

impl<'a> CoverGrid<'a> {
    /// Cells are 2 to a power in this range metres wide. No mover crosses one in a tick.
    pub const CELL_LOG2: core::ops::RangeInclusive<u8> = 4..=8;

    /// The columns and rows of cells that cover a height map.
    pub fn size(layout: &GridLayout, cell_log2: u8) -> [u16; 2] {
        let extent = layout.far_corner() - layout.origin;
        [extent.east, extent.north].map(|side| {
            let cells = side.to_int().unsigned_abs().div_ceil(1 << cell_log2.min(8));
            cells.min(i16::MAX as u32) as u16
        })
    }

    /// Its cells are 2 to this power metres wide. `None` if all is open, and none is stored.
    pub fn stored_cell_log2(&self) -> Option<u8> {
        (!self.cells.is_empty()).then_some(self.cell_log2)
    }

    pub(super) fn parse(section: &'a [u8], layout: &GridLayout) -> Option<Self> {
        let (&cell_log2, cells) = section.split_first()?;
        let [columns, rows] = Self::size(layout, cell_log2);
        let bytes = (usize::from(columns) * usize::from(rows)).div_ceil(2);
        let is_valid = Self::CELL_LOG2.contains(&cell_log2) && [0, bytes].contains(&cells.len());
        is_valid.then_some(Self {
            origin: layout.origin,
            columns,
            rows,
            cell_log2,
            cells,
        })
    }

    /// Whether all the ground is open.
    pub fn is_bare(&self) -> bool {
        self.cells.is_empty()
    }

    /// The side of a cell.
    #[inline]
    pub fn cell_size(&self) -> Meters {
        Meters::from_bits(Meters::ONE.to_bits() << self.cell_log2)
    }

    /// The cell that holds `at`.
    #[inline]
    pub fn square_at(&self, at: Vec2) -> Square {
        square_of(self.on_grid(at))
    }

    /// The middle of a cell.
    #[inline(always)]
    pub fn centre(&self, square: Square) -> Vec2 {
        let half = self.cell_size().to_bits() / 2;
        let along = |cells: i16| Meters::from_bits(half.saturating_mul(2 * i32::from(cells) + 1));
        self.origin + Vec2::new(along(square.column), along(square.row))
    }

    /// What covers a cell.
    #[inline(always)]
    pub fn cover(&self, square: Square) -> Cover {
        self.cover_of(square.column.into(), square.row.into())
    }

    /// Whether a mover can drive straight from one point to another.
    #[inline]
    pub fn is_passable(&self, from: Vec2, to: Vec2, going: Going) -> bool {
        self.cast(from, to, going, u16::MAX).blocked.is_none()
    }

    /// Follows a line through every cell that it touches, but into `most_cells` at most.
    ///
    /// It goes from side to side and never through a corner, so it cannot slip between two no-go
    /// cells that meet diagonally. The first cell is not tested.
    pub fn cast(&self, from: Vec2, to: Vec2, going: Going, most_cells: u16) -> Cast {
        let (from, to) = (self.on_grid(from), self.on_grid(to));
        let (mut last, end) = (square_of(from), square_of(to));
        let (mut cells, mut blocked) = (0, None);
        if last == end {
            return Cast {
                last,
                cells,
                blocked,
            };
        }
        // How far the line goes along an axis, and how far to the first edge that it meets on it.
        let lengths = |from: i32, to: i32| {
            let inside = i64::from(from & ((1 << GRID_BITS) - 1));
            let to_edge = if to >= from {
                (1 << GRID_BITS) - inside
            } else {
                inside
            };
            (i64::from(to.abs_diff(from)), to_edge)
        };
        let (east, to_east_edge) = lengths(from[0], to[0]);
        let (north, to_north_edge) = lengths(from[1], to[1]);
        let across = if to[0] >= from[0] { 1 } else { 3 };
        let along = if to[1] >= from[1] { 0 } else { 2 };
        // It is negative while the next edge that the line meets is a column's.
        let mut error = to_east_edge * north - to_north_edge * east;
        while last != end && cells < most_cells {
            let crosses = last.row == end.row || (error < 0 && last.column != end.column);
            let (side, change) = if crosses {
                (across, north)
            } else {
                (along, -east)
            };
            error += change << GRID_BITS;
            if !going.allows(self.cover(last.beside(side))) {
                blocked = Some(side);
                break;
            }
            (last, cells) = (last.beside(side), cells + 1);
        }
        Cast {
            last,
            cells,
            blocked,
        }
    }

    /// Gives the number, from 0, and the cover of each of `count` evenly spread points of a line
    /// that lies in forest or buildings.
    #[inline]
    pub(super) fn sample(&self, from: Vec2, to: Vec2, count: i32, mut hit: impl FnMut(i32, Cover)) {
        let (from, to) = (self.on_grid(from), self.on_grid(to));
        let step = [(to[0] - from[0]) / count, (to[1] - from[1]) / count];
        let mut at = [from[0] + step[0] / 2, from[1] + step[1] / 2];
        let mut left = count;
        while let Some(cover) = self.next_concealing(&mut at, step, &mut left) {
            hit(count - 1 - left, cover);
        }
    }

    /// Steps on until it has passed a point in forest or buildings, or none is `left`.
    ///
    /// Nearly all points are in the open. Kept apart, the loop has a board's few registers to itself.
    #[inline(never)]
    fn next_concealing(&self, at: &mut [i32; 2], step: [i32; 2], left: &mut i32) -> Option<Cover> {
        let [mut x, mut y] = *at;
        for still_left in (0..*left).rev() {
            let cover = self.cover_of(x >> GRID_BITS, y >> GRID_BITS);
            (x, y) = (x + step[0], y + step[1]);
            if cover.conceals() {
                (*at, *left) = ([x, y], still_left);
                return Some(cover);
            }
        }
        None
    }

    #[inline(always)]
    fn cover_of(&self, column: i32, row: i32) -> Cover {
        let (column, row) = (column as u32, row as u32);
        if column >= u32::from(self.columns) || row >= u32::from(self.rows) {
            return Cover::Obstacle;
        }
        let index = row * u32::from(self.columns) + column;
        let Some(pair) = self.cells.get(index as usize / 2) else {
            return Cover::Open;
        };
        // A compiler sees that this is no work at all, as it does not of a lookup in `Cover::ALL`.
        match pair >> (index % 2 * 4) & 0xf {
            0 => Cover::Open,
            1 => Cover::Road,
            2 => Cover::Rough,
            3 => Cover::Forest,
            4 => Cover::Buildings,
            5 => Cover::Water,
            _ => Cover::Obstacle,
        }
    }

    /// Cells of 16 m or more keep the whole part within 16 bits.
    #[inline]
    fn on_grid(&self, at: Vec2) -> [i32; 2] {
        let offset = at - self.origin;
        let shift = Meters::FRACTION_BITS + u32::from(self.cell_log2) - GRID_BITS;
        [
            offset.east.to_bits() >> shift,
            offset.north.to_bits() >> shift,
        ]
    }
}

#[inline(always)]
fn square_of([x, y]: [i32; 2]) -> Square {
    Square {
        column: (x >> GRID_BITS) as i16,
        row: (y >> GRID_BITS) as i16,
    }
}

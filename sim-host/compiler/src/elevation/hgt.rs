//! SRTM tiles: one degree of big-endian heights from the north-west, placed by the file's name.

use std::io::Read;

use miette::{Context, IntoDiagnostic, bail, ensure, miette};

use super::lattice::{GridAxes, Lattice};
use super::{HeightGrid, Wanted};

/// Columns and rows. North of 50 degrees some one-second tiles have half the columns.
const SIZES: [[usize; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];

pub fn read(
    name: &str,
    mut tile: impl Read,
    length: u64,
    wanted: Wanted<'_>,
) -> miette::Result<HeightGrid> {
    let [west_deg, south_deg] = corner(name).ok_or_else(|| {
        miette!("only its name says where a tile lies, so that must start like N44W072")
    })?;
    let is_its = |size: &[usize; 2]| (size[0] * size[1] * 2) as u64 == length;
    let Some(size) = SIZES.into_iter().find(is_its) else {
        bail!(
            "it ends at byte {length}, so it is cut off or is no tile: one has 2884802, 12970802 or 25934402 bytes"
        );
    };
    let lattice = Lattice {
        axes: GridAxes::Degrees,
        first: [west_deg, south_deg + 1].map(f64::from),
        step: [1.0 / (size[0] - 1) as f64, -1.0 / (size[1] - 1) as f64],
        size,
    };
    let mut grid = HeightGrid::new(lattice, wanted)?;
    if grid.is_empty() {
        return Ok(grid);
    }
    let [columns, rows] = grid.window.clone();
    let mut posts = vec![[0; 2]; size[0]];
    for row in 0..size[1] {
        let read = tile.read_exact(posts.as_flattened_mut()).into_diagnostic();
        read.wrap_err_with(|| format!("row {} cannot be read", row + 1))?;
        if rows.contains(&row) {
            for column in columns.clone() {
                grid.set([column, row], i16::from_be_bytes(posts[column]).into());
            }
        }
    }
    // An archive checks a tile's checksum only when it is read to its end.
    let more = tile.read(&mut [0]).into_diagnostic();
    ensure!(
        more.wrap_err("it is damaged")? == 0,
        "it is longer than its archive says"
    );
    Ok(grid)
}

/// The longitude and latitude of a tile's south-west corner.
pub fn corner(name: &str) -> Option<[i16; 2]> {
    let name = name.to_ascii_uppercase();
    let degrees = |text: &str, positive: char, negative: char| {
        let size = i16::from(text.get(1..)?.parse::<u8>().ok()?);
        (text.starts_with(positive).then_some(size)).or(text.starts_with(negative).then_some(-size))
    };
    Some([
        degrees(name.get(3..7)?, 'E', 'W')?,
        degrees(name.get(..3)?, 'N', 'S')?,
    ])
}

//! SRTM tiles: one degree of big-endian heights from the north-west, placed by the file's name.

use std::path::Path;

use miette::{bail, miette};

use super::{GridAxes, HeightGrid};

/// Columns and rows. North of 50 degrees some one-second tiles have half the columns.
const SIZES: [[usize; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];

pub fn read(path: &Path, bytes: &[u8]) -> miette::Result<HeightGrid> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let [west_deg, south_deg] = corner(&name.to_ascii_uppercase()).ok_or_else(|| {
        miette!("only its name says where a tile lies, so that must start like N44W072")
    })?;
    let Some(size) = SIZES
        .into_iter()
        .find(|size| size[0] * size[1] * 2 == bytes.len())
    else {
        bail!(
            "it ends at byte {}, so it is cut off or is no tile: one has 2884802, 12970802 or 25934402 bytes",
            bytes.len()
        );
    };
    let posts = bytes.as_chunks().0.iter();
    Ok(HeightGrid {
        axes: GridAxes::Degrees,
        first: [west_deg, south_deg + 1.0],
        step: [1.0 / (size[0] - 1) as f64, -1.0 / (size[1] - 1) as f64],
        size,
        heights_m: posts.map(|&post| i16::from_be_bytes(post).into()).collect(),
    })
}

fn corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |text: &str, positive: char, negative: char| {
        let size = f64::from(text.get(1..)?.parse::<u8>().ok()?);
        (text.starts_with(positive).then_some(size)).or(text.starts_with(negative).then_some(-size))
    };
    Some([
        degrees(name.get(3..7)?, 'E', 'W')?,
        degrees(name.get(..3)?, 'N', 'S')?,
    ])
}

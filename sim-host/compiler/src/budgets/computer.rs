//! Whether an image fits a vehicle computer's RAM and flash.

use serde::Serialize;
use spm_base::owned::borrowed_bytes;
use spm_engine::image::{CoverGrid, GridLayout};
use spm_engine::{Image, World};

use crate::ComputerProfile;

/// The widest spacing of posts that an image can have is 2 to this power metres.
const MAX_SPACING_LOG2: u8 = 10;
/// The numbers that lay out a grid have varying lengths, so another grid's may be this much longer.
const LAYOUT_SLACK_BYTES: u64 = 8;

/// What a node takes of a computer, beside what the computer has.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct ComputerFit {
    pub fits: bool,
    pub name: String,
    pub world_bytes: u64,
    /// The sum of the next three.
    pub ram_bytes: u64,
    pub node_bytes: u64,
    pub firmware_ram_bytes: u64,
    pub stack_bytes: u64,
    pub ram_limit_bytes: u64,
    pub code_bytes: u64,
    pub code_limit_bytes: u64,
    pub image_bytes: u64,
    pub image_limit_bytes: u64,
    pub terrain: Grids,
    /// The least coarsening with which the image would fit, if it does not and there is one.
    pub terrain_that_fits: Option<Grids>,
}

/// The two grids that make up most of a large image.
#[derive(Clone, Copy, Serialize)]
#[allow(missing_docs)]
pub struct Grids {
    pub spacing_m: u32,
    pub heights_bytes: u64,
    /// `None` if all the ground is open, which takes no grid.
    pub cover_cell_m: Option<u32>,
    pub cover_bytes: u64,
}

impl ComputerFit {
    /// Works it out.
    pub fn of(image: &Image<'_>, profile: &ComputerProfile) -> Self {
        let node_bytes = borrowed_bytes(image);
        let ram_bytes = node_bytes + profile.firmware_ram + profile.stack;
        let image_bytes = image.without_sources().len() as u64;
        let (layout, cell_log2) = (*image.terrain().layout(), image.cover().stored_cell_log2());
        let terrain = Grids::of(&layout, cell_log2);
        let room_bytes = (profile.image_flash + terrain.bytes())
            .checked_sub(image_bytes + LAYOUT_SLACK_BYTES)
            .filter(|_| image_bytes > profile.image_flash);
        Self {
            fits: ram_bytes <= profile.ram
                && profile.firmware_code <= profile.code_flash
                && image_bytes <= profile.image_flash,
            name: profile.name.clone(),
            world_bytes: World::memory_needed(image) as u64,
            ram_bytes,
            node_bytes,
            firmware_ram_bytes: profile.firmware_ram,
            stack_bytes: profile.stack,
            ram_limit_bytes: profile.ram,
            code_bytes: profile.firmware_code,
            code_limit_bytes: profile.code_flash,
            image_bytes,
            image_limit_bytes: profile.image_flash,
            terrain,
            terrain_that_fits: room_bytes.and_then(|room| Grids::within(room, layout, cell_log2)),
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let coarser = match self.terrain_that_fits {
            Some(grids) => format!("it would fit with {}", grids.keys()),
            None => "no spacing of the terrain makes it fit".into(),
        };
        let fewer = "use fewer entities or stations, or name a larger computer with --computer";
        let other = "no scenario changes that";
        let parts = [
            ("node", "RAM", self.ram_bytes, self.ram_limit_bytes, fewer),
            (
                "firmware",
                "flash",
                self.code_bytes,
                self.code_limit_bytes,
                other,
            ),
            (
                "image",
                "flash",
                self.image_bytes,
                self.image_limit_bytes,
                &coarser,
            ),
        ];
        let excesses = parts.iter().filter(|(.., needs, has, _)| needs > has);
        let warn = excesses.map(|(part, memory, needs, has, advice)| {
            let (excess_kib, name) = ((needs - has).div_ceil(1024), &self.name);
            format!(
                "the {part} needs {excess_kib} KiB more {memory} than {name} has for it: {advice}"
            )
        });
        warn.collect()
    }
}

impl Grids {
    fn of(layout: &GridLayout, cell_log2: Option<u8>) -> Self {
        let count = |sides: [u16; 2]| u64::from(sides[0]) * u64::from(sides[1]);
        let cells = cell_log2.map_or(0, |log2| count(CoverGrid::size(layout, log2)));
        Self {
            spacing_m: 1 << layout.spacing_log2,
            heights_bytes: 2 * count([layout.columns, layout.rows]),
            cover_cell_m: cell_log2.map(|log2| 1 << log2),
            cover_bytes: cells.div_ceil(2),
        }
    }

    fn bytes(&self) -> u64 {
        self.heights_bytes + self.cover_bytes
    }

    /// Halves the larger grid's resolution until both fit.
    fn within(room_bytes: u64, mut layout: GridLayout, mut cell_log2: Option<u8>) -> Option<Self> {
        loop {
            let grids = Self::of(&layout, cell_log2);
            if grids.bytes() <= room_bytes {
                return Some(grids);
            }
            let wider_cell = cell_log2.map(|log2| log2 + 1);
            let wider_cell = wider_cell.filter(|log2| CoverGrid::CELL_LOG2.contains(log2));
            if layout.spacing_log2 < MAX_SPACING_LOG2
                && (wider_cell.is_none() || grids.heights_bytes >= grids.cover_bytes)
            {
                layout.spacing_log2 += 1;
                layout.columns = layout.columns / 2 + 1;
                layout.rows = layout.rows / 2 + 1;
            } else {
                cell_log2 = Some(wider_cell?);
            }
        }
    }

    /// As a scenario's `[terrain]` would ask for them.
    fn keys(&self) -> String {
        let cover = self
            .cover_cell_m
            .map(|m| format!(", cover_cell = \"{m} m\""));
        format!(
            "spacing = \"{} m\"{}",
            self.spacing_m,
            cover.unwrap_or_default()
        )
    }
}

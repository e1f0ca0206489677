//! How much each entity needs of the things that not all need alike.
//!
//! This is worked out once, as the image is opened, and serves every world of that image.

use super::{Entry, Image, Step};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{EntityId, ReasonerId, Shell};

/// A behaviour with more reasoners than this is not gone through, but given the most that any needs.
const MOST_REASONERS: u8 = 32;

/// A gun holds the mission that it is firing, and three that wait.
const MISSIONS_PER_GUN: usize = 4;

/// The rows of so many entities have fewer than 2^16 items together.
const BLOCK_ROWS: usize = 64;

/// Where each entity's row is, in a table whose rows differ in length.
#[derive(Clone, Copy, Default)]
pub struct Rows<'a> {
    /// The first item of each block of rows.
    blocks: &'a [u32],
    /// The first item of each row, and then the end of the last row, counted from that of its block.
    starts: &'a [u16],
}

impl<'a> Rows<'a> {
    pub(super) fn memory_needed(entities: usize) -> usize {
        bytes_for::<u32>(entities / BLOCK_ROWS + 1) + bytes_for::<u16>(entities + 1)
    }

    pub(super) fn new(
        image: &Image<'_>,
        length_of: &dyn Fn(EntityId) -> usize,
        arena: &Arena<'a>,
    ) -> Result<Self, OutOfMemory> {
        let count = usize::from(image.entity_count());
        let blocks = arena.filled(count / BLOCK_ROWS + 1, 0)?;
        let (starts, mut end) = (arena.filled(count + 1, 0)?, 0);
        for id in image.entity_ids() {
            let next = id.index() + 1;
            end += length_of(id) as u32;
            if next % BLOCK_ROWS == 0 {
                blocks[next / BLOCK_ROWS] = end;
            }
            starts[next] = u16::try_from(end - blocks[next / BLOCK_ROWS]).or(Err(OutOfMemory))?;
        }
        Ok(Self { blocks, starts })
    }

    #[inline(always)]
    fn start(self, row: usize) -> Option<usize> {
        Some(*self.blocks.get(row / BLOCK_ROWS)? as usize + usize::from(*self.starts.get(row)?))
    }

    /// The positions of an entity's items.
    #[inline(always)]
    pub fn of(self, id: EntityId) -> core::ops::Range<usize> {
        match (self.start(id.index()), self.start(id.index() + 1)) {
            (Some(start), Some(end)) => start..end,
            _ => 0..0,
        }
    }

    /// How many items there are in all.
    pub fn total(self) -> usize {
        self.start(self.starts.len().saturating_sub(1)).unwrap_or(0)
    }
}

impl<'a> Image<'a> {
    /// A thinker has the cells that its own behaviour needs, or that of any task if it needs more.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn cell_rows(&self) -> Rows<'a> {
        self.cell_rows
    }

    /// A platform that can fire indirectly has a row for its missions, and any other an empty row.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn gun_rows(&self) -> Rows<'a> {
        self.gun_rows
    }

    /// A platform has an item for each of its weapons.
    pub(crate) fn weapon_rows(&self) -> Rows<'a> {
        self.weapon_rows
    }

    /// Whether any weapon fires such shells.
    pub(crate) fn has_shells(&self, shell: Shell) -> bool {
        let mut guns = self.weapons.iter().filter_map(|it| it.indirect);
        guns.any(|it| it.shell == shell)
    }

    /// Whether any behaviour writes on its thinker's own blackboard.
    pub(crate) fn uses_own_boards(&self) -> bool {
        let writes = |it: &_| {
            matches!(
                it,
                Step::Set(Entry::Own(_), _) | Step::Add(Entry::Own(_), _)
            )
        };
        self.behaviours.steps.iter().any(writes)
    }

    pub(super) fn lay_out_rows(&mut self, arena: &Arena<'a>) -> Result<(), OutOfMemory> {
        let most = self.behaviours.cells_needed();
        let cells_for = |behaviour| {
            self.cells_for(behaviour, &mut { MOST_REASONERS })
                .unwrap_or(most)
        };
        let tasks = self.control.tasks.iter().map(|task| task.behaviour);
        let for_tasks = (tasks.chain(self.control.manners.iter().copied()))
            .map(cells_for)
            .max()
            .unwrap_or(0);
        let cells_of = |id| match self.entity(id).and_then(|spec| spec.unit) {
            Some(unit) => {
                let unit = self.units.get(unit.index());
                unit.map_or(most, |unit| cells_for(unit.orders.behaviour).max(for_tasks))
            }
            None => self
                .stand_in(id)
                .map_or(0, |it| cells_for(it.orders.behaviour)),
        };
        let is_gun = |id| self.weapons_of(id).iter().any(|it| it.indirect.is_some());
        (self.cell_rows, self.gun_rows) = (
            Rows::new(self, &cells_of, arena)?,
            Rows::new(
                self,
                &|id| usize::from(is_gun(id)) * MISSIONS_PER_GUN,
                arena,
            )?,
        );
        self.weapon_rows = Rows::new(self, &|id| self.weapons_of(id).len(), arena)?;
        Ok(())
    }

    /// The cells that a reasoner and those within it need. `None` if that takes more than `fuel`
    /// reasoners to find, as it does if one is within itself.
    fn cells_for(&self, id: ReasonerId, fuel: &mut u8) -> Option<usize> {
        *fuel = fuel.checked_sub(1)?;
        let reasoner = self.behaviours.reasoners.get(id.index())?;
        let mut cells = usize::from(reasoner.cell) + 1 + usize::from(reasoner.suspensions);
        for option in reasoner.options.of(self.behaviours.options) {
            cells = cells.max(option.cell.map_or(0, |cell| usize::from(cell) + 1));
            for step in option.steps.of(self.behaviours.steps) {
                if let Step::Reason(inner) = *step {
                    cells = cells.max(self.cells_for(inner, fuel)?);
                }
            }
        }
        Some(cells)
    }
}

//! What reasoners keep from one thought to the next.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::ActionStatus;
use crate::image::{Entry, Reasoner};

/// A piece of a thinker's memory: one run of one option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// The option, counted from 1. A blank cell has 0.
    pub(super) option: u8,
    /// How the option stood at the last thought that ran it.
    pub(super) status: ActionStatus,
    /// In a reasoner's cell, the seconds since the option started. In an option's, since it last ran.
    #[serde(with = "postcard::fixint::le")]
    pub(super) age_s: u16,
}

impl MaxSize for Cell {
    const POSTCARD_MAX_SIZE: usize = 4;
}

impl Cell {
    /// Whether it holds an option that ran and stood so.
    pub(super) fn stands(self, status: ActionStatus) -> bool {
        self.option != 0 && self.status == status
    }
}

/// Small numbers that options write and considerations read. They are zero at first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Blackboard(pub [u8; Self::ENTRIES]);

impl Blackboard {
    /// How many numbers it holds.
    pub const ENTRIES: usize = 6;
}

/// A thinker's memory. It is blank at first, and must be blanked when the behaviour changes.
#[derive(Debug)]
pub struct Memory<'m> {
    /// As many as [`Behaviours::cells_needed`](crate::image::Behaviours::cells_needed).
    pub cells: &'m mut [Cell],
    /// The thinker's own blackboard.
    pub own: &'m mut Blackboard,
    /// The one that it shares with its unit.
    pub shared: &'m mut Blackboard,
}

impl Memory<'_> {
    pub(super) fn age(&mut self) {
        for cell in self.cells.iter_mut().filter(|cell| cell.option != 0) {
            cell.age_s = cell.age_s.saturating_add(1);
        }
    }

    #[inline]
    pub(super) fn cell(&self, index: u8) -> Cell {
        let cell = self.cells.get(usize::from(index));
        cell.copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn store(&mut self, index: u8, cell: Cell) {
        if let Some(slot) = self.cells.get_mut(usize::from(index)) {
            *slot = cell;
        }
    }

    pub(super) fn read(&self, entry: Entry) -> u8 {
        let value = match entry {
            Entry::Own(index) => self.own.0.get(usize::from(index)),
            Entry::Shared(index) => self.shared.0.get(usize::from(index)),
        };
        value.copied().unwrap_or(0)
    }

    pub(super) fn write(&mut self, entry: Entry, value: u16) {
        let slot = match entry {
            Entry::Own(index) => self.own.0.get_mut(usize::from(index)),
            Entry::Shared(index) => self.shared.0.get_mut(usize::from(index)),
        };
        if let Some(slot) = slot {
            *slot = value.try_into().unwrap_or(u8::MAX);
        }
    }

    /// A reasoner's cells: the option that it last ran, then those suspended, the latest first.
    pub(super) fn stack_mut(&mut self, reasoner: &Reasoner) -> &mut [Cell] {
        let first = usize::from(reasoner.cell);
        let stack = (self.cells).get_mut(first..=first + usize::from(reasoner.suspensions));
        stack.unwrap_or_default()
    }

    /// The options that a reasoner has running or suspended, the latest first.
    pub(super) fn unfinished(&self, reasoner: &Reasoner) -> impl Iterator<Item = u8> {
        let first = usize::from(reasoner.cell);
        let stack = (self.cells).get(first..=first + usize::from(reasoner.suspensions));
        let cells = stack.unwrap_or_default().iter();
        cells.filter_map(|cell| cell.stands(ActionStatus::Running).then_some(cell.option))
    }

    /// Makes `option` the one that `reasoner` runs, and says whether it starts and does not go on.
    pub(super) fn switch(&mut self, reasoner: &Reasoner, option: u8, suspends: bool) -> bool {
        let stack = self.stack_mut(reasoner);
        let is_it = |cell: &Cell| cell.option == option && cell.status == ActionStatus::Running;
        if let Some(depth) = stack.iter().position(is_it) {
            if depth > 0 {
                // What suspended it is over.
                stack[..depth].fill(Cell::default());
                stack.rotate_left(depth);
            }
            return false;
        }
        if !suspends {
            stack.fill(Cell::default());
        } else if stack
            .first()
            .is_some_and(|it| it.stands(ActionStatus::Running))
        {
            stack.rotate_right(1);
        }
        let started = Cell {
            option,
            status: ActionStatus::Running,
            age_s: 0,
        };
        self.store(reasoner.cell, started);
        true
    }
}

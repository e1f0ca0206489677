//! Keeps the rows of parity that a node has heard until they give the records that it lacks.

use super::field::{add_multiple, inverse};
use super::symbol::{MAX_SYMBOL_BYTES, Symbol};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{StationId, Tick};

/// The most records that it solves for at once. A node that lacks more reads the log.
const COLUMNS: usize = 48;

/// A record that a row covers and this node lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub station: StationId,
    pub number: u32,
    /// The horizon of the frame that first covered it, which places its stamp.
    pub horizon: Tick,
}

/// The weight of each column's unknown, and then what they add up to.
#[derive(Clone, Copy)]
pub struct Equation([u8; COLUMNS + MAX_SYMBOL_BYTES]);

impl Equation {
    const EMPTY: Self = Self([0; _]);

    /// An equation with no unknowns yet, whose sum is this row of parity.
    pub fn summing_to(row: &[u8]) -> Self {
        let mut equation = Self::EMPTY;
        equation.subtract(row, 1);
        equation
    }

    /// Takes out a symbol that is known.
    pub fn subtract(&mut self, symbol: &[u8], weight: u8) {
        add_multiple(&mut self.0[COLUMNS..], symbol, weight);
    }

    /// Puts in the unknown of this column.
    pub fn weigh(&mut self, column: usize, weight: u8) {
        self.0[column] = weight;
    }
}

#[derive(Clone, Copy)]
struct Column {
    unknown: Option<Unknown>,
    /// An equation in which this column has weight 1. Every other equation then gives it none.
    equation: Option<Equation>,
}

impl Column {
    const FREE: Self = Self {
        unknown: None,
        equation: None,
    };
}

/// Gauss-Jordan elimination, an equation at a time.
pub struct Solver<'a> {
    columns: &'a mut [Column],
    /// How many columns have an unknown. With none, which is usual, there is nothing to look at.
    used: u8,
}

impl<'a> Solver<'a> {
    pub const MEMORY_BYTES: usize = bytes_for::<Column>(COLUMNS);

    pub fn new(arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let columns = arena.filled(COLUMNS, Column::FREE)?;
        Ok(Self { columns, used: 0 })
    }

    pub fn clear(&mut self) {
        if core::mem::take(&mut self.used) > 0 {
            self.columns.fill(Column::FREE);
        }
    }

    /// Each unknown, with its column and whether an equation stands for it.
    pub fn unknowns(&self) -> impl Iterator<Item = (usize, Unknown, bool)> {
        let columns = self.columns.iter().enumerate();
        let used = columns.filter_map(|(at, it)| Some((at, it.unknown?, it.equation.is_some())));
        used.take(self.used.into())
    }

    /// The column of `unknown`, which gets one if there is room.
    pub fn column_of(&mut self, unknown: Unknown) -> Option<usize> {
        let is_same = |it: &Unknown| (it.station, it.number) == (unknown.station, unknown.number);
        if let Some((column, ..)) = self.unknowns().find(|(_, known, _)| is_same(known)) {
            return Some(column);
        }
        let column = self.columns.iter().position(|it| it.unknown.is_none())?;
        self.columns[column].unknown = Some(unknown);
        self.used += 1;
        Some(column)
    }

    /// Takes in an equation. One that follows from the others changes nothing.
    pub fn add(&mut self, mut new: Equation) {
        for (at, column) in self.columns.iter().enumerate() {
            if let Some(old) = &column.equation {
                let weight = new.0[at];
                add_multiple(&mut new.0, &old.0, weight);
            }
        }
        let Some(pivot) = new.0[..COLUMNS].iter().position(|&weight| weight != 0) else {
            return;
        };
        let mut scaled = Equation::EMPTY;
        add_multiple(&mut scaled.0, &new.0, inverse(new.0[pivot]));
        for old in (self.columns.iter_mut()).filter_map(|it| it.equation.as_mut()) {
            let weight = old.0[pivot];
            add_multiple(&mut old.0, &scaled.0, weight);
        }
        self.columns[pivot].equation = Some(scaled);
    }

    /// The unknown of this column is now known, which frees the column.
    pub fn substitute(&mut self, column: usize, symbol: &Symbol) {
        for equation in (self.columns.iter_mut()).filter_map(|it| it.equation.as_mut()) {
            let weight = core::mem::take(&mut equation.0[column]);
            equation.subtract(symbol.trimmed(), weight);
        }
        let freed = core::mem::replace(&mut self.columns[column], Column::FREE);
        self.used -= u8::from(freed.unknown.is_some());
        if let Some(rest) = freed.equation {
            self.add(rest);
        }
    }

    /// An unknown that the equations now give, which frees its column.
    pub fn poll_solved(&mut self) -> Option<(Unknown, Symbol)> {
        let (column, unknown, symbol) = self.unknowns().find_map(|(column, unknown, _)| {
            let (weights, sum) = self.columns[column]
                .equation
                .as_ref()?
                .0
                .split_last_chunk()?;
            let is_alone = weights
                .iter()
                .filter(|&&weight| weight != 0)
                .nth(1)
                .is_none();
            is_alone.then_some((column, unknown, Symbol(*sum)))
        })?;
        self.columns[column] = Column::FREE;
        self.used -= 1;
        Some((unknown, symbol))
    }
}

#[cfg(test)]
mod tests {
    use core::mem::MaybeUninit;

    use proptest::prelude::*;

    use super::super::weight;
    use super::*;

    proptest! {
        /// Each row covers more records than the last, and the first record arrives by itself half way.
        #[test]
        fn records_come_back_from_hardly_more_rows_than_were_lost(
            symbols in prop::collection::vec(any::<[u8; MAX_SYMBOL_BYTES]>(), 2..=COLUMNS), key: u32,
        ) {
            let mut memory = vec![MaybeUninit::uninit(); Solver::MEMORY_BYTES];
            let mut solver = Solver::new(&Arena::new(&mut memory)).unwrap();
            let mut known = vec![None; symbols.len()];
            for row in 0..symbols.len() + 3 {
                if row == symbols.len() / 2 && known[0].is_none() {
                    known[0] = Some(symbols[0]);
                    solver.substitute(0, &Symbol(symbols[0]));
                }
                let mut equation = Equation::EMPTY;
                for (number, symbol) in (0..).zip(&symbols).take(2 * row + 2) {
                    let (station, horizon) = (StationId(3), Tick(0));
                    let weight = weight(key.wrapping_add(row as u32), station, number);
                    if known[number as usize].is_none() {
                        equation.subtract(symbol, weight);
                        let unknown = Unknown { station, number, horizon };
                        equation.weigh(solver.column_of(unknown).unwrap(), weight);
                    }
                }
                solver.add(equation);
                while let Some((unknown, symbol)) = solver.poll_solved() {
                    known[unknown.number as usize] = Some(symbol.0);
                }
            }
            prop_assert_eq!(known, symbols.into_iter().map(Some).collect::<Vec<_>>());
            prop_assert_eq!(solver.unknowns().count(), 0);
        }
    }
}

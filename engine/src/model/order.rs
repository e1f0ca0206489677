//! Orders, their numbers and their bits.
//!
//! An order's number is its place in the enum, so a new one goes last. The radio, images, the C
//! library and a board's port all know an order by that number, and have no list of their own.

use serde::{Deserialize, Serialize};

use super::{BitReader, BitWriter, EntityId, TaskId, UnitId};

/// What an instructor, or a trigger, tells the exercise to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Order {
    /// Gives a unit one of the image's tasks.
    Retask(UnitId, TaskId),
    /// Makes a reserve appear at its start.
    BringIn(UnitId),
    /// Destroys an entity.
    Kill(EntityId),
    /// Repairs and rearms an entity.
    Revive(EntityId),
    /// Stops the battle clock. Ticks go on, and clones still follow their vehicles.
    Pause,
    /// Starts it again.
    Resume,
    /// Ends the exercise.
    End,
    /// Marks this moment for the review, and changes nothing.
    Bookmark,
}

/// The things that an order can be about. Start from the default, and set those that it names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operands {
    /// An entity.
    pub entity: EntityId,
    /// A unit.
    pub unit: UnitId,
    /// One of the image's tasks.
    pub task: TaskId,
}

/// One of the [`Operands`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// An entity.
    Entity,
    /// A unit.
    Unit,
    /// One of the image's tasks.
    Task,
}

impl Order {
    /// Its number, and the ids of its operands.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn parts(self) -> (u8, [Option<u16>; 2]) {
        match self {
            Self::Retask(unit, task) => (0, [Some(unit.0), Some(task.0)]),
            Self::BringIn(unit) => (1, [Some(unit.0), None]),
            Self::Kill(entity) => (2, [Some(entity.0), None]),
            Self::Revive(entity) => (3, [Some(entity.0), None]),
            Self::Pause => (4, [None; 2]),
            Self::Resume => (5, [None; 2]),
            Self::End => (6, [None; 2]),
            Self::Bookmark => (7, [None; 2]),
        }
    }

    /// The order with this number. It asks `id` for each of its operands in turn.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn from_parts(
        number: u8,
        id: &mut dyn FnMut(Operand) -> Option<u16>,
    ) -> Option<Self> {
        use Operand::{Entity, Task, Unit};
        Some(match number {
            0 => Self::Retask(UnitId(id(Unit)?), TaskId(id(Task)?)),
            1 => Self::BringIn(UnitId(id(Unit)?)),
            2 => Self::Kill(EntityId(id(Entity)?)),
            3 => Self::Revive(EntityId(id(Entity)?)),
            4 => Self::Pause,
            5 => Self::Resume,
            6 => Self::End,
            7 => Self::Bookmark,
            _ => return None,
        })
    }

    /// The order that is the variant with this number, counted from 0, if this release has it.
    pub fn numbered(number: u8, operands: Operands) -> Option<Self> {
        Self::from_parts(number, &mut |operand| {
            Some(match operand {
                Operand::Entity => operands.entity.0,
                Operand::Unit => operands.unit.0,
                Operand::Task => operands.task.0,
            })
        })
    }

    pub(super) fn write(&self, out: &mut BitWriter<'_>) {
        let (number, ids) = self.parts();
        out.unsigned(number, 2);
        ids.into_iter().flatten().for_each(|id| out.unsigned(id, 6));
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Self::from_parts(bits.unsigned(2)?, &mut |_| bits.unsigned(6))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_has_its_place_for_a_number_and_its_ids_in_their_order() {
        for number in 0..128 {
            let stored = postcard::from_bytes::<Order>(&[number, 11, 12]).ok();
            let mut ids = [11, 12].into_iter();
            assert_eq!(Order::from_parts(number, &mut |_| ids.next()), stored);
            if let Some((found, ids)) = stored.map(Order::parts) {
                let mut ids = ids.into_iter().flatten();
                assert_eq!(Order::from_parts(found, &mut |_| ids.next()), stored);
            }
        }
    }
}

//! Orders, their numbers and their bits.
//!
//! An order's number is its place in the enum, so a new one goes last. The radio, images, the C
//! library and a board's port all know an order by that number, and have no list of their own.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::{BitReader, BitWriter, EntityId, Shell, TaskId, Tick, UnitId};
use crate::math::{Meters, Vec2};

/// No map reaches further from its middle.
const REACH_M: i32 = 500_000;

/// What a crew may fire at. Each allows all that the one before does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(not(feature = "unstable"), non_exhaustive)]
pub enum RulesOfEngagement {
    /// Nothing.
    Hold,
    /// What has fired at it, or is reported to have fired at a friend.
    Return,
    /// What it has identified as hostile.
    Tight,
    /// What it has recognised, and does not take for a friend or a civilian.
    #[default]
    Free,
}

impl RulesOfEngagement {
    /// Each, with the word for it in scenarios.
    pub const NAMED: [(&str, Self); 4] = [
        ("hold", Self::Hold),
        ("return", Self::Return),
        ("tight", Self::Tight),
        ("free", Self::Free),
    ];
}

/// One of the behaviours that an image has for units that are sent somewhere. The default only obeys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Manner(pub u8);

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
    /// Sends a unit to a place, which counts to the metre.
    Move(UnitId, Vec2, Manner),
    /// Adds a place to the route that a unit was last sent along.
    MoveOn(UnitId, Vec2),
    /// Stops a unit where it is.
    Halt(UnitId),
    /// Says what a unit may fire at.
    Rules(UnitId, RulesOfEngagement),
    /// Makes a reserve appear with its first member at a place.
    BringInAt(UnitId, Vec2),
    /// Makes the run longer by so many ticks.
    Extend(u32),
    /// Ends the run, for a new one that goes on from this moment of it.
    Rewind(Tick),
    /// Has a unit's guns fire on a place, before any call that they have not begun.
    FireMission(UnitId, Vec2, Shell),
    /// Has a unit's teams get into this live vehicle, or into the carriers of this platform's unit.
    Mount(UnitId, EntityId),
    /// Has a unit's teams get out, or the teams that its carriers hold.
    Dismount(UnitId),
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
    /// A place.
    pub place: Vec2,
    /// A time.
    pub ticks: u32,
    /// The number of a [`Manner`], of [`RulesOfEngagement`] or of a [`Shell`], counted from 0.
    pub choice: u8,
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
    /// A place's metres east. Those north follow.
    East,
    /// Its metres north.
    North,
    /// A time.
    Ticks,
    /// A [`Manner`].
    Manner,
    /// [`RulesOfEngagement`].
    Rules,
    /// A [`Shell`].
    Shell,
    /// An entity that stands for the carriers of its unit.
    Carriers,
}

impl Operand {
    fn is_signed(self) -> bool {
        matches!(self, Self::East | Self::North)
    }
}

const fn whole_m(part: Meters) -> Option<i32> {
    Some(((part.to_bits() >> (Meters::FRACTION_BITS - 1)) + 1) >> 1)
}

impl Order {
    /// A unit can be sent through so many places.
    pub const MOST_PLACES: usize = 8;

    /// Its number, and the values of its operands.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn parts(self) -> (u8, [Option<i32>; 4]) {
        let one = |value: u16| [Some(value.into()), None, None, None];
        let two = |first: u16, second: u16| [Some(first.into()), Some(second.into()), None, None];
        let time = |ticks: u32| [Some(ticks.min(i32::MAX as u32) as i32), None, None, None];
        let placed = |unit: UnitId, at: Vec2, last| {
            [
                Some(unit.0.into()),
                whole_m(at.east),
                whole_m(at.north),
                last,
            ]
        };
        match self {
            Self::Retask(unit, task) => (0, two(unit.0, task.0)),
            Self::BringIn(unit) => (1, one(unit.0)),
            Self::Kill(entity) => (2, one(entity.0)),
            Self::Revive(entity) => (3, one(entity.0)),
            Self::Pause => (4, [None; 4]),
            Self::Resume => (5, [None; 4]),
            Self::End => (6, [None; 4]),
            Self::Bookmark => (7, [None; 4]),
            Self::Move(unit, at, manner) => (8, placed(unit, at, Some(manner.0.into()))),
            Self::MoveOn(unit, at) => (9, placed(unit, at, None)),
            Self::Halt(unit) => (10, one(unit.0)),
            Self::Rules(unit, rules) => (11, two(unit.0, rules as u16)),
            Self::BringInAt(unit, at) => (12, placed(unit, at, None)),
            Self::Extend(ticks) => (13, time(ticks)),
            Self::Rewind(to) => (14, time(to.0)),
            Self::FireMission(unit, at, shell) => (15, placed(unit, at, Some(shell as i32))),
            Self::Mount(unit, carrier) => (16, two(unit.0, carrier.0)),
            Self::Dismount(unit) => (17, one(unit.0)),
        }
    }

    /// The order with this number. It asks `value` for each of its operands in turn.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn from_parts(
        number: u8,
        value: &mut dyn FnMut(Operand) -> Option<i32>,
    ) -> Option<Self> {
        let mut it = OperandReader(value);
        Some(match number {
            0 => Self::Retask(it.unit()?, TaskId(it.next(Operand::Task)?)),
            1 => Self::BringIn(it.unit()?),
            2 => Self::Kill(EntityId(it.next(Operand::Entity)?)),
            3 => Self::Revive(EntityId(it.next(Operand::Entity)?)),
            4 => Self::Pause,
            5 => Self::Resume,
            6 => Self::End,
            7 => Self::Bookmark,
            8 => Self::Move(it.unit()?, it.place()?, Manner(it.next(Operand::Manner)?)),
            9 => Self::MoveOn(it.unit()?, it.place()?),
            10 => Self::Halt(it.unit()?),
            11 => Self::Rules(
                it.unit()?,
                RulesOfEngagement::NAMED
                    .get(it.next::<usize>(Operand::Rules)?)?
                    .1,
            ),
            12 => Self::BringInAt(it.unit()?, it.place()?),
            13 => Self::Extend(it.next(Operand::Ticks)?),
            14 => Self::Rewind(Tick(it.next(Operand::Ticks)?)),
            15 => Self::FireMission(
                it.unit()?,
                it.place()?,
                Shell::numbered(it.next(Operand::Shell)?)?,
            ),
            16 => Self::Mount(it.unit()?, EntityId(it.next(Operand::Carriers)?)),
            17 => Self::Dismount(it.unit()?),
            _ => return None,
        })
    }

    /// The order that is the variant with this number, counted from 0, if this release has it.
    pub fn numbered(number: u8, operands: Operands) -> Option<Self> {
        Self::from_parts(number, &mut |operand| match operand {
            Operand::Entity | Operand::Carriers => Some(operands.entity.0.into()),
            Operand::Unit => Some(operands.unit.0.into()),
            Operand::Task => Some(operands.task.0.into()),
            Operand::East => whole_m(operands.place.east),
            Operand::North => whole_m(operands.place.north),
            Operand::Ticks => operands.ticks.try_into().ok(),
            Operand::Manner | Operand::Rules | Operand::Shell => Some(operands.choice.into()),
        })
    }

    /// The same order as it will be read from the radio, unless its place is beyond every map.
    pub(crate) fn sendable(self) -> Option<Self> {
        self.visit(|_, _| {})
    }

    /// Shows `visit` each operand and its value.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn visit(self, mut visit: impl FnMut(Operand, i32)) -> Option<Self> {
        let (number, values) = self.parts();
        let mut values = values.into_iter().flatten();
        Self::from_parts(number, &mut |operand| {
            values.next().inspect(|&it| visit(operand, it))
        })
    }

    /// Whether it moves the run's end to later.
    pub(crate) fn lengthens_run(self) -> bool {
        matches!(self, Self::Pause | Self::Extend(_))
    }

    pub(super) fn write(&self, out: &mut BitWriter<'_>) {
        out.unsigned(self.parts().0, 2);
        self.visit(|operand, value| match operand.is_signed() {
            true => out.signed(value, 12),
            false => out.unsigned(value as u32, 6),
        });
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Self::from_parts(
            bits.unsigned(2)?,
            &mut |operand| match operand.is_signed() {
                true => bits.signed(12),
                false => bits.unsigned::<u32>(6)?.try_into().ok(),
            },
        )
    }
}

struct OperandReader<'a>(&'a mut dyn FnMut(Operand) -> Option<i32>);

impl OperandReader<'_> {
    fn next<T: TryFrom<i32>>(&mut self, operand: Operand) -> Option<T> {
        self.0(operand)?.try_into().ok()
    }

    fn unit(&mut self) -> Option<UnitId> {
        self.next(Operand::Unit).map(UnitId)
    }

    fn place(&mut self) -> Option<Vec2> {
        let mut part = |operand| {
            self.0(operand)
                .filter(|it| (-REACH_M..=REACH_M).contains(it))
                .map(Meters::from_int)
        };
        Some(Vec2::new(part(Operand::East)?, part(Operand::North)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_has_its_place_for_a_number_and_is_read_as_it_was_written() {
        let operands = Operands {
            entity: EntityId(8191),
            unit: UnitId(12),
            task: TaskId(13),
            place: Vec2::new(Meters::from_int(-499_000), Meters::from_milli(70_600)),
            ticks: 1 << 24,
            choice: 2,
        };
        let orders: Vec<_> = (0..=u8::MAX)
            .map_while(|it| Order::numbered(it, operands))
            .collect();
        assert_eq!(orders.len(), 18);
        for (number, order) in orders.into_iter().enumerate() {
            let mut bytes = [0; 32];
            assert_eq!(
                usize::from(postcard::to_slice(&order, &mut bytes).unwrap()[0]),
                number
            );
            assert_eq!(
                (usize::from(order.parts().0), order.sendable()),
                (number, Some(order))
            );
            bytes.fill(0);
            order.write(&mut BitWriter::new(&mut bytes));
            assert_eq!(Order::read(&mut BitReader::new(&bytes)), Some(order));
        }
    }
}

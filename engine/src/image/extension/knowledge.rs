//! What an extension is told. It is a copy of a crew's beliefs, in types that outlast the engine's own.

use crate::image::{Class, Side};
use crate::math::{Angle, Vec2};
use crate::model::EntityId;

/// All that a crew knows in one thought. An age is forgotten after 255 s.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Knowledge<'a> {
    /// The battle clock, which stands still in a pause.
    pub now_s: u32,
    /// Its side.
    pub side: Side,
    /// Which member of its unit it is, counted from 0.
    pub member: u8,
    /// Where it is.
    pub position: Vec2,
    /// The way that it is moving, or would move off.
    pub course: Angle,
    /// Whether it stands still.
    pub is_halted: bool,
    /// Whether it has a working mover.
    pub can_move: bool,
    /// Whether it has a working weapon with ammunition.
    pub can_fire: bool,
    /// Whether fire is keeping its head down.
    pub is_suppressed: bool,
    /// How much is left of its first weapon's rounds.
    pub ammunition_percent: u8,
    /// How long ago it was last fired at.
    pub fired_at_s: Option<u8>,
    /// How long ago a round, a shell or a mine struck it.
    pub hit_s: Option<u8>,
    /// How long ago shells fell among its unit.
    pub shelled_s: Option<u8>,
    /// How much of its unit has been destroyed or damaged since that got its orders.
    pub losses_percent: u8,
    pub(crate) perceptions: &'a [Option<Perception>],
    pub(crate) sees: &'a dyn Fn(Vec2, Vec2) -> bool,
    pub(crate) word: &'a dyn Fn(u32) -> u32,
}

impl Knowledge<'_> {
    /// The few platforms that it keeps in mind, in an order that is the same on every node.
    pub fn perceptions(&self) -> impl Iterator<Item = Perception> {
        self.perceptions.iter().flatten().copied()
    }

    /// Whether its map shows that at `from` it would have a line of sight to a vehicle at `to`.
    pub fn would_see(&self, from: Vec2, to: Vec2) -> bool {
        (self.sees)(from, to)
    }

    /// A random word, which is the same whenever the run's seed, the platform and `key` are. With
    /// [`now_s`](Self::now_s) as the key it is new in each thought.
    pub fn random(&self, key: u32) -> u32 {
        // The reasoners' keys count up from zero, so these count down.
        (self.word)(!key)
    }
}

/// A belief about one platform. It can be old or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perception {
    /// What tells it from the others, from one thought to the next.
    pub entity: EntityId,
    /// The side that it is taken for.
    pub side: Side,
    /// What it is taken for, once it is recognised.
    pub class: Option<Class>,
    /// Where it was, to the nearest 16 m.
    pub position: Vec2,
    /// How long ago that was.
    pub age_s: u8,
    /// Whether the crew has it in view itself.
    pub is_in_view: bool,
    /// Whether it has fired at the crew, or at whoever reported it.
    pub has_attacked: bool,
}

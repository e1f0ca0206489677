//! Counts the scheduler's calls and the random draws, for the repeatability experiment.
//! It is outside the state, and nothing in a step reads it.

use core::cell::Cell;
use core::fmt::Debug;

use super::schedule::Activity;
use super::{Events, Purpose, World};
use crate::math::Draw;
use crate::model::EntityId;

/// Every activity's and purpose's number is below this. A vehicle counts nothing.
const KINDS: usize = if cfg!(feature = "unstable") { 48 } else { 0 };

/// How often each kind of thing happened, and a hash of them all in their order.
#[derive(Clone)]
struct Counts<K: Copy> {
    counts: [Cell<(Option<K>, u32)>; KINDS],
    hash: Cell<u32>,
}

impl<K: Copy> Default for Counts<K> {
    fn default() -> Self {
        Self {
            counts: [const { Cell::new((None, 0)) }; KINDS],
            hash: Cell::new(0),
        }
    }
}

impl<K: Copy + Debug> Counts<K> {
    #[inline]
    fn add(&self, kind: K, index: usize, word: u32) {
        if let Some(count) = self.counts.get(index) {
            count.update(|(_, count)| (Some(kind), count.wrapping_add(1)));
            self.hash.update(|hash| {
                (hash.rotate_left(5) ^ word ^ (index as u32) << 24).wrapping_mul(0x9e37_79b1)
            });
        }
    }

    fn read(&self, each: &mut dyn FnMut(&dyn Debug, u32)) -> u32 {
        for (kind, count) in self.counts.iter().map(Cell::get) {
            kind.iter().for_each(|kind| each(kind, count));
        }
        self.hash.get()
    }
}

/// What a world has done since this was last taken from it.
#[derive(Clone, Default)]
pub struct Tally {
    calls: Counts<Activity>,
    draws: Counts<Purpose>,
}

impl Tally {
    #[inline]
    pub(super) fn call(&self, id: EntityId, activity: Activity) {
        self.calls.add(activity, activity as usize, id.0.into());
    }

    #[inline]
    pub(super) fn draw(&self, seed: u32, id: EntityId, purpose: Purpose, counter: u32) -> Draw {
        let draw = Draw::keyed(seed, id.0, purpose as u8, counter);
        self.draws.add(purpose, purpose as usize, draw.word());
        draw
    }

    /// Gives the count of each kind of the scheduler's calls, and returns the hash of them all.
    pub fn calls(&self, each: &mut dyn FnMut(&dyn Debug, u32)) -> u32 {
        self.calls.read(each)
    }

    /// The same for the draws of each purpose.
    pub fn draws(&self, each: &mut dyn FnMut(&dyn Debug, u32)) -> u32 {
        self.draws.read(each)
    }
}

#[cfg(feature = "unstable")]
impl World<'_> {
    /// What it has done since this was last called.
    pub fn take_tally(&mut self) -> Tally {
        core::mem::take(&mut self.tally)
    }

    /// The experiment's control: one frame of a simulator that is stepped by a wall clock. Bodies
    /// move for the `ticks` that have gone by, and then whatever has fallen due runs, late.
    pub fn step_by_wall_clock(&mut self, ticks: u32, events: Events<'_>) {
        for _ in 0..ticks {
            self.state.run.tick = self.tick() + 1;
            self.state.run.battle = self.state.run.battle + 1;
            self.advance_bodies();
            self.step_clones(&mut core::iter::empty(), events);
            self.watch(false, events);
        }
        self.run_due_activities(events);
    }
}

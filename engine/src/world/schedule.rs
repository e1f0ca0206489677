//! The scheduler: a queue of activities on the battle clock.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize, Serializer};

use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{EntityId, MAX_ENTITIES, Tick};

const ENTITY_BITS: u32 = MAX_ENTITIES.ilog2();
const ACTIVITY_BITS: u32 = 4;
const TICK_SHIFT: u32 = ENTITY_BITS + ACTIVITY_BITS;
/// Keys hold only the low bits of a tick, so they compare rightly only if they are this close.
const MAX_DELAY_TICKS: u16 = (1 << (31 - TICK_SHIFT)) - 2;

/// Something that an entity does from time to time. Within a tick they run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Sense,
    Think,
    Steer,
    Shoot,
}

impl Activity {
    const ALL: [Self; 4] = [Self::Sense, Self::Think, Self::Steer, Self::Shoot];
}

const _: () = assert!(
    Activity::ALL.len() <= 8,
    "`waiting` has a byte for each entity"
);

/// A tick, an activity and an entity, packed so that one comparison orders them totally.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Appointment(#[serde(with = "postcard::fixint::le")] u32);

impl MaxSize for Appointment {
    const POSTCARD_MAX_SIZE: usize = size_of::<u32>();
}

impl Appointment {
    #[inline]
    pub fn parts(self) -> Option<(EntityId, Activity)> {
        let activity = self.0 >> ENTITY_BITS & ((1 << ACTIVITY_BITS) - 1);
        let entity = EntityId((self.0 & ((1 << ENTITY_BITS) - 1)) as u16);
        Some((entity, *Activity::ALL.get(activity as usize)?))
    }

    /// Whether it is due so soon after `now` that it compares rightly with all others that are.
    pub fn is_within_reach(self, now: Tick) -> bool {
        let delay_ticks = self.0.wrapping_sub(now.0 << TICK_SHIFT) >> TICK_SHIFT;
        delay_ticks <= u32::from(MAX_DELAY_TICKS)
    }

    #[inline]
    fn is_before(self, other: Self) -> bool {
        (self.0.wrapping_sub(other.0) as i32) < 0
    }
}

/// A binary heap that holds each entity's each activity at most once, and so is never full.
pub(super) struct Scheduler<'a> {
    heap: &'a mut [Appointment],
    count: usize,
    /// For each entity, a bit for each activity in the heap.
    waiting: &'a mut [u8],
}

impl Serialize for Scheduler<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.heap[..self.count].serialize(serializer)
    }
}

impl<'a> Scheduler<'a> {
    pub fn capacity(entities: usize) -> usize {
        entities * Activity::ALL.len()
    }

    pub fn memory_needed(entities: usize) -> usize {
        bytes_for::<Appointment>(Self::capacity(entities)) + bytes_for::<u8>(entities)
    }

    pub fn new(entities: usize, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            heap: arena.filled(Self::capacity(entities), Appointment::default())?,
            count: 0,
            waiting: arena.filled(entities, 0)?,
        })
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.waiting.fill(0);
    }

    pub fn copy_from(&mut self, other: &Scheduler<'_>) {
        self.heap.copy_from_slice(other.heap);
        self.count = other.count;
        self.waiting.copy_from_slice(other.waiting);
    }

    /// Queues an activity for a later tick, unless it is already waiting.
    #[inline]
    pub fn push(&mut self, id: EntityId, activity: Activity, now: Tick, delay_ticks: u16) {
        let due = now
            .0
            .wrapping_add(delay_ticks.clamp(1, MAX_DELAY_TICKS).into());
        self.insert(Appointment(
            due << TICK_SHIFT | (activity as u32) << ENTITY_BITS | u32::from(id.0),
        ));
    }

    /// Inserting a heap's keys in their order gives that heap again, which restoring relies on.
    pub fn insert(&mut self, key: Appointment) {
        let Some((id, activity)) = key.parts() else {
            return;
        };
        let (waiting, bit) = (&mut self.waiting[id.index()], 1 << activity as u8);
        if *waiting & bit == 0 {
            *waiting |= bit;
            self.count += 1;
            self.raise(key, self.count - 1);
        }
    }

    /// The next activity that is due by `now`.
    pub fn pop_due(&mut self, now: Tick) -> Option<(EntityId, Activity)> {
        let first = *self.heap[..self.count].first()?;
        if !first.is_before(Appointment(now.0.wrapping_add(1) << TICK_SHIFT)) {
            return None;
        }
        self.count -= 1;
        // The last key nearly always belongs near the bottom, so the hole sinks all the way first.
        let mut hole = 0;
        while 2 * hole + 1 < self.count {
            let left = 2 * hole + 1;
            let child = left + usize::from(self.heap[left + 1].is_before(self.heap[left]));
            self.heap[hole] = self.heap[child];
            hole = child;
        }
        if hole < self.count {
            self.raise(self.heap[self.count], hole);
        }
        let (id, activity) = first.parts()?;
        self.waiting[id.index()] &= !(1 << activity as u8);
        Some((id, activity))
    }

    #[inline(always)]
    fn raise(&mut self, key: Appointment, mut hole: usize) {
        while hole > 0 && key.is_before(self.heap[(hole - 1) / 2]) {
            self.heap[hole] = self.heap[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.heap[hole] = key;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::mem::MaybeUninit;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn appointment_in_the_past_or_too_far_ahead_is_out_of_reach() {
        let now = (1 << 15) - 30;
        let is_within = |due: u32| Appointment(due << TICK_SHIFT | 9).is_within_reach(Tick(now));
        let last = now + u32::from(MAX_DELAY_TICKS);
        let dues = [now - 1, now + 1, last, last + 1];
        assert_eq!(dues.map(is_within), [false, true, true, false]);
    }

    proptest! {
        #[test]
        fn activities_run_once_in_order_also_as_the_key_wraps(
            ticks in vec(vec((0..9u16, 0..4usize, 1..20u16), 0..12), 1..80),
        ) {
            let mut memory = [MaybeUninit::uninit(); 512];
            let mut schedule = Scheduler::new(9, &Arena::new(&mut memory)).unwrap();
            let mut due = BTreeMap::new();
            for (now, pushes) in ((1 << 15) - 30..).zip(ticks) {
                let expected: Vec<_> = due
                    .extract_if(.., |_, tick| *tick == now)
                    .map(|((activity, id), _)| (EntityId(id), Activity::ALL[activity]))
                    .collect();
                let popped: Vec<_> = std::iter::from_fn(|| schedule.pop_due(Tick(now))).collect();
                prop_assert_eq!(popped, expected);
                for (id, activity, delay) in pushes {
                    schedule.push(EntityId(id), Activity::ALL[activity], Tick(now), delay);
                    due.entry((activity, id)).or_insert(now + u32::from(delay));
                }
            }
        }
    }
}

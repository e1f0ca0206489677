//! One serde walk of the world gives its snapshot and its digest.

use postcard::experimental::max_size::MaxSize;
use postcard::ser_flavors::Flavor;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh64::Xxh64;

use super::World;
use super::combat::round::Flight;
use super::combat::smoke::Cloud;
use super::control::trigger::Standing;
use super::live::clone::Station;
use super::live::track::Track;
use super::movement::unit::Unit;
use super::schedule::{Key, Schedule};
use super::state::{Entity, Run, Sizes, State};
use crate::behaviour::{Blackboard, Cell};
use crate::image::Image;
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::{EntityId, ReasonerId, RouteId, Tick};

/// The bytes are no snapshot of a world of this image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the snapshot is damaged, or belongs to another image")]
pub struct SnapshotError;

impl Serialize for World<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

impl World<'_> {
    /// No snapshot of a world of this image is longer.
    pub fn snapshot_capacity(image: &Image<'_>) -> usize {
        fn table<T: MaxSize>(rows: usize) -> usize {
            u32::POSTCARD_MAX_SIZE + rows * T::POSTCARD_MAX_SIZE
        }
        let sizes = Sizes::of(image);
        Run::POSTCARD_MAX_SIZE
            + table::<Station>(sizes.stations)
            + table::<Unit>(sizes.units)
            + table::<Standing>(sizes.standings)
            + table::<Entity>(sizes.entities)
            + table::<Option<Flight>>(sizes.flights)
            + table::<Cloud>(sizes.clouds)
            + table::<u16>(sizes.entities * sizes.weapons_each)
            + table::<Cell>(sizes.entities * sizes.cells_each)
            + table::<Blackboard>(sizes.units)
            + table::<Key>(Schedule::capacity(sizes.entities))
    }

    /// Writes the snapshot, and gives its length. `None` if `buffer` is too short.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn save(&self, buffer: &mut [u8]) -> Option<usize> {
        postcard::to_slice(self, buffer).ok().map(|used| used.len())
    }

    /// The XXH64 of the snapshot, with seed 0.
    pub fn digest(&self) -> u64 {
        let hasher = Hasher {
            hash: Xxh64::new(0),
            buffer: [0; _],
            used: 0,
        };
        // Neither the state nor the hasher can fail.
        postcard::serialize_with_flavor(self, hasher).unwrap_or(0)
    }

    /// Becomes the world that `snapshot` holds. On an error nothing has changed.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let checker = Reader {
            rest: snapshot,
            writes: false,
        };
        checker.state(&mut self.state)?;
        self.overwrite(snapshot)
    }

    /// The same in half the time, but after an error the world must be reset.
    pub(crate) fn overwrite(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let reader = Reader {
            rest: snapshot,
            writes: true,
        };
        reader.state(&mut self.state)?;
        self.index_entities();
        Ok(())
    }
}

/// Reads a snapshot. There is no room for a spare world, so a first pass only checks.
struct Reader<'b> {
    rest: &'b [u8],
    writes: bool,
}

impl Reader<'_> {
    fn state(mut self, state: &mut State<'_>) -> Result<(), SnapshotError> {
        let State {
            run,
            stations,
            units,
            standings,
            entities,
            flights,
            clouds,
            rounds,
            cells,
            boards,
            schedule,
        } = state;
        self.value(run)?;
        self.table(stations)?;
        self.table(units)?;
        self.table(standings)?;
        self.table(entities)?;
        self.table(flights)?;
        self.table(clouds)?;
        self.table(rounds.items)?;
        self.table(cells.items)?;
        self.table(boards)?;
        self.schedule(schedule, entities.len())?;
        require(self.rest.is_empty())
    }

    fn take<T: DeserializeOwned>(&mut self) -> Result<T, SnapshotError> {
        let value;
        (value, self.rest) = postcard::take_from_bytes(self.rest).or(Err(SnapshotError))?;
        Ok(value)
    }

    fn value<T: DeserializeOwned>(&mut self, slot: &mut T) -> Result<(), SnapshotError> {
        let value = self.take()?;
        if self.writes {
            *slot = value;
        }
        Ok(())
    }

    fn table<T: DeserializeOwned>(&mut self, rows: &mut [T]) -> Result<(), SnapshotError> {
        require(self.take::<u32>()? as usize == rows.len())?;
        rows.iter_mut().try_for_each(|row| self.value(row))
    }

    fn schedule(&mut self, queue: &mut Schedule<'_>, entities: usize) -> Result<(), SnapshotError> {
        let count = self.take::<u32>()? as usize;
        require(count <= Schedule::capacity(entities))?;
        if self.writes {
            queue.clear();
        }
        for _ in 0..count {
            let key: Key = self.take()?;
            require(key.parts().is_some_and(|(id, _)| id.index() < entities))?;
            if self.writes {
                queue.insert(key);
            }
        }
        Ok(())
    }
}

fn require(holds: bool) -> Result<(), SnapshotError> {
    holds.then_some(()).ok_or(SnapshotError)
}

/// Hashes in blocks, since postcard hands over a byte or two at a time.
struct Hasher {
    hash: Xxh64,
    buffer: [u8; 256],
    used: usize,
}

impl Hasher {
    #[cold]
    #[inline(never)]
    fn flush(&mut self) {
        self.hash.update(&self.buffer);
        self.used = 0;
    }
}

impl Flavor for Hasher {
    type Output = u64;

    // A copy of this in every field of the world would take tens of kilobytes of flash.
    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.used >= self.buffer.len() {
            self.flush();
        }
        self.buffer[self.used] = byte;
        self.used += 1;
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.hash.update(&self.buffer[..self.used]);
        Ok(self.hash.digest())
    }
}

macro_rules! stored_as {
    ($($name:ty => $stored:ty),* $(,)?) => {$(
        impl MaxSize for $name {
            const POSTCARD_MAX_SIZE: usize = <$stored>::POSTCARD_MAX_SIZE;
        }
    )*};
}

stored_as! {
    Angle => u16, Meters => i32, Ratio => i32, Speed => i32, Vec2 => [i32; 2],
    EntityId => u16, ReasonerId => u16, RouteId => u16, Tick => u32,
    // No integer grows by a larger share when it is stored than one of 16 bits.
    Track => [u16; size_of::<Track>().div_ceil(2)],
}

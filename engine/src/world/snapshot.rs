//! One serde walk of the world gives its snapshot and its digest.

use postcard::experimental::max_size::MaxSize;
use postcard::{de_flavors, ser_flavors};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh64::Xxh64;

use super::World;
use super::combat::flare::Flare;
use super::combat::flight::Flight;
use super::combat::mission::Mission;
use super::combat::smoke::Cloud;
use super::comms::call::WaitingCall;
use super::control::steering::DrawnRoute;
use super::control::trigger::Resolution;
use super::live::clone::StationState;
use super::live::guise::Guise;
use super::live::track::Track;
use super::live::wing::Wing;
use super::movement::air::Airborne;
use super::movement::unit::Unit;
use super::obstacle::breach::Breach;
use super::ride::Rider;
use super::schedule::{Appointment, Scheduler};
use super::state::{Entity, RunState, Sizes, State, keeps_nothing};
use crate::behaviour::{Blackboard, Cell};
use crate::image::Image;
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::{EntityId, ReasonerId, RouteId, Tick};

/// A checkpoint has two fifths of a snapshot's room, and an extension's state may not compress at
/// all. What is over covers the table's length.
const ROOM_FOR_EACH_EXTENSION_BYTE: usize = 3;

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
        RunState::POSTCARD_MAX_SIZE
            + table::<StationState>(sizes.stations)
            + table::<Unit>(sizes.units)
            + table::<Wing>(sizes.wings)
            + table::<Resolution>(sizes.resolutions)
            + table::<Option<Tick>>(sizes.marks)
            + table::<DrawnRoute>(sizes.drawn_routes)
            + table::<Entity>(sizes.entities)
            + table::<Option<Flight>>(sizes.flights)
            + table::<Cloud>(sizes.clouds)
            + table::<Flare>(sizes.flares)
            + table::<Airborne>(sizes.aircraft)
            + table::<Rider>(sizes.riders)
            + table::<Option<Breach>>(sizes.breaches)
            + table::<Option<Guise>>(sizes.guises)
            + table::<u16>(sizes.weapons)
            + table::<Cell>(sizes.cells)
            + table::<Blackboard>(sizes.entities * sizes.own_boards_each)
            + sizes.entities * sizes.extension_bytes_each * ROOM_FOR_EACH_EXTENSION_BYTE
            + table::<Option<Mission>>(sizes.missions)
            + table::<Option<WaitingCall>>(sizes.calls)
            + table::<Blackboard>(sizes.units)
            + table::<Appointment>(Scheduler::capacity(sizes.entities))
    }

    /// Gives the snapshot to `sink`, a block at a time.
    pub(crate) fn walk(&self, sink: &mut dyn FnMut(&[u8])) {
        let blocks = Blocks {
            sink,
            buffer: [0; _],
            used: 0,
        };
        // Neither the state nor the blocks can fail.
        postcard::serialize_with_flavor(self, blocks).ok();
    }

    /// Writes the snapshot, and gives its length. `None` if `buffer` is too short.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn save(&self, buffer: &mut [u8]) -> Option<usize> {
        let mut length = 0;
        self.walk(&mut |bytes| {
            if let Some(place) = buffer.get_mut(length..length + bytes.len()) {
                place.copy_from_slice(bytes);
            }
            length += bytes.len();
        });
        (length <= buffer.len()).then_some(length)
    }

    /// The XXH64 of the snapshot, with seed 0.
    pub fn digest(&self) -> u64 {
        let mut hash = Xxh64::new(0);
        self.walk(&mut |bytes| hash.update(bytes));
        hash.digest()
    }

    /// Becomes the world that `snapshot` holds. On an error nothing has changed.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        // There is no room for a spare world, so a first pass only checks.
        for writes in [false, true] {
            let mut bytes = snapshot.iter().copied();
            Reader::new(&mut || bytes.next(), writes).state(&mut self.state)?;
            require(bytes.next().is_none())?;
        }
        self.index_entities();
        Ok(())
    }

    /// Takes a snapshot's rows from `source`, from `first_row` on and until about `most_bytes`
    /// have come. Gives the row to go on from, if any is left. Until none is, and after an error,
    /// the world is fit only to be reset.
    pub(crate) fn overwrite(
        &mut self,
        source: &mut dyn FnMut() -> Option<u8>,
        first_row: usize,
        most_bytes: usize,
    ) -> Result<Option<usize>, SnapshotError> {
        let reader = Reader {
            first_row,
            most_bytes,
            ..Reader::new(source, true)
        };
        let next_row = reader.state(&mut self.state)?;
        if next_row.is_none() {
            self.index_entities();
        }
        Ok(next_row)
    }
}

/// Reads some or all of a snapshot's rows.
struct Reader<'s> {
    source: &'s mut dyn FnMut() -> Option<u8>,
    writes: bool,
    first_row: usize,
    most_bytes: usize,
    /// The rows and bytes so far, and the first row that was left for another time.
    rows: usize,
    bytes: usize,
    left_row: Option<usize>,
}

impl<'s> Reader<'s> {
    fn new(source: &'s mut dyn FnMut() -> Option<u8>, writes: bool) -> Self {
        Self {
            source,
            writes,
            first_row: 0,
            most_bytes: usize::MAX,
            rows: 0,
            bytes: 0,
            left_row: None,
        }
    }

    /// Follows the fields of [`State`], and gives the first row that it left.
    fn state(mut self, state: &mut State<'_>) -> Result<Option<usize>, SnapshotError> {
        let State {
            run,
            stations,
            units,
            wings,
            resolutions,
            marks,
            drawn_routes,
            entities,
            flights,
            clouds,
            flares,
            aircraft,
            riders,
            breaches,
            guises,
            rounds,
            cells,
            own_boards,
            extensions,
            missions,
            calls,
            boards,
            schedule,
        } = state;
        // The schedule is judged by the snapshot's own clock, even in a pass that writes nothing.
        let new_run = if self.enter_row() { self.take()? } else { *run };
        if self.writes {
            *run = new_run;
        }
        self.table(stations)?;
        self.table(units)?;
        self.table(wings)?;
        self.table(resolutions)?;
        self.table(marks)?;
        self.table(drawn_routes)?;
        self.table(entities)?;
        self.table(flights)?;
        self.table(clouds)?;
        self.table(flares)?;
        self.table(aircraft)?;
        self.table(riders)?;
        self.table(breaches)?;
        self.table(guises)?;
        self.table(rounds.items)?;
        self.table(cells.items)?;
        self.table(own_boards.items)?;
        if !keeps_nothing(extensions) {
            self.table(extensions.items)?;
        }
        self.table(missions.items)?;
        self.table(calls)?;
        self.table(boards)?;
        self.schedule(schedule, entities.len(), new_run.battle)?;
        Ok(self.left_row)
    }

    /// Goes on to the next row, and says whether to read it now.
    fn enter_row(&mut self) -> bool {
        if self.bytes >= self.most_bytes {
            self.left_row.get_or_insert(self.rows);
        }
        self.rows += 1;
        self.rows > self.first_row && self.left_row.is_none()
    }

    fn take<T: DeserializeOwned>(&mut self) -> Result<T, SnapshotError> {
        let source = ByteSource {
            next: self.source,
            count: &mut self.bytes,
        };
        T::deserialize(&mut postcard::Deserializer::from_flavor(source)).or(Err(SnapshotError))
    }

    fn value<T: DeserializeOwned>(&mut self, slot: &mut T) -> Result<(), SnapshotError> {
        if self.enter_row() {
            let value = self.take()?;
            if self.writes {
                *slot = value;
            }
        }
        Ok(())
    }

    fn length(&mut self, expected: usize) -> Result<(), SnapshotError> {
        require(!self.enter_row() || self.take::<u32>()? as usize == expected)
    }

    fn table<T: DeserializeOwned>(&mut self, rows: &mut [T]) -> Result<(), SnapshotError> {
        self.length(rows.len())?;
        rows.iter_mut().try_for_each(|row| self.value(row))
    }

    fn schedule(
        &mut self,
        queue: &mut Scheduler<'_>,
        entities: usize,
        now: Tick,
    ) -> Result<(), SnapshotError> {
        if !self.enter_row() {
            return Ok(());
        }
        let count = self.take::<u32>()? as usize;
        require(count <= Scheduler::capacity(entities))?;
        if self.writes {
            queue.clear();
        }
        for _ in 0..count {
            let key: Appointment = self.take()?;
            require(key.parts().is_some_and(|(id, _)| id.index() < entities))?;
            require(key.is_within_reach(now))?;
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

/// Feeds postcard a byte at a time. A world has no text or floats, which need more at once.
struct ByteSource<'s> {
    next: &'s mut dyn FnMut() -> Option<u8>,
    count: &'s mut usize,
}

impl<'s> de_flavors::Flavor<'s> for ByteSource<'s> {
    type Remainder = ();
    type Source = ();

    #[inline(never)]
    fn pop(&mut self) -> postcard::Result<u8> {
        *self.count += 1;
        (self.next)().ok_or(postcard::Error::DeserializeUnexpectedEnd)
    }

    fn try_take_n(&mut self, _: usize) -> postcard::Result<&'s [u8]> {
        Err(postcard::Error::WontImplement)
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Gathers blocks, since postcard hands over a byte or two at a time.
struct Blocks<'s> {
    sink: &'s mut dyn FnMut(&[u8]),
    buffer: [u8; 256],
    used: usize,
}

impl Blocks<'_> {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        if self.used >= self.buffer.len() {
            self.flush();
        }
        self.buffer[self.used] = byte;
        self.used += 1;
    }

    #[cold]
    #[inline(never)]
    fn flush(&mut self) {
        (self.sink)(&self.buffer[..self.used]);
        self.used = 0;
    }
}

impl ser_flavors::Flavor for Blocks<'_> {
    type Output = ();

    // A copy of this in every field of the world would take tens of kilobytes of flash.
    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.push(byte);
        Ok(())
    }

    // Firmware is optimised for size, where the default makes a call for each byte.
    #[inline(never)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        for &byte in bytes {
            self.push(byte);
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<()> {
        self.flush();
        Ok(())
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

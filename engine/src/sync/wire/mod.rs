//! The bits of messages. A frame's messages share a context, so that each says only what is new.

mod action;
mod packer;
mod read;
mod write;

pub use packer::Packer;

use super::message::{Blob, group_count};
use crate::model::{StationId, Tick};

// Kinds, as Exp-Golomb codes of order 0. A frame's padding, all zeros, is none of them.
const NEXT_RECORD: u8 = 0;
const RECORD: u8 = 1;
const PARITY: u8 = 2;
const VOTE: u8 = 3;
const DIGEST: u8 = 4;
const PROPOSAL: u8 = 5;
const NEED: u8 = 6;
const COMMIT: u8 = 7;
const PIECE: u8 = 8;
const JOIN: u8 = 9;
const OFFER: u8 = 10;
const GLIMPSE: u8 = 11;
const MORE: u8 = 12;
const HERE: u8 = 13;

// Kinds of need, likewise.
const NEED_BYTES: u8 = 0;
const NEED_PARITY: u8 = 1;
const NEED_SEAL: u8 = 2;
const NEED_RECORDS: u8 = 3;
const NEED_CHECKPOINT: u8 = 4;
const NEED_PROPOSED: u8 = 5;
const NEED_REMINDER: u8 = 6;

/// Stands in a digest for "a majority of keepers".
const MAJORITY: u8 = 3;

/// What the reader of a frame knows when it comes to a message.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    station_count: u8,
    /// The latest stamp that the frame can carry.
    horizon: Tick,
    /// The sender and number that follow the last record, and its stamp if it was in this frame.
    next_record: Option<(StationId, u32, Option<Tick>)>,
    /// Whether the next message is known to be that record, and so has no kind.
    is_record_next: bool,
    seal_number: Option<u32>,
    /// Where the last piece, or need of bytes, ended.
    place: Option<(Blob, u32)>,
}

impl Context {
    /// The context at the start of a frame whose slot begins in `tick`.
    pub fn new(station_count: u8, tick: Tick) -> Self {
        Self {
            station_count,
            horizon: tick + 1,
            next_record: None,
            is_record_next: false,
            seal_number: None,
            place: None,
        }
    }

    /// The same in a short frame, whose header says which record comes first.
    pub fn starting_with(mut self, sender: StationId, number: u32) -> Self {
        (self.next_record, self.is_record_next) = (Some((sender, number, None)), true);
        self
    }

    fn group_bits(&self) -> u32 {
        group_count(self.station_count).next_power_of_two().ilog2()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{BitReader, BitWriter};
    use crate::sync::Message;

    fn read_all(bytes: &[u8], stations: u8) -> Vec<Message<'_>> {
        let mut context = Context::new(stations, Tick(70_000));
        let mut bits = BitReader::new(bytes);
        core::iter::from_fn(|| context.read(&mut bits)).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        #[test]
        fn messages_survive_being_relayed(
            bytes in prop::collection::vec(any::<u8>(), 0..60), zeros in 1..4u32, stations in 1..=64u8,
        ) {
            let mut bytes = bytes;
            bytes.iter_mut().take(1).for_each(|byte| *byte >>= zeros);
            let mut again = [0; 255];
            let mut out = BitWriter::new(&mut again);
            let mut packer = Packer::new(&mut out, Context::new(stations, Tick(70_000)));
            let messages = read_all(&bytes, stations);
            prop_assert!(messages.iter().all(|message| packer.push(message)));
            let length = out.finish();
            prop_assert_eq!(read_all(&again[..length], stations), messages);
        }
    }
}

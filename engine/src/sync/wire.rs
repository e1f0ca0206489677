//! The bits of messages. A frame's messages share a context, so that each says only what is new.

use core::ops::Range;

use super::message::{Blob, Message, Need, Offer, Vote};
use super::seal::{Join, Seal};
use crate::model::{Action, BitReader, BitWriter, Record, StationId, Tick};

// Kinds, as Exp-Golomb codes of order 0. A frame's padding, all zeros, is none of them.
const NEXT_RECORD: u8 = 0;
const RECORD: u8 = 1;
const NEED: u8 = 2;
const VOTE: u8 = 3;
const DIGEST: u8 = 4;
const PROPOSAL: u8 = 5;
const PIECE: u8 = 6;
const COMMIT: u8 = 7;
const JOIN: u8 = 8;
const OFFER: u8 = 9;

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
    seal_number: Option<u32>,
}

impl Context {
    /// The context at the start of a frame whose slot begins in `tick`.
    pub fn new(station_count: u8, tick: Tick) -> Self {
        Self {
            station_count,
            horizon: tick + 1,
            next_record: None,
            seal_number: None,
        }
    }

    /// The same in a short frame, whose header says which record comes first.
    pub fn starting_with(mut self, sender: StationId, number: u32) -> Self {
        self.next_record = Some((sender, number, None));
        self
    }

    /// Whether a frame with this context can carry a record with this stamp.
    pub fn can_carry(&self, stamp: Tick) -> bool {
        stamp <= self.horizon
    }

    /// Appends `message`.
    pub fn write(&mut self, out: &mut BitWriter<'_>, message: &Message<'_>) {
        match message {
            Message::Record(number, record) => self.write_record(out, *number, record),
            Message::Proposal(view, seal) => {
                out.unsigned(PROPOSAL, 0);
                out.unsigned(*view, 0);
                self.write_number(out, seal.number);
                seal.write(out, self.station_count);
            }
            Message::Commit(seal) => {
                out.unsigned(COMMIT, 0);
                self.write_number(out, seal.number);
                seal.write(out, self.station_count);
            }
            Message::Vote(vote) => self.write_vote(out, vote),
            Message::Digest {
                keeper,
                number,
                digest,
            } => {
                out.unsigned(DIGEST, 0);
                out.bits(keeper.unwrap_or(MAJORITY), 2);
                self.write_number(out, *number);
                out.bits(*digest, 32);
            }
            Message::Join(join) => {
                out.unsigned(JOIN, 0);
                join.write(out, self.station_count);
            }
            Message::Need { need, is_urgent } => {
                out.unsigned(NEED, 0);
                out.flag(*is_urgent);
                self.write_need(out, need);
            }
            Message::Piece(blob, offset, bytes) => {
                out.unsigned(PIECE, 0);
                write_place(out, *blob, *offset);
                out.bits(bytes.len() as u8, 8);
                out.finish();
                bytes.iter().for_each(|&byte| out.bits(byte, 8));
            }
            Message::Offer(offer) => {
                out.unsigned(OFFER, 0);
                self.write_number(out, offer.number);
                out.unsigned(offer.offset, 14);
                out.unsigned(offer.length, 14);
                out.bits(offer.checksum, 32);
                out.flag(offer.is_certified);
            }
        }
    }

    /// Takes the next message. `None` ends the frame.
    pub fn read<'b>(&mut self, bits: &mut BitReader<'b>) -> Option<Message<'b>> {
        Some(match bits.unsigned(0)? {
            NEXT_RECORD => self.read_record(bits)?,
            RECORD => {
                let sender = StationId::read(bits, self.station_count)?;
                self.next_record = Some((sender, bits.unsigned(8)?, None));
                self.read_record(bits)?
            }
            PROPOSAL => Message::Proposal(bits.unsigned(0)?, self.read_seal(bits)?),
            COMMIT => Message::Commit(self.read_seal(bits)?),
            VOTE => Message::Vote(self.read_vote(bits)?),
            DIGEST => Message::Digest {
                keeper: Some(bits.bits(2)?).filter(|&keeper| keeper != MAJORITY),
                number: self.read_number(bits)?,
                digest: bits.bits(32)?,
            },
            JOIN => Message::Join(Join::read(bits, self.station_count)?),
            NEED => Message::Need {
                is_urgent: bits.flag()?,
                need: self.read_need(bits)?,
            },
            PIECE => {
                let (blob, offset) = read_place(bits)?;
                let length = bits.bits::<u8>(8)?;
                offset.checked_add(length.into())?;
                Message::Piece(blob, offset, bits.bytes(length.into())?)
            }
            OFFER => Message::Offer(Offer {
                number: self.read_number(bits)?,
                offset: bits.unsigned(14)?,
                length: bits.unsigned(14)?,
                checksum: bits.bits(32)?,
                is_certified: bits.flag()?,
            }),
            _ => return None,
        })
    }

    fn write_record(&mut self, out: &mut BitWriter<'_>, number: u32, record: &Record) {
        let follows = self.next_record.filter(|&(sender, next, last)| {
            (sender, next) == (record.sender, number)
                && last.is_none_or(|last| last <= record.stamp)
        });
        if follows.is_some() {
            out.unsigned(NEXT_RECORD, 0);
        } else {
            out.unsigned(RECORD, 0);
            record.sender.write(out, self.station_count);
            out.unsigned(number, 8);
        }
        match follows.and_then(|(_, _, last)| last) {
            Some(last) => out.unsigned(record.stamp.since(last), 2),
            None => out.unsigned(self.horizon.since(record.stamp), 3),
        }
        record.action.write(out);
        self.next_record = Some((record.sender, number.wrapping_add(1), Some(record.stamp)));
    }

    fn read_record<'b>(&mut self, bits: &mut BitReader<'_>) -> Option<Message<'b>> {
        let (sender, number, last) = self.next_record?;
        let stamp = match last {
            Some(last) => last + bits.unsigned(2)?,
            None => self.horizon.back(bits.unsigned(3)?),
        };
        let action = Action::read(bits)?;
        self.next_record = Some((sender, number.checked_add(1)?, Some(stamp)));
        Some(Message::Record(
            number,
            Record {
                sender,
                stamp,
                action,
            },
        ))
    }

    fn write_number(&mut self, out: &mut BitWriter<'_>, number: u32) {
        match self.seal_number.replace(number) {
            Some(last) => out.signed(number.wrapping_sub(last) as i32, 1),
            None => out.unsigned(number, 7),
        }
    }

    fn read_number(&mut self, bits: &mut BitReader<'_>) -> Option<u32> {
        self.seal_number = Some(match self.seal_number {
            Some(last) => last.wrapping_add_signed(bits.signed(1)?),
            None => bits.unsigned(7)?,
        });
        self.seal_number
    }

    fn read_seal(&mut self, bits: &mut BitReader<'_>) -> Option<Seal> {
        let number = self.read_number(bits)?;
        Seal::read(bits, number, self.station_count)
    }

    fn write_vote(&mut self, out: &mut BitWriter<'_>, vote: &Vote) {
        out.unsigned(VOTE, 0);
        out.bits(vote.keeper, 2);
        out.unsigned(vote.view, 0);
        self.write_number(out, vote.number);
        out.bits(vote.hash, 32);
        out.flag(vote.proposed.is_some());
        if let Some((view, hash)) = vote.proposed {
            out.unsigned(view, 0);
            out.bits(hash, 32);
        }
    }

    fn read_vote(&mut self, bits: &mut BitReader<'_>) -> Option<Vote> {
        Some(Vote {
            keeper: bits.bits(2).filter(|&keeper| keeper != MAJORITY)?,
            view: bits.unsigned(0)?,
            number: self.read_number(bits)?,
            hash: bits.bits(32)?,
            proposed: match bits.flag()? {
                true => Some((bits.unsigned(0)?, bits.bits(32)?)),
                false => None,
            },
        })
    }

    fn write_need(&mut self, out: &mut BitWriter<'_>, need: &Need) {
        match need {
            Need::Records(station, numbers) => {
                out.bits(0u8, 2);
                station.write(out, self.station_count);
                out.unsigned(numbers.start, 8);
                out.unsigned(numbers.len() as u32, 1);
            }
            Need::Seal(number) => {
                out.bits(1u8, 2);
                self.write_number(out, *number);
            }
            Need::Bytes(blob, range) => {
                out.bits(2u8, 2);
                write_place(out, *blob, range.start);
                out.unsigned(range.len() as u32, 6);
            }
            Need::Checkpoint => out.bits(3u8, 2),
        }
    }

    fn read_need(&mut self, bits: &mut BitReader<'_>) -> Option<Need> {
        let range =
            |start: u32, length| -> Option<Range<u32>> { Some(start..start.checked_add(length)?) };
        Some(match bits.bits::<u8>(2)? {
            0 => {
                let station = StationId::read(bits, self.station_count)?;
                Need::Records(station, range(bits.unsigned(8)?, bits.unsigned(1)?)?)
            }
            1 => Need::Seal(self.read_number(bits)?),
            2 => {
                let (blob, start) = read_place(bits)?;
                Need::Bytes(blob, range(start, bits.unsigned(6)?)?)
            }
            _ => Need::Checkpoint,
        })
    }
}

fn write_place(out: &mut BitWriter<'_>, blob: Blob, offset: u32) {
    out.flag(blob != Blob::Log);
    if let Blob::Checkpoint(id) = blob {
        out.bits(id, 16);
    }
    out.unsigned(offset, 14);
}

fn read_place(bits: &mut BitReader<'_>) -> Option<(Blob, u32)> {
    let blob = match bits.flag()? {
        true => Blob::Checkpoint(bits.bits(16)?),
        false => Blob::Log,
    };
    Some((blob, bits.unsigned(14)?))
}

/// Fills one frame with as many messages as fit.
pub struct Packer<'w, 'b> {
    out: &'w mut BitWriter<'b>,
    context: Context,
    /// How many messages it has taken.
    pub count: u32,
}

impl<'w, 'b> Packer<'w, 'b> {
    /// A packer that goes on where the frame's header ends.
    pub fn new(out: &'w mut BitWriter<'b>, context: Context) -> Self {
        Self {
            out,
            context,
            count: 0,
        }
    }

    /// Adds `message` if it fits, and says whether it did.
    pub fn push(&mut self, message: &Message<'_>) -> bool {
        if matches!(message, Message::Record(_, record) if !self.context.can_carry(record.stamp)) {
            return false;
        }
        let (position, context) = (self.out.position(), self.context);
        self.context.write(self.out, message);
        let fits = self.out.fits();
        if fits {
            self.count += 1;
        } else {
            self.out.rewind(position);
            self.context = context;
        }
        fits
    }

    /// Adds as much of `bytes` as fits, and says how much that was.
    pub fn push_piece(&mut self, blob: Blob, offset: u32, bytes: &[u8]) -> u32 {
        let mut context = self.context;
        let head = BitWriter::measure(|out| context.write(out, &Message::Piece(blob, offset, &[])));
        let length = bytes
            .len()
            .min((self.out.room() / 8).saturating_sub(head / 8));
        // A sliver is not worth its header unless it finishes the range.
        let is_worthwhile = length >= bytes.len().clamp(1, 8);
        if is_worthwhile && self.push(&Message::Piece(blob, offset, &bytes[..length])) {
            length as u32
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read_all(bytes: &[u8]) -> Vec<Message<'_>> {
        let mut context = Context::new(15, Tick(70_000));
        let mut bits = BitReader::new(bytes);
        core::iter::from_fn(|| context.read(&mut bits)).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        #[test]
        fn messages_survive_being_relayed(bytes in prop::collection::vec(any::<u8>(), 0..60), zeros in 1..4u32) {
            let mut bytes = bytes;
            bytes.iter_mut().take(1).for_each(|byte| *byte >>= zeros);
            let mut again = [0; 255];
            let mut out = BitWriter::new(&mut again);
            let mut packer = Packer::new(&mut out, Context::new(15, Tick(70_000)));
            let mut messages = read_all(&bytes);
            messages.retain(|message| packer.push(message));
            let length = out.finish();
            prop_assert_eq!(read_all(&again[..length]), messages);
        }
    }
}

//! Bits into messages.

use core::ops::Range;

use super::action::read_action;
use super::*;
use crate::model::{BitReader, Record};
use crate::sync::coding::MAX_SYMBOL_BYTES;
use crate::sync::glimpse::Glimpse;
use crate::sync::message::{
    GROUP_SIZE, Message, Need, Offer, Parity, Urgency, Vote, group_members,
};
use crate::sync::seal::{Join, Seal, read_counts};

impl Context {
    /// Takes the next message. `None` ends the frame.
    pub fn read<'b>(&mut self, bits: &mut BitReader<'b>) -> Option<Message<'b>> {
        if core::mem::take(&mut self.is_record_next) {
            return self.read_record(bits);
        }
        Some(match bits.unsigned(0)? {
            NEXT_RECORD => self.read_record(bits)?,
            RECORD => {
                let sender = StationId::read(bits, self.station_count)?;
                self.next_record = Some((sender, bits.unsigned(8)?, None));
                self.read_record(bits)?
            }
            MORE => (self.next_record).map(|(sender, number, _)| Message::More(sender, number))?,
            PARITY => Message::Parity(self.read_parity(bits)?),
            PROPOSAL => Message::Proposal(bits.unsigned(0)?, self.read_seal(bits)?),
            COMMIT => Message::Commit(self.read_seal(bits)?),
            VOTE => Message::Vote(self.read_vote(bits)?),
            DIGEST => Message::Digest {
                keeper: Some(bits.bits(2)?).filter(|&keeper| keeper != MAJORITY),
                number: self.read_number(bits)?,
                digest: bits.bits(32)?,
            },
            JOIN => Message::Join(Join::read(bits, self.station_count)?),
            NEED => {
                let urgencies = [Urgency::First, Urgency::Repeated, Urgency::Urgent];
                let urgency = *urgencies.get(usize::from(bits.unsigned::<u8>(0)?))?;
                Message::Need(self.read_need(bits)?, urgency)
            }
            PIECE => {
                let (blob, range) = self.read_range(bits)?;
                Message::Piece(blob, range.start, bits.bytes(range.len())?)
            }
            OFFER => Message::Offer(Offer {
                number: self.read_number(bits)?,
                offset: bits.unsigned(14)?,
                length: bits.unsigned(14)?,
                checksum: bits.bits(32)?,
                is_certified: bits.flag()?,
            }),
            GLIMPSE => Message::Glimpse(self.read_glimpse(bits)?),
            HERE => Message::Here(bits.bits(16)?),
            _ => return None,
        })
    }

    fn read_record<'b>(&mut self, bits: &mut BitReader<'_>) -> Option<Message<'b>> {
        let (sender, number, last) = self.next_record?;
        let stamp = match last {
            // A stamp far ahead would block its sender's stream until then.
            Some(last) => Some(last + bits.unsigned(2)?).filter(|&it| it <= self.horizon)?,
            None => self.horizon.back(bits.unsigned(3)?),
        };
        let action = read_action(bits)?;
        self.next_record = Some((sender, number.checked_add(1)?, Some(stamp)));
        let record = Record {
            sender,
            stamp,
            action,
        };
        Some(Message::Record(number, record))
    }

    fn read_glimpse(&self, bits: &mut BitReader<'_>) -> Option<Glimpse> {
        let mut glimpse = Glimpse::at(self.horizon.back(bits.unsigned(3)?));
        for _ in 0..bits.bits::<u8>(2)? {
            glimpse.add(read_action(bits)?)?;
        }
        Some(glimpse)
    }

    fn read_number(&mut self, bits: &mut BitReader<'_>) -> Option<u32> {
        self.seal_number = Some(match self.seal_number {
            Some(last) => last.wrapping_add_signed(bits.signed(1)?),
            None => bits.unsigned(7)?,
        });
        self.seal_number
    }

    fn read_group(&self, bits: &mut BitReader<'_>) -> Option<u8> {
        (bits.bits(self.group_bits())).filter(|&group| group < group_count(self.station_count))
    }

    fn read_parity<'b>(&mut self, bits: &mut BitReader<'b>) -> Option<Parity<'b>> {
        let (after, group) = (self.read_number(bits)?, self.read_group(bits)?);
        let mut counts = [0; GROUP_SIZE];
        let members = group_members(group, self.station_count).count();
        read_counts(bits, &mut counts[..members])?;
        let width = (bits.unsigned(3)).filter(|it| (1..=MAX_SYMBOL_BYTES as u8).contains(it))?;
        let rows = usize::from(bits.unsigned::<u8>(1)?) + 1;
        Some(Parity {
            after,
            group,
            counts,
            width,
            rows: bits.bytes(rows * usize::from(width))?,
        })
    }

    fn read_seal(&mut self, bits: &mut BitReader<'_>) -> Option<Seal> {
        let number = self.read_number(bits)?;
        Seal::read(bits, number, self.station_count)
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

    fn read_need(&mut self, bits: &mut BitReader<'_>) -> Option<Need> {
        Some(match bits.unsigned(0)? {
            NEED_BYTES => (self.read_range(bits)).map(|(blob, range)| Need::Bytes(blob, range))?,
            NEED_PARITY => Need::Parity {
                seal: self.read_number(bits)?,
                group: self.read_group(bits)?,
                rows: bits.unsigned(2)?,
            },
            NEED_SEAL => Need::Seal(self.read_number(bits)?),
            NEED_RECORDS => {
                let station = StationId::read(bits, self.station_count)?;
                let first: u32 = bits.unsigned(8)?;
                Need::Records(station, first..first.checked_add(bits.unsigned(1)?)?)
            }
            NEED_CHECKPOINT => Need::Checkpoint,
            NEED_PROPOSED => Need::Proposed(self.read_number(bits)?),
            NEED_REMINDER => Need::Reminder,
            _ => return None,
        })
    }

    fn read_range(&mut self, bits: &mut BitReader<'_>) -> Option<(Blob, Range<u32>)> {
        let (blob, start) = match self.place {
            Some((blob, end)) if bits.flag()? => (blob, end.checked_add(bits.unsigned(7)?)?),
            _ if bits.flag()? => (Blob::Checkpoint(bits.bits(8)?), bits.unsigned(14)?),
            _ => (Blob::Log, bits.unsigned(14)?),
        };
        let end = start.checked_add(bits.unsigned(5)?)?;
        self.place = Some((blob, end));
        Some((blob, start..end))
    }
}

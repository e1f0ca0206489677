//! Messages into bits.

use core::ops::Range;

use super::action::write_action;
use super::*;
use crate::model::{BitWriter, Record};
use crate::sync::message::{Message, Need, Parity, Vote, group_members};
use crate::sync::seal::write_counts;

impl Context {
    /// Whether `message` can be said at this point of the frame.
    pub(super) fn can_carry(&self, message: &Message<'_>) -> bool {
        match message {
            Message::Record(_, record) => record.stamp <= self.horizon,
            Message::Glimpse(glimpse) => glimpse.stamp <= self.horizon,
            Message::More(sender, number) => self.is_next(*sender, *number),
            _ => true,
        }
    }

    fn is_next(&self, sender: StationId, number: u32) -> bool {
        (self.next_record).is_some_and(|next| (next.0, next.1) == (sender, number))
    }

    /// Appends `message`.
    pub fn write(&mut self, out: &mut BitWriter<'_>, message: &Message<'_>) {
        match message {
            Message::Record(number, record) => self.write_record(out, *number, record),
            Message::More(..) => out.unsigned(MORE, 0),
            Message::Parity(parity) => self.write_parity(out, parity),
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
            Message::Need(need, urgency) => {
                out.unsigned(NEED, 0);
                out.unsigned(*urgency as u8, 0);
                self.write_need(out, need);
            }
            Message::Piece(blob, offset, bytes) => {
                out.unsigned(PIECE, 0);
                self.write_range(
                    out,
                    *blob,
                    *offset..offset.saturating_add(bytes.len() as u32),
                );
                write_bytes(out, bytes);
            }
            Message::Offer(offer) => {
                out.unsigned(OFFER, 0);
                self.write_number(out, offer.number);
                out.unsigned(offer.offset, 14);
                out.unsigned(offer.length, 14);
                out.bits(offer.checksum, 32);
                out.flag(offer.is_certified);
            }
            Message::Glimpse(glimpse) => {
                out.unsigned(GLIMPSE, 0);
                out.unsigned(self.horizon.since(glimpse.stamp), 3);
                out.bits(glimpse.actions().count() as u8, 2);
                glimpse.actions().for_each(|it| write_action(out, &it));
            }
            Message::Here(nonce) => {
                out.unsigned(HERE, 0);
                out.bits(*nonce, 16);
            }
        }
    }

    fn write_record(&mut self, out: &mut BitWriter<'_>, number: u32, record: &Record) {
        let last = self.next_record.and_then(|(_, _, last)| last);
        let follows = self.is_next(record.sender, number) && last <= Some(record.stamp);
        if !follows {
            out.unsigned(RECORD, 0);
            record.sender.write(out, self.station_count);
            out.unsigned(number, 8);
        } else if !self.is_record_next {
            out.unsigned(NEXT_RECORD, 0);
        }
        match last.filter(|_| follows) {
            Some(last) => out.unsigned(record.stamp.since(last), 2),
            None => out.unsigned(self.horizon.since(record.stamp), 3),
        }
        write_action(out, &record.action);
        self.next_record = Some((record.sender, number.wrapping_add(1), Some(record.stamp)));
        self.is_record_next = false;
    }

    fn write_number(&mut self, out: &mut BitWriter<'_>, number: u32) {
        match self.seal_number.replace(number) {
            Some(last) => out.signed(number.wrapping_sub(last) as i32, 1),
            None => out.unsigned(number, 7),
        }
    }

    fn write_parity(&mut self, out: &mut BitWriter<'_>, parity: &Parity<'_>) {
        out.unsigned(PARITY, 0);
        self.write_number(out, parity.after);
        out.bits(parity.group, self.group_bits());
        let members = group_members(parity.group, self.station_count).count();
        write_counts(out, &parity.counts[..members]);
        out.unsigned(parity.width, 3);
        let rows = parity.rows.len() / usize::from(parity.width.max(1));
        out.unsigned(rows.saturating_sub(1) as u32, 1);
        write_bytes(out, parity.rows);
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

    fn write_need(&mut self, out: &mut BitWriter<'_>, need: &Need) {
        match need {
            Need::Bytes(blob, range) => {
                out.unsigned(NEED_BYTES, 0);
                self.write_range(out, *blob, range.clone());
            }
            Need::Parity { seal, group, rows } => {
                out.unsigned(NEED_PARITY, 0);
                self.write_number(out, *seal);
                out.bits(*group, self.group_bits());
                out.unsigned(*rows, 2);
            }
            Need::Seal(number) => {
                out.unsigned(NEED_SEAL, 0);
                self.write_number(out, *number);
            }
            Need::Records(station, numbers) => {
                out.unsigned(NEED_RECORDS, 0);
                station.write(out, self.station_count);
                out.unsigned(numbers.start, 8);
                out.unsigned(numbers.len() as u32, 1);
            }
            Need::Checkpoint => out.unsigned(NEED_CHECKPOINT, 0),
            Need::Proposed(number) => {
                out.unsigned(NEED_PROPOSED, 0);
                self.write_number(out, *number);
            }
            Need::Reminder => out.unsigned(NEED_REMINDER, 0),
        }
    }

    fn write_range(&mut self, out: &mut BitWriter<'_>, blob: Blob, range: Range<u32>) {
        let last = self.place.replace((blob, range.end));
        let gap =
            last.and_then(|(last, end)| range.start.checked_sub(end).filter(|_| last == blob));
        if last.is_some() {
            out.flag(gap.is_some());
        }
        if let Some(gap) = gap {
            out.unsigned(gap, 7);
        } else {
            out.flag(blob != Blob::Log);
            if let Blob::Checkpoint(id) = blob {
                out.bits(id, 8);
            }
            out.unsigned(range.start, 14);
        }
        out.unsigned(range.len() as u32, 5);
    }
}

fn write_bytes(out: &mut BitWriter<'_>, bytes: &[u8]) {
    out.finish();
    bytes.iter().for_each(|&byte| out.bits(byte, 8));
}

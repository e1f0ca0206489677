//! This node's own stream: numbering its records, sending them once, and joining.

use core::ops::Range;

use xxhash_rust::xxh64::xxh64;

use super::ledger::STREAM_GAP;
use super::timing::Retry;
use super::{Agreement, Join, Message, Packer};
use crate::model::{Action, Record, StationId, Tick};

/// This much of the backlog is kept for shots and orders.
const RESERVE: u32 = 16;

/// Why a record was not numbered.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error,
)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// The node is a listener, or its run has not begun or is over.
    #[error("this node is not taking part in a run")]
    NotRunning,
    /// The keepers have not yet admitted the node after its late start or restart.
    #[error("this node has not been admitted to the run yet")]
    NotJoined,
    /// Too many of the node's records are waiting for a seal.
    #[error("too many records are waiting for a seal")]
    BacklogFull,
    /// An asset decides for that system of the vehicle, in place of its crew.
    #[error("an asset decides for that system")]
    Held,
}

pub(super) struct Outbox {
    /// The nonce of the stream that is open, or asked for.
    nonce: u32,
    /// The owner's number for this boot, and how many nonces have been made from it.
    joins: (u32, u32),
    /// The numbers issued but not yet sent, while the stream is open.
    unsent: Option<Range<u32>>,
    last_stamp: Tick,
    pub retry: Retry,
    /// The stamps of shots and orders that will never be sealed.
    voids: heapless::Deque<Tick, { STREAM_GAP as usize }>,
}

impl Outbox {
    pub fn new(nonce: u32) -> Self {
        Self {
            nonce: 0,
            joins: (nonce, 0),
            unsent: None,
            last_stamp: Tick(0),
            retry: Retry::default(),
            voids: heapless::Deque::new(),
        }
    }

    pub fn enter(&mut self, has_first_stream: bool) {
        self.last_stamp = Tick(0);
        self.rejoin();
        if has_first_stream {
            (self.nonce, self.unsent) = (0, Some(0..0));
        }
    }

    fn rejoin(&mut self) {
        // Hashed, since the owner's number may be a count of boots: the next must not repeat ours.
        self.joins.1 = self.joins.1.wrapping_add(1);
        let nonce = xxh64(&self.joins.1.to_le_bytes(), self.joins.0.into()) as u32;
        (self.nonce, self.unsent) = (nonce.max(1), None);
        self.retry = Retry::default();
    }
}

impl Agreement<'_> {
    /// The number of the first record of this node's open stream, which tells its streams apart.
    pub fn open_stream(&self) -> Option<u32> {
        self.outbox.unsent.as_ref()?;
        Some(self.ledger.stream(self.me?).first)
    }

    /// How many of this node's records are not yet sealed, and how many of those not yet sent.
    pub fn backlog(&self) -> (u32, u32) {
        let (Some(me), Some(unsent)) = (self.me, &self.outbox.unsent) else {
            return (0, 0);
        };
        let sealed = self.ledger.stream(me).next;
        (
            unsent.end.saturating_sub(sealed),
            unsent.end.saturating_sub(unsent.start.max(sealed)),
        )
    }

    /// Numbers a record of this node. Its stamp is raised to that of the one before, if need be.
    pub fn issue(&mut self, stamp: Tick, action: Action) -> Result<Record, Refusal> {
        let is_running =
            self.start.is_some_and(|start| stamp <= start.end) && !self.ledger.is_closed;
        let sender = self.me.filter(|_| is_running).ok_or(Refusal::NotRunning)?;
        let reserve = if action.is_replaceable() { RESERVE } else { 0 };
        let is_full = self.backlog().0 + reserve >= u32::from(self.exercise.backlog_limit);
        let unsent = self.outbox.unsent.as_mut().ok_or(Refusal::NotJoined)?;
        if is_full {
            return Err(Refusal::BacklogFull);
        }
        let stamp = stamp.max(self.outbox.last_stamp);
        self.windows[sender.index()].put(unsent.end, (stamp, action));
        unsent.end += 1;
        if self.exercise.channel.is_none() {
            unsent.start = unsent.end;
        }
        self.outbox.last_stamp = stamp;
        Ok(Record {
            sender,
            stamp,
            action,
        })
    }

    /// The stamp of a shot or an order of this node that will never be sealed.
    pub fn poll_void(&mut self) -> Option<Tick> {
        self.outbox.voids.pop_front()
    }

    /// The request that this node is waiting to have echoed.
    pub(super) fn own_join(&self) -> Option<Join> {
        let station = self
            .me
            .filter(|_| self.outbox.unsent.is_none() && !self.ledger.is_closed)?;
        Some(Join {
            station,
            nonce: self.outbox.nonce,
        })
    }

    /// Opens or closes the stream as the ledger now says. `sealed` is how far the stream that
    /// was open got.
    pub(super) fn update_stream(&mut self, me: StationId, sealed: u32) {
        let stream = self.ledger.stream(me);
        let is_ours = stream.nonce == self.outbox.nonce && !self.ledger.is_closed;
        match &mut self.outbox.unsent {
            None if is_ours => {
                self.outbox.unsent = Some(stream.next..stream.next);
                self.readmit();
            }
            // Numbers that this node never issued mean that another computer used its name.
            Some(unsent) if is_ours && stream.next <= unsent.end => {
                unsent.start = unsent.start.max(stream.next);
            }
            Some(_) => {
                self.void_from(me, sealed);
                self.outbox.rejoin();
            }
            None => {}
        }
    }

    /// Gives up this node's shots and orders from number `first` on.
    pub(super) fn void_from(&mut self, me: StationId, first: u32) {
        let end = self.outbox.unsent.as_ref().map_or(0, |unsent| unsent.end);
        let lost = (first..end).filter_map(|number| self.windows[me.index()].get(number));
        for (stamp, _) in lost.filter(|(_, action)| !action.is_replaceable()) {
            self.outbox.voids.push_back(stamp).ok();
        }
    }

    /// Sends the records not sent before, or else the request to join. Gives the records' numbers.
    pub(super) fn send_own(&mut self, packer: &mut Packer<'_, '_>) -> Range<u32> {
        if let Some(join) = self.own_join()
            && self.outbox.retry.is_due(self.now)
            && packer.push(&Message::Join(join))
        {
            self.outbox.retry.sent(self.now, &self.timing, 2);
        }
        let (Some(me), Some(unsent)) = (self.me, self.outbox.unsent.clone()) else {
            return 0..0;
        };
        let end = self.send_records(packer, me, unsent.clone());
        self.outbox.unsent = Some(end..unsent.end);
        unsent.start..end
    }

    /// Adds `sender`'s records in order while they fit, and gives the first number left out.
    pub fn send_records(
        &mut self,
        packer: &mut Packer<'_, '_>,
        sender: StationId,
        numbers: Range<u32>,
    ) -> u32 {
        let mut fits = |number: &u32| {
            let record = self.record(sender, *number);
            record.is_some_and(|record| packer.push(&Message::Record(*number, record)))
        };
        let end = numbers
            .clone()
            .find(|number| !fits(number))
            .unwrap_or(numbers.end);
        self.windows[sender.index()].unwant(numbers.start..end);
        end
    }
}

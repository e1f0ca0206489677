//! What a node tells its owner, and the bookkeeping that has each event told once.

use serde::{Deserialize, Serialize};

use crate::image::Image;
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{EntityId, Event, EventDetail, EventKind, RunId, StationId, Tick};

/// A shown event is withdrawn when history has gone this far past it without it.
const GRACE_TICKS: u32 = 30;

/// Ends a chain of shown events. It is no row's number.
const END: u16 = u16::MAX;

/// Why another node cannot be in this one's exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mismatch {
    /// Its version of the protocol.
    #[error("it speaks protocol version {0}; give all nodes the same release")]
    Protocol(u8),
    /// Its rules version.
    #[error("it simulates by rules version {0}; give all nodes the same release")]
    Rules(u8),
    /// The top 24 bits of its image's fingerprint.
    #[error(
        "it has another image, whose fingerprint starts {0:06x}; give all nodes the same image"
    )]
    Image(u32),
    /// Its key's id.
    #[error("it has another key, with id {0:04x}; give all nodes the same key")]
    Key(u16),
    /// It has this node's own station.
    #[error("it uses this node's name; give each node its own")]
    Name,
    /// The seconds between its clock and this node's, which are too many to put right.
    #[error("its clock is {0} s from this node's; set the right time on both")]
    Clock(u32),
    /// It has another start for the same GPS second.
    #[error("it was started separately for the same second; start a new run from one node")]
    Start,
}

/// Something that the crew, an asset or a log should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Dispatch {
    /// The node is now in this run.
    Started(RunId),
    /// It happened in the presented world. A confirmation or a withdrawal follows.
    Provisional(Event),
    /// It happened in the settled world, whether or not it was shown before.
    Confirmed(Event),
    /// It was shown, but history has turned out otherwise.
    Withdrawn(Event),
    /// This node's shot or order with this stamp will never be sealed.
    Void(Tick),
    /// A node that is not part of this exercise was heard. The station is as its own image has it.
    Stranger(StationId, Mismatch),
    /// This node's settled world was wrong at this seal, and is being made anew.
    Faulty(u32),
    /// It has been found right again, at this seal.
    Healed(u32),
    /// It differs from a keeper's at this seal, and no majority can say which is right.
    Disputed(u32),
    /// The last seal has been executed, at this tick.
    Ended(Tick),
    /// This many dispatches were lost here, because they were not polled in time.
    Overflow(u32),
    /// The exercise is paused or over, as far as this node has heard. Tell the crew at once.
    Stopped,
    /// It goes on again.
    Resumed,
    /// The world at this seal was too large for a checkpoint. Until one fits, this node cannot heal
    /// itself or serve a node that is far behind, and a restart needs its peers' help.
    NoCheckpoint(u32),
    /// This keeper's store lacks something that it once confirmed, so it counts as lost.
    StoreCutShort,
}

/// An event that has been dispatched, in two thirds of the room that an [`Event`] and a flag take.
#[derive(Clone, Copy)]
struct Shown {
    tick: Tick,
    kind: EventKind,
    source: EntityId,
    target: EntityId,
    detail: EventDetail,
    weapon: u8,
    is_confirmed: bool,
}

impl Shown {
    /// Stands for no source or target. No entity has this id.
    const NOBODY: EntityId = EntityId(u16::MAX);

    fn new(event: &Event, is_confirmed: bool) -> Self {
        Self {
            tick: event.tick,
            kind: event.kind,
            source: event.source.unwrap_or(Self::NOBODY),
            target: event.target.unwrap_or(Self::NOBODY),
            detail: event.detail,
            weapon: event.weapon,
            is_confirmed,
        }
    }

    fn event(&self) -> Event {
        let some = |id| (id != Self::NOBODY).then_some(id);
        let (source, target) = (some(self.source), some(self.target));
        Event {
            weapon: self.weapon,
            ..Event::new(self.tick, self.kind, source, target, self.detail)
        }
    }
}

pub struct Dispatcher<'a> {
    /// The latest dispatches. Each reader has its own place in them.
    queue: &'a mut [Option<Dispatch>],
    /// How many there have ever been.
    pub count: u64,
    /// Events of recent ticks that have been dispatched, oldest first.
    shown: &'a mut [Option<Shown>],
    shown_count: usize,
    /// Chains of rows of `shown`, by their sources, so that finding an event does not go through them all.
    first_of_chain: &'a mut [u16],
    next_in_chain: &'a mut [u16],
    /// Settled events up to here have been dispatched. A node that heals executes them again.
    confirmed: Tick,
}

impl<'a> Dispatcher<'a> {
    fn capacity(image: &Image<'_>) -> usize {
        64 + usize::from(image.entity_count())
    }

    fn chain_count(image: &Image<'_>) -> usize {
        Self::capacity(image) / 4
    }

    /// One tick can bring a station's whole backlog, and two dispatches for each of its records.
    fn queue_length(image: &Image<'_>) -> usize {
        Self::capacity(image).max(64 + 2 * usize::from(image.exercise().backlog_limit))
    }

    pub fn memory_needed(image: &Image<'_>) -> usize {
        bytes_for::<Option<Dispatch>>(Self::queue_length(image))
            + bytes_for::<Option<Shown>>(Self::capacity(image))
            + bytes_for::<u16>(Self::chain_count(image))
            + bytes_for::<u16>(Self::capacity(image))
    }

    pub fn new(image: &Image<'_>, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            queue: arena.filled(Self::queue_length(image), None)?,
            count: 0,
            shown: arena.filled(Self::capacity(image), None)?,
            shown_count: 0,
            first_of_chain: arena.filled(Self::chain_count(image), END)?,
            next_in_chain: arena.filled(Self::capacity(image), END)?,
            confirmed: Tick(0),
        })
    }

    pub fn begin(&mut self, run: RunId) {
        (self.shown_count, self.confirmed) = (0, Tick(0));
        self.chain_anew();
        self.push(Dispatch::Started(run));
    }

    /// The oldest gives way, so that no reader can hold up the node or another reader.
    pub fn push(&mut self, dispatch: Dispatch) {
        self.queue[(self.count % self.queue.len() as u64) as usize] = Some(dispatch);
        self.count += 1;
    }

    /// The dispatch numbered `cursor`, which goes on to the next.
    pub fn read(&self, cursor: &mut u64) -> Option<Dispatch> {
        let length = self.queue.len() as u64;
        let waiting = self.count.checked_sub(*cursor).filter(|&it| it > 0)?;
        if let Some(lost @ 1..) = waiting.checked_sub(length) {
            *cursor += lost;
            return Some(Dispatch::Overflow(lost.try_into().unwrap_or(u32::MAX)));
        }
        *cursor += 1;
        self.queue[((*cursor - 1) % length) as usize]
    }

    fn chain_of(&self, source: EntityId) -> usize {
        source.index() % self.first_of_chain.len()
    }

    fn chain(&mut self, row: usize) {
        if let Some(shown) = &self.shown[row] {
            let chain = self.chain_of(shown.source);
            self.next_in_chain[row] =
                core::mem::replace(&mut self.first_of_chain[chain], row as u16);
        }
    }

    /// For when rows have moved.
    fn chain_anew(&mut self) {
        self.first_of_chain.fill(END);
        (0..self.shown_count).for_each(|row| self.chain(row));
    }

    fn find(&mut self, event: &Event) -> Option<&mut Shown> {
        let source = event.source.unwrap_or(Shown::NOBODY);
        let mut row = usize::from(self.first_of_chain[self.chain_of(source)]);
        loop {
            let shown = self.shown.get(row)?.as_ref()?;
            // The detail alone rules out nearly all, with no need to unpack them.
            if shown.detail == event.detail && shown.event().is_same(event) {
                return self.shown[row].as_mut();
            }
            row = self.next_in_chain[row].into();
        }
    }

    /// An event of the presented world, or of its rebuilding.
    pub fn presented(&mut self, event: Event) {
        if !event.kind.is_shown_at_once() || event.tick <= self.confirmed {
            return;
        }
        if let Some(shown) = self.find(&event) {
            shown.tick = shown.tick.max(event.tick);
        } else {
            self.remember(Shown::new(&event, false));
            self.push(Dispatch::Provisional(event));
        }
    }

    /// An event of the settled world.
    pub fn settled(&mut self, event: Event) {
        if event.tick <= self.confirmed {
            return;
        }
        if let Some(shown) = self.find(&event) {
            shown.is_confirmed = true;
        } else if event.kind.is_shown_at_once() {
            // The presented world may yet come to it, a little later.
            self.remember(Shown::new(&event, true));
        }
        self.push(Dispatch::Confirmed(event));
    }

    /// The settled world has reached `tick`. With `is_final` it goes no further.
    pub fn settled_up_to(&mut self, tick: Tick, is_final: bool) {
        self.confirmed = self.confirmed.max(tick);
        let mut kept = 0;
        for index in 0..self.shown_count {
            match self.shown[index] {
                Some(shown) if is_final || tick.since(shown.tick) > GRACE_TICKS => {
                    self.retire(shown)
                }
                shown => {
                    self.shown[kept] = shown;
                    kept += 1;
                }
            }
        }
        self.shown_count = kept;
        self.chain_anew();
    }

    fn retire(&mut self, shown: Shown) {
        if !shown.is_confirmed {
            self.push(Dispatch::Withdrawn(shown.event()));
        }
    }

    /// With no seals the list fills up. New events matter more to a crew than old ones, so the
    /// oldest that is not a kill is withdrawn early; if it stands, it is confirmed in its turn.
    fn remember(&mut self, shown: Shown) {
        if self.shown_count == self.shown.len() {
            let is_minor = |old: &Option<Shown>| {
                old.is_none_or(|old| old.is_confirmed || old.kind != EventKind::Kill)
            };
            let index = self.shown.iter().position(is_minor).unwrap_or(0);
            self.shown[index]
                .into_iter()
                .for_each(|old| self.retire(old));
            self.shown.copy_within(index + 1.., index);
            self.shown_count -= 1;
            self.chain_anew();
        }
        self.shown[self.shown_count] = Some(shown);
        self.chain(self.shown_count);
        self.shown_count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kill_by_an_order_does_not_confirm_a_kill_by_a_mine_with_the_same_cause() {
        let (queue, shown) = (&mut [None; 4], &mut [None; 4]);
        let mut dispatcher = Dispatcher {
            queue,
            count: 0,
            shown,
            shown_count: 0,
            first_of_chain: &mut [END; 1],
            next_in_chain: &mut [END; 4],
            confirmed: Tick(0),
        };
        let kill = |detail| Event::new(Tick(5), EventKind::Kill, None, Some(EntityId(3)), detail);
        let (station, count) = (StationId(0), 1);
        let (by_mine, by_order) = (
            kill(EventDetail::Mine(1)),
            kill(EventDetail::Order { station, count }),
        );
        assert_eq!(by_mine.cause, by_order.cause);
        dispatcher.presented(by_mine);
        dispatcher.settled(by_order);
        dispatcher.settled_up_to(Tick(9), true);
        let last = dispatcher.read(&mut 2);
        assert!(
            matches!(last, Some(Dispatch::Withdrawn(it)) if it == by_mine && it.is_same(&by_mine)),
            "{last:?}"
        );
    }
}

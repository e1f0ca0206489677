//! The leader's choice of the next seal.

use super::seal::{MAX_COUNT, MAX_SPAN};
use super::timing::Retry;
use super::{Agreement, Context, Join, Message, Seal, Terms, Vote};
use crate::model::{BitWriter, MAX_STATIONS, Tick};

/// The most bits of a frame that its header and tag take.
const FRAMING_BITS: usize = 56;

impl Agreement<'_> {
    /// Makes the next seal the last: the exercise has been ended.
    pub fn end_run(&mut self) {
        self.execution.has_ended = true;
    }

    /// Another keeper's word that it will accept nothing older for the next seal, and what it has.
    ///
    /// It must name exactly this node's latest seal. That also keeps a promise from before a
    /// keeper lost its store from counting for any seal after its readmission.
    pub(super) fn licence(&self) -> Option<Vote> {
        let view = self.keeper.as_ref()?.view;
        self.others_votes()
            .find(|vote| (vote.view, vote.number) == (view, self.ledger.number))
    }

    /// Whether this node leads, and it is time for it to propose.
    pub(super) fn is_seal_due(&self) -> bool {
        let Some(keeper) = self.keeper.as_ref().filter(|keeper| keeper.leads()) else {
            return false;
        };
        let timing = &self.timing;
        let is_time = self.now.since(keeper.last_proposal) + timing.cycle / 2 >= timing.interval;
        let is_late =
            self.now.since(self.ledger.tick) > timing.margin + timing.interval + timing.cycle;
        let is_free = keeper
            .proposed
            .as_ref()
            .is_none_or(|(view, _)| *view < keeper.view);
        !self.ledger.is_closed
            && is_free
            && keeper.accepting.is_none()
            && (is_time || is_late || self.joins().next().is_some())
    }

    pub(super) fn propose(&mut self, is_seal_slot_near: bool) {
        // Word of a later seal may be of this very proposal, from a keeper that has since died.
        let must_catch_up = self.is_behind() && self.inherited().is_none();
        if !self.is_seal_due() || must_catch_up || !is_seal_slot_near {
            return;
        }
        let is_alone = self.keeper.as_ref().is_some_and(|keeper| keeper.is_alone);
        let Some(seal) = (if is_alone {
            self.new_seal()
        } else {
            self.safe_seal()
        }) else {
            return;
        };
        if is_alone {
            self.accept(seal);
        } else if let Some(keeper) = &mut self.keeper {
            // Its own note of the seal is what a vote for it will match.
            self.chain.note(seal.clone(), self.now);
            keeper.proposed = Some((keeper.view, seal));
            keeper.has_news = true;
            keeper.retry = Retry::default();
            self.journal.state_changed();
        }
        if let Some(keeper) = &mut self.keeper {
            keeper.last_proposal = self.now;
        }
    }

    /// The view and hash of the earlier proposal that the third keeper may have committed.
    pub(super) fn inherited(&self) -> Option<(u32, u32)> {
        let own = self
            .keeper
            .as_ref()?
            .proposed
            .as_ref()
            .map(|(view, seal)| (*view, seal.hash));
        own.max(self.licence()?.proposed)
    }

    /// The seal that this view may propose: an inherited one if there is any, else a new one.
    fn safe_seal(&mut self) -> Option<Seal> {
        self.licence()?;
        let Some((_, hash)) = self.inherited() else {
            return self.new_seal();
        };
        let own = self
            .keeper
            .as_ref()?
            .proposed
            .as_ref()
            .map(|(_, seal)| seal);
        let heard = self
            .chain
            .find(self.ledger.number + 1, hash)
            .map(|c| &c.seal);
        let seal = own.filter(|seal| seal.hash == hash).or(heard)?.clone();
        self.assemble(&seal).map(|_| seal)
    }

    /// The requests to join that could be granted now. A stream's records are sealed first.
    fn joins(&self) -> impl Iterator<Item = Join> {
        let heard = self.stations().filter_map(|station| {
            let nonce = self.windows[station.index()].waiting?.nonce;
            (Some(station) != self.me).then_some(Join { station, nonce })
        });
        self.own_join().into_iter().chain(heard).filter(|join| {
            let next = self.ledger.stream(join.station).next;
            self.windows[join.station.index()].run(next, self.now) == 0
        })
    }

    fn new_seal(&mut self) -> Option<Seal> {
        let end = self.start?.end;
        let tick = self
            .now
            .back(self.timing.margin)
            .min(self.ledger.tick + MAX_SPAN.into())
            .min(end);
        // What misses the last seal is void, so repairs get some time first.
        let is_final_call_over = self.now >= end + self.timing.margin + 2 * self.timing.cycle;
        let tick = if tick == end && !is_final_call_over {
            end.back(1)
        } else {
            tick
        };
        let mut terms = Terms {
            span: u8::try_from(tick.since(self.ledger.tick))
                .ok()
                .filter(|&span| span > 0)?,
            is_last: tick == end || self.execution.has_ended,
            joins: self.joins().take(2).collect(),
        };
        // Whatever does not fit a frame or a batch is left for the next seal.
        let mut most = MAX_COUNT;
        loop {
            if let Some(seal) = self.seal_of_at_most(most, tick, &terms) {
                return Some(seal);
            }
            if most > 1 || terms.joins.pop().is_none() {
                most = most.checked_sub(1 + most / 3)?;
            }
        }
    }

    fn seal_of_at_most(&mut self, most: u8, tick: Tick, terms: &Terms) -> Option<Seal> {
        let mut counts = [0; MAX_STATIONS];
        for station in self.stations() {
            let held = self.windows[station.index()].run(self.ledger.stream(station).next, tick);
            let is_put_off = self.is_catching_up(station) && !terms.is_last;
            counts[station.index()] = if is_put_off {
                0
            } else {
                held.min(most.into()) as u8
            };
        }
        let length = self.write_batch(terms, &counts)?;
        let seal = self.ledger.check(&self.scratch[..length])?;
        // A later view may have to propose it again, with a longer number.
        let proposal = Message::Proposal(u16::MAX.into(), seal.clone());
        let mut context = Context::new(self.exercise.station_count, tick);
        let bits = FRAMING_BITS + BitWriter::measure(|out| context.write(out, &proposal));
        let fits = self
            .exercise
            .channel
            .is_none_or(|c| bits <= usize::from(c.frame_bytes) * 8);
        fits.then_some(seal)
    }
}

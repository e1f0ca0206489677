//! A keeper's views and votes.
//!
//! The leader stores a seal before it proposes it. So with three keepers a follower that stores
//! the proposal completes a majority: it commits at once, and its vote is the commit. Only a
//! leader is ever left with a seal whose fate it does not know, and its votes say so.

use super::probation::Probation;
use super::timing::Retry;
use super::{Agreement, Seal, Vote};
use crate::model::{Keepers, Start, StationId, Tick};

/// Views stop here. Reaching it takes centuries of failed leaders, or a broken keeper.
pub(super) const MAX_VIEW: u32 = u32::MAX / 2;

pub(super) struct Keeper {
    /// This keeper's place in the start's list.
    pub index: u8,
    pub is_alone: bool,
    /// False while it may have forgotten a vote. It then counts as down.
    pub is_admitted: bool,
    /// After a restart it is silent until it has asked its peers what it last said.
    pub probation: Option<Probation>,
    /// It accepts no proposal from a lower view.
    pub view: u32,
    /// Its own stored proposal for the next seal, with the view in which it made it.
    pub proposed: Option<(u32, Seal)>,
    /// A seal that is committed as soon as it is stored.
    pub accepting: Option<Seal>,
    /// Whether another keeper has been heard in this view.
    pub is_supported: bool,
    /// The last commit or change of view, once the clock is known.
    progress: Option<Tick>,
    /// Views since the last commit.
    failures: u32,
    pub last_proposal: Tick,
    /// Whether the others should hear where it stands.
    pub has_news: bool,
    /// Whether its leader has missed a vote since the last commit.
    pub is_asked: bool,
    /// For repeats of its proposal, or of its vote while nothing commits.
    pub retry: Retry,
}

impl Keeper {
    /// The state at seal 0, if `me` is a keeper of this run.
    pub fn of(start: &Start, me: Option<StationId>, is_admitted: bool) -> Option<Self> {
        let index = start
            .keepers
            .stations()
            .iter()
            .position(|&station| Some(station) == me)?;
        Some(Self {
            index: index as u8,
            is_alone: matches!(start.keepers, Keepers::One(_)),
            is_admitted,
            probation: None,
            view: 0,
            proposed: None,
            accepting: None,
            is_supported: false,
            progress: None,
            failures: 0,
            last_proposal: Tick(0),
            has_news: true,
            is_asked: false,
            retry: Retry::default(),
        })
    }

    pub fn restart_timers(&mut self) {
        (self.retry, self.progress, self.last_proposal) = (Retry::default(), None, Tick(0));
        (self.probation.iter_mut()).for_each(|it| it.retry = Retry::NOW);
    }

    pub fn leads(&self) -> bool {
        self.is_admitted && (self.is_alone || leader_of(self.view) == self.index)
    }
}

pub(super) fn leader_of(view: u32) -> u8 {
    (view % 3) as u8
}

impl Agreement<'_> {
    /// Whether this node may use the leader's slot. A keeper that is cut off may take itself for the
    /// leader, and would jam the real one there.
    pub fn has_leaders_slot(&self) -> bool {
        self.keeper
            .as_ref()
            .is_some_and(|keeper| keeper.leads() && (keeper.is_alone || keeper.is_supported))
    }

    /// Whether this node takes itself for the leader.
    pub fn leads(&self) -> bool {
        self.keeper.as_ref().is_some_and(Keeper::leads)
    }

    /// Whether this node is a keeper that may not vote until a seal has echoed its nonce.
    pub fn awaits_readmission(&self) -> bool {
        self.keeper
            .as_ref()
            .is_some_and(|keeper| !keeper.is_admitted)
    }

    /// Whether this node is a keeper that may vote, accept and propose just now.
    pub(super) fn may_act(&self) -> bool {
        let is_free = |keeper: &Keeper| keeper.is_admitted && keeper.probation.is_none();
        self.keeper.as_ref().is_some_and(is_free) && !self.is_name_contested()
    }

    /// Whether this node is one of three keepers, and hears neither of the others.
    pub(super) fn is_cut_off_from_keepers(&self) -> bool {
        let is_heard = |it: StationId| self.keeper_index(it).is_some() && self.has_heard_lately(it);
        let mut others = self.stations().filter(|&it| Some(it) != self.me);
        self.keeper.as_ref().is_some_and(|it| !it.is_alone) && !others.any(is_heard)
    }

    /// Hands the lead to the next keeper, if this one has it.
    pub fn resign(&mut self) {
        if let Some(keeper) = self.keeper.as_ref().filter(|k| k.leads() && !k.is_alone) {
            self.change_view(keeper.view + 1);
        }
    }

    /// A seal that echoes this node's nonce was made after it restarted, by both other keepers.
    /// Whatever it has forgotten concerns that seal or earlier ones, so it may vote again.
    pub(super) fn readmit(&mut self) {
        (self.keeper.iter_mut()).for_each(|keeper| keeper.probation = None);
        if let Some(keeper) = self.keeper.as_mut().filter(|keeper| !keeper.is_admitted) {
            keeper.is_admitted = true;
            // The store must not say so before it holds that seal.
            self.journal.state_changed();
        }
    }

    fn change_view(&mut self, view: u32) {
        if let Some(keeper) = self
            .keeper
            .as_mut()
            .filter(|k| (k.view + 1..MAX_VIEW).contains(&view))
        {
            keeper.view = view;
            keeper.is_supported = false;
            keeper.progress = Some(self.now);
            keeper.has_news = true;
            self.journal.state_changed();
        }
    }

    /// The latest votes of the keepers other than this one.
    pub(super) fn others_votes(&self) -> impl Iterator<Item = Vote> {
        let own = self.keeper.as_ref().map(|keeper| keeper.index);
        self.repair
            .votes
            .iter()
            .filter(move |vote| Some(vote.keeper) != own)
    }

    /// Moves to a new view when commits have stopped.
    pub(super) fn watch_leader(&mut self) {
        let highest = self.others_votes().map(|vote| vote.view).max().unwrap_or(0);
        let may_act = self.may_act();
        let is_excused = may_act && self.is_outrunning();
        let Some(keeper) = self.keeper.as_mut().filter(|k| may_act && !k.is_alone) else {
            return;
        };
        if is_excused {
            keeper.progress = Some(self.now);
        }
        let patience = self.timing.patience() + keeper.failures.min(4) * self.timing.interval;
        if self.now.since(*keeper.progress.get_or_insert(self.now)) > patience
            && !self.ledger.is_closed
        {
            // A keeper that is cut off goes one view on and waits there, so its return is no upset.
            let view = highest.max(keeper.view + u32::from(keeper.is_supported));
            keeper.failures += u32::from(keeper.is_supported);
            keeper.progress = Some(self.now);
            self.change_view(view);
        }
    }

    pub(super) fn keeper_saw_commit(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.proposed = None;
            keeper.accepting = None;
            keeper.progress = Some(self.now);
            (keeper.failures, keeper.is_asked) = (0, false);
            keeper.retry = Retry::default();
            keeper.has_news |= keeper.is_alone || !keeper.leads();
        }
    }

    pub(super) fn hear_vote(&mut self, sender: StationId, vote: Vote) {
        self.mark_committed(vote.number, vote.hash);
        let is_direct = self.keeper_index(sender) == Some(vote.keeper);
        (self.repair.votes).note(vote, is_direct, self.now, self.timing.hint_life());
        let is_overdue = self.is_overdue();
        let Some(keeper) = self
            .keeper
            .as_ref()
            .filter(|k| k.index != vote.keeper && !k.is_alone)
        else {
            return;
        };
        if vote.view > keeper.view {
            // While commits flow, only the leader itself moves the others. So a deaf keeper cannot.
            if is_overdue || !keeper.is_supported || vote.keeper == leader_of(keeper.view) {
                self.change_view(vote.view);
            } else if keeper.leads() && vote.number >= self.ledger.number && vote.view < MAX_VIEW {
                // A keeper is back from being cut off. Leading a view above its own lets it vote.
                let ahead = (keeper.index + 3 - leader_of(vote.view)) % 3;
                self.change_view(vote.view + u32::from(ahead));
            }
        }
        if let Some(keeper) = self
            .keeper
            .as_mut()
            .filter(|keeper| keeper.view == vote.view)
        {
            keeper.is_supported = true;
            // A leader votes only to ask for the others' votes.
            keeper.has_news |= vote.keeper == leader_of(vote.view);
        }
    }

    pub(super) fn hear_proposal(&mut self, sender: StationId, view: u32, seal: Seal) {
        let (number, is_direct) = (
            seal.number,
            self.keeper_index(sender) == Some(leader_of(view)),
        );
        self.hear_of_seal(number.saturating_sub(1));
        self.claim_records_of(&seal);
        if number > self.ledger.number
            && let Some(candidate) = self.chain.note(seal, self.now)
        {
            let is_news = candidate.view < Some(view);
            candidate.view = candidate.view.max(Some(view));
            (candidate.relay, candidate.is_wanted) = (is_news || is_direct, false);
        }
        // A proposal shows that a majority has been in its view.
        self.change_view(view);
        if let Some(keeper) = self.keeper.as_mut().filter(|k| k.index != leader_of(view)) {
            keeper.is_supported |= view == keeper.view;
            if number <= self.ledger.number {
                // Its leader has missed the vote that committed it.
                (keeper.has_news, keeper.is_asked) = (true, true);
            }
        }
    }

    /// As a follower, starts to store the leader's proposal once its records are all here.
    pub(super) fn accept_proposal(&mut self) {
        for place in 0..self.chain.candidates.len() {
            let is_free = |it: &&Keeper| self.may_act() && !it.leads() && it.accepting.is_none();
            let Some(keeper) = self.keeper.as_ref().filter(is_free) else {
                return;
            };
            let candidate = &self.chain.candidates[place];
            let is_current = candidate.view == Some(keeper.view)
                && candidate.seal.number == self.ledger.number + 1;
            // A leader whose clock runs ahead must not seal ticks that have not happened.
            if is_current && self.ledger.tick + candidate.seal.terms.span.into() <= self.now {
                self.accept(candidate.seal.clone());
            }
        }
    }

    /// Has `seal` stored and then committed, if its records are here.
    pub(super) fn accept(&mut self, seal: Seal) {
        if self
            .assemble(&seal)
            .is_some_and(|length| self.has_room_for(length))
            && let Some(keeper) = &mut self.keeper
        {
            keeper.accepting = Some(seal);
        }
    }

    /// Which keeper `station` is, if any.
    pub(super) fn keeper_index(&self, station: StationId) -> Option<u8> {
        let keepers = self.start.as_ref()?.keepers.stations();
        Some(keepers.iter().position(|&keeper| keeper == station)? as u8)
    }
}

//! What a keeper says, and when: its proposal, its vote or its commit, and its digest.

use super::keeper::leader_of;
use super::{Agreement, Message, Packer, Vote};

impl Agreement<'_> {
    pub(super) fn send_as_keeper(&mut self, packer: &mut Packer<'_, '_>, is_seal_slot: bool) {
        if self.is_vote_needless()
            && let Some(keeper) = &mut self.keeper
        {
            keeper.has_news = false;
        }
        let has_spoken = self.send_word(packer, is_seal_slot);
        let (digest, is_closed) = (self.own_digest(), self.ledger.is_closed);
        let Some(keeper) = &mut self.keeper else {
            return;
        };
        // No seal can readmit a keeper once the run is over, but its digest may yet decide a dispute.
        if has_spoken || (is_closed && !keeper.is_admitted && keeper.retry.is_due(self.now)) {
            keeper.has_news = false;
            let cycles = if is_closed {
                2 << keeper.retry.tries.min(3)
            } else {
                1 + u32::from(!keeper.leads())
            };
            keeper.retry.sent(self.now, &self.timing, cycles);
            self.execution.is_digest_due = true;
        }
        if let Some(digest) = digest.filter(|_| self.execution.is_digest_due) {
            self.execution.is_digest_due = !packer.push(&digest);
        }
    }

    /// Whether the other follower's vote has said all that this one's would, to everyone.
    fn is_vote_needless(&self) -> bool {
        let Some(keeper) = self
            .keeper
            .as_ref()
            .filter(|it| !it.leads() && it.proposed.is_none())
        else {
            return false;
        };
        let is_same = |vote: Vote| (vote.view, vote.number) == (keeper.view, self.ledger.number);
        let mut same = self.others_votes().filter(|&vote| is_same(vote));
        // A leader votes only when it has missed the others' votes.
        let is_said = same
            .next()
            .is_some_and(|it| it.keeper != leader_of(it.view))
            && same.next().is_none();
        let is_doubtful = keeper.is_asked || (self.is_lossy() && self.timing.is_slow);
        is_said && !is_doubtful && !self.ledger.is_closed && self.are_digests_in_accord()
    }

    /// Sends its proposal, commit or vote if one is due, and says whether it did.
    fn send_word(&mut self, packer: &mut Packer<'_, '_>, is_seal_slot: bool) -> bool {
        let is_late = self.is_overdue() && !self.is_outrunning();
        let is_stuck = is_late || (self.is_seal_due() && self.licence().is_none());
        let head = self
            .repair
            .head()
            .filter(|seal| seal.number == self.ledger.number)
            .cloned();
        // A vote given while a seal is being stored would hide that it has been accepted.
        // One that names a seal which a restart would forget would look like a store cut short.
        let may_speak = self.may_act() && self.journal.durable_number >= self.ledger.number;
        let Some(keeper) = self
            .keeper
            .as_mut()
            .filter(|k| may_speak && k.accepting.is_none())
        else {
            return false;
        };
        let is_retry_due = keeper.retry.is_due(self.now);
        let proposal = keeper
            .proposed
            .clone()
            .map(|(view, seal)| Message::Proposal(view, seal));
        match &keeper.proposed {
            Some((view, _)) if *view == keeper.view => {
                // Followers answer within the cycle, so a repeat waits for the leader's next slot,
                // unless that slot is not this keeper's or seems to be jammed.
                let is_fit = is_seal_slot || !keeper.is_supported || keeper.retry.is_urgent();
                (keeper.has_news || is_fit && is_retry_due)
                    && proposal.is_some_and(|p| packer.push(&p))
            }
            _ if !(keeper.has_news || is_retry_due && (is_stuck || self.ledger.is_closed)) => false,
            // One that has come from a checkpoint has no seal to send, and votes instead.
            _ if keeper.is_alone && head.is_some() => {
                head.is_some_and(|seal| packer.push(&Message::Commit(seal)))
            }
            proposed => {
                let is_said = packer.push(&Message::Vote(Vote {
                    keeper: keeper.index,
                    view: keeper.view,
                    number: self.ledger.number,
                    hash: self.ledger.hash,
                    proposed: proposed.as_ref().map(|(view, seal)| (*view, seal.hash)),
                }));
                // The new leader needs the seal itself, which may not fit beside the vote.
                if let Some((view, seal)) = proposed
                    && let Some(candidate) = self.chain.note(seal.clone(), self.now)
                {
                    candidate.view = candidate.view.max(Some(*view));
                    candidate.relay = true;
                }
                is_said
            }
        }
    }
}

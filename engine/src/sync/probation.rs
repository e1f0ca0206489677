//! A keeper that has restarted first asks what it was last heard to say.
//!
//! A store that was cut short looks like an earlier whole one. Its keeper would contradict what it
//! has forgotten, and could fork history. Only its peers, or its owner, can tell it so.

use super::keeper::leader_of;
use super::timing::Retry;
use super::{Agreement, Message, Need, Notice, Packer, Urgency, Vote};

/// How many times it asks, a cycle apart.
const QUESTIONS: u8 = 2;

/// What the store said, and how the asking goes.
pub(super) struct Probation {
    number: u32,
    view: u32,
    /// The number and view of its open proposal.
    proposed: Option<(u32, u32)>,
    /// Whether questions count only once some peer has been heard.
    pub awaits_peer: bool,
    pub retry: Retry,
    is_reported: bool,
}

impl Agreement<'_> {
    /// Call it when the keeper is as its store had it.
    pub(super) fn begin_probation(&mut self) {
        let has_peers = self.exercise.station_count > 1;
        if let Some(keeper) = self
            .keeper
            .as_mut()
            .filter(|it| it.is_admitted && has_peers)
        {
            keeper.probation = Some(Probation {
                number: self.ledger.number,
                view: keeper.view,
                proposed: (keeper.proposed.as_ref()).map(|(view, seal)| (seal.number, *view)),
                awaits_peer: !keeper.is_alone,
                retry: Retry::NOW,
                is_reported: false,
            });
        }
    }

    pub(super) fn probation(&mut self) -> Option<&mut Probation> {
        self.keeper.as_mut()?.probation.as_mut()
    }

    /// The store lacks something that it once confirmed, so it counts as lost. A lone keeper has
    /// nobody to readmit it: it goes on from the latest seal that its peers have.
    pub fn note_store_cut_short(&mut self) {
        let has_peers = (self.start).is_some_and(|start| start.roster.0.count_ones() > 1);
        let Some(keeper) = self.keeper.as_mut().filter(|keeper| keeper.is_admitted) else {
            return;
        };
        if !keeper.is_alone {
            (keeper.is_admitted, keeper.probation) = (false, None);
            self.journal.state_changed();
        } else if let Some(probation) = keeper.probation.as_mut().filter(|it| !it.is_reported) {
            (probation.is_reported, probation.awaits_peer) = (true, has_peers);
        } else {
            return;
        }
        self.tell(Notice::StoreCutShort);
    }

    pub(super) fn ask_for_reminder(&mut self, packer: &mut Packer<'_, '_>) {
        let (now, timing) = (self.now, self.timing);
        let message = Message::Need(Need::Reminder, Urgency::Repeated);
        if let Some(it) = self.probation().filter(|it| it.retry.tries < QUESTIONS)
            && it.retry.is_due(now)
            && packer.push(&message)
        {
            it.retry.sent(now, &timing, 1 + u32::from(it.awaits_peer));
            it.retry.tries -= u8::from(it.awaits_peer);
        }
    }

    /// Ends the probation when the last answer is due. A lone keeper also catches up first.
    pub(super) fn watch_probation(&mut self) {
        let (answered, is_behind) = (self.now.back(self.timing.cycle / 2), self.is_behind());
        if let Some(keeper) = self
            .keeper
            .as_mut()
            .filter(|it| !(it.is_alone && is_behind))
        {
            (keeper.probation)
                .take_if(|it| it.retry.tries >= QUESTIONS && it.retry.is_due(answered));
        }
    }

    /// Looks for a word of this keeper's own that its store did not have.
    pub(super) fn check_memory(&mut self, message: &Message<'_>) {
        let Some((keeper, stored)) =
            (self.keeper.as_ref()).and_then(|it| Some((it, it.probation.as_ref()?)))
        else {
            return;
        };
        let is_forgotten = match message {
            Message::Commit(seal) => keeper.is_alone && seal.number > stored.number,
            Message::Vote(Vote {
                keeper: voter,
                view,
                number,
                ..
            }) => *voter == keeper.index && (*number > stored.number || *view > stored.view),
            Message::Proposal(view, seal) => {
                leader_of(*view) == keeper.index
                    && seal.number > stored.number
                    && Some((seal.number, *view)) > stored.proposed
            }
            _ => false,
        };
        if is_forgotten {
            self.note_store_cut_short();
        }
    }
}

//! Each keeper's latest vote, as far as this node has heard.

use crate::model::Tick;
use crate::sync::Vote;

#[derive(Clone, Copy)]
pub(super) struct Heard {
    pub vote: Vote,
    /// When it was news, or last came from its keeper.
    pub at: Tick,
    /// Whether to pass it on, should commits stop.
    pub relay: bool,
}

/// The last vote that came from the keeper itself. Others pass on older ones, which prove nothing.
#[derive(Clone, Copy)]
pub(super) struct Reminder {
    pub vote: Vote,
    /// Whether its keeper has asked for it.
    pub is_wanted: bool,
}

#[derive(Default)]
pub struct Votes {
    pub(super) latest: [Option<Heard>; 3],
    pub(super) reminders: [Option<Reminder>; 3],
}

impl Votes {
    pub fn iter(&self) -> impl Iterator<Item = Vote> {
        self.latest.iter().flatten().map(|heard| heard.vote)
    }

    /// This keeper's vote, if it has voted since `tick`.
    pub fn since(&self, keeper: u8, tick: Tick) -> Option<Vote> {
        let heard = self.latest[usize::from(keeper % 3)]?;
        (heard.at >= tick).then_some(heard.vote)
    }

    /// A later vote hides an earlier one, but only for `life` ticks: the later one may be the
    /// mistake of a faulty computer, and would hide that keeper for good.
    pub fn note(&mut self, vote: Vote, is_direct: bool, now: Tick, life: u32) {
        let keeper = usize::from(vote.keeper % 3);
        let reminder = &mut self.reminders[keeper];
        if is_direct || reminder.is_some_and(|it| it.vote == vote) {
            let is_wanted = false;
            *reminder = Some(Reminder { vote, is_wanted });
        }
        let slot = &mut self.latest[keeper];
        let order = |vote: &Vote| (vote.view, vote.number, vote.proposed);
        match slot {
            // Hearing a known vote second-hand means that someone else has passed it on.
            Some(known) if known.vote == vote && !is_direct => known.relay = false,
            Some(known) if order(&known.vote) > order(&vote) && now.since(known.at) <= life => {}
            _ => {
                *slot = Some(Heard {
                    vote,
                    at: now,
                    relay: true,
                })
            }
        }
    }

    pub fn restart_timers(&mut self) {
        (self.latest.iter_mut().flatten()).for_each(|heard| heard.at = Tick(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn false_vote_hides_its_keepers_true_one_only_for_its_life() {
        let vote = |view| Vote {
            keeper: 1,
            view,
            number: 7,
            hash: 0,
            proposed: None,
        };
        let mut votes = Votes::default();
        votes.note(vote(90), true, Tick(100), 50);
        let views = [150, 151].map(|now| {
            votes.note(vote(2), true, Tick(now), 50);
            votes.iter().next().unwrap().view
        });
        assert_eq!(views, [90, 2]);
    }
}

//! Each keeper's latest vote, as far as this node has heard.

use crate::model::Tick;
use crate::sync::Vote;

#[derive(Clone, Copy)]
pub(super) struct Heard {
    pub vote: Vote,
    /// When it was news, or last came from its keeper.
    pub at: Tick,
    /// Whether it has come from its keeper, and so is no other computer's mistake.
    pub is_direct: bool,
    /// Whether to pass it on, should commits stop.
    pub relay: bool,
    /// Whether its keeper has asked to be reminded of it.
    pub is_wanted: bool,
}

#[derive(Default)]
pub struct Votes(pub(super) [Option<Heard>; 3]);

impl Votes {
    pub fn iter(&self) -> impl Iterator<Item = Vote> {
        self.0.iter().flatten().map(|heard| heard.vote)
    }

    /// Whether this keeper has voted since `tick`.
    pub fn has_voted_since(&self, keeper: u8, tick: Tick) -> bool {
        self.0[usize::from(keeper % 3)].is_some_and(|heard| heard.at >= tick)
    }

    /// A later vote hides an earlier one, but only for `life` ticks: the later one may be the
    /// mistake of a faulty computer, and would hide that keeper for good.
    pub fn note(&mut self, vote: Vote, is_direct: bool, now: Tick, life: u32) {
        let slot = &mut self.0[usize::from(vote.keeper % 3)];
        let order = |vote: &Vote| (vote.view, vote.number, vote.proposed);
        match slot {
            // Hearing a known vote second-hand means that someone else has passed it on.
            Some(known) if known.vote == vote && !is_direct => {
                (known.relay, known.is_wanted) = (false, false);
            }
            Some(known) if order(&known.vote) > order(&vote) && now.since(known.at) <= life => {}
            _ => {
                *slot = Some(Heard {
                    vote,
                    at: now,
                    is_direct,
                    relay: true,
                    is_wanted: false,
                })
            }
        }
    }

    pub fn restart_timers(&mut self) {
        (self.0.iter_mut().flatten()).for_each(|heard| heard.at = Tick(0));
    }
}

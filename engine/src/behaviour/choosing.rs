//! How options are appraised, and how each kind of reasoner chooses among them.

use super::reasoner::{Lot, Numbered, OptionVerdict, Thought};
use super::{ActionStatus, Agent, Cell};
use crate::image::{Condition, Method, Reasoner, Span};
use crate::math::{Draw, Ratio};

/// The weights of 255 options can be summed in 32 bits.
const MAX_WEIGHT: Ratio = Ratio::from_int(255);

/// The option that conditions are about.
#[derive(Clone, Copy)]
struct Subject {
    /// How long it has been running, if it is.
    running_s: Option<u16>,
    /// How it last stood, and how long ago.
    history: Cell,
}

impl<'t, H: Agent> Thought<'t, '_, H> {
    /// `last` is what the reasoner ran at its last thought.
    pub(super) fn choose(&self, reasoner: &Reasoner, last: Cell) -> Option<Numbered<'t>> {
        let from = match reasoner.method {
            Method::WeightedRandom | Method::DualUtility => return self.draw(reasoner, last),
            Method::StateMachine if last.option != 0 => return self.next_state(reasoner, last),
            Method::Priority | Method::StateMachine => 0,
            Method::Sequence => last
                .option
                .saturating_add(last.stands(ActionStatus::Done).into()),
        };
        self.options_of(reasoner)
            .find(|&it| it.number >= from && self.has_weight(it, last))
    }

    /// The option's rank and weight. Unless `is_thorough`, it stops at a veto, to save questions.
    pub(super) fn appraise(
        &self,
        it: Numbered<'t>,
        last: Cell,
        is_thorough: bool,
    ) -> OptionVerdict {
        let is_running = last.option == it.number && last.status == ActionStatus::Running;
        let history = it.option.cell.map(|cell| self.memory.cell(cell));
        let subject = Subject {
            running_s: is_running.then_some(last.age_s),
            history: history.unwrap_or_default(),
        };
        let base_percent = self.pick_value(it.option.base_percent, Lot::Option.key(it.row, 0));
        let own = OptionVerdict {
            rank: it.option.rank,
            weight: from_percent(base_percent),
            ..OptionVerdict::default()
        };
        self.consider(own, it.option.considerations, subject, is_thorough)
    }

    fn has_weight(&self, it: Numbered<'t>, last: Cell) -> bool {
        self.appraise(it, last, false).weight > Ratio::ZERO
    }

    fn next_state(&self, reasoner: &Reasoner, last: Cell) -> Option<Numbered<'t>> {
        let state_at = |index: u8| self.options_of(reasoner).nth(index.into());
        let state = state_at(last.option - 1)?;
        let subject = Subject {
            running_s: Some(last.age_s),
            history: Cell { age_s: 0, ..last },
        };
        let mut ways = state.option.transitions.of(self.tables.transitions).iter();
        let next = ways.find_map(|way| {
            let verdict =
                self.consider(OptionVerdict::default(), way.considerations, subject, false);
            state_at(way.to).filter(|&to| verdict.veto.is_none() && self.has_weight(to, last))
        });
        next.or(Some(state))
    }

    /// Keeps an unfinished option that is still among the best, and draws one otherwise.
    fn draw(&self, reasoner: &Reasoner, last: Cell) -> Option<Numbered<'t>> {
        let open = || {
            self.options_of(reasoner).filter_map(|it| {
                let OptionVerdict { rank, weight, .. } = self.appraise(it, last, false);
                let rank = rank * u8::from(reasoner.method == Method::DualUtility);
                (weight > Ratio::ZERO).then_some((it, rank, weight.to_bits() as u32))
            })
        };
        let (mut best_rank, mut total, mut kept) = (0, 0, None);
        for (it, rank, weight) in open() {
            if rank > best_rank {
                (best_rank, total, kept) = (rank, 0, None);
            }
            if rank == best_rank {
                total += weight;
                let depth = self
                    .memory
                    .unfinished(reasoner)
                    .position(|n| n == it.number);
                let held = depth.map(|depth| (depth, it));
                kept = kept.into_iter().chain(held).min_by_key(|held| held.0);
            }
        }
        kept.map(|held| held.1).or_else(|| {
            let key = Lot::Reasoner.key(reasoner.options.first, self.now_s);
            let mut left = Draw::from_word(self.agent.word(key)).below(total);
            let drawn = open().filter(|it| it.1 == best_rank).find(|it| {
                let is_drawn = left < it.2;
                left = left.saturating_sub(it.2);
                is_drawn
            });
            drawn.map(|it| it.0)
        })
    }

    fn consider(
        &self,
        own: OptionVerdict,
        span: Span,
        subject: Subject,
        is_thorough: bool,
    ) -> OptionVerdict {
        let (mut verdict, mut multiplier) = (own, Ratio::ONE);
        for (index, it) in span.of(self.tables.considerations).iter().enumerate() {
            let row = span.first.wrapping_add(index as u16);
            if self.holds(&it.condition, row, subject) != it.counts_if {
                continue;
            }
            verdict.rank = verdict.rank.max(it.gives.rank);
            verdict.weight += from_percent(it.gives.base_percent);
            multiplier = multiplier * from_percent(it.gives.multiplier_percent);
            if it.gives.multiplier_percent == 0 {
                verdict.veto.get_or_insert(row);
                if !is_thorough {
                    break;
                }
            }
        }
        verdict.weight = (verdict.weight * multiplier).min(MAX_WEIGHT);
        verdict
    }

    fn holds(&self, condition: &Condition<H::Question>, row: u16, subject: Subject) -> bool {
        let Subject { running_s, history } = subject;
        let key = Lot::Consideration.key(row, 0);
        let has_lasted = |age_s: u16, time_s| {
            let key = Lot::Consideration.key(row, self.now_s.wrapping_sub(age_s.into()));
            age_s >= self.pick_value(time_s, key)
        };
        match *condition {
            Condition::After(time_s) => self.now_s >= u32::from(self.pick_value(time_s, key)),
            Condition::RunningFor(time_s) => running_s.is_some_and(|it| has_lasted(it, time_s)),
            Condition::CoolDown(time_s) => {
                running_s.is_some() || history.option == 0 || has_lasted(history.age_s, time_s)
            }
            Condition::SinceFailure(time_s) => {
                !history.stands(ActionStatus::Failed) || has_lasted(history.age_s, time_s)
            }
            Condition::Done => history.stands(ActionStatus::Done),
            Condition::Failed => history.stands(ActionStatus::Failed),
            Condition::Is(entry, value) => self.memory.read(entry) == value,
            Condition::AtLeast(entry, least) => {
                self.pick_value(least, key) <= u16::from(self.memory.read(entry))
            }
            Condition::Ask(ref question) => self.agent.sense(question, key),
        }
    }
}

pub(super) fn from_percent(percent: u16) -> Ratio {
    Ratio::from_bits(((u32::from(percent) << Ratio::FRACTION_BITS) / 100) as i32)
}

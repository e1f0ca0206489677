//! Runs a behaviour's reasoners, against any host that can answer questions and act.

use super::{ActionStatus, Agent, Cell, Memory};
use crate::image::{Behaviours, Choice, Method, Ranged, Reasoner, Step};
use crate::math::Ratio;
use crate::model::ReasonerId;

/// One thought runs at most this many reasoners, which bounds its time and its stack.
pub const REASONERS_PER_THOUGHT: u8 = 16;

/// How one option stood in one thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OptionVerdict {
    /// Its rank.
    pub rank: u8,
    /// Its weight.
    pub weight: Ratio,
    /// The row of the first consideration that ruled it out.
    pub veto: Option<u16>,
    /// If it ran: how it then stood, and the seconds since it started.
    pub ran: Option<(ActionStatus, u16)>,
    /// Whether it waits to be resumed.
    pub is_suspended: bool,
}

/// Runs `behaviour` for the thought at second `now_s`. Call it once a second.
pub fn think<H: Agent>(
    tables: &Behaviours<'_, H::Question, H::Action>,
    behaviour: ReasonerId,
    memory: Memory<'_>,
    now_s: u32,
    agent: &mut H,
) -> ActionStatus {
    think_aloud(tables, behaviour, memory, now_s, agent, &mut [])
}

/// The same thought, with a verdict on each option of each reasoner that it runs. `verdicts` has
/// the rows of the options' table.
pub fn think_aloud<H: Agent>(
    tables: &Behaviours<'_, H::Question, H::Action>,
    behaviour: ReasonerId,
    mut memory: Memory<'_>,
    now_s: u32,
    agent: &mut H,
    verdicts: &mut [Option<OptionVerdict>],
) -> ActionStatus {
    memory.age();
    verdicts.fill(None);
    let mut thought = Thought {
        tables,
        memory,
        now_s,
        agent,
        verdicts,
        fuel: REASONERS_PER_THOUGHT,
    };
    thought.reason(behaviour, false)
}

pub(super) struct Thought<'t, 'm, H: Agent> {
    pub tables: &'t Behaviours<'t, H::Question, H::Action>,
    pub memory: Memory<'m>,
    pub now_s: u32,
    pub agent: &'t mut H,
    verdicts: &'t mut [Option<OptionVerdict>],
    fuel: u8,
}

/// An option, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'t> {
    /// In its reasoner, counted from 1.
    pub number: u8,
    /// In its table.
    pub row: u16,
    pub option: &'t Choice,
}

/// The table whose row a random word is for.
#[derive(Clone, Copy)]
pub(super) enum Lot {
    Reasoner,
    Option,
    Consideration,
    Step,
}

impl Lot {
    /// A value that is keyed by when something began is the same at every thought, with no memory.
    pub fn key(self, row: u16, began_s: u32) -> u32 {
        began_s << 11 ^ u32::from(row) << 2 ^ self as u32
    }
}

impl<'t, H: Agent> Thought<'t, '_, H> {
    pub(super) fn options_of(
        &self,
        reasoner: &Reasoner,
    ) -> impl Iterator<Item = Numbered<'t>> + use<'t, H> {
        let span = reasoner.options;
        let options = span.of(self.tables.options).iter().enumerate();
        options.map(move |(index, option)| Numbered {
            number: index as u8 + 1,
            row: span.first.wrapping_add(index as u16),
            option,
        })
    }

    pub(super) fn pick_value(&self, value: Ranged, key: u32) -> u16 {
        value.pick(|| self.agent.word(key))
    }

    fn reason(&mut self, id: ReasonerId, afresh: bool) -> ActionStatus {
        let reasoner = self.tables.reasoners.get(id.index());
        let Some(reasoner) = reasoner.filter(|_| self.fuel > 0) else {
            return ActionStatus::Failed;
        };
        self.fuel -= 1;
        if afresh {
            self.memory.stack_mut(reasoner).fill(Cell::default());
        }
        if !self.verdicts.is_empty() {
            self.note_appraisals(reasoner);
        }
        let last = self.memory.cell(reasoner.cell);
        let Some(chosen) = self.choose(reasoner, last) else {
            self.memory.stack_mut(reasoner).fill(Cell::default());
            let has_ended = reasoner.method == Method::Sequence && last.option != 0;
            return if has_ended {
                ActionStatus::Done
            } else {
                ActionStatus::Failed
            };
        };
        let status = self.run(reasoner, chosen, last);
        self.conclude(reasoner, chosen, status)
    }

    fn run(&mut self, reasoner: &Reasoner, chosen: Numbered<'t>, last: Cell) -> ActionStatus {
        let Numbered { number, option, .. } = chosen;
        // A state lasts until a transition is taken, also when its actions are over.
        let stays = reasoner.method == Method::StateMachine && last.option == number;
        let starts = !stays && self.memory.switch(reasoner, number, option.suspends);
        let mut cell = self.memory.cell(reasoner.cell);
        cell.status = ActionStatus::Done;
        for (index, step) in option.steps.of(self.tables.steps).iter().enumerate() {
            let row = option.steps.first.wrapping_add(index as u16);
            let key = Lot::Step.key(row, self.now_s.wrapping_sub(cell.age_s.into()));
            cell.status = cell.status.max(self.step(step, key, cell.age_s, starts));
        }
        self.memory.store(reasoner.cell, cell);
        if let Some(history) = option.cell {
            self.memory.store(history, Cell { age_s: 0, ..cell });
        }
        if !self.verdicts.is_empty() {
            self.note_run(reasoner, cell);
        }
        cell.status
    }

    fn step(&mut self, step: &Step<H::Action>, key: u32, age_s: u16, starts: bool) -> ActionStatus {
        match *step {
            Step::Act(ref action) => return self.agent.act(action, key, starts),
            Step::Reason(inner) => return self.reason(inner, starts),
            Step::Wait(time_s) if age_s < self.pick_value(time_s, key) => {
                return ActionStatus::Running;
            }
            Step::Set(entry, value) if starts => {
                self.memory.write(entry, self.pick_value(value, key));
            }
            Step::Add(entry, value) if starts => {
                let before = self.memory.read(entry).into();
                let sum = self.pick_value(value, key).saturating_add(before);
                self.memory.write(entry, sum);
            }
            Step::Wait(_) | Step::Set(..) | Step::Add(..) => {}
        }
        ActionStatus::Done
    }

    /// How the reasoner stands, now that its option stands so.
    fn conclude(
        &mut self,
        reasoner: &Reasoner,
        chosen: Numbered<'t>,
        status: ActionStatus,
    ) -> ActionStatus {
        let has_more = chosen.number < reasoner.options.count;
        match (reasoner.method, status) {
            (_, ActionStatus::Running) => status,
            (Method::StateMachine, _) if chosen.option.transitions.count > 0 => {
                ActionStatus::Running
            }
            (Method::Sequence, ActionStatus::Done) if has_more => ActionStatus::Running,
            (Method::Sequence, _) => {
                self.memory.store(reasoner.cell, Cell::default());
                status
            }
            _ => status,
        }
    }

    fn note_appraisals(&mut self, reasoner: &Reasoner) {
        let last = self.memory.cell(reasoner.cell);
        for it in self.options_of(reasoner) {
            let verdict = self.appraise(it, last, true);
            if let Some(slot) = self.verdicts.get_mut(usize::from(it.row)) {
                *slot = Some(verdict);
            }
        }
    }

    fn note_run(&mut self, reasoner: &Reasoner, cell: Cell) {
        for it in self.options_of(reasoner) {
            let is_unfinished = self.memory.unfinished(reasoner).any(|n| n == it.number);
            if let Some(Some(verdict)) = self.verdicts.get_mut(usize::from(it.row)) {
                verdict.ran = (it.number == cell.option).then_some((cell.status, cell.age_s));
                verdict.is_suspended = is_unfinished && verdict.ran.is_none();
            }
        }
    }
}

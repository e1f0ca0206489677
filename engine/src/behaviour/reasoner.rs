//! Runs a behaviour's reasoners, against any host that can answer questions and act.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Appraisal, Behaviours, Choice, Condition, Method, Reasoner, Step};
use crate::math::{Draw, Ratio};
use crate::model::ReasonerId;

/// One thought runs at most this many reasoners, which bounds its time and its stack.
pub const REASONERS_PER_THOUGHT: u8 = 16;

/// How an action stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It has nothing left to do.
    Done,
    /// It goes on.
    Running,
    /// It cannot be done.
    Failed,
}

/// The sense and act interface: all that a reasoner knows of its host.
pub trait Agent {
    /// What considerations can ask.
    type Question;
    /// What options can do.
    type Action;

    /// Answers a question.
    fn sense(&self, question: &Self::Question) -> bool;

    /// Does an action until the next thought, which asks again if it is to go on.
    fn act(&mut self, action: &Self::Action) -> Status;

    /// The draw for this counter: the same whenever the counter is.
    fn draw(&self, counter: u32) -> Draw;
}

/// A piece of a thinker's memory, for one reasoner or one option's timer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Cell {
    /// The option that is running, counted from 1. In a timer, 1 once the option has run.
    running: u8,
    /// The option to resume, counted from 1.
    suspended: u8,
    /// The seconds since the option started. In a timer, since it last ran.
    age_s: u16,
}

/// Runs `behaviour` for the thought at second `now_s`. Call it once a second, with the same
/// `cells`: as many as [`Behaviours::cells_needed`], blank at first.
pub fn think<H: Agent>(
    tables: &Behaviours<'_, H::Question, H::Action>,
    behaviour: ReasonerId,
    cells: &mut [Cell],
    now_s: u32,
    agent: &mut H,
) -> Status {
    for cell in cells.iter_mut().filter(|cell| cell.running != 0) {
        cell.age_s = cell.age_s.saturating_add(1);
    }
    let mut thought = Thought {
        tables,
        cells,
        now_s,
        agent,
        fuel: REASONERS_PER_THOUGHT,
    };
    thought.reason(behaviour, false)
}

struct Thought<'t, H: Agent> {
    tables: &'t Behaviours<'t, H::Question, H::Action>,
    cells: &'t mut [Cell],
    now_s: u32,
    agent: &'t mut H,
    fuel: u8,
}

/// An option with its number, counted from 1.
type Numbered<'t> = (u8, &'t Choice);

impl<'t, H: Agent> Thought<'t, H> {
    fn reason(&mut self, id: ReasonerId, afresh: bool) -> Status {
        let Some(reasoner) = self
            .tables
            .reasoners
            .get(id.index())
            .filter(|_| self.fuel > 0)
        else {
            return Status::Failed;
        };
        self.fuel -= 1;
        let mut cell = if afresh {
            Cell::default()
        } else {
            self.cell(reasoner.cell)
        };
        let status = self.run_reasoner(reasoner, &mut cell);
        self.store(reasoner.cell, cell);
        status
    }

    fn run_reasoner(&mut self, reasoner: &Reasoner, cell: &mut Cell) -> Status {
        let Some((number, option)) = self.pick(reasoner, cell) else {
            *cell = Cell::default();
            return Status::Failed;
        };
        let starts = number != cell.running && number != cell.suspended;
        if number != cell.running {
            let interrupted = if cell.running == 0 {
                cell.suspended
            } else {
                cell.running
            };
            *cell = Cell {
                running: number,
                suspended: if option.suspends && starts {
                    interrupted
                } else {
                    0
                },
                age_s: 0,
            };
        }
        let status = self.run_option(option, reasoner.cell, cell.age_s, starts);
        if status == Status::Running {
            return status;
        }
        cell.running = 0;
        if reasoner.method != Method::Sequence {
            return status;
        }
        // Between its options, a sequence keeps its place as the one that it has finished.
        let goes_on = status == Status::Done && number < reasoner.options.count;
        cell.suspended = if goes_on { number } else { 0 };
        if goes_on { Status::Running } else { status }
    }

    fn run_option(&mut self, option: &Choice, salt: u8, age_s: u16, starts: bool) -> Status {
        if let Some(timer) = option.cell {
            let has_run = Cell {
                running: 1,
                ..Cell::default()
            };
            self.store(timer, has_run);
        }
        let mut status = Status::Done;
        for step in option.steps.of(self.tables.steps) {
            status = status.max(match step {
                Step::Act(action) => self.agent.act(action),
                Step::Reason(inner) => self.reason(*inner, starts),
                &Step::Wait { least_s, most_s } => {
                    // Keyed by when the option started, so every thought draws the same time.
                    let draw = self.draw(self.now_s.wrapping_sub(age_s.into()), salt, true);
                    let extra_s = draw.below(u32::from(most_s.saturating_sub(least_s)) + 1);
                    let is_over = u32::from(age_s) >= u32::from(least_s) + extra_s;
                    if is_over {
                        Status::Done
                    } else {
                        Status::Running
                    }
                }
            });
        }
        status
    }

    fn pick(&self, reasoner: &Reasoner, cell: &Cell) -> Option<Numbered<'t>> {
        let options = (1..=u8::MAX).zip(reasoner.options.of(self.tables.options));
        let mut open = options
            .map(|option| (option, self.appraise(option.1, option.0 == cell.running)))
            .filter(|(_, (_, weight))| *weight > 0);
        let best_rank = match reasoner.method {
            Method::Priority => return open.next().map(|(option, _)| option),
            Method::Sequence => {
                let from = cell.running.max(cell.suspended.saturating_add(1));
                return open
                    .map(|(option, _)| option)
                    .find(|option| option.0 >= from);
            }
            Method::WeightedRandom => 0,
            Method::DualUtility => open.clone().map(|(_, (rank, _))| rank).max()?,
        };
        let mut best = open.filter(|(_, (rank, _))| *rank >= best_rank);
        let held = |number: u8| best.clone().find(|(option, _)| option.0 == number);
        let kept = held(cell.running).or_else(|| held(cell.suspended));
        let drawn = kept.or_else(|| {
            let total = best.clone().map(|(_, (_, weight))| weight).sum();
            let mut left = self.draw(self.now_s, reasoner.cell, false).below(total);
            best.find(|(_, (_, weight))| {
                let is_drawn = left < *weight;
                left = left.saturating_sub(*weight);
                is_drawn
            })
        });
        drawn.map(|(option, _)| option)
    }

    /// The option's rank and weight. The weight is small enough for 255 of them to be summed.
    fn appraise(&self, option: &Choice, is_running: bool) -> (u8, u32) {
        let mut total = Appraisal::NEUTRAL;
        for consideration in option.considerations.of(self.tables.considerations) {
            let holds = match &consideration.condition {
                Condition::Always => true,
                Condition::Ask(question) => self.agent.sense(question),
                Condition::CoolDown(least_s) => {
                    let timer = option.cell.map(|cell| self.cell(cell)).unwrap_or_default();
                    is_running || timer.running == 0 || timer.age_s >= *least_s
                }
            };
            let given = if holds {
                consideration.then
            } else {
                consideration.otherwise
            };
            total.rank = total.rank.max(given.rank);
            total.base += given.base;
            total.multiplier = total.multiplier * given.multiplier;
        }
        let base = if option.considerations.count == 0 {
            Ratio::ONE
        } else {
            total.base
        };
        let weight = (base * total.multiplier).clamp(Ratio::ZERO, Ratio::from_int(255));
        (total.rank, weight.to_bits() as u32)
    }

    fn draw(&self, second: u32, cell: u8, is_wait: bool) -> Draw {
        self.agent
            .draw(second << 9 | u32::from(cell) << 1 | u32::from(is_wait))
    }

    fn cell(&self, index: u8) -> Cell {
        self.cells
            .get(usize::from(index))
            .copied()
            .unwrap_or_default()
    }

    fn store(&mut self, index: u8, cell: Cell) {
        if let Some(slot) = self.cells.get_mut(usize::from(index)) {
            *slot = cell;
        }
    }
}

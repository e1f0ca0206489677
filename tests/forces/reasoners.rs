//! The reasoners, run by a host that is not the world and has questions and actions of its own.

use spm_engine::behaviour::{Agent, Cell, Status, think};
use spm_engine::image::{
    Appraisal, Behaviours, Choice, Condition, Consideration, Method, Reasoner, Span, Step,
};
use spm_engine::math::{Draw, Ratio};
use spm_engine::model::ReasonerId;

/// Hears a bell at some seconds, and writes letters.
struct Scribe {
    hears_bell: bool,
    page: String,
}

impl Agent for Scribe {
    type Question = ();
    type Action = char;

    fn sense(&self, (): &()) -> bool {
        self.hears_bell
    }

    fn act(&mut self, letter: &char) -> Status {
        self.page.push(*letter);
        Status::Done
    }

    fn draw(&self, counter: u32) -> Draw {
        Draw::keyed(1, 0, 0, counter)
    }
}

#[derive(Default)]
struct Tables {
    reasoners: Vec<Reasoner>,
    options: Vec<Choice>,
    considerations: Vec<Consideration<()>>,
    steps: Vec<Step<char>>,
}

fn append<T: Clone>(table: &mut Vec<T>, rows: &[T]) -> Span {
    table.extend_from_slice(rows);
    Span {
        first: (table.len() - rows.len()) as u16,
        count: rows.len() as u8,
    }
}

/// Gives this rank and weight while the condition holds, and no weight otherwise.
fn worth(condition: Condition<()>, rank: u8, weight: i32) -> Consideration<()> {
    Consideration {
        condition,
        then: Appraisal {
            rank,
            base: Ratio::from_int(weight),
            ..Appraisal::NEUTRAL
        },
        otherwise: Appraisal::VETO,
    }
}

fn wait(least_s: u16, most_s: u16) -> Step<char> {
    Step::Wait { least_s, most_s }
}

impl Tables {
    fn option(&mut self, considerations: &[Consideration<()>], steps: &[Step<char>]) -> Choice {
        Choice {
            considerations: append(&mut self.considerations, considerations),
            steps: append(&mut self.steps, steps),
            suspends: false,
            cell: None,
        }
    }

    fn reasoner(&mut self, method: Method, options: &[Choice]) -> ReasonerId {
        let (options, cell) = (
            append(&mut self.options, options),
            self.reasoners.len() as u8,
        );
        self.reasoners.push(Reasoner {
            method,
            options,
            cell,
        });
        ReasonerId(cell.into())
    }

    fn play(&self, behaviour: ReasonerId, seconds: u32, bells: &[u32]) -> String {
        let tables = Behaviours {
            reasoners: &self.reasoners,
            options: &self.options,
            considerations: &self.considerations,
            steps: &self.steps,
        };
        let mut cells = vec![Cell::default(); tables.cells_needed()];
        let mut scribe = Scribe {
            hears_bell: false,
            page: String::new(),
        };
        for now_s in 0..seconds {
            scribe.hears_bell = bells.contains(&now_s);
            think(&tables, behaviour, &mut cells, now_s, &mut scribe);
        }
        scribe.page
    }
}

#[test]
fn interrupted_sequence_starts_again_unless_it_was_suspended() {
    let pages = [false, true].map(|suspends| {
        let mut tables = Tables::default();
        let letters = ['a', 'b', 'c', 'd'].map(|letter| tables.option(&[], &[Step::Act(letter)]));
        let sequence = tables.reasoner(Method::Sequence, &letters);
        let alarm = tables.option(&[worth(Condition::Ask(()), 0, 1)], &[Step::Act('!')]);
        let work = tables.option(&[], &[Step::Reason(sequence)]);
        let root = tables.reasoner(Method::Priority, &[Choice { suspends, ..alarm }, work]);
        tables.play(root, 9, &[2, 3])
    });
    assert_eq!(pages, ["ab!!abcda", "ab!!cdabc"]);
}

#[test]
fn option_runs_for_its_wait_and_then_cools_down() {
    let mut tables = Tables::default();
    let rest = tables.option(
        &[worth(Condition::CoolDown(4), 0, 1)],
        &[Step::Act('z'), wait(2, 2)],
    );
    let work = tables.option(&[], &[Step::Act('w')]);
    let root = tables.reasoner(
        Method::Priority,
        &[
            Choice {
                cell: Some(1),
                ..rest
            },
            work,
        ],
    );
    assert_eq!(tables.play(root, 12, &[]), "zzzwwwzzzwww");
}

#[test]
fn ranged_wait_takes_every_length_in_its_range() {
    let mut tables = Tables::default();
    let options = [
        tables.option(&[], &[Step::Act('z'), wait(2, 4)]),
        tables.option(&[], &[Step::Act(' ')]),
    ];
    let root = tables.reasoner(Method::Sequence, &options);
    let page = tables.play(root, 300, &[]);
    let lengths: std::collections::BTreeSet<_> = page.rsplit(' ').skip(1).map(str::len).collect();
    assert_eq!(Vec::from_iter(lengths), [3, 4, 5]);
}

#[test]
fn draws_follow_the_weights_and_dual_utility_keeps_to_the_best_rank() {
    let counts = [Method::WeightedRandom, Method::DualUtility].map(|method| {
        let mut tables = Tables::default();
        let options = [('a', 2, 1), ('b', 2, 3), ('c', 1, 4)].map(|(letter, rank, weight)| {
            tables.option(
                &[worth(Condition::Always, rank, weight)],
                &[Step::Act(letter)],
            )
        });
        let root = tables.reasoner(method, &options);
        let page = tables.play(root, 8000, &[]);
        ['a', 'b', 'c'].map(|letter| (page.matches(letter).count() + 125) / 250 * 250)
    });
    assert_eq!(counts, [[1000, 3000, 4000], [2000, 6000, 0]]);
}

#[test]
fn reasoner_that_runs_itself_ends_its_thought() {
    let mut tables = Tables::default();
    let again = Step::Reason(ReasonerId(0));
    let option = tables.option(&[], &[Step::Act('x'), again, again]);
    let root = tables.reasoner(Method::Priority, &[option]);
    assert_eq!(tables.play(root, 1, &[]).len(), 16);
}

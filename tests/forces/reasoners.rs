//! The reasoners, run by a host that is not the world and has questions and actions of its own.

use std::collections::BTreeSet;

use spm_compiler::behaviour::{self, Additions, Word};
use spm_engine::image::{Act, Question};
use spm_engine::math::Draw;
use spm_engine::reasoning::*;

/// Hears a bell at some seconds, and writes letters. It cannot write `?`.
#[derive(Default)]
struct Scribe {
    seed: u32,
    hears_bell: bool,
    page: String,
    cells: Vec<Cell>,
    board: Blackboard,
}

impl Agent for Scribe {
    type Question = Word<Question>;
    type Action = Word<Act>;

    fn sense(&self, _: &Self::Question, _: u32) -> bool {
        self.hears_bell
    }

    fn act(&mut self, action: &Self::Action, _: u32, _: bool) -> ActionStatus {
        let Word::Added { value, .. } = action else {
            return ActionStatus::Failed;
        };
        self.page += value;
        match value.as_str() {
            "?" => ActionStatus::Failed,
            _ => ActionStatus::Done,
        }
    }

    fn word(&self, key: u32) -> u32 {
        Draw::keyed(self.seed, 0, 0, key).word()
    }
}

/// The pages of scribes who share a blackboard. Only the first hears the bell.
fn pages(text: &str, count: u32, seconds: u32, bells: &[u32]) -> Vec<String> {
    let additions = Additions {
        conditions: &["bell"],
        actions: &["write"],
    };
    let (compiled, root) = behaviour::Behaviours::for_host(text, additions).unwrap();
    let (tables, shared) = (compiled.tables(), &mut Blackboard::default());
    let mut scribes = Vec::from_iter((0..count).map(|seed| Scribe {
        seed,
        cells: vec![Cell::default(); tables.cells_needed()],
        ..Scribe::default()
    }));
    for now_s in 0..seconds {
        scribes[0].hears_bell = bells.contains(&now_s);
        for scribe in &mut scribes {
            let (mut cells, mut board) = (scribe.cells.clone(), scribe.board);
            let (own, kept) = (&mut board, &mut cells);
            let memory = Memory {
                cells: kept,
                own,
                shared,
            };
            think(&tables, root, memory, now_s, scribe);
            (scribe.cells, scribe.board) = (cells, board);
        }
    }
    scribes.into_iter().map(|scribe| scribe.page).collect()
}

fn page(text: &str, seconds: u32, bells: &[u32]) -> String {
    pages(text, 1, seconds, bells).remove(0)
}

/// A sequence, written in place, with one option for each letter.
fn spell(letters: &str) -> String {
    let options = letters.chars().map(|it| format!("{{ do.write = '{it}' }}"));
    let options = Vec::from_iter(options).join(", ");
    format!("{{ reasoner = 'sequence', option = [{options}] }}")
}

#[test]
fn interrupted_sequence_starts_again_unless_it_was_suspended() {
    let pages = [false, true].map(|suspends| {
        let text = format!(
            "option = [{{ when.bell = true, suspends = {suspends}, do.write = '!' }}, {{ do.run = {} }}]",
            spell("abcd")
        );
        page(&text, 9, &[2, 3])
    });
    assert_eq!(pages, ["ab!!abcda", "ab!!cdabc"]);
}

#[test]
fn option_that_suspended_another_can_be_suspended_in_its_turn() {
    let text = format!(
        "option = [
          {{ when.bell = true, suspends = true, do.write = '!' }},
          {{ when = {{ after = '2s', done = false }}, suspends = true, do.run = {} }},
          {{ do.run = {} }}]",
        spell("XYZ"),
        spell("abcd")
    );
    assert_eq!(page(&text, 10, &[3]), "abX!YZcdab");
}

#[test]
fn sequence_passes_over_what_is_ruled_out_and_starts_again_after_a_failure() {
    let text = "reasoner = 'sequence'
        option = [{ do.write = 'a' }, { when.bell = true, do.write = '?' }, { do.write = 'b' }]";
    assert_eq!(page(text, 6, &[3]), "aba?ab");
}

#[test]
fn option_runs_for_its_wait_and_then_cools_down() {
    let text = "option = [
        { when.cool_down = '4s', do = { write = 'z', wait = '2s' } }, { do.write = 'w' }]";
    assert_eq!(page(text, 12, &[]), "zzzwwwzzzwww");
}

#[test]
fn failed_option_is_not_tried_again_at_once() {
    let text = "option = [{ when.since_failure = '3s', do.write = '?' }, { do.write = 'w' }]";
    assert_eq!(page(text, 7, &[]), "?ww?ww?");
}

#[test]
fn ranged_times_take_every_length_in_their_ranges() {
    let waits = "reasoner = 'sequence'
        option = [{ do = { write = 'z', wait = '2s..4s' } }, { do.write = ' ' }]";
    let cools = "option = [{ when.cool_down = '4s..6s', do.write = ' ' }, { do.write = 'z' }]";
    for text in [waits, cools] {
        let page = page(text, 300, &[]);
        let lengths = BTreeSet::from_iter(page.trim_start().rsplit(' ').skip(1).map(str::len));
        assert_eq!(Vec::from_iter(lengths), [3, 4, 5]);
    }
}

#[test]
fn each_thinker_draws_its_own_ranged_count_and_keeps_it() {
    let text = "option = [
        { when.at_least.lines = '3..5', do.write = '.' }, { do = { write = 'x', add.lines = 1 } }]";
    let pages = BTreeSet::from_iter(pages(text, 30, 8, &[]));
    assert_eq!(Vec::from_iter(pages), ["xxx.....", "xxxx....", "xxxxx..."]);
}

#[test]
fn unit_blackboard_is_shared_and_a_thinkers_own_is_not() {
    let pages = ["alarm", "unit.alarm"].map(|entry| {
        let text = format!(
            "option = [
              {{ when.bell = true, do = {{ write = '!', set.{entry} = 1 }} }},
              {{ when.is.{entry} = 1, do.write = 'A' }},
              {{ do.write = '.' }}]"
        );
        pages(&text, 2, 4, &[1]).join(" ")
    });
    assert_eq!(pages, [".!AA ....", ".!AA .AAA"]);
}

#[test]
fn state_lasts_until_a_transition_is_open() {
    let text = "reasoner = 'state-machine'
        [[option]]
        name = 'idle'
        do.write = '.'
        next = { to = 'busy', when.bell = true }
        [[option]]
        name = 'busy'
        do = { write = 'b', wait = '2s' }
        next = [{ to = 'stuck', when.bell = true }, { to = 'rest', when.done = true }]
        [[option]]
        name = 'stuck'
        do.write = '?'
        next = { to = 'rest', when.failed = true }
        [[option]]
        name = 'rest'
        do.write = 'z'
        next = { to = 'idle', when.running_for = '2s' }";
    assert_eq!(page(text, 16, &[2, 9, 10]), "..bbbzz..b?zz...");
}

#[test]
fn draws_follow_the_weights_and_dual_utility_keeps_to_the_best_rank() {
    let counts = ["weighted-random", "dual-utility"].map(|method| {
        let text = format!(
            "reasoner = '{method}'
            option = [
              {{ rank = 2, do.write = 'a' }},
              {{ weight = 0.5, consider = {{ if.bell = true, rank = 2, base = 1, multiplier = 2 }}, do.write = 'b' }},
              {{ rank = 1, weight = 4, do.write = 'c' }}]"
        );
        let page = page(&text, 8000, &Vec::from_iter(0..8000));
        ['a', 'b', 'c'].map(|letter| (page.matches(letter).count() + 125) / 250 * 250)
    });
    assert_eq!(counts, [[1000, 3000, 4000], [2000, 6000, 0]]);
}

#[test]
fn dual_utility_keeps_its_option_until_it_is_outranked_and_then_resumes_it() {
    let text = format!(
        "reasoner = 'dual-utility'
        option = [{{ do.run = {} }}, {{ do.run = {} }},
          {{ rank = 1, any.bell = true, suspends = true, do.write = '!' }}]",
        spell("abc"),
        spell("xyz")
    );
    let pages = BTreeSet::from_iter(
        (0..20).map(|skip| page(&text, skip * 3 + 4, &[skip * 3 + 2]).split_off(skip as usize * 3)),
    );
    assert_eq!(Vec::from_iter(pages), ["ab!c", "xy!z"]);
}

#[test]
fn reasoner_that_runs_itself_ends_its_thought() {
    let additions = Additions {
        actions: &["write"],
        ..Additions::default()
    };
    let text = "option.do = [{ write = 'x' }, { wait = '1s' }, { wait = '1s' }]";
    let (compiled, root) = behaviour::Behaviours::for_host(text, additions).unwrap();
    let mut steps = compiled.tables().steps.to_vec();
    steps[1..].fill(Step::Reason(root));
    let tables = Behaviours {
        steps: &steps,
        ..compiled.tables()
    };
    let (mut scribe, [own, shared]) = (Scribe::default(), &mut [Blackboard::default(); 2]);
    let cells = &mut [Cell::default()];
    think(&tables, root, Memory { cells, own, shared }, 0, &mut scribe);
    assert_eq!(scribe.page.len(), 16);
}

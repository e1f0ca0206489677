//! Considerations, the conditions that every host has, and the names on the blackboards.

use spm_base::spelling::suggest;
use spm_engine::behaviour::Blackboard;
use spm_engine::image::{Appraisal, Condition, Consideration, Entry, Question, Ranged};

use super::builder::Builder;
use super::extensions::Role;
use super::vocabulary::QUESTIONS;
use super::{Word, ranged};
use crate::document::{Table, Value};

pub const CONDITIONS: &[&str] = &[
    "after",
    "running_for",
    "cool_down",
    "since_failure",
    "done",
    "failed",
    "is",
    "at_least",
];

/// A consideration, and how it was written.
pub type Labelled = (Consideration<Word<Question>>, String);

/// A condition, and whether it is meant to hold or not to.
type Test = (Condition<Word<Question>>, bool);

/// Whether it needs to know how its option last ran.
pub fn asks_history<Q>(consideration: &Consideration<Q>) -> bool {
    use Condition::{CoolDown, Done, Failed, SinceFailure};
    matches!(
        consideration.condition,
        CoolDown(_) | SinceFailure(_) | Done | Failed
    )
}

impl Builder<'_> {
    /// What rules an option or a transition out.
    pub fn vetoes(&mut self, table: Table<'_>) -> Vec<Labelled> {
        let mut all = self.each(table.items("when"), "when", false, Appraisal::VETO);
        all.extend(self.each(table.items("unless"), "unless", true, Appraisal::VETO));
        all
    }

    /// What else bears on an option. Conditions under `any` take over its own weight.
    pub fn weighings(&mut self, option: Table<'_>, base_percent: &mut Ranged) -> Vec<Labelled> {
        let mut all = Vec::new();
        if let Some(any) = option.get("any") {
            let cause = "an option with `any` cannot have a range as its `weight`";
            any.require(base_percent.least == base_percent.most, cause);
            let gives = Appraisal {
                rank: 0,
                base_percent: base_percent.least,
                multiplier_percent: 100,
            };
            *base_percent = Ranged::exactly(0);
            all = self.each(any.items(), "any", true, gives);
        }
        for value in option.items("consider") {
            all.extend(self.weighing(value).unwrap_or_default());
        }
        all
    }

    fn weighing(&mut self, value: &Value) -> Option<Vec<Labelled>> {
        let table = value.table(&["if", "rank", "base", "multiplier"])?;
        let gives = Appraisal {
            rank: table.or("rank", 0, |value| value.whole(0..=255)),
            base_percent: table.or("base", 0, ranged::factor),
            multiplier_percent: table.or("multiplier", 100, ranged::factor),
        };
        let condition = table.need("if")?;
        let is_single = condition.entries()?.len() == 1;
        condition.require(is_single, "expected exactly one condition")?;
        Some(self.each(condition.items(), "if", true, gives))
    }

    /// A consideration for each condition, which counts while that is or is not `met`.
    fn each(&mut self, tables: &[Value], role: &str, met: bool, gives: Appraisal) -> Vec<Labelled> {
        let mut all = Vec::new();
        for (key, value) in tables.iter().filter_map(Value::entries).flatten() {
            for (condition, holds) in self.tests(key, value).unwrap_or_default() {
                let consideration = Consideration {
                    condition,
                    counts_if: holds == met,
                    gives,
                };
                all.push((consideration, format!("{role} {key} = {value}")));
            }
        }
        all
    }

    fn tests(&mut self, key: &Value, value: &Value) -> Option<Vec<Test>> {
        let time = || ranged::time(value, u16::MAX);
        let test = match key.text()? {
            "after" => (Condition::After(time()?), true),
            "running_for" => (Condition::RunningFor(time()?), true),
            "cool_down" => (Condition::CoolDown(time()?), true),
            "since_failure" => (Condition::SinceFailure(time()?), true),
            "done" => (Condition::Done, value.flag()?),
            "failed" => (Condition::Failed, value.flag()?),
            "is" => {
                let test = |entry, value: &Value| Some(Condition::Is(entry, value.whole(0..=255)?));
                return Some(self.boards.reads(value, test));
            }
            "at_least" => {
                let test =
                    |entry, value: &Value| Some(Condition::AtLeast(entry, ranged::count(value)?));
                return Some(self.boards.reads(value, test));
            }
            _ => self.asked(key, value)?,
        };
        Some(vec![test])
    }

    fn asked(&mut self, key: &Value, value: &Value) -> Option<Test> {
        let (name, added) = (key.text()?, self.tables.additions.conditions);
        if let Some(&key) = added.iter().find(|&&it| it == name) {
            let value = value.to_string();
            Some((Condition::Ask(Word::Added { key, value }), true))
        } else if QUESTIONS.contains(&name) {
            let (question, holds) = self.question(name, value)?;
            Some((Condition::Ask(Word::Standard(question)), holds))
        } else if self.library.extensions.has(Role::Condition, name) {
            let extensions = &mut self.library.extensions;
            let (row, holds) = extensions.usage(Role::Condition, name, value, self.names)?;
            Some((
                Condition::Ask(Word::Standard(Question::Extension(row))),
                holds,
            ))
        } else {
            let declared = self.library.extensions.words(Role::Condition);
            key.unknown(
                "condition",
                [&declared, CONDITIONS, QUESTIONS, added].concat(),
            )
        }
    }
}

/// The entries that one behaviour uses: on its own blackboard, and on its unit's.
#[derive(Default)]
pub struct Boards([Vec<EntryUse>; 2]);

struct EntryUse {
    /// Where it is first named.
    key: Value,
    is_written: bool,
}

impl Boards {
    pub fn writes<T>(&mut self, table: &Value, step: fn(Entry, Ranged) -> T) -> Vec<T> {
        let entries = self.entries(table, true).into_iter();
        let write = |(entry, value)| Some(step(entry, ranged::count(value)?));
        entries.filter_map(write).collect()
    }

    fn reads(
        &mut self,
        table: &Value,
        test: impl Fn(Entry, &Value) -> Option<Condition<Word<Question>>>,
    ) -> Vec<Test> {
        let entries = self.entries(table, false).into_iter();
        let read = |(entry, value)| Some((test(entry, value)?, true));
        entries.filter_map(read).collect()
    }

    /// The names of the entries. One that nothing writes is a slip, since it would stay zero.
    pub fn finish(self) -> [Vec<String>; 2] {
        self.0.map(|uses| {
            for EntryUse { key, .. } in uses.iter().filter(|it| !it.is_written) {
                let written = uses.iter().filter(|it| it.is_written);
                let help = suggest(&key.to_string(), written.filter_map(|it| it.key.as_text()));
                key.fail_with::<()>(format!("nothing sets `{key}` or adds to it"), help);
            }
            uses.iter().map(|it| it.key.to_string()).collect()
        })
    }

    /// `NAME = value` is about the thinker's own blackboard, and `unit.NAME = value` its unit's.
    fn entries<'v>(&mut self, table: &'v Value, writes: bool) -> Vec<(Entry, &'v Value)> {
        let mut all = Vec::new();
        for (key, value) in table.entries().unwrap_or_default() {
            if key.as_text() != Some("unit") {
                all.extend(self.index(0, key, writes).map(|it| (Entry::Own(it), value)));
                continue;
            }
            for (key, value) in value.entries().unwrap_or_default() {
                let index = self.index(1, key, writes);
                all.extend(index.map(|it| (Entry::Shared(it), value)));
            }
        }
        all
    }

    fn index(&mut self, board: usize, key: &Value, writes: bool) -> Option<u8> {
        let (uses, name) = (&mut self.0[board], key.name()?);
        let known = uses.iter().position(|it| it.key.as_text() == Some(name));
        let index = known.unwrap_or(uses.len());
        let cause = format!("a blackboard has at most {} entries", Blackboard::ENTRIES);
        key.require(index < Blackboard::ENTRIES, cause)?;
        if known.is_none() {
            uses.push(EntryUse {
                key: key.clone(),
                is_written: false,
            });
        }
        uses[index].is_written |= writes;
        Some(index as u8)
    }
}

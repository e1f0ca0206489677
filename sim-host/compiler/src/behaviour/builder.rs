//! Compiles one behaviour. Those that it runs are copied in, so that each use has its own cells.

use spm_base::sections::METHODS;
use spm_engine::behaviour::REASONERS_PER_THOUGHT;
use spm_engine::image::{Act, Choice, Drills, Method, Ranged, Reasoner, Span, Step, Transition};
use spm_engine::model::ReasonerId;
use spm_scenarios::Kind;

use super::considerations::{Boards, Labelled, asks_history};
use super::definition::{Definition, OPTION_KEYS, find_option, name_of};
use super::extensions::Role;
use super::vocabulary::{ACTIONS, BehaviourNames, drills};
use super::{Behaviours, Word, ranged};
use crate::document::{Table, Value};
use crate::sources::Library;
use crate::writer::append;

pub const STEPS: &[&str] = &["wait", "set", "add", "run"];

pub struct Builder<'b> {
    pub tables: &'b mut Behaviours,
    pub names: BehaviourNames<'b>,
    pub boards: Boards,
    pub library: &'b mut Library,
    /// The named behaviours that are being compiled, outermost first.
    within: Vec<String>,
    reasoner_count: u8,
    /// The first cell that no reasoner which can run at the same time has taken.
    free_cell: usize,
}

impl<'b> Builder<'b> {
    pub fn new(
        tables: &'b mut Behaviours,
        library: &'b mut Library,
        names: BehaviourNames<'b>,
    ) -> Self {
        Self {
            tables,
            names,
            boards: Boards::default(),
            library,
            within: Vec::new(),
            reasoner_count: 0,
            free_cell: 0,
        }
    }

    /// Compiles the behaviour that `value` names or is.
    pub fn outermost(mut self, value: &Value, with: Option<&Value>) -> Option<ReasonerId> {
        let first_option = self.tables.options.len();
        let id = self.behaviour(value, with)?;
        // An option's history outlives its reasoner's runs, so it cannot share a cell.
        let options = self.tables.options[first_option..].iter_mut();
        for cell in options.filter_map(|option| option.cell.as_mut()) {
            *cell = self.free_cell as u8;
            self.free_cell += 1;
        }
        let cause = "a behaviour can remember at most 255 reasoners, suspensions and options";
        value.require(self.free_cell <= 255, cause)?;
        self.tables
            .labels
            .entries
            .insert(id.0, self.boards.finish());
        Some(id)
    }

    fn behaviour(&mut self, value: &Value, with: Option<&Value>) -> Option<ReasonerId> {
        let Some(name) = value.as_text() else {
            return self.reasoner(None, value, with);
        };
        let chain = self.within.join(" -> ");
        let cause = format!("a behaviour cannot run itself: {chain} -> {name}");
        value.require(self.within.iter().all(|outer| outer != name), cause)?;
        let table = self.library.find(Kind::Behaviour, value)?;
        self.within.push(name.to_owned());
        let id = self.reasoner(Some(name), &table, with);
        self.within.pop();
        id
    }

    fn reasoner(
        &mut self,
        name: Option<&str>,
        value: &Value,
        with: Option<&Value>,
    ) -> Option<ReasonerId> {
        let cause = format!(
            "a behaviour can have at most {REASONERS_PER_THOUGHT} reasoners, with those that it runs"
        );
        value.require(self.reasoner_count < REASONERS_PER_THOUGHT, cause)?;
        self.reasoner_count += 1;
        let definition = Definition::read(name, value, with, self.library)?;
        let method = definition.method.as_ref();
        let method = method.map_or(Some(Method::Priority), |it| it.choice("reasoner", METHODS))?;
        let suspensions = definition.options.iter().filter(|it| suspends(it)).count();
        let cell = self.free_cell;
        self.free_cell += 1 + suspensions;
        let own_drills = definition.drills.as_ref().map(drills).unwrap_or_default();
        let options = self.options(&definition.options, (method, own_drills), suspensions > 0);
        let (options, labels): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let reasoner = Reasoner {
            method,
            options: append(&mut self.tables.options, options, "options", value)?,
            cell: cell as u8,
            suspensions: suspensions as u8,
        };
        self.tables.labels.options.extend(labels);
        let rows = vec![reasoner];
        let span = append(&mut self.tables.reasoners, rows, "reasoners", value)?;
        let name = name.unwrap_or_default().to_owned();
        self.tables.labels.reasoners.push(name);
        Some(ReasonerId(span.first))
    }

    /// Unless one can be suspended, options run one at a time, and their reasoners share cells.
    fn options(
        &mut self,
        all: &[Value],
        kind: (Method, Drills),
        overlap: bool,
    ) -> Vec<(Choice, String)> {
        let (first_cell, mut options) = (self.free_cell, Vec::new());
        for (number, value) in (1..).zip(all) {
            let taken = self.free_cell;
            if !overlap {
                self.free_cell = first_cell;
            }
            let label = name_of(value).map_or_else(|| format!("option {number}"), str::to_owned);
            options.extend(self.option(value, all, kind).map(|it| (it, label)));
            self.free_cell = self.free_cell.max(taken);
        }
        options
    }

    fn option(
        &mut self,
        value: &Value,
        all: &[Value],
        (method, drills): (Method, Drills),
    ) -> Option<Choice> {
        let table = value.table(OPTION_KEYS)?;
        let mut base_percent = table.or("weight", Ranged::exactly(100), ranged::weight);
        let mut considerations = self.vetoes(table);
        considerations.extend(self.weighings(table, &mut base_percent));
        let has_history = considerations.iter().any(|it| asks_history(&it.0));
        let mut steps = self.steps(table.items("do"));
        // Every option asks for them, so they hold whichever runs.
        if drills != Drills::default() {
            steps.push(Step::Act(Word::Standard(Act::Drills(drills))));
        }
        let ways = table.items("next").iter();
        let ways = ways.filter_map(|way| self.transition(way, all, method));
        let ways = ways.collect();
        Some(Choice {
            rank: table.or("rank", 0, |value| value.whole(0..=255)),
            base_percent,
            suspends: suspends(value),
            cell: has_history.then_some(0),
            considerations: self.store(considerations, value)?,
            steps: append(&mut self.tables.steps, steps, "actions", value)?,
            transitions: append(&mut self.tables.transitions, ways, "transitions", value)?,
        })
    }

    fn transition(&mut self, way: &Value, all: &[Value], method: Method) -> Option<Transition> {
        let cause = "only the options of a `state-machine` have `next`";
        way.require(method == Method::StateMachine, cause)?;
        let table = way.table(&["to", "when", "unless"])?;
        let considerations = self.vetoes(table);
        Some(Transition {
            to: find_option(all, table.need("to")?)? as u8,
            considerations: self.store(considerations, way)?,
        })
    }

    fn store(&mut self, considerations: Vec<Labelled>, owner: &Value) -> Option<Span> {
        let (rows, labels): (Vec<_>, Vec<_>) = considerations.into_iter().unzip();
        let table = &mut self.tables.considerations;
        let span = append(table, rows, "considerations", owner)?;
        self.tables.labels.considerations.extend(labels);
        Some(span)
    }

    fn steps(&mut self, tables: &[Value]) -> Vec<Step<Word<Act>>> {
        let mut steps = Vec::new();
        for (key, value) in tables.iter().filter_map(Value::entries).flatten() {
            match key.as_text().unwrap_or_default() {
                "wait" => steps.extend(ranged::time(value, u16::MAX).map(Step::Wait)),
                "set" => steps.extend(self.boards.writes(value, Step::Set)),
                "add" => steps.extend(self.boards.writes(value, Step::Add)),
                "run" => steps.extend(value.items().iter().filter_map(|it| self.inner(it))),
                _ => steps.extend(self.action(key, value).map(Step::Act)),
            }
        }
        steps
    }

    fn action(&mut self, key: &Value, value: &Value) -> Option<Word<Act>> {
        let (name, added) = (key.text()?, self.tables.additions.actions);
        if let Some(&key) = added.iter().find(|&&it| it == name) {
            let value = value.to_string();
            Some(Word::Added { key, value })
        } else if ACTIONS.contains(&name) {
            self.act(name, value).map(Word::Standard)
        } else if self.library.extensions.has(Role::Action, name) {
            let (row, _) =
                (self.library.extensions).usage(Role::Action, name, value, self.names)?;
            Some(Word::Standard(Act::Extension(row)))
        } else {
            let declared = self.library.extensions.words(Role::Action);
            key.unknown("action", [&declared, STEPS, ACTIONS, added].concat())
        }
    }

    /// A name, a name with arguments, or a reasoner written in place.
    fn inner(&mut self, value: &Value) -> Option<Step<Word<Act>>> {
        let is_call = |(key, _): &(Value, Value)| key.as_text() == Some("behaviour");
        if value.as_text().is_some() || !value.entries()?.iter().any(is_call) {
            return self.behaviour(value, None).map(Step::Reason);
        }
        let call: Table<'_> = value.table(&["behaviour", "with"])?;
        let id = self.behaviour(call.need("behaviour")?, call.get("with"));
        id.map(Step::Reason)
    }
}

fn suspends(option: &Value) -> bool {
    let table = option.table(OPTION_KEYS);
    table.is_some_and(|table| table.or("suspends", false, Value::flag))
}

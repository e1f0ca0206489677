//! Behaviours: reasoners, their options, and the options' considerations and actions.

use std::collections::BTreeMap;

use spm_engine::behaviour::REASONERS_PER_THOUGHT;
use spm_engine::image::{
    Act, Appraisal, Choice, Condition, Consideration, Method, Question, Reasoner, Section, Step,
};
use spm_engine::math::Ratio;
use spm_engine::model::ReasonerId;
use spm_scenarios::Kind;

use super::document::{Table, Value};
use super::sources::Library;
use super::units::{LENGTH, PERCENT, TIME, meters, ratio};
use super::writer::{Writer, append};

const METHODS: &[(&str, Method)] = &[
    ("sequence", Method::Sequence),
    ("priority", Method::Priority),
    ("weighted-random", Method::WeightedRandom),
    ("dual-utility", Method::DualUtility),
];
const OPTION_KEYS: &[&str] = &[
    "when", "unless", "consider", "rank", "weight", "suspends", "do",
];
const CONDITIONS: &[&str] = &[
    "threat_within",
    "under_fire",
    "can_fire",
    "can_move",
    "cool_down",
];
const ACTIONS: &[&str] = &["follow_route", "engage", "withdraw", "wait", "run"];

/// The behaviours that the scenario uses.
#[derive(Default)]
pub struct Behaviours {
    compiled: BTreeMap<String, ReasonerId>,
    reasoners: Vec<Reasoner>,
    options: Vec<Choice>,
    considerations: Vec<Consideration<Question>>,
    steps: Vec<Step<Act>>,
}

impl Behaviours {
    /// The outermost reasoner of the behaviour that `reference` names, compiled if it is new.
    pub fn resolve(&mut self, reference: &Value, library: &mut Library) -> Option<ReasonerId> {
        let name = reference.text()?;
        if let Some(&id) = self.compiled.get(name) {
            return Some(id);
        }
        let mut builder = Builder {
            tables: self,
            library,
            within: Vec::new(),
            reasoner_count: 0,
            cell_count: 0,
        };
        let id = builder.named(reference)?;
        self.compiled.insert(name.to_owned(), id);
        Some(id)
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        writer.encoded(Section::Reasoners, &self.reasoners)?;
        writer.encoded(Section::Options, &self.options)?;
        writer.encoded(Section::Considerations, &self.considerations)?;
        writer.encoded(Section::Actions, &self.steps)
    }
}

/// Compiles one behaviour. Those that it runs are copied in, so that each use has its own cells.
struct Builder<'b> {
    tables: &'b mut Behaviours,
    library: &'b mut Library,
    /// The named behaviours that are being compiled, outermost first.
    within: Vec<String>,
    reasoner_count: u8,
    cell_count: u8,
}

impl Builder<'_> {
    fn named(&mut self, reference: &Value) -> Option<ReasonerId> {
        let name = reference.text()?.to_owned();
        if self.within.contains(&name) {
            return reference.fail(format!(
                "a behaviour cannot run itself: {} -> {name}",
                self.within.join(" -> ")
            ));
        }
        let value = self.library.find(Kind::Behaviour, reference)?;
        self.within.push(name);
        let id = self.reasoner(&value);
        self.within.pop();
        id
    }

    fn reasoner(&mut self, value: &Value) -> Option<ReasonerId> {
        let table = value.table(&["purpose", "reasoner", "option"])?;
        table.get("purpose").and_then(Value::text);
        let cause = format!(
            "a behaviour can have at most {REASONERS_PER_THOUGHT} reasoners, with those that it runs"
        );
        value.require(self.reasoner_count < REASONERS_PER_THOUGHT, cause)?;
        self.reasoner_count += 1;
        let method = table.or("reasoner", Method::Priority, |value| {
            value.choice("reasoner", METHODS)
        });
        let cell = self.take_cell(value)?;
        let options = table
            .need("option")?
            .items()
            .iter()
            .filter_map(|value| self.option(value))
            .collect();
        let reasoner = Reasoner {
            method,
            options: append(&mut self.tables.options, options, "options", value)?,
            cell,
        };
        let span = append(
            &mut self.tables.reasoners,
            vec![reasoner],
            "reasoners",
            value,
        )?;
        Some(ReasonerId(span.first))
    }

    fn option(&mut self, value: &Value) -> Option<Choice> {
        let table = value.table(OPTION_KEYS)?;
        let considerations = read_considerations(table);
        let has_timer = considerations
            .iter()
            .any(|c| matches!(c.condition, Condition::CoolDown(_)));
        let mut steps = Vec::new();
        let actions = table.get("do").and_then(|value| value.table(ACTIONS));
        for (key, value) in actions.into_iter().flat_map(Table::iter) {
            match key {
                "run" => steps.extend(value.items().iter().filter_map(|item| self.inner(item))),
                _ => steps.extend(read_step(key, value)),
            }
        }
        Some(Choice {
            suspends: table.or("suspends", false, Value::flag),
            cell: if has_timer {
                Some(self.take_cell(value)?)
            } else {
                None
            },
            considerations: append(
                &mut self.tables.considerations,
                considerations,
                "considerations",
                value,
            )?,
            steps: append(&mut self.tables.steps, steps, "actions", value)?,
        })
    }

    fn inner(&mut self, value: &Value) -> Option<Step<Act>> {
        let id = match value.as_text() {
            Some(_) => self.named(value),
            None => self.reasoner(value),
        };
        id.map(Step::Reason)
    }

    fn take_cell(&mut self, owner: &Value) -> Option<u8> {
        let cause = "a behaviour can have at most 255 reasoners and cool-downs";
        owner.require(self.cell_count < u8::MAX, cause)?;
        self.cell_count += 1;
        Some(self.cell_count - 1)
    }
}

/// The option's own rank and weight, then what rules it out, then what else bears on it.
fn read_considerations(option: Table<'_>) -> Vec<Consideration<Question>> {
    let tuning = Appraisal {
        rank: option.or("rank", 0, |value| value.whole(0..=255)),
        base: option.or("weight", Ratio::ONE, read_factor),
        multiplier: Ratio::ONE,
    };
    let mut all = vec![consideration(
        (Condition::Always, true),
        tuning,
        Appraisal::NEUTRAL,
    )];
    for test in read_tests(option.get("when")) {
        all.push(consideration(test, Appraisal::NEUTRAL, Appraisal::VETO));
    }
    for test in read_tests(option.get("unless")) {
        all.push(consideration(test, Appraisal::VETO, Appraisal::NEUTRAL));
    }
    all.extend(option.items("consider").iter().filter_map(read_weighing));
    all
}

fn read_weighing(value: &Value) -> Option<Consideration<Question>> {
    let table = value.table(&["if", "rank", "base", "multiplier"])?;
    let then = Appraisal {
        rank: table.or("rank", 0, |value| value.whole(0..=255)),
        base: table.or("base", Ratio::ZERO, read_factor),
        multiplier: table.or("multiplier", Ratio::ONE, read_factor),
    };
    let condition = table.need("if")?;
    condition.require(
        condition.entries()?.len() == 1,
        "expected exactly one condition",
    )?;
    Some(consideration(
        read_tests(Some(condition)).pop()?,
        then,
        Appraisal::NEUTRAL,
    ))
}

/// A condition, and whether it is meant to hold or not to.
type Test = (Condition<Question>, bool);

fn consideration(
    (condition, holds): Test,
    met: Appraisal,
    unmet: Appraisal,
) -> Consideration<Question> {
    let (then, otherwise) = if holds { (met, unmet) } else { (unmet, met) };
    Consideration {
        condition,
        then,
        otherwise,
    }
}

fn read_tests(value: Option<&Value>) -> Vec<Test> {
    let test = |(key, value): (&str, &Value)| {
        let seconds = |most_s| value.quantity(&TIME, 0.0..=most_s).map(libm::round);
        let ask = |question, holds| Some((Condition::Ask(question), holds));
        match key {
            "threat_within" => ask(Question::ThreatWithin(read_range(value)?), true),
            "under_fire" => ask(Question::UnderFire(seconds(255.0)? as u8), true),
            "can_fire" => ask(Question::CanFire, value.flag()?),
            "can_move" => ask(Question::CanMove, value.flag()?),
            "cool_down" => Some((Condition::CoolDown(seconds(65_535.0)? as u16), true)),
            _ => None,
        }
    };
    let table = value.and_then(|value| value.table(CONDITIONS));
    table
        .into_iter()
        .flat_map(Table::iter)
        .filter_map(test)
        .collect()
}

fn read_step(key: &str, value: &Value) -> Option<Step<Act>> {
    Some(match key {
        "follow_route" => Step::Act(Act::FollowRoute(ratio(
            value.quantity(&PERCENT, 1.0..=1000.0)? / 100.0,
        ))),
        "engage" => Step::Act(Act::Engage(read_range(value)?)),
        "withdraw" => Step::Act(Act::Withdraw(read_range(value)?)),
        "wait" => read_wait(value)?,
        _ => return None,
    })
}

/// A time, or two with `..` between them.
fn read_wait(value: &Value) -> Option<Step<Act>> {
    let text = value.text()?;
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let seconds = |text| match TIME.parse_within(text, 0.0..=65_535.0) {
        Ok(seconds) => Some(libm::round(seconds) as u16),
        Err(cause) => value.fail(cause),
    };
    let (least_s, most_s) = (seconds(least)?, seconds(most)?);
    value.require(least_s <= most_s, "the shorter time comes first")?;
    Some(Step::Wait { least_s, most_s })
}

fn read_range(value: &Value) -> Option<spm_engine::math::Meters> {
    value.quantity(&LENGTH, 0.0..=100_000.0).map(meters)
}

fn read_factor(value: &Value) -> Option<Ratio> {
    value.number(0.0..=255.0).map(ratio)
}

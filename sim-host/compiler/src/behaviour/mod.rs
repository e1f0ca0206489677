//! Behaviours: reasoners, their options, and the options' considerations and actions.
//!
//! | File | Job |
//! |---|---|
//! | `definition` | finds a behaviour, joins it to those that it extends, and fills in its parameters |
//! | `builder` | reasoners, options and the cells that they need |
//! | `considerations` | conditions that any host has, and blackboards |
//! | `vocabulary` | a platform's questions, actions and targets |
//! | `extensions` | the questions and actions that a scenario declares, for a program to add |
//! | `needs` | what a behaviour needs of a unit's orders |
//! | `ranged` | values such as `"10s..15s"` |

mod builder;
mod considerations;
mod definition;
mod extensions;
mod needs;
mod ranged;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};

use miette::miette;
use serde::Serialize;
use spm_base::sections::Labels;
use spm_engine::image::{
    self, Act, Choice, Consideration, Question, Reasoner, Section, Step, Transition,
};
use spm_engine::model::ReasonerId;
use spm_scenarios::Kind;

use super::document::Value;
use super::sources::{Library, Sources};
use super::writer::Writer;
use builder::Builder;
pub(super) use extensions::Extensions;
pub(super) use vocabulary::BehaviourNames;

/// A question or an action: a platform's, or one that another host adds.
#[derive(Clone, Debug, PartialEq, Serialize)]
// Scenarios add none, so an image holds the bare words of a platform.
#[serde(untagged)]
pub enum Word<T> {
    /// One of a platform's.
    Standard(T),
    /// One of the host's own.
    Added {
        /// The key that names it.
        key: &'static str,
        /// What follows the key, without quotes.
        value: String,
    },
}

/// The keys that a host adds to those of a platform.
#[derive(Clone, Copy, Debug, Default)]
pub struct Additions {
    /// For `when`, `unless`, `any` and `if`.
    pub conditions: &'static [&'static str],
    /// For `do`.
    pub actions: &'static [&'static str],
}

/// Compiled behaviours.
#[derive(Default)]
pub struct Behaviours {
    /// By name and arguments.
    compiled: BTreeMap<String, ReasonerId>,
    /// Those that drive a route, and make no use of the objective.
    route_only: BTreeSet<ReasonerId>,
    additions: Additions,
    reasoners: Vec<Reasoner>,
    options: Vec<Choice>,
    transitions: Vec<Transition>,
    considerations: Vec<Consideration<Word<Question>>>,
    steps: Vec<Step<Word<Act>>>,
    labels: Labels,
}

impl Behaviours {
    /// Compiles the text of a behaviour for a host other than the world, and gives its id.
    pub fn for_host(text: &str, additions: Additions) -> miette::Result<(Self, ReasonerId)> {
        let mut library = Library::new(Sources::new("behaviour", text), None);
        let mut all = Self {
            additions,
            ..Self::default()
        };
        let value = Value::parse(Kind::Behaviour.name(), text, &library.problems);
        let id = value.and_then(|value| {
            let value = library.without_card(&value);
            Builder::new(&mut all, &mut library, BehaviourNames::default()).outermost(&value, None)
        });
        library.problems.check()?;
        Ok((all, id.ok_or_else(|| miette!("this is not a behaviour"))?))
    }

    /// The tables, as `think` takes them.
    pub fn tables(&self) -> image::Behaviours<'_, Word<Question>, Word<Act>> {
        image::Behaviours {
            reasoners: &self.reasoners,
            options: &self.options,
            transitions: &self.transitions,
            considerations: &self.considerations,
            steps: &self.steps,
        }
    }

    /// The outermost reasoner of the behaviour that `reference` names, compiled if it is new.
    pub(super) fn resolve(
        &mut self,
        reference: &Value,
        with: Option<&Value>,
        library: &mut Library,
        names: BehaviourNames<'_>,
    ) -> Option<ReasonerId> {
        let arguments = with.map(Value::to_string).unwrap_or_default();
        let key = format!("{}{arguments}", reference.text()?);
        if let Some(&id) = self.compiled.get(&key) {
            return Some(id);
        }
        let (first_step, first_consideration) = (self.steps.len(), self.considerations.len());
        let id = Builder::new(self, library, names).outermost(reference, with)?;
        self.compiled.insert(key, id);
        let considerations = &self.considerations[first_consideration..];
        if needs::only_route(&self.steps[first_step..], considerations) {
            self.route_only.insert(id);
        }
        Some(id)
    }

    /// The order words so far, in the order of their numbers.
    pub(super) fn signals(&self) -> &[String] {
        &self.labels.signals
    }

    /// Whether it goes nowhere without a route, whatever its objective.
    pub(super) fn needs_route(&self, id: ReasonerId) -> bool {
        self.route_only.contains(&id)
    }

    pub(super) fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        writer.encoded(Section::Reasoners, &self.reasoners)?;
        writer.encoded(Section::Options, &self.options)?;
        writer.encoded(Section::Transitions, &self.transitions)?;
        writer.encoded(Section::Considerations, &self.considerations)?;
        writer.encoded(Section::Actions, &self.steps)?;
        writer.encoded(Section::Labels, &self.labels)
    }
}

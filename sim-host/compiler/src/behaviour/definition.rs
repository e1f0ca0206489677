//! A behaviour's text, joined to those that it extends and with its parameters filled in.

use spm_base::spelling::suggest;
use spm_scenarios::Kind;

use crate::document::{Table, Value};
use crate::sources::Library;

const KEYS: &[&str] = &["extends", "parameters", "reasoner", "drills", "option"];
pub const OPTION_KEYS: &[&str] = &[
    "name", "before", "when", "unless", "any", "consider", "rank", "weight", "suspends", "do",
    "next",
];
/// Files can name ever new files, so refusing cycles alone would not bound the chain.
const MAX_ANCESTORS: usize = 16;

#[derive(Default)]
pub struct Definition {
    pub method: Option<Value>,
    pub drills: Option<Value>,
    pub options: Vec<Value>,
    parameters: Vec<(String, Value)>,
}

impl Definition {
    /// Reads the table `value`, which is that of the behaviour `name` unless it is written in place.
    pub fn read(
        name: Option<&str>,
        value: &Value,
        with: Option<&Value>,
        library: &mut Library,
    ) -> Option<Self> {
        let mut lineage = Vec::from_iter(name.map(str::to_owned));
        let mut definition = Self::extended(value, &mut lineage, library)?;
        for (key, argument) in with.and_then(Value::entries).unwrap_or_default() {
            match definition.parameter_mut(key.text()?) {
                Some(slot) => *slot = argument.clone(),
                None => _ = key.unknown::<()>("parameter", definition.parameter_names()),
            }
        }
        let options = definition.options.iter();
        let options: Vec<_> = options.map(|it| definition.filled(it)).collect();
        definition.options = options.into_iter().flatten().collect();
        Some(definition)
    }

    fn extended(value: &Value, lineage: &mut Vec<String>, library: &mut Library) -> Option<Self> {
        let table = value.table(KEYS)?;
        let mut definition = match table.get("extends") {
            Some(parent) => Self::inherited(parent, lineage, library)?,
            None => table.need("option").map(|_| Self::default())?,
        };
        definition.method = table.get("reasoner").cloned().or(definition.method);
        definition.drills = table.get("drills").cloned().or(definition.drills);
        let parameters = table.get("parameters").and_then(Value::entries);
        for (key, default) in parameters.unwrap_or_default() {
            match definition.parameter_mut(key.name()?) {
                Some(slot) => *slot = default.clone(),
                None => (definition.parameters).push((key.name()?.to_owned(), default.clone())),
            }
        }
        definition.add_options(table);
        Some(definition)
    }

    fn inherited(parent: &Value, lineage: &mut Vec<String>, library: &mut Library) -> Option<Self> {
        let name = parent.text()?.to_owned();
        let chain = lineage.join(" -> ");
        let cause = format!("a behaviour cannot extend itself: {chain} -> {name}");
        parent.require(!lineage.contains(&name), cause)?;
        let cause = format!("a behaviour can extend at most {MAX_ANCESTORS} others");
        parent.require(lineage.len() <= MAX_ANCESTORS, cause)?;
        lineage.push(name);
        Self::extended(&library.find(Kind::Behaviour, parent)?, lineage, library)
    }

    /// An option takes the place of an inherited one of its name. Others come before the inherited.
    fn add_options(&mut self, table: Table<'_>) {
        let (mut front, mut names) = (0, Vec::new());
        for option in table.items("option").iter() {
            let Some(keys) = option.table(OPTION_KEYS) else {
                continue;
            };
            let name = keys.get("name").and_then(Value::name);
            if let Some(name) = name.filter(|name| names.contains(name)) {
                option.fail::<()>(format!("there is already an option called `{name}`"));
            }
            names.extend(name);
            let replaced = name.and_then(|name| position_of(&self.options, name));
            let before = keys.get("before");
            let before = before.and_then(|before| find_option(&self.options, before));
            if let Some(index) = replaced {
                self.options[index] = option.clone();
                continue;
            }
            let index = before.unwrap_or(front);
            front += usize::from(index <= front);
            self.options.insert(index, option.clone());
        }
    }

    fn filled(&self, option: &Value) -> Option<Value> {
        option.substituted(&|value| {
            let Some(name) = value.as_text().and_then(|text| text.strip_prefix('$')) else {
                return Some(value.clone());
            };
            let found = self.parameters.iter().find(|it| it.0 == name);
            found.map(|it| it.1.clone()).or_else(|| {
                let help = suggest(name, self.parameter_names());
                value.fail_with(format!("unknown parameter `{name}`"), help)
            })
        })
    }

    fn parameter_mut(&mut self, name: &str) -> Option<&mut Value> {
        let found = self.parameters.iter_mut().find(|it| it.0 == name);
        found.map(|it| &mut it.1)
    }

    fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|it| it.0.as_str())
    }
}

pub fn name_of(option: &Value) -> Option<&str> {
    option.table(OPTION_KEYS)?.get("name")?.as_text()
}

/// Which of `options` is named by `reference`.
pub fn find_option(options: &[Value], reference: &Value) -> Option<usize> {
    position_of(options, reference.text()?)
        .or_else(|| reference.unknown("option", options.iter().filter_map(name_of)))
}

fn position_of(options: &[Value], name: &str) -> Option<usize> {
    options.iter().position(|it| name_of(it) == Some(name))
}

//! `[extensions]`: the conditions and actions that a scenario expects its nodes' program to add.

use miette::IntoDiagnostic;
use serde::Serialize;
use spm_base::units::SIZE;
use spm_engine::image::Section;
use spm_engine::image::extension::{
    Given, MAX_EXTENSIONS, MAX_NAME_BYTES, MAX_PARAMETERS, MAX_STATE_BYTES, Needed, Parameter,
    Usage,
};

use super::builder::STEPS;
use super::considerations::CONDITIONS;
use super::ranged;
use super::vocabulary::{ACTIONS, BehaviourNames, QUESTIONS};
use crate::document::Value;
use crate::writer::Writer;

const KEYS: &[&str] = &["version", "state", "conditions", "actions"];

/// Where in an option a word can stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Condition,
    Action,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::Action => "action",
        }
    }

    fn is_built_in(self, word: &str) -> bool {
        match self {
            Self::Condition => CONDITIONS.contains(&word) || QUESTIONS.contains(&word),
            Self::Action => STEPS.contains(&word) || ACTIONS.contains(&word),
        }
    }
}

struct DeclaredExtension {
    name: String,
    version: u16,
    state_bytes: u8,
}

struct DeclaredWord {
    name: String,
    role: Role,
    /// The row of its extension.
    extension: u8,
    /// The name and the kind of each. It is `None` if they were declared wrongly.
    parameters: Option<Vec<(String, Parameter)>>,
}

/// What a scenario declares, and where its behaviours use that.
#[derive(Default)]
pub struct Extensions {
    declared: Vec<DeclaredExtension>,
    words: Vec<DeclaredWord>,
    /// Each different one, as the image has it.
    usages: Vec<Vec<u8>>,
}

impl Extensions {
    pub fn read(table: Option<&Value>) -> Self {
        let mut all = Self::default();
        for (key, value) in table.and_then(Value::entries).unwrap_or_default() {
            all.declare(key, value);
        }
        all
    }

    fn declare(&mut self, key: &Value, value: &Value) -> Option<()> {
        let cause = format!("a scenario can have at most {MAX_EXTENSIONS} extensions");
        key.require(self.declared.len() < MAX_EXTENSIONS, cause)?;
        let (row, table) = (self.declared.len() as u8, value.table(KEYS)?);
        let version = table.need("version").and_then(|it| it.whole(1..=u16::MAX));
        let state_bytes = table.or("state", 0, |it| self.state_bytes(it));
        self.declared.push(DeclaredExtension {
            name: short_name(key).unwrap_or_default().to_owned(),
            version: version.unwrap_or_default(),
            state_bytes,
        });
        for (list, role) in [("conditions", Role::Condition), ("actions", Role::Action)] {
            for (word, parameters) in table.get(list).and_then(Value::entries).unwrap_or_default() {
                self.declare_word(row, role, word, parameters);
            }
        }
        Some(())
    }

    fn state_bytes(&self, value: &Value) -> Option<u8> {
        let bytes = value.quantity(&SIZE, 0.0..=MAX_STATE_BYTES as f64)?;
        value.require(bytes == libm::trunc(bytes), "expected whole bytes")?;
        let others = self.declared.iter().map(|it| usize::from(it.state_bytes));
        let cause =
            format!("all extensions together can have at most {MAX_STATE_BYTES} B of state");
        value.require(
            others.sum::<usize>() + bytes as usize <= MAX_STATE_BYTES,
            cause,
        )?;
        Some(bytes as u8)
    }

    fn declare_word(&mut self, row: u8, role: Role, key: &Value, value: &Value) -> Option<()> {
        let (name, what) = (short_name(key)?, role.name());
        let help = "Give it another name, here and in the extension's code.";
        if role.is_built_in(name) {
            return key.fail_with(format!("`{name}` is a built-in {what}"), help);
        }
        if let Some(other) = self.word(role, name) {
            let owner = &self.declared[usize::from(other.extension)].name;
            let cause = format!("the extension `{owner}` already has the {what} `{name}`");
            return key.fail_with(cause, help);
        }
        self.words.push(DeclaredWord {
            name: name.to_owned(),
            role,
            extension: row,
            parameters: parameters(value),
        });
        Some(())
    }

    fn word(&self, role: Role, name: &str) -> Option<&DeclaredWord> {
        (self.words.iter()).find(|it| it.role == role && it.name == name)
    }

    pub fn has(&self, role: Role, name: &str) -> bool {
        self.word(role, name).is_some()
    }

    pub fn words(&self, role: Role) -> Vec<&str> {
        let words = self.words.iter().filter(|it| it.role == role);
        words.map(|it| it.name.as_str()).collect()
    }

    /// The row of this use of a word, and for a condition whether it is meant to hold.
    pub fn usage(
        &mut self,
        role: Role,
        name: &str,
        value: &Value,
        names: BehaviourNames<'_>,
    ) -> Option<(u16, bool)> {
        let word = self.word(role, name)?;
        let parameters = word.parameters.as_deref()?;
        let holds = !parameters.is_empty() || value.flag()?;
        let cause = format!("leave `{name}` out instead");
        value.require(holds || role == Role::Condition, cause)?;
        let mut usage = Usage {
            extension: word.extension,
            word: name,
            is_action: role == Role::Action,
            arguments: [None; MAX_PARAMETERS],
        };
        let written = arguments(value, parameters)?;
        for (slot, ((name, kind), value)) in
            (usage.arguments.iter_mut()).zip(parameters.iter().zip(written))
        {
            *slot = given(*kind, value, names).map(|it| (kind.parts().0, name.as_str(), it));
        }
        let bytes = encode(&usage).map_or_else(|it| value.fail(it.to_string()), Some)?;
        let row = self.usages.iter().position(|it| *it == bytes);
        let row = row.unwrap_or_else(|| {
            self.usages.push(bytes);
            self.usages.len() - 1
        });
        let cause = "the scenario uses its extensions in more than 65,536 ways";
        let row = u16::try_from(row).map_or_else(|_| value.fail(cause), Some)?;
        Some((row, holds))
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        if self.declared.is_empty() {
            return Ok(());
        }
        let needed = self.declared.iter().map(|it| {
            encode(&Needed {
                name: &it.name,
                version: it.version,
                state_bytes: it.state_bytes,
            })
        });
        let needed = needed.collect::<miette::Result<Vec<_>>>()?;
        writer.blobs(Section::Extensions, needed.iter());
        writer.blobs(Section::Usages, self.usages.iter());
        Ok(())
    }
}

fn encode(row: &impl Serialize) -> miette::Result<Vec<u8>> {
    postcard::to_stdvec(row).into_diagnostic()
}

fn short_name(key: &Value) -> Option<&str> {
    let name = key.name()?;
    let cause = format!("an extension's names are at most {MAX_NAME_BYTES} bytes long");
    key.require(name.len() <= MAX_NAME_BYTES, cause)?;
    Some(name)
}

/// `{ NAME = KIND, ... }`
fn parameters(value: &Value) -> Option<Vec<(String, Parameter)>> {
    if !value.is_table() {
        let help = "Write them as { range = \"length\" }, or {} if there are none.";
        return value.fail_with("expected a table of parameters", help);
    }
    let entries = value.entries()?;
    let cause = format!("a word can have at most {MAX_PARAMETERS} parameters");
    value.require(entries.len() <= MAX_PARAMETERS, cause)?;
    let read = |(key, kind): &(Value, Value)| {
        let kind = kind.choice("kind of parameter", &Parameter::KINDS);
        short_name(key).map(str::to_owned).zip(kind)
    };
    // Gathered first, so that every problem is noted.
    Vec::from_iter(entries.iter().map(read))
        .into_iter()
        .collect()
}

/// What is written for each parameter. A lone one needs no table.
fn arguments<'v>(value: &'v Value, parameters: &[(String, Parameter)]) -> Option<Vec<&'v Value>> {
    let names = || parameters.iter().map(|it| it.0.as_str());
    match parameters.len() {
        0 => return Some(Vec::new()),
        1 if !value.is_table() => return Some(vec![value]),
        _ if !value.is_table() => {
            let keys = Vec::from_iter(names()).join(", ");
            return value.fail(format!("expected a table with {keys}"));
        }
        _ => {}
    }
    let entries = value.entries()?;
    for (key, _) in entries {
        if !names().any(|name| key.as_text() == Some(name)) {
            return key.unknown("key", names());
        }
    }
    let find = |name| {
        let found = entries.iter().find(|it| it.0.as_text() == Some(name));
        found.map_or_else(
            || value.fail(format!("`{name}` is missing")),
            |it| Some(&it.1),
        )
    };
    names().map(find).collect()
}

fn given(kind: Parameter, value: &Value, names: BehaviourNames<'_>) -> Option<Given> {
    let number = match kind {
        Parameter::Target(_) => return names.target(value).map(Given::Target),
        Parameter::Length(_) => ranged::length(value),
        Parameter::Time(_) => ranged::time(value, u16::MAX),
        Parameter::Percent(_) => ranged::percent(value, 0, 1000),
        _ => ranged::count(value),
    };
    number.map(Given::Number)
}

//! Orders and crews' commands as text, the same in a trigger, a script and on the command line.

use spm_engine::{Command, EntityId, Image, Order, TaskId, UnitId};

use crate::compile::suggest;
use crate::convert::to_vec2;

/// Each verb, with what follows it.
const FORMS: [(&str, &str); 11] = [
    ("retask", " UNIT TASK"),
    ("bring-in", " UNIT"),
    ("kill", " ENTITY"),
    ("revive", " ENTITY"),
    ("pause", ""),
    ("resume", ""),
    ("end", ""),
    ("bookmark", ""),
    ("report", " ENTITY"),
    ("call-for-fire", " EAST NORTH"),
    ("smoke", ""),
];

/// The names that an order can use, each list in the order of its ids.
#[derive(Default)]
pub struct Names {
    /// Of the entities.
    pub entities: Vec<String>,
    /// Of the units.
    pub units: Vec<String>,
    /// Of the tasks.
    pub tasks: Vec<String>,
}

impl Names {
    /// The names in an image.
    pub fn of(image: &Image<'_>) -> Self {
        let control = image.control();
        Self {
            entities: image
                .entity_ids()
                .map(|id| image.entity_name(id).into())
                .collect(),
            units: (0..image.units().len() as u16)
                .map(|id| image.unit_name(UnitId(id)).into())
                .collect(),
            tasks: (0..control.tasks.len() as u16)
                .map(|id| control.task_name(TaskId(id)).into())
                .collect(),
        }
    }

    /// Reads an order such as `retask R1 attack`. The error says what is wrong and what would do.
    pub fn parse(&self, text: &str) -> Result<Command, String> {
        let words: Vec<&str> = text
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let entity = |name| find("entity", &self.entities, name).map(EntityId);
        let unit = |name| find("unit", &self.units, name).map(UnitId);
        Ok(match words[..] {
            ["retask", name, task] => Command::Order(Order::Retask(
                unit(name)?,
                TaskId(find("task", &self.tasks, task)?),
            )),
            ["bring-in", name] => Command::Order(Order::BringIn(unit(name)?)),
            ["kill", name] => Command::Order(Order::Kill(entity(name)?)),
            ["revive", name] => Command::Order(Order::Revive(entity(name)?)),
            ["pause"] => Command::Order(Order::Pause),
            ["resume"] => Command::Order(Order::Resume),
            ["end"] => Command::Order(Order::End),
            ["bookmark"] => Command::Order(Order::Bookmark),
            ["report", name] => Command::Report(entity(name)?),
            ["call-for-fire", east, north] => {
                Command::CallForFire(to_vec2([metres(east)?, metres(north)?]))
            }
            ["smoke"] => Command::Smoke,
            _ => {
                let verb = words.first().copied().unwrap_or_default();
                return Err(match FORMS.iter().find(|form| form.0 == verb) {
                    Some((verb, rest)) => format!("write it as `{verb}{rest}`"),
                    None => format!(
                        "unknown order `{verb}`. {}",
                        suggest(verb, FORMS.map(|form| form.0))
                    ),
                });
            }
        })
    }
}

fn find(what: &str, names: &[String], name: &str) -> Result<u16, String> {
    let index = names.iter().position(|known| known == name);
    let unknown = || {
        format!(
            "unknown {what} `{name}`. {}",
            suggest(name, names.iter().map(String::as_str))
        )
    };
    index.map(|index| index as u16).ok_or_else(unknown)
}

fn metres(word: &str) -> Result<f64, String> {
    let number = word
        .parse()
        .ok()
        .filter(|metres: &f64| metres.abs() <= 500_000.0);
    number.ok_or_else(|| format!("`{word}` is not a number of metres within 500 km"))
}

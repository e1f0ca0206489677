//! Orders and crews' commands as text, the same in a trigger, a script and on the command line.

use spm_engine::{Command, EntityId, Image, Order, TaskId, UnitId};
use spm_geo::Plane;

use crate::convert::{from_vec2, plane_of, to_vec2};
use crate::places;
use crate::spelling::suggest;

/// No map reaches further from its middle.
const MAX_REACH_M: f64 = 500_000.0;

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
    /// Where the map is, if anywhere, and how many metres it reaches east and north.
    pub map: Option<(Plane, [f64; 2])>,
}

impl Names {
    /// The names in an image.
    pub fn of(image: &Image<'_>) -> Self {
        let control = image.control();
        let reach_m = from_vec2(image.terrain().clamp(to_vec2([MAX_REACH_M; 2])));
        Self {
            map: (image.exercise().origin_nanodeg).map(|_| (plane_of(image), reach_m)),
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
            ["call-for-fire", _, ..] => {
                let (_, target) = text.split_once("call-for-fire").unwrap_or_default();
                Command::CallForFire(to_vec2(self.point(target.trim(), &words[1..])?))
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

    /// Two numbers are metres, unless both have a decimal point and can be degrees.
    fn point(&self, text: &str, words: &[&str]) -> Result<[f64; 2], String> {
        let place = places::parse(text);
        let is_number = |word: &&str| word.parse::<f64>().is_ok();
        let is_degrees = place.is_ok() && words.iter().all(|word| word.contains('.'));
        match words {
            [one] if is_number(one) => Err("write it as `call-for-fire EAST NORTH`".into()),
            [east, north] if words.iter().all(is_number) && !is_degrees => {
                Ok([metres(east)?, metres(north)?])
            }
            _ => {
                let (place, (plane, reach_m)) = (place?, self.map.ok_or(places::NEEDS_ORIGIN)?);
                places::locate(&plane, reach_m, place)
            }
        }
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
        .filter(|metres: &f64| metres.abs() <= MAX_REACH_M);
    number.ok_or_else(|| format!("`{word}` is not a number of metres within 500 km"))
}

//! Orders and crews' commands as text, the same in a trigger, a script and on the command line.

use spm_engine::model::Operand;
use spm_engine::{Command, Directive, EntityId, Formation, Image, Order, TaskId, UnitId};
use spm_geo::Plane;

use crate::convert::{from_vec2, plane_of, to_vec2};
use crate::places;
use crate::sections::Labels;
use crate::spelling::suggest;
use crate::words::{COMMANDS, CommandWords, DIRECTIVES, operand_name};

/// No map reaches further from its middle.
const MAX_REACH_M: f64 = 500_000.0;

/// The names that an order can use, each list in the order of its ids.
#[derive(Default)]
pub struct Names {
    /// Of the entities.
    pub entities: Vec<String>,
    /// Of the units.
    pub units: Vec<String>,
    /// Of the tasks.
    pub tasks: Vec<String>,
    /// The order words that the scenario's behaviours use.
    pub signals: Vec<String>,
    /// Where the map is, if anywhere, and how many metres it reaches east and north.
    pub map: Option<(Plane, [f64; 2])>,
}

impl Names {
    /// The names in an image.
    pub fn of(image: &Image<'_>) -> Self {
        let control = image.control();
        let reach_m = from_vec2(image.terrain().clamp(to_vec2([MAX_REACH_M; 2])));
        let labels = image.labels().map(postcard::from_bytes::<Labels>);
        Self {
            signals: (labels.and_then(Result::ok)).map_or_else(Vec::new, |it| it.signals),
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
        let (&verb, names) = words.split_first().unwrap_or((&"", &[]));
        let Some(row) = CommandWords::named(verb) else {
            let known = COMMANDS.iter().map(|row| row.verb);
            return Err(format!("unknown order `{verb}`. {}", suggest(verb, known)));
        };
        let misuse = || format!("write it as `{}`", row.form());
        if let Command::CallForFire(_) = row.example {
            let (_, target) = text.split_once(verb).unwrap_or_default();
            let point = self.point(target.trim(), names, misuse)?;
            return Ok(Command::CallForFire(to_vec2(point)));
        }
        if let Command::Lead(..) = row.example {
            let [unit, word, rest @ ..] = names else {
                return Err(misuse());
            };
            let unit = UnitId(self.find(Operand::Unit, unit)?);
            return Ok(Command::Lead(unit, self.directive(word, rest)?));
        }
        if let Command::Signal(_) = row.example {
            let (_, word) = text.split_once(verb).unwrap_or_default();
            return match word.trim().trim_matches('"') {
                "" => Err(misuse()),
                word => self.signal(word).map(Command::Signal),
            };
        }
        let operands = row.operands();
        if names.len() != operands.len() {
            return Err(misuse());
        }
        let ids = operands
            .into_iter()
            .zip(names)
            .map(|(operand, name)| self.find(operand, name));
        let mut ids = ids.collect::<Result<Vec<_>, _>>()?.into_iter();
        let command = match row.example {
            Command::Order(order) => {
                Order::from_parts(order.parts().0, &mut |_| ids.next()).map(Command::Order)
            }
            Command::Report(_) => ids.next().map(|id| Command::Report(EntityId(id))),
            other => Some(other),
        };
        command.ok_or_else(misuse)
    }

    /// Reads what follows the unit in a crew's `command`.
    pub fn directive(&self, word: &str, rest: &[&str]) -> Result<Directive, String> {
        let Some(&(_, form, example)) = DIRECTIVES.iter().find(|row| row.0 == word) else {
            let known = DIRECTIVES.iter().map(|row| row.0);
            return Err(format!(
                "unknown command `{word}`. {}",
                suggest(word, known)
            ));
        };
        let misuse = || format!("write it as `command UNIT {word}{form}`");
        Ok(match (example, rest) {
            (Directive::Follow(_), [name]) => Directive::Follow(Some(formation(name)?)),
            (Directive::Move(_), _) => {
                Directive::Move(to_vec2(self.point(&rest.join(" "), rest, misuse)?))
            }
            (Directive::Engage(_), [name]) => {
                Directive::Engage(EntityId(self.find(Operand::Entity, name)?))
            }
            (Directive::Engage(_), _) | (_, [_, ..]) => return Err(misuse()),
            (_, []) => example,
        })
    }

    /// The number of an order word.
    pub fn signal(&self, word: &str) -> Result<u8, String> {
        match (0..=u8::MAX).zip(&self.signals).find(|it| it.1 == word) {
            Some((number, _)) => Ok(number),
            None if self.signals.is_empty() => {
                Err("no behaviour of this scenario sends or listens for an order word".into())
            }
            None => {
                let help = suggest(word, self.signals.iter().map(String::as_str));
                Err(format!("unknown order word `{word}`. {help}"))
            }
        }
    }

    /// The line that gives an order. An id that has no name, as one from the radio may, is a number.
    pub fn line(&self, order: Order) -> String {
        let (number, ids) = order.parts();
        let is_its_row = |row: &&CommandWords| matches!(row.example, Command::Order(it) if it.parts().0 == number);
        let Some(row) = COMMANDS.iter().find(is_its_row) else {
            return format!("order {number}");
        };
        let mut words = vec![row.verb.to_owned()];
        for (operand, id) in row.operands().into_iter().zip(ids.into_iter().flatten()) {
            let name = self.all(operand).get(usize::from(id));
            words.push(name.cloned().unwrap_or_else(|| format!("#{id}")));
        }
        words.join(" ")
    }

    fn all(&self, operand: Operand) -> &[String] {
        match operand {
            Operand::Entity => &self.entities,
            Operand::Unit => &self.units,
            Operand::Task => &self.tasks,
        }
    }

    fn find(&self, operand: Operand, name: &str) -> Result<u16, String> {
        let names = self.all(operand);
        let unknown = || {
            let help = suggest(name, names.iter().map(String::as_str));
            format!("unknown {} `{name}`. {help}", operand_name(operand))
        };
        let index = names.iter().position(|known| known == name);
        index.map(|index| index as u16).ok_or_else(unknown)
    }

    /// Two numbers are metres, unless both have a decimal point and can be degrees.
    fn point(
        &self,
        text: &str,
        words: &[&str],
        misuse: impl Fn() -> String,
    ) -> Result<[f64; 2], String> {
        let place = places::parse(text);
        let is_number = |word: &&str| word.parse::<f64>().is_ok();
        let is_degrees = place.is_ok() && words.iter().all(|word| word.contains('.'));
        match words {
            [] => Err(misuse()),
            [one] if is_number(one) => Err(misuse()),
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

fn formation(name: &str) -> Result<Formation, String> {
    let known = Formation::NAMED.iter().map(|it| it.0);
    let found = Formation::NAMED.iter().find(|it| it.0 == name);
    let unknown = || format!("unknown formation `{name}`. {}", suggest(name, known));
    found.map(|it| it.1).ok_or_else(unknown)
}

fn metres(word: &str) -> Result<f64, String> {
    let number = word
        .parse()
        .ok()
        .filter(|metres: &f64| metres.abs() <= MAX_REACH_M);
    number.ok_or_else(|| format!("`{word}` is not a number of metres within 500 km"))
}

//! Orders and crews' commands as text, the same in a trigger, a script and on the command line.

mod steering;

use spm_engine::model::{AreaId, Operand};
use spm_engine::{
    Command, Directive, EntityId, Formation, Image, Manner, Order, RulesOfEngagement, Shell,
    StationId, TaskId, UnitId,
};
use spm_geo::Plane;

use crate::convert::{from_vec2, plane_of, to_vec2};
use crate::places;
use crate::sections::Labels;
use crate::spelling::suggest;
use crate::words::{COMMANDS, CommandWords, DIRECTIVES, operand_name};
use steering::words_of;
pub use steering::{ticks, time_text};

/// No map reaches further from its middle.
const MAX_REACH_M: f64 = 500_000.0;

/// The names that an order can use, each list in the order of its ids.
#[derive(Default)]
pub struct Names {
    /// Of the entities.
    pub entities: Vec<String>,
    /// Of the units.
    pub units: Vec<String>,
    /// The first member of each unit.
    pub unit_firsts: Vec<u16>,
    /// Of the tasks.
    pub tasks: Vec<String>,
    /// Where each task sends a unit, if it has a route.
    pub task_places: Vec<Option<[f64; 2]>>,
    /// Of the stations.
    pub stations: Vec<String>,
    /// The order words that the scenario's behaviours use.
    pub signals: Vec<String>,
    /// The behaviours that `move` can name.
    pub manners: Vec<String>,
    /// The areas, with the middle of each.
    pub areas: Vec<(String, [f64; 2])>,
    /// Where the map is, if anywhere.
    pub plane: Option<Plane>,
    /// How many metres it reaches east and north, unless it is at fault.
    pub reach_m: Option<[f64; 2]>,
}

impl Names {
    /// The names in an image.
    pub fn of(image: &Image<'_>) -> Self {
        let control = image.control();
        let reach_m = from_vec2(image.terrain().clamp(to_vec2([MAX_REACH_M; 2])));
        let labels = image.labels().map(postcard::from_bytes::<Labels>);
        Self {
            signals: (labels.and_then(Result::ok)).map_or_else(Vec::new, |it| it.signals),
            manners: (0..control.manners.len())
                .map(|it| control.manner_name(Manner(it as u8)).into())
                .collect(),
            areas: (0..image.area_count())
                .map(AreaId)
                .filter_map(|id| {
                    Some((
                        image.area_name(id).into(),
                        from_vec2(image.area_centre(id)?),
                    ))
                })
                .collect(),
            task_places: (control.tasks.iter())
                .map(|it| it.route.map(|_| from_vec2(it.objective)))
                .collect(),
            stations: (0..image.station_count())
                .map(|it| image.station_name(StationId(it)).into())
                .collect(),
            plane: (image.exercise().origin_nanodeg).map(|_| plane_of(image)),
            reach_m: Some(reach_m),
            entities: image
                .entity_ids()
                .map(|id| image.entity_name(id).into())
                .collect(),
            units: (0..image.units().len() as u16)
                .map(|id| image.unit_name(UnitId(id)).into())
                .collect(),
            unit_firsts: image.units().iter().map(|it| it.members.first).collect(),
            tasks: (0..control.tasks.len() as u16)
                .map(|id| control.task_name(TaskId(id)).into())
                .collect(),
        }
    }

    /// Reads a line such as `retask R1 attack`. The error says what is wrong and what would do.
    ///
    /// A `move` through several places is one order for each. Any other line is one command.
    pub fn parse_all(&self, text: &str) -> Result<Vec<Command>, String> {
        let words = words_of(text);
        let (&verb, names) = words.split_first().unwrap_or((&"", &[]));
        let Some(row) = CommandWords::named(verb) else {
            let known = COMMANDS.iter().map(|row| row.verb);
            return Err(format!("unknown order `{verb}`. {}", suggest(verb, known)));
        };
        let misuse = || format!("write it as `{}`", row.form());
        let unit = |name| self.find(Operand::Unit, name).map(UnitId);
        let Command::Order(example) = row.example else {
            return Ok(vec![self.crews_command(row, text, names)?]);
        };
        let orders = match (example, names) {
            (Order::Move(..), [name, rest @ ..]) => self.moves(unit(name)?, rest, &misuse)?,
            (Order::MoveOn(..), [name, rest @ ..]) => {
                vec![Order::MoveOn(unit(name)?, self.place(rest, &misuse)?)]
            }
            (Order::BringIn(_), [name, "at", rest @ ..]) => {
                vec![Order::BringInAt(unit(name)?, self.place(rest, &misuse)?)]
            }
            (Order::FireMission(..), [name, rest @ ..]) => {
                let (place, shell) = self.without_shell(rest)?;
                vec![Order::FireMission(
                    unit(name)?,
                    self.place(place, &misuse)?,
                    shell,
                )]
            }
            (Order::Extend(_), [_, ..]) => vec![Order::Extend(ticks(names)?.0)],
            (Order::Rewind(_), [_, ..]) => vec![Order::Rewind(ticks(names)?)],
            _ => {
                let mut ids = self.ids(row, names)?.into_iter();
                vec![
                    Order::from_parts(example.parts().0, &mut |_| ids.next().map(i32::from))
                        .ok_or_else(misuse)?,
                ]
            }
        };
        Ok(orders.into_iter().map(Command::Order).collect())
    }

    /// The ids of a line that is only names.
    fn ids(&self, row: &CommandWords, names: &[&str]) -> Result<Vec<u16>, String> {
        let operands = row.operands();
        if names.len() != operands.len() {
            return Err(format!("write it as `{}`", row.form()));
        }
        operands
            .into_iter()
            .zip(names)
            .map(|(operand, name)| self.find(operand, name))
            .collect()
    }

    fn crews_command(
        &self,
        row: &CommandWords,
        text: &str,
        names: &[&str],
    ) -> Result<Command, String> {
        let (verb, misuse) = (row.verb, || format!("write it as `{}`", row.form()));
        if let Command::CallForFire(_) = row.example {
            let (place, shell) = self.without_shell(names)?;
            let (_, target) = text.trim_end().split_once(verb).unwrap_or_default();
            let target = target
                .strip_suffix(&names[place.len()..].concat())
                .unwrap_or(target);
            let point =
                to_vec2(self.point(target.trim_matches([' ', '\t', ',']), place, misuse)?);
            return Ok(match shell {
                Shell::HighExplosive => Command::CallForFire(point),
                _ => Command::CallForShells(point, shell),
            });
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
        Ok(match self.ids(row, names)?[..] {
            [id] => Command::Report(EntityId(id)),
            _ => row.example,
        })
    }

    /// The words of a place, and the kind of shell that follows them, if any does.
    fn without_shell<'w>(&self, words: &'w [&'w str]) -> Result<(&'w [&'w str], Shell), String> {
        let is_number = |word: &&str| word.parse::<f64>().is_ok();
        let is_area = |word: &str| self.areas.iter().any(|it| it.0 == word);
        let Some((last, place @ [_, ..])) = words.split_last() else {
            return Ok((words, Shell::HighExplosive));
        };
        let is_whole_place = match place {
            [word] => is_area(word) || word.starts_with('"'),
            [_, _] => place.iter().all(is_number),
            _ => false,
        };
        match choose("shell", last, Shell::NAMED.into_iter()) {
            Ok(shell) => Ok((place, shell)),
            Err(why)
                if is_whole_place && last.chars().all(char::is_alphabetic) && last.len() > 1 =>
            {
                Err(why)
            }
            Err(_) => Ok((words, Shell::HighExplosive)),
        }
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
            (Directive::Follow(_), [name]) => Directive::Follow(Some(choose(
                "formation",
                name,
                Formation::NAMED.iter().copied(),
            )?)),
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
        let Some(row) = CommandWords::of(order) else {
            return format!("order {}", order.parts().0);
        };
        let mut words = vec![row.verb.to_owned()];
        order.visit(|operand, value| {
            let name = || {
                let name = self.all(operand).get(value as usize).copied();
                name.map_or_else(|| format!("#{value}"), String::from)
            };
            words.extend(match operand {
                Operand::East if matches!(order, Order::BringInAt(..)) => {
                    Some(format!("at {value}"))
                }
                Operand::East | Operand::North => Some(value.to_string()),
                Operand::Ticks => Some(time_text(value as u32)),
                Operand::Manner => (value != 0).then(|| format!("by {}", name())),
                _ => Some(name()),
            });
        });
        words.join(" ")
    }

    /// An order's line, and for a task where that leads.
    pub fn account(&self, order: Order) -> String {
        let place = match order {
            Order::Retask(_, task) => self.task_places.get(task.index()).copied().flatten(),
            _ => None,
        };
        let place = place.map(|[east_m, north_m]| format!(", to {east_m:.0} {north_m:.0}"));
        self.line(order) + &place.unwrap_or_default()
    }

    /// The name of a station.
    pub fn station(&self, station: StationId) -> &str {
        self.stations
            .get(station.index())
            .map_or("?", String::as_str)
    }

    fn all(&self, operand: Operand) -> Vec<&str> {
        let names = match operand {
            Operand::Entity => &self.entities,
            Operand::Unit => &self.units,
            Operand::Task => &self.tasks,
            Operand::Manner => &self.manners,
            Operand::Rules => return RulesOfEngagement::NAMED.map(|it| it.0).into(),
            Operand::Shell => return Shell::NAMED.map(|it| it.0).into(),
            // A unit's first member stands for all of it, and so goes by its name.
            Operand::Carriers => {
                let mut names = self.all(Operand::Entity);
                for (unit, &first) in self.units.iter().zip(&self.unit_firsts) {
                    names[usize::from(first)] = unit;
                }
                return names;
            }
            Operand::East | Operand::North | Operand::Ticks => return Vec::new(),
        };
        names.iter().map(String::as_str).collect()
    }

    fn find(&self, operand: Operand, name: &str) -> Result<u16, String> {
        if operand == Operand::Carriers
            && let Some(id) = self.entities.iter().position(|it| it == name)
        {
            return Ok(id as u16);
        }
        choose(
            operand_name(operand),
            name,
            self.all(operand).into_iter().zip(0..=u16::MAX),
        )
    }

    fn on_earth(&self, text: &str) -> Result<[f64; 2], String> {
        let place = places::parse(text)?;
        let unplaced = || format!("{}; metres have no decimal point", places::NEEDS_ORIGIN);
        let (plane, reach_m) = self.plane.zip(self.reach_m).ok_or_else(unplaced)?;
        places::locate(&plane, reach_m, place)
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
            [name] if self.areas.iter().any(|it| it.0 == *name) => choose(
                "area",
                name,
                self.areas.iter().map(|(name, at)| (name.as_str(), *at)),
            ),
            _ => self.on_earth(text.trim_matches('"')),
        }
    }
}

/// The value that goes with `name`. The error calls it a `what`, and says which names would do.
fn choose<'n, T>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = (&'n str, T)> + Clone,
) -> Result<T, String> {
    let unknown = || {
        format!(
            "unknown {what} `{name}`. {}",
            suggest(name, known.clone().map(|it| it.0))
        )
    };
    known
        .clone()
        .find(|it| it.0 == name)
        .map(|it| it.1)
        .ok_or_else(unknown)
}

fn metres(word: &str) -> Result<f64, String> {
    let number = word
        .parse()
        .ok()
        .filter(|metres: &f64| metres.abs() <= MAX_REACH_M);
    number.ok_or_else(|| format!("`{word}` is not a number of metres within 500 km"))
}

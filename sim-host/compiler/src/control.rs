//! Triggers, objectives, tasks, reserves and the harness's script.

use spm_base::order::Names;
use spm_base::units::{TIME, meters, point, speed, ticks};
use spm_engine::image::{Deed, Objective, Orders, Section, Side, Trigger, UnitSpec, Watch, Who};
use spm_engine::{Command, EntityId, Order, StationId, Tick, UnitId};

use super::document::{Table, Value};
use super::exercise::Stations;
use super::routes::read_point;
use super::task::{self, Staff};
use super::writer::{Writer, append};

const WATCH_KEYS: &[&str] = &["time", "crossed", "entered", "losses", "who", "count"];
/// Triggers, and objectives, are each at most this many, which bounds their work.
const MAX_WATCHERS: usize = 255;

/// Something that a station does at a set time when the harness plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The tick of real time.
    pub tick: Tick,
    /// Who does it.
    pub station: StationId,
    /// What.
    pub command: Command,
}

/// What the keys here can name.
pub struct Nameable<'c> {
    pub names: Names,
    pub units: &'c [UnitSpec],
    pub sides: Vec<Side>,
    pub stations: &'c Stations,
    pub areas: &'c super::areas::Areas,
}

/// The `[tasks]`, and their names. A task is whole: it keeps nothing of a unit's earlier orders.
pub fn read_tasks(top: Table<'_>, staff: &mut Staff<'_>) -> (Vec<String>, Vec<Orders>) {
    let base = Orders {
        speed: speed(20.0 / 3.6),
        spacing: meters(50.0),
        ..Orders::default()
    };
    let read = |(name, value): &(Value, Value)| {
        let (name, table) = (name.name()?, value.table(task::KEYS)?);
        table.need("behaviour");
        value.require(
            table.get("route").or(table.get("objective")).is_some(),
            "a task needs a `route` or an `objective`",
        );
        Some((name.to_owned(), staff.read_orders(table, name, base)))
    };
    let tasks = top
        .get("tasks")
        .and_then(Value::entries)
        .unwrap_or_default();
    tasks.iter().take(u16::MAX.into()).filter_map(read).unzip()
}

#[derive(Default)]
pub struct ControlBuilder {
    tasks: Vec<Orders>,
    pub script: Vec<Cue>,
    pub reserves: Vec<UnitId>,
    triggers: Vec<Trigger>,
    orders: Vec<Order>,
    objectives: Vec<Objective>,
    /// Of the tasks, then the triggers, then the objectives.
    names: Vec<String>,
}

impl ControlBuilder {
    pub fn read(top: Table<'_>, tasks: Vec<Orders>, cast: &Nameable<'_>) -> Self {
        let mut control = Self {
            tasks,
            names: cast.names.tasks.clone(),
            ..Self::default()
        };
        for value in top.items("reserves") {
            let unit = value
                .text()
                .and_then(|name| cast.names.units.iter().position(|known| known == name));
            let unit =
                unit.or_else(|| value.unknown("unit", cast.names.units.iter().map(String::as_str)));
            control
                .reserves
                .extend(unit.map(|index| UnitId(index as u16)));
        }
        for value in top.items("trigger") {
            control.add_trigger(value, cast);
        }
        for value in top.items("objective") {
            control.add_objective(value, cast);
        }
        for value in top.items("script") {
            control.add_cues(value, cast);
        }
        control.script.sort_by_key(|cue| cue.tick);
        control
    }

    pub fn write(&self, writer: &mut Writer, markings: &[String]) -> miette::Result<()> {
        writer.encoded(Section::Triggers, &self.triggers)?;
        writer.encoded(Section::TriggerOrders, &self.orders)?;
        writer.encoded(Section::Objectives, &self.objectives)?;
        writer.encoded(Section::Tasks, &self.tasks)?;
        writer.encoded(Section::Reserves, &self.reserves)?;
        writer.blobs(
            Section::ControlNames,
            [&markings.join("; ")].into_iter().chain(&self.names),
        );
        Ok(())
    }

    fn command(&self, value: &Value, cast: &Nameable<'_>) -> Option<Command> {
        let command = cast
            .names
            .parse(value.text()?)
            .map_or_else(|cause| value.fail(cause), Some)?;
        match command {
            Command::Order(Order::BringIn(unit)) if !self.reserves.contains(&unit) => value
                .fail_with(
                    "this unit is there from the start",
                    "Name it in `reserves`, at the top of the scenario.",
                ),
            _ => Some(command),
        }
    }

    fn add_trigger(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<()> {
        let table = value.table(&["name", "when", "do"])?;
        let name = table.get("name").and_then(Value::text).map(str::to_owned);
        let watch = table.need("when").and_then(|when| read_watch(when, cast));
        let order = |value: &Value| match self.command(value, cast)? {
            Command::Order(order) => Some(order),
            _ => value.fail("only a crew can do this: put it in a `[[script]]`"),
        };
        let orders = table.need("do")?.items().iter().filter_map(order).collect();
        value.require(
            self.triggers.len() < MAX_WATCHERS,
            "a scenario has at most 255 triggers",
        )?;
        self.triggers.push(Trigger {
            watch: watch?,
            orders: append(&mut self.orders, orders, "orders", value)?,
        });
        self.names
            .push(name.unwrap_or_else(|| format!("trigger {}", self.triggers.len())));
        Some(())
    }

    fn add_objective(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<()> {
        let table = value.table(&["name", "pass", "fail"])?;
        let name = table.need("name").and_then(Value::text);
        let [pass, fail] = ["pass", "fail"].map(|key| table.get(key));
        value.require(
            pass.or(fail).is_some(),
            "an objective needs `pass`, `fail` or both",
        )?;
        value.require(
            self.objectives.len() < MAX_WATCHERS,
            "a scenario has at most 255 objectives",
        )?;
        let [pass, fail] = [pass, fail].map(|watch| read_watch(watch?, cast));
        self.names.push(name?.to_owned());
        self.objectives.push(Objective { pass, fail });
        Some(())
    }

    fn add_cues(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<()> {
        let table = value.table(&["at", "by", "do"])?;
        let tick = Tick(ticks(table.quantity("at", &TIME, 0.0..=1.6e6)));
        let Stations { names, live_count } = cast.stations;
        let named = |value: &Value| {
            let index = names
                .iter()
                .position(|name| Some(name.as_str()) == value.as_text());
            index.or_else(|| value.unknown("station", names.iter().map(String::as_str)))
        };
        let station = table.or(
            "by",
            if names.len() > *live_count {
                *live_count
            } else {
                0
            },
            named,
        );
        for value in table.need("do")?.items() {
            let Some(command) = self.command(value, cast) else {
                continue;
            };
            let is_able = matches!(command, Command::Order(_)) || station < *live_count;
            value.require(
                is_able,
                "only a crew can do this: name a live vehicle in `by`",
            );
            self.script.push(Cue {
                tick,
                station: StationId(station as u8),
                command,
            });
        }
        Some(())
    }
}

fn read_watch(value: &Value, cast: &Nameable<'_>) -> Option<Watch> {
    let table = value.table(WATCH_KEYS)?;
    let kinds: Vec<_> = table
        .iter()
        .filter(|(key, _)| !matches!(*key, "who" | "count"))
        .collect();
    let [(kind, detail)] = kinds[..] else {
        return value.fail("this needs exactly one of `time`, `crossed`, `entered` and `losses`");
    };
    if kind == "time" {
        value.require(
            table.iter().count() == 1,
            "`time` takes no `who` or `count`",
        )?;
        return Some(Watch::Time(Tick(ticks(
            detail.quantity(&TIME, 0.0..=1.6e6)?,
        ))));
    }
    let who = table.need("who").and_then(|who| read_who(who, cast));
    let (deed, count) = match (kind, detail.items()) {
        ("entered", _) => (Deed::Entered(cast.areas.id(detail)?), table.get("count")),
        ("crossed", [from, to]) => {
            let line = [point(read_point(from)?), point(read_point(to)?)];
            detail.require(line[0] != line[1], "the line's ends are the same point")?;
            (Deed::Crossed(line), table.get("count"))
        }
        ("crossed", _) => return detail.fail("expected a line: [[east, north], [east, north]]"),
        _ => {
            value.require(table.get("count").is_none(), "`losses` is itself the count")?;
            (Deed::Lost, Some(detail))
        }
    };
    let who = who?;
    let sides = &cast.sides[who.first.index()..][..who.count.into()];
    let size = sides
        .iter()
        .filter(|&&side| who.side.is_none_or(|wanted| wanted == side))
        .count() as u16;
    value.require(size > 0, "`who` names nobody in this scenario")?;
    match count {
        None => Some(Watch::Count(1, who, deed)),
        Some(count) if count.as_text().is_some() => {
            Some(Watch::Share(read_share(count)?, who, deed))
        }
        Some(count) => Some(Watch::Count(count.whole(1..=size)?, who, deed)),
    }
}

/// In millionths. It is rounded down, so that an exact share such as one of four reaches it.
fn read_share(value: &Value) -> Option<u32> {
    let share = spm_base::units::parse_share(value.text()?);
    let share = share.map_or_else(|cause| value.fail(cause), Some)?;
    Some(libm::floor(share * f64::from(Watch::WHOLE) + 1e-3) as u32)
}

fn read_who(value: &Value, cast: &Nameable<'_>) -> Option<Who> {
    let (
        name,
        Names {
            entities, units, ..
        },
    ) = (value.text()?, &cast.names);
    let range = |first: usize, count: usize| Who {
        first: EntityId(first as u16),
        count: count as u16,
        side: None,
    };
    let sides = [Side::Blue, Side::Red, Side::Neutral];
    if let Some(unit) = units.iter().position(|known| known == name) {
        let members = cast.units[unit].members;
        Some(range(members.first.into(), members.count.into()))
    } else if let Some(entity) = entities.iter().position(|known| known == name) {
        Some(range(entity, 1))
    } else if let Some(side) = sides.into_iter().find(|side| side.name() == name) {
        Some(Who {
            side: Some(side),
            ..range(0, entities.len())
        })
    } else if name == "live" {
        Some(range(0, cast.stations.live_count))
    } else {
        let words = sides.map(Side::name).into_iter().chain(["live"]);
        value.unknown(
            "side, unit or entity",
            words.chain(units.iter().chain(entities).map(String::as_str)),
        )
    }
}

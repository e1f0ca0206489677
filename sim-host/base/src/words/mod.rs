//! What each order and each event is called, wherever people meet it.
//!
//! `table` has the words. Triggers, scripts, `--order` and a node's console read lines by it, assets
//! and recordings find events in it, exports take their columns from it, and the pages are handed it
//! as data. None of them has a list of its own.

mod table;

use serde::Serialize;
use spm_engine::model::Operand;
use spm_engine::{Command, EventKind, Order};

pub use table::{COMMANDS, DIRECTIVES, EVENTS};

/// The words of an order, or of a crew's command.
#[derive(Clone, Copy, Debug)]
pub struct CommandWords {
    /// The word that its line starts with.
    pub verb: &'static str,
    /// What its button says.
    pub label: &'static str,
    /// One such command. What it names is of no account.
    pub example: Command,
    /// Whether a person may follow the verb with any text, which the recording keeps.
    pub takes_text: bool,
}

impl CommandWords {
    /// Those with this verb.
    pub fn named(verb: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|words| words.verb == verb)
    }

    /// Those of an order, unless it is of a later release.
    pub fn of(order: Order) -> Option<&'static Self> {
        let number = match order {
            Order::BringInAt(unit, _) => Order::BringIn(unit).parts().0,
            _ => order.parts().0,
        };
        COMMANDS
            .iter()
            .find(|row| matches!(row.example, Command::Order(it) if it.parts().0 == number))
    }

    /// What the line names after its verb.
    pub fn operands(&self) -> Vec<Operand> {
        let mut all = Vec::new();
        match self.example {
            Command::Order(order) => _ = order.visit(|operand, _| all.push(operand)),
            Command::Report(_) => all.push(Operand::Entity),
            Command::Lead(..) => all.push(Operand::Unit),
            _ => {}
        }
        all
    }

    /// How its line is written, such as `retask UNIT TASK`.
    pub fn form(&self) -> String {
        match self.example {
            Command::Order(Order::Move(..)) => {
                return "move UNIT PLACE [PLACE...] [by BEHAVIOUR]".into();
            }
            Command::Order(Order::MoveOn(..)) => return "move-on UNIT PLACE".into(),
            Command::Order(Order::BringIn(_)) => return "bring-in UNIT [at PLACE]".into(),
            Command::Order(Order::FireMission(..)) => {
                return "fire-mission UNIT PLACE [he|smoke|illumination]".into();
            }
            Command::Order(Order::Rules(..)) => return "rules UNIT hold|return|tight|free".into(),
            _ => {}
        }
        let mut words = vec![self.verb.to_owned()];
        words.extend(
            self.operands()
                .into_iter()
                .map(|it| operand_name(it).to_uppercase()),
        );
        if matches!(self.example, Command::CallForFire(_)) {
            words.push("EAST NORTH [he|smoke|illumination]".into());
        }
        if matches!(self.example, Command::Signal(_)) {
            words.push("WORD".into());
        }
        if matches!(self.example, Command::Lead(..)) {
            let forms = DIRECTIVES
                .iter()
                .map(|(word, rest, _)| format!("{word}{rest}"));
            words.push(forms.collect::<Vec<_>>().join(" | "));
        }
        words.join(" ")
    }
}

/// The word for the directive that has this number.
pub fn directive_word(number: u8) -> &'static str {
    let row = DIRECTIVES.iter().find(|row| row.2.number() == number);
    row.map_or("", |row| row.0)
}

/// The word for a kind of thing that an order names.
pub fn operand_name(operand: Operand) -> &'static str {
    match operand {
        Operand::Entity => "entity",
        Operand::Unit => "unit",
        Operand::Task => "task",
        Operand::East => "east",
        Operand::North => "north",
        Operand::Ticks => "time",
        Operand::Manner => "behaviour",
        Operand::Rules => "rules",
        Operand::Shell => "shell",
        Operand::Carriers => "carriers",
    }
}

/// The words of one kind of event.
///
/// In a sentence S is the source, T the target, U the target's unit, and N the name of the trigger
/// or objective, the bookmark's text, or the kind of obstacle. Of several sentences, the first that an
/// event can fill is used.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct EventWords {
    /// The kind.
    #[serde(skip)]
    pub kind: EventKind,
    /// What the review files it under.
    pub group: Group,
    /// What the review says.
    pub sentences: &'static [&'static str],
    /// Where the instructor's page shows it.
    pub feed: Feed,
    /// What that page says.
    pub news: &'static [&'static str],
    /// What a gunner is told, if this is the most that came of a round.
    pub result: Option<&'static str>,
    /// What an export's `detail` column has.
    #[serde(skip)]
    pub column: DetailColumn,
}

impl EventWords {
    /// Those of a kind. A test holds that every kind has some.
    pub fn of(kind: EventKind) -> Option<&'static Self> {
        EVENTS.iter().find(|words| words.kind == kind)
    }

    /// Those with this name, unless it is of a later release.
    pub fn named(name: &str) -> Option<&'static Self> {
        EVENTS.iter().find(|words| words.name() == name)
    }

    /// Its name in recordings, assets' messages and an export's `kind` column. The engine has it,
    /// since programs that embed that are promised the same one.
    pub fn name(&self) -> &'static str {
        self.kind.name()
    }
}

/// What the review files events under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// Firing and smoke.
    Shots,
    /// Hits and kills.
    Harm,
    /// Sightings and messages.
    Signals,
    /// Orders, triggers, objectives and a range's targets.
    Exercise,
    /// What befell nodes, their records and their assets.
    Link,
}

/// Where the instructor's page shows an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    /// In the list of recent events.
    News,
    /// In that list if it is about a call for fire. Other messages are too many.
    Calls,
    /// Only on the map and to a gunner, since there are too many to list.
    Gunfire,
    /// Nowhere.
    Hidden,
}

/// What an export's `detail` column has for an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetailColumn {
    /// What the order or the message was and why it came to nothing, as far as that applies.
    Remark,
    /// The name of its trigger or objective.
    PlanName,
}

#[cfg(test)]
mod tests {
    use spm_engine::Operands;

    use super::*;

    #[test]
    fn every_order_and_every_event_has_one_row() {
        let orders =
            (0..=u8::MAX).filter_map(|number| Order::numbered(number, Operands::default()));
        for order in orders {
            let example = CommandWords::of(order).map(|it| it.example);
            let rows = COMMANDS.iter().filter(|it| Some(it.example) == example);
            assert_eq!(rows.count(), 1, "{order:?}");
        }
        for &kind in EventKind::ALL {
            assert_eq!(
                EVENTS.iter().filter(|it| it.kind == kind).count(),
                1,
                "{kind:?}"
            );
        }
    }
}

//! The table of words: a row for each order, each crew's command and each kind of event.

use spm_engine::EventKind as Kind;
use spm_engine::{
    Command, Directive, EntityId, Manner, Order, RulesOfEngagement, Shell, TaskId, Tick, UnitId,
    Vec2,
};

use super::Group::{Exercise, Harm, Link, Shots, Signals};
use super::{CommandWords, DetailColumn, EventWords, Feed, Group};

/// The orders, and then the crews' commands.
pub const COMMANDS: &[CommandWords] = &[
    order("retask", "Retask", Order::Retask(UnitId(0), TaskId(0))),
    order("bring-in", "Bring in", Order::BringIn(UnitId(0))),
    order("kill", "Kill", Order::Kill(EntityId(0))),
    order("revive", "Revive", Order::Revive(EntityId(0))),
    order("pause", "Pause", Order::Pause),
    order("resume", "Resume", Order::Resume),
    order("end", "End", Order::End),
    order("bookmark", "Bookmark", Order::Bookmark).with_text(),
    order(
        "move",
        "Move",
        Order::Move(UnitId(0), Vec2::ZERO, Manner(0)),
    ),
    order("move-on", "Move on", Order::MoveOn(UnitId(0), Vec2::ZERO)),
    order("halt", "Halt", Order::Halt(UnitId(0))),
    order(
        "rules",
        "Set rules",
        Order::Rules(UnitId(0), RulesOfEngagement::Hold),
    ),
    order("extend", "Extend", Order::Extend(0)),
    order("rewind", "Rewind", Order::Rewind(Tick(0))),
    order(
        "fire-mission",
        "Fire mission",
        Order::FireMission(UnitId(0), Vec2::ZERO, Shell::HighExplosive),
    ),
    order("mount", "Mount", Order::Mount(UnitId(0), EntityId(0))),
    order("dismount", "Dismount", Order::Dismount(UnitId(0))),
    command("report", "Report", Command::Report(EntityId(0))),
    command(
        "call-for-fire",
        "Call for fire",
        Command::CallForFire(Vec2::ZERO),
    ),
    command("smoke", "Smoke", Command::Smoke),
    command("signal", "Signal", Command::Signal(0)),
    command(
        "command",
        "Command",
        Command::Lead(UnitId(0), Directive::Halt),
    ),
];

/// What a crew can tell a unit that it leads: the word, what follows that, and an example.
pub const DIRECTIVES: &[(&str, &str, Directive)] = &[
    ("follow", " [FORMATION]", Directive::Follow(None)),
    ("halt", "", Directive::Halt),
    ("move", " PLACE", Directive::Move(Vec2::ZERO)),
    ("engage", " ENTITY", Directive::Engage(EntityId(0))),
    ("hold-fire", "", Directive::HoldFire),
    ("free-fire", "", Directive::FreeFire),
    ("dismount", "", Directive::Dismount),
    ("mount", "", Directive::Mount),
];

/// The kinds of event.
#[rustfmt::skip]
pub const EVENTS: &[EventWords] = &[
    event(Kind::Fire, Shots, &["S fired at T", "S fired"]).feed(Feed::Gunfire).result("On the way"),
    event(Kind::Hit, Harm, &["S hit T"]).feed(Feed::Gunfire).result("Hit"),
    event(Kind::Miss, Shots, &["S missed T", "S missed"]).feed(Feed::Gunfire).result("Miss"),
    event(Kind::Kill, Harm, &["S destroyed T", "T was destroyed"]).result("Destroyed"),
    event(Kind::MobilityKill, Harm, &["S immobilised T", "T was immobilised"]).result("Immobilised"),
    event(Kind::FirepowerKill, Harm, &["S disarmed T", "T was disarmed"]).result("Disarmed"),
    event(Kind::Detect, Signals, &["S sighted T"]).feed(Feed::Hidden),
    event(Kind::Report, Signals, &["S reported T"]).feed(Feed::Hidden),
    event(Kind::Signal, Signals, &["S signalled its unit"]).feed(Feed::Hidden),
    event(Kind::CallForFire, Signals, &["S called for fire"]),
    event(Kind::Unanswered, Signals, &["S had no answer"]).feed(Feed::Calls),
    event(Kind::Smoke, Shots, &["S laid smoke"]),
    event(Kind::Mine, Harm, &["T struck a mine"]),
    event(Kind::Void, Link, &["S had a void shot or order", "An order was void"])
        .news(&["A shot or an order of S had no effect", "A shot or an order had no effect"]),
    event(Kind::Gap, Link, &["S joined or restarted", "A station joined or restarted"])
        .news(&["S joined", "A station joined"]),
    event(Kind::Silent, Link, &["S fell silent"]),
    event(Kind::Return, Link, &["S was heard again"]).news(&["S is heard again"]),
    event(Kind::Order, Exercise, &["Order for U", "Order given"])
        .feed(Feed::Hidden),
    event(Kind::Arrive, Exercise, &["Reserve arrived, led by T"]).news(&["U was brought in"]),
    event(Kind::Revive, Exercise, &["T was revived"]),
    event(Kind::Pause, Exercise, &["Exercise paused"]).news(&["Paused"]),
    event(Kind::Resume, Exercise, &["Exercise resumed"]).news(&["Resumed"]),
    event(Kind::End, Exercise, &["Exercise ended"]).news(&["Ended by order"]),
    event(Kind::Trigger, Exercise, &["Trigger: N"]).column(DetailColumn::PlanName),
    event(Kind::Pass, Exercise, &["Passed: N"]).column(DetailColumn::PlanName),
    event(Kind::Fail, Exercise, &["Failed: N"]).column(DetailColumn::PlanName),
    event(Kind::Take, Link, &["An asset took over T"]),
    event(Kind::Release, Link, &["An asset handed back T"]),
    event(Kind::Bookmark, Exercise, &["Bookmark: N", "Bookmark"]),
    event(Kind::Up, Exercise, &["T came up"]).news(&["Target T is up"]),
    event(Kind::Down, Exercise, &["T went down"]).news(&["Target T is down"]),
    event(Kind::Failed, Signals, &["An action of S came to nothing"]),
    event(Kind::Warning, Signals, &["S warned of an obstacle"]),
    event(Kind::Command, Signals, &["S gave U a command", "S gave its wingmen a command"]),
    event(Kind::Mount, Exercise, &["S got into T"]),
    event(Kind::Dismount, Exercise, &["S got out of T"]),
    event(Kind::SmokeShell, Shots, &["A smoke shell of S fell"]).feed(Feed::Hidden),
    event(Kind::Flare, Shots, &["A flare of S burst"]),
    event(Kind::Adjust, Signals, &["S corrected the fire of U", "S corrected the fire"]),
    event(Kind::Obstacle, Signals, &["S found a N", "S found an obstacle"]),
    event(Kind::Lane, Exercise, &["S opened a lane through the N", "S opened a lane"]),
    event(Kind::Jammed, Signals, &["S jammed the link to T"]),
    event(Kind::Create, Exercise, &["T came in from outside"]),
    event(Kind::Remove, Exercise, &["T was taken out"]),
];

const fn order(verb: &'static str, label: &'static str, example: Order) -> CommandWords {
    command(verb, label, Command::Order(example))
}

const fn command(verb: &'static str, label: &'static str, example: Command) -> CommandWords {
    CommandWords {
        verb,
        label,
        example,
        takes_text: false,
    }
}

impl CommandWords {
    const fn with_text(self) -> Self {
        Self {
            takes_text: true,
            ..self
        }
    }
}

/// An event that the instructor's page lists in the review's words, and that has no more to it.
const fn event(kind: Kind, group: Group, sentences: &'static [&'static str]) -> EventWords {
    EventWords {
        kind,
        group,
        sentences,
        feed: Feed::News,
        news: sentences,
        result: None,
        column: DetailColumn::Remark,
    }
}

impl EventWords {
    const fn feed(self, feed: Feed) -> Self {
        Self { feed, ..self }
    }

    const fn news(self, news: &'static [&'static str]) -> Self {
        Self { news, ..self }
    }

    const fn result(self, word: &'static str) -> Self {
        Self {
            result: Some(word),
            ..self
        }
    }

    const fn column(self, column: DetailColumn) -> Self {
        Self { column, ..self }
    }
}

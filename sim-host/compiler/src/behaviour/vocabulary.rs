//! A platform's questions, actions and targets.

use spm_base::units::point;
use spm_engine::image::{Act, Drill, Drills, Driving, Formation, Question, Ranged, Signal, Target};
use spm_engine::math::Vec2;
use spm_engine::model::{AreaId, EntityId, FinePlace, MissionKind, Shell};

use super::builder::Builder;
use super::ranged::{count, length, percent, time};
use crate::areas::Areas;
use crate::document::{Table, Value};
use crate::routes::read_point;

pub const QUESTIONS: &[&str] = &[
    "within",
    "line_of_sight",
    "in_area",
    "threat_within",
    "threat_near",
    "threat_in_area",
    "threat_seen",
    "threats",
    "under_fire",
    "hit",
    "suppressed",
    "damaged",
    "can_fire",
    "can_move",
    "ammunition_below",
    "heard",
    "reported",
    "unanswered",
    "has_route",
    "is_leader",
    "first_team",
    "in_cover",
    "shelled",
    "losses",
    "lost_one",
    "outranged",
    "fired_from_here",
    "gun_masked",
    "mounted",
    "on_foot",
    "aircraft_within",
    "lanes",
    "guiding",
];
pub const ACTIONS: &[&str] = &[
    "follow_route",
    "go_to",
    "bound",
    "keep_station",
    "withdraw",
    "take_cover",
    "shift",
    "observe",
    "hide",
    "engage",
    "watch",
    "mark",
    "report",
    "signal",
    "call_for_fire",
    "smoke",
    "jammer",
    "active_sensors",
    "dismount",
    "mount",
    "altitude",
    "mask",
    "unmask",
];
const TARGETS: &[(&str, Target)] = &[
    ("here", Target::Here),
    ("threat", Target::Threat),
    ("leader", Target::Leader),
    ("objective", Target::Objective),
    ("mark", Target::Mark),
    ("teams", Target::Teams),
];
/// A crew counts the age of what has happened to it in one byte.
const MEMORY_S: u16 = 255;
const ORDERED: Driving = Driving {
    pace_percent: Ranged::exactly(100),
    formation: None,
    is_covered: false,
};

/// What a scenario has that a behaviour can name.
#[derive(Clone, Copy, Default)]
pub struct BehaviourNames<'n> {
    pub entities: &'n [String],
    pub areas: Option<&'n Areas>,
}

impl BehaviourNames<'_> {
    /// A point, or the middle of a named area.
    pub fn place(self, value: &Value) -> Option<Vec2> {
        let is_area = |text: &str| {
            self.areas
                .is_some_and(|it| it.names().iter().any(|name| name == text))
        };
        let is_name = |text: &&str| {
            is_area(text)
                || (text.starts_with(char::is_alphabetic) && spm_base::places::parse(text).is_err())
        };
        match (value.as_text().filter(is_name), self.areas) {
            (None, _) => read_point(value).map(point),
            (_, Some(areas)) => areas.shape(value).map(|shape| point(shape.centre())),
            (_, None) => value.unknown("area", []),
        }
    }

    fn area(self, value: &Value) -> Option<AreaId> {
        self.areas
            .map_or_else(|| value.unknown("area", []), |areas| areas.id(value))
    }

    pub(super) fn target(self, value: &Value) -> Option<Target> {
        let Some(name) = value.as_text() else {
            return self.place(value).map(FinePlace::near).map(Target::Place);
        };
        let areas = || self.areas.into_iter().flat_map(Areas::names);
        // A scenario of 0.1.0 may have called something of its own `teams`.
        let is_own = name == "teams" && areas().chain(self.entities).any(|it| it == name);
        if let Some(&(_, target)) = TARGETS.iter().find(|it| it.0 == name && !is_own) {
            Some(target)
        } else if let Some(index) = self.entities.iter().position(|it| it == name) {
            Some(Target::Entity(EntityId(index as u16)))
        } else if areas().any(|it| it == name) {
            self.place(value).map(FinePlace::near).map(Target::Place)
        } else {
            let named = areas().chain(self.entities).map(String::as_str);
            value.unknown("target", TARGETS.iter().map(|it| it.0).chain(named))
        }
    }

    /// `{ of, range }`
    fn target_and_range(self, value: &Value) -> Option<(Target, Ranged)> {
        let table = value.table(&["of", "range"])?;
        let target = table.need("of").and_then(|it| self.target(it));
        target.zip(table.need("range").and_then(length))
    }

    /// A radius, or `{ within, from }`.
    fn siting(self, value: &Value) -> Option<(Target, Ranged)> {
        if !value.is_table() {
            return Some((Target::Threat, length(value)?));
        }
        let table = value.table(&["within", "from"])?;
        let threat = table.or("from", Target::Threat, |it| self.target(it));
        Some((threat, length(table.need("within")?)?))
    }
}

impl Builder<'_> {
    /// The question, and whether the answer is meant to be yes.
    pub fn question(&mut self, key: &str, value: &Value) -> Option<(Question, bool)> {
        let names = self.names;
        let question = match key {
            "within" => names
                .target_and_range(value)
                .map(|(of, range_m)| Question::Within(of, range_m))?,
            "threat_near" => names
                .target_and_range(value)
                .map(|(of, range_m)| Question::ThreatNear(of, range_m))?,
            "line_of_sight" => Question::LineOfSight(names.target(value)?),
            "in_area" if value.is_table() => {
                let table = value.table(&["of", "area"])?;
                let target = table.need("of").and_then(|it| names.target(it));
                let area = names.area(table.need("area")?);
                Question::InArea(target?, area?)
            }
            "in_area" => Question::InArea(Target::Here, names.area(value)?),
            "threat_within" => Question::ThreatNear(Target::Here, length(value)?),
            "threat_in_area" => Question::ThreatInArea(names.area(value)?),
            "threat_seen" => Question::ThreatSeen(length(value)?),
            "threats" => Question::Threats(count(value)?),
            "under_fire" => Question::UnderFire(time(value, MEMORY_S)?),
            "hit" => Question::Hit(time(value, MEMORY_S)?),
            "ammunition_below" => Question::AmmunitionBelow(percent(value, 0, 100)?),
            "heard" if value.is_table() => {
                let table = value.table(&["word", "within"])?;
                let within_s = table.need("within").and_then(|it| time(it, MEMORY_S));
                Question::Heard(self.signal(table.need("word")?)?, within_s?)
            }
            "heard" => Question::Heard(self.signal(value)?, Ranged::exactly(MEMORY_S)),
            "reported" => Question::Reported(time(value, MEMORY_S)?),
            "shelled" => Question::Shelled(time(value, MEMORY_S)?),
            "losses" => Question::Losses(percent(value, 1, 100)?),
            "lost_one" => Question::LostOne(time(value, MEMORY_S)?),
            "aircraft_within" => Question::AircraftNear(length(value)?),
            "lanes" => Question::Lanes(count(value)?),
            "fired_from_here" => Question::FiredFromHere(count(value)?),
            _ => return Some((plain_question(key)?, value.flag()?)),
        };
        Some((question, true))
    }

    pub fn act(&mut self, key: &str, value: &Value) -> Option<Act> {
        let names = self.names;
        let is_asked = || value.require(value.flag()?, format!("leave `{key}` out instead"));
        Some(match key {
            "follow_route" if value.is_table() => {
                Act::FollowRoute(driving(value.table(&["pace", "formation"])?))
            }
            "follow_route" => Act::FollowRoute(Driving {
                pace_percent: pace(value)?,
                ..ORDERED
            }),
            "go_to" if value.is_table() => {
                let table = value.table(&["to", "pace", "formation", "covered"])?;
                Act::GoTo(names.target(table.need("to")?)?, approach(table))
            }
            "go_to" => Act::GoTo(names.target(value)?, ORDERED),
            "bound" => {
                let table = value.table(&["to", "length", "pace", "formation", "covered"])?;
                let (length_m, driving) = (table.need("length").and_then(length), approach(table));
                Act::Bound(names.target(table.need("to")?)?, length_m?, driving)
            }
            "keep_station" => Act::KeepStation(formation(value)?),
            "withdraw" if value.is_table() => {
                let table = value.table(&["distance", "from"])?;
                let from = table.or("from", Target::Threat, |it| names.target(it));
                Act::WithdrawFrom(from, length(table.need("distance")?)?)
            }
            "withdraw" => Act::Withdraw(length(value)?),
            "take_cover" => names.siting(value).map(|it| Act::TakeCover(it.0, it.1))?,
            "shift" => names.siting(value).map(|it| Act::Shift(it.0, it.1))?,
            "observe" => names.siting(value).map(|it| Act::Observe(it.0, it.1))?,
            "hide" => names.siting(value).map(|it| Act::Hide(it.0, it.1))?,
            "engage" => Act::Engage(length(value)?),
            "watch" => Act::Watch(names.target(value)?),
            "mark" => Act::Mark(names.target(value)?),
            "report" => Act::Report(time(value, MEMORY_S)?),
            "signal" => Act::Signal(self.signal(value)?),
            "dismount" => is_asked().map(|()| Act::Dismount)?,
            "mount" => is_asked().map(|()| Act::Mount)?,
            "altitude" => Act::Altitude(length(value)?),
            "mask" => names.siting(value).map(|it| Act::Mask(it.0, it.1))?,
            "unmask" => Act::Unmask(names.target(value)?),
            "call_for_fire" if value.is_table() => {
                let table = value.table(&["on", "shell", "adjust"])?;
                Act::CallFor(names.target(table.need("on")?)?, mission_kind(table))
            }
            "call_for_fire" => Act::CallForFire(names.target(value)?),
            "smoke" => is_asked().map(|()| Act::Smoke)?,
            "jammer" => Act::Jammer(value.flag()?),
            "active_sensors" => Act::ActiveSensors(value.flag()?),
            _ => return None,
        })
    }

    fn signal(&mut self, value: &Value) -> Option<Signal> {
        let (words, word) = (&mut self.tables.labels.signals, value.name()?);
        let index = words.iter().position(|it| it == word).unwrap_or_else(|| {
            words.push(word.to_owned());
            words.len() - 1
        });
        let number = u8::try_from(index).ok().map(Signal);
        number.or_else(|| value.fail("the scenario has more than 256 order words"))
    }
}

/// Only high explosive is adjusted, so that one behaviour can serve for any shell.
fn mission_kind(table: Table<'_>) -> MissionKind {
    let shell = table.or("shell", Shell::HighExplosive, |it| {
        it.choice("shell", &Shell::NAMED)
    });
    match table.or("adjust", false, Value::flag) && shell == Shell::HighExplosive {
        true => MissionKind::Adjusted,
        false => MissionKind::AtOnce(shell),
    }
}

fn plain_question(key: &str) -> Option<Question> {
    Some(match key {
        "suppressed" => Question::Suppressed,
        "damaged" => Question::Damaged,
        "can_fire" => Question::CanFire,
        "can_move" => Question::CanMove,
        "unanswered" => Question::Unanswered,
        "has_route" => Question::HasRoute,
        "is_leader" => Question::IsLeader,
        "first_team" => Question::InFirstTeam,
        "in_cover" => Question::InCover,
        "outranged" => Question::Outranged,
        "mounted" => Question::Mounted,
        "guiding" => Question::Guiding,
        "on_foot" => Question::OnFoot,
        "gun_masked" => Question::GunMasked,
        _ => return None,
    })
}

fn driving(table: Table<'_>) -> Driving {
    Driving {
        pace_percent: table.or("pace", ORDERED.pace_percent, pace),
        formation: table.or("formation", None, formation),
        ..ORDERED
    }
}

/// The driving of going to a place, which may also be under cover.
fn approach(table: Table<'_>) -> Driving {
    Driving {
        is_covered: table.or("covered", false, Value::flag),
        ..driving(table)
    }
}

/// A behaviour's `drills`.
pub fn drills(list: &Value) -> Drills {
    let named = list
        .items()
        .iter()
        .filter_map(|it| it.choice("drill", &Drill::NAMED));
    named.fold(Drills::default(), Drills::with)
}

fn pace(value: &Value) -> Option<Ranged> {
    percent(value, 1, 1000)
}

/// A formation, or none for the one in the unit's orders.
fn formation(value: &Value) -> Option<Option<Formation>> {
    let named = Formation::NAMED.iter().map(|&(name, it)| (name, Some(it)));
    let choices: Vec<_> = [("ordered", None)].into_iter().chain(named).collect();
    value.choice("formation", &choices)
}

//! What became of each line that a station gave: an order, or a crew's command.

use std::collections::VecDeque;
use std::mem::take;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_engine::{Command, EntityId, Event, EventDetail, EventKind, Node, StationId, Status, Tick};
use spm_recording::frozen::Notice;

const KEPT: usize = 60;
const NEVER_SEALED: &str = "it was never sealed";
/// Why a line is void that a restart has lost.
pub const LOST_IN_RESTART: &str = "the computer restarted before it was sealed";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Given,
    Settled,
    Void,
    /// A report or a call was taken up, and then came to nothing.
    Unanswered,
    Refused,
}

/// A notice holds it as JSON, each time that it changes.
#[derive(Serialize, Deserialize)]
struct Line {
    /// Counts the lines of a run.
    number: u32,
    text: String,
    /// Its stamp, unless it was refused.
    stamp: Option<u32>,
    fate: Fate,
    /// The number of its message, once a report or a call has been sent.
    message: Option<u8>,
    why: String,
    /// What it means. A `move` is an order for each place.
    #[serde(skip)]
    commands: Vec<Command>,
    /// How many of those have had their verdict.
    #[serde(skip)]
    decided: usize,
    /// Whether the computer has restarted since it was given.
    #[serde(skip)]
    is_before_restart: bool,
    #[serde(skip)]
    is_noted: bool,
}

impl Line {
    fn decide(&mut self, fate: Fate, why: &str) {
        (self.fate, self.why, self.is_noted) = (fate, why.into(), false);
        self.decided = self.commands.len();
    }

    fn waits_for(&self, tick: Tick, fits: impl Fn(Command) -> bool) -> Option<usize> {
        let is_due = self.stamp.is_some_and(|stamp| stamp <= tick.0);
        (self.decided..self.commands.len()).find(|&index| is_due && fits(self.commands[index]))
    }
}

/// One station's latest lines, the newest first.
pub struct Fates {
    station: StationId,
    vehicle: Option<EntityId>,
    lines: VecDeque<Line>,
    /// The voids that the node itself will never tell of.
    losses: Vec<Notice>,
    /// When the node was first seen to have joined, since it last started.
    joined: Option<Tick>,
}

impl Fates {
    pub fn new(station: StationId, vehicle: Option<EntityId>) -> Self {
        Self {
            station,
            vehicle,
            lines: VecDeque::new(),
            losses: Vec::new(),
            joined: None,
        }
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Takes back the lines of an earlier process. `read` gives a line's meaning.
    pub fn recall(&mut self, notices: &[Notice], read: impl Fn(&str) -> Vec<Command>) {
        let noted = notices.iter().filter(|it| it.kind == Notice::LINE);
        for mut line in noted.filter_map(|it| serde_json::from_str::<Line>(&it.detail).ok()) {
            (line.commands, line.is_noted) = (read(&line.text), true);
            if line.fate != Fate::Given {
                line.decided = line.commands.len();
            }
            match self.lines.iter_mut().find(|it| it.number == line.number) {
                Some(earlier) => *earlier = line,
                None => self.keep(line),
            }
        }
    }

    fn keep(&mut self, line: Line) {
        self.lines.truncate(KEPT - 1);
        self.lines.push_front(line);
    }

    pub fn add(&mut self, text: &str, result: Result<(Tick, Vec<Command>), String>) {
        let (stamp, commands, fate, why) = match result {
            Ok((stamp, commands)) => (Some(stamp.0), commands, Fate::Given, String::new()),
            Err(why) => (None, Vec::new(), Fate::Refused, why),
        };
        self.keep(Line {
            number: self.lines.front().map_or(0, |it| it.number + 1),
            text: text.into(),
            stamp,
            fate,
            message: None,
            why,
            commands,
            decided: 0,
            is_before_restart: false,
            is_noted: false,
        });
    }

    /// The computer has forgotten what it had yet to send, though peers may have some of it.
    pub fn restarted(&mut self) {
        self.joined = None;
        self.lines
            .iter_mut()
            .for_each(|it| it.is_before_restart = true);
    }

    /// Call it when all dispatches have been taken. What a node sent before a restart is sealed before
    /// it joins again, or never.
    pub fn follow(&mut self, status: &Status, now: Tick) {
        if status.is_joined && *self.joined.get_or_insert(now) <= status.settled {
            self.give_up();
        }
    }

    /// Takes an event of the settled world.
    ///
    /// A station's records are carried out in order, each at its stamp or later. So an order's event
    /// is about the oldest such order that waits. A crew's command that is taken up has no event until
    /// it is complete, so one that is void at once is the newest that waits.
    pub fn settle(&mut self, event: &Event) {
        let (tick, is_own) = (event.tick, event.source == self.vehicle);
        let is_order = |command| matches!(command, Command::Order(_));
        let found = match (event.detail, event.order()) {
            (EventDetail::Order { station, .. }, Some(order)) if station == self.station => {
                let is_it = |it| matches!(it, Command::Order(it) if it.parts() == order.parts());
                self.waiting(tick, is_it).next_back()
            }
            (EventDetail::Request { station, .. }, _) if station == self.station => {
                self.waiting(tick, |it| !is_order(it)).next()
            }
            (EventDetail::Message(_) | EventDetail::Screen(_) | EventDetail::Command { .. }, _)
                if is_own =>
            {
                self.waiting(tick, |it| completes(event.kind, it))
                    .next_back()
            }
            (EventDetail::Unanswered { message, count }, _) if is_own => {
                self.sent_as(message, count, tick)
            }
            _ => None,
        };
        let Some((line, index)) = found else { return };
        let why = event.why.map_or("", |why| why.words());
        match event.kind {
            EventKind::Void => line.decide(Fate::Void, why),
            EventKind::Unanswered => line.decide(Fate::Unanswered, why),
            _ if index + 1 < line.commands.len() => line.decided = index + 1,
            _ => line.decide(Fate::Settled, why),
        }
        if let EventDetail::Message(number) = event.detail {
            line.message = Some(number);
        }
    }

    /// The line that became this message, or else the oldest of its kind that was never sent.
    fn sent_as(&mut self, kind: EventKind, number: u8, now: Tick) -> Option<(&mut Line, usize)> {
        let is_it = |line: &Line| {
            line.message == Some(number) && line.commands.iter().any(|&it| completes(kind, it))
        };
        match self.lines.iter().position(is_it) {
            Some(index) => Some((&mut self.lines[index], 0)),
            None => self.waiting(now, |it| completes(kind, it)).next_back(),
        }
    }

    /// Takes `node`'s word that something with this stamp will never be sealed. It may be a shot.
    pub fn lose(&mut self, void: Tick, node: &Node<'_>) {
        let lost = self.waiting(void, |it| node.has_lost(void, it));
        for (line, _) in lost.filter(|(line, _)| line.stamp == Some(void.0)) {
            line.decide(Fate::Void, NEVER_SEALED);
        }
    }

    /// The last seal has been executed, so what still waits will wait for ever.
    pub fn end(&mut self) {
        self.give_up();
        for line in self.lines.iter_mut().filter(|it| it.fate == Fate::Given) {
            // A crew's command may have been sealed, and not have been complete.
            let is_order = matches!(line.commands[..], [Command::Order(_), ..]);
            let why = if is_order {
                NEVER_SEALED
            } else {
                "the exercise ended first"
            };
            line.decide(Fate::Void, why);
        }
    }

    fn give_up(&mut self) {
        let oldest_first = self.lines.iter_mut().rev();
        for line in oldest_first.filter(|it| it.fate == Fate::Given && it.is_before_restart) {
            line.decide(Fate::Void, LOST_IN_RESTART);
            let stamp = line.stamp.unwrap_or_default();
            self.losses.push(Notice {
                tick: stamp,
                kind: Notice::VOID.into(),
                value: stamp,
                detail: line.text.clone(),
            });
        }
    }

    /// The lines that wait for the verdict on a command that fits, the newest first, with which that is.
    fn waiting(
        &mut self,
        tick: Tick,
        fits: impl Fn(Command) -> bool,
    ) -> impl DoubleEndedIterator<Item = (&mut Line, usize)> {
        (self.lines.iter_mut())
            .filter_map(move |line| line.waits_for(tick, &fits).map(|index| (line, index)))
    }

    /// What the recording must be given, for all that has changed since it was last asked.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = take(&mut self.losses);
        for line in self.lines.iter_mut().rev().filter(|it| !it.is_noted) {
            line.is_noted = true;
            notices.push(Notice {
                tick: line.stamp.unwrap_or_default(),
                kind: Notice::LINE.into(),
                value: line.number,
                detail: json!(line).to_string(),
            });
        }
        notices
    }

    pub fn describe(&self) -> Value {
        let describe = |it: &Line| {
            let t_s = it.stamp.map(|stamp| seconds(Tick(stamp)));
            json!({ "line": it.text, "t_s": t_s, "fate": it.fate, "why": it.why })
        };
        self.lines.iter().map(describe).collect()
    }
}

/// Whether an event of this kind says that a crew's `command` has been carried out.
fn completes(kind: EventKind, command: Command) -> bool {
    matches!(
        (kind, command),
        (EventKind::Report, Command::Report(_))
            | (
                EventKind::CallForFire,
                Command::CallForFire(_) | Command::CallForShells(..)
            )
            | (EventKind::Signal, Command::Signal(_))
            | (EventKind::Smoke, Command::Smoke)
            | (EventKind::Command, Command::Lead(..))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_one_tick_that_a_restart_loses_are_noted_in_the_order_given() {
        let mut fates = Fates::new(StationId(0), None);
        for text in ["first", "second"] {
            fates.add(text, Ok((Tick(5), vec![Command::Smoke])));
        }
        fates.restarted();
        fates.end();
        let notices = fates.take_notices().into_iter();
        let voids = notices.filter(|it| it.kind == Notice::VOID);
        let texts: Vec<_> = voids.map(|it| it.detail).collect();
        assert_eq!(texts, ["first", "second"]);
    }
}

//! What became of each line that a station gave: an order, or a crew's command.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_engine::{Command, EntityId, Event, EventDetail, EventKind, Node, StationId, Tick};

const KEPT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Given,
    Settled,
    Void,
    /// A report or a call was taken up, and then came to nothing.
    Unanswered,
    Refused,
}

struct Line {
    text: String,
    /// Its stamp and its meaning, unless it was refused.
    taken: Option<(Tick, Command)>,
    fate: Fate,
    /// The number of its message, once a report or a call has been sent.
    message: Option<u8>,
    why: String,
}

/// One station's latest lines, the newest first.
pub struct Fates {
    station: StationId,
    vehicle: Option<EntityId>,
    lines: VecDeque<Line>,
}

impl Fates {
    pub fn new(station: StationId, vehicle: Option<EntityId>) -> Self {
        Self {
            station,
            vehicle,
            lines: VecDeque::new(),
        }
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn add(&mut self, text: &str, result: Result<(Tick, Command), String>) {
        self.lines.truncate(KEPT - 1);
        self.lines.push_front(Line {
            text: text.into(),
            taken: result.as_ref().ok().copied(),
            fate: result.as_ref().map_or(Fate::Refused, |_| Fate::Given),
            message: None,
            why: result.err().unwrap_or_default(),
        });
    }

    /// Takes an event of the settled world.
    ///
    /// A station's records are carried out in order, each at its stamp or later. So an order's event
    /// is about the oldest order that waits. A crew's command that is taken up has no event until it
    /// is complete, so one that is void at once is the newest that waits.
    pub fn settle(&mut self, event: &Event) {
        let is_order = |command| matches!(command, Command::Order(_));
        let is_own = event.source == self.vehicle;
        // The events of what an order did follow this one, with the same detail.
        let is_verdict = matches!(event.kind, EventKind::Void | EventKind::Order);
        let line = match event.detail {
            EventDetail::Order { station, .. } if station == self.station && is_verdict => self
                .waiting(|stamp, it| stamp <= event.tick && is_order(it))
                .next_back(),
            EventDetail::Request { station, .. } if station == self.station => self
                .waiting(|stamp, it| stamp <= event.tick && !is_order(it))
                .next(),
            EventDetail::Message(_) | EventDetail::Screen(_) | EventDetail::Command { .. }
                if is_own =>
            {
                self.waiting(|stamp, it| stamp <= event.tick && completes(event.kind, it))
                    .next_back()
            }
            EventDetail::Unanswered { message, count } if is_own => {
                self.sent_as(message, count, event.tick)
            }
            _ => None,
        };
        let Some(line) = line else { return };
        line.why = event.why.map_or("", |why| why.words()).into();
        line.fate = match event.kind {
            EventKind::Void => Fate::Void,
            EventKind::Unanswered => Fate::Unanswered,
            _ => Fate::Settled,
        };
        if let EventDetail::Message(number) = event.detail {
            line.message = Some(number);
        }
    }

    /// The line that became this message, or else the oldest of its kind that was never sent.
    fn sent_as(&mut self, kind: EventKind, number: u8, now: Tick) -> Option<&mut Line> {
        let is_it = |line: &Line| {
            line.message == Some(number) && line.taken.is_some_and(|(_, it)| completes(kind, it))
        };
        match self.lines.iter().position(is_it) {
            Some(index) => self.lines.get_mut(index),
            None => self
                .waiting(|stamp, it| stamp <= now && completes(kind, it))
                .next_back(),
        }
    }

    /// Takes `node`'s word that something with this stamp will never be sealed. It may be a shot.
    pub fn lose(&mut self, void: Tick, node: &Node<'_>) {
        for line in self.waiting(|stamp, it| stamp == void && node.has_lost(stamp, it)) {
            (line.fate, line.why) = (Fate::Void, "it was never sealed".into());
        }
    }

    /// Those that wait for their fate and whose stamp and command fit, the newest first.
    fn waiting(
        &mut self,
        fits: impl Fn(Tick, Command) -> bool,
    ) -> impl DoubleEndedIterator<Item = &mut Line> {
        let undecided = self.lines.iter_mut().filter(|it| it.fate == Fate::Given);
        undecided.filter(move |it| {
            it.taken
                .is_some_and(|(stamp, command)| fits(stamp, command))
        })
    }

    pub fn describe(&self) -> Value {
        let describe = |it: &Line| {
            let t_s = it.taken.map(|(stamp, _)| seconds(stamp));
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
            | (EventKind::CallForFire, Command::CallForFire(_))
            | (EventKind::Signal, Command::Signal(_))
            | (EventKind::Smoke, Command::Smoke)
            | (EventKind::Command, Command::Lead(..))
    )
}

//! The recent events, and what became of each order.

use std::collections::VecDeque;

use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_base::order::Names;
use spm_base::words::{CommandWords, EventWords, Feed};
use spm_engine::{
    Command, Dispatch, Event, EventDetail, EventKind, Image, Instant, Node, Order, RunId,
    StationId, Tick,
};
use spm_recording::frozen::{Legend, Notice, Plan, Remark, Stage};
use spm_recording::{capture, overlay};

use super::fates::Fates;

/// Of each list. Gunfire has its own, so that it cannot crowd out what an instructor must see.
const KEPT: usize = 60;

/// What one station has lately been told, and has ordered.
pub struct Journal {
    plan: Plan,
    legend: Legend,
    names: Names,
    /// Each with whether it is settled.
    gunfire: VecDeque<(Event, bool)>,
    events: VecDeque<(Event, bool)>,
    orders: Fates,
    run: Option<RunId>,
    /// The texts of bookmarks that the recording has yet to be given.
    bookmarks: Vec<Notice>,
    /// Whether the station's orders count.
    may_order: bool,
    ending: Option<Tick>,
}

impl Journal {
    /// An empty log for `station`.
    pub fn new(image: &Image<'_>, station: StationId) -> Self {
        Self {
            plan: capture::plan(image),
            legend: overlay::legend(image),
            names: Names::of(image),
            gunfire: VecDeque::new(),
            events: VecDeque::new(),
            orders: Fates::new(station, image.vehicle_of(station)),
            run: None,
            bookmarks: Vec::new(),
            may_order: image.takes_orders_from(station),
            ending: None,
        }
    }

    /// Takes back the lines that an earlier process gave in `run`, from its recording's notices.
    pub fn recall(&mut self, run: RunId, notices: &[Notice]) {
        self.run = Some(run);
        let read = |line: &str| self.names.parse_all(split_text(line).0).unwrap_or_default();
        self.orders.recall(notices, read);
    }

    /// Reads a line, has `give` take each of its commands, and notes the stamp or the refusal.
    pub fn give(
        &mut self,
        line: &str,
        mut give: impl FnMut(Command) -> Result<Tick, String>,
    ) -> Result<Tick, String> {
        let (order, text) = split_text(line);
        let taken = self.names.parse_all(order).and_then(|commands| {
            let stamp = give(commands[0])?;
            if self.may_order && commands[0] == Command::Order(Order::End) {
                self.ending.get_or_insert(stamp);
            }
            for (count, &command) in commands.iter().enumerate().skip(1) {
                give(command)
                    .map_err(|why| format!("{why}, after the first {count} of its places"))?;
            }
            Ok((stamp, commands))
        });
        let stamp = taken.as_ref().map(|it| it.0).map_err(String::clone);
        self.orders.add(line, taken);
        self.bookmarks.extend(
            stamp
                .iter()
                .filter_map(|stamp| Notice::bookmark(stamp.0, text)),
        );
        stamp
    }

    /// The tick at which an `end` that was given here stops the run, until that is sealed.
    pub fn ending(&self) -> Option<Tick> {
        self.ending
    }

    /// Notes a line that is no order, and could not be obeyed.
    pub fn refused(&mut self, line: &str, why: String) {
        self.orders.add(line, Err(why));
    }

    /// What the station's recording must now be given, so that a restart and the review know of it.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = std::mem::take(&mut self.bookmarks);
        notices.extend(self.orders.take_notices());
        notices
    }

    /// Notes what the station's node has just said.
    pub fn tell(&mut self, node: &Node<'_>, dispatch: Dispatch) {
        match dispatch {
            Dispatch::Started(run) => {
                self.ending = None;
                self.gunfire.clear();
                self.events.clear();
                match self.run.replace(run) == Some(run) {
                    true => self.orders.restarted(),
                    false => self.orders.clear(),
                }
            }
            Dispatch::Ended(_) => {
                self.ending = None;
                self.orders.end();
            }
            Dispatch::Provisional(event) => self.add(event, false),
            Dispatch::Confirmed(event) => {
                self.orders.settle(&event);
                self.add(event, true);
            }
            Dispatch::Withdrawn(event) => (self.list_for(&event).into_iter()).for_each(|list| {
                list.retain(|(old, is_settled)| *is_settled || !old.is_same(&event))
            }),
            Dispatch::Void(stamp) => self.orders.lose(stamp, node),
            _ => {}
        }
    }

    /// Call it once the node has no more to say: it finds what a restart has lost.
    pub fn follow(&mut self, node: &Node<'_>, now: Instant) {
        if let Some(tick) = node.tick(now) {
            self.orders.follow(&node.status(now), tick);
        }
    }

    fn list_for(&mut self, event: &Event) -> Option<&mut VecDeque<(Event, bool)>> {
        match EventWords::of(event.kind)?.feed {
            Feed::News => Some(&mut self.events),
            Feed::Gunfire => Some(&mut self.gunfire),
            Feed::Calls if event.detail.is_unanswered_call() => Some(&mut self.events),
            Feed::Hidden if event.kind == EventKind::Order => Some(&mut self.events),
            Feed::Calls | Feed::Hidden => None,
        }
    }

    fn add(&mut self, event: Event, is_settled: bool) {
        let Some(list) = self.list_for(&event) else {
            return;
        };
        match list.iter_mut().find(|old| !old.1 && old.0.is_same(&event)) {
            Some(old) => *old = (event, is_settled),
            None => {
                list.truncate(KEPT - 1);
                list.push_front((event, is_settled));
            }
        }
    }

    /// The lines with their fates, the newest first.
    pub fn orders(&self) -> Value {
        self.orders.describe()
    }

    pub(crate) fn events(&self) -> Value {
        let events = self.events.iter().chain(&self.gunfire);
        events
            .map(|(it, is_settled)| describe(it, *is_settled, self))
            .collect()
    }
}

/// An order, and the text that follows a `bookmark`.
fn split_text(line: &str) -> (&str, &str) {
    let takes_text = |verb| CommandWords::named(verb).is_some_and(|words| words.takes_text);
    match line.split_once(char::is_whitespace) {
        Some((verb, text)) if takes_text(verb) => (verb, text.trim()),
        _ => (line, ""),
    }
}

fn describe(event: &Event, is_settled: bool, journal: &Journal) -> Value {
    let shot = match event.detail {
        EventDetail::Shot(number) => Some(number),
        _ => None,
    };
    let remark = Remark::of(event, &journal.names);
    let stored = capture::event(event, Stage::Confirmed, event.tick);
    json!({
        "t_s": seconds(event.tick),
        "kind": event.kind.name(),
        "source": event.source.map(|id| id.0),
        "target": event.target.map(|id| id.0),
        "cause": event.cause,
        "name": journal.plan.name_of(&stored).or(journal.legend.obstacle_of(&stored)),
        "remark": remark.as_ref().map(Remark::to_string),
        "place": remark.as_ref().and_then(Remark::place_m),
        "shot": shot,
        "settled": is_settled,
    })
}

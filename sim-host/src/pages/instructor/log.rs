//! The recent events, and what became of each order.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_engine::{Dispatch, EntityId, Event, EventKind, Image, StationId, Tick};

/// Of each list. Gunfire has its own, so that it cannot crowd out what an instructor must see.
const KEPT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Given,
    Settled,
    Void,
    Refused,
}

struct Given {
    line: String,
    stamp: Option<Tick>,
    fate: Fate,
    why: String,
}

/// What one station has lately been told, and has ordered.
pub struct Log {
    station: StationId,
    vehicle: Option<EntityId>,
    /// Each with whether it is settled.
    gunfire: VecDeque<(Event, bool)>,
    events: VecDeque<(Event, bool)>,
    orders: VecDeque<Given>,
}

fn keep<T>(list: &mut VecDeque<T>, item: T) {
    list.truncate(KEPT - 1);
    list.push_front(item);
}

impl Log {
    /// An empty log for `station`.
    pub fn new(image: &Image<'_>, station: StationId) -> Self {
        Self {
            station,
            vehicle: image.vehicle_of(station),
            gunfire: VecDeque::new(),
            events: VecDeque::new(),
            orders: VecDeque::new(),
        }
    }

    /// Notes an order's stamp, or why it has none.
    pub fn ordered(&mut self, line: &str, result: Result<Tick, String>) {
        let given = Given {
            line: line.into(),
            stamp: result.as_ref().ok().copied(),
            fate: result.as_ref().map_or(Fate::Refused, |_| Fate::Given),
            why: result.err().unwrap_or_default(),
        };
        keep(&mut self.orders, given);
    }

    /// Notes what the station's node has said.
    pub fn tell(&mut self, dispatch: Dispatch) {
        match dispatch {
            Dispatch::Started(_) => {
                self.gunfire.clear();
                self.events.clear();
                self.orders.clear();
            }
            Dispatch::Provisional(event) => self.add(event, false),
            Dispatch::Confirmed(event) => {
                self.settle_order(&event);
                self.add(event, true);
            }
            Dispatch::Withdrawn(event) => (self.list_for(&event).into_iter()).for_each(|list| {
                list.retain(|(old, is_settled)| *is_settled || !old.is_same(&event))
            }),
            Dispatch::Void(stamp) => {
                self.decide(|it| it == stamp, Fate::Void, "it was never sealed")
            }
            _ => {}
        }
    }

    fn list_for(&mut self, event: &Event) -> Option<&mut VecDeque<(Event, bool)>> {
        use EventKind::{Detect, Fire, Hit, Miss, Order, Report, Signal, Unanswered};
        match event.kind {
            Fire | Hit | Miss => Some(&mut self.gunfire),
            Detect | Report | Signal | Unanswered | Order => None,
            _ => Some(&mut self.events),
        }
    }

    fn add(&mut self, event: Event, is_settled: bool) {
        let Some(list) = self.list_for(&event) else {
            return;
        };
        match list.iter_mut().find(|old| !old.1 && old.0.is_same(&event)) {
            Some(old) => old.1 = is_settled,
            None => keep(list, (event, is_settled)),
        }
    }

    /// A station's records are carried out in order, each at its stamp or later.
    fn settle_order(&mut self, event: &Event) {
        if event.source != self.vehicle || event.cause.to_be_bytes()[0] != self.station.0 {
            return;
        }
        let is_due = |stamp| stamp <= event.tick;
        match event.kind {
            EventKind::Order => self.decide(is_due, Fate::Settled, ""),
            EventKind::Void => self.decide(is_due, Fate::Void, "it would have changed nothing"),
            _ => {}
        }
    }

    /// Gives its fate to the oldest order that waits for one, of those whose stamp fits.
    fn decide(&mut self, fits: impl Fn(Tick) -> bool, fate: Fate, why: &str) {
        let mut waiting = self.orders.iter_mut().filter(|it| it.fate == Fate::Given);
        if let Some(order) = waiting.rfind(|it| it.stamp.is_some_and(&fits)) {
            (order.fate, order.why) = (fate, why.into());
        }
    }

    /// Newest first.
    pub(crate) fn orders(&self) -> Value {
        let describe = |it: &Given| json!({ "line": it.line, "t_s": it.stamp.map(seconds), "fate": it.fate, "why": it.why });
        self.orders.iter().map(describe).collect()
    }

    pub(crate) fn events(&self) -> Value {
        let events = self.events.iter().chain(&self.gunfire);
        events
            .map(|(it, is_settled)| describe(it, *is_settled))
            .collect()
    }
}

fn describe(event: &Event, is_settled: bool) -> Value {
    json!({
        "t_s": seconds(event.tick),
        "kind": event.kind.name(),
        "source": event.source.map(|id| id.0),
        "target": event.target.map(|id| id.0),
        "cause": event.cause,
        "settled": is_settled,
    })
}

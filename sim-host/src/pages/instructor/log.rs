//! The recent events, and what became of each order.

use std::collections::VecDeque;

use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_engine::{Command, Dispatch, Event, EventDetail, EventKind, Image, Node, StationId, Tick};

use super::fates::Fates;

/// Of each list. Gunfire has its own, so that it cannot crowd out what an instructor must see.
const KEPT: usize = 60;

/// What one station has lately been told, and has ordered.
pub struct Log {
    /// Each with whether it is settled.
    gunfire: VecDeque<(Event, bool)>,
    events: VecDeque<(Event, bool)>,
    orders: Fates,
}

impl Log {
    /// An empty log for `station`.
    pub fn new(image: &Image<'_>, station: StationId) -> Self {
        Self {
            gunfire: VecDeque::new(),
            events: VecDeque::new(),
            orders: Fates::new(station, image.vehicle_of(station)),
        }
    }

    /// Notes a line's stamp and meaning, or why it was refused.
    pub fn ordered(&mut self, line: &str, result: Result<(Tick, Command), String>) {
        self.orders.add(line, result);
    }

    /// Notes what the station's node has just said.
    pub fn tell(&mut self, node: &Node<'_>, dispatch: Dispatch) {
        match dispatch {
            Dispatch::Started(_) => {
                self.gunfire.clear();
                self.events.clear();
                self.orders.clear();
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
            .map(|(it, is_settled)| describe(it, *is_settled))
            .collect()
    }
}

fn describe(event: &Event, is_settled: bool) -> Value {
    let shot = match event.detail {
        EventDetail::Shot(number) => Some(number),
        _ => None,
    };
    json!({
        "t_s": seconds(event.tick),
        "kind": event.kind.name(),
        "source": event.source.map(|id| id.0),
        "target": event.target.map(|id| id.0),
        "cause": event.cause,
        "shot": shot,
        "settled": is_settled,
    })
}

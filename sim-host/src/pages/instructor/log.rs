//! The recent events, and what became of each order.

use std::collections::VecDeque;

use serde_json::{Value, json};
use spm_base::convert::seconds;
use spm_base::order::Names;
use spm_base::words::{EventWords, Feed};
use spm_engine::{Command, Dispatch, Event, EventDetail, Image, Node, StationId, Tick};
use spm_recording::capture;
use spm_recording::frozen::{Plan, Remark, Stage};

use super::fates::Fates;

/// Of each list. Gunfire has its own, so that it cannot crowd out what an instructor must see.
const KEPT: usize = 60;

/// What one station has lately been told, and has ordered.
pub struct Journal {
    plan: Plan,
    names: Names,
    /// Each with whether it is settled.
    gunfire: VecDeque<(Event, bool)>,
    events: VecDeque<(Event, bool)>,
    orders: Fates,
}

impl Journal {
    /// An empty log for `station`.
    pub fn new(image: &Image<'_>, station: StationId) -> Self {
        Self {
            plan: capture::plan(image),
            names: Names::of(image),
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
        match EventWords::of(event.kind)?.feed {
            Feed::News => Some(&mut self.events),
            Feed::Gunfire => Some(&mut self.gunfire),
            Feed::Calls if event.detail.is_unanswered_call() => Some(&mut self.events),
            Feed::Calls | Feed::Hidden => None,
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
            .map(|(it, is_settled)| describe(it, *is_settled, &self.plan, &self.names))
            .collect()
    }
}

fn describe(event: &Event, is_settled: bool, plan: &Plan, names: &Names) -> Value {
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
        "name": plan.name_of(&capture::event(event, Stage::Confirmed, event.tick)),
        "remark": Remark::of(event, names).map(|it| it.to_string()),
        "shot": shot,
        "settled": is_settled,
    })
}

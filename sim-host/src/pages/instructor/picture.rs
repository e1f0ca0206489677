//! What the page is told of a node, several times a second.

use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, from_vec2, seconds};
use spm_engine::image::Orders;
use spm_engine::{
    EntityId, Image, Instant, Manner, Node, RulesOfEngagement, StationId, TaskId, UnitId, World,
};
use spm_recording::{capture, overlay};

use super::Journal;
use crate::pages::phase::{phase, zero_in_s};

/// A long route is shown so far ahead, which keeps the state small.
const MOST_WAY_POINTS: usize = 24;

/// The state of `station`'s node and of the world that it presents.
pub fn picture(node: &Node<'_>, station: StationId, now: Instant, log: &Journal) -> Value {
    let (image, status) = (node.image(), node.status(now));
    let describe = |id: StationId| {
        json!({
            "name": image.station_name(id),
            "is_own": id == station,
            "heard": id == station || status.heard.contains(id),
            "in_run": status.start.is_some() && (id == station || status.in_run.contains(id)),
            "keeper": status.start.is_some_and(|it| it.keepers.stations().contains(&id)),
        })
    };
    let stations = (0..image.exercise().station_count).map(StationId);
    let world = node.presented();
    let is_going_back = node.is_going_back() || world.is_some_and(|it| it.going_back().is_some());
    json!({
        "phase": if is_going_back { "rewinding" } else { phase(node, &status) },
        "is_retry": status.start.is_some_and(|it| it.is_continuing()),
        "may_order": image.takes_orders_from(station),
        "t_s": world.map(|it| seconds(it.tick())),
        "zero_in_s": status.start.and_then(|start| zero_in_s(start, &status)),
        "end_s": seconds(status.end.unwrap_or(image.exercise().end)),
        "settled_s": seconds(status.settled),
        "stations": stations.map(describe).collect::<Value>(),
        "poses": world.map(poses),
        "units": world.map(units),
        "overlay": world.map(overlay::capture),
        "events": log.events(),
        "orders": log.orders(),
    })
}

/// For each entity in play: its number, east, north, heading, turret, a recording's flags, and altitude.
fn poses(world: &World<'_>) -> Value {
    let tenths = |number: f64| (number * 10.0).round() / 10.0;
    let pose = |id: EntityId| {
        let view = world.entity(id)?;
        let [east, north] = from_vec2(view.position).map(tenths);
        let [heading, turret] = [view.heading, view.turret].map(from_angle).map(tenths);
        let flags = capture::pose(id.0, &view).flags;
        let altitude = tenths(from_meters(view.altitude));
        Some(json!([id.0, east, north, heading, turret, flags, altitude]))
    };
    world.image().entity_ids().filter_map(pose).collect()
}

/// For each unit, in the order of their ids: its orders, and the way that it has yet to go.
fn units(world: &World<'_>) -> Value {
    let image = world.image();
    let describe = |id: UnitId| {
        let (orders, leader) = world.orders_of(id)?;
        let is_sent = orders.route.is_some_and(|it| it.0 >= image.route_count());
        let mut way = Vec::new();
        world.way_ahead(id, |point| {
            way.push(from_vec2(point).map(|part| part.round() as i32))
        });
        way.truncate(MOST_WAY_POINTS);
        let rules = RulesOfEngagement::NAMED
            .iter()
            .find(|it| it.1 == orders.rules);
        Some(json!({
            "leader": leader.0,
            "doing": doing(image, &orders, is_sent),
            "rules": rules.map(|it| it.0),
            "is_sent": is_sent,
            "way": way,
        }))
    };
    (0..image.units().len() as u16)
        .map(|id| json!(describe(UnitId(id))))
        .collect()
}

/// A unit's orders, in words.
fn doing(image: &Image<'_>, orders: &Orders, is_sent: bool) -> String {
    let control = image.control();
    let manner = control
        .manners
        .iter()
        .position(|&it| it == orders.behaviour);
    let is_task = |it: &Orders| {
        (it.behaviour, it.route, it.objective) == (orders.behaviour, orders.route, orders.objective)
    };
    let [east_m, north_m] = from_vec2(orders.objective);
    match (control.tasks.iter().position(is_task), manner) {
        (Some(task), _) => format!("task {}", control.task_name(TaskId(task as u16))),
        (_, Some(manner)) if is_sent => format!(
            "sent to {east_m:.0} {north_m:.0}, by {}",
            control.manner_name(Manner(manner as u8))
        ),
        (_, Some(0)) => "halted".into(),
        _ => "its own orders".into(),
    }
}

//! What the page is told of a node, several times a second.

use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, from_vec2, seconds};
use spm_engine::{EntityId, Instant, Node, StationId, World};
use spm_recording::capture;

use super::Journal;
use crate::pages::phase::{phase, zero_in_s};

/// The state of `station`'s node and of the world that it presents.
pub fn picture(node: &Node<'_>, station: StationId, now: Instant, log: &Journal) -> Value {
    let (image, status) = (node.image(), node.status(now));
    let describe = |id: StationId| {
        json!({
            "name": image.station_name(id),
            "heard": id == station || status.heard.contains(id),
            "in_run": status.start.is_some() && (id == station || status.in_run.contains(id)),
            "keeper": status.start.is_some_and(|it| it.keepers.stations().contains(&id)),
        })
    };
    let stations = (0..image.exercise().station_count).map(StationId);
    let world = node.presented();
    let screens = world.into_iter().flat_map(World::smoke_screens);
    let smoke = screens.map(|(at, radius)| json!([from_vec2(at), from_meters(radius)]));
    json!({
        "phase": phase(node, &status),
        "t_s": world.map(|it| seconds(it.tick())),
        "zero_in_s": status.start.and_then(|start| zero_in_s(start, &status)),
        "end_s": seconds(status.start.map_or(image.exercise().end, |it| it.end)),
        "settled_s": seconds(status.settled),
        "stations": stations.map(describe).collect::<Value>(),
        "poses": world.map(poses),
        "smoke": smoke.collect::<Value>(),
        "events": log.events(),
        "orders": log.orders(),
    })
}

/// For each entity in play: its number, east, north, heading, turret and a recording's flags.
fn poses(world: &World<'_>) -> Value {
    let tenths = |number: f64| (number * 10.0).round() / 10.0;
    let pose = |id: EntityId| {
        let view = world.entity(id)?;
        let [east, north] = from_vec2(view.position).map(tenths);
        let [heading, turret] = [view.heading, view.turret].map(from_angle).map(tenths);
        let flags = capture::pose(id.0, &view).flags;
        Some(json!([id.0, east, north, heading, turret, flags]))
    };
    world.image().entity_ids().filter_map(pose).collect()
}

//! What a client is told, with names and floats.

use serde_json::{Value, json};
use spm_base::convert::{from_speed, plane_of, seconds, signed_deg};
use spm_base::order::Names;
use spm_base::words::directive_word;
use spm_engine::asset::{Stimulus, System, VERSION};
use spm_engine::{Dispatch, EntityId, Event, EventDetail, Image, StationId, Tick};
use spm_recording::capture::notice;

use super::coordinates::Coordinates;
use super::numbers::length_m;
use super::sight;

pub fn welcome(image: &Image<'_>, station: StationId) -> Value {
    let describe = |id: EntityId| {
        let spec = image.entity(id)?;
        let systems = System::ALL.iter().filter(|&&it| image.has_system(id, it));
        Some(json!({
            "name": image.entity_name(id),
            "platform": image.platform_name(spec.platform),
            "side": spec.side.name(),
            "live": spec.unit.is_none(),
            "pool": spec.unit.filter(|_| image.is_outside(id)).map(|it| image.unit_name(it)),
            "systems": systems.map(|it| it.name()).collect::<Vec<_>>(),
            "weapons": image.weapons_of(id).len(),
            "sensors": image.sensors_of(id).len(),
        }))
    };
    let origin = plane_of(image).origin();
    json!({
        "type": "welcome",
        "version": VERSION,
        "scenario": image.name(),
        "node": spm_base::stations::node_name(image, station),
        "origin": [origin.latitude_deg, origin.longitude_deg],
        "entities": image.entity_ids().filter_map(describe).collect::<Vec<_>>(),
    })
}

pub fn line(stimulus: Stimulus, image: &Image<'_>, coordinates: &Coordinates) -> Option<Value> {
    let about = |kind: &str, tick: Tick, entity: EntityId, more: Value| {
        let mut line =
            json!({ "type": kind, "t_s": seconds(tick), "entity": image.entity_name(entity) });
        line.as_object_mut()?.extend(more.as_object()?.clone());
        Some(line)
    };
    match stimulus {
        Stimulus::Dispatch(dispatch) => Some(news(dispatch, image, coordinates)),
        Stimulus::Pose { tick, entity, pose } => {
            about("pose", tick, entity, coordinates.pose(&pose)?)
        }
        Stimulus::State { tick, entity, view } => {
            let more = json!({
                "position": coordinates.over_ground(image, (view.position, view.altitude))?,
                "altitude_m": length_m(view.altitude),
                "heading_deg": coordinates.bearing_deg(view.position, view.heading),
                "speed_m_s": from_speed(view.speed),
                "turret_deg": signed_deg(view.turret),
                "destroyed": view.is_destroyed(),
                "can_move": view.damage.can_move(),
                "can_fire": view.damage.can_fire(),
                "silent": view.is_silent,
                "off_map": view.is_off_map,
            });
            about("state", tick, entity, more)
        }
        Stimulus::Mounted {
            tick,
            entity,
            carrier,
            damage,
        } => {
            let more = json!({
                "carrier": image.entity_name(carrier),
                "destroyed": damage.is_destroyed(),
                "can_move": damage.can_move(),
                "can_fire": damage.can_fire(),
            });
            about("mounted", tick, entity, more)
        }
        Stimulus::StateEnd { tick } => Some(json!({ "type": "state_end", "t_s": seconds(tick) })),
        Stimulus::Seen { tick, entity } => about("seen", tick, entity, json!({})),
        Stimulus::Gone { tick, entity } => about("gone", tick, entity, json!({})),
        Stimulus::Sight { tick, part } => {
            let mut line = sight::describe(&part, image, coordinates)?;
            (line["type"], line["t_s"]) = ("sight".into(), seconds(tick).into());
            Some(line)
        }
        Stimulus::SightEnd { tick } => Some(json!({ "type": "sight_end", "t_s": seconds(tick) })),
        _ => None,
    }
}

fn news(dispatch: Dispatch, image: &Image<'_>, coordinates: &Coordinates) -> Value {
    match dispatch {
        Dispatch::Started(run) => json!({ "type": "started", "run": run.0 }),
        Dispatch::Provisional(it) => event(it, "provisional", image, coordinates),
        Dispatch::Confirmed(it) => event(it, "confirmed", image, coordinates),
        Dispatch::Withdrawn(it) => event(it, "withdrawn", image, coordinates),
        Dispatch::Void(stamp) => json!({ "type": "void", "t_s": seconds(stamp) }),
        Dispatch::Ended(tick) => json!({ "type": "ended", "t_s": seconds(tick) }),
        Dispatch::Stopped => json!({ "type": "stopped" }),
        Dispatch::Resumed => json!({ "type": "resumed" }),
        Dispatch::Overflow(count) => json!({ "type": "overflow", "lost": count }),
        other => {
            let notice = notice(&other, Tick(0));
            json!({ "type": "notice", "kind": notice.kind, "value": notice.value, "detail": notice.detail })
        }
    }
}

fn event(event: Event, stage: &str, image: &Image<'_>, coordinates: &Coordinates) -> Value {
    let name = |id: Option<EntityId>| id.map(|id| image.entity_name(id));
    let mut line = json!({
        "type": "event",
        "t_s": seconds(event.tick),
        "stage": stage,
        "kind": event.kind.name(),
        "entity": name(event.source),
        "target": name(event.target),
        "cause": event.cause,
        "weapon": event.weapon,
    });
    if let EventDetail::Hold { station, system } = event.detail {
        line["node"] = image.station_name(station).into();
        line["system"] = system.name().into();
    }
    if let EventDetail::Command { directive, .. } = event.detail {
        line["command"] = directive_word(directive).into();
    }
    if let Some(order) = event.order() {
        line["order"] = Names::of(image).line(order).into();
    }
    if let Some(place @ (_, altitude)) = event.place() {
        line["position"] = json!(coordinates.over_ground(image, place));
        line["altitude_m"] = length_m(altitude).into();
    }
    if let Some(why) = event.why {
        line["why"] = why.name().into();
        line["detail"] = why.words().into();
    }
    line
}

//! What a browser is told once of the vehicle that it takes.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, from_vec2};
use spm_base::order::Names;
use spm_engine::image::{Gear, Light, SensorKind};
use spm_engine::model::RouteId;
use spm_engine::sight::Class;
use spm_engine::{Angle, EntityId, Formation, Image, UnitId};
use spm_recording::overlay;

use super::Offer;
use crate::pages::scene::shells_of;

pub fn describe(image: &Image<'_>, offer: Offer) -> Value {
    let id = EntityId(offer.station.0.into());
    let (name, platform) = (image.entity_name(id), image.platform_of(id));
    // The widest arc and the longest range of its sensors of one kind, if it has any.
    let sight = |kind| {
        let sensors = || image.sensors_of(id).iter().filter(|it| it.kind == kind);
        let half_field = sensors().map(|it| it.half_field.to_bits()).max()?;
        let range = sensors().map(|it| it.range).max()?;
        let half_field_deg = from_angle(Angle::from_bits(half_field));
        Some(json!({ "half_field_deg": half_field_deg, "range_m": from_meters(range) }))
    };
    let wings = image.wings().iter().filter(|it| it.leader == id);
    let route = (0..image.route_count())
        .map(RouteId)
        .find(|&it| image.route_name(it) == name);
    json!({
        "name": name,
        "side": image.entity(id).map(|it| it.side.name()),
        "platform": image.platform_type(id).map(|it| it.1),
        "shape": platform.map(|it| shape(image, id, it.class)),
        "drives": offer.drives && platform.is_some_and(|it| it.mover.is_some()),
        "lays": offer.lays,
        "slew_deg_s": platform.map(|it| from_angle(it.slew_per_tick) * 10.0),
        "day": sight(SensorKind::Optical),
        "thermal": sight(SensorKind::Thermal),
        "has_smoke": platform.is_some_and(|it| it.smoke.is_some()),
        "has_radio": platform.is_some_and(|it| it.radio.is_some()),
        "shells": shells_on_call(image, id),
        "carries_teams": can_carry(image, id),
        "leads_teams": wings.clone().any(|it| has_teams_or_seats(image, it.unit)),
        "wings": wings.map(|it| image.unit_name(it.unit)).collect::<Value>(),
        "formations": Formation::NAMED.iter().map(|it| it.0).collect::<Value>(),
        "words": Names::of(image).signals,
        "route": route.map(|it| image.route(it).points().map(from_vec2).collect::<Vec<_>>()),
    })
}

/// What a platform that has been recognised as `class` looks like.
pub fn shape(image: &Image<'_>, id: EntityId, class: Class) -> Value {
    let Some(platform) = image.platform_of(id) else {
        return Value::Null;
    };
    let gear = platform.mover.map(|it| match it.gear {
        Gear::Tracked => "tracks",
        Gear::Wheeled => "wheels",
        Gear::Dismounted => "feet",
        Gear::Rotary => "rotary",
        Gear::FixedWing => "fixed-wing",
    });
    json!({
        "class": class.name(),
        "role": overlay::role(image, id),
        "gear": gear,
        "size_m": ([platform.length, platform.width, platform.height].map(from_meters)),
    })
}

/// The shells that the guns of a vehicle's side have. By day a flare would show nothing.
fn shells_on_call(image: &Image<'_>, vehicle: EntityId) -> BTreeSet<&'static str> {
    let side_of = |id| image.entity(id).map(|it| it.side);
    let friends = image
        .entity_ids()
        .filter(|&id| side_of(id) == side_of(vehicle));
    let is_day = image.theatre().light == Light::Day;
    let shells = friends.flat_map(|id| shells_of(image, id));
    shells
        .filter(|&it| !(is_day && it == "illumination"))
        .collect()
}

/// Whether a unit has teams that can ride, or seats for them.
fn has_teams_or_seats(image: &Image<'_>, unit: UnitId) -> bool {
    let spec = image.units().get(unit.index());
    let mut members = spec.into_iter().flat_map(|it| it.member_ids());
    members.any(|id| image.specialists().rider_row(id).is_some() || can_carry(image, id))
}

fn can_carry(image: &Image<'_>, id: EntityId) -> bool {
    let side_of = |id| image.entity(id).map(|it| it.side);
    let mut teams = image.specialists().riders.iter();
    image.platform_of(id).is_some_and(|it| it.seats > 0)
        && teams.any(|it| side_of(it.entity) == side_of(id))
}

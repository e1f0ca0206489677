//! What a browser is told once of the vehicle that it takes.

use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, from_vec2};
use spm_base::order::Names;
use spm_engine::image::{Gear, SensorKind};
use spm_engine::model::RouteId;
use spm_engine::sight::Class;
use spm_engine::{Angle, EntityId, Formation, Image};

use super::Offer;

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
    json!({
            "class": class.name(),
            "gear": platform.mover.map(|it| match it.gear {
                Gear::Tracked => "tracks",
                Gear::Wheeled => "wheels",
                Gear::Dismounted => "feet",
    Gear::Rotary => "rotary",
    Gear::FixedWing => "fixed-wing",
            }),
            "size_m": ([platform.length, platform.width, platform.height].map(from_meters)),
        })
}

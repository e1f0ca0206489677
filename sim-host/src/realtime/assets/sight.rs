//! The sight picture as a client asks for it, and is told it.

use serde::Deserialize;
use serde_json::{Value, json};
use spm_base::convert::{
    from_angle, from_meters, from_speed, rounded, seconds, signed_deg, to_angle,
};
use spm_base::order::Names;
use spm_engine::asset::Request;
use spm_engine::sight::{Class, Gaze, Optics, Own, Sight, Spot};
use spm_engine::{EntityId, Image, Meters, Node, Side, Tick, Vec2};

use super::coordinates::Coordinates;
use super::numbers::{length_m, ticks, within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightTerms {
    sensor: Option<Value>,
    bearing_deg: Option<f64>,
    #[serde(default)]
    elevation_deg: f64,
    field_deg: Option<f64>,
    #[serde(default)]
    period_s: f64,
}

impl SightTerms {
    pub fn resolve(&self, node: &Node<'_>, coordinates: &Coordinates) -> Result<Request, String> {
        let mut gaze = Gaze::default();
        let own = node.sight(gaze).and_then(|it| it.own());
        let position = own.map(|it| it.pose.position).unwrap_or_default();
        gaze.optics = self.sensor.as_ref().map_or(Ok(Optics::All), optics)?;
        gaze.bearing = (self.bearing_deg).map(|it| coordinates.heading(position, it));
        gaze.elevation = to_angle(within("elevation_deg", self.elevation_deg, -90.0, 90.0)?);
        if let Some(field_deg) = self.field_deg {
            gaze.half_field = to_angle(within("field_deg", field_deg, 0.0, 360.0)? / 2.0);
        }
        let period_ticks = ticks("period_s", self.period_s, 3600.0)?;
        Ok(Request::Sight { gaze, period_ticks })
    }
}

fn optics(sensor: &Value) -> Result<Optics, String> {
    let number = sensor.as_u64().and_then(|it| it.try_into().ok());
    match (sensor.as_str(), number) {
        (Some("all"), _) => Ok(Optics::All),
        (Some("day"), _) => Ok(Optics::Day),
        (Some("thermal"), _) => Ok(Optics::Thermal),
        (_, Some(number)) => Ok(Optics::Sensor(number)),
        _ => Err(format!(
            "sensor: {sensor} is not \"all\", \"day\", \"thermal\" or a sensor's number"
        )),
    }
}

/// The keys of one part's line, but for its type and time.
pub fn describe(part: &Sight, image: &Image<'_>, coordinates: &Coordinates) -> Option<Value> {
    let name = |id: EntityId| image.entity_name(id);
    let time_s = |ticks: u16| seconds(Tick(ticks.into()));
    let on_ground = |at: Vec2| coordinates.over_ground(image, (at, Meters::ZERO));
    let (kind, at, keys) = match *part {
        Sight::Own(own) => ("own", coordinates.pose(&own.pose)?, own_keys(&own, image)),
        Sight::Centre(it) => (
            "centre",
            spot(&it.at, coordinates)?,
            json!({ "entity": it.entity.map(name) }),
        ),
        Sight::Weapon(it) => {
            let keys = json!({
                "weapon": it.number,
                "rounds": it.rounds,
                "reload_s": time_s(it.reload_ticks),
                "loading_s": time_s(it.loading_ticks),
                "range_m": length_m(it.range),
                "elevation_limits_deg": it.elevation.map(signed_deg),
                "engages_ground": it.engages_ground,
                "engages_air": it.engages_air,
            });
            ("weapon", json!({}), keys)
        }
        Sight::Contact(it) => {
            let keys = json!({
                "entity": name(it.entity),
                "position": on_ground(it.position)?,
                "age_s": it.age_s,
                "class": it.class.map(Class::name),
                "side": it.side.map(Side::name),
            });
            ("contact", json!({}), keys)
        }
        Sight::Platform(it) => {
            let keys = json!({
                "entity": name(it.entity),
                "pose": coordinates.pose(&it.pose)?,
                "width_deg": rounded(from_angle(it.width), 3),
                "height_deg": rounded(from_angle(it.height), 3),
                "aspect_deg": signed_deg(it.aspect),
                "masked": f64::from(it.masked_percent) / 100.0,
                "contrast": f64::from(it.contrast_permille) / 1000.0,
                "class": it.class.map(Class::name),
                "side": it.side.map(Side::name),
                "destroyed": it.is_destroyed,
            });
            ("platform", spot(&it.at, coordinates)?, keys)
        }
        Sight::Smoke(it) => (
            "smoke",
            spot(&it.at, coordinates)?,
            json!({ "radius_m": length_m(it.radius), "multispectral": it.is_multispectral }),
        ),
        Sight::Gunfire(it) => {
            let keys = json!({
                "shot": it.shot,
                "age_s": time_s(it.age_ticks),
                "velocity_m_s": coordinates.velocity(it.at.position, it.velocity.map(from_speed))?,
                "own": it.is_own,
                "heavy": it.is_heavy,
            });
            (it.kind.name(), spot(&it.at, coordinates)?, keys)
        }
        Sight::Flare(it) => (
            "flare",
            spot(&it.at, coordinates)?,
            json!({ "radius_m": length_m(it.radius) }),
        ),
        Sight::Lane(it) => {
            let keys = json!({
                "obstacle": it.obstacle,
                "ends": it.ends.map(on_ground),
                "width_m": length_m(it.width),
                "open": it.is_open,
            });
            ("lane", json!({}), keys)
        }
        Sight::ObstacleEdge(it) => {
            let keys = json!({
                "obstacle": it.obstacle,
                "kind": it.kind.name(),
                "ends": it.ends.map(on_ground),
            });
            ("obstacle_edge", json!({}), keys)
        }
        _ => return None,
    };
    let mut line = json!({ "part": kind });
    for more in [at, keys] {
        line.as_object_mut()?.extend(more.as_object()?.clone());
    }
    Some(line)
}

fn own_keys(own: &Own, image: &Image<'_>) -> Value {
    let word = |(number, _)| Names::of(image).signals.get(usize::from(number)).cloned();
    json!({
        "eye_height_m": length_m(own.eye_height),
        "muzzle_height_m": length_m(own.muzzle_height),
        "destroyed": own.damage.is_destroyed(),
        "can_move": own.damage.can_move(),
        "can_fire": own.damage.can_fire(),
        "off_map": own.is_off_map,
        "smoke": own.smoke_salvos,
        "sending": own.is_sending,
        "unanswered": own.unanswered.map(|it| it.name()),
        "word": own.word.and_then(word),
        "word_age_s": own.word.map(|(_, age_s)| age_s),
        "passengers": own.passengers,
    })
}

fn spot(at: &Spot, coordinates: &Coordinates) -> Option<Value> {
    // A bearing is from the north of where the crew is.
    let eye = at.position - Vec2::polar(at.bearing, at.range);
    Some(json!({
        "position": coordinates.position(at.position, from_meters(at.height))?,
        "bearing_deg": coordinates.bearing_deg(eye, at.bearing),
        "elevation_deg": signed_deg(at.elevation),
        "range_m": length_m(at.range),
    }))
}

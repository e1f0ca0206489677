//! What a page's map is made from.

use serde::Serialize;
use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, from_vec2};
use spm_engine::{EntityId, Image, Shell};
use spm_recording::frozen::{Legend, Map, Member, Setting};
use spm_recording::{Pose, Recording, RecordingError, capture, overlay};

/// The ground and the roster, as `TacticalMap` in web/map/map.js takes them.
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    /// The scenario's name.
    pub scenario: String,
    /// Its release marking, or nothing.
    pub marking: String,
    /// Every entity.
    pub roster: Vec<Member>,
    /// Heights and routes.
    pub map: Map,
    /// Cover, areas, classes and the radio.
    pub setting: Setting,
    /// Roles and obstacles.
    pub legend: Legend,
    /// The latitude and longitude of the map's 0,0.
    pub origin_nanodeg: [i64; 2],
}

impl Scene {
    /// The scene of a scenario.
    pub fn of_image(image: &Image<'_>) -> Self {
        Self {
            scenario: image.name().into(),
            marking: image.control().marking().into(),
            roster: capture::roster(image),
            map: capture::map(image),
            setting: capture::setting(image),
            legend: overlay::legend(image),
            origin_nanodeg: capture::dis(image).origin_nanodeg,
        }
    }

    /// The same with nothing but the ground: no forces, routes, areas or obstacles.
    pub fn of_ground(image: &Image<'_>) -> Self {
        let mut scene = Self::of_image(image);
        scene.roster.clear();
        scene.map.routes.clear();
        scene.setting.areas.clear();
        scene.setting.classes.clear();
        scene.legend = Legend::default();
        scene
    }

    /// The scene of a recording, whatever rules version made it.
    pub fn of_recording(recording: &Recording) -> Result<Self, RecordingError> {
        Ok(Self {
            scenario: recording.header().scenario.clone(),
            marking: recording.header().marking.clone(),
            roster: recording.roster()?,
            map: recording.map()?,
            setting: recording.setting()?,
            legend: recording.legend()?,
            origin_nanodeg: recording.dis()?.origin_nanodeg,
        })
    }
}

/// Every platform where it starts, as the map takes it. Reserves are faint.
pub fn starting_platforms(image: &Image<'_>) -> Vec<Value> {
    let specialists = image.specialists();
    let platform = |id: EntityId| {
        let rider = specialists.riders.iter().find(|it| it.entity == id);
        let carrier = rider.and_then(|it| it.carrier);
        let aircraft = specialists.aircraft.iter().find(|it| it.entity == id);
        let (point, heading) = image.start_pose(carrier.unwrap_or(id))?;
        let unit = image.entity(id)?.unit;
        Some(json!({
            "entity": id.0,
            "point": from_vec2(point),
            "heading": from_angle(heading),
            "altitude_m": aircraft.map_or(0.0, |it| from_meters(it.altitude)),
            "flags": carrier.map_or(0, |_| Pose::MOUNTED),
            "isFaint": unit.is_some_and(|unit| image.control().reserves.contains(&unit)),
        }))
    };
    let placed = image.entity_ids().filter(|&id| !image.is_outside(id));
    placed.filter_map(platform).collect()
}

/// The words for the kinds of shell that a platform fires on call.
pub fn shells_of<'a>(image: &Image<'a>, id: EntityId) -> impl Iterator<Item = &'static str> + 'a {
    let guns = image.weapons_of(id).iter().filter_map(|it| it.indirect);
    let is_fired = move |it: &(&str, Shell)| guns.clone().any(|gun| gun.shell == it.1);
    Shell::NAMED.into_iter().filter(is_fired).map(|it| it.0)
}

//! The messages of an asset that simulates entities of its own.

use serde::Deserialize;
use spm_engine::asset::Request;
use spm_engine::{EntityId, Image};

use super::coordinates::Coordinates;
use super::numbers::{MAX_SPEED_M_S, entity, speed, within};

/// The greatest factor that a signature's byte of per cent holds, rounded down.
const MAX_SIGNATURE: f64 = 2.5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creation {
    entity: String,
    position: Vec<f64>,
    #[serde(default)]
    heading_deg: f64,
    #[serde(default)]
    speed_m_s: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detonation {
    entity: String,
    #[serde(default)]
    weapon: u8,
    position: Vec<f64>,
    target: Option<String>,
    #[serde(default)]
    hit: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    entity: String,
    optical: Option<f64>,
    thermal: Option<f64>,
    radar: Option<f64>,
}

impl Creation {
    pub fn resolve(self, image: &Image<'_>, coordinates: &Coordinates) -> Result<Request, String> {
        let position = coordinates.point(&self.position)?;
        Ok(Request::Create {
            entity: pooled(image, &self.entity)?,
            position,
            heading: coordinates.heading(position, self.heading_deg),
            speed: speed(self.speed_m_s, -MAX_SPEED_M_S)?,
        })
    }
}

impl Detonation {
    pub fn resolve(self, image: &Image<'_>, coordinates: &Coordinates) -> Result<Request, String> {
        if self.hit && self.target.is_none() {
            return Err("hit: give the target that was hit".into());
        }
        Ok(Request::Detonate {
            entity: entity(image, &self.entity)?,
            weapon: self.weapon,
            target: self.target.map(|it| entity(image, &it)).transpose()?,
            is_hit: self.hit,
            place: coordinates.point(&self.position)?,
        })
    }
}

impl Signature {
    pub fn resolve(self, image: &Image<'_>) -> Result<Request, String> {
        let factor = |key, it: Option<f64>| within(key, it.unwrap_or(1.0), 0.0, MAX_SIGNATURE);
        Ok(Request::Signature {
            entity: entity(image, &self.entity)?,
            optical_percent: percent(factor("optical", self.optical)?),
            thermal_percent: percent(factor("thermal", self.thermal)?),
            radar_percent: percent(factor("radar", self.radar)?),
        })
    }
}

/// The request for a declaration's `outside_share`.
pub fn ration(share: f64) -> Result<Request, String> {
    let percent = percent(within("outside_share", share, 0.01, 1.0)?);
    Ok(Request::Ration { percent })
}

/// The entity of the outside pool that has this name.
pub fn pooled(image: &Image<'_>, name: &str) -> Result<EntityId, String> {
    let pool = || image.entity_ids().filter(|&it| image.is_outside(it));
    let found = pool().find(|&it| image.entity_name(it) == name);
    found.ok_or_else(|| match pool().next() {
        Some(first) => format!(
            "`{name}` is no entity of an `[[outside]]` pool, as `{}` is",
            image.entity_name(first)
        ),
        None => "the scenario has no `[[outside]]` pool".into(),
    })
}

fn percent(factor: f64) -> u8 {
    (factor * 100.0).round() as u8
}

//! The ids and the limits of the numbers in an asset's messages, and how they are rounded.

use spm_base::convert::{from_meters, rounded};
use spm_engine::{EntityId, Image, Meters, Speed};

pub const MAX_SPEED_M_S: f64 = 500.0;

pub fn entity(image: &Image<'_>, name: &str) -> Result<EntityId, String> {
    (image.entity_named(name)).ok_or_else(|| format!("no entity is called `{name}`"))
}

pub fn speed(speed_m_s: f64, least: f64) -> Result<Speed, String> {
    let speed_m_s = within("speed_m_s", speed_m_s, least, MAX_SPEED_M_S)?;
    Ok(Speed::from_milli((speed_m_s * 1000.0).round() as i32))
}

pub fn within(key: &str, value: f64, least: f64, most: f64) -> Result<f64, String> {
    let is_within = (least..=most).contains(&value).then_some(value);
    is_within.ok_or_else(|| format!("{key}: {value} is not from {least} to {most}"))
}

/// Any time above zero is at least one tick.
pub fn ticks(key: &str, time_s: f64, most_s: f64) -> Result<u16, String> {
    let ticks = (within(key, time_s, 0.0, most_s)? * 10.0).round() as u16;
    Ok(ticks.max((time_s > 0.0).into()))
}

pub fn length_m(length: Meters) -> f64 {
    rounded(from_meters(length), 2)
}

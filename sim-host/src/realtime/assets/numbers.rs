//! The numbers in messages: the limits of those that come, and the units of those that go.

use spm_engine::Angle;

pub fn within(key: &str, value: f64, least: f64, most: f64) -> Result<f64, String> {
    let is_within = (least..=most).contains(&value).then_some(value);
    is_within.ok_or_else(|| format!("{key}: {value} is not from {least} to {most}"))
}

/// Any time above zero is at least one tick.
pub fn ticks(key: &str, time_s: f64, most_s: f64) -> Result<u16, String> {
    let ticks = (within(key, time_s, 0.0, most_s)? * 10.0).round() as u16;
    Ok(ticks.max((time_s > 0.0).into()))
}

pub fn signed_deg(angle: Angle) -> f64 {
    rounded(f64::from(angle.signed()) * 360.0 / 65536.0, 3)
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

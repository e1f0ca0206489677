//! A platform's sensors and signature.

use spm_base::units::{ANGLE, LENGTH, PERCENT, angle, meters, ratio};
use spm_engine::image::{SensorKind, SensorType, Signature};

use super::document::Value;

const KEYS: &[&str] = &[
    "kind",
    "range",
    "recognition",
    "identification",
    "field",
    "acuity",
    "mistakes",
];
const KINDS: &[(&str, SensorKind)] = &[
    ("optical", SensorKind::Optical),
    ("thermal", SensorKind::Thermal),
    ("radar", SensorKind::Radar),
    ("intercept", SensorKind::Intercept),
];

pub fn read_sensor(value: &Value) -> Option<SensorType> {
    let table = value.table(KEYS)?;
    let kind = table.or("kind", SensorKind::Optical, |value| {
        value.choice("kind of sensor", KINDS)
    });
    let range_m = table.quantity("range", &LENGTH, 1.0..=30_000.0);
    let usual_m = if kind == SensorKind::Radar {
        0.0
    } else {
        range_m
    };
    let recognition_m = table.quantity_or("recognition", usual_m, &LENGTH, 0.0..=range_m);
    let identification_m = table.quantity_or(
        "identification",
        recognition_m / 2.0,
        &LENGTH,
        0.0..=recognition_m,
    );
    Some(SensorType {
        kind,
        range: meters(range_m),
        recognition: meters(recognition_m),
        identification: meters(identification_m),
        half_field: angle(table.quantity_or("field", 360.0, &ANGLE, 1.0..=360.0) / 2.0),
        acuity: ratio(table.quantity("acuity", &PERCENT, 0.0..=100.0) / 100.0),
        mistakes: ratio(table.quantity_or("mistakes", 0.0, &PERCENT, 0.0..=100.0) / 100.0),
    })
}

/// One factor for every kind of sensor, or a table of them.
pub fn read_signature(value: Option<&Value>) -> Signature {
    const BANDS: [&str; 3] = ["optical", "thermal", "radar"];
    let factor = |value: &Value| value.number(0.0..=10.0);
    let factors = value.and_then(|value| {
        if !value.is_table() {
            return Some([factor(value)?; 3]);
        }
        let table = value.table(&BANDS)?;
        Some(BANDS.map(|band| table.or(band, 1.0, factor)))
    });
    let [optical, thermal, radar] = factors.unwrap_or([1.0; 3]).map(ratio);
    Signature {
        optical,
        thermal,
        radar,
    }
}

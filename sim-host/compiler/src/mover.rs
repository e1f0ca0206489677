//! A platform's `mover` table.

use spm_base::units::{ACCELERATION, PERCENT, SPEED, TURN_RATE, angle, per_tick, speed};
use spm_engine::image::{Cover, Gear, MoverType};

use super::document::Value;

const KEYS: &[&str] = &[
    "kind",
    "top_speed",
    "acceleration",
    "turn_rate",
    "speed_on",
    "half_speed_slope",
];
/// Nothing crosses an obstacle, so it has no key.
const COVER_KEYS: &[&str] = &["open", "road", "rough", "forest", "buildings", "water"];
const GEARS: &[(&str, Gear)] = &[
    ("tracked", Gear::Tracked),
    ("wheeled", Gear::Wheeled),
    ("dismounted", Gear::Dismounted),
];

/// The notional speeds on each cover, and the slope that halves them, all in per cent.
fn defaults(gear: Gear) -> ([u8; Cover::ALL.len()], f64) {
    match gear {
        Gear::Tracked => ([85, 100, 50, 25, 0, 0, 0], 25.0),
        Gear::Wheeled => ([60, 100, 25, 0, 0, 0, 0], 15.0),
        Gear::Dismounted => ([90, 100, 70, 60, 50, 0, 0], 30.0),
    }
}

pub fn read_mover(value: &Value) -> Option<MoverType> {
    let table = value.table(KEYS)?;
    let gear = table.or("kind", Gear::Tracked, |v| v.choice("kind of mover", GEARS));
    let (mut cover_percent, slope_percent) = defaults(gear);
    if let Some(speeds) = table.get("speed_on").and_then(|v| v.table(COVER_KEYS)) {
        for (key, percent) in COVER_KEYS.iter().zip(&mut cover_percent) {
            let given = speeds.quantity_or(key, (*percent).into(), &PERCENT, 0.0..=100.0);
            *percent = libm::ceil(given) as u8;
        }
    }
    let slope_percent = table.quantity_or("half_speed_slope", slope_percent, &PERCENT, 1.0..=200.0);
    let acceleration = table.quantity("acceleration", &ACCELERATION, 0.1..=20.0);
    let turn_rate = table.quantity("turn_rate", &TURN_RATE, 1.0..=360.0);
    Some(MoverType {
        gear,
        top_speed: speed(table.quantity("top_speed", &SPEED, 0.5..=30.0)),
        gain_per_tick: speed(per_tick(acceleration)),
        turn_per_tick: angle(per_tick(turn_rate)),
        cover_percent,
        half_speed_slope_percent: libm::round(slope_percent) as u8,
    })
}

//! A platform's `mover` table.

use spm_base::units::{ACCELERATION, PERCENT, SPEED, TURN_RATE, angle, per_tick, speed};
use spm_engine::image::{Cover, Gear, MoverType};

use spm_engine::math::Speed;

use super::document::Value;

const KEYS: &[&str] = &[
    "kind",
    "top_speed",
    "acceleration",
    "turn_rate",
    "speed_on",
    "half_speed_slope",
    "max_slope",
    "max_side_slope",
    "reverse_speed",
    "climb",
    "least_speed",
];
/// Of those, the keys that are only for movers on the ground, and only for aircraft.
const GROUND_KEYS: &[&str] = KEYS.split_at(4).1.split_at(5).0;
const AIR_KEYS: &[&str] = KEYS.split_at(9).1;
/// Nothing on the ground is faster, and nothing in the air.
pub const FASTEST_M_S: f64 = 30.0;
pub const FASTEST_AIRCRAFT_M_S: f64 = 250.0;
/// Nothing crosses an obstacle, so it has no key.
const COVER_KEYS: &[&str] = &["open", "road", "rough", "forest", "buildings", "water"];
const GEARS: &[(&str, Gear)] = &[
    ("tracked", Gear::Tracked),
    ("wheeled", Gear::Wheeled),
    ("dismounted", Gear::Dismounted),
    ("rotary", Gear::Rotary),
    ("fixed-wing", Gear::FixedWing),
];

/// What an aircraft's mover has besides.
#[derive(Clone, Copy)]
pub struct Flying {
    pub climb: Speed,
    pub least_speed: Speed,
}

/// A kind of mover's notional figures, all in per cent.
struct Defaults {
    on_cover: [u8; Cover::ALL.len()],
    half_speed_slope: f64,
    max_slope: f64,
    max_side_slope: f64,
    /// Of the top speed.
    reverse: f64,
}

fn defaults(gear: Gear) -> Defaults {
    let (on_cover, [half_speed_slope, max_slope, max_side_slope, reverse]) = match gear {
        Gear::Tracked => ([85, 100, 50, 25, 0, 0, 0], [25.0, 60.0, 40.0, 45.0]),
        Gear::Wheeled => ([60, 100, 25, 0, 0, 0, 0], [15.0, 40.0, 30.0, 30.0]),
        Gear::Dismounted => ([90, 100, 70, 60, 50, 0, 0], [30.0, 100.0, 100.0, 50.0]),
        Gear::Rotary | Gear::FixedWing => ([100; 7], [200.0, 200.0, 200.0, 0.0]),
    };
    Defaults {
        on_cover,
        half_speed_slope,
        max_slope,
        max_side_slope,
        reverse,
    }
}

pub fn read_mover(value: &Value) -> Option<(MoverType, Option<Flying>)> {
    let table = value.table(KEYS)?;
    let gear = table.or("kind", Gear::Tracked, |v| v.choice("kind of mover", GEARS));
    let (others, cause, fastest_m_s) = match gear.flies() {
        true => (
            GROUND_KEYS,
            "this is not for an aircraft",
            FASTEST_AIRCRAFT_M_S,
        ),
        false => (AIR_KEYS, "this is only for an aircraft", FASTEST_M_S),
    };
    for extra in others.iter().filter_map(|key| table.get(key)) {
        extra.fail::<()>(cause);
    }
    let usual = defaults(gear);
    let mut cover_percent = usual.on_cover;
    if let Some(speeds) = table.get("speed_on").and_then(|v| v.table(COVER_KEYS)) {
        for (key, percent) in COVER_KEYS.iter().zip(&mut cover_percent) {
            let given = speeds.quantity_or(key, (*percent).into(), &PERCENT, 0.0..=100.0);
            *percent = libm::ceil(given) as u8;
        }
    }
    let slope =
        |key, usual| libm::round(table.quantity_or(key, usual, &PERCENT, 1.0..=200.0)) as u8;
    let top_m_s = table.quantity("top_speed", &SPEED, 0.5..=fastest_m_s);
    let reverse_m_s = (top_m_s * usual.reverse / 100.0).max(0.5);
    let acceleration = table.quantity("acceleration", &ACCELERATION, 0.1..=20.0);
    let turn_rate = table.quantity("turn_rate", &TURN_RATE, 1.0..=360.0);
    let least_m_s = match (gear, table.get("least_speed")) {
        (Gear::FixedWing, _) => {
            table.quantity_or("least_speed", top_m_s / 2.0, &SPEED, 0.25..=top_m_s)
        }
        (Gear::Rotary, Some(extra)) => extra.fail("a `rotary` mover can hover").unwrap_or(0.0),
        _ => 0.0,
    };
    let flying = gear.flies().then(|| Flying {
        climb: speed(table.quantity_or("climb", 5.0, &SPEED, 0.5..=100.0)),
        least_speed: speed(least_m_s),
    });
    let mover = MoverType {
        gear,
        top_speed: speed(top_m_s),
        gain_per_tick: speed(per_tick(acceleration)),
        turn_per_tick: angle(per_tick(turn_rate)),
        cover_percent,
        half_speed_slope_percent: slope("half_speed_slope", usual.half_speed_slope),
        max_slope_percent: slope("max_slope", usual.max_slope),
        max_side_slope_percent: slope("max_side_slope", usual.max_side_slope),
        reverse_speed: speed(table.quantity_or(
            "reverse_speed",
            reverse_m_s,
            &SPEED,
            0.5..=FASTEST_M_S,
        )),
    };
    Some((mover, flying))
}

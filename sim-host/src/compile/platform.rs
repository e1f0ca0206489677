//! Platform types and their systems.

use spm_engine::image::{Armour, Effect, PlatformType, Section, SensorType, WeaponType};
use spm_engine::model::PlatformId;
use spm_scenarios::Kind;

use super::document::Value;
use super::mover::read_mover;
use super::sources::Library;
use super::units::{
    ANGLE, LENGTH, PERCENT, TIME, TURN_RATE, angle, meters, per_tick, ratio, ticks,
};
use super::writer::{Writer, append};

const KEYS: &[&str] = &[
    "purpose",
    "armour",
    "length",
    "width",
    "height",
    "muzzle_height",
    "signature",
    "slew",
    "mover",
    "sensor",
    "weapon",
];
const WEAPON_KEYS: &[&str] = &[
    "range",
    "dispersion",
    "aim_error",
    "reload",
    "rounds",
    "soft",
    "light",
    "heavy",
];
const ARMOURS: [(&str, Armour); 3] = [
    ("soft", Armour::Soft),
    ("light", Armour::Light),
    ("heavy", Armour::Heavy),
];

/// The platform types that the scenario uses.
#[derive(Default)]
pub struct Platforms {
    pub names: Vec<String>,
    types: Vec<PlatformType>,
    sensors: Vec<SensorType>,
    weapons: Vec<WeaponType>,
}

impl Platforms {
    /// The id of the type that `reference` names, which is compiled if it is new.
    pub fn resolve(&mut self, reference: &Value, library: &mut Library) -> Option<PlatformId> {
        let name = reference.text()?;
        if let Some(index) = self.names.iter().position(|known| known == name) {
            return Some(PlatformId(index as u8));
        }
        let id = u8::try_from(self.types.len()).ok();
        let id = id.or_else(|| reference.fail("the scenario has more than 256 platform types"))?;
        let platform = self.read(&library.find(Kind::Platform, reference)?)?;
        self.names.push(name.to_owned());
        self.types.push(platform);
        Some(PlatformId(id))
    }

    pub fn get(&self, id: PlatformId) -> &PlatformType {
        &self.types[id.index()]
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        writer.encoded(Section::Platforms, &self.types)?;
        writer.encoded(Section::Sensors, &self.sensors)?;
        writer.encoded(Section::Weapons, &self.weapons)
    }

    fn read(&mut self, value: &Value) -> Option<PlatformType> {
        let table = value.table(KEYS)?;
        table.get("purpose").and_then(Value::text);
        let size_m = |key| table.quantity(key, &LENGTH, 0.1..=50.0);
        let height_m = size_m("height");
        let sensors = table
            .items("sensor")
            .iter()
            .filter_map(read_sensor)
            .collect();
        let weapons = table
            .items("weapon")
            .iter()
            .filter_map(read_weapon)
            .collect();
        Some(PlatformType {
            armour: table.or("armour", Armour::Soft, |value| {
                value.choice("armour", &ARMOURS)
            }),
            length: meters(size_m("length")),
            width: meters(size_m("width")),
            height: meters(height_m),
            muzzle_height: meters(table.quantity_or(
                "muzzle_height",
                height_m,
                &LENGTH,
                0.1..=50.0,
            )),
            signature: ratio(table.or("signature", 1.0, |value| value.number(0.0..=10.0))),
            slew_per_tick: angle(per_tick(table.quantity_or(
                "slew",
                30.0,
                &TURN_RATE,
                1.0..=360.0,
            ))),
            mover: table.get("mover").and_then(read_mover),
            sensors: append(&mut self.sensors, sensors, "sensors", value)?,
            weapons: append(&mut self.weapons, weapons, "weapons", value)?,
        })
    }
}

fn read_sensor(value: &Value) -> Option<SensorType> {
    let table = value.table(&["range", "field", "acuity"])?;
    Some(SensorType {
        range: meters(table.quantity("range", &LENGTH, 1.0..=30_000.0)),
        half_field: angle(table.quantity_or("field", 360.0, &ANGLE, 1.0..=360.0) / 2.0),
        acuity: ratio(table.quantity("acuity", &PERCENT, 0.0..=100.0) / 100.0),
    })
}

fn read_weapon(value: &Value) -> Option<WeaponType> {
    let table = value.table(WEAPON_KEYS)?;
    let spread = |key| ratio(table.quantity(key, &ANGLE, 0.0..=10.0).to_radians());
    Some(WeaponType {
        range: meters(table.quantity("range", &LENGTH, 1.0..=30_000.0)),
        dispersion: spread("dispersion"),
        aim_error: spread("aim_error"),
        reload_ticks: ticks(table.quantity("reload", &TIME, 0.1..=1200.0)) as u16,
        effects: ARMOURS.map(|(key, _)| table.or(key, Effect::default(), read_effect)),
        rounds: table.need("rounds")?.whole(0..=u16::MAX)?,
    })
}

fn read_effect(value: &Value) -> Option<Effect> {
    const KILLS: [&str; 3] = ["catastrophic", "mobility", "firepower"];
    let table = value.table(&KILLS)?;
    let percents = KILLS.map(|key| table.quantity_or(key, 0.0, &PERCENT, 0.0..=100.0));
    let cause = "the three kinds of kill exclude each other, so they can add up to 100% at most";
    value.require(percents.iter().sum::<f64>() <= 100.0 + 1e-9, cause)?;
    let [catastrophic, mobility, firepower] = percents.map(|percent| ratio(percent / 100.0));
    Some(Effect {
        catastrophic,
        mobility,
        firepower,
    })
}

//! Platform types and their systems.

use spm_base::sections::DisTypes;
use spm_base::units::{LENGTH, TIME, TURN_RATE, angle, meters, per_tick};
use spm_engine::image::{
    Armour, Class, Gear, PlatformType, RadioType, Section, SensorType, SmokeType, WeaponType,
};
use spm_engine::math::Meters;
use spm_engine::model::PlatformId;
use spm_scenarios::Kind;

use super::dis::read_platform;
use super::document::{Table, Value};
use super::mover::read_mover;
use super::sensor::{read_sensor, read_signature};
use super::sources::Library;
use super::specialists::Kit;
use super::weapon::read_weapon;
use super::writer::{Writer, append};

const KEYS: &[&str] = &[
    "class",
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
    "radio",
    "jammer",
    "smoke",
    "dis_type",
    "seats",
    "plough",
    "bridge",
    "remote",
];
pub const ARMOURS: [(&str, Armour); 3] = [
    ("soft", Armour::Soft),
    ("light", Armour::Light),
    ("heavy", Armour::Heavy),
];
const USUAL_RADIO: RadioType = RadioType {
    range: Meters::from_int(8000),
    masked_range: Meters::from_int(2000),
    delay_s: 3,
};

/// The platform types that the scenario uses.
#[derive(Default)]
pub struct Platforms {
    pub names: Vec<String>,
    types: Vec<PlatformType>,
    sensors: Vec<SensorType>,
    weapons: Vec<WeaponType>,
    dis_types: Vec<DisTypes>,
    kits: Vec<Kit>,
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
        let (platform, dis_types, kit) = self.read(&library.find(Kind::Platform, reference)?)?;
        self.names.push(name.to_owned());
        self.types.push(platform);
        self.dis_types.push(dis_types);
        self.kits.push(kit);
        Some(PlatformId(id))
    }

    pub fn get(&self, id: PlatformId) -> &PlatformType {
        &self.types[id.index()]
    }

    /// A live vehicle whose type is wrong has an id that may be no type's.
    pub fn find(&self, id: PlatformId) -> Option<&PlatformType> {
        self.types.get(id.index())
    }

    pub fn kit(&self, id: PlatformId) -> Kit {
        self.kits.get(id.index()).cloned().unwrap_or_default()
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        writer.encoded(Section::Platforms, &self.types)?;
        writer.encoded(Section::DisTypes, &self.dis_types)?;
        writer.encoded(Section::Sensors, &self.sensors)?;
        writer.encoded(Section::Weapons, &self.weapons)
    }

    fn read(&mut self, value: &Value) -> Option<(PlatformType, DisTypes, Kit)> {
        let table = value.table(KEYS)?;
        let armour = table.or("armour", Armour::Soft, |value| {
            value.choice("armour", &ARMOURS)
        });
        let (mover, flying) = table.get("mover").and_then(read_mover).unzip();
        let gear = mover.map(|it| it.gear);
        let kit = Kit::read(table, gear, flying.flatten());
        let usual_class = match gear {
            _ if kit.is_remote => Class::Drone,
            Some(Gear::Rotary) => Class::Helicopter,
            Some(Gear::FixedWing) => Class::Aeroplane,
            _ => [Class::Truck, Class::Carrier, Class::Tank][armour as usize],
        };
        let size_m = |key| table.quantity(key, &LENGTH, 0.1..=50.0);
        let height_m = size_m("height");
        let sensors = table
            .items("sensor")
            .iter()
            .filter_map(read_sensor)
            .collect();
        let (weapons, munitions) = table.items("weapon").iter().filter_map(read_weapon).unzip();
        let platform = PlatformType {
            class: table.or("class", usual_class, |value| {
                let class = value.choice("class", &Class::NAMED)?;
                let cause = "`helicopter`, `aeroplane` and `drone` are the classes of `rotary` and `fixed-wing` movers, and of no others";
                value.require(class.flies() == usual_class.flies(), cause).and(Some(class))
            }),
            armour,
            length: meters(size_m("length")),
            width: meters(size_m("width")),
            height: meters(height_m),
            muzzle_height: meters(table.quantity_or(
                "muzzle_height",
                height_m,
                &LENGTH,
                0.1..=50.0,
            )),
            signature: read_signature(table.get("signature")),
            slew_per_tick: angle(per_tick(table.quantity_or(
                "slew",
                30.0,
                &TURN_RATE,
                1.0..=360.0,
            ))),
            mover,
seats: table.or("seats", 0, |value| {
 let can_carry = !matches!(gear, Some(Gear::Dismounted | Gear::FixedWing));
 value.require(can_carry, "neither a team nor an aeroplane can carry teams")?;
 value.whole(0..=u8::MAX)
}),
            radio: table.get("radio").map_or(Some(USUAL_RADIO), read_radio),
            jammer: table.get("jammer").and_then(read_jammer),
            smoke: table.get("smoke").and_then(read_smoke),
            sensors: append(&mut self.sensors, sensors, "sensors", value)?,
            weapons: append(&mut self.weapons, weapons, "weapons", value)?,
        };
        let dis_types = DisTypes {
            platform: read_platform(table, platform.class),
            munitions,
        };
        Some((platform, dis_types, kit))
    }
}

fn read_radio(value: &Value) -> Option<RadioType> {
    if !value.is_table() {
        return value.flag()?.then_some(USUAL_RADIO);
    }
    let table = value.table(&["range", "masked_range", "delay"])?;
    let usual_m = USUAL_RADIO.range.to_int().into();
    let range_m = table.quantity_or("range", usual_m, &LENGTH, 1.0..=100_000.0);
    Some(RadioType {
        range: meters(range_m),
        masked_range: meters(table.quantity_or(
            "masked_range",
            range_m / 4.0,
            &LENGTH,
            0.0..=range_m,
        )),
        delay_s: seconds(table, "delay", USUAL_RADIO.delay_s.into(), 1.0),
    })
}

fn read_jammer(value: &Value) -> Option<Meters> {
    let table = value.table(&["range"])?;
    Some(meters(table.quantity("range", &LENGTH, 1.0..=100_000.0)))
}

fn read_smoke(value: &Value) -> Option<SmokeType> {
    let table = value.table(&["salvos", "radius", "duration", "multispectral"])?;
    Some(SmokeType {
        salvos: table.or("salvos", 2, |value| value.whole(1..=u8::MAX)),
        radius_m: libm::round(table.quantity_or("radius", 40.0, &LENGTH, 16.0..=255.0)) as u8,
        duration_s: seconds(table, "duration", 45.0, 1.0),
        is_multispectral: table.or("multispectral", false, Value::flag),
    })
}

/// A time that the engine counts in whole seconds, in one byte.
pub fn seconds(table: Table<'_>, key: &str, default_s: f64, least_s: f64) -> u8 {
    libm::round(table.quantity_or(key, default_s, &TIME, least_s..=255.0)) as u8
}

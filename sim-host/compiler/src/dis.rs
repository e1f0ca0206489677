//! The `dis_type` of platforms and weapons. The defaults are generic, and of no country.

use spm_base::sections::DisType;
use spm_engine::image::{Armour, Class, WeaponType};
use spm_engine::math::Ratio;

use super::document::{Table, Value};

pub fn read_platform(table: Table<'_>, class: Class) -> DisType {
    let (kind, category) = match class {
        Class::Tank => (1, 1),
        Class::Carrier => (1, 2),
        Class::Gun => (1, 5),
        Class::Truck => (1, 7),
        Class::Civilian => (1, 81),
        Class::Infantry => (3, 1),
        Class::Helicopter => (1, 20),
        Class::Aeroplane => (1, 2),
        Class::Drone => (1, 50),
        _ => (1, 0),
    };
    let domain = if class.flies() { 2 } else { 1 };
    table.or("dis_type", [kind, domain, 0, category, 0, 0, 0], read)
}

pub fn read_munition(table: Table<'_>, weapon: &WeaponType) -> DisType {
    let harms = |armour| weapon.effect_on(armour).harm() > Ratio::ZERO;
    // Battlefield support, anti-air, anti-armour or anti-personnel; then guided or ballistic.
    let domain = match weapon.indirect {
        Some(_) => 9,
        None if !weapon.engages.includes(false) => 1,
        None if harms(Armour::Light) || harms(Armour::Heavy) => 2,
        None => 8,
    };
    let category = if weapon.is_guided { 1 } else { 2 };
    table.or("dis_type", [2, domain, 0, category, 0, 0, 0], read)
}

fn read(value: &Value) -> Option<DisType> {
    parse(value.text()?).or_else(|| {
        value.fail_with(
            "this is not a DIS type, such as \"1.1.0.1.0.0.0\"",
            "Give kind.domain.country.category.subcategory.specific.extra. \
             The country is at most 65535, and the others 255.",
        )
    })
}

fn parse(text: &str) -> Option<DisType> {
    let parts = text.split(['.', ':']).map(|part| part.trim().parse().ok());
    let parts: DisType = parts.collect::<Option<Vec<u16>>>()?.try_into().ok()?;
    let fits = |(index, &part): (usize, &u16)| index == 2 || part <= 255;
    parts.iter().enumerate().all(fits).then_some(parts)
}

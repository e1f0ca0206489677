//! A platform's weapons, with their hit and kill tables.

use spm_base::sections::DisType;
use spm_base::units::{ANGLE, LENGTH, PERCENT, SPEED, TIME, angle, meters, ratio, speed, ticks};
use spm_engine::image::{Effect, Engages, IndirectFire, RangeTable, WeaponType};
use spm_engine::math::{Angle, Ratio};
use spm_engine::model::Shell;

use super::dis::read_munition;
use super::document::{Table, Value};
use super::platform::{ARMOURS, seconds};

const KEYS: &[&str] = &[
    "range",
    "least_range",
    "dispersion",
    "aim_error",
    "speed",
    "guided",
    "reload",
    "rounds",
    "suppression",
    "hit",
    "kill",
    "soft",
    "light",
    "heavy",
    "indirect",
    "elevation",
    "engages",
    "dis_type",
];
const LEVEL: RangeTable = RangeTable {
    factors: [Ratio::ONE; RangeTable::CAPACITY],
    steps: 0,
};

pub fn read_weapon(value: &Value) -> Option<(WeaponType, DisType)> {
    let table = value.table(KEYS)?;
    let spread = |key| ratio(table.quantity(key, &ANGLE, 0.0..=10.0).to_radians());
    let range_m = table.quantity("range", &LENGTH, 1.0..=30_000.0);
    let hit = table
        .get("hit")
        .and_then(|it| it.table(&["by_range", "firer_moving", "target_moving"]));
    let kill = table
        .get("kill")
        .and_then(|it| it.table(&["by_range", "front", "side", "rear"]));
    let indirect = table.get("indirect").and_then(read_indirect);
    let longest_reload_s = if indirect.is_some() { 255.0 } else { 1200.0 };
    if indirect.is_some() {
        for extra in ["hit", "kill", "guided", "elevation", "engages"]
            .into_iter()
            .filter_map(|key| table.get(key))
        {
            extra.fail::<()>("this is for direct fire, and the weapon is `indirect`");
        }
    }
    let weapon = WeaponType {
        least_range: meters(table.quantity_or("least_range", 0.0, &LENGTH, 0.0..=range_m)),
        range: meters(range_m),
        dispersion: spread("dispersion"),
        aim_error: spread("aim_error"),
        speed: table
            .get("speed")
            .and_then(|it| it.quantity(&SPEED, 10.0..=3000.0))
            .map(speed),
        is_guided: table.or("guided", false, Value::flag),
        reload_ticks: ticks(table.quantity("reload", &TIME, 0.1..=longest_reload_s)) as u16,
        suppression_s: seconds(table, "suppression", 0.0, 0.0),
        hit_by_range: by_range(hit, 100.0),
        hit_firer_moving: factor(hit, "firer_moving", 100.0),
        hit_target_moving: factor(hit, "target_moving", 100.0),
        kill_by_range: by_range(kill, 1000.0),
        kill_by_aspect: ["front", "side", "rear"].map(|key| factor(kill, key, 1000.0)),
        effects: read_effects(table),
        indirect,
        elevation: table.or(
            "elevation",
            [-Angle::QUARTER, Angle::QUARTER],
            read_elevation,
        ),
        engages: table.or("engages", Engages::Ground, read_engages),
        rounds: table.need("rounds")?.whole(0..=u16::MAX)?,
    };
    Some((weapon, read_munition(table, &weapon)))
}

/// The `soft`, `light` and `heavy` rows of a weapon or a minefield.
pub fn read_effects(table: Table<'_>) -> [Effect; 3] {
    ARMOURS.map(|(key, _)| table.or(key, Effect::default(), read_effect))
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

fn read_elevation(value: &Value) -> Option<[Angle; 2]> {
    let [lowest, highest] = value.items() else {
        return value
            .fail("expected the lowest and the highest, such as [\"-10 deg\", \"20 deg\"]");
    };
    let lowest_deg = lowest.quantity(&ANGLE, -90.0..=90.0)?;
    Some([lowest_deg, highest.quantity(&ANGLE, lowest_deg..=90.0)?].map(angle))
}

fn read_engages(list: &Value) -> Option<Engages> {
    let read = |it: &Value| {
        it.choice(
            "kind of target",
            &[("ground", Engages::Ground), ("air", Engages::Air)],
        )
    };
    let named = list.items().iter().map(read).collect::<Option<Vec<_>>>()?;
    let all = named
        .into_iter()
        .reduce(|one, other| if one == other { one } else { Engages::Both });
    all.or_else(|| list.fail("expected `ground`, `air` or both"))
}

fn read_indirect(value: &Value) -> Option<IndirectFire> {
    let table = value.table(&[
        "radius",
        "salvo",
        "response",
        "shell",
        "duration",
        "screen",
        "map_error",
    ])?;
    let shell = table.or("shell", Shell::HighExplosive, |it| {
        it.choice("shell", &Shell::NAMED)
    });
    let (widest_m, usual_salvo, others): (_, _, &[_]) = match shell {
        Shell::HighExplosive => (500.0, 3, &["duration", "screen"]),
        Shell::Smoke => (255.0, 6, &[]),
        Shell::Illumination => (2000.0, 1, &["screen"]),
    };
    for extra in others.iter().filter_map(|key| table.get(key)) {
        extra.fail::<()>("this means nothing for such a `shell`");
    }
    Some(IndirectFire {
        shell,
        radius: meters(table.quantity("radius", &LENGTH, 16.0..=widest_m)),
        salvo: table.or("salvo", usual_salvo, |value| value.whole(1..=u8::MAX)),
        response_s: seconds(table, "response", 20.0, 1.0),
        duration_s: if shell == Shell::HighExplosive {
            0
        } else {
            seconds(table, "duration", 90.0, 1.0)
        },
        screen_m: libm::round(table.quantity_or("screen", 400.0, &LENGTH, 16.0..=3000.0)) as u16,
        map_error: ratio(
            table
                .quantity_or("map_error", 0.0, &ANGLE, 0.0..=10.0)
                .to_radians(),
        ),
    })
}

fn share(value: &Value, most_percent: f64) -> Option<Ratio> {
    Some(ratio(value.quantity(&PERCENT, 0.0..=most_percent)? / 100.0))
}

fn factor(table: Option<Table<'_>>, key: &str, most_percent: f64) -> Ratio {
    let factor = table.and_then(|table| share(table.get(key)?, most_percent));
    factor.unwrap_or(Ratio::ONE)
}

fn by_range(table: Option<Table<'_>>, most_percent: f64) -> RangeTable {
    let Some(list) = table.and_then(|table| table.get("by_range")) else {
        return LEVEL;
    };
    let (items, most) = (list.items(), RangeTable::CAPACITY);
    let cause =
        format!("expected 1 to {most} percentages, from no range to the weapon's full range");
    list.require((1..=most).contains(&items.len()), cause);
    let mut read = LEVEL;
    for (step, (slot, item)) in (0..).zip(read.factors.iter_mut().zip(items)) {
        (*slot, read.steps) = (share(item, most_percent).unwrap_or_default(), step);
    }
    read
}

//! The `[[minefield]]` and `[[ditch]]` tables.

use spm_base::units::{LENGTH, meters, point};
use spm_engine::image::{Effect, Obstacle, ObstacleKind, ObstacleSet};
use spm_engine::math::Ratio;

use super::areas::{Areas, MAX_CORNERS, Shape};
use super::document::{Table, Value};
use super::forces::SIDES;
use super::routes::{Point, lane, read_point};
use super::weapon::read_effects;

const MINEFIELD_KEYS: &[&str] = &[
    "area",
    "line",
    "width",
    "seen_within",
    "known_to",
    "spacing",
    "soft",
    "light",
    "heavy",
];
const DITCH_KEYS: &[&str] = MINEFIELD_KEYS.split_at(5).0;
/// What a fall into a ditch does to any vehicle.
const STUCK: Effect = Effect {
    catastrophic: Ratio::ZERO,
    mobility: Ratio::ONE,
    firepower: Ratio::ZERO,
};

/// The minefields, and then the ditches. One that is given as a line adds an area.
pub fn read(top: Table<'_>, areas: &mut Areas) -> Vec<Obstacle> {
    let kinds = [ObstacleKind::Minefield, ObstacleKind::Ditch];
    let all = kinds
        .into_iter()
        .flat_map(|kind| (1..).zip(top.items(kind.name())).map(move |it| (kind, it)));
    let (most, all) = (ObstacleSet::CAPACITY, Vec::from_iter(all));
    if let Some((_, (_, extra))) = all.get(most) {
        extra.fail::<()>(format!(
            "the scenario has more than {most} minefields and ditches"
        ));
    }
    let read = |(kind, (number, value))| read_obstacle(value, kind, number, areas);
    all.into_iter().filter_map(read).collect()
}

fn read_obstacle(
    value: &Value,
    kind: ObstacleKind,
    number: u32,
    areas: &mut Areas,
) -> Option<Obstacle> {
    let is_ditch = kind == ObstacleKind::Ditch;
    let table = value.table(if is_ditch { DITCH_KEYS } else { MINEFIELD_KEYS })?;
    let (effects, spacing_m) = match is_ditch {
        true => ([STUCK; 3], 1.0),
        false => (
            read_effects(table),
            table.quantity_or("spacing", 100.0, &LENGTH, 1.0..=10_000.0),
        ),
    };
    value.require(
        effects.iter().any(|effect| *effect != Effect::default()),
        "give what a mine does to `soft`, `light` or `heavy` platforms",
    );
    let (usual_m, least_m) = if is_ditch { (300.0, 30.0) } else { (0.0, 0.0) };
    let seen_within_m = table.quantity_or("seen_within", usual_m, &LENGTH, least_m..=5000.0);
    let mut is_known_to = [false; 3];
    for side in table
        .items("known_to")
        .iter()
        .filter_map(|it| it.choice("side", SIDES))
    {
        is_known_to[side as usize] = true;
    }
    let (area, shape) = match table.get("line") {
        None => {
            let name = table.need("area")?;
            name.require(
                table.get("width").is_none(),
                "`width` goes with `line`, and not with `area`",
            );
            (areas.id(name)?, areas.shape(name)?)
        }
        Some(line) if table.get("area").is_some() => {
            return line.fail("give either `area` or `line`");
        }
        Some(line) => {
            let width_m = table.quantity_or(
                "width",
                if is_ditch { 8.0 } else { 100.0 },
                &LENGTH,
                4.0..=1000.0,
            );
            let shape = strip(line, width_m)?;
            (
                areas.add(&format!("{}-{number}", kind.name()), shape.clone()),
                shape,
            )
        }
    };
    Some(Obstacle {
        kind,
        area,
        spacing: meters(spacing_m),
        effects,
        bounds: shape.bounds().map(point),
        seen_within_m: libm::round(seen_within_m) as u16,
        is_known_to,
    })
}

/// The outline of a strip of ground along a line.
fn strip(line: &Value, width_m: f64) -> Option<Shape> {
    let points: Vec<_> = line.items().iter().map(read_point).collect();
    let mut points: Vec<Point> = points.into_iter().collect::<Option<_>>()?;
    points.dedup();
    let most = MAX_CORNERS / 2;
    line.require(
        (2..=most).contains(&points.len()),
        format!("expected a list of 2 to {most} different points"),
    )?;
    let back = lane(&points, -width_m / 2.0).into_iter().rev();
    Some(Shape::Polygon(
        lane(&points, width_m / 2.0)
            .into_iter()
            .chain(back)
            .collect(),
    ))
}

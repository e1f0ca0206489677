//! The fields in which two worlds differ, and whose they are.

use std::collections::HashMap;

use miette::{IntoDiagnostic, Result};
use serde::Serialize;
use spm_engine::image::Rows;
use spm_engine::model::UnitId;
use spm_engine::{EntityId, Image, StationId, World};

use super::walk::leaves;

/// One field that differs.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    /// The entity, station or unit that it belongs to, unless it is the whole world's.
    pub entity: Option<String>,
    /// Its path from there, such as `body.position.east`.
    pub field: String,
    /// Its value in each world.
    pub values: [String; 2],
}

/// The fields that differ, in the order of the snapshot. What only one world has lies within something
/// that both have, and that differs: an option, a variant or a list's length.
pub fn differing([first, second]: [&World<'_>; 2]) -> Result<Vec<Field>> {
    let image = first.image();
    let others = leaves(second, image).into_diagnostic()?;
    let mut others: HashMap<_, _> = others.into_iter().collect();
    let own = leaves(first, image).into_diagnostic()?.into_iter();
    let fields = own.filter_map(|(path, value)| {
        let other = others.remove(&path).filter(|other| *other != value)?;
        let (entity, field) = owner(image, &path).unzip();
        Some(Field {
            entity: entity.map(str::to_owned),
            field: field.unwrap_or(path),
            values: [value, other],
        })
    });
    Ok(fields.collect())
}

/// Splits a path that starts with a row of one of the world's tables.
fn owner<'i>(image: &Image<'i>, path: &str) -> Option<(&'i str, String)> {
    let (table, rest) = path.split_once('[')?;
    let (row, rest) = rest.split_once(']')?;
    let row: usize = row.parse().ok()?;
    let entity = |row: usize| Some(image.entity_name(EntityId(row.try_into().ok()?)));
    let unit = || match row.checked_sub(image.units().len()) {
        Some(stand_in) => entity(stand_in),
        None => Some(image.unit_name(UnitId(row.try_into().ok()?))),
    };
    let per_entity = |each: usize| {
        let name = entity(row.checked_div(each)?)?;
        Some((name, format!("{table}[{}]{rest}", row % each)))
    };
    let ragged = |rows: Rows<'_>| {
        let id = image.entity_ids().find(|&id| rows.of(id).contains(&row))?;
        let field = format!("{table}[{}]{rest}", row - rows.of(id).start);
        Some((image.entity_name(id), field))
    };
    let extension = || {
        let each = image.extensions().state_bytes();
        let (id, byte) = (row.checked_div(each)?, row % each);
        let (needed, own) = (image.extensions().needed()).find(|it| it.1.contains(&byte))?;
        let field = format!("extension.{}[{}]", needed.name, byte - own.start);
        Some((entity(id)?, field))
    };
    match table {
        "extensions" => extension(),
        "entities" => Some((entity(row)?, rest.trim_start_matches('.').into())),
        "stations" => {
            let name = image.station_name(StationId(row.try_into().ok()?));
            Some((name, format!("station{rest}")))
        }
        "units" => Some((unit()?, format!("unit{rest}"))),
        "boards" => Some((unit()?, format!("unit.board{rest}"))),
        "rounds" => per_entity(image.most_weapons().into()),
        "cells" => ragged(image.cell_rows()),
        "missions" => ragged(image.gun_rows()),
        "own_boards" => Some((entity(row)?, format!("mind.board{rest}"))),
        _ => None,
    }
}

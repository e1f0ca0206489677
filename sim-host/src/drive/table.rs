//! Drives as CSV, in seconds and local metres.

use std::io::Read;

use csv::{ByteRecord, ErrorKind, Trim};

use super::Fix;
use crate::convert::distance_m;

/// A drive that goes further from its start would leave the range of the engine's positions.
const MAX_REACH_M: f64 = 400_000.0;

/// What is wrong with a file, and where.
#[derive(Debug)]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

/// Reads every sample.
pub fn read(source: impl Read) -> Result<Vec<Fix>, Fault> {
    let mut reader = csv::ReaderBuilder::new()
        .trim(Trim::All)
        .from_reader(source);
    let columns =
        Columns::find(reader.byte_headers()?).map_err(|cause| Fault { line: 1, cause })?;
    let (mut fixes, mut row) = (Vec::new(), ByteRecord::new());
    while reader.read_byte_record(&mut row)? {
        if row.iter().all(<[u8]>::is_empty) {
            continue;
        }
        let line = row.position().map_or(1, csv::Position::line);
        let fix = columns.fix(&row).and_then(|fix| follow(&fixes, fix));
        fixes.push(fix.map_err(|cause| Fault { line, cause })?);
    }
    Ok(fixes)
}

/// `fix`, if it can come after `earlier`.
fn follow(earlier: &[Fix], fix: Fix) -> Result<Fix, String> {
    let Some((first, last)) = earlier.first().zip(earlier.last()) else {
        return Ok(fix);
    };
    if fix.t_s < last.t_s {
        return Err(format!("t_s goes back from {} to {}", last.t_s, fix.t_s));
    }
    if distance_m(first.position, fix.position) > MAX_REACH_M {
        let limit_km = MAX_REACH_M / 1000.0;
        return Err(format!("the position is over {limit_km} km from the first"));
    }
    Ok(fix)
}

/// A column's name and its place in a row.
type Column = (&'static str, usize);

struct Columns {
    time: Column,
    east: Column,
    north: Column,
    heading: Option<Column>,
}

impl Columns {
    fn find(header: &ByteRecord) -> Result<Self, String> {
        let find = |name: &'static str| {
            let is_named = |field: &[u8]| field.eq_ignore_ascii_case(name.as_bytes());
            let place = header.iter().position(is_named).ok_or_else(|| {
                format!("no column `{name}`: a drive starts with t_s,east_m,north_m,heading_deg")
            });
            place.map(|place| (name, place))
        };
        Ok(Self {
            time: find("t_s")?,
            east: find("east_m")?,
            north: find("north_m")?,
            heading: find("heading_deg").ok(),
        })
    }

    fn fix(&self, row: &ByteRecord) -> Result<Fix, String> {
        let required =
            |column: Column| number(row, column)?.ok_or_else(|| format!("{} is empty", column.0));
        let heading = self
            .heading
            .map_or(Ok(None), |column| number(row, column))?;
        Ok(Fix {
            t_s: required(self.time)?,
            position: [required(self.east)?, required(self.north)?],
            heading_deg: heading.map(|degrees| degrees.rem_euclid(360.0)),
        })
    }
}

fn number(row: &ByteRecord, (name, place): Column) -> Result<Option<f64>, String> {
    let text = String::from_utf8_lossy(row.get(place).unwrap_or_default());
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(Some(value)),
        _ if text.is_empty() => Ok(None),
        _ => Err(format!(
            "{name} is `{text:.40}`, which is not a finite number"
        )),
    }
}

impl From<csv::Error> for Fault {
    fn from(error: csv::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::UnequalLengths {
                expected_len, len, ..
            } => format!("the row has {len} fields, and the header has {expected_len}"),
            _ => error.to_string(),
        };
        let line = error.position().map_or(1, csv::Position::line);
        Self { line, cause }
    }
}

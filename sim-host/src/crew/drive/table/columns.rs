//! What a table's columns hold, by their names.

use super::numbers;
use super::rows::{Row, has_digit};
use super::status::StatusColumn;

/// The names of a quantity, best first, and the units that may follow them, with their sizes.
struct ColumnNames(&'static str, Units);

type Units = &'static [(&'static str, f64)];

/// The size of a word that stands where a unit would, and says nothing of the size.
const NO_SIZE: f64 = 0.0;
const SECONDS: Units = &[
    (
        "utc z gmt local iso iso8601 hhmmss hhmmssss hhmmsssss",
        NO_SIZE,
    ),
    ("s sec secs second seconds", 1.0),
    ("ms msec millis milliseconds", 1e-3),
    ("us µs μs usec microseconds", 1e-6),
    ("ns nanoseconds", 1e-9),
    ("min minutes", 60.0),
    ("h hours", 3600.0),
];
const METRES: Units = &[
    ("m metre meter metres meters", 1.0),
    ("km", 1e3),
    ("cm", 1e-2),
    ("mm", 1e-3),
    ("ft foot feet", 0.3048),
];
const DEGREES: Units = &[
    ("deg degree degrees dd true degtrue wgs84", 1.0),
    (
        "decimaldegrees degn dege degreesn degreese degreesnorth degreeseast",
        1.0,
    ),
    ("rad radians", 180.0 / std::f64::consts::PI),
    ("mil mils", 360.0 / 6400.0),
    ("e7", 1e-7),
];
const TIME: ColumnNames = ColumnNames(
    "t elapsed elapsedtime secondselapsed seconds timestamp datetime utctime time utc gpstime unixtime epoch localtime hhmmss",
    SECONDS,
);
const DATE: ColumnNames = ColumnNames("utcdate date localdate", &[("utc", 1.0)]);
const EAST: ColumnNames = ColumnNames("east easting x posx", METRES);
const NORTH: ColumnNames = ColumnNames("north northing y posy", METRES);
const LATITUDE: ColumnNames =
    ColumnNames("latitude lat gpslatitude gpslat latitudens latns", DEGREES);
const LONGITUDE: ColumnNames = ColumnNames(
    "longitude lon long lng gpslongitude gpslon longitudeew lonew longew",
    DEGREES,
);
const HEADING: ColumnNames = ColumnNames("heading trueheading hullheading hdg", DEGREES);
const EAST_OR_WEST: ColumnNames = ColumnNames(
    "ew ewindicator eastwest londir lonref longituderef longitudeew lonew longew",
    &[],
);
const NORTH_OR_SOUTH: ColumnNames = ColumnNames(
    "ns nsindicator northsouth latdir latref latituderef latitudens latns",
    &[],
);

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub index: usize,
    /// The size of its unit, if its name or a row of units gives one.
    pub unit: Option<f64>,
    units: Units,
}

impl Column {
    pub fn cell<'r>(&self, row: &'r Row) -> &'r str {
        row.cell(self.index)
    }

    /// The number in one of its cells, or NaN if that says that it has none.
    pub fn number(&self, cell: &str, mark: char) -> Result<f64, String> {
        numbers::read(cell, mark).ok_or_else(|| {
            let name = &self.name;
            format!("{name} is `{cell:.40}`, which is not a finite number like 12{mark}5")
        })
    }

    /// The same, in metres or degrees.
    pub fn quantity(&self, cell: &str, mark: char) -> Result<f64, String> {
        Ok(self.number(cell, mark)? * self.unit.unwrap_or(1.0))
    }

    /// The size of the unit that it has in a row of units, such as `ft` or `ms since boot`.
    fn size_in(&self, row: &Row) -> Option<f64> {
        let cell = self.cell(row);
        let unit = cell.split_once(" since ").map_or(cell, |(unit, _)| unit);
        size(self.units, &key(unit))
    }

    fn take_unit(&mut self, row: &Row) -> Result<(), String> {
        let (name, cell) = (&self.name, self.cell(row));
        let is_pattern = |key: &str| key.contains("hh") || key.contains("yy");
        match self.size_in(row) {
            Some(NO_SIZE) => {}
            Some(size) if *self.unit.get_or_insert(size) == size => {}
            Some(_) => {
                return Err(format!(
                    "`{name}` has one unit in its name, and `{cell:.40}` below it"
                ));
            }
            None if numbers::is_blank(cell) || key(cell).is_empty() || is_pattern(&key(cell)) => {}
            None => return Err(format!("the unit `{cell:.40}` of `{name}` is not known")),
        }
        Ok(())
    }
}

pub struct Columns {
    pub time: Column,
    pub date: Option<Column>,
    /// East and north, or longitude and latitude.
    pub position: [Column; 2],
    pub is_geographic: bool,
    /// Columns of the letters E or W, and N or S.
    pub sides: [Option<Column>; 2],
    pub heading: Option<Column>,
    pub vehicle: Option<Column>,
    pub statuses: Vec<StatusColumn>,
    /// A column that a user may expect to give the heading, when none does.
    pub not_heading: Option<String>,
}

impl Columns {
    /// How much a row looks like a header.
    pub fn score(row: &Row) -> usize {
        let all = [TIME, DATE, EAST, NORTH, LATITUDE, LONGITUDE, HEADING];
        all.iter()
            .filter(|it| !matches!(it.find(row), Ok(None)))
            .count()
    }

    pub fn find(header: &Row) -> Result<Self, String> {
        let required = |it: ColumnNames, name| it.find(header)?.ok_or_else(|| missing(name));
        let is_geographic = LATITUDE.find(header)?.or(LONGITUDE.find(header)?).is_some();
        let (time, date) = match (TIME.find(header)?, DATE.find(header)?) {
            (Some(time), date) => (time, date),
            (None, date) => (date.ok_or_else(|| missing("t_s"))?, None),
        };
        let heading = HEADING.find(header)?;
        let is_direction = |name: &&str| {
            let words = ["head", "hdg", "yaw", "course", "bearing", "azimuth"];
            heading.is_none() && words.iter().any(|word| key(name).contains(word))
        };
        Ok(Self {
            time,
            date,
            position: if is_geographic {
                [required(LONGITUDE, "lon")?, required(LATITUDE, "lat")?]
            } else {
                [required(EAST, "east_m")?, required(NORTH, "north_m")?]
            },
            is_geographic,
            sides: [EAST_OR_WEST.find(header)?, NORTH_OR_SOUTH.find(header)?],
            statuses: (header.cells().enumerate())
                .filter_map(|(index, name)| StatusColumn::new(index, name))
                .collect(),
            vehicle: ColumnNames("entity vehicle vehicleid", &[]).find(header)?,
            not_heading: header.cells().find(is_direction).map(str::to_owned),
            heading,
        })
    }

    /// Takes the units from the first row below the header, and says whether it is a row of units.
    pub fn take_units(&mut self, row: &Row) -> Result<bool, String> {
        let [east, north] = &mut self.position;
        let mut measured = vec![&mut self.time, east, north];
        measured.extend(&mut self.heading);
        let is_unit = |it: &&mut Column| it.size_in(row).is_some();
        let is_number = |it: &&mut Column| has_digit(it.cell(row)) && !is_unit(it);
        if !measured.iter().any(is_unit) || measured.iter().any(is_number) {
            return Ok(false);
        }
        measured.into_iter().try_for_each(|it| it.take_unit(row))?;
        Ok(true)
    }

    /// How many cells a row must have to give a time and a position.
    pub fn needed_width(&self) -> usize {
        let needed = (self.position.iter().chain([&self.time]).chain(&self.date))
            .chain(self.sides.iter().flatten().filter(|_| self.is_geographic));
        needed.map(|it| it.index + 1).max().unwrap_or(0)
    }

    /// How many cells there are up to the last that goes into a sample.
    pub fn used_width(&self) -> usize {
        let to_heading = self.heading.as_ref().map_or(0, |it| it.index + 1);
        self.needed_width().max(to_heading)
    }
}

pub fn missing(name: &str) -> String {
    format!("no column `{name}`: a drive's header is like t_s,east_m,north_m or time,lat,lon")
}

impl ColumnNames {
    fn find(&self, header: &Row) -> Result<Option<Column>, String> {
        let keys: Vec<_> = header.cells().map(key).collect();
        for name in self.0.split(' ') {
            let mut found = keys.iter().enumerate().filter_map(|(index, key)| {
                let unit = match key.strip_prefix(name)? {
                    "" => None,
                    unit => Some(size(self.1, unit)?).filter(|&it| it != NO_SIZE),
                };
                let name = header.cell(index).to_owned();
                Some(Column {
                    name,
                    index,
                    unit,
                    units: self.1,
                })
            });
            match (found.next(), found.next()) {
                (Some(Column { name: a, .. }), Some(Column { name: b, .. })) => {
                    return Err(format!("`{a}` and `{b}` name the same thing: rename one"));
                }
                (None, _) => {}
                (column, None) => return Ok(column),
            }
        }
        Ok(None)
    }
}

fn size(units: Units, unit: &str) -> Option<f64> {
    let found = units
        .iter()
        .find(|(names, _)| names.split(' ').any(|name| name == unit));
    found.map(|&(_, size)| size)
}

/// `East (m)` and `east_m` are both `eastm`.
pub fn key(name: &str) -> String {
    // A µ that was not saved as UTF-8 must not leave plain seconds behind.
    let name = name.replace("\u{fffd}s", "µs");
    let letters = name.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

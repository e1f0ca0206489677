//! What a table's columns hold, by their names.

use csv::StringRecord;

/// The names of a quantity, best first, and the units that may follow them, with their sizes.
struct ColumnNames(&'static str, &'static [(&'static str, f64)]);

const SECONDS: &[(&str, f64)] = &[
    ("s sec secs seconds utc z local iso iso8601 hhmmss", 1.0),
    ("ms msec millis milliseconds", 1e-3),
    ("us µs usec microseconds", 1e-6),
    ("ns nanoseconds", 1e-9),
    ("min minutes", 60.0),
    ("h hours", 3600.0),
];
const METRES: &[(&str, f64)] = &[
    ("m metres meters", 1.0),
    ("km", 1e3),
    ("cm", 1e-2),
    ("mm", 1e-3),
    ("ft feet", 0.3048),
];
const DEGREES: &[(&str, f64)] = &[
    ("deg degree degrees dd true degtrue wgs84", 1.0),
    ("rad radians", 180.0 / std::f64::consts::PI),
    ("mil mils", 360.0 / 6400.0),
    ("e7", 1e-7),
];
const TIME: ColumnNames = ColumnNames(
    "t elapsed elapsedtime secondselapsed seconds timestamp datetime utctime time utc gpstime unixtime epoch localtime",
    SECONDS,
);
const DATE: ColumnNames = ColumnNames("utcdate date localdate", &[("utc", 1.0)]);
const EAST: ColumnNames = ColumnNames("east easting x posx", METRES);
const NORTH: ColumnNames = ColumnNames("north northing y posy", METRES);
const LATITUDE: ColumnNames = ColumnNames("latitude lat gpslatitude gpslat", DEGREES);
const LONGITUDE: ColumnNames = ColumnNames("longitude lon long lng gpslongitude gpslon", DEGREES);
const HEADING: ColumnNames = ColumnNames("heading trueheading hullheading hdg", DEGREES);

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub index: usize,
    /// The size of its unit, if its name has one.
    pub unit: Option<f64>,
}

impl Column {
    pub fn cell<'r>(&self, row: &'r StringRecord) -> &'r str {
        row.get(self.index).unwrap_or_default()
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
    /// A column that a user may expect to give the heading, when none does.
    pub not_heading: Option<String>,
}

impl Columns {
    /// How much a row looks like a header.
    pub fn score(row: &StringRecord) -> usize {
        let all = [TIME, DATE, EAST, NORTH, LATITUDE, LONGITUDE, HEADING];
        all.iter()
            .filter(|it| !matches!(it.find(row), Ok(None)))
            .count()
    }

    pub fn find(header: &StringRecord) -> Result<Self, String> {
        let missing = |name: &str| {
            format!(
                "no column `{name}`: a drive's header is like t_s,east_m,north_m or time,lat,lon"
            )
        };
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
            sides: [
                ColumnNames("ew londir lonref longituderef", &[]).find(header)?,
                ColumnNames("ns latdir latref latituderef", &[]).find(header)?,
            ],
            vehicle: ColumnNames("entity vehicle vehicleid", &[]).find(header)?,
            not_heading: header.iter().find(is_direction).map(str::to_owned),
            heading,
        })
    }
}

impl ColumnNames {
    fn find(&self, header: &StringRecord) -> Result<Option<Column>, String> {
        let keys: Vec<_> = header.iter().map(key).collect();
        for name in self.0.split(' ') {
            let mut found = keys.iter().enumerate().filter_map(|(index, key)| {
                let unit = match key.strip_prefix(name)? {
                    "" => None,
                    unit => Some(self.size(unit)?),
                };
                let name = header[index].to_owned();
                Some(Column { name, index, unit })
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

    fn size(&self, unit: &str) -> Option<f64> {
        let mut units = self.1.iter();
        let found = units.find(|(names, _)| names.split(' ').any(|name| name == unit));
        found.map(|&(_, size)| size)
    }
}

/// `East (m)` and `east_m` are both `eastm`.
fn key(name: &str) -> String {
    let letters = name.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

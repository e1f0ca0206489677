//! Drives as CSV, local or geographic.

mod columns;
mod numbers;
mod row;

use csv::{StringRecord, Trim};
use spm_base::places::Reading;
use spm_geo::Place;

use super::log::{FileError, Flaws, Moment};
use super::stamp::DateOrder;
use super::{DriveLog, MeasuredPose};
use columns::Columns;
use row::RowReader;

/// How far down a header is looked for, and how long it may be.
const MAX_TITLE_LINES: usize = 100;
const MAX_HEADER_BYTES: usize = 1 << 16;
/// A time and two coordinates.
const LEAST_COLUMNS: usize = 3;

pub struct Table<'t> {
    header: StringRecord,
    header_line: u64,
    /// What is below the header.
    body: &'t str,
    delimiter: u8,
    columns: Columns,
}

impl<'t> Table<'t> {
    /// Finds the header, and by it the delimiter. Lines must end with `\n`.
    pub fn find(text: &'t str) -> Result<Self, FileError> {
        let (mut best, mut body) = ((0, 1, text, b',', StringRecord::new()), text);
        for (line, row) in (1..).zip(text.split_inclusive('\n').take(MAX_TITLE_LINES)) {
            body = &body[row.len()..];
            if row.len() > MAX_HEADER_BYTES {
                continue;
            }
            let headers = b",;\t| ".map(|delimiter| {
                let header = rows(row, delimiter).next().unwrap_or_default().1;
                (Columns::score(&header), line, body, delimiter, header)
            });
            let header = headers.into_iter().rev().max_by_key(|it| it.0);
            // A title may have the same words, so until the numbers begin the lower line wins.
            match header.filter(|it| it.0 >= best.0.max(1)) {
                Some(header) => best = header,
                None if best.0 >= LEAST_COLUMNS && row.contains(char::is_numeric) => break,
                None => {}
            }
        }
        let (_, line, body, delimiter, header) = best;
        Ok(Self {
            columns: Columns::find(&header).map_err(|cause| FileError { line, cause })?,
            header,
            header_line: line,
            body,
            delimiter,
        })
    }

    pub fn read(&self, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
        let samples = self.samples_of_any_date_order(self.decimal_mark()?, flaws)?;
        if let Some(name) = &self.columns.not_heading {
            flaws.note(format!(
                "`{name}` is not used: the hull's heading is `heading_deg`"
            ));
        }
        if !self.columns.is_geographic {
            return Ok(DriveLog::Local(samples));
        }
        let on_earth = |Moment { line, t_s, value }: Moment<MeasuredPose>| {
            let ([lon, lat], bearing_deg) = value;
            let place = Place::new(lat, lon).ok_or_else(|| FileError {
                line,
                cause: format!("latitude {lat}, longitude {lon} is not on Earth: give degrees"),
            })?;
            let value = Reading { place, bearing_deg };
            Ok(Moment { line, t_s, value })
        };
        let readings: Result<_, _> = samples.into_iter().map(on_earth).collect();
        readings.map(DriveLog::Geographic)
    }

    /// The rows that are not blank, comments or the header again, with their lines.
    fn rows(&self) -> impl Iterator<Item = (u64, StringRecord)> {
        let is_data = |row: &StringRecord| {
            // A spreadsheet's errors, such as #DIV/0! and ####, are cells.
            let is_error = |rest: &str| {
                rest.starts_with(|it: char| it == '#' || it.is_uppercase())
                    && row.len() == self.header.len()
            };
            let is_comment = row[0].strip_prefix('#').is_some_and(|rest| !is_error(rest));
            !row.as_slice().is_empty() && !is_comment && *row != self.header
        };
        let rows = rows(self.body, self.delimiter).filter(move |(_, row)| is_data(row));
        rows.map(|(line, row)| (self.header_line + line, row))
    }

    /// The file's decimal mark is that of its first number that can be read only one way.
    fn decimal_mark(&self) -> Result<char, FileError> {
        let Columns {
            time,
            position,
            heading,
            ..
        } = &self.columns;
        let mut doubt = None;
        for (line, row) in self.rows() {
            for column in position.iter().chain([time]).chain(heading) {
                let cell = column.cell(&row);
                if cell.contains(':') {
                    continue;
                }
                if let Some(mark) = numbers::shown_mark(cell) {
                    return Ok(mark);
                }
                if cell.contains(',') || (self.delimiter == b';' && cell.contains('.')) {
                    let cause = format!(
                        "the mark in `{cell:.40}` may be decimal or for thousands: write one more decimal, or no mark"
                    );
                    doubt.get_or_insert(FileError { line, cause });
                }
            }
        }
        doubt.map_or(Ok('.'), Err)
    }

    /// Only differences of time matter, so day and month may be in doubt while those are not.
    fn samples_of_any_date_order(
        &self,
        mark: char,
        flaws: &mut Flaws,
    ) -> Result<Vec<Moment<MeasuredPose>>, FileError> {
        let read = |order, flaws: &mut Flaws| self.samples(mark, order, flaws);
        let is_in_doubt = |cell: &str| cell.bytes().take(3).skip(1).any(|it| b"/-".contains(&it));
        let dated = || [&self.columns.time].into_iter().chain(&self.columns.date);
        if !self
            .rows()
            .any(|(_, row)| dated().any(|it| is_in_doubt(it.cell(&row))))
        {
            return read(DateOrder::DayFirst, flaws);
        }
        let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
        let order = match orders.map(|order| read(order, &mut Flaws::default())) {
            [Ok(a), Ok(b)] => {
                let differs = |(x, y): &(&Moment<MeasuredPose>, &Moment<MeasuredPose>)| {
                    ((x.t_s - a[0].t_s) - (y.t_s - b[0].t_s)).abs() > 1.0
                };
                if let Some((&Moment { line, .. }, _)) = a.iter().zip(&b).find(differs) {
                    let cause =
                        "day and month can be read either way: write dates like 2024-05-31".into();
                    return Err(FileError { line, cause });
                }
                DateOrder::DayFirst
            }
            [Err(a), Err(b)] => return Err(if a.line < b.line { b } else { a }),
            [Ok(_), _] => DateOrder::DayFirst,
            [_, Ok(_)] => DateOrder::MonthFirst,
        };
        read(order, flaws)
    }

    fn samples(
        &self,
        mark: char,
        order: DateOrder,
        flaws: &mut Flaws,
    ) -> Result<Vec<Moment<MeasuredPose>>, FileError> {
        let mut reader = RowReader::new(&self.columns, mark, order);
        let mut samples = Vec::new();
        for (line, row) in self.rows() {
            let read = self.check_width(&row).and_then(|()| reader.read(&row));
            let (t_s, value) = read.map_err(|cause| FileError { line, cause })?;
            if t_s.is_nan() {
                flaws.count("rows with no time, left out", line);
            } else if value.0.iter().any(|it| it.is_nan()) {
                flaws.count(Flaws::NO_FIX, line);
            } else {
                samples.push(Moment { line, t_s, value });
            }
        }
        if reader.has_passed_midnight {
            flaws.note("its times of day are taken to pass midnight".into());
        }
        Ok(samples)
    }

    /// Empty fields at the end of either do not count against a row or the header.
    fn check_width(&self, row: &StringRecord) -> Result<(), String> {
        let is_spare = |long: &StringRecord, from| long.iter().skip(from).all(str::is_empty);
        let (width, wanted) = (row.len(), self.header.len());
        if is_spare(row, wanted) && is_spare(&self.header, width) {
            return Ok(());
        }
        Err(format!(
            "the row has {width} fields, and the header has {wanted}"
        ))
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All);
    // Text in memory, in rows of any width, has no errors to give.
    let rows = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    rows.map(move |row| {
        // A row's position is before the empty lines above it.
        let (line, byte) = row.position().map_or((1, 0), |it| (it.line(), it.byte()));
        let empty = text.as_bytes()[byte as usize..]
            .iter()
            .take_while(|&&it| it == b'\n');
        let line = line + empty.count() as u64;
        match delimiter {
            b' ' => (line, row.iter().filter(|it| !it.is_empty()).collect()),
            _ => (line, row),
        }
    })
    .filter(|(_, row): &(u64, StringRecord)| !row.is_empty())
}

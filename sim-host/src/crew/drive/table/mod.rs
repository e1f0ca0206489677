//! Drives as CSV, local or geographic.
//!
//! A table is read twice: a [`Survey`] settles what no single row can show, and `reader` then makes the samples.

mod clock;
mod columns;
mod digits;
mod doubts;
mod numbers;
mod pose;
mod reader;
mod rows;
mod status;
mod survey;

use super::flaws::{FileError, Flaws};
use super::log::{DriveLog, Sample};
use super::stamp::DateOrder;
use columns::Columns;
use rows::{Dialect, Row, Rows};
use survey::Survey;

/// How far down a header is looked for, and how long it may be.
const MAX_TITLE_LINES: usize = 100;
const MAX_HEADER_BYTES: usize = 1 << 16;
/// A row takes eight bytes of memory for each cell, however empty.
const MAX_ROW_BYTES: usize = 16 << 20;
/// A time and two coordinates.
const LEAST_COLUMNS: usize = 3;

pub struct Table<'t> {
    header: Row,
    /// The row of units below it, if there is one.
    units: Option<Row>,
    /// What is below the header.
    body: &'t str,
    dialect: Dialect,
    columns: Columns,
}

impl<'t> Table<'t> {
    /// Finds the header, and by it the delimiter. Lines must end with `\n`.
    pub fn find(text: &'t str) -> Result<Self, FileError> {
        let (mut best, mut body) = (None::<(usize, Row, Dialect, &str)>, text);
        for (lines_above, line) in (0..).zip(text.split_inclusive('\n').take(MAX_TITLE_LINES)) {
            body = &body[line.len()..];
            if line.len() > MAX_HEADER_BYTES {
                continue;
            }
            let headers = b",;\t| ".iter().rev().filter_map(|&delimiter| {
                let dialect = Dialect {
                    delimiter,
                    has_quoting: true,
                };
                let header = Rows::new(line, lines_above, dialect)
                    .next(|_| true)?
                    .clone();
                Some((Columns::score(&header), header, dialect, body))
            });
            let best_score = best.as_ref().map_or(0, |it| it.0);
            // A title may have the same words, so until the numbers begin the lower line wins.
            match headers
                .max_by_key(|it| it.0)
                .filter(|it| it.0 >= best_score.max(1))
            {
                Some(header) => best = Some(header),
                None if best_score >= LEAST_COLUMNS && line.contains(char::is_numeric) => break,
                None => {}
            }
        }
        let (_, header, dialect, body) =
            best.ok_or_else(|| FileError::new(1, columns::missing("t_s")))?;
        Ok(Self {
            columns: Columns::find(&header).map_err(|cause| FileError::new(header.line, cause))?,
            header,
            units: None,
            body,
            dialect,
        })
    }

    pub fn read(mut self, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
        let mut lines = (self.header.line + 1..).zip(self.body.lines());
        if let Some((line, _)) = lines.find(|(_, it)| it.len() > MAX_ROW_BYTES) {
            let cause = format!("the row is over {} MiB long", MAX_ROW_BYTES >> 20);
            return Err(FileError::new(line, cause));
        }
        if let Some(row) = self.rows().next(|it| self.is_data(it)) {
            let has_units = self.columns.take_units(row);
            let has_units = has_units.map_err(|cause| FileError::new(row.line, cause))?;
            self.units = has_units.then(|| row.clone());
        }
        let survey = loop {
            match Survey::of(&self) {
                Some(survey) => break survey?,
                None => self.dialect.has_quoting = false,
            }
        };
        if let Some(name) = &self.columns.not_heading {
            flaws.note(format!(
                "`{name}` is not used: the hull's heading is `heading_deg`"
            ));
        }
        for column in survey.statuses.iter().filter(|it| it.is_unfilled()) {
            let name = &column.name;
            flaws.note(format!("`{name}` is not used: it never shows a fix"));
        }
        match survey.has_doubtful_date {
            true => self.read_in_either_date_order(&survey, flaws),
            false => reader::read(&self, &survey, DateOrder::DayFirst, flaws),
        }
    }

    fn rows(&self) -> Rows<'t> {
        Rows::new(self.body, self.header.line, self.dialect)
    }

    /// Whether a row is other than a comment, the header again or its units.
    fn is_data(&self, row: &Row) -> bool {
        // A spreadsheet's errors, such as #DIV/0! and ####, are cells.
        let is_error = |rest: &str| {
            rest.starts_with(|it: char| it == '#' || it.is_uppercase())
                && row.width() == self.header.width()
        };
        let is_comment = row
            .cell(0)
            .strip_prefix('#')
            .is_some_and(|rest| !is_error(rest));
        let mut headers = [&self.header].into_iter().chain(&self.units);
        !is_comment && !headers.any(|it| it.cells().eq(row.cells()))
    }

    /// Only differences of time matter, so day and month may be in doubt while those are not.
    fn read_in_either_date_order(
        &self,
        survey: &Survey,
        flaws: &mut Flaws,
    ) -> Result<DriveLog, FileError> {
        let readings = [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| {
            let mut flaws = flaws.clone();
            Ok((reader::read(self, survey, order, &mut flaws)?, flaws))
        });
        let (log, its_flaws) = match readings {
            [Ok(a), Ok(b)] => {
                check_alike(&a.0.samples, &b.0.samples)?;
                a
            }
            [Err::<_, FileError>(a), Err(b)] => return Err(if a.line < b.line { b } else { a }),
            [Ok(only), _] | [_, Ok(only)] => only,
        };
        *flaws = its_flaws;
        Ok(log)
    }
}

fn check_alike(a: &[Sample], b: &[Sample]) -> Result<(), FileError> {
    let differs =
        |(x, y): &(&Sample, &Sample)| ((x.t_s - a[0].t_s) - (y.t_s - b[0].t_s)).abs() > 1.0;
    let cause = "day and month can be read either way: write dates like 2024-05-31";
    let first = a.iter().zip(b).find(differs);
    first.map_or(Ok(()), |(it, _)| Err(FileError::new(it.line, cause)))
}

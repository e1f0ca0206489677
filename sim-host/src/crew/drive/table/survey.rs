//! What has to be known of a whole table before any of its rows can be read.

use super::Table;
use super::digits::DigitSurvey;
use super::numbers;
use super::rows::{Row, has_digit};
use super::status::StatusColumn;
use crate::crew::drive::flaws::FileError;

/// A time and two coordinates.
const NUMBERS_IN_A_ROW: usize = 3;

pub struct Survey {
    /// The decimal mark: that of the first number that can be read only one way.
    pub mark: char,
    /// Whether a date has its day and month first, in either order.
    pub has_doubtful_date: bool,
    /// If the times are hhmmss, by how much to divide them to get that.
    pub counts_per_second: Option<f64>,
    pub statuses: Vec<StatusColumn>,
}

impl Survey {
    /// It is `None` if a stray quote keeps the rows from being told apart.
    pub fn of(table: &Table<'_>) -> Option<Result<Self, FileError>> {
        let columns = &table.columns;
        let (mut mark, mut doubt, mut has_doubtful_date) = (None, None, false);
        let mut digits = DigitSurvey::new(&columns.time, columns.date.is_some());
        let mut statuses = columns.statuses.clone();
        let mut rows = table.rows();
        while let Some(row) = rows.next(|it| table.is_data(it)) {
            if row.has_swallowed_rows(table.dialect, NUMBERS_IN_A_ROW) {
                return None;
            }
            if !columns.position.iter().any(|it| has_digit(it.cell(row))) {
                continue;
            }
            mark = mark.or_else(|| shown_mark(table, row, &mut doubt));
            let mut dates = [&columns.time].into_iter().chain(&columns.date);
            has_doubtful_date |= dates.any(|it| is_doubtful_date(it.cell(row)));
            if digits.is_open() {
                digits.survey(columns.time.cell(row), mark.unwrap_or('.'));
            }
            statuses.iter_mut().for_each(|it| it.survey(row));
        }
        Some(match (mark, doubt) {
            (None, Some(doubt)) => Err(doubt),
            _ => Ok(Self {
                mark: mark.unwrap_or('.'),
                has_doubtful_date,
                counts_per_second: digits.counts_per_second(),
                statuses,
            }),
        })
    }
}

/// The decimal mark that a row shows. The first number that needs one to be read is put in `doubt`.
fn shown_mark(table: &Table<'_>, row: &Row, doubt: &mut Option<FileError>) -> Option<char> {
    let columns = &table.columns;
    let numbers = (columns.position.iter().chain([&columns.time])).chain(&columns.heading);
    let cells = numbers.map(|it| it.cell(row));
    for cell in cells.filter(|it| has_digit(it) && !it.contains(':')) {
        if let Some(mark) = numbers::shown_mark(cell) {
            return Some(mark);
        }
        let is_in_doubt =
            cell.contains(',') || (table.dialect.delimiter == b';' && cell.contains('.'));
        if is_in_doubt && doubt.is_none() {
            let cause = format!(
                "the mark in `{cell:.40}` may be decimal or for thousands: write one more decimal, or no mark"
            );
            *doubt = Some(FileError::new(row.line, cause));
        }
    }
    None
}

fn is_doubtful_date(cell: &str) -> bool {
    cell.bytes().take(3).skip(1).any(|it| b"/-".contains(&it))
}

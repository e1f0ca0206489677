//! The time in each row of a table.

use super::columns::Columns;
use super::digits::time_of_day_s;
use super::rows::Row;
use super::survey::Survey;
use crate::crew::drive::stamp::{self, DAY_S, DateOrder, Stamp};

/// Reads times in order, and holds each to the form of those before it.
pub struct Clock<'c> {
    columns: &'c Columns,
    survey: &'c Survey,
    order: DateOrder,
    /// Whether the first time has a date and a zone, or `None` within if it is a count.
    form: Option<Option<(bool, bool)>>,
    unit_s: Option<f64>,
    /// The last time that had no date, and the cell of the date beside it, which could not be read.
    last_s: Option<f64>,
    last_date: String,
    pub has_passed_midnight: bool,
}

impl<'c> Clock<'c> {
    pub fn new(columns: &'c Columns, survey: &'c Survey, order: DateOrder) -> Self {
        Self {
            columns,
            survey,
            order,
            form: None,
            unit_s: columns.time.unit,
            last_s: None,
            last_date: String::new(),
            has_passed_midnight: false,
        }
    }

    /// Whether the times are counts, and only their size says that they are of seconds.
    pub fn has_assumed_seconds(&self) -> bool {
        let is_named_so = self.columns.time.name.to_lowercase().contains("sec");
        self.columns.time.unit.is_none() && self.unit_s == Some(1.0) && !is_named_so
    }

    /// NaN if the row has none.
    pub fn time_s(&mut self, row: &Row) -> Result<f64, String> {
        let column = &self.columns.time;
        let (name, cell) = (&column.name, column.cell(row));
        let date = self.columns.date.as_ref().map_or("", |it| it.cell(row));
        let stamp = if cell.contains(':') || stamp::spelt_out(cell).is_some() {
            self.stamp(date, cell)?
        } else {
            let count = column.number(cell, self.survey.mark)?;
            if count.is_nan() {
                return Ok(count);
            }
            let hhmmss = self.survey.counts_per_second.map(|it| count / it);
            let Some(t_s) = hhmmss.and_then(time_of_day_s) else {
                self.hold_to_form(None, name, cell)?;
                return Ok(count * *self.unit_s.get_or_insert(unit_of_s(count)));
            };
            let midnight = stamp::read(&format!("{date} 0:00:00"), self.order);
            let midnight = midnight.filter(|it| it.has_date && !is_bare_date(date));
            Stamp {
                t_s: t_s + midnight.map_or(0.0, |it| it.t_s),
                has_date: midnight.is_some(),
                has_zone: false,
            }
        };
        self.hold_to_form(Some((stamp.has_date, stamp.has_zone)), name, cell)?;
        Ok(match stamp.has_date {
            true => stamp.t_s,
            false => self.on_its_day(stamp.t_s, date),
        })
    }

    fn stamp(&self, date: &str, cell: &str) -> Result<Stamp, String> {
        let date = if is_bare_date(date) { "" } else { date };
        let text = format!("{date} {cell}");
        let stamp = stamp::read(&text, self.order)
            .or_else(|| stamp::read(cell, self.order).filter(|it| it.has_date));
        stamp.ok_or_else(|| {
            let (name, text) = (&self.columns.time.name, text.trim());
            format!("{name} is `{text:.40}`, which is not like 2024-05-31T14:30:00Z or 14:30:00")
        })
    }

    fn hold_to_form(
        &mut self,
        form: Option<(bool, bool)>,
        name: &str,
        cell: &str,
    ) -> Result<(), String> {
        if *self.form.get_or_insert(form) == form {
            return Ok(());
        }
        Err(format!(
            "{name} is `{cell:.40}`, which has not the form of the times above it"
        ))
    }

    /// A time of day, on the day that puts it within 12 hours of the last. Where a date beside it
    /// has changed, it is the next such time after the last.
    fn on_its_day(&mut self, t_s: f64, date: &str) -> f64 {
        let days = (self.last_s.unwrap_or(t_s) - t_s) / DAY_S;
        let days = match date == self.last_date {
            true => libm::round(days),
            false => libm::ceil(days),
        };
        date.clone_into(&mut self.last_date);
        self.has_passed_midnight |= days != 0.0 && date.is_empty();
        *self.last_s.insert(t_s + days * DAY_S)
    }
}

/// `240531` may have its year at either end, so it shows no more than that the day has changed.
fn is_bare_date(cell: &str) -> bool {
    (1..=6).contains(&cell.len()) && cell.bytes().all(|it| it.is_ascii_digit())
}

/// A count with no unit is of seconds, unless only a finer unit since 1970 can be so large.
fn unit_of_s(count: f64) -> f64 {
    let mut units_s = [1.0, 1e-3, 1e-6].into_iter();
    units_s.find(|unit_s| count * unit_s < 1e11).unwrap_or(1e-9)
}

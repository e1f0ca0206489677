//! The time and the pose in each row of a table.

use csv::StringRecord;

use super::columns::{Column, Columns};
use super::numbers;
use crate::crew::drive::MeasuredPose;
use crate::crew::drive::stamp::{self, DAY_S, DateOrder};

/// Reads rows in order, and holds each to the forms of those before it.
pub struct RowReader<'c> {
    columns: &'c Columns,
    mark: char,
    order: DateOrder,
    /// Whether the first time has a date and a zone, or `None` within if it is a number.
    form: Option<Option<(bool, bool)>>,
    unit_s: Option<f64>,
    last_s: Option<f64>,
    vehicle: Option<String>,
    pub has_passed_midnight: bool,
}

impl<'c> RowReader<'c> {
    pub fn new(columns: &'c Columns, mark: char, order: DateOrder) -> Self {
        Self {
            columns,
            mark,
            order,
            form: None,
            unit_s: columns.time.unit,
            last_s: None,
            vehicle: None,
            has_passed_midnight: false,
        }
    }

    /// A time or coordinate that the row lacks is NaN.
    pub fn read(&mut self, row: &StringRecord) -> Result<(f64, MeasuredPose), String> {
        if let Some(name) = self.columns.vehicle.as_ref().map(|it| it.cell(row))
            && let first = self.vehicle.get_or_insert_with(|| name.to_owned())
            && !name.is_empty()
            && !first.eq_ignore_ascii_case(name)
        {
            return Err(format!(
                "`{name:.40}` follows `{first:.40}`: a drive has one vehicle's rows"
            ));
        }
        let heading = self.columns.heading.as_ref();
        let heading = heading.map(|it| self.quantity(it, it.cell(row).trim_end_matches('°')));
        let heading_deg = heading.transpose()?.filter(|it| !it.is_nan());
        let position = [self.coordinate(row, 0)?, self.coordinate(row, 1)?];
        let pose = (position, heading_deg.map(|it| it.rem_euclid(360.0)));
        Ok((self.time_s(row)?, pose))
    }

    fn number(&self, column: &Column, cell: &str) -> Result<f64, String> {
        let (name, mark) = (&column.name, self.mark);
        numbers::read(cell, mark).ok_or_else(|| {
            format!("{name} is `{cell:.40}`, which is not a finite number like 12{mark}5")
        })
    }

    fn quantity(&self, column: &Column, cell: &str) -> Result<f64, String> {
        Ok(self.number(column, cell)? * column.unit.unwrap_or(1.0))
    }

    fn coordinate(&self, row: &StringRecord, axis: usize) -> Result<f64, String> {
        let column = &self.columns.position[axis];
        let cell = column.cell(row);
        if !self.columns.is_geographic || numbers::read(cell, self.mark).is_some_and(f64::is_nan) {
            return self.quantity(column, cell);
        }
        let [plus, minus] = [[['E', 'e'], ['W', 'w']], [['N', 'n'], ['S', 's']]][axis];
        let digits = cell.trim_matches(|it| [plus, minus, ['°', ' ']].as_flattened().contains(&it));
        let degrees = self.quantity(column, digits)?;
        let side = self.columns.sides[axis]
            .as_ref()
            .map_or("", |it| it.cell(row));
        let is_minus = side.starts_with(minus) || cell.starts_with(minus) || cell.ends_with(minus);
        Ok(if is_minus { -degrees.abs() } else { degrees })
    }

    fn time_s(&mut self, row: &StringRecord) -> Result<f64, String> {
        let column = &self.columns.time;
        let (name, cell) = (&column.name, column.cell(row));
        let (t_s, form) = if cell.contains(':') {
            let date = self.columns.date.as_ref().map_or("", |it| it.cell(row));
            let text = format!("{date} {cell}");
            let stamp = stamp::read(&text, self.order)
                .or_else(|| stamp::read(cell, self.order).filter(|it| it.has_date));
            let stamp = stamp.ok_or_else(|| {
                let text = text.trim();
                format!(
                    "{name} is `{text:.40}`, which is not like 2024-05-31T14:30:00Z or 14:30:00"
                )
            })?;
            let t_s = if stamp.has_date {
                stamp.t_s
            } else {
                self.on_nearest_day(stamp.t_s)
            };
            (t_s, Some((stamp.has_date, stamp.has_zone)))
        } else {
            let count = self.number(column, cell)?;
            if count.is_nan() {
                return Ok(count);
            }
            (count * *self.unit_s.get_or_insert(unit_of_s(count)), None)
        };
        if *self.form.get_or_insert(form) != form {
            return Err(format!(
                "{name} is `{cell:.40}`, which has not the form of the times above it"
            ));
        }
        Ok(t_s)
    }

    /// A time of day, on the day that puts it within 12 hours of the last.
    fn on_nearest_day(&mut self, t_s: f64) -> f64 {
        let days = libm::round((self.last_s.unwrap_or(t_s) - t_s) / DAY_S);
        self.has_passed_midnight |= days != 0.0;
        *self.last_s.insert(t_s + days * DAY_S)
    }
}

/// A count with no unit is of seconds, unless only a finer unit since 1970 can be so large.
fn unit_of_s(count: f64) -> f64 {
    let mut units_s = [1.0, 1e-3, 1e-6].into_iter();
    units_s.find(|unit_s| count * unit_s < 1e11).unwrap_or(1e-9)
}

//! From a table's rows to samples: which rows are read, which are left out, and which are refused.

use super::clock::Clock;
use super::rows::{Row, has_digit};
use super::survey::Survey;
use super::{Table, doubts, numbers, pose};
use crate::crew::drive::flaws::{FileError, Flaws};
use crate::crew::drive::log::{DriveLog, Frame, Sample};
use crate::crew::drive::stamp::DateOrder;

const CUT_OFF: &str = "a cut-off last row, left out";
/// So many rows with one count of decimals were written by a program, which would keep to it.
const STEADY_ROWS: u32 = 10;

pub fn read(
    table: &Table<'_>,
    survey: &Survey,
    order: DateOrder,
    flaws: &mut Flaws,
) -> Result<DriveLog, FileError> {
    let mut reader = RowReader {
        table,
        survey,
        clock: Clock::new(&table.columns, survey, order),
        vehicle: None,
        last_shape: (0, 0),
        steady_count: 0,
    };
    let mut log = DriveLog::new(match table.columns.is_geographic {
        true => Frame::Geographic,
        false => Frame::Local,
    });
    let mut rows = table.rows();
    while let Some(row) = rows.next(|it| table.is_data(it)) {
        match reader.read(row, flaws) {
            Ok(Some(sample)) => log.push(sample)?,
            Ok(None) => {}
            Err(cause) => return Err(FileError::new(row.line, cause)),
        }
    }
    if reader.clock.has_passed_midnight {
        flaws.note("its times of day are taken to pass midnight".into());
    }
    doubts::check_metres(&log, &table.columns)?;
    if reader.clock.has_assumed_seconds() {
        doubts::check_seconds(&log, &table.columns)?;
    }
    Ok(log)
}

struct RowReader<'t> {
    table: &'t Table<'t>,
    survey: &'t Survey,
    clock: Clock<'t>,
    vehicle: Option<String>,
    /// The width of the last row and the decimals of its last cell, and how many rows on end had those.
    last_shape: (usize, usize),
    steady_count: u32,
}

impl RowReader<'_> {
    /// A row that gives no sample is counted.
    fn read(&mut self, row: &Row, flaws: &mut Flaws) -> Result<Option<Sample>, String> {
        let (columns, line) = (&self.table.columns, row.line);
        if self.is_cut_off(row) {
            flaws.count_lost(CUT_OFF, line);
        } else if self.is_of_words(row) {
            flaws.count_lost("rows of words, left out", line);
        } else if row.width() < columns.needed_width() {
            flaws.count_lost(
                "rows that end before their time or position, left out",
                line,
            );
        } else if self.survey.statuses.iter().any(|it| it.says_no_fix(row)) {
            flaws.count("rows marked as having no fix, left out", line);
        } else {
            self.check_width(row)?;
            return self.read_cells(row, flaws);
        }
        Ok(None)
    }

    fn read_cells(&mut self, row: &Row, flaws: &mut Flaws) -> Result<Option<Sample>, String> {
        let (columns, mark, line) = (&self.table.columns, self.survey.mark, row.line);
        let t_s = match self.clock.time_s(row) {
            Err(_) if row.is_unended && columns.time.index + 1 == row.width() => {
                flaws.count_lost(CUT_OFF, line);
                return Ok(None);
            }
            Ok(t_s) if t_s.is_nan() => {
                flaws.count_lost("rows with no time, left out", line);
                return Ok(None);
            }
            t_s => t_s?,
        };
        self.check_vehicle(row)?;
        let heading_deg = pose::heading_deg(columns, row, mark)?;
        let position = pose::position(columns, row, mark)?;
        if position.iter().any(|it| it.is_nan()) {
            flaws.count(Flaws::NO_FIX, line);
            return Ok(None);
        }
        Ok(Some(Sample::new(line, t_s, position, heading_deg)))
    }

    /// Whether the file ends within a cell that is read. A typed file often has no last line end
    /// either, so the row must also be shorter than those above it.
    fn is_cut_off(&mut self, row: &Row) -> bool {
        let last_cell = row.cell(row.width() - 1);
        let decimals = last_cell.rsplit_once(self.survey.mark);
        let shape = (row.width(), decimals.map_or(0, |(_, it)| it.len()));
        let above = std::mem::replace(&mut self.last_shape, shape);
        let is_shorter = shape.0 < above.0 || (shape < above && self.steady_count >= STEADY_ROWS);
        self.steady_count = if shape == above {
            self.steady_count + 1
        } else {
            1
        };
        row.is_unended && is_shorter && row.width() <= self.table.columns.used_width()
    }

    /// Whether it is a remark, a further header or a total, with words for its time or its position.
    fn is_of_words(&self, row: &Row) -> bool {
        let columns = &self.table.columns;
        let (time, position) = (columns.time.cell(row), columns.position.each_ref());
        let position = position.map(|it| it.cell(row));
        let is_word = |cell: &str| !has_digit(cell) && !numbers::is_blank(cell);
        is_word(time) || position.into_iter().all(is_word)
    }

    /// More cells than the header has may be decimal commas, which would have moved the others.
    /// They are not if the first cell past those in use is a word, as a remark with a comma in it is.
    fn check_width(&self, row: &Row) -> Result<(), String> {
        let (width, wanted) = (row.width(), self.table.header.width());
        let used_width = self.table.columns.used_width();
        let is_remark =
            || used_width < wanted && row.cell(used_width).contains(char::is_alphabetic);
        if (wanted..width).all(|it| row.cell(it).is_empty()) || is_remark() {
            return Ok(());
        }
        Err(format!(
            "the row has {width} fields, and the header has {wanted}"
        ))
    }

    fn check_vehicle(&mut self, row: &Row) -> Result<(), String> {
        if let Some(name) = self.table.columns.vehicle.as_ref().map(|it| it.cell(row))
            && !name.is_empty()
            && let first = self.vehicle.get_or_insert_with(|| name.to_owned())
            && !first.eq_ignore_ascii_case(name)
        {
            return Err(format!(
                "`{name:.40}` follows `{first:.40}`: a drive has one vehicle's rows"
            ));
        }
        Ok(())
    }
}

//! Columns in which a logger says whether it has a fix.

use super::columns::key;
use super::rows::Row;

/// What says that there is no fix, in a column of any of the names below.
const PLAIN_MARKS: &str = "nofix notfixed nogps nosignal nosolution invalid notvalid void v \
                           estimated estimatedmode deadreckoning deadreckoningonly";
/// What says so in a column that is surely about the fix.
const SHORT_MARKS: &str = "0 false no n none dr";

/// The names of such columns, and the codes for no fix that are particular to them.
const KINDS: [(&str, &str); 4] = [
    (
        "valid validity isvalid validfix fixvalid fix hasfix fixok fixstatus quality",
        "",
    ),
    // As in GGA: estimated, typed in and simulated.
    ("fixquality qualityindicator", "6 7 8"),
    // As in GSA, unless no row has the 3 of a full fix: some loggers put GGA's codes under these names.
    ("fixtype fixmode", "1"),
    // These may be about anything, and to ROS a status of 0 is a fix.
    ("status mode", "-1"),
];

#[derive(Clone)]
pub struct StatusColumn {
    pub name: String,
    pub index: usize,
    codes: &'static str,
    takes_short_marks: bool,
    has_shown_three: bool,
    has_shown_short_mark: bool,
    has_shown_other: bool,
}

impl StatusColumn {
    pub fn new(index: usize, name: &str) -> Option<Self> {
        let key = key(name);
        let bare = key.strip_prefix("gps").or(key.strip_prefix("gnss"));
        let bare = match bare {
            Some("quality") => "fixquality",
            other => other.unwrap_or(&key),
        };
        let (names, codes) = KINDS.into_iter().find(|(names, _)| is_among(names, bare))?;
        Some(Self {
            name: name.into(),
            index,
            codes,
            takes_short_marks: !is_among(names, "status"),
            has_shown_three: false,
            has_shown_short_mark: false,
            has_shown_other: false,
        })
    }

    /// Takes note of a row. It must see all of them before it can judge any.
    pub fn survey(&mut self, row: &Row) {
        let cell = self.cell(row);
        self.has_shown_three |= cell == "3";
        let is_short_mark = is_among(SHORT_MARKS, cell);
        self.has_shown_short_mark |= is_short_mark;
        self.has_shown_other |= !cell.is_empty() && !is_short_mark;
    }

    /// A column with nothing but the likes of `0` is one that the logger never fills.
    pub fn is_unfilled(&self) -> bool {
        self.takes_short_marks && self.has_shown_short_mark && !self.has_shown_other
    }

    pub fn says_no_fix(&self, row: &Row) -> bool {
        let cell = self.cell(row);
        if is_among(self.codes, cell) {
            return cell != "1" || self.has_shown_three;
        }
        if is_among(SHORT_MARKS, cell) {
            return self.takes_short_marks && !self.is_unfilled();
        }
        cell.contains(char::is_alphabetic) && is_among(PLAIN_MARKS, &key(cell))
    }

    /// Some programs write every number with a fraction.
    fn cell<'r>(&self, row: &'r Row) -> &'r str {
        let cell = row.cell(self.index);
        match cell.split_once(['.', ',']) {
            Some((whole, fraction)) if fraction.bytes().all(|it| it == b'0') => whole,
            _ => cell,
        }
    }
}

fn is_among(words: &str, word: &str) -> bool {
    (words.split_ascii_whitespace()).any(|it| it.eq_ignore_ascii_case(word))
}

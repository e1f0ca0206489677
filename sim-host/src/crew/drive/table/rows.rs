//! A table's text as rows of cells.

use csv::StringRecord;

/// How a table's text is cut up.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// Whether a cell in quotes may hold delimiters and line ends.
    pub has_quoting: bool,
}

/// One row. A reader fills the same one again and again, since a file may have millions.
#[derive(Clone, Default)]
pub struct Row {
    pub line: u32,
    /// Whether the file ends within its line, as it does when a logger loses power.
    pub is_unended: bool,
    cells: StringRecord,
}

impl Row {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell without its padding. One that the row lacks is empty.
    pub fn cell(&self, index: usize) -> &str {
        let is_padding = |it: char| it.is_whitespace() || matches!(it, '\0' | '"' | '\u{feff}');
        self.cells.get(index).unwrap_or("").trim_matches(is_padding)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.cell(index))
    }

    /// Whether a quote that was never closed has drawn the rows below, of this width, into one of its cells.
    pub fn has_swallowed_rows(&self, dialect: Dialect, width: usize) -> bool {
        let is_row = |line: &str| {
            let cells = line.split(char::from(dialect.delimiter));
            cells.filter(|it| has_digit(it)).count() >= width
        };
        self.cells.as_slice().contains('\n')
            && (self.cells.iter()).any(|cell| cell.lines().skip(1).any(is_row))
    }
}

pub struct Rows<'t> {
    reader: csv::Reader<&'t [u8]>,
    text: &'t str,
    lines_above: u32,
    delimiter: u8,
    row: Row,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, lines_above: u32, dialect: Dialect) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(dialect.delimiter)
            .quoting(dialect.has_quoting)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self {
            reader,
            text,
            lines_above,
            delimiter: dialect.delimiter,
            row: Row::default(),
        }
    }

    /// The next row that `is_wanted` and is not blank.
    pub fn next(&mut self, is_wanted: impl Fn(&Row) -> bool) -> Option<&Row> {
        loop {
            let (start, row) = (self.reader.position().clone(), &mut self.row);
            // Text in memory, in rows of any width, has no errors to give.
            if !self.reader.read_record(&mut row.cells).ok()? {
                return None;
            }
            // A row's position is before the empty lines above it.
            let rest = self.text.as_bytes()[start.byte() as usize..].iter();
            let empty_count = rest.take_while(|&&it| it == b'\n').count();
            row.line = self.lines_above + start.line() as u32 + empty_count as u32;
            row.is_unended = self.reader.position().byte() == self.text.len() as u64
                && !self.text.ends_with('\n');
            if self.delimiter == b' ' {
                row.cells = row.cells().filter(|it| !it.is_empty()).collect();
            }
            if row.cells().any(|it| !it.is_empty()) && is_wanted(row) {
                return Some(&self.row);
            }
        }
    }
}

pub fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|it| it.is_ascii_digit())
}

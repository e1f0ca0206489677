//! What is wrong with a drive's file: faults that refuse it, and flaws that are counted.

use std::collections::BTreeMap;

/// What is wrong with a file, and where.
#[derive(Debug)]
pub struct FileError {
    pub line: u32,
    pub cause: String,
}

impl FileError {
    pub fn new(line: u32, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }
}

/// What was passed over or mended in a file.
#[derive(Clone, Debug, Default)]
pub struct Flaws {
    /// How many of each kind, and the line of the first.
    counts: BTreeMap<&'static str, (usize, u32)>,
    notes: Vec<String>,
    lost_count: usize,
}

impl Flaws {
    pub const NO_FIX: &str = "samples with no fix, left out";
    pub const REPEATED: &str = "repeated times, left out";

    pub fn count(&mut self, kind: &'static str, line: u32) {
        let (count, first_line) = self.counts.entry(kind).or_insert((0, line));
        (*count, *first_line) = (*count + 1, line.min(*first_line));
    }

    /// Counts something that was left out although it may say where the vehicle went.
    pub fn count_lost(&mut self, kind: &'static str, line: u32) {
        self.lost_count += 1;
        self.count(kind, line);
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// How many there are of one kind, and the line of the first, if there are any.
    pub fn of_kind(&self, kind: &str) -> Option<(usize, u32)> {
        self.counts.get(kind).copied()
    }

    pub fn lost_count(&self) -> usize {
        self.lost_count
    }

    /// All of it on one line, the commonest first, unless there is nothing to say.
    pub fn summary(&self) -> Option<String> {
        let mut counts = Vec::from_iter(&self.counts);
        counts.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
        let counts = (counts.into_iter())
            .map(|(kind, (count, line))| format!("{kind}: {count} (first on line {line})"));
        let parts: Vec<_> = counts.chain(self.notes.iter().cloned()).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// A cause for refusing the file, with the summary after it.
    pub fn after(&self, cause: &str) -> String {
        match self.summary() {
            Some(summary) => format!("{cause}: {summary}"),
            None => cause.into(),
        }
    }
}

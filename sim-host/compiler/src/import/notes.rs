//! What the import guessed and what it left out, gathered by cause.

use serde::Serialize;

/// One cause, and all that it applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// What was guessed, or what kind of thing was left out.
    pub what: String,
    /// Each thing's name as the file has it, or an empty one.
    pub names: Vec<String>,
}

impl Note {
    /// The note in one line, with no more names than this.
    pub fn line(&self, most_names: usize) -> String {
        let named = self.names.iter().filter(|it| !it.is_empty());
        let shown = Vec::from_iter(named.take(most_names).map(String::as_str));
        let (what, count) = (&self.what, self.names.len());
        match (shown.len(), count - shown.len()) {
            (0, _) => format!("{what}: {count}"),
            (_, 0) => format!("{what}: {}", shown.join(", ")),
            (_, rest) => format!("{what}: {} and {rest} more", shown.join(", ")),
        }
    }
}

/// All that the user should look over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Notes {
    /// What the file did not say, or a scenario cannot have as the file says it.
    pub guessed: Vec<Note>,
    /// What has no counterpart in a scenario.
    pub left_out: Vec<Note>,
    /// What was left out only to make the scenario small enough.
    pub cut: Vec<Note>,
}

impl Notes {
    pub(super) fn guessed(&mut self, what: &str, name: &str) {
        add(&mut self.guessed, what, name);
    }

    pub(super) fn left_out(&mut self, what: &str, name: &str) {
        add(&mut self.left_out, what, name);
    }

    pub(super) fn cut(&mut self, what: &str, name: &str) {
        add(&mut self.cut, what, name);
    }
}

fn add(notes: &mut Vec<Note>, what: &str, name: &str) {
    match notes.iter_mut().find(|it| it.what == what) {
        Some(note) => note.names.push(name.into()),
        None => notes.push(Note {
            what: what.into(),
            names: vec![name.into()],
        }),
    }
}

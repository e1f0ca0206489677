//! The file's names as a scenario can have them: plain, short and each used once.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::groups::Group;
use super::tree::Tree;

const MAX_NAME_BYTES: usize = 40;
const MAX_LINE_BYTES: usize = 255;

fn clipped(text: &str, most_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(most_bytes)]
}

/// Text that is safe in a comment and on a terminal, with its accents as a keyboard gives them.
pub fn one_line(text: &str) -> String {
    let words =
        clipped(text, 16 * MAX_LINE_BYTES).split(|c: char| c.is_whitespace() || c.is_control());
    let line = Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ");
    clipped(&String::from_iter(line.nfc()), MAX_LINE_BYTES).into()
}

/// The text with a `-` for each run of what a name cannot have. It may be empty.
pub fn plain(text: &str, most_bytes: usize) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || unicode_ident::is_xid_continue(c) || c == '.';
    let words = text.split(|c| !is_in_word(c));
    let name = Vec::from_iter(words.filter(|it| !it.is_empty())).join("-");
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = clipped(name, most_bytes.min(MAX_NAME_BYTES));
    name.trim_end_matches(['-', '_', '.']).into()
}

/// Whether the user means this name, as the file has it or as a scenario would.
pub fn is_same(name: &str, typed: &str) -> bool {
    let [name, typed] = [name, typed].map(str::to_lowercase);
    name == typed || plain(&name, MAX_NAME_BYTES) == typed
}

/// A name for each group. Namesakes are told apart by their superiors, and failing that by a number.
pub fn choose(groups: &[Group<'_>], tree: &Tree) -> Vec<String> {
    let own = |entry: usize| {
        let name = plain(&tree.entries[entry].name, MAX_NAME_BYTES);
        if name.is_empty() { "unit".into() } else { name }
    };
    let mut wanted = Vec::from_iter(groups.iter().map(|it| own(it.entry)));
    // Every battalion has its A company, and each of those its first platoon.
    for level in 0..3 {
        let mut bearers = HashMap::<String, Vec<usize>>::new();
        for (at, name) in wanted.iter().enumerate() {
            bearers.entry(name.clone()).or_default().push(at);
        }
        for namesakes in bearers.values() {
            let superior = |&at: &usize| tree.superiors(groups[at].entry).nth(level);
            let first = superior(&namesakes[0]);
            if namesakes.iter().any(|it| superior(it) != first) {
                for at in namesakes {
                    wanted[*at].extend(superior(at).map(|it| format!(".{}", own(it))));
                }
            }
        }
    }
    let mut taken = Taken::default();
    let claim = |(group, name): (&Group<'_>, String)| taken.claim(&name, group.count());
    groups.iter().zip(wanted).map(claim).collect()
}

#[derive(Default)]
struct Taken {
    names: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl Taken {
    /// A name like this one that is free, as are those that the compiler gives to its members.
    fn claim(&mut self, wanted: &str, count: usize) -> String {
        let members = Vec::from_iter((1..=count).filter(|_| count > 1).map(|it| format!("-{it}")));
        let room = MAX_NAME_BYTES - members.last().map_or(0, String::len);
        let number = self.last_numbers.entry(plain(wanted, room)).or_default();
        loop {
            *number += 1;
            let suffix = match *number {
                1 => String::new(),
                number => format!("_{number}"),
            };
            let name = plain(wanted, room - suffix.len()) + &suffix;
            let members = members.iter().map(|it| format!("{name}{it}"));
            let names = Vec::from_iter(members.chain([name.clone()]));
            if !names.iter().any(|it| self.names.contains(it)) {
                self.names.extend(names);
                return name;
            }
        }
    }
}

//! The table that chooses a platform for a symbol, a DIS type or a name, and a unit's strength.

use spm_scenarios::Kind;

use super::listing::Codes;
use super::symbol::{Echelon, Symbol};
use crate::document::{Table, Value};
use crate::problem::Problems;
use crate::sources::has_extension;

const KEYS: &[&str] = &["otherwise", "platforms", "leave_out", "strengths"];
/// A name says what it is near its start, and each word is compared with every row.
const MOST_WORDS: usize = 8;
const ROW_KEYS: &[&str] = &["types", "symbols", "dis", "words"];

/// What the table says of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<'t> {
    /// A code or a type's name has a row.
    Listed(&'t str),
    /// Only a word in its name has one.
    ByWord(&'t str),
    LeaveOut,
    Unlisted,
}

struct Row {
    /// `None` for what is left out.
    platform: Option<String>,
    types: Vec<String>,
    /// The starts of symbols' keys.
    symbols: Vec<String>,
    /// The starts of DIS types, with `None` for any number.
    dis: Vec<Vec<Option<u16>>>,
    words: Vec<String>,
}

/// Which platform stands for what.
pub struct PlatformTable {
    rows: Vec<Row>,
    pub(super) otherwise: Option<String>,
    /// For each echelon.
    strengths: Vec<u8>,
}

impl PlatformTable {
    /// The table that is used unless the user gives one.
    pub fn bundled() -> miette::Result<Self> {
        let ones = vec![1; Echelon::WORDS.len()];
        Self::read("the bundled table", spm_scenarios::IMPORT_TABLE, ones)
    }

    /// A user's table. Of the bundled one it keeps only the strengths that it does not give.
    pub fn parse(file_name: &str, text: &str) -> miette::Result<Self> {
        Self::read(file_name, text, Self::bundled()?.strengths)
    }

    fn read(file_name: &str, text: &str, strengths: Vec<u8>) -> miette::Result<Self> {
        let problems = Problems::default();
        let mut table = Self {
            rows: Vec::new(),
            otherwise: None,
            strengths,
        };
        let root = Value::parse(file_name, text, &problems);
        if let Some(top) = root.as_ref().and_then(|it| it.table(KEYS)) {
            table.fill(top);
        }
        problems.check()?;
        Ok(table)
    }

    fn fill(&mut self, top: Table<'_>) {
        self.otherwise = top.get("otherwise").and_then(platform);
        let platforms = top.need("platforms").and_then(Value::entries);
        for (name, row) in platforms.unwrap_or_default() {
            self.rows.extend(Row::read(platform(name), row));
        }
        (self.rows).extend(top.get("leave_out").and_then(|it| Row::read(None, it)));
        let Some(strengths) = top.get("strengths").and_then(|it| it.table(Echelon::WORDS)) else {
            return;
        };
        for (strength, word) in self.strengths.iter_mut().zip(Echelon::WORDS) {
            *strength = strengths.or(word, *strength, |it| it.whole(1..=255));
        }
    }

    /// How many platforms a unit has whose file does not say.
    pub(super) fn strength(&self, echelon: Echelon) -> usize {
        self.strengths[echelon as usize].into()
    }

    /// A DIS type says more of one platform than a symbol does. That of a whole unit may be an
    /// aggregate's, whose numbers mean other things, so there the symbol comes first.
    pub(super) fn choose(&self, codes: &Codes, name: &str, is_aggregate: bool) -> Choice<'_> {
        let (type_name, key) = (squeezed(&codes.type_name), codes.symbol.key());
        let by_type = || self.best(|row| row.types.contains(&type_name).then_some(1));
        let by_symbol = || self.best(|row| longest(&row.symbols, |it| key.starts_with(it)));
        let by_dis = || self.best(|row| row.dis_fit(codes.dis_type?));
        let coded = by_type().or_else(|| match is_aggregate {
            true => by_symbol().or_else(by_dis),
            false => by_dis().or_else(by_symbol),
        });
        if let Some(row) = coded {
            return (row.platform.as_deref()).map_or(Choice::LeaveOut, Choice::Listed);
        }
        let by_word = [&codes.type_name, name].into_iter().find_map(|text| {
            let tails = tails(text);
            let is_in = |word: &str| tails.iter().any(|it| it.starts_with(word));
            self.best(|row| longest(&row.words, is_in))
        });
        by_word.map_or(Choice::Unlisted, |row| {
            (row.platform.as_deref()).map_or(Choice::LeaveOut, Choice::ByWord)
        })
    }

    /// The row that fits most closely, and the first of those that fit equally.
    fn best(&self, fit: impl Fn(&Row) -> Option<usize>) -> Option<&Row> {
        let fitting = self.rows.iter().filter_map(|row| Some((fit(row)?, row)));
        fitting.rev().max_by_key(|it| it.0).map(|it| it.1)
    }
}

impl Row {
    fn read(platform: Option<String>, value: &Value) -> Option<Self> {
        let row = value.table(ROW_KEYS)?;
        let list = |key, read: fn(&Value) -> Option<String>| {
            Vec::from_iter(row.items(key).iter().filter_map(read))
        };
        let mut types = list("types", word);
        types.extend(platform.as_deref().map(squeezed));
        Some(Self {
            platform,
            types,
            symbols: list("symbols", symbol_start),
            dis: row.items("dis").iter().filter_map(dis_start).collect(),
            words: list("words", word),
        })
    }

    /// How many numbers the closest of its patterns has in common with a type.
    fn dis_fit(&self, dis_type: [u16; 7]) -> Option<usize> {
        let fits = |pattern: &&Vec<Option<u16>>| {
            let mut pairs = pattern.iter().zip(dis_type);
            pairs.all(|(wanted, part)| wanted.is_none_or(|it| it == part))
        };
        let fitting = self.dis.iter().filter(fits);
        fitting.map(|it| it.iter().flatten().count()).max()
    }
}

fn longest(patterns: &[String], fits: impl Fn(&str) -> bool) -> Option<usize> {
    patterns.iter().filter(|it| fits(it)).map(String::len).max()
}

/// Only the letters and digits, in lower case, so that `T-72` is `t72`.
fn squeezed(text: &str) -> String {
    let kept = text.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// The text from the start of each of its words, squeezed.
fn tails(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(
        words
            .filter(|it| !it.is_empty())
            .take(MOST_WORDS)
            .map(squeezed),
    );
    Vec::from_iter((0..words.len()).map(|first| words[first..].concat()))
}

fn platform(value: &Value) -> Option<String> {
    let name = value.text()?;
    match has_extension(name, "toml") || spm_scenarios::find(Kind::Platform, name).is_some() {
        true => Some(name.into()),
        false => value.unknown("platform", spm_scenarios::names(Kind::Platform)),
    }
}

fn word(value: &Value) -> Option<String> {
    let word = squeezed(value.text()?);
    value.require(!word.is_empty(), "it needs a letter or a digit")?;
    Some(word)
}

fn symbol_start(value: &Value) -> Option<String> {
    let text = value.text()?.trim();
    let is_number = |it: &str| it.bytes().all(|byte| byte.is_ascii_digit());
    match text.split_once(':') {
        Some((set, entity)) if set.len() == 2 && is_number(set) && is_number(entity) => {
            Some(text.into())
        }
        None if text.starts_with(char::is_alphabetic) || (text.len() >= 20 && is_number(text)) => {
            Some(Symbol::new(text).key()).filter(|it| !it.is_empty())
        }
        _ => value.fail("expected the start of a symbol code, such as \"S-G-UCA\" or \"10:1205\""),
    }
}

fn dis_start(value: &Value) -> Option<Vec<Option<u16>>> {
    let part = |part: &str| match part.trim() {
        "*" => Some(None),
        number => number.parse().ok().map(Some),
    };
    let parts: Option<Vec<_>> = value.text()?.split(['.', ':']).map(part).collect();
    (parts.filter(|it| it.len() <= 7))
        .or_else(|| value.fail("expected the start of a DIS type, such as \"1.1.*.1\""))
}

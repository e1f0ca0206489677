//! The card of a scenario or library file: what it is for, and whom it may be released to.

use serde::Serialize;

use super::document::Value;
use super::problem::Problems;

/// Any file or definition may have these keys. They are taken out before its own reader sees it.
pub const KEYS: &[&str] = &[
    "purpose", "contact", "version", "keywords", "limits", "related", "marking",
];
const MAX_MARKING_BYTES: usize = 120;

/// What a file says about itself. Whatever it leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Card {
    /// What it is for, in one line.
    pub purpose: String,
    /// Whom to ask about it.
    pub contact: String,
    /// Its own version.
    pub version: String,
    /// Words to find it by.
    pub keywords: Vec<String>,
    /// What it does not do, or does badly.
    pub limits: Vec<String>,
    /// Other files and documents.
    pub related: Vec<String>,
    /// Its release marking, which passes to everything that is made from it.
    pub marking: String,
}

impl Card {
    /// The card of a definition, and the definition without it.
    pub(super) fn split(value: &Value) -> (Self, Value) {
        let (card, rest) = value.split(KEYS);
        let Some(table) = card.table(KEYS) else {
            return (Self::default(), rest);
        };
        let line = |value: &Value| value.text().map(|text| text.trim().to_owned());
        let list = |key| table.items(key).iter().filter_map(line).collect();
        let version = |value: &Value| match value.as_text() {
            Some(_) => line(value),
            None => value.whole(0..=u32::MAX).map(|number| number.to_string()),
        };
        let marking = |value: &Value| {
            let text = line(value)?;
            let is_one_line = text.len() <= MAX_MARKING_BYTES && !text.contains(char::is_control);
            value.require(is_one_line, "a marking is one line of at most 120 bytes")?;
            Some(text)
        };
        let card = Self {
            purpose: table.or("purpose", String::new(), line),
            contact: table.or("contact", String::new(), line),
            version: table.or("version", String::new(), version),
            keywords: list("keywords"),
            limits: list("limits"),
            related: list("related"),
            marking: table.or("marking", String::new(), marking),
        };
        (card, rest)
    }

    /// The card of a file's text.
    pub fn read(file_name: &str, text: &str) -> miette::Result<Self> {
        let problems = Problems::default();
        let card = Value::parse(file_name, text, &problems).map(|root| Self::split(&root).0);
        problems.check()?;
        Ok(card.unwrap_or_default())
    }

    /// Each key that has something to say, with its text.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        let texts = [
            self.purpose.clone(),
            self.contact.clone(),
            self.version.clone(),
            self.keywords.join(", "),
            self.limits.join(" "),
            self.related.join(", "),
            self.marking.clone(),
        ];
        KEYS.iter()
            .copied()
            .zip(texts)
            .filter(|(_, text)| !text.is_empty())
    }
}

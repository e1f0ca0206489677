//! TOML values that know their place in their file.
//!
//! A reader that finds something wrong notes the problem and gives `None`. Serde's derived readers
//! would stop at the first one.

mod table;

use std::cell::OnceCell;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use miette::NamedSource;
use spm_base::spelling::suggest;
use spm_base::text::{GARBLED, is_garbled};
use spm_base::units::Quantity;
use spm_geo::Plane;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Problems, Text, place_of, typing_slip};
pub use table::Table;

/// Clones share what is in it, since readers take tables apart and keep their parts.
#[derive(Clone)]
enum Content {
    Text(Rc<str>),
    Number(f64),
    Flag(bool),
    List(Rc<[Value]>),
    /// Keys and values, in the file's order.
    Table(Rc<[(Value, Value)]>),
    Date,
}

/// A value, or a table's key.
#[derive(Clone)]
pub struct Value {
    content: Content,
    span: Range<usize>,
    file: Text,
    problems: Problems,
    /// Where the map is, for places on the Earth. The values of a file share it.
    plane: Rc<OnceCell<Plane>>,
}

impl Value {
    /// The top table of a file, unless its syntax is wrong.
    pub fn parse(file_name: &str, text: &str, problems: &Problems) -> Option<Self> {
        let mut root = Self {
            content: Content::Date,
            span: 0..0,
            file: Arc::new(NamedSource::new(file_name, text.to_owned())),
            problems: problems.clone(),
            plane: Rc::default(),
        };
        match DeTable::parse(text) {
            Ok(table) => root.content = root.convert_table(table.get_ref()),
            Err(error) => {
                root.span = error.span().unwrap_or_default();
                return match typing_slip(text, root.span.start) {
                    Some(help) => root.fail_with(error.message(), help),
                    None => root.fail(error.message()),
                };
            }
        }
        Some(root)
    }

    fn convert_table(&self, table: &DeTable<'_>) -> Content {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| {
                let text = Content::Text(key.get_ref().as_ref().into());
                (self.beside(text, key.span()), self.convert(value))
            })
            .collect();
        entries.sort_by_key(|(key, _)| key.span.start);
        Content::Table(entries.into())
    }

    fn convert(&self, value: &Spanned<DeValue<'_>>) -> Self {
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Text(text.as_ref().into()),
            DeValue::Integer(number) => {
                let number = i64::from_str_radix(number.as_str(), number.radix());
                Content::Number(number.map_or(f64::NAN, |number| number as f64))
            }
            DeValue::Float(number) => Content::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Content::Flag(*flag),
            DeValue::Datetime(_) => Content::Date,
            DeValue::Array(list) => Content::List(list.iter().map(|v| self.convert(v)).collect()),
            DeValue::Table(table) => self.convert_table(table),
        };
        self.beside(content, value.span())
    }

    fn beside(&self, content: Content, span: Range<usize>) -> Self {
        Self {
            content,
            span,
            file: self.file.clone(),
            problems: self.problems.clone(),
            plane: self.plane.clone(),
        }
    }

    /// Text that stands at this value's place in its file.
    pub fn with_text(&self, text: &str) -> Self {
        self.beside(Content::Text(text.into()), self.span.clone())
    }

    /// Ties the places in this value's file to the map, if that is anywhere.
    pub fn tie_to(&self, plane: Option<Plane>) {
        if let Some(plane) = plane {
            self.plane.get_or_init(|| plane);
        }
    }

    pub fn plane(&self) -> Option<&Plane> {
        self.plane.get()
    }

    /// The number, with no complaint if it is something else.
    pub fn as_number(&self) -> Option<f64> {
        match self.content {
            Content::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Notes a problem with this value.
    pub fn fail<T>(&self, cause: impl Into<String>) -> Option<T> {
        let help = self
            .as_text()
            .is_some_and(is_garbled)
            .then(|| GARBLED.into());
        self.problems
            .note(&self.file, self.span.clone(), cause.into(), help);
        None
    }

    /// Notes a problem with this value, and how to mend it.
    pub fn fail_with<T>(&self, cause: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.problems.note(
            &self.file,
            self.span.clone(),
            cause.into(),
            Some(help.into()),
        );
        None
    }

    /// Notes a problem with this value unless `holds`.
    pub fn require(&self, holds: bool, cause: impl Into<String>) -> Option<()> {
        if holds { Some(()) } else { self.fail(cause) }
    }

    /// A warning of the first text in it that has unreadable bytes. A title or a briefing may hold
    /// anything, so its own reader would let those pass.
    pub fn garbled_warning(&self) -> Option<String> {
        match &self.content {
            Content::Text(text) if is_garbled(text) => {
                let place = place_of(&self.file, self.span.start);
                let text = text.replace(char::is_control, " ");
                Some(format!("{place}: `{text:.40}` is garbled. {GARBLED}"))
            }
            Content::List(items) => items.iter().find_map(Self::garbled_warning),
            Content::Table(entries) => (entries.iter().flat_map(|(key, value)| [key, value]))
                .find_map(Self::garbled_warning),
            _ => None,
        }
    }

    /// The text, with no complaint if it is something else.
    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    pub fn text(&self) -> Option<&str> {
        self.as_text()
            .or_else(|| self.fail("expected text in quotes"))
    }

    /// A name that is safe in a file name, a CSV cell and a command line.
    pub fn name(&self) -> Option<&str> {
        let name = self.text()?;
        // Many scripts spell words with marks and joiners, which are no letters.
        let is_in_word = |c: char| c.is_alphanumeric() || unicode_ident::is_xid_continue(c);
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| is_in_word(c) || "-_.".contains(c))
            && name.len() <= 40;
        let rule = "a name starts with a letter or digit, may also have - _ and . in it, and is at most 40 bytes long";
        self.require(is_plain, rule).map(|()| name)
    }

    pub fn flag(&self) -> Option<bool> {
        match self.content {
            Content::Flag(flag) => Some(flag),
            _ => self.fail("expected true or false"),
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Option<f64> {
        match self.content {
            Content::Number(number) if range.contains(&number) => Some(number),
            _ => self.fail(format!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            )),
        }
    }

    pub fn whole<T: Copy + Into<f64> + TryFrom<i64>>(&self, range: RangeInclusive<T>) -> Option<T> {
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        match self.content {
            Content::Number(n) if (least..=most).contains(&n) && n == libm::trunc(n) => {
                T::try_from(n as i64).ok()
            }
            _ => self.fail(format!("expected a whole number from {least} to {most}")),
        }
    }

    /// A number with a unit, converted to the quantity's base unit, in which `range` is too.
    pub fn quantity(&self, quantity: &Quantity, range: RangeInclusive<f64>) -> Option<f64> {
        let Some(text) = self.as_text() else {
            return self.fail(quantity.expectation());
        };
        quantity
            .parse_within(text, range)
            .map_or_else(|cause| self.fail(cause), Some)
    }

    /// Like [`Value::quantity`], but a bare number is allowed and is in the base unit.
    pub fn number_or_quantity(
        &self,
        quantity: &Quantity,
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        match self.content {
            Content::Number(_) => self.number(range),
            _ => self.quantity(quantity, range),
        }
    }

    /// What this word stands for among `choices`.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.text()?;
        let found = choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(word.trim()));
        let names = choices.iter().map(|choice| choice.0);
        found
            .map(|choice| choice.1)
            .or_else(|| self.unknown(what, names))
    }

    /// Notes that this names no `what`.
    pub fn unknown<'k, T>(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        let name = self.text()?;
        self.fail_with(format!("unknown {what} `{name}`"), suggest(name, known))
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The keys and values of a table whose keys the author chooses.
    pub fn entries(&self) -> Option<&[(Value, Value)]> {
        match &self.content {
            Content::Table(entries) => Some(entries),
            _ => self.fail("expected a table"),
        }
    }

    /// A table of those of its entries that have these keys, and one of the rest.
    pub fn split(&self, keys: &[&str]) -> (Self, Self) {
        let table =
            |entries: Vec<_>| self.beside(Content::Table(entries.into()), self.span.clone());
        let Content::Table(entries) = &self.content else {
            return (table(Vec::new()), self.clone());
        };
        let is_taken =
            |(key, _): &(Self, Self)| key.as_text().is_some_and(|key| keys.contains(&key));
        let (taken, rest) = entries.iter().cloned().partition(is_taken);
        (table(taken), table(rest))
    }

    /// The same, with what `replace` gives for each value in it that is no list or table.
    pub fn substituted(&self, replace: &dyn Fn(&Self) -> Option<Self>) -> Option<Self> {
        // Gathered before the first failure is passed on, so that every problem is noted.
        fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Rc<[T]>> {
            Vec::from_iter(items).into_iter().collect()
        }
        let entry = |(key, value): &(Self, Self)| Some((key.clone(), value.substituted(replace)?));
        let content = match &self.content {
            Content::List(list) => Content::List(all(list.iter().map(|v| v.substituted(replace)))?),
            Content::Table(entries) => Content::Table(all(entries.iter().map(entry))?),
            _ => return replace(self),
        };
        Some(self.beside(content, self.span.clone()))
    }
}

/// As TOML in one line, but with no quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Text(text) => f.write_str(text),
            Content::Number(number) => number.fmt(f),
            Content::Flag(flag) => flag.fmt(f),
            Content::Date => f.write_str("a date"),
            Content::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Content::Table(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| format!("{key} = {value}"));
                write!(f, "{{ {} }}", Vec::from_iter(entries).join(", "))
            }
        }
    }
}

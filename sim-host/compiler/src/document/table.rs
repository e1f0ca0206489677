//! Tables with a fixed set of keys.

use std::ops::RangeInclusive;

use spm_base::spelling::nearest;
use spm_base::units::Quantity;

use super::Value;

impl Value {
    /// A table that may have these keys and no others.
    pub fn table(&self, keys: &'static [&'static str]) -> Option<Table<'_>> {
        let entries = self.entries()?;
        for (key, _) in entries {
            if !keys.contains(&key.text()?) {
                key.unknown::<()>("key", keys.iter().copied());
            }
        }
        Some(Table {
            value: self,
            entries,
            keys,
        })
    }
}

/// A table whose unknown keys have been noted.
#[derive(Clone, Copy)]
pub struct Table<'v> {
    /// The table itself, for problems that belong to no one key.
    pub value: &'v Value,
    entries: &'v [(Value, Value)],
    keys: &'static [&'static str],
}

impl<'v> Table<'v> {
    /// Its known keys and their values, in the file's order.
    pub fn iter(self) -> impl Iterator<Item = (&'v str, &'v Value)> {
        let entries = self
            .entries
            .iter()
            .filter_map(|(key, value)| Some((key.as_text()?, value)));
        entries.filter(move |(key, _)| self.keys.contains(key))
    }

    pub fn get(self, key: &str) -> Option<&'v Value> {
        debug_assert!(self.keys.contains(&key), "`{key}` is not declared");
        self.iter()
            .find(|entry| entry.0 == key)
            .map(|entry| entry.1)
    }

    /// A value that must be there. If its key is only misspelt, that has been noted already.
    pub fn need(self, key: &str) -> Option<&'v Value> {
        self.get(key).or_else(|| {
            let mut written = self.entries.iter().filter_map(|(key, _)| key.as_text());
            if written.any(|word| nearest(word, self.keys.iter().copied()) == Some(key)) {
                return None;
            }
            self.value.fail(format!("`{key}` is missing"))
        })
    }

    /// What `read` makes of a value, or `default` if it is not there or is wrong.
    pub fn or<T>(self, key: &str, default: T, read: impl FnOnce(&'v Value) -> Option<T>) -> T {
        self.get(key).and_then(read).unwrap_or(default)
    }

    /// A quantity that must be there. If it is wrong, the least that would do stands in for it.
    pub fn quantity(self, key: &str, quantity: &Quantity, range: RangeInclusive<f64>) -> f64 {
        let least = *range.start();
        self.need(key)
            .and_then(|v| v.quantity(quantity, range))
            .unwrap_or(least)
    }

    /// A quantity that has a default.
    pub fn quantity_or(
        self,
        key: &str,
        default: f64,
        quantity: &Quantity,
        range: RangeInclusive<f64>,
    ) -> f64 {
        self.or(key, default, |value| value.quantity(quantity, range))
    }

    /// The items of a list that may be left out.
    pub fn items(self, key: &str) -> &'v [Value] {
        self.get(key).map_or(&[], Value::items)
    }
}

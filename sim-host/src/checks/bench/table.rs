//! A table of figures, as Markdown or JSON.

use std::fmt;

use serde_json::{Map, Value, json};

/// A column's JSON key, its heading, and how many decimals its numbers are printed with.
pub(super) type Column = (&'static str, &'static str, usize);

/// Figures under a title.
pub struct Table {
    /// Its JSON key, and the stem of its plot's file.
    pub key: &'static str,
    /// The same figures as SVG, if they are worth a plot.
    pub plot: Option<String>,
    title: &'static str,
    columns: Vec<Column>,
    rows: Vec<Value>,
}

impl Table {
    /// Each row is an array of texts and numbers, one for each column.
    pub(super) fn new(
        (key, title): (&'static str, &'static str),
        columns: &[Column],
        rows: impl IntoIterator<Item = Value>,
    ) -> Self {
        Self {
            key,
            plot: None,
            title,
            columns: columns.to_vec(),
            rows: rows.into_iter().collect(),
        }
    }

    /// An array with an object for each row.
    pub fn to_json(&self) -> Value {
        let object = |row: &Value| {
            let cells = self.columns.iter().enumerate();
            let cells = cells.map(|(index, column)| (column.0.into(), row[index].clone()));
            cells.collect::<Map<_, _>>()
        };
        json!(self.rows.iter().map(object).collect::<Vec<_>>())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<_> = self.columns.iter().map(|column| column.1).collect();
        writeln!(f, "## {}\n\n| {} |", self.title, headings.join(" | "))?;
        writeln!(f, "{}|", "|---".repeat(headings.len()))?;
        for row in &self.rows {
            for (index, &(_, _, decimals)) in self.columns.iter().enumerate() {
                write!(f, "| {} ", cell(&row[index], decimals))?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

fn cell(value: &Value, decimals: usize) -> String {
    match (value, value.as_f64()) {
        (_, Some(number)) => grouped(number, decimals),
        (Value::String(text), _) => text.clone(),
        (Value::Bool(true), _) => "met".into(),
        (Value::Bool(false), _) => "**missed**".into(),
        _ => String::new(),
    }
}

/// With commas between thousands. No figure is negative.
fn grouped(number: f64, decimals: usize) -> String {
    let mut text = format!("{number:.decimals$}");
    let whole = text.find('.').unwrap_or(text.len());
    for place in (1..whole).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        let texts = [999.0, 999.96, 1_234_567.0].map(|number| super::grouped(number, 1));
        assert_eq!(texts, ["999.0", "1,000.0", "1,234,567.0"]);
    }
}

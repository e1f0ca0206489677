//! Numbers with decimal points or decimal commas, and perhaps marks between thousands.

/// Spaces and apostrophes, which only ever stand between thousands.
const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The decimal mark that a cell shows, unless it has none or is like `1,234`.
pub fn shown_mark(cell: &str) -> Option<char> {
    let cell = cell.trim_matches(|it: char| !it.is_ascii_digit() && !".,".contains(it));
    let at = cell.rfind(['.', ','])?;
    let (whole, mark) = (&cell[..at], char::from(cell.as_bytes()[at]));
    let may_be_group = cell.len() - at == 4 && (1..=3).contains(&whole.len());
    (!whole.contains(mark) && (!may_be_group || whole.starts_with('0'))).then_some(mark)
}

/// Whether a cell says that it has no number.
pub fn is_blank(cell: &str) -> bool {
    let blanks = ["", "-", "nan", "na", "n/a", "#n/a", "null", "none"];
    blanks.iter().any(|it| cell.eq_ignore_ascii_case(it))
}

/// The number in a cell. It is NaN if the cell says that it has none.
pub fn read(cell: &str, mark: char) -> Option<f64> {
    if is_blank(cell) {
        return Some(f64::NAN);
    }
    let plain = cell.parse().ok().filter(|_| mark == '.');
    let value: f64 = plain.or_else(|| with_marks(cell, mark))?;
    // Nothing that is measured is larger, and sums of what is would overflow.
    (value.is_nan() || value.abs() < 1e20).then_some(value)
}

fn with_marks(cell: &str, mark: char) -> Option<f64> {
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
    let groups: Vec<_> = whole
        .split(|it| ".,".contains(it) || SPACES.contains(&it))
        .collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    if groups.len() > 1 && !(leads && groups[1..].iter().all(|it| it.len() == 3)) {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", groups.concat()).parse().ok()
}

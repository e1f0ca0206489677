//! Dates and times of day, as seconds.

use chrono::format::{Parsed, StrftimeItems, parse};
use chrono::{NaiveDate, NaiveTime};

pub const DAY_S: f64 = 86_400.0;

/// How to read a date such as 01/02/2024.
#[derive(Clone, Copy, PartialEq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// A time as it was written.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// Since 1970, or with no date since midnight.
    pub t_s: f64,
    pub has_date: bool,
    pub has_zone: bool,
}

/// Reads a time of day, with perhaps a date before it and a zone after it.
pub fn read(text: &str, order: DateOrder) -> Option<Stamp> {
    let text = text.trim().to_ascii_uppercase().replace(',', ".");
    let text = spelt_out(&text).unwrap_or(text);
    let (date, time) = match text[..text.find(':')?].rfind(['T', ' ']) {
        Some(at) => (Some(date(&text[..at], order)?), &text[at + 1..]),
        None => (None, &text[..]),
    };
    let time = time.replace("UTC", "Z").replace("GMT", "Z");
    let formats = ["%H:%M:%S%.f %#z", "%H:%M:%S%.f", "%I:%M:%S%.f %p"];
    // With no date, 12:30 may as well be minutes and seconds.
    let short = ["%H:%M %#z", "%H:%M", "%I:%M %p"].map(|it| date.map(|_| it));
    let mut formats = formats.into_iter().chain(short.into_iter().flatten());
    let parsed = formats.find_map(|format| {
        let mut parsed = Parsed::new();
        parse(&mut parsed, &time, StrftimeItems::new(format)).ok()?;
        Some(parsed)
    })?;
    let since_midnight = parsed.to_naive_time().ok()? - NaiveTime::MIN;
    let midnight_s = date.map_or(0, |it| it.and_time(NaiveTime::MIN).and_utc().timestamp());
    let zone_s = i64::from(parsed.offset().unwrap_or(0));
    Some(Stamp {
        t_s: (midnight_s - zone_s) as f64 + since_midnight.as_seconds_f64(),
        has_date: date.is_some(),
        has_zone: parsed.offset().is_some(),
    })
}

/// `2024-05-31 14:30:00Z` for `20240531143000Z`, which may have `T`, `_` or a space after its date.
pub fn spelt_out(text: &str) -> Option<String> {
    let (date, rest) = text.split_at_checked(8)?;
    let (time, rest) = (rest.strip_prefix(['T', '_', ' ']).unwrap_or(rest)).split_at_checked(6)?;
    let is_stamp = (date.starts_with("19") || date.starts_with("20"))
        && date
            .bytes()
            .chain(time.bytes())
            .all(|it| it.is_ascii_digit())
        && !rest.starts_with(|it: char| it.is_ascii_digit());
    is_stamp.then(|| {
        let (year, month, day) = (&date[..4], &date[4..6], &date[6..]);
        let (hour, minute, second) = (&time[..2], &time[2..4], &time[4..]);
        format!("{year}-{month}-{day} {hour}:{minute}:{second}{rest}")
    })
}

fn date(text: &str, order: DateOrder) -> Option<NaiveDate> {
    let text = text.trim_end_matches(['.', ' ']);
    let is_year_first = text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    let formats: &[&str] = match order {
        _ if is_year_first => &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d"],
        DateOrder::DayFirst => &["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y"],
        DateOrder::MonthFirst => &["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"],
    };
    let plain = ["%d.%m.%y", "%d.%m.%Y", "%d-%B-%Y", "%d %B %Y", "%B %d. %Y"];
    (formats.iter().chain(&plain)).find_map(|format| NaiveDate::parse_from_str(text, format).ok())
}

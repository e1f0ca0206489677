//! Values that may be two with `..` between them, for each thinker to draw from.

use spm_base::units::{LENGTH, PERCENT, Quantity, TIME};
use spm_engine::image::Ranged;

use crate::document::Value;

/// In seconds.
pub fn time(value: &Value, most_s: u16) -> Option<Ranged> {
    quantity(value, &TIME, 0, most_s)
}

/// In metres.
pub fn length(value: &Value) -> Option<Ranged> {
    quantity(value, &LENGTH, 0, 65_000)
}

pub fn percent(value: &Value, least: u16, most: u16) -> Option<Ranged> {
    quantity(value, &PERCENT, least, most)
}

/// A whole number, which is what a blackboard holds.
pub fn count(value: &Value) -> Option<Ranged> {
    let Some(text) = value.as_text() else {
        return value.whole(0..=255).map(Ranged::exactly);
    };
    read(value, text, |end| {
        let expected = "expected a whole number from 0 to 255, or a range such as \"3..5\"";
        end.parse::<u8>().map(u16::from).or(Err(expected.into()))
    })
}

/// A weight, in per cent.
pub fn weight(value: &Value) -> Option<Ranged> {
    let Some(text) = value.as_text() else {
        return factor(value).map(Ranged::exactly);
    };
    read(value, text, |end| {
        let expected = "expected a number from 0 to 255, or a range such as \"3..5\"";
        let number = end.parse().ok().filter(|it| (0.0..=255.0).contains(it));
        number.map(to_percent).ok_or(expected.into())
    })
}

/// A base or a multiplier, in per cent.
pub fn factor(value: &Value) -> Option<u16> {
    value.number(0.0..=255.0).map(to_percent)
}

/// Only zero becomes zero, since that rules an option out.
fn to_percent(number: f64) -> u16 {
    (libm::round(number * 100.0) as u16).max((number > 0.0).into())
}

fn quantity(value: &Value, quantity: &Quantity, least: u16, most: u16) -> Option<Ranged> {
    let Some(text) = value.as_text() else {
        return value.fail(quantity.expectation());
    };
    read(value, text, |end| {
        let number = quantity.parse_within(end, least.into()..=most.into())?;
        Ok(libm::round(number) as u16)
    })
}

fn read(value: &Value, text: &str, end: impl Fn(&str) -> Result<u16, String>) -> Option<Ranged> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| end(text.trim()).map_or_else(|cause| value.fail(cause), Some);
    let (least, most) = (end(least)?, end(most)?);
    value.require(least <= most, "the smaller value comes first")?;
    Some(Ranged { least, most })
}

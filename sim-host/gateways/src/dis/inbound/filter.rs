//! Which outside entities are wanted, in the words of `--dis-take`.

use std::str::FromStr;

use spm_base::sections::DisType;

use super::Address;

const SIDES: [&str; 3] = ["blue", "red", "neutral"];
const FORCES: [&str; 3] = ["friendly", "opposing", "neutral"];
const PLATFORM: u16 = 1;
const LIFE_FORM: u16 = 3;
const EXPECTED: &str = "expected `all`, or any of SITE[:APP[:ID]], force=FORCE, type=KIND[.DOMAIN...] and as=SIDE, joined by commas";

/// Conditions that must all hold. The default takes every platform and life form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    id: Pattern,
    dis_type: Pattern,
    /// The side of the force that is wanted.
    force: Option<&'static str>,
    /// The side that they are put on, if not that of their force.
    side: Option<&'static str>,
}

/// The first numbers of an id or a type. `None` is any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Pattern(Vec<Option<u16>>);

impl Pattern {
    fn parse(text: &str, most: usize) -> Option<Self> {
        let part = |part: &str| match part {
            "*" => Some(None),
            _ => part.parse().ok().map(Some),
        };
        let parts: Vec<_> = text.split([':', '.']).map(part).collect::<Option<_>>()?;
        (parts.len() <= most).then_some(Self(parts))
    }

    fn matches(&self, numbers: &[u16]) -> bool {
        let mut pairs = self.0.iter().zip(numbers);
        pairs.all(|(wanted, number)| wanted.is_none_or(|it| it == *number))
    }
}

impl FromStr for Filter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut filter = Self::default();
        let mut keys = Vec::new();
        for term in text.split(',').map(str::trim).filter(|&it| it != "all") {
            let (key, value) = term.split_once('=').unwrap_or(("id", term));
            let not = |what: &str| format!("`{value}` is not {what}");
            match key {
                "id" => {
                    let pattern = Pattern::parse(value, 3);
                    filter.id = pattern.ok_or_else(|| format!("{}: {EXPECTED}", not("an id")))?;
                }
                "type" => {
                    let pattern = Pattern::parse(value, 7);
                    filter.dis_type =
                        pattern.ok_or_else(|| not("a type, such as 1.1 or 1.1.*.1"))?;
                }
                "force" => {
                    let side =
                        side_named(value).ok_or_else(|| not("friendly, opposing or neutral"));
                    filter.force = Some(side?);
                }
                "as" => {
                    filter.side =
                        Some(side_named(value).ok_or_else(|| not("blue, red or neutral"))?)
                }
                _ => return Err(format!("`{key}` is no condition: {EXPECTED}")),
            }
            if keys.contains(&key) {
                return Err(format!(
                    "it has more than one `{key}`: give the option again for each"
                ));
            }
            keys.push(key);
        }
        Ok(filter)
    }
}

impl Filter {
    /// The side on which an entity of this id, force and type is wanted, if it is.
    pub fn side_of(&self, id: Address, force: u8, dis_type: DisType) -> Option<&'static str> {
        // Forces go on in threes, as "Friendly 2" and so on. 0 is "Other".
        let own_side = SIDES[(usize::from(force) + 2) % 3];
        let is_wanted = [PLATFORM, LIFE_FORM].contains(&dis_type[0])
            && self.id.matches(&id.0)
            && self.dis_type.matches(&dis_type)
            && self.force.is_none_or(|it| it == own_side);
        is_wanted.then_some(self.side.unwrap_or(own_side))
    }
}

/// A force's name serves for its side, and the other way round.
fn side_named(name: &str) -> Option<&'static str> {
    let mut pairs = SIDES.into_iter().zip(FORCES);
    pairs.find_map(|(side, force)| [side, force].contains(&name).then_some(side))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_condition_must_hold() {
        let (id, tank) = (Address([1, 3001, 15]), [1, 1, 225, 1, 1, 3, 0]);
        for (text, force, side) in [
            ("all", 1, Some("blue")),
            ("all", 5, Some("red")),
            ("all", 0, Some("neutral")),
            ("1", 3, Some("neutral")),
            ("2", 1, None),
            ("1:*:15, force=opposing", 2, Some("red")),
            ("1:*:16", 2, None),
            ("force=red", 1, None),
            ("type=1.1.*.1,as=red", 1, Some("red")),
            ("1:3001,type=1.2", 1, None),
        ] {
            let filter: Filter = text.parse().unwrap();
            assert_eq!(filter.side_of(id, force, tank), side, "{text}");
        }
        let missile = [2, 2, 222, 1, 8, 0, 0];
        assert_eq!(Filter::default().side_of(id, 1, missile), None);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, words) in [
            ("", "is not an id"),
            ("1:2:3:4", "`1:2:3:4` is not an id"),
            ("force=green", "`green` is not friendly"),
            ("type=tank", "`tank` is not a type"),
            ("site=1", "`site` is no condition"),
            ("1:2,1:3", "give the option again"),
        ] {
            assert!(
                text.parse::<Filter>().unwrap_err().contains(words),
                "{text}"
            );
        }
    }
}

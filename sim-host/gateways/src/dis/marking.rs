//! The markings by which other simulators name our entities: eleven bytes of ASCII each.

use std::collections::{BTreeMap, BTreeSet};

use any_ascii::any_ascii;

pub const MARKING_BYTES: usize = 11;

/// A different marking for each name, which depends on nothing but the list.
///
/// A name is spelt in Latin letters, and a long one keeps its end, where a unit's members differ.
/// If two then come to the same, the later gets `~2`, and so on. A name that fits as it is never changes.
pub fn markings(names: &[&str]) -> Vec<String> {
    let fits = |name: &str| name.is_ascii() && name.len() <= MARKING_BYTES;
    let fitting = names.iter().filter(|name| fits(name));
    let mut taken: BTreeSet<_> = fitting.map(|name| name.to_string()).collect();
    let mut last_numbers = BTreeMap::new();
    let marking = |name: &&str| {
        if fits(name) {
            return name.to_string();
        }
        let latin = any_ascii(name);
        let mut marking = end(&latin).to_owned();
        let number = last_numbers.entry(marking.clone()).or_insert(1);
        while marking.is_empty() || !taken.insert(marking.clone()) {
            *number += 1;
            marking = end(&format!("{latin}~{number}")).to_owned();
        }
        marking
    };
    names.iter().map(marking).collect()
}

fn end(ascii: &str) -> &str {
    &ascii[ascii.len().saturating_sub(MARKING_BYTES)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_script_are_spelt_in_latin_letters() {
        let names = ["A11", "Танк-1", "Λέων", "अर्जुन", "战车-2", "Löwe"];
        assert_eq!(
            markings(&names),
            ["A11", "Tank-1", "Leon", "arjun", "ZhanChe-2", "Lowe"]
        );
    }

    #[test]
    fn names_that_come_to_the_same_are_numbered_and_a_plain_one_is_kept() {
        let names = ["Танк", "Tank", "Tänk", "North-platoon-1", "South-platoon-1"];
        assert_eq!(
            markings(&names),
            ["Tank~2", "Tank", "Tank~3", "h-platoon-1", "platoon-1~2"]
        );
    }

    #[test]
    fn a_full_roster_of_like_names_has_no_marking_twice() {
        let names = Vec::from_iter((0..8192).map(|it| format!("{it}-мотострелки-{}", it % 3)));
        let markings = markings(&Vec::from_iter(names.iter().map(String::as_str)));
        assert!(markings.iter().all(|it| it.is_ascii() && it.len() <= 11));
        assert_eq!(BTreeSet::from_iter(markings).len(), 8192);
    }
}

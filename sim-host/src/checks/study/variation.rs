//! `--vary KEY=V1,V2`: a key, and the values that a study gives it in turn.

use std::fmt;
use std::str::FromStr;

use miette::{Result, ensure};
use serde::{Deserialize, Serialize};
use spm_compiler::varied::{Setting, split};

use super::{MAX_VARIANTS, Variant};

/// A key and its values, as they were typed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variation {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = match text.split_once('=') {
            Some((key, values)) if !key.trim().is_empty() => (key.trim(), split(values, ',')),
            _ => return Err("write it as KEY=V1,V2, such as unit.R.count=2,4".into()),
        };
        if key == "seed" {
            return Err("give the seeds with --seeds".into());
        }
        if values.len() > MAX_VARIANTS {
            return Err(format!("a study has at most {MAX_VARIANTS} variants"));
        }
        for (index, value) in values.iter().enumerate() {
            if value.is_empty() {
                return Err(format!("value {} is empty", index + 1));
            }
            if values[..index].contains(value) {
                return Err(format!("`{value}` is given twice"));
            }
        }
        Ok(Self {
            key: key.into(),
            values: values.into_iter().map(String::from).collect(),
        })
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.values.join(","))
    }
}

impl Variation {
    /// Whether it gives values to `key`.
    pub fn is_of(&self, key: &str) -> bool {
        self.key == key
    }
}

/// For each variation: which of its values the variant at `index` has, and how many variants in a row share one.
fn places(variations: &[Variation], index: usize) -> impl Iterator<Item = (usize, usize)> {
    variations.iter().enumerate().map(move |(at, variation)| {
        let later = variations[at + 1..].iter().map(|it| it.values.len());
        let stride: usize = later.product();
        (index / stride % variation.values.len(), stride)
    })
}

/// The value of each key in the variant at `index`.
pub fn settings(variations: &[Variation], index: usize) -> Vec<Setting<'_>> {
    let chosen = variations.iter().zip(places(variations, index));
    chosen
        .map(|(it, (place, _))| (&*it.key, &*it.values[place]))
        .collect()
}

pub fn require_distinct(variations: &[Variation]) -> Result<()> {
    for (index, Variation { key, .. }) in variations.iter().enumerate() {
        ensure!(
            !variations[..index].iter().any(|it| it.is_of(key)),
            help = "Give all its values to one --vary, with commas between them.",
            "`{key}` is varied twice"
        );
    }
    Ok(())
}

/// Refuses a key whose values all give the same exercise. Its study would seem to show that the key does not matter.
pub fn require_effect(variations: &[Variation], variants: &[Variant]) -> Result<()> {
    let mut has_effect = vec![false; variations.len()];
    for (index, variant) in variants.iter().enumerate() {
        for (at, (place, stride)) in places(variations, index).enumerate() {
            let with_first_value = &variants[index - place * stride];
            has_effect[at] |= variant.essence != with_first_value.essence;
        }
    }
    for (variation, has_effect) in variations.iter().zip(has_effect) {
        ensure!(
            has_effect || variation.values.len() == 1,
            help = "The values may be equal, or the scenario may not use what the key belongs to. \
                    `burst` and `link_seed` matter only with some `--loss`.",
            "`{variation}` changes nothing: every value gives the same exercise"
        );
    }
    Ok(())
}

//! Symbol codes: the 15 letters of MIL-STD-2525B and C, and the 20 or 30 digits of 2525D and APP-6(D).

use std::fmt;

use super::sides::Side;

/// The size of a unit, as far as it bears on how many platforms it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Echelon {
    Team,
    Squad,
    Section,
    Platoon,
    Company,
    Battalion,
    Higher,
}

impl Echelon {
    /// In the order of the variants.
    pub const WORDS: &[&str] = &[
        "team",
        "squad",
        "section",
        "platoon",
        "company",
        "battalion",
        "higher",
    ];

    /// From the word of MSDL or the code of C2SIM.
    pub fn named(word: &str) -> Option<Self> {
        Some(match &*word.to_uppercase() {
            "TEAM" | "CREW" => Self::Team,
            "SQUAD" => Self::Squad,
            "SECTION" | "SECT" => Self::Section,
            "PLATOON" | "DETACHMENT" | "PLT" | "FLIGHT" => Self::Platoon,
            "COMPANY" | "BATTERY" | "TROOP" | "COY" | "COYG" | "SQDRNA" => Self::Company,
            "BATTALION" | "SQUADRON" | "BN" | "BNG" | "BATGRP" => Self::Battalion,
            "REGIMENT" | "GROUP" | "BRIGADE" | "DIVISION" | "CORPS" | "ARMY" | "ARMYGROUP"
            | "FRONT" | "REGION" | "RGT" | "BDE" | "BDEGRP" | "DIV" | "AG" | "WING" => Self::Higher,
            _ => return None,
        })
    }
}

/// A code in capitals, of ASCII only. It may be empty, short or meaningless.
#[derive(Clone, Debug, Default)]
pub struct Symbol(String);

impl Symbol {
    pub fn new(text: &str) -> Self {
        let printed = text.chars().filter(|c| !c.is_whitespace()).take(30);
        let plain = printed.map(|c| if c.is_ascii_graphic() { c } else { '-' });
        Self(plain.collect::<String>().to_ascii_uppercase())
    }

    fn is_numeric(&self) -> bool {
        self.0.len() >= 20 && self.0.bytes().take(20).all(|it| it.is_ascii_digit())
    }

    /// The character at a position, which the standards count from 1.
    fn at(&self, position: usize) -> u8 {
        self.0.as_bytes().get(position - 1).copied().unwrap_or(b'-')
    }

    /// What it depicts, without whose it is, its state or its size: `S-G-UCA`, or `10:1205`.
    /// The key of a more general symbol is the start of this one.
    pub fn key(&self) -> String {
        if self.is_numeric() {
            let (set, mut entity) = (&self.0[4..6], &self.0[10..16]);
            while let Some(general) = entity.strip_suffix("00") {
                entity = general;
            }
            return format!("{set}:{entity}");
        }
        let letter = |position| match (position, self.at(position)) {
            (2 | 4, _) | (_, b'*') => '-',
            (_, letter) => char::from(letter),
        };
        let letters = String::from_iter((1..=10).map(letter));
        letters.trim_end_matches('-').into()
    }

    /// Its standard identity, which MSDL leaves blank.
    pub fn side(&self) -> Option<Side> {
        match (self.is_numeric(), self.at(4), self.at(2)) {
            (true, b'2' | b'3', _) | (false, _, b'F' | b'A' | b'D' | b'M') => Some(Side::Blue),
            (true, b'5' | b'6', _) | (false, _, b'H' | b'S' | b'J' | b'K') => Some(Side::Red),
            (true, b'4', _) | (false, _, b'N' | b'L') => Some(Side::Neutral),
            _ => None,
        }
    }

    pub fn is_destroyed(&self) -> bool {
        match self.is_numeric() {
            true => self.at(7) == b'4',
            false => self.at(4) == b'X',
        }
    }

    pub fn is_headquarters(&self) -> bool {
        match self.is_numeric() {
            true => b"2367".contains(&self.at(8)),
            false => b"ABCD".contains(&self.at(11)),
        }
    }

    pub fn echelon(&self) -> Option<Echelon> {
        let letter = match (self.is_numeric(), self.at(9), self.at(10)) {
            (true, b'1', digit @ b'1'..=b'8') => b'A' + (digit - b'1'),
            (true, b'2', b'1'..=b'6') => b'I',
            (true, ..) => return None,
            // After these, the next letter says how equipment moves.
            (false, ..) if b"MN".contains(&self.at(11)) => return None,
            (false, ..) => self.at(12),
        };
        Some(match letter {
            b'A' => Echelon::Team,
            b'B' => Echelon::Squad,
            b'C' => Echelon::Section,
            b'D' => Echelon::Platoon,
            b'E' => Echelon::Company,
            b'F' => Echelon::Battalion,
            b'G'..=b'N' => Echelon::Higher,
            _ => return None,
        })
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

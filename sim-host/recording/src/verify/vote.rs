//! Who is taken to be right where recordings differ.

use std::collections::{BTreeMap, BTreeSet};

use super::Seals;

#[derive(Default)]
pub struct Vote<'a> {
    /// At each seal, the digest that more nodes stand by than any other.
    pub winners: BTreeMap<u32, u64>,
    /// The nodes that stand by another, each with the first seal at which it does.
    pub outvoted: BTreeMap<&'a str, u32>,
    pub evenly_split_seals: usize,
}

impl<'a> Vote<'a> {
    /// A node that has been outvoted has no vote at later seals. If it had, a minority that ran on
    /// for longer than most of the others would come to outvote a sound node.
    pub fn over(seals: &Seals<'a>) -> Self {
        let mut vote = Self::default();
        for (&seal, holders) in seals {
            // By name, so that a copy of a recording is no second vote.
            let mut sides = BTreeMap::<u64, BTreeSet<&str>>::new();
            for &(name, held) in holders {
                let side = sides.entry(held.digest).or_default();
                if !vote.outvoted.contains_key(name) {
                    side.insert(name);
                }
            }
            let most = sides.values().map(BTreeSet::len).max();
            let mut largest = sides.iter().filter(|(_, side)| Some(side.len()) == most);
            let (Some((&winner, _)), None) = (largest.next(), largest.next()) else {
                vote.evenly_split_seals += 1;
                continue;
            };
            vote.winners.insert(seal, winner);
            for (name, _) in holders.iter().filter(|(_, held)| held.digest != winner) {
                vote.outvoted.entry(name).or_insert(seal);
            }
        }
        vote
    }
}

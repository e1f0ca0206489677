//! Compares the recordings of one run, seal by seal. It never runs the engine.

mod text;
mod vote;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use spm_base::convert::seconds;

use vote::Vote;

use crate::frozen::{Header, Start};
use crate::replay::hex;
use crate::{Endorsement, Recording, SealDigest};

/// The little of a recording that the comparison needs, so that a battalion's fit in memory.
pub struct Extract {
    file: String,
    header: Header,
    start: Option<Start>,
    digests: Vec<SealDigest>,
}

/// What the comparison found.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// Whether all are of one run, each shares a seal with another, and none differs at any.
    pub identical: bool,
    /// Whether all end on the same seal.
    pub converged: bool,
    /// How many seals after seal 0 are in two recordings or more.
    pub common_seals: usize,
    /// How many seals have more than one digest.
    pub differing_seals: usize,
    /// The first of them.
    pub first_difference: Option<Split>,
    /// The nodes that stand by a digest where more nodes agree on another.
    pub minority: Vec<String>,
    /// How many of the differing seals have an even split, which shows nobody to be wrong.
    pub evenly_split_seals: usize,
    /// Each recording, in the order given.
    pub nodes: Vec<NodeFinding>,
}

/// A seal at which nodes differ.
#[derive(Clone, Debug, Serialize)]
pub struct Split {
    /// Its number.
    pub seal: u32,
    /// Its time.
    pub t_s: f64,
    /// Each digest, and the nodes that have it.
    pub digests: BTreeMap<String, Vec<String>>,
}

/// What was found of one recording.
#[derive(Clone, Debug, Serialize)]
pub struct NodeFinding {
    /// The node's name.
    pub name: String,
    /// The file's.
    pub file: String,
    /// Its last digest.
    pub digest: Option<String>,
    /// The time of that digest.
    pub settled_s: f64,
    /// How many of its seals after seal 0 another recording has too.
    pub common_seals: usize,
    /// Seals at which it had a wrong digest, but which it has since healed.
    pub healed_seals: BTreeSet<u32>,
    /// The first seal at which it stands by a digest where more nodes agree on another.
    pub outvoted_from_seal: Option<u32>,
    /// Why it could not be compared.
    pub problem: Option<String>,
}

/// For each seal, the nodes that stand by a digest.
type Seals<'a> = BTreeMap<u32, Vec<(&'a str, &'a SealDigest)>>;

/// Compares all accounts with each other. The run is that of the first that has one.
pub fn verify(accounts: &[Extract]) -> Comparison {
    let reference = accounts.iter().find(|account| account.start.is_some());
    let mut seals = Seals::new();
    for account in accounts
        .iter()
        .filter(|it| it.strangeness(reference).is_none())
    {
        for digest in account.final_digests() {
            seals
                .entry(digest.seal)
                .or_default()
                .push((&account.header.node, digest));
        }
    }
    let vote = Vote::over(&seals);
    let mut splits = seals.values().filter_map(|holders| split(holders));
    let first_difference = splits.next();
    let nodes: Vec<_> = accounts
        .iter()
        .map(|it| it.finding(reference, &seals, &vote))
        .collect();
    let are_comparable = !nodes.is_empty() && nodes.iter().all(|node| node.problem.is_none());
    let last_seals = accounts
        .iter()
        .map(|it| it.final_digests().last().map(|it| it.seal));
    Comparison {
        identical: are_comparable && first_difference.is_none(),
        converged: are_comparable && last_seals.collect::<BTreeSet<_>>().len() == 1,
        common_seals: seals
            .keys()
            .filter(|&&seal| is_common(&seals, seal))
            .count(),
        differing_seals: first_difference.iter().count() + splits.count(),
        first_difference,
        minority: vote.outvoted.keys().map(|&name| name.into()).collect(),
        evenly_split_seals: vote.evenly_split_seals,
        nodes,
    }
}

/// Seal 0 follows from the start alone, so agreeing on it shows nothing of the run.
fn is_common(seals: &Seals<'_>, seal: u32) -> bool {
    seal > 0 && seals.get(&seal).is_some_and(|holders| holders.len() > 1)
}

fn split(holders: &[(&str, &SealDigest)]) -> Option<Split> {
    let (_, first) = holders.first()?;
    holders.iter().find(|(_, other)| other != first)?;
    let mut digests = BTreeMap::<_, Vec<_>>::new();
    for &(name, it) in holders {
        digests.entry(hex(it.digest)).or_default().push(name.into());
    }
    Some(Split {
        seal: first.seal,
        t_s: seconds(first.tick),
        digests,
    })
}

impl Extract {
    /// Takes what is needed from a recording.
    pub fn of(recording: &Recording) -> Self {
        Self {
            file: recording.name().into(),
            header: recording.header().clone(),
            start: recording.start().cloned(),
            digests: recording.digests().to_vec(),
        }
    }

    fn final_digests(&self) -> impl Iterator<Item = &SealDigest> {
        self.digests
            .iter()
            .filter(|it| it.endorsement == Endorsement::Final)
    }

    /// Why this is not of the same run as `reference`.
    fn strangeness(&self, reference: Option<&Self>) -> Option<String> {
        let Some(reference) = reference.filter(|_| self.start.is_some()) else {
            return Some("its node was never in a run".into());
        };
        let part = if self.header.rules != reference.header.rules {
            "rules version"
        } else if self.header.fingerprint != reference.header.fingerprint {
            "image"
        } else if self.start != reference.start {
            "start"
        } else {
            return None;
        };
        Some(format!(
            "it is of another run than {}: the {part} differs",
            reference.file
        ))
    }

    fn finding(&self, reference: Option<&Self>, seals: &Seals<'_>, vote: &Vote<'_>) -> NodeFinding {
        let strangeness = self.strangeness(reference);
        let comparable = self.digests.iter().filter(|_| strangeness.is_none());
        let (stood_by, given_up): (Vec<&SealDigest>, _) =
            comparable.partition(|it| it.endorsement == Endorsement::Final);
        let common_seals = stood_by
            .iter()
            .filter(|it| is_common(seals, it.seal))
            .count();
        // A restart gives up digests too, but works out the same ones again.
        let was_wrong = |it: &&SealDigest| {
            let own = stood_by.binary_search_by_key(&it.seal, |own| own.seal);
            let later = own.ok().map(|index| stood_by[index].digest);
            let right = later.or(vote.winners.get(&it.seal).copied());
            right.is_some_and(|right| right != it.digest)
        };
        let outvoted_from_seal = vote
            .outvoted
            .get(&*self.header.node)
            .copied()
            .filter(|_| strangeness.is_none());
        let alone = || "it has no seal in common with another recording".into();
        let last = self.final_digests().last();
        NodeFinding {
            name: self.header.node.clone(),
            file: self.file.clone(),
            digest: last.map(|it| hex(it.digest)),
            settled_s: last.map_or(0.0, |it| seconds(it.tick)),
            common_seals,
            healed_seals: given_up
                .into_iter()
                .filter(was_wrong)
                .map(|it| it.seal)
                .collect(),
            outvoted_from_seal,
            problem: strangeness.or_else(|| (common_seals == 0).then(alone)),
        }
    }
}

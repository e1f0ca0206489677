//! Compares this node's digests with the keepers'.

/// How many of the latest seals are compared.
const DEPTH: usize = 8;

/// What the digests say of this node's settled world, at the latest seal where they say anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing yet.
    Unchecked,
    /// It had the certified digest at this seal.
    Sound(u32),
    /// It differed from a majority of three keepers at this seal.
    Outvoted(u32),
    /// It differed from a keeper at this seal, and no majority says which is right.
    Disputed(u32),
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    number: u32,
    own: Option<u32>,
    keepers: [Option<u32>; 3],
    /// A majority's digest, as another node passed it on.
    relayed: Option<u32>,
}

impl Entry {
    fn certified(&self) -> Option<u32> {
        let [a, b, c] = self.keepers;
        let agreed = [(a, b), (a, c), (b, c)]
            .into_iter()
            .find(|(x, y)| x.is_some() && x == y);
        agreed.map_or(self.relayed, |(digest, _)| digest)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Audit {
    entries: [Entry; DEPTH],
    pub has_one_keeper: bool,
}

impl Audit {
    fn entry(&mut self, number: u32) -> Option<&mut Entry> {
        let entry = &mut self.entries[number as usize % DEPTH];
        if entry.number < number {
            *entry = Entry {
                number,
                ..Entry::default()
            };
        }
        (entry.number == number).then_some(entry)
    }

    pub fn computed(&mut self, number: u32, digest: u32) {
        if let Some(entry) = self.entry(number) {
            entry.own = Some(digest);
        }
    }

    /// Notes a keeper's digest, or with `None` a majority's.
    pub fn heard(&mut self, keeper: Option<u8>, number: u32, digest: u32) {
        let has_one_keeper = self.has_one_keeper;
        if let Some(entry) = self.entry(number) {
            match keeper.filter(|_| !has_one_keeper) {
                Some(keeper) => entry.keepers[usize::from(keeper % 3)] = Some(digest),
                None => entry.relayed = Some(digest),
            }
        }
    }

    /// This node's digest at this seal, if it is among the latest.
    pub fn own(&self, number: u32) -> Option<u32> {
        let entry = &self.entries[number as usize % DEPTH];
        entry.own.filter(|_| entry.number == number)
    }

    /// Forgets this node's digests, since it is about to compute them again.
    pub fn forget_own(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.own = None);
    }

    /// Forgets all digests. One of them may have been false, so a second conviction needs fresh ones.
    pub fn forget_all(&mut self) {
        self.entries = Default::default();
    }

    /// The latest seal with a certified digest, and that digest.
    pub fn certified(&self) -> Option<(u32, u32)> {
        self.entries
            .iter()
            .filter_map(|e| Some((e.number, e.certified()?)))
            .max()
    }

    /// Whether a digest from seal `since` on is certified, and no two from there on differ.
    pub fn is_in_accord(&self, since: u32) -> bool {
        let is_unanimous = |entry: &Entry| {
            let mut digests = entry.keepers.iter().chain([&entry.own]).flatten();
            digests
                .next()
                .is_none_or(|first| digests.all(|it| it == first))
        };
        let mut recent = self.entries.iter().filter(|entry| entry.number >= since);
        recent.clone().all(is_unanimous) && recent.any(|entry| entry.certified().is_some())
    }

    pub fn verdict(&self) -> Verdict {
        let checked = self
            .entries
            .iter()
            .filter_map(|e| Some((e.number, e.own? == e.certified()?)))
            .max();
        let after = checked.map_or(0, |(number, _)| number);
        // One mismatch may be a faulty keeper whose peers' digests were lost. Three are not.
        let mut mismatches = self.entries.iter().filter(|entry| {
            let differs = |own| entry.keepers.iter().flatten().any(|&digest| digest != own);
            entry.number > after && entry.own.is_some_and(differs)
        });
        match (checked, mismatches.nth(2)) {
            (Some((number, false)), _) if self.has_one_keeper => Verdict::Disputed(number),
            (Some((number, false)), _) => Verdict::Outvoted(number),
            (_, Some(entry)) => Verdict::Disputed(entry.number),
            (Some((number, true)), None) => Verdict::Sound(number),
            (None, None) => Verdict::Unchecked,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_differing_keeper_convicts_nobody_but_two_matching_do() {
        let mut audit = Audit::default();
        audit.computed(5, 0xaa);
        audit.heard(Some(0), 5, 0xbb);
        assert_eq!(audit.verdict(), Verdict::Unchecked);
        audit.heard(Some(2), 5, 0xbb);
        assert_eq!(audit.verdict(), Verdict::Outvoted(5));
    }

    #[test]
    fn lasting_mismatch_with_no_majority_is_a_dispute() {
        let mut audit = Audit::default();
        for number in 1..=3 {
            assert_eq!(audit.verdict(), Verdict::Unchecked);
            audit.computed(number, 0xaa);
            audit.heard(Some(0), number, 0xaa);
            audit.heard(Some(1), number, 0xbb);
        }
        assert_eq!(audit.verdict(), Verdict::Disputed(3));
    }
}

//! A bounded set of byte ranges.

use core::ops::Range;

/// Sorted, disjoint ranges. When it is full it forgets its highest range, which for its users
/// only means that those bytes are asked for again.
#[derive(Clone, Debug, Default)]
pub struct RangeSet(heapless::Vec<Range<u32>, 24>);

impl RangeSet {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// How many bytes it has.
    pub fn len(&self) -> u32 {
        self.0.iter().map(|range| range.len() as u32).sum()
    }

    /// The lowest range.
    pub fn first(&self) -> Option<Range<u32>> {
        self.0.first().cloned()
    }

    pub fn insert(&mut self, mut new: Range<u32>) {
        if new.is_empty() {
            return;
        }
        self.0.retain(|old| {
            let touches = old.start <= new.end && new.start <= old.end;
            if touches {
                new = old.start.min(new.start)..old.end.max(new.end);
            }
            !touches
        });
        let place = self.0.partition_point(|old| old.start < new.start);
        if self.0.is_full() && place < self.0.len() {
            self.0.pop();
        }
        self.0.insert(place, new).ok();
    }

    pub fn remove(&mut self, cut: Range<u32>) {
        for old in core::mem::take(&mut self.0) {
            self.insert(old.start..old.end.min(cut.start));
            self.insert(old.start.max(cut.end)..old.end);
        }
    }

    /// Where the unbroken run from `start` ends.
    pub fn reach(&self, start: u32) -> u32 {
        let run = self.0.iter().find(|range| range.contains(&start));
        run.map_or(start, |range| range.end)
    }

    /// The parts of `within` that are not in the set, lowest first.
    pub fn gaps(&self, within: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let starts = [within.start]
            .into_iter()
            .chain(self.0.iter().map(|r| r.end));
        let ends = self.0.iter().map(|r| r.start).chain([within.end]);
        starts
            .zip(ends)
            .map(move |(start, end)| start.max(within.start)..end.min(within.end))
            .filter(|gap| !gap.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn behaves_as_a_set_of_bytes(edits: Vec<(bool, u8, u8)>) {
            let (mut set, mut bytes) = (RangeSet::default(), [false; 40]);
            for (add, a, b) in edits {
                let range = u32::from(a % 40)..u32::from(b % 41);
                range.clone().for_each(|byte| bytes[byte as usize] = add);
                if add { set.insert(range) } else { set.remove(range) }
                let missing: Vec<u32> = (3..37).filter(|&byte| !bytes[byte as usize]).collect();
                prop_assert_eq!(set.gaps(3..37).flatten().collect::<Vec<_>>(), missing);
                let reach = (5..40).find(|&byte| !bytes[byte as usize]).unwrap_or(40);
                prop_assert_eq!(set.reach(5), reach);
            }
        }
    }
}

//! The findings in a recording.

use std::collections::BTreeMap;

use spm_engine::model::TICKS_PER_SECOND;

use super::{Finding, Lapse};
use crate::chunk::Kind;
use crate::{Recording, RecordingError, frozen};

impl Recording {
    /// What the measure of sense found, in the order of time. `None` if the release that wrote the
    /// recording had no such measure.
    pub fn findings(&self) -> Result<Option<Vec<Finding>>, RecordingError> {
        if self.file().all(Kind::Sense).next().is_none() {
            return Ok(None);
        }
        let (mut all, mut since_start) = (Vec::new(), Vec::new());
        for (kind, body) in &self.file().chunks {
            if *kind == Kind::Start {
                all = joined(all, std::mem::take(&mut since_start));
            } else if *kind == Kind::Sense {
                let stored: Vec<frozen::Finding> = self.file().packed(body)?;
                since_start.extend(stored.iter().filter_map(Finding::thawed));
            }
        }
        let mut all = joined(all, since_start);
        all.sort_by_key(|it| (it.tick, it.entity, it.kind));
        Ok(Some(all))
    }
}

/// The findings from before a restart and from after it, each once.
///
/// A spell is written again as it grows, and a node that restarts goes through some ticks again.
/// So spells of one platform that overlap are one. Two calls can fail in one tick, so of the things
/// that take no time, each earlier one cancels only one that is like it.
fn joined(earlier: Vec<Finding>, later: Vec<Finding>) -> Vec<Finding> {
    let mut seen = BTreeMap::<_, u32>::new();
    let key = |it: &Finding| (it.kind, it.entity, it.tick);
    let is_instant = |it: &Finding| matches!(it.kind, Lapse::MineStruck | Lapse::CallUnanswered);
    for finding in earlier.iter().filter(|it| is_instant(it)) {
        *seen.entry(key(finding)).or_default() += 1;
    }
    let mut all = earlier;
    for finding in later {
        match seen.get_mut(&key(&finding)) {
            Some(count @ 1..) => *count -= 1,
            _ => all.push(finding),
        }
    }
    all.sort_by_key(key);
    all.dedup_by(|next, first| {
        let offset_s = next.tick.since(first.tick) / TICKS_PER_SECOND;
        let overlaps =
            (next.kind, next.entity) == (first.kind, first.entity) && offset_s < first.seconds;
        if overlaps {
            first.seconds = first.seconds.max(offset_s.saturating_add(next.seconds));
        }
        overlaps
    });
    all
}

#[cfg(test)]
mod tests {
    use spm_engine::{EntityId, Tick};

    use super::*;

    #[test]
    fn what_a_restarted_node_finds_again_counts_once() {
        let finding = |(kind, tick, seconds)| Finding {
            kind,
            entity: EntityId(3),
            tick: Tick(tick),
            seconds,
        };
        let (stuck, call) = (Lapse::Stuck, Lapse::CallUnanswered);
        let earlier = [
            (stuck, 100, 60),
            (stuck, 100, 70),
            (call, 750, 0),
            (call, 750, 0),
        ];
        let later = [
            (stuck, 700, 65),
            (stuck, 2000, 60),
            (call, 750, 0),
            (call, 750, 0),
            (call, 900, 0),
        ];
        let whole = [
            (stuck, 100, 125),
            (stuck, 2000, 60),
            (call, 750, 0),
            (call, 750, 0),
            (call, 900, 0),
        ];
        assert_eq!(
            joined(earlier.map(finding).into(), later.map(finding).into()),
            whole.map(finding)
        );
    }
}

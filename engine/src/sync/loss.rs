//! How much of what is sent this node misses. It takes its own luck for everyone's.

/// Shares are in these parts.
pub const WHOLE: u32 = 256;
/// Older tidings count half whenever there have been this many.
const MEMORY: u32 = 256;
/// A node that misses more than this is cut off, which no repair that is sent unasked will mend.
const MOST: u32 = WHOLE * 2 / 5;

/// Counts the records and seals that reached this node, and those that came only by repair.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    count: u32,
    missed: u32,
}

impl Loss {
    pub fn note(&mut self, was_missed: bool) {
        if self.count >= MEMORY {
            (self.count, self.missed) = (self.count / 2, self.missed / 2);
        }
        self.count += 1;
        self.missed += u32::from(was_missed);
    }

    pub fn share(&self) -> u32 {
        (self.missed * WHOLE / self.count.max(16)).min(MOST)
    }

    /// Whether it misses far more than a lossy channel would take.
    pub fn is_cut_off(&self) -> bool {
        self.share() == MOST
    }

    /// Whether there is more than a crowded frame has room to mend by parity.
    pub fn is_heavy(&self) -> bool {
        self.share() >= WHOLE / 7
    }

    /// Whether there is enough to be worth sending repair unasked.
    pub fn is_seen(&self) -> bool {
        self.share() >= WHOLE / 64
    }
}

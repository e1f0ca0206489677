//! What is new to a reader in a frame, and what it has missed.

use spm_c::SpmDispatch;

use crate::layout::{SpmShmFrame, SpmShmTable};

/// How far a reader has got.
#[derive(Clone, Copy)]
pub struct Progress {
    instance: u64,
    frames: u64,
    dispatches: u64,
}

/// What a frame has for a reader that has got so far.
pub struct News {
    pub is_new_node: bool,
    pub frames_missed: u64,
    pub dispatches_lost: u64,
    /// Those that it has not had.
    pub dispatches: SpmShmTable,
}

impl Progress {
    /// That of a reader whose first frame this is. What happened before it came is no news to it.
    pub fn joining(frame: &SpmShmFrame) -> Self {
        Self {
            instance: frame.instance,
            frames: frame.number,
            dispatches: frame.dispatch_total,
        }
    }

    pub fn advance(&mut self, frame: &SpmShmFrame) -> News {
        let is_new_node = frame.instance != self.instance;
        let (frames, dispatches) = match is_new_node {
            true => (0, 0),
            false => (self.frames, self.dispatches),
        };
        *self = Self::joining(frame);
        self.frames += 1;
        let unread = frame.dispatch_total.saturating_sub(dispatches);
        let count = unread.min(frame.dispatches.count.into()) as u32;
        let read_bytes = (frame.dispatches.count - count) * size_of::<SpmDispatch>() as u32;
        let at = frame.dispatches.at + read_bytes;
        News {
            is_new_node,
            frames_missed: frame.number.saturating_sub(frames),
            dispatches_lost: unread - u64::from(count),
            dispatches: SpmShmTable { at, count },
        }
    }
}

//! Whether history is running away from the stations that are behind.
//!
//! History grows with the number of stations, and is sent to stragglers in the slots of those that
//! hold it. If nearly all have missed some, as when the keepers could hear but were not heard, the few
//! holders could never send it as fast as it grew. So sealing waits until more stations hold it.

use super::{Agreement, Blob, Need};
use crate::model::{StationId, Tick};

/// With no more stations than this, one holder's slots outrun history.
const FEW_STATIONS: usize = 8;
/// A station that is behind asks at least this often, in cycles, and a few of its frames may be lost.
const ASKING_CYCLES: u32 = 8;
/// A station that has not been heard for this many ticks, and as many more cycles, is off.
const SILENT_TICKS: u32 = 600;

/// When a station was last heard, and when it last showed that it was behind.
#[derive(Clone, Copy, Debug)]
pub struct Signs {
    heard: Option<Tick>,
    lagged: Option<Tick>,
}

impl Signs {
    pub const NONE: Self = Self {
        heard: None,
        lagged: None,
    };
}

impl Agreement<'_> {
    pub(super) fn note_heard(&mut self, station: StationId) {
        self.windows[station.index()].signs.heard = Some(self.now);
    }

    pub(super) fn has_heard_lately(&self, station: StationId) -> bool {
        let heard = self.windows[station.index()].signs.heard;
        heard.is_some_and(|at| self.now.since(at) < self.timing.hint_life())
    }

    /// Notes what a request shows of how far its sender has got. One seal behind is nothing unusual.
    pub(super) fn note_progress_of(&mut self, station: StationId, need: &Need) {
        let is_behind = match need {
            Need::Seal(number) | Need::Parity { seal: number, .. } => *number < self.ledger.number,
            Need::Bytes(Blob::Log, range) if range.start >= self.ledger.offset => return,
            Need::Bytes(..) => true,
            _ => return,
        };
        self.windows[station.index()].signs.lagged = is_behind.then_some(self.now);
    }

    /// Whether more than three quarters of the stations that are on are behind.
    pub(super) fn is_outrunning(&self) -> bool {
        let asking_ticks = ASKING_CYCLES * self.timing.cycle;
        let count = |sign: fn(&Signs) -> Option<Tick>, ticks: u32| {
            let times = self.windows.iter().filter_map(|it| sign(&it.signs));
            times.filter(|&at| self.now.since(at) < ticks).count()
        };
        let on = count(|it| it.heard, SILENT_TICKS + asking_ticks);
        on >= FEW_STATIONS && 4 * count(|it| it.lagged, asking_ticks) > 3 * on
    }
}

//! Smoke, flares, marks, lanes and riders as the page takes them: only the seconds at which they change.

use spm_engine::model::TICKS_PER_SECOND;
use spm_recording::frozen::Overlay;
use spm_recording::{Recording, RecordingError};

/// Each holds until the next. There are none for a recording of 0.1.0.
pub fn changes(recording: &Recording, last_tick: u32) -> Result<Vec<Overlay>, RecordingError> {
    let Some(mut recorded) = recording.overlays()? else {
        return Ok(Vec::new());
    };
    // A second that was not recorded had nothing in it.
    let after_each: Vec<_> = (recorded.keys())
        .map(|tick| tick.saturating_add(TICKS_PER_SECOND))
        .collect();
    for tick in after_each.into_iter().chain([0]) {
        recorded.entry(tick).or_insert_with(|| Overlay {
            tick,
            ..Overlay::default()
        });
    }
    let mut changes: Vec<_> = recorded.into_values().collect();
    changes.retain(|it| it.tick <= last_tick);
    changes.dedup_by(|later, earlier| later.looks_like(earlier));
    Ok(changes)
}

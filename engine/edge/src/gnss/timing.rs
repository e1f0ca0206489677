//! When a fix was taken, on the local clock.

use spm_engine::Instant;

use crate::SECOND_US;

/// Takes the varying part of the delay out of a receiver's sentences.
///
/// A sentence can be late but never early, so the promptest of the last few seconds tells best
/// how GPS time stands to the steady clock.
#[derive(Default)]
pub struct Steadier {
    /// When each fix came, and by how much its time led the steady clock. The promptest is first.
    leads: heapless::Vec<(Instant, i64), 16>,
}

impl Steadier {
    const WINDOW_US: u64 = 10 * SECOND_US;
    /// A sentence that seems later than this shows that the receiver's time has stepped back.
    const MAX_DELAY_US: i64 = 2_000_000;

    /// When a fix that came at `arrival` was taken.
    pub fn taken_at(&mut self, arrival: Instant, gps_us: u64) -> Instant {
        let lead_us = gps_us as i64 - arrival.0 as i64;
        self.leads.retain(|&(at, old_us)| {
            let delay_us = old_us - lead_us;
            arrival.since(at) < Self::WINDOW_US && (1..Self::MAX_DELAY_US).contains(&delay_us)
        });
        // With no room it is the least prompt of all, and is not missed.
        self.leads.push((arrival, lead_us)).ok();
        Instant(arrival.0.saturating_add_signed(lead_us - self.leads[0].1))
    }
}

/// The pulses that mark the start of each second.
#[derive(Default)]
pub struct Pulses {
    last: Option<Instant>,
    /// The last that came a second after the one before it, as noise on the wire does not.
    trusted: Option<Instant>,
}

impl Pulses {
    const TOLERANCE_US: u64 = 1000;
    /// Long enough to ride out a false pulse, which discredits the true one after it too.
    const LIFE_US: u64 = 4 * SECOND_US;

    pub fn hear(&mut self, at: Instant) {
        let gap_us = self.last.replace(at).map_or(0, |last| at.since(last));
        if gap_us.abs_diff(SECOND_US) <= Self::TOLERANCE_US {
            self.trusted = Some(at);
        }
    }

    /// The moment in the second up to `latest` that stands to the pulses as `gps_us` does to whole
    /// seconds. The pulse nearest a sentence need not be its own.
    pub fn taken_at(&self, latest: Instant, gps_us: u64) -> Option<Instant> {
        let pulse = (self.trusted).filter(|pulse| pulse.0.abs_diff(latest.0) < Self::LIFE_US)?;
        let phase_us = (pulse.0 + gps_us) % SECOND_US;
        let delay_us = (latest.0 + SECOND_US - phase_us) % SECOND_US;
        latest.0.checked_sub(delay_us).map(Instant)
    }
}

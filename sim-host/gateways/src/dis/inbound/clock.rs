//! DIS time stamps, which count to an hour and begin again.

const HOUR_S: f64 = 3600.0;
/// A stamp that differs from the time of arrival by more than this is of a clock that was set.
const SLACK_S: f64 = 10.0;

/// One entity's stamps. Only their differences count, so absolute stamps need no common time.
#[derive(Debug, Default)]
pub struct StampClock {
    /// The newest stamp, and when it arrived.
    last: Option<(u32, f64)>,
}

impl StampClock {
    /// The seconds since the newest stamp before it, or `None` if that one has overtaken it.
    ///
    /// The times of arrival say how many hours have passed, and stand in for stamps that are stuck
    /// or have jumped.
    pub fn step(&mut self, stamp: u32, arrival_s: f64) -> Option<f64> {
        let (last, last_arrival_s) = self.last.unwrap_or((stamp, arrival_s));
        let waited_s = (arrival_s - last_arrival_s).max(0.0);
        let stamped_s = past_the_hour_s(stamp) - past_the_hour_s(last);
        let ahead_s = libm::remainder(stamped_s - waited_s, HOUR_S);
        let is_same_kind = (stamp ^ last) & 1 == 0;
        let is_credible = stamp != last && is_same_kind && ahead_s.abs() <= SLACK_S;
        let elapsed_s = waited_s + if is_credible { ahead_s } else { 0.0 };
        (elapsed_s >= 0.0).then(|| {
            self.last = Some((stamp, arrival_s));
            elapsed_s
        })
    }
}

/// The lowest bit says whether the stamp is absolute.
fn past_the_hour_s(stamp: u32) -> f64 {
    f64::from(stamp >> 1) * HOUR_S / f64::from(1u32 << 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps, in milliseconds, of stamps and arrivals in seconds.
    fn steps(is_absolute: bool, times: &[(f64, f64)]) -> Vec<Option<f64>> {
        let mut clock = StampClock::default();
        let step = |&(stamp_s, arrival_s): &(f64, f64)| {
            let stamp = ((stamp_s / HOUR_S * 2f64.powi(31)) as u32) << 1 | u32::from(is_absolute);
            clock.step(stamp, arrival_s).map(|s| (s * 1000.0).round())
        };
        times.iter().map(step).skip(1).collect()
    }

    #[test]
    fn time_goes_on_over_the_hour_and_an_overtaken_stamp_is_dropped() {
        for is_absolute in [false, true] {
            let times = [(3599.5, 7.0), (0.5, 8.3), (3599.9, 8.4), (2.0, 7209.0)];
            let expected = [Some(1000.0), None, Some(7_201_500.0)];
            assert_eq!(steps(is_absolute, &times), expected);
        }
    }

    #[test]
    fn arrivals_stand_in_for_stamps_that_stick_or_jump() {
        let times = [(0.0, 1.0), (0.0, 3.0), (900.0, 4.0), (900.5, 4.9)];
        assert_eq!(steps(false, &times), [2000.0, 1000.0, 500.0].map(Some));
    }
}

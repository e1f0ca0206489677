//! How much of the time a channel is busy.

use std::ops::Range;

/// The share of `window_us` in which at least one of `frames_us` is on the air.
///
/// What a frame takes outside the window is no part of that share, and frames that collide take
/// the channel only once.
pub fn busy_share(frames_us: impl IntoIterator<Item = Range<i64>>, window_us: Range<i64>) -> f64 {
    let mut frames_us = Vec::from_iter(frames_us);
    frames_us.sort_by_key(|frame| frame.start);
    let (mut busy_us, mut counted_until_us) = (0, window_us.start);
    for frame in frames_us {
        let end_us = frame.end.min(window_us.end);
        if end_us > counted_until_us.max(frame.start) {
            busy_us += end_us - counted_until_us.max(frame.start);
            counted_until_us = end_us;
        }
    }
    busy_us as f64 / (window_us.end - window_us.start).max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_in_the_window_counts_and_it_counts_once() {
        assert_eq!(busy_share([10..20, 50..65], 0..100), 0.25);
        assert_eq!(
            busy_share([-90..-10, -5..10, 90..150, 200..300], 0..100),
            0.2
        );
        assert_eq!(busy_share([20..50, 10..40, 15..25], 0..100), 0.4);
        assert_eq!(busy_share([-10..200, 0..100], 0..100), 1.0);
        assert_eq!(busy_share([0..10, 5..6], 0..0), 0.0);
    }
}

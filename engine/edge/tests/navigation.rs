//! Which fixes are believed, and where they put a vehicle.

use proptest::prelude::*;
use spm_edge::gnss::{Detail, Receiver};
use spm_edge::navigation::{Anchor, Doubt, Filter, Measurement, Navigator, State};
use spm_engine::{Angle, Instant};
use spm_geo::Plane;

/// How much of its motion a receiver gives beside its place.
#[derive(Clone, Copy, Debug)]
enum Says {
    Nothing,
    Speed,
    Velocity,
    /// This speed, whatever it does.
    Always(f64),
}

/// East and north: it stands, drives a quarter of a circle between two straights, stands, and reverses.
fn drive(t_s: f64) -> [f64; 2] {
    let ease = |from_s: f64, span_s: f64| {
        let share = ((t_s - from_s) / span_s).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    let along_m = 400.0 * ease(10.0, 50.0) - 12.0 * ease(120.0, 15.0);
    let angle = ((along_m - 100.0) / 60.0).clamp(0.0, std::f64::consts::FRAC_PI_2);
    let after_m = (along_m - 100.0 - 60.0 * angle).max(0.0);
    [
        60.0 * (1.0 - angle.cos()) + after_m,
        along_m.min(100.0) + 60.0 * angle.sin(),
    ]
}

fn fix(t_s: f64, says: Says) -> Measurement {
    let [east, north] =
        [0, 1].map(|axis| (drive(t_s + 0.01)[axis] - drive(t_s - 0.01)[axis]) / 0.02);
    let (speed_m_s, course_deg) = match says {
        Says::Nothing => (None, None),
        Says::Speed => (Some(east.hypot(north)), None),
        Says::Velocity => (
            Some(east.hypot(north)),
            Some(east.atan2(north).to_degrees()),
        ),
        Says::Always(speed_m_s) => (Some(speed_m_s), Some(0.0)),
    };
    Measurement {
        time_us: (t_s * 1e6).round() as u64,
        position: drive(t_s),
        detail: Detail {
            speed_m_s,
            course_deg,
            hdop: Some(1.0),
        },
    }
}

fn times_s(rate: u32) -> impl Iterator<Item = f64> {
    (0..150 * rate).map(move |count| f64::from(count) / f64::from(rate))
}

fn distance_m(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Drift of 1.5 m on each axis, which forgets in 30 s.
struct Drift([f64; 2], u64);

impl Drift {
    fn spoil(&mut self, mut fix: Measurement, rate: u32) -> Measurement {
        let share = 1.0 / 30.0 / f64::from(rate);
        for (drift, position) in self.0.iter_mut().zip(&mut fix.position) {
            self.1 = xxhash_rust::xxh64::xxh64(&self.1.to_le_bytes(), 0);
            let even = self.1 as f64 / u64::MAX as f64 - 0.5;
            *drift += even * 1.5 * (24.0 * share).sqrt() - *drift * share;
            *position += *drift;
        }
        fix
    }
}

#[test]
fn a_clean_track_passes_unchanged_at_any_rate() {
    for says in [Says::Nothing, Says::Speed, Says::Velocity] {
        for rate in [1, 2, 5, 10] {
            let mut filter = Filter::default();
            for t_s in times_s(rate) {
                let estimate = filter.take(fix(t_s, says)).unwrap();
                let got = (estimate.position, estimate.heading_deg);
                assert_eq!(got, (drive(t_s), None), "{says:?}, {rate} Hz, {t_s} s");
            }
        }
    }
}

#[test]
fn a_speed_that_is_made_up_neither_holds_a_vehicle_back_nor_moves_it() {
    for says in [Says::Always(0.0), Says::Always(5.0)] {
        for rate in [1, 10] {
            let mut filter = Filter::default();
            for t_s in times_s(rate) {
                let position = filter.take(fix(t_s, says)).unwrap().position;
                let error_m = distance_m(position, drive(t_s));
                assert!(error_m < 4.0, "{says:?}, {rate} Hz, {t_s} s: {error_m}");
            }
        }
    }
}

#[test]
fn a_drifting_receiver_stands_still_at_a_halt_and_keeps_its_heading_in_reverse() {
    // With no course, a metre or two of drift in the 12 m of reversing turns the hull.
    for (says, most_deg) in [(Says::Velocity, [5.0, 5.0]), (Says::Speed, [15.0, 25.0])] {
        for (rate, seed) in [1, 5, 10]
            .into_iter()
            .flat_map(|it| (0..10).map(move |seed| (it, seed)))
        {
            let (mut filter, mut drift) = (Filter::default(), Drift([0.0; 2], seed));
            let mut take = |t_s| (t_s, filter.take(drift.spoil(fix(t_s, says), rate)).unwrap());
            let all: Vec<_> = times_s(rate).map(&mut take).collect();
            let case = format!("{says:?}, {rate} Hz, seed {seed}");
            assert!(
                all.iter()
                    .all(|(t_s, it)| distance_m(it.position, drive(*t_s)) < 8.0),
                "{case}"
            );
            let halted: Vec<_> = all
                .iter()
                .filter(|it| (61.0..120.0).contains(&it.0))
                .collect();
            assert!(
                halted
                    .iter()
                    .all(|it| distance_m(it.1.position, halted[0].1.position) < 1e-6),
                "{case}"
            );
            for ((t_s, estimate), most_deg) in
                [halted[0], all.last().unwrap()].into_iter().zip(most_deg)
            {
                let error_deg = (estimate.heading_deg.unwrap() - 90.0).abs();
                assert!(error_deg < most_deg, "{case}, {t_s} s: {error_deg}");
            }
        }
    }
}

#[test]
fn a_halt_is_held_by_positions_alone() {
    for (rate, seed) in [1, 5]
        .into_iter()
        .flat_map(|it| (0..10).map(move |seed| (it, seed)))
    {
        let (mut filter, mut drift) = (Filter::default(), Drift([0.0; 2], seed));
        let mut take = |t_s| {
            (
                t_s,
                filter
                    .take(drift.spoil(fix(t_s, Says::Nothing), rate))
                    .unwrap(),
            )
        };
        let halted: Vec<_> = times_s(rate)
            .map(&mut take)
            .filter(|it| (70.0..120.0).contains(&it.0))
            .collect();
        let path_m: f64 = halted
            .windows(2)
            .map(|it| distance_m(it[0].1.position, it[1].1.position))
            .sum();
        // The fixes themselves wander over 20 m.
        assert!(path_m < 3.0, "{rate} Hz, seed {seed}: {path_m}");
    }
}

#[test]
fn wild_and_poor_fixes_are_doubted_and_the_next_sound_one_is_not() {
    for says in [Says::Nothing, Says::Velocity] {
        let mut filter = Filter::default();
        for t_s in times_s(1) {
            let mut fix = fix(t_s, says);
            let (off_m, hdop, doubt) = match t_s as u32 {
                30 | 80 => (20.0, 1.0, Some(Doubt::Wild)),
                40..=42 => (120.0, 1.0, Some(Doubt::Wild)),
                90 => (5.0, 25.0, Some(Doubt::Poor)),
                _ => (0.0, 1.0, None),
            };
            (fix.position[1], fix.detail.hdop) = (fix.position[1] + off_m, Some(hdop));
            let position = filter.take(fix).map(|it| it.position);
            assert_eq!(
                position,
                doubt.map_or(Ok(drive(t_s)), Err),
                "{says:?}, {t_s} s"
            );
        }
    }
}

#[test]
fn the_receivers_speed_exposes_a_wild_fix_just_after_an_outage() {
    let mut filter = Filter::default();
    for t_s in times_s(2).filter(|it| !(20.0..24.0).contains(it)) {
        let mut fix = fix(t_s, Says::Speed);
        let is_wild = [24.0, 25.0].contains(&t_s);
        fix.position[0] += if is_wild { 70.0 } else { 0.0 };
        assert_eq!(filter.take(fix).is_err(), is_wild, "{t_s} s");
    }
}

#[test]
fn fixes_that_stay_far_off_or_poor_are_believed_after_ten_seconds() {
    for (off_m, hdop) in [(5000.0, 1.0), (0.0, 50.0)] {
        let mut filter = Filter::default();
        for t_s in times_s(1) {
            let mut fix = fix(t_s, Says::Velocity);
            if t_s >= 30.0 {
                (fix.position[0], fix.detail.hdop) = (fix.position[0] + off_m, Some(hdop));
            }
            assert_eq!(
                filter.take(fix).is_err(),
                (30.0..40.0).contains(&t_s),
                "{t_s} s"
            );
        }
    }
}

#[test]
fn a_vehicle_coasts_through_an_outage_for_ten_seconds() {
    let anchor = Anchor {
        plane: Plane::new("45,7".parse().unwrap()),
        point: [0.0; 2],
    };
    let (mut receiver, mut navigator) = (Receiver::default(), Navigator::new(anchor, Angle::ZERO));
    assert_eq!(navigator.state(Instant(0)), State::Lost);
    let mut coasted = Vec::new();
    for second in 0..30 {
        let now = Instant(second * 1_000_000);
        // A hundredth of a minute is 18.52 m.
        let body =
            format!("GPRMC,1200{second:02},A,4500.{second:02},N,00700.0,E,36.0,0.0,010125,,,A");
        let text = format!(
            "${body}*{:02X}",
            body.bytes().fold(0, |sum, byte| sum ^ byte)
        );
        for byte in text.bytes().filter(|_| second <= 5) {
            for observation in receiver.handle_byte(now, byte) {
                navigator.sample(&observation).unwrap();
            }
        }
        coasted.extend(navigator.coast(now));
        let expected = match second {
            ..=6 => State::Fix,
            7..=16 => State::Coasting,
            _ => State::Lost,
        };
        assert_eq!(navigator.state(now), expected, "{second} s");
    }
    assert_eq!(coasted.len(), 10);
    for (second, (at, sample)) in (6..).zip(coasted) {
        assert_eq!(at, Instant(second * 1_000_000));
        let north_m = f64::from(sample.position.north.to_bits()) / spm_edge::units::BITS_PER_METER;
        assert!((north_m - 18.52 * second as f64).abs() < 0.2, "{north_m}");
    }
}

proptest! {
    #[test]
    fn no_run_of_fixes_gives_a_place_that_is_far_from_its_fix(
        fixes in prop::collection::vec(
            (-1i64..4_000_000, -9.0..9.0f64, prop::option::of(0.0..1e6f64), prop::option::of(0.0..1e6f64), any::<bool>()),
            0..80,
        ),
    ) {
        let (mut filter, mut time_us, mut east_m) = (Filter::default(), 100u64, 0.0);
        for (step_us, step_m, speed_m_s, course_deg, is_slow) in fixes {
            (time_us, east_m) = (time_us.saturating_add_signed(step_us), east_m + step_m);
            let speed_m_s = speed_m_s.map(|it| if is_slow { it / 1e6 } else { it });
            let (position, detail) = ([east_m, 0.0], Detail { speed_m_s, course_deg, hdop: None });
            if let Ok(estimate) = filter.take(Measurement { time_us, position, detail }) {
                prop_assert!(distance_m(estimate.position, position) <= 10.001);
                prop_assert!(estimate.heading_deg.is_none_or(f64::is_finite));
            }
        }
    }
}

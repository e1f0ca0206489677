//! A receiver's sentences, pulses and time.

use proptest::prelude::*;
use spm_edge::gnss::{Decoder, Fix, Receiver, Steadier};
use spm_engine::{Angle, Instant};

/// 2025-01-01 00:00:00 UTC.
const NEW_YEAR_MS: u64 = 1_419_724_818_000;

fn ms(milliseconds: u64) -> Instant {
    Instant(milliseconds * 1000)
}

fn sentence(body: &str) -> Vec<u8> {
    let sum = body.bytes().fold(0, |sum, byte| sum ^ byte);
    format!("${body}*{sum:02X}").into()
}

fn rmc(time: &str, date: &str) -> String {
    format!("GNRMC,{time},A,2730.0,S,15315.0,W,9.0,45.0,{date},,,A")
}

/// GPS milliseconds, latitude and longitude.
fn fixes(bytes: &[u8]) -> Vec<(u64, f64, f64)> {
    let mut decoder = Decoder::default();
    let fixes = bytes.iter().filter_map(|&byte| decoder.push(byte)?.fix());
    let brief = fixes.map(|it| {
        (
            it.gps_us / 1000,
            it.place.latitude_deg,
            it.place.longitude_deg,
        )
    });
    brief.collect()
}

/// When the sentence's fix was taken.
fn tell(receiver: &mut Receiver, arrival_ms: u64, body: &str) -> Option<Instant> {
    let mut bytes = sentence(body).into_iter();
    bytes.find_map(|byte| Some(receiver.handle_byte(ms(arrival_ms), byte).first()?.taken))
}

#[test]
fn fixes_are_found_among_noise_lost_fixes_and_long_sentences_across_midnight() {
    let zeros = "0".repeat(30);
    let long = format!("GNGGA,000000.50,2745.{zeros},N,00330.{zeros},E,4,07,1.3,50.6,M,39.2,M,,");
    let mut damaged = sentence(&rmc("000002", "010125"));
    damaged[18] ^= 1;
    let bytes = [
        b"\xb5\x62$\x01$GP".to_vec(),
        sentence("GPRMC,,V,,,,,,,,,,N"),
        sentence("GPRMC,235958,V,1000.0,N,01000.0,E,0,0,311224,,,N"),
        sentence(&rmc("235959", "311224")),
        sentence("GNGGA,235959,2730.0,S,15315.0,W,1,07,1.3,50.6,M,39.2,M,,"),
        b"\r\n\xff".to_vec(),
        sentence(&long),
        sentence("GNGGA,000001,2730.0,S,15315.0,W,0,07,1.3,50.6,M,39.2,M,,"),
        damaged,
    ];
    let expected = [
        (NEW_YEAR_MS - 1000, -27.5, -153.25),
        (NEW_YEAR_MS + 500, 27.75, 3.5),
    ];
    assert_eq!(fixes(&bytes.concat()), expected);
}

#[test]
fn gps_time_runs_evenly_through_leap_seconds_leap_days_and_week_rollovers() {
    for (time, date, gps_s) in [
        ("235947", "210899", 1024 * 604_800),
        ("235942", "060419", 2048 * 604_800),
        ("235959", "311216", 1_167_264_016),
        ("235960", "311216", 1_167_264_017),
        ("000000", "010117", 1_167_264_018),
        ("000000", "290224", NEW_YEAR_MS / 1000 - 307 * 86_400),
    ] {
        assert_eq!(
            fixes(&sentence(&rmc(time, date)))[0].0,
            gps_s * 1000,
            "{date}"
        );
    }
}

#[test]
fn impossible_field_gives_no_fix_though_its_checksum_holds() {
    for (good, bad) in [
        ("120000", "240000"),
        ("120000", "120060"),
        ("120000", "1200"),
        ("010125", "290225"),
        ("010125", "011325"),
        ("010125", "000125"),
        ("010125", "010180"),
        ("2730.0", "2760.0"),
        ("2730.0", "9130.0"),
        ("2730.0", "-2730"),
        (",S,", ",E,"),
        (",,,A", ",,,N"),
        (",,,A", ",,,E"),
        (",,,A", ",,,M"),
        (",,,A", ",,,S"),
        ("GNRMC", "PGRMC"),
    ] {
        let body = rmc("120000", "010125").replace(good, bad);
        assert_eq!(fixes(&sentence(&body)), [], "{body}");
    }
}

/// The time in milliseconds, speed in knots and HDOP of each fix that a receiver gives for these.
fn observed(bodies: &[String]) -> Vec<(u64, Option<f64>, Option<f64>)> {
    let mut receiver = Receiver::default();
    let bytes = bodies.iter().flat_map(|it| sentence(it));
    let fixes = bytes.flat_map(|byte| receiver.handle_byte(ms(0), byte));
    let brief = |it: Fix| {
        let knots = it.detail.speed_m_s.map(|it| (it * 3600.0 / 1852.0).round());
        (it.gps_us / 1000 - NEW_YEAR_MS, knots, it.detail.hdop)
    };
    fixes.map(|it| brief(it.fix)).collect()
}

#[test]
fn rmc_and_gga_of_one_moment_make_one_fix_and_either_can_void_it() {
    let rmc = |second| rmc(&format!("00000{second}"), "010125");
    let gga = |second, quality| {
        format!("GNGGA,00000{second},2730.0,S,15315.0,W,{quality},07,1.5,50.6,M,39.2,M,,")
    };
    let bodies = [
        [rmc(0), gga(0, 1)],
        [rmc(1), gga(1, 1)],
        [gga(2, 4), rmc(2)],
        [rmc(3), gga(3, 6)],
        [gga(4, 8), rmc(4)],
        [rmc(5).replace(",A,", ",V,"), gga(5, 1)],
        // The receiver stops sending GGA, and no fix is lost for that.
        [rmc(6), rmc(7)],
    ];
    let (alone, both) = (|it| (it, Some(9.0), None), |it| (it, Some(9.0), Some(1.5)));
    let expected = [alone(0), both(1000), both(2000), alone(6000), alone(7000)];
    assert_eq!(observed(bodies.as_flattened()), expected);
}

#[test]
fn a_receiver_that_has_missed_one_rollover_or_two_still_gives_the_true_time() {
    for date in ["010125", "180505", "021085"] {
        assert_eq!(observed(&[rmc("000003", date)])[0].0, 3000, "{date}");
    }
}

#[test]
fn heading_comes_from_hdt_or_ths_and_never_from_the_course_and_goes_stale() {
    let mut receiver = Receiver::default();
    for (body, degrees) in [
        (rmc("120000", "010125").as_str(), None),
        ("GPHDT,270.000,T", Some(270)),
        ("GNTHS,12.0,V", None),
        ("GNTHS,12.0,A", Some(12)),
        ("GPHDT,,T", None),
        ("GPHDT,360.1,T", None),
        ("HCHDM,80.0,M", None),
        ("HEHDT,360.0,T", Some(0)),
    ] {
        tell(&mut receiver, 0, body);
        assert_eq!(
            receiver.heading(ms(1000)),
            degrees.map(Angle::from_degrees),
            "{body}"
        );
    }
    assert_eq!(receiver.heading(ms(2000)), None);
}

#[test]
fn pulses_time_a_fix_even_if_its_sentence_comes_after_the_next_or_a_false_one() {
    let mut receiver = Receiver::default();
    let mut taken = |pulses_ms: &[u64], arrival_ms, time| {
        pulses_ms
            .iter()
            .for_each(|&at| receiver.handle_pulse(ms(at)));
        tell(&mut receiver, arrival_ms, &rmc(time, "010125"))
            .unwrap()
            .0
            / 1000
    };
    assert_eq!(
        taken(&[1300], 1500, "120001"),
        1500,
        "one pulse could be noise"
    );
    assert_eq!(taken(&[2300], 2500, "120002"), 2300);
    assert_eq!(taken(&[3300], 3400, "120002.9"), 3200);
    assert_eq!(taken(&[4300, 4410], 4500, "120004"), 4300);
    assert_eq!(
        taken(&[5300, 6300], 6450, "120005"),
        5300,
        "over a second late"
    );
    assert_eq!(
        taken(&[], 20_500, "120020"),
        20_500,
        "the pulses have stopped"
    );
}

#[test]
fn late_sentence_does_not_move_the_clock_but_a_step_does() {
    let mut steadier = Steadier::default();
    let mut taken = |arrival_ms, gps_s: u64| steadier.taken_at(ms(arrival_ms), gps_s * 1_000_000);
    assert_eq!(taken(1050, 501), ms(1050));
    assert_eq!(taken(2400, 502), ms(2050));
    assert_eq!(taken(3020, 503), ms(3020));
    assert_eq!(taken(4100, 404), ms(4100));
}

proptest! {
    #[test]
    fn good_sentence_is_read_after_any_other(
        body in "(GNRMC|GPGGA|GPHDT|G|)(,([0-9]{0,8}(\\.[0-9]{0,12})?|[ANSEWT*.]|)){0,16}",
    ) {
        let (first, last) = (rmc("000000", "060180"), rmc("000000.001", "010125"));
        let bytes = [first, body, last].map(|body| sentence(&body)).concat();
        prop_assert_eq!(fixes(&bytes).pop(), Some((NEW_YEAR_MS + 1, -27.5, -153.25)));
    }
}

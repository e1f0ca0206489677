//! What loggers write. Unless a test says otherwise, each file goes north at 10 m/s for 20 s.

use std::path::Path;

use spm::crew::drive::Drive;

use crate::drive_files::{assert_same, nmea, read};
use crate::rig::{Folder, Output};

fn case(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/system/cases/drives");
    std::fs::read(folder.join(name)).unwrap()
}

fn run(bytes: impl AsRef<[u8]>) -> Output {
    let folder = Folder::with_scenario(2, "");
    std::fs::write(folder.path("d"), bytes).unwrap();
    folder.spm("run small.toml --duration 1s --relocate --track d d")
}

/// A file with a row for each second, from that and the latitude.
fn file(header: &str, row: impl Fn(u32, f64) -> String) -> String {
    let rows = (0..=20).map(|it| row(it, 45.0 + f64::from(it) * 8.9983e-5) + "\n");
    format!("{header}\n{}", String::from_iter(rows))
}

/// The time of day, which passes midnight after ten seconds.
fn hhmmss(second: u32) -> u32 {
    if second < 10 {
        235_950 + second
    } else {
        second - 10
    }
}

/// A log of sentences in which `TIME` and `PLACE` are filled in.
fn log(sentence: impl Fn(u32) -> &'static str) -> String {
    file("", |second, lat| {
        let place = format!("45{:08.5},N,01000.0,E", (lat - 45.0) * 60.0);
        let body = sentence(second).replace("TIME", &format!("1430{second:02}"));
        nmea(&[&body.replace("PLACE", &place)])
    })
}

#[track_caller]
fn assert_goes_north(bytes: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let drive = read(bytes).unwrap_or_else(|cause| panic!("{cause}\n{text}"));
    for t_s in (0..=20).map(f64::from) {
        let ([east_m, north_m], _) = drive.at(t_s);
        assert!(
            east_m.hypot(north_m - 10.0 * t_s) < 0.3,
            "{north_m} at {t_s} s\n{text}"
        );
    }
}

#[track_caller]
fn assert_warns_once(bytes: impl AsRef<[u8]>, words: &str) {
    let Output { code, stderr, .. } = run(bytes);
    assert_eq!(
        (code, stderr.matches("warning").count()),
        (0, 1),
        "{stderr}"
    );
    assert!(stderr.contains(words), "{stderr}");
}

#[test]
fn sound_files_of_odd_loggers_are_read_with_no_warning() {
    for name in [
        "hhmmss",
        "hemisphere-header",
        "short-rows",
        "latin1",
        "nul-padding",
    ] {
        let bytes = case(&format!("{name}.csv"));
        assert_goes_north(&bytes);
        assert_eq!(run(bytes).stderr, "", "{name}");
    }
}

#[test]
fn what_is_left_out_is_counted_once_with_its_cause() {
    for (name, words) in [
        (
            "no-fix-column.csv",
            "marked as having no fix, left out: 4 (first on line 10)",
        ),
        (
            "cut-last-row.csv",
            "cut-off last row, left out: 1 (first on line 23)",
        ),
        (
            "early-pairs.nmea",
            "out of order, left out: 6 (first on line 5)",
        ),
        (
            "rollover-forward.nmea",
            "date alone, taken out: 1 (first on line 6)",
        ),
    ] {
        assert_goes_north(case(name));
        assert_warns_once(case(name), words);
    }
    let totalled = file("t,lat,lon", |t, lat| format!("{t},{lat},10")) + "Total,945,210\n";
    assert_warns_once(&totalled, "rows of words, left out: 1 (first on line 23)");
    assert_warns_once(totalled.replace("Total", ""), "no time, left out: 1");
    assert_warns_once("t,x,y\n0,5,5\n9,5,5\n", "never moves");
}

#[test]
fn file_in_which_the_vehicle_would_stand_by_mistake_is_refused() {
    let one_sound = log(|_| "GPGGA,TIME,PLACE,1,08")
        .replace('*', ",")
        .replacen(",08,", ",08*", 1);
    for (bytes, cause) in [
        (case("frozen-time.gpx"), "all points have one time"),
        (case("no-checksum.nmea"), "d has no checksums"),
        (
            log(|_| "GPGGA,143000,PLACE,1,08").into(),
            "all points have one time",
        ),
        (
            one_sound.into(),
            "never move: sentences with no checksum, left out: 20",
        ),
        (
            log(|_| "GPGGA,,PLACE,1,08").into(),
            "time, date or position cannot be read",
        ),
        (
            file("t,lat,lon", |_, lat| format!("7,{lat},10")).into(),
            "all points have one time",
        ),
        (
            file("t,lat,lon", |t, _| format!("{t},0,0")).into(),
            "no fix, left out: 21",
        ),
        (
            file("t,x,y", |t, lat| format!("{t},10,{lat}")).into(),
            "look like degrees",
        ),
        (
            file("time,lat,lon", |t, lat| format!("{t}000,{lat},10")).into(),
            "time_ms",
        ),
        (
            b"\x1f\x8b\x08\0\0\0".into(),
            "is not NMEA, a capture or text",
        ),
        (
            b"t,x,y\n0,0,0\n1,5\xa0000,0\n".into(),
            "line 3: x is `5\u{fffd}000`",
        ),
    ] {
        let refusal = read(bytes).unwrap_err();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    run(case("frozen-time.gpx")).assert_refused(&["one time"]);
}

#[test]
fn every_sentence_with_a_position_gives_fixes() {
    let there_and_back = read(case("gns.nmea")).unwrap();
    assert_eq!(
        [10.0, 20.0].map(|t_s| there_and_back.at(t_s).0[1].round()),
        [100.0, 0.0]
    );
    assert_goes_north(log(|_| "GNGNS,TIME,PLACE,NA,12,0.9,100,47,,,V"));
    assert_goes_north(log(|_| "GPGLL,PLACE,TIME,A,A"));
    assert_goes_north(log(|_| "GPRMC,TIME,A,PLACE,,,,,"));
    for void in [
        "GNGNS,TIME,4500.0,N,01000.0,E,NE,00,,,,,",
        "GPGLL,4500.0,N,01000.0,E,TIME,V,N",
    ] {
        let sound = if void.contains("GLL") {
            "GPGLL,PLACE,TIME,A"
        } else {
            "GPGGA,TIME,PLACE,1,08"
        };
        let text = log(|second| if second == 1 { void } else { sound });
        assert_goes_north(&text);
        assert_warns_once(text, "sentences with no fix, left out: 1");
    }
}

#[test]
fn column_of_fixes_is_understood_in_each_logger_s_words() {
    for (name, good, bad) in [
        ("VALID", "DGPS", "Estimated mode"),
        ("status", "A", "V"),
        ("status", "0", "-1"),
        ("GPS fix", "True", "False"),
        ("fix_type", "3", "1"),
        ("fix_type", "1", "0"),
        ("Fix Quality", "1.0", "6.0"),
    ] {
        assert_goes_north(file(&format!("t,lat,lon,{name}"), |t, lat| match t {
            8..12 => format!("{t},45.001,10,{bad}"),
            _ => format!("{t},{lat},10,{good}"),
        }));
    }
    for (name, cell) in [("fix", "0"), ("mode", "N")] {
        assert_goes_north(file(&format!("t,lat,lon,{name}"), |t, lat| {
            format!("{t},{lat},10,{cell}")
        }));
    }
}

#[test]
fn times_with_no_colons_are_times_of_day_only_where_they_can_be() {
    let times: [fn(u32) -> String; 8] = [
        |t| format!("{:06}.00", hhmmss(t)),
        |t| hhmmss(t).to_string(),
        |t| format!("{}50", hhmmss(t)),
        |t| format!("{}{:06}", 20_240_531 + 70 * u32::from(t >= 10), hhmmss(t)),
        // These are counts: of seconds, of those in the day, and of those in the GPS week.
        |t| (142_950 + t).to_string(),
        |t| (50 + t).to_string(),
        |t| ((86_390 + t) % 86_400).to_string(),
        |t| ((604_790 + t) % 604_800).to_string(),
    ];
    for time in times {
        assert_goes_north(file("time,lat,lon", |t, lat| {
            format!("{},{lat},10", time(t))
        }));
    }
    let duration_s = |text: &str| read(text).as_ref().map(Drive::duration_s).unwrap();
    assert_eq!(duration_s("time_s,x,y\n142959,0,0\n143000,9,0\n"), 41.0);
    assert_eq!(duration_s("time,x,y\n0,0,0\n100,9,0\n200,50,0\n"), 200.0);
    assert_eq!(
        duration_s("date,time,x,y\n310524,80000,0,0\n10624,70000,9,0\n"),
        23.0 * 3600.0
    );
}

#[test]
fn clock_that_is_set_late_or_steps_its_date_does_not_stop_the_drive() {
    let dated = |date: fn(u32) -> &'static str| {
        file("time,lat,lon", |t, lat| {
            format!("{}T14:30:{t:02}Z,{lat},10", date(t))
        })
    };
    assert_goes_north(dated(|t| if t < 15 { "2019-04-06" } else { "1999-08-21" }));
    assert_goes_north(dated(|t| if t == 5 { "2024-06-01" } else { "2024-05-31" }));
    let clean = dated(|_| "2024-05-31");
    for first in [
        "2000-01-01T00:00:07Z,45,10",
        "2024-05-31T14:29:59Z,22.5,114",
    ] {
        assert_same(&clean, clean.replacen('\n', &format!("\n{first}\n"), 1));
    }
    let (header, rows) = clean.split_once('\n').unwrap();
    let newest_first = Vec::from_iter(rows.lines().rev()).join("\n");
    assert_same(&clean, format!("{header}\n{newest_first}\n"));
    let parked = read("t,x,y\n0,0,0\n1,5,0\n86402,9,0\n").unwrap();
    assert_eq!(parked.duration_s(), 86_402.0);
}

#[test]
fn row_of_units_gives_the_units() {
    let drive = read(case("units-row.csv")).unwrap();
    assert_eq!(drive.at(6.0), ([39.0, -21.0], Some(124.3)));
    let clean = "t,x,y\n0,0,0\n2,30.48,0\n";
    assert_same(
        clean,
        "time,x,y,speed\n[ms],(ft),ft,m/s2\n0,0,0\n2000,100,0\n",
    );
    assert_same(clean, b"time (\xb5s),x,y\n0,0,0\n2000000,30.48,0\n");
}

#[test]
fn southern_and_western_places_are_read_in_each_notation() {
    let clean = "t,lat,lon\n0,-33.5,-70.25\n60,-33.515625,-70.25\n";
    for text in [
        "t,LATITUDE N/S,LONGITUDE E/W\n0,33.5S\0\0,070.25W\n60,33.515625S,070.25W\0\n\0\0\0",
        "t,lat,Latitude N/S,lon,Longitude E/W\n0,33.5,S,70.25,W\n60,33.515625,S,70.25,W\n",
        "t,lat,N/S,lon,E/W\n0,3330.0,S,07015.0,W\n60,3330.9375,S,07015.0,W\n",
        "t,lat,lon\n0,33°30'00.0\"S,70°15'W\n60,-33°30.9375',70 15 W\n",
    ] {
        assert_same(clean, text);
    }
}

#[test]
fn remarks_do_not_cost_the_rows_below_them() {
    for remark in ["\"never closed", "\"two\nlines\"", "left, then right"] {
        let row = |t, lat| format!("{t},{lat},10,{}", if t == 2 { remark } else { "" });
        assert_goes_north(file("t,lat,lon,note", row));
    }
}

//! Drives in every format, as people and their loggers save them.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde_json::Value;
use spm::crew::drive::Drive;
use spm_geo::{Place, Plane};

use crate::rig::{Folder, Output, real_data};

const LOCAL: &str = "t_s,east_m,north_m,heading_deg\n0,0,0,350\n1.5,4.25,-2,30\n3,9,-3,\n";
const GEOGRAPHIC: &str = "t_s,lat,lon\n0,-33.5,-70.25\n1,-33.5001,-70.25\n2,-33.5002,-70.2501\n";

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Drive, String> {
    let folder = Folder::new();
    std::fs::write(folder.path("d"), bytes).unwrap();
    Drive::read(folder.path("d"), None).map_err(|error| error.to_string())
}

fn run(text: &str) -> Output {
    let folder = Folder::with_scenario(1, "");
    folder.write("d", text);
    folder.spm("run small.toml --duration 5s --relocate --json --track d")
}

#[track_caller]
pub fn assert_same(clean: &str, variant: impl AsRef<[u8]>) {
    let [clean, variant] = [read(clean), read(variant)].map(Result::unwrap);
    assert_eq!(clean.duration_s(), variant.duration_s());
    for t_s in (0..=(clean.duration_s() * 10.0) as u32).map(|tick| f64::from(tick) / 10.0) {
        assert_eq!(clean.at(t_s), variant.at(t_s), "at {t_s} s");
    }
}

pub fn nmea(bodies: &[&str]) -> String {
    let line = |body: &&str| format!("${body}*{:02X}\r\n", body.bytes().fold(0, |a, b| a ^ b));
    bodies.iter().map(line).collect()
}

#[test]
fn drive_is_interpolated_from_its_first_sample_and_then_stands() {
    let drive = read("t_s,east_m,north_m,heading_deg\n100,5,5,350\n102,15,1,30\n").unwrap();
    assert_eq!(drive.at(-1.0), ([0.0, 0.0], Some(350.0)));
    assert_eq!(drive.at(1.0), ([5.0, -2.0], Some(10.0)));
    assert_eq!(drive.at(9.0), ([10.0, -4.0], Some(30.0)));
}

#[test]
fn table_is_the_same_however_it_is_saved() {
    let german = LOCAL.replace(',', ";").replace('.', ",");
    for variant in [
        &german,
        &LOCAL.replace(',', "\t").to_uppercase(),
        &LOCAL.replace(",\n", ",NaN\n").replace(',', "  "),
        &format!("{LOCAL}# t_s,east_m,north_m,heading_deg\n"),
        &LOCAL.replace('\n', "\r").replace('-', "−"),
        &format!(
            "\u{feff}Drive east, then north\n\n{}",
            LOCAL.replace('\n', "\r\n,,,\r\n")
        ),
        "Y (cm),Time [ms],X,Heading (°)\n0,0,0,-10\n-200,1500,4.25,30\n-300,3000,9,NaN\n",
        "time;x;y;hdg\n23:59:59;1.000;0;350\n0:00:00,5;1.004,25;-2;30\n0:00:02;1.009;-3;\n",
    ] {
        assert_same(LOCAL, variant);
    }
    let wide = format!("\u{feff}{german}");
    assert_same(
        LOCAL,
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(run(LOCAL).json(0)["digest"], run(&german).json(0)["digest"]);
}

#[test]
fn geographic_drive_is_the_same_in_any_form() {
    for times in [
        [
            "2024-05-31T23:59:59Z",
            "2024-06-01T02:00:00+02:00",
            "2024-06-01 00:00:01 UTC",
        ],
        [
            "5/31/2024 11:59:59 PM",
            "6/1/2024 12:00:00 AM",
            "6/1/2024 12:00:01 AM",
        ],
        [
            "01/02/2024 10:00:00.1",
            "01/02/2024 10:00:01.1",
            "01/02/2024 10:00:02.1",
        ],
        ["1717199999100", "1717200000100", "1717200001100"],
    ] {
        let [a, b, c] = times;
        let text = format!(
            "Timestamp,Latitude,N/S,Longitude\n{a},33.5,S,70.25W\n{b},33.5001,S,70.25W\n{c},33.5002,S,70.2501W\n"
        );
        assert_same(GEOGRAPHIC, text);
    }
    let gpx = r#"<gpx version="1.0"><time>2020-01-01T00:00:00Z</time><wpt lat="1" lon="1"/><trk><trkseg>
        <trkpt lat="-33.5" lon="-70.25"><time> 2024-05-31T23:59:59Z </time><course>9</course></trkpt>
        <trkpt lat="-33.6" lon="-70.25"/></trkseg><trkseg>
        <trkpt lon="-70.25" lat="-33.5001"><time>2024-06-01T00:00:00Z</time></trkpt>
        <trkpt lat="-33.5002" lon="-70.2501"><time>2024-06-01T00:00:01Z</time></trkpt>
        </trkseg></trk></gpx>"#;
    assert_same(GEOGRAPHIC, gpx);
    let cut = &gpx[..gpx.len() - 6];
    assert_same(GEOGRAPHIC, cut);
    assert!(run(cut).stderr.contains("cut off before </gpx>, on line 6"));
}

#[test]
fn nmea_passes_midnight_with_or_without_a_date_and_takes_no_course_for_a_heading() {
    for second in [
        "GPGGA,000001,4800.010,N,01100.000,E,1,08",
        "GPRMC,000001,A,4800.010,N,01100.000,E,18,77,010624,,",
    ] {
        let first = nmea(&["GPGGA,235959,4800.000,N,01100.000,E,1,08", "GPHDT,180.0,T"]);
        let bytes = [
            first.as_bytes(),
            b"\xb5b\0$\xff",
            nmea(&[second]).as_bytes(),
        ]
        .concat();
        let drive = read(bytes).unwrap();
        assert_eq!((drive.duration_s(), drive.at(0.0).1), (2.0, Some(180.0)));
        let ([_, north_m], heading_deg) = drive.at(2.0);
        assert!((north_m - 18.53).abs() < 0.01 && heading_deg.is_none());
    }
    let refusal = read(nmea(&["GPRMC,,V,,,,,,,,,,N"])).unwrap_err();
    assert!(refusal.contains("sentences with no fix, left out: 1"));
}

#[test]
fn flaws_are_counted_in_one_warning_and_a_vehicle_waits_out_a_long_gap() {
    let text =
        "t,x,y\n0,0,0\n1,1,0\n1,7,7\n2,NaN,0\n999,7,7\n3,3,0\n4,4,0\n2,7,7\n5,5,0\n7205,25,0\n";
    let stderr = run(text).stderr;
    assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
    for words in [
        "repeated times, left out: 1 (first on line 4)",
        "no fix, left out: 1 (first on line 5)",
        "out of order, left out: 2 (first on line 6)",
        "the longest is 7200 s, from 5 s",
    ] {
        assert!(stderr.contains(words), "{stderr}");
    }
    let drive = read(text).unwrap();
    assert_eq!(
        [2.0, 7195.0, 7200.0].map(|t_s| drive.at(t_s).0[0]),
        [2.0, 5.0, 15.0]
    );
    assert!(!run(LOCAL).stderr.contains("warning"));
}

#[test]
fn doubtful_file_is_refused_with_its_line_and_cause() {
    for (text, cause) in [
        ("t,x,y\n5,0,0\n\n6,inf,0\n", "line 4: x is `inf`"),
        ("t,x,y\n5,0,0\n4,0,0\n", "line 3: time goes back"),
        (
            "t,x,y\n5,0,0\n6,0",
            "cut-off last row, left out: 1 (first on line 3)",
        ),
        ("t,x,y\n5,0,0\n6,0,5,1\n", "line 3: the row has 4 fields"),
        ("t,x,y\ns,yd,yd\n5,0,0\n", "line 2: the unit `yd` of `x`"),
        (
            "t,x_m,y_m\ns,ft,ft\n5,0,0\n",
            "line 2: `x_m` has one unit in its name",
        ),
        (
            "t,x,y\n5,0,0\n6,1e9,0\n",
            "line 3: the position is over 400 km",
        ),
        ("t;x;y\n0;0;0\n90;1,234;0\n", "line 3: the mark in `1,234`"),
        ("t;x;y\n0;0,5;0\n1;1.5;0\n", "line 3: x is `1.5`"),
        (
            "t,x,y\n01/02/2024 23:59:59,0,0\n02/02/2024 00:00:00,0,0\n",
            "line 3: day and month",
        ),
        ("t,x,y\n10:00:00,0,0\n5,0,0\n", "line 3: t is `5`"),
        (
            "t,x,y,entity\n0,0,0,A\n0,5,5,B\n",
            "line 3: `B` follows `A`",
        ),
        (
            "t,lat,lon\n0,4807.038,1131.0\n",
            "line 2: latitude 4807.038",
        ),
        (
            "t,x,y\n0,0,0\n1,900,0\n2,1800,0\n3,2700,0\n",
            "check the units",
        ),
        ("Title\nt,east_yd,north_yd\n", "line 2: no column `east_m`"),
        ("t,x,X,y\n", "`x` and `X`"),
        ("t,x,y\n0,0,0\n#DIV/0!,0,0\n", "line 3: t is `#DIV/0!`"),
        ("<kml></kml>", "not GPX"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_real_drive_loads() {
    let mut count = 0;
    for folder in ["drives", "route", "gpx", "nmea"] {
        for entry in std::fs::read_dir(real_data(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().unwrap() != "jsonl" {
                assert!(
                    Drive::read(&path, None).unwrap().duration_s() > 3.0,
                    "{path:?}"
                );
                count += 1;
            }
        }
    }
    assert!(count >= 25);
    let car = Drive::read(real_data("gpx").join("etrex20x-visnjan-car.gpx"), None);
    assert_eq!(car.unwrap().duration_s(), 514.0);
    let pdu = Drive::read(real_data("dis").join("tank-with-parts-v6.raw"), None);
    assert!(
        pdu.unwrap_err()
            .to_string()
            .contains("a single datagram of DIS")
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_nmea_drives_follow_the_fixes_that_gpsd_finds_but_for_their_drift() {
    // All four stand or crawl, and two of them drift by 5 m. The decoder's test has the fixes exactly.
    for (name, drift_m) in [
        ("bt451", 1.0),
        ("nmea-rtk", 5.5),
        ("telit-he910", 5.0),
        ("ublox-zed-f9r", 0.6),
    ] {
        let path = |end: &str| real_data("nmea").join(format!("gpsd-{name}.{end}"));
        let text = std::fs::read_to_string(path("expected.jsonl")).unwrap();
        let mut fixes = BTreeMap::new();
        for (utc, place) in text.lines().filter_map(gpsd_fix) {
            // gpsd reports times that go back, which a drive leaves out.
            if fixes.last_key_value().is_none_or(|(&last, _)| last <= utc) {
                fixes.insert(utc, place);
            }
        }
        assert!(fixes.len() >= 7, "{name}");
        let drive = Drive::read(path("log"), None).unwrap();
        // gpsd leaves out some first fixes, so both are counted from their last.
        let (&end, &place) = fixes.last_key_value().unwrap();
        let (plane, (last, _)) = (Plane::new(place), drive.at(drive.duration_s()));
        for (&utc, &place) in &fixes {
            let (point, _) = drive.at(drive.duration_s() - (end - utc).as_seconds_f64());
            let wanted = plane.to_local(place);
            let [east_m, north_m] = [0, 1].map(|axis| point[axis] - last[axis] - wanted[axis]);
            assert!(
                east_m.hypot(north_m) < drift_m,
                "{name}: {utc}: {east_m} {north_m}"
            );
            let is_held = (point[0] - last[0]).hypot(point[1] - last[1]) < 0.5;
            assert!(is_held || name != "telit-he910", "parked, at {utc}");
        }
    }
}

fn gpsd_fix(line: &str) -> Option<(DateTime<Utc>, Place)> {
    let fix: Value = serde_json::from_str(line).unwrap();
    let place = Place::new(fix["lat"].as_f64()?, fix["lon"].as_f64()?)?;
    Some((fix["time"].as_str()?.parse().unwrap(), place))
}

//! A lone vehicle with a GPS receiver, and real receivers' logs.

use std::collections::BTreeMap;
use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use serde_json::Value;
use serialport::{SerialPort, TTYPort};
use spm_base::time;
use spm_edge::gnss::Decoder;

use crate::rig::Field;

/// 23:59:55 UTC on 31 December 2024, when GPS time was 18 s ahead.
const FIRST_FIX: (&str, u64) = ("2024-12-31T23:59:55Z", 1_419_724_813);
/// A minute of latitude at 45 degrees.
const MINUTE_M: f64 = 1852.2;

/// A receiver that leaves 45 S 70 W northwards at 5 m/s, in reverse.
/// Its device lasts as long as the port.
fn receiver() -> (String, TTYPort) {
    let (mut line, device) = TTYPort::pair().unwrap();
    thread::spawn(move || {
        let (began, first) = (
            Instant::now(),
            FIRST_FIX.0.parse::<DateTime<Utc>>().unwrap(),
        );
        for count in 0.. {
            let time = Duration::from_millis(200) * count;
            thread::sleep(time.saturating_sub(began.elapsed()));
            let (clock, date) = (
                (first + time).format("%H%M%S%.3f"),
                (first + time).format("%d%m%y"),
            );
            let minutes = 59.999_999 - 5.0 * time.as_secs_f64() / MINUTE_M;
            let body = format!("GNRMC,{clock},A,44{minutes:.7},S,07000.0,W,9.7,0.0,{date},,,A");
            let sum = body.bytes().fold(0, |sum, byte| sum ^ byte);
            let text = format!("\u{b5}b$\x01${body}*{sum:02X}\r\n$GNHDT,180.0,T*22\r\n");
            line.write_all(text.as_bytes()).ok();
        }
    });
    (device.name().unwrap(), device)
}

/// A11's settled position at `t_s`.
fn position(tracks: &[Vec<String>], t_s: f64) -> [f64; 2] {
    let is_wanted = |row: &&Vec<String>| row[0].parse() == Ok(t_s) && row[1] == "A11";
    let row = tracks.iter().find(is_wanted).unwrap();
    [2, 3].map(|column| row[column].parse().unwrap())
}

#[test]
fn lone_vehicle_takes_time_and_place_from_its_receiver_and_keeps_its_place_over_a_restart() {
    let (field, (device, _port)) = (Field::new(), receiver());
    let command = format!("node platoon --solo --nmea {device} --duration 25s --json");
    let mut node = field.spm(&command);
    node.settles(2.0);
    #[cfg(target_os = "linux")]
    assert_eq!(node.socket_count(), 0);
    node.kill();
    let result = field.agree(&mut [field.spm(&command)]);
    assert!((1..30).contains(&(result["run"].as_u64().unwrap() - FIRST_FIX.1)));
    let tracks = field.export("A11", "tracks");
    let ([east_m, north_m], end) = (position(&tracks, 0.0), position(&tracks, 25.0));
    assert!(
        (end[0] - east_m).abs() < 2.0 && (end[1] - north_m - 125.0).abs() < 4.0,
        "{end:?}"
    );
}

#[test]
fn origin_ties_the_map_to_the_earth_and_the_hull_has_the_receivers_heading() {
    let (field, (device, _port)) = (Field::new(), receiver());
    let command = "node platoon --solo --origin -45,-70.01 --duration 8s --json --nmea";
    let result = field.agree(&mut [field.spm(&format!("{command} {device}?baud=9600"))]);
    let driven_s = (result["run"].as_u64().unwrap() - FIRST_FIX.1) as f64 + 8.0;
    let tracks = field.export("A11", "tracks");
    let [east_m, north_m] = position(&tracks, 8.0);
    let last = tracks.iter().rfind(|row| row[1] == "A11").unwrap();
    let heading_deg: f64 = last[4].parse().unwrap();
    assert!((heading_deg - 180.0).abs() < 3.0, "{heading_deg}");
    assert!(
        (east_m - 788.5).abs() < 2.0 && (north_m - 5.0 * driven_s).abs() < 3.0,
        "{north_m}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_receivers_give_the_fixes_that_gpsd_finds() {
    let logs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/nmea");
    let read = |name: String| std::fs::read(format!("{logs}/{name}")).unwrap();
    let decode = |name: String| {
        let mut decoder = Decoder::default();
        let fixes = read(name)
            .into_iter()
            .filter_map(|byte| decoder.push(byte)?.fix());
        fixes.collect::<Vec<_>>()
    };
    // The counts are of the times that have a valid sentence. gpsd leaves out three of them.
    for (name, count) in [
        ("bt451", 14),
        ("nmea-rtk", 122),
        ("telit-he910", 187),
        ("ublox-zed-f9r", 30),
    ] {
        let fixes = decode(format!("gpsd-{name}.log"));
        let mut expected = BTreeMap::new();
        for line in String::from_utf8(read(format!("gpsd-{name}.expected.jsonl")))
            .unwrap()
            .lines()
        {
            let fix: Value = serde_json::from_str(line).unwrap();
            if let (Some(time), Some(lat), Some(lon)) = (
                fix["time"].as_str(),
                fix["lat"].as_f64(),
                fix["lon"].as_f64(),
            ) {
                expected.insert(time.parse::<DateTime<Utc>>().unwrap(), [lat, lon]);
            }
        }
        assert_eq!(fixes.len(), count, "{name}");
        assert!(expected.len() + 2 >= count);
        for (&utc, [lat, lon]) in &expected {
            let fix = fixes.iter().find(|it| Some(it.gps_us) == time::gps_us(utc));
            let place = fix.unwrap_or_else(|| panic!("{name}: {utc}")).place;
            let error_deg = (place.latitude_deg - lat).hypot(place.longitude_deg - lon);
            assert!(error_deg < 1e-6, "{name}: {utc}");
        }
    }
    assert_eq!(decode("qt-brisbane-drive.nmea".into()).len(), 156);
    assert_eq!(decode("genivi-z205-switzerland.nmea".into()).len(), 226);
}

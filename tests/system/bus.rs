//! `candump`'s logs as drives, and real buses beside gpsd's reading of them.

use std::fmt::Write;

use serde_json::Value;
use spm::crew::drive::Drive;
use spm_base::candump::Line;
use spm_edge::bus::{Bus, Heard};
use spm_engine::Instant;

use crate::rig::{Folder, real_data};

/// Thirty seconds of J1939 positions, northwards at a ten-thousandth of a degree a second.
fn log(line: impl Fn(f64, [u8; 8]) -> String) -> String {
    let each = |second: u32| {
        let degrees = [2_550_000_000 + 1000 * second, 2_170_000_000].map(u32::to_le_bytes);
        line(
            1.7e9 + f64::from(second),
            degrees.as_flattened().try_into().unwrap(),
        )
    };
    (0..=30).map(each).collect()
}

#[test]
fn both_forms_of_log_give_one_drive() {
    let folder = Folder::new();
    let compact = log(|time_s, data| {
        format!(
            "({time_s:.6}) can0 18FEF31C#{}\n({time_s:.6}) can0 123#00\n",
            hex::encode(data)
        )
    });
    let spaced = log(|time_s, data| {
        let bytes = data.map(|it| format!("{it:02X}")).join(" ");
        format!(" ({time_s:.6})  can0  18FEF31C   [8]  {bytes}\r\n")
    });
    for text in [
        format!("# from the van\n{compact}(17"),
        format!("\u{feff}{spaced}"),
    ] {
        folder.write("bus.log", &text);
        let drive = Drive::read(folder.path("bus.log"), None).unwrap();
        let ([east_m, north_m], _) = drive.at(30.0);
        assert_eq!(drive.duration_s(), 30.0);
        assert!(east_m.hypot(north_m - 333.4) < 0.1, "{east_m} {north_m}");
    }
}

#[test]
fn a_log_with_no_times_or_no_positions_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (text, cause) in [
        (
            log(|_, data| format!("can0 18FEF31C#{}\n", hex::encode(data))),
            "log with `candump -L`",
        ),
        (
            log(|time_s, _| format!("({time_s}) can0 0CF00400#FFFFFF6813FFFFFF\n")),
            "with no position",
        ),
    ] {
        folder.write("bus.log", &text);
        folder
            .spm("run gunnery --relocate --track bus.log")
            .assert_refused(&["bus.log", cause]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_bus_gives_the_places_speeds_and_courses_that_gpsd_reports() {
    let read = |name| std::fs::read_to_string(real_data("can").join(name)).unwrap();
    let reports = read("gpsd-nmea2000.expected.jsonl");
    let reports: Vec<Value> = reports
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    let (mut bus, mut count, mut next) = (Bus::default(), 0, 0);
    for frame in read("gpsd-nmea2000.candump.log")
        .lines()
        .filter_map(Line::parse)
    {
        let now = Instant((frame.time_s.unwrap() * 1e6) as u64);
        let Some(Heard::Fix(it)) = bus.handle_frame(now, frame.extended_id.unwrap(), &frame.data)
        else {
            continue;
        };
        // gpsd reports no place until it has a mode, which takes the first second.
        let (Some(_), Some(speed_m_s)) = (it.fix.detail.hdop, it.fix.detail.speed_m_s) else {
            continue;
        };
        let is_same = |report: &Value| {
            let is = |key: &str, value: f64, most: f64| {
                report[key]
                    .as_f64()
                    .is_some_and(|it| (it - value).abs() < most)
            };
            is("lat", it.fix.place.latitude_deg, 1e-9)
                && is("lon", it.fix.place.longitude_deg, 1e-9)
                && is("speed", speed_m_s, 1e-3)
                && is("track", it.fix.detail.course_deg.unwrap(), 1e-3)
        };
        // gpsd also reports after each other message, so its reports are these and some more, in order.
        let found = reports[next..].iter().take(40).position(is_same);
        next += found
            .unwrap_or_else(|| panic!("{it:?} is not among {:?}", &reports[next..next + 3]))
            + 1;
        count += 1;
    }
    assert!(
        count > 1950 && reports.len() - next < 10,
        "{count} fixes, to report {next}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_moored_boat_stays_put_and_one_with_two_receivers_sails_smoothly() {
    let moored = Drive::read(real_data("can").join("gpsd-nmea2000.candump.log"), None).unwrap();
    assert!(moored.duration_s() > 200.0);
    let ([from, to], folder) = ([20.0, 200.0].map(|it| moored.at(it).0), Folder::new());
    assert!(
        (from[0] - to[0]).hypot(from[1] - to[1]) < 1.0,
        "{from:?} {to:?}"
    );

    // canboat's form is: time, priority, group, source, destination, length, bytes.
    let mut log = String::new();
    let text = std::fs::read_to_string(real_data("can").join("canboat-figure8.raw")).unwrap();
    for cells in text
        .lines()
        .skip(1)
        .map(|it| it.split(',').collect::<Vec<_>>())
    {
        let time: chrono::DateTime<chrono::Utc> = cells[0].parse().unwrap();
        let [group, source] = [2, 3].map(|it| cells[it].parse::<u32>().unwrap());
        let (time_s, id) = (time.timestamp_millis() as f64 / 1e3, group << 8 | source);
        writeln!(log, "({time_s:.3}) can0 {id:08X}#{}", cells[6..].concat()).unwrap();
    }
    folder.write("eight.log", &log);
    let drive = Drive::read(folder.path("eight.log"), None).unwrap();
    let places: Vec<_> = (0..drive.duration_s() as u32 * 10)
        .map(|it| drive.at(f64::from(it) / 10.0).0)
        .collect();
    let steps_m: Vec<_> = places
        .windows(2)
        .map(|it| (it[0][0] - it[1][0]).hypot(it[0][1] - it[1][1]))
        .collect();
    let (sailed_m, longest_m) = (
        steps_m.iter().sum::<f64>(),
        steps_m.iter().copied().fold(0.0, f64::max),
    );
    assert!(
        sailed_m > 200.0 && longest_m < 1.0,
        "{sailed_m} m, with a step of {longest_m}"
    );
}

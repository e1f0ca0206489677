//! A lone vehicle that listens to its bus.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::rig::Field;

/// J1939 from a vehicle that leaves 45 N 7 E northwards at 5 m/s. After 6 s it loses its fix and
/// turns right, on a circle of 25 m.
fn frames(time_s: f64) -> String {
    let latitude = 2_550_000_000 + (5.0 * time_s / 111_132.0 * 1e7) as u32;
    let place = format!(
        "can0 18FEF31C#{}80925781\n",
        hex::encode(latitude.to_le_bytes())
    );
    let (yaw, place) = match time_s < 6.0 {
        true => ("717D", place),
        false => ("0A77", String::new()),
    };
    format!("{place}can0 0CF0090B#FFFFFF{yaw}FFFFFF\ncan0 18FEF100#FF0012FFFFFFFFFF\n")
}

#[test]
fn a_vehicle_follows_its_bus_and_goes_round_a_bend_on_its_odometry() {
    let field = Field::new();
    let pipe = field.path("bus");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let mut node = field.spm("node gunnery --solo --can bus --origin 45,7 --duration 20s --json");
    thread::spawn(move || {
        let (mut line, began) = (File::create(pipe).unwrap(), Instant::now());
        while line
            .write_all(frames(began.elapsed().as_secs_f64()).as_bytes())
            .is_ok()
        {
            thread::sleep(Duration::from_millis(100));
        }
    });
    node.says("coasting");
    field.agree(&mut [node]);
    let tracks = field.export("A11", "tracks");
    let own = tracks.iter().filter(|row| row[1] == "A11");
    let places: Vec<[f64; 2]> = own
        .map(|row| [2, 3].map(|it| row[it].parse().unwrap()))
        .collect();
    assert!(
        places[100..].iter().any(|it| it[0] > 40.0),
        "it never came round"
    );
    for [east_m, north_m] in &places[100..] {
        let radius_m = (east_m - 25.0).hypot(north_m - 30.0);
        assert!((radius_m - 25.0).abs() < 6.0, "{east_m}, {north_m}");
    }
}

#[test]
fn a_bus_that_is_not_there_is_named() {
    let field = Field::new();
    let mut node = field.spm("node gunnery --solo --can nosuchcan9");
    node.says("nosuchcan9").exits(2);
}

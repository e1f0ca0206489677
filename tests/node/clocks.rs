//! Nodes whose receivers give tomorrow's date.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use chrono::{TimeDelta, Utc};
use serde_json::Value;
use serialport::{SerialPort, TTYPort};
use spm_base::time::{self, SECOND_US};

use crate::rig::Field;

const FAR_AHEAD: &str = "so far ahead that any other start replaces it";

/// A receiver that stands still, and is a day ahead until it is put right.
struct Receiver {
    device: TTYPort,
    is_ahead: Arc<AtomicBool>,
}

impl Receiver {
    fn new() -> Self {
        let (mut line, device) = TTYPort::pair().unwrap();
        let is_ahead = Arc::new(AtomicBool::new(true));
        let shared = Arc::downgrade(&is_ahead);
        thread::spawn(move || {
            while let Some(is_ahead) = shared.upgrade().map(|it| it.load(Ordering::Relaxed)) {
                let now = Utc::now() + TimeDelta::days(is_ahead.into());
                let (clock, date) = (now.format("%H%M%S%.3f"), now.format("%d%m%y"));
                let body = format!("GNRMC,{clock},A,4500.0,N,03000.0,W,0.0,0.0,{date},,,A");
                let sum = body.bytes().fold(0, |sum, byte| sum ^ byte);
                line.write_all(format!("${body}*{sum:02X}\r\n").as_bytes())
                    .ok();
                thread::sleep(Duration::from_millis(200));
            }
        });
        Self { device, is_ahead }
    }

    fn option(&self) -> String {
        format!("--nmea {}", self.device.name().unwrap())
    }

    fn put_right(&self) {
        self.is_ahead.store(false, Ordering::Relaxed);
    }
}

#[track_caller]
fn assert_of_today(result: &Value) {
    let now_s = time::gps_us(Utc::now()).unwrap() / SECOND_US;
    assert!(result["run"].as_u64().unwrap() <= now_s, "{result}");
}

#[test]
fn fleet_runs_without_the_node_that_started_tomorrow_which_joins_once_its_clock_is_right() {
    let (field, receiver) = (Field::new(), Receiver::new());
    let mut wrong = field.node(0, &receiver.option());
    let mut sound = field.node(1, "--duration 60s");
    sound.says("heard A11, which is not in this exercise: its clock is");
    wrong.types("start").says("roster A11, keepers A11");
    // A11 is the scenario's first keeper, but could never vote in a run of today.
    sound.types("start").says("roster A12, keepers A12");
    sound.settles(0.0);
    receiver.put_right();
    wrong.says("the last recording is now");
    assert_of_today(&field.agree(&mut [sound, wrong]));
}

#[test]
fn restart_cures_a_fleet_whose_recordings_all_hold_tomorrows_run() {
    let (field, receivers) = (Field::new(), [(); 3].map(|()| Receiver::new()));
    let terms = "--keepers A11,A12,A13 --duration 20s";
    let mut nodes =
        [0, 1, 2].map(|it| field.node(it, &format!("{terms} {}", receivers[it].option())));
    nodes[0].types("start");
    nodes.iter_mut().for_each(|node| _ = node.settles(0.0));
    drop(nodes);
    let mut nodes = [0, 1, 2].map(|index| field.node(index, terms));
    nodes.iter_mut().for_each(|node| _ = node.says(FAR_AHEAD));
    nodes[1].types("restart");
    assert_of_today(&field.agree(&mut nodes));
}

#[test]
fn same_command_with_the_right_time_replaces_the_recorded_run_of_tomorrow() {
    let (field, receiver) = (Field::new(), Receiver::new());
    let starter = "--start now --duration 10s";
    let mut peer = field.node(1, "");
    (field.node(0, &format!("{starter} {}", receiver.option())))
        .settles(0.0)
        .kill();
    let mut again = field.node(0, starter);
    again.says("carrying on");
    peer.says("roster A11 A12");
    assert_of_today(&field.agree(&mut [again, peer]));
}

#[test]
fn node_that_saw_tomorrows_run_to_its_end_takes_a_start_of_today() {
    let (field, receiver) = (Field::new(), Receiver::new());
    let alone = format!(
        "--start now --duration 2s --linger 1s {}",
        receiver.option()
    );
    field.node(0, &alone).exits(0);
    let mut again = field.node(0, "");
    again.says("has ended");
    let starter = field.node(1, "--start now --keepers A11 --duration 5s");
    assert_of_today(&field.agree(&mut [again, starter]));
}

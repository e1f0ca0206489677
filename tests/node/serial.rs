//! Nodes on a pair of pseudo-terminals.

use std::io::{Read, Write};
use std::thread;

use serialport::{SerialPort, TTYPort};

use crate::rig::{Field, NAMES};

/// Carries bytes from one terminal to the other, with noise between frames as from an open squelch.
fn carry(from: &TTYPort, to: &TTYPort) {
    let [mut from, mut to] = [from, to].map(|port| port.try_clone_native().unwrap());
    thread::spawn(move || {
        let mut buffer = [0; 512];
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            let noise: &[u8] = match buffer[..length] {
                [.., 1..=255, 0] => b"\x05\xff\r\n\x00\x13~",
                _ => b"",
            };
            to.write_all(&[&buffer[..length], noise].concat()).ok();
        }
    });
}

#[test]
fn two_nodes_on_a_noisy_line_end_on_one_digest_though_one_is_killed_and_restarted() {
    let field = Field::new();
    let [(near, first), (far, second)] = [(); 2].map(|()| TTYPort::pair().unwrap());
    carry(&near, &far);
    carry(&far, &near);
    std::fs::write(
        field.path("drive.csv"),
        "t_s,east_m,north_m\n0,0,0\n30,150,0\n",
    )
    .unwrap();
    let devices = [&first, &second].map(|port| port.name().unwrap());
    let launch = |index: usize, more: &str| {
        let (name, device) = (NAMES[index], &devices[index]);
        field.spm(&format!(
            "node platoon --link vhf-9600 --as {name} --radio serial://{device}?baud=19200 \
             --key exercise.key --json {more}"
        ))
    };
    let mut keeper = launch(0, "--duration 30s");
    let mut driven = launch(1, "--track drive.csv");
    keeper.says("2 of 4 ready").types("start");
    driven.settles(0.0).kill();
    let mut nodes = [keeper, launch(1, "--track drive.csv")];
    nodes[1].says("carrying on");
    assert_eq!(field.agree(&mut nodes)["settled_s"], 30.0);
    let tracks = field.export("A11", "tracks");
    let east_m = |t_s: f64| {
        let is_wanted = |row: &&Vec<String>| row[0].parse() == Ok(t_s) && row[1] == "A12";
        tracks.iter().find(is_wanted).unwrap()[2]
            .parse::<f64>()
            .unwrap()
    };
    assert!((east_m(30.0) - east_m(0.0) - 150.0).abs() < 3.0);
    drop((first, second));
}

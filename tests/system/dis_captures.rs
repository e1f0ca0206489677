//! Datagrams and captures of other simulators.

use proptest::prelude::*;
use spm::crew::drive::Drive;
use spm_gateways::dis::inbound::{HeardEntity, HeardState, PduCounts, WantedPdu, capture};

use crate::pdus::{Tank, pcap, request};
use crate::rig::{Folder, assert_agreed, number, real_data};

const ORIGIN: &str = "-33.9,151.2";

/// Tank `number` goes east at 4 m/s from 500,-200 for 20 s, during which the hour turns.
fn eastwards(number: u8) -> Vec<(f64, Vec<u8>)> {
    let state = |t_s: f64| {
        let tank = Tank {
            number,
            t_s: 3592.0 + t_s,
            point: [500.0 + 4.0 * t_s, -200.0],
            heading_deg: 90.0,
            speed_m_s: 4.0,
            ..Tank::at(ORIGIN)
        };
        // The network's delay varies, and must not show in the drive.
        (t_s + t_s % 2.0 * 0.7, tank.state())
    };
    [0.0, 5.0, 10.0, 15.0, 20.0].map(state).into()
}

fn state_of(pdu: &[u8]) -> Box<HeardState> {
    match PduCounts::default().read(pdu).remove(0).body {
        WantedPdu::State(state) => state,
        other => panic!("not a state: {other:?}"),
    }
}

/// The Entity State Update that says what an Entity State does.
fn update_of(state: &[u8]) -> Vec<u8> {
    let mut update = [&state[..20], &state[36..88], &state[144..]].concat();
    (update[2], update[9], update[18]) = (67, update.len() as u8, 0);
    update
}

fn folder_with(origin: &str, file: &[u8]) -> Folder {
    let folder = Folder::with_scenario(1, &format!("origin = {origin:?}"));
    std::fs::write(folder.path("d.pcap"), file).unwrap();
    folder
}

/// A11's settled east, north and heading at 13 s.
fn pose_in(folder: &Folder, options: &str) -> [f64; 3] {
    let line = format!("run small.toml --duration 20s --out out --force --json {options}");
    assert_agreed(&folder.spm(&line).json(0));
    folder.spm("export out/A11.spmrec --what tracks -o rows.csv");
    let rows = folder.read("rows.csv");
    let row = rows.lines().find_map(|row| row.strip_prefix("13.0,A11,"));
    let mut fields = row.unwrap().split(',');
    [(); 3].map(|()| fields.next().unwrap().parse().unwrap())
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], within: f64) {
    let is_near = |(a, b): (&f64, f64)| (a - b).abs() <= within;
    assert!(found.iter().zip(expected).all(is_near), "{found:?}");
}

#[test]
fn capture_lies_where_it_was_recorded_unless_it_is_relocated() {
    let folder = folder_with(ORIGIN, &pcap(&eastwards(1)));
    assert_near(
        pose_in(&folder, "--track d.pcap"),
        [552.0, -200.0, 90.0],
        1.5,
    );
    assert_near(
        pose_in(&folder, "--track d.pcap --relocate"),
        [52.0, 0.0, 90.0],
        1.5,
    );
}

#[test]
fn entity_is_given_up_after_the_heartbeats_of_its_version_and_motion() {
    let frozen = 0x20;
    for (version, speed_m_s, appearance, timeout_s) in [
        (7, 0.0, 0, 144.0),
        (7, 3.0, frozen, 144.0),
        (7, 3.0, 0, 12.0),
        (6, 0.0, 0, 12.0),
    ] {
        let mut pdu = Tank {
            speed_m_s,
            ..Tank::at(ORIGIN)
        }
        .state();
        (pdu[0], pdu[85]) = (version, appearance);
        let mut heard = HeardEntity::new(100.0, 0, state_of(&pdu));
        let is_silent = [99.9, 100.1].map(|after_s| heard.is_silent(after_s + timeout_s));
        assert_eq!(is_silent, [false, true], "{version} {speed_m_s}");
        // The exercise stands for ten minutes, and its simulator sends nothing.
        (100..=700).for_each(|now_s| heard.excuse(now_s.into()));
        assert!(!heard.is_silent(711.0) && heard.is_silent(700.1 + timeout_s));
    }
}

#[test]
fn parked_vehicle_of_a_capture_stands_between_its_heartbeats_and_updates_move_it() {
    let state = |t_s: f64, east_m: f64, speed_m_s: f64| {
        let point = [east_m, 0.0];
        Tank {
            t_s,
            point,
            heading_deg: 90.0,
            speed_m_s,
            ..Tank::at(ORIGIN)
        }
        .state()
    };
    let file = pcap(&[
        (0.0, state(0.0, 0.0, 0.0)),
        (60.0, state(60.0, 0.0, 0.0)),
        (120.0, update_of(&state(120.0, 1.0, 2.0))),
        (125.0, update_of(&state(125.0, 11.0, 2.0))),
    ]);
    let folder = folder_with(ORIGIN, &file);
    let output = folder.spm("run small.toml --duration 1s --track d.pcap");
    assert!(
        output.code == 0 && !output.stderr.contains("gap"),
        "{}",
        output.stderr
    );
    let drive = Drive::read(folder.path("d.pcap"), None).unwrap();
    let east_m = [30.0, 70.0, 114.0, 120.0, 124.0].map(|t_s| drive.at(t_s).0[0]);
    assert_near(east_m, [0.0, 0.0, 0.0, 1.0, 9.0], 0.05);
}

#[test]
fn capture_off_the_map_is_refused_with_the_distance() {
    for (origin, distance) in [("-33.9,151.1", " 5.7 km"), ("33.9,-28.8", " 2001")] {
        let refusal =
            folder_with(origin, &pcap(&eastwards(1))).spm("run small.toml --track d.pcap");
        refusal.assert_refused(&["d.pcap", distance, "--relocate"]);
    }
}

#[test]
fn one_of_several_vehicles_must_be_named() {
    let folder = folder_with(ORIGIN, &pcap(&[eastwards(1), eastwards(2)].concat()));
    let run = |track: &str| folder.spm(&format!("run small.toml --duration 1s --track {track}"));
    run("d.pcap").assert_refused(&["7:9:1", "7:9:2", "Tank", "d.pcap#SITE:APP:ID"]);
    run("d.pcap#7:9:3").assert_refused(&["no ground vehicle 7:9:3", "7:9:2"]);
    run("d.pcap#7").assert_refused(&["SITE:APP:ID"]);
    assert_eq!(run("A11=d.pcap#7:9:2").code, 0);
}

#[test]
fn capture_that_is_cut_short_gives_what_it_has_and_a_warning() {
    let file = pcap(&eastwards(1));
    let run = |length: usize| {
        folder_with(ORIGIN, &file[..length]).spm("run small.toml --duration 1s --track d.pcap")
    };
    let output = run(file.len() - 9);
    assert!(output.code == 0 && output.stderr.contains("d.pcap: packet 5"));
    run(99).assert_refused(&["d.pcap: packet 1"]);
    run(24).assert_refused(&["no ground vehicle"]);
}

#[test]
fn bundle_is_read_past_unknown_kinds_and_padding_up_to_where_it_is_cut() {
    let tank = Tank::at(ORIGIN);
    let unknown = [7, 1, 200, 0, 0, 0, 0, 0, 0, 13, 0, 0, 1, 0, 0, 0].to_vec();
    let (mut old, mut nowhere) = (tank.state(), tank.state());
    old[0] = 5;
    nowhere[48..72].fill(0);
    let bundle = [old, unknown, nowhere, tank.fire(1), tank.state()].concat();
    let mut counts = PduCounts::default();
    assert_eq!(counts.read(&bundle[..bundle.len() - 1]).len(), 2);
    assert!(counts.read(b"M-SEARCH * HTTP/1.1").is_empty());
    let expected = "1 Entity State, 1 Fire, 0 Detonation and 1 other PDUs; 1 cut off, 1 unsound, 1 not DIS 5 to 7";
    assert_eq!(counts.to_string(), expected);
}

#[test]
fn each_dead_reckoning_model_goes_its_own_way() {
    // At 0,0 the earth-centred y and z are east and north, and so y is also the body's right. The
    // tank goes north at 10 m/s, and turns right on a circle of 100 m.
    let after_2_s = |model: u8| {
        let mut pdu = Tank {
            speed_m_s: 10.0,
            ..Tank::at("0,0")
        }
        .state();
        if model >= 6 {
            pdu[36..48].copy_from_slice(&[10f32, 0.0, 0.0].map(f32::to_be_bytes).concat());
        }
        pdu[88] = model;
        pdu[104..128].copy_from_slice(
            &[0f32, 1.0, 0.0, 0.0, 0.0, 0.1]
                .map(f32::to_be_bytes)
                .concat(),
        );
        let ([east_m, north_m], bearing_deg) = state_of(&pdu).after(2.0);
        [east_m, north_m, bearing_deg.to_radians()]
    };
    let (east_m, north_m) = (100.0 - 100.0 * 0.2f64.cos(), 100.0 * 0.2f64.sin());
    for (model, expected) in (1..).zip([
        [0.0, 0.0, 0.0],
        [0.0, 20.0, 0.0],
        [0.0, 20.0, 0.2],
        [2.0, 20.0, 0.2],
        [2.0, 20.0, 0.0],
        [east_m, north_m, 0.0],
        [east_m, north_m, 0.2],
        [east_m, north_m, 0.2],
        [east_m, north_m, 0.0],
    ]) {
        assert_near(after_2_s(model), expected, 0.001);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]
    #[test]
    fn damaged_capture_never_panics_or_gives_what_is_not_a_number(
        damage in prop::collection::vec((0..880usize, prop_oneof![any::<u8>(), 0..8u8, Just(255)]), 1..24),
    ) {
        let tank = Tank::at(ORIGIN);
        let others = [tank.detonation(1, [0; 3], 3), update_of(&tank.state()), request(14, 1, 1), request(13, 0, 2)];
        let mut file = pcap(&[(0.0, [tank.state(), tank.fire(1), others.concat(), tank.state()].concat())]);
        for (at, byte) in damage {
            file.get_mut(at).into_iter().for_each(|it| *it = byte);
        }
        let mut heard = Vec::new();
        capture::read(&file, |_, datagram| heard.extend(PduCounts::default().read(datagram))).ok();
        for heard in heard {
            if let WantedPdu::State(state) = heard.body {
                let ([east_m, north_m], bearing_deg) = state.after(99.0);
                prop_assert!((east_m + north_m + bearing_deg).is_finite());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_vehicle_drives_a_clone_within_tolerance_on_a_fraction_of_its_own_bits() {
    let path = real_data("dis").join("nps-vrforces-gaz69-blocks-a.pcap");
    let folder = Folder::with_scenario(1, "");
    let mut command = folder.command("run small.toml --duration 355s --relocate --json --track");
    let summary = serde_json::from_slice(&command.arg(&path).output().unwrap().stdout).unwrap();
    assert_agreed(&summary);
    assert!(number(&summary, "/error_m/settled_p99") <= 1.0);
    // tshark finds 775 Entity States of 144 bytes in it.
    assert!(number(&summary, "/link/bit_s") < 775.0 * 144.0 * 8.0 / 355.0 / 15.0);
    // Its middle state is 558 m from its first in earth-centred metres.
    let ([east_m, north_m], _) = Drive::read(path, None).unwrap().at(164.95);
    assert_near([east_m.hypot(north_m)], [558.2], 1.0);
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_captures_give_their_ground_vehicles() {
    let read = |name: &str| Drive::read(real_data("dis").join(name), None);
    // This one is of version 5, and has a helicopter and a missile too.
    assert_near(
        [read("kdis-log1.pcap").unwrap().duration_s()],
        [13.18],
        0.01,
    );
    let refusal = read("nps-vrforces-turn90.pcap").unwrap_err().to_string();
    assert!(refusal.contains("1:3001:54") && refusal.contains("1:3001:59"));
    let drive = read("nps-vrforces-turn90.pcap#1:3001:54").unwrap();
    assert_near([drive.duration_s()], [63.47], 0.01);
    // It is going straight here, so its hull points the way that it goes.
    let ((from, heading_deg), (to, _)) = (drive.at(20.0), drive.at(21.0));
    let course_deg = (to[0] - from[0]).atan2(to[1] - from[1]).to_degrees();
    assert_near([heading_deg.unwrap()], [course_deg.rem_euclid(360.0)], 1.0);
    let pdu = std::fs::read(real_data("dis").join("tank-with-parts-v6.raw")).unwrap();
    assert_near([state_of(&pdu).turret_deg(0.0).unwrap()], [-45.0], 0.01);
}

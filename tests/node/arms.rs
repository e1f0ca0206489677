//! Riders, aircraft, shells and obstacles, as one node shows them to an asset, to DIS and to CIGI.

use std::collections::BTreeSet;
use std::fs;
use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use dis_rs::enumerations::DetonationResult;
use dis_rs::model::{Location, PduBody};
use serde_json::{Value, json};
use spm_geo::Plane;

use crate::assets::{Client, port_of};
use crate::cigi::{self, Packet, assert_near, of_kind};
use crate::rig::{Field, loopback_socket};

/// Everything that comes until `is_over`. An unread socket would overflow.
fn receive(socket: &UdpSocket, is_over: &AtomicBool) -> Vec<Vec<u8>> {
    let (mut buffer, mut datagrams) = ([0; 2000], Vec::new());
    let wait = Duration::from_millis(100);
    socket.set_read_timeout(Some(wait)).unwrap();
    loop {
        let was_over = is_over.load(Ordering::SeqCst);
        match socket.recv(&mut buffer) {
            Ok(length) => datagrams.push(buffer[..length].to_vec()),
            Err(_) if was_over => return datagrams,
            Err(_) => {}
        }
    }
}

/// Gives every line of the run, and calls the team back as soon as it is out.
fn attend(port: &str) -> Vec<Value> {
    let mut client = Client::declare(port, json!({ "period_s": 0.5 }));
    client.until(json!({ "type": "pose" }));
    client.send(json!({ "type": "sight", "period_s": 0.5 }));
    client.send(json!({ "type": "full_state" }));
    let (mut lines, mut is_called) = (Vec::new(), false);
    while let Some(line) = client.next().filter(|it| it["type"] != "ended") {
        if !is_called && line["type"] == "pose" && line["entity"] == "T" {
            client.send(json!({ "type": "command", "unit": "T", "do": "mount" }));
            is_called = true;
        }
        lines.push(line);
    }
    lines
}

fn check_asset(lines: &[Value]) {
    let has = |keys: &Value| {
        let keys = keys.as_object().unwrap();
        (lines.iter()).any(|line| keys.iter().all(|(key, value)| &line[key] == value))
    };
    for keys in [
        json!({ "type": "pose", "entity": "H", "position": [50.0, 300.0, 160.0], "altitude_m": 60.0 }),
        json!({ "type": "state", "entity": "H", "position": [50.0, 300.0, 160.0], "altitude_m": 60.0 }),
        json!({ "type": "mounted", "entity": "RT", "carrier": "RC", "destroyed": false }),
        json!({ "kind": "miss", "entity": "G", "position": [496.0, 704.0, 100.0], "altitude_m": 0.0 }),
        json!({ "kind": "command", "command": "mount", "target": "T" }),
        json!({ "part": "own", "passengers": 1 }),
        json!({ "part": "own", "passengers": 0 }),
        json!({ "part": "weapon", "engages_ground": true }),
        json!({ "part": "platform", "entity": "H", "class": "helicopter" }),
        json!({ "part": "flare", "radius_m": 500.0 }),
        json!({ "part": "lane", "ends": [[-600.0, -606.0, 100.0], [-600.0, -594.0, 100.0]] }),
        json!({ "part": "obstacle_edge", "kind": "ditch" }),
    ] {
        assert!(has(&keys), "{keys}");
    }
    let is_of_rider = |it: &&Value| it["entity"] == "RT" && it["type"] != "event";
    assert!((lines.iter().filter(is_of_rider)).all(|it| it["type"] == "mounted"));
}

fn check_dis(datagrams: &[Vec<u8>]) {
    let plane = Plane::new("-33.9,151.2".parse().unwrap());
    let on_map = |at: Location| {
        let point = plane.from_ecef([at.x_coordinate, at.y_coordinate, at.z_coordinate]);
        point.map(|part| part.round() as i32)
    };
    let (mut entities, mut drone, mut fires, mut ends) = (BTreeSet::new(), vec![], vec![], vec![]);
    for pdu in datagrams.iter().flat_map(|it| dis_rs::parse(it).unwrap()) {
        match pdu.body {
            PduBody::EntityState(it) => {
                entities.insert(it.entity_id.entity_id);
                drone.extend((it.entity_id.entity_id == 6).then_some(it));
            }
            PduBody::Fire(it) => fires.push(it.event_id.event_id),
            PduBody::Detonation(it) => ends.push(it),
            _ => {}
        }
    }
    assert_eq!(Vec::from_iter(entities), [1, 2, 3, 5, 6, 7, 8, 9]);
    // At a constant velocity it would take a state every 0.4 s.
    assert!((3..15).contains(&drone.len()), "{}", drone.len());
    let midway = &drone[drone.len() / 2];
    assert_eq!(on_map(midway.entity_location)[2], 300);
    let turning = midway.dead_reckoning_parameters.angular_velocity;
    assert_near(turning.third_vector_component.into(), 0.135, 0.003);

    let mut ended: Vec<_> = ends.iter().map(|it| it.event_id.event_id).collect();
    ended.sort_unstable();
    assert_eq!(fires, ended);
    let shells = (ends.iter()).filter(|it| it.source_entity_id.entity_id == 7);
    let falls: Vec<_> = shells
        .map(|it| {
            (
                it.detonation_result,
                on_map(it.location_in_world_coordinates),
            )
        })
        .collect();
    let expected = [
        (DetonationResult::AirBurst, [-64, 304, 400]),
        (DetonationResult::GroundImpact, [-256, 304, 100]),
        (DetonationResult::GroundImpact, [496, 704, 100]),
        (DetonationResult::NoneOrNoDetonation_Dud_, [0, -400, 100]),
    ];
    assert_eq!(falls, expected);
}

/// What a live node and an export must both show.
fn check_cigi(packets: &[Packet]) {
    let entities = of_kind(packets, "entity_control", None);
    let of_type = |number: f64| {
        entities
            .iter()
            .filter(move |it| it["entity_type"] == number)
    };
    assert_eq!(of_type(107.0).next().unwrap()["alt_zoff"], 160.0);
    let flight = of_kind(packets, "entity_control", Some(6.0));
    let drone = flight[flight.len() / 2];
    assert_near(drone["alt_zoff"], 300.0, 0.2);
    assert_near(drone["roll"], 15.5, 0.5);
    assert!(of_kind(packets, "entity_control", Some(4.0)).is_empty());
    for (effect, height_m) in [(1005.0, 100.0), (1006.0, 100.0), (1008.0, 400.0)] {
        let ids: BTreeSet<_> = of_type(effect).map(|it| it["entity_id"] as u16).collect();
        assert_eq!(ids.len(), 1, "{effect}");
        assert_eq!(of_type(effect).next().unwrap()["alt_zoff"], height_m);
    }
    // There a degree is 92,493 m east.
    let burst = of_type(1005.0).next().unwrap();
    assert_near(burst["lon_yoff"], 151.2 + 496.0 / 92_493.0, 1e-5);
}

#[test]
fn asset_dis_and_cigi_are_shown_the_same_riders_aircraft_and_shells() {
    let field = Field::new();
    let scenario = include_str!("../c/arms.toml").replace("\"37s\"", "\"8s\"");
    fs::write(field.path("arms.toml"), scenario).unwrap();
    let sockets = [loopback_socket(), loopback_socket()];
    let [viewer, generator] = sockets.each_ref().map(|it| it.local_addr().unwrap());
    let own = loopback_socket().local_addr().unwrap();
    let outlets = format!("--asset 0 --dis udp://{own}?peers={viewer} --cigi udp://{generator}");
    let is_over = Arc::new(AtomicBool::new(false));
    let listeners = sockets.map(|socket| {
        let is_over = is_over.clone();
        thread::spawn(move || receive(&socket, &is_over))
    });
    let mut node = field.spm(&format!("node arms.toml --solo --duration 11s {outlets}"));
    let lines = attend(&port_of(&mut node));
    node.exits(0);
    is_over.store(true, Ordering::SeqCst);
    let [dis, frames] = listeners.map(|it| it.join().unwrap());

    check_asset(&lines);
    check_dis(&dis);
    fs::write(field.path("live.pcap"), cigi::capture(&frames)).unwrap();
    (field.spm("export A11.spmrec --what cigi -o export.pcap")).exits(0);
    for name in ["live.pcap", "export.pcap"] {
        check_cigi(&cigi::decode(&field.path(name)));
    }
}

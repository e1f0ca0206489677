//! Harm, stops and starts, in both directions.

use std::time::{Duration, SystemTime};

use super::Peer;
use super::decoders::of_type;
use crate::pdus::{Tank, request};
use crate::rig::{Field, Process};

const ORIGIN: &str = "-33.9,151.2";
const START: u8 = 13;
const STOP: u8 = 14;
const ACKNOWLEDGE: u8 = 15;
const SET_DATA: u8 = 19;
const RECESS: u8 = 1;
const TERMINATION: u8 = 2;

/// An enemy that cannot miss and always kills stands at 0,100, far from the vehicle's own start.
const SCENARIO: &str = r#"
duration = "2m"
origin = "-33.9,151.2"
terrain = { size = "4 km", relief = "0 m" }
live = [{ names = ["A11"], platform = "truck", at = [-1500, -1500] }]
unit = [{ name = "R", side = "red", platform = "killer", behaviour = "hold", at = [0, 100] }]
[platforms.killer]
length = "6 m"
width = "3 m"
height = "3 m"
sensor = { range = "500 m", acuity = "100%" }
weapon = [{ range = "500 m", dispersion = "0.1 mrad", aim_error = "0.1 mrad", reload = "2 s", rounds = 1, soft = { catastrophic = "100%" } }]
"#;

fn launch(field: &Field, scenario: &str, more: &str) -> (Process, Peer) {
    std::fs::write(field.path("s.toml"), scenario).unwrap();
    let mut peer = Peer::new();
    let node = field.spm(&format!("node s.toml --solo --json {} {more}", peer.dis));
    peer.hears(START);
    (node, peer)
}

/// Sends a request, and gives the flag and the response of its Acknowledge.
fn ask(peer: &mut Peer, pdu: &[u8]) -> [u8; 2] {
    peer.send(pdu);
    let answer = peer.hears(ACKNOWLEDGE);
    assert_eq!((&answer[18..24], answer.last()), (&pdu[12..18], pdu.last()));
    [answer[25], answer[27]]
}

#[test]
fn simulator_learns_that_its_vehicle_is_hit_killed_and_repaired_and_of_each_stop() {
    let field = Field::new();
    let (mut node, mut peer) = launch(&field, SCENARIO, "--dis-entity 7:9:1");
    peer.send(
        &Tank {
            point: [0.0, 300.0],
            ..Tank::at(ORIGIN)
        }
        .state(),
    );
    peer.hears(SET_DATA);
    node.orders("revive A11");
    while peer.hears(SET_DATA).last() != Some(&0) {}
    for (order, kind) in [("pause", STOP), ("resume", START)] {
        node.orders(order);
        peer.hears(kind);
    }
    assert_eq!(ask(&mut peer, &request(STOP, RECESS, 5)), [4, 2]);
    node.says("7:9:0 asks the exercise to pause, but this node has no --dis-orders");
    node.orders("end");
    node.exits(0);

    let pdus = peer.decoded(&field);
    let mut kinds: Vec<_> = pdus.iter().map(|it| it["header"][1] as u8).collect();
    kinds.retain(|&it| it != 1);
    kinds.dedup();
    assert_eq!(kinds, [13, 2, 3, 21, 19, 14, 13, 15, 14]);
    let [hit, report] = [3.0, 21.0].map(|kind| of_type(&pdus, kind)[0]);
    for pdu in [hit, report] {
        assert_eq!([pdu["sites"][1], pdu["entities"][1]], [7.0, 1.0]);
    }
    assert_eq!([hit["result"][0], report["report"][0]], [1.0, 3.0]);
    let settings = of_type(&pdus, 19.0);
    assert_eq!(settings[0]["datums"], [35000.0, 35100.0, 35200.0]);
    assert_eq!(settings[0]["values"], [3.0, 1.0, 1.0]);
    assert_eq!(settings.last().unwrap()["values"], [0.0; 3]);
    let reasons = of_type(&pdus, 14.0).into_iter().map(|it| it["reason"][0]);
    assert_eq!(Vec::from_iter(reasons), [1.0, 2.0]);
}

#[test]
fn simulators_stops_and_starts_are_orders_but_the_nodes_own_and_others_are_not() {
    let field = Field::new();
    let (mut node, mut peer) = launch(&field, SCENARIO, "--dis-orders");
    let [mut own, mut for_another, mut elsewhere, mut for_entity] =
        [(); 4].map(|()| request(STOP, TERMINATION, 9));
    own[12..16].copy_from_slice(&[0, 46, 0, 1]);
    for_another[18..22].copy_from_slice(&[0, 46, 0, 2]);
    elsewhere[1] = 2;
    for_entity[18..24].copy_from_slice(&[0, 46, 0, 1, 0, 2]);
    peer.send(&[own, for_another, elsewhere].concat());
    assert_eq!(ask(&mut peer, &request(START, 0, 1)), [3, 1]);
    assert_eq!(ask(&mut peer, &for_entity), [4, 2]);
    // A network may bring a request twice.
    for (kind, flag, id) in [(STOP, 4, 2), (STOP, 4, 2), (START, 3, 3)] {
        assert_eq!(ask(&mut peer, &request(kind, RECESS, id)), [flag, 1]);
    }
    let at = SystemTime::UNIX_EPOCH.elapsed().unwrap() + Duration::from_secs(5);
    let past_hour = at.as_secs_f64() % 3600.0 / 3600.0 * 2f64.powi(32);
    let clock = [(at.as_secs() / 3600) as u32, past_hour as u32 | 1];
    let mut later = request(STOP, TERMINATION, 4);
    later[24..32].copy_from_slice(&clock.map(u32::to_be_bytes).concat());
    assert_eq!(ask(&mut peer, &later), [4, 1]);
    node.says("asks the exercise to end in")
        .says("`end` is given");
    assert!(SystemTime::UNIX_EPOCH.elapsed().unwrap() >= at);
    field.agree(std::slice::from_mut(&mut node));

    let events = field.export("A11", "events");
    let kinds = events.iter().map(|row| row[1].as_str());
    let stops = kinds.filter(|it| ["pause", "resume", "end", "void"].contains(it));
    assert_eq!(Vec::from_iter(stops), ["pause", "resume", "end"]);
    assert_eq!(of_type(&peer.decoded(&field), 15.0).len(), 6);
}

#[test]
fn simulator_cannot_give_orders_through_a_node_that_may_not() {
    let field = Field::new();
    let exercise =
        "exercise = { orders_from = \"instructors\" }\ninstructors = [\"EXCON\"]\nradio = \"lan\"";
    let (mut node, mut peer) = launch(&field, &format!("{exercise}{SCENARIO}"), "--dis-orders");
    assert_eq!(ask(&mut peer, &request(STOP, RECESS, 1)), [4, 2]);
    node.says("but the scenario takes orders only from instructors");
}

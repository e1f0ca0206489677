//! An outside DIS simulator drives a lone node's vehicle, on loopback.

use spm_gateways::dis::inbound::{Address, PduCounts, WantedPdu};

use super::Peer;
use crate::pdus::Tank;
use crate::rig::{Field, Process};

const ORIGIN: &str = "-33.9,151.2";
/// A truck stands 400 m east of the point 100,200, on level ground.
const SCENARIO: &str = r#"
duration = "8s"
origin = "-33.9,151.2"
terrain = { size = "2 km", relief = "0 m" }
live = [{ names = ["A11"], platform = "tank", at = [-300, -300] }]
unit = [{ name = "R", side = "red", platform = "truck", behaviour = "hold", at = [500, 200] }]
"#;

fn launch(field: &Field, more: &str) -> (Process, Peer) {
    std::fs::write(field.path("s.toml"), SCENARIO).unwrap();
    let peer = Peer::new();
    let dis = format!("{} --dis-entity 7:9:1", peer.dis);
    let mut node = field.spm(&format!("node s.toml --solo --json {dis} {more}"));
    node.says("7:9:1 of exercise 1 is not heard yet");
    (node, peer)
}

/// A11's settled east, north, heading and turret from the hull at a time.
fn pose(tracks: &[Vec<String>], t_s: &str) -> [f64; 4] {
    let row = tracks.iter().find(|row| row[0] == t_s && row[1] == "A11");
    [2, 3, 4, 5].map(|column| row.unwrap()[column].parse().unwrap())
}

#[test]
fn outside_vehicle_takes_the_live_one_to_its_place_and_its_shots_count() {
    let field = Field::new();
    let (mut node, mut peer) = launch(&field, "--duration 20s");
    let tank = Tank {
        point: [100.0, 200.0],
        heading_deg: 30.0,
        turret_deg: 60.0,
        ..Tank::at(ORIGIN)
    };
    let (stranger, mut elsewhere) = (
        Tank {
            number: 2,
            ..Tank::at(ORIGIN)
        },
        Tank::at(ORIGIN).state(),
    );
    elsewhere[1] = 2;
    let noise = [
        stranger.state(),
        stranger.fire(9),
        stranger.detonation(9, [46, 1, 2], 1),
        elsewhere,
        vec![7; 5],
    ]
    .concat();
    peer.send(&[tank.state(), noise].concat());
    node.says("\"Tank\" drives the vehicle");
    // The vehicle must be in its new place in the world before it fires.
    let moved_s = node.orders("bookmark");
    node.settles(moved_s);
    peer.send(&[tank.fire(1), tank.fire(1)].concat());
    // The second round points away, but names the truck.
    node.settles(11.0);
    let mut named = Tank {
        turret_deg: 180.0,
        ..tank
    }
    .fire(2);
    named[18..24].copy_from_slice(&[0, 46, 0, 1, 0, 2]);
    peer.send(&named);
    field.agree(std::slice::from_mut(&mut node));

    let [east_m, north_m, heading_deg, turret_deg] = pose(&field.export("A11", "tracks"), "8.0");
    assert!(
        (east_m - 100.0).hypot(north_m - 200.0) < 1.0,
        "{east_m}, {north_m}"
    );
    assert!(
        (heading_deg - 30.0).abs() < 3.0 && (turret_deg - 60.0).abs() < 3.0,
        "{heading_deg}, {turret_deg}"
    );
    let events = field.export("A11", "events");
    let has = |row: &[String], word: &str| row.iter().any(|field| field == word);
    let shots: Vec<_> = events
        .iter()
        .filter(|row| has(row, "fire") || has(row, "void"))
        .collect();
    assert!(
        shots.len() == 2 && shots.iter().all(|row| has(row, "fire") && has(row, "R")),
        "{events:?}"
    );
    assert!(events.iter().any(|row| row[1..4] == ["hit", "A11", "R"]));
    // It has stood for 20 s on one state, as version 7 allows.
    let log = node.log();
    assert!(
        log.contains("1 cut off") && !log.contains("silent"),
        "{log}"
    );

    let all = peer
        .all()
        .iter()
        .flat_map(|it| PduCounts::default().read(it));
    let sent: Vec<_> = all
        .filter(|it| !matches!(it.body, WantedPdu::Request(_)))
        .collect();
    let is_truck = |it: &Address| *it == Address([46, 1, 2]);
    assert!(sent.iter().any(|it| matches!(it.body, WantedPdu::State(_))));
    assert!(
        sent.iter().all(|it| is_truck(&it.entity)),
        "a twin was sent: {sent:?}"
    );
}

#[test]
fn relocated_vehicle_is_dead_reckoned_from_the_start_position() {
    let field = Field::new();
    let (mut node, peer) = launch(&field, "--relocate");
    let tank = Tank {
        heading_deg: 90.0,
        speed_m_s: 5.0,
        ..Tank::at("60,-100")
    };
    peer.send(&tank.state());
    field.agree(std::slice::from_mut(&mut node));
    let tracks = field.export("A11", "tracks");
    let (from, to) = (pose(&tracks, "5.0"), pose(&tracks, "8.0"));
    assert!(
        (to[0] - from[0] - 15.0).abs() < 2.0 && (to[1] + 300.0).abs() < 1.0,
        "{from:?} {to:?}"
    );
    assert!((-300.0..-259.0).contains(&to[0]));
}

#[test]
fn entity_off_the_map_and_bad_options_are_explained() {
    let field = Field::new();
    let (mut node, peer) = launch(&field, "--duration 5m");
    peer.send(&Tank::at("-33.9,151.3").state());
    node.says("8.2 km from the map").says("--relocate");
    for (dis, entity, words) in [
        ("", "7:9:1", "--dis <URL>"),
        (&peer.dis, "7:9", "SITE:APP:ID"),
        (&peer.dis, "46:1:1", "--dis-id"),
    ] {
        field
            .spm(&format!("node s.toml --solo {dis} --dis-entity {entity}"))
            .exits(2)
            .says(words);
    }
}

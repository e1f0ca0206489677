//! Several outside entities in a scenario's pool, from the network and from captures.

use std::path::Path;

use super::Peer;
use super::decoders::of_type;
use crate::pdus::{Tank, pcap};
use crate::rig::{Field, NAMES, Process};

const ORIGIN: &str = "-33.9,151.2";
const HIT: u8 = 1;
const GROUND: u8 = 3;
const SET_DATA: u8 = 19;

/// The live vehicles are out of it. A lorry, entity 46:1:4, stands at 600,0, and what comes within
/// 300 m of -600,0 is destroyed by the one round of K.
const SCENARIO: &str = r#"
duration = "2m"
origin = "-33.9,151.2"
radio = "lan"
terrain = { size = "6 km", relief = "0 m" }
live = [{ names = ["A11", "A12", "A13"], platform = "truck", at = [0, -2500] }]
unit = [
  { name = "L", side = "red", platform = "truck", behaviour = "hold", at = [600, 0] },
  { name = "K", side = "red", platform = "killer", behaviour = "hold", at = [-600, 0] },
]
outside = [{ name = "X", side = "blue", platform = "killer", count = 3 }]
[platforms.killer]
length = "6 m"
width = "3 m"
height = "3 m"
mover = { top_speed = "50 km/h", acceleration = "1 m/s2", turn_rate = "20 deg/s" }
sensor = { range = "300 m", acuity = "100%" }
weapon = [{ range = "300 m", dispersion = "0.1 mrad", aim_error = "0.1 mrad", reload = "2 s", rounds = 1, soft = { catastrophic = "100%" } }]
"#;

fn field_with(scenario: &str) -> Field {
    let field = Field::new();
    std::fs::write(field.path("s.toml"), scenario).unwrap();
    field
}

fn tank(number: u8, point: [f64; 2]) -> Tank {
    Tank {
        number,
        point,
        ..Tank::at(ORIGIN)
    }
}

/// A state with one byte changed.
fn altered(tank: Tank, at: usize, byte: u8) -> Vec<u8> {
    let mut pdu = tank.state();
    pdu[at] = byte;
    pdu
}

/// Three nodes, of which the second has the `dis` options, play to the same end. Gives that one's
/// log, and the events as the third has them, each as `kind source target`.
fn fight(field: &Field, dis: &str, duration: &str) -> (String, Vec<String>) {
    let start = format!("--start now --duration {duration}");
    let mut nodes: Vec<Process> = [start.as_str(), dis, ""]
        .into_iter()
        .enumerate()
        .map(|(index, more)| {
            let seat = field.seat(index);
            field.spm(&format!(
                "node s.toml {seat} --key exercise.key --json --linger 1s {more}"
            ))
        })
        .collect();
    field.agree(&mut nodes);
    (nodes[1].log(), events(field, NAMES[2]))
}

fn events(field: &Field, name: &str) -> Vec<String> {
    let rows = field.export(name, "events");
    rows.iter()
        .map(|row| row[1..4].join(" ").trim().into())
        .collect()
}

#[track_caller]
fn assert_has(events: &[String], wanted: &[&str]) {
    for event in wanted {
        assert!(
            events.iter().any(|it| it == event),
            "no {event}: {events:?}"
        );
    }
}

#[test]
fn captured_exercise_fights_cgf_on_three_nodes_that_end_identical() {
    let field = field_with(&SCENARIO.replace("count = 3", "count = 3, at = [100, 50]"));
    // It was recorded on the other side of the world, with its first vehicle at 1000,1000.
    let recorded = |number, [east_m, north_m]: [f64; 2]| Tank {
        number,
        point: [east_m + 900.0, north_m + 950.0],
        ..Tank::at("52,5")
    };
    let gunner = Tank {
        turret_deg: 90.0,
        ..recorded(1, [100.0, 50.0])
    };
    let victim = recorded(2, [-600.0, 150.0]);
    let driver = Tank {
        heading_deg: 90.0,
        speed_m_s: 10.0,
        ..recorded(3, [0.0, -1000.0])
    };
    let file = pcap(&[
        (50.0, gunner.state()),
        (50.5, [victim.state(), driver.state()].concat()),
        (53.0, gunner.fire(1)),
        (
            53.5,
            recorded(1, [580.0, 10.0]).detonation(1, [0; 3], GROUND),
        ),
        (55.0, gunner.fire(2)),
        (
            55.5,
            recorded(1, [600.0, 0.0]).detonation(2, [46, 1, 4], HIT),
        ),
    ]);
    std::fs::write(field.path("c.pcap"), file).unwrap();
    let (log, events) = fight(
        &field,
        "--dis-capture c.pcap --relocate --dis-prefer first",
        "12s",
    );

    assert_has(
        &events,
        &["miss X-1", "hit X-1 L", "kill X-1 L", "kill K X-2"],
    );
    assert!(
        log.contains("3 entered") && log.contains("2 of their rounds counted"),
        "{log}"
    );
    let tracks = field.export("A13", "tracks");
    let pose = |name: &str| {
        let row = tracks.iter().find(|row| row[0] == "11.0" && row[1] == name);
        [2, 3, 4, 5].map(|column| row.unwrap()[column].parse::<f64>().unwrap())
    };
    super::decoders::assert_near("gunner", &pose("X-1"), &[100.0, 50.0, 0.0, 90.0], 1.0);
    super::decoders::assert_near("driver", &pose("X-3"), &[105.0, -1000.0, 90.0], 3.0);
}

#[test]
fn entities_of_the_network_come_and_go_and_keep_their_own_ids() {
    let (field, mut peer) = (field_with(SCENARIO), Peer::new());
    let take = "--dis-take 7:9,force=friendly --dis-take 7:9:6";
    let mut node = field.spm(&format!("node s.toml --solo --json {} {take}", peer.dis));
    peer.hears(13);
    let (victim, gunner, far) = (
        tank(1, [-600.0, 150.0]),
        tank(2, [0.0, 0.0]),
        tank(3, [0.0, 2500.0]),
    );
    peer.send(&[victim, gunner, far].map(|it| it.state()).concat());
    node.says("7:9:3 \"Tank\" enters as X-3");
    let (near, enemy) = (tank(4, [0.0, -2000.0]), 2);
    let unwanted = altered(tank(5, [0.0; 2]), 18, enemy);
    let unfit = altered(tank(6, [0.0; 2]), 18, enemy);
    peer.send(
        &[
            near.state(),
            unwanted,
            unfit,
            tank(7, [9000.0, 0.0]).state(),
        ]
        .concat(),
    );
    node.says("the pool is full: 7:9:4")
        .says("7:9:6 \"Tank\" (red, type 1.1.0.0.0.0.0)")
        .says("6.0 km from the map");
    // The same round twice, a burst of hits, one of an entity that has no place, and one that never ends.
    let hit = |number, event| tank(number, [600.0, 0.0]).detonation(event, [46, 1, 4], HIT);
    peer.send(&[hit(2, 1), hit(2, 1), hit(2, 2), hit(4, 3), far.fire(4)].concat());
    let harmed = peer.hears(SET_DATA);
    assert_eq!(harmed[18..24], [0, 7, 0, 9, 0, 1]);
    node.says("7:9:3 gives way to a nearer one")
        .says("7:9:4 \"Tank\" enters as X-3");
    let (destroyed, deactivated) = (0x18, 0x80);
    peer.send(
        &[
            altered(near, 87, destroyed),
            altered(gunner, 85, deactivated),
        ]
        .concat(),
    );
    node.says("7:9:2 is deactivated")
        .says_after("is deactivated", "7:9:3 \"Tank\" enters");
    node.says("`kill X-3` is given").orders("end");
    field.agree(std::slice::from_mut(&mut node));

    let log = node.log();
    assert!(
        log.contains("2 of their rounds counted, and 2 did not") && !log.contains("7:9:5"),
        "{log}"
    );
    let events = events(&field, "A11");
    assert_has(&events, &["kill X-1 L", "miss X-3", "kill K X-2"]);
    assert!(
        !events.iter().any(|it| it.starts_with("void")),
        "{events:?}"
    );
    let pdus = peer.decoded(&field);
    let sent = pdus.iter().filter(|it| it["header"][1] <= 3.0);
    assert!(
        sent.map(|it| it["entities"][0]).all(|it| it <= 5.0),
        "a guest was sent back"
    );
    let hit = of_type(&pdus, 3.0)[0];
    assert_eq!([hit["sites"][1], hit["entities"][1]], [7.0, 1.0]);
}

#[test]
fn bad_captures_and_options_are_explained() {
    let field = field_with(SCENARIO);
    std::fs::write(
        field.path("c.pcap"),
        pcap(&[(0.0, tank(1, [0.0; 2]).state())]),
    )
    .unwrap();
    for (options, words) in [
        ("s.toml --dis-take all", "--dis <URL>"),
        ("s.toml --dis-share 10%", "--dis-take"),
        (
            "s.toml --dis-capture c.pcap --dis-share 0%",
            "the least is 1%",
        ),
        (
            "s.toml --dis-capture c.pcap --dis-take force=green",
            "`green` is not",
        ),
        (
            "s.toml --dis-capture c.pcap --dis-take 8",
            "no platform or life form",
        ),
        (
            "s.toml --dis-capture c.pcap --dis-exercise 2",
            "--dis-exercise 1",
        ),
        ("s.toml --dis-capture s.toml", "not a pcap"),
        ("s.toml --dis-capture none.pcap", "cannot read none.pcap"),
        ("platoon --dis-capture c.pcap", "no [[outside]] pool"),
    ] {
        field
            .spm(&format!("node --solo {options}"))
            .exits(2)
            .says(words);
    }
}

/// VR-Forces: an opposing helicopter destroys a friendly tank 1.8 km south of it with a missile.
#[test]
#[ignore = "needs ../shared/data"]
fn real_capture_fights_cgf_on_three_nodes_that_end_identical() {
    let pools = r#"outside = [
      { name = "T", side = "blue", platform = "tank" },
      { name = "H", side = "red", platform = "helicopter", altitude = "100 m" },
    ]"#;
    let (head, rest) = SCENARIO.split_once("outside = ").unwrap();
    let scenario = format!("{head}{pools}\n{}", rest.split_once('\n').unwrap().1);
    let field = field_with(
        &scenario
            .replace("[-600, 0]", "[0, -150]")
            .replace("soft =", "heavy = { mobility = \"1%\" }, soft ="),
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/dis/kdis-log1.pcap");
    let (log, events) = fight(
        &field,
        &format!("--dis-capture {} --relocate", path.display()),
        "16s",
    );
    assert!(
        log.contains("2 entered") && log.contains("1 of their rounds counted"),
        "{log}"
    );
    assert_has(&events, &["hit H T", "fire K T"]);
    assert!(
        events
            .iter()
            .any(|it| it.starts_with("kill") && it.ends_with(" T")),
        "{events:?}"
    );
}

//! What `spm node --cigi` sends and `spm export --what cigi` writes, as Wireshark's decoder reads it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use crate::rig::{Field, loopback_socket};

/// A tank drives east with a friend beside it, and fires at a truck. Another is behind a hill.
const SCENARIO: &str = r#"
    origin = "-33.9,151.2"
    duration = "25s"
    terrain = { size = "4 km", height = "100 m", hill = [{ at = [0, 800], radius = "100 m", height = "30 m" }] }
    live = { names = ["A11"], platform = "tank", route = [[0, 0], [900, 0]], speed = "18 km/h", skill = 1 }
    unit = [
      { name = "B", side = "blue", platform = "truck", count = 15, behaviour = "hold", at = [0, -100] },
      { name = "R", side = "red", platform = "truck", behaviour = "hold", at = [300, 100], heading = "200 deg" },
      { name = "H", side = "red", platform = "truck", behaviour = "hold", at = [0, 1500] },
    ]
    script = { at = "20s", by = "A11", do = "smoke" }"#;
const R: f64 = 17.0;
const H: f64 = 18.0;

/// A packet's fields, by the last part of Wireshark's name for each.
pub struct Packet {
    kind: String,
    fields: BTreeMap<String, f64>,
}

/// Every packet of a capture. Wireshark must find no fault in any.
pub fn decode(path: &Path) -> Vec<Packet> {
    let mut command = Command::new("tshark");
    let output = command.args(["-n", "-T", "pdml", "-r"]).arg(path).output();
    let text = String::from_utf8(output.expect("tests/run installs tshark").stdout).unwrap();
    assert!(!text.contains("_ws.malformed") && !text.contains("_ws.expert"));
    let mut packets = Vec::<Packet>::new();
    for line in text.lines() {
        let attribute = |name: &str| line.split_once(name)?.1.split('"').next();
        let name = attribute("<field name=\"cigi.").unwrap_or_default();
        let value = attribute(" show=\"").and_then(|it| it.parse().ok());
        match (name.split_once('.'), value, packets.last_mut()) {
            (None, ..) if name.ends_with("_control") => packets.push(Packet {
                kind: name.into(),
                fields: BTreeMap::new(),
            }),
            (Some((_, field)), Some(value), Some(packet)) => {
                packet.fields.insert(field.into(), value);
            }
            _ => {}
        }
    }
    packets
}

/// A capture of raw IPv4 packets to UDP port 8004.
pub fn capture(datagrams: &[Vec<u8>]) -> Vec<u8> {
    let header = [0xa1b2_c3d4u32, 0x0002_0004, 0, 0, 65_535, 228];
    let mut file: Vec<u8> = header.iter().flat_map(|it| it.to_be_bytes()).collect();
    for datagram in datagrams {
        let length = datagram.len() as u32 + 28;
        let ip = [
            0x4500_0000 | length,
            0,
            0x4011_0000,
            0x7f00_0001,
            0x7f00_0001,
        ];
        let words = [
            &[0, 0, length, length][..],
            &ip,
            &[8004 << 16 | 8004, (length - 20) << 16],
        ];
        file.extend(words.concat().iter().flat_map(|it| it.to_be_bytes()));
        file.extend(datagram);
    }
    file
}

pub fn of_kind<'p>(
    packets: &'p [Packet],
    kind: &str,
    entity: Option<f64>,
) -> Vec<&'p BTreeMap<String, f64>> {
    let is_it =
        |it: &&Packet| it.kind == kind && entity.is_none_or(|id| it.fields["entity_id"] == id);
    packets.iter().filter(is_it).map(|it| &it.fields).collect()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, slack: f64) {
    assert!(
        (value - expected).abs() <= slack,
        "{value} is not {expected}"
    );
}

/// What a live node and an export must both show.
fn assert_shows_the_battle(packets: &[Packet]) {
    let controls = of_kind(packets, "ig_control", None);
    for (control, frame) in controls.iter().zip(1..) {
        let keys = ["minor_version", "ig_mode", "db_number", "host_frame_number"];
        assert_eq!(keys.map(|it| control[it]), [3.0, 1.0, 0.0, frame.into()]);
    }
    assert!(controls.len() > 100);

    // There a degree is 110,920 m north, and 92,493 m east.
    let truck = of_kind(packets, "entity_control", Some(R))[0];
    assert_near(truck["lat_xoff"], -33.9 + 100.0 / 110_920.0, 2e-7);
    assert_near(truck["lon_yoff"], 151.2 + 300.0 / 92_493.0, 2e-7);
    assert_near(truck["yaw"], 200.0, 0.01);
    assert_eq!(
        ["entity_type", "entity_state", "alt_zoff"].map(|it| truck[it]),
        [203.0, 1.0, 100.0]
    );

    let own = |kind| of_kind(packets, kind, Some(0.0));
    assert_eq!(own("entity_control")[0]["entity_type"], 101.0);
    let by_rates_m: f64 = own("rate_control")
        .iter()
        .map(|it| it["x_rate"] / 10.0)
        .sum();
    let by_places_m = (own("entity_control").last().unwrap()["lon_yoff"] - 151.2) * 92_493.0;
    assert!(by_places_m > 20.0, "{by_places_m}");
    assert_near(by_rates_m, by_places_m, 0.1 * by_places_m);
    let (turrets, views) = (own("art_part_control"), own("view_control"));
    assert!(
        turrets
            .iter()
            .zip(&views)
            .all(|(turret, view)| turret["yaw"] == view["yaw"])
    );
    assert!(
        turrets.iter().any(|it| (320.0..345.0).contains(&it["yaw"])),
        "it never turned to the truck"
    );
    assert_near(views[0]["zoff"], -2.6, 0.01);

    let entities = of_kind(packets, "entity_control", None);
    let flash = entities
        .iter()
        .find(|it| it["entity_type"] == 1001.0)
        .unwrap();
    let life = of_kind(packets, "entity_control", Some(flash["entity_id"]));
    let states = |it: &BTreeMap<String, f64>| [it["entity_state"], it["animation_state"]];
    assert_eq!(
        [life[0], life[life.len() - 1]].map(states),
        [[1.0, 2.0], [2.0, 0.0]]
    );
    let types: BTreeSet<_> = entities.iter().map(|it| it["entity_type"] as u16).collect();
    assert!(types.is_superset(&[103, 1004, 1006].into()), "{types:?}");
}

#[test]
fn node_sends_what_its_crew_can_see_and_an_export_has_the_same_battle() {
    let (field, generator) = (Field::new(), loopback_socket());
    fs::write(field.path("duel.toml"), SCENARIO).unwrap();
    let url = format!("udp://{}", generator.local_addr().unwrap());
    let mut node = field.spm(&format!("node duel.toml --solo --cigi {url}"));
    let listener = thread::spawn(move || {
        let (mut buffer, mut datagrams) = ([0; 2000], Vec::new());
        generator
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        while let Ok(length) = generator.recv(&mut buffer) {
            generator
                .set_read_timeout(Some(Duration::from_secs(8)))
                .unwrap();
            datagrams.push(buffer[..length].to_vec());
        }
        datagrams
    });
    node.exits(0);
    let datagrams = listener.join().unwrap();
    assert!(datagrams.iter().all(|it| it.len() <= 1472));
    fs::write(field.path("live.pcap"), capture(&datagrams)).unwrap();
    let live = decode(&field.path("live.pcap"));
    assert_shows_the_battle(&live);
    assert!(of_kind(&live, "entity_control", Some(H)).is_empty());

    field
        .spm("export A11.spmrec --what cigi -o export.pcap")
        .exits(0);
    let exported = decode(&field.path("export.pcap"));
    assert_shows_the_battle(&exported);
    assert!(!of_kind(&exported, "entity_control", Some(H)).is_empty());
}

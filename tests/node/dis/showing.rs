//! What `spm node --dis` sends.

use std::collections::BTreeSet;

use dis_rs::model::{Pdu, PduBody};
use spm_geo::Plane;

use super::Peer;
use crate::rig::Field;

const DUEL: &str = r#"
    origin = "-33.9,151.2"
    duration = "12s"
    terrain = { size = "2 km", relief = "0 m" }
    live = { names = ["A11"], platform = "tank", route = [[0, -500], [0, -900]] }
    unit = [
      { name = "B", side = "blue", platform = "tank", behaviour = "hold", at = [0, 0] },
      { name = "R", side = "red", platform = "truck", behaviour = "hold", at = [0, 100] },
    ]"#;

#[test]
fn node_sends_its_world_and_each_shot_once() {
    let field = Field::new();
    std::fs::write(field.path("duel.toml"), DUEL).unwrap();
    let mut viewer = Peer::new();
    let options = "--dis-version 6 --dis-exercise 9 --dis-id 7:8";
    field
        .spm(&format!("node duel.toml --solo {} {options}", viewer.dis))
        .exits(0);
    let mut pdus = Vec::<Pdu>::new();
    for datagram in viewer.all() {
        assert_eq!(datagram[..2], [6, 9]);
        pdus.extend(dis_rs::parse(datagram).unwrap());
    }

    let plane = Plane::new("-33.9,151.2".parse().unwrap());
    let (mut ids, mut shots, mut last) = (BTreeSet::new(), 0, None);
    for pdu in &pdus {
        match &pdu.body {
            PduBody::EntityState(state) => {
                ids.insert(state.entity_id.to_string());
                last = Some(state)
                    .filter(|it| it.entity_id.entity_id == 1)
                    .or(last);
            }
            PduBody::Fire(_) => shots += 1,
            _ => {}
        }
    }
    assert_eq!(Vec::from_iter(ids), ["7:8:1", "7:8:2", "7:8:3"]);
    let events = field.export("A11", "events");
    let settled = events.iter().filter(|row| row[1] == "fire").count();
    assert!(shots > 0 && shots == settled, "{shots} for {settled}");
    let (at, going) = last
        .map(|it| (it.entity_location, it.entity_linear_velocity))
        .unwrap();
    let [east_m, north_m, _] = plane.from_ecef([at.x_coordinate, at.y_coordinate, at.z_coordinate]);
    assert!(
        east_m.abs() < 5.0 && (-700.0..-505.0).contains(&north_m),
        "{east_m}, {north_m}"
    );
    // South is down the Earth's axis.
    assert!(going.third_vector_component < -1.0, "{going:?}");
}

//! An asset that brings an entity of its own, and does what a crew does, among real nodes.

use std::fs;

use serde_json::json;

use crate::assets::{Client, port_of};
use crate::rig::Field;

const SCENARIO: &str = r#"
duration = "5m"
radio = "lan"
terrain.size = "8 km"
live = { names = ["A11", "A12"], platform = "tank", at = [-3000, -3000], gunner = false }
unit = { name = "R", side = "red", platform = "truck", at = [0, 900], behaviour = "hold" }
outside = { name = "X", side = "blue", platform = "tank", count = 2 }
"#;

#[test]
fn outside_entity_kills_on_every_node_and_leaves_with_its_asset() {
    let field = Field::new();
    fs::write(field.path("pool.toml"), SCENARIO).unwrap();
    let mut nodes = [(0, "--start now --keepers A12"), (1, "")].map(|(index, more)| {
        let seat = field.seat(index);
        field.spm(&format!(
            "node pool.toml {seat} --key exercise.key --asset 0 --json {more}"
        ))
    });
    let ports = nodes.each_mut().map(port_of);
    let mut owner = Client::declare(&ports[0], json!({ "period_s": 0.5, "outside_share": 0.3 }));
    let mut watcher = Client::declare(&ports[1], json!({ "period_s": 0.5 }));
    owner.until(json!({ "type": "pose" }));
    for (line, reason) in [
        (
            json!({ "type": "create", "entity": "R", "position": [0, 0] }),
            "no entity of an `[[outside]]` pool, as `X-1` is",
        ),
        (
            json!({ "type": "signature", "entity": "X-2", "thermal": 3 }),
            "thermal: 3 is not from 0 to 2.5",
        ),
        (
            json!({ "type": "detonate", "entity": "X-2", "position": [0, 0], "hit": true }),
            "give the target",
        ),
        (
            json!({ "type": "call_for_fire", "position": [0, 0], "shell": "gas" }),
            "he, smoke, illumination",
        ),
        (json!({ "type": "signal", "word": "go" }), "order word"),
    ] {
        let error = owner.send(line).until(json!({ "type": "error" }));
        assert!(
            error["reason"].as_str().unwrap().contains(reason),
            "{error}"
        );
    }
    owner.send(
        json!({ "type": "create", "entity": "X-2", "position": [100, 0], "heading_deg": 90 }),
    );
    owner.send(json!({ "type": "signature", "entity": "X-2", "optical": 0.5 }));
    owner.send(json!({ "type": "call_for_fire", "position": [0, 900], "shell": "smoke" }));
    let pose = watcher.until(json!({ "type": "pose", "entity": "X-2" }));
    assert_eq!(
        (&pose["position"][0], &pose["heading_deg"]),
        (&json!(100.0), &json!(90.0))
    );
    // The export has a row each second.
    for _ in 0..3 {
        watcher.until(json!({ "type": "pose", "entity": "X-2" }));
    }
    for _ in 0..6 {
        owner.send(json!({ "type": "detonate", "entity": "X-2", "position": [0, 900], "target": "R", "hit": true }));
    }
    watcher.until(json!({ "kind": "kill", "entity": "X-2", "target": "R" }));
    drop(owner);
    watcher.until(json!({ "type": "gone", "entity": "X-2" }));
    watcher.until(json!({ "kind": "remove", "target": "X-2", "node": "A11" }));
    nodes[1].types("end");
    field.agree(&mut nodes);

    let events = field.export("A12", "events");
    let has = |kind: &str| events.iter().any(|row| row[1] == kind);
    assert!(
        has("create") && has("call_for_fire") && !has("void"),
        "{events:?}"
    );
    let tracks = field.export("A12", "tracks");
    assert!(tracks.iter().any(|row| row[1] == "X-2") && tracks.iter().all(|row| row[1] != "X-1"));
}

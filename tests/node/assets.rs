//! Assets on the sockets of real nodes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::embedded::repository;
use crate::rig::{Field, Process};

/// Two tanks that stand still, and a red one that would never fire or move by itself.
const SCENARIO: &str = r#"
duration = "5m"
radio = "lan"
origin = "-33.5,-70.6"
terrain = { size = "8 km" }
live = { names = ["A11", "A12"], platform = "tank", at = [0, 0], gunner = false }

[[unit]]
name = "R"
side = "red"
platform = "tank"
count = 1
behaviour = "hold"
rules = "hold"
at = [0, 900]
heading = "180 deg"
"#;

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(port: &str) -> Self {
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn declare(port: &str, mut terms: Value) -> Self {
        let mut client = Self::connect(port);
        (terms["type"], terms["version"]) = ("declare".into(), 1.into());
        let welcome = client.send(terms).next().unwrap();
        assert_eq!(welcome["type"], "welcome", "{welcome}");
        client
    }

    pub fn send(&mut self, line: impl std::fmt::Display) -> &mut Self {
        let line = format!("{line}\n");
        self.0.get_mut().write_all(line.as_bytes()).unwrap();
        self
    }

    /// Sends it in two pieces, which the node sees apart unless it is busy.
    pub fn send_slowly(&mut self, line: &Value) {
        let line = line.to_string();
        let (first, rest) = line.split_at(line.len() / 2);
        self.0.get_mut().write_all(first.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(2));
        self.send(rest);
    }

    pub fn next_text(&mut self) -> Option<String> {
        Some((&mut self.0).lines().next()?.unwrap())
    }

    pub fn next(&mut self) -> Option<Value> {
        Some(serde_json::from_str(&self.next_text()?).unwrap())
    }

    /// Closes its own half of the connection, and gives all that it is still told.
    pub fn hang_up(&mut self) -> Vec<Value> {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
        std::iter::from_fn(|| self.next()).collect()
    }

    #[track_caller]
    pub fn is_refused(&mut self, line: impl std::fmt::Display, reason: &str) {
        let error = self.send(line).until(json!({ "type": "error" }));
        let given = error["reason"].as_str().unwrap();
        assert!(given.contains(reason), "{error}");
    }

    /// Grants the time, and waits for the world to be there.
    #[track_caller]
    pub fn reaches(&mut self, t_s: f64) -> &mut Self {
        let grant = json!({ "type": "grant", "t_s": t_s, "id": "grant" });
        let answer = self.send(grant).until(json!({ "id": "grant" }));
        assert_eq!(answer["type"], "granted", "{answer}");
        self
    }

    pub fn status(&mut self) -> Value {
        let status = json!({ "type": "status" });
        self.send(&status).until(status)
    }

    /// The next line that has all of these keys and values.
    pub fn until(&mut self, keys: Value) -> Value {
        let is_it = |line: &Value| keys.as_object().unwrap().iter().all(|(k, v)| &line[k] == v);
        std::iter::from_fn(|| self.next()).find(is_it).unwrap()
    }
}

pub fn field() -> Field {
    let field = Field::new();
    fs::write(field.path("duel.toml"), SCENARIO).unwrap();
    field
}

pub fn port_of(node: &mut Process) -> String {
    let words = "assets attach at 127.0.0.1:";
    let log = node.says(words).log();
    log.split_once(words)
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap()
        .into()
}

/// Runs the `crew.py` of a folder.
fn example(folder: &str, arguments: &str) -> String {
    let script = repository(folder).join("crew.py");
    let mut command = Command::new("python3");
    let output = command
        .arg(script)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn last_position(field: &Field, recording: &str, entity: &str) -> [f64; 2] {
    let rows = field.export(recording, "tracks");
    let row = rows.iter().rfind(|row| row[1] == entity).unwrap();
    [2, 3].map(|column| row[column].parse().unwrap())
}

#[test]
fn example_fires_a_cgf_weapon_and_hands_it_back_while_another_asset_moves_it() {
    let field = field();
    let mut nodes = [(0, "--start now --keepers A12"), (1, "")].map(|(index, more)| {
        let seat = field.seat(index);
        field.spm(&format!(
            "node duel.toml {seat} --key exercise.key --asset 0 --json {more}"
        ))
    });
    let ports = nodes.each_mut().map(port_of);
    nodes[0].says("roster A11 A12");
    let terms = json!({ "period_s": 0.5, "controls": [{ "entity": "R", "system": "mover" }] });
    let mut driver = Client::declare(&ports[1], terms);
    driver.until(json!({ "type": "pose" }));
    driver.send(json!({ "type": "waypoint", "entity": "R", "position": [0, 0], "speed_m_s": 8 }));
    driver.until(json!({ "kind": "take", "node": "A12", "system": "mover" }));

    let mut rival = Client::declare(&ports[0], json!({}));
    let refusal = rival.send(json!({ "type": "take", "entity": "R", "system": "mover" }));
    assert_eq!(
        refusal.until(json!({ "type": "error" }))["reason"],
        "another asset decides for that system"
    );
    let printed = example(
        "examples/python",
        &format!("{} --entity R --weapon-only --rounds 1", ports[0]),
    );
    assert!(printed.contains("confirmed fire A1"), "{printed}");
    driver.until(json!({ "kind": "release", "node": "A11", "system": "weapon" }));
    nodes[1].types("end");
    field.agree(&mut nodes);

    let events = field.export("A12", "events");
    let rows = events
        .iter()
        .filter(|row| ["take", "fire", "release", "void"].contains(&&*row[1]));
    let told: Vec<_> = rows.map(|row| format!("{} {}", row[2], row[1])).collect();
    assert_eq!(told, ["A12 take", "A11 take", "R fire", "A11 release"]);
    assert!(last_position(&field, "A11", "R")[1] < 850.0);
}

#[test]
fn example_drives_and_fires_the_nodes_own_vehicle() {
    drive_and_fire("examples/python");
}

#[test]
fn example_of_the_first_release_runs_as_it_is() {
    drive_and_fire("tests/api/0.1.0");
}

fn drive_and_fire(folder: &str) {
    let field = field();
    let mut node = field.spm("node duel.toml --solo --asset 0 --json");
    let printed = example(folder, &format!("{} --rounds 1", port_of(&mut node)));
    assert!(printed.contains("confirmed fire R"), "{printed}");
    node.types("end");
    field.agree(&mut [node]);
    let rows = field.export("A11", "tracks");
    let north_m = rows
        .iter()
        .filter(|row| row[1] == "A11")
        .map(|row| row[3].parse().unwrap());
    assert!(north_m.fold(0.0, f64::max) > 10.0);
}

#[test]
fn client_is_told_what_a_void_order_was_and_why() {
    let field = field();
    let mut node = field.spm("node duel.toml --solo --asset 0");
    let mut client = Client::declare(&port_of(&mut node), json!({ "period_s": 0.5 }));
    client.until(json!({ "type": "pose" }));
    node.types("resume");
    let event = client.until(json!({ "type": "event", "kind": "void" }));
    assert_eq!(
        ["order", "why", "detail"].map(|key| event[key].as_str().unwrap()),
        ["resume", "not_paused", "the exercise is not paused"]
    );
}

#[test]
fn client_speaks_in_its_own_coordinates_and_is_told_what_is_wrong() {
    let field = field();
    field
        .spm("node duel.toml --solo --asset 0.0.0.0:0")
        .exits(2)
        .says("loopback only");
    let mut node = field.spm("node duel.toml --solo --asset 0");
    let port = port_of(&mut node);
    let mut browser = Client::connect(&port);
    assert_eq!(
        browser.send("POST / HTTP/1.1").next().unwrap()["type"],
        "error"
    );
    assert_eq!(browser.next(), None);

    let controls = json!([{ "entity": "R", "system": "mover" }]);
    let mut client = Client::declare(
        &port,
        json!({ "coordinates": "geodetic", "controls": controls, "period_s": 0.2 }),
    );
    client.until(json!({ "type": "pose" }));
    for (line, reason) in [
        (
            r#"{"type":"pose","entity":"R","position":[100,0],"heading_deg":0}"#,
            "latitude_deg",
        ),
        (
            r#"{"type":"lay","entity":"R","bearing_deg":0}"#,
            "take the system first",
        ),
        (
            r#"{"type":"take","entity":"A12","system":"mover"}"#,
            "not for an asset of this node",
        ),
        (
            r#"{"type":"take","entity":"R","system":"gun"}"#,
            "mover, weapon",
        ),
        (r#"{"type":"smoke","entity":"Q"}"#, "`Q`"),
        (r#"{"type":"smoke","entity":"R","colour":1}"#, "colour"),
        ("[", "not JSON"),
    ] {
        client.is_refused(line, reason);
    }
    let pose = json!({ "type": "pose", "entity": "R", "position": [-33.48, -70.57], "heading_deg": 90, "id": 7 });
    client.send(pose).until(json!({ "type": "ok", "id": 7 }));
    let pose = client.until(json!({ "entity": "R", "heading_deg": 90.0 }));
    let part = |pose: &Value, axis: usize| pose["position"][axis].as_f64().unwrap();
    // A pose is sent in sixteenths of a metre.
    assert!(
        (part(&pose, 0) + 33.48).abs() < 1e-6 && (part(&pose, 1) + 70.57).abs() < 1e-6,
        "{pose}"
    );
    // PROJ gives these for that place: `+proj=ortho` at the origin, and `+proj=cart`.
    for (coordinates, expected) in [
        ("local", [2788.317, 2217.861, 0.0]),
        ("ecef", [1771485.310, -5022010.721, -3498484.295]),
    ] {
        let mut other = Client::declare(&port, json!({ "coordinates": coordinates }));
        let state = other
            .send(json!({ "type": "full_state" }))
            .until(json!({ "entity": "R" }));
        assert!(
            (0..3).all(|axis| (part(&state, axis) - expected[axis]).abs() < 0.1),
            "{state}"
        );
    }
    let mut watcher = Client::declare(&port, json!({ "events": ["release"] }));
    drop(client);
    assert_eq!(watcher.until(json!({ "type": "event" }))["target"], "R");
}

#[test]
fn asset_and_console_command_the_wingmen_of_the_nodes_vehicle() {
    let field = Field::new();
    let mut node = field.spm("node wingmen --solo --asset 0");
    let port = port_of(&mut node);
    let mut client = Client::declare(&port, json!({ "events": ["command"] }));
    node.settles(1.0).types("command W halt");
    let told = json!({ "kind": "command", "entity": "A11", "target": "W-1", "stage": "confirmed" });
    assert_eq!(client.until(told.clone())["command"], "halt");

    let mut command = json!({ "type": "command", "unit": "W", "do": "move", "position": [0, 0] });
    assert_eq!(client.send(&command).until(told)["command"], "move");

    let mut watcher = Client::declare(&port, json!({ "events": [], "responses": ["lay"] }));
    let error = json!({ "type": "error" });
    let reason = &watcher.send(&command).until(error.clone())["reason"];
    assert_eq!(reason, "the asset did not declare that response");
    command["do"] = "halt".into();
    let reason = &client.send(&command).until(error)["reason"];
    assert_eq!(reason, "halt: it takes no position");
}

#[test]
fn sight_picture_comes_as_lines_until_its_end() {
    let field = field();
    let mut node = field.spm("node duel.toml --solo --asset 0");
    let mut client = Client::declare(&port_of(&mut node), json!({}));
    let error = client.send(json!({ "type": "sight", "sensor": "x-ray" }));
    let reason = error.until(json!({ "type": "error" }))["reason"].to_string();
    assert!(
        reason.contains("x-ray") && reason.contains("thermal"),
        "{reason}"
    );
    let gaze =
        json!({ "type": "sight", "sensor": "thermal", "field_deg": 10, "elevation_deg": -0.08 });
    let own = client.send(gaze).until(json!({ "type": "sight" }));
    assert_eq!((&own["part"], &own["smoke"]), (&json!("own"), &json!(2)));
    let rest = std::iter::from_fn(|| client.next()).take_while(|it| it["type"] != "sight_end");
    let parts: Vec<_> = rest.filter(|it| it["type"] == "sight").collect();
    let kinds: Vec<_> = parts.iter().map(|it| &it["part"]).collect();
    assert_eq!(kinds, ["centre", "weapon", "weapon", "platform"]);
    assert_eq!(
        (&parts[0]["entity"], &parts[1]["rounds"]),
        (&json!("R"), &json!(42))
    );
    let expected = json!({
        "entity": "R", "range_m": 900.0, "bearing_deg": 0.0, "aspect_deg": 0.0, "masked": 0.0,
        "class": "tank", "side": "red", "destroyed": false,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&parts[3][key], value, "{key}");
    }
    node.kill();
}

#[test]
fn asset_gives_an_order_in_the_words_of_the_console() {
    let field = field();
    let mut node = field.spm("node duel.toml --solo --asset 0");
    let port = port_of(node.settles(0.0));
    let mut client = Client::declare(&port, json!({ "events": ["order"] }));
    for (line, cause) in [
        ("halt Q", "unknown unit `Q`"),
        ("smoke", "a crew's command"),
    ] {
        client.send(json!({ "type": "order", "order": line }));
        let error = client.until(json!({ "type": "error" }));
        assert!(error["reason"].as_str().unwrap().contains(cause), "{error}");
    }
    client.send(json!({ "type": "order", "order": "move R 100 900 100 1200" }));
    client.until(json!({ "kind": "order", "order": "move R 100 900" }));
    client.until(json!({ "kind": "order", "order": "move-on R 100 1200" }));
}

//! `--clock asset`: a run whose time its assets grant.

use std::path::Path;

use serde_json::{Value, json};

use crate::assets::{Client, field, port_of};
use crate::embedded::{compile_alone, repository};
use crate::rig::{Field, Process};

const RED: &str = "R1-1";

fn start(field: &Field, arguments: &str) -> (Process, String) {
    let mut node = field.spm(&format!(
        "node {arguments} --solo --asset 0 --clock asset --json"
    ));
    let port = port_of(&mut node);
    (node, port)
}

fn grant(t_s: f64) -> Value {
    json!({ "type": "grant", "t_s": t_s })
}

fn order(order: &str) -> Value {
    json!({ "type": "order", "order": order })
}

fn take(entity: &str, system: &str) -> Value {
    json!({ "type": "take", "entity": entity, "system": system })
}

/// A minute of `platoon`, in which a rig moves and lays a red carrier. The scripted crew drives A11.
fn script(east_m: f64) -> Vec<Value> {
    let mut lines = vec![grant(3.0), take(RED, "mover"), take(RED, "weapon")];
    for t_s in (4..60).map(f64::from) {
        let position = [east_m + 4.0 * t_s, 900.0 + t_s * t_s / 9.0];
        lines.extend([
            json!({ "type": "pose", "entity": RED, "position": position, "heading_deg": 90 }),
            json!({ "type": "lay", "entity": RED, "bearing_deg": 7.0 * t_s }),
            grant(t_s),
        ]);
    }
    lines.push(grant(60.0));
    lines
}

#[test]
fn same_grants_and_requests_give_the_same_run_however_they_are_sent() {
    let field = Field::new();
    let play = |east_m: f64, send: &dyn Fn(&mut Client, &str, &Value)| {
        let (node, port) = start(&field, "platoon --duration 60s");
        let mut rig = Client::declare(&port, json!({ "period_s": 5 }));
        (script(east_m).iter()).for_each(|line| send(&mut rig, &port, line));
        let told = rig.hang_up();
        assert!(told.iter().all(|it| it["type"] != "error"));
        (field.agree(&mut [node])["digest"].clone(), told)
    };
    let recording = || std::fs::read(field.path("A11.spmrec")).unwrap();
    let at_once = |rig: &mut Client, _: &str, line: &Value| _ = rig.send(line);
    let (first, first_recording) = (play(0.0, &at_once), recording());

    let in_pieces = play(0.0, &|rig, _, line| rig.send_slowly(line));
    assert!(in_pieces == first && recording() == first_recording);

    // Neither the size of the steps nor an asset that only watches has any say.
    let watched = play(0.0, &|rig, port, line| {
        let Some(t_s) = line["t_s"].as_f64() else {
            rig.send(line);
            return;
        };
        rig.reaches(t_s - 0.45);
        let mut watcher = Client::declare(port, json!({}));
        watcher.send(json!({ "type": "full_state" })).status();
        rig.reaches(t_s);
    });
    assert_eq!(watched.0, first.0);

    assert_ne!(play(5.0, &at_once).0, first.0);
}

#[test]
fn several_holders_give_the_same_run_whoever_speaks_first() {
    let field = field();
    let play = |names: [&str; 2]| {
        let (node, port) = start(&field, "duel.toml --duration 30s");
        let declare = |name| Client::declare(&port, json!({ "name": name, "clock": true }));
        let mut rigs = names.map(declare);
        for (rig, name) in rigs.iter_mut().zip(names) {
            let place = if name == "a" { "500 900" } else { "-500 900" };
            let mut take = take("R", "weapon");
            take["id"] = "take".into();
            // It is answered before the other has granted, or a rig with one thread would hang.
            rig.send(order(&format!("move R {place}"))).send(take);
            rig.until(json!({ "type": "ok", "id": "take" }));
            rig.send(grant(30.0));
        }
        for (mut rig, name) in rigs.into_iter().zip(names) {
            let is_refused = rig.hang_up().iter().any(|it| it["type"] == "error");
            assert_eq!(is_refused, name == "b");
        }
        field.agree(&mut [node])["digest"].clone()
    };
    assert_eq!(play(["a", "b"]), play(["b", "a"]));
}

#[test]
fn world_goes_only_as_far_as_every_holder_has_granted() {
    let field = field();
    let (mut node, port) = start(&field, "duel.toml");
    node.says("waiting for an asset to grant time");
    let mut watcher = Client::declare(&port, json!({}));
    let mut slow = Client::declare(&port, json!({ "name": "slow", "clock": true }));
    let mut fast = Client::declare(&port, json!({}));
    fast.send(json!({ "type": "grant", "t_s": 60, "id": "far" }));
    // Each answer takes a turn of the node's loop, in which a clock that was not held would go on.
    let mut stands_at = |t_s: f64| (0..20).for_each(|_| assert_eq!(watcher.status()["t_s"], t_s));
    stands_at(0.0);
    slow.reaches(10.0);
    stands_at(10.0);
    slow.reaches(10.29).reaches(10.2);
    stands_at(10.2);
    slow.reaches(10.2 + 0.1);
    stands_at(10.3);
    slow.is_refused(grant(10.0), "the world is at 10.3 s");
    slow.is_refused(grant(-1.0), "is past");
    slow.is_refused(json!({ "type": "grant", "t_s": "soon" }), "number");

    drop(slow);
    let granted = fast.until(json!({ "type": "granted" }));
    assert_eq!(
        granted,
        json!({ "type": "granted", "t_s": 60, "id": "far" })
    );
    drop(fast);
    stands_at(60.0);
    node.types("end");
    assert_eq!(watcher.until(json!({ "type": "ended" }))["type"], "ended");
    field.agree(&mut [node]);
}

#[test]
fn request_after_a_grant_takes_effect_in_the_next_tick_and_a_pause_lengthens_the_run() {
    let field = field();
    let (node, port) = start(&field, "duel.toml --duration 20s");
    let mut rig = Client::declare(&port, json!({ "events": ["order"] }));
    for line in [
        grant(5.0),
        order("pause"),
        grant(12.0),
        order("resume"),
        grant(1e30),
    ] {
        rig.send(line);
    }
    let told = rig.hang_up();
    let orders = told.iter().filter(|it| it["stage"] == "confirmed");
    let times: Vec<_> = orders.map(|it| &it["t_s"]).collect();
    assert_eq!(times, [5.1, 12.1]);
    let last = told.iter().rfind(|it| it["type"] == "granted").unwrap();
    assert_eq!(
        last,
        &json!({ "type": "granted", "t_s": 27.0, "ended": true })
    );
    assert_eq!(field.agree(&mut [node])["settled_s"], 27.0);
}

#[test]
fn rewind_ends_the_grant_and_the_new_run_waits_at_tick_zero() {
    let field = field();
    let (node, port) = start(&field, "duel.toml --duration 40s");
    let mut rig = Client::declare(&port, json!({}));
    rig.reaches(20.0)
        .send(order("rewind 10s"))
        .send(grant(30.0));
    assert_eq!(rig.until(json!({ "type": "granted" }))["ended"], true);
    rig.until(json!({ "type": "started" }));
    let status = rig.status();
    assert_eq!([&status["t_s"], &status["end_s"]], [0.0, 30.0]);
    rig.reaches(5.0)
        .send(order("end"))
        .until(json!({ "type": "ended" }));
    drop(rig);
    field.agree(&mut [node]);
}

/// That is 25 MB of poses, more than the node keeps for one asset.
#[test]
fn holder_that_reads_late_loses_nothing_and_a_watcher_that_never_reads_holds_up_nobody() {
    let field = Field::new();
    let (mut node, port) = start(&field, "platoon --duration 5m");
    let _deaf = Client::declare(&port, json!({ "period_s": 0.1 }));
    let mut late = Client::declare(&port, json!({ "name": "late", "period_s": 0.1 }));
    late.send(grant(200.0));
    node.says("waiting for late");
    let mut ticks = Vec::new();
    while let Some(line) = late.next_text().filter(|it| !it.contains("granted")) {
        assert!(!line.contains("overflow"));
        if line.contains("pose") && line.contains(r#""entity":"A11""#) {
            let pose: Value = serde_json::from_str(&line).unwrap();
            ticks.push((pose["t_s"].as_f64().unwrap() * 10.0).round() as u32);
        }
    }
    assert!(
        ticks.iter().copied().eq(ticks[0]..=2000) && ticks[0] <= 1,
        "{ticks:?}"
    );
}

#[test]
fn run_that_was_killed_replays_and_is_not_carried_on() {
    let field = field();
    for clock in ["asset", "asset", "system"] {
        let mut node = field.spm(&format!("node duel.toml --solo --asset 0 --clock {clock}"));
        let mut rig = Client::declare(&port_of(node.says("tick zero at")), json!({}));
        assert!(rig.status()["settled_s"] == 0.0 && !node.log().contains("carrying on"));
        if clock == "asset" {
            let digest = rig.reaches(60.0).status()["digest"].clone();
            node.kill();
            assert_eq!(
                field.spm("replay A11.spmrec --json").exits(0).json()["digest"],
                digest
            );
        }
    }
}

#[test]
fn clock_that_cannot_be_granted_is_refused() {
    let field = field();
    let on_the_air = format!("{} --key exercise.key --asset 0", field.seat(0));
    for (more, reason) in [
        (&*on_the_air, "needs --solo"),
        ("--solo", "needs --asset"),
        ("--solo --asset 0 --nmea receiver", "with --nmea"),
        ("--solo --asset 0 --start +5s", "with --start"),
        (
            "--solo --asset 0 --dis udp://127.0.0.1:3000?peers=127.0.0.1:3001 --dis-take all",
            "with --dis-take",
        ),
    ] {
        field
            .spm(&format!("node duel.toml --clock asset {more}"))
            .exits(2)
            .says(reason);
    }
    let mut node = field.spm("node duel.toml --solo --asset 0");
    let port = port_of(&mut node);
    Client::declare(&port, json!({})).is_refused(grant(1.0), "--clock asset");
    let declare = json!({ "type": "declare", "version": 1, "clock": true });
    Client::connect(&port).is_refused(declare, "--clock asset");
}

/// What an example prints, which ends with its node's digest.
fn example(field: &Field, program: &Path, arguments: &str) -> String {
    let (mut node, port) = start(field, "platoon --duration 4m");
    let printed = field
        .launch(program, &format!("{arguments} {port}"))
        .exits(0)
        .output();
    let digest = format!(
        "digest {}\n",
        node.exits(0).json()["digest"].as_str().unwrap()
    );
    assert!(printed.ends_with(&digest), "{printed}");
    printed
}

#[test]
fn python_example_fires_at_what_is_mailed_and_repeats() {
    let field = Field::new();
    let arguments = format!("-B {}", repository("examples/python/rig.py").display());
    let printed = example(&field, Path::new("python3"), &arguments);
    assert_eq!(printed, example(&field, Path::new("python3"), &arguments));
    let events = field.export("A11", "events");
    let shots = events
        .iter()
        .filter(|row| row[1] == "fire" && row[2] == "A11");
    let (shots, letters) = (shots.count(), printed.matches("spotter says").count());
    assert!((1..=letters).contains(&shots), "{shots} shots:\n{printed}");
}

#[test]
fn c_example_mails_every_kill() {
    let field = Field::new();
    let printed = example(&field, &compile_alone(&field, "examples/c/rig.c", None), "");
    let events = field.export("A11", "events");
    let kills: Vec<_> = events.iter().filter(|row| row[1] == "kill").collect();
    assert!(!kills.is_empty());
    for kill in kills {
        let is_it = |line: &str| line.contains(r#""from":"rig""#) && line.contains(&kill[3]);
        assert!(printed.lines().any(is_it), "{kill:?}:\n{printed}");
    }
}

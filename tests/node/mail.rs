//! Mail between the assets of one node, and the status that they can ask for.

use serde_json::{Value, json};

use crate::assets::{Client, field, port_of};
use crate::rig::{Field, Process};

fn node(more: &str) -> (Field, Process, String) {
    let field = field();
    let mut node = field.spm(&format!("node duel.toml --solo --asset 0 {more}"));
    let port = port_of(&mut node);
    (field, node, port)
}

fn named(port: &str, name: &str) -> Client {
    Client::declare(port, json!({ "name": name }))
}

fn mail(to: &str, body: impl Into<Value>) -> Value {
    json!({ "type": "mail", "to": to, "body": body.into() })
}

/// Posts letters of 4 KB, numbered from 0, until one is refused. Gives their count and the error.
fn fill(sender: &mut Client, to: &str) -> (u64, Value) {
    let answers = (0..10_000).map(|number| {
        let mut letter = mail(to, json!([number, "x".repeat(4000)]));
        letter["id"] = number.into();
        (number, sender.send(letter).until(json!({ "id": number })))
    });
    let mut refusals = answers.filter(|(_, answer)| answer["type"] != "ok");
    refusals.next().expect("the queue has a bound")
}

#[test]
fn mail_arrives_in_order_with_its_sender_and_its_body_as_written() {
    let (_field, _node, port) = node("");
    let [mut sight, mut stick] = ["sight", "stick"].map(|it| named(&port, it));
    let large = json!("é".repeat(30_000));
    let bodies = [json!(null), json!({ "id": 1, "type": "ok" }), large];
    let bodies: Vec<_> = bodies
        .into_iter()
        .chain((0..200).map(Value::from))
        .collect();
    for body in &bodies {
        stick.send(mail("sight", body.clone()));
    }
    for body in bodies {
        let expected = json!({ "type": "mail", "from": "stick", "body": body });
        assert_eq!(sight.until(json!({ "type": "mail" })), expected);
    }

    let numbers = "[123456789012345678901234567890, 0.30000000000000004,\r1.50]";
    sight.send(format!(
        r#"{{"type":"mail","to":"sight","body":{numbers}}}"#
    ));
    let letter = std::iter::from_fn(|| sight.next_text()).find(|it| it.contains("mail"));
    let body = numbers.replace('\r', " ");
    assert_eq!(
        letter.unwrap(),
        format!(r#"{{"type":"mail","from":"sight","body":{body}}}"#)
    );
}

#[test]
fn mail_that_cannot_go_is_an_error_and_the_connection_stays() {
    let (_field, _node, port) = node("");
    let (mut sight, mut nameless) = (named(&port, "sight"), Client::declare(&port, json!({})));
    nameless.is_refused(mail("sight", 1), "declare a `name`");
    sight.is_refused(mail("stick", 1), "no asset of this node is called `stick`");
    sight.is_refused(json!({ "type": "mail", "to": "sight" }), "`body`");
    sight.is_refused(mail("sight", "x".repeat(200_000)), "at most 65536 bytes");
    let error = sight.send("[").until(json!({ "type": "error" }));
    assert_eq!(error["line"], 5, "a long line counts once: {error}");

    for (name, reason) in [("sight", "another asset is called"), ("", "1 to 64 bytes")] {
        let mut twin = Client::connect(&port);
        twin.is_refused(
            json!({ "type": "declare", "version": 1, "name": name }),
            reason,
        );
        assert_eq!(twin.next(), None);
    }
    drop(sight);
    let mut again = named(&port, "sight");
    assert_eq!(
        again
            .send(mail("sight", 7))
            .until(json!({ "type": "mail" }))["body"],
        7
    );
}

#[test]
fn full_queue_refuses_mail_and_loses_none_that_it_took() {
    for clock in ["system", "asset"] {
        let (_field, _node, port) = node(&format!("--clock {clock}"));
        let [mut slow, mut sender] = ["slow", "sender"].map(|it| named(&port, it));
        let (count, error) = fill(&mut sender, "slow");
        let reason = error["reason"].as_str().unwrap();
        assert!(count >= 256 && reason.contains("`slow` is full"), "{error}");
        // Mail that it has not read does not stop an asset from being heard.
        slow.send(mail("sender", "still here"));
        sender.until(json!({ "from": "slow" }));
        for number in 0..count {
            assert_eq!(slow.until(json!({ "type": "mail" }))["body"][0], number);
        }
        sender.send(mail("slow", "last"));
        assert_eq!(slow.until(json!({ "type": "mail" }))["body"], "last");
    }
}

#[test]
fn sender_is_told_when_its_receiver_goes_with_mail_unread() {
    let (_field, _node, port) = node("");
    let [slow, mut sender] = ["slow", "sender"].map(|it| named(&port, it));
    let (count, _) = fill(&mut sender, "slow");
    drop(slow);
    let left = sender.until(json!({ "type": "left", "name": "slow" }));
    assert!(
        (1..=count).contains(&left["unsent"].as_u64().unwrap()),
        "{left}"
    );
    sender.is_refused(mail("slow", 1), "no asset");
}

#[test]
fn mail_keeps_its_place_among_events() {
    let (_field, mut node, port) = node("");
    let mut slow = Client::declare(&port, json!({ "name": "slow", "events": ["order"] }));
    let mut sender = named(&port, "sender");
    // More than the system holds, so that events now wait in the engine's queue.
    for _ in 0..100 {
        sender.send(mail("slow", "x".repeat(10_000)));
    }
    for (order, letter) in [("halt R", "first"), ("rules R hold", "second")] {
        node.orders(order);
        sender.until(json!({ "order": order, "stage": "confirmed" }));
        sender.send(mail("slow", letter));
    }
    let told = std::iter::from_fn(|| slow.next());
    let words = told.filter_map(|it| match it["stage"] == "confirmed" {
        true => it["order"].as_str().map(String::from),
        false => it["body"].as_str().map(String::from),
    });
    let words: Vec<_> = words.filter(|it| it.len() < 100).take(4).collect();
    assert_eq!(words, ["halt R", "first", "rules R hold", "second"]);
}

#[test]
fn status_follows_the_run_and_ends_as_the_result_does() {
    let (_field, mut node, port) = node("--clock asset --duration 30s --linger 1m --json");
    let mut client = Client::declare(&port, json!({}));
    let status = client.reaches(20.0).status();
    let expected = json!({
        "node": "A11", "clock": "asset", "phase": "running", "t_s": 20.0, "end_s": 30.0,
        "heard": [], "joined": true, "leading": true, "identical": true, "navigation": null,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&status[key], value, "{key}");
    }
    assert!((10.0..20.0).contains(&status["settled_s"].as_f64().unwrap()));
    let status = client.reaches(30.0).status();
    drop(client);
    let result = node.exits(0).json();
    assert_eq!(status["phase"], "ended");
    for key in [
        "scenario",
        "run",
        "digest",
        "seal",
        "settled_s",
        "certified_seal",
    ] {
        assert_eq!(status[key], result[key], "{key}");
    }
}

//! Users' own radio profiles: what `spm check` predicts, against what goes on the air.

use serde_json::Value;

use crate::rig::{Reply, Run};

const DURATION_S: f64 = 300.0;

/// `platoon` on a radio with this duty cycle: the run, the check and its figures for the radio.
fn try_out(duty_cycle: &str) -> (Run, Reply, Value) {
    let profile =
        format!("rate = \"4800 bit/s\"\nkey_up = \"20 ms\"\nduty_cycle = \"{duty_cycle}\"");
    let arguments = format!("platoon --link r.toml --duration {DURATION_S}s");
    let run = Run::with_files(&[("r.toml", &profile)], &arguments);
    let check = run.spm("check platoon --link r.toml --json").exits(0);
    let radio = check.json()["radio"].clone();
    (run, check, radio)
}

/// The start and the airtime of each of a sender's frames, in seconds, and its length.
fn frames(run: &Run, sender: &str) -> Vec<(f64, f64, usize)> {
    let air = run.text("air.csv");
    let rows = air.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let number = |text: &str| text.parse::<f64>().unwrap();
    rows.filter(|row| row[1] == sender)
        .map(|row| (number(row[0]), number(row[2]) / 1e3, row[3].len() / 2))
        .filter(|frame| (0.0..DURATION_S).contains(&frame.0))
        .collect()
}

/// Checks the cycle and the duty cycle, and gives the most of its slots that a follower filled.
fn measure(run: &Run, radio: &Value, limit: f64) -> f64 {
    let [cycle_s, max_duty_cycle, frame_bytes] =
        ["cycle_s", "max_duty_cycle", "frame_bytes"].map(|key| radio[key].as_f64().unwrap());
    assert!(
        max_duty_cycle <= limit && radio["duty_cycle_limit"] == limit,
        "{radio}"
    );
    // Only the leader's slot keeps its place, so many of its frames are whole cycles apart.
    let leader = frames(run, "A11");
    let in_step = |period_s: f64, from_s: f64| {
        let cycles = leader.iter().map(|frame| (frame.0 - from_s) / period_s);
        cycles
            .filter(|it| (it - it.round()).abs() * period_s < 0.003)
            .count()
    };
    let most = |period_s| {
        leader
            .iter()
            .map(|it| in_step(period_s, it.0))
            .max()
            .unwrap()
    };
    assert!(most(cycle_s) > leader.len() / 4 && most(cycle_s * 1.013) < leader.len() / 8);
    for sender in ["A11", "A12", "A13", "A14"] {
        let frames = frames(run, sender);
        for &(from_s, ..) in &frames {
            let window = from_s..from_s + 10.0 * cycle_s;
            let within = frames.iter().filter(|frame| window.contains(&frame.0));
            // Slots trade places, so a window can catch one more.
            let keyed_s: f64 = within.map(|frame| frame.1).sum();
            assert!(
                keyed_s <= max_duty_cycle * 10.5 * cycle_s * 1.001,
                "{sender} at {from_s}"
            );
        }
    }
    let sent_bytes = |sender| frames(run, sender).iter().map(|it| it.2).sum::<usize>();
    let most_bytes = ["A12", "A13", "A14"].map(sent_bytes).into_iter().max();
    most_bytes.unwrap() as f64 / (DURATION_S / cycle_s * frame_bytes)
}

fn most_widening(run: &Run) -> Option<u64> {
    let nodes = run.summary["nodes"].as_array()?.iter();
    nodes.filter_map(|it| it["max_widening"].as_u64()).max()
}

#[test]
fn easy_profile_draws_no_warning_and_holds_the_tolerance() {
    let (run, check, radio) = try_out("10%");
    assert!(
        radio["fits"] == true && check.errors.is_empty(),
        "{}",
        check.errors
    );
    let (filled, load) = (measure(&run, &radio, 0.1), radio["load"].as_f64().unwrap());
    assert!((filled - load).abs() < 0.15, "{filled} for {load}");
    assert!(run.summary["error_m"]["settled_max"].as_f64() < Some(1.5));
    assert_eq!(most_widening(&run), Some(1));
    let lags_s = [&radio["settle_lag_s"], &run.summary["settle_lag_s"]["p95"]];
    let [predicted_s, measured_s] = lags_s.map(|it| it.as_f64().unwrap());
    assert!((measured_s / predicted_s - 1.0).abs() < 0.2, "{lags_s:?}");
}

#[test]
fn overloaded_profile_is_warned_of_and_still_keeps_its_duty_cycle() {
    let (run, check, radio) = try_out("1%");
    assert!(radio["fits"] == false && radio["load"].as_f64() > Some(1.0));
    check
        .says("duty cycle of 1.0 % cannot carry the load")
        .says("overload the radio");
    assert!(measure(&run, &radio, 0.01) > 0.8 && most_widening(&run) > Some(1));
    assert!(run.summary["error_m"]["settled_max"].as_f64() > Some(1.5));
    run.write("r.toml", "rate = \"4800 bit/s\"\nduty_cycle = \"0.01%\"");
    run.spm("check platoon --link r.toml")
        .exits(2)
        .says("`duty_cycle`");
    run.write("r.toml", "rate = \"4800 bit/s\"\nduty_cycle = \"120%\"");
    run.spm("check platoon --link r.toml")
        .exits(2)
        .says("r.toml:2");
}

#[test]
fn framing_is_counted_in_every_frames_airtime_and_in_its_slot() {
    let profile = "rate = \"2400 bit/s\"\nkey_up = \"20 ms\"\nframing = \"3 B\"";
    let run = Run::with_files(
        &[("r.toml", profile)],
        "platoon --link r.toml --duration 60s",
    );
    let mut sent = ["A11", "A12", "A13", "A14"]
        .map(|it| frames(&run, it))
        .concat();
    sent.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(sent.len() > 50);
    for (&(start_s, airtime_s, bytes), next) in sent.iter().zip(&sent[1..]) {
        assert!((airtime_s - 0.02 - (bytes + 3) as f64 / 300.0).abs() < 1e-5);
        assert!(start_s + airtime_s <= next.0, "at {start_s}");
    }
}

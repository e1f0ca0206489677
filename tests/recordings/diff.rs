//! `spm diff`

use serde_json::{Value, json};

use crate::rig::{EVIDENCE, Run, SEAL};

fn first_difference(run: &Run, files: &str) -> Value {
    let found = run.spm(&format!("diff {files} --json")).exits(1).json();
    found["first_difference"].clone()
}

/// The planted fault flips one bit of a count of shots, in a world that is a few seconds behind.
#[track_caller]
fn assert_names_the_flipped_bit(found: &Value, planted_s: u64) {
    assert!(
        found["cause"] == "fault" && found["exact"] == false,
        "{found}"
    );
    let [same, tick] = ["last_same_tick", "tick"].map(|key| found[key].as_u64().unwrap());
    assert!(same < planted_s * 10 && tick - same <= 70 && tick.abs_diff(planted_s * 10) <= 100);
    let field = &found["fields"][0];
    assert!(
        field["entity"].is_string() && field["field"] == "shots",
        "{found}"
    );
    let values = [0, 1].map(|it| {
        field["values"][it]
            .as_str()
            .unwrap()
            .parse::<u16>()
            .unwrap()
    });
    assert_eq!((values[0] ^ values[1]).count_ones(), 1);
}

#[test]
fn healed_fault_is_traced_to_its_bit() {
    let run = Run::of("company --duration 2m --fault corrupt:A12@90s");
    let found = first_difference(&run, "A11.spmrec A12.spmrec");
    assert_names_the_flipped_bit(&found, 90);
    assert!(found["faulty"] == 1 && found["healed"] == true);
    let (entity, values) = (&found["fields"][0]["entity"], &found["fields"][0]["values"]);
    let [entity, right, wrong] = [entity, &values[0], &values[1]].map(|it| it.as_str().unwrap());
    run.spm("diff A12.spmrec A13.spmrec")
        .exits(1)
        .says("A12 was faulty")
        .says(&format!("{entity} shots: {wrong} in A12, {right} in A13"));
    run.spm("diff A11.spmrec A13.spmrec")
        .exits(0)
        .says("identical up to 120.0 s");
    run.spm("diff A12.spmrec A12.spmrec").exits(0);
}

#[test]
fn faulty_leader_is_named_with_or_without_its_evidence() {
    let run = Run::of("platoon --duration 2m --fault corrupt:A11@60s");
    let found = first_difference(&run, "A11.spmrec A14.spmrec");
    assert_names_the_flipped_bit(&found, 60);
    assert_eq!(found["faulty"], 0);
    run.alter(EVIDENCE, |_, _| false);
    let bare = first_difference(&run, "altered A14.spmrec");
    assert_eq!(
        (&bare["tick"], &bare["fields"]),
        (&found["tick"], &json!([]))
    );
    run.spm("diff altered A14.spmrec").says("no evidence");
}

#[test]
fn other_history_is_traced_to_its_very_tick() {
    let scenario = r#"
        duration = "40s"
        live = { names = ["A11"], platform = "tank", at = [0, 0], gunner = false }
        terrain.size = "4 km"
    "#;
    // The vehicle stands for 20 s, and then drives off north or does not.
    let run = |speed_m_s: u32| {
        let rows = (0..=40u32).map(|t| format!("{t},0,{}\n", t.saturating_sub(20) * speed_m_s));
        let drive = format!("t_s,east_m,north_m\n{}", rows.collect::<String>());
        let files = [("s.toml", scenario), ("drive.csv", &drive)];
        Run::with_files(&files, "s.toml --track drive.csv")
    };
    let (still, moving) = (run(0), run(5));
    still.write("moving", moving.read("A11.spmrec"));
    let found = first_difference(&still, "A11.spmrec moving");
    assert!(
        found["cause"] == "history" && found["exact"] == true,
        "{found}"
    );
    assert!(
        (201..=205).contains(&found["tick"].as_u64().unwrap()),
        "{found}"
    );
    let fields = found["fields"].as_array().unwrap();
    assert!(fields.iter().all(|it| it["entity"] == "A11"));
    let north = fields
        .iter()
        .find(|it| it["field"] == "body.position.north");
    assert_eq!(north.unwrap()["values"][0], "0.0000 m");
}

#[test]
fn other_start_differs_at_tick_zero_and_a_shorter_recording_does_not_differ() {
    let run = Run::of("platoon --duration 40s --seed 5 --fault crash:A14@25s");
    run.spm("diff A14.spmrec A11.spmrec")
        .exits(0)
        .says("only A11 goes on");
    let other = Run::of("platoon --duration 40s --seed 77");
    run.write("other", other.read("A11.spmrec"));
    let found = first_difference(&run, "A11.spmrec other");
    assert!(found["cause"] == "start" && found["tick"] == 0 && found["exact"] == true);
    let seed = json!([{ "entity": null, "field": "run.seed", "values": ["5", "77"] }]);
    assert_eq!(found["fields"], seed);
}

#[test]
fn digests_that_no_history_leads_to_are_still_compared() {
    let run = Run::of("platoon --duration 40s");
    run.flip_bit(crate::rig::DIGEST, 4);
    let found = first_difference(&run, "A12.spmrec altered");
    assert!(found["cause"] == "fault" && found["healed"] == false && found["seal"] == 4);
    run.write("A11.spmrec", run.read("altered"));
    run.alter(SEAL, |_, _| false);
    let found = first_difference(&run, "A12.spmrec altered");
    assert!(found["cause"] == "unknown" && found["seal"] == 4, "{found}");
}

#[test]
fn other_images_other_rules_and_broken_seals_are_refused() {
    let run = Run::of("platoon --duration 20s");
    let other = Run::of("platoon --duration 20s --rate 4800");
    run.write("other", other.read("A11.spmrec"));
    run.spm("diff A11.spmrec other")
        .exits(2)
        .says("different images");
    run.age();
    run.spm("diff A11.spmrec altered")
        .exits(2)
        .says("rules version 99");
    run.flip_bit(SEAL, 1);
    run.spm("diff A12.spmrec altered")
        .exits(2)
        .says("cannot be used");
    run.spm("diff A11.spmrec air.csv")
        .exits(2)
        .says("not a recording");
}

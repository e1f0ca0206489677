use serde_json::json;

use crate::rig::{DIGEST, Run};

const ALL: &str = "A11.spmrec A12.spmrec A13.spmrec A14.spmrec";

#[test]
fn recordings_of_one_run_agree_until_a_digest_is_changed() {
    let run = Run::of("platoon --duration 1m");
    let verdict = run.spm(&format!("verify {ALL} --json")).exits(0).json();
    assert!(verdict["converged"] == true && verdict["common_seals"].as_u64() >= Some(8));
    assert_eq!(verdict["nodes"][3]["digest"], run.summary["digest"]);
    run.flip_bit(DIGEST, 5);
    let verdict = run
        .spm("verify A12.spmrec A13.spmrec altered --json")
        .exits(1)
        .json();
    assert_eq!(verdict["first_difference"]["seal"], 5);
    let sides = verdict["first_difference"]["digests"].as_object().unwrap();
    assert!(sides.values().any(|names| *names == json!(["A11"])));
    assert_eq!(verdict["minority"], json!(["A11"]));
    run.spm("verify altered A12.spmrec")
        .exits(1)
        .says("EVENLY SPLIT at 1 seals");
    run.spm("report altered A12.spmrec A13.spmrec -o r.html")
        .exits(0);
    assert!(run.text("r.html").contains(r#""witness":"A12""#));
}

#[test]
fn nothing_in_common_is_no_pass() {
    let run = Run::of("platoon --duration 30s");
    run.spm("verify A11.spmrec")
        .exits(1)
        .says("no seal in common");
    run.alter(DIGEST, |count, _| count == 0);
    run.spm("verify A12.spmrec A13.spmrec altered")
        .exits(1)
        .says("altered: it has no seal");
    let other = Run::of("platoon --duration 30s --seed 77");
    run.write("other", other.read("A12.spmrec"));
    run.spm("verify A11.spmrec other")
        .exits(1)
        .says("another run");
}

#[test]
fn healed_fault_is_reported_and_passes() {
    let run = Run::of("platoon --duration 3m --fault corrupt:A14@60s --fault crash:A13@150s");
    let verdict = run.spm(&format!("verify {ALL} --json")).exits(0).json();
    let is_healed = |node: usize| verdict["nodes"][node]["healed_seals"][0].is_number();
    assert_eq!([0, 1, 2, 3].map(is_healed), [false, false, false, true]);
    assert_eq!(verdict["converged"], false);
}

//! `spm explain`

use serde_json::Value;

use crate::rig::Run;

fn running(thought: &Value) -> &Value {
    let mut options = thought["reasoner"]["options"].as_array().unwrap().iter();
    options.find(|option| option["runs"] == true).unwrap()
}

#[test]
fn explanation_agrees_with_what_the_recording_shows() {
    let run = Run::of("ambush --duration 5m");
    run.spm("export A11.spmrec --what events -o events.csv")
        .exits(0);
    let events = run.text("events.csv");
    let shot = events
        .lines()
        .find(|line| line.contains(",fire,AT-"))
        .unwrap();
    let [t_s, _, firer, target, ..] = Vec::from_iter(shot.split(','))[..] else {
        panic!("{shot}");
    };
    let explain = |at: &str| format!("explain A12.spmrec --entity {firer} --at {at}");

    let waiting = run.spm(&explain("2m --json")).exits(0).json();
    assert_eq!(running(&waiting)["name"], "wait");
    assert_eq!(waiting["decided"][1], "hold fire");
    assert!((119.1..=120.0).contains(&waiting["thought_s"].as_f64().unwrap()));

    let firing = run.spm(&explain(&format!("{t_s} --json"))).exits(0).json();
    let option = running(&firing);
    assert_eq!(
        (&option["name"], &option["weight"]),
        (&"fight".into(), &1.0.into())
    );
    assert_eq!(firing["decided"][1], format!("engage {target}"));
    let mut beliefs = firing["perceptions"].as_array().unwrap().iter();
    let belief = beliefs.find(|it| it["entity"] == target).unwrap();
    assert!(belief["age_s"].as_u64().unwrap() <= 8 && belief["source"] == "sensor");

    (run.spm("explain A11.spmrec --entity OP --at 30s").exits(0))
        .says("* watch")
        .says("ruled out: when heard = { word = open-fire, within = 60 s }");
}

#[test]
fn what_cannot_be_explained_is_said() {
    let run = Run::of("ambush --duration 20s");
    let explain = |rest: &str| run.spm(&format!("explain A11.spmrec {rest}")).exits(2);
    explain("--entity at1 --at 5s").says("`AT-1`?");
    explain("--entity A11 --at 5s").says("is a live vehicle");
    explain("--entity C-1 --at 21s").says("ends at 20.0 s");
    explain("--entity C-1 --at 0s").says("no thought");
    explain("--entity C-1 --at soon").says("expected a time");
}

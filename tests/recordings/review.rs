//! `spm report`: what it takes and refuses, and its figures. tests/web has the page in a browser.

use serde_json::Value;

use crate::rig::Run;

const SHORT: &str = "platoon --duration 40s";

/// The data that a page holds.
fn data(run: &Run, file: &str) -> Value {
    let page = run.text(file);
    let (_, rest) = page.split_once(r#"id="page-data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn total(values: &Value, of: impl Fn(&Value) -> &Value) -> f64 {
    let values = values.as_array().unwrap().iter();
    values.map(|it| of(it).as_f64().unwrap()).sum()
}

#[test]
fn figures_from_recordings_match_those_that_the_harness_measured() {
    let run = Run::of("platoon --duration 2m");
    let (review, summary) = (data(&run, "report.html"), &run.summary);
    let (link, nodes) = (&review["link"], &review["link"]["nodes"]);
    let assert_near = |value: f64, measured: &Value, share: f64| {
        let measured = measured.as_f64().unwrap();
        assert!(
            measured > 0.0 && (value / measured - 1.0).abs() <= share,
            "{value} for {measured}"
        );
    };
    let dis_bit_s = |key: &str| total(&link[key], |it| it) * 176.0 * 8.0 / 120.0;
    let worst = |key: &str| {
        (0..4)
            .map(|it| nodes[it][key]["max"].as_f64().unwrap())
            .fold(0.0, f64::max)
    };
    assert_near(
        total(&review["crews"], |it| &it["shots"]),
        &summary["live_shots"],
        0.0,
    );
    assert_near(
        total(nodes, |it| &it["bytes"]),
        &summary["link"]["bytes"],
        0.0,
    );
    assert_near(
        total(nodes, |it| &it["airtime_s"]) / 120.0,
        &summary["link"]["airtime_share"],
        0.01,
    );
    assert_near(worst("settled_m"), &summary["error_m"]["settled_max"], 0.05);
    assert_near(worst("lag_s"), &summary["settle_lag_s"]["max"], 0.1);
    assert_near(
        dis_bit_s("live_updates"),
        &summary["dis"]["live_bit_s"],
        0.1,
    );
    assert_near(dis_bit_s("updates"), &summary["dis"]["bit_s"], 0.25);
}

#[test]
fn recordings_of_another_run_and_outputs_that_would_lose_one_are_refused() {
    let (run, other) = (Run::of(SHORT), Run::of(&format!("{SHORT} --seed 2")));
    run.write("other.spmrec", other.read("A12.spmrec"));
    let before = run.read("A11.spmrec");
    for (arguments, cause) in [
        ("A11.spmrec other.spmrec -o r.html", "of another run"),
        ("A11.spmrec A11.spmrec -o r.html", "both A11's"),
        ("-o A11.spmrec A12.spmrec", "a recording's name"),
        ("air.csv -o r.html", "not a recording"),
    ] {
        run.spm(&format!("report {arguments}")).exits(2).says(cause);
    }
    assert!(!run.path("r.html").exists());
    assert_eq!(run.read("A11.spmrec"), before);
}

#[test]
fn cut_off_recording_is_reviewed_as_far_as_it_goes_and_a_whole_one_is_preferred() {
    let run = Run::of(SHORT);
    let whole = run.read("A11.spmrec");
    run.write("A11.spmrec", &whole[..whole.len() * 5 / 6]);
    run.spm("report A11.spmrec -o cut.html")
        .exits(0)
        .says("cut off");
    let last_tick = data(&run, "cut.html")["last_tick"].as_u64().unwrap();
    assert!((1..400).contains(&last_tick), "{last_tick}");
    run.spm("report A11.spmrec A12.spmrec -o both.html")
        .exits(0);
    let both = data(&run, "both.html");
    assert_eq!(
        (&both["witness"], &both["last_tick"]),
        (&"A12".into(), &400.into())
    );
}

#[test]
fn review_needs_neither_the_image_nor_the_rules_that_made_the_recording() {
    let run = Run::of(SHORT);
    run.age();
    run.spm("report A11.spmrec -o r.html").exits(0);
    assert_eq!(data(&run, "r.html")["last_tick"], 400);
}

#[test]
fn no_name_that_a_scenario_may_have_becomes_a_formula_in_any_csv() {
    let lone = include_str!("../c/lone.toml");
    let hostile = format!(
        "{lone}\n[[objective]]\nname = \"=1+1\"\nfail = {{ losses = 1, who = \"live\" }}\n"
    );
    let run = Run::with_files(&[("s.toml", &hostile)], "s.toml");
    run.spm("export A11.spmrec --what events -o events.csv")
        .exits(0);
    assert!(run.text("events.csv").contains(",pass,,,'=1+1"));
    // The other files hold only the names of vehicles and stations.
    for name in ["=A1", "+A1", "-A1", "@A1"] {
        run.write("bad.toml", lone.replace("A11", name));
        run.spm("check bad.toml")
            .exits(2)
            .says("a name starts with");
    }
}

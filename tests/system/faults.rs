//! `spm run --fault`: the exercise holds together, and recovers in the time that it should.

use serde_json::Value;

use spm::harness::{Fault, Harness, Plan};

use crate::rig::{Folder, assert_agreed, number, scenario};

/// Five vehicles with these options, which must end in agreement.
fn run(options: &str) -> (Folder, Value) {
    let folder = Folder::with_scenario(5, "");
    let summary = folder
        .spm(&format!("run small.toml --out run --json {options}"))
        .json(0);
    assert_agreed(&summary);
    (folder, summary)
}

/// The times of one vehicle's events of one kind, as A15 has them.
fn times(folder: &Folder, kind: &str, name: &str) -> Vec<f64> {
    assert_eq!(
        folder
            .spm("export run/A15.spmrec --what events -o events.csv")
            .code,
        0
    );
    let (events, start) = (folder.read("events.csv"), format!("{kind},{name},"));
    let rows = events.lines().filter_map(|line| line.split_once(','));
    rows.filter(|(_, rest)| rest.starts_with(&start))
        .map(|(t_s, _)| t_s.parse().unwrap())
        .collect()
}

#[test]
fn sealing_goes_on_within_30_seconds_of_the_leader_going_for_good() {
    let (folder, summary) = run("--fault crash:A11@60s");
    assert!(number(&summary, "/settle_lag_s/max") < 30.0);
    assert!(matches!(times(&folder, "silent", "A11")[..], [t_s] if (60.0..=101.0).contains(&t_s)));
}

#[test]
fn deaf_or_mute_leader_is_replaced_but_a_deaf_follower_upsets_nobody() {
    let others_lag_s = |fault: &str| {
        number(
            &run(&format!("--fault {fault}@40s+100s")).1,
            "/nodes/4/max_lag_s",
        )
    };
    assert!(others_lag_s("deaf:A11") < 30.0);
    assert!(others_lag_s("mute:A11") < 30.0);
    assert!(others_lag_s("deaf:A12") < 10.0);
}

#[test]
fn node_that_the_keepers_cannot_hear_takes_part_through_a_neighbour() {
    let cuts = "--fault cut:A11,A14@0s --fault cut:A12,A14@0s --fault cut:A13,A14@0s";
    let (folder, summary) = run(&format!("{cuts} --order A14:smoke@60s"));
    assert!(number(&summary, "/nodes/3/max_lag_s") < 20.0);
    assert_eq!(times(&folder, "smoke", "A14").len(), 1);
    assert!(times(&folder, "silent", "A14").is_empty());
}

#[test]
fn keepers_that_cannot_hear_each_other_seal_through_a_neighbour() {
    let (_, summary) = run("--fault cut:A11,A12,A13@30s");
    assert!(number(&summary, "/settle_lag_s/max") < 45.0);
}

#[test]
fn restarted_vehicle_shows_as_a_gap_and_its_clone_comes_back() {
    let (folder, summary) = run("--fault crash:A14@30s+70s");
    let [silent, gap, back] =
        ["silent", "gap", "return"].map(|kind| times(&folder, kind, "A14")[0]);
    assert!(
        silent < 100.0 && gap < back && back < 125.0,
        "{silent} {gap} {back}"
    );
    assert!(number(&summary, "/nodes/3/max_join_s") < 30.0);
}

#[test]
fn run_carries_on_after_every_node_has_restarted_at_once() {
    let crashes: String = (11..=15)
        .map(|n| format!(" --fault crash:A{n}@6m+10s"))
        .collect();
    let (folder, _) = run(&format!("--duration 8m {crashes}"));
    assert_eq!(folder.spm("verify run/A11.spmrec run/A14.spmrec").code, 0);
}

#[test]
fn keeper_that_lost_its_store_counts_as_down_until_it_is_readmitted() {
    run("--fault wipe:A12@40s+5s --fault crash:A11@90s");
    let folder = Folder::with_scenario(5, "");
    let stuck = folder
        .spm("run small.toml --fault wipe:A12@40s+5s --fault crash:A11@40s --json")
        .json(1);
    assert!(number(&stuck, "/nodes/2/settled_s") < 40.0);
    assert_eq!(stuck["identical"], true);
}

#[test]
fn flipped_bit_is_found_within_two_seals_and_healed_also_in_the_leader() {
    for (index, name) in [(0, "A11"), (1, "A12"), (3, "A14")] {
        let (folder, summary) = run(&format!("--fault corrupt:{name}@90s"));
        let desyncs: Vec<_> = (0..5)
            .map(|node| number(&summary, &format!("/nodes/{node}/desyncs")))
            .collect();
        assert_eq!((desyncs[index], desyncs.iter().sum::<f64>()), (1.0, 1.0));
        let recording =
            spm_recording::Recording::read(folder.path(&format!("run/{name}.spmrec"))).unwrap();
        let found = recording
            .notices()
            .iter()
            .find(|notice| notice.kind == "faulty")
            .unwrap();
        // Seals come every 4.8 s here, and the votes that carry the digests within a second.
        assert!(
            (900..=900 + 2 * 48 + 10).contains(&found.tick),
            "{}",
            found.tick
        );
        assert_eq!(recording.evidence().unwrap().len(), 1);
    }
}

#[test]
fn node_whose_own_checkpoint_is_wrong_heals_from_anothers() {
    // The flip comes just before the seal at which every node freezes its checkpoint.
    let found_twice = |flip_s: u32| {
        let (folder, _) = run(&format!("--duration 8m --fault corrupt:A14@{flip_s}s"));
        spm_recording::Recording::read(folder.path("run/A14.spmrec"))
            .unwrap()
            .evidence()
            .unwrap()
            .len()
            == 2
    };
    assert!([300, 303, 306].map(found_twice).contains(&true));
}

#[test]
fn wrong_clock_jams_nobody() {
    for fault in [
        "clock:A14@60s=+400ms",
        "clock:A11@60s=-1h",
        "nogps:A11@10s --fault drift:A11@0s=+200ppm",
    ] {
        let (_, summary) = run(&format!("--fault {fault}"));
        assert_eq!(summary["link"]["collisions"], 0, "{fault}");
        assert!(number(&summary, "/settle_lag_s/max") < 10.0, "{fault}");
    }
}

#[test]
fn node_that_is_switched_on_with_a_wrong_clock_or_none_takes_its_peers_time() {
    for fault in [
        "clock:A14@0s=+400ms",
        "clock:A14@0s=-18s",
        "clock:A14@0s=+5m",
        "nogps:A14@0s",
    ] {
        let folder = Folder::with_scenario(5, "");
        let summary = folder
            .spm(&format!(
                "run small.toml --fault late:A14@30s --fault {fault} --json"
            ))
            .json(0);
        assert!(number(&summary, "/nodes/3/max_join_s") < 60.0, "{fault}");
    }
}

#[test]
fn overloaded_channel_widens_the_tolerance_and_says_so() {
    let folder = Folder::with_scenario(5, "");
    folder.write_drive("d.csv", 180, |t| (12.0 * t.sin(), 6.0 * t, None));
    let line = "run small.toml --rate 300 --track d.csv d.csv d.csv d.csv d.csv";
    let summary = folder.spm(&format!("{line} --json")).json(0);
    assert_agreed(&summary);
    assert!(number(&summary, "/nodes/0/max_widening") > 1.0);
    assert_eq!(summary["link"]["collisions"], 0);
    assert!(folder.spm(line).stdout.contains("widened their tolerance"));
}

#[test]
fn vehicle_that_comes_an_hour_late_joins_from_a_checkpoint() {
    let folder = Folder::with_scenario(4, "");
    let summary = folder
        .spm("run small.toml --duration 1h --loss 5% --fault late:A14@57m --out run --json")
        .json(0);
    assert_agreed(&summary);
    assert!(number(&summary, "/nodes/3/max_join_s") < 120.0);
    let recording = spm_recording::Recording::read(folder.path("run/A14.spmrec")).unwrap();
    assert!(recording.digests().len() < 300, "it executed the whole log");
}

/// A11 goes wrong while A13 is off, and restarts after its checkpoint. A12 is off when A13 comes
/// back, so A13 has only A11 to learn from. Gives the final digests.
fn after_a_faulty_keeper_has_helped_another(spare_seals: u32) -> Vec<String> {
    let compiled = spm_compiler::from_text("small", &scenario(3, ""), &Default::default()).unwrap();
    let image = spm_base::owned::OwnedImage::open(compiled.bytes).unwrap();
    let mut plan = Plan::new(image.get(), &compiled.crews);
    let faults = [
        "crash:A13@20s+400s",
        "corrupt:A11@60s",
        "crash:A11@330s+5s",
        "crash:A12@400s+150s",
    ];
    plan.faults = faults
        .map(|spec| Fault::parse(spec, image.get()).unwrap())
        .into();
    (plan.start.end, plan.spare_seals) = (spm_engine::Tick(7200), spare_seals);
    let mut harness = Harness::new(&image, &plan, None).unwrap();
    harness.run(|_| {}).unwrap();
    assert!(harness.summary().converged);
    harness
        .summary()
        .nodes
        .into_iter()
        .map(|node| node.digest)
        .collect()
}

#[test]
fn restarted_node_still_serves_the_log_from_before_its_checkpoint() {
    let digests = after_a_faulty_keeper_has_helped_another(150);
    assert!(
        digests[0] == digests[1] && digests[1] == digests[2],
        "{digests:?}"
    );
}

#[test]
fn faulty_keeper_cannot_win_a_majority_by_lending_its_checkpoint() {
    let digests = after_a_faulty_keeper_has_helped_another(0);
    assert!(
        digests[0] == digests[2] && digests[0] != digests[1],
        "{digests:?}"
    );
}

#[test]
fn campaign_passes_and_reaches_crashes_leaders_and_faults() {
    let result = Folder::new().spm("soak --seeds 5000..5030 --json").json(0);
    assert_eq!(
        (&result["seeds"], &result["passed"]),
        (&30.into(), &30.into())
    );
    for key in ["crashes", "changes_of_leader", "faults_detected", "voids"] {
        assert!(number(&result, &format!("/reach/{key}")) > 0.0, "{key}");
    }
}

#[test]
fn combined_arms_end_identical_under_loss_and_a_crash() {
    for name in ["breach", "night-march"] {
        let options = "--duration 9m --loss 20% --fault crash:A12@150s+40s --json";
        assert_agreed(&Folder::new().spm(&format!("run {name} {options}")).json(0));
    }
}

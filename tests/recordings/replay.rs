use crate::rig::{DIGEST, Run, SEAL};

#[test]
fn recording_and_captured_frames_each_replay_to_the_runs_digest() {
    for options in ["", "--loss 20%"] {
        let run = Run::of(&format!("platoon --duration 2m {options}"));
        for source in ["A11.spmrec", "A14.spmrec", "image.spmx --air air.csv"] {
            let replay = run.spm(&format!("replay {source} --json")).exits(0).json();
            assert_eq!(replay["digest"], run.summary["digest"], "{source}");
            assert_eq!(replay["settled_s"], run.summary["nodes"][0]["settled_s"]);
            assert!(replay["identical"] == true && replay["ended"] == true);
        }
    }
}

#[test]
fn run_with_no_radio_replays() {
    let run = Run::of("meeting --duration 1m");
    let digest = run.summary["digest"].as_str().unwrap();
    run.spm("replay host.spmrec").exits(0).says(digest);
    run.spm("replay image.spmx --air air.csv")
        .exits(2)
        .says("no radio");
}

#[test]
fn wrong_digest_broken_chain_and_missing_history_each_fail() {
    let run = Run::of("platoon --duration 1m");
    run.flip_bit(DIGEST, 3);
    run.spm("replay altered").exits(1).says("first at seal 3");
    run.flip_bit(SEAL, 3);
    run.spm("replay altered").exits(1).says("BROKEN at seal 4");
    run.alter(SEAL, |count, _| count != 3);
    run.spm("replay altered").exits(1).says("no stored history");
    run.alter(DIGEST, |_, _| false);
    run.spm("replay altered").exits(1).says("no digest");
}

#[test]
fn cut_off_recording_replays_with_a_warning_but_a_damaged_one_is_refused() {
    let run = Run::of("platoon --duration 1m");
    let mut bytes = run.read("A11.spmrec");
    run.write("cut", &bytes[..bytes.len() - 5001]);
    let replay = run
        .spm("replay cut --json")
        .exits(0)
        .says("cut is cut off")
        .json();
    assert!((5.0..60.0).contains(&replay["settled_s"].as_f64().unwrap()));
    bytes[1000] ^= 1;
    run.write("damaged", bytes);
    run.spm("replay damaged").exits(2).says("damaged, at byte");
    run.spm("replay air.csv").exits(2).says("not a recording");
    run.spm("replay absent").exits(2).says("cannot read absent");
    run.spm("replay image.spmx").exits(2).says("--air");
}

#[test]
fn other_rules_version_is_named() {
    let run = Run::of("platoon --duration 10s");
    run.age();
    run.spm("replay altered").exits(2).says("rules version 99");
}

#[test]
fn restarted_and_healed_nodes_replay_to_the_runs_digest() {
    let run = Run::of("platoon --duration 3m --fault crash:A13@30s+20s --fault corrupt:A14@90s");
    for (name, was_faulty) in [("A13", false), ("A14", true)] {
        let replay = run
            .spm(&format!("replay {name}.spmrec --json"))
            .exits(0)
            .json();
        assert_eq!(replay["digest"], run.summary["digest"]);
        assert_eq!(replay["healed_seals"][0].is_number(), was_faulty);
    }
}

#[test]
fn listener_fails_on_half_a_capture_and_refuses_a_wrong_one() {
    let run = Run::of("platoon --duration 1m");
    let air = run.text("air.csv");
    let lines: Vec<_> = air.lines().collect();
    run.write("half.csv", lines[..lines.len() / 2].join("\n"));
    run.spm("replay image.spmx --air half.csv")
        .exits(1)
        .says("INCOMPLETE");
    run.write("empty.csv", lines[0]);
    run.spm("replay image.spmx --air empty.csv")
        .exits(2)
        .says("no hello");
    run.write(
        "bad.csv",
        "t_s,sender,airtime_ms,hex\n0,A11,1,00\n1,A11,1,zz\n",
    );
    run.spm("replay image.spmx --air bad.csv")
        .exits(2)
        .says("bad.csv, line 3");
    run.spm("replay company --air air.csv")
        .exits(2)
        .says("another image");
}

#[test]
fn node_that_was_away_for_longer_than_the_log_replays_across_the_hole() {
    let run = Run::of("platoon --duration 150m --fault crash:A14@1m+140m");
    let replay = run.spm("replay A14.spmrec --json").exits(0).json();
    assert_eq!(replay["digest"], run.summary["digest"]);
    assert!(replay["joined_seals"][0].is_number());
    run.spm("verify A11.spmrec A14.spmrec").exits(0);
}

#[test]
fn every_command_reads_a_recording_whose_tail_is_zeros_or_rubbish() {
    let range = Run::of("gunnery --duration 30s");
    let name = range.summary["nodes"][0]["name"].as_str().unwrap();
    let whole = range.read(&format!("{name}.spmrec"));
    let battle = Run::of("platoon --duration 30s");
    for (fill, length) in [(0, 100), (0xa5, 100), (0, 700)] {
        let tear = |mut bytes: Vec<u8>| {
            let from = bytes.len() - length;
            bytes[from..].fill(fill);
            bytes
        };
        range.write("torn", tear(whole.clone()));
        range
            .spm("score torn")
            .exits(0)
            .says("torn is cut off or damaged");
        battle.write("torn", tear(battle.read("A11.spmrec")));
        for command in [
            "replay torn",
            "verify torn A12.spmrec",
            "diff torn A12.spmrec",
            "explain torn --entity R1-1 --at 10s",
            "export torn --what tracks -o tracks.csv",
            "export torn --what dis -o dis.pcap",
            "report torn A12.spmrec -o torn.html",
        ] {
            battle
                .spm(command)
                .exits(0)
                .says("torn is cut off or damaged");
        }
    }
}

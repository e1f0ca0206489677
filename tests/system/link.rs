//! The net under load and loss: it bends, and does not break.

use serde_json::Value;
use spm_recording::frozen::Notice;

use crate::rig::{Folder, Output, assert_agreed, number};

/// A folder with `laps.toml`, in which so many tanks drive round and round.
fn laps(count: usize, radio: &str) -> Folder {
    let names: Vec<_> = (0..count).map(|i| format!("A{}", 11 + i)).collect();
    let laps = "[300, 0], [-300, 500], [-400, -700], [0, -900], ".repeat(8);
    let folder = Folder::new();
    let scenario = format!(
        r#"duration = "10m"
radio = "{radio}"
terrain = {{ size = "12 km", spacing = "256 m" }}
live = {{ names = {names:?}, platform = "tank", spacing = "20 m", route = [[0, -900], {laps}] }}
unit = {{ name = "R", side = "red", platform = "truck", count = 3, behaviour = "travel", route = [[900, 2500], [-900, 2000], [900, 2500]] }}"#
    );
    folder.write("laps.toml", &scenario);
    folder
}

fn agreed(folder: &Folder, options: &str) -> Value {
    let summary = folder
        .spm(&format!("run laps.toml --json {options}"))
        .json(0);
    assert_agreed(&summary);
    summary
}

#[test]
fn largest_nets_converge_at_a_tenth_of_frames_lost() {
    for count in [58, 64] {
        let summary = agreed(&laps(count, "vhf-9600"), "--duration 5m --loss 10%");
        assert!(number(&summary, "/link/airtime_share") <= 1.0);
        assert!(number(&summary, "/settle_lag_s/p95") <= 20.0, "{count}");
        assert!(number(&summary, "/error_m/settled_p99") <= 1.0, "{count}");
    }
}

#[test]
fn loss_costs_a_company_about_twice_the_bits_and_no_accuracy_of_history() {
    let folder = laps(14, "vhf-4800");
    let clean_bit_s = number(&agreed(&folder, "--duration 4m"), "/link/bit_s");
    for (seed, burst) in (1..).zip(["1ms", "300ms", "300ms", "300ms", "1s"]) {
        let options = format!("--duration 4m --loss 10% --burst {burst} --link-seed {seed}");
        let summary = agreed(&folder, &options);
        // A long fade takes more than the parity that is sent unasked can make up for.
        let most = if burst == "1s" { 2.3 } else { 2.0 };
        assert!(
            number(&summary, "/link/bit_s") < most * clean_bit_s,
            "{options}"
        );
        assert!(number(&summary, "/error_m/settled_p99") <= 1.0, "{options}");
    }
}

/// Both nets are past their margin, and some node soon falls several seals behind.
#[test]
fn crowded_nets_leave_no_node_behind_in_long_fades() {
    // The sixth promise: 45 s and 30 cycles.
    for (count, radio, most_s, seeds) in [(14, "vhf-1200", 158.0, 8), (64, "vhf-4800", 272.0, 2)] {
        let folder = laps(count, radio);
        for seed in 1..=seeds {
            let options = format!("--duration 5m --loss 24% --burst 700ms --link-seed {seed}");
            let lag_s = number(&agreed(&folder, &options), "/settle_lag_s/max");
            assert!(lag_s <= most_s, "{count} on {radio}, seed {seed}: {lag_s}");
        }
    }
}

/// Here records and repair need more room than there is, so the picture must give way, and not history.
#[test]
fn crowded_net_does_not_collapse_with_a_fifth_of_frames_lost() {
    let folder = laps(14, "vhf-1200");
    for seed in 1..=5 {
        let summary = agreed(
            &folder,
            &format!("--duration 5m --loss 20% --link-seed {seed}"),
        );
        assert!(number(&summary, "/settle_lag_s/p95") <= 35.0, "{seed}");
    }
}

/// The keepers hear all and seal on, so afterwards they alone hold the history that the others need.
#[test]
fn large_net_catches_up_after_its_keepers_were_not_heard() {
    let folder = laps(40, "vhf-9600");
    let text = folder.read("laps.toml");
    folder.write("laps.toml", &format!("keepers = ['A11']\n{text}"));
    let summary = agreed(&folder, "--duration 5m --loss 10% --fault mute:A11@30s+60s");
    assert!(number(&summary, "/settle_lag_s/max") <= 150.0);
    assert!(number(&summary, "/settle_lag_s/p50") <= 30.0);
}

/// A12 is the only other keeper that can vote, and needs eight minutes of log while seven nodes rejoin.
#[test]
fn keeper_that_the_others_wait_for_is_served_first() {
    let wipes = "--fault wipe:A11@595s+10s --fault wipe:A14@595s+4s --fault wipe:A15@595s+4s";
    let crashes = ["A13", "A16", "A17", "A18"].map(|name| format!("--fault crash:{name}@600s+10s"));
    let options = format!(
        "--duration 22m --fault crash:A12@120s+480s {wipes} {}",
        crashes.join(" ")
    );
    // The wait grows with the log, and the limit is for a log of seven vehicles on the move.
    let script = "script = { at = '96s', by = 'A11', do = 'kill A18' }";
    // A13 lags from when it is switched on, at 610 s, until sealing has resumed. Repair draws on hashes
    // of the history, so any change to the image moves that by 20 s either way. A marking is such a change.
    let lags_s = ["", "a", "b", "c", "d"].map(|marking| {
        let folder = laps(8, "vhf-1200");
        let marked = format!(
            "marking = \"TRAINING{marking}\"\n{script}\n{}",
            folder.read("laps.toml")
        );
        folder.write("laps.toml", &marked);
        number(&agreed(&folder, &options), "/nodes/2/max_lag_s")
    });
    assert!(lags_s.iter().sum::<f64>() / 5.0 <= 230.0, "{lags_s:?}");
}

#[test]
fn vehicles_drive_on_in_every_picture_when_the_keepers_are_gone_for_good() {
    let run =
        laps(4, "vhf-4800").spm("run laps.toml --json --fault crash:A11@60s --fault crash:A12@60s");
    let summary = run.json(1);
    for node in [2, 3] {
        assert!(number(&summary, &format!("/nodes/{node}/settled_s")) < 60.0);
        assert_eq!(
            number(&summary, &format!("/nodes/{node}/stalled_ticks")),
            0.0
        );
    }
    // With the keepers at desks, every clone that the figure counts has a computer that is on.
    let folder = laps(2, "vhf-4800");
    let desks = "instructors = [\"I1\", \"I2\"]\nkeepers = [\"I1\", \"I2\", \"A11\"]\n";
    folder.write("laps.toml", &(desks.to_owned() + &folder.read("laps.toml")));
    let summary = folder
        .spm("run laps.toml --json --fault crash:I1@60s --fault crash:I2@60s")
        .json(1);
    assert!(number(&summary, "/error_m/presented_max") < 20.0);
}

fn rationed(folder: &Folder, percent: u32, radio: &str) {
    folder.write(
        "rationed.toml",
        &format!("{radio}\nduty_cycle = \"{percent}%\""),
    );
}

#[test]
fn records_stamped_by_a_fast_clock_do_not_take_the_crews_own_vehicle_back() {
    let folder = laps(2, "vhf-4800");
    rationed(&folder, 2, "rate = \"5469 bit/s\"\nkey_up = \"26 ms\"");
    for error in ["45s=+20s", "30s=+25s", "45s=+25s"] {
        let faults = format!("--fault crash:A11@45s+10s --fault clock:A11@50s+{error}");
        let options = format!("--link rationed.toml --duration 3m {faults}");
        assert_eq!(agreed(&folder, &options)["nodes"][0]["stalled_ticks"], 0);
    }
}

#[test]
fn radio_that_cannot_carry_the_load_still_converges_under_loss() {
    let folder = laps(4, "vhf-4800");
    rationed(
        &folder,
        1,
        "rate = \"5469 bit/s\"\nkey_up = \"26 ms\"\nlatency = \"5 ms\"",
    );
    for seed in 1..=5 {
        agreed(
            &folder,
            &format!("--link rationed.toml --loss 10% --link-seed {seed}"),
        );
    }
}

#[test]
fn no_record_misses_its_seal_on_a_duty_cycled_radio() {
    let folder = Folder::new();
    for (percent, most_m) in [(4, 1.3), (2, 2.0), (1, 31.0)] {
        rationed(
            &folder,
            percent,
            "rate = \"4800 bit/s\"\nkey_up = \"20 ms\"\nlatency = \"10 ms\"",
        );
        let summary = folder
            .spm("run platoon --duration 5m --link rationed.toml --json")
            .json(0);
        assert!(
            number(&summary, "/error_m/settled_max") <= most_m,
            "{percent} %"
        );
    }
}

#[test]
fn keeper_whose_store_was_cut_short_is_told_so_and_forks_nothing() {
    let notices = |options: &str| {
        let folder = laps(4, "vhf-4800");
        agreed(&folder, &format!("--duration 3m --out run {options}"));
        assert_eq!(
            folder
                .spm("verify run/A11.spmrec run/A12.spmrec run/A14.spmrec")
                .code,
            0
        );
        let recording = spm_recording::Recording::read(folder.path("run/A12.spmrec")).unwrap();
        let notices = recording.notices();
        notices
            .iter()
            .filter(|it| it.kind == Notice::STORE_CUT_SHORT)
            .count()
    };
    assert_eq!(notices("--fault crash:A12@60s+5s"), 0);
    assert_eq!(notices("--fault truncate:A12@60s+5s"), 1);
    // It alone has committed with the leader while A13 was cut off, and then only A13 is left.
    let alone =
        "--fault partition:A13@30s+40s --fault truncate:A12@60s+10s --fault crash:A11@60s+40s";
    assert_eq!(notices(alone), 1);
}

#[test]
fn stray_frames_hold_up_nobody_for_long() {
    let folder = laps(4, "vhf-4800");
    let strays: String = (1..6)
        .map(|minute| format!(" --fault stray:A14@{minute}m"))
        .collect();
    for seed in 1..=8 {
        let summary = agreed(
            &folder,
            &format!("--duration 6m --link-seed {seed} {strays}"),
        );
        assert!(number(&summary, "/settle_lag_s/max") < 60.0, "{seed}");
    }
}

#[test]
fn check_predicts_the_load_at_a_loss_and_warns_of_a_net_with_no_margin() {
    let folder = laps(58, "vhf-9600");
    let check = |loss: &str| folder.spm(&format!("check laps.toml --json --loss {loss}"));
    let [clean, lossy, bad] = ["0%", "10%", "30%"].map(check);
    let load = |it: &Output| number(&it.json(0), "/radio/load_at_loss");
    assert_eq!(load(&clean), number(&clean.json(0), "/radio/load"));
    assert!(load(&clean) < load(&lossy) && load(&lossy) < 0.8 && load(&bad) > 0.8);
    assert!(!lossy.stderr.contains("no margin") && bad.stderr.contains("no margin"));
    check("100%").assert_refused(&["--loss"]);
}

#[test]
fn seeds_that_have_failed_pass() {
    let first_release = [
        2449, 9100194, 9100361, 9103717, 9104535, 9105473, 9104584, 9104972, 9105613,
    ];
    let folder = Folder::new();
    let since = [
        27, 150, 1469, 1968, 101974, 102400, 102600, 102630, 102730, 6000200, 6004800, 6005750,
        6006410, 6006540, 6007550, 7009500, 7009648, 7009730, 7014767, 7016700, 7018858, 8003100,
        8014359, 8015400, 10015500, 12003700, 13005408, 13007985, 13008130, 13013810, 13015358,
        15002500,
    ];
    for seed in first_release.into_iter().chain(since) {
        let output = folder.spm(&format!("soak --seeds {seed}"));
        assert_eq!(output.code, 0, "{}", output.stdout);
    }
}

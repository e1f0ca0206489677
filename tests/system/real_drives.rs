//! The company on other people's recorded drives.

use std::path::PathBuf;

use serde_json::Value;
use spm::crew::drive::Drive;
use spm_gateways::dis::yardstick::Yardstick;

use crate::rig::{Folder, assert_agreed, number, real_data};

fn drives() -> Vec<PathBuf> {
    let files = std::fs::read_dir(real_data("drives"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    files
}

/// The summary of `company` on the fourteen drives.
pub fn company(options: &str) -> Value {
    let folder = Folder::new();
    let output = folder
        .command(&format!("run company --json {options} --track"))
        .args(drives())
        .output()
        .unwrap();
    let summary = serde_json::from_slice(&output.stdout).unwrap();
    assert_agreed(&summary);
    summary
}

#[test]
#[ignore = "needs recorded drives"]
fn clones_stay_within_a_metre_on_under_28_bits_a_second() {
    let summary = company("");
    assert!(number(&summary, "/error_m/settled_p99") <= 1.0);
    let vehicle_bit_s = number(&summary, "/link/bit_s") / 14.0;
    assert!(vehicle_bit_s < 28.0, "{vehicle_bit_s}");
}

#[test]
#[ignore = "needs recorded drives"]
fn ticks_settle_within_20_seconds_at_20_percent_loss() {
    let summary = company("--loss 20%");
    assert!(number(&summary, "/settle_lag_s/p95") <= 20.0);
}

#[test]
#[ignore = "needs recorded drives"]
fn ticks_settle_within_15_seconds_at_10_percent_loss() {
    assert!(number(&company("--loss 10%"), "/settle_lag_s/p95") <= 15.0);
}

#[test]
#[ignore = "needs recorded drives"]
fn vehicle_that_starts_5_minutes_late_is_level_within_120_seconds() {
    let summary = company("--fault late:A14@5m --duration 8m");
    assert!((1.0..=120.0).contains(&number(&summary, "/nodes/3/max_join_s")));
}

#[test]
#[ignore = "needs recorded drives"]
fn all_are_level_within_90_seconds_of_the_end_of_a_5_minute_partition() {
    // The worst case: two keepers must bring twelve nodes up to date.
    let summary = company("--fault partition:A11,A12@30s+5m --duration 8m");
    assert!((300.0..=420.0).contains(&number(&summary, "/last_behind_s")));
}

#[test]
#[ignore = "needs recorded drives"]
fn yardstick_counts_the_updates_that_an_independent_implementation_does() {
    let count = |path: PathBuf| {
        let (drive, mut yardstick) = (Drive::read(&path, None).unwrap(), Yardstick::new());
        for tick in 0..=(drive.duration_s() / 0.1) as u32 {
            let (position, heading_deg) = drive.at(f64::from(tick) * 0.1);
            yardstick.push(position, heading_deg);
        }
        yardstick.updates()
    };
    assert_eq!(
        drives().into_iter().map(count).collect::<Vec<_>>(),
        [
            281, 228, 133, 346, 294, 169, 385, 163, 250, 214, 456, 144, 261, 182
        ]
    );
}

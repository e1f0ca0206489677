//! The company on other people's recorded drives.

use serde_json::Value;

use crate::rig::{Folder, assert_agreed, number, real_data};

/// The summary of `company` on the fourteen drives.
pub fn company(options: &str) -> Value {
    let files = std::fs::read_dir(real_data("drives"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let folder = Folder::new();
    let output = folder
        .command(&format!("run company --json {options} --track"))
        .args(files)
        .output()
        .unwrap();
    let summary = serde_json::from_slice(&output.stdout).unwrap();
    assert_agreed(&summary);
    summary
}

#[test]
#[ignore = "needs recorded drives"]
fn clones_stay_within_a_metre_on_under_80_bits_a_second() {
    let summary = company("");
    assert!(number(&summary, "/error_m/settled_p99") <= 1.0);
    assert!(number(&summary, "/link/bit_s") / 14.0 <= 80.0);
}

#[test]
#[ignore = "needs recorded drives"]
fn ticks_settle_within_20_seconds_at_20_percent_loss() {
    let summary = company("--loss 20%");
    assert!(number(&summary, "/settle_lag_s/p95") <= 20.0);
}

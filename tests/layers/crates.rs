//! The arrows between a workspace's crates, as Cargo sees them.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::arrows::Arrows;

/// Each crate that `arrows` lacks, and each dependency of any kind that they do not allow.
pub fn breaches(workspace: &Path, arrows: Arrows) -> Vec<String> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .current_dir(workspace)
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaint}");
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let mut found = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let from = package["name"].as_str().unwrap();
        if !arrows.knows(from) {
            found.push(format!("the crate {from} has no place in the table"));
            continue;
        }
        for dependency in package["dependencies"].as_array().unwrap() {
            let to = dependency["name"].as_str().unwrap();
            let is_ours = dependency["path"].is_string() || arrows.knows(to);
            if is_ours && !arrows.allows(from, to) {
                found.push(format!("{from} may not depend on {to}"));
            }
        }
    }
    found.sort();
    found
}

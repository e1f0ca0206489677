//! Runs the `spm` command, and makes small scenarios and drives for it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// The JSON printed by a command that exited with `code`.
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.code, &*self.stdout), (2, ""), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no `{word}` in {}", self.stderr);
        }
    }
}

/// An empty folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `small.toml`: see [`scenario`].
    pub fn with_scenario(live: usize, extra: &str) -> Self {
        let folder = Self::new();
        folder.write("small.toml", &scenario(live, extra));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spm"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    /// Runs `spm` with the words of `line`.
    pub fn spm(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        Output {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Writes a drive with ten rows a second of `pose`'s east, north and heading.
    pub fn write_drive(
        &self,
        name: &str,
        seconds: u32,
        pose: impl Fn(f64) -> (f64, f64, Option<f64>),
    ) {
        let mut text = String::from("t_s,east_m,north_m,heading_deg\n");
        for t_s in (0..=seconds * 10).map(|tick| f64::from(tick) / 10.0) {
            let (east, north, heading) = pose(t_s);
            let heading = heading.map_or(String::new(), |degrees| {
                degrees.rem_euclid(360.0).to_string()
            });
            writeln!(text, "{t_s},{east},{north},{heading}").unwrap();
        }
        self.write(name, &text);
    }
}

/// `live` tanks, from A11 on, that drive north to meet four carriers. `extra` is added at the top.
pub fn scenario(live: usize, extra: &str) -> String {
    let names: Vec<_> = (0..live).map(|i| format!("A{}", 11 + i)).collect();
    format!(
        r#"duration = "3m"
radio = "vhf-4800"
{extra}
[terrain]
size = "8 km"

[[live]]
names = {names:?}
platform = "tank"
route = [[0, 0], [0, 400], [300, 900], [-200, 1500], [0, 3000]]

[[unit]]
name = "R"
side = "red"
platform = "ifv"
count = 4
behaviour = "advance"
route = [[500, 3500], [500, 0]]
"#
    )
}

/// A folder of other people's recordings, which are not part of the project. Tests that need one
/// are ignored, unless `tests/run` finds it.
pub fn real_data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/data")
        .join(folder)
}

#[track_caller]
pub fn number(value: &Value, pointer: &str) -> f64 {
    value
        .pointer(pointer)
        .and_then(Value::as_f64)
        .unwrap_or_else(|| panic!("no {pointer} in {value}"))
}

/// Every running node ended on the summary's digest, and none ever stalled.
#[track_caller]
pub fn assert_agreed(summary: &Value) {
    assert_eq!(
        (&summary["identical"], &summary["converged"]),
        (&true.into(), &true.into())
    );
    for node in summary["nodes"].as_array().unwrap() {
        assert_eq!(node["stalled_ticks"], 0, "{node}");
        if node["running"] == true {
            assert_eq!(node["digest"], summary["digest"]);
            assert_eq!(node["settled_s"], summary["duration_s"]);
        }
    }
}

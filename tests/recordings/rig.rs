//! Runs the `spm` program, and alters recordings from the documented format alone.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use xxhash_rust::xxh64::xxh64;

pub const HEADER: u16 = 1;
pub const IMAGE: u16 = 2;
pub const SEAL: u16 = 7;
pub const DIGEST: u16 = 9;
pub const EVIDENCE: u16 = 10;
const MAGIC_BYTES: usize = 10;

/// How a command ended, and what it printed.
pub struct Reply {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Reply {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.errors);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let text = format!("{}{}", self.out, self.errors);
        assert!(text.contains(words), "`{words}` is not in:\n{text}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A folder with what one run wrote, in which commands are run.
pub struct Run {
    folder: TempDir,
    pub summary: Value,
}

impl Run {
    /// `spm run` with these arguments, which must hold.
    pub fn of(arguments: &str) -> Self {
        Self::with_files(&[], arguments)
    }

    /// The same, in a folder that has these files.
    pub fn with_files(files: &[(&str, &str)], arguments: &str) -> Self {
        let mut run = Self {
            folder: TempDir::new().unwrap(),
            summary: Value::Null,
        };
        files.iter().for_each(|(name, text)| run.write(name, text));
        run.summary = run
            .spm(&format!("run {arguments} --out . --json"))
            .exits(0)
            .json();
        run
    }

    /// A copy of what an earlier run left in `kept`.
    pub fn copy_of(kept: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        for entry in std::fs::read_dir(kept).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        let summary = std::fs::read(kept.join("summary.json")).unwrap();
        let summary = serde_json::from_slice(&summary).unwrap();
        Self { folder, summary }
    }

    pub fn spm(&self, arguments: &str) -> Reply {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spm"));
        command.args(arguments.split_whitespace());
        let output = command.current_dir(&self.folder).output().unwrap();
        Reply {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Copies A11's recording to `altered`, with right checksums. `alter` gets each chunk of
    /// `kind` with its count among them, and says whether to keep it.
    pub fn alter(&self, kind: u16, mut alter: impl FnMut(usize, &mut Vec<u8>) -> bool) {
        let file = self.read("A11.spmrec");
        let (mut copy, mut rest, mut count) =
            (file[..MAGIC_BYTES].to_vec(), &file[MAGIC_BYTES..], 0);
        while let Some((head, after)) = rest.split_first_chunk::<16>() {
            let length = u32::from_le_bytes(head[4..8].try_into().unwrap()) as usize;
            let mut body = after[..length].to_vec();
            rest = &after[length..];
            if head[..2] == kind.to_le_bytes() {
                count += 1;
                if !alter(count - 1, &mut body) {
                    continue;
                }
            }
            let checksum = |bytes: &[u8]| (xxh64(bytes, 0) as u32).to_le_bytes();
            let head = [
                &head[..4],
                &(body.len() as u32).to_le_bytes(),
                &checksum(&body),
            ]
            .concat();
            copy.extend([&head[..], &checksum(&head), &body].concat());
        }
        self.write("altered", copy);
    }

    /// The same, with one bit flipped in one chunk.
    pub fn flip_bit(&self, kind: u16, chosen: usize) {
        self.alter(kind, |count, body| {
            // A digest follows its seal and tick, which take at most five bytes here.
            let place = if kind == DIGEST { 6 } else { body.len() - 3 };
            body[place] ^= u8::from(count == chosen);
            true
        });
    }

    /// The same, as if a release with rules version 99 and another image format had written it.
    pub fn age(&self) {
        let original = self.read("A11.spmrec");
        self.alter(IMAGE, |_, body| {
            body.fill(0xee);
            true
        });
        self.write("A11.spmrec", self.read("altered"));
        self.alter(HEADER, |_, body| {
            let after_release = 1 + usize::from(body[0]);
            body[after_release] = 99;
            true
        });
        self.write("A11.spmrec", original);
    }
}

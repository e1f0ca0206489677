//! How much of a recording has been confirmed to the node, kept in a file of its own.
//!
//! A recording that was cut short looks like an earlier whole one, so only something apart from
//! it can tell. The mark is written after the entries that it counts are durable, and so never
//! claims too much. It is not synced: one that is old, torn or missing only claims less.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spm_engine::RunId;
use xxhash_rust::xxh64::xxh64;

/// The file holds a count of entries, and a checksum of that which is seeded with their run.
pub struct Mark(PathBuf);

impl Mark {
    pub fn of(folder: &Path, name: &str) -> Self {
        Self(folder.join(format!(".{name}.confirmed")))
    }

    /// How many store entries of `run` are known to have been confirmed.
    pub fn read(&self, run: RunId) -> u64 {
        let bytes = fs::read(&self.0).unwrap_or_default();
        let count = bytes.first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
        if bytes == encode(run, count) {
            count
        } else {
            0
        }
    }

    /// It is not emptied first, or a kill just then would lose what it said.
    pub fn write(&self, run: RunId, count: u64) -> io::Result<()> {
        let (mut options, bytes) = (File::options(), encode(run, count));
        let mut file = (options.write(true).create(true).truncate(false)).open(&self.0)?;
        file.write_all(&bytes)?;
        file.set_len(bytes.len() as u64)
    }
}

fn encode(run: RunId, count: u64) -> Vec<u8> {
    let count = count.to_le_bytes();
    [count, xxh64(&count, run.0.into()).to_le_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mark_that_is_missing_damaged_or_of_another_run_claims_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let (mark, run) = (Mark::of(folder.path(), "A11"), RunId(1000));
        assert_eq!(mark.read(run), 0);
        fs::write(&mark.0, [0xa5; 100]).unwrap();
        assert_eq!(mark.read(run), 0);
        mark.write(run, 7).unwrap();
        assert_eq!((mark.read(run), mark.read(RunId(1001))), (7, 0));
        let whole = fs::read(&mark.0).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x10;
            for bytes in [&flipped[..], &whole[..at]] {
                fs::write(&mark.0, bytes).unwrap();
                assert_eq!(mark.read(run), 0);
            }
        }
    }
}

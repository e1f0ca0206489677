//! The exercise key's file: 32 hexadecimal digits on one line.

use std::fs::{File, OpenOptions};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_engine::Key;

/// A file is read no further than this, since a wrong one may be huge or endless.
const MAX_FILE_BYTES: u64 = 256;

/// Bytes from the operating system's random source.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| miette!("no random numbers: {error}"))?;
    Ok(bytes)
}

/// Writes a random key to a new file, which only its owner can read.
pub fn create(path: &Path) -> Result<Key> {
    let bytes = random()?;
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.open(path).and_then(|mut file| {
        writeln!(file, "{}", hex::encode(bytes))?;
        file.sync_all()
    });
    if matches!(&written, Err(error) if error.kind() == ErrorKind::AlreadyExists) {
        bail!(
            help = "Name another file. Nodes may still be using this one.",
            "{} already exists",
            path.display()
        );
    }
    written
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot write {}", path.display()))?;
    Ok(Key::new(bytes))
}

/// Reads a key. No error quotes the file, which may be a secret with one slip in it.
pub fn read(path: &Path) -> Result<Key> {
    read_bytes(path).map(Key::new)
}

/// The same, for a board's flash.
pub fn read_bytes(path: &Path) -> Result<[u8; 16]> {
    let (mut text, mut bytes) = (Vec::new(), [0; 16]);
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut text))
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read the key {}", path.display()))?;
    if hex::decode_to_slice(text.trim_ascii(), &mut bytes).is_err() {
        bail!(
            help = "Make one with `spm keygen`, and copy it to every node.",
            "{}, line 1: a key is 32 hexadecimal digits",
            path.display()
        );
    }
    Ok(bytes)
}

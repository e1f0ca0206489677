//! The exercise key's file: 32 hexadecimal digits on one line.

use std::fs::File;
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
    // A temporary file is its owner's alone.
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path));
    let written = draft.and_then(|mut draft| {
        writeln!(draft, "{}", hex::encode(bytes))?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path).map_err(|error| error.error)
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

/// The secret in a file, which is made if it is not there.
pub fn kept_at(path: &Path) -> Result<[u8; 16]> {
    if !path.exists() {
        create(path)?;
    }
    read_bytes(path)
}

/// Reads a key. No error quotes the file, which may be a secret with one slip in it.
pub fn read(path: &Path) -> Result<Key> {
    read_bytes(path).map(Key::new)
}

/// The same, for a board's flash.
pub fn read_bytes(path: &Path) -> Result<[u8; 16]> {
    crate::text::require_regular(path)?;
    let (mut text, mut bytes) = (Vec::new(), [0; 16]);
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut text))
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read the key {}", path.display()))?;
    let text = crate::text::decode(&text);
    if hex::decode_to_slice(text.trim(), &mut bytes).is_err() {
        bail!(
            help = "Make one with `spm keygen`, and copy it to every node.",
            "{}, line 1: a key is 32 hexadecimal digits",
            path.display()
        );
    }
    Ok(bytes)
}

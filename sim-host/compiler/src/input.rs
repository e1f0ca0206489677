//! Opens the files that are too large to read whole before they are judged.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use miette::{IntoDiagnostic, WrapErr, ensure};

/// A regular file and its length, which is at most `max_bytes`. The error names the file.
pub fn open(path: &Path, max_bytes: u64) -> miette::Result<(BufReader<File>, u64)> {
    spm_base::text::require_regular(path)?;
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let (length, file) = opened
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read {}", path.display()))?;
    ensure!(
        length <= max_bytes,
        "{} is over {} MiB, the limit for a file of its kind",
        path.display(),
        max_bytes >> 20
    );
    Ok((BufReader::new(file), length))
}

/// The end of a file's name, in small letters.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// A stream as UTF-8. A byte order mark is honoured, and what cannot be read is replaced.
pub fn as_text(bytes: impl Read) -> impl BufRead {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true);
    BufReader::new(decoder.build(bytes))
}

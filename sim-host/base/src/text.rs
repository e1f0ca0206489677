//! Users' files, however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use miette::{IntoDiagnostic, WrapErr, ensure};

/// Refuses a folder, a device or a pipe, on which a reader might wait for ever.
pub fn require_regular(path: &Path) -> miette::Result<()> {
    let is_other = path.metadata().is_ok_and(|it| !it.is_file());
    let what = if path.is_dir() {
        "a folder"
    } else {
        "a device or a pipe"
    };
    ensure!(!is_other, "cannot read {}: it is {what}", path.display());
    Ok(())
}

/// The text of a file or pipe of at most `max_bytes`, without its byte order mark.
pub fn read(path: &Path, max_bytes: u64) -> miette::Result<String> {
    Ok(decode(&read_bytes(path, max_bytes)?))
}

/// The bytes of a file or pipe. The limit keeps a device that never ends from filling the memory.
pub fn read_bytes(path: &Path, max_bytes: u64) -> miette::Result<Vec<u8>> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let length = File::open(path).and_then(|file| match file.metadata()?.len() {
        length if length > max_bytes => Ok(length),
        length => {
            bytes.try_reserve_exact(length as usize)?;
            Ok(file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64)
        }
    });
    let length = length
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read {name}"))?;
    let limit_mib = max_bytes as f64 / f64::from(1 << 20);
    ensure!(
        length <= max_bytes,
        "{name} is over {limit_mib} MiB, the limit for a file of its kind"
    );
    Ok(bytes)
}

/// The text in a file's bytes: UTF-8, or UTF-16 after a byte order mark.
///
/// What cannot be read becomes U+FFFD. It is for the reader of each value to say whether that matters.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Whether [`decode`] could not read some of this text.
pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// What to tell the user of such text.
pub const GARBLED: &str = "Some of its bytes are not readable text. Save the file as UTF-8.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_text_is_decoded_and_other_bytes_are_replaced() {
        for bytes in [
            &b"\xc3\xa9"[..],
            b"\xef\xbb\xbf\xc3\xa9",
            b"\xff\xfe\xe9\0",
            b"\xfe\xff\0\xe9",
        ] {
            assert_eq!(decode(bytes), "é");
        }
        assert_eq!(decode(b"a\xe9,b\0\n"), "a\u{fffd},b\0\n");
        assert_eq!(decode(b"\xff\xfe\n\0a"), "\n\u{fffd}");
    }
}

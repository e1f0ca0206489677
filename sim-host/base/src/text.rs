//! Users' files, however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use miette::{IntoDiagnostic, WrapErr, bail, ensure, miette};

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
    decode(path, &read_bytes(path, max_bytes)?)
}

/// The bytes of a file or pipe. The limit keeps a device that never ends from filling the memory.
pub fn read_bytes(path: &Path, max_bytes: u64) -> miette::Result<Vec<u8>> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let length = File::open(path).and_then(|file| match file.metadata()?.len() {
        length if length > max_bytes => Ok(length),
        _ => Ok(file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64),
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

/// The text in the bytes of the file at `path`: UTF-8, or UTF-16 after a byte order mark.
pub fn decode(path: &Path, bytes: &[u8]) -> miette::Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.ok_or_else(|| miette!("the file is too long"))?);
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true);
    let (end, cause) = match text.find('\0') {
        Some(end) => (end, "a zero byte, so it is binary, or UTF-16 with no BOM"),
        None if result == DecoderResult::InputEmpty => return Ok(text),
        None if encoding == UTF_8 => (text.len(), "bytes that are not UTF-8"),
        None => (text.len(), "bytes that are not UTF-16"),
    };
    bail!(
        help = "If it is text, save it as UTF-8.",
        "{}, line {}: the file has {cause}",
        path.display(),
        text[..end].matches('\n').count() + 1
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_text_is_decoded_and_other_bytes_are_refused_with_their_line() {
        let decode = |bytes: &[u8]| decode(Path::new("f"), bytes).map_err(|it| it.to_string());
        for bytes in [
            &b"\xc3\xa9"[..],
            b"\xef\xbb\xbf\xc3\xa9",
            b"\xff\xfe\xe9\0",
            b"\xfe\xff\0\xe9",
        ] {
            assert_eq!(decode(bytes).unwrap(), "é");
        }
        for bytes in [&b"a\n\xe9\n"[..], b"a\nb\0\n", b"\xff\xfe\n\0a"] {
            assert!(decode(bytes).unwrap_err().starts_with("f, line 2: "));
        }
    }
}

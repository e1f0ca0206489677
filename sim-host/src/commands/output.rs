//! What commands leave behind: files, JSON and an exit status.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr};

/// How a command that ran to its end turned out. Bad input is an error instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every check held: exit status 0.
    Held,
    /// A check failed: exit status 1.
    Failed,
}

impl Outcome {
    /// `Held` if `held` is true.
    pub fn of(held: bool) -> Self {
        if held { Self::Held } else { Self::Failed }
    }
}

/// Writes a file so that it is either whole or as it was before. It replaces only its own kind.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, 0o666, write)
}

/// The same for a file that only its owner may read.
pub fn write_secret(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, 0o600, |out| out.write_all(bytes))
}

/// What the file is, if it is something that a slip after `-o` must not destroy.
fn irreplaceable(path: &Path) -> Option<&'static str> {
    const INPUTS: &str =
        "toml gpx nmea geojson hgt dt0 dt1 dt2 tif tiff asc osm pbf osm.gz hgt.zip";
    let name = path.to_string_lossy().to_ascii_lowercase();
    if !path.is_file() {
        None
    } else if spm_recording::is_recording(path) {
        Some("an earlier run's recording")
    } else if spm_base::key::read(path).is_ok() {
        Some("a key")
    } else {
        let is_input = INPUTS
            .split(' ')
            .any(|it| name.ends_with(&format!(".{it}")));
        is_input.then_some("an input file")
    }
}

/// A kind of file in words, and the extension that goes with it.
type FileKind = (&'static str, &'static str);

/// What a file's first bytes show it to be. `None` if there are none.
fn kind_of(path: &Path) -> Option<FileKind> {
    const SIGNATURES: [(&[u8], FileKind); 4] = [
        (b"<!doctype html", ("a web page", "html")),
        (b"{", ("a JSON file", "json")),
        (b"spmx", ("an image", "spmx")),
        (b"spmp", ("a provision region", "bin")),
    ];
    let mut start = Vec::new();
    let file = std::fs::File::open(path).ok()?;
    file.take(200).read_to_end(&mut start).ok()?;
    start.make_ascii_lowercase();
    let first_line = start.split(|&byte| byte == b'\n').next()?;
    if start.is_empty() {
        None
    } else if let Some((_, kind)) = SIGNATURES.iter().find(|it| start.starts_with(it.0)) {
        Some(*kind)
    } else if start.contains(&0) {
        Some(("a binary file", "pcap"))
    } else if first_line.contains(&b',') && !first_line.contains(&b' ') {
        Some(("a CSV file", "csv"))
    } else {
        Some(("a text file", "txt"))
    }
}

/// Refuses to put `draft` in place of a file of another kind, unless the name suits the draft.
fn check_kinds(path: &Path, draft: &Path) -> io::Result<()> {
    let Some(((old, _), (new, extension))) = kind_of(path).zip(kind_of(draft)) else {
        return Ok(());
    };
    if old == new || path.extension().is_some_and(|it| it == extension) {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "it is {old}, and this would make it {new}: name another file, or delete this one first"
    )))
}

fn replace(
    path: &Path,
    #[cfg_attr(not(unix), allow(unused))] mode: u32,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if let Some(what) = irreplaceable(path) {
        miette::bail!(
            help = "Name another file, or delete this one first.",
            "{} is {what}",
            path.display()
        );
    }
    let mut options = std::fs::OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    let attempt = || -> io::Result<()> {
        // A device or a pipe cannot be replaced, and must not be.
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            let mut out = BufWriter::new(std::fs::OpenOptions::new().write(true).open(path)?);
            return write(&mut out).and_then(|()| out.flush());
        }
        let folder = path
            .parent()
            .filter(|p| !p.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |name| options.open(name))?;
        let mut out = BufWriter::new(draft.as_file_mut());
        write(&mut out)?;
        out.flush()?;
        drop(out);
        check_kinds(path, draft.path())?;
        // Or a power cut could leave the new name on an empty file.
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    attempt()
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot write {}", path.display()))
}

/// Prints text on standard output. A reader that has gone away, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).into_diagnostic(),
        _ => Ok(()),
    }
}

/// Prints one JSON object on standard output.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(&serde_json::to_string_pretty(value).into_diagnostic()?)
}

//! Zip archives of SRTM tiles, as they are handed out: one tile, or many, beside other files.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Read, Seek, SeekFrom};

use miette::{Context, IntoDiagnostic, ensure};
use zip::ZipArchive;

use super::{HeightGrid, Wanted, hgt};

/// The most that is read to find and list an archive's files, whose list is held in memory.
const MAX_LIST_BYTES: u64 = 4 << 20;

/// Gives `take` each tile. Only those that are wanted are unpacked, and no further than a tile is long.
pub fn read(
    file: impl Read + Seek,
    wanted: Wanted<'_>,
    take: &mut dyn FnMut(HeightGrid) -> miette::Result<()>,
) -> miette::Result<()> {
    let left = &Cell::new(MAX_LIST_BYTES);
    let archive = ZipArchive::new(Rationed { file, left });
    ensure!(
        left.replace(u64::MAX) > 0,
        "it cannot be unpacked: it is cut off, or its list of files is over 4 MiB"
    );
    let mut archive = archive
        .into_diagnostic()
        .wrap_err("it cannot be unpacked, so it is cut off or is no zip archive")?;
    let paths = archive.file_names_raw().map(String::from_utf8_lossy);
    let names = paths.map(|path| path.rsplit(['/', '\\']).next().map(str::to_owned));
    let names = Vec::from_iter(names.map(Option::unwrap_or_default));
    let mut seen = BTreeSet::new();
    for (index, name) in names.iter().enumerate() {
        // A Mac adds a hidden file of the same name for each one that it packs.
        let is_tile = name.to_ascii_lowercase().ends_with(".hgt") && !name.starts_with('.');
        if is_tile && seen.insert(hgt::corner(name)) {
            let tile = archive.by_index(index).into_diagnostic();
            let grid = tile.and_then(|tile| {
                let length = tile.size();
                hgt::read(name, tile, length, wanted)
            });
            grid.and_then(&mut *take).wrap_err_with(|| name.clone())?;
        }
    }
    ensure!(
        !seen.is_empty(),
        "it has no .hgt tile: unpack it, and name the elevation file that is in it"
    );
    Ok(())
}

/// A file that fails once `left` bytes have been read from it.
struct Rationed<'l, F> {
    file: F,
    left: &'l Cell<u64>,
}

impl<F: Read> Read for Rationed<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left.get() == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.file.read(buffer)?;
        self.left.update(|left| left.saturating_sub(count as u64));
        Ok(count)
    }
}

impl<F: Seek> Seek for Rationed<'_, F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

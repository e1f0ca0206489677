//! The recording as the node's store.
//!
//! `NAME.spmrec` is the node's latest run. When it takes another, that file gets a name with its
//! date, and a new one takes its place, whole and with the start in it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_base::owned::OwnedImage;
use spm_base::time::{self, SECOND_US, TICK_US};
use spm_engine::{Dispatch, Instant, Node, RunId, Tick};
use spm_recording::frozen::Notice;
use spm_recording::{Recorder, Recording};

use super::console::Console;
use super::mark::Mark;
use super::{ClockKind, Setup};

/// No peer is still waiting for a run's last seal this long after it.
const STALE_US: u64 = 3600 * SECOND_US;

/// What the recording says of the node's last run with this image.
pub enum Past {
    Nothing,
    /// The node saw it to its end, and left it.
    Left(RunId),
    Unfinished {
        recording: Box<Recording>,
        /// Whether it lacks entries that were confirmed to the node.
        is_cut_short: bool,
    },
}

pub struct Store<'i> {
    image: &'i OwnedImage,
    name: &'i str,
    folder: PathBuf,
    /// The run of the recording that is in place.
    run: Option<RunId>,
    /// `None` until the node is in a run.
    recorder: Option<Recorder<BufWriter<File>>>,
    /// How many of the node's entries that recording has.
    entry_count: u64,
    mark: Mark,
    /// Whether the run's time is granted. Such a run repeats from its start, and is never carried on.
    is_granted: bool,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl<'i> Store<'i> {
    pub fn open(
        setup: &Setup,
        image: &'i OwnedImage,
        name: &'i str,
        console: &Console,
    ) -> Result<(Self, Past)> {
        let folder = &setup.folder;
        let mut store = Self {
            is_granted: setup.clock == ClockKind::Asset,
            image,
            name,
            folder: folder.into(),
            run: None,
            recorder: None,
            entry_count: 0,
            mark: Mark::of(folder, name),
            _lock: lock(folder, name)?,
        };
        let past = match store.path().exists() {
            true => store.look_back(console)?,
            false => Past::Nothing,
        };
        Ok((store, past))
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.spmrec", self.name))
    }

    /// The run of the recording that is in place.
    pub fn run(&self) -> Option<RunId> {
        self.run
    }

    fn look_back(&mut self, console: &Console) -> Result<Past> {
        let help = "Move it away, and the node will join as one that has lost its store.";
        let recording =
            Recording::read(self.path()).map_err(|error| miette!(help = help, "{error:#}"))?;
        let (header, file) = (recording.header(), recording.name());
        if header.node != self.name {
            bail!(help = help, "{file} is {}'s recording", header.node);
        }
        recording.warning().into_iter().for_each(|w| console.say(w));
        self.run = recording.start().map(|start| RunId(start.run));
        if header.fingerprint != self.image.get().fingerprint() {
            console.say(format!(
                "{file} is of another image, so its run is not carried on"
            ));
            return Ok(Past::Nothing);
        }
        let Some(run) = self.run else {
            console.say(format!(
                "{file} was cut short before its start, so the node joins as one that has lost its store"
            ));
            return Ok(Past::Nothing);
        };
        let was_granted = (recording.notices().iter()).any(|it| it.kind == Notice::GRANTED);
        if self.is_granted || was_granted {
            return Ok(Past::Nothing);
        } else if has_left(&recording, run) {
            console.say(format!("the run in {file} has ended"));
            return Ok(Past::Left(run));
        }
        let appended = self.append_to(&recording).into_diagnostic();
        appended.wrap_err_with(|| format!("cannot write {file}"))?;
        self.entry_count = recording.stored().count() as u64;
        let lost_count = self.mark.read(run).saturating_sub(self.entry_count);
        if lost_count > 0 {
            console.say(format!(
                "{file} was cut short: it lacks {lost_count} of the entries that were confirmed"
            ));
        }
        Ok(Past::Unfinished {
            recording: Box::new(recording),
            is_cut_short: lost_count > 0,
        })
    }

    fn append_to(&mut self, recording: &Recording) -> io::Result<()> {
        let file = OpenOptions::new().append(true).open(self.path())?;
        file.set_len(recording.whole_bytes() as u64)?;
        // The killed process may not have waited for its last entries, and this one will.
        file.sync_all()?;
        self.recorder = Some(Recorder::resume(BufWriter::new(file), self.image.get())?);
        Ok(())
    }

    /// Begins the recording of the run that the node has just taken, and gives the new name of
    /// the one before.
    pub fn begin(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        run: RunId,
    ) -> io::Result<Option<PathBuf>> {
        self.sync()?;
        let draft = self.folder.join(format!(".{}.draft", self.name));
        let (out, image) = (BufWriter::new(File::create(&draft)?), self.image);
        let mut recorder = Recorder::new(out, image.bytes(), image.get(), self.name)?;
        recorder.dispatched(node, now, &Dispatch::Started(run))?;
        // After a rewind, the start must come with the checkpoint of its first world.
        while node.is_going_back()
            && let Some(work) = node.work(now)
        {
            recorder.worked(node, now, work)?;
        }
        (self.recorder, self.entry_count) = (Some(recorder), 0);
        self.write_entries(node)?;
        if self.is_granted {
            self.note(Tick(0), Notice::GRANTED, String::new())?;
        }
        self.sync()?;
        let kept = self.path().exists().then(|| self.dated_path());
        if let Some(kept) = &kept {
            fs::rename(self.path(), kept)?;
        }
        fs::rename(draft, self.path())?;
        #[cfg(unix)]
        File::open(&self.folder)?.sync_all()?;
        self.run = Some(run);
        self.confirm(node)?;
        Ok(kept)
    }

    /// Tells the node that its entries are durable, once the mark says so too.
    fn confirm(&self, node: &mut Node<'_>) -> io::Result<()> {
        if let Some(run) = self.run.filter(|_| self.recorder.is_some()) {
            self.mark.write(run, self.entry_count)?;
        }
        node.handle_persisted();
        Ok(())
    }

    /// A name that no file has.
    fn dated_path(&self) -> PathBuf {
        let zero = time::utc(u64::from(self.run.unwrap_or_default().0) * SECOND_US);
        let stem = format!("{}-{}", self.name, zero.format("%Y%m%dT%H%M%SZ"));
        let (mut path, mut count) = (self.folder.join(format!("{stem}.spmrec")), 1);
        while path.symlink_metadata().is_ok() {
            count += 1;
            path = self.folder.join(format!("{stem}-{count}.spmrec"));
        }
        path
    }

    /// Makes all that the node wants stored durable, and then tells it so.
    pub fn persist(&mut self, node: &mut Node<'_>) -> io::Result<()> {
        if self.write_entries(node)? {
            self.sync()?;
            self.confirm(node)?;
        }
        Ok(())
    }

    /// Before a run an entry says only since when the node has been on. Forgetting that is safe:
    /// after a restart the node claims less.
    fn write_entries(&mut self, node: &mut Node<'_>) -> io::Result<bool> {
        let mut is_any = false;
        while let Some(entry) = node.poll_persist() {
            self.record(|recorder| recorder.stored(entry))?;
            self.entry_count += 1;
            is_any = true;
        }
        Ok(is_any)
    }

    /// Writes to the recording, if the node is in a run.
    pub fn record(
        &mut self,
        write: impl FnOnce(&mut Recorder<BufWriter<File>>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.recorder.as_mut().map_or(Ok(()), write)
    }

    /// Stores something of the process's own that a restart must know.
    pub fn note(&mut self, tick: Tick, kind: &str, detail: String) -> io::Result<()> {
        self.record(|recorder| {
            recorder.noted(&Notice {
                tick: tick.0,
                kind: kind.into(),
                value: 0,
                detail,
            })
        })?;
        self.sync()
    }

    /// Hands all that is written to the system, where it outlives the process.
    pub fn flush(&mut self) -> io::Result<()> {
        self.record(|recorder| recorder.get_mut().flush())
    }

    /// Makes it outlive a loss of power too, with the review data that was held back. A granted run
    /// does not wait for the disk, which would take most of its time.
    pub fn sync(&mut self) -> io::Result<()> {
        let is_granted = self.is_granted;
        self.record(|recorder| {
            recorder.flush()?;
            match is_granted {
                true => Ok(()),
                false => recorder.get_ref().get_ref().sync_data(),
            }
        })
    }
}

/// The lock has a file of its own, since the recording is renamed and may not be there yet.
fn lock(folder: &Path, name: &str) -> Result<File> {
    let context = || format!("cannot record in {}", folder.display());
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join(format!(".{name}.lock"))))
        .into_diagnostic()
        .wrap_err_with(context)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            help = "Stop it, or give this one another name with --as.",
            "another process is running as {name} and recording in {}",
            folder.display()
        ),
        Err(TryLockError::Error(error)) => Err(error).into_diagnostic().wrap_err_with(context),
    }
}

/// A process that was killed while it lingered has not left: it still owes its result.
fn has_left(recording: &Recording, run: RunId) -> bool {
    let now_us = time::gps_us(chrono::Utc::now()).unwrap_or(0);
    recording.notices().iter().any(|notice| {
        let at_us = u64::from(run.0) * SECOND_US + u64::from(notice.tick) * TICK_US;
        notice.kind == Notice::LEFT || notice.kind == Notice::ENDED && now_us > at_us + STALE_US
    })
}

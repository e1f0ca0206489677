//! What re-execution needs of a recording, and the simple form in which a target takes it.

use std::io::{self, Write};

use miette::{Result, WrapErr, bail, miette};
use spm_base::owned::{Extensions, OwnedImage, borrowed_bytes, refusal};
use spm_engine::Start;
use spm_engine::model::RULES_VERSION;
use spm_engine::node::Playback;

use crate::{Advance, Endorsement, Recording, SealDigest};

/// A recording that this engine can execute.
pub struct ExecutableRecording<'r> {
    pub(super) recording: &'r Recording,
    pub(super) image: OwnedImage,
    pub(super) start: Start,
}

impl<'r> ExecutableRecording<'r> {
    /// Checks the rules version, the image and the start.
    pub fn of(recording: &'r Recording, extensions: Extensions) -> Result<Self> {
        let (name, header) = (recording.name(), recording.header());
        if header.rules != RULES_VERSION {
            bail!(
                help = format!(
                    "Use spm {} for this. `spm verify`, `spm export` and `spm report` read any recording.",
                    header.release
                ),
                "{name} was made by rules version {}, and this spm has version {RULES_VERSION}",
                header.rules
            );
        }
        let image = OwnedImage::open_with(recording.image()?.to_vec(), extensions).map_err(refusal);
        let image = image.wrap_err_with(|| format!("cannot open the image in {name}"))?;
        if recording.start().is_none() {
            bail!("{name} ends before its node was in a run, so there is nothing to execute");
        }
        let station_count = image.get().exercise().station_count;
        let start = recording
            .engine_start()
            .filter(|start| start.is_valid(station_count));
        Ok(Self {
            recording,
            image,
            start: start.ok_or_else(|| miette!("the start in {name} does not suit its image"))?,
        })
    }

    /// Takes a playback to seal 0. A first world that is damaged shows as a wrong digest there.
    pub(super) fn begin(&self, playback: &mut Playback<'_>) {
        playback.begin(&self.start);
        if let Some(checkpoint) = self.recording.first_world()
            && playback.resume(checkpoint).is_err()
        {
            playback.begin(&self.start);
        }
    }

    /// The digests that the node stands by, in the order of their seals.
    pub(super) fn final_digests(&self) -> impl Iterator<Item = &'r SealDigest> {
        let digests = self.recording.digests().iter();
        digests.filter(|digest| digest.endorsement == Endorsement::Final)
    }

    /// Writes the stream that the runners in `vehicle-fw/runner` read, whose `stream` module
    /// describes it. Nothing is executed: the digests are the recorded ones.
    pub fn write_stream(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut item = |tag: u8, body: &[u8]| {
            let length = u32::try_from(body.len()).map_err(io::Error::other)?;
            out.write_all(&[&[tag][..], &length.to_le_bytes(), body].concat())
        };
        item(b'I', self.image.get().without_sources())?;
        item(b'M', &borrowed_bytes(self.image.get()).to_le_bytes())?;
        item(
            b'S',
            &postcard::to_stdvec(&self.start).map_err(io::Error::other)?,
        )?;
        (self.recording.first_world().iter()).try_for_each(|it| item(b'C', it))?;
        let (mut digests, steps) = (self.final_digests().peekable(), self.recording.steps());
        for step in steps.iter().map(Some).chain([None]) {
            let is_before = |it: &&SealDigest| step.is_none_or(|step| it.seal < step.seal());
            while let Some(it) = digests.next_if(is_before) {
                item(
                    b'D',
                    &[&it.seal.to_le_bytes()[..], &it.digest.to_le_bytes()].concat(),
                )?;
            }
            match step {
                Some(Advance::Execute(_, batch)) => item(b'B', batch)?,
                Some(Advance::Jump(_, checkpoint)) => item(b'C', checkpoint)?,
                None => item(b'E', &[])?,
            }
        }
        Ok(())
    }
}

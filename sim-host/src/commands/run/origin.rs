//! `--from RECORDING --at TIME`

use std::path::Path;

use miette::{Result, WrapErr, bail, ensure, miette};
use spm_base::order::time_text;
use spm_base::owned::Extensions;
use spm_compiler::Overrides;
use spm_engine::Tick;
use spm_engine::model::RULES_VERSION;
use spm_engine::world::GoingBack;

use crate::commands::recordings::open;
use crate::commands::scenario::Loaded;
use crate::harness::Origin;

/// The scenario of a recording, and that moment of its run.
pub fn load(path: &Path, at: Tick, extensions: Extensions) -> Result<(Loaded, Origin)> {
    let recording = open(path)?;
    let (header, file) = (recording.header(), recording.name());
    ensure!(
        header.rules == RULES_VERSION,
        help = format!("Release {} can replay it.", header.release),
        "{file} was played by rules {}, and this release can only go on from rules {RULES_VERSION}",
        header.rules
    );
    let earlier = (recording.engine_start()).ok_or_else(|| miette!("{file} holds no run"))?;
    let compiled = spm_compiler::from_image(recording.image()?.into(), &Overrides::default());
    let loaded = compiled
        .and_then(|it| Loaded::of(it, extensions, |warning| eprintln!("warning: {warning}")));
    let loaded = loaded.wrap_err_with(|| format!("cannot open the image in {file}"))?;
    let last = recording.digests().last().map_or(Tick(0), |it| it.tick);
    let [asked, reached] = [at, last].map(|it| time_text(it.0));
    ensure!(at <= last, "--at {asked}: {file} ends at {reached}");
    let moment = GoingBack {
        to: at,
        trigger: None,
    };
    let Some(origin) = Origin::at(loaded.image.get(), earlier, moment, recording.stored()) else {
        bail!(
            help = "Give the recording of a node that was there.",
            "--at {asked}: {file} lacks the history before then"
        );
    };
    Ok((loaded, origin))
}

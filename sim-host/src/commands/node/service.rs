//! `spm node --service`: the exercise that was loaded, and starting the process again.

use std::io;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr};
use spm_base::owned::Extensions;
use spm_edge::provision::{Provision, Settings};

use crate::commands::output::write_whole;
use crate::commands::scenario::Loaded;

/// Has a node that has seen a run to its end wait, where its command line would start another.
pub const AGAIN_FLAG: &str = "after-a-run";

/// Opens an image that came over the network.
pub fn open(image: &[u8], extensions: Extensions) -> Result<Loaded> {
    Loaded::of(
        spm_compiler::from_image(image.into(), &Default::default())?,
        extensions,
        drop,
    )
}

/// Keeps the image and the name in one file, so that a loss of power leaves both old or both new.
/// It has the form of a provision region, with no key in it.
pub fn store(path: &Path, image: &[u8], name: &str) -> Result<()> {
    let mut bytes = Vec::new();
    Provision::new(image, name, [0; _], Settings::default()).write(|it| bytes.extend(it));
    write_whole(path, |out| out.write_all(&bytes))
}

/// The exercise and the name that were last loaded, if any were.
pub fn recall(path: &Path, extensions: Extensions) -> Result<Option<(Loaded, String)>> {
    let read = || {
        let bytes = std::fs::read(path).into_diagnostic()?;
        let provision = Provision::read_at(&bytes).map_err(|_| miette::miette!("it is damaged"))?;
        Result::<_>::Ok((open(provision.image, extensions)?, provision.name.into()))
    };
    let context = || {
        format!(
            "cannot use {}: delete it, and load the node again",
            path.display()
        )
    };
    path.exists().then(read).transpose().wrap_err_with(context)
}

/// Replaces the process with a new one of the same command, which closes every device and socket.
#[cfg(unix)]
pub fn restart(adds_flag: bool) -> io::Error {
    let mut arguments = std::env::args_os();
    let mut command = std::process::Command::new(arguments.next().unwrap_or_default());
    command
        .args(arguments)
        .args(adds_flag.then(|| format!("--{AGAIN_FLAG}")));
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
pub fn restart(_: bool) -> io::Error {
    io::ErrorKind::Unsupported.into()
}

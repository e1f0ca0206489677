//! Why a program cannot run an image that has extensions.

use core::fmt;

use super::{MAX_NAME_BYTES, Needed};

/// An extension that an image needs, and that the program does not have as the image declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnmetExtension {
    name: Name,
    version: u16,
    lack: Lack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lack {
    Whole,
    /// The program has this version.
    Version(u16),
    /// The program's has so many bytes of state.
    State(u8),
    /// The program's lacks this word, or has it with other parameters.
    Word(Name),
}

/// A copy, since an error outlives the image's bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Name {
    bytes: [u8; MAX_NAME_BYTES],
    length: u8,
}

impl Name {
    /// `None` if it is too long.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; MAX_NAME_BYTES];
        (bytes.get_mut(..text.len())?).copy_from_slice(text.as_bytes());
        let length = text.len() as u8;
        Some(Self { bytes, length })
    }

    fn as_str(&self) -> &str {
        let bytes = self.bytes.get(..self.length.into()).unwrap_or_default();
        core::str::from_utf8(bytes).unwrap_or_default()
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl UnmetExtension {
    /// `None` if its name is too long.
    pub(super) fn new(needed: Needed<'_>, lack: Lack) -> Option<Self> {
        Some(Self {
            name: Name::new(needed.name)?,
            version: needed.version,
            lack,
        })
    }

    /// Its name, of at most 24 bytes.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// The version that the image needs.
    pub fn version(&self) -> u16 {
        self.version
    }
}

impl fmt::Display for UnmetExtension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, version) = (self.name(), self.version);
        write!(
            f,
            "the image needs version {version} of the extension `{name}`, "
        )?;
        match self.lack {
            Lack::Whole => write!(f, "which this program lacks"),
            Lack::Version(own) => write!(f, "and this program has version {own}"),
            Lack::State(own) => write!(f, "but declares other state than this program's {own} B"),
            Lack::Word(word) => write!(
                f,
                "but this program's has no `{}` as the scenario declares it",
                word.as_str()
            ),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for UnmetExtension {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "`{=str}`, version {=u16}", self.name(), self.version);
    }
}

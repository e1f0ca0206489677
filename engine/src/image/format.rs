//! The container that holds an image's sections. Its layout is the same in every release.
//!
//! Numbers are little-endian.
//!
//! | Part | Bytes |
//! |---|---|
//! | header | `SPMX`, the rules version (1), the body's length (4), the fingerprint (8) |
//! | body | sections, each a kind (1), a version (1), a length (4) and the contents |
//! | sources, optional | `SRCS`, a length (4), a checksum (8) and the contents |

use xxhash_rust::xxh64::xxh64;

use super::extension::UnmetExtension;
use crate::memory::OutOfMemory;
use crate::model::RULES_VERSION;

const MAGIC: [u8; 4] = *b"SPMX";
const SOURCES_MAGIC: [u8; 4] = *b"SRCS";

/// Why an image cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ImageError {
    /// The bytes are something else.
    #[error("this is not a compiled scenario image")]
    NotAnImage,
    /// The bytes end too soon.
    #[error("the image is cut off")]
    CutOff,
    /// The bytes have changed since they were written.
    #[error("the image is damaged: its checksum does not match")]
    Damaged,
    /// It was compiled for this other version of the rules.
    #[error("the image is for rules version {0}, and this engine has version {RULES_VERSION}")]
    OtherRules(u8),
    /// A section has a version that this engine cannot read.
    #[error("the image's {0:?} section has version {1}, which this engine cannot read")]
    OtherVersion(Section, u8),
    /// A section is missing, or breaks a limit.
    #[error("the image's {0:?} section is missing or not valid")]
    Invalid(Section),
    /// The memory given is smaller than `Image::memory_needed` said.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The scenario uses conditions or actions that this program does not have.
    #[error("{0}")]
    Extension(UnmetExtension),
}

/// The [`ImageError`]s that reading a section can give. They fit in a register: passing on the
/// whole error from every table would take 6 KiB more flash.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    CutOff,
    OtherRules(u8),
    OtherVersion(Section, u8),
    Invalid(Section),
    OutOfMemory,
}

impl From<OutOfMemory> for Flaw {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<Flaw> for ImageError {
    #[inline]
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::CutOff => Self::CutOff,
            Flaw::OtherRules(version) => Self::OtherRules(version),
            Flaw::OtherVersion(section, version) => Self::OtherVersion(section, version),
            Flaw::Invalid(section) => Self::Invalid(section),
            Flaw::OutOfMemory => Self::OutOfMemory(OutOfMemory),
        }
    }
}

/// The kinds of section. A number is never used again for another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(
    unnameable_types,
    reason = "an `ImageError` holds one only to print it"
)]
pub enum Section {
    /// The [`Exercise`](super::Exercise).
    Exercise = 1,
    /// A [`GridLayout`](super::GridLayout), then the heights in place.
    Terrain = 2,
    /// The size of a cell of [`Cover`](super::Cover), then the cells in place.
    Cover = 40,
    /// The outlines of the named areas, in place.
    Areas = 41,
    /// Their names, in place.
    AreaNames = 42,
    /// Names, in place.
    Names = 3,
    /// Routes, in place.
    Routes = 4,
    /// A table of [`Trigger`](super::Trigger).
    Triggers = 60,
    /// A table of the orders that they give.
    TriggerOrders = 61,
    /// A table of [`Objective`](super::Objective).
    Objectives = 62,
    /// A table of [`Orders`](super::Orders).
    Tasks = 63,
    /// A table of the units that are absent at the start.
    Reserves = 64,
    /// The marking, and the names of tasks, triggers and objectives, in place.
    ControlNames = 65,
    /// The [`Watch`](super::Watch)es that others are made of.
    Conditions = 66,
    /// The [`Mark`](super::Mark)s that they ask about.
    Marks = 67,
    /// The behaviour of each [`Manner`](crate::model::Manner).
    Manners = 68,
    /// It is empty, and is there if only instructors may give orders.
    InstructorsOnly = 69,
    /// A table of [`Exposure`](super::Exposure). Left out if there are none.
    Exposures = 70,
    /// How crews are scored on them. Only a host reads it.
    Gunnery = 71,
    /// Each entity's start position, in place.
    Starts = 5,
    /// A table of [`EntitySpec`](super::EntitySpec).
    Entities = 6,
    /// A table of [`UnitSpec`](super::UnitSpec).
    Units = 7,
    /// A table of each live vehicle's optional [`StandIn`](super::StandIn). Left out if none has one.
    StandIns = 15,
    /// A table of [`WingSpec`](super::WingSpec). Left out if there are none.
    Wings = 16,
    /// A table of [`PlatformType`](super::PlatformType).
    Platforms = 8,
    /// A table of [`SensorType`](super::SensorType).
    Sensors = 9,
    /// A table of [`WeaponType`](super::WeaponType).
    Weapons = 10,
    /// A table of [`Reasoner`](super::Reasoner).
    Reasoners = 11,
    /// A table of [`Choice`](super::Choice).
    Options = 12,
    /// A table of [`Consideration`](super::Consideration).
    Considerations = 13,
    /// A table of [`Step`](super::Step).
    Actions = 14,
    /// The [`Light`](super::Light).
    Light = 30,
    /// A table of [`Nets`](super::Nets).
    Nets = 31,
    /// A table of the entities that have jammers.
    Jammers = 32,
    /// A table of [`Briefing`](super::Briefing).
    Briefings = 33,
    /// A table of [`Obstacle`](super::Obstacle).
    Obstacles = 34,
    /// How far the wind carries smoke in a tick. Left out in a calm.
    Wind = 35,
    /// A table of [`AircraftSpec`](super::AircraftSpec). Left out if there are none.
    Aircraft = 17,
    /// A table of [`RiderSpec`](super::RiderSpec). Left out if there are none.
    Riders = 18,
    /// A table of [`BreachSpec`](super::BreachSpec). Left out if there are none.
    Breaches = 19,
    /// How many of the last entities are the outside pool. Left out if none are.
    Outside = 72,
    /// A table of [`Transition`](super::Transition).
    Transitions = 50,
    /// What authors call the parts of their behaviours. Only a host reads it.
    Labels = 51,
    /// What DIS calls each platform type and its munitions. Only a host reads it.
    DisTypes = 52,
    /// Each [`Needed`](super::extension::Needed) extension, in place. Left out if there are none.
    Extensions = 53,
    /// Each [`Usage`](super::extension::Usage) of their words, in place. Left out likewise.
    Usages = 54,
}

impl Section {
    /// The version of the section's contents that this engine reads and writes.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn version(self) -> u8 {
        1
    }

    /// Writes the section, with these contents of under 4 GiB, into a body.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn write(self, contents: &[u8], body: &mut impl Extend<u8>) {
        body.extend([self as u8, self.version()]);
        body.extend((contents.len() as u32).to_le_bytes());
        body.extend(contents.iter().copied());
    }
}

/// An image's bytes, with their checksums verified. It may be for any version of the rules.
#[derive(Clone, Copy)]
pub struct Container<'a> {
    rules_version: u8,
    fingerprint: u64,
    body: &'a [u8],
    without_sources: &'a [u8],
    sources: Option<&'a [u8]>,
}

impl<'a> Container<'a> {
    /// Finds the parts. Bytes after them, such as the rest of a flash region, are ignored.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(ImageError::NotAnImage)?;
        let [rules_version] = take(&mut rest)?;
        let (body, fingerprint) = take_checked(&mut rest, rules_version)?;
        let without_sources = &bytes[..bytes.len() - rest.len()];
        let sources = match rest.strip_prefix(&SOURCES_MAGIC) {
            Some(mut rest) => Some(take_checked(&mut rest, 0)?.0),
            None => None,
        };
        Ok(Self {
            rules_version,
            fingerprint,
            body,
            without_sources,
            sources,
        })
    }

    /// Writes an image with this body of sections and these sources.
    pub fn write(body: &[u8], sources: &[u8], out: &mut impl Extend<u8>) {
        out.extend(MAGIC);
        out.extend([RULES_VERSION]);
        write_checked(body, RULES_VERSION, out);
        out.extend(SOURCES_MAGIC);
        write_checked(sources, 0, out);
    }

    /// The version of the rules that it was compiled for.
    pub fn rules_version(&self) -> u8 {
        self.rules_version
    }

    /// The hash of the rules version and the body.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The sections, end to end.
    pub fn body(&self) -> &'a [u8] {
        self.body
    }

    /// The header and the body.
    pub fn without_sources(&self) -> &'a [u8] {
        self.without_sources
    }

    /// The scenario's resolved sources, unless they were left out.
    pub fn sources(&self) -> Option<&'a [u8]> {
        self.sources
    }

    /// The contents of a section. Sections of unknown kinds are passed over.
    pub(super) fn section(&self, section: Section) -> Result<&'a [u8], Flaw> {
        if self.rules_version != RULES_VERSION {
            return Err(Flaw::OtherRules(self.rules_version));
        }
        let mut rest = self.body;
        while !rest.is_empty() {
            let [kind, version] = take(&mut rest)?;
            let length = u32::from_le_bytes(take(&mut rest)?);
            let contents = take_slice(&mut rest, length)?;
            if kind == section as u8 {
                return (version == section.version())
                    .then_some(contents)
                    .ok_or(Flaw::OtherVersion(section, version));
            }
        }
        Err(Flaw::Invalid(section))
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], Flaw> {
    let (head, tail) = rest.split_first_chunk().ok_or(Flaw::CutOff)?;
    *rest = tail;
    Ok(*head)
}

fn take_slice<'a>(rest: &mut &'a [u8], length: u32) -> Result<&'a [u8], Flaw> {
    rest.split_off(..length as usize).ok_or(Flaw::CutOff)
}

fn take_checked<'a>(rest: &mut &'a [u8], seed: u8) -> Result<(&'a [u8], u64), ImageError> {
    let length = u32::from_le_bytes(take(rest)?);
    let checksum = u64::from_le_bytes(take(rest)?);
    let contents = take_slice(rest, length)?;
    (xxh64(contents, seed.into()) == checksum)
        .then_some((contents, checksum))
        .ok_or(ImageError::Damaged)
}

fn write_checked(contents: &[u8], seed: u8, out: &mut impl Extend<u8>) {
    out.extend((contents.len() as u32).to_le_bytes());
    out.extend(xxh64(contents, seed.into()).to_le_bytes());
    out.extend(contents.iter().copied());
}

//! Error codes.

use core::ffi::c_char;

use spm_engine::asset::Declined;
use spm_engine::{ImageError, OutOfMemory, Refusal};

/// What a call came to. Errors are negative, and `spm_result_text` words them.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum SpmResult {
    Ok = 0,
    /// There is nothing to give now. This is no error.
    Nothing = 1,
    BadPointer = -1,
    BadArgument = -2,
    OutOfMemory = -3,
    NotFound = -4,
    NotAnImage = -5,
    ImageDamaged = -6,
    ImageVersion = -7,
    StartRefused = -8,
    NotRunning = -9,
    NotJoined = -10,
    BacklogFull = -11,
    Declined = -12,
    NotAllowed = -13,
    Held = -14,
    NotTaken = -15,
    Undeclared = -16,
    TooMany = -17,
    NotInView = -18,
    SelfTestFailed = -19,
    NeedsExtension = -20,
}

pub type Outcome<T = ()> = Result<T, SpmResult>;

/// Lets a function's body use `?`.
pub fn run(body: impl FnOnce() -> Outcome) -> SpmResult {
    body().err().unwrap_or(SpmResult::Ok)
}

/// A static sentence about a result.
#[no_mangle]
pub extern "C" fn spm_result_text(result: i32) -> *const c_char {
    use SpmResult::*;
    const TEXTS: &[(SpmResult, &str)] = &[
        (Ok, "it is done\0"),
        (Nothing, "there is nothing to give now\0"),
        (BadPointer, "a pointer is null or misaligned\0"),
        (
            BadArgument,
            "a value is out of range, or a reserved field is not zero\0",
        ),
        (OutOfMemory, "the memory given is too small\0"),
        (NotFound, "the image has no such name, id or part\0"),
        (NotAnImage, "this is not a compiled scenario image\0"),
        (ImageDamaged, "the image is cut off or damaged\0"),
        (
            ImageVersion,
            "the image is for another release: build it again\0",
        ),
        (
            StartRefused,
            "the start does not suit the image, or is not later than the last run\0",
        ),
        (NotRunning, "this node is not taking part in a run\0"),
        (
            NotJoined,
            "this node has not been admitted to the run yet\0",
        ),
        (BacklogFull, "too many records are waiting for a seal\0"),
        (Declined, "the engine has declined this\0"),
        (
            NotAllowed,
            "that is not for an asset of this node to decide\0",
        ),
        (Held, "another asset decides for that system\0"),
        (NotTaken, "take the system first\0"),
        (Undeclared, "the asset did not declare that response\0"),
        (
            TooMany,
            "this node's assets decide for as many systems as they can\0",
        ),
        (NotInView, "the target is not in view\0"),
        (
            SelfTestFailed,
            "this computer does not give the known digests\0",
        ),
        (
            NeedsExtension,
            "the scenario needs an extension, which only a Rust program can have\0",
        ),
    ];
    let found = TEXTS.iter().find(|(known, _)| *known as i32 == result);
    let text = found.map_or("this is no result of this library\0", |(_, text)| text);
    text.as_ptr().cast()
}

impl From<OutOfMemory> for SpmResult {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<ImageError> for SpmResult {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::NotAnImage => Self::NotAnImage,
            ImageError::OtherRules(_) | ImageError::OtherVersion(..) => Self::ImageVersion,
            ImageError::OutOfMemory(_) => Self::OutOfMemory,
            ImageError::Extension(_) => Self::NeedsExtension,
            _ => Self::ImageDamaged,
        }
    }
}

impl From<Refusal> for SpmResult {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NotRunning => Self::NotRunning,
            Refusal::NotJoined => Self::NotJoined,
            Refusal::BacklogFull => Self::BacklogFull,
            _ => Self::Declined,
        }
    }
}

impl From<Declined> for SpmResult {
    fn from(declined: Declined) -> Self {
        match declined {
            Declined::OutOfMemory => Self::OutOfMemory,
            Declined::NoSuchThing => Self::NotFound,
            Declined::NotAllowed => Self::NotAllowed,
            Declined::Held => Self::Held,
            Declined::NotTaken => Self::NotTaken,
            Declined::Undeclared => Self::Undeclared,
            Declined::TooMany => Self::TooMany,
            Declined::NotInView => Self::NotInView,
            Declined::Refused(refusal) => refusal.into(),
            _ => Self::Declined,
        }
    }
}

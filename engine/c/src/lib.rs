//! The engine's interface for C. Comments on public items become those of `include/spm.h`.
//!
//! Every function has the same contract, which opens the header and stands in `cbindgen.toml`.
//! What C hands in is never a Rust enum, since C may hand in any number.

#![no_std]
// C's pointers are the point of this crate. Only `pointer` turns them into references.
#![allow(unsafe_code)]

mod asset;
mod command;
mod dispatch;
mod ecef;
mod event;
mod failure;
mod image;
mod node;
mod place;
#[allow(clippy::missing_safety_doc, reason = "the header has their contract")]
pub mod pointer;
mod request;
mod result;
mod self_test;
mod sight;
mod start;
mod status;
mod stimulus;
mod store;
mod world;

// Shared memory has the same layouts. They are stable for C, and not as Rust items.
pub use dispatch::SpmDispatch;
pub use image::SPM_NO_ID;
pub use place::SpmPlace;
pub use request::SpmRequest;
pub use result::SpmResult;
pub use sight::{SpmGaze, SpmSight};
pub use stimulus::SpmPose;
pub use world::SpmEntity;

const TICKS_PER_SECOND: u16 = 10;

use core::ffi::c_char;

extern "C" {
    /// Your program defines this. It is called if the engine finds a bug in itself or its memory
    /// damaged, and must not return: log the place, then abort or reset.
    pub fn spm_panic(file: *const c_char, line: u32);
}

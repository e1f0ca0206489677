//! Caller-owned memory, cut into typed slices once, when an image or a node is opened.
//!
//! This is why no public type has a capacity parameter: the image decides every size.

use core::mem::MaybeUninit;

use bump_into::BumpInto;

/// The memory given is smaller than the image needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("the memory given is too small for this image")]
pub struct OutOfMemory;

/// Hands out slices of one block of memory. Nothing is ever given back.
pub struct Arena<'a>(BumpInto<'a>);

impl<'a> Arena<'a> {
    /// An arena over `memory`, which may have any alignment.
    pub fn new(memory: &'a mut [MaybeUninit<u8>]) -> Self {
        Self(BumpInto::from_slice(memory))
    }

    /// `count` copies of `value`. Takes at most [`bytes_for`] of the memory.
    pub fn filled<T: Clone>(&self, count: usize, value: T) -> Result<&'a mut [T], OutOfMemory> {
        self.0
            .alloc_n_with(count, core::iter::repeat(value))
            .map_err(|_| OutOfMemory)
    }
}

/// The most memory that `count` values of `T` take from an arena, alignment included.
///
/// `T` must have one layout on every target, so no pointer or `usize`: `spm check` counts on it.
pub const fn bytes_for<T>(count: usize) -> usize {
    size_of::<T>()
        .saturating_mul(count)
        .saturating_add(align_of::<T>())
}

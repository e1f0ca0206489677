//! Checks what can be checked of C's pointers. The header's contract vouches for the rest.

use core::ffi::{c_char, c_void, CStr};
use core::mem::MaybeUninit;
use core::slice;

use crate::result::{Outcome, SpmResult};

pub type Block = &'static mut [MaybeUninit<u8>];

fn check<T>(pointer: *const T, count: usize) -> Outcome {
    let fits = count <= isize::MAX as usize / size_of::<T>();
    if !pointer.is_null() && pointer.is_aligned() && fits {
        Ok(())
    } else {
        Err(SpmResult::BadPointer)
    }
}

pub unsafe fn shared<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer, 1).map(|()| &*pointer)
}

pub unsafe fn unique<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer, 1).map(|()| &mut *pointer)
}

/// A place for an answer. Take it before acting, so that a bad pointer loses nothing.
pub unsafe fn output<'a, T>(pointer: *mut T) -> Outcome<&'a mut MaybeUninit<T>> {
    unique(pointer.cast())
}

/// Gives an answer that can be asked for again.
pub unsafe fn put<T>(pointer: *mut T, value: T) -> Outcome {
    output(pointer)?.write(value);
    Ok(())
}

/// An empty array may be null.
pub unsafe fn array<'a, T>(pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count).map(|()| slice::from_raw_parts(pointer, count))
}

pub unsafe fn name<'a>(pointer: *const c_char) -> Outcome<&'a str> {
    check(pointer, 1)?;
    CStr::from_ptr(pointer)
        .to_str()
        .or(Err(SpmResult::NotFound))
}

/// The caller's memory, whole.
pub unsafe fn block(memory: *mut c_void, bytes: usize) -> Outcome<Block> {
    let memory = memory.cast::<MaybeUninit<u8>>();
    check(memory, bytes).map(|()| slice::from_raw_parts_mut(memory, bytes))
}

/// What `carve` takes for a `T`, at any alignment.
pub const fn room_for<T>() -> usize {
    size_of::<T>() + align_of::<T>()
}

/// Cuts the caller's memory into a place for a handle and at least `rest_bytes` more.
pub unsafe fn carve<T>(
    memory: *mut c_void,
    bytes: usize,
    rest_bytes: usize,
) -> Outcome<(&'static mut MaybeUninit<T>, Block)> {
    let memory = memory.cast::<MaybeUninit<u8>>();
    check(memory, bytes)?;
    // Asking for the whole figure makes a shortage show at every alignment.
    if bytes < room_for::<T>().saturating_add(rest_bytes) {
        return Err(SpmResult::OutOfMemory);
    }
    let handle = memory.add(memory.align_offset(align_of::<T>()));
    let rest = slice::from_raw_parts_mut(memory.add(room_for::<T>()), bytes - room_for::<T>());
    Ok((output(handle.cast())?, rest))
}

/// Reserved fields must be zero, so that a later release can give them a meaning.
pub fn unused(reserved: &[u32]) -> Outcome {
    let is_zero = reserved.iter().all(|word| *word == 0);
    is_zero.then_some(()).ok_or(SpmResult::BadArgument)
}

//! `libspm_shm`: the functions of `spm_shm.h` and `spm.h`, as a shared library.
//!
//! It is a crate of its own so that building `spm` does not link it.

use spm_shared_memory as _;

//! The self-test.

use core::ffi::c_void;

use spm_engine::{Instant, SelfTest, SelfTestError};

use crate::pointer::{block, output};
use crate::result::{run, SpmResult};

/// What a self-test that held has measured.
#[repr(C)]
pub struct SpmSelfTest {
    /// The last digest. It is the same on every computer with this release.
    pub digest: u64,
    /// The time that all steps took together.
    pub total_step_us: u64,
    pub worst_step_us: u64,
    /// The steps that were timed.
    pub ticks: u32,
    pub entities: u32,
    pub reserved: [u32; 4],
}

/// The memory that `spm_self_test` needs. It is free again afterwards.
#[no_mangle]
pub extern "C" fn spm_self_test_memory_needed() -> usize {
    SelfTest::memory_needed()
}

/// Plays a built-in battle, and gives `SPM_RESULT_SELF_TEST_FAILED` unless every digest is the known
/// one. `clock_us` is called with `context` before and after each step. If it is null, times are zero.
#[no_mangle]
pub unsafe extern "C" fn spm_self_test(
    memory: *mut c_void,
    memory_bytes: usize,
    clock_us: Option<unsafe extern "C" fn(context: *mut c_void) -> u64>,
    context: *mut c_void,
    report: *mut SpmSelfTest,
) -> SpmResult {
    run(|| {
        let (memory, report) = (block(memory, memory_bytes)?, output(report)?);
        let mut clock = || Instant(clock_us.map_or(0, |read| read(context)));
        let held = SelfTest::run(memory, &mut clock).map_err(|error| match error {
            SelfTestError::OutOfMemory => SpmResult::OutOfMemory,
            _ => SpmResult::SelfTestFailed,
        })?;
        report.write(SpmSelfTest {
            digest: held.digest,
            total_step_us: held.total_step_us,
            worst_step_us: held.worst_step_us,
            ticks: held.ticks,
            entities: held.entities.into(),
            reserved: [0; 4],
        });
        Ok(())
    })
}

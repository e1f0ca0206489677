#![no_main]

use spm_fuzz::{plant, snapshot};

libfuzzer_sys::fuzz_target!(init: plant("snapshot", &snapshot::seeds()), |input: &[u8]| {
    snapshot::run(input);
});

#![no_main]

use spm_fuzz::{plant, recording};

libfuzzer_sys::fuzz_target!(init: plant("recording", &recording::seeds()), |input: &[u8]| {
    recording::run(input);
});

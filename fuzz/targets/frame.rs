#![no_main]

use spm_fuzz::{frame, plant};

libfuzzer_sys::fuzz_target!(init: plant("frame", &frame::seeds()), |input: &[u8]| {
    frame::run(input);
});

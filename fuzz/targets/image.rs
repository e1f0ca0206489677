#![no_main]

use spm_fuzz::{image, plant};

libfuzzer_sys::fuzz_target!(init: plant("image", &image::seeds()), |input: &[u8]| {
    image::run(input);
});

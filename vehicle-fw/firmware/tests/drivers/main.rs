//! The drivers, against mock pins and buses.

mod panel;
mod radio;
mod sensors;

use spm_engine::Instant;

fn ms(milliseconds: u64) -> Instant {
    Instant(milliseconds * 1000)
}

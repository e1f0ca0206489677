//! The page.
use spm_engine::{Image, StationId};
pub fn html(_: &Image<'_>, _: StationId) -> String {
    String::new()
}

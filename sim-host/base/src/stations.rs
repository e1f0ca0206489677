//! Stations by the names that people give.

use miette::{Result, miette};
use spm_engine::{Image, StationId};

/// The station with this name, or an error that lists the names.
pub fn station_named(image: &Image<'_>, name: &str) -> Result<StationId> {
    image.station_named(name).ok_or_else(|| {
        let names: Vec<_> = (0..image.exercise().station_count)
            .map(|i| image.station_name(StationId(i)))
            .collect();
        miette!(
            "{} has no node `{name}`; it has {}",
            image.name(),
            names.join(", ")
        )
    })
}

//! Lays sections out as the engine's `image` module reads them.

use miette::IntoDiagnostic;
use serde::Serialize;
use spm_engine::image::{Container, Section, Span};
use spm_engine::math::Vec2;

use super::document::Value;

/// An image's body so far.
#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn raw(&mut self, section: Section, contents: &[u8]) {
        section.write(contents, &mut self.0);
    }

    pub fn encoded(&mut self, section: Section, value: &impl Serialize) -> miette::Result<()> {
        self.raw(section, &postcard::to_stdvec(value).into_diagnostic()?);
        Ok(())
    }

    /// A table whose section is left out if it has no rows.
    pub fn optional(&mut self, section: Section, rows: &[impl Serialize]) -> miette::Result<()> {
        match rows {
            [] => Ok(()),
            _ => self.encoded(section, &rows),
        }
    }

    /// Byte strings that the engine reads in place.
    pub fn blobs(&mut self, section: Section, blobs: impl Iterator<Item = impl AsRef<[u8]>>) {
        let (mut ends, mut bytes) = (Vec::new(), Vec::new());
        for blob in blobs {
            bytes.extend_from_slice(blob.as_ref());
            ends.push((bytes.len() as u32).to_le_bytes());
        }
        let count = (ends.len() as u32).to_le_bytes();
        self.raw(section, &[&count, ends.as_flattened(), &bytes].concat());
    }

    pub fn finish(self, sources: &[u8]) -> Vec<u8> {
        let mut image = Vec::new();
        Container::write(&self.0, sources, &mut image);
        image
    }
}

/// Points that the engine reads in place.
pub fn point_bytes(points: &[Vec2]) -> Vec<u8> {
    let parts = points.iter().flat_map(|point| [point.east, point.north]);
    parts
        .flat_map(|part| part.to_bits().to_le_bytes())
        .collect()
}

/// Adds `rows` to `table`. If that breaks a limit, the problem is noted at `owner`.
pub fn append<T>(table: &mut Vec<T>, rows: Vec<T>, what: &str, owner: &Value) -> Option<Span> {
    let (first, count) = (table.len(), rows.len());
    owner.require(count <= 255, format!("this has more than 255 {what}"))?;
    owner.require(
        first + count <= 65_535,
        format!("the scenario has more than 65,535 {what}"),
    )?;
    table.extend(rows);
    Some(Span {
        first: first as u16,
        count: count as u8,
    })
}

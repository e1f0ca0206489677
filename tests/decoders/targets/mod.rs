//! One target for each decoder, shared by the property tests and by `cargo fuzz`.
//!
//! A target takes any bytes, puts right the tags and checksums that would stop them at the door,
//! and then uses what was decoded as a host would. It must never panic. Its `run` says whether
//! the input got that far, and its `seeds` are sound inputs to start mutating from.

mod bench;
mod forgery;
pub mod frame;
mod host;
pub mod image;
mod play;
pub mod recording;
mod scenario;
mod scripts;
pub mod snapshot;

/// Divides an input into parts. Unlike lengths, it lets a mutation grow one part and keep the rest.
const DIVIDER: &[u8] = b"\xfa\xce\xb0";

/// The parts of an input.
pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let all = rest?;
        let end = all.windows(DIVIDER.len()).position(|at| at == DIVIDER);
        rest = end.map(|end| &all[end + DIVIDER.len()..]);
        Some(&all[..end.unwrap_or(all.len())])
    })
}

/// The input that has these parts.
pub fn join(parts: &[Vec<u8>]) -> Vec<u8> {
    parts.join(DIVIDER)
}

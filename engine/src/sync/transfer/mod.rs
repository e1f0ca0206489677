//! Moves the log, or a checkpoint, to nodes that are far behind.
//!
//! An asker names the byte ranges that it lacks. Each holder goes on from the last piece that it
//! overheard, so all holders' idle slots add up to one stream. There is seldom more than one asker
//! of the same bytes, so sending again what it lost costs no more than parity would.

mod fetching;
mod serving;

pub(super) use fetching::Fetching;
pub(super) use serving::Serving;

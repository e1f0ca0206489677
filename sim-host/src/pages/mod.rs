//! What people read: web pages and exported tables. Nothing here runs a node.

mod bookmarks;
pub mod crew;
pub mod export;
pub mod instructor;
mod page;
pub(crate) mod phase;
pub mod review;
mod scene;
pub mod score_sheet;
pub mod serving;

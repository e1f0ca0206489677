//! What people read: web pages and exported tables. Nothing here runs a node.

pub mod export;
pub mod instructor;
mod page;
pub mod review;
mod scene;
pub mod score_sheet;

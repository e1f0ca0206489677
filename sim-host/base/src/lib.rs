//! What every part of `spm` on a host shares. It knows no scenario file, recording or socket.
//!
//! This library is a part of the `spm` command, and changes without notice. Programs use `spm-engine`.

pub mod airtime;
pub mod candump;
pub mod convert;
pub mod key;
pub mod order;
pub mod owned;
pub mod places;
pub mod sections;
pub mod simulated;
pub mod spelling;
pub mod stations;
pub mod text;
pub mod time;
pub mod units;
pub mod words;

//! `spm replay`, `verify` and `export`, as a user runs them on what `spm run --out` wrote.

mod explain;
mod export;
mod replay;
mod rig;
mod verify;

//! `spm replay`, `verify` and `export`, as a user runs them on what `spm run --out` wrote.

mod causes;
mod compat;
mod diff;
mod dis;
mod explain;
mod export;
mod profiles;
mod replay;
mod review;
mod rig;
mod stand_ins;
mod verify;

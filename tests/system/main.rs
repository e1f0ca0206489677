//! Whole exercises, through the `spm` command and the harness.

mod commands;
mod control;
mod player_model;
mod real_drives;
mod rig;
mod running;

//! Whole exercises, through the `spm` command and the harness.

mod bench;
mod bus;
mod commands;
mod computers;
mod control;
mod crew;
mod dis_captures;
mod drive_files;
mod faults;
mod figures;
mod files;
mod gunnery;
mod link;
mod model_savings;
mod navigation;
mod pdus;
mod places;
mod player_model;
mod real_drives;
mod rig;
mod running;
mod self_test;
mod strangers;
mod tutorial;
mod twins_and_clocks;
mod wingmen;

//! `spm node` and `spm keygen` as real processes, in real time, on loopback and pseudo-terminals.
#![cfg(unix)]

mod arms;
mod assets;
mod board;
mod bus;
mod cigi;
mod clocks;
mod cut_short;
mod dis;
mod embedded;
mod grants;
mod mail;
#[path = "../system/modem_models.rs"]
mod modem_models;
mod modems;
mod morning;
mod network;
mod outside;
#[path = "../system/pdus.rs"]
mod pdus;
mod receiver;
mod rig;
mod serial;
mod shared_memory;
mod twins;
mod unread;
mod usage;

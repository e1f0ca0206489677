//! DIS (IEEE 1278.1), for the simulators that a unit already owns. docs/dis.md is its manual.

pub mod inbound;

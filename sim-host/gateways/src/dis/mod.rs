//! DIS (IEEE 1278.1), for the simulators that a unit already owns. docs/dis.md and docs/dis-entities.md are its manual.

pub mod inbound;
pub mod yardstick;

mod export;
mod management;
mod marking;
mod options;
mod pdu;
mod publisher;

pub use export::export;
pub use management::{Phase, PhaseRequest};
pub use options::Options;
pub use publisher::{Publisher, Shells};

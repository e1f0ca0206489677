//! What other simulators send, from a socket or a capture.
//!
//! | File | Job |
//! |---|---|
//! | `capture` | the UDP datagrams of a pcap or pcapng file |
//! | `datagram` | the PDUs of a datagram that are wanted |
//! | `address` | an entity's id |
//! | `clock` | the time between a sender's stamps |
//! | `state` | where an Entity State puts its entity, then and later |
//! | `entity` | one entity's newest state, and whether it has gone silent |
//! | `filter` | which entities are wanted, and on which side |
//! | `rounds` | Fire and Detonation PDUs |
//! | `types` | entity and munition types, and how alike two are |

mod address;
pub mod capture;
mod clock;
mod datagram;
mod entity;
mod filter;
mod rounds;
mod state;
mod types;

pub use address::Address;
pub use clock::StampClock;
pub use datagram::{HeardPdu, PduCounts, WantedPdu};
pub use entity::HeardEntity;
pub use filter::Filter;
pub use rounds::{DetonationPdu, Effect, FirePdu};
pub use state::{HEARTBEAT_S, HeardState, StateUpdate};
pub use types::{likeness, weapon_for};

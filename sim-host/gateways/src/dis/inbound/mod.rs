//! What other simulators send, from a socket or a capture.
//!
//! | File | Job |
//! |---|---|
//! | `capture` | the UDP datagrams of a pcap or pcapng file |
//! | `datagram` | the Entity State and Fire PDUs of a datagram |
//! | `clock` | the time between a sender's stamps |
//! | `state` | where an Entity State puts its entity, then and later |

pub mod capture;
mod clock;
mod datagram;
mod state;

pub use clock::StampClock;
pub use datagram::{Address, FirePdu, HeardPdu, PduCounts, WantedPdu};
pub use state::{HeardState, TIMEOUT_S};

//! How a node is doing.

use spm_engine::Instant;

use crate::node::SpmNode;
use crate::pointer::{put, shared};
use crate::result::{run, SpmResult};
use crate::start::SpmStart;

/// A node's standing at one moment.
#[repr(C)]
pub struct SpmStatus {
    /// The run that it is in. All zero if there is none.
    pub start: SpmStart,
    /// The exercise's time since the GPS epoch. Zero until it is known.
    pub gps_us: u64,
    /// Bit n is set if station n was heard lately.
    pub heard: u64,
    /// Bit n is set if station n has been heard in this run.
    pub in_run: u64,
    /// The tick of real time, once `has_begun`.
    pub tick: u32,
    /// The seal that its settled world has reached.
    pub seal: u32,
    /// That seal's tick.
    pub settled: u32,
    /// The latest seal at which its digest was the certified one.
    pub certified_seal: u32,
    /// How many of its records wait for a seal.
    pub backlog: u32,
    /// How many times the image's tolerance its player model is working to.
    pub widening: u8,
    /// Whether its time is its own receiver's.
    pub is_on_gps: bool,
    pub has_begun: bool,
    /// Whether it has executed the run's last seal.
    pub has_ended: bool,
    /// Whether it has executed every seal that it knows of.
    pub is_level: bool,
    pub leads: bool,
    /// Whether its records are being numbered. After a restart that waits for a seal.
    pub is_joined: bool,
    /// Whether it is a keeper that has lost its store, and may not vote until it has joined.
    pub awaits_readmission: bool,
    /// Whether it has been found faulty and not yet found sound again.
    pub is_healing: bool,
    pub reserved: [u32; 8],
}

/// The node's standing at `now_us`.
#[no_mangle]
pub unsafe extern "C" fn spm_node_status(
    node: *const SpmNode,
    now_us: u64,
    status: *mut SpmStatus,
) -> SpmResult {
    run(|| {
        let (node, now) = (&shared(node)?.0, Instant(now_us));
        let (own, tick) = (node.status(now), node.tick(now));
        let standing = SpmStatus {
            start: own.start.map(SpmStart::from).unwrap_or_default(),
            gps_us: own.gps_us.unwrap_or(0),
            heard: own.heard.0,
            in_run: own.in_run.0,
            tick: tick.unwrap_or_default().0,
            seal: own.seal,
            settled: own.settled.0,
            certified_seal: own.certified_seal,
            backlog: own.backlog,
            widening: own.widening,
            is_on_gps: own.is_on_gps,
            has_begun: tick.is_some(),
            has_ended: own.has_ended,
            is_level: own.is_level,
            leads: own.leads,
            is_joined: own.is_joined,
            awaits_readmission: own.awaits_readmission,
            is_healing: own.is_healing,
            reserved: [0; 8],
        };
        put(status, standing)
    })
}

/// Hashes the whole settled world. All nodes that are level at one seal get the same digest.
#[no_mangle]
pub unsafe extern "C" fn spm_node_digest(node: *const SpmNode, digest: *mut u64) -> SpmResult {
    run(|| put(digest, shared(node)?.0.settled().digest()))
}

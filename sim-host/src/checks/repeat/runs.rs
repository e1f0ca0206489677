//! The two ways of playing a run.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use spm_base::owned::{OwnedNode, memory};
use spm_base::simulated::HARNESS_KEY;
use spm_engine::memory::Arena;
use spm_engine::{Config, Dispatch, Image, Instant, Node, Start, StationId, Work, World};

use super::Disturbances;
use super::trace::Trace;
use crate::harness::computer::Store;

/// A whole node that is called unevenly, stalled, restored and restarted.
pub fn disturbed(image: &Image<'_>, start: Start, pacing: u64, count: &mut Disturbances) -> Trace {
    let (mut random, mut trace, mut store) = (
        Pcg64::seed_from_u64(pacing),
        Trace::default(),
        Store::default(),
    );
    let (mut now, mut ended) = (Instant(0), None);
    let mut snapshot = vec![0; World::snapshot_capacity(image)];
    for boot in 0.. {
        let mut node = OwnedNode::new(image, Config::new(Some(StationId(0)), HARNESS_KEY, boot));
        let has_ended = node.with(|node| {
            node.restore(store.entries());
            node.handle_time(now, u64::from(start.run.0 - 1) * 1_000_000 + now.0);
            node.work(now);
            node.handle_start(start).ok();
            loop {
                for _ in 0..random.random_range(0..60) {
                    if work(node, now, &mut trace).is_none() {
                        break;
                    }
                    ended = ended.or(node.settled().has_ended().then(|| node.settled().tick()));
                }
                while let Some(entry) = node.poll_persist() {
                    store.write(0, entry);
                }
                store.complete();
                node.handle_persisted();
                // Nobody hears it, but a keeper that has restarted seals nothing until it has asked its peers.
                node.poll_transmit(now, &mut [0; _]);
                now.0 += random.random_range(1000..250_000);
                match random.random_range(0..2500) {
                    _ if node.status(now).has_ended => return true,
                    0 => return false,
                    1..25 => {
                        now.0 += random.random_range(0..8_000_000);
                        count.stalls += 1;
                    }
                    25..75 => {
                        put_through_snapshot(node.settled_mut(), &start, &mut snapshot);
                        count.restores += 1;
                    }
                    _ => {}
                }
            }
        });
        if has_ended {
            break;
        }
        count.restarts += 1;
    }
    trace.end_at(ended.unwrap_or(start.end).0 as usize);
    trace
}

fn work(node: &mut Node<'_>, now: Instant, trace: &mut Trace) -> Option<Work> {
    node.settled_mut().take_tally();
    let work = node.work(now)?;
    while let Some(dispatch) = node.poll_dispatch() {
        if let Dispatch::Confirmed(event) = dispatch {
            trace.hear(event);
        }
    }
    if work == Work::Settled {
        trace.note(node.settled_mut());
    }
    Some(work)
}

/// If the world does not come back whole, the run goes on from the wrong one and differs.
fn put_through_snapshot(world: &mut World<'_>, start: &Start, buffer: &mut [u8]) {
    let length = world.save(buffer).unwrap_or(0);
    world.reset(&Start {
        seed: !start.seed,
        ..*start
    });
    world.restore(&buffer[..length]).ok();
}

/// The same world, stepped whenever a frame of 40 to 200 ms happens to end.
pub fn by_wall_clock(image: &Image<'_>, start: Start, pacing: u64) -> Trace {
    let (mut random, mut trace) = (Pcg64::seed_from_u64(pacing), Trace::default());
    let mut block = memory(World::memory_needed(image));
    let Ok(mut world) = World::new(image, &Arena::new(&mut block)) else {
        return trace;
    };
    world.reset(&start);
    let mut wall_ms = 0u64;
    while !world.has_ended() {
        wall_ms += random.random_range(40..200);
        let ticks = ((wall_ms / 100) as u32).min(start.end.0) - world.tick().0;
        if ticks > 0 {
            world.step_by_wall_clock(ticks, &mut |event| trace.hear(event));
            trace.note(&mut world);
        }
    }
    trace
}

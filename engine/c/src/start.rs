//! Starting a run.

use spm_engine::{Keepers, RunId, Start, StationId, StationSet, Tick};

use crate::image::SpmImage;
use crate::node::SpmNode;
use crate::pointer::{put, shared, unique, unused};
use crate::result::{run, SpmResult};

/// The start of a run. With the image it decides the initial world.
#[derive(Default)]
#[repr(C)]
pub struct SpmStart {
    /// Bit n is set if station n is there at tick zero. Any other appears when it joins.
    pub roster: u64,
    /// The GPS second of tick zero, which is also the run's id.
    pub run: u32,
    pub seed: u32,
    /// The last tick.
    pub end: u32,
    /// 1 or 3.
    pub keeper_count: u8,
    /// The stations that agree on seals. The first leads at the start.
    pub keepers: [u8; 3],
    pub reserved: [u32; 4],
}

impl From<Start> for SpmStart {
    fn from(start: Start) -> Self {
        let stations = start.keepers.stations();
        Self {
            roster: start.roster.0,
            run: start.run.0,
            seed: start.seed,
            end: start.end.0,
            keeper_count: stations.len() as u8,
            keepers: core::array::from_fn(|index| stations.get(index).map_or(0, |it| it.0)),
            reserved: [0; 4],
        }
    }
}

/// The scenario's own start, with every station in the roster and tick zero at GPS second `run_s`.
#[no_mangle]
pub unsafe extern "C" fn spm_image_start(
    image: *const SpmImage,
    run_s: u32,
    start: *mut SpmStart,
) -> SpmResult {
    run(|| put(start, shared(image)?.0.start(RunId(run_s)).into()))
}

/// Makes this the node's run, and passes it on to the others. Give the node the time first.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_start(
    node: *mut SpmNode,
    start: *const SpmStart,
) -> SpmResult {
    run(|| {
        let given = shared(start)?;
        unused(&given.reserved)?;
        let keepers = match given.keeper_count {
            1 => Keepers::One(StationId(given.keepers[0])),
            3 => Keepers::Three(given.keepers.map(StationId)),
            _ => return Err(SpmResult::BadArgument),
        };
        let (end, roster) = (Tick(given.end), StationSet(given.roster));
        let start = Start::new(RunId(given.run), given.seed, end, roster, keepers);
        unique(node)?
            .0
            .handle_start(start)
            .or(Err(SpmResult::StartRefused))
    })
}

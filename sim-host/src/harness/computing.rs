//! The nodes' computing within one tick, on one core or spread over all.
//!
//! Nodes share nothing within a tick but the [`Measures`], which take each settled tick from the first
//! node in the roster to reach it. So all work side by side until they come to such a tick. The first
//! of those then finishes alone, and the others go on. The outcome is that of one core.

use std::io;

use rayon::prelude::*;
use spm_engine::Work;

use super::Harness;
use super::measure::{Measures, Spread, jumps_m};
use super::seat::Seat;

/// The pieces of work that a vehicle computer gets through in a tick. A piece is at most about one
/// tick of one world, which the design allows a million instructions.
const WORK_PER_TICK: u32 = 12;
/// With fewer entities than this in all the nodes together, a tick is too short to be worth sharing out.
const LEAST_TO_SPREAD: usize = 2000;

/// How far one node has got with a tick's computing.
#[derive(Default)]
pub struct Computing {
    pieces_left: u32,
    /// A piece that is done, and waits for the measures to see it.
    unmeasured: Option<Work>,
    /// How far each CGF platform moved, whenever a rebuilt world was swapped in.
    pub cgf_jump_m: Spread,
}

impl Computing {
    pub fn begin(&mut self) {
        self.pieces_left = WORK_PER_TICK;
    }
}

/// What a node may do with the measures.
enum Access<'m> {
    Shared(&'m Measures),
    Sole(&'m mut Measures),
}

impl Harness<'_> {
    /// Has the nodes compute on all cores, if the battle is large enough to gain by it.
    pub fn use_all_cores(&mut self) {
        let entities = self.seats.len() * usize::from(self.image.entity_count());
        self.is_spread = entities >= LEAST_TO_SPREAD && rayon::current_num_threads() > 1;
    }

    /// Gives every node its tick's worth of computing.
    pub(super) fn work(&mut self, now_us: i64) -> io::Result<()> {
        for seat in &mut self.seats {
            seat.begin_tick(now_us)?;
        }
        let is_busy = |seat: &Seat<'_>| seat.computing.pieces_left > 0;
        loop {
            if self.is_spread && self.seats.iter().any(is_busy) {
                let seats = self.seats.par_iter_mut().with_max_len(1);
                seats.try_for_each(|it| it.compute(now_us, Access::Shared(&self.measures)))?;
            }
            match self.seats.iter_mut().find(|it| is_busy(it)) {
                Some(first) => first.compute(now_us, Access::Sole(&mut self.measures))?,
                None => break,
            }
        }
        for seat in &mut self.seats {
            seat.end_tick(now_us, &mut self.measures);
        }
        Ok(())
    }
}

impl Seat<'_> {
    /// Does the pieces that are left. With shared access it stops after one that the measures must see.
    fn compute(&mut self, now_us: i64, mut access: Access<'_>) -> io::Result<()> {
        let Some((node, oscillator)) = &mut self.computer else {
            return Ok(());
        };
        let (now, computing) = (oscillator.read(now_us), &mut self.computing);
        node.with(|node| {
            while computing.pieces_left > 0 {
                let work = computing.unmeasured.take().or_else(|| node.work(now));
                let measures: &Measures = match &access {
                    Access::Shared(it) => it,
                    Access::Sole(it) => it,
                };
                let is_first =
                    work.is_some_and(|it| measures.wants(node, it, self.account.is_trusted()));
                let mut measures = match &mut access {
                    _ if !is_first => None,
                    Access::Sole(measures) => Some(measures),
                    Access::Shared(_) => {
                        computing.unmeasured = work;
                        return Ok(());
                    }
                };
                (measures.iter_mut()).for_each(|it| it.settled(node.settled()));
                computing.pieces_left = work.map_or(0, |_| computing.pieces_left - 1);
                if let Some(work) = work {
                    jumps_m(node, work).for_each(|it| computing.cgf_jump_m.add(it));
                    self.account.worked(node, work);
                    (self.recorder.iter_mut()).try_for_each(|it| it.worked(node, now, work))?;
                }
                while let Some(dispatch) = node.poll_dispatch() {
                    self.account.dispatched(&dispatch);
                    self.told.push(dispatch);
                    (measures.iter_mut()).for_each(|it| it.dispatched(&dispatch));
                    (self.recorder.iter_mut())
                        .try_for_each(|it| it.dispatched(node, now, &dispatch))?;
                }
            }
            Ok(())
        })
    }
}

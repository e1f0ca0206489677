//! Executes a recording on any target, checks its digests and measures the engine.
//!
//! A target's runner is a thin binary that gives [`run`] a block of memory and a [`Meter`].

#![no_std]

mod figures;
mod semihosted;
mod stream;

use core::mem::MaybeUninit;

use embedded_io::Read;
pub use figures::Figures;
pub use semihosted::run;
use spm_engine::asset::Asset;
use spm_engine::memory::Arena;
use spm_engine::node::Playback;
use spm_engine::{Image, ImageError, Node, OutOfMemory, SelfTestError, Start, World};
use stream::{Item, Stream};

/// Counts a target's instructions.
pub trait Meter {
    /// Does `work`, and gives the instructions that it took, or 0 if the target cannot tell.
    fn count(&mut self, work: impl FnOnce()) -> u32;

    /// The most stack used so far, if the target can tell.
    fn stack_used_bytes(&self) -> Option<usize> {
        None
    }
}

/// Why a replay did not hold.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Failure {
    /// The stream is not one that this release's `spm stream` wrote.
    #[error("the stream is cut off or out of order")]
    Stream,
    /// The image cannot be opened.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// The target has too little memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The engine's own battle does not hold.
    #[error("SELF-TEST FAILED: {0}")]
    SelfTest(#[from] SelfTestError),
    /// Some table's rows have another size here than on the host.
    #[error("MISCOUNTED: a node borrows {target} bytes here, and `spm check` counts {host}")]
    Miscounted {
        /// What the host counts.
        host: u64,
        /// What this target needs.
        target: u64,
    },
    /// What follows this seal is damaged.
    #[error("BROKEN after seal {0}: what comes next does not follow from it")]
    Broken(u32),
    /// There is a digest for this seal, but no way to it.
    #[error("UNCHECKED: no stored history leads to seal {0}")]
    Unreached(u32),
    /// There is nothing to compare with.
    #[error("UNCHECKED: the recording holds no digest")]
    NoDigest,
    /// The target's world is not the node's.
    #[error("DIFFERENT at seal {seal}: recorded {recorded:016x}, replayed {replayed:016x}")]
    Different {
        /// The first seal at which it is not.
        seal: u32,
        /// The node's digest.
        recorded: u64,
        /// The target's.
        replayed: u64,
    },
}

/// Executes a whole stream, and stops at the first digest that is not the recorded one.
pub fn replay(
    source: impl Read,
    memory: &mut [MaybeUninit<u8>],
    meter: &mut impl Meter,
) -> Result<Figures, Failure> {
    let (mut stream, arena) = (Stream(source), Arena::new(memory));
    let bytes = stream.image(&arena)?;
    let tables_bytes = Image::memory_needed(bytes)?;
    let image = Image::open(bytes, arena.filled(tables_bytes, MaybeUninit::uninit())?)?;
    let target = (tables_bytes + Node::memory_needed(&image) + Asset::memory_needed(&image)) as u64;
    // The arena's lifetime is invariant, so what borrows `image` needs an arena of its own.
    let block = arena.filled(Playback::memory_needed(&image), MaybeUninit::uninit())?;
    let mut runner = Runner {
        playback: Playback::new(&image, &Arena::new(block))?,
        figures: Figures::new(&image, bytes.len()),
        meter,
    };
    // A batch has under 4 KiB, and so has the ledger that a checkpoint adds to a snapshot.
    let buffer = arena.filled(World::snapshot_capacity(&image) + (4 << 10), 0)?;
    loop {
        match stream.next(buffer)? {
            Item::Memory(host) if host != target => {
                return Err(Failure::Miscounted { host, target });
            }
            Item::Memory(_) => {}
            Item::Start(start) => runner.begin(&start),
            Item::Batch(batch) => runner.execute(batch)?,
            Item::Checkpoint(checkpoint) => runner.jump(checkpoint)?,
            Item::Digest(seal, recorded) => runner.check(seal, recorded)?,
            Item::End if runner.figures.checked_seals == 0 => return Err(Failure::NoDigest),
            Item::End => return Ok(runner.figures),
        }
    }
}

struct Runner<'a, M> {
    playback: Playback<'a>,
    figures: Figures,
    meter: &'a mut M,
}

impl<M: Meter> Runner<'_, M> {
    fn begin(&mut self, start: &Start) {
        self.playback.begin(start);
        self.digest();
    }

    fn execute(&mut self, batch: &[u8]) -> Result<(), Failure> {
        let loaded = self.playback.load(|buffer| {
            buffer.get_mut(..batch.len())?.copy_from_slice(batch);
            Some(batch.len())
        });
        loaded.map_err(|_| Failure::Broken(self.playback.ledger().number))?;
        while self.playback.is_busy() {
            let instructions = self.meter.count(|| self.playback.step(&mut |_| {}));
            self.figures.ticks.add(instructions);
        }
        self.digest();
        Ok(())
    }

    fn jump(&mut self, checkpoint: &[u8]) -> Result<(), Failure> {
        let broken = Failure::Broken(self.playback.ledger().number);
        self.playback.resume(checkpoint).map_err(|_| broken)?;
        self.digest();
        Ok(())
    }

    fn digest(&mut self) {
        let (world, digest) = (self.playback.world(), &mut self.figures.digest);
        let instructions = self.meter.count(|| *digest = world.digest());
        self.figures.digests.add(instructions);
    }

    fn check(&mut self, seal: u32, recorded: u64) -> Result<(), Failure> {
        let replayed = self.figures.digest;
        if seal != self.playback.ledger().number {
            return Err(Failure::Unreached(seal));
        }
        if replayed != recorded {
            return Err(Failure::Different {
                seal,
                recorded,
                replayed,
            });
        }
        self.figures.checked_seals += 1;
        Ok(())
    }
}

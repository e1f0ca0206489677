//! A short battle that is built in, with the digest that every computer must get at each seal.
//!
//! `SPM_BLESS=1 cargo test --test system known_answers` makes both files from `battle.toml`.
//! `history.bin` is the start as `postcard`, then each seal's batch and little-endian digest.

use core::mem::MaybeUninit;

use crate::image::Image;
use crate::link::Instant;
use crate::memory::{Arena, OutOfMemory};
use crate::model::{Start, Tick};
use crate::node::Playback;

static IMAGE: &[u8] = include_bytes!("image.bin");
static HISTORY: &[u8] = include_bytes!("history.bin");

/// Why the self-test did not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SelfTestError {
    /// The memory given is smaller than [`SelfTest::memory_needed`] said.
    #[error("the memory given is too small for the self-test")]
    OutOfMemory,
    /// The built-in image or records fail their checksums.
    #[error("the self-test's built-in battle is damaged")]
    Damaged,
    /// The digest at this tick is not the known one, so this computer would part from the others.
    #[error("the digest at tick {} is not the known one", .0.0)]
    Different(Tick),
}

impl From<OutOfMemory> for SelfTestError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// Proof that this computer and this build get the known digests for a built-in battle.
///
/// ```
/// use spm_engine::{Instant, SelfTest};
///
/// let mut memory = Box::new_uninit_slice(SelfTest::memory_needed());
/// let began = std::time::Instant::now();
/// let held = SelfTest::run(&mut memory, &mut || Instant(began.elapsed().as_micros() as u64))?;
/// println!("{} ticks, the worst in {} us", held.ticks, held.worst_step_us);
/// # Ok::<(), spm_engine::SelfTestError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SelfTest {
    /// The last digest. It is the same on every computer with this release.
    pub digest: u64,
    /// The entities in the battle.
    pub entities: u16,
    /// The steps that were timed.
    pub ticks: u32,
    /// The time that they took together.
    pub total_step_us: u64,
    /// The longest of them.
    pub worst_step_us: u64,
}

impl SelfTest {
    /// The memory that [`run`](Self::run) needs. It is free again afterwards.
    pub fn memory_needed() -> usize {
        // The true need follows from an image that takes memory to open. A test holds it to this.
        16 << 10
    }

    /// Plays the battle. `clock` is read before and after each step, so it may also feed a watchdog.
    #[inline]
    pub fn run(
        memory: &mut [MaybeUninit<u8>],
        clock: &mut dyn FnMut() -> Instant,
    ) -> Result<Self, SelfTestError> {
        // Asking for the whole figure makes a shortage show on every target.
        let memory = memory.get_mut(..Self::memory_needed());
        play(IMAGE, HISTORY, memory.ok_or(OutOfMemory)?, clock)
    }
}

#[inline]
fn play(
    image: &[u8],
    history: &[u8],
    memory: &mut [MaybeUninit<u8>],
    clock: &mut dyn FnMut() -> Instant,
) -> Result<SelfTest, SelfTestError> {
    use SelfTestError::{Damaged, Different};
    let tables_bytes = Image::memory_needed(image).or(Err(Damaged))?;
    let (tables, memory) = (memory.split_at_mut_checked(tables_bytes)).ok_or(OutOfMemory)?;
    let image = Image::open(image, tables).or(Err(Damaged))?;
    let arena = Arena::new(memory);
    let mut playback = Playback::new(&image, &arena)?;
    let (start, mut rest) = postcard::take_from_bytes::<Start>(history).or(Err(Damaged))?;
    playback.begin(&start);

    let mut test = SelfTest {
        entities: image.entity_count(),
        ..SelfTest::default()
    };
    while !playback.world().has_ended() {
        let known = load_seal(&mut playback, &mut rest).ok_or(Damaged)?;
        while playback.is_busy() {
            let before = clock();
            playback.step(&mut |_| {});
            let step_us = clock().0.saturating_sub(before.0);
            test.ticks += 1;
            test.total_step_us = test.total_step_us.saturating_add(step_us);
            test.worst_step_us = test.worst_step_us.max(step_us);
        }
        test.digest = playback.world().digest();
        if test.digest != known {
            return Err(Different(playback.world().tick()));
        }
    }
    (test.ticks > 0 && rest.is_empty())
        .then_some(test)
        .ok_or(Damaged)
}

/// Takes up the next batch, and gives the digest that it must lead to.
fn load_seal(playback: &mut Playback<'_>, history: &mut &[u8]) -> Option<u64> {
    let length = usize::from(u16::from_le_bytes(*history.first_chunk()?));
    let (batch, rest) = history.split_at_checked(length)?;
    let (digest, rest) = rest.split_first_chunk()?;
    *history = rest;
    let copy = |buffer: &mut [u8]| {
        buffer.get_mut(..length)?.copy_from_slice(batch);
        Some(length)
    };
    playback.load(copy).ok()?;
    Some(u64::from_le_bytes(*digest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play_these(image: &[u8], history: &[u8]) -> Result<SelfTest, SelfTestError> {
        let mut memory = Box::new_uninit_slice(SelfTest::memory_needed());
        play(image, history, &mut memory, &mut || Instant(0))
    }

    fn flipped(bytes: &[u8], at: usize) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        bytes[at] ^= 1 << (at % 8);
        bytes
    }

    #[test]
    fn steps_are_timed_by_the_callers_clock() {
        let mut memory = Box::new_uninit_slice(SelfTest::memory_needed());
        let mut readings = 0;
        let mut clock = || {
            readings += 1;
            Instant(readings * 3 + if readings >= 10 { 500 } else { 0 })
        };
        let held = SelfTest::run(&mut memory, &mut clock).unwrap();
        assert_eq!(held.total_step_us, u64::from(held.ticks) * 3 + 500);
        assert_eq!(held.worst_step_us, 503);
        let short = SelfTest::run(&mut memory[1..], &mut || Instant(0));
        assert_eq!(short, Err(SelfTestError::OutOfMemory));
    }

    #[test]
    fn wrong_bit_in_any_byte_of_the_battle_fails() {
        let ticks = play_these(IMAGE, HISTORY).unwrap().ticks;
        for at in 0..IMAGE.len() {
            let result = play_these(&flipped(IMAGE, at), HISTORY);
            assert_eq!(result, Err(SelfTestError::Damaged), "{at}");
        }
        for at in 0..HISTORY.len() {
            assert!(play_these(IMAGE, &flipped(HISTORY, at)).is_err(), "{at}");
        }
        let last = play_these(IMAGE, &flipped(HISTORY, HISTORY.len() - 1));
        assert_eq!(last, Err(SelfTestError::Different(Tick(ticks))));
    }
}

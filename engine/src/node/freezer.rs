//! Turns the settled world into a checkpoint's snapshot and back, in pieces that each fit one call.

use super::playback::BrokenChain;
use crate::memory::{Arena, OutOfMemory};
use crate::sync::{Codec, Snapshot};
use crate::world::World;

/// About this much of a snapshot is compressed or expanded in one piece of work.
const PIECE_BYTES: usize = 6 * 1024;

/// How far freezing has got.
pub enum Frozen {
    Partly,
    /// The compressed snapshot has this length.
    Wholly(usize),
    /// It is longer than the room for it.
    TooLong,
}

pub struct Freezer<'a> {
    pub codec: Codec<'a>,
    /// The bytes of the snapshot that have been frozen, or the rows that have been thawed.
    done: usize,
}

impl<'a> Freezer<'a> {
    pub const MEMORY_BYTES: usize = Codec::MEMORY_BYTES;

    pub fn new(arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            codec: Codec::new(arena)?,
            done: 0,
        })
    }

    /// Forgets any freezing or thawing that is under way.
    pub fn reset(&mut self) {
        self.done = 0;
    }

    /// Compresses the next piece of `world`, which must not change until this is over.
    pub fn freeze(&mut self, world: &World<'_>, room: &mut [u8]) -> Frozen {
        if self.done == 0 {
            self.codec.begin(&[]);
        }
        // A walk cannot be resumed, so each piece walks the whole world. Few pieces keep that cheap.
        let piece = self.done..self.done + PIECE_BYTES.max(room.len() / 6);
        let mut walked = 0;
        world.walk(&mut |bytes| {
            let place = |offset: usize| offset.saturating_sub(walked).min(bytes.len());
            (self.codec).compress(&bytes[place(piece.start)..place(piece.end)], room);
            walked += bytes.len();
        });
        self.done = piece.end;
        if self.done < walked {
            return Frozen::Partly;
        }
        (self.codec.finish(room)).map_or(Frozen::TooLong, Frozen::Wholly)
    }

    /// Writes the next piece of `snapshot` into `world`, and says whether that was the last.
    pub fn thaw(
        &mut self,
        world: &mut World<'_>,
        snapshot: Snapshot<'_>,
    ) -> Result<bool, BrokenChain> {
        let coded = match snapshot {
            Snapshot::Plain(bytes) => {
                return world.restore(bytes).or(Err(BrokenChain)).map(|()| true);
            }
            Snapshot::Compressed(coded) => coded,
        };
        if self.done == 0 {
            self.codec.begin(coded);
        }
        let source = &mut || self.codec.expand(coded);
        let next_row = world.overwrite(source, self.done, PIECE_BYTES);
        let next_row = next_row.or(Err(BrokenChain))?;
        self.done = next_row.unwrap_or(0);
        Ok(next_row.is_none())
    }
}

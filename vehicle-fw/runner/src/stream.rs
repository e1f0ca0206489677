//! The stream that `spm stream` makes of a recording. It is never stored, so it has no version.
//!
//! Each item is a tag byte, a length of 32 bits and a body. Numbers are little-endian.
//!
//! | Tag | Body |
//! |---|---|
//! | `I` | the image, first of all |
//! | `M` | the bytes that a node borrows, as `spm check` counts them (64 bits) |
//! | `S` | the start, as `postcard` |
//! | `B` | the next seal's batch |
//! | `C` | a checkpoint to jump to |
//! | `D` | the number of the seal just reached (32 bits), and its recorded digest (64) |
//! | `E` | nothing: the end |

use embedded_io::Read;
use spm_engine::Start;
use spm_engine::memory::Arena;

use crate::Failure;

pub enum Item<'a> {
    Memory(u64),
    Start(Start),
    Batch(&'a [u8]),
    Checkpoint(&'a [u8]),
    Digest(u32, u64),
    End,
}

pub struct Stream<R>(pub R);

impl<R: Read> Stream<R> {
    /// Reads the first item.
    pub fn image<'a>(&mut self, arena: &Arena<'a>) -> Result<&'a [u8], Failure> {
        let (b'I', length) = self.head()? else {
            return Err(Failure::Stream);
        };
        self.fill(arena.filled(length, 0)?)
    }

    /// Reads any later item.
    pub fn next<'b>(&mut self, buffer: &'b mut [u8]) -> Result<Item<'b>, Failure> {
        let (tag, length) = self.head()?;
        let body = self.fill(buffer.get_mut(..length).ok_or(Failure::Stream)?)?;
        parse(tag, body).ok_or(Failure::Stream)
    }

    fn head(&mut self) -> Result<(u8, usize), Failure> {
        let mut head = [0; 5];
        self.fill(&mut head)?;
        let [tag, length @ ..] = head;
        Ok((tag, u32::from_le_bytes(length) as usize))
    }

    fn fill<'b>(&mut self, buffer: &'b mut [u8]) -> Result<&'b [u8], Failure> {
        self.0.read_exact(buffer).map_err(|_| Failure::Stream)?;
        Ok(buffer)
    }
}

fn parse(tag: u8, body: &[u8]) -> Option<Item<'_>> {
    Some(match tag {
        b'M' => Item::Memory(u64::from_le_bytes(body.try_into().ok()?)),
        b'S' => Item::Start(postcard::from_bytes(body).ok()?),
        b'B' => Item::Batch(body),
        b'C' => Item::Checkpoint(body),
        b'D' => {
            let (seal, digest) = body.split_first_chunk()?;
            let digest = u64::from_le_bytes(digest.try_into().ok()?);
            Item::Digest(u32::from_le_bytes(*seal), digest)
        }
        b'E' => Item::End,
        _ => return None,
    })
}

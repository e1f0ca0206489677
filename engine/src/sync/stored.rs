//! The entries of a node's store, and their form as bytes.

use xxhash_rust::xxh64::xxh64;

const STATE: u8 = 1;
const SEAL: u8 = 2;
const CHECKPOINT: u8 = 3;

/// One entry of a node's store.
///
/// The store gives entries back in the order in which it got them. It may drop every state and
/// checkpoint but the latest. It may drop the seals up to the latest checkpoint's too, but with
/// ten minutes of them the restarted node can still serve others that are behind.
///
/// To keep entries in a file or in flash, append each one's [`head`](Self::head) and
/// [`body`](Self::body), and take them back with [`read`](Self::read):
///
/// ```
/// use spm_engine::Stored;
///
/// let entry = Stored::Seal(7, b"from poll_persist");
/// let file = [&entry.head()[..], entry.body(), b"torn by a power cut"].concat();
///
/// let (first, rest) = Stored::read(&file).unwrap();
/// assert_eq!((first, Stored::read(rest)), (entry, None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stored<'a> {
    /// The run, and a keeper's view and proposal.
    State(&'a [u8]),
    /// A committed seal, by number, with its records.
    Seal(u32, &'a [u8]),
    /// The settled world at the seal with this number.
    Checkpoint(u32, &'a [u8]),
}

impl<'a> Stored<'a> {
    /// The length of a [`head`](Self::head).
    pub const HEAD_BYTES: usize = 12;

    /// The bytes that go before the body. They are three little-endian words:
    ///
    /// 1. the kind in the top byte (1 state, 2 seal, 3 checkpoint), above the body's length;
    /// 2. the seal's number, or 0 for a state;
    /// 3. the low half of the body's XXH64, seeded with the first two words as one.
    pub fn head(&self) -> [u8; Stored::HEAD_BYTES] {
        let (kind, number) = match *self {
            Self::State(_) => (STATE, 0),
            Self::Seal(number, _) => (SEAL, number),
            Self::Checkpoint(number, _) => (CHECKPOINT, number),
        };
        let words = u64::from(number) << 32 | u64::from(kind) << 24 | self.body().len() as u64;
        let mut head = [0; Self::HEAD_BYTES];
        head[..8].copy_from_slice(&words.to_le_bytes());
        head[8..].copy_from_slice(&(xxh64(self.body(), words) as u32).to_le_bytes());
        head
    }

    /// The bytes that follow the head.
    pub fn body(&self) -> &'a [u8] {
        match *self {
            Self::State(body) | Self::Seal(_, body) | Self::Checkpoint(_, body) => body,
        }
    }

    /// The entry that `bytes` start with, and what follows it. `None` if no whole and sound entry
    /// is there, as at the end of a store or where a loss of power tore a write.
    pub fn read(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (head, rest) = bytes.split_first_chunk::<{ Stored::HEAD_BYTES }>()?;
        let length = u32::from_le_bytes([head[0], head[1], head[2], 0]);
        let number = u32::from_le_bytes([head[4], head[5], head[6], head[7]]);
        let (body, rest) = rest.split_at_checked(length as usize)?;
        let entry = match head[3] {
            STATE => Self::State(body),
            SEAL => Self::Seal(number, body),
            CHECKPOINT => Self::Checkpoint(number, body),
            _ => return None,
        };
        (entry.head() == *head).then_some((entry, rest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRIES: [Stored<'_>; 3] = [
        Stored::State(b"ab"),
        Stored::Seal(0x0102_0304, b"cde"),
        Stored::Checkpoint(5, b""),
    ];

    #[test]
    fn heads_keep_their_bytes() {
        let heads = ENTRIES.map(|entry| entry.head());
        assert_eq!(
            heads,
            [
                [2, 0, 0, 1, 0, 0, 0, 0, 84, 182, 49, 39],
                [3, 0, 0, 2, 4, 3, 2, 1, 137, 241, 190, 97],
                [0, 0, 0, 3, 5, 0, 0, 0, 215, 222, 215, 45]
            ]
        );
    }

    #[test]
    fn entry_comes_back_only_if_every_bit_of_it_is_there() {
        for entry in ENTRIES {
            let bytes = [&entry.head()[..], entry.body()].concat();
            assert_eq!(Stored::read(&bytes), Some((entry, &[][..])));
            for bit in 0..8 * bytes.len() {
                let mut damaged = bytes.clone();
                damaged[bit / 8] ^= 1 << (bit % 8);
                assert_eq!(Stored::read(&damaged), None);
                assert_eq!(Stored::read(&bytes[..bit / 8]), None);
            }
        }
        assert_eq!(Stored::read(&[0; 64]), None);
        assert_eq!(Stored::read(&[0xff; 64]), None);
    }
}

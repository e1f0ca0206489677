//! Compresses the snapshot in a checkpoint, a byte at a time and with 7 KiB of memory.
//!
//! Deflate's compressors need a heap and hundreds of kilobytes, and cannot stop half way. A
//! snapshot is rows of small numbers, so the *shapes* of the last eight bytes say which field comes
//! next, and that field's last value is a good guess. An adaptive binary arithmetic coder then
//! codes whether the guess was right, and the byte if it was not. `docs/protocol.md` has the sums.

use crate::memory::{Arena, OutOfMemory, bytes_for};

const FIELD_BITS: u32 = 11;
/// Chances are in 4,096ths, and move a sixteenth of the way towards each outcome.
const CHANCE_BITS: u32 = 12;
const LEARNING_SHIFT: u32 = 4;
/// The chances that a guess is right come first, and then six trees of a byte's bits.
const GUESS_CHANCES: usize = 64;
const CHANCES: usize = GUESS_CHANCES + 6 * 256;

#[derive(Clone, Copy, Default)]
struct Field {
    guess: u8,
    /// Whether it was right, the last time in the lowest bit.
    hits: u8,
}

/// The arithmetic coder's interval, and how many coded bytes lie before it.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
    position: usize,
}

impl Interval {
    const WHOLE: Self = Self {
        low: 0,
        high: u32::MAX,
        position: 0,
    };

    /// The last value that stands for a set bit.
    #[inline(always)]
    fn split(&self, chance: u16) -> u32 {
        self.low + ((self.high - self.low) >> CHANCE_BITS) * u32::from(chance)
    }

    /// Keeps the part that stands for `bit`, and gives each leading byte that this decides.
    #[inline(always)]
    fn narrow(&mut self, chance: &mut u16, bit: bool, mut decided: impl FnMut(usize, u8)) {
        if bit {
            self.high = self.split(*chance);
            *chance += ((1 << CHANCE_BITS) - *chance) >> LEARNING_SHIFT;
        } else {
            self.low = self.split(*chance) + 1;
            *chance -= *chance >> LEARNING_SHIFT;
        }
        while (self.low ^ self.high) >> 24 == 0 {
            decided(self.position, (self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            self.position += 1;
        }
    }
}

/// Compresses or expands one snapshot, in as many calls as suits.
pub struct Codec<'a> {
    fields: &'a mut [Field],
    chances: &'a mut [u16],
    /// Four bits for each of the last eight bytes.
    shapes: u32,
    interval: Interval,
    /// When expanding, the four coded bytes from the interval's position on.
    value: u32,
}

impl<'a> Codec<'a> {
    /// The memory that [`new`](Self::new) takes.
    pub const MEMORY_BYTES: usize = bytes_for::<Field>(1 << FIELD_BITS) + bytes_for::<u16>(CHANCES);

    /// A codec that has yet to [`begin`](Self::begin).
    pub fn new(arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            fields: arena.filled(1 << FIELD_BITS, Field::default())?,
            chances: arena.filled(CHANCES, 0)?,
            shapes: 0,
            interval: Interval::WHOLE,
            value: 0,
        })
    }

    /// Gets ready to expand `coded`, or with none to compress.
    pub fn begin(&mut self, coded: &[u8]) {
        self.fields.fill(Field::default());
        self.chances.fill(1 << (CHANCE_BITS - 1));
        (self.shapes, self.interval) = (0, Interval::WHOLE);
        self.value = u32::from_be_bytes([0, 1, 2, 3].map(|at| byte_at(coded, at)));
    }

    /// Adds `plain` to what `coded` holds. What does not fit is counted and dropped.
    pub fn compress(&mut self, plain: &[u8], coded: &mut [u8]) {
        let mut interval = self.interval;
        for &byte in plain {
            self.code(byte, |chance, bit| {
                interval.narrow(chance, bit, |at, byte| {
                    if let Some(place) = coded.get_mut(at) {
                        *place = byte;
                    }
                });
                bit
            });
        }
        self.interval = interval;
    }

    /// Ends `coded`, and gives its length if all of it fitted.
    pub fn finish(&self, coded: &mut [u8]) -> Option<usize> {
        *coded.get_mut(self.interval.position..)?.first_chunk_mut()? =
            self.interval.low.to_be_bytes();
        Some(self.interval.position + 4)
    }

    /// The next plain byte, or `None` if `coded` is too short to say.
    pub fn expand(&mut self, coded: &[u8]) -> Option<u8> {
        let (mut interval, mut value) = (self.interval, self.value);
        let byte = self.code(0, |chance, _| {
            let bit = value <= interval.split(*chance);
            interval.narrow(chance, bit, |at, _| {
                value = value << 8 | u32::from(byte_at(coded, at + 4));
            });
            bit
        });
        (self.interval, self.value) = (interval, value);
        (interval.position + 4 <= coded.len()).then_some(byte)
    }

    /// Puts one byte through `decide`, which is told each bit of `plain` and answers with the true one.
    #[inline(always)]
    fn code(&mut self, plain: u8, mut decide: impl FnMut(&mut u16, bool) -> bool) -> u8 {
        let place = self.shapes.wrapping_mul(0x9e37_79b1) >> (u32::BITS - FIELD_BITS);
        let Field { guess, hits } = self.fields[place as usize];
        let is_in_number = self.shapes & 15 == 15;
        let mood = usize::from(hits & 15) + 16 * usize::from(guess == 0);
        let mood = mood + 32 * usize::from(is_in_number);
        let is_hit = decide(&mut self.chances[mood], plain == guess);
        let mut byte = guess;
        if !is_hit {
            let size = usize::from(guess >= 8) + usize::from(guess >= 128);
            let tree = GUESS_CHANCES + 256 * (2 * size + usize::from(is_in_number));
            let mut node = 1;
            for shift in (0..8).rev() {
                let bit = decide(&mut self.chances[tree + node], plain >> shift & 1 == 1);
                node = 2 * node + usize::from(bit);
            }
            byte = node as u8;
        }
        self.fields[place as usize] = Field {
            // A guess that was right the last time gets a second chance.
            guess: if hits & 1 == 1 { guess } else { byte },
            hits: hits << 1 | u8::from(is_hit),
        };
        let shape = match byte {
            128.. => 15,
            _ if is_in_number => 14,
            _ => byte.min(3),
        };
        self.shapes = self.shapes << 4 | u32::from(shape);
        byte
    }
}

fn byte_at(coded: &[u8], at: usize) -> u8 {
    coded.get(at).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use core::mem::MaybeUninit;

    use proptest::prelude::*;

    use super::*;

    fn with_codec<T>(task: impl FnOnce(&mut Codec<'_>) -> T) -> T {
        let mut memory = vec![MaybeUninit::uninit(); Codec::MEMORY_BYTES];
        task(&mut Codec::new(&Arena::new(&mut memory)).unwrap())
    }

    fn compressed(plain: &[u8], room: usize) -> Option<Vec<u8>> {
        with_codec(|codec| {
            let mut coded = vec![0; room];
            codec.begin(&[]);
            (plain.chunks(7)).for_each(|part| codec.compress(part, &mut coded));
            let length = codec.finish(&mut coded)?;
            Some(coded[..length].to_vec())
        })
    }

    fn expanded(coded: &[u8], length: usize) -> Option<Vec<u8>> {
        with_codec(|codec| {
            codec.begin(coded);
            (0..length).map(|_| codec.expand(coded)).collect()
        })
    }

    #[test]
    fn coded_bytes_stay_as_they_are() {
        let plain = [[0, 0, 0x81, 5, 1, 200, 200, 9]; 6].concat();
        let coded = [
            47, 223, 157, 234, 29, 39, 8, 186, 201, 63, 190, 6, 167, 239, 130, 45, 0, 0, 0, 0, 0,
        ];
        assert_eq!(compressed(&plain, 99).unwrap(), coded);
    }

    proptest! {
        #[test]
        fn bytes_come_back_unless_the_room_or_the_code_is_short(
            noise in prop::collection::vec(any::<u8>(), 1..300), mask: u8, repeats in 1..20usize,
        ) {
            let plain: Vec<u8> = noise.repeat(repeats).iter().map(|byte| byte & mask).collect();
            let coded = compressed(&plain, 2 * plain.len() + 4).unwrap();
            prop_assert_eq!(compressed(&plain, coded.len() - 1), None);
            prop_assert_eq!(expanded(&coded[..coded.len() - 1], plain.len()), None);
            prop_assert_eq!(expanded(&coded, plain.len()), Some(plain));
            expanded(&noise, 3000);
        }
    }
}

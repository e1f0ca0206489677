//! Bit packing, most significant bit first, with Exp-Golomb codes for small numbers.

/// Writes bits into a buffer. Bits past its end are counted and dropped, so a caller can write
/// first and ask [`fits`](Self::fits) after, or measure with an empty buffer.
pub struct BitWriter<'a> {
    bytes: &'a mut [u8],
    position: usize,
}

impl<'a> BitWriter<'a> {
    /// A writer at the start of `bytes`.
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The bits that `write` writes.
    pub fn measure(write: impl FnOnce(&mut BitWriter<'_>)) -> usize {
        let mut writer = BitWriter::new(&mut []);
        write(&mut writer);
        writer.position
    }

    /// The bits written so far.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The bits that can still be written.
    pub fn room(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// Whether everything written is in the buffer.
    pub fn fits(&self) -> bool {
        self.position <= self.bytes.len() * 8
    }

    /// Forgets what was written after `position`.
    pub fn rewind(&mut self, position: usize) {
        self.position = self.position.min(position);
    }

    /// One bit.
    pub fn flag(&mut self, set: bool) {
        if let Some(byte) = self.bytes.get_mut(self.position / 8) {
            let mask = 0x80 >> (self.position % 8);
            *byte = if set { *byte | mask } else { *byte & !mask };
        }
        self.position += 1;
    }

    /// The low `count` bits of `value`.
    pub fn bits(&mut self, value: impl Into<u64>, count: u32) {
        self.put(value.into(), count);
    }

    // Unrolled into each of its callers, this would take tens of kilobytes of flash.
    #[inline(never)]
    fn put(&mut self, value: u64, count: u32) {
        for bit in (0..count).rev() {
            self.flag(value >> bit & 1 == 1);
        }
    }

    /// An Exp-Golomb code: values under `2^order` take `order + 1` bits, and each doubling two more.
    pub fn unsigned(&mut self, value: impl Into<u32>, order: u32) {
        let shifted = u64::from(value.into()) + (1 << order);
        let length = shifted.ilog2() + 1;
        self.bits(0u8, length - 1 - order);
        self.bits(shifted, length);
    }

    /// The unsigned code of `value`'s place in 0, -1, 1, -2, 2...
    pub fn signed(&mut self, value: impl Into<i32>, order: u32) {
        let value = value.into();
        self.unsigned(((value << 1) ^ (value >> 31)) as u32, order);
    }

    /// Pads with zeros to a whole byte, and returns the length in bytes.
    pub fn finish(&mut self) -> usize {
        self.bits(0u8, (self.position.wrapping_neg() % 8) as u32);
        self.position / 8
    }
}

/// Reads what a [`BitWriter`] wrote. A read gives `None` past the end, or if the value does not
/// fit the type asked for.
#[derive(Clone)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    /// A reader at the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::at(bytes, 0)
    }

    /// A reader at bit `position` of `bytes`.
    pub fn at(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    /// The bits read so far.
    pub fn position(&self) -> usize {
        self.position
    }

    /// One bit.
    pub fn flag(&mut self) -> Option<bool> {
        let set = self.bytes.get(self.position / 8)? & (0x80 >> (self.position % 8)) != 0;
        self.position += 1;
        Some(set)
    }

    /// `count` bits, at most 64.
    pub fn bits<T: TryFrom<u64>>(&mut self, count: u32) -> Option<T> {
        let mut value = 0;
        for _ in 0..count {
            value = value << 1 | u64::from(self.flag()?);
        }
        value.try_into().ok()
    }

    /// See [`BitWriter::unsigned`].
    pub fn unsigned<T: TryFrom<u32>>(&mut self, order: u32) -> Option<T> {
        let mut length = order;
        while !self.flag()? {
            length += 1;
            if length > 32 {
                return None;
            }
        }
        let value = (1 << length | self.bits::<u64>(length)?) - (1 << order);
        u32::try_from(value).ok()?.try_into().ok()
    }

    /// See [`BitWriter::signed`].
    pub fn signed<T: TryFrom<i32>>(&mut self, order: u32) -> Option<T> {
        let place: u32 = self.unsigned(order)?;
        ((place >> 1) as i32 ^ -((place & 1) as i32))
            .try_into()
            .ok()
    }

    /// Skips to the next whole byte, and takes `count` bytes.
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let start = self.position.div_ceil(8);
        let bytes = self.bytes.get(start..)?.get(..count)?;
        self.position = (start + count) * 8;
        Some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn codes_are_those_of_the_textbook_table() {
        let mut bytes = [0xff; 3];
        let mut writer = BitWriter::new(&mut bytes);
        // 1, 010, 011, 00100, then 4 at order 1 (0110) and -1 (010).
        (0..4u32).for_each(|value| writer.unsigned(value, 0));
        writer.unsigned(4u32, 1);
        writer.signed(-1, 0);
        assert_eq!(writer.finish(), 3);
        assert_eq!(bytes, [0b1010_0110, 0b0100_0110, 0b0100_0000]);
    }

    proptest! {
        #[test]
        fn numbers_of_every_size_come_back(bits: i32, shift in 0..32u32, order in 0..20u32) {
            let mut bytes = [0; 20];
            let mut writer = BitWriter::new(&mut bytes);
            writer.signed(bits >> shift, order);
            writer.unsigned(u32::MAX >> shift, order);
            let mut reader = BitReader::new(&bytes);
            prop_assert_eq!(reader.signed(order), Some(bits >> shift));
            prop_assert_eq!(reader.unsigned(order), Some(u32::MAX >> shift));
        }
    }
}

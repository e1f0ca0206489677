//! Random draws that depend on a key alone.

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::Ratio;

/// One random word, keyed by (seed, entity, purpose, that purpose's counter).
///
/// No generator is carried from draw to draw, so one late record changes the draws of the
/// entities that it touches and not those of the whole battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw(u32);

impl Draw {
    /// The draw for this key.
    #[inline]
    pub fn keyed(seed: u32, entity: u16, purpose: u8, counter: u32) -> Self {
        let stream = u64::from(entity) << 8 | u64::from(purpose);
        let mut first = Pcg32::new(u64::from(seed) << 32 | u64::from(counter), stream);
        // Neighbouring states give related words, so those words only seed a second generator.
        let state = u64::from(first.next_u32()) << 32 | u64::from(first.next_u32());
        Self(Pcg32::new(state, stream).next_u32())
    }

    /// The draw that has this raw word.
    pub const fn from_word(word: u32) -> Self {
        Self(word)
    }

    /// The raw word.
    pub const fn word(self) -> u32 {
        self.0
    }

    /// A whole number under `bound`, or 0 if that is 0.
    #[inline]
    pub const fn below(self, bound: u32) -> u32 {
        ((self.0 as u64 * bound as u64) >> 32) as u32
    }

    /// A number from 0 to just under 1.
    #[inline]
    pub const fn fraction(self) -> Ratio {
        Ratio::from_bits((self.0 >> 16) as i32)
    }

    /// A number with mean 0 and standard deviation 1, near enough normal: the sum of four bytes.
    pub fn normal(self) -> Ratio {
        let sum: i32 = self.0.to_le_bytes().map(i32::from).iter().sum();
        // The sum's mean is 510 and its standard deviation 147.8, which goes 443 times into 65,536.
        Ratio::from_bits((sum - 510) * 443)
    }

    /// True with this probability.
    #[inline]
    pub fn chance(self, probability: Ratio) -> bool {
        self.fraction() < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generator_gives_the_words_of_the_pcg_reference_demo() {
        let mut generator = Pcg32::new(42, 54);
        let words = [(); 3].map(|()| generator.next_u32());
        assert_eq!(words, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn keyed_words_are_pinned() {
        let keys = [(0, 0, 0, 0), (1, 2, 3, 4), (!0, !0, !0, !0)];
        let words = keys.map(|(seed, entity, purpose, n)| Draw::keyed(seed, entity, purpose, n).0);
        assert_eq!(words, [3_207_861_724, 3_495_118_245, 2_708_925_151]);
    }

    #[test]
    fn neighbouring_keys_are_independent_in_every_part() {
        let parts: [fn(u32) -> Draw; 3] = [
            |n| Draw::keyed(n, 1, 1, 1),
            |n| Draw::keyed(1, n as u16, 1, 1),
            |n| Draw::keyed(1, 1, 1, n),
        ];
        for draw in parts {
            let mut pairs = [0.0f64; 64];
            for n in (0..64_000).step_by(2) {
                pairs[(draw(n).below(8) * 8 + draw(n + 1).below(8)) as usize] += 1.0;
            }
            let chi_squared: f64 = pairs.iter().map(|n| (n - 500.0).powi(2) / 500.0).sum();
            // The 99.9th percentile for 63 degrees of freedom.
            assert!(chi_squared < 103.4, "{chi_squared}");
        }
    }
}

//! Bytes as the field GF(256), with the polynomial x⁸ + x⁴ + x³ + x² + 1. Adding is exclusive or.

/// The powers of 2, twice over so that two logarithms can be added, and the logarithms.
const fn tables() -> ([u8; 510], [u8; 256]) {
    let (mut powers, mut logarithms) = ([0; 510], [0; 256]);
    let (mut exponent, mut power) = (0, 1u8);
    while exponent < 255 {
        (powers[exponent], powers[exponent + 255]) = (power, power);
        logarithms[power as usize] = exponent as u8;
        power = power << 1 ^ if power >= 0x80 { 0x1d } else { 0 };
        exponent += 1;
    }
    (powers, logarithms)
}

static POWERS: [u8; 510] = tables().0;
static LOGARITHMS: [u8; 256] = tables().1;

fn logarithm(value: u8) -> usize {
    LOGARITHMS[usize::from(value)].into()
}

/// What `value`, which is not 0, must be multiplied by to give 1.
pub fn inverse(value: u8) -> u8 {
    POWERS[255 - logarithm(value)]
}

/// Adds `factor` times each of `terms` to the sum in its place.
pub fn add_multiple(sums: &mut [u8], terms: &[u8], factor: u8) {
    if factor == 0 {
        return;
    }
    let powers = &POWERS[logarithm(factor)..];
    for (sum, &term) in sums.iter_mut().zip(terms) {
        if term != 0 {
            *sum ^= powers[logarithm(term)];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(a: u8, b: u8) -> u8 {
        let mut sum = [0];
        add_multiple(&mut sum, &[a], b);
        sum[0]
    }

    #[test]
    fn products_are_those_of_long_multiplication() {
        for (a, b) in (0..=255u8).flat_map(|a| (0..=255u8).map(move |b| (a, b))) {
            let long = (0..8).fold(0, |sum, bit| sum ^ (u32::from(a) * u32::from(b & 1 << bit)));
            let reduce = |rest: u32, bit: u32| rest ^ ((rest >> (bit + 8) & 1) * (0x11d << bit));
            assert_eq!(u32::from(product(a, b)), (0..8).rev().fold(long, reduce));
        }
        assert!((1..=255).all(|value| product(value, inverse(value)) == 1));
    }
}

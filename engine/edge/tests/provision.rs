//! The bytes of a provision region, as release 0.1.0 wrote them. Never change `regions.txt`.

use spm_edge::provision::{Provision, Settings};
use spm_engine::{Angle, Tick};

/// Each number differs from the others, and only the `flag`th of the four flags is set.
fn settings(flag: usize) -> Settings {
    let mut it = Settings::default();
    it.boresight.heading = Angle::from_bits(101);
    it.boresight.hull.pitch = Angle::from_bits(102);
    it.boresight.hull.roll = Angle::from_bits(103);
    it.boresight.turret.zero = Angle::from_bits(104);
    it.boresight.gun.zero = Angle::from_bits(65_000);
    (it.radio_baud, it.gnss_baud, it.asset_baud) = (Some(9600), Some(4800), Some(115_200));
    (it.start_after_s, it.seed, it.end) = (Some(120), Some(7), Some(Tick(600)));
    it.streams = flag == 0;
    it.boresight.turret.is_reversed = flag == 1;
    it.boresight.gun.is_reversed = flag == 2;
    it.modem_keys_itself = flag == 3;
    it
}

#[test]
fn every_setting_is_read_and_written_as_it_was() {
    let pins: Vec<_> = include_str!("regions.txt").lines().collect();
    assert_eq!(pins.len(), 4);
    for (flag, pin) in pins.into_iter().enumerate() {
        let pin = hex::decode(pin).unwrap();
        let read = Provision::read(&pin).unwrap();
        assert_eq!((read.image, read.name), (&b"image"[..], "A11"));
        assert_eq!(read.settings, settings(flag));
        let mut written = Vec::<u8>::new();
        Provision::new(b"image", "A11", *b"0123456789abcdef", settings(flag))
            .write(|piece| written.extend(piece));
        assert_eq!(written, pin);
    }
}

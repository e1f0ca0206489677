//! The packets that a host sends, laid out as in the Interface Control Document for CIGI 3.3.
//!
//! They are big-endian. The first packet of a message says so, and a receiver swaps if it must.

use bytes::BufMut;

/// Read in the other byte order, this is 0x0080.
const BYTE_SWAP_MAGIC: u16 = 0x8000;
const TURRET_PART: u8 = 1;

/// What an Entity Control packet does with its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// It is new, and any animation starts.
    Begins,
    GoesOn,
    Ends,
}

/// The fields of an Entity Control packet for an entity that has no parent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub entity_type: u16,
    /// Roll and pitch are signed, and yaw is from true north, from 0 to 360.
    pub roll_pitch_yaw_deg: [f64; 3],
    pub latitude_deg: f64,
    pub longitude_deg: f64,
    pub altitude_m: f64,
    /// Whether its animation loops.
    pub is_lasting: bool,
}

/// IG Control (4.1.1): operate, with extrapolation, and ask for no other database.
pub fn ig_control(out: &mut Vec<u8>, frame: u32, time_10us: u32) {
    const OPERATE: u8 = 1;
    const TIMESTAMP_VALID: u8 = 1 << 2;
    const EXTRAPOLATE: u8 = 1 << 3;
    let (major, minor, database) = (3, 3, 0);
    let flags = OPERATE | TIMESTAMP_VALID | EXTRAPOLATE | minor << 4;
    out.put_slice(&[1, 24, major, database, flags, 0]);
    out.put_u16(BYTE_SWAP_MAGIC);
    // The host does not wait for Start of Frame packets, so it has no frame of the IG's to echo.
    [frame, time_10us, 0, 0]
        .into_iter()
        .for_each(|it| out.put_u32(it));
}

/// Entity Control (4.1.2).
pub fn entity_control(out: &mut Vec<u8>, id: u16, life: Life, at: &Placement) {
    const LOOP: u8 = 1 << 1;
    const EXTRAPOLATE: u8 = 1 << 4;
    // Active or destroyed, and then play, continue or stop.
    let (state, animation) = match life {
        Life::Begins => (1, 2),
        Life::GoesOn => (1, 3),
        Life::Ends => (2, 0),
    };
    let looping = if at.is_lasting { LOOP } else { 0 };
    out.put_slice(&[2, 48]);
    out.put_u16(id);
    out.put_slice(&[state, looping | animation << 2 | EXTRAPOLATE, u8::MAX, 0]);
    out.put_u16(at.entity_type);
    out.put_u16(0);
    put_floats(out, at.roll_pitch_yaw_deg);
    let place = [at.latitude_deg, at.longitude_deg, at.altitude_m];
    place.into_iter().for_each(|it| out.put_f64(it));
}

/// Articulated Part Control (4.1.6), with only the turret's yaw.
pub fn turret_control(out: &mut Vec<u8>, id: u16, yaw_deg: f64) {
    const PART_ENABLED: u8 = 1;
    const YAW_ENABLED: u8 = 1 << 6;
    out.put_slice(&[6, 32]);
    out.put_u16(id);
    out.put_slice(&[TURRET_PART, PART_ENABLED | YAW_ENABLED, 0, 0]);
    put_floats(out, [0.0, 0.0, 0.0, 0.0, 0.0, yaw_deg]);
}

/// Rate Control (4.1.8), in the entity's own axes: forward, right and down.
pub fn rate_control(out: &mut Vec<u8>, id: u16, [forward, right, down]: [f64; 3]) {
    const LOCAL_AXES: u8 = 1 << 1;
    out.put_slice(&[8, 32]);
    out.put_u16(id);
    out.put_slice(&[0, LOCAL_AXES, 0, 0]);
    put_floats(out, [forward, right, down, 0.0, 0.0, 0.0]);
}

/// View Control (4.1.16): view 0 rides so high on an entity, and turns so far from its front.
pub fn view_control(out: &mut Vec<u8>, id: u16, height_m: f64, yaw_deg: f64) {
    const ALL_SIX_ENABLED: u8 = 0b11_1111;
    out.put_slice(&[16, 32, 0, 0, 0, ALL_SIX_ENABLED]);
    out.put_u16(id);
    put_floats(out, [0.0, 0.0, -height_m, 0.0, 0.0, yaw_deg]);
}

fn put_floats<const N: usize>(out: &mut Vec<u8>, values: [f64; N]) {
    values.into_iter().for_each(|it| out.put_f32(it as f32));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes in rows of four, as the document draws them.
    fn rows(write: impl FnOnce(&mut Vec<u8>)) -> String {
        let mut out = Vec::new();
        write(&mut out);
        let row = |row: &[u8; 4]| format!("{:08x}", u32::from_be_bytes(*row));
        let rows: Vec<_> = out.as_chunks().0.iter().map(row).collect();
        rows.join(" ")
    }

    // As floats, 1 is 3f800000, 2 is 40000000, -2 is c0000000 and 90 is 42b40000.
    #[test]
    fn packets_have_the_standards_layout() {
        assert_eq!(
            rows(|it| ig_control(it, 7, 0x2710)),
            "01180300 3d008000 00000007 00002710 00000000 00000000"
        );
        let at = Placement {
            entity_type: 0x0102,
            roll_pitch_yaw_deg: [1.0, -2.0, 90.0],
            latitude_deg: 1.0,
            longitude_deg: -2.0,
            altitude_m: 2.0,
            is_lasting: false,
        };
        assert_eq!(
            rows(|it| entity_control(it, 0x0a0b, Life::Begins, &at)),
            "02300a0b 0118ff00 01020000 3f800000 c0000000 42b40000 \
             3ff00000 00000000 c0000000 00000000 40000000 00000000"
        );
        assert_eq!(
            rows(|it| turret_control(it, 0x0a0b, 90.0)),
            "06200a0b 01410000 00000000 00000000 00000000 00000000 00000000 42b40000"
        );
        assert_eq!(
            rows(|it| rate_control(it, 0x0a0b, [1.0, 2.0, -2.0])),
            "08200a0b 00020000 3f800000 40000000 c0000000 00000000 00000000 00000000"
        );
        assert_eq!(
            rows(|it| view_control(it, 0x0a0b, 2.0, 90.0)),
            "10200000 003f0a0b 00000000 00000000 c0000000 00000000 00000000 42b40000"
        );
    }
}

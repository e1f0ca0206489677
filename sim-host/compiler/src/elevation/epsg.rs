//! The codes of the EPSG register that elevation files use, as of its version 12.029.
//!
//! The datums are WGS 84 and those that are fixed to the ITRS, which lie within about 2 m of it.

use std::ops::RangeInclusive;

use spm_base::places::utm::Zone;

pub const FOOT_M: f32 = 0.3048;
pub const SURVEY_FOOT_M: f32 = 1200.0 / 3937.0;

/// Runs of codes for UTM zones, each with the zone of its first. A southern zone has 100 added.
#[rustfmt::skip]
const UTM: &[(RangeInclusive<u16>, u16)] = &[
    // WGS 84
    (32601..=32660, 1), (32701..=32760, 101),
    // NAD83, and its realisations HARN, NSRS2007, 2011, PA11 and MA11
    (26901..=26923, 1), (3372..=3373, 59), (9712..=9712, 24),
    (3740..=3749, 10), (3750..=3751, 4), (2195..=2195, 102), (3706..=3707, 59), (3708..=3726, 1),
    (6328..=6329, 59), (6330..=6348, 1), (6634..=6635, 4), (6636..=6636, 102), (8692..=8693, 54),
    // NAD83(CSRS), and its versions
    (2955..=2957, 11), (2958..=2962, 17), (3154..=3157, 7), (3158..=3160, 14), (3761..=3761, 22),
    (9709..=9709, 23), (9713..=9713, 24), (22207..=22222, 7), (22307..=22322, 7),
    (22407..=22422, 7), (22607..=22622, 7), (22707..=22722, 7), (22807..=22822, 7),
    // ETRS89, and its realisations in Germany, Norway, Italy, Ireland, Sweden and Finland
    (25828..=25838, 28), (3040..=3049, 28), (10731..=10733, 31), (11012..=11019, 30),
    (11020..=11027, 30), (6707..=6709, 32), (7791..=7793, 32), (3064..=3065, 32),
    (2158..=2158, 29), (3006..=3006, 33), (3067..=3067, 35),
    // The Canaries, the Azores and Madeira, and Greenland
    (4082..=4083, 27), (5014..=5015, 25), (5016..=5016, 28), (3178..=3189, 18),
    // SIRGAS 2000, and Mexico
    (31965..=31976, 11), (31977..=31985, 117), (4484..=4489, 11), (6366..=6371, 11),
    // GDA94, GDA2020 and NZGD2000
    (28348..=28358, 148), (7846..=7859, 146), (2133..=2135, 158),
    // JGD2000 and JGD2011; DGN95 and SRGI2013
    (3097..=3101, 51), (6688..=6692, 51),
    (23866..=23872, 46), (23877..=23884, 147), (9476..=9482, 46), (9487..=9494, 147),
];

/// Latitude and longitude on the same datums, in the same order.
#[rustfmt::skip]
const GEOGRAPHIC: &[u16] = &[
    4326, 4979,
    4269, 4152, 4759, 6318, 6319, 6322, 6325,
    4617, 8237, 8240, 8246, 8252, 8255, 10414,
    4258, 4937, 10284, 10875, 6706, 4670, 4173, 4619, 4171,
    4081, 5013, 4747,
    4674, 4483, 6365,
    4283, 7844, 4167,
    4612, 6668, 4755, 9470,
];

pub fn is_geographic(code: u16) -> bool {
    GEOGRAPHIC.contains(&code)
}

/// Whether it is the code of WGS 84, NAD83 or ETRS89 as a bare datum.
pub fn is_datum(code: u16) -> bool {
    matches!(code, 6326 | 6269 | 6258)
}

/// The zone of a projected system.
pub fn zone_of_system(code: u16) -> Option<Zone> {
    let (codes, first) = UTM.iter().find(|(codes, _)| codes.contains(&code))?;
    zone(first + (code - codes.start()))
}

/// The zone of a bare projection, which says nothing of the datum.
pub fn zone_of_projection(code: u16) -> Option<Zone> {
    zone(code.checked_sub(16_000).filter(|&number| number < 200)?)
}

fn zone(number: u16) -> Option<Zone> {
    Zone::new(number % 100, number > 100)
}

/// The metres in a unit of length.
pub fn unit_m(code: u16) -> Option<f32> {
    match code {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(SURVEY_FOOT_M),
        _ => None,
    }
}

/// The metres in the unit of a system of heights, if that is a foot.
pub fn foot_of_system_m(code: u16) -> Option<f32> {
    match code {
        5702 | 6360 | 8052 | 10919 => Some(SURVEY_FOOT_M),
        5754 | 6130..=6132 | 8050 | 8228 => Some(FOOT_M),
        _ => None,
    }
}

/// The metres in the unit that a name such as `NAVD88 height (ftUS)` or `Foot_US` mentions,
/// unless that is the metre.
pub fn unit_in_name_m(name: &str) -> Option<f32> {
    let name = name.to_ascii_lowercase();
    let has = |wanted: &[&str]| {
        let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| wanted.contains(&word))
    };
    if has(&["ft", "ftus", "foot", "feet"]) {
        let is_survey = has(&["us", "ftus", "survey"]);
        Some(if is_survey { SURVEY_FOOT_M } else { FOOT_M })
    } else if has(&["cm", "centimetre", "centimeter"]) {
        Some(0.01)
    } else {
        has(&["dm", "decimetre", "decimeter"]).then_some(0.1)
    }
}

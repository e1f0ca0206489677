//! The MIL-STD-2525B symbols of platforms and of their units.

use super::situation::Platform;

/// The dimension and function of a platform's symbol, and the function of its unit's.
fn functions(platform: &Platform) -> (char, &'static str, &'static str) {
    let [kind, domain, _, category, ..] = platform.dis_type;
    match (&*platform.member.platform, kind, domain, category) {
        // DIS has no category for these of the library.
        ("anti-tank-gun", ..) => ('G', "EWG", "UCAA"),
        ("anti-tank-team", ..) => ('G', "EWMT", "UCAA"),
        ("radar", ..) => ('G', "ESR", "UUMRG"),
        ("jammer", ..) => ('G', "EVU", "UUMSE"),
        (_, 3, ..) => ('G', "EWR", "UCI"),
        (_, 1, 1, 1) => ('G', "EVAT", "UCA"),
        (_, 1, 1, 2) => ('G', "EVAI", "UCIZ"),
        (_, 1, 1, 3) => ('G', "EVAL", "UCR"),
        (_, 1, 1, 4 | 5) => ('G', "EWH", "UCF"),
        (_, 1, 1, 6..=9) => ('G', "EVU", "US"),
        (_, 1, 1, 10) => ('G', "EWO", "UCFM"),
        (_, 1, 1, 11..=13 | 18) => ('G', "EVE", "UCE"),
        (_, 1, 1, 28) => ('G', "EWMA", "UCD"),
        (_, 1, 1, 27 | 80..=93) => ('G', "EVC", "U"),
        (_, 1, 2, 20..=26) => ('A', "MH", "UCVR"),
        (_, 1, 2, 50) => ('A', "MFQ", "UCVU"),
        (_, 1, 2, _) => ('A', "MF", "UCVF"),
        _ => ('G', "E", "U"),
    }
}

/// MSDL leaves the affiliation, the status and the country blank.
pub fn of_platform(platform: &Platform) -> String {
    let (dimension, function, _) = functions(platform);
    format!("S-{dimension}-{function:-<11}")
}

/// The symbol of a unit that this platform leads.
pub fn of_unit(leader: &Platform) -> String {
    format!("S-G-{:-<11}", functions(leader).2)
}

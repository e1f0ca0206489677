//! The kinds of trial, and the scenario that each draws.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

const RADIOS: [&str; 8] = [
    "vhf-1200",
    "vhf-2400",
    "vhf-4800",
    "vhf-4800",
    "vhf-9600",
    "vhf-slow-keyup",
    "lora-sf7",
    "lan",
];

/// What a seed tries. It follows from the seed's last two digits and takes no draw, so that adding
/// a kind leaves most seeds, and every one that has ever failed, as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A few stations, and any mix of troubles.
    Mixed,
    /// 20 to 64 stations.
    Large,
    /// A radio whose duty cycle leaves a slot only every few seconds.
    DutyCycled,
    /// Most keepers are off for minutes.
    Outage,
    /// Frames are lost, and nothing else goes wrong.
    Steady,
    /// One computer has a wrong clock, loses the end of its store, or sends stray frames.
    OneFault,
}

impl Kind {
    pub fn of(seed: u64) -> Self {
        match seed % 100 {
            0 => Self::Large,
            10 | 30 | 50 | 70 => Self::DutyCycled,
            2 | 22 | 42 | 62 => Self::Outage,
            digits if digits % 20 == 6 => Self::Steady,
            digits if digits % 10 == 8 => Self::OneFault,
            _ => Self::Mixed,
        }
    }

    /// Vehicles that meet a few enemies, so that most seeds take a fraction of a second.
    pub fn scenario(self, random: &mut Pcg64) -> String {
        let (live, radios): (u32, &[&str]) = match self {
            Self::Large => (
                random.random_range(20..=64),
                &["vhf-4800", "vhf-9600", "vhf-9600", "lan"],
            ),
            Self::DutyCycled => (random.random_range(1..=5), &["rationed"]),
            _ => (
                *[1, 2, 3, 3, 3, 3, 4, 4, 5, 7].choose(random).unwrap_or(&3),
                &RADIOS,
            ),
        };
        let names: Vec<_> = (0..live).map(|i| format!("A{}", 11 + i)).collect();
        let radio = radios.choose(random).unwrap_or(&radios[0]);
        let has_instructor = random.random_bool(0.2) && live < 64;
        let instructors: &[&str] = if has_instructor { &["boss"] } else { &[] };
        let backlog = match random.random_bool(0.3) {
            true => random.random_range(32..96),
            false => 96,
        };
        let rationed = match self {
            Self::DutyCycled => format!(
                r#"radios.rationed = {{ rate = "5469 bit/s", key_up = "26 ms", duty_cycle = "{}%" }}"#,
                [1, 2, 4, 10].choose(random).unwrap_or(&1)
            ),
            _ => String::new(),
        };
        // The vehicles must still be driving when a long outage ends.
        let laps = if self == Self::Outage { 3 } else { 1 };
        let route = "[300, 0], [-300, 500], [-400, -700], [0, -900], ".repeat(laps);
        let spacing = if self == Self::Large {
            r#"spacing = "20 m","#
        } else {
            ""
        };
        format!(
            r#"radio = "{radio}"
            {rationed}
            instructors = {instructors:?}
            exercise.backlog = {backlog}
            terrain = {{ size = "8 km", spacing = "256 m" }}
            live = {{ names = {names:?}, platform = "tank", {spacing} route = [[0, -900], {route}] }}
            unit = {{ name = "R", side = "red", platform = "truck", count = 3, behaviour = "travel", route = [[900, 2500], [-900, 2000], [900, 2500]] }}"#
        )
    }
}

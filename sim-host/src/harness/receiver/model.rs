//! What is wrong with a simulated receiver.

use std::str::FromStr;

use spm_base::units::{LENGTH, parse_duration, parse_share};

/// The flaws of an ordinary GNSS receiver. The default has none, but that it has one antenna and gives one fix a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReceiverModel {
    /// The standard deviation of its position, on each axis.
    pub drift_m: f64,
    /// The time between its fixes.
    pub period_ticks: u32,
    /// The share of its fixes that are far out, with nothing to say so.
    pub wild_share: f64,
    /// How long each of its outages lasts.
    pub outage_s: f64,
    /// The most that its sentences are late.
    pub late_s: f64,
    /// Whether it gives the hull's heading, as one with two antennas does.
    pub has_heading: bool,
}

impl Default for ReceiverModel {
    fn default() -> Self {
        Self {
            drift_m: 0.0,
            period_ticks: 10,
            wild_share: 0.0,
            outage_s: 0.0,
            late_s: 0.0,
            has_heading: false,
        }
    }
}

impl FromStr for ReceiverModel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut model = Self::default();
        for part in text.split(',').map(str::trim) {
            model
                .set(part)
                .map_err(|cause| format!("`{part}`: {cause}"))?;
        }
        Ok(model)
    }
}

impl ReceiverModel {
    fn set(&mut self, part: &str) -> Result<(), String> {
        let seconds = |text: &str, most_s: f64| {
            let time_s = parse_duration(text)?.as_secs_f64();
            (time_s <= most_s)
                .then_some(time_s)
                .ok_or(format!("the most is {most_s} s"))
        };
        match part.split_once('=').unwrap_or((part, "")) {
            ("drift", length) => self.drift_m = LENGTH.parse_within(length, 0.0..=100.0)?,
            ("rate", rate) => {
                let rate: Option<u32> = rate.trim_end_matches("Hz").trim().parse().ok();
                let rate = rate.filter(|it| [1, 2, 5, 10].contains(it));
                self.period_ticks = 10 / rate.ok_or("a rate is 1, 2, 5 or 10 fixes a second")?;
            }
            ("wild", share) => self.wild_share = parse_share(share)?,
            ("outage", time) => self.outage_s = seconds(time, 600.0)?,
            ("late", time) => self.late_s = seconds(time, 1.0)?,
            ("heading", "") => self.has_heading = true,
            _ => {
                return Err(
                    "expected drift=LENGTH, rate=N, wild=SHARE, outage=TIME, late=TIME or heading"
                        .into(),
                );
            }
        }
        Ok(())
    }
}

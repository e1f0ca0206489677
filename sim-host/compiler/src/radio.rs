//! Radio profiles, and the slots that are laid out from them.

use std::path::Path;

use miette::{MietteDiagnostic, ensure};
use spm_base::units::{BIT_RATE, PERCENT, SIZE, TIME};
use spm_engine::image::Channel;
use spm_scenarios::Kind;

use super::document::{Table, Value};
use super::exercise::Stations;
use super::sources::Library;

const KEYS: &[&str] = &[
    "rate",
    "key_up",
    "latency",
    "frame_limit",
    "framing",
    "guard",
    "share",
    "duty_cycle",
    "own_medium_access",
];
const RATES_BIT_S: std::ops::RangeInclusive<f64> = 50.0..=1e9;
/// Longer slots delay every record, and shorter ones spend their time on key-up and headers.
const SLOT_US: u64 = 100_000;
/// With many stations the slots shrink, as far as they can, to keep the cycle to this.
const CYCLE_US: u64 = 1_500_000;
/// A fast link gains nothing from more than one turn in two ticks.
const MIN_CYCLE_US: u64 = 200_000;

/// What a radio can do, and how much of it the exercise may use.
#[derive(Clone, Debug, PartialEq)]
pub struct RadioProfile {
    /// The name or the file by which it was asked for.
    pub name: String,
    /// Bits a second while the transmitter is keyed.
    pub rate_bit_s: u32,
    /// From keying the transmitter to the first bit.
    pub key_up_us: u32,
    /// From the last bit to the receiver's having the frame.
    pub latency_us: u32,
    /// The longest frame that it takes.
    pub frame_limit_bytes: u16,
    /// What it sends with each frame besides.
    pub framing_bytes: u8,
    /// Spare time in each slot.
    pub guard_us: u32,
    /// The share of the channel's time that all stations together may use, up to 1.
    pub share: f64,
    /// The share of the time that any one transmitter may be keyed, up to 1.
    pub duty_cycle: f64,
    /// Whether it avoids collisions by itself.
    pub own_medium_access: bool,
}

impl RadioProfile {
    pub(super) fn read(name: &str, value: &Value) -> Option<Self> {
        let table = value.table(KEYS)?;
        let micros = |key, default_s| {
            libm::round(table.quantity_or(key, default_s, &TIME, 0.0..=5.0) * 1e6) as u32
        };
        Some(Self {
            name: name.to_owned(),
            rate_bit_s: libm::round(table.quantity("rate", &BIT_RATE, RATES_BIT_S)) as u32,
            key_up_us: micros("key_up", 0.0),
            latency_us: micros("latency", 0.0),
            frame_limit_bytes: table.quantity_or("frame_limit", 255.0, &SIZE, 1.0..=65_535.0)
                as u16,
            framing_bytes: table.quantity_or("framing", 0.0, &SIZE, 0.0..=255.0) as u8,
            guard_us: micros("guard", 0.005),
            share: table.quantity_or("share", 100.0, &PERCENT, 0.1..=100.0) / 100.0,
            duty_cycle: table.quantity_or("duty_cycle", 100.0, &PERCENT, 0.01..=100.0) / 100.0,
            own_medium_access: table.or("own_medium_access", false, Value::flag),
        })
    }

    /// Equal slots: one for each station, and one more for the leader.
    pub fn channel(&self, station_count: u8) -> miette::Result<Channel> {
        let (name, slots) = (&self.name, u64::from(station_count) + 1);
        let least_bytes = Channel::min_frame_bytes(station_count);
        let most_bytes = self.frame_limit_bytes.min(Channel::MAX_FRAME_BYTES as u16);
        ensure!(
            least_bytes <= most_bytes,
            "{station_count} stations need frames of {least_bytes} bytes, and radio `{name}` takes only {most_bytes}"
        );
        let mut channel = Channel {
            rate_bit_s: self.rate_bit_s,
            key_up_us: self.key_up_us,
            latency_us: self.latency_us,
            guard_us: self.guard_us,
            frame_bytes: self
                .best_frame_bytes(slots)
                .clamp(least_bytes.into(), most_bytes.into()) as u16,
            framing_bytes: self.framing_bytes,
            slot_us: 0,
            cycle_us: 0,
            paced: self.own_medium_access,
        };
        let busy_us =
            u64::from(channel.airtime_us(channel.frame_bytes.into())) + u64::from(self.guard_us);
        let slot_us = busy_us.max(MIN_CYCLE_US.div_ceil(slots));
        let shared_us = libm::ceil((busy_us * slots) as f64 / self.share) as u64;
        let legal_us = self.legal_cycle_us(&channel);
        let cycle_us = shared_us.max(slot_us * slots).max(legal_us);
        let cause = if cycle_us == legal_us {
            " to keep within its `duty_cycle`"
        } else {
            ""
        };
        channel.slot_us = slot_us.try_into().unwrap_or(u32::MAX);
        channel.cycle_us = cycle_us.try_into().unwrap_or(u32::MAX);
        ensure!(
            channel.is_valid(station_count),
            "on radio `{name}`, each of {station_count} stations would wait {} s for its turn{cause}, and the limit is 600 s",
            cycle_us / 1_000_000
        );
        Ok(channel)
    }

    /// The shortest cycle that keeps the leader, with both its slots full, within the duty cycle.
    pub fn legal_cycle_us(&self, channel: &Channel) -> u64 {
        let keyed_us = 2.0 * f64::from(channel.airtime_us(channel.frame_bytes.into()));
        libm::ceil(keyed_us / self.duty_cycle) as u64
    }

    fn best_frame_bytes(&self, slots: u64) -> u64 {
        let overhead_us = u64::from(self.key_up_us) + u64::from(self.guard_us);
        let sending_us = SLOT_US.min(CYCLE_US / slots).saturating_sub(overhead_us);
        // A turn that is dear to start is worth making longer.
        let sending_us = sending_us.max(u64::from(self.key_up_us) / 2);
        let sent_bytes = sending_us * u64::from(self.rate_bit_s) / 8_000_000;
        sent_bytes.saturating_sub(self.framing_bytes.into())
    }
}

/// The scenario's radio, or the one that overrides it.
pub fn choose(
    top: Table<'_>,
    stations: &Stations,
    library: &mut Library,
    warnings: &mut Vec<String>,
) -> miette::Result<Option<RadioProfile>> {
    let overrides = library.sources.overrides.clone();
    let mut radio = match (&overrides.link, top.get("radio")) {
        (Some(link), _) => {
            let found = library
                .open(Kind::Radio, link, Path::new(""))
                .map_err(|missing| MietteDiagnostic {
                    help: missing.help,
                    ..MietteDiagnostic::new(missing.cause)
                })?;
            found.and_then(|value| RadioProfile::read(link, &value))
        }
        (None, Some(name)) => library
            .find(Kind::Radio, name)
            .and_then(|value| RadioProfile::read(name.text()?, &value)),
        (None, None) if stations.names.len() > 1 => top.value.fail_with(
            "`radio` is missing, and there is more than one station",
            "Add radio = \"vhf-4800\" at the top.",
        ),
        (None, None) => None,
    };
    if stations.live_count == 0 && stations.names.len() == 1 && radio.is_some() {
        radio = None;
        warnings.push("the scenario has no live vehicle, so the radio is not used".into());
    }
    if let Some(rate_bit_s) = overrides.rate_bit_s {
        ensure!(
            RATES_BIT_S.contains(&f64::from(rate_bit_s)),
            "a rate of {rate_bit_s} bit/s is not within 50 bit/s to 1 Gbit/s"
        );
        match &mut radio {
            Some(radio) => radio.rate_bit_s = rate_bit_s,
            None => warnings.push("there is no radio, so the rate is not used".into()),
        }
    }
    Ok(radio)
}

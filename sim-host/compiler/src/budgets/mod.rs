//! Whether an image fits the vehicle computer and the radio, worked out without running it.

mod computer;

pub use computer::ComputerFit;
use serde::Serialize;
use spm_base::convert::{from_meters, seconds};
use spm_engine::Image;
use spm_engine::image::Channel;
use spm_engine::sync::Timing;

use crate::{ComputerProfile, RadioProfile};

/// The records of a vehicle that drives and uses its turret, at a tolerance of 1 m.
const RECORD_BYTES_S: f64 = 5.0;
/// A frame's header and tag.
const FRAMING_BYTES: f64 = 7.0;
/// Past this share of its slot, a vehicle has too little left for bursts and repairs.
const MAX_LOAD: f64 = 0.8;
/// Repair must serve the unluckiest receiver, which lacks about twice the average, and a row of
/// parity is about 1.6 times as long as a record.
const REPAIR_FOR_EACH_LOST: f64 = 2.0 * 1.6;

/// What `spm check` reports.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Fit {
    pub scenario: String,
    pub marking: String,
    pub fingerprint: String,
    pub live: u8,
    pub entities: u16,
    pub duration_s: f64,
    pub computer: ComputerFit,
    pub radio: Option<RadioFit>,
    pub extensions: Vec<NeededExtension>,
    pub warnings: Vec<String>,
}

/// An extension that every node's program must have.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct NeededExtension {
    pub name: String,
    pub version: u16,
    /// For each entity.
    pub state_bytes: u8,
}

/// The slots, and what they can be expected to carry.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct RadioFit {
    pub fits: bool,
    pub name: String,
    pub cycle_s: f64,
    pub frame_bytes: u16,
    /// The share of its slot that a busy vehicle's records take.
    pub load: f64,
    /// The share of frames that is taken to be lost, and the load with the least repair that this needs.
    pub loss: f64,
    pub load_at_loss: f64,
    /// Whether that still leaves room for bursts.
    pub has_margin: bool,
    /// The most of the time that one node can be transmitting: the leader, with both slots full.
    pub max_duty_cycle: f64,
    /// What the profile allows one transmitter, if it sets a limit.
    pub duty_cycle_limit: Option<f64>,
    /// Whether the cycle was lengthened to keep within that limit.
    pub is_slowed_by_duty_cycle: bool,
    pub settle_lag_s: f64,
}

impl Fit {
    /// Works it out, for a net that loses a share `loss`, under 1, of its frames.
    pub fn of(
        image: &Image<'_>,
        computer: &ComputerProfile,
        radio: Option<&RadioProfile>,
        loss: f64,
    ) -> Self {
        let exercise = image.exercise();
        let extensions = image.extensions().needed().map(|(it, _)| NeededExtension {
            name: it.name.into(),
            version: it.version,
            state_bytes: it.state_bytes,
        });
        let mut fit = Self {
            scenario: image.name().into(),
            marking: image.control().marking().into(),
            fingerprint: format!("{:016x}", image.fingerprint()),
            live: exercise.live_count,
            entities: image.entity_count(),
            duration_s: seconds(exercise.end),
            computer: ComputerFit::of(image, computer),
            radio: exercise
                .channel
                .map(|channel| radio_fit(image, channel, radio, loss)),
            extensions: extensions.collect(),
            warnings: Vec::new(),
        };
        fit.warnings = fit.computer.warnings();
        if let Some(radio) = &fit.radio {
            if let Some(limit) = radio.duty_cycle_limit
                && radio.is_slowed_by_duty_cycle
                && !radio.fits
            {
                fit.warnings.push(format!(
                    "the duty cycle of {} cannot carry the load: it lengthens the cycle to {:.1} s, \
                     and busy vehicles need a duty cycle of about {}",
                    percent(limit),
                    radio.cycle_s,
                    percent(limit * radio.load / MAX_LOAD),
                ));
            }
            if !radio.fits {
                fit.warnings.push(
                    "busy vehicles will overload the radio, and widen their tolerance: \
                     use a faster radio, a greater share of it, fewer vehicles or a wider tolerance"
                        .into(),
                );
            }
            if radio.fits && !radio.has_margin {
                fit.warnings.push(format!(
                    "the net has no margin: with {:.0} % of frames lost a busy vehicle needs {:.0} % of its slot, \
                     so pictures will be coarser and history later",
                    radio.loss * 100.0,
                    radio.load_at_loss * 100.0,
                ));
            }
            if radio.settle_lag_s * 10.0 > f64::from(exercise.silence_ticks) {
                fit.warnings.push(format!(
                    "with a cycle of {:.1} s, clones may be taken for silent: lengthen the scenario's silence",
                    radio.cycle_s
                ));
            }
        }
        fit
    }
}

/// A share as people read it, to two or three figures.
pub fn percent(share: f64) -> String {
    let decimals = usize::from(share < 0.1) + usize::from(share < 0.01);
    format!("{:.decimals$} %", share * 100.0)
}

/// The share of its slot that a busy vehicle's records take, if there is a radio.
pub fn radio_load(image: &Image<'_>) -> Option<f64> {
    let channel = image.exercise().channel?;
    // A model's error grows about as the square of time, so records thin out as the root.
    let need_bytes_s = RECORD_BYTES_S / from_meters(image.exercise().tolerance.position).sqrt();
    let cycle_s = f64::from(channel.cycle_us) / 1e6;
    Some(need_bytes_s * cycle_s / (f64::from(channel.frame_bytes) - FRAMING_BYTES))
}

fn radio_fit(
    image: &Image<'_>,
    channel: Channel,
    profile: Option<&RadioProfile>,
    loss: f64,
) -> RadioFit {
    let cycle_s = f64::from(channel.cycle_us) / 1e6;
    let load = radio_load(image).unwrap_or(0.0);
    // Repairs are lost as often as records are.
    let load_at_loss = load * (1.0 + REPAIR_FOR_EACH_LOST * loss / (1.0 - loss));
    let timing = Timing::of(image.exercise());
    RadioFit {
        fits: load <= MAX_LOAD,
        name: profile
            .map_or("the image's radio", |profile| &profile.name)
            .into(),
        cycle_s,
        frame_bytes: channel.frame_bytes,
        load,
        loss,
        load_at_loss,
        has_margin: load_at_loss <= MAX_LOAD,
        max_duty_cycle: 2.0 * f64::from(channel.airtime_us(channel.frame_bytes.into()))
            / f64::from(channel.cycle_us),
        duty_cycle_limit: profile.map(|it| it.duty_cycle).filter(|&limit| limit < 1.0),
        is_slowed_by_duty_cycle: profile
            .is_some_and(|it| it.legal_cycle_us(&channel) == u64::from(channel.cycle_us)),
        settle_lag_s: f64::from(timing.margin + timing.interval) / 10.0
            + 5.0 * f64::from(channel.slot_us) / 1e6,
    }
}

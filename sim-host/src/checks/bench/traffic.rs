//! What the bits on the air were spent on, found by reading every frame again.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use miette::Result;
use serde_json::json;
use spm_base::airtime::busy_share;
use spm_base::simulated::RUN;
use spm_engine::Tick;
use spm_engine::image::Exercise;
use spm_engine::link::{Form, Header, Label, Schedule, TAG_BYTES};
use spm_engine::model::{Action, BitReader};
use spm_engine::sync::{Context, Message};

use super::case::{Case, Run};
use super::{Bench, Table};
use crate::harness::Frame;

const PEAK_US: i64 = 10_000_000;

#[derive(Clone, Copy)]
pub enum Kind {
    Hull,
    Turret,
    Deed,
    Seal,
    Digest,
    Request,
    Repair,
    Parity,
    Hello,
    Header,
    Tag,
}

const KINDS: [(Kind, &str); 11] = [
    (Kind::Hull, "hull records"),
    (Kind::Turret, "turret records"),
    (Kind::Deed, "shots and other records"),
    (Kind::Seal, "seals and votes"),
    (Kind::Digest, "digests"),
    (Kind::Request, "requests for repair"),
    (Kind::Repair, "repeats and repairs"),
    (Kind::Parity, "parity"),
    (Kind::Hello, "hellos and joins"),
    (Kind::Header, "headers and padding"),
    (Kind::Tag, "authentication tags"),
];

/// One run's frames.
#[derive(Default)]
pub struct Traffic {
    bits: [usize; KINDS.len()],
    /// The busiest 10 s, as a share of the airtime.
    pub peak_share: f64,
    /// Each record so far: its sender, its stamp and its sort.
    seen: HashSet<(u8, u32, Discriminant<Action>)>,
}

impl Traffic {
    pub fn of(exercise: &Exercise, air: &[Frame]) -> Self {
        let mut traffic = Self {
            peak_share: peak_share(air),
            ..Self::default()
        };
        let Some(channel) = exercise.channel else {
            return traffic;
        };
        let schedule = Schedule {
            channel,
            station_count: exercise.station_count,
        };
        for frame in air {
            let body = &frame.bytes[..frame.bytes.len().saturating_sub(TAG_BYTES)];
            traffic.bits[Kind::Tag as usize] += 8 * (frame.bytes.len() - body.len());
            match traffic.read_messages(&schedule, frame.start_us, body) {
                Some(bits) => traffic.bits[Kind::Header as usize] += 8 * body.len() - bits,
                None => traffic.bits[Kind::Hello as usize] += 8 * body.len(),
            }
        }
        traffic
    }

    pub fn bits(&self, kind: Kind) -> f64 {
        self.bits[kind as usize] as f64
    }

    /// Gives the bits that the messages took, unless the frame is a hello.
    fn read_messages(&mut self, schedule: &Schedule, start_us: i64, body: &[u8]) -> Option<usize> {
        if Label::read(&mut BitReader::new(body)).is_some() {
            return None;
        }
        let (mut bits, zero_us) = (BitReader::new(body), u64::from(RUN.0) * 1_000_000);
        let header = Header::read(&mut bits, schedule, zero_us.saturating_add_signed(start_us))?;
        let tick = schedule.start_us(header.slot).saturating_sub(zero_us) / 100_000;
        let mut context = Context::new(schedule.station_count, Tick(tick as u32));
        if let Form::Short(number) = header.form {
            context = context.starting_with(header.slot.sender, number);
        }
        let (first, mut end) = (bits.position(), bits.position());
        while let Some(message) = context.read(&mut bits) {
            self.bits[self.kind_of(&message) as usize] += bits.position() - end;
            end = bits.position();
        }
        Some(end - first)
    }

    fn kind_of(&mut self, message: &Message<'_>) -> Kind {
        match message {
            Message::Record(_, record) => {
                let key = (
                    record.sender.0,
                    record.stamp.0,
                    discriminant(&record.action),
                );
                match record.action {
                    _ if !self.seen.insert(key) => Kind::Repair,
                    Action::Motion(_) => Kind::Hull,
                    Action::Turret(_) => Kind::Turret,
                    _ => Kind::Deed,
                }
            }
            Message::Proposal(..) | Message::Vote(_) => Kind::Seal,
            Message::Digest { .. } => Kind::Digest,
            Message::Need(..) => Kind::Request,
            Message::Join(_) | Message::Here(_) => Kind::Hello,
            Message::Parity(_) => Kind::Parity,
            Message::Glimpse(_) => Kind::Hull,
            Message::More(..) => Kind::Header,
            _ => Kind::Repair,
        }
    }
}

/// Some busiest window begins as a frame does, so only those are tried.
fn peak_share(air: &[Frame]) -> f64 {
    let share_from = |first: usize| {
        let window_us = air[first].start_us..air[first].start_us + PEAK_US;
        let within = air[first..]
            .iter()
            .take_while(|it| it.start_us < window_us.end);
        busy_share(within.map(Frame::span_us), window_us.clone())
    };
    (0..air.len()).map(share_from).fold(0.0, f64::max)
}

pub fn table(bench: &Bench) -> Result<Table> {
    let [plain, gunners] = bench.runs(&[Case::COMPANY, Case::GUNNERS])?;
    let lossy = bench.worst_run(&Case::LIVE_ONLY.losing(10), Run::vehicle_bit_s)?;
    let runs = [plain, gunners, lossy];
    let row = |name: &str, figure: &dyn Fn(&Run) -> f64| {
        json!([name, figure(&runs[0]), figure(&runs[1]), figure(&runs[2])])
    };
    let vehicle_s = |run: &Run| run.summary.duration_s * f64::from(run.summary.live);
    let kinds = KINDS.map(|(kind, name)| row(name, &|run| run.traffic.bits(kind) / vehicle_s(run)));
    let totals = [
        row("all", &Run::vehicle_bit_s),
        row("kilobytes in the run", &|run| {
            run.summary.link.bytes as f64 / 1e3
        }),
        row("airtime, %", &|run| run.summary.link.airtime_share * 100.0),
        row("airtime in the busiest 10 s, %", &|run| {
            run.traffic.peak_share * 100.0
        }),
    ];
    let columns = [
        ("kind", "`company`, bit/s for each vehicle", 0),
        ("plain", "No loss", 1),
        ("gunners", "With gunners", 1),
        ("lossy", "10 % loss", 1),
    ];
    let rows = kinds.into_iter().chain(totals);
    Ok(Table::new(("traffic", "Traffic by kind"), &columns, rows))
}

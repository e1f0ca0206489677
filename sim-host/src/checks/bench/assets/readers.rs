//! The two readers. Each takes every pose as far as numbers, and does nothing more with it.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use chrono::{DateTime, Utc};
use miette::{IntoDiagnostic, Result, bail, miette};
use serde::Deserialize;
use spm_shared_memory::Reader;

use super::node::{MEASURED_TICKS, Solo};
use crate::checks::bench::speed::Stopwatch;

const PATIENCE: Duration = Duration::from_secs(10);

/// What a reader had of the measured ticks.
#[derive(Default)]
pub struct Reading {
    pub poses: usize,
    pub processor_us: f64,
    /// For each tick, the time from when it was due until the reader had its last pose.
    pub read_us: Vec<f64>,
    /// The same until the node had stepped its world, which only a frame tells.
    pub ready_us: Vec<f64>,
}

struct Tally<'s> {
    solo: &'s Solo,
    reading: Reading,
    stopwatch: Option<Stopwatch>,
    /// The tick that is being read, and when its latest pose was.
    current: Option<(u32, DateTime<Utc>)>,
}

impl<'s> Tally<'s> {
    fn new(solo: &'s Solo) -> Self {
        Self {
            solo,
            reading: Reading::default(),
            stopwatch: None,
            current: None,
        }
    }

    fn since_due_us(&self, tick: u32, at: DateTime<Utc>) -> f64 {
        (at - self.solo.due(tick)).as_seconds_f64() * 1e6
    }

    /// Counts poses that have just been read, and gives the reading once its ticks are past.
    fn count(&mut self, tick: u32, poses: usize) -> Option<Reading> {
        let now = Utc::now();
        if tick < MEASURED_TICKS.start {
            return None;
        }
        let stopwatch = self.stopwatch.get_or_insert_with(Stopwatch::start);
        let elapsed_s = (tick >= MEASURED_TICKS.end).then(|| stopwatch.elapsed_s());
        if let Some((done, at)) = self.current.replace((tick, now)).filter(|it| it.0 != tick) {
            self.reading.read_us.push(self.since_due_us(done, at));
        }
        let Some(elapsed_s) = elapsed_s else {
            self.reading.poses += poses;
            return None;
        };
        self.reading.processor_us = elapsed_s * 1e6;
        (!self.reading.read_us.is_empty()).then(|| std::mem::take(&mut self.reading))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[allow(dead_code, reason = "a reader would use them all")]
struct Line<'l> {
    r#type: &'l str,
    t_s: f64,
    entity: Option<&'l str>,
    position: [f64; 3],
    altitude_m: f64,
    heading_deg: f64,
    pitch_deg: f64,
    roll_deg: f64,
    velocity_m_s: [f64; 3],
    turret_deg: f64,
}

pub fn tcp(solo: &Solo) -> Result<Reading> {
    let mut stream = TcpStream::connect(&solo.place).into_diagnostic()?;
    stream.set_read_timeout(Some(PATIENCE)).into_diagnostic()?;
    let declaration = b"{\"type\": \"declare\", \"version\": 1, \"period_s\": 0.1}\n";
    stream.write_all(declaration).into_diagnostic()?;
    let (mut stream, mut text) = (BufReader::new(stream), String::new());
    let mut tally = Tally::new(solo);
    while stream.read_line(&mut text).into_diagnostic()? > 0 {
        let line: Line = black_box(serde_json::from_str(&text).unwrap_or_default());
        if line.r#type == "pose"
            && let Some(reading) = tally.count((line.t_s * 10.0).round() as u32, 1)
        {
            return Ok(reading);
        }
        text.clear();
    }
    bail!("the node closed its connection")
}

pub fn shared_memory(solo: &Solo) -> Result<Reading> {
    let name = solo.place.parse().map_err(|why| miette!("{why}"))?;
    let mut reader = Reader::open(&name, PATIENCE).into_diagnostic()?;
    let mut tally = Tally::new(solo);
    loop {
        let frame = reader.next(PATIENCE).into_diagnostic()?;
        let Some(tick) = frame.tick() else { continue };
        let mut poses = 0;
        for it in frame.poses() {
            let place = [it.position.east_mm, it.position.north_mm, it.height_mm];
            let angles = [it.heading_mdeg, it.pitch_mdeg, it.roll_mdeg, it.turret_mdeg];
            black_box((place, angles, it.velocity_mm_s, it.altitude_mm));
            poses += 1;
        }
        if let Some(reading) = tally.count(tick, poses) {
            return Ok(reading);
        }
        let ready = DateTime::from_timestamp_nanos(frame.unix_ns() as i64);
        if tick >= MEASURED_TICKS.start {
            tally.reading.ready_us.push(tally.since_due_us(tick, ready));
        }
    }
}

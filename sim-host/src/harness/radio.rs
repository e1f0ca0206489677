//! The simulated channel: rate, key-up time, half duplex, collisions, and loss in bursts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use spm_engine::image::{Channel, Exercise};
use spm_engine::{Image, StationId};

use super::{Fault, Plan, Trouble};

/// What the channel does to frames. Each share is of frames at one receiver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// The share that is lost.
    pub loss: f64,
    /// The mean length of a burst of loss.
    pub burst_s: f64,
    /// The share that arrives with bits flipped or cut short.
    pub corruption: f64,
    /// The share that arrives twice.
    pub duplication: f64,
    /// The share that arrives late.
    pub delay: f64,
    /// The longest that a late or second copy takes.
    pub max_delay_s: f64,
    /// When all of this stops.
    pub until_us: i64,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            loss: 0.0,
            burst_s: 0.3,
            corruption: 0.0,
            duplication: 0.0,
            delay: 0.0,
            max_delay_s: 0.0,
            until_us: i64::MAX,
        }
    }
}

impl std::fmt::Display for Weather {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [loss, corruption, duplication, delay] =
            [self.loss, self.corruption, self.duplication, self.delay].map(|share| share * 100.0);
        write!(
            f,
            "{loss:.0} % lost in bursts of {:.1} s, {corruption:.0} % damaged, ",
            self.burst_s
        )?;
        write!(
            f,
            "{duplication:.0} % doubled and {delay:.0} % delayed by up to {:.1} s",
            self.max_delay_s
        )
    }
}

/// A frame as it was sent.
#[derive(Clone, Debug)]
pub struct Frame {
    /// When the sender keyed up, from tick zero.
    pub start_us: i64,
    /// How long it kept the channel busy.
    pub airtime_us: u32,
    /// Who sent it.
    pub sender: StationId,
    /// All of its bytes.
    pub bytes: Rc<[u8]>,
}

impl Frame {
    /// When it was on the air, from tick zero.
    pub fn span_us(&self) -> Range<i64> {
        self.start_us..self.end_us()
    }

    fn end_us(&self) -> i64 {
        self.start_us + i64::from(self.airtime_us)
    }
}

/// Writes `air.csv`.
pub fn write_air(out: &mut dyn Write, image: &Image<'_>, frames: &[Frame]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["t_s", "sender", "airtime_ms", "hex"])?;
    for frame in frames {
        csv.write_record([
            &format!("{:.6}", frame.start_us as f64 / 1e6),
            &crate::pages::export::inert(image.station_name(frame.sender)),
            &format!("{:.3}", f64::from(frame.airtime_us) / 1e3),
            &hex::encode(&frame.bytes),
        ])?;
    }
    csv.flush()
}

/// One receiver's two-state fading.
struct Fading {
    random: Pcg64,
    is_deep: bool,
    at_us: i64,
}

impl Fading {
    fn is_deep_at(&mut self, now_us: i64, weather: &Weather) -> bool {
        // The chain forgets its state at this rate, which gives bursts their mean length.
        let rate = 1.0 / (weather.burst_s * (1.0 - weather.loss).max(1e-9));
        let memory = libm::exp(-rate * now_us.abs_diff(self.at_us) as f64 / 1e6);
        let chance = weather.loss + (f64::from(u8::from(self.is_deep)) - weather.loss) * memory;
        (self.is_deep, self.at_us) = (self.random.random::<f64>() < chance, now_us);
        self.is_deep
    }
}

/// When, in what order of scheduling, to whom, and what.
type Arrival = (i64, u64, StationId, Rc<[u8]>);

pub struct Radio {
    channel: Option<Channel>,
    weather: Weather,
    faults: Vec<Fault>,
    receivers: Vec<Fading>,
    sent: Vec<Frame>,
    /// The frames still on the air, by when they end.
    ending: BinaryHeap<Reverse<(i64, usize)>>,
    arrivals: BinaryHeap<Reverse<Arrival>>,
    scheduled: u64,
    pub collisions: u64,
}

impl Radio {
    pub fn new(exercise: &Exercise, plan: &Plan) -> Self {
        let mut seeds = Pcg64::seed_from_u64(plan.link_seed);
        let fading = |_| Fading {
            random: Pcg64::from_rng(&mut seeds),
            is_deep: false,
            at_us: i64::MIN,
        };
        Self {
            channel: exercise.channel,
            weather: plan.weather,
            faults: plan.faults.clone(),
            receivers: (0..exercise.station_count).map(fading).collect(),
            sent: Vec::new(),
            ending: BinaryHeap::new(),
            arrivals: BinaryHeap::new(),
            scheduled: 0,
            collisions: 0,
        }
    }

    pub fn sent(&self) -> &[Frame] {
        &self.sent
    }

    pub fn send(&mut self, start_us: i64, sender: StationId, bytes: Rc<[u8]>) {
        let airtime_us = self
            .channel
            .map_or(0, |channel| channel.airtime_us(bytes.len()));
        let frame = Frame {
            start_us,
            airtime_us,
            sender,
            bytes,
        };
        self.ending.push(Reverse((frame.end_us(), self.sent.len())));
        self.sent.push(frame);
    }

    /// The next frame to reach a receiver, if one does by `until_us`. Nobody may key up before
    /// then, since that could still ruin it.
    pub fn next_arrival(&mut self, until_us: i64) -> Option<(i64, StationId, Rc<[u8]>)> {
        while let Some(&Reverse((end_us, index))) = self.ending.peek()
            && end_us <= until_us
        {
            self.ending.pop();
            self.spread(index);
        }
        self.arrivals
            .peek()
            .filter(|Reverse(arrival)| arrival.0 <= until_us)?;
        self.arrivals
            .pop()
            .map(|Reverse((at_us, _, receiver, bytes))| (at_us, receiver, bytes))
    }

    fn reaches(&self, sender: StationId, receiver: StationId, now_us: i64) -> bool {
        !self.faults.iter().any(|fault| match fault.trouble {
            Trouble::Cut(from, to, both_ways) if fault.is_active(now_us) => {
                (from.contains(sender) && to.contains(receiver))
                    || (both_ways && to.contains(sender) && from.contains(receiver))
            }
            _ => false,
        })
    }

    /// Decides the fate, at each receiver, of a frame that has just ended.
    fn spread(&mut self, index: usize) {
        let (frame, Some(channel)) = (self.sent[index].clone(), self.channel) else {
            return;
        };
        let earliest_us = frame.start_us - i64::from(channel.airtime_us(Channel::MAX_FRAME_BYTES));
        let near = self
            .sent
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, other)| other.start_us >= earliest_us);
        let rivals: Vec<StationId> = near
            .filter(|&(i, other)| {
                !channel.paced
                    && i != index
                    && other.start_us < frame.end_us()
                    && frame.start_us < other.end_us()
            })
            .map(|(_, other)| other.sender)
            .collect();
        self.collisions += u64::from(!rivals.is_empty());
        for receiver in (0..self.receivers.len() as u8)
            .map(StationId)
            .filter(|&r| r != frame.sender)
        {
            let is_drowned = rivals
                .iter()
                .any(|&rival| rival == receiver || self.reaches(rival, receiver, frame.start_us));
            if !is_drowned && self.reaches(frame.sender, receiver, frame.start_us) {
                self.deliver(
                    &frame,
                    receiver,
                    frame.end_us() + i64::from(channel.latency_us),
                );
            }
        }
    }

    fn deliver(&mut self, frame: &Frame, receiver: StationId, at_us: i64) {
        let weather = if frame.start_us < self.weather.until_us {
            self.weather
        } else {
            Weather::default()
        };
        let fading = &mut self.receivers[receiver.index()];
        if weather.loss > 0.0 && fading.is_deep_at(frame.start_us, &weather) {
            return;
        }
        let random = &mut fading.random;
        let mut bytes = frame.bytes.clone();
        if random.random_bool(weather.corruption) {
            bytes = damaged(&bytes, random);
        }
        let (is_late, is_doubled) = (
            random.random_bool(weather.delay),
            random.random_bool(weather.duplication),
        );
        for is_late in [is_late].into_iter().chain(is_doubled.then_some(true)) {
            let delay_s = if is_late {
                random.random::<f64>() * weather.max_delay_s
            } else {
                0.0
            };
            self.scheduled += 1;
            self.arrivals.push(Reverse((
                at_us + (delay_s * 1e6) as i64,
                self.scheduled,
                receiver,
                bytes.clone(),
            )));
        }
    }
}

fn damaged(bytes: &[u8], random: &mut Pcg64) -> Rc<[u8]> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        let bit = random.random_range(0..bytes.len() as u32 * 8);
        bytes[bit as usize / 8] ^= 1 << (bit % 8);
    }
    if random.random_bool(0.25) {
        bytes.truncate(random.random_range(0..bytes.len() as u32) as usize);
    }
    bytes.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loss_has_the_share_and_the_burst_length_asked_for() {
        let weather = Weather {
            loss: 0.2,
            ..Weather::default()
        };
        let mut fading = Fading {
            random: Pcg64::seed_from_u64(1),
            is_deep: false,
            at_us: 0,
        };
        let states: Vec<bool> = (1..2_000_000)
            .map(|i| fading.is_deep_at(i * 5000, &weather))
            .collect();
        let deep = states.iter().filter(|&&deep| deep).count() as f64;
        let bursts = states
            .windows(2)
            .filter(|pair| pair == &[false, true])
            .count() as f64;
        assert!((deep / states.len() as f64 - 0.2).abs() < 0.01);
        assert!((deep * 0.005 / bursts - 0.3).abs() < 0.015);
    }

    fn heard(sends: &[(i64, u8)]) -> Vec<u8> {
        let compiled = spm_compiler::load("platoon", &Default::default()).unwrap();
        let image = spm_base::owned::OwnedImage::open(compiled.bytes).unwrap();
        let mut radio = Radio::new(
            image.get().exercise(),
            &Plan::new(image.get(), &compiled.crews),
        );
        for &(start_us, sender) in sends {
            radio.send(start_us, StationId(sender), [sender; 12].into());
        }
        std::iter::from_fn(|| radio.next_arrival(i64::MAX))
            .map(|(_, _, bytes)| bytes[0])
            .collect()
    }

    #[test]
    fn frames_that_overlap_by_a_microsecond_reach_nobody() {
        // Twelve bytes at 2,400 bit/s take 40 ms, after 20 ms of key-up.
        assert_eq!(heard(&[(0, 0), (60_000, 1)]), [0, 0, 0, 1, 1, 1]);
        assert!(heard(&[(0, 0), (59_999, 1)]).is_empty());
    }
}

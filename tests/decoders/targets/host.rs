//! The least that a host does for a node: time, samples, work, a store and perhaps a recording.

use spm_base::owned::{OwnedImage, OwnedNode};
use spm_base::simulated::HARNESS_KEY;
use spm_engine::{
    Angle, Config, Dispatch, Image, Instant, MAX_FRAME_BYTES, Meters, Mismatch, Node, Sample,
    StationId, Stored, Vec2,
};
use spm_recording::Recorder;

use super::scenario::{self, RUN};

pub const TICK_US: u64 = 100_000;
/// The GPS time at which every local clock reads zero: two seconds before tick zero.
pub const EPOCH_US: u64 = (RUN.0 as u64 - 2) * 1_000_000;
/// A node that is told that it is days behind must not hold up the fuzzer.
const WORK_PER_TICK: u32 = 24;

#[derive(Clone)]
enum Entry {
    State(Vec<u8>),
    Seal(u32, Vec<u8>),
    Checkpoint(u32, Vec<u8>),
}

pub struct Host<'i> {
    image: &'i Image<'i>,
    station: StationId,
    boots: u32,
    store: Vec<Entry>,
    pub node: OwnedNode<'i>,
    /// Whether the node has said that another computer uses its name.
    pub has_twin: bool,
    pub recorder: Option<Recorder<Vec<u8>>>,
}

impl<'i> Host<'i> {
    /// A node that has just been switched on, and is in no run.
    pub fn new(image: &'i Image<'i>, station: StationId) -> Self {
        Self {
            image,
            station,
            boots: 1,
            store: Vec::new(),
            node: OwnedNode::new(image, Config::new(Some(station), HARNESS_KEY, 1)),
            has_twin: false,
            recorder: None,
        }
    }

    /// A node that was given the image's own start in good time.
    pub fn started(image: &'i Image<'i>, station: StationId) -> Self {
        let mut host = Self::new(image, station);
        host.node.with(|node| {
            node.handle_time(Instant(0), EPOCH_US);
            node.handle_start(scenario::start(image)).unwrap();
        });
        host
    }

    pub fn record(&mut self, image: &OwnedImage) {
        let name = self.image.station_name(self.station);
        self.recorder = Recorder::new(Vec::new(), image.bytes(), self.image, name).ok();
    }

    pub fn restart(&mut self, loses_store: bool) {
        self.boots += 1;
        self.store.retain(|_| !loses_store);
        let config = Config::new(Some(self.station), HARNESS_KEY, self.boots);
        self.node = OwnedNode::new(self.image, config);
        let entries = self.store.iter().map(|entry| match entry {
            Entry::State(bytes) => Stored::State(bytes),
            Entry::Seal(number, bytes) => Stored::Seal(*number, bytes),
            Entry::Checkpoint(number, bytes) => Stored::Checkpoint(*number, bytes),
        });
        self.node.with(|node| node.restore(entries));
    }

    /// The stored batches with their numbers, in order.
    pub fn batches(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.store.iter().filter_map(|entry| match entry {
            Entry::Seal(number, batch) => Some((*number, &batch[..])),
            _ => None,
        })
    }

    /// Does one tick's duties in the documented order, and gives the frame to send.
    pub fn tick(&mut self, now: Instant) -> Option<Vec<u8>> {
        let (store, recorder) = (&mut self.store, &mut self.recorder);
        self.node.with(|node| {
            node.handle_time(now, EPOCH_US + now.0);
            node.handle_sample(now, sample(now));
            persist(node, store, recorder);
            let mut buffer = [0; MAX_FRAME_BYTES];
            let frame = node.poll_transmit(now, &mut buffer).map(<[u8]>::to_vec);
            if let (Some(frame), Some(recorder)) = (&frame, &mut *recorder) {
                let tick = node.tick(now).unwrap_or_default();
                recorder.transmitted(tick, frame.len()).unwrap();
            }
            self.has_twin |= work(node, now, recorder);
            node.status(now);
            assert!(node.poll_deadline(now) >= now);
            frame
        })
    }
}

/// A vehicle that drives north, and doubles back every three seconds.
fn sample(now: Instant) -> Sample {
    let ticks = (now.0 / TICK_US % 60) as i32;
    let north = Meters::from_int(ticks.min(60 - ticks) - 300);
    let mut sample = Sample::at(Vec2::new(Meters::from_int(0), north));
    sample.turret = Some(Angle::from_bits(ticks as u16 * 200));
    sample
}

fn persist(node: &mut Node<'_>, store: &mut Vec<Entry>, recorder: &mut Option<Recorder<Vec<u8>>>) {
    while let Some(entry) = node.poll_persist() {
        if let Some(recorder) = recorder {
            recorder.stored(entry).unwrap();
        }
        store.push(match entry {
            Stored::State(bytes) => Entry::State(bytes.to_vec()),
            Stored::Seal(number, bytes) => Entry::Seal(number, bytes.to_vec()),
            Stored::Checkpoint(number, bytes) => Entry::Checkpoint(number, bytes.to_vec()),
            other => panic!("the store has no place for {other:?}"),
        });
    }
    node.handle_persisted();
}

/// Says whether the node complained that its name is taken.
fn work(node: &mut Node<'_>, now: Instant, recorder: &mut Option<Recorder<Vec<u8>>>) -> bool {
    let mut has_twin = false;
    for _ in 0..WORK_PER_TICK {
        let work = node.work(now);
        if let (Some(work), Some(recorder)) = (work, &mut *recorder) {
            recorder.worked(node, now, work).unwrap();
        }
        while let Some(dispatch) = node.poll_dispatch() {
            has_twin |= matches!(dispatch, Dispatch::Stranger(_, Mismatch::Name));
            if let Some(recorder) = recorder {
                recorder.dispatched(node, now, &dispatch).unwrap();
            }
        }
        if work.is_none() {
            break;
        }
    }
    has_twin
}

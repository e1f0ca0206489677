//! Four vehicles that embed the engine with the extension, on a made-up radio and in made-up time.
//!
//! Frames are lost, one vehicle restarts from its store, and one is switched on late. None of that
//! needs a line of the extension's: its state is a part of the world.

use std::error::Error;

use spm_engine::extension::Extension;
use spm_engine::{
    Angle, Config, Image, Instant, Key, MAX_FRAME_BYTES, Meters, Node, RunId, Sample, StationId,
    Stored, Vec2, Work,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUN: RunId = RunId(1_400_000_000);
const SECOND_US: u64 = 1_000_000;
/// The vehicles are switched on this long before tick zero. The times below count from then.
const LEAD_S: u64 = 20;
/// When each vehicle is off.
const OFF_S: [std::ops::Range<u64>; 4] = [0..0, 190..200, 0..0, 0..210];
const GIVE_UP_S: u64 = 900;
/// Of the frames that reach a vehicle, one in so many is lost.
const LOST_ONE_IN: u32 = 11;

/// How it went for one vehicle.
#[derive(Debug, Default)]
pub struct Account {
    pub name: String,
    pub boots: u32,
    /// How often late records made it rebuild the world that its crew sees.
    pub rebuilds: u32,
    /// The seal of the checkpoint that it last carried on from.
    pub checkpoint: Option<u32>,
    pub settled_digest: u64,
    pub presented_digest: Option<u64>,
    /// Where everything ended up.
    pub positions: Vec<Vec2>,
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).ok_or("usage: nodes probe.spmx")?;
    let accounts = play(&std::fs::read(path)?, &[nerve::NERVE]).map_err(|it| it.to_string())?;
    for it in &accounts {
        let resumed = (it.checkpoint).map(|seal| format!(", from the checkpoint at seal {seal}"));
        println!(
            "{}: digest {:016x} after {} rebuilds, in boot {}{}",
            it.name,
            it.settled_digest,
            it.rebuilds,
            it.boots,
            resumed.unwrap_or_default()
        );
    }
    let digest = accounts[0].settled_digest;
    let agrees = |it: &Account| it.settled_digest == digest && it.presented_digest == Some(digest);
    match accounts.iter().all(agrees) {
        true => Ok(()),
        false => Err("the vehicles disagree".into()),
    }
}

/// Plays the image's first four vehicles to the end of the run.
pub fn play(file: &[u8], extensions: &[Extension]) -> Result<Vec<Account>> {
    let mut memory = Box::new_uninit_slice(Image::memory_needed(file)?);
    // This is the only line that differs from a program with no extensions.
    let image = Image::open_with(file, &mut memory, extensions)?;
    let radio = image.radio_timing().ok_or("the image has no radio")?;
    let mut vehicles = Vec::from_iter((0..4).map(|id| Vehicle::new(&image, StationId(id))));
    // Each frame on the air, with its sender and when its last byte arrives.
    let mut air: Vec<(Instant, StationId, Vec<u8>)> = Vec::new();
    let (mut now, mut deliveries) = (Instant(0), 0);

    while !vehicles.iter().all(|it| it.is_finished(now)) {
        if now.0 > GIVE_UP_S * SECOND_US {
            return Err("the run did not end".into());
        }
        for (_, sender, frame) in air.extract_if(.., |it| it.0 <= now) {
            let others = vehicles.iter_mut().filter(|it| it.station != sender);
            for node in others.filter_map(|it| it.node.as_mut()) {
                deliveries += 1;
                if deliveries % LOST_ONE_IN != 0 {
                    node.handle_frame(now, &frame);
                }
            }
        }
        for vehicle in &mut vehicles {
            vehicle.switch(now)?;
            if let Some(frame) = vehicle.turn(now) {
                let bits = 8 * (frame.len() as u64 + u64::from(radio.framing_bytes));
                let airtime_us = bits * SECOND_US / u64::from(radio.rate_bit_s);
                let arrival = Instant(now.0 + u64::from(radio.key_up_us) + airtime_us);
                air.push((arrival, vehicle.station, frame));
            }
        }
        let nodes = vehicles.iter().filter_map(|it| it.node.as_ref());
        let times = (nodes.map(|it| it.next_timer(now))).chain(air.iter().map(|it| it.0));
        now = times.min().ok_or("every vehicle is off")?;
    }
    Ok(vehicles.into_iter().filter_map(Vehicle::close).collect())
}

struct Vehicle<'a> {
    image: &'a Image<'a>,
    station: StationId,
    node: Option<Node<'a>>,
    /// All that outlasts a loss of power.
    store: Vec<u8>,
    /// Whether its settled world has just been set to seal 0 or to a checkpoint.
    is_rewound: bool,
    account: Account,
}

impl<'a> Vehicle<'a> {
    fn new(image: &'a Image<'a>, station: StationId) -> Self {
        Self {
            image,
            station,
            node: None,
            store: Vec::new(),
            is_rewound: false,
            account: Account::default(),
        }
    }

    /// Switches it off or on, if it is time to.
    fn switch(&mut self, now: Instant) -> Result<()> {
        if OFF_S[usize::from(self.station.0)].contains(&(now.0 / SECOND_US)) {
            self.node = None;
        } else if self.node.is_none() {
            self.account.boots += 1;
            let config = Config::new(Some(self.station), Key::new([0; 16]), self.account.boots);
            // On a board this is a static array.
            let memory = Box::leak(Box::new_uninit_slice(Node::memory_needed(self.image)));
            let node = self.node.insert(Node::new(self.image, config, memory)?);
            let entries = std::iter::successors(Stored::read(&self.store), |it| Stored::read(it.1));
            node.restore(entries.map(|(entry, _)| entry));
            node.handle_time(now, gps_us(now));
            if now == Instant(0) {
                node.handle_start(self.image.start(RUN))?;
            }
        }
        Ok(())
    }

    /// Goes once round the node's loop, and gives any frame to send.
    fn turn(&mut self, now: Instant) -> Option<Vec<u8>> {
        let node = self.node.as_mut()?;
        node.handle_time(now, gps_us(now));
        let (home, _) = self
            .image
            .start_pose(self.image.vehicle_of(self.station)?)?;
        node.handle_sample(now, Sample::at(home + weave(now)));
        while let Some(entry) = node.poll_persist() {
            self.store.extend(entry.head().iter().chain(entry.body()));
        }
        node.handle_persisted();
        let frame = (node.poll_transmit(now, &mut [0; MAX_FRAME_BYTES])).map(<[u8]>::to_vec);
        while let Some(work) = node.work(now) {
            match work {
                Work::Swapped => self.account.rebuilds += 1,
                Work::Rewound => self.is_rewound = true,
                Work::Sealed { number, .. } if self.is_rewound => {
                    self.account.checkpoint = (number > 0).then_some(number);
                    self.is_rewound = false;
                }
                _ => {}
            }
        }
        while node.poll_dispatch().is_some() {}
        frame
    }

    fn is_finished(&self, now: Instant) -> bool {
        (self.node.as_ref()).is_some_and(|it| it.status(now).has_ended)
    }

    fn close(self) -> Option<Account> {
        let node = self.node?;
        let views = (self.image.entity_ids()).filter_map(|id| node.settled().entity(id));
        Some(Account {
            name: self.image.station_name(self.station).into(),
            settled_digest: node.settled().digest(),
            presented_digest: node.presented().map(|it| it.digest()),
            positions: views.map(|it| it.position).collect(),
            ..self.account
        })
    }
}

fn gps_us(now: Instant) -> u64 {
    (u64::from(RUN.0) - LEAD_S) * SECOND_US + now.0
}

/// A drive that no player model can predict for long, so that records keep coming, and come late.
fn weave(now: Instant) -> Vec2 {
    let circle = |radius_m, period_ms: u64| {
        let millidegrees = now.0 / 1000 % period_ms * 360_000 / period_ms;
        let direction = Angle::from_millidegrees(millidegrees as i32);
        Vec2::polar(direction, Meters::from_int(radius_m))
    };
    circle(80, 70_000) + circle(10, 17_000)
}

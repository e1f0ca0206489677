//! A recording's settled world as DIS, in a pcap file.

use std::collections::VecDeque;
use std::io::{self, Write};

use pcap_file::pcap::{PcapPacket, PcapWriter};
use spm_recording::frozen::Map;
use spm_recording::{Frame, Layer, Pose, Recording};

use super::state::meters;
use super::{Options, Publisher};

/// A velocity is measured between poses that are this many ticks away, the nearest on each side.
const REACH_TICKS: std::ops::RangeInclusive<u32> = 2..=10;
const PORT: u16 = 3000;

/// Writes the file, and gives how many PDUs it has.
pub fn export(recording: &Recording, options: Options, out: &mut dyn Write) -> io::Result<usize> {
    let run = recording.start().map_or(0, |start| start.run);
    let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
    let mut publisher = Publisher::new(options, run, roster, dis);
    let ground = Heights::new(other(recording.map())?)?;
    let mut events = other(recording.events())?.into_iter().peekable();
    let mut frames = other(recording.tracks(Layer::Settled))?;
    let (mut file, mut count) = (other(PcapWriter::new(out))?, 0);
    let (mut window, reach) = (NearFrames::default(), *REACH_TICKS.end() as usize);
    loop {
        for frame in frames.by_ref().take(reach + 1 - window.after.len()) {
            window.after.push_back(other(frame)?);
        }
        let Some(frame) = window.after.pop_front() else {
            return Ok(count);
        };
        let mut pdus = Vec::new();
        for pose in &frame.poses {
            let velocity = window.velocity(frame.tick, pose);
            pdus.extend(publisher.pose(frame.tick, pose, velocity, |at| ground.height_m(at)));
        }
        while let Some(event) = events.next_if(|event| event.tick <= frame.tick) {
            pdus.extend(publisher.event(&event));
        }
        count += pdus.len();
        for bytes in pdus.iter().map(|pdu| broadcast(pdu)) {
            let packet = PcapPacket::new(publisher.time_of(frame.tick), bytes.len() as u32, bytes);
            other(file.write_packet(&other(packet)?))?;
        }
        window.before.push_front(frame);
        window.before.truncate(reach);
    }
}

fn other<T>(result: Result<T, impl std::error::Error + Send + Sync + 'static>) -> io::Result<T> {
    result.map_err(io::Error::other)
}

/// The frames around one, nearest first.
#[derive(Default)]
struct NearFrames {
    before: VecDeque<Frame>,
    after: VecDeque<Frame>,
}

impl NearFrames {
    /// Recordings hold no velocities.
    fn velocity(&self, tick: u32, pose: &Pose) -> [f64; 2] {
        let sample = |frame: &Frame| {
            REACH_TICKS
                .contains(&frame.tick.abs_diff(tick))
                .then_some(())?;
            let index = frame
                .poses
                .binary_search_by_key(&pose.entity, |it| it.entity);
            Some((frame.tick, frame.poses[index.ok()?].position_cm))
        };
        let [(first, from), (last, to)] = [&self.before, &self.after].map(|side| {
            side.iter()
                .find_map(sample)
                .unwrap_or((tick, pose.position_cm))
        });
        let time_s = f64::from(last.abs_diff(first).max(1)) / 10.0;
        [0, 1].map(|axis| (meters(to[axis]) - meters(from[axis])) / time_s)
    }
}

/// The recording's heights.
struct Heights {
    map: Map,
    heights_dm: Vec<i32>,
}

impl Heights {
    fn new(map: Map) -> io::Result<Self> {
        let heights_dm: Vec<_> = map.heights_dm().collect();
        let posts = usize::from(map.columns) * usize::from(map.rows);
        if map.columns.min(map.rows) < 2 || map.spacing_cm <= 0 || heights_dm.len() != posts {
            return Err(io::Error::other("the recording's map is not valid"));
        }
        Ok(Self { map, heights_dm })
    }

    /// Interpolated as in the world. Off the map it is that of the nearest edge.
    fn height_m(&self, point: [f64; 2]) -> f64 {
        let map = &self.map;
        let [(column, east), (row, north)] =
            [(0, map.columns), (1, map.rows)].map(|(axis, posts)| {
                let along = (point[axis] - meters(map.origin_cm[axis])) / meters(map.spacing_cm);
                let cell = (along as usize).min(usize::from(posts) - 2);
                (cell, (along - cell as f64).clamp(0.0, 1.0))
            });
        let edge_dm = |row: usize| {
            let posts = &self.heights_dm[row * usize::from(map.columns) + column..];
            f64::from(posts[0]) * (1.0 - east) + f64::from(posts[1]) * east
        };
        (edge_dm(row) * (1.0 - north) + edge_dm(row + 1) * north) / 10.0
    }
}

/// An Ethernet frame that broadcasts a UDP datagram, from an address that is kept for examples.
fn broadcast(payload: &[u8]) -> Vec<u8> {
    let udp_bytes = 8 + payload.len() as u16;
    let ethernet = [0xffff, 0xffff, 0xffff, 0x0200, 0, 1, 0x0800];
    let mut ip = [
        0x4500,
        20 + udp_bytes,
        0,
        0x4000,
        0x4011,
        0,
        0xc000,
        0x0201,
        0xffff,
        0xffff,
    ];
    // A sum with its carries added back in is a remainder.
    ip[5] = !((ip.iter().map(|&word| u32::from(word)).sum::<u32>() % 0xffff) as u16);
    let words = ethernet
        .into_iter()
        .chain(ip)
        .chain([PORT, PORT, udp_bytes, 0]);
    let headers = words.flat_map(u16::to_be_bytes);
    headers.chain(payload.iter().copied()).collect()
}

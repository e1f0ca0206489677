//! A pcap file of the datagrams that a run would have sent.

use std::io::{self, Write};
use std::time::Duration;

use pcap_file::pcap::{PcapPacket, PcapWriter};
use spm_base::time::{self, SECOND_US, TICK_US};
use spm_recording::Recording;

use crate::playback::other;

/// The time since 1970 of a tick of the run that began at this GPS second.
pub fn time_of(run: u32, tick: u32) -> Duration {
    let utc = time::utc(u64::from(run) * SECOND_US + u64::from(tick) * TICK_US);
    Duration::from_micros(utc.timestamp_micros().unsigned_abs())
}

pub struct Capture<'w> {
    file: PcapWriter<&'w mut dyn Write>,
    run: u32,
    port: u16,
    /// How many datagrams it has.
    pub count: usize,
}

impl<'w> Capture<'w> {
    pub fn new(recording: &Recording, port: u16, out: &'w mut dyn Write) -> io::Result<Self> {
        Ok(Self {
            file: other(PcapWriter::new(out))?,
            run: recording.start().map_or(0, |start| start.run),
            port,
            count: 0,
        })
    }

    pub fn write(&mut self, tick: u32, datagram: &[u8]) -> io::Result<()> {
        let bytes = broadcast(self.port, datagram);
        let packet = PcapPacket::new(time_of(self.run, tick), bytes.len() as u32, bytes);
        self.count += 1;
        other(self.file.write_packet(&other(packet)?)).map(drop)
    }
}

/// An Ethernet frame that broadcasts a UDP datagram, from an address that is kept for examples.
fn broadcast(port: u16, payload: &[u8]) -> Vec<u8> {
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
        .chain([port, port, udp_bytes, 0]);
    let headers = words.flat_map(u16::to_be_bytes);
    headers.chain(payload.iter().copied()).collect()
}

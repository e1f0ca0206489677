//! The UDP datagrams of a pcap or pcapng file.

use std::error::Error;
use std::time::Duration;

use pcap_file::DataLink;
use pcap_file::pcap::PcapParser;
use pcap_file::pcapng::{Block, PcapNgParser};

const PCAPNG: u32 = 0x0a0d_0d0a;
/// With times in microseconds, and in nanoseconds.
const PCAP: [u32; 2] = [0xa1b2_c3d4, 0xa1b2_3c4d];
const VLAN_TAGS: [[u8; 2]; 2] = [[0x81, 0x00], [0x88, 0xa8]];
const UDP: u8 = 17;

fn magic(file: &[u8]) -> u32 {
    u32::from_be_bytes(file.first_chunk().copied().unwrap_or_default())
}

/// Whether a file begins as a capture does.
pub fn is_capture(file: &[u8]) -> bool {
    let magic = magic(file);
    magic == PCAPNG || PCAP.contains(&magic) || PCAP.contains(&magic.swap_bytes())
}

/// Gives `take` each datagram and its time in seconds, up to the first fault in the file.
pub fn read(file: &[u8], mut take: impl FnMut(f64, &[u8])) -> Result<(), String> {
    let mut number = 1;
    let packet = |link: DataLink, time: Duration, frame: &[u8]| {
        if let Some(datagram) = udp(unwrap_link(link, frame)?) {
            take(time.as_secs_f64(), datagram);
        }
        number += 1;
        Ok(())
    };
    packets(file, packet).map_err(|cause| format!("packet {number} cannot be read: {cause}"))
}

fn packets(
    file: &[u8],
    mut take: impl FnMut(DataLink, Duration, &[u8]) -> Result<(), String>,
) -> Result<(), Box<dyn Error>> {
    if magic(file) == PCAPNG {
        let (mut rest, mut parser) = PcapNgParser::new(file)?;
        while !rest.is_empty() {
            let block;
            (rest, block) = parser.next_block(rest)?;
            if let Block::EnhancedPacket(packet) = block {
                let interface = parser
                    .packet_interface(&packet)
                    .ok_or("it has no interface")?;
                take(interface.linktype, packet.timestamp, &packet.data)?;
            }
        }
    } else {
        let (mut rest, parser) = PcapParser::new(file)?;
        while !rest.is_empty() {
            let packet;
            (rest, packet) = parser.next_packet(rest)?;
            take(parser.header().datalink, packet.timestamp(), packet.data())?;
        }
    }
    Ok(())
}

/// The IP packet in a frame. It is empty if there is none.
fn unwrap_link(link: DataLink, frame: &[u8]) -> Result<&[u8], String> {
    let from = |start: usize| frame.get(start..).unwrap_or_default();
    let (type_at, start) = match link {
        DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => return Ok(frame),
        DataLink::NULL | DataLink::LOOP => return Ok(from(4)),
        DataLink::LINUX_SLL => (14, 16),
        DataLink::LINUX_SLL2 => (0, 20),
        DataLink::ETHERNET => {
            let is_tag = |tag: &&[u8]| VLAN_TAGS.iter().any(|it| tag.starts_with(it));
            let type_at = 12 + 4 * from(12).chunks(4).take_while(is_tag).count();
            (type_at, type_at + 2)
        }
        _ => {
            return Err(format!(
                "its link is {link:?}, not Ethernet, loopback or raw IP"
            ));
        }
    };
    let is_ip = matches!(from(type_at), [0x08, 0x00, ..] | [0x86, 0xdd, ..]);
    Ok(if is_ip { from(start) } else { &[] })
}

/// As much of its datagram as an IP packet has. Fragments after the first have none.
fn udp(ip: &[u8]) -> Option<&[u8]> {
    let word = |at: usize| {
        Some(usize::from(u16::from_be_bytes(
            *ip.get(at..)?.first_chunk()?,
        )))
    };
    let start = match ip.first()? >> 4 {
        4 if *ip.get(9)? == UDP && word(6)? & 0x1fff == 0 => usize::from(ip[0] & 15) * 4,
        6 if *ip.get(6)? == UDP => 40,
        _ => return None,
    };
    ip.get(start + 8..ip.len().min(start + word(start + 4)?))
}

//! A recording's settled world as DIS, in a pcap file.

use std::io::{self, Write};

use spm_recording::Recording;

use super::{Options, Publisher};
use crate::capture::Capture;
use crate::playback::{Playback, other};

const PORT: u16 = 3000;

/// Writes the file, and gives how many PDUs it has.
pub fn export(recording: &Recording, options: Options, out: &mut dyn Write) -> io::Result<usize> {
    let run = recording.start().map_or(0, |start| start.run);
    let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
    let mut publisher = Publisher::new(options, run, roster, dis);
    let mut playback = Playback::new(recording)?;
    let mut capture = Capture::new(recording, PORT, out)?;
    while let Some(moment) = playback.next()? {
        let (mut pdus, ground) = (Vec::new(), |at| playback.height_m(at));
        for (pose, velocity) in &moment.poses {
            pdus.extend(publisher.pose(moment.tick, pose, *velocity, ground));
        }
        pdus.extend(moment.events.iter().filter_map(|it| publisher.event(it)));
        (pdus.iter()).try_for_each(|pdu| capture.write(moment.tick, pdu))?;
    }
    Ok(capture.count)
}

//! A recording's settled world as DIS, in a pcap file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use spm_recording::frozen::{Equipment, Event};
use spm_recording::{Recording, Shell};

use super::publisher::shell_of;
use super::{Options, Publisher, Shells};
use crate::capture::Capture;
use crate::playback::{Playback, other};

const PORT: u16 = 3000;

/// Writes the file, and gives how many PDUs it has.
pub fn export(recording: &Recording, options: Options, out: &mut dyn Write) -> io::Result<usize> {
    let run = recording.start().map_or(0, |start| start.run);
    let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
    let shells = shells(&other(recording.events())?, &dis.equipment);
    let mut publisher = Publisher::new(options, run, roster, dis, shells);
    let mut playback = Playback::new(recording)?;
    let (mut capture, mut last_tick) = (Capture::new(recording, PORT, out)?, 0);
    while let Some(moment) = playback.next()? {
        let (mut pdus, ground) = (Vec::new(), |at| playback.height_m(at));
        for (pose, motion) in &moment.poses {
            pdus.extend(publisher.pose(moment.tick, pose, *motion, ground));
        }
        for (event, remark) in &moment.events {
            pdus.extend(publisher.event(event, remark.place_cm, ground));
        }
        (pdus.iter()).try_for_each(|pdu| capture.write(moment.tick, pdu))?;
        last_tick = moment.tick;
    }
    (publisher.finish(last_tick).iter()).try_for_each(|pdu| capture.write(last_tick, pdu))?;
    Ok(capture.count)
}

/// A recording does not say what an indirect weapon fires, but the fall of any of its shells does.
fn shells(events: &[Event], equipment: &[Equipment]) -> Shells {
    let is_indirect = |(source, weapon): (u16, u8)| {
        let munitions = &equipment.get(usize::from(source))?.munitions;
        Some(munitions.get(usize::from(weapon))?.is_indirect)
    };
    let (mut flying, mut shells) = (BTreeMap::new(), Shells::new());
    for event in events {
        let Some(shot @ (source, _)) = event.shot() else {
            continue;
        };
        let weapon = (source, event.weapon);
        if event.kind == "fire" && is_indirect(weapon) == Some(true) {
            flying.insert(shot, weapon);
        } else if let Some(weapon) = flying.remove(&shot) {
            shells.insert(weapon, shell_of(event).unwrap_or(Shell::HighExplosive));
        }
    }
    shells
}

//! A recording's settled world as DIS, in a pcap file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use spm_recording::frozen::{Equipment, Event, Remark};
use spm_recording::{Recording, Shell};

use super::publisher::shell_of;
use super::{Options, Phase, Publisher, Shells};
use crate::capture::Capture;
use crate::playback::{Playback, other};

const PORT: u16 = 3000;
const SECOND_TICKS: u32 = 10;

/// Writes the file, and gives how many PDUs it has.
pub fn export(recording: &Recording, options: Options, out: &mut dyn Write) -> io::Result<usize> {
    let run = recording.start().map_or(0, |start| start.run);
    let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
    let shells = shells(&other(recording.events())?, &dis.equipment);
    let (ends_cm, count) = (
        ends_cm(&other(recording.remarked_events())?),
        roster.len() as u16,
    );
    let mut publisher = Publisher::new(options, run, roster, dis, shells);
    let mut playback = Playback::new(recording)?;
    let (mut capture, mut last_tick) = (Capture::new(recording, PORT, out)?, 0);
    let mut phase = Phase::Running;
    while let Some(moment) = playback.next()? {
        let (tick, ground) = (moment.tick, |at| playback.height_m(at));
        phase = moment
            .events
            .iter()
            .fold(phase, |phase, (event, _)| phase_after(phase, event));
        let mut pdus = Vec::from_iter(publisher.phase(tick, phase));
        for (pose, motion) in &moment.poses {
            pdus.extend(publisher.pose(tick, pose, *motion, ground));
        }
        // Only on a whole second has a recording every entity that is present.
        if tick % SECOND_TICKS == 0 {
            let is_absent = |entity: &u16| {
                moment
                    .poses
                    .binary_search_by_key(entity, |it| it.0.entity)
                    .is_err()
            };
            let absent = (0..count).filter(is_absent);
            pdus.extend(absent.filter_map(|entity| publisher.absent(tick, entity)));
        }
        for (event, remark) in &moment.events {
            let place_cm = match event.kind.as_str() {
                "fire" => event.shot().and_then(|shot| ends_cm.get(&shot).copied()),
                _ => remark.place_cm,
            };
            pdus.extend(publisher.event(event, place_cm, ground));
        }
        (pdus.iter()).try_for_each(|pdu| capture.write(tick, pdu))?;
        last_tick = tick;
    }
    let mut pdus = publisher.finish(last_tick);
    pdus.extend(publisher.phase(last_tick, Phase::Ended));
    (pdus.iter()).try_for_each(|pdu| capture.write(last_tick, pdu))?;
    Ok(capture.count)
}

fn phase_after(phase: Phase, event: &Event) -> Phase {
    match event.kind.as_str() {
        "pause" => Phase::Paused,
        "resume" => Phase::Running,
        _ => phase,
    }
}

/// Where each shot ended, by its source and its number. A Fire's line needs that before it happens.
fn ends_cm(events: &[(Event, Remark)]) -> BTreeMap<(u16, u16), [i32; 3]> {
    let end = |(event, remark): &(Event, Remark)| event.shot().zip(remark.place_cm);
    events.iter().filter_map(end).collect()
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

//! A recording's settled world as CIGI, in a pcap file.

use std::io::{self, Write};

use spm_base::convert::to_place;
use spm_geo::Plane;
use spm_recording::{Pose, Recording};

use super::stage::Stage;
use super::{Host, Look, Thing};
use crate::capture::Capture;
use crate::playback::{Playback, other};
use crate::state::{MapState, meters};

const PORT: u16 = 8004;

/// Writes the file, and gives how many messages it has.
pub fn export(recording: &Recording, out: &mut dyn Write) -> io::Result<usize> {
    let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
    let classes = other(recording.setting())?.classes;
    let own = (roster.iter().zip(&dis.equipment).zip(0..))
        .find(|((it, _), _)| it.is_live && it.name == recording.header().node);
    let eye = own.map(|((_, equipment), entity)| (entity, meters(equipment.size_cm[2])));
    let mut host = Host::new(Plane::new(to_place(dis.origin_nanodeg)), eye);
    let (mut playback, mut capture) = (
        Playback::new(recording)?,
        Capture::new(recording, PORT, out)?,
    );
    let mut stage = Stage::new(&dis.equipment);
    while let Some(moment) = playback.next()? {
        let (mut things, ground) = (Vec::new(), |at| playback.height_m(at));
        for (pose, motion) in &moment.poses {
            let entity = usize::from(pose.entity);
            let Some((member, equipment)) = roster.get(entity).zip(dis.equipment.get(entity))
            else {
                continue;
            };
            let state = MapState::new(moment.tick, pose, *motion, equipment, ground);
            if state.is_mounted() {
                continue;
            }
            let (class, is_wreck) = (
                classes.get(entity).map(String::as_str),
                pose.flags & Pose::DESTROYED != 0,
            );
            things.push(platform(
                pose.entity,
                Look::platform_type(Some(&member.side), class, is_wreck),
                &state,
            ));
            stage.put(pose.entity, state);
        }
        things.extend(stage.effects(moment.tick, &moment.events, ground));
        // Computer-generated platforms are recorded once a second.
        for datagram in host.frame(moment.tick, &things, moment.tick % 10 == 0) {
            capture.write(moment.tick, &datagram)?;
        }
    }
    Ok(capture.count)
}

fn platform(entity: u16, entity_type: u16, state: &MapState) -> Thing {
    Thing {
        look: Look::Platform {
            entity,
            entity_type,
            turret_rad: state.turret_rad,
        },
        position_m: state.position_m,
        angles_rad: state.angles_rad,
        velocity_m_s: state.velocity_m_s,
    }
}

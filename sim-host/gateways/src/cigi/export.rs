//! A recording's settled world as CIGI, in a pcap file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use spm_base::convert::to_place;
use spm_geo::Plane;
use spm_recording::frozen::{Equipment, Event};
use spm_recording::{Pose, Recording};

use super::{Effect, Host, Look, Thing};
use crate::capture::Capture;
use crate::playback::{Playback, other};
use crate::state::{MapState, meters};

const PORT: u16 = 8004;
/// A recording does not say how long a screen lasts.
const SCREEN_TICKS: u32 = 400;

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
    let mut stage = Stage {
        equipment: &dis.equipment,
        latest: BTreeMap::new(),
        screens: Vec::new(),
    };
    while let Some(moment) = playback.next()? {
        let mut things = Vec::new();
        for (pose, velocity_m_s) in &moment.poses {
            let entity = usize::from(pose.entity);
            let Some((member, equipment)) = roster.get(entity).zip(dis.equipment.get(entity))
            else {
                continue;
            };
            let state = MapState::new(moment.tick, pose, *velocity_m_s, equipment, |at| {
                playback.height_m(at)
            });
            let (class, is_wreck) = (
                classes.get(entity).map(String::as_str),
                pose.flags & Pose::DESTROYED != 0,
            );
            things.push(platform(
                pose.entity,
                Look::platform_type(Some(&member.side), class, is_wreck),
                &state,
            ));
            stage.latest.insert(pose.entity, state);
        }
        things.extend(stage.effects(moment.tick, &moment.events));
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

/// Puts each event's effect at the platform that it names, since a recording has no place for it.
struct Stage<'r> {
    equipment: &'r [Equipment],
    latest: BTreeMap<u16, MapState>,
    /// Each with when it was laid.
    screens: Vec<(u32, Thing)>,
}

impl Stage<'_> {
    fn effects(&mut self, tick: u32, events: &[Event]) -> Vec<Thing> {
        self.screens
            .retain(|(laid, _)| tick.abs_diff(*laid) < SCREEN_TICKS);
        let new = events.iter().filter_map(|it| self.effect(it));
        let is_screen = |it: &Thing| matches!(it.look, Look::Effect(Effect::Smoke, _));
        let (screens, mut all): (Vec<_>, Vec<_>) = new.partition(is_screen);
        self.screens
            .extend(screens.into_iter().map(|it| (tick, it)));
        all.extend(self.screens.iter().map(|it| it.1));
        all
    }

    fn effect(&self, event: &Event) -> Option<Thing> {
        let (effect, entity) = match event.kind.as_str() {
            "fire" => (Effect::Flash, event.source?),
            "smoke" => (Effect::Smoke, event.source?),
            "hit" => (Effect::Strike, event.target?),
            "miss" => (Effect::Impact, event.target?),
            "mine" => (Effect::Burst, event.target?),
            _ => return None,
        };
        let equipment = self.equipment.get(usize::from(entity))?;
        let mut position_m = self.latest.get(&entity)?.position_at(event.tick);
        position_m[2] += match effect {
            Effect::Flash => meters(equipment.muzzle_height_cm),
            Effect::Strike => meters(equipment.size_cm[2] / 2),
            _ => 0.0,
        };
        let parts = [event.source.unwrap_or(entity), entity, event.cause];
        let number = parts
            .iter()
            .fold(0, |all, &part| all << 16 | u64::from(part));
        Some(Thing::effect(effect, number, position_m, [0.0; 3]))
    }
}

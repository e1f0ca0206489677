//! Turns what is to be drawn into CIGI messages, for a live node and for an export alike.

use std::collections::BTreeMap;

use spm_geo::Plane;

use super::packet::{self, Life, Placement};
use super::thing::{Effect, Look, Thing};
use crate::state::in_own_axes;

/// A message fits one Ethernet frame, with its IG Control packet.
const MOST_BODY_BYTES: usize = 1472 - 24;
/// By custom the vehicle that the view rides on.
const OWNSHIP: u16 = 0;
/// Effects take their ids in turn from here up. Platforms' are all lower.
const FIRST_EFFECT_ID: u16 = 0x4000;
/// An effect that plays once is left for this long, to finish.
const PLAY_TICKS: u32 = 50;
/// The end of an entity is sent in so many frames, since a lost one would leave a ghost.
const ENDINGS: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Platform(u16),
    Effect(Effect, u64),
}

/// An entity that the image generator has.
struct Drawn {
    id: u16,
    placement: Placement,
    /// When it was last among the things to draw.
    tick: u32,
    /// How often its end has been sent.
    endings: u8,
}

/// One node's side of CIGI.
pub struct Host {
    plane: Plane,
    /// The entity that the view rides on, and how far above the ground.
    eye: Option<(u16, f64)>,
    drawn: BTreeMap<Key, Drawn>,
    frame: u32,
    next_effect_id: u16,
}

impl Host {
    /// `eye` is the node's own vehicle, if it has one, and the height of that.
    pub fn new(plane: Plane, eye: Option<(u16, f64)>) -> Self {
        Self {
            plane,
            eye,
            drawn: BTreeMap::new(),
            frame: 0,
            next_effect_id: FIRST_EFFECT_ID,
        }
    }

    /// The datagrams for one tick. With `is_whole`, what `things` leaves out is no longer there.
    pub fn frame(&mut self, tick: u32, things: &[Thing], is_whole: bool) -> Vec<Vec<u8>> {
        let mut pieces: Vec<_> = things.iter().filter_map(|it| self.draw(tick, it)).collect();
        for (key, drawn) in &mut self.drawn {
            let is_playing = matches!(key, Key::Effect(it, _) if !it.is_lasting())
                && tick.abs_diff(drawn.tick) < PLAY_TICKS;
            if drawn.endings > 0 || (is_whole && drawn.tick != tick && !is_playing) {
                let mut piece = Vec::new();
                packet::entity_control(&mut piece, drawn.id, Life::Ends, &drawn.placement);
                pieces.push(piece);
                drawn.endings += 1;
            }
        }
        self.drawn.retain(|_, drawn| drawn.endings < ENDINGS);
        let mut bodies = vec![Vec::new()];
        for piece in pieces {
            match bodies.last_mut() {
                Some(body) if body.len() + piece.len() <= MOST_BODY_BYTES => body.extend(piece),
                _ => bodies.push(piece),
            }
        }
        bodies.iter().map(|it| self.message(tick, it)).collect()
    }

    fn message(&mut self, tick: u32, body: &[u8]) -> Vec<u8> {
        let mut message = Vec::new();
        self.frame = self.frame.wrapping_add(1);
        packet::ig_control(&mut message, self.frame, tick.wrapping_mul(10_000));
        message.extend(body);
        message
    }

    /// The packets of one thing, which go in one message.
    fn draw(&mut self, tick: u32, thing: &Thing) -> Option<Vec<u8>> {
        let (key, placement) = self.place(thing)?;
        let before = self.drawn.get(&key).filter(|it| it.endings == 0);
        let (id, life) = match before {
            Some(drawn) => (drawn.id, Life::GoesOn),
            None => (self.new_id(key), Life::Begins),
        };
        let drawn = Drawn {
            id,
            placement,
            tick,
            endings: 0,
        };
        self.drawn.insert(key, drawn);
        let mut out = Vec::new();
        packet::entity_control(&mut out, id, life, &placement);
        if matches!(key, Key::Platform(_) | Key::Effect(Effect::Tracer, _)) {
            let velocity_m_s = in_own_axes(thing.angles_rad, thing.velocity_m_s);
            packet::rate_control(&mut out, id, velocity_m_s);
        }
        if let Look::Platform { turret_rad, .. } = thing.look {
            let yaw_deg = turret_rad.to_degrees().rem_euclid(360.0);
            packet::turret_control(&mut out, id, yaw_deg);
            if let Some((_, height_m)) = self.eye.filter(|_| id == OWNSHIP) {
                packet::view_control(&mut out, id, height_m, yaw_deg);
            }
        }
        Some(out)
    }

    fn new_id(&mut self, key: Key) -> u16 {
        match key {
            Key::Platform(entity) if self.eye.is_some_and(|it| it.0 == entity) => OWNSHIP,
            Key::Platform(entity) => entity + 1,
            Key::Effect(..) => {
                let id = self.next_effect_id;
                self.next_effect_id = id.checked_add(1).unwrap_or(FIRST_EFFECT_ID);
                id
            }
        }
    }

    fn place(&self, thing: &Thing) -> Option<(Key, Placement)> {
        let (key, entity_type, is_lasting) = match thing.look {
            Look::Platform {
                entity,
                entity_type,
                ..
            } => (Key::Platform(entity), entity_type, true),
            Look::Effect(it, number) => (Key::Effect(it, number), it as u16, it.is_lasting()),
        };
        let ([east_m, north_m, altitude_m], [heading, pitch, roll]) =
            (thing.position_m, thing.angles_rad);
        let place = self.plane.to_place([east_m, north_m])?;
        let yaw = heading - self.plane.true_north_rad([east_m, north_m])?;
        let yaw_deg = yaw.to_degrees().rem_euclid(360.0);
        let placement = Placement {
            entity_type,
            roll_pitch_yaw_deg: [roll.to_degrees(), pitch.to_degrees(), yaw_deg],
            latitude_deg: place.latitude_deg,
            longitude_deg: place.longitude_deg,
            altitude_m,
            is_lasting,
        };
        Some((key, placement))
    }
}

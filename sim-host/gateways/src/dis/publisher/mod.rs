//! Turns poses and events into PDUs, for a live node and for an export alike.
//!
//! | File | Job |
//! |---|---|
//! | here | Entity States, and the exercise's stops and starts |
//! | `rounds` | Fires and Detonations |
//! | `gun` | the line of a shot, and so a gun's elevation |
//! | `harm` | telling another simulator what has become of its entity |

mod gun;
mod harm;
mod rounds;

use std::collections::BTreeMap;

use dis_rs::model::{EntityId, PduBody};
use spm_base::convert::to_place;
use spm_geo::Plane;
use spm_recording::frozen::{Dis, Equipment, Member};
use spm_recording::{Pose, Shell};

use super::inbound::Address;
use super::management::{Phase, announcement};
use super::marking::markings;
use super::{Options, pdu};
use crate::capture::time_of;
use crate::state::{MapState, Motion, meters};
use gun::Aim;
use harm::Owner;
pub use rounds::shell_of;
use rounds::{PublishedRound, RoundKey};

/// What each indirect weapon fires, by its entity and its number there.
pub type Shells = BTreeMap<(u16, u8), Shell>;

/// One run's DIS. Its methods give a datagram, unless there is nothing new to say.
pub struct Publisher {
    options: Options,
    plane: Plane,
    /// The GPS second of tick zero.
    run: u32,
    entities: Vec<PublishedEntity>,
    shells: Shells,
    rounds: BTreeMap<RoundKey, PublishedRound>,
    last_event_number: u16,
    last_request_id: u32,
    phase: Option<Phase>,
}

struct PublishedEntity {
    member: Member,
    equipment: Equipment,
    marking: String,
    latest: Option<MapState>,
    sent: Option<MapState>,
    /// How many angles of its turret have been sent, and of its gun.
    changes: [u8; 2],
    /// What it last fired at.
    aim: Option<Aim>,
    /// The simulator that speaks for it, if another does.
    owner: Option<Owner>,
}

impl Publisher {
    /// `run` is the GPS second of tick zero.
    pub fn new(options: Options, run: u32, roster: Vec<Member>, dis: Dis, shells: Shells) -> Self {
        let markings = markings(&Vec::from_iter(roster.iter().map(|it| it.name.as_str())));
        let members = roster.into_iter().zip(dis.equipment).zip(markings);
        let entity = |((member, equipment), marking)| PublishedEntity {
            marking,
            member,
            equipment,
            latest: None,
            sent: None,
            changes: [0; 2],
            aim: None,
            owner: None,
        };
        Self {
            options,
            plane: Plane::new(to_place(dis.origin_nanodeg)),
            run,
            entities: members.map(entity).collect(),
            shells,
            rounds: BTreeMap::new(),
            last_event_number: 0,
            last_request_id: 0,
            phase: None,
        }
    }

    /// Leaves an entity's states and rounds to the simulator that has it under this id, or takes them back.
    pub fn leave(&mut self, entity: u16, id: Option<Address>) {
        if let Some(entity) = self.entities.get_mut(usize::from(entity))
            && entity.owner.map(|it| it.id) != id
        {
            entity.owner = id.map(Owner::new);
        }
    }

    fn outside_id(&self, entity: Option<u16>) -> Option<EntityId> {
        Some(self.entity(entity)?.owner?.id.into())
    }

    fn target_id(&self, entity: Option<u16>) -> EntityId {
        self.outside_id(entity)
            .unwrap_or(self.options.id_of(entity))
    }

    /// An Entity State. `ground` gives a point's height.
    pub fn pose(
        &mut self,
        tick: u32,
        pose: &Pose,
        motion: Motion,
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Option<Vec<u8>> {
        let entity = self.entity(Some(pose.entity))?;
        let mut state = MapState::new(tick, pose, motion, &entity.equipment, ground);
        // A crew may drive on through a pause.
        state.is_frozen = self.phase == Some(Phase::Paused) && !state.is_moving();
        let laid = entity
            .aim
            .and_then(|aim| self.elevation_rad(entity, &state, aim));
        state.gun_rad = laid.unwrap_or(0.0);
        self.entities[usize::from(pose.entity)].latest = Some(state);
        self.state(pose.entity, state)
    }

    /// The Entity State that deactivates an entity which is no longer in the world.
    pub fn absent(&mut self, tick: u32, entity: u16) -> Option<Vec<u8>> {
        let last = self.entity(Some(entity))?.latest?;
        let gone = MapState {
            tick,
            is_gone: true,
            ..last
        };
        self.state(entity, gone)
    }

    fn state(&mut self, number: u16, mut state: MapState) -> Option<Vec<u8>> {
        let entity = &mut self.entities[usize::from(number)];
        // Where a drone or a team looks is not sent, so its turning is no news.
        if !pdu::has_turret(&entity.equipment) {
            (state.turret_rad, state.gun_rad) = (0.0, 0.0);
        }
        // One last state deactivates a team that mounts. It begins anew when it gets out.
        let is_active = entity.sent.is_some_and(|it| !it.is_deactivated());
        if entity.owner.is_some() || (state.is_deactivated() && !is_active) {
            return None;
        }
        if let Some(sent) = &entity.sent {
            if !state.is_news_after(sent) {
                return None;
            }
            let has_moved = [
                state.turret_rad != sent.turret_rad,
                state.gun_rad != sent.gun_rad,
            ];
            entity.changes =
                [0, 1].map(|part| entity.changes[part].wrapping_add(has_moved[part].into()));
        }
        entity.sent = Some(state);
        let who = (&entity.member, &entity.equipment, entity.marking.as_str());
        let mut body = pdu::entity_state(&self.plane, who, &state, entity.changes)?;
        body.entity_id = self.options.id_of(Some(number));
        self.encode(state.tick, PduBody::EntityState(body))
    }

    /// A Start/Resume or a Stop/Freeze, if the exercise has come into this phase.
    pub fn phase(&mut self, tick: u32, phase: Phase) -> Option<Vec<u8>> {
        let before = self.phase.replace(phase);
        if before == Some(phase) || self.options.never_freezes {
            return None;
        }
        let (time, id) = (time_of(self.run, tick), self.next_request_id());
        self.encode(tick, announcement(&self.options, phase, time, id))
    }

    fn next_request_id(&mut self) -> u32 {
        self.last_request_id = self.last_request_id.wrapping_add(1);
        self.last_request_id
    }

    fn encode(&self, tick: u32, body: PduBody) -> Option<Vec<u8>> {
        pdu::encode(&self.options, time_of(self.run, tick), body)
    }

    fn entity(&self, entity: Option<u16>) -> Option<&PublishedEntity> {
        self.entities.get(usize::from(entity?))
    }
}

impl PublishedEntity {
    fn above(&self, tick: u32, height_cm: i32) -> Option<[f64; 3]> {
        let [east_m, north_m, underside_m] = self.latest?.position_at(tick);
        Some([east_m, north_m, underside_m + meters(height_cm)])
    }

    fn middle(&self, tick: u32) -> Option<[f64; 3]> {
        self.above(tick, self.equipment.size_cm[2] / 2)
    }
}

//! Turns poses and events into PDUs, for a live node and for an export alike.
//!
//! Entity States are here, and Fires and Detonations are in `rounds`.

mod rounds;

use std::collections::BTreeMap;

use dis_rs::model::{EntityId, PduBody};
use spm_base::convert::to_place;
use spm_geo::Plane;
use spm_recording::frozen::{Dis, Equipment, Member};
use spm_recording::{Pose, Shell};

use super::inbound::Address;
use super::marking::markings;
use super::{Options, pdu};
use crate::capture::time_of;
use crate::state::{MapState, Motion, meters};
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
    /// An entity that another simulator speaks for, and its id there.
    driven: Option<(u16, Address)>,
}

struct PublishedEntity {
    member: Member,
    equipment: Equipment,
    marking: String,
    latest: Option<MapState>,
    sent: Option<MapState>,
    turret_changes: u8,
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
            turret_changes: 0,
        };
        Self {
            options,
            plane: Plane::new(to_place(dis.origin_nanodeg)),
            run,
            entities: members.map(entity).collect(),
            shells,
            rounds: BTreeMap::new(),
            last_event_number: 0,
            driven: None,
        }
    }

    /// Leaves an entity's states and rounds to the simulator that drives it under this id.
    pub fn leaving(self, driven: Option<(u16, Address)>) -> Self {
        Self { driven, ..self }
    }

    fn outside_id(&self, entity: Option<u16>) -> Option<EntityId> {
        let (_, Address([site, application, number])) =
            self.driven.filter(|it| Some(it.0) == entity)?;
        Some(EntityId::new(site, application, number))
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
        let is_ours = self.outside_id(Some(pose.entity)).is_none();
        let entity = self.entities.get_mut(usize::from(pose.entity))?;
        let mut state = MapState::new(tick, pose, motion, &entity.equipment, ground);
        entity.latest = Some(state);
        // Where a drone or a team looks is not sent, so its turning is no news.
        if !pdu::has_turret(&entity.equipment) {
            state.turret_rad = 0.0;
        }
        // A team that mounts is deactivated by one last state, and begins anew when it gets out.
        let is_active = entity.sent.is_some_and(|it| !it.is_mounted());
        if !is_ours || (state.is_mounted() && !is_active) {
            return None;
        }
        if let Some(sent) = &entity.sent {
            if !state.is_news_after(sent) {
                return None;
            }
            let has_turned = state.turret_rad != sent.turret_rad;
            entity.turret_changes = entity.turret_changes.wrapping_add(has_turned.into());
        }
        entity.sent = Some(state);
        let who = (&entity.member, &entity.equipment, entity.marking.as_str());
        let mut body = pdu::entity_state(&self.plane, who, &state, entity.turret_changes)?;
        body.entity_id = self.options.id_of(Some(pose.entity));
        pdu::encode(
            &self.options,
            time_of(self.run, tick),
            PduBody::EntityState(body),
        )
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

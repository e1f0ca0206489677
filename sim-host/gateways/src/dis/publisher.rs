//! Turns poses and events into PDUs, for a live node and for an export alike.

use std::collections::BTreeMap;

use dis_rs::detonation::model::{Detonation, DetonationDescriptor};
use dis_rs::enumerations::DetonationResult;
use dis_rs::fire::model::{Fire, FireDescriptor};
use dis_rs::model::{EntityId, EventId, PduBody};
use spm_base::convert::to_place;
use spm_geo::Plane;
use spm_recording::EventDetail;
use spm_recording::Pose;
use spm_recording::frozen::{Dis, Equipment, Event, Member, Munition};

use super::inbound::Address;
use super::marking::markings;
use super::{Options, pdu};
use crate::capture::time_of;
use crate::state::{MapState, between, length, meters};

/// A round is remembered for an hour, which is longer than the slowest flies.
const ROUND_TICKS: u32 = 36_000;
/// An anti-armour munition that stays where it is put.
const MINE: Munition = Munition {
    dis_type: [2, 2, 0, 3, 0, 0, 0],
    speed_m_s: 0,
    is_indirect: false,
};

/// One run's DIS. Its methods give a datagram, unless there is nothing new to say.
pub struct Publisher {
    options: Options,
    plane: Plane,
    /// The GPS second of tick zero.
    run: u32,
    entities: Vec<PublishedEntity>,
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

#[derive(Clone, Copy)]
struct PublishedRound {
    tick: u32,
    id: EventId,
    munition: Munition,
    velocity_m_s: [f64; 3],
    has_landed: bool,
}

impl Publisher {
    /// `run` is the GPS second of tick zero.
    pub fn new(options: Options, run: u32, roster: Vec<Member>, dis: Dis) -> Self {
        let markings = markings(&Vec::from_iter(roster.iter().map(|it| it.name.as_str())));
        let members = roster.into_iter().zip(dis.equipment).zip(markings);
        let entity = |((member, equipment), marking)| PublishedEntity {
            member,
            equipment,
            marking,
            latest: None,
            sent: None,
            turret_changes: 0,
        };
        Self {
            options,
            plane: Plane::new(to_place(dis.origin_nanodeg)),
            run,
            entities: members.map(entity).collect(),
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

    /// An Entity State. The velocity is east and north, and `ground` gives a point's height.
    pub fn pose(
        &mut self,
        tick: u32,
        pose: &Pose,
        velocity_m_s: [f64; 2],
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Option<Vec<u8>> {
        let is_ours = self.outside_id(Some(pose.entity)).is_none();
        let entity = self.entities.get_mut(usize::from(pose.entity))?;
        let state = MapState::new(tick, pose, velocity_m_s, &entity.equipment, ground);
        entity.latest = Some(state);
        if !is_ours {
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

    /// A Fire or a Detonation. A round has one of each, however often its events are told.
    pub fn event(&mut self, event: &Event) -> Option<Vec<u8>> {
        if self.outside_id(event.source).is_some() {
            return None;
        }
        let key = RoundKey::of(event)?;
        let body = match event.kind.as_str() {
            "fire" => PduBody::Fire(self.fire(key, event)?),
            "hit" | "miss" | "mine" => PduBody::Detonation(self.detonation(key, event)?),
            _ => return None,
        };
        pdu::encode(&self.options, time_of(self.run, event.tick), body)
    }

    fn fire(&mut self, key: RoundKey, event: &Event) -> Option<Fire> {
        if self.rounds.contains_key(&key) {
            return None;
        }
        let source = self.entity(event.source)?;
        let (state, equipment) = (source.latest?, &source.equipment);
        let munition = equipment.munitions.get(usize::from(event.weapon));
        let munition = munition.copied().unwrap_or_default();
        let muzzle_m = source.above(event.tick, equipment.muzzle_height_cm)?;
        let middle_m = self
            .entity(event.target)
            .and_then(|it| it.middle(event.tick));
        let line_m = middle_m.map(|middle_m| between(muzzle_m, middle_m));
        let (east, north) = libm::sincos(state.angles_rad[0] + state.turret_rad);
        let way = line_m
            .filter(|&it| length(it) > 0.0)
            .unwrap_or([east, north, 0.0]);
        let velocity = way.map(|part| part / length(way) * f64::from(munition.speed_m_s));
        let velocity = self.plane.velocity_to_ecef(state.point(), velocity)?;
        let round = self.remember(key, event, munition, velocity);
        Some(Fire {
            firing_entity_id: self.options.id_of(event.source),
            target_entity_id: self.target_id(event.target),
            entity_id: self.options.id_of(None),
            event_id: round.id,
            fire_mission_index: 0,
            location_in_world: pdu::location(&self.plane, muzzle_m)?,
            descriptor: FireDescriptor::Munition(pdu::one_round(munition.dis_type)),
            velocity: pdu::vector(velocity),
            range: line_m.map_or(0.0, length) as f32,
        })
    }

    fn detonation(&mut self, key: RoundKey, event: &Event) -> Option<Detonation> {
        if !self.rounds.contains_key(&key) {
            // A mine, or a round that was fired before this node was there.
            let munition = event.source.map_or(MINE, |_| Munition::default());
            self.remember(key, event, munition, [0.0; 3]);
        }
        let round = self.rounds.get_mut(&key)?;
        if round.has_landed {
            return None;
        }
        round.has_landed = true;
        let round = *round;
        let result = match (event.kind.as_str(), event.target) {
            (_, None) => DetonationResult::NoneOrNoDetonation_Dud_,
            ("miss", _) => DetonationResult::GroundImpact,
            ("hit", _) if !round.munition.is_indirect => DetonationResult::EntityImpact,
            _ => DetonationResult::EntityProximateDetonation,
        };
        // Events do not say where a round fell. The target is the nearest thing that is known.
        let near = self.entity(event.target.or(event.source))?;
        let is_on = result == DetonationResult::EntityImpact;
        let height_cm = if is_on {
            near.equipment.size_cm[2] / 2
        } else {
            0
        };
        let struck = event.target.filter(|_| event.kind != "miss");
        Some(Detonation {
            source_entity_id: self.options.id_of(event.source),
            target_entity_id: self.target_id(struck),
            exploding_entity_id: self.options.id_of(None),
            event_id: round.id,
            velocity: pdu::vector(round.velocity_m_s),
            location_in_world_coordinates: pdu::location(
                &self.plane,
                near.above(event.tick, height_cm)?,
            )?,
            descriptor: DetonationDescriptor::Munition(pdu::one_round(round.munition.dis_type)),
            location_in_entity_coordinates: pdu::vector([0.0, 0.0, -meters(height_cm)]),
            detonation_result: result,
            variable_parameters: Vec::new(),
        })
    }

    fn remember(
        &mut self,
        key: RoundKey,
        event: &Event,
        munition: Munition,
        velocity_m_s: [f64; 3],
    ) -> PublishedRound {
        self.last_event_number = self.last_event_number.checked_add(1).unwrap_or(1);
        let round = PublishedRound {
            tick: event.tick,
            id: EventId::new_sim_address(self.options.address, self.last_event_number),
            munition,
            velocity_m_s,
            has_landed: false,
        };
        self.rounds
            .retain(|_, old| old.tick.abs_diff(event.tick) < ROUND_TICKS);
        self.rounds.insert(key, round);
        round
    }

    fn entity(&self, entity: Option<u16>) -> Option<&PublishedEntity> {
        self.entities.get(usize::from(entity?))
    }
}

/// What ties a round's events together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RoundKey {
    Shot { source: u16, number: u16 },
    Mine { victim: u16, count: u8 },
}

impl RoundKey {
    fn of(event: &Event) -> Option<Self> {
        match event.detail() {
            EventDetail::Shot(number) => Some(Self::Shot {
                source: event.source?,
                number,
            }),
            EventDetail::Mine(count) => Some(Self::Mine {
                victim: event.target?,
                count,
            }),
            _ => None,
        }
    }
}

impl PublishedEntity {
    fn above(&self, tick: u32, height_cm: i32) -> Option<[f64; 3]> {
        let [east_m, north_m, ground_m] = self.latest?.position_at(tick);
        Some([east_m, north_m, ground_m + meters(height_cm)])
    }

    fn middle(&self, tick: u32) -> Option<[f64; 3]> {
        self.above(tick, self.equipment.size_cm[2] / 2)
    }
}

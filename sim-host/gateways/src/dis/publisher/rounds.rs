//! A Fire for each round, and one Detonation for each Fire.

use dis_rs::detonation::model::{Detonation, DetonationDescriptor};
use dis_rs::enumerations::DetonationResult as Outcome;
use dis_rs::fire::model::{Fire, FireDescriptor};
use dis_rs::model::{EventId, PduBody};
use spm_recording::frozen::{Event, Munition};
use spm_recording::{EventDetail, Shell};

use super::Publisher;
use super::gun::{Aim, Trajectory};
use crate::dis::pdu;
use crate::state::{between, in_own_axes, length, meters, over_ground};

/// A round is remembered for an hour, which is longer than the slowest flies.
const ROUND_TICKS: u32 = 36_000;
/// An anti-armour munition that stays where it is put.
const MINE: Munition = Munition {
    dis_type: [2, 2, 0, 3, 0, 0, 0],
    speed_m_s: 0,
    is_indirect: false,
};

/// What ties a round's events together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoundKey {
    Shot { source: u16, number: u16 },
    Mine { victim: u16, count: u8 },
}

#[derive(Clone, Copy, Default)]
pub struct PublishedRound {
    tick: u32,
    id: EventId,
    source: Option<u16>,
    munition: Munition,
    shell: Option<Shell>,
    /// Earth-centred, as it arrives.
    velocity_m_s: [f64; 3],
    has_landed: bool,
}

/// How a round ended.
struct End {
    outcome: Outcome,
    position_m: [f64; 3],
    /// The entity that it struck or harmed, and where it was in the axes of that.
    struck: Option<(u16, [f64; 3])>,
}

impl Publisher {
    /// A Fire or a Detonation. A round has one of each, however often its events are told.
    ///
    /// `place_cm` is where the round ends, if that is known, and `ground` gives a point's height.
    pub fn event(
        &mut self,
        event: &Event,
        place_cm: Option<[i32; 3]>,
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Option<Vec<u8>> {
        if self.outside_id(event.source).is_some() {
            return None;
        }
        let key = RoundKey::of(event)?;
        let place_m = place_cm.map(|it| over_ground(it, ground));
        let body = match event.kind.as_str() {
            "fire" => PduBody::Fire(self.fire(key, event, place_m)?),
            "hit" | "miss" | "mine" | "smoke_shell" | "flare" => {
                let round = self.land(key, event)?;
                let outcome = outcome(event, &round, place_cm);
                self.detonation(&round, self.end(event, outcome, place_m)?)?
            }
            _ => return None,
        };
        self.encode(event.tick, body)
    }

    /// Ends the rounds that are still in the air at the end of a run, with no result, at their firers.
    pub fn finish(&mut self, tick: u32) -> Vec<Vec<u8>> {
        let dud = |round: &PublishedRound| {
            let end = End {
                outcome: Outcome::NoneOrNoDetonation_Dud_,
                position_m: self.entity(round.source)?.above(tick, 0)?,
                struck: None,
            };
            self.encode(tick, self.detonation(round, end)?)
        };
        let flying = self.rounds.values().filter(|it| !it.has_landed);
        let pdus = flying.filter_map(dud).collect();
        (self.rounds.values_mut()).for_each(|it| it.has_landed = true);
        pdus
    }

    fn fire(&mut self, key: RoundKey, event: &Event, end_m: Option<[f64; 3]>) -> Option<Fire> {
        if self.rounds.contains_key(&key) {
            return None;
        }
        let source = self.entity(event.source)?;
        let (state, equipment) = (source.latest?, &source.equipment);
        let munition = equipment.munitions.get(usize::from(event.weapon));
        let munition = munition.copied().unwrap_or_default();
        let muzzle_m = source.above(event.tick, equipment.muzzle_height_cm)?;
        let aim = Aim::of(event, munition, end_m);
        let aimed = aim.and_then(|aim| self.trajectory(event.tick, muzzle_m, aim));
        let range_m = aimed.as_ref().map_or(0.0, |it| length(it.line_m));
        let (east, north) = libm::sincos(state.angles_rad[0] + state.turret_rad);
        let trajectory = aimed.unwrap_or(Trajectory::new([east, north, 0.0], munition));
        let [leaving, arriving] =
            (trajectory.velocities_m_s()).map(|it| self.plane.velocity_to_ecef(state.point(), it));
        let round = PublishedRound {
            munition,
            shell: self.shells.get(&(event.source?, event.weapon)).copied(),
            velocity_m_s: arriving?,
            ..self.next_round(event)
        };
        self.rounds.insert(key, round);
        self.entities[usize::from(event.source?)].aim = aim;
        Some(Fire {
            firing_entity_id: self.options.id_of(event.source),
            target_entity_id: self.target_id(event.target),
            entity_id: self.options.id_of(None),
            event_id: round.id,
            fire_mission_index: 0,
            location_in_world: pdu::location(&self.plane, muzzle_m)?,
            descriptor: FireDescriptor::Munition(pdu::one_round(munition.dis_type, round.shell)),
            velocity: pdu::vector(leaving?),
            range: range_m as f32,
        })
    }

    /// Numbers the round of an event, and forgets those that are long over.
    fn next_round(&mut self, event: &Event) -> PublishedRound {
        self.last_event_number = self.last_event_number.checked_add(1).unwrap_or(1);
        self.rounds
            .retain(|_, old| old.tick.abs_diff(event.tick) < ROUND_TICKS);
        PublishedRound {
            tick: event.tick,
            id: EventId::new_sim_address(self.options.address, self.last_event_number),
            source: event.source,
            ..PublishedRound::default()
        }
    }

    /// The round that an event ends, unless that has ended already.
    fn land(&mut self, key: RoundKey, event: &Event) -> Option<PublishedRound> {
        // A mine has no Fire, and nor has a round that was fired before this node was there.
        let known = self.rounds.get(&key).copied();
        let round = known.unwrap_or_else(|| PublishedRound {
            munition: event.source.map_or(MINE, |_| Munition::default()),
            shell: shell_of(event),
            ..self.next_round(event)
        });
        let landed = PublishedRound {
            has_landed: true,
            ..round
        };
        self.rounds.insert(key, landed);
        (!round.has_landed).then_some(round)
    }

    /// A mine has no place, and nor has any event of a recording of 0.1.0. The target, or else the
    /// firer, is then the nearest thing that is known.
    fn end(&self, event: &Event, outcome: Outcome, place_m: Option<[f64; 3]>) -> Option<End> {
        let near = self.entity(event.target.or(event.source))?;
        let (state, tall_m) = (near.latest?, meters(near.equipment.size_cm[2]));
        let is_on = outcome == Outcome::EntityImpact;
        let position_m = match place_m {
            Some(place_m) => place_m,
            None if is_on => near.middle(event.tick)?,
            None => near.above(event.tick, 0)?,
        };
        let offset_m = between(state.position_at(event.tick), position_m);
        // The target's place is dead-reckoned, and its error must not put a hit beside it.
        let offset_m = match is_on {
            true => [0.0, 0.0, -offset_m[2].min(tall_m).max(0.0)],
            false => in_own_axes(state.angles_rad, offset_m),
        };
        let struck = event.target.filter(|_| event.kind != "miss");
        Some(End {
            outcome,
            position_m,
            struck: struck.map(|entity| (entity, offset_m)),
        })
    }

    fn detonation(&self, round: &PublishedRound, end: End) -> Option<PduBody> {
        let (struck, offset_m) = end.struck.unzip();
        let descriptor = pdu::one_round(round.munition.dis_type, round.shell);
        Some(PduBody::Detonation(Detonation {
            source_entity_id: self.options.id_of(round.source),
            target_entity_id: self.target_id(struck),
            exploding_entity_id: self.options.id_of(None),
            event_id: round.id,
            velocity: pdu::vector(round.velocity_m_s),
            location_in_world_coordinates: pdu::location(&self.plane, end.position_m)?,
            descriptor: DetonationDescriptor::Munition(descriptor),
            location_in_entity_coordinates: pdu::vector(offset_m.unwrap_or_default()),
            detonation_result: end.outcome,
            variable_parameters: Vec::new(),
        }))
    }
}

/// The kind of shell that an event ends, if it is one that only such a shell has.
pub fn shell_of(event: &Event) -> Option<Shell> {
    match event.kind.as_str() {
        "smoke_shell" => Some(Shell::Smoke),
        "flare" => Some(Shell::Illumination),
        _ => None,
    }
}

fn outcome(event: &Event, round: &PublishedRound, place_cm: Option<[i32; 3]>) -> Outcome {
    // With no place, a round that was fired at something is taken to have fallen beside it.
    let is_on_ground = place_cm.map_or(event.target.is_some(), |[.., above_cm]| above_cm == 0);
    match event.kind.as_str() {
        "flare" => Outcome::AirBurst,
        "hit" if !round.munition.is_indirect => Outcome::EntityImpact,
        "hit" | "mine" => Outcome::EntityProximateDetonation,
        _ if is_on_ground => Outcome::GroundImpact,
        _ => Outcome::NoneOrNoDetonation_Dud_,
    }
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

//! Another simulator's rounds, as they leave and as they arrive.

use dis_rs::detonation::model::{Detonation, DetonationDescriptor};
use dis_rs::fire::model::{Fire, FireDescriptor};
use spm_base::places::Reading;
use spm_base::sections::DisType;
use spm_geo::Place;

use super::Address;
use super::state::{locate, vector};
use super::types::numbers_of;

/// A Fire PDU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirePdu {
    /// Its number, which a copy of the PDU shares.
    pub event: u16,
    /// What was aimed at, or 0:0:0.
    pub target: Address,
    /// The kind of round.
    pub munition: DisType,
    /// The muzzle with the round's bearing, and its elevation in degrees, if the PDU has them.
    pub line: Option<(Reading, f64)>,
}

impl FirePdu {
    /// `None` for a flare or a decoy.
    pub(super) fn new(fire: &Fire) -> Option<Self> {
        let FireDescriptor::Munition(munition) = &fire.descriptor else {
            return None;
        };
        let line = locate(&fire.location_in_world).and_then(|plane| {
            let [east, north, up] = plane.velocity_from_ecef([0.0; 2], vector(&fire.velocity))?;
            let level = libm::hypot(east, north);
            let muzzle = Reading {
                place: plane.origin(),
                bearing_deg: Some(libm::atan2(east, north).to_degrees()),
            };
            (level.is_normal()).then_some((muzzle, libm::atan2(up, level).to_degrees()))
        });
        Some(Self {
            event: fire.event_id.event_id,
            target: fire.target_entity_id.into(),
            munition: numbers_of(munition.entity_type),
            line,
        })
    }
}

/// A Detonation PDU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DetonationPdu {
    /// The number of its Fire.
    pub event: u16,
    /// What it was meant for or struck, or 0:0:0.
    pub target: Address,
    /// The kind of round.
    pub munition: DisType,
    /// Where it ended.
    pub place: Place,
    /// How.
    pub effect: Effect,
}

/// The results of a Detonation, as far as this world tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It struck its target.
    Hit,
    /// It went off near its target.
    Near,
    /// It went off, or fell, anywhere else.
    Elsewhere,
    /// It did not go off.
    Dud,
}

impl DetonationPdu {
    /// `None` for a flare, a decoy or an explosion that is of no round.
    pub(super) fn new(pdu: &Detonation) -> Option<Self> {
        let DetonationDescriptor::Munition(munition) = &pdu.descriptor else {
            return None;
        };
        Some(Self {
            event: pdu.event_id.event_id,
            target: pdu.target_entity_id.into(),
            munition: numbers_of(munition.entity_type),
            place: locate(&pdu.location_in_world_coordinates)?.origin(),
            effect: match u8::from(pdu.detonation_result) {
                // An impact, hits of high explosive and of shot, and kills by fragments.
                1 | 7..=10 | 26..=30 => Effect::Hit,
                // "Entity proximate detonation" and "air hit".
                2 | 17 => Effect::Near,
                // A dud, and a missile's failures.
                6 | 31..=33 => Effect::Dud,
                _ => Effect::Elsewhere,
            },
        })
    }
}

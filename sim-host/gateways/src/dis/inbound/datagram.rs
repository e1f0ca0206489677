//! Takes a datagram apart into PDUs.
//!
//! `dis-rs` takes no heed of a PDU's stated length in most bodies, and trusts it in others. So the
//! PDUs are divided here, and it is given only whole ones of the two kinds that are wanted.

use std::fmt;
use std::str::FromStr;

use dis_rs::fire::model::{Fire, FireDescriptor};
use dis_rs::model::{EntityId, PduBody};
use spm_base::places::Reading;
use spm_base::sections::DisType;

use super::state::{HeardState, locate, vector};

const HEADER_BYTES: usize = 12;
const ENTITY_STATE: u8 = 1;
const FIRE: u8 = 2;

/// An entity's site, application and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub [u16; 3]);

impl From<EntityId> for Address {
    fn from(id: EntityId) -> Self {
        let host = id.simulation_address;
        Self([host.site_id, host.application_id, id.entity_id])
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Option<Vec<u16>> = text.split(':').map(|part| part.parse().ok()).collect();
        let parts = parts.and_then(|parts| parts.try_into().ok());
        (parts.map(Self)).ok_or("expected SITE:APP:ID, each up to 65535, such as 1:3001:15")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [site, application, number] = self.0;
        write!(f, "{site}:{application}:{number}")
    }
}

/// A PDU that says what an entity did.
#[derive(Clone, Debug)]
pub struct HeardPdu {
    /// The exercise ID.
    pub exercise: u8,
    /// The time stamp, as it was sent.
    pub stamp: u32,
    /// The entity that moved or fired.
    pub entity: Address,
    /// What it did.
    pub body: WantedPdu,
}

/// The kinds of PDU that are wanted.
#[derive(Clone, Debug)]
pub enum WantedPdu {
    /// An Entity State PDU.
    State(Box<HeardState>),
    /// A Fire PDU.
    Shot(FirePdu),
}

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
    fn new(fire: &Fire) -> Option<Self> {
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
        let kind = munition.entity_type;
        Some(Self {
            event: fire.event_id.event_id,
            target: fire.target_entity_id.into(),
            munition: [
                u8::from(kind.kind).into(),
                u8::from(kind.domain).into(),
                kind.country.into(),
                kind.category.into(),
                kind.subcategory.into(),
                kind.specific.into(),
                kind.extra.into(),
            ],
            line,
        })
    }
}

/// What became of all that was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PduCounts {
    /// Entity State PDUs.
    pub states: u64,
    /// Fire PDUs.
    pub shots: u64,
    /// PDUs of any other kind.
    pub others: u64,
    /// PDUs that their datagram ends within.
    pub cut_off: u64,
    /// PDUs too short for their kind, or with numbers that no entity has.
    pub unsound: u64,
    /// Datagrams that are not DIS 5, 6 or 7, or do not go on as that.
    pub foreign: u64,
}

impl PduCounts {
    /// Every whole Entity State and Fire PDU of a datagram.
    pub fn read(&mut self, mut datagram: &[u8]) -> Vec<HeardPdu> {
        let mut heard = Vec::new();
        while let Some((pdu, rest)) = self.split(datagram) {
            heard.extend(self.decode(pdu));
            // Version 7 pads a bundled PDU to eight bytes, though not every sender does. No PDU
            // begins with a zero.
            let padding = rest.iter().take(7).take_while(|&&byte| byte == 0).count();
            datagram = &rest[padding..];
        }
        heard
    }

    fn split<'d>(&mut self, datagram: &'d [u8]) -> Option<(&'d [u8], &'d [u8])> {
        if !(5..=7).contains(datagram.first()?) {
            self.foreign += 1;
            return None;
        }
        let length = match *datagram {
            [_, _, _, _, _, _, _, _, high, low, _, _, ..] => u16::from_be_bytes([high, low]).into(),
            _ => HEADER_BYTES,
        };
        if length < HEADER_BYTES {
            self.unsound += 1;
            return None;
        }
        let parts = datagram.split_at_checked(length);
        self.cut_off += u64::from(parts.is_none());
        parts
    }

    fn decode(&mut self, pdu: &[u8]) -> Option<HeardPdu> {
        let length = match pdu[2] {
            ENTITY_STATE => 144 + 16 * usize::from(pdu.get(19).copied().unwrap_or(0)),
            FIRE => 96,
            _ => {
                self.others += 1;
                return None;
            }
        };
        let decoded = pdu.get(..length).and_then(body_of);
        *match decoded {
            Some((_, WantedPdu::State(_))) => &mut self.states,
            Some((_, WantedPdu::Shot(_))) => &mut self.shots,
            None => &mut self.unsound,
        } += 1;
        decoded.map(|(entity, body)| HeardPdu {
            exercise: pdu[1],
            stamp: u32::from_be_bytes([pdu[4], pdu[5], pdu[6], pdu[7]]),
            entity: entity.into(),
            body,
        })
    }
}

fn body_of(pdu: &[u8]) -> Option<(EntityId, WantedPdu)> {
    match &dis_rs::parse(pdu).ok()?.first()?.body {
        PduBody::EntityState(it) => {
            let state = HeardState::new(it, pdu[85])?;
            Some((it.entity_id, WantedPdu::State(Box::new(state))))
        }
        PduBody::Fire(it) => Some((it.firing_entity_id, WantedPdu::Shot(FirePdu::new(it)?))),
        _ => None,
    }
}

impl fmt::Display for PduCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} Entity State, {} Fire and {} other PDUs; {} cut off, {} unsound, {} not DIS 5 to 7",
            self.states, self.shots, self.others, self.cut_off, self.unsound, self.foreign
        )
    }
}

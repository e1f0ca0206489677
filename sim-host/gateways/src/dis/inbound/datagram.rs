//! Takes a datagram apart into PDUs.
//!
//! `dis-rs` takes no heed of a PDU's stated length in most bodies, and trusts it in others. So the
//! PDUs are divided here, and it is given only whole ones of the kinds that are wanted.

use std::fmt;

use dis_rs::model::{EntityId, PduBody};

use super::{Address, DetonationPdu, FirePdu, HeardState, StateUpdate};
use crate::dis::management::PhaseRequest;

const HEADER_BYTES: usize = 12;
const ENTITY_STATE: u8 = 1;
const FIRE: u8 = 2;
const DETONATION: u8 = 3;
const START: u8 = 13;
const STOP: u8 = 14;
const RELIABLE_START: u8 = 53;
const RELIABLE_STOP: u8 = 54;
const STATE_UPDATE: u8 = 67;

/// A PDU that says what an entity did, or what a simulator asks.
#[derive(Clone, Debug)]
pub struct HeardPdu {
    /// The exercise ID.
    pub exercise: u8,
    /// The time stamp, as it was sent.
    pub stamp: u32,
    /// The entity that moved or fired, or the simulator that asks.
    pub entity: Address,
    /// What it did.
    pub body: WantedPdu,
}

/// The kinds of PDU that are wanted.
#[derive(Clone, Debug)]
pub enum WantedPdu {
    /// An Entity State PDU.
    State(Box<HeardState>),
    /// An Entity State Update PDU.
    Update(Box<StateUpdate>),
    /// A Fire PDU.
    Shot(FirePdu),
    /// A Detonation PDU.
    Detonation(DetonationPdu),
    /// A Start/Resume or a Stop/Freeze PDU.
    Request(PhaseRequest),
}

/// What became of all that was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PduCounts {
    /// Entity State and Entity State Update PDUs.
    pub states: u64,
    /// Fire PDUs.
    pub shots: u64,
    /// Detonation PDUs.
    pub detonations: u64,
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
    /// Every whole PDU of a datagram that is of a wanted kind.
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
        let parameter_bytes =
            |count_at| 16 * pdu.get(count_at).map_or(0, |&it: &u8| usize::from(it));
        let length = match pdu[2] {
            ENTITY_STATE => 144 + parameter_bytes(19),
            STATE_UPDATE => 72 + parameter_bytes(19),
            FIRE => 96,
            DETONATION => 104 + parameter_bytes(101),
            START => 44,
            RELIABLE_START => 48,
            STOP | RELIABLE_STOP => 40,
            _ => {
                self.others += 1;
                return None;
            }
        };
        let decoded = pdu.get(..length).and_then(body_of);
        *match decoded {
            Some((_, WantedPdu::State(_) | WantedPdu::Update(_))) => &mut self.states,
            Some((_, WantedPdu::Shot(_))) => &mut self.shots,
            Some((_, WantedPdu::Detonation(_))) => &mut self.detonations,
            Some((_, WantedPdu::Request(_))) => &mut self.others,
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
    // `dis-rs` takes an appearance apart by the entity's kind, but the bits wanted are common to all.
    let appearance = |at: usize| Some(u32::from_be_bytes(*pdu.get(at..)?.first_chunk()?));
    Some(match dis_rs::parse(pdu).ok()?.into_iter().next()?.body {
        PduBody::EntityState(it) => {
            let id = it.entity_id;
            let state = HeardState::new(it, pdu[0], appearance(84)?)?;
            (id, WantedPdu::State(Box::new(state)))
        }
        PduBody::EntityStateUpdate(it) => {
            let id = it.entity_id;
            let update = StateUpdate::new(it, appearance(68)?)?;
            (id, WantedPdu::Update(Box::new(update)))
        }
        PduBody::Fire(it) => (it.firing_entity_id, WantedPdu::Shot(FirePdu::new(&it)?)),
        PduBody::Detonation(it) => {
            let detonation = DetonationPdu::new(&it)?;
            (it.source_entity_id, WantedPdu::Detonation(detonation))
        }
        other => {
            let request = PhaseRequest::new(&other)?;
            (request.from.into(), WantedPdu::Request(request))
        }
    })
}

impl fmt::Display for PduCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} Entity State, {} Fire, {} Detonation and {} other PDUs; ",
            self.states, self.shots, self.detonations, self.others
        )?;
        write!(
            f,
            "{} cut off, {} unsound, {} not DIS 5 to 7",
            self.cut_off, self.unsound, self.foreign
        )
    }
}

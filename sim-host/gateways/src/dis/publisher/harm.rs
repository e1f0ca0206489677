//! What this world has done to another simulator's entity.
//!
//! In DIS the owner of an entity works out its damage from Detonations, and only the owner may
//! send its Entity State or its Entity Damage Status. So this world's verdict goes as management:
//! an Event Report says what has happened, and a Set Data asks the owner to show it.

use dis_rs::enumerations::EventType;
use dis_rs::event_report::model::EventReport;
use dis_rs::model::{FixedDatum, PduBody};
use dis_rs::set_data::model::SetData;
use spm_recording::Pose;

use super::Publisher;
use crate::dis::inbound::Address;
use crate::dis::pdu::damage_level;
use crate::state::HEARTBEAT_TICKS;

/// Datum ids of SISO-REF-010.
const DAMAGE: u32 = 35_000;
const MOBILITY_KILL: u32 = 35_100;
const FIREPOWER_KILL: u32 = 35_200;
const HARM: u16 = Pose::DESTROYED | Pose::IMMOBILE | Pose::DISARMED;

/// An entity's id in its own simulator, and what that was last told.
#[derive(Clone, Copy)]
pub struct Owner {
    pub id: Address,
    told_harm: u16,
    told_tick: u32,
}

impl Owner {
    pub fn new(id: Address) -> Self {
        Self {
            id,
            told_harm: 0,
            told_tick: 0,
        }
    }
}

impl Publisher {
    /// Tells the owners of what has changed. Harm that lasts is set again at each heartbeat, in case a datagram was lost.
    pub fn harm(&mut self, tick: u32) -> Vec<Vec<u8>> {
        let of_each = (0..self.entities.len()).filter_map(|index| self.harm_of(index, tick));
        let bodies: Vec<_> = of_each.flatten().collect();
        bodies
            .into_iter()
            .filter_map(|body| self.encode(tick, body))
            .collect()
    }

    fn harm_of(&mut self, index: usize, tick: u32) -> Option<Vec<PduBody>> {
        let entity = &mut self.entities[index];
        let owner = entity.owner.as_mut()?;
        let harm = entity.latest.filter(|it| it.tick == tick)?.flags & HARM;
        let is_due = harm != 0 && tick.abs_diff(owner.told_tick) >= HEARTBEAT_TICKS;
        if harm == owner.told_harm && !is_due {
            return None;
        }
        let new_harm = harm & !owner.told_harm;
        (owner.told_harm, owner.told_tick) = (harm, tick);
        let (originating_id, receiving_id) = (self.options.own_id(), owner.id.into());
        let report = |event_type| {
            PduBody::EventReport(EventReport {
                originating_id,
                receiving_id,
                event_type,
                fixed_datum_records: datums(harm),
                variable_datum_records: Vec::new(),
            })
        };
        let mut bodies: Vec<_> = events(new_harm).into_iter().map(report).collect();
        bodies.push(PduBody::SetData(SetData {
            originating_id,
            receiving_id,
            request_id: self.next_request_id(),
            fixed_datum_records: datums(harm),
            variable_datum_records: Vec::new(),
        }));
        Some(bodies)
    }
}

fn events(new_harm: u16) -> Vec<EventType> {
    if new_harm & Pose::DESTROYED != 0 {
        return vec![EventType::KilledInAction_KIA_];
    }
    let kills = [
        (Pose::IMMOBILE, EventType::MobilityDisabled),
        (Pose::DISARMED, EventType::FireDisabled),
    ];
    let new = kills.into_iter().filter(|(flag, _)| new_harm & flag != 0);
    new.map(|(_, event)| event).collect()
}

fn datums(harm: u16) -> Vec<FixedDatum> {
    let values = [
        (DAMAGE, damage_level(harm)),
        (MOBILITY_KILL, (harm & Pose::IMMOBILE != 0).into()),
        (FIREPOWER_KILL, (harm & Pose::DISARMED != 0).into()),
    ];
    values
        .map(|(id, value)| FixedDatum::new(id.into(), value))
        .into()
}

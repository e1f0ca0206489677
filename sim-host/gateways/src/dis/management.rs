//! Stopping and starting, which either side may ask of the other.

use std::time::Duration;

use dis_rs::Interaction;
use dis_rs::acknowledge::model::Acknowledge;
use dis_rs::acknowledge_r::model::AcknowledgeR;
use dis_rs::enumerations::{AcknowledgeFlag, ResponseFlag, StopFreezeReason as Reason};
use dis_rs::model::PduBody;
use dis_rs::start_resume::model::StartResume;
use dis_rs::stop_freeze::model::StopFreeze;

use super::inbound::Address;
use super::{Options, pdu};

/// In an id, this stands for every site, application or entity.
const ALL: u16 = u16::MAX;
/// The bits of a frozen behaviour that stop a simulator's clock, and let it go on sending and receiving.
const SENDS_AND_RECEIVES: u8 = 0b110;

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Its clock runs.
    Running,
    /// It is stopped, and can go on.
    Paused,
    /// Its run has been ended for another that begins at an earlier moment.
    Rewound,
    /// It is over.
    Ended,
}

/// Another simulator's Start/Resume or Stop/Freeze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhaseRequest {
    /// Who asks.
    pub from: Address,
    /// For what.
    pub phase: Phase,
    /// From when, since 1970. Simulators that mean "now" often leave it at zero.
    pub at: Duration,
    to: Address,
    id: u32,
    is_reliable: bool,
}

impl PhaseRequest {
    pub(super) fn new(body: &PduBody) -> Option<Self> {
        let stop = |reason| match reason {
            Reason::Termination => Phase::Ended,
            _ => Phase::Paused,
        };
        let (phase, at, id) = match body {
            PduBody::StartResume(it) => (Phase::Running, it.real_world_time, it.request_id),
            PduBody::StartResumeR(it) => (Phase::Running, it.real_world_time, it.request_id),
            PduBody::StopFreeze(it) => (stop(it.reason), it.real_world_time, it.request_id),
            PduBody::StopFreezeR(it) => (stop(it.reason), it.real_world_time, it.request_id),
            _ => return None,
        };
        Some(Self {
            from: (*body.originator()?).into(),
            to: (*body.receiver()?).into(),
            phase,
            at: pdu::since_1970(at),
            id,
            is_reliable: matches!(body, PduBody::StartResumeR(_) | PduBody::StopFreezeR(_)),
        })
    }

    /// Whether every simulator is asked. Some leave the receiver at 0:0:0 to say so.
    pub fn is_for_all(&self) -> bool {
        matches!(self.to.0, [ALL, ALL, _] | [0, 0, 0])
    }

    /// Whether another simulator asks it of this one. A node hears its own broadcasts too.
    pub fn is_for(&self, options: &Options) -> bool {
        let ([site, application, _], own) = (self.to.0, options.address);
        let is_named =
            [own.site_id, ALL].contains(&site) && [own.application_id, ALL].contains(&application);
        (is_named || self.is_for_all()) && !options.is_own(self.from)
    }

    /// Whether it is about one entity, and not the whole simulator.
    pub fn is_for_one_entity(&self) -> bool {
        !matches!(self.to.0[2], 0 | ALL)
    }

    /// The Acknowledge that answers it. `time` is since 1970.
    pub fn answer(&self, options: &Options, time: Duration, is_able: bool) -> Option<Vec<u8>> {
        let (originating_id, receiving_id) = (options.own_id(), self.from.into());
        let acknowledge_flag = match self.phase {
            Phase::Running => AcknowledgeFlag::StartResume,
            _ => AcknowledgeFlag::StopFreeze,
        };
        let response_flag = match is_able {
            true => ResponseFlag::AbleToComply,
            false => ResponseFlag::UnableToComply,
        };
        let request_id = self.id;
        let body = match self.is_reliable {
            true => PduBody::AcknowledgeR(AcknowledgeR {
                originating_id,
                receiving_id,
                acknowledge_flag,
                response_flag,
                request_id,
            }),
            false => PduBody::Acknowledge(Acknowledge {
                originating_id,
                receiving_id,
                acknowledge_flag,
                response_flag,
                request_id,
            }),
        };
        pdu::encode(options, time, body)
    }
}

/// Tells every simulator of a phase that began at `time`.
pub fn announcement(options: &Options, phase: Phase, time: Duration, request_id: u32) -> PduBody {
    let (originating_id, receiving_id) = (options.own_id(), Address([ALL; 3]).into());
    let real_world_time = pdu::clock_time(time);
    let reason = match phase {
        Phase::Running => {
            return PduBody::StartResume(StartResume {
                originating_id,
                receiving_id,
                real_world_time,
                // The timestamps go on through a pause, so there is only one time.
                simulation_time: real_world_time,
                request_id,
            });
        }
        Phase::Paused => Reason::Recess,
        Phase::Rewound => Reason::StopForRestart,
        Phase::Ended => Reason::Termination,
    };
    PduBody::StopFreeze(StopFreeze {
        originating_id,
        receiving_id,
        real_world_time,
        reason,
        frozen_behavior: SENDS_AND_RECEIVES.into(),
        request_id,
    })
}

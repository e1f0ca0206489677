//! What tells an event from others of its kind, and ties it to those with the same origin.

use super::{EventKind, StationId, System};

/// Which shot, order, trigger or other thing an [`Event`](super::Event) comes of.
///
/// Counts start at 1, and wrap. A station's orders, requests and controls share one count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventDetail {
    /// The event was read from a form that keeps only its `cause`.
    #[default]
    Unknown,
    /// The source's shot of this number: its firing and what it did, or that it is void.
    Shot(u16),
    /// The target's strike of this number on a mine, and what that did.
    Mine(u8),
    /// The scan, counted on the battle clock, in which the source found the target.
    Scan(u16),
    /// The source's message of this number. Each kind of message has its own count.
    Message(u8),
    /// A message that nobody answered.
    Unanswered {
        /// The event that told of its sending.
        message: EventKind,
        /// Its number among those.
        count: u8,
    },
    /// The source's smoke screen of this number.
    Screen(u8),
    /// The source's silence of this number, as it begins or ends.
    Silence(u16),
    /// A node joined the run.
    Join {
        /// Its station.
        station: StationId,
        /// How often it has done so.
        count: u8,
    },
    /// An order that a station gave: that it was carried out and what it did, or that it is void.
    Order {
        /// Who gave it.
        station: StationId,
        /// Its number.
        count: u8,
    },
    /// A crew's report, call for fire, smoke or command that is void.
    Request {
        /// The crew's station.
        station: StationId,
        /// Its number.
        count: u8,
    },
    /// An asset's control of a system that is void. A void shot of a weapon that it does hold is a `Shot`.
    Control {
        /// The asset's station.
        station: StationId,
        /// Its number.
        count: u8,
    },
    /// The trigger at this position in the scenario: that it fired, and what its orders did.
    Trigger(u16),
    /// The training objective at this position in the scenario.
    Objective(u16),
    /// An asset took or handed back a system of the target. Creating or removing it counts as the mover's.
    Hold {
        /// The asset's station.
        station: StationId,
        /// The system.
        system: System,
    },
    /// A target on a range came up or went down.
    Exposure,
    /// The source's failed action of this number.
    Action(u8),
    /// A crew's command to a unit that its vehicle leads.
    Command {
        /// The place of its variant in [`Directive`](super::Directive), counted from 0.
        directive: u8,
        /// Its number.
        count: u8,
    },
    /// The source's getting in or out of this number.
    Ride(u8),
    /// The obstacle at this position in the scenario, the minefields first: that it was seen or
    /// breached, or what a fall into it did.
    Obstacle(u8),
    /// The loss of this number of the link by which an aircraft is flown, and its fall.
    LinkLoss(u8),
}

impl EventDetail {
    /// The one number that stands for it in [`Event::cause`](super::Event::cause).
    pub(crate) fn cause(self) -> u16 {
        match self {
            Self::Unknown | Self::Exposure => 0,
            Self::Shot(number)
            | Self::Scan(number)
            | Self::Silence(number)
            | Self::Trigger(number)
            | Self::Objective(number) => number,
            Self::Mine(count)
            | Self::Message(count)
            | Self::Screen(count)
            | Self::Ride(count)
            | Self::Obstacle(count)
            | Self::LinkLoss(count)
            | Self::Action(count) => count.into(),
            Self::Unanswered { message, count } => u16::from_be_bytes([message as u8, count]),
            Self::Join { station, count }
            | Self::Order { station, count }
            | Self::Request { station, count }
            | Self::Control { station, count } => u16::from_be_bytes([station.0, count]),
            Self::Command { directive, count } => u16::from_be_bytes([directive, count]),
            Self::Hold { station, system } => u16::from_be_bytes([station.0, system as u8]),
        }
    }

    /// Whether it is that of a call for fire that came to nothing.
    #[cfg(feature = "unstable")]
    pub fn is_unanswered_call(self) -> bool {
        matches!(self, Self::Unanswered { message, .. } if message == EventKind::CallForFire)
    }

    /// The detail of an event that was stored with only its `cause`, as far as that tells it.
    ///
    /// It does not for a void, nor for what an order or a mine did where no source is named.
    #[cfg(feature = "unstable")]
    pub fn recover(kind: EventKind, has_source: bool, cause: u16) -> Self {
        use EventKind as Kind;
        let [high, count] = cause.to_be_bytes();
        let station = StationId(high);
        match kind {
            Kind::Fire | Kind::Hit | Kind::Miss | Kind::SmokeShell | Kind::Flare => {
                Self::Shot(cause)
            }
            Kind::Kill | Kind::MobilityKill | Kind::FirepowerKill if has_source => {
                Self::Shot(cause)
            }
            Kind::Mine | Kind::MobilityKill | Kind::FirepowerKill => Self::Mine(count),
            Kind::Detect => Self::Scan(cause),
            Kind::Report | Kind::Signal | Kind::CallForFire | Kind::Warning | Kind::Adjust => {
                Self::Message(count)
            }
            Kind::Mount | Kind::Dismount => Self::Ride(count),
            Kind::Obstacle | Kind::Lane => Self::Obstacle(count),
            Kind::Jammed => Self::LinkLoss(count),
            Kind::Failed => Self::Action(count),
            Kind::Unanswered => match Kind::ALL.get(usize::from(high)) {
                Some(&message) => Self::Unanswered { message, count },
                None => Self::Unknown,
            },
            Kind::Command => Self::Command {
                directive: high,
                count,
            },
            Kind::Smoke => Self::Screen(count),
            Kind::Silent | Kind::Return => Self::Silence(cause),
            Kind::Gap => Self::Join { station, count },
            Kind::Order if has_source => Self::Order { station, count },
            Kind::Trigger => Self::Trigger(cause),
            Kind::Pass | Kind::Fail => Self::Objective(cause),
            Kind::Take | Kind::Release | Kind::Create | Kind::Remove => {
                match System::ALL.get(usize::from(count)) {
                    Some(&system) => Self::Hold { station, system },
                    None => Self::Unknown,
                }
            }
            Kind::Up | Kind::Down => Self::Exposure,
            _ => Self::Unknown,
        }
    }
}

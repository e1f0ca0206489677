//! What an asset is told of the presented world.

use serde::{Deserialize, Serialize};
use spm_engine::{Meters, asset};

use super::view::{EntityView, Pose, east_and_north};
use super::{Dispatch, Sight};

/// The port's form of [`asset::Stimulus`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Stimulus {
    Dispatch(Dispatch),
    Pose { tick: u32, entity: u16, pose: Pose },
    State { tick: u32, entity: u16, view: EntityView },
    StateEnd { tick: u32 },
    Seen { tick: u32, entity: u16 },
    Gone { tick: u32, entity: u16 },
    Sight { tick: u32, part: Sight },
    SightEnd { tick: u32 },
    Mounted { tick: u32, entity: u16, carrier: u16, damage: u8 },
}

impl Stimulus {
    /// The port's for the engine's, if it has one.
    pub fn of(stimulus: asset::Stimulus) -> Option<Self> {
        use asset::Stimulus as Engine;
        Some(match stimulus {
            Engine::Dispatch(dispatch) => Self::Dispatch(Dispatch::of(dispatch)?),
            Engine::Pose { tick, entity, pose } => Self::Pose {
                tick: tick.0,
                entity: entity.0,
                pose: Pose::of(pose),
            },
            Engine::State { tick, entity, view } => Self::State {
                tick: tick.0,
                entity: entity.0,
                view: EntityView::of(view)?,
            },
            Engine::StateEnd { tick } => Self::StateEnd { tick: tick.0 },
            Engine::Seen { tick, entity } => Self::Seen {
                tick: tick.0,
                entity: entity.0,
            },
            Engine::Gone { tick, entity } => Self::Gone {
                tick: tick.0,
                entity: entity.0,
            },
            Engine::Sight { tick, part } => Self::Sight {
                tick: tick.0,
                part: Sight::of(part)?,
            },
            Engine::SightEnd { tick } => Self::SightEnd { tick: tick.0 },
            Engine::Mounted {
                tick,
                entity,
                carrier,
                damage,
            } => Self::Mounted {
                tick: tick.0,
                entity: entity.0,
                carrier: carrier.0,
                damage: damage.to_bits(),
            },
            _ => return None,
        })
    }
}

/// Where the last [`Stimulus`] was. An event, a pose and a state have no field for all of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// East and north.
    pub position: [i32; 2],
    /// Over the ground there.
    pub altitude: i32,
}

impl Place {
    /// That of an event that has one, or of the pose or the state of an aircraft in flight.
    pub fn of(stimulus: asset::Stimulus) -> Option<Self> {
        use asset::Stimulus as Engine;
        use spm_engine::Dispatch::{Confirmed, Provisional};
        let aloft = |at, altitude| (altitude != Meters::ZERO).then_some((at, altitude));
        let (at, altitude) = match stimulus {
            Engine::Dispatch(Provisional(event) | Confirmed(event)) => event.place(),
            Engine::Pose { pose, .. } => aloft(pose.position, pose.altitude),
            Engine::State { view, .. } => aloft(view.position, view.altitude),
            _ => None,
        }?;
        Some(Self {
            position: east_and_north(at),
            altitude: altitude.to_bits(),
        })
    }
}

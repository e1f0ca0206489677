//! What an asset is told of the presented world.

use serde::{Deserialize, Serialize};
use spm_engine::asset;

use super::view::{EntityView, Pose};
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
            _ => return None,
        })
    }
}

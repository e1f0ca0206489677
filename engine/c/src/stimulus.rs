//! What an asset is told.

use spm_engine::asset::{Pose, Stimulus};
use spm_engine::{EntityId, Speed, Tick};

use crate::dispatch::SpmDispatch;
use crate::image::SPM_NO_ID;
use crate::place::{signed_mdeg, SpmPoint};
use crate::world::SpmEntity;

/// What a stimulus tells.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmStimulusKind {
    #[default]
    Other = 0,
    /// See `dispatch`. After an overflow, ask for the full state.
    Dispatch = 1,
    /// `entity` had `pose` at `tick`.
    Pose = 2,
    /// One of the full state: `entity` had `state` at `tick`.
    State = 3,
    /// The full state of `tick` is complete. Entities that it left out are absent.
    StateEnd = 4,
    /// The asset's sensor found `entity` at `tick`.
    Seen = 5,
    /// `entity` has no poses after `tick`: the sensor has lost it, it has mounted, or it is absent.
    Gone = 6,
    /// In place of a pose or a state: `entity` was inside `carrier` at `tick`. Of `state`, it has only
    /// `can_move`, `can_fire` and `is_destroyed`.
    Mounted = 7,
}

/// Where an entity is, and how it lies and moves.
#[derive(Default)]
#[repr(C)]
pub struct SpmPose {
    pub position: SpmPoint,
    /// That of the ground, and `altitude_mm` on top.
    pub height_mm: i32,
    pub heading_mdeg: i32,
    /// Positive with the nose up, negative with it down.
    pub pitch_mdeg: i32,
    /// Positive with the right side down, negative with it up.
    pub roll_mdeg: i32,
    /// From the hull.
    pub turret_mdeg: i32,
    /// East, north and up.
    pub velocity_mm_s: [i32; 3],
    /// How high over the ground it flies.
    pub altitude_mm: i32,
    pub reserved: [u32; 3],
}

/// Something that an asset is told. Read only the fields that its kind names.
#[derive(Default)]
#[repr(C)]
pub struct SpmStimulus {
    pub kind: SpmStimulusKind,
    pub tick: u32,
    pub entity: u16,
    pub dispatch: SpmDispatch,
    pub pose: SpmPose,
    pub state: SpmEntity,
    pub carrier: u16,
    pub reserved: [u32; 3],
}

impl From<Pose> for SpmPose {
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.position.into(),
            height_mm: (pose.height + pose.altitude).to_milli(),
            heading_mdeg: pose.heading.to_millidegrees(),
            pitch_mdeg: signed_mdeg(pose.pitch),
            roll_mdeg: signed_mdeg(pose.roll),
            turret_mdeg: pose.turret.to_millidegrees(),
            velocity_mm_s: pose.velocity.map(Speed::to_milli),
            altitude_mm: pose.altitude.to_milli(),
            reserved: [0; 3],
        }
    }
}

impl From<Stimulus> for SpmStimulus {
    fn from(stimulus: Stimulus) -> Self {
        use SpmStimulusKind as Kind;
        let about = |kind, Tick(tick), EntityId(entity)| Self {
            kind,
            tick,
            entity,
            ..Self::default()
        };
        match stimulus {
            Stimulus::Dispatch(dispatch) => Self {
                kind: Kind::Dispatch,
                dispatch: dispatch.into(),
                ..Self::default()
            },
            Stimulus::Pose { tick, entity, pose } => Self {
                pose: pose.into(),
                ..about(Kind::Pose, tick, entity)
            },
            Stimulus::State { tick, entity, view } => Self {
                state: view.into(),
                ..about(Kind::State, tick, entity)
            },
            Stimulus::StateEnd { tick } => about(Kind::StateEnd, tick, EntityId(SPM_NO_ID)),
            Stimulus::Seen { tick, entity } => about(Kind::Seen, tick, entity),
            Stimulus::Gone { tick, entity } => about(Kind::Gone, tick, entity),
            Stimulus::Mounted {
                tick,
                entity,
                carrier,
                damage,
            } => Self {
                carrier: carrier.0,
                state: SpmEntity {
                    can_move: damage.can_move(),
                    can_fire: damage.can_fire(),
                    is_destroyed: damage.is_destroyed(),
                    ..SpmEntity::default()
                },
                ..about(Kind::Mounted, tick, entity)
            },
            _ => Self::default(),
        }
    }
}

//! The world that the crew sees.

use spm_engine::{EntityId, EntityView, Side};

use crate::node::SpmNode;
use crate::place::SpmPoint;
use crate::pointer::{put, shared};
use crate::result::{run, SpmResult};

/// Whom an entity fights for.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmSide {
    #[default]
    Blue = 0,
    Red = 1,
    Neutral = 2,
}

impl From<Side> for SpmSide {
    fn from(side: Side) -> Self {
        match side {
            Side::Blue => Self::Blue,
            Side::Red => Self::Red,
            Side::Neutral => Self::Neutral,
        }
    }
}

/// The truth about one entity.
#[derive(Default)]
#[repr(C)]
pub struct SpmEntity {
    pub position: SpmPoint,
    pub heading_mdeg: i32,
    /// From the hull.
    pub turret_mdeg: i32,
    /// Negative in reverse.
    pub speed_mm_s: i32,
    pub side: SpmSide,
    pub can_move: bool,
    pub can_fire: bool,
    pub is_destroyed: bool,
    /// Whether it is a clone whose node is silent.
    pub is_silent: bool,
    /// Whether it is a clone that has left the map.
    pub is_off_map: bool,
    /// How high over the ground it flies.
    pub altitude_mm: i32,
    pub reserved: [u32; 3],
}

impl From<EntityView> for SpmEntity {
    fn from(view: EntityView) -> Self {
        Self {
            position: view.position.into(),
            heading_mdeg: view.heading.to_millidegrees(),
            turret_mdeg: view.turret.to_millidegrees(),
            speed_mm_s: view.speed.to_milli(),
            side: view.side.into(),
            can_move: view.damage.can_move(),
            can_fire: view.damage.can_fire(),
            is_destroyed: view.is_destroyed(),
            is_silent: view.is_silent,
            is_off_map: view.is_off_map,
            altitude_mm: view.altitude.to_milli(),
            reserved: [0; 3],
        }
    }
}

/// An entity as the crew sees it, or `SPM_RESULT_NOTHING` if it is absent or inside a carrier,
/// or nothing is shown yet.
#[no_mangle]
pub unsafe extern "C" fn spm_node_entity(
    node: *const SpmNode,
    id: u16,
    entity: *mut SpmEntity,
) -> SpmResult {
    run(|| {
        // A program that knows nothing of carriers would draw a mounted team in the open.
        let view = presented(shared(node)?, id).filter(|it| it.carrier.is_none());
        put(entity, view.ok_or(SpmResult::Nothing)?.into())
    })
}

/// The entity that a team is inside, or `SPM_RESULT_NOTHING` if it is in none.
#[no_mangle]
pub unsafe extern "C" fn spm_node_carrier(
    node: *const SpmNode,
    id: u16,
    carrier: *mut u16,
) -> SpmResult {
    run(|| {
        let found = presented(shared(node)?, id).and_then(|it| it.carrier);
        put(carrier, found.ok_or(SpmResult::Nothing)?.0)
    })
}

fn presented(node: &SpmNode, id: u16) -> Option<EntityView> {
    node.0.presented()?.entity(EntityId(id))
}

/// The rounds that an entity has left for a weapon, or `SPM_RESULT_NOTHING` if nothing is shown yet.
#[no_mangle]
pub unsafe extern "C" fn spm_node_rounds(
    node: *const SpmNode,
    id: u16,
    weapon: u8,
    rounds: *mut u16,
) -> SpmResult {
    run(|| {
        let world = shared(node)?.0.presented().ok_or(SpmResult::Nothing)?;
        world.entity(EntityId(id)).ok_or(SpmResult::Nothing)?;
        put(rounds, world.rounds(EntityId(id), weapon))
    })
}

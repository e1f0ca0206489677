//! Obeying the crew of a live vehicle.
//!
//! It is thought of after the behaviour and before the drills. So the leader says where to drive, the
//! behaviour what to fire at and report, and a drill can still take the wheel.

use super::{Goal, RoughPlace, Thinker};
use crate::math::{Angle, Vec2};
use crate::model::EntityId;

/// What the live vehicle that leads a platform wants of it.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// Where the vehicle is.
    pub position: Vec2,
    /// Where to drive.
    pub goal: Goal,
    /// What to fire at before anything else.
    pub target: Option<EntityId>,
    /// Where to point the turret while there is no threat.
    pub arc: RoughPlace,
    /// The way to keep the front, so as to reverse with the vehicle or into a berth.
    pub front: Option<Angle>,
    /// Whether it must keep up with a vehicle that is driving on, which it could not in reverse.
    pub is_advancing: bool,
}

impl Thinker<'_> {
    pub(super) fn obey(&mut self, lead: &Lead) {
        // What the behaviour wanted of the mover has come to nothing because it is not asked.
        self.decision.failure.take_if(|cause| cause.is_of_moving());
        self.decision.intent.goal = Goal::Halt;
        if lead.goal != Goal::Halt
            && let Err(cause) = self.drive(lead.goal)
        {
            self.decision.failure = Some(cause);
        }
        if let Some(target) = lead.target {
            self.turn_on(target);
        }
        self.decision.watch.get_or_insert(lead.arc);
    }

    /// A threat has the front of its hull, but its arc has only the turret.
    pub(super) fn face_as_led(&mut self, lead: &Lead) {
        if self.decision.notes.drill.is_none() {
            let danger = self.decision.intent.front.and(self.bearing_of_danger());
            self.decision.intent.front = danger.or(lead.front).filter(|_| !lead.is_advancing);
        }
    }

    /// Looks for `target` where it is said to be, and fires once it is in view and in reach.
    fn turn_on(&mut self, target: EntityId) {
        let Some(&held) = self.enemies().find(|it| it.entity == target) else {
            return;
        };
        if self.can_answer(&held) {
            self.decision.watch = Some(held.place);
            self.decision.intent.target = held.is_fresh().then_some(target);
        }
    }
}

//! Starting from a fix: at the head of a stream, or in a glimpse while records cannot be numbered.

use super::{Fitter, Sample, hull, turret};
use crate::image::Tolerance;
use crate::math::Speed;
use crate::model::{Action, Motion};
use crate::sync::{Agreement, Glimpse};

/// Records may wait for this many cycles, of at least this many ticks, before motion is left out.
const MAX_QUEUE_CYCLES: u32 = 3;
const MIN_QUEUE_TICKS: u32 = 30;
/// A shot holds motion back for a tick. Only a clock that has gone back does so for this many.
const LONG_HOLD_TICKS: u32 = 10;

impl Fitter<'_> {
    pub(super) fn can_number(&self, sync: &Agreement<'_>) -> bool {
        // A wider tolerance thins records only so far. Past that a queue would grow until history
        // was minutes out, so motion is left out until the queue has gone.
        let cycle = sync.timing().cycle.max(MIN_QUEUE_TICKS);
        // After a full backlog, starting again at the first free place would only fill it again.
        let has_room = match self.stream {
            Some(_) => sync.unsent_ticks() <= MAX_QUEUE_CYCLES * cycle,
            None => {
                let limit = u32::from(self.image.exercise().backlog_limit);
                sync.backlog().0 <= limit / 2 && sync.unsent_ticks() <= cycle
            }
        };
        has_room
            && !sync.is_swamped()
            && sync.has_room_for_motion()
            && sync.open_stream().is_some()
            && self.floor.since(self.tick) < LONG_HOLD_TICKS
    }

    /// Has the next comparison start from a fix, since other nodes may hold another model.
    pub fn distrust_model(&mut self) {
        (self.stream, self.is_glimpsed) = (None, false);
    }

    /// Whether the presented worlds have the records, or the glimpse, that made the model.
    pub(super) fn is_followed(&self, sync: &Agreement<'_>) -> bool {
        let is_in_step = self.stream.is_some() && self.stream == sync.open_stream();
        is_in_step || (self.is_glimpsed && sync.has_own_glimpse())
    }

    /// Keeps the presented worlds following the vehicle while history cannot.
    pub(super) fn compare_with_glimpse(
        &mut self,
        sample: &Sample,
        tolerance: &Tolerance,
        sync: &mut Agreement<'_>,
    ) {
        let is_near = hull::is_near(&self.model.hull, sample, tolerance)
            && turret::is_near(&self.model, sample, tolerance);
        if self.is_followed(sync) && is_near && !self.is_long_quiet() {
            return;
        }
        let mut glimpse = Glimpse::at(self.tick);
        let (fix, is_moving) = self.fix(tolerance);
        self.add_to(&mut glimpse, fix);
        let targets = self.targets();
        if is_moving && let Some(motion) = self.search(&targets, tolerance).best() {
            self.add_to(&mut glimpse, Action::Motion(motion));
        }
        if !turret::is_near(&self.model, sample, tolerance)
            && let Some(motion) = (self.turret).best(self.image, &self.model, &targets, tolerance)
        {
            self.add_to(&mut glimpse, Action::Turret(motion));
        }
        (self.stream, self.is_glimpsed, self.last_motion) = (None, true, self.tick);
        sync.show(glimpse);
    }

    fn add_to(&mut self, glimpse: &mut Glimpse, action: Action) {
        if glimpse.add(action).is_some() {
            self.model.apply(self.image, action);
        }
    }

    /// The fix of where the vehicle is at the model's tick, and whether it is moving.
    fn fix(&self, tolerance: &Tolerance) -> (Action, bool) {
        let targets = self.targets();
        let velocity = self.search(&targets, tolerance).velocity();
        let is_moving = velocity.length() > Speed::from_milli(300).per_tick();
        let course = match is_moving {
            true => velocity.direction(),
            false => self.model.hull.heading(),
        };
        let fix = Motion::fix(targets[0].position, targets[0].heading.unwrap_or(course));
        (Action::Motion(fix), is_moving)
    }

    /// Issues a fix, and the motion from there if the vehicle is moving.
    pub(super) fn start_afresh(&mut self, tolerance: &Tolerance, sync: &mut Agreement<'_>) {
        let (fix, is_moving) = self.fix(tolerance);
        (self.stream, self.is_glimpsed) = (sync.open_stream(), false);
        self.issue(fix, sync);
        if is_moving
            && self.stream.is_some()
            && let Some(motion) = self.search(&self.targets(), tolerance).best()
        {
            self.issue(Action::Motion(motion), sync);
        }
    }
}

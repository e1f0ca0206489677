//! The systems that this node's assets decide for, and the records that keep the world in step.
//!
//! A claim is what an asset wants. Each tick it is compared with the presented world, and only a
//! difference beyond the asset's thresholds becomes a record.

use super::asset::Declined;
use super::{Node, Sample};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{Action, Control, EntityId, System, Tick};

/// A node's assets decide for at most this many systems at once.
const MAX_CLAIMS: usize = 16;
/// A platform halts when its asset has given no pose for this long.
const POSE_LIFE_TICKS: u32 = 30;
/// One system's poses or lays are at least this far apart.
const MIN_GAP_TICKS: u32 = 5;
/// They wait while this many records do for the node's slot.
const MAX_UNSENT: u32 = 3;

/// What an asset last asked of a system.
#[derive(Clone, Copy)]
pub enum Wish {
    Nothing,
    Pose(Tick, Vec2, Angle, Speed),
    Lay(Angle),
    /// The asset is done with it, but the record that says so is yet to be numbered.
    Release,
}

impl Wish {
    /// Where a wished pose has got to by `tick`.
    fn pose_at(self, tick: Tick) -> Option<(Vec2, Angle, Speed)> {
        let Self::Pose(given, position, heading, speed) = self else {
            return None;
        };
        let age = (tick.0 as i32 - given.0 as i32).clamp(-10, POSE_LIFE_TICKS as i32);
        let position = position + Vec2::polar(heading, speed.per_tick() * age);
        let is_stale = age == POSE_LIFE_TICKS as i32;
        Some((
            position,
            heading,
            if is_stale { Speed::ZERO } else { speed },
        ))
    }
}

#[derive(Clone, Copy)]
pub struct Claim {
    pub asset: u32,
    pub entity: EntityId,
    pub system: System,
    pub thresholds: (Meters, Angle),
    pub wish: Wish,
    /// The stream in which it was last taken, and when.
    taken: Option<(u32, Tick)>,
    /// The last pose or lay that was sent, and its stamp.
    sent: Option<(Tick, Control)>,
}

#[derive(Default)]
pub struct Claims {
    list: heapless::Vec<Claim, MAX_CLAIMS>,
    assets: u32,
    /// What the vehicle's own sensor last read, for while an asset has only its mover.
    crew_turret: Option<Angle>,
}

impl Claims {
    /// A number that no other asset of this node has.
    pub fn enrol(&mut self) -> u32 {
        self.assets = self.assets.wrapping_add(1);
        self.assets
    }

    /// Nothing that was sent or wished in an earlier run counts in a new one.
    pub fn begin(&mut self) {
        self.list.retain(|it| !matches!(it.wish, Wish::Release));
        for claim in &mut self.list {
            (claim.wish, claim.taken, claim.sent) = (Wish::Nothing, None, None);
        }
    }

    fn find(&self, entity: EntityId, system: System) -> Option<usize> {
        let is_it = |it: &Claim| (it.entity, it.system) == (entity, system);
        self.list.iter().position(is_it)
    }

    fn held(&self, entity: EntityId, system: System) -> Option<&Claim> {
        let claim = &self.list[self.find(entity, system)?];
        (!matches!(claim.wish, Wish::Release)).then_some(claim)
    }

    /// The claim that `asset` has on a system.
    pub fn of(
        &mut self,
        asset: u32,
        entity: EntityId,
        system: System,
    ) -> Result<&mut Claim, Declined> {
        let is_its = self
            .held(entity, system)
            .is_some_and(|it| it.asset == asset);
        let index = self.find(entity, system).filter(|_| is_its);
        Ok(&mut self.list[index.ok_or(Declined::NotTaken)?])
    }

    pub fn release_all(&mut self, asset: u32) {
        let claims = self.list.iter_mut().filter(|claim| claim.asset == asset);
        claims.for_each(|claim| claim.wish = Wish::Release);
    }
}

impl Node<'_> {
    /// Whether an asset decides for this system of the node's own vehicle, in place of its crew.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_held(&self, system: System) -> bool {
        self.own_claim(system).is_some()
    }

    fn own_claim(&self, system: System) -> Option<&Claim> {
        self.claims.held(self.vehicle()?, system)
    }

    pub(crate) fn vehicle(&self) -> Option<EntityId> {
        self.image.vehicle_of(self.station?)
    }

    pub(crate) fn is_held_elsewhere(&self, entity: EntityId, system: System) -> bool {
        let holder = self.presented().and_then(|it| it.holder(entity, system));
        holder.is_some() && holder != self.station
    }

    pub(crate) fn claim(
        &mut self,
        asset: u32,
        (entity, system): (EntityId, System),
        thresholds: (Meters, Angle),
    ) -> Result<(), Declined> {
        let is_cgf = self
            .image
            .entity(entity)
            .is_some_and(|it| it.unit.is_some());
        if !self.image.has_system(entity, system) {
            return Err(Declined::NoSuchThing);
        } else if self.station.is_none() || !is_cgf && self.vehicle() != Some(entity) {
            return Err(Declined::NotAllowed);
        } else if let Some(claim) = self.claims.held(entity, system) {
            return (claim.asset == asset).then_some(()).ok_or(Declined::Held);
        } else if self.is_held_elsewhere(entity, system) {
            return Err(Declined::Held);
        }
        if let Some(index) = self.claims.find(entity, system) {
            self.claims.list.remove(index);
        }
        let claim = Claim {
            asset,
            entity,
            system,
            thresholds,
            wish: Wish::Nothing,
            taken: None,
            sent: None,
        };
        self.claims.list.push(claim).or(Err(Declined::TooMany))
    }

    /// The crew's sample with an asset's turret, or `None` while an asset moves the vehicle.
    pub(super) fn yield_sample(&mut self, sample: Sample) -> Option<Sample> {
        self.claims.crew_turret = sample.turret;
        (!self.is_held(System::Mover)).then(|| self.with_lay(sample))
    }

    /// The sample that an asset's pose of the node's own vehicle gives at `tick`.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn posed_sample(&self, tick: Tick) -> Option<Sample> {
        let (position, heading, _) = self.own_claim(System::Mover)?.wish.pose_at(tick)?;
        Some(self.with_lay(Sample {
            position: self.image.terrain().clamp(position),
            heading: Some(heading),
            turret: self.claims.crew_turret,
        }))
    }

    fn with_lay(&self, sample: Sample) -> Sample {
        let Some(Wish::Lay(bearing)) = self.own_claim(System::Weapon).map(|it| it.wish) else {
            return sample;
        };
        let shown = || Some(self.presented()?.entity(self.vehicle()?)?.heading);
        let turret = sample.heading.or_else(shown).map(|hull| bearing - hull);
        Sample { turret, ..sample }
    }

    /// Issues what the claims need at `tick`. What is refused now is tried again at the next.
    pub(crate) fn reconcile(&mut self, tick: Tick) {
        for index in (0..self.claims.list.len()).rev() {
            let mut claim = self.claims.list[index];
            if self.serve(&mut claim, tick + 1) {
                self.claims.list[index] = claim;
            } else {
                self.claims.list.remove(index);
            }
        }
    }

    /// Says whether the claim is still needed.
    fn serve(&mut self, claim: &mut Claim, stamp: Tick) -> bool {
        let stream = self.sync.open_stream();
        let taken = claim.taken.filter(|&(first, _)| Some(first) == stream);
        let (entity, system) = (claim.entity, claim.system);
        if let Wish::Release = claim.wish {
            return taken.is_some() && !self.send(stamp, entity, Control::Release(system));
        }
        if self.vehicle() == Some(entity) || self.is_held_elsewhere(entity, system) {
            return true;
        }
        // A hold lapses with its station's silence, so it is renewed as a vehicle's motion is.
        let patience = u32::from(self.image.exercise().silence_ticks) * 2 / 5;
        if taken.is_none_or(|(_, at)| stamp.since(at) >= patience) {
            if !self.send(stamp, entity, Control::Take(system)) {
                return true;
            }
            claim.taken = stream.map(|first| (first, stamp));
            claim.sent = claim.sent.filter(|_| taken.is_some());
        }
        let is_due = claim
            .sent
            .is_none_or(|(at, _)| stamp.since(at) >= MIN_GAP_TICKS);
        if is_due
            && self.sync.backlog().1 < MAX_UNSENT
            && let Some(control) = self.correction(claim, stamp)
            && self.send(stamp, entity, control)
        {
            claim.sent = Some((stamp, control));
        }
        true
    }

    /// The record that would bring the world within the claim's thresholds, if it is not.
    fn correction(&self, claim: &Claim, stamp: Tick) -> Option<Control> {
        let (distance, angle) = claim.thresholds;
        let is_near = |a: Angle, b: Angle| (a - b).magnitude() <= angle.to_bits();
        if let Wish::Lay(bearing) = claim.wish {
            let is_laid = matches!(claim.sent, Some((_, Control::Lay(it))) if is_near(it, bearing));
            return (!is_laid).then_some(Control::Lay(bearing));
        }
        let world = self
            .presented()
            .filter(|it| it.can_be_placed(claim.entity))?;
        let shown = world.entity(claim.entity)?;
        let (position, heading, _) = claim.wish.pose_at(world.tick())?;
        let is_there = (self.image.terrain().clamp(position)).is_within(shown.position, distance)
            && is_near(heading, shown.heading);
        let is_applied = claim.sent.is_none_or(|(at, _)| at <= world.tick());
        let (position, heading, speed) = claim.wish.pose_at(stamp)?;
        (is_applied && !is_there).then(|| Control::pose(position, heading, speed))
    }

    fn send(&mut self, stamp: Tick, entity: EntityId, control: Control) -> bool {
        self.number(stamp, Action::Control(entity, control)).is_ok()
    }
}

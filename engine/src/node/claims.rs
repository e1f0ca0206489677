//! The systems that this node's assets decide for, and what each has last asked of them.

use super::asset::Declined;
use super::ration::Ration;
use super::{Node, Sample};
use crate::image::Image;
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{Control, EntityId, System, Tick};

/// A node's assets decide for at most this many systems at once, besides the entities that they create.
const MAX_CLAIMS: usize = 16;
/// A platform halts when its asset has given no pose for this long.
const POSE_LIFE_TICKS: u32 = 30;
/// An entity that an asset has created has a claim on these. The mover's stands for all the others.
const OF_OUTSIDE: [System; 2] = [System::Mover, System::Weapon];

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
    pub fn pose_at(self, tick: Tick) -> Option<(Vec2, Angle, Speed)> {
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
    pub taken: Option<(u32, Tick)>,
    /// The last pose or lay that was sent, and its stamp.
    pub sent: Option<(Tick, Control)>,
    /// Whether no record has yet taken the system, or created the entity.
    pub is_new: bool,
}

pub struct Claims<'a> {
    pub(super) rows: &'a mut [Option<Claim>],
    /// The row that is served first, which goes round so that a slow radio neglects none.
    pub(super) first_row: usize,
    pub ration: Ration,
    assets: u32,
    /// What the vehicle's own sensor last read, for while an asset has only its mover.
    crew_turret: Option<Angle>,
}

impl<'a> Claims<'a> {
    fn capacity(image: &Image<'_>) -> usize {
        MAX_CLAIMS + OF_OUTSIDE.len() * image.outside_count()
    }

    pub fn memory_needed(image: &Image<'_>) -> usize {
        bytes_for::<Option<Claim>>(Self::capacity(image))
    }

    pub fn new(image: &Image<'_>, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            rows: arena.filled(Self::capacity(image), None)?,
            first_row: 0,
            ration: Ration::default(),
            assets: 0,
            crew_turret: None,
        })
    }

    /// A number that no other asset of this node has.
    pub fn enrol(&mut self) -> u32 {
        self.assets = self.assets.wrapping_add(1);
        self.assets
    }

    /// Nothing that was sent or wished in an earlier run counts in a new one.
    pub fn begin(&mut self) {
        self.ration.begin();
        for row in self.rows.iter_mut() {
            row.take_if(|claim| claim.is_released());
            if let Some(claim) = row {
                (claim.wish, claim.taken, claim.sent) = (Wish::Nothing, None, None);
            }
        }
    }

    fn find(&self, entity: EntityId, system: System) -> Option<usize> {
        let is_it = |it: &Claim| (it.entity, it.system) == (entity, system);
        (self.rows.iter()).position(|row| row.as_ref().is_some_and(is_it))
    }

    pub fn held(&self, entity: EntityId, system: System) -> Option<&Claim> {
        let claim = self.rows[self.find(entity, system)?].as_ref();
        claim.filter(|it| !it.is_released())
    }

    /// The claim that `asset` has on a system, or with `None` on any of a platform's.
    pub fn of(
        &mut self,
        asset: u32,
        entity: EntityId,
        system: Option<System>,
    ) -> Result<&mut Claim, Declined> {
        let is_it = |it: &&mut Claim| {
            (it.asset, it.entity) == (asset, entity)
                && system.is_none_or(|system| it.system == system)
                && !it.is_released()
        };
        (self.rows.iter_mut().flatten().find(is_it)).ok_or(Declined::NotTaken)
    }

    /// Gives up all that `asset` has of one platform, or with `None` of any.
    pub fn release_all(&mut self, asset: u32, entity: Option<EntityId>) {
        for claim in self.rows.iter_mut().flatten() {
            if claim.asset == asset && entity.is_none_or(|it| it == claim.entity) {
                claim.wish = Wish::Release;
            }
        }
    }
}

impl Claim {
    pub fn is_released(&self) -> bool {
        matches!(self.wish, Wish::Release)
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

    /// Has `asset` decide for a system of the node's vehicle or of a computer-generated platform.
    pub(crate) fn claim(
        &mut self,
        asset: u32,
        (entity, system): (EntityId, System),
        thresholds: (Meters, Angle),
    ) -> Result<(), Declined> {
        let spec = self.image.entity(entity);
        let is_cgf = spec.is_some_and(|it| it.unit.is_some()) && !self.image.is_outside(entity);
        let is_other = |it: &&Claim| {
            (it.entity, it.system) != (entity, system) && !self.image.is_outside(it.entity)
        };
        let is_full = self.claims.rows.iter().flatten().filter(is_other).count() >= MAX_CLAIMS;
        if !self.image.has_system(entity, system) {
            Err(Declined::NoSuchThing)
        } else if !is_cgf && self.vehicle() != Some(entity) {
            Err(Declined::NotAllowed)
        } else if is_full {
            Err(Declined::TooMany)
        } else {
            self.add_claim(asset, (entity, system), thresholds)
        }
    }

    /// Has `asset` decide for the whole of an entity of the outside pool that nobody has.
    pub(crate) fn claim_outside(
        &mut self,
        asset: u32,
        entity: EntityId,
        thresholds: (Meters, Angle),
    ) -> Result<(), Declined> {
        if !self.image.is_outside(entity) {
            return Err(Declined::NotAllowed);
        } else if self.claims.held(entity, System::Mover).is_some() {
            return Err(Declined::Held);
        }
        (OF_OUTSIDE.iter()).try_for_each(|&it| self.add_claim(asset, (entity, it), thresholds))
    }

    fn add_claim(
        &mut self,
        asset: u32,
        (entity, system): (EntityId, System),
        thresholds: (Meters, Angle),
    ) -> Result<(), Declined> {
        if self.station.is_none() {
            return Err(Declined::NotAllowed);
        } else if let Some(claim) = self.claims.held(entity, system) {
            return (claim.asset == asset).then_some(()).ok_or(Declined::Held);
        } else if self.is_held_elsewhere(entity, system) {
            return Err(Declined::Held);
        }
        let free = || self.claims.rows.iter().position(Option::is_none);
        let row = self.claims.find(entity, system).or_else(free);
        self.claims.rows[row.ok_or(Declined::TooMany)?] = Some(Claim {
            asset,
            entity,
            system,
            thresholds,
            wish: Wish::Nothing,
            taken: None,
            sent: None,
            is_new: true,
        });
        Ok(())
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
}

//! What a round does: whether it hits, and what a hit destroys.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::{Events, Purpose, World};
use crate::behaviour::Source;
use crate::image::WeaponType;
use crate::math::{Draw, Meters, Ratio, Vec2};
use crate::model::{EntityId, EventKind};

/// The harm that a platform has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Damage(u8);

impl Damage {
    const MOBILITY: u8 = 1;
    const FIREPOWER: u8 = 2;
    const CATASTROPHIC: u8 = 4;

    /// Whether it has had a catastrophic kill.
    #[inline]
    pub const fn is_destroyed(self) -> bool {
        self.0 & Self::CATASTROPHIC != 0
    }

    /// Whether it has had neither a mobility kill nor a catastrophic one.
    #[inline]
    pub const fn can_move(self) -> bool {
        self.0 & (Self::MOBILITY | Self::CATASTROPHIC) == 0
    }

    /// Whether it has had neither a firepower kill nor a catastrophic one.
    #[inline]
    pub const fn can_fire(self) -> bool {
        self.0 & (Self::FIREPOWER | Self::CATASTROPHIC) == 0
    }
}

/// One round, or one burst, at an entity that is in play.
pub(super) struct Round<'a> {
    pub source: EntityId,
    /// The source's count of shots, which keys the round's draws and names its events.
    pub number: u16,
    pub weapon: &'a WeaponType,
    pub target: EntityId,
    /// How far right of the target's centre a live gunner aimed.
    pub right: Meters,
    /// How far above it.
    pub up: Meters,
    /// The standard deviation of a computer-generated gunner's aim, as a share of the range.
    pub aim_error: Ratio,
}

impl World<'_> {
    /// Decides a round. It arrives in the tick in which it is fired.
    pub(super) fn fire(&mut self, round: &Round<'_>, events: Events<'_>) {
        let is_hit = self.is_hit(round);
        let kill = if is_hit { self.harm(round) } else { None };
        let arrival = if is_hit {
            EventKind::Hit
        } else {
            EventKind::Miss
        };
        for kind in [EventKind::Fire, arrival].into_iter().chain(kill) {
            events(self.event(kind, Some(round.source), Some(round.target), round.number));
        }
        if self.unit_of(round.target).is_some() && !self.at(round.target).damage.is_destroyed() {
            self.at_mut(round.target).mind.fired_at_s = Some(0);
            self.perceive(round.target, round.source, Source::Flash);
        }
    }

    /// Half the width and half the height that `target` shows to someone at `from`.
    pub(super) fn half_outline(&self, target: EntityId, from: Vec2) -> (Meters, Meters) {
        let (body, half) = (&self.at(target).body, Ratio::from_milli(500));
        let aspect = (body.position - from).direction() - body.heading;
        self.image
            .platform_of(target)
            .map_or_else(Default::default, |shape| {
                let width = shape.width * aspect.cos().abs() + shape.length * aspect.sin().abs();
                (width * half, shape.height * half)
            })
    }

    fn is_hit(&self, round: &Round<'_>) -> bool {
        let from = self.at(round.source).body.position;
        let range = from.distance(self.at(round.target).body.position);
        let errors = Vec2::new(range * round.weapon.dispersion, range * round.aim_error);
        let spread = errors.length();
        let stray =
            |purpose| spread * normal(self.draw(round.source, purpose, round.number.into()));
        let (half_width, half_height) = self.half_outline(round.target, from);
        range <= round.weapon.range
            && (round.right + stray(Purpose::Deflection)).abs() <= half_width
            && (round.up + stray(Purpose::Elevation)).abs() <= half_height
    }

    /// Draws a hit's effect, and gives the kind of kill if it is a new one.
    fn harm(&mut self, round: &Round<'_>) -> Option<EventKind> {
        let effect = round
            .weapon
            .effect_on(self.image.platform_of(round.target)?.armour);
        let draw = self.draw(round.source, Purpose::Effect, round.number.into());
        let (flag, kind) = if draw.chance(effect.catastrophic) {
            (Damage::CATASTROPHIC, EventKind::Kill)
        } else if draw.chance(effect.catastrophic + effect.mobility) {
            (Damage::MOBILITY, EventKind::MobilityKill)
        } else if draw.chance(effect.harm()) {
            (Damage::FIREPOWER, EventKind::FirepowerKill)
        } else {
            return None;
        };
        let entity = self.at_mut(round.target);
        if entity.damage.0 & (flag | Damage::CATASTROPHIC) != 0 {
            return None;
        }
        entity.damage.0 |= flag;
        self.disable(round.target);
        Some(kind)
    }

    /// Gives `id` a catastrophic kill, with no event.
    pub(super) fn destroy(&mut self, id: EntityId) {
        self.at_mut(id).damage.0 |= Damage::CATASTROPHIC;
        self.disable(id);
    }

    /// Repairs and rearms `id`, with no event. The caller wakes its thinker and sensors.
    pub(super) fn revive(&mut self, id: EntityId) {
        let entity = self.at_mut(id);
        entity.damage = Damage::default();
        entity.systems = Default::default();
        let rounds = self.state.rounds.of_mut(id).iter_mut();
        for (left, weapon) in rounds.zip(self.image.weapons_of(id)) {
            *left = weapon.rounds;
        }
        self.review_leader(id);
    }

    /// Stops what damage has broken. A clone is left alone, since its real vehicle keeps rolling.
    fn disable(&mut self, id: EntityId) {
        if self.review_leader(id).is_none() {
            return;
        }
        let entity = self.at_mut(id);
        if !entity.damage.can_move() {
            entity.body.stop();
        }
        if entity.damage.is_destroyed() {
            entity.body.lay = Some(entity.body.turret);
            entity.mind = Default::default();
        }
    }
}

/// A number with mean 0 and standard deviation 1, near enough normal: the sum of four bytes.
fn normal(draw: Draw) -> Ratio {
    let sum: i32 = draw.word().to_le_bytes().map(i32::from).iter().sum();
    // The sum's mean is 510 and its standard deviation 147.8, which goes 443 times into 65,536.
    Ratio::from_bits((sum - 510) * 443)
}

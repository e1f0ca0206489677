//! What a hit destroys, and what being under fire does to a crew.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Armour, Effect};
use crate::math::{Draw, Ratio};
use crate::model::{EntityId, EventDetail, EventKind};
use crate::world::systems::Age;
use crate::world::{Events, World};

/// The harm that a platform has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Damage(u8);

impl Damage {
    const MOBILITY: u8 = 1;
    const FIREPOWER: u8 = 2;
    const CATASTROPHIC: u8 = 4;

    /// The sum of 1 for a mobility kill, 2 for a firepower kill and 4 for a catastrophic one.
    pub const fn to_bits(self) -> u8 {
        self.0
    }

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

/// A round, a shell or a mine that has reached a platform in play.
pub(in crate::world) struct Blow {
    /// Who fired it. Nobody fires a mine.
    pub source: Option<EntityId>,
    pub target: EntityId,
    /// Names its events.
    pub detail: EventDetail,
    /// What it does to each armour.
    pub effects: [Effect; 3],
    /// Multiplies the chances in `effects`.
    pub strength: Ratio,
    pub draw: Draw,
}

impl World<'_> {
    /// Draws a blow's effect, and reports it if it is a new kill.
    pub(in crate::world) fn strike(&mut self, blow: &Blow, events: Events<'_>) -> Option<()> {
        if self.fell(blow, events) {
            return Some(());
        }
        let effect = blow.effects[self.image.platform_of(blow.target)?.armour as usize];
        self.at_mut(blow.target).systems.hit = Age::NOW;
        // A strong blow makes harm certain, and still keeps the outcomes in proportion.
        let strength = blow.strength.min(Ratio::ONE.ratio_to(effect.harm()));
        let is_within = |chance: Ratio| blow.draw.chance(chance * strength);
        let (flag, kind) = if is_within(effect.catastrophic) {
            (Damage::CATASTROPHIC, EventKind::Kill)
        } else if is_within(effect.catastrophic + effect.mobility) {
            (Damage::MOBILITY, EventKind::MobilityKill)
        } else if is_within(effect.harm()) {
            (Damage::FIREPOWER, EventKind::FirepowerKill)
        } else {
            return None;
        };
        let entity = self.at_mut(blow.target);
        if entity.damage.0 & (flag | Damage::CATASTROPHIC) != 0 {
            return None;
        }
        entity.damage.0 |= flag;
        self.disable(blow.target);
        let event = self.event(kind, blow.source, Some(blow.target), blow.detail);
        events(event);
        if kind == EventKind::Kill {
            self.kill_passengers(event, events);
        }
        Some(())
    }

    /// Tells a computer-generated crew that it is under fire, and keeps its head down for a time.
    /// Says whether there was one to tell.
    pub(in crate::world) fn alarm(&mut self, id: EntityId, suppression_s: u8) -> bool {
        if self.unit_of(id).is_none() || self.at(id).damage.is_destroyed() {
            return false;
        }
        let time_s = match self.image.platform_of(id).map(|platform| platform.armour) {
            Some(Armour::Soft) => suppression_s,
            Some(Armour::Light) => suppression_s / 2,
            _ => suppression_s / 4,
        };
        let entity = self.at_mut(id);
        entity.mind.fired_at = Age::NOW;
        entity.systems.suppressed_s = entity.systems.suppressed_s.max(time_s);
        true
    }

    /// Gives `id` a catastrophic kill, with no event.
    pub(in crate::world) fn destroy(&mut self, id: EntityId) {
        self.at_mut(id).damage.0 |= Damage::CATASTROPHIC;
        self.disable(id);
    }

    /// Repairs and rearms `id`, with no event. The caller wakes its thinker and sensors.
    pub(in crate::world) fn revive(&mut self, id: EntityId) {
        self.at_mut(id).damage = Damage::default();
        self.restore_systems(id);
        let rounds = self.state.rounds.of_mut(id).iter_mut();
        for (left, weapon) in rounds.zip(self.image.weapons_of(id)) {
            *left = weapon.rounds;
        }
        self.review_leader(id);
    }

    /// Stops what damage has broken. A clone that follows its vehicle is left alone: that rolls on.
    fn disable(&mut self, id: EntityId) {
        self.review_leader(id);
        if self.unit_row(id).is_none() {
            return;
        }
        // An aircraft goes on until it meets the ground.
        let is_on_ground = self.altitude_of(id).is_none();
        let entity = self.at_mut(id);
        if !entity.damage.can_move() && is_on_ground {
            entity.body.stop();
        }
        if entity.damage.is_destroyed() {
            entity.body.lay = Some(entity.body.turret);
            self.clear_mind(id);
        }
    }
}

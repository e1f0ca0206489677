//! Weapons, and the tables of what their rounds do.

use serde::{Deserialize, Serialize};

use super::Armour;
use crate::math::{Angle, Meters, Ratio, Speed};
use crate::model::{Shell, TICKS_PER_SECOND, Tick};

/// A weapon. A burst counts as one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponType {
    /// It hits nothing nearer.
    pub least_range: Meters,
    /// It hits nothing further away.
    pub range: Meters,
    /// The standard deviation of its rounds about the gun line, as a share of the range.
    pub dispersion: Ratio,
    /// The same for a computer-generated gunner's aim, when both platforms stand still.
    pub aim_error: Ratio,
    /// Its rounds' mean speed over the ground. With none they arrive at once.
    pub speed: Option<Speed>,
    /// Whether a round misses unless the gunner can follow the target until it arrives.
    pub is_guided: bool,
    /// From one round to the next, for a computer-generated gunner and for a crew's trigger.
    pub reload_ticks: u16,
    /// The rounds carried at the start.
    pub rounds: u16,
    /// How long a round suppresses a soft target.
    pub suppression_s: u8,
    /// Multiplies the chance of a hit.
    pub hit_by_range: RangeTable,
    /// The same when the firer moves.
    pub hit_firer_moving: Ratio,
    /// The same when the target moves.
    pub hit_target_moving: Ratio,
    /// Multiplies the chances of a hit's outcomes.
    pub kill_by_range: RangeTable,
    /// The same for a hit on the front, a side and the rear.
    pub kill_by_aspect: [Ratio; 3],
    /// What a hit does, for each [`Armour`].
    pub effects: [Effect; 3],
    /// How it fires on call, if it does. It then does not fire directly.
    pub indirect: Option<IndirectFire>,
    /// The lowest and the highest that it fires directly, from the horizontal.
    pub elevation: [Angle; 2],
    /// What it can be fired at.
    pub engages: Engages,
}

/// What a weapon can be fired at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Engages {
    /// Whatever does not fly.
    Ground,
    /// Aircraft.
    Air,
    /// Both.
    Both,
}

impl Engages {
    /// Whether a target that flies, or one that does not, is among them.
    pub const fn includes(self, flies: bool) -> bool {
        matches!(
            (self, flies),
            (Self::Both, _) | (Self::Air, true) | (Self::Ground, false)
        )
    }
}

impl WeaponType {
    /// What a hit does to `armour`.
    pub fn effect_on(&self, armour: Armour) -> &Effect {
        &self.effects[armour as usize]
    }

    /// How much longer it is being reloaded at `now`, after a shot at `last_shot`.
    pub fn loading_ticks(&self, last_shot: Option<Tick>, now: Tick) -> u16 {
        // A shot that is well in the future is from before the clock was put back.
        let last_shot = last_shot.filter(|&it| it.since(now) <= TICKS_PER_SECOND);
        let waited_ticks = last_shot.map_or(u32::MAX, |it| now.since(it));
        u32::from(self.reload_ticks).saturating_sub(waited_ticks) as u16
    }

    /// Whether it can be laid at this angle above the horizontal.
    pub fn can_be_laid_at(&self, elevation: Angle) -> bool {
        (self.elevation[0].signed()..=self.elevation[1].signed()).contains(&elevation.signed())
    }

    /// Whether it can hit something that far away.
    pub fn reaches(&self, range: Meters) -> bool {
        (self.least_range..=self.range).contains(&range)
    }
}

/// How a gun or a mortar answers a call for fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IndirectFire {
    /// What it fires.
    pub shell: Shell,
    /// A shell's effects fall to nothing at this distance, and it suppresses twice as far. Its
    /// smoke or its light reaches so far.
    pub radius: Meters,
    /// The rounds that it fires for one call.
    pub salvo: u8,
    /// From the call's arrival to the first of them.
    pub response_s: u8,
    /// How long a shell's smoke or light lasts.
    pub duration_s: u8,
    /// The length of the screen that its unit lays for one mission, if it has the rounds.
    pub screen_m: u16,
    /// The standard deviation of an error that all rounds of its unit share, as a share of the range.
    pub map_error: Ratio,
}

/// Factors at even steps from no range to a weapon's full range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RangeTable {
    /// The factors, of which the first `steps + 1` count.
    pub factors: [Ratio; Self::CAPACITY],
    /// How many steps lie between them.
    pub steps: u8,
}

impl RangeTable {
    /// The most factors.
    pub const CAPACITY: usize = 6;

    /// The factor at this share of the full range, interpolated.
    pub fn at(&self, share: Ratio) -> Ratio {
        let position = share.clamp(Ratio::ZERO, Ratio::ONE) * i32::from(self.steps);
        let step = position.to_bits() >> Ratio::FRACTION_BITS;
        let factor = |step: i32| self.factors[(step as usize).min(Self::CAPACITY - 1)];
        factor(step) + (factor(step + 1) - factor(step)) * (position - Ratio::from_int(step))
    }
}

/// The chances of a hit's outcomes, which exclude each other. What is left over does no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// The target is destroyed.
    pub catastrophic: Ratio,
    /// It cannot move.
    pub mobility: Ratio,
    /// It cannot fire.
    pub firepower: Ratio,
}

impl Effect {
    /// The chance of any harm.
    pub fn harm(&self) -> Ratio {
        self.catastrophic + self.mobility + self.firepower
    }
}

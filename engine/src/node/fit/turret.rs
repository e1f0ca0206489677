//! Finds the turret's behaviour parameters that stay nearest to its real motion.

use super::history::{GUESS_TICKS, Sample};
use super::sweep::Sweep;
use crate::image::{Image, Tolerance};
use crate::math::{Angle, divide};
use crate::model::{Action, Slew, Tick, TurretMotion};
use crate::world::track::{Model, RATE_BITS, Steps};

/// Where the real turret points: from north if `stabilised`, else from the hull.
fn real_angle(sample: &Sample, model: &Model, stabilised: bool) -> Option<Angle> {
    let heading = sample.heading.unwrap_or(model.hull.heading());
    Some(if stabilised {
        sample.turret? + heading
    } else {
        sample.turret?
    })
}

/// Whether the model's turret is within `tolerance` of a sample.
pub fn is_near(model: &Model, sample: &Sample, tolerance: &Tolerance) -> bool {
    let stabilised = model.turret.stabilised;
    let own = model.turret.angle(stabilised, model.hull.heading());
    real_angle(sample, model, stabilised)
        .is_none_or(|real| (real - own).magnitude() <= tolerance.turret.to_bits())
}

/// Watches the real turret, and finds its behaviour.
#[derive(Default)]
pub struct TurretWatcher {
    /// From the hull, and from north.
    sweeps: [Sweep; 2],
    tick: Tick,
}

impl TurretWatcher {
    /// Takes the sample of each tick in turn.
    pub fn observe(&mut self, image: &Image<'_>, model: &Model, tick: Tick, sample: &Sample) {
        self.tick = tick;
        for (sweep, stabilised) in self.sweeps.iter_mut().zip([false, true]) {
            if let Some(angle) = real_angle(sample, model, stabilised) {
                sweep.observe(tick, angle, image.exercise().tolerance.turret);
            }
        }
    }

    /// The motion for `targets`, which start at the tick last observed.
    pub fn best(
        &self,
        image: &Image<'_>,
        model: &Model,
        targets: &[Sample],
        tolerance: &Tolerance,
    ) -> Option<TurretMotion> {
        // The guess knows nothing of the sector's ends.
        let real = &targets[..targets.len().saturating_sub(GUESS_TICKS as usize).max(1)];
        // A scan costs three slews, so one that only just fits is not worth sending.
        let strict = Tolerance {
            turret: Angle::from_bits(tolerance.turret.to_bits() / 4 * 3),
            ..*tolerance
        };
        let steps = Steps(image.exercise().tolerance);
        let scan = |stabilised: bool| {
            let own = model.turret.angle(stabilised, model.hull.heading());
            let sweep = &self.sweeps[usize::from(stabilised)];
            let motion = TurretMotion::Scan(sweep.scan(self.tick, steps, stabilised, own)?);
            (lasts(image, model, motion, real, &strict) == real.len()).then_some(motion)
        };
        let modes = [model.turret.stabilised, !model.turret.stabilised];
        (modes.into_iter().find_map(scan))
            .or_else(|| best_slew(image, model, targets, tolerance).map(TurretMotion::Slew))
    }
}

/// For how many targets `motion` stays within the tolerance.
fn lasts(
    image: &Image<'_>,
    model: &Model,
    motion: TurretMotion,
    targets: &[Sample],
    tolerance: &Tolerance,
) -> usize {
    let mut model = *model;
    model.apply(image, Action::Turret(motion));
    let holds = |target: &&Sample| {
        let holds = is_near(&model, target, tolerance);
        model.step(image);
        holds
    };
    targets.iter().take_while(holds).count()
}

/// The slew that lasts longest over `targets`, which start at its stamp. Of equals, the
/// stillest, and then the one that keeps the present mode.
fn best_slew(
    image: &Image<'_>,
    model: &Model,
    targets: &[Sample],
    tolerance: &Tolerance,
) -> Option<Slew> {
    let steps = Steps(image.exercise().tolerance);
    let last = targets.len() - 1;
    let candidate = |stabilised: bool, ticks: usize| {
        let angle = |index: usize| real_angle(targets.get(index)?, model, stabilised);
        let turn = angle(0)? - model.turret.angle(stabilised, model.hull.heading());
        let swept: i64 = (0..ticks)
            .filter_map(|i| Some(i64::from((angle(i + 1)? - angle(i)?).signed())))
            .sum();
        let rate = divide(swept << RATE_BITS, ticks as i64 * i64::from(steps.slew()));
        Some(Slew {
            stabilised,
            turn: divide(turn.signed().into(), steps.turret().into()) as i16,
            rate: rate.clamp(-30_000, 30_000) as i16,
        })
    };
    let lasts = |slew| lasts(image, model, TurretMotion::Slew(slew), targets, tolerance);
    let modes = [!model.turret.stabilised, model.turret.stabilised];
    let spans = [0, last, last / 2, last / 4, last.min(2)];
    let candidates = modes
        .into_iter()
        .flat_map(|mode| spans.map(|ticks| candidate(mode, ticks)))
        .flatten();
    candidates.max_by_key(|&slew| (lasts(slew), -slew.rate.abs()))
}

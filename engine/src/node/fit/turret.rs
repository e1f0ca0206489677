//! Finds the turret's behaviour parameters that stay nearest to its real motion.

use super::history::Sample;
use crate::image::{Image, Tolerance};
use crate::math::{Angle, divide};
use crate::model::{Action, TurretMotion};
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

/// The motion that lasts longest over `targets`, which start at its stamp. Of equals, the
/// stillest, and then the one that keeps the present mode.
pub fn best(
    image: &Image<'_>,
    model: &Model,
    targets: &[Sample],
    tolerance: &Tolerance,
) -> Option<TurretMotion> {
    let steps = Steps(image.exercise().tolerance);
    let last = targets.len() - 1;
    let candidate = |stabilised: bool, ticks: usize| {
        let angle = |index: usize| real_angle(targets.get(index)?, model, stabilised);
        let turn = angle(0)? - model.turret.angle(stabilised, model.hull.heading());
        let swept: i64 = (0..ticks)
            .filter_map(|i| Some(i64::from((angle(i + 1)? - angle(i)?).signed())))
            .sum();
        let rate = divide(swept << RATE_BITS, ticks as i64 * i64::from(steps.slew()));
        Some(TurretMotion {
            stabilised,
            turn: divide(turn.signed().into(), steps.turret().into()) as i16,
            rate: rate.clamp(-30_000, 30_000) as i16,
        })
    };
    let lasts = |motion: TurretMotion| {
        let mut model = *model;
        model.apply(image, Action::Turret(motion));
        let holds = |target: &&Sample| {
            let holds = is_near(&model, target, tolerance);
            model.step(image);
            holds
        };
        targets.iter().take_while(holds).count()
    };
    let modes = [!model.turret.stabilised, model.turret.stabilised];
    let spans = [0, last, last / 2, last / 4, last.min(2)];
    let candidates = modes
        .into_iter()
        .flat_map(|mode| spans.map(|ticks| candidate(mode, ticks)))
        .flatten();
    candidates.max_by_key(|&motion| (lasts(motion), -motion.rate.abs()))
}

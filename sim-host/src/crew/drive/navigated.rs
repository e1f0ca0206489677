//! A receiver's logged fixes, through the navigation that a vehicle uses.

use spm_base::places::Reading;
use spm_edge::gnss::Fix;
use spm_edge::navigation::{Anchor, Doubt, Filter};
use spm_geo::Plane;

use super::log::{Flaws, Moment};

/// A fix, and the true heading that goes with it.
pub type Logged = Moment<(Fix, Option<f64>)>;

/// Where the vehicle was at each fix that is to be believed.
pub fn navigated(fixes: Vec<Logged>, flaws: &mut Flaws) -> Vec<Moment<Reading>> {
    // The first fix is the likeliest to be far out.
    let Some(middle) = fixes.get(fixes.len() / 2) else {
        return Vec::new();
    };
    let anchor = Anchor {
        plane: Plane::new(middle.value.0.place),
        point: [0.0; 2],
    };
    let (mut filter, mut samples) = (Filter::default(), Vec::new());
    for Moment {
        line,
        t_s,
        value: (fix, bearing_deg),
    } in fixes
    {
        let measurement = anchor.lay(&fix);
        match filter.take(measurement) {
            Err(Doubt::Poor) => flaws.count("fixes with a high HDOP, left out", line),
            Err(Doubt::Wild) => {
                flaws.count("fixes that no vehicle could have reached, left out", line)
            }
            Ok(estimate) => {
                let held = estimate
                    .heading_deg
                    .map(|it| it - anchor.north_deg_at(fix.place));
                let bearing_deg = bearing_deg.or(held);
                let moved = Some(estimate.position).filter(|&it| it != measurement.position);
                let place = moved
                    .and_then(|it| anchor.plane.to_place(it))
                    .unwrap_or(fix.place);
                let value = Reading { place, bearing_deg };
                samples.push(Moment { line, t_s, value });
            }
        }
    }
    samples
}

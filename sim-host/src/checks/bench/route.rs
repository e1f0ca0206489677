//! What a vehicle saves when the image has the road that it drives.

use miette::{Result, miette};
use serde_json::json;
use spm_base::convert::distance_m;
use spm_compiler::Overrides;

use super::case::Run;
use super::traffic::Kind;
use super::{Bench, Table};
use crate::crew::drive::Drive;

/// How far apart the route's points are.
const SPACING_M: f64 = 5.0;

pub fn table(bench: &Bench) -> Result<Table> {
    let missing = || miette!("--only route needs --route DIR");
    let [survey, drive] = bench.road.as_ref().ok_or_else(missing)?;
    let points = route(survey, drive.origin());
    let reach_m = points
        .iter()
        .flatten()
        .fold(0.0, |most, m| m.abs().max(most));
    let plain = format!(
        "duration = '{:.0}s'
         radio = 'vhf-4800'
         terrain.size = '{:.0} m'
         live = [{{ names = ['A11'], platform = 'tank', at = [0, 0] }}]\n",
        drive.duration_s().max(1.0),
        2.0 * reach_m + 2000.0
    );
    let routed = format!("{plain}routes.road = {points:?}");
    let mut rows = Vec::new();
    for (name, text) in [("no route", plain), ("the first drive as a route", routed)] {
        let run = Run::of("road", &text, &Overrides::default(), |plan| {
            plan.drives[0] = Some(drive.clone());
        })?;
        let (error_m, duration_s) = (&run.summary.error_m, run.summary.duration_s);
        let hull_bit_s = run.traffic.bits(Kind::Hull) / duration_s;
        rows.push(json!([
            name,
            run.records.len(),
            hull_bit_s,
            error_m.settled_p99
        ]));
    }
    let columns = [
        ("image", "The second drive, with", 0),
        ("records", "Records", 0),
        ("hull_bit_s", "Hull records, bit/s", 1),
        ("settled_p99_m", "Settled error, 99 %, m", 2),
    ];
    Ok(Table::new(("route", "Following a route"), &columns, rows))
}

/// Points along `survey`, counted from `origin`, which is in the frame of its file.
fn route(survey: &Drive, origin: [f64; 2]) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    for tenth in 0..=(survey.duration_s() * 10.0) as u32 {
        let (at, _) = survey.at(f64::from(tenth) / 10.0);
        let at = [0, 1].map(|axis| at[axis] + survey.origin()[axis] - origin[axis]);
        if (points.last()).is_none_or(|&last| distance_m(last, at) >= SPACING_M) {
            points.push(at);
        }
    }
    points
}

//! A real extract of OpenStreetMap: rural ground north of Bayreuth.

use std::path::Path;

use spm_base::convert::distance_m;
use spm_compiler::Overrides;
use spm_engine::image::Image;

use super::drawing::{Point, can_walk};
use super::roads::{COLUMN, drive};
use crate::rig::open;

/// Where roads cross the Roter Main, found in the file's own lines with Shapely. All are bridges.
const BRIDGES: [Point; 7] = [
    [-3820.0, 313.0],
    [-3151.0, 377.0],
    [-2684.0, -741.0],
    [-2256.0, -2364.0],
    [-1101.0, -3507.0],
    [-911.0, -2734.0],
    [-715.0, -3957.0],
];

fn image() -> &'static Image<'static> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/osm");
    let text = format!(
        "origin = '50.00955,11.543'
        duration = '15m'
        routes.r = {{ feature = 'B 85', from = 'Altenplos', to = 'Neudrossenfeld' }}
        [terrain]
        size = ['8896 m', '8320 m']
        files = ['{0}/N49E011.hgt.zip', '{0}/N50E011.hgt.zip']
        osm = '{0}/north-bayreuth.osm.gz'
        {COLUMN}",
        data.display()
    );
    open(
        spm_compiler::from_text("bayreuth", &text, &Overrides::default())
            .unwrap()
            .bytes,
    )
}

#[test]
#[ignore = "needs ../shared/data"]
fn river_is_crossed_at_each_bridge_and_nowhere_else_and_a_column_drives_over_it() {
    let (image, banks) = (image(), [[-2500.0, -2520.0], [725.0, -72.0]]);
    let can_cross_by = |open: Option<Point>| {
        let shut = || BRIDGES.into_iter().filter(|&it| Some(it) != open);
        can_walk(image, banks, |at| {
            shut().all(|it| distance_m(at, it) > 48.0)
        })
    };
    assert!(!can_cross_by(None));
    for bridge in BRIDGES {
        assert!(can_cross_by(Some(bridge)), "{bridge:?}");
    }
    let end = crate::rig::metres(
        image
            .route(spm_engine::model::RouteId(0))
            .points()
            .last()
            .unwrap(),
    );
    assert!(distance_m(end, [-2999.0, 979.0]) < 1000.0);
    assert!(drive(image, end, 700) > 0.99);
}

//! Real elevation files, against the heights that GDAL reads in them.

use std::path::{Path, PathBuf};

use spm_compiler::elevation::Wanted;
use spm_engine::EventKind;
use spm_geo::Place;

use super::{Site, grid_of, height_m};
use crate::rig::{Rig, open};

/// File, latitude, longitude, height and how far off it may be.
const SPOTS: &[(&str, f64, f64, f64, f64)] = &[
    ("N44W072.hgt", 44.5, -71.5, 315.0, 0.05),
    ("N44W072.hgt", 44.25, -71.333_333, 1485.0, 0.05),
    ("N44W072.hgt", 44.270_833, -71.303_333, 1908.0, 0.05),
    ("n44w072-part-geographic.tif", 44.5, -71.5, 315.0, 0.05),
    ("n44w072-part-utm19.tif", 44.5, -71.5, 315.0, 3.0),
    ("colorado-srtmgl3.asc", 40.15, -105.45, 2606.0, 0.05),
    ("colorado-srtmgl3.asc", 40.151_667, -105.5475, 3286.0, 0.05),
    ("n00_e006_3arc_v2.dt1", 0.25, 6.666_667, 335.0, 0.05),
    ("n00_e006_3arc_v2.dt1", 0.269_167, 6.541_667, 1979.0, 0.05),
    ("n00_e006_3arc_v2.dt1", 0.054_167, 6.563_333, -7.0, 0.05),
];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/data/terrain")
        .join(name)
}

#[test]
#[ignore = "needs ../shared/data"]
fn readers_give_the_heights_that_gdal_does() {
    for &(name, latitude_deg, longitude_deg, expected_m, within_m) in SPOTS {
        let grid = grid_of(&path(name), Wanted::All);
        let sample = grid.sample(Place::new(latitude_deg, longitude_deg).unwrap());
        let found_m = sample.weighted_m / sample.weight;
        assert!(
            (found_m - expected_m).abs() <= within_m,
            "{name}: {found_m} for {expected_m}"
        );
    }
    assert_eq!(
        grid_of(&path("n00_e006_3arc_v2.dt1"), Wanted::All).void_count(),
        4072
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn images_keep_those_heights() {
    for &(name, latitude_deg, longitude_deg, expected_m, within_m) in SPOTS {
        // The spot is between the map's posts, and one spot is near its file's west edge.
        let origin = format!(
            "{},{}",
            latitude_deg + 0.001,
            longitude_deg + if name.ends_with("asc") { 0.01 } else { 0.001 }
        );
        let terrain = format!("spacing = '8 m'\nfiles = '{}'", path(name).display());
        let image = open(Site::new().compile(&origin, &terrain).unwrap().bytes);
        let found_m = height_m(image, latitude_deg, longitude_deg);
        assert!(
            (found_m - expected_m).abs() <= within_m + 2.0,
            "{name}: {found_m} for {expected_m}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn observers_reach_their_mortar_in_the_mountains() {
    // Eight infantry teams on each ring about the mortar call once. It gives the unanswered calls.
    let unanswered = |rings_m: &[f64]| {
        let observer = |(radius_m, step): (f64, u8)| {
            let (east, north) = (f64::from(step) * std::f64::consts::FRAC_PI_4).sin_cos();
            let at = [east, north].map(|part| (part * radius_m).round());
            format!(
                "{{ name = 'O{radius_m}-{step}', side = 'blue', platform = 'infantry', behaviour = 'call', at = {at:?} }},"
            )
        };
        let places = rings_m
            .iter()
            .flat_map(|&ring| (0..8).map(move |step| (ring, step)));
        let mut rig = Rig::from_text(&format!(
            "origin = '44.27,-71.25'
            terrain = {{ size = '18 km', files = ['{}'] }}
            behaviours.call.option.do = {{ call_for_fire = [0, 1000], wait = '9m' }}
            unit = [{{ name = 'M', side = 'blue', platform = 'mortar', behaviour = 'hold', at = [0, 0] }}, {}]",
            path("N44W072.hgt").display(),
            String::from_iter(places.map(observer))
        ));
        rig.run_s(60);
        let count = |kind| rig.events.iter().filter(|it| it.kind == kind).count();
        assert_eq!(count(EventKind::CallForFire), 8 * rings_m.len());
        count(EventKind::Unanswered)
    };
    assert_eq!(unanswered(&[1500.0, 4500.0]), 0);
    assert_eq!(unanswered(&[8000.0]), 8);
    assert_eq!(unanswered(&[4000.0, 8000.0]), 0);
}

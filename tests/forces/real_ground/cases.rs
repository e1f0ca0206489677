//! Small files of kinds that release 0.1.0 misread or refused.

use spm_base::convert::{from_meters, to_vec2};
use spm_compiler::{Compiled, Overrides};
use spm_engine::image::Cover;

use super::drawing::{assert_covers, can_walk};
use super::{Site, case};
use crate::rig::{Rig, metres, open};

fn compile(name: &str) -> Compiled {
    let path = case(&format!("{name}.toml"));
    spm_compiler::load(path.to_str().unwrap(), &Overrides::default()).unwrap()
}

fn with_file(name: &str) -> Compiled {
    let files = format!("files = '{}'", case(name).display());
    Site::new().compile("45,-117", &files).unwrap()
}

#[track_caller]
fn assert_level(compiled: Compiled, expected_m: f64) {
    let image = open(compiled.bytes);
    for at in [[0.0, 0.0], [-90.0, 60.0], [400.0, -400.0]] {
        let found_m = from_meters(image.ground_height(to_vec2(at)));
        assert!((found_m - expected_m).abs() < 0.1, "{found_m} at {at:?}");
    }
}

#[test]
fn heights_in_feet_become_metres_wherever_the_file_says_so() {
    assert_level(compile("feet"), 304.8);
    assert_level(with_file("feet-in-band.tif"), 304.8);
    let site = Site::new();
    site.write("a.tif", std::fs::read(case("nad83-2011.tif")).unwrap());
    site.write(
        "a.tif.aux.xml",
        "<PAMDataset><PAMRasterBand band=\"1\"><UnitType>ft</UnitType></PAMRasterBand></PAMDataset>",
    );
    site.write(
        "a.asc",
        super::tiles::ascii([498e3, 4981e3], 1000.0, |_, _| 1000),
    );
    site.write(
        "a.prj",
        r#"PROJCS["NAD_1983_2011_UTM_Zone_11N",UNIT["Meter",1.0]],VERTCS["NAVD_1988",UNIT["Foot_US",0.3048006]]"#,
    );
    for files in ["files = 'a.tif'", "files = 'a.asc'"] {
        assert_level(site.compile("45,-117", files).unwrap(), 304.8);
    }
}

#[test]
fn masked_pixels_are_voids_that_are_filled_and_reported() {
    let others = [
        "mask-big-endian.tif",
        "mask-cloud-optimised.tif",
        "mask-beside.tif",
        "alpha.tif",
    ];
    for compiled in others.map(with_file).into_iter().chain([compile("masked")]) {
        assert!(compiled.warnings[0].contains("voids at"));
        assert_level(compiled, 1000.0);
    }
}

#[test]
fn mask_that_cannot_be_read_is_a_warning() {
    let site = Site::new();
    site.write("a.tif", std::fs::read(case("nad83-2011.tif")).unwrap());
    site.write("a.tif.msk", "no TIFF");
    let warnings = site.compile("45,-117", "files = 'a.tif'").unwrap().warnings;
    assert!(warnings[0].contains("a mask that cannot be read"));
}

#[test]
fn utm_on_a_later_datum_or_with_no_code_of_its_own_is_read() {
    assert_level(compile("nad83-2011"), 1000.0);
    assert_level(with_file("utm-spelt-out.tif"), 1000.0);
}

#[test]
fn track_beside_a_river_is_no_crossing() {
    let image = open(compile("riverside").bytes);
    assert!(!can_walk(image, [[350.0, -200.0], [350.0, 300.0]], |_| {
        true
    }));
    let mut rig = Rig::new(image, 1);
    rig.run_s(120);
    assert!(metres(rig.view("U").position)[1] < 0.0);
}

#[test]
fn unit_that_started_on_such_a_track_is_warned_of_and_not_refused() {
    let site = Site::new();
    site.write(
        "a.geojson",
        std::fs::read(case("riverside.geojson")).unwrap(),
    );
    let unit = |east_m| {
        format!(
            "geojson = 'a.geojson'\n[[unit]]\nname = 'U'\nside = 'red'\nplatform = 'tank'\nbehaviour = 'hold'\nat = [{east_m}, 28]"
        )
    };
    let warnings = site.compile("45,10", &unit(350)).unwrap().warnings;
    assert!(warnings[0].contains("`U` starts at [350, 28] in water"));
    site.assert_refused("45,10", &unit(-350), &["in water"]);
}

#[test]
fn tags_are_found_in_other_tags_in_each_of_its_forms() {
    let expected = [
        ([300.0, 0.0], Cover::Open),
        ([300.0, 333.0], Cover::Obstacle),
        ([300.0, 590.0], Cover::Water),
    ];
    let image = open(compile("ogr2ogr-other-tags").bytes);
    assert_covers(image, &expected);
    assert!(image.control().marking().contains("OpenStreetMap"));
    let text = std::fs::read_to_string(case("ogr2ogr-other-tags.geojson")).unwrap();
    for form in [
        r#""other_tags": "\"note\"=>\"a \\\"b\\\", \\\\\", \"x\"=>NULL, \"cover\"=>\"roof\",\"tunnel\" => \"yes\"""#,
        r#""OTHER_TAGS": "{\"tunnel\":\"yes\"}""#,
        r#""tags": {"tunnel": "yes"}"#,
    ] {
        let (site, old) = (Site::new(), r#""other_tags": "\"tunnel\"=>\"yes\"""#);
        assert!(text.contains(old));
        site.write("a.geojson", text.replace(old, form));
        let compiled = site.compile("44.5,-71.5", "geojson = 'a.geojson'");
        assert_covers(open(compiled.unwrap().bytes), &expected[..2]);
    }
}

#[test]
fn forked_road_is_followed_from_end_to_end_with_a_warning_that_gives_the_places() {
    let compiled = compile("forked-road");
    assert!(compiled.warnings[0].contains("from = [0, -800], to = [0, 800]"));
    let mut rig = Rig::new(open(compiled.bytes), 1);
    rig.run_s(320);
    let [east_m, north_m] = metres(rig.view("U").position);
    assert!(east_m.abs() < 2.0 && north_m > 770.0, "{east_m}, {north_m}");
}

//! Elevation files that the tests write, whose ground is a known slope.

use spm_compiler::Overrides;
use tiff::encoder::{Compression, DeflateLevel};

use super::tiles::{ascii, dted, geotiff, hgt};
use super::{Site, height_m};
use crate::rig::open;

/// Checks the ground round the origin against `slope_m` of the degrees east and north of it.
#[track_caller]
fn assert_slope(
    site: &Site,
    [north, east]: [f64; 2],
    files: &str,
    slope_m: impl Fn(f64, f64) -> f64,
) {
    let compiled = site
        .compile(&format!("{north},{east}"), &format!("files = {files}"))
        .unwrap();
    let image = open(compiled.bytes);
    for [x, y] in [
        [0.0, 0.0],
        [0.007, 0.005],
        [-0.006, 0.007],
        [-0.001, -0.007],
        [0.002, -0.003],
    ] {
        let found_m = height_m(image, north + y, (east + x + 540.0) % 360.0 - 180.0);
        assert!(
            (found_m - slope_m(x, y)).abs() < 0.2,
            "{files} at {x}, {y}: {found_m}"
        );
    }
}

#[test]
fn four_tiles_meet_across_the_equator_and_the_prime_meridian_below_sea_level() {
    let site = Site::new();
    for (name, x, y) in [
        ("N00E000", 0, 0),
        ("n00w001", 1200, 0),
        ("S01E000", 0, 1200),
        ("S01W001", 1200, 1200),
    ] {
        site.write(
            &format!("{name}.hgt"),
            hgt(|column, row| column - x + 2 * (row - y) - 50),
        );
    }
    let files = "['N00E000.hgt', 'n00w001.hgt', 'S01E000.hgt', 'S01W001.hgt']";
    assert_slope(&site, [0.0, 0.0], files, |x, y| {
        1200.0 * (x + 2.0 * y) - 50.0
    });
}

#[test]
fn narrow_dted_tiles_meet_across_the_date_line_in_the_far_south() {
    let site = Site::new();
    site.write(
        "a.dt0",
        dted("1790000E0720000S", 41, |column, row| {
            30 * (column - 40) + 7 * (row - 60)
        }),
    );
    site.write(
        "b.DT0",
        dted("1800000W0720000S", 41, |column, row| {
            30 * column + 7 * (row - 60)
        }),
    );
    assert_slope(&site, [-71.5, 180.0], "['a.dt0', 'b.DT0']", |x, y| {
        1200.0 * x + 840.0 * y
    });
}

#[test]
fn grids_that_only_abut_leave_no_seam() {
    let site = Site::new();
    site.write(
        "a.asc",
        ascii([9.96, 49.98], 0.01, |column, row| 10 * column + 20 * row),
    );
    site.write(
        "b.asc",
        ascii([10.0, 49.98], 0.01, |column, row| {
            10 * column + 20 * row + 40
        }),
    );
    assert_slope(&site, [50.0, 10.0], "['a.asc', 'b.asc']", |x, y| {
        65.0 + 1000.0 * x + 2000.0 * y
    });
}

#[test]
fn geotiff_pixels_are_areas_or_points_in_every_compression() {
    let site = Site::new();
    let deflate = Compression::Deflate(DeflateLevel::Fast);
    for (raster, compression, middle_m) in [
        (1, Compression::Uncompressed, 251.5),
        (2, Compression::Lzw, 250.0),
        (1, Compression::Packbits, 251.5),
        (2, deflate, 250.0),
    ] {
        site.write(
            "a.tif",
            geotiff(
                [4326, raster],
                [19.95, -29.95, 0.001],
                compression,
                |x, y| x + 4 * y,
            ),
        );
        assert_slope(&site, [-30.0, 20.0], "'a.tif'", |x, y| {
            middle_m + 1000.0 * x + 4000.0 * y
        });
    }
}

#[test]
fn southern_utm_lies_where_proj_puts_it() {
    // From `cs2cs EPSG:4326 EPSG:32756` for -33.9, 151.2.
    let [east_m, north_m] = [333568.94, 6247473.34];
    let site = Site::new();
    let placing = [east_m - 1500.0, north_m + 1500.0, 30.0];
    site.write(
        "a.tif",
        geotiff([32756, 2], placing, Compression::Lzw, |x, y| {
            10 * x + 20 * y
        }),
    );
    site.write(
        "a.asc",
        ascii([east_m - 2000.0, north_m - 2000.0], 1000.0, |x, y| {
            300 * x + 700 * y
        }),
    );
    site.assert_refused("-33.9,151.2", "files = 'a.asc'", &["a.asc", ".prj"]);
    site.write(
        "a.prj",
        r#"PROJCS["WGS_1984_UTM_Zone_56S",GEOGCS["GCS_WGS_1984"]]"#,
    );
    for files in ["files = 'a.tif'", "files = 'a.asc'"] {
        let image = open(site.compile("-33.9,151.2", files).unwrap().bytes);
        assert!(
            (height_m(image, -33.9, 151.2) - 1500.0).abs() < 0.2,
            "{files}"
        );
    }
}

#[test]
fn voids_are_filled_from_a_later_file_or_else_from_their_rim_and_reported() {
    let site = Site::new();
    let tile = |name, radius| {
        let height_m = |x: i16, y: i16| {
            if (x - 50).abs().max((y - 50).abs()) < radius {
                -500
            } else {
                4 * x
            }
        };
        site.write(
            name,
            geotiff([4326, 2], [19.95, 10.05, 0.001], Compression::Lzw, height_m),
        );
    };
    for (name, radius) in [("holed.tif", 3), ("whole.tif", 0), ("void.tif", 40)] {
        tile(name, radius);
    }
    let has_voids =
        |warnings: &[String]| warnings.iter().any(|warning| warning.contains("voids at"));
    let holed = site.compile("10,20", "files = 'holed.tif'").unwrap();
    assert!(has_voids(&holed.warnings));
    assert!((height_m(open(holed.bytes), 10.0, 20.001) - 204.0).abs() < 2.0);
    assert!(!has_voids(
        &site
            .compile("10,20", "files = ['holed.tif', 'whole.tif']")
            .unwrap()
            .warnings
    ));
    site.assert_refused("10,20", "files = 'void.tif'", &["only voids"]);
}

#[test]
fn ground_that_no_file_covers_and_a_missing_origin_are_refused_with_places() {
    let site = Site::new();
    site.write("a.dt0", dted("0720000W0440000N", 121, |_, _| 5));
    site.assert_refused("", "files = 'a.dt0'", &["origin = \"44.5000,-71.5000\""]);
    let extent = "a.dt0 runs from 44.0000,-72.0000 to 45.0000,-71.0000";
    site.assert_refused(
        "44,-71.5",
        "files = 'a.dt0'",
        &["no file covers", "43.99", extent],
    );
    site.assert_refused(
        "44.5,-71.5",
        "files = 'a.dt0'\nrelief = '9 m'",
        &["generated ground"],
    );
}

#[test]
fn cut_off_and_absurd_files_are_refused_with_the_cause() {
    let site = Site::new();
    let tile = dted("0000000E0000000N", 121, |_, _| 5);
    let mut damaged = tile.clone();
    damaged[3500] ^= 1;
    let tiff = |code| geotiff([code, 1], [0.0, 1.0, 0.01], Compression::Lzw, |x, y| x + y);
    let grid = ascii([0.0, 0.0], 0.2, |_, _| 77);
    let changed = |old, new| grid.replacen(old, new, 1).into_bytes();
    for (name, bytes, cause) in [
        ("N00E000.hgt", vec![0; 1000], "byte 1000"),
        ("tile.hgt", vec![], "N44W072"),
        ("a.dt1", tile[..9000].to_vec(), "cut off at byte 9000"),
        ("a.dt1", tile[..50].to_vec(), "cut off at byte 50"),
        ("a.dt1", damaged, "byte 3428"),
        ("a.tif", tiff(4326)[..900].to_vec(), "cut off"),
        ("a.tif", tiff(3857), "EPSG:3857"),
        (
            "a.asc",
            changed("NROWS 4", "NROWS 4000000000"),
            "4 by 4000000000",
        ),
        ("a.asc", changed("NROWS 4", "NROWS 5"), "16 of 20"),
        ("a.asc", changed("NROWS 4", "NROWS 3"), "line 9"),
        ("a.asc", changed("77", "7x"), "line 6: `7x`"),
        ("a.asc", changed("77", "1e9"), "row 1, column 1"),
        ("a.zip", vec![], "unpack"),
    ] {
        site.write(name, bytes);
        site.assert_refused("0.5,0.5", &format!("files = '{name}'"), &[name, cause]);
    }
}

#[test]
fn an_image_compiles_again_without_its_files() {
    let site = Site::new();
    site.write("a.dt0", dted("0000000E0000000N", 121, |x, y| 3 * x - 7 * y));
    site.write("a.geojson", super::features::map());
    let first = site
        .compile("0.5,0.5", "files = 'a.dt0'\ngeojson = 'a.geojson'")
        .unwrap();
    let slower = Overrides {
        tolerance_m: Some(2.0),
        ..Overrides::default()
    };
    let from_files =
        spm_compiler::load(site.0.path().join("site.toml").to_str().unwrap(), &slower).unwrap();
    drop(site);
    let elsewhere = Site::new();
    let image = elsewhere.write("site.spmx", &first.bytes);
    let again = spm_compiler::load(image.to_str().unwrap(), &slower).unwrap();
    assert!(again.bytes == from_files.bytes && again.bytes != first.bytes);
}

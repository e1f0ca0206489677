//! Zipped tiles, and elevation files that are judged before they are read.

use std::io::{Cursor, Write};

use spm_compiler::elevation::Wanted;
use spm_geo::Place;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::tiles::hgt;
use super::{Site, assert_survives_damage, case, grid_of, height_m};
use crate::rig::open;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn archive_gives_its_tiles_whatever_it_is_called_and_whatever_else_it_holds() {
    let site = Site::new();
    let [south, north] = [-1200, 0].map(|first| hgt(|_, row| 500 + first + row));
    let files = [
        ("__MACOSX/L32/._N44E010.hgt", &b"Mac"[..]),
        ("L32/N44E010.hgt", &south),
        ("n45e010.num", b"counts"),
        ("n45e010.HGT", &north),
    ];
    site.write("tiles (1).ZIP", zip(&files));
    let image = open(
        site.compile("45,10.5", "files = 'tiles (1).ZIP'")
            .unwrap()
            .bytes,
    );
    for (latitude_deg, expected_m) in [(44.995, 494.0), (45.005, 506.0)] {
        assert!((height_m(image, latitude_deg, 10.5) - expected_m).abs() < 0.2);
    }
}

#[test]
fn archives_that_are_wrong_or_unpack_too_far_are_refused_with_the_cause() {
    let site = Site::new();
    let long = zip(&[("N45E010.hgt", &vec![0; 3_000_000])]);
    let list = long.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    let mut lying = long.clone();
    lying[list + 24..list + 28].copy_from_slice(&2_884_802u32.to_le_bytes());
    let mut damaged = zip(&[("N45E010.hgt", &vec![0; 2_884_802])]);
    let list = damaged
        .windows(4)
        .rposition(|it| it == b"PK\x01\x02")
        .unwrap();
    damaged[list + 16] ^= 1;
    let names = Vec::from_iter((0..80).map(|it| format!("{it:060000}")));
    let many = Vec::from_iter(names.iter().map(|name| (name.as_str(), &[][..])));
    for (bytes, cause) in [
        (long[..100].to_vec(), "cut off"),
        (long, "N45E010.hgt: it ends at byte 3000000"),
        (lying, "N45E010.hgt: it is damaged"),
        (damaged, "N45E010.hgt: it is damaged"),
        (zip(&[("a.tif", b"")]), "no .hgt tile"),
        (zip(&many), "over 4 MiB"),
    ] {
        site.write("a.hgt.zip", bytes);
        site.assert_refused("45.5,10.5", "files = 'a.hgt.zip'", &["a.hgt.zip", cause]);
    }
}

#[test]
fn huge_files_are_refused_by_their_headers() {
    let site = Site::new();
    for (name, cause) in [
        ("N45E010.hgt", "no tile"),
        ("a.dt2", "`UHL`"),
        ("a.tif", "not TIFF"),
        ("a.asc", "`ncols`"),
    ] {
        site.write_zeros(name, 1 << 30);
        site.assert_refused("45.5,10.5", &format!("files = '{name}'"), &[name, cause]);
    }
}

#[test]
fn only_the_posts_under_the_map_are_kept() {
    let site = Site::new();
    let path = site.write("N45E010.hgt", hgt(|_, _| i16::MIN));
    let places = ["45.5,10.5", "45.51,10.51"].map(|it| it.parse::<Place>().unwrap());
    let kept = grid_of(&path, Wanted::Among(&places)).void_count();
    assert!((13 * 13..=20 * 20).contains(&kept), "{kept}");
    assert!(grid_of(&path, Wanted::Among(&[])).is_empty());
}

#[test]
fn ascii_grid_may_be_one_line_longer_than_is_read_at_once() {
    let site = Site::new();
    let heights = String::from_iter((0..200 * 200).map(|it| format!("{}.25\t", 1000 + it % 200)));
    let header = "ncols 200 nrows 200 xllcenter 9.9 yllcenter 44.9 cellsize 0.001";
    site.write("a.asc", format!("{header} {heights}"));
    let image = open(site.compile("45,10", "files = 'a.asc'").unwrap().bytes);
    assert!((height_m(image, 45.0, 10.0) - 1100.25).abs() < 0.1);
}

#[test]
fn no_damage_to_an_elevation_file_panics_its_reader() {
    for name in ["masked.tif", "mask-cloud-optimised.tif", "alpha.tif"] {
        assert_survives_damage(
            "45,-117",
            "files",
            name,
            &std::fs::read(case(name)).unwrap(),
        );
    }
    let grid = super::tiles::ascii([9.9, 44.9], 0.05, |x, y| 100 * x + y);
    assert_survives_damage("45,10", "files", "a.asc", grid.as_bytes());
}

#[test]
fn no_damage_to_an_archive_panics_its_reader() {
    // The tile is off the map, so it is the archive's list that is read, and quickly.
    let archive = zip(&[("N00E000.hgt", &vec![0; 2_884_802])]);
    let site = Site::new();
    super::seeded(300, (1..120usize, 0..=u8::MAX), |(from_end, byte)| {
        let mut bytes = archive.clone();
        bytes[archive.len() - from_end] = byte;
        site.write("a.zip", bytes);
        site.assert_refused("45,10", "files = 'a.zip'", &["a.zip"]);
    });
}

//! OpenStreetMap's formats, and its ways of drawing an area.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use spm_compiler::Overrides;
use spm_engine::image::Cover;

use super::drawing::{Drawing, ORIGIN, assert_covers, square};
use super::{Site, assert_survives_damage, case, seeded};
use crate::rig::open;

const VILLAGE: &str = include_str!("cases/village.osm");
const ROUTE: &str = "[routes]\nr = { feature = 'B 1', from = 'Süd & Söhne', to = [0, 500] }";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn pbf(name: &str) -> Vec<u8> {
    std::fs::read(case(name)).unwrap()
}

#[test]
fn every_format_and_every_way_of_saving_gives_one_image_with_the_credit() {
    let utf16 = format!("\u{feff}{}", VILLAGE.replace('\n', "\r\n"));
    let (nodes, rest) = VILLAGE.split_at(VILLAGE.find("<way").unwrap());
    let (head, nodes) = nodes.split_at(nodes.find("<node").unwrap());
    let bare_way = "<way id='2'><nd ref='3'/><nd ref='4'/></way>";
    let deleted =
        "<way id='-9' action='delete'><nd ref='5'/><nd ref='3'/><tag k='highway' v='track'/></way>";
    let ways_first = [
        head,
        bare_way,
        deleted,
        &rest.replace("</osm>", nodes),
        "</osm>",
    ]
    .concat();
    let with_geometry = VILLAGE.replace("<nd ref=\"4\"/>", "<nd lat='45' lon='10.02'/>");
    let mut stray_byte = VILLAGE.replace("<osm ", "<osm generator='~' ").into_bytes();
    stray_byte
        .iter_mut()
        .filter(|it| **it == b'~')
        .for_each(|it| *it = 0xe9);
    let site = Site::new();
    let compile = |(name, bytes): (&str, Vec<u8>)| {
        site.write(name, bytes);
        let compiled = site
            .compile(ORIGIN, &format!("osm = '{name}'\n{ROUTE}"))
            .unwrap();
        assert_eq!(compiled.warnings, [""; 0], "{name}");
        open(compiled.bytes)
    };
    let image = compile(("a.osm", VILLAGE.into()));
    assert!(
        image
            .control()
            .marking()
            .contains("© OpenStreetMap contributors")
    );
    assert_covers(
        image,
        &[
            ([0.0, 0.0], Cover::Road),
            ([300.0, 0.0], Cover::Water),
            ([300.0, 500.0], Cover::Forest),
            ([590.0, 550.0], Cover::Open),
        ],
    );
    for file in [
        ("a.OSM.GZ", gzip(VILLAGE.as_bytes())),
        ("a.osm.pbf", pbf("village.osm.pbf")),
        ("plain.pbf", pbf("village-plain.osm.pbf")),
        (
            "windows.osm",
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("interpreter", ways_first.into()),
        ("geometry.osm", with_geometry.into()),
        ("stray.osm", stray_byte),
    ] {
        let name = file.0;
        assert_eq!(compile(file).fingerprint(), image.fingerprint(), "{name}");
    }
}

#[test]
fn image_compiles_again_without_its_map() {
    let site = Site::new();
    site.write("a.osm", VILLAGE);
    let first = site.compile(ORIGIN, &format!("osm = 'a.osm'\n{ROUTE}"));
    drop(site);
    let same = Overrides {
        tolerance_m: Some(1.0),
        ..Overrides::default()
    };
    let first = first.unwrap().bytes;
    let again = spm_compiler::from_image(first.clone(), &same)
        .unwrap()
        .bytes;
    assert_eq!(open(again).fingerprint(), open(first).fingerprint());
}

#[test]
fn multipolygon_is_the_same_however_its_rings_are_cut_turned_and_ordered() {
    let ring = |radius_m: f64| {
        let corner = |step: i32| <[f64; 2]>::from((f64::from(step % 12) * 0.52).sin_cos());
        Vec::from_iter((0..=12).map(|step| corner(step).map(|part| part * radius_m)))
    };
    let fingerprint = |pieces: Vec<(Vec<[f64; 2]>, &str)>| {
        let mut drawing = Drawing::default();
        let members = Vec::from_iter(pieces.iter().map(|it| (drawing.way(&it.0, ""), it.1)));
        drawing.multipolygon(&members, "natural=wood");
        let image = drawing.image();
        let covers = [Cover::Forest, Cover::Open, Cover::Forest, Cover::Open];
        assert_covers(
            image,
            &[0, 1, 2, 3].map(|it| ([300.0 * it as f64, 0.0], covers[it])),
        );
        image.fingerprint()
    };
    let rings = [
        (ring(800.0), "outer"),
        (ring(450.0), "inner"),
        (ring(150.0), ""),
    ];
    let whole = fingerprint(rings.to_vec());
    let cuts = proptest::collection::vec((any::<[bool; 2]>(), any::<u8>()), 36);
    seeded(40, cuts, |cuts| {
        let mut pieces = Vec::new();
        for ((ring, role), cuts) in rings.iter().zip(cuts.chunks(12)) {
            let mut start = 0;
            for (end, &([is_cut, is_turned], order)) in (1..).zip(cuts) {
                if is_cut || end == 12 {
                    let mut piece = ring[std::mem::replace(&mut start, end)..=end].to_vec();
                    if is_turned {
                        piece.reverse();
                    }
                    pieces.push((order, (piece, *role)));
                }
            }
        }
        pieces.sort_by_key(|piece| piece.0);
        assert_eq!(
            fingerprint(pieces.into_iter().map(|it| it.1).collect()),
            whole
        );
    });
}

#[test]
fn multipolygon_with_tags_on_its_ways_keeps_its_hole_and_one_round_the_whole_map_is_painted() {
    let mut drawing = Drawing::default();
    let outer = drawing.way(&square([0.0, 0.0], 30_000.0), "landuse=forest");
    let clearing = drawing.way(&square([0.0, 0.0], 100.0), "landuse=forest");
    let lake = drawing.way(&square([500.0, 0.0], 100.0), "natural=water");
    drawing.multipolygon(
        &[(outer, "outer"), (clearing, "inner"), (lake, "inner")],
        "",
    );
    drawing.way(&square([-500.0, 0.0], 4.0), "building=house,cover=thatch");
    drawing.way(
        &[[-900.0, 500.0], [900.0, 500.0]],
        "highway=track,tracktype=grade5",
    );
    assert_covers(
        drawing.image(),
        &[
            ([0.0, 0.0], Cover::Open),
            ([500.0, 0.0], Cover::Water),
            ([-500.0, 2.0], Cover::Buildings),
            ([0.0, 500.0], Cover::Open),
            ([0.0, -900.0], Cover::Forest),
        ],
    );
}

#[test]
fn what_an_extract_has_cut_off_is_closed_or_left_out_with_a_warning() {
    let mut drawing = Drawing::default();
    let sides = [200.0, 600.0].map(|north| drawing.way(&[[-1500.0, north], [1500.0, north]], ""));
    drawing.multipolygon(
        &[(sides[0], "outer"), (sides[1], "outer"), (99, "outer")],
        "natural=wood",
    );
    drawing.way(
        &[-900.0, -500.0, 0.0, 500.0, 900.0].map(|east| [east, -500.0]),
        "highway=primary",
    );
    let (site, middle) = (Site::new(), drawing.node([0.0, -500.0], ""));
    let cut = drawing
        .xml()
        .replace(&format!("<node id='{middle}'"), "<node id='999'");
    site.write("a.osm", cut.replace("maxlat='46'", "maxlat='45.005'"));
    let compiled = site.compile(ORIGIN, "osm = 'a.osm'").unwrap();
    assert!(compiled.warnings[0].contains("reaches beyond a.osm"));
    assert!(compiled.warnings[1].contains("lacks a part of 2"));
    assert_covers(
        open(compiled.bytes),
        &[
            ([0.0, 400.0], Cover::Forest),
            ([0.0, 800.0], Cover::Open),
            ([700.0, -500.0], Cover::Road),
            ([0.0, -500.0], Cover::Open),
        ],
    );
}

/// A PBF file of one block that is not packed, and has one group.
fn pbf_of_group(group: &[u8]) -> Vec<u8> {
    let number = |value: usize| postcard::to_stdvec(&value).unwrap();
    let field = |tag: u8, bytes: &[u8]| [&[tag], &*number(bytes.len()), bytes].concat();
    let blob = field(
        0x0a,
        &[field(0x0a, &[0x0a, 0]), field(0x12, group)].concat(),
    );
    let header = [field(0x0a, b"OSMData"), vec![0x18], number(blob.len())].concat();
    [&(header.len() as u32).to_be_bytes(), &header[..], &blob].concat()
}

#[test]
fn files_that_are_wrong_or_past_a_limit_are_refused_with_the_cause() {
    let site = Site::new();
    let changed = |old, new| VILLAGE.replacen(old, new, 1).into_bytes();
    let outside = site.write("outside.txt", "primary");
    let doctype = format!(
        "<!DOCTYPE osm [<!ENTITY e SYSTEM '{}'>]><osm",
        outside.display()
    );
    let with_entity = VILLAGE.replace("<osm", &doctype).replace("primary", "&e;");
    let noise = (0..300_000u64)
        .flat_map(|it| xxhash_rust::xxh64::xxh64(&it.to_le_bytes(), 0).to_le_bytes());
    let mut huge = gzip(b"<osm>");
    huge.extend(noise.chain((2u32 << 30).to_le_bytes()));
    let remark = "<remark>runtime error: Query timed out</remark></osm>";
    let odd_member = [0x22, 11, 0x08, 1, 0x42, 1, 0, 0x4a, 1, 2, 0x52, 1, 7];
    for (name, bytes, cause) in [
        (
            "a.osm",
            VILLAGE.split("<way").next().unwrap().into(),
            "cut off at line 15",
        ),
        (
            "a.osm",
            changed("45.006", "45,006"),
            "line 5: `lat` is \"45,006\"",
        ),
        (
            "a.osm",
            changed("45.006", "450.06"),
            "line 5: 450.06,10 is not",
        ),
        ("a.osm", changed("</osm>", remark), "Query timed out"),
        ("a.osm", with_entity.into(), "line 15: `v` cannot be read"),
        ("a.osm", "<html>Too many requests</html>".into(), "<html>"),
        ("a.osm", vec![], "no <osm>"),
        ("a.osm", "<osm/>".into(), "no nodes"),
        (
            "a.osm",
            format!("<osm>{}", "<a>".repeat(99)).into(),
            "nested",
        ),
        (
            "a.osm",
            VILLAGE.replace("lat=\"4", "lat=\"3").into(),
            "34.9900,9.9850 to 35.0100",
        ),
        ("a.osm.gz", gzip(&vec![b' '; 2 << 20]), "over 1 MiB"),
        (
            "a.osm.gz",
            gzip(VILLAGE.as_bytes())[..200].into(),
            "cut off",
        ),
        ("a.osm.gz", huge, "over 1024 MiB"),
        ("a.osm.bz2", vec![], "unpack"),
        ("a.osm.pbf", VILLAGE.into(), "not OpenStreetMap's PBF"),
        ("a.osm.pbf", pbf("village.osm.pbf")[..300].into(), "cut off"),
        ("a.osm.pbf", pbf_of_group(&odd_member), "no known type"),
        (
            "a.osm.pbf",
            pbf_of_group(&[0x1a, 0].repeat(1 << 20)),
            "elements",
        ),
    ] {
        site.write(name, bytes);
        site.assert_refused(ORIGIN, &format!("osm = '{name}'"), &[name, cause]);
    }
    site.write_zeros("a.osm.pbf", 129 << 20);
    site.assert_refused(ORIGIN, "osm = 'a.osm.pbf'", &["128 MiB", "osmium extract"]);
    site.assert_refused("", "osm = 'a.osm'", &["`origin`"]);
}

#[test]
fn no_damage_to_a_map_panics_its_reader() {
    assert_survives_damage(ORIGIN, "osm", "a.osm", VILLAGE.as_bytes());
    assert_survives_damage(ORIGIN, "osm", "a.osm.pbf", &pbf("village-plain.osm.pbf"));
}

#[test]
fn too_many_cells_of_cover_are_refused_with_the_limit_before_any_file_is_read() {
    let text = "origin = '45,10'\nterrain = { size = '200 km', osm = 'absent.osm' }";
    let error = spm_compiler::from_text("a", text, &Overrides::default()).unwrap_err();
    assert!(error.to_string().contains("may have 16777216"), "{error}");
    assert!(
        error
            .help()
            .unwrap()
            .to_string()
            .contains("cover_cell = \"64 m\"")
    );
}

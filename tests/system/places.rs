//! Latitude, longitude and MGRS, in scenarios, orders and exports.

use spm_base::places::{self, mgrs};
use spm_geo::Place;

use crate::rig::Folder;

/// A place, what GeographicLib 2.1.2's `GeoConvert -m` makes of it, and what it makes of that.
const GEOGRAPHICLIB: &str = "\
44.27,-71.3 19TCK1643604434 44.270000982,-71.300000116
-33.9,151.2 56HLH3356847473 -33.899998460,151.199995263
-51.7,-57.9 21FVC3780271944 -51.699999169,-57.900006362
35.36,138.73 54STE9375215332 35.360004278,138.730004384
60.39,5.32 32VKN9723000510 60.390003050,5.320004737
55.99,5.32 31UFC4471507395 55.989996881,5.319993358
78.22,8.9 31XFG3424689694 78.219997299,8.900016619
78.22,15.65 33XWG1481383004 78.220003109,15.649998973
79,21.1 35XLH7452976321 79.000000274,21.099998170
80.1,33.5 37XCJ9458697735 80.099999361,33.500009715
-16.8,179.999 60KZG1968240149 -16.800004325,179.999001573
-16.8,-179.999 01KAB8031740149 -16.800004325,-179.999001573
0.0001,10 32NPF1128000011 0.000104028,9.999998644
-0.0001,10 32MPE1128099988 -0.000104028,9.999998644
83.9,-40 24XVU8813617033 83.900003572,-40.000020036
-79.9,100 47CNM1957629407 -79.899999862,99.999994315";

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    let (place, expected): (_, Place) = (places::parse(text).unwrap(), expected.parse().unwrap());
    let error_deg = (place.latitude_deg - expected.latitude_deg)
        .hypot(place.longitude_deg - expected.longitude_deg);
    assert!(error_deg < 1e-8, "{text} gave {place}");
}

#[test]
fn mgrs_agrees_with_geographiclib_round_the_world() {
    for line in GEOGRAPHICLIB.lines() {
        let words = Vec::from_iter(line.split(' '));
        assert_eq!(mgrs::format(words[0].parse().unwrap()).unwrap(), words[1]);
        assert_reads(words[1], words[2]);
    }
    assert_reads("19TCK", "44.687685439,-70.892924385");
    assert_reads("19t ck 1 0", "44.274724337,-71.318184570");
    assert_reads("19 T CK 164044", "44.270143822,-71.299836540");
    assert_eq!(mgrs::format("85,0".parse().unwrap()), None);
}

#[test]
fn spellings_of_a_latitude_and_longitude_agree() {
    for text in [
        "44.27, -71.30",
        "44.27 −71.3",
        "44,27; -71,3",
        "44.27n 71.3w",
        "W71.3, N44.27",
        "44°16'12\"N 71°18'W",
        "44° 16′ 12″ N, 71° 18′ 0″ W",
        "N 44 16.2 W 071 18",
        "44:16:12,-71:18",
    ] {
        assert_reads(text, "44.27,-71.3");
    }
    assert_reads("-0 30, 0 30", "-0.5,0.5");
}

#[test]
fn doubtful_places_are_refused() {
    for text in [
        "",
        "44.27",
        "44,27,-71,30",
        "44° 16'",
        "91,0",
        "0,181",
        "NaN,0",
        "inf,0",
        "-44N 71W",
        "44N 71S",
        "44 60 N 71 W",
        "44.5 10 N 71 W",
        "0030N 00010E",
        "19TCK123",
        "19T CK 123 45678",
        "61TCK",
        "19TJK11",
        "19NCR11",
        "19TCI11",
        "ZGC1234",
        "19TCK1é1",
    ] {
        assert!(places::parse(text).is_err(), "{text}");
    }
}

/// A map that lies across the antimeridian, with one vehicle at `at`.
fn fiji(at: &str) -> Folder {
    let folder = Folder::new();
    let text = format!(
        "origin = '60K ZG 19682 40149'\nterrain.size = '2 km'\nduration = '2s'\n\
         [[live]]\nnames = 'A'\nplatform = 'tank'\nat = {at}\n\
         [[unit]]\nname = 'R'\nside = 'blue'\nplatform = 'tank'\nat = [0, 500]\n\
         behaviour = 'hold'\nobjective = 'S16.797 E179.999'\n"
    );
    folder.write("fiji.toml", &text);
    folder
}

#[test]
fn place_in_a_scenario_comes_back_in_the_export() {
    let folder = fiji("'01KAB8031740149'");
    folder.spm("run fiji.toml --out run --json").json(0);
    folder
        .spm("export run/A.spmrec --what tracks --places latlon,mgrs -o t.csv --json")
        .json(0);
    let table = folder.read("t.csv");
    let rows = Vec::from_iter(table.lines());
    assert!(rows[0].ends_with(",side,state,lat_deg,lon_deg,mgrs,altitude_m"));
    assert!(rows[1].starts_with("0.0,A,212.8"), "{}", rows[1]);
    assert!(rows[1].contains(",-16.800004") && rows[1].contains(",-179.999001"));
    assert!(rows[1].ends_with(",01KAB8031740149,0.00"));
}

#[test]
fn place_off_the_map_is_refused_with_the_distance() {
    for (at, words) in [
        ("'-16.8,-179.98'", "by 121"),
        ("'16.8,179.999'", "it is 371"),
        ("[-16.801, 179.998]", "look like a latitude"),
        (
            "[0, 0]\n[[script]]\nat = '1s'\ndo = 'call-for-fire -16.9,179.999'",
            "11.1 km",
        ),
    ] {
        fiji(at)
            .spm("check fiji.toml")
            .assert_refused(&[words, "fiji.toml:"]);
    }
}

#[test]
fn call_for_fire_takes_metres_or_a_place() {
    let mut names = spm_base::order::Names {
        plane: Some(spm_geo::Plane::new("45,7".parse().unwrap())),
        reach_m: Some([1000.0; 2]),
        ..Default::default()
    };
    for target in ["79 111", "79,111", "45.001,7.001", "45 0 3.6 N 7 0 3.6 E"] {
        let commands = names.parse_all(&format!("call-for-fire {target}"));
        let Ok(&[spm_engine::Command::CallForFire(at)]) = commands.as_deref() else {
            panic!("{target}");
        };
        assert_eq!(
            spm_base::convert::from_vec2(at).map(f64::round),
            [79.0, 111.0]
        );
    }
    names.plane = None;
    assert!(
        names
            .parse_all("call-for-fire 19TCK11")
            .unwrap_err()
            .contains("`origin`")
    );
}

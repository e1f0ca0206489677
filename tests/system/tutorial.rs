//! Runs the commands of docs/tutorial.md.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::rig::{Folder, real_data};

fn follow(folder: &Folder) {
    let page = include_str!("../../docs/tutorial.md");
    let blocks = page.split("```sh\n").skip(1);
    let script: String = blocks.map(|it| it.split_once("```").unwrap().0).collect();
    let programs = Path::new(env!("CARGO_BIN_EXE_spm")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-exc", &script])
        .env("PATH", path)
        .current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert_eq!(
        String::from_utf8_lossy(&output.stdout)
            .matches("IDENTICAL")
            .count(),
        2
    );
    for page in ["map.html", "run1/report.html", "review.html"] {
        let text = folder.read(page);
        assert!(text.contains("<script"), "{page}");
        assert!(text.contains("© OpenStreetMap contributors"), "{page}");
    }
    assert!(
        folder
            .read("events.csv")
            .starts_with("t_s,kind,entity,target")
    );
}

/// A crossroads, with the tutorial's two villages on its main road.
const MAP: &str = r#"<osm>
<bounds minlat="49.98" minlon="11.47" maxlat="50.02" maxlon="11.53"/>
<node id="1" lat="49.986" lon="11.5"><tag k="place" v="village"/><tag k="name" v="Altenplos"/></node>
<node id="2" lat="50" lon="11.5"/>
<node id="3" lat="50.014" lon="11.501"><tag k="place" v="village"/><tag k="name" v="Neudrossenfeld"/></node>
<node id="4" lat="50.001" lon="11.48"/>
<node id="5" lat="50.002" lon="11.52"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/><tag k="ref" v="B 85"/></way>
<way id="2"><nd ref="4"/><nd ref="2"/><nd ref="5"/><tag k="highway" v="tertiary"/></way>
</osm>"#;

#[test]
fn map_with_no_roads_still_gives_a_scenario_that_runs() {
    let folder = Folder::new();
    let wood = MAP.replace(r#"k="highway" v="primary""#, r#"k="natural" v="wood""#);
    folder.write(
        "map.osm",
        &wood.replace(r#"k="highway" v="tertiary""#, r#"k="waterway" v="river""#),
    );
    folder.spm("new mine --osm map.osm --json").json(0);
    let summary = folder
        .spm("run mine/scenario.toml --duration 10s --json")
        .json(0);
    assert_eq!(summary["identical"], true);
}

#[test]
fn nothing_is_written_for_a_map_that_cannot_be_used() {
    let folder = Folder::new();
    folder.write("map.osm", MAP);
    let far = folder.spm("new mine --osm map.osm --origin 44,11");
    far.assert_refused(&["no room"]);
    let absent = folder.spm("new mine --osm map.osm --terrain N49E011.hgt");
    absent.assert_refused(&["cannot read N49E011.hgt"]);
    assert!(!folder.path("mine").exists());
}

#[test]
fn tutorial_works_on_a_made_up_map_and_drive() {
    let folder = Folder::new();
    folder.write("map.osm", MAP);
    let height_m = |post: u32| 300 + (post % 1201 / 4 + post / 1201 % 40) as i16;
    let tile: Vec<u8> = (0..1201 * 1201)
        .flat_map(|post| height_m(post).to_be_bytes())
        .collect();
    for name in ["N49E011.hgt", "N50E011.hgt"] {
        let file = fs::File::create(folder.path(&format!("{name}.zip"))).unwrap();
        let options = SimpleFileOptions::default().compression_level(Some(1));
        let mut archive = ZipWriter::new(file);
        archive.start_file(name, options).unwrap();
        archive.write_all(&tile).unwrap();
        archive.finish().unwrap();
    }
    let point = |t_s: u32| {
        let (latitude, minute, second) = (-33.0 + f64::from(t_s) * 5e-5, t_s / 60, t_s % 60);
        let time = format!("2026-03-01T09:{minute:02}:{second:02}Z");
        format!(r#"<trkpt lat="{latitude}" lon="151"><time>{time}</time></trkpt>"#)
    };
    let points: String = (0..240).map(point).collect();
    let head = r#"<gpx version="1.1" creator="test" xmlns="http://www.topografix.com/GPX/1/1">"#;
    folder.write(
        "drive.gpx",
        &format!("{head}<trk><trkseg>{points}</trkseg></trk></gpx>"),
    );
    follow(&folder);
}

#[test]
#[ignore = "needs ../shared/data"]
fn tutorial_works_on_a_real_map_and_drive() {
    let folder = Folder::new();
    for tile in ["N49E011.hgt.zip", "N50E011.hgt.zip"] {
        fs::copy(real_data("osm").join(tile), folder.path(tile)).unwrap();
    }
    let packed = fs::File::open(real_data("osm/north-bayreuth.osm.gz")).unwrap();
    let mut map = fs::File::create(folder.path("map.osm")).unwrap();
    io::copy(&mut flate2::read::GzDecoder::new(packed), &mut map).unwrap();
    fs::copy(
        real_data("gpx/etrex20x-visnjan-car.gpx"),
        folder.path("drive.gpx"),
    )
    .unwrap();
    follow(&folder);
}

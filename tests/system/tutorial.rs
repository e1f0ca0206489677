//! Runs the commands of docs/tutorial.md.

use std::fs;
use std::path::Path;
use std::process::Command;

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
        assert!(folder.read(page).contains("<script"), "{page}");
    }
    assert!(
        folder
            .read("events.csv")
            .starts_with("t_s,kind,entity,target")
    );
}

#[test]
fn tutorial_works_on_a_made_up_tile_and_drive() {
    let folder = Folder::new();
    let height_m = |post: u32| 300 + (post % 1201 / 4 + post / 1201 % 40) as i16;
    let tile: Vec<u8> = (0..1201 * 1201)
        .flat_map(|post| height_m(post).to_be_bytes())
        .collect();
    fs::write(folder.path("N44W072.hgt"), tile).unwrap();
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
fn tutorial_works_on_a_real_tile_and_drive() {
    let folder = Folder::new();
    fs::copy(real_data("terrain/N44W072.hgt"), folder.path("N44W072.hgt")).unwrap();
    fs::copy(
        real_data("gpx/etrex20x-visnjan-car.gpx"),
        folder.path("drive.gpx"),
    )
    .unwrap();
    follow(&folder);
}

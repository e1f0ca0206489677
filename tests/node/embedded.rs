//! Programs that embed the engine.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::rig::Field;

#[allow(dead_code, reason = "the example's `main`")]
#[path = "../../engine/examples/embed.rs"]
mod embed;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}:\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// Builds a C program as docs/embedding.md says, with every warning an error.
fn compile(field: &Field, source: &str) -> PathBuf {
    let library = output_of(&mut Command::new(repository("engine/c/build")));
    compile_alone(field, source, Some(library.trim()))
}

/// The same, with no library but the one that is given.
pub fn compile_alone(field: &Field, source: &str, library: Option<&str>) -> PathBuf {
    let program = field.path("program");
    output_of(
        Command::new("cc")
            .args([
                "-std=c99",
                "-Wall",
                "-Wextra",
                "-Wpedantic",
                "-Werror",
                "-I",
            ])
            .args([repository("engine/c/include"), repository(source)])
            .args(library)
            .arg("-o")
            .arg(&program),
    );
    program
}

/// That of a scenario in tests/c.
fn image(field: &Field, name: &str) -> PathBuf {
    let (source, image) = (format!("{name}.toml"), format!("{name}.spmx"));
    std::fs::copy(repository("tests/c").join(&source), field.path(&source)).unwrap();
    field.spm(&format!("build {source} -o {image}")).exits(0);
    field.path(&image)
}

#[test]
fn c_vehicle_drives_and_fires_among_rust_nodes_and_ends_on_their_digest() {
    let field = Field::new();
    let program = compile(&field, "examples/c/node.c");
    field.spm("build platoon --link lan -o lan.spmx").exits(0);
    let ports = [2, 0, 1].map(|index| field.port(index)).join(" ");
    let mut c = field.launch(&program, &format!("lan.spmx exercise.key A13 {ports}"));
    let starter = "--start now --keepers A11,A12,A13 --duration 20s";
    let mut nodes = [field.node(0, starter), field.node(1, "")];
    assert_eq!(
        c.exits(0).json()["digest"],
        field.agree(&mut nodes)["digest"]
    );
    c.says("is confirmed");
    let is_its_shot = |row: &&Vec<String>| row[1] == "fire" && row[2] == "A13";
    let events = field.export("A11", "events");
    assert_eq!(events.iter().filter(is_its_shot).count(), 1, "{events:?}");
    let tracks = field.export("A11", "tracks");
    let its_rows = tracks.iter().filter(|row| row[1] == "A13");
    let north_m: Vec<f64> = its_rows.map(|row| row[3].parse().unwrap()).collect();
    // It drives at 5 m/s for the run's 20 s.
    let driven_m = north_m.last().unwrap() - north_m[0];
    assert!((90.0..110.0).contains(&driven_m), "{driven_m}");
}

/// Nobody could admit an only keeper that had lost its store, so the run would never end.
#[test]
fn c_keeper_carries_on_from_a_store_with_a_torn_end() {
    let field = Field::new();
    let program = compile(&field, "examples/c/node.c");
    field.spm("build platoon --link lan -o lan.spmx").exits(0);
    let arguments = format!(
        "lan.spmx exercise.key A12 {} {}",
        field.port(1),
        field.port(0)
    );
    let mut first = field.launch(&program, &arguments);
    let mut peer = field.node(0, "--start now --keepers A12 --duration 15s");
    peer.settles(2.0);
    first.kill();
    let stored = std::fs::read(field.path("A12.store")).unwrap();
    std::fs::write(
        field.path("A12.store"),
        [&stored[..], &stored[..15]].concat(),
    )
    .unwrap();
    let mut second = field.launch(&program, &arguments);
    assert_eq!(
        second.exits(0).json()["digest"],
        field.agree(&mut [peer])["digest"]
    );
    assert!(!field.path("A12.store").exists());
}

#[test]
fn c_calls_reach_the_engine_and_bad_arguments_are_refused() {
    let field = Field::new();
    let images = ["lone", "arms", "pool", "extended"].map(|name| image(&field, name));
    output_of(Command::new(compile(&field, "tests/c/api.c")).args(images));
}

#[test]
fn rust_example_fires_once_through_its_asset() {
    let image = std::fs::read(image(&Field::new(), "lone")).unwrap();
    let mut lines = Vec::new();
    embed::play(&image, &mut |line| lines.push(line)).unwrap();
    assert_eq!(lines.len(), 2, "{lines:?}");
    assert!(lines[0].starts_with("A11 fired at tick 5"), "{lines:?}");
}

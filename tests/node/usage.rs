//! Keys, and what a node says to bad input.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::rig::Field;

#[test]
fn key_is_random_private_and_never_overwritten() {
    let field = Field::new();
    let read = |name| fs::read(field.path(name)).unwrap();
    let first = read("exercise.key");
    field.spm("keygen").exits(2).says("already exists");
    field.spm("keygen -o other.key").exits(0);
    assert!(read("exercise.key") == first && read("other.key") != first);
    let metadata = fs::metadata(field.path("other.key")).unwrap();
    assert_eq!(metadata.permissions().mode() & 0o077, 0);
}

#[test]
fn listener_needs_the_key_of_the_frames() {
    let field = Field::new();
    field.spm("run platoon --duration 10s --out run").exits(0);
    fs::write(field.path("harness.key"), hex::encode("spm harness only")).unwrap();
    let replay = |key| {
        field.spm(&format!(
            "replay run/image.spmx --air run/air.csv --key {key}"
        ))
    };
    replay("harness.key").exits(0);
    replay("exercise.key").exits(2).says("another key");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let field = Field::new();
    fs::write(field.path("notes.txt"), "not a key").unwrap();
    fs::write(field.path("A12.spmrec"), "not a recording").unwrap();
    let seat = field.seat(0);
    let modem = "--as A11 --key exercise.key --radio serial://absent";
    for (arguments, cause) in [
        (format!("platoon {seat}"), "--key"),
        (format!("platoon {seat} --key notes.txt"), "32 hexadecimal"),
        (
            format!("meeting {} --key exercise.key", seat.replace("A11", "host")),
            "has no radio",
        ),
        (
            format!("platoon {seat} --key exercise.key --keepers A11,A12"),
            "one keeper or three",
        ),
        (format!("platoon {modem}"), "?baud="),
        (format!("platoon {modem}?baud=1200"), "longer than its slot"),
        (
            format!("platoon {modem}?baud=9600"),
            "cannot open the modem",
        ),
        ("platoon --solo --as B7".into(), "has no node `B7`"),
        ("platoon --solo --as A12".into(), "not a recording"),
        ("platoon --solo --start soon".into(), "a delay such as"),
        ("platoon --solo --nmea notes.txt".into(), "is a file"),
    ] {
        field.spm(&format!("node {arguments}")).exits(2).says(cause);
    }
    assert_eq!(
        fs::read(field.path("A12.spmrec")).unwrap(),
        b"not a recording"
    );
}

#[test]
fn typed_orders_abandon_and_end_a_lone_run() {
    let field = Field::new();
    let mut node = field.spm("node platoon --solo --json");
    node.says("tick zero at")
        .types("kil A11")
        .says("unknown order `kil`");
    node.settles(0.0)
        .types("restart")
        .says("the last recording is now");
    // Orders are refused until tick zero.
    node.orders("end");
    assert!(field.agree(&mut [node])["settled_s"].as_f64().unwrap() < 100.0);
}

#[test]
fn a_map_that_would_lie_elsewhere_than_the_user_thinks_is_warned_of() {
    let field = Field::new();
    fs::write(
        field.path("one.toml"),
        include_str!("../system/cases/one.toml"),
    )
    .unwrap();
    let mut moved = field.spm("node one.toml --solo --nmea absent --origin 45,7");
    moved.exits(2).says("moves only this vehicle's fixes");
    let mut at_sea = field.spm("node gunnery --solo --nmea absent --cigi udp://127.0.0.1:9");
    at_sea.exits(2).says("on the open sea");
}

//! A node whose output nobody reads.

use std::io::{ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

use crate::rig::{Field, Process};

const LONE: &str = "node platoon --solo --duration 3s --json";

/// The reading and the writing end of a stream that has no room for one more byte.
fn full_stream() -> (UnixStream, OwnedFd) {
    let (reader, mut writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    let refusal = std::iter::repeat_with(|| writer.write(b"\n")).find_map(Result::err);
    assert_eq!(refusal.unwrap().kind(), ErrorKind::WouldBlock);
    writer.set_nonblocking(false).unwrap();
    (reader, writer.into())
}

fn launch(
    field: &Field,
    arguments: &str,
    redirect: impl FnOnce(&mut Command) -> &mut Command,
) -> Process {
    field.launch_with(Path::new(env!("CARGO_BIN_EXE_spm")), arguments, redirect)
}

#[test]
fn node_finishes_its_run_though_nobody_reads_its_warnings_or_its_status() {
    let (field, (_reader, writer)) = (Field::new(), full_stream());
    // A slow radio's image on UDP gets a warning before the run.
    let seat = field.seat(0);
    let arguments = format!(
        "node platoon {seat} --key exercise.key --start now --keepers A11 --duration 3s --linger 1s --json"
    );
    let node = launch(&field, &arguments, |it| it.stderr(writer));
    assert_eq!(field.agree(&mut [node])["settled_s"], 3.0);
}

#[test]
fn node_says_how_many_lines_it_dropped_once_they_are_read_again() {
    const TYPED: usize = 3000;
    let (field, (mut reader, writer)) = (Field::new(), full_stream());
    let mut node = launch(&field, "node platoon --solo --duration 10s", |it| {
        it.stderr(writer)
    });
    // These are more than a pipe holds, so the node has answered most before the last is typed.
    let nonsense = format!("nonsense {}", "x".repeat(900));
    (0..TYPED).for_each(|_| _ = node.types(&nonsense));
    let mut log = String::new();
    reader.read_to_string(&mut log).unwrap();
    node.exits(0);
    let count = |line: &str| {
        line.strip_prefix("A11: ")?
            .split_once(" lines were dropped")?
            .0
            .parse::<usize>()
            .ok()
    };
    let dropped: usize = log.lines().filter_map(count).sum();
    let answered = log.matches("unknown order `nonsense`").count();
    // A few lines of status may have been dropped too.
    assert!(
        dropped > 1000 && (TYPED..TYPED + 20).contains(&(answered + dropped)),
        "{answered} and {dropped}"
    );
}

#[test]
fn node_exits_though_nobody_reads_its_result() {
    let (field, (_reader, writer)) = (Field::new(), full_stream());
    launch(&field, LONE, |it| it.stdout(writer))
        .exits(0)
        .says("the result was dropped");
    assert_eq!(
        field.spm("replay A11.spmrec --json").exits(0).json()["settled_s"],
        3.0
    );
}

#[test]
fn node_that_fails_exits_though_nobody_reads_why() {
    let (field, (_reader, writer)) = (Field::new(), full_stream());
    launch(&field, "node absent.toml --solo", |it| it.stderr(writer)).exits(2);
}

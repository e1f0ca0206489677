//! Readers of real nodes' shared memory. The cases are in Python, which reads it with the makers'
//! own package and so shares no code with the node.

use std::path::Path;
use std::process::Command;

fn run(case: &str) {
    let spm = Path::new(env!("CARGO_BIN_EXE_spm"));
    let cases = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/node/shared_memory/cases.py"
    );
    // Cargo leaves the shared library of a dependency there.
    let libraries = spm.with_file_name("deps");
    let output = (Command::new("python3").args([cases, case]))
        .env("SPM", spm)
        .env("SPM_LIBRARIES", libraries)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
}

macro_rules! cases {
    ($($case:ident,)*) => {
        $(#[test] fn $case() { run(stringify!($case)) })*
    };
}

cases!(
    layouts_are_those_of_version_1_in_c_and_in_python,
    frames_have_the_poses_and_the_picture_that_tcp_has,
    reader_that_stops_holds_up_nobody_and_learns_what_it_missed,
    systems_go_back_when_their_reader_leaves_or_is_killed,
    reader_outlasts_a_killed_node_and_nothing_is_left_behind,
    name_is_one_nodes_and_its_files_are_one_users,
    reader_brings_in_an_entity_that_fires_and_leaves_with_it,
    killed_readers_give_up_their_places,
    bad_requests_are_refused_with_their_cause,
    python_example_fires_at_what_its_sight_shows,
    c_example_tells_what_it_missed_and_follows_a_restart_to_the_end,
    c_library_refuses_misuse_and_gives_the_nodes_reasons,
);

//! `spm bench`, and the figures that are the same on every computer.

use std::path::Path;

use crate::rig::Folder;

const BLESS: &str = "SPM_BLESS=1 cargo test --test system reference_figures";

#[test]
fn reference_figures_are_the_committed_ones() {
    let folder = Folder::new();
    folder
        .spm("bench --only reference --json --out out")
        .json(0);
    let fresh = std::fs::read_to_string(folder.path("out/bench.md")).unwrap();
    let fresh = &fresh[fresh.find("## ").unwrap()..];
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/system/reference.md");
    if std::env::var_os("SPM_BLESS").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(
        committed == fresh,
        "the figures were\n{committed}and are\n{fresh}If they were meant to change, run: {BLESS}"
    );
}

#[test]
fn bench_refuses_folders_that_it_cannot_use_before_it_measures() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("empty")).unwrap();
    std::fs::create_dir(folder.path("one")).unwrap();
    std::fs::write(
        folder.path("one/a.csv"),
        "t_s,east_m,north_m\n0,0,0\n1,0,5\n",
    )
    .unwrap();
    for (options, cause) in [
        ("--drives nowhere", "cannot read the folder nowhere"),
        ("--drives empty", "empty has no drives"),
        ("--route one", "two drives of one road, and one has 1"),
        ("--only route", "needs --route"),
    ] {
        let output = folder
            .command(&format!("bench {options}"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

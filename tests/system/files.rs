//! Files as people save them, files past the limits, and outputs that must lose nothing.

use crate::rig::Folder;

const CLEAN: &str = "duration = \"2s\"\nterrain.size = \"1.5 km\"\n\
    [[live]]\nnames = \"A\"\nplatform = \"tank\"\nside = \"blue\"\nat = [0, -100]\nskill = 0.5\n";

fn with(bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("s.toml"), bytes).unwrap();
    folder
}

#[test]
fn scenario_has_one_fingerprint_however_it_is_saved() {
    let fingerprint = |bytes: &[u8]| {
        with(bytes).spm("build s.toml -o s.spmx --json").json(0)["fingerprint"].clone()
    };
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', " \t\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let capitals = CLEAN.replace(" km", "\u{a0}KM").replace("blue", "Blue");
    let clean = fingerprint(CLEAN.as_bytes());
    for bytes in [windows.as_bytes(), &utf16, capitals.as_bytes()] {
        assert_eq!(fingerprint(bytes), clean);
    }
}

#[test]
fn slips_and_excesses_are_refused_with_line_and_cause() {
    let (deep, long) = ("[".repeat(100_000), "1,".repeat(100_000) + "]");
    for (old, new, line, cause) in [
        ("\"tank\"", "“tank”", 5, "curly quotes"),
        ("0.5", "0,5", 8, "decimal point"),
        ("1.5", "1,5", 2, "has a comma"),
        ("-100", "−100", 7, "minus sign"),
        ("0.5", "nan", 8, "from 0 to 1"),
        ("-100", "-inf", 7, "expected a number"),
        ("1.5", "501", 2, "500000"),
        ("2s", "480h", 1, "not within"),
        ("00]\nskill = 0.5\n", "", 7, "cut off"),
        ("0.5", &deep, 8, "recurs"),
        ("-100]", &long, 7, "expected a point"),
    ] {
        let output = with(CLEAN.replace(old, new)).spm("check s.toml");
        output.assert_refused(&[&format!("s.toml:{line}:"), cause]);
        assert!(output.stderr.len() < 2000, "{cause}");
    }
}

#[cfg(unix)]
#[test]
fn folders_devices_pipes_and_huge_or_cut_files_are_refused() {
    let folder = with(CLEAN);
    folder.spm("build s.toml -o s.spmx --json").json(0);
    for (name, command) in [
        ("x.toml", "check"),
        ("x.toml", "check s.toml --computer"),
        ("x.spmx", "check"),
        ("x.spmrec", "replay"),
        ("x.key", "provision s.toml --as A -o out --key"),
    ] {
        let path = folder.path(name);
        let refused = |cause| {
            folder
                .spm(&format!("{command} {name}"))
                .assert_refused(&[name, cause])
        };
        std::fs::create_dir(&path).unwrap();
        refused("a folder");
        std::fs::remove_dir(&path).unwrap();
        std::os::unix::fs::symlink("/dev/zero", &path).unwrap();
        refused("a device");
        std::fs::remove_file(&path).unwrap();
        assert!(
            std::process::Command::new("mkfifo")
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        refused("a pipe");
        std::fs::remove_file(&path).unwrap();
    }
    let image = std::fs::File::options()
        .write(true)
        .open(folder.path("s.spmx"))
        .unwrap();
    for (length, cause) in [(200, "cannot load"), (257 << 20, "256 MiB")] {
        image.set_len(length).unwrap();
        folder
            .spm("check s.spmx")
            .assert_refused(&["s.spmx", cause]);
    }
}

#[test]
fn output_never_replaces_a_recording_a_key_or_a_scenario() {
    let folder = with(CLEAN);
    folder.spm("run s.toml --out run --json").json(0);
    folder.spm("keygen k --json").json(0);
    for (name, cause) in [
        ("run/A.spmrec", "recording"),
        ("k", "a key"),
        ("s.toml", "an input"),
    ] {
        let before = std::fs::read(folder.path(name)).unwrap();
        folder
            .spm(&format!("build s.toml -o {name}"))
            .assert_refused(&[name, cause]);
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), before);
    }
}

#[test]
fn key_saved_on_windows_is_the_same_key() {
    let text = format!("\u{feff}{}\r\n", "AB".repeat(16));
    let folder = with(Vec::from_iter(
        text.encode_utf16().flat_map(u16::to_le_bytes),
    ));
    assert_eq!(
        spm_base::key::read_bytes(&folder.path("s.toml")).unwrap(),
        [0xab; 16]
    );
}

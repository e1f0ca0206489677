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

#[test]
fn stray_byte_costs_nothing_in_a_comment_and_is_reported_with_its_line_in_a_value() {
    let check =
        |line: &[u8]| with([b"\n", line, b"\n", CLEAN.as_bytes()].concat()).spm("check s.toml");
    let comment = check(b"# \xdcbung");
    assert_eq!((comment.code, &*comment.stderr), (0, ""));
    check(b"name = '\xdcbung'").assert_refused(&["s.toml:2:", "UTF-8"]);
    check(b"\0\x1b[2J").assert_refused(&["s.toml:2:", "UTF-8"]);
    let title = check(b"purpose = '\xdcbung'");
    assert_eq!(title.code, 0);
    assert!(title.stderr.contains("s.toml:2: `\u{fffd}bung` is garbled"));

    let folder = with(CLEAN);
    std::fs::write(
        folder.path("r.toml"),
        b"rate = '9600 bit/s'\nmarking = '\xdc'",
    )
    .unwrap();
    let warning = folder.spm("check s.toml --link r.toml").stderr;
    assert_eq!(warning.matches("r.toml:2:").count(), 1, "{warning}");
}

#[test]
fn name_may_have_the_marks_and_joiners_of_its_script() {
    let hindi = include_str!("cases/hindi-name.toml");
    assert_eq!(with(hindi).spm("check s.toml").code, 0);
    let check = |name: &str| with(CLEAN.replace("\"A\"", &format!("'{name}'"))).spm("check s.toml");
    for name in ["Lo\u{308}we", "ม้า-1", "தமிழ்", "نیم\u{200c}رخ"] {
        assert_eq!(check(name).code, 0, "{name}");
    }
    for name in ["\u{308}A", "A\u{202e}B", "A/B", "A B"] {
        check(name).assert_refused(&["a name starts with"]);
    }
}

#[test]
fn duration_may_be_given_in_days_up_to_the_limit() {
    let check = |time| with(CLEAN.replace("2s", time)).spm("check s.toml");
    assert!(check("19d").stdout.contains("1641600 s"));
    check("19d1s").assert_refused(&["s.toml:1:", "not within"]);
}

#[test]
fn scenario_with_more_in_it_than_memory_would_bear_is_refused_before_it_is_parsed() {
    let text = format!("{CLEAN}route = [{}]", "1,".repeat(1_000_000));
    with(text)
        .spm("check s.toml")
        .assert_refused(&["s.toml:9:", "2 million"]);
}

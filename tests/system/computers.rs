//! `spm check --computer`

use crate::rig::{Folder, number};

const ROOMY: &str = "ram = \"1 MiB\"\ncode_flash = \"1 MiB\"\nimage_flash = \"1 MiB\"\n";

#[test]
fn every_bundled_computer_holds_a_company() {
    let folder = Folder::new();
    let list = folder.spm("list --json").json(0);
    assert_eq!(list["computers"][0]["name"], "cortex-m4");
    for computer in list["computers"].as_array().unwrap() {
        let name = computer["name"].as_str().unwrap();
        let fit = folder.spm(&format!("check company --json --computer {name}"));
        assert_eq!(fit.json(0)["computer"]["fits"], true, "{}", fit.stderr);
    }
}

#[test]
fn each_memory_fits_to_the_byte() {
    let folder = Folder::with_scenario(1, "");
    let check = |profile: String| {
        folder.write("mine.toml", &format!("stack = \"1000 B\"\n{profile}"));
        folder.spm("check small.toml --json --computer mine.toml")
    };
    let roomy = &check(ROOMY.into()).json(0)["computer"];
    assert_eq!(
        number(roomy, "/ram_bytes"),
        number(roomy, "/node_bytes") + number(roomy, "/firmware_ram_bytes") + 1000.0
    );
    for (key, need, words) in [
        ("ram", "/ram_bytes", "node needs 1 KiB more RAM"),
        (
            "code_flash",
            "/code_bytes",
            "firmware needs 1 KiB more flash",
        ),
        (
            "image_flash",
            "/image_bytes",
            "image needs 1 KiB more flash",
        ),
    ] {
        for (short, fits) in [(0.0, true), (1.0, false)] {
            let size = format!("{key} = \"{} B\"", number(roomy, need) - short);
            let fit = check(ROOMY.replace(&format!("{key} = \"1 MiB\""), &size));
            assert_eq!(fit.json(0)["computer"]["fits"], fits, "{size}");
            assert_eq!(fit.stderr.contains(words), !fits, "{}", fit.stderr);
        }
    }
}

#[test]
fn terrain_that_is_advised_does_fit() {
    let folder = Folder::new();
    let check = |grids: &str, flash: &str| {
        let unit = r#"name = "R", side = "red", platform = "ifv", behaviour = "hold", at = [0, 0]"#;
        let cover = r#"kind = "forest", area = { at = [900, 0], radius = "300 m" }"#;
        let terrain = format!("terrain = {{ size = [\"5 km\", \"7.1 km\"], {grids} }}");
        let text =
            format!("duration = \"1m\"\n{terrain}\nunit = {{ {unit} }}\ncover = {{ {cover} }}");
        folder.write("map.toml", &text);
        let size = format!("image_flash = \"{flash}\"");
        folder.write(
            "mine.toml",
            &ROOMY.replace("image_flash = \"1 MiB\"", &size),
        );
        folder.spm("check map.toml --json --computer mine.toml")
    };
    let fine = "spacing = \"32 m\"";
    for (flash, advice) in [
        ("40 KiB", r#"spacing = "64 m", cover_cell = "32 m""#),
        ("12 KiB", r#"spacing = "128 m", cover_cell = "64 m""#),
    ] {
        let before = check(fine, flash);
        assert!(before.stderr.contains(advice), "{}", before.stderr);
        let after = &check(advice, flash).json(0)["computer"];
        assert_eq!(after["fits"], true);
        assert_eq!(
            after["terrain"],
            before.json(0)["computer"]["terrain_that_fits"]
        );
    }
    assert!(check(fine, "500 B").stderr.contains("no spacing"));
}

#[test]
fn bad_profile_is_refused_with_its_place_and_cause() {
    let folder = Folder::new();
    let check = |name: &str| folder.spm(&format!("check meeting --computer {name}"));
    check("cortex-m3").assert_refused(&["unknown computer", "`cortex-m4`"]);
    check("none.toml").assert_refused(&["cannot read none.toml"]);
    folder.write(
        "bad.toml",
        "ram = \"512 KB\"\nstak = \"1 KiB\"\ncode_flash = \"-1 B\"",
    );
    check("bad.toml").assert_refused(&[
        "bad.toml:1",
        "KiB",
        "`stack`",
        "image_flash",
        "not within",
    ]);
}

//! `spm import` as a user meets it.

use super::files::company;
use crate::rig::{Folder, real_data};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("orbat.xml", &company());
    folder
}

#[test]
fn imported_scenario_is_valid_and_runs_and_is_never_replaced() {
    let folder = folder();
    let output = folder.spm("import orbat.xml -o s.toml --max-entities 3");
    assert!(
        output.stdout.contains("2 entities in 2 units"),
        "{}",
        output.stdout
    );
    assert!(
        output
            .stderr
            .starts_with("warning: cut the units past 3 entities")
    );
    assert_eq!(folder.spm("check s.toml --json").json(0)["entities"], 3);
    folder.spm("run s.toml --duration 10s --json").json(0);
    let text = folder.read("s.toml");
    folder
        .spm("import orbat.xml -o s.toml")
        .assert_refused(&["s.toml"]);
    folder
        .spm("import orbat.xml -o orbat.xml")
        .assert_refused(&[".toml"]);
    folder
        .spm("import orbat.xml --red Rod")
        .assert_refused(&["--red", "`Red`"]);
    assert_eq!(
        (folder.read("s.toml"), folder.read("orbat.xml")),
        (text, company())
    );
}

#[test]
fn users_table_replaces_the_bundled_one() {
    let folder = folder();
    let page = include_str!("../../../docs/orders-of-battle.md");
    let example = page
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    folder.write(
        "table.toml",
        &example.replace("types = [\"CV9035\"]", "symbols = \"SFGPUCIZ---D---\""),
    );
    let import = || folder.spm("import orbat.xml --table table.toml --json");
    import().assert_refused(&["not written", "our-carrier.toml"]);
    folder.write(
        "our-carrier.toml",
        include_str!("../../../scenarios/platforms/ifv.toml"),
    );
    assert_eq!(import().json(0)["sides"][0]["entities"], 5);
    let text = folder.read("scenario.toml");
    assert!(
        text.contains("3 x our-carrier.toml") && text.contains("Scout: truck"),
        "{text}"
    );

    folder.write("table.toml", "[platforms]\ntnak = { dis = \"1.x\" }");
    import().assert_refused(&["table.toml:2", "`tank`", "DIS type"]);
    folder.write("table.toml", &folder.spm("import --show-table").stdout);
    folder
        .spm("import orbat.xml --table table.toml -o a.toml --json")
        .json(0);
    folder.spm("import orbat.xml -o b.toml --json").json(0);
    assert_eq!(folder.read("a.toml"), folder.read("b.toml"));
}

#[test]
fn file_over_the_limit_is_refused_unread() {
    let folder = Folder::new();
    let file = std::fs::File::create(folder.path("big.xml")).unwrap();
    file.set_len((128 << 20) + 1).unwrap();
    folder.spm("import big.xml").assert_refused(&["128 MiB"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_orders_of_battle_import_and_run() {
    for name in ["msdl-simple", "msdl-test2", "c2sim-init"] {
        let folder = Folder::new();
        let file = real_data("orders-of-battle").join(format!("{name}.xml"));
        std::fs::copy(file, folder.path("f.xml")).unwrap();
        let summary = folder.spm("import f.xml --json").json(0);
        assert_eq!(
            [0, 1].map(|it| &summary["sides"][it]["side"]),
            ["blue", "red"]
        );
        assert_eq!(folder.spm("check scenario.toml").stderr, "");
        folder
            .spm("run scenario.toml --duration 30s --json")
            .json(0);
    }
}

//! Mistakes in definitions that nothing uses.

use spm_compiler::Compiled;

use crate::rig::open;

const CASE: &str = include_str!("cases/check-skips-unused-definitions.toml");

fn compile(more: &str) -> Compiled {
    spm_compiler::from_text("test", &format!("{CASE}{more}"), &Default::default()).unwrap()
}

#[test]
fn each_mistake_is_a_warning_that_names_it_and_its_line() {
    let more = r#"
        radios.spare = { rate = "fast", colour = "green" }
        behaviours.lost.option.do.run = "nowhere"
        behaviours.ring.extends = "ring"
    "#;
    let warnings = compile(more).warnings;
    for parts in [
        [
            "platform `helicopter`",
            "test.toml:4: unknown key `altitude`",
        ],
        ["platform `helicopter`", "unknown key `nonsense`"],
        ["platform `helicopter`", "`top_speed` is missing"],
        ["platform `helicopter`", "`length` is missing"],
        ["behaviour `ride`", "test.toml:5: expected true or false"],
        ["radio `spare`", "unknown key `colour`"],
        ["behaviour `lost`", "unknown behaviour `nowhere`"],
        ["behaviour `ring`", "cannot extend itself"],
    ] {
        let says_it = |warning: &String| parts.iter().all(|part| warning.contains(part));
        assert!(warnings.iter().any(says_it), "{parts:?}: {warnings:#?}");
    }
}

#[test]
fn sound_definition_gives_no_warning_and_leaves_no_mark_on_the_image() {
    let plain = compile("");
    let more = compile(
        r#"
        behaviours.spare = { marking = "SECRET", extends = "patrol", option.do.watch = "B" }
        platforms.spare = { length = "2 m", width = "2 m", height = "2 m" }"#,
    );
    assert_eq!(more.warnings, plain.warnings);
    assert_eq!(open(more.bytes).control().marking(), "");
}

#[test]
fn objective_that_a_behaviour_would_never_drive_to_is_warned_of() {
    let warnings = |behaviour: &str, orders: &str| {
        let text = format!(
            r#"duration = "1m"
            terrain.size = "4 km"
            unit = {{ name = "T", side = "red", platform = "tank", behaviour = "{behaviour}", {orders} }}"#
        );
        let compiled = spm_compiler::from_text("test", &text, &Default::default());
        compiled.unwrap().warnings
    };
    let no_route = "at = [0, 0], objective = [0, 900]";
    for behaviour in ["travel", "advance", "convoy", "patrol"] {
        let said = warnings(behaviour, no_route);
        assert!(said[0].starts_with("T will not go to its objective"));
        assert_eq!(warnings(behaviour, "at = [0, 0]"), [""; 0]);
        let with_route = "route = [[0, 0], [0, 500]], objective = [0, 900]";
        assert_eq!(warnings(behaviour, with_route), [""; 0]);
    }
    for behaviour in ["move-in-formation", "assault", "ambush", "hold"] {
        assert_eq!(warnings(behaviour, no_route), [""; 0], "{behaviour}");
    }
}

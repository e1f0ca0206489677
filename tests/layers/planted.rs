//! Plants wrong imports in small crates, to show that the real tables would catch them.

use std::fs;

use tempfile::TempDir;

use crate::{CRATES, ENGINE, PROGRAM, crates, modules};

const ENGINE_ROOT: &str = "
    mod math; mod model; mod world; mod sync; mod node;
    pub use math::Angle;
    pub use crate::node::{Node, Status as Health, asset::{self, Asset}};
    pub const LIMIT: usize = 1;";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn engine_with(file: &str, text: &str) -> Vec<String> {
    let src = folder_with(&[("lib.rs", ENGINE_ROOT), (file, text)]);
    modules::breaches(src.path(), ENGINE)
}

#[test]
fn upward_import_is_caught_however_it_is_written() {
    for (file, text) in [
        ("world/step.rs", "use crate::node::Node;"),
        ("world/step.rs", "pub(crate) use crate::node;"),
        (
            "world/step.rs",
            "use crate::{math::Angle, node::{self, Node}};",
        ),
        ("world/step.rs", "use {core::mem, crate::node::*};"),
        ("world/step.rs", "fn f(it: Option<crate::node::Node>) {}"),
        (
            "world/step.rs",
            "fn f() { assert!(crate::node::is::<u8>()); }",
        ),
        (
            "world/step.rs",
            "macro_rules! m { () => { $crate::node::f() } }",
        ),
        (
            "world/step.rs",
            "#[serde(with = \"crate::node::bytes\")] struct S;",
        ),
        ("world/step.rs", "use super::super::node::Node;"),
        ("world/step.rs", "use super::{Pose, super::node::Node};"),
        (
            "world/step.rs",
            "mod tests { use super::super::super::node::Node; }",
        ),
        ("world/mod.rs", "fn f() { super::node::f() }"),
        ("world.rs", "use self::super::node::Node;"),
        ("world/step.rs", "use crate::Node;"),
        ("world/step.rs", "use crate::{Angle, Health};"),
        ("world/step.rs", "fn f(it: crate::asset::Request) {}"),
        ("world/mod.rs", "use super::Asset as Equipment;"),
    ] {
        let expected = format!("{file}:2: world may not import node");
        assert_eq!(
            engine_with(file, &format!("\n{text}")),
            [expected],
            "{text}"
        );
    }
}

#[test]
fn sideways_import_is_caught() {
    assert_eq!(
        engine_with("sync/mod.rs", "use crate::world::World;"),
        ["sync/mod.rs:1: sync may not import world"]
    );
    let src = folder_with(&[
        ("lib.rs", "mod harness; mod realtime;"),
        ("harness.rs", "use crate::realtime::Setup;"),
        ("realtime.rs", "use crate::harness::Plan;"),
    ]);
    assert_eq!(
        modules::breaches(src.path(), PROGRAM),
        [
            "harness.rs:1: harness may not import realtime",
            "realtime.rs:1: realtime may not import harness"
        ]
    );
}

#[test]
fn root_cannot_be_used_to_hide_an_import() {
    for text in [
        "use crate::*;",
        "use super::*;",
        "use crate as all;",
        "use crate::LIMIT;",
    ] {
        let expected = "model/mod.rs:1: model imports from the root, which is above every layer";
        assert_eq!(engine_with("model/mod.rs", text), [expected], "{text}");
    }
}

#[test]
fn downward_imports_and_mere_words_pass() {
    let text = "
        //! See [`crate::node::Node`].
        use crate::{Angle, model::Tick, world::Pose};
        use super::node::Local; // Not crate::node.
        pub(crate) const WORDS: &str = \"see crate::node\";
        mod tests { use super::*; use super::super::node::Local; }";
    assert_eq!(engine_with("world/step.rs", text), [""; 0]);
}

#[test]
fn module_with_no_place_in_the_table_is_caught() {
    let src = folder_with(&[("lib.rs", "mod math; pub mod misc; mod inline {}")]);
    assert_eq!(
        modules::breaches(src.path(), ENGINE),
        [
            "the module inline has no place in the table",
            "the module misc has no place in the table"
        ]
    );
}

#[test]
fn wrong_dependency_and_unknown_crate_are_caught() {
    let manifest =
        |name: &str, more: &str| format!("package.name = '{name}'\nlib.path = 'lib.rs'\n{more}");
    let renamed = "dev-dependencies.other = { package = 'spm-compiler', path = '../compiler' }";
    let workspace = folder_with(&[
        (
            "Cargo.toml",
            "workspace.members = ['recording', 'compiler', 'misc']",
        ),
        ("recording/Cargo.toml", &manifest("spm-recording", renamed)),
        ("compiler/Cargo.toml", &manifest("spm-compiler", "")),
        ("misc/Cargo.toml", &manifest("spm-misc", "")),
    ]);
    assert_eq!(
        crates::breaches(workspace.path(), CRATES),
        [
            "spm-recording may not depend on spm-compiler",
            "the crate spm-misc has no place in the table"
        ]
    );
}

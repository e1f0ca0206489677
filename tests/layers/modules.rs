//! The arrows between the top-level modules of one crate, which the compiler does not check.

use std::fs;
use std::path::{Path, PathBuf};

use crate::arrows::Arrows;
use crate::paths::{Findings, Mention};

/// Each top-level module under `src` that `arrows` lacks, and each import that they do not allow.
pub fn breaches(src: &Path, arrows: Arrows) -> Vec<String> {
    let read = |file: &Path| {
        Findings::of(
            &fs::read_to_string(src.join(file)).unwrap(),
            &module_of(file),
        )
    };
    let root = read(Path::new("lib.rs"));
    let unknown = root.modules.iter().filter(|it| !arrows.knows(&it[0]));
    let mut found: Vec<_> = unknown
        .map(|it| format!("the module {} has no place in the table", it[0]))
        .collect();

    // main.rs is a crate of its own.
    for file in rust_files(src, Path::new(""))
        .iter()
        .filter(|it| *it != Path::new("main.rs"))
    {
        for mention in read(file).mentions {
            // The root may export anything.
            let Some(from) = mention.within.first().filter(|it| arrows.knows(it)) else {
                continue;
            };
            let complaint = match layer_named(&mention, &root) {
                Some(to) if arrows.allows(from, to) => continue,
                Some(to) => format!("{from} may not import {to}"),
                None => format!("{from} imports from the root, which is above every layer"),
            };
            found.push(format!("{}:{}: {complaint}", file.display(), mention.line));
        }
    }
    found.sort();
    found.dedup();
    found
}

/// The top-level module that a path leads into, also by way of one of the root's re-exports.
fn layer_named<'a>(mention: &'a Mention, root: &'a Findings) -> Option<&'a str> {
    let first = mention.target.first()?;
    let is_reexport = |it: &&Mention| it.within.is_empty() && it.name == *first;
    let layer = match root.mentions.iter().find(is_reexport) {
        Some(reexport) => reexport.target.first()?,
        None => first,
    };
    let is_module = root.modules.iter().any(|it| it[0] == *layer);
    is_module.then_some(layer)
}

fn module_of(file: &Path) -> Vec<String> {
    let stem = file.with_extension("");
    let parts = stem.iter().map(|part| part.to_str().unwrap());
    let is_root = stem == Path::new("lib");
    parts
        .filter(|&it| it != "mod" && !is_root)
        .map(String::from)
        .collect()
}

/// The Rust files in `folder` and below it. All of these paths start from `src`.
fn rust_files(src: &Path, folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(src.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if src.join(&path).is_dir() {
            files.extend(rust_files(src, &path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.push(path);
        }
    }
    files
}

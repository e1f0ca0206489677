//! The scenarios and the library that ship inside `spm`.
//!
//! The files are stable under their names. This crate only carries them into `spm`, and its items
//! change without notice.
//!
//! Every platform, sensor and weapon figure in them is notional: made up for training.

#![doc(hidden)]
#![no_std]

/// What a file describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A whole exercise.
    Scenario,
    /// How computer-generated platforms act.
    Behaviour,
    /// A kind of platform, with its systems.
    Platform,
    /// A radio profile.
    Radio,
    /// A vehicle computer's profile.
    Computer,
}

impl Kind {
    /// The word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Behaviour => "behaviour",
            Self::Platform => "platform",
            Self::Radio => "radio",
            Self::Computer => "computer",
        }
    }
}

/// One bundled TOML file.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// What it describes.
    pub kind: Kind,
    /// The name by which scenarios and commands ask for it.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

macro_rules! files {
    ($($kind:ident in $folder:literal: $($name:literal),+;)+) => {
        &[$($(File {
            kind: Kind::$kind,
            name: $name,
            text: include_str!(concat!("../", $folder, "/", $name, ".toml")),
        }),+),+]
    };
}

/// Every bundled file.
pub const FILES: &[File] = files! {
    Scenario in "scenarios": "meeting", "ambush", "gunnery", "platoon", "company", "battalion",
        "drill-contact", "drill-indirect-fire", "drill-battle-position", "drill-obstacle", "wingmen",
        "breach", "night-march";
    Behaviour in "behaviours": "move-in-formation", "patrol", "convoy", "react-to-contact",
        "bounding-overwatch", "assault", "defend-from-cover", "ambush", "break-contact",
        "scout-and-report", "call-for-fire", "civilian-traffic", "wingman",
        "advance", "hold", "screen", "travel", "as-ordered", "breach", "helicopter", "drone", "air-defence";
    Platform in "platforms": "tank", "ifv", "scout-car", "anti-tank-gun", "truck",
        "infantry", "anti-tank-team", "mortar", "howitzer", "radar", "jammer", "civilian-car",
        "engineer", "bridge-layer", "helicopter", "drone", "air-defence";
    Radio in "radios":
        "vhf-1200", "vhf-2400", "vhf-4800", "vhf-9600", "vhf-slow-keyup", "kiss-1200", "kiss-9600",
        "lora-sf7", "lan";
    Computer in "computers": "cortex-m4";
};

/// The scenario that `spm new` writes.
pub const STARTER: &str = include_str!("../starter.toml");

/// The table by which `spm import` chooses platforms.
pub const IMPORT_TABLE: &str = include_str!("../import-table.toml");

/// The text of the file of this kind and name.
pub fn find(kind: Kind, name: &str) -> Option<&'static str> {
    let file = FILES
        .iter()
        .find(|file| file.kind == kind && file.name == name);
    file.map(|file| file.text)
}

/// The names of the files of one kind.
pub fn names(kind: Kind) -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter(move |file| file.kind == kind)
        .map(|file| file.name)
}

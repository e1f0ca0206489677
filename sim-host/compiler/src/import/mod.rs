//! An order of battle in MSDL or C2SIM, as the text of a scenario.
//!
//! `file` has `msdl` or `c2sim` read the records of `xml` into a `listing`. `tree` follows its references,
//! `sides` and `groups` decide whose units there are and of what, `cut` and `layout` put them on a
//! map, and `draft` writes them down. Each step adds to the `notes` what it guesses or leaves out.

mod c2sim;
mod coordinates;
mod cut;
mod draft;
mod file;
mod groups;
mod layout;
mod listing;
mod msdl;
mod names;
mod notes;
mod sides;
mod symbol;
mod table;
mod tree;
mod xml;

use std::path::Path;

use miette::{WrapErr, bail, miette};
use serde::Serialize;
use spm_base::spelling::suggest;
use spm_geo::Place;

pub use notes::{Note, Notes};
pub use table::PlatformTable;

use crate::sources::{Library, Sources};
use draft::Draft;
use groups::{Group, Muster};
use listing::Listing;
use sides::Side;
use tree::Tree;

/// No order of battle's file is longer.
pub const MAX_FILE_BYTES: u64 = 128 << 20;
/// The side of the largest map.
pub const MAX_SIZE_M: f64 = 500_000.0;

/// What the user chooses. Names are those of the file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Forces that are to be blue.
    pub blue: Vec<String>,
    /// Forces that are to be red.
    pub red: Vec<String>,
    /// Forces that are to be neutral.
    pub neutral: Vec<String>,
    /// The forces and units to take, with all that is under them. If there are none, all are taken.
    pub only: Vec<String>,
    /// The middle of the map.
    pub origin: Option<Place>,
    /// The side of the map.
    pub size_m: Option<f64>,
    /// The most platforms to keep, if it is fewer than a run can have.
    pub most_entities: Option<u16>,
    /// Whether a unit's equipment becomes one unit in formation, and not a unit for each item.
    pub in_formations: bool,
}

/// How much one side has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Strength {
    /// `blue`, `red` or `neutral`.
    pub side: &'static str,
    /// Its `[[unit]]` tables.
    pub units: usize,
    /// Their members.
    pub entities: usize,
}

/// A scenario, and how it came about.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Imported {
    /// The scenario. It compiles.
    #[serde(skip)]
    pub text: String,
    /// `MSDL` or `C2SIM`.
    pub format: &'static str,
    /// The sides that have any units.
    pub sides: Vec<Strength>,
    /// The map from west to east, and from south to north.
    pub size_m: [f64; 2],
    /// What was guessed and what was left out.
    #[serde(flatten)]
    pub notes: Notes,
}

/// Imports the bytes of the file at `path`, for a scenario that will be in `folder`.
pub fn import(
    path: &Path,
    bytes: &[u8],
    table: &PlatformTable,
    options: &Options,
    folder: Option<&Path>,
) -> miette::Result<Imported> {
    let mut notes = Notes::default();
    let (format, mut listing) = file::read(path, &xml::decode(bytes), &mut notes)?;
    let tree = Tree::new(&mut listing, &mut notes);
    let (force_sides, sides) = sides::assign(&listing.forces, &tree, options, &mut notes)?;
    let muster = Muster {
        tree: &tree,
        sides: &sides,
        table,
        in_formations: options.in_formations,
    };
    let mut groups = muster.groups(&wanted(&listing, &tree, &options.only)?, &mut notes);
    let plane = cut::put_on_map(&mut groups, &listing, &tree, options, &mut notes);
    if groups.is_empty() {
        let causes = notes.cut.iter().chain(&notes.left_out).map(|it| it.line(3));
        let causes = Vec::from_iter(causes).join("; ");
        bail!("no unit of {} is left, without {causes}", path.display());
    }
    let names = names::choose(&groups, &tree);
    for (group, name) in groups.iter().zip(&names) {
        let own = &tree.entries[group.entry].name;
        group.guesses.iter().for_each(|it| notes.guessed(it, name));
        if !names::is_same(own, name) {
            notes.guessed("a name of its own", &format!("{own} as {name}"));
        }
    }
    if listing.marking.len() > draft::MAX_MARKING_BYTES {
        notes.left_out("the end of a long marking", &listing.marking);
    }
    let file_name = names::one_line(&path.file_name().unwrap_or_default().to_string_lossy());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let titles = [&*listing.title, &stem, "imported"].map(|it| names::plain(it, usize::MAX));
    let draft = Draft {
        source: format!("{file_name}, an order of battle in {format}"),
        name: titles
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default(),
        listing: &listing,
        force_sides: &force_sides,
        tree: &tree,
        groups: &groups,
        names: &names,
        plane,
        size_m: (options.size_m).map_or_else(|| draft::size_m(&groups, MAX_SIZE_M), |it| [it; 2]),
        notes: &notes,
    };
    let (text, size_m) = (draft.to_string(), draft.size_m);
    // A user's table may name platforms' files that are missing or wrong.
    let library = Library::new(Sources::new(&draft.name, &text), folder);
    crate::scenario::compile(library, "the scenario")
        .wrap_err("the scenario would not be valid, so it is not written")?;
    Ok(Imported {
        text,
        format,
        sides: strengths(&groups),
        size_m,
        notes,
    })
}

/// For each entry, whether it is one that the user asked for, or is under one.
fn wanted(listing: &Listing, tree: &Tree, only: &[String]) -> miette::Result<Vec<bool>> {
    let mut is_wanted = vec![only.is_empty(); tree.entries.len()];
    for name in only {
        let forces = sides::named_with_parts(&listing.forces, name);
        let mut is_known = forces.contains(&true);
        for (at, entry) in tree.entries.iter().enumerate() {
            if names::is_same(&entry.name, name) || tree.forces[at].is_some_and(|it| forces[it]) {
                is_wanted[at] = true;
                is_known = true;
            }
        }
        if !is_known {
            let forces = listing.forces.iter().map(|it| it.name.as_str());
            let known = forces.chain(tree.entries.iter().map(|it| it.name.as_str()));
            return Err(unknown_name("only", "force or unit", name, known));
        }
    }
    for &at in &tree.order {
        is_wanted[at] |= tree.parents[at].is_some_and(|it| is_wanted[it]);
    }
    Ok(is_wanted)
}

fn unknown_name<'k>(
    option: &str,
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'k str>,
) -> miette::Report {
    miette!(
        help = suggest(name, known.take(1000)),
        "--{option}: the file has no {kind} called `{name}`"
    )
}

fn strengths(groups: &[Group<'_>]) -> Vec<Strength> {
    let strength = |side: Side| {
        let own = groups.iter().filter(|it| it.side == side);
        Strength {
            side: side.word(),
            units: own.clone().count(),
            entities: own.map(Group::count).sum(),
        }
    };
    let all = Side::ALL.into_iter().map(strength);
    all.filter(|it| it.units > 0).collect()
}

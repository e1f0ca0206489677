//! The scenario's text, laid out for a person to read and to edit.

use std::fmt::{self, Formatter};

use spm_engine::image::Formation;
use spm_geo::Plane;

use super::groups::{Group, USUAL_SPACING_M, echelon};
use super::layout::starts;
use super::listing::Listing;
use super::names;
use super::notes::{Note, Notes};
use super::sides::Side;
use super::symbol::Echelon;
use super::tree::Tree;

/// Room to manoeuvre round the outermost platforms.
const MARGIN_M: f64 = 2000.0;
/// The heights of a map of this many spacings a side fit a vehicle's computer.
const MOST_SPACINGS: f64 = 400.0;
/// No army has more levels of command, and an outline of more would be mostly blanks.
const MOST_LEVELS: usize = 12;
const MOST_NOTED_NAMES: usize = 100;
const LINE_CHARS: usize = 110;
pub const MAX_MARKING_BYTES: usize = 120;

/// All that the scenario says. It displays as TOML.
pub struct Draft<'d> {
    /// The file that it comes from, in words.
    pub source: String,
    pub name: String,
    pub listing: &'d Listing,
    pub force_sides: &'d [Side],
    pub tree: &'d Tree,
    pub groups: &'d [Group<'d>],
    pub names: &'d [String],
    /// `None` if nothing ties the scenario to the Earth.
    pub plane: Option<Plane>,
    pub size_m: [f64; 2],
    pub notes: &'d Notes,
}

/// The sides of a map that holds the groups with a margin, in whole kilometres.
pub fn size_m(groups: &[Group<'_>], most_m: f64) -> [f64; 2] {
    let starts = Vec::from_iter(groups.iter().flat_map(starts));
    [0, 1].map(|axis| {
        let reach_m = starts.iter().map(|it| it[axis].abs()).fold(0.0, f64::max);
        (((reach_m + MARGIN_M) / 500.0).ceil() * 1000.0).min(most_m)
    })
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}

/// A comment in lines of a readable length, of which the later ones are indented.
fn comment(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    let mut line = String::from("#");
    for word in text.split(' ') {
        if line.chars().count() + word.chars().count() >= LINE_CHARS {
            writeln!(out, "{line}")?;
            line = "#  ".into();
        }
        line += " ";
        line += word;
    }
    writeln!(out, "{line}")
}

impl fmt::Display for Draft<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.write_head(out)?;
        for side in Side::ALL {
            let named = self.groups.iter().zip(self.names);
            let own = Vec::from_iter(named.filter(|it| it.0.side == side));
            if !own.is_empty() {
                self.write_outline(out, side, &own)?;
            }
            for (group, name) in own {
                self.write_unit(out, group, name)?;
            }
        }
        write_notes(out, "Guessed", &self.notes.guessed)?;
        write_notes(out, "Left out", &self.notes.left_out)?;
        write_notes(out, "Cut", &self.notes.cut)
    }
}

impl Draft<'_> {
    fn write_head(&self, out: &mut Formatter<'_>) -> fmt::Result {
        comment(out, &format!("Imported from {}.", self.source))?;
        writeln!(
            out,
            "# What was guessed and what was left out are listed at the end. The platforms are notional.\n\
             # Every unit holds its ground until you give it another `behaviour` and a `route`.\n\
             # To crew a vehicle, make its [[unit]] a [[live]], with `names` for `name` and no `count` or `behaviour`.\n"
        )?;
        writeln!(out, "name = {}", quoted(&self.name))?;
        let (description, marking) = (&self.listing.description, &self.listing.marking);
        let marking = &marking[..marking.floor_char_boundary(MAX_MARKING_BYTES)];
        for (key, text) in [("purpose", &**description), ("marking", marking)] {
            if !text.is_empty() {
                writeln!(out, "{key} = {}", quoted(text))?;
            }
        }
        writeln!(out, "duration = \"10m\"")?;
        writeln!(
            out,
            "# radio = \"vhf-4800\" # needed for two live vehicles or more"
        )?;
        if let Some(origin) = self.plane.map(|it| it.origin()) {
            let (north, east) = (origin.latitude_deg, origin.longitude_deg);
            writeln!(out, "origin = \"{north},{east}\" # the middle of the map")?;
        }
        writeln!(
            out,
            "\n[terrain] # Flat and open. Add `files` for real heights, or `relief` for hills."
        )?;
        let [east_km, north_km] = self.size_m.map(|it| it / 1000.0);
        writeln!(out, "size = [\"{east_km} km\", \"{north_km} km\"]")?;
        let least_m = self.size_m[0].max(self.size_m[1]) / MOST_SPACINGS;
        match (least_m.ceil() as u32).next_power_of_two().min(1024) {
            ..=64 => Ok(()),
            spacing_m => writeln!(out, "spacing = \"{spacing_m} m\""),
        }
    }

    /// A side's chain of command, down to the units that the scenario has.
    fn write_outline(
        &self,
        out: &mut Formatter<'_>,
        side: Side,
        own: &[(&Group<'_>, &String)],
    ) -> fmt::Result {
        let forces = self.listing.forces.iter().zip(self.force_sides);
        let forces = forces.filter(|it| *it.1 == side).map(|it| &*it.0.name);
        let forces = names::one_line(&Vec::from_iter(forces).join(", "));
        let heading = format!("{}: {forces}", side.word().to_uppercase());
        writeln!(out, "\n# {}", "=".repeat(LINE_CHARS - 2))?;
        comment(out, heading.trim_end_matches([':', ' ']))?;
        writeln!(out, "#")?;
        let tree = self.tree;
        let mut groups = vec![None; tree.entries.len()];
        own.iter().for_each(|it| groups[it.0.entry] = Some(it));
        let mut is_shown = Vec::from_iter(groups.iter().map(Option::is_some));
        for &at in tree.order.iter().rev() {
            is_shown[at] |= tree.children[at].iter().any(|&it| is_shown[it]);
        }
        for &at in tree.order.iter().filter(|&&it| is_shown[it]) {
            let level = tree.superiors(at).take(MOST_LEVELS).count();
            let (indent, label) = ("  ".repeat(level), self.label(at));
            match groups[at] {
                Some((group, _)) => writeln!(out, "#   {indent}{label}: {}", strength(group))?,
                None if level < MOST_LEVELS => writeln!(out, "#   {indent}{label}")?,
                None => {}
            }
        }
        Ok(())
    }

    /// An entry's name as the file has it, with its echelon.
    fn label(&self, entry: usize) -> String {
        let entry = &self.tree.entries[entry];
        match echelon(entry).filter(|&it| it != Echelon::Higher) {
            Some(it) => format!("{:.60} ({})", entry.name, Echelon::WORDS[it as usize]),
            None => format!("{:.60}", entry.name),
        }
    }

    fn write_unit(&self, out: &mut Formatter<'_>, group: &Group<'_>, name: &str) -> fmt::Result {
        let mut about = self.label(group.entry);
        if let Some(superior) = self.tree.parents[group.entry] {
            about += &format!(", under {:.60}", self.tree.entries[superior].name);
        }
        let codes = self.tree.entries[group.entry].codes.describe();
        writeln!(out)?;
        comment(
            out,
            format!("{about}: {codes}").trim_end_matches([':', ' ']),
        )?;
        if !group.guesses.is_empty() {
            comment(out, &format!("Guessed: {}.", group.guesses.join("; ")))?;
        }
        writeln!(out, "[[unit]]\nname = {}", quoted(name))?;
        writeln!(out, "side = \"{}\"", group.side.word())?;
        let (count, members) = (group.count(), group.platforms.iter());
        let members = Vec::from_iter(members.flat_map(|&(it, count)| vec![it; count]));
        if members.iter().any(|it| *it != members[0]) {
            writeln!(out, "platform = {}", toml::Value::from(members))?;
        } else {
            writeln!(out, "platform = {}", quoted(members[0]))?;
            if count > 1 {
                writeln!(out, "count = {count}")?;
            }
        }
        if count > 1 {
            let named = Formation::NAMED.iter().find(|it| it.1 == group.formation);
            writeln!(out, "formation = \"{}\"", named.map_or("column", |it| it.0))?;
            if group.spacing_m != USUAL_SPACING_M {
                writeln!(out, "spacing = \"{} m\"", group.spacing_m)?;
            }
        }
        match self.plane.and_then(|it| it.to_place(group.at)) {
            Some(it) => writeln!(
                out,
                "at = \"{:.6},{:.6}\"",
                it.latitude_deg, it.longitude_deg
            )?,
            None => writeln!(out, "at = [{:.0}, {:.0}]", group.at[0], group.at[1])?,
        }
        if group.heading_deg != 0.0 {
            writeln!(out, "heading = \"{} deg\"", group.heading_deg)?;
        }
        writeln!(out, "behaviour = \"hold\"")
    }
}

/// Such as `3 x tank, ifv`.
fn strength(group: &Group<'_>) -> String {
    let runs = group.platforms.chunk_by(|a, b| a.0 == b.0);
    let run = |run: &[(&str, usize)]| match run.iter().map(|it| it.1).sum() {
        1 => names::one_line(run[0].0),
        count => format!("{count} x {}", names::one_line(run[0].0)),
    };
    Vec::from_iter(runs.map(run)).join(", ")
}

fn write_notes(out: &mut Formatter<'_>, heading: &str, notes: &[Note]) -> fmt::Result {
    if !notes.is_empty() {
        writeln!(out, "\n# {heading}")?;
    }
    (notes.iter()).try_for_each(|it| comment(out, &format!("- {}", it.line(MOST_NOTED_NAMES))))
}

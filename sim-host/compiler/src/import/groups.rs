//! Which entries become units of the scenario, and of which platforms.

use spm_engine::image::Formation;
use spm_geo::Place;

use super::listing::Entry;
use super::notes::Notes;
use super::sides::Side;
use super::symbol::Echelon;
use super::table::{Choice, PlatformTable};
use super::tree::Tree;
use crate::routes::Point;

const MAX_MEMBERS: usize = 255;
pub const USUAL_SPACING_M: f64 = 50.0;

/// Platforms, each with how many there are of it.
type Platforms<'t> = Vec<(&'t str, usize)>;

/// One `[[unit]]` of the scenario.
pub struct Group<'t> {
    pub entry: usize,
    pub side: Side,
    pub platforms: Platforms<'t>,
    /// `None` if neither it nor any of its kin has one.
    pub place: Option<Place>,
    pub has_own_place: bool,
    pub bearing_deg: Option<f64>,
    pub formation: Formation,
    pub spacing_m: f64,
    /// They are noted only if the group is not cut.
    pub guesses: Vec<String>,
    /// Where it starts on the map, once it is laid out.
    pub at: Point,
    /// Its heading on the map, once it is laid out.
    pub heading_deg: f64,
}

impl Group<'_> {
    pub fn count(&self) -> usize {
        self.platforms.iter().map(|it| it.1).sum()
    }
}

/// All that decides what the entries become.
pub struct Muster<'m, 't> {
    pub tree: &'m Tree,
    pub sides: &'m [Side],
    pub table: &'t PlatformTable,
    /// Whether a unit's equipment is one group, and not a group for each item.
    pub in_formations: bool,
}

impl<'t> Muster<'_, 't> {
    /// The groups of those entries that are wanted, in the order of the tree.
    pub fn groups(&self, is_wanted: &[bool], notes: &mut Notes) -> Vec<Group<'t>> {
        let (tree, lists_equipment) = (self.tree, self.lists_equipment());
        let bearings = tree.inherited(tree.entries.iter().map(|it| it.bearing_deg).collect());
        let (places, mut groups) = (tree.places(), Vec::new());
        for &at in tree.order.iter().filter(|&&it| is_wanted[it]) {
            let entry = &tree.entries[at];
            let is_superior = !tree.children[at].is_empty();
            // Platforms of its own would count the same ones twice.
            if entry.is_unit && is_superior && (lists_equipment[at] || entry.place.is_none()) {
                continue;
            }
            let mut guesses = Vec::new();
            let Some(platforms) = self.platforms(entry, is_superior, &mut guesses, notes) else {
                continue;
            };
            // A larger unit's spacing is that between its platoons or companies.
            let is_small = echelon(entry).is_none_or(|it| it <= Echelon::Platoon);
            groups.push(Group {
                entry: at,
                side: self.sides[at],
                platforms,
                place: places[at],
                has_own_place: entry.place.is_some(),
                bearing_deg: bearings[at],
                formation: entry.formation.unwrap_or(Formation::Line),
                spacing_m: spacing_m(entry.spacing_m.filter(|_| is_small)),
                guesses,
                at: [0.0; 2],
                heading_deg: 0.0,
            });
        }
        if self.in_formations {
            groups = self.gathered(groups);
        }
        groups.iter_mut().for_each(limit_members);
        groups
    }

    /// For each entry, whether the file lists its equipment, or that of all its subordinates.
    fn lists_equipment(&self) -> Vec<bool> {
        let mut lists = vec![false; self.tree.entries.len()];
        for &at in self.tree.order.iter().rev() {
            let children = &self.tree.children[at];
            lists[at] = children.iter().any(|&it| !self.tree.entries[it].is_unit)
                || (!children.is_empty() && children.iter().all(|&it| lists[it]));
        }
        lists
    }

    /// `None` if the entry is left out.
    fn platforms(
        &self,
        entry: &Entry,
        is_superior: bool,
        guesses: &mut Vec<String>,
        notes: &mut Notes,
    ) -> Option<Platforms<'t>> {
        if entry.is_destroyed || entry.codes.symbol.is_destroyed() || entry.quantity == Some(0) {
            notes.left_out("what is destroyed or out of action", &entry.name);
            return None;
        }
        // A superior's holdings may be the sum of its subordinates'.
        if entry.is_unit && !is_superior {
            let held = self.held(entry, notes);
            if !held.is_empty() {
                return Some(held);
            }
        }
        let choice = (self.table).choose(&entry.codes, &entry.name, echelon(entry).is_some());
        let platform = match (choice, self.table.otherwise.as_deref()) {
            (Choice::Listed(platform), _) => platform,
            (Choice::ByWord(platform), _) => {
                guesses.push("the platform, from a word in its type or name".into());
                platform
            }
            (Choice::Unlisted, Some(platform)) => {
                guesses.push(format!("`{platform}`, since the table has no row for it"));
                platform
            }
            (Choice::LeaveOut | Choice::Unlisted, _) => {
                notes.left_out("what the table has no platform for", &entry.name);
                return None;
            }
        };
        let (count, guess) = match echelon(entry) {
            _ if !entry.is_unit => return Some(vec![(platform, entry.quantity.unwrap_or(1))]),
            _ if is_superior || entry.codes.symbol.is_headquarters() => {
                (1, "one platform, as a command post")
            }
            Some(echelon) => (
                self.table.strength(echelon),
                "the strength, from the echelon",
            ),
            None => (1, "one platform, since it has no echelon"),
        };
        guesses.push(guess.into());
        Some(vec![(platform, count)])
    }

    /// The platforms among a unit's holdings, which may also count its rifles and radios.
    fn held(&self, unit: &Entry, notes: &mut Notes) -> Platforms<'t> {
        let mut platforms = Vec::new();
        for (codes, count) in unit.holdings.iter().filter(|it| it.1 > 0) {
            match self.table.choose(codes, "", false) {
                Choice::Listed(it) | Choice::ByWord(it) => platforms.push((it, *count)),
                Choice::LeaveOut | Choice::Unlisted => notes.left_out(
                    "holdings that the table has no platform for",
                    &format!("{} of {}", codes.describe(), unit.name),
                ),
            }
        }
        platforms
    }

    /// Joins each unit's items in one group, where the first of them is.
    fn gathered(&self, groups: Vec<Group<'t>>) -> Vec<Group<'t>> {
        let entries = &self.tree.entries;
        let (mut gathered, mut group_of) = (Vec::<Group<'t>>::new(), vec![None; entries.len()]);
        for mut group in groups {
            let is_holder = |&it: &usize| entries[it].is_unit && self.sides[it] == group.side;
            let holder = self.tree.parents[group.entry].filter(is_holder);
            if let Some(unit) = holder.filter(|_| !entries[group.entry].is_unit) {
                if let Some(first) = group_of[unit].and_then(|it: usize| gathered.get_mut(it)) {
                    first.platforms.append(&mut group.platforms);
                    first.guesses.append(&mut group.guesses);
                    first.guesses.sort();
                    first.guesses.dedup();
                    continue;
                }
                group_of[unit] = Some(gathered.len());
                group.entry = unit;
                group.formation = entries[unit].formation.unwrap_or(group.formation);
                group.spacing_m = spacing_m(entries[unit].spacing_m);
            }
            gathered.push(group);
        }
        gathered
    }
}

/// A unit's echelon. Its own word for it counts before its symbol's.
pub fn echelon(entry: &Entry) -> Option<Echelon> {
    let echelon = entry.echelon.or(entry.codes.symbol.echelon());
    echelon.filter(|_| entry.is_unit)
}

fn spacing_m(given_m: Option<f64>) -> f64 {
    let given_m = given_m.filter(|&it| it > 0.0);
    given_m.map_or(USUAL_SPACING_M, |it| libm::round(it).clamp(15.0, 1000.0))
}

fn limit_members(group: &mut Group<'_>) {
    let (mut room, mut is_over) = (MAX_MEMBERS, false);
    for (_, count) in &mut group.platforms {
        is_over |= *count > room;
        *count = room.min(*count);
        room -= *count;
    }
    group.platforms.retain(|it| it.1 > 0);
    if is_over {
        let guess = format!("only {MAX_MEMBERS} platforms, the most that a unit can have");
        group.guesses.push(guess);
    }
}

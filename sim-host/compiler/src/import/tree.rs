//! Who is under whom. Whatever the file's references, the result is a forest.

use std::collections::{HashMap, HashSet};

use spm_geo::{Place, Plane};

use super::listing::{Entry, Listing};
use super::notes::Notes;

/// The entries with their references followed. Each is known by its position in the file.
pub struct Tree {
    pub entries: Vec<Entry>,
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
    /// Each one's force in the listing, which may be its superior's.
    pub forces: Vec<Option<usize>>,
    /// Every entry, each followed by all that is under it.
    pub order: Vec<usize>,
}

/// The position of the first bearer of each id.
pub fn index<'i>(ids: impl Iterator<Item = &'i String>) -> HashMap<&'i str, usize> {
    let mut positions = HashMap::new();
    for (position, id) in ids.enumerate().filter(|it| !it.1.is_empty()) {
        positions.entry(id.as_str()).or_insert(position);
    }
    positions
}

/// Cuts each circle of parents at its first member in the file, and gives those members.
pub fn break_cycles(parents: &mut [Option<usize>]) -> Vec<usize> {
    let (mut reached_from, mut cut) = (vec![None; parents.len()], Vec::new());
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(at) = next.filter(|&it| reached_from[it].is_none()) {
            reached_from[at] = Some(start);
            next = parents[at];
        }
        if let Some(again) = next.filter(|&it| reached_from[it] == Some(start)) {
            let onward = |&at: &usize| parents[at].filter(|&it| it != again);
            let first = std::iter::successors(Some(again), onward).fold(again, usize::min);
            parents[first] = None;
            cut.push(first);
        }
    }
    cut
}

/// Each one's children, and the order in which each is followed by all that is under it.
pub fn descend(parents: &[Option<usize>]) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut children, mut waiting) = (vec![Vec::new(); parents.len()], Vec::new());
    for (child, parent) in parents.iter().enumerate() {
        match parent {
            Some(parent) => children[*parent].push(child),
            None => waiting.push(child),
        }
    }
    waiting.reverse();
    let mut order = Vec::new();
    while let Some(next) = waiting.pop() {
        order.push(next);
        waiting.extend(children[next].iter().rev());
    }
    (children, order)
}

impl Tree {
    /// Takes the entries out of the listing.
    pub fn new(listing: &mut Listing, notes: &mut Notes) -> Self {
        let mut entries = without_repeats(std::mem::take(&mut listing.entries), notes);
        let force_ids = index(listing.forces.iter().map(|it| &it.id));
        let mut parents = find_parents(&entries, &force_ids, notes);
        for entry in break_cycles(&mut parents) {
            let what = "no superior, since the chain of command is a circle";
            notes.guessed(what, &entries[entry].name);
        }
        let (children, order) = descend(&parents);
        let mut forces = vec![None; entries.len()];
        for &at in &order {
            let force = |id: &String| force_ids.get(id.as_str()).copied();
            forces[at] = force(&entries[at].force)
                .or(parents[at].and_then(|it| forces[it]))
                .or_else(|| entries[at].superiors.iter().find_map(force));
        }
        place_relatives(&mut entries);
        Self {
            entries,
            parents,
            children,
            forces,
            order,
        }
    }

    /// Its superior, that one's superior, and so on.
    pub fn superiors(&self, entry: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parents[entry], |&it| self.parents[it])
    }

    /// Each one's value: its own, or else that of its nearest superior that has one.
    pub fn inherited<T: Copy>(&self, mut own: Vec<Option<T>>) -> Vec<Option<T>> {
        for &at in &self.order {
            own[at] = own[at].or(self.parents[at].and_then(|it| own[it]));
        }
        own
    }

    /// Each one's place: its own, or else its superior's, or else that of its nearest kin.
    pub fn places(&self) -> Vec<Option<Place>> {
        let mut places = self.inherited(self.entries.iter().map(|it| it.place).collect());
        for &at in self.order.iter().rev() {
            places[at] = places[at].or(self.children[at].iter().find_map(|&it| places[it]));
        }
        self.inherited(places)
    }
}

/// Files that were merged may list one thing twice. Two things with one id are both kept.
fn without_repeats(mut entries: Vec<Entry>, notes: &mut Notes) -> Vec<Entry> {
    let (mut ids, mut listings) = (HashSet::new(), HashSet::new());
    entries.retain_mut(|entry| {
        let has_id = !entry.id.is_empty();
        let is_repeat = has_id && !listings.insert((entry.id.clone(), entry.name.clone()));
        if entry.name.is_empty() {
            entry.name = if entry.is_unit { "unit" } else { "item" }.into();
        }
        if is_repeat {
            notes.left_out("second listings with the same id and name", &entry.name);
        } else if has_id && !ids.insert(entry.id.clone()) {
            let what = "that references mean the first bearer of an id, and not";
            notes.guessed(what, &entry.name);
        }
        !is_repeat
    });
    entries
}

fn find_parents(
    entries: &[Entry],
    force_ids: &HashMap<&str, usize>,
    notes: &mut Notes,
) -> Vec<Option<usize>> {
    let ids = index(entries.iter().map(|it| &it.id));
    let mut claimed_by = vec![None; entries.len()];
    for (at, entry) in entries.iter().enumerate() {
        for &subordinate in entry.subordinates.iter().filter_map(|it| ids.get(&**it)) {
            claimed_by[subordinate].get_or_insert(at);
        }
    }
    let parent = |(at, entry): (usize, &Entry)| {
        // A unit at the top may say so with its own id, or with one of zeros.
        let is_nobody = |id: &str| id == entry.id || id.chars().all(|c| "0-".contains(c));
        let is_listed = |id: &str| ids.contains_key(id) || force_ids.contains_key(id);
        let mut named = entry.superiors.iter().map(String::as_str);
        let first_listed = named.clone().find(|it| is_listed(it));
        let parent = first_listed.and_then(|it| ids.get(it).copied());
        let parent = parent.or(claimed_by[at]).filter(|&it| it != at);
        if parent.is_none() && named.any(|it| !is_listed(it) && !is_nobody(it)) {
            let what = "no superior, since the file lacks the one that it names";
            notes.guessed(what, &entry.name);
        }
        parent
    };
    entries.iter().enumerate().map(parent).collect()
}

/// Works out the places that are given from another entry's.
fn place_relatives(entries: &mut [Entry]) {
    let ids = index(entries.iter().map(|it| &it.id));
    let anchor = |entry: &Entry| ids.get(&*entry.beside.as_ref()?.0).copied();
    let mut anchors = Vec::from_iter(entries.iter().map(anchor));
    break_cycles(&mut anchors);
    for at in descend(&anchors).1 {
        let from = anchors[at].and_then(|it| entries[it].place);
        if let (Some(from), Some((_, offset_m))) = (from, &entries[at].beside) {
            entries[at].place = Plane::new(from).to_place(*offset_m);
        }
    }
}

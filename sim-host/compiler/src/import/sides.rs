//! Which of a scenario's three sides each of the file's forces is on.

use super::listing::{Entry, Force};
use super::names::is_same;
use super::notes::Notes;
use super::tree::{Tree, break_cycles, descend, index};
use super::{Options, unknown_name};

/// A side of the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Blue,
    Red,
    Neutral,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Blue, Self::Red, Self::Neutral];

    pub fn word(self) -> &'static str {
        ["blue", "red", "neutral"][self as usize]
    }

    /// The side that a force's whole name gives away. The Red Cross is not red.
    fn by_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let is_filler = |it: &&str| ["", "force", "forces", "side", "team"].contains(it);
        let words = name.split([' ', '_', '-']).filter(|it| !is_filler(it));
        match &*String::from_iter(words) {
            "blue" | "blufor" | "bluefor" | "friend" | "friendly" | "own" => Some(Self::Blue),
            "red" | "redfor" | "opfor" | "opposing" | "hostile" | "enemy" => Some(Self::Red),
            "neutral" | "neutrals" | "civilian" | "civilians" | "white" => Some(Self::Neutral),
            _ => None,
        }
    }

    /// The side of a force that stands to this side as a hostility code says.
    fn related(self, code: &str) -> Option<Self> {
        match (self, code) {
            (Self::Neutral, _) => None,
            (side, "FR" | "AFR") => Some(side),
            (Self::Blue, code) if is_hostile(code) => Some(Self::Red),
            (Self::Red, code) if is_hostile(code) => Some(Self::Blue),
            (_, "NEUTRL" | "ANT") => Some(Self::Neutral),
            _ => None,
        }
    }
}

fn is_hostile(code: &str) -> bool {
    ["HO", "AHO", "SUSPCT", "JOKER", "FAKER"].contains(&code)
}

/// The side of each force, and then that of each entry.
pub fn assign(
    forces: &[Force],
    tree: &Tree,
    options: &Options,
    notes: &mut Notes,
) -> miette::Result<(Vec<Side>, Vec<Side>)> {
    let chosen = chosen(forces, options)?;
    let of_forces = Camps::new(forces, chosen).settle(tree, notes);
    let own = |(entry, force): (&Entry, &Option<usize>)| {
        force.map(|it| of_forces[it]).or(entry.codes.symbol.side())
    };
    let known = tree.inherited(tree.entries.iter().zip(&tree.forces).map(own).collect());
    for &at in tree.order.iter().filter(|&&it| tree.parents[it].is_none()) {
        let what = match (tree.forces[at], known[at]) {
            (Some(_), _) => continue,
            (None, Some(_)) => "the side from the symbol, since it is in no force",
            (None, None) => "neutral, since it is in no force",
        };
        notes.guessed(what, &tree.entries[at].name);
    }
    let of_entries = known.into_iter().map(|it| it.unwrap_or(Side::Neutral));
    let of_entries = of_entries.collect();
    Ok((of_forces, of_entries))
}

/// For each force, whether it has this name or is a part of one that has.
pub fn named_with_parts(forces: &[Force], name: &str) -> Vec<bool> {
    let mut parents = allegiances(forces);
    break_cycles(&mut parents);
    let mut is_named = vec![false; forces.len()];
    for at in descend(&parents).1 {
        is_named[at] =
            is_same(&forces[at].name, name) || parents[at].is_some_and(|it| is_named[it]);
    }
    is_named
}

/// The force that each is a part of. A whole side often names itself.
fn allegiances(forces: &[Force]) -> Vec<Option<usize>> {
    let ids = index(forces.iter().map(|it| &it.id));
    Vec::from_iter(forces.iter().map(|it| ids.get(&*it.allegiance).copied()))
}

/// The sides that the user gave.
fn chosen(forces: &[Force], options: &Options) -> miette::Result<Vec<Option<Side>>> {
    let mut sides = vec![None; forces.len()];
    let lists = [&options.blue, &options.red, &options.neutral];
    for (side, names) in Side::ALL.into_iter().zip(lists) {
        for name in names {
            let is_named = |at: &usize| is_same(&forces[*at].name, name);
            let named = Vec::from_iter((0..forces.len()).filter(is_named));
            if named.is_empty() {
                let known = forces.iter().map(|it| it.name.as_str());
                return Err(unknown_name(side.word(), "force", name, known));
            }
            for at in named {
                let before = sides[at].replace(side);
                miette::ensure!(
                    before.is_none_or(|it| it == side),
                    "`{name}` is given two sides"
                );
            }
        }
    }
    Ok(sides)
}

/// The forces, gathered by allegiance. A camp is known by the force at its head.
struct Camps<'f> {
    forces: &'f [Force],
    heads: Vec<usize>,
    /// Between heads, and each way round.
    relations: Vec<(usize, usize, &'f str)>,
    chosen: Vec<Option<Side>>,
    /// Those of the heads, as far as they are settled.
    sides: Vec<Option<Side>>,
}

impl<'f> Camps<'f> {
    fn new(forces: &'f [Force], chosen: Vec<Option<Side>>) -> Self {
        let ids = index(forces.iter().map(|it| &it.id));
        // A force whose side the user gave heads a camp of its own.
        let parents = allegiances(forces).into_iter().zip(&chosen);
        let mut parents = Vec::from_iter(parents.map(|(it, side)| it.filter(|_| side.is_none())));
        break_cycles(&mut parents);
        let mut heads = vec![0; forces.len()];
        for at in descend(&parents).1 {
            heads[at] = parents[at].map_or(at, |it| heads[it]);
        }
        let mut relations = Vec::new();
        for (at, force) in forces.iter().enumerate() {
            for (other, code) in &force.relations {
                if let Some(&other) = ids.get(&**other) {
                    relations.push((heads[at], heads[other], &**code));
                    relations.push((heads[other], heads[at], &**code));
                }
            }
        }
        Self {
            forces,
            heads,
            relations,
            sides: chosen.clone(),
            chosen,
        }
    }

    /// One camp becomes blue, and the file's relations then say who is with it and against it.
    fn settle(mut self, tree: &Tree, notes: &mut Notes) -> Vec<Side> {
        let hints = self.hints(tree);
        let heads = Vec::from_iter((0..self.heads.len()).filter(|&it| self.heads[it] == it));
        self.follow_relations();
        if !self.sides.contains(&Some(Side::Blue)) {
            let mut fights = vec![false; self.heads.len()];
            for &(camp, _, code) in &self.relations {
                fights[camp] |= is_hostile(code);
            }
            let may_be_blue = |&it: &usize| {
                self.sides[it].is_none() && hints[it].is_none_or(|hint| hint == Side::Blue)
            };
            let candidates = heads.iter().copied().filter(may_be_blue);
            if let Some(first) = candidates.min_by_key(|&it| (hints[it].is_none(), !fights[it])) {
                self.sides[first] = Some(Side::Blue);
            }
            self.follow_relations();
        }
        for &head in &heads {
            self.sides[head] = self.sides[head].or(hints[head]);
        }
        self.follow_relations();
        let mut has_red = self.sides.contains(&Some(Side::Red));
        for &head in &heads {
            let rest = if has_red { Side::Neutral } else { Side::Red };
            let side = *self.sides[head].get_or_insert(rest);
            has_red |= side == Side::Red;
            let name = &self.forces[head].name;
            if self.chosen[head].is_none() && Side::by_name(name) != Some(side) {
                let word = side.word();
                notes.guessed(&format!("the {word} side"), name);
            }
        }
        let side = |&head: &usize| self.sides[head].unwrap_or(Side::Neutral);
        self.heads.iter().map(side).collect()
    }

    /// What each camp's name suggests, or else most of its symbols.
    fn hints(&self, tree: &Tree) -> Vec<Option<Side>> {
        let mut votes = vec![[0; 3]; self.forces.len()];
        for (entry, force) in tree.entries.iter().zip(&tree.forces) {
            if let Some((force, side)) = force.zip(entry.codes.symbol.side()) {
                votes[self.heads[force]][side as usize] += 1;
            }
        }
        let hint = |(force, votes): (&Force, [u32; 3])| {
            let has_majority = |it: &Side| votes[*it as usize] * 2 > votes.iter().sum::<u32>();
            Side::by_name(&force.name).or(Side::ALL.into_iter().find(has_majority))
        };
        self.forces.iter().zip(votes).map(hint).collect()
    }

    /// The later rounds reach the friends of enemies, and their friends. Neutrality comes last,
    /// since a force that is neutral to one side may fight the other.
    fn follow_relations(&mut self) {
        for is_neutrality_taken in [false, false, false, true] {
            // What blue thinks of a force counts before what red does.
            for from in [Side::Blue, Side::Red] {
                for &(camp, other, code) in &self.relations {
                    if self.sides[camp] == Some(from) && self.sides[other].is_none() {
                        let side = from.related(code);
                        let is_taken = |it: &Side| is_neutrality_taken || *it != Side::Neutral;
                        self.sides[other] = side.filter(is_taken);
                    }
                }
            }
        }
    }
}

//! Where the map is, and which groups a run has room for.

use spm_base::convert::{distance_m, rounded};
use spm_engine::model::MAX_ENTITIES;
use spm_geo::{Place, Plane};

use super::groups::Group;
use super::layout::{self, is_within};
use super::listing::Listing;
use super::notes::Notes;
use super::sides::Side;
use super::tree::Tree;
use super::{MAX_SIZE_M, Options};

/// More tries at the busiest place would take longer and find little.
const MOST_TRIES: usize = 100;

/// Cuts the groups to a run's size and lays them out. Gives the map's plane, if it is on the Earth.
pub fn put_on_map(
    groups: &mut Vec<Group<'_>>,
    listing: &Listing,
    tree: &Tree,
    options: &Options,
    notes: &mut Notes,
) -> Option<Plane> {
    let size_m = options.size_m.unwrap_or(MAX_SIZE_M);
    let most = options.most_entities.map_or(MAX_ENTITIES, usize::from);
    let too_wide = format!(
        "units off a map of {} km a side (--origin, --size)",
        size_m / 1000.0
    );
    let too_many = format!("units past {most} entities (--max-entities, --only)");
    let mut note = |what: &str, cut: Vec<Group<'_>>| {
        for group in cut {
            notes.cut(what, &tree.entries[group.entry].name);
        }
    };
    // Places are written rounded, which must not take one over the edge.
    let reach_m = size_m / 2.0 - 1.0;
    let is_off = |point| !is_within(point, reach_m);
    let origin = options.origin.or_else(|| busiest(groups, reach_m));
    let origin = origin.or(listing.middle);
    // With no origin no group has a place, and the plane only gives the layout its metres.
    let anywhere = Place {
        latitude_deg: 0.0,
        longitude_deg: 0.0,
    };
    let mut plane = Plane::new(origin.unwrap_or(anywhere));
    let off = groups.extract_if(.., |it| {
        it.place.is_some_and(|it| is_off(plane.to_local(it)))
    });
    note(&too_wide, off.collect());
    note(&too_many, thin(groups, &plane, most));
    if options.origin.is_none() {
        plane = Plane::new(middle_of(groups, plane.origin(), reach_m));
    }
    layout::lay_out(groups, &plane, reach_m);
    let overhanging = groups.extract_if(.., |it| layout::starts(it).into_iter().any(is_off));
    note(&too_wide, overhanging.collect());
    origin.map(|_| plane)
}

/// The middle of a square map that holds about as many platforms as any can.
fn busiest(groups: &[Group<'_>], reach_m: f64) -> Option<Place> {
    let placed = groups.iter().filter_map(|it| Some((it.place?, it.count())));
    let placed = Vec::from_iter(placed.map(|(at, count)| (at, at.to_ecef(0.0), count)));
    let count_near = |from: [f64; 3]| -> usize {
        let squared_m2 = |to: &[f64; 3]| {
            let [x, y, z] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
            x * x + y * y + z * z
        };
        let near = placed
            .iter()
            .filter(|it| squared_m2(&it.1) <= reach_m * reach_m);
        near.map(|it| it.2).sum()
    };
    let tries = placed.iter().step_by(placed.len() / MOST_TRIES + 1);
    let crowd = tries.rev().max_by_key(|it| count_near(it.1))?.0;
    // A map that has the crowd off its middle may hold a second one too.
    let middles = [2.0, 1.0].map(|times| middle_of(groups, crowd, times * reach_m));
    let count_on_map = |middle: &Place| -> usize {
        let plane = Plane::new(*middle);
        let on_map = placed
            .iter()
            .filter(|it| is_within(plane.to_local(it.0), reach_m));
        on_map.map(|it| it.2).sum()
    };
    middles.into_iter().max_by_key(count_on_map)
}

/// The middle of those groups that are within reach of a place, to four decimals of a degree.
fn middle_of(groups: &[Group<'_>], near: Place, reach_m: f64) -> Place {
    let plane = Plane::new(near);
    let points = groups
        .iter()
        .filter_map(|it| Some(plane.to_local(it.place?)));
    let points = Vec::from_iter(points.filter(|&it| is_within(it, reach_m)));
    let middle_m = |axis: usize| {
        let along = points.iter().map(|it| it[axis]);
        let ends = along.clone().reduce(f64::min).zip(along.reduce(f64::max));
        ends.map_or(0.0, |(low, high)| (low + high) / 2.0)
    };
    let middle = plane.to_place([0, 1].map(middle_m)).unwrap_or(near);
    Place {
        latitude_deg: rounded(middle.latitude_deg, 4),
        longitude_deg: rounded(middle.longitude_deg, 4),
    }
}

/// Takes out groups until so many platforms are left, and gives those that it took.
///
/// Each side keeps the same share of its strength, and of that what is nearest to the others.
fn thin<'t>(groups: &mut Vec<Group<'t>>, plane: &Plane, most: usize) -> Vec<Group<'t>> {
    let point = |group: &Group<'_>| group.place.map_or([0.0; 2], |it| plane.to_local(it));
    let mut turns = Vec::new();
    for side in Side::ALL {
        let (mut own, others): (Vec<_>, Vec<_>) =
            (0..groups.len()).partition(|&it| groups[it].side == side);
        let others = Vec::from_iter(others.iter().map(|&it| point(&groups[it])));
        let sum_m = |axis: usize| others.iter().map(|it| it[axis]).sum::<f64>();
        let front = [0, 1].map(|axis| sum_m(axis) / others.len().max(1) as f64);
        own.sort_by_cached_key(|&it| distance_m(point(&groups[it]), front) as u64);
        let strength: usize = own.iter().map(|&it| groups[it].count()).sum();
        let mut ahead = 0;
        for at in own {
            turns.push((ahead as f64 / strength as f64, at));
            ahead += groups[at].count();
        }
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut room, mut is_kept) = (most, vec![false; groups.len()]);
    for (_, at) in turns {
        if let Some(rest) = room.checked_sub(groups[at].count()) {
            (room, is_kept[at]) = (rest, true);
        }
    }
    let mut is_kept = is_kept.into_iter();
    Vec::from_iter(groups.extract_if(.., |_| is_kept.next() != Some(true)))
}

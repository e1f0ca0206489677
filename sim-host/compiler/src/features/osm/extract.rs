//! The nodes, ways and multipolygons of a file, in whatever order it has them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use miette::{Result, ensure, miette};
use spm_geo::Place;

use super::CUT_OUT;
use crate::features::tags::Tags;

/// The most that a file's contents may take in memory, since one that is packed may hold any amount.
const MAX_HELD_BYTES: usize = 768 << 20;
/// About what a set of tags takes beside its text.
const TAGS_BYTES: usize = 600;
const STEPS_PER_DEGREE: f64 = 1e7;

/// A latitude and a longitude, in OpenStreetMap's own steps, so that every format gives the same.
#[derive(Clone, Copy)]
pub struct Position([i32; 2]);

impl Position {
    pub fn new(latitude_deg: f64, longitude_deg: f64) -> Result<Self> {
        ensure!(
            latitude_deg.abs() <= 90.0 && longitude_deg.abs() <= 180.0,
            "{latitude_deg},{longitude_deg} is not a latitude and a longitude"
        );
        let steps = |degrees| libm::round(degrees * STEPS_PER_DEGREE) as i32;
        Ok(Self([steps(latitude_deg), steps(longitude_deg)]))
    }

    pub fn place(self) -> Place {
        let [latitude_deg, longitude_deg] = self.0.map(|it| f64::from(it) / STEPS_PER_DEGREE);
        Place {
            latitude_deg,
            longitude_deg,
        }
    }
}

pub struct Way {
    pub id: i64,
    /// Its part of [`Extract::way_nodes`].
    pub nodes: Range<u32>,
    pub tags: Rc<Tags>,
}

/// A way in a multipolygon.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    pub way: i64,
    pub is_inner: bool,
}

pub struct Multipolygon {
    pub id: i64,
    pub members: Vec<Member>,
    pub tags: Rc<Tags>,
}

/// Once it is finished, each list is in the order of its ids, and has none twice.
#[derive(Default)]
pub struct Extract {
    pub(super) nodes: Vec<(i64, Position)>,
    /// The nodes that are fords or settlements.
    pub(super) marked: Vec<(i64, Rc<Tags>)>,
    pub(super) ways: Vec<Way>,
    pub(super) way_nodes: Vec<i64>,
    pub(super) multipolygons: Vec<Multipolygon>,
    /// The south-west and north-east corners of what was asked for, if the file says.
    pub(super) bounds: Option<[Position; 2]>,
    /// Most ways have the same few tags, which they share.
    known_tags: BTreeSet<Rc<Tags>>,
    /// How many nodes of `way_nodes` belong to ways that are complete.
    way_start: u32,
    held_bytes: usize,
}

impl Extract {
    pub(super) fn add_node(&mut self, id: i64, at: Position, tags: Tags) -> Result<()> {
        if tags.is_ford() || tags.has("place", &[]) {
            let tags = self.shared(tags);
            push(&mut self.marked, (id, tags), &mut self.held_bytes)?;
        }
        push(&mut self.nodes, (id, at), &mut self.held_bytes)
    }

    /// Adds a node to the way that [`Self::end_way`] will end. Some files give its position here.
    pub(super) fn add_way_node(&mut self, id: Option<i64>, at: Option<Position>) -> Result<()> {
        // No file uses such ids.
        let id = id.unwrap_or(i64::MIN + self.way_nodes.len() as i64);
        if let Some(at) = at {
            self.add_node(id, at, Tags::default())?;
        }
        push(&mut self.way_nodes, id, &mut self.held_bytes)
    }

    pub(super) fn end_way(&mut self, id: i64, tags: Tags) -> Result<()> {
        let end = self.way_nodes.len() as u32;
        let nodes = std::mem::replace(&mut self.way_start, end)..end;
        if nodes.is_empty() {
            return Ok(());
        }
        let tags = self.shared(tags);
        push(
            &mut self.ways,
            Way { id, nodes, tags },
            &mut self.held_bytes,
        )
    }

    /// Keeps a relation if it is a multipolygon.
    pub(super) fn add_relation(
        &mut self,
        id: i64,
        mut members: Vec<Member>,
        tags: Tags,
    ) -> Result<()> {
        if !tags.has("type", &["multipolygon"]) {
            return Ok(());
        }
        members.sort();
        members.dedup_by_key(|member| member.way);
        self.held_bytes += members.capacity() * size_of::<Member>();
        let tags = self.shared(tags);
        let multipolygon = Multipolygon { id, members, tags };
        push(&mut self.multipolygons, multipolygon, &mut self.held_bytes)
    }

    pub(super) fn add_bounds(&mut self, corners: [Position; 2]) {
        self.bounds = Some(around(self.bounds.into_iter().flatten().chain(corners)));
    }

    pub(super) fn finish(mut self) -> Result<Self> {
        ensure!(
            !self.nodes.is_empty(),
            "it has no nodes, so nothing in it has a place"
        );
        self.nodes.sort_unstable_by_key(|(id, at)| (*id, at.0));
        self.nodes.dedup_by_key(|node| node.0);
        self.marked.sort();
        self.marked.dedup_by_key(|node| node.0);
        // Overpass gives a way again without its tags, if a relation also has it.
        let order = |way: &Way| (way.id, way.tags.count() == 0, way.nodes.start);
        self.ways.sort_unstable_by_key(order);
        self.ways.dedup_by_key(|way| way.id);
        self.multipolygons.sort_by_key(|it| it.id);
        self.multipolygons.dedup_by_key(|it| it.id);
        Ok(self)
    }

    /// The south-west and north-east corners of the ground that the file is of.
    pub fn corners(&self) -> [Place; 2] {
        let of_nodes = || around(self.nodes.iter().map(|node| node.1));
        self.bounds.unwrap_or_else(of_nodes).map(Position::place)
    }

    fn shared(&mut self, tags: Tags) -> Rc<Tags> {
        if let Some(known) = self.known_tags.get(&tags) {
            return known.clone();
        }
        self.held_bytes += TAGS_BYTES + tags.text_bytes();
        let tags = Rc::new(tags);
        self.known_tags.insert(tags.clone());
        tags
    }
}

fn around(positions: impl Iterator<Item = Position>) -> [Position; 2] {
    let corners = positions.fold([[i32::MAX; 2], [i32::MIN; 2]], |[low, high], at| {
        [
            [0, 1].map(|axis| low[axis].min(at.0[axis])),
            [0, 1].map(|axis| high[axis].max(at.0[axis])),
        ]
    });
    corners.map(Position)
}

/// A list grows by a quarter at a time, so that it never asks for much more memory than it fills.
fn push<T>(list: &mut Vec<T>, item: T, held_bytes: &mut usize) -> Result<()> {
    *held_bytes += size_of::<T>();
    ensure!(
        *held_bytes <= MAX_HELD_BYTES,
        "its nodes and ways take over {} MiB of memory, the limit: {CUT_OUT}",
        MAX_HELD_BYTES >> 20
    );
    if list.len() == list.capacity() {
        let grown = list.try_reserve_exact(list.len() / 4 + 64);
        grown.map_err(|_| miette!("there is no memory for its nodes and ways: {CUT_OUT}"))?;
    }
    list.push(item);
    Ok(())
}

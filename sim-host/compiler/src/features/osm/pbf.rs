//! OpenStreetMap's binary format: blocks, which the `osmpbf` crate decodes.

use std::io::Read;

use miette::{Context, Result, ensure, miette};
use osmpbf::{BlobDecode, BlobReader, Element, HeaderBlock, RelMemberType};

use super::extract::{Extract, Member, Position};
use super::frame;
use crate::features::tags::Tags;

const KNOWN_FEATURES: [&str; 3] = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];

pub fn read(mut file: impl Read, length: u64, extract: &mut Extract) -> Result<()> {
    let mut start = 0;
    while start < length {
        let added = frame::read(&mut file).and_then(|frame| {
            add_block(&frame, extract)?;
            Ok(frame.len() as u64)
        });
        start += added.wrap_err_with(|| format!("the block at byte {start}"))?;
    }
    Ok(())
}

fn add_block(frame: &[u8], extract: &mut Extract) -> Result<()> {
    let damaged = |_| miette!("it is damaged, or is not OpenStreetMap's PBF");
    for blob in BlobReader::new(frame) {
        match blob.map_err(damaged)?.decode().map_err(damaged)? {
            BlobDecode::OsmHeader(header) => add_header(&header, extract)?,
            BlobDecode::OsmData(block) => block.elements().try_for_each(|it| add(it, extract))?,
            BlobDecode::Unknown(_) => {}
        }
    }
    Ok(())
}

fn add_header(header: &HeaderBlock, extract: &mut Extract) -> Result<()> {
    for feature in header.required_features() {
        ensure!(
            KNOWN_FEATURES.contains(&feature.as_str()),
            "it needs a reader that knows {:?}: give a plain extract, with no history",
            format!("{feature:.40}")
        );
    }
    if let Some(edges) = header.bbox()
        && let Ok(low) = Position::new(edges.bottom, edges.left)
        && let Ok(high) = Position::new(edges.top, edges.right)
    {
        extract.add_bounds([low, high]);
    }
    Ok(())
}

fn add(element: Element<'_>, extract: &mut Extract) -> Result<()> {
    match element {
        Element::Node(node) => {
            let at = Position::new(node.lat(), node.lon())?;
            extract.add_node(node.id(), at, tags(node.tags()))
        }
        Element::DenseNode(node) => {
            let at = Position::new(node.lat(), node.lon())?;
            extract.add_node(node.id(), at, tags(node.tags()))
        }
        Element::Way(way) => {
            let mut locations = way.node_locations();
            for id in way.refs() {
                // A node that the writer lacked has a place that is not on the Earth.
                let at = locations.next().map(|at| Position::new(at.lat(), at.lon()));
                extract.add_way_node(Some(id), at.and_then(Result::ok))?;
            }
            extract.end_way(way.id(), tags(way.tags()))
        }
        Element::Relation(relation) => {
            let ways = relation.members();
            let ways = ways.filter(|member| member.member_type == RelMemberType::Way);
            let members = ways.map(|member| Member {
                way: member.member_id,
                is_inner: member.role().is_ok_and(|role| role == "inner"),
            });
            extract.add_relation(relation.id(), members.collect(), tags(relation.tags()))
        }
    }
}

fn tags<'t>(pairs: impl Iterator<Item = (&'t str, &'t str)>) -> Tags {
    let mut tags = Tags::default();
    pairs.for_each(|(key, value)| tags.add_mapped(key, value));
    tags
}

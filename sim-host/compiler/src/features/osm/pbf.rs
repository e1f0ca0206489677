//! OpenStreetMap's binary format: blocks, which the `osmpbf` crate unpacks to at most 32 MiB each.

use std::io::{Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use osmpbf::{BlobDecode, BlobReader, Element, HeaderBlock, RelMemberType};

use super::extract::{Extract, Member, Position};
use crate::features::tags::Tags;

const KNOWN_FEATURES: [&str; 3] = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];

pub fn read(file: impl Read + Seek + Send, length: u64, extract: &mut Extract) -> Result<()> {
    let mut blobs = BlobReader::new_seekable(file).into_diagnostic()?;
    let mut start = 0;
    while start < length {
        let cause = match start {
            0 => "it is cut off, or is not OpenStreetMap's PBF".to_owned(),
            _ => format!("the block at byte {start} is cut off or damaged"),
        };
        let blob = blobs.next().ok_or_else(|| miette!("{cause}"))?;
        let blob = blob.map_err(|_| miette!("{cause}"))?;
        let block = blob.decode().map_err(|error| {
            miette!("{cause}, or is packed by another method than zlib ({error})")
        })?;
        let added = match block {
            BlobDecode::OsmHeader(header) => add_header(&header, extract),
            BlobDecode::OsmData(block) => block.elements().try_for_each(|it| add(it, extract)),
            BlobDecode::Unknown(_) => Ok(()),
        };
        added.wrap_err_with(|| format!("the block at byte {start}"))?;
        let next = blobs.seek_raw(std::io::SeekFrom::Current(0));
        start = next.into_diagnostic()?;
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
            // The crate panics on a member of an unknown type, and gives no way to ask first.
            let Ok(members) = catch_unwind(AssertUnwindSafe(|| members.collect())) else {
                bail!("relation {} has a member of no known type", relation.id());
            };
            extract.add_relation(relation.id(), members, tags(relation.tags()))
        }
    }
}

fn tags<'t>(pairs: impl Iterator<Item = (&'t str, &'t str)>) -> Tags {
    let mut tags = Tags::default();
    pairs.for_each(|(key, value)| tags.add_mapped(key, value));
    tags
}

//! The obstacles, lanes and flares of a sight picture, and which of them are new to the crew.

use serde_json::{Value, json};
use spm_base::convert::{from_meters, from_vec2, rounded};
use spm_engine::Vec2;
use spm_engine::sight::{Lane, ObstacleEdge, Sight};

use super::news::News;

/// What the crew has been told of already.
#[derive(Default)]
pub struct Known {
    obstacles: Vec<u8>,
    open_lanes: Vec<[Vec2; 2]>,
    is_lit: bool,
}

impl Known {
    /// Tells the crew of whatever in `parts` it has not been told of.
    pub fn announce(&mut self, parts: &[Sight], news: &mut News) {
        for outline in outlines(parts) {
            let ObstacleEdge { obstacle, kind, .. } = outline[0];
            if !self.obstacles.contains(&obstacle) {
                self.obstacles.push(obstacle);
                news.add(format!("On your map: a {}", kind.name()));
            }
        }
        let was_lit = std::mem::take(&mut self.is_lit);
        for part in parts {
            match part {
                Sight::Lane(lane) if lane.is_open && !self.open_lanes.contains(&lane.ends) => {
                    self.open_lanes.push(lane.ends);
                    news.add_located("A lane is open:", lane.ends[0]);
                }
                Sight::Flare(flare) if !self.is_lit => {
                    self.is_lit = true;
                    if !was_lit {
                        news.add_located("A flare is up:", flare.at.position);
                    }
                }
                _ => {}
            }
        }
    }
}

/// The edges of each obstacle.
fn outlines(parts: &[Sight]) -> Vec<Vec<ObstacleEdge>> {
    let edges = parts.iter().filter_map(|part| match part {
        Sight::ObstacleEdge(edge) => Some(*edge),
        _ => None,
    });
    let edges: Vec<_> = edges.collect();
    let outlines = edges.chunk_by(|a, b| a.obstacle == b.obstacle);
    outlines.map(<[_]>::to_vec).collect()
}

/// Each marked obstacle. Its number stays behind, since that would tell of those that are not marked.
pub fn obstacles(parts: &[Sight]) -> Value {
    let describe = |outline: Vec<ObstacleEdge>| {
        let corners: Vec<_> = outline.iter().map(|it| point(it.ends[0])).collect();
        json!({ "kind": outline[0].kind.name(), "corners": corners })
    };
    outlines(parts).into_iter().map(describe).collect()
}

/// A lane, with the kind of obstacle that it goes through.
pub fn lane(lane: &Lane, kind: &str) -> Value {
    json!({
        "through": kind,
        "ends": lane.ends.map(point),
        "width_m": from_meters(lane.width),
        "isOpen": lane.is_open,
    })
}

fn point(at: Vec2) -> [f64; 2] {
    from_vec2(at).map(|length_m| rounded(length_m, 1))
}

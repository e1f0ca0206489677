//! What a crew means when it points, through its sight or at its map.

use spm_base::convert::{from_angle, from_meters, to_vec2};
use spm_engine::sight::{Platform, Sight};
use spm_engine::{EntityId, Node, Vec2};

use super::input::{Pointer, View};
use super::post::Mark;
use crate::crew::turn_deg;

/// A platform is pointed at if it is within this of the middle of the view...
const NEAR_DEG: f64 = 3.0;
/// ...or within this of a place on the map.
const NEAR_M: f64 = 200.0;

/// The place on the map, or where the middle of the view meets a platform or the ground.
pub fn place(node: &Node<'_>, view: View, at: Pointer) -> Result<Vec2, &'static str> {
    match at {
        Pointer::Place(place) => Ok(node.image().terrain().clamp(to_vec2(place))),
        Pointer::Line(line) => {
            let centre = node
                .sight(View { line, ..view }.gaze())
                .and_then(|it| it.centre());
            (centre.map(|it| it.at.position)).ok_or("point at ground within range, or mark the map")
        }
    }
}

/// The platform in view that is nearest to the pointer, and what the crew makes of it.
/// Wrecks and known friends are passed over.
pub fn platform_in_view(
    node: &Node<'_>,
    view: View,
    at: Pointer,
) -> Result<(EntityId, Mark), &'static str> {
    let view = match at {
        Pointer::Line(line) => View { line, ..view },
        Pointer::Place(_) => View {
            field_deg: 360.0,
            ..view
        },
    };
    let picture = node.sight(view.gaze()).ok_or("the run has not begun")?;
    let own_side = node.image().entity(picture.vehicle()).map(|it| it.side);
    // As a share of how far off it may be.
    let miss = |seen: &Platform| match at {
        Pointer::Line(line) => {
            // Bearings draw together overhead.
            let across_deg = turn_deg(line.bearing_deg, from_angle(seen.at.bearing))
                * libm::cos(line.elevation_deg.to_radians());
            let up_deg = turn_deg(line.elevation_deg, from_angle(seen.at.elevation));
            (across_deg.hypot(up_deg) - from_angle(seen.width) / 2.0) / NEAR_DEG
        }
        Pointer::Place(place) => from_meters(seen.at.position.distance(to_vec2(place))) / NEAR_M,
    };
    let strangers = picture.parts().filter_map(|part| match part {
        Sight::Platform(it) if !it.is_destroyed && it.side != own_side => Some(it),
        _ => None,
    });
    let nearest = strangers.min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let seen = (nearest.filter(|it| miss(it) <= 1.0)).ok_or("no enemy is in view there")?;
    let mark = Mark {
        position: seen.at.position,
        class: seen.class,
        side: seen.side,
        tick: picture.tick(),
    };
    Ok((seen.entity, mark))
}

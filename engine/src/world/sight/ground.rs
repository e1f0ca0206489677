//! What a crew's map shows of obstacles and lanes, and the flares that it sees.

use super::{Flare, Lane, ObstacleEdge, SightPicture};
use crate::image::Obstacle;
use crate::math::{Angle, Meters, Vec2};
use crate::world::combat::flare;

/// A round obstacle is shown with so many edges.
const CHORDS: u16 = 16;

impl SightPicture<'_> {
    pub(super) fn flare(&self, row: usize) -> Option<Flare> {
        let (centre, radius) = self.world.flares().nth(row)?;
        let at = self.spot((centre, flare::Flare::HEIGHT));
        Some(Flare { at, radius })
    }

    /// How many edges the image's obstacles have, whether they are marked or not.
    pub(super) fn edge_count(&self) -> usize {
        let obstacles = self.world.image.theatre().obstacles.iter();
        obstacles.map(|it| usize::from(self.corner_count(it))).sum()
    }

    fn corner_count(&self, obstacle: &Obstacle) -> u16 {
        match self.world.image.area_points(obstacle.area).point_count() {
            2 => CHORDS,
            count => count.saturating_sub(1),
        }
    }

    pub(super) fn obstacle_edge(&self, mut row: usize) -> Option<ObstacleEdge> {
        let (world, image) = (self.world, self.world.image);
        for (number, obstacle) in (0..=u8::MAX).zip(image.theatre().obstacles) {
            let count = self.corner_count(obstacle);
            if let Some(later) = row.checked_sub(count.into()) {
                row = later;
                continue;
            }
            let points = image.area_points(obstacle.area);
            let corner = |index: u16| match points.point_count() {
                2 => {
                    let direction = Angle::wrapping(i64::from(index) * 65_536 / i64::from(CHORDS));
                    Some(points.point(0)? + Vec2::polar(direction, points.point(1)?.east))
                }
                _ => points.point(1 + index % count),
            };
            world
                .marked_obstacles(world.side_of(self.vehicle))
                .has(number)
                .then_some(())?;
            return Some(ObstacleEdge {
                obstacle: number,
                kind: obstacle.kind,
                ends: [corner(row as u16)?, corner(row as u16 + 1)?],
            });
        }
        None
    }

    pub(super) fn lane(&self, row: usize) -> Option<Lane> {
        let (_, breach) = self
            .world
            .breaches_of(self.world.side_of(self.vehicle))
            .nth(row)?;
        Some(Lane {
            obstacle: breach.obstacle,
            ends: [Meters::ZERO, breach.length].map(|along| breach.point(along)),
            width: breach.half_width * 2,
            is_open: breach.is_open,
        })
    }
}

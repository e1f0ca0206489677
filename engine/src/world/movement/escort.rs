//! Keeping formation on a live vehicle, whose route nobody knows.
//!
//! A wingman drives a lane beside the vehicle's trail, and falls in on the trail itself where its
//! lane is closed or too slow.

use super::mover::CREEP;
use super::reckoning::{BEATS_PER_CELL, Reckoning};
use super::trail::Trail;
use super::unit::{Station, is_open};
use crate::behaviour::Headway;
use crate::image::Formation;
use crate::math::{Meters, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A wingman aims this far along its lane. Further, and it would cut the bends of a road.
const LOOK_AHEAD: Meters = Meters::from_int(36);
/// It tries its lane at so many such distances ahead.
const LOOKS: i32 = 4;
/// One that is further than this from its lane, or ahead of its berth, makes straight for the berth.
const ASTRAY: Meters = Meters::from_int(100);
/// So does one that is this far behind its berth in open country, where a bend has made its lane longer.
const LAGGING: Meters = Meters::from_int(50);
/// One that has arrived stays while its berth is this near, since a halted vehicle's position wanders.
const SLACK: Meters = Meters::from_int(20);
/// Two that are this near hinder each other.
const ABREAST: Meters = Meters::from_int(15);
/// It closes a gap in about this many seconds.
const CLOSING_S: i32 = 6;

impl World<'_> {
    /// What `id` should do to keep its berth, if it is following a live vehicle.
    pub(super) fn escort_station(&self, id: EntityId, ground: &Reckoning<'_>) -> Option<Station> {
        let (wing, leader) = self.following(id)?;
        let (trail, from) = (&wing.trail, self.at(id).body.position);
        let (own_back, leaders_back) = (trail.back_of(from), trail.back_of_leader(leader.position));
        let (mut ahead, mut right) = self.wing_berth(id, None)?;
        let mut ahead_of_it = (0..=LOOKS).map(|looks| own_back - LOOK_AHEAD * looks);
        let is_free = |back| is_lane_open(trail, back, right, ground);
        if right != Meters::ZERO && !(is_free(leaders_back - ahead) && ahead_of_it.all(is_free)) {
            (ahead, right) = self.wing_berth(id, Some(Formation::Column))?;
        }
        let berth_back = leaders_back - ahead;
        let (berth, behind) = (trail.point(berth_back, right), own_back - berth_back);
        let berth = self.edge_of_no_go(leader.position, berth, ground.going);
        let has_settled = self.at(id).progress.headway == Headway::Arrived;
        let is_there = self.has_reached(id, berth) || (has_settled && from.is_within(berth, SLACK));
        if leader.speed.abs() < CREEP && is_there {
            return Some(Station::Reached);
        }
        let aside = from.distance(trail.point(own_back, right));
        let cuts_corner = right != Meters::ZERO && behind > LAGGING && is_open(from, berth, ground);
        let is_astray = aside > ASTRAY || behind < -ASTRAY || cuts_corner;
        let goes_on = leader.speed >= CREEP || behind > LOOK_AHEAD;
        let closing = |gap: Meters| Speed::from_bits(gap.to_bits() / CLOSING_S);
        Some(if self.gives_way(id) {
            Station::Towards(berth, Speed::ZERO)
        } else if goes_on && !is_astray {
            let aim = aim_along(trail, from, own_back, right);
            let speed = leader.speed.max(Speed::ZERO) + closing(behind + aside.scale(1, 2));
            Station::Towards(self.edge_of_no_go(from, aim, ground.going), speed)
        } else {
            let speed = leader.speed.abs() + closing(from.distance(berth));
            Station::Towards(berth, speed.max(Speed::ONE))
        })
    }

    /// Whether one with an earlier place is driving past. Two whose ways cross would else crawl on abreast.
    fn gives_way(&self, id: EntityId) -> bool {
        let (body, mut is_passed) = (&self.at(id).body, false);
        self.traffic_grid.visit(body.position, ABREAST, |other| {
            let theirs = &self.at(other).body;
            is_passed |= other < id
                && theirs.speed >= CREEP
                && body.position.is_within(theirs.position, ABREAST)
                && self.following(other).is_some();
        });
        is_passed
    }
}

/// The next point of its lane for a wingman at `from`, which is so far back.
///
/// Inside a bend the lane doubles back on itself, and that part is passed over.
fn aim_along(trail: &Trail, from: Vec2, own_back: Meters, right: Meters) -> Vec2 {
    let is_in_front = |&back: &Meters| {
        let (ahead, _) = (trail.point(back, right) - from).in_frame(trail.direction(back));
        ahead >= LOOK_AHEAD.scale(1, 2)
    };
    let mut backs = (1..=2 * LOOKS).map(|looks| own_back - LOOK_AHEAD * looks);
    trail.point(
        backs.find(is_in_front).unwrap_or(own_back - LOOK_AHEAD),
        right,
    )
}

/// Whether a wingman could be so far right of the trail, there, and keep up.
fn is_lane_open(trail: &Trail, back: Meters, right: Meters, ground: &Reckoning<'_>) -> bool {
    let (on_trail, in_lane) = (trail.point(back, Meters::ZERO), trail.point(back, right));
    let beats = |at| ground.beats(at, ground.image.cover_at(at), None).ok();
    let slowest = beats(on_trail).unwrap_or(BEATS_PER_CELL) * 5 / 4;
    beats(in_lane).is_some_and(|beats| beats <= slowest) && is_open(on_trail, in_lane, ground)
}

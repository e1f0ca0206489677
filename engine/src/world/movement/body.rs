//! Where a platform is. This is the only work that is done for every platform at every tick.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::math::{Angle, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A platform's pose, and the rates that its mover and gunner last set.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Body {
    /// Change it only through [`World::relocate`], which keeps the grids true.
    pub position: Vec2,
    pub speed: Speed,
    pub heading: Angle,
    pub turn_per_tick: Angle,
    /// The turret's bearing, from north.
    pub turret: Angle,
    /// The bearing that the turret makes for. With none it returns to the front.
    pub lay: Option<Angle>,
    /// Whether its gunner found that a crest, or the limits of its elevation, keep the gun from its target.
    pub is_gun_masked: bool,
    pub whereabouts: Whereabouts,
}

/// Whether a platform that is present is in play.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum Whereabouts {
    /// It is.
    #[default]
    OnMap,
    /// It is a clone whose vehicle has left the map, at whose edge it stands.
    OffMap,
    /// It is a team inside a carrier.
    Mounted,
}

impl Body {
    pub fn at(position: Vec2, heading: Angle) -> Self {
        Self {
            position,
            heading,
            turret: heading,
            ..Self::default()
        }
    }

    /// The direction in which it is moving, or its heading if it stands.
    pub fn course(&self) -> Angle {
        if self.speed < Speed::ZERO {
            self.heading + Angle::HALF
        } else {
            self.heading
        }
    }

    pub fn is_off_map(&self) -> bool {
        self.whereabouts == Whereabouts::OffMap
    }

    pub fn is_mounted(&self) -> bool {
        self.whereabouts == Whereabouts::Mounted
    }

    pub fn stop(&mut self) {
        (self.speed, self.turn_per_tick) = (Speed::ZERO, Angle::ZERO);
    }
}

impl World<'_> {
    pub(in crate::world) fn advance_bodies(&mut self) {
        self.state
            .run
            .planning
            .pay_for_a_tick(self.image.entity_count());
        self.advance_altitudes();
        for id in self.image.entity_ids().take(self.image.stand_ins().len()) {
            if self.stand_in(id).is_some() {
                self.advance_body(id);
            }
        }
        for id in self.cgf_ids() {
            self.advance_body(id);
        }
    }

    #[inline(always)]
    fn advance_body(&mut self, id: EntityId) {
        let image = self.image;
        let body = &mut self.at_mut(id).body;
        body.heading += body.turn_per_tick;
        let wanted = body.lay.unwrap_or(body.heading);
        if body.turret != wanted
            && let Some(platform) = image.platform_of(id)
        {
            body.turret = body.turret.towards(wanted, platform.slew_per_tick);
        }
        if body.speed != Speed::ZERO {
            let to = body.position + Vec2::polar(body.heading, body.speed.per_tick());
            if self.is_posed(id) {
                self.relocate(id, image.terrain().clamp(to));
            } else {
                self.roll(id, to);
            }
        }
    }

    /// Moves a platform on, unless no-go ground or a ditch stops it: whatever its driver does, it never enters.
    #[inline]
    fn roll(&mut self, id: EntityId, to: Vec2) {
        let (image, from) = (self.image, self.at(id).body.position);
        let cover = image.cover();
        let is_barred = cover.square_at(from) != cover.square_at(to)
            && (image.platform_of(id).and_then(|it| it.mover.as_ref()))
                .is_some_and(|mover| !cover.is_passable(from, to, mover.going()));
        if !is_barred && (image.theatre().ditches.is_empty() || !self.meets_ditch(id, to)) {
            self.relocate(id, to);
        } else if self.airborne(id).is_some() {
            self.relocate(id, image.terrain().clamp(to));
        } else {
            self.at_mut(id).body.speed = Speed::ZERO;
        }
    }

    fn meets_ditch(&self, id: EntityId, to: Vec2) -> bool {
        self.ditch_at(id, to).is_some() && self.ditch_at(id, self.at(id).body.position).is_none()
    }

    #[inline]
    pub(in crate::world) fn relocate(&mut self, id: EntityId, to: Vec2) {
        let from = core::mem::replace(&mut self.at_mut(id).body.position, to);
        // Every edge of a sensor's cell is also one of the traffic's.
        if self.traffic_grid.is_crossed(from, to) {
            self.change_cells(id, from, to);
        }
    }

    #[inline(never)]
    fn change_cells(&mut self, id: EntityId, from: Vec2, to: Vec2) {
        self.traffic_grid.shift(id, 0, from, to);
        if self.sensor_grid.is_crossed(from, to) {
            let side = self.side_of(id);
            self.sensor_grid.shift(id, side as usize, from, to);
        }
    }
}

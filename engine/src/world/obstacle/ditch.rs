//! Ditches, which stop the forces' vehicles and wreck the running gear of a live one.

use crate::image::Obstacle;
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{EntityId, EventDetail};
use crate::world::combat::damage::Blow;
use crate::world::{Events, Purpose, World};

/// A vehicle's last second is tested at points this far apart. No ditch is narrower.
const STRIDE: Meters = Meters::from_int(3);
/// No vehicle covers more of those in a second.
const MOST_STRIDES: i32 = 16;

impl<'a> World<'a> {
    /// The ditch that would stop `id` at `at`, and its number.
    pub(in crate::world) fn ditch_at(&self, id: EntityId, at: Vec2) -> Option<(u8, &'a Obstacle)> {
        let theatre = self.image.theatre();
        let ditches = self
            .image
            .obstacles_to(self.image.gear_of(id)?, theatre.ditches);
        self.obstacle_at(id, ditches, at)
    }

    /// Nothing can stop a vehicle that a crew or an asset moves, so it falls in.
    pub(super) fn risk_ditches(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let entity = self.at(id);
        let is_driven = self.unit_row(id).is_some() && !self.is_posed(id);
        if is_driven || !entity.damage.can_move() {
            return None;
        }
        let (body, back) = (&entity.body, Vec2::polar(entity.body.course(), -STRIDE));
        let strides = (body.speed.abs().to_bits() / STRIDE.to_bits()).min(MOST_STRIDES);
        let (number, ditch) =
            (0..=strides).find_map(|it| self.ditch_at(id, body.position + back * it))?;
        let blow = Blow {
            source: None,
            target: id,
            detail: EventDetail::Obstacle(number),
            effects: ditch.effects,
            strength: Ratio::ONE,
            draw: self.draw(id, Purpose::MineEffect, 0),
        };
        self.strike(&blow, events)
    }
}

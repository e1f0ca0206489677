//! A hull that a person drives, within its platform's limits.

use spm_base::convert::{from_angle, from_meters, from_speed, to_vec2};
use spm_engine::image::MoverType;
use spm_engine::{EntityId, World};

use super::TICK_S;

const REVERSE_SHARE: f64 = 0.3;

/// Where it is, and how it moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hull {
    /// East and north in metres.
    pub position: [f64; 2],
    /// Clockwise from north.
    pub heading_deg: f64,
    /// Negative in reverse.
    pub speed_m_s: f64,
}

impl Hull {
    /// Moves `id` for one tick. Throttle and steering are each from -1 to 1, forward and right positive.
    pub fn roll(&mut self, world: &World<'_>, id: EntityId, throttle: f64, steering: f64) {
        let image = world.image();
        let Some(mover) = image.platform_of(id).and_then(|it| it.mover.as_ref()) else {
            return;
        };
        let can_move = world.entity(id).is_none_or(|it| it.damage.can_move());
        let [throttle, steering] = [throttle, steering].map(|it| if can_move { it } else { 0.0 });
        let turn = steering * from_angle(mover.turn_per_tick);
        self.heading_deg = (self.heading_deg + turn).rem_euclid(360.0);
        let (sin, cos) = libm::sincos(self.heading_deg.to_radians());
        let [east, north] = self.position;
        let ahead = |run_m: f64| [east + run_m * sin, north + run_m * cos];
        let run_m = from_meters(MoverType::SLOPE_RUN);
        let [here, there] = [0.0, run_m.copysign(throttle)].map(ahead).map(to_vec2);
        let rise = image.ground_height(there) - image.ground_height(here);
        let best_m_s = from_speed(mover.speed_on(image.cover_at(here), rise));
        let change = best_m_s * throttle.max(-REVERSE_SHARE) - self.speed_m_s;
        let is_braking = change * self.speed_m_s < 0.0;
        let most = from_speed(mover.gain_per_tick) * if is_braking { 2.0 } else { 1.0 };
        self.speed_m_s += change.clamp(-most, most);
        self.position = ahead(self.speed_m_s * TICK_S);
    }
}

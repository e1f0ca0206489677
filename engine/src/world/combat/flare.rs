//! Flares, by whose light optical sensors see as by day.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::smoke::Drifting;
use crate::image::{Image, IndirectFire, Light};
use crate::math::{Meters, Vec2};
use crate::model::Shell;
use crate::world::World;

/// A flare that hangs over the ground, and drifts with the wind.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Flare {
    drifting: Drifting,
    radius_m: u16,
}

impl Flare {
    /// How high over the ground one hangs.
    pub const HEIGHT: Meters = Meters::from_int(300);

    /// How many can burn at once. By day none is kept, since it would change nothing.
    pub fn capacity(image: &Image<'_>) -> usize {
        match image.theatre().light != Light::Day && image.has_shells(Shell::Illumination) {
            true => 8,
            false => 0,
        }
    }
}

impl World<'_> {
    /// The point beneath each flare that burns now, and how far its light reaches from there.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn flares(&self) -> impl Iterator<Item = (Vec2, Meters)> {
        let burning = self
            .state
            .flares
            .iter()
            .filter(|it| it.drifting.until > self.state.run.battle);
        burning.map(|it| {
            (
                self.place_now(&it.drifting),
                Meters::from_int(it.radius_m.into()),
            )
        })
    }

    /// How light it is at a place.
    #[inline(always)]
    pub(in crate::world) fn light_at(&self, at: Vec2) -> Light {
        if !self.state.flares.is_empty() && self.is_lit(at) {
            return Light::Day;
        }
        self.image.theatre().light
    }

    #[inline(never)]
    fn is_lit(&self, at: Vec2) -> bool {
        self.flares()
            .any(|(centre, radius)| at.is_within(centre, radius))
    }

    /// How light it is where it is lightest.
    pub(in crate::world) fn best_light(&self) -> Light {
        self.flares()
            .next()
            .map_or(self.image.theatre().light, |_| Light::Day)
    }

    /// With no room, the flare that would go out first gives way.
    pub(super) fn light_flare(&mut self, at: Vec2, shell: &IndirectFire) {
        let flare = Flare {
            drifting: self.set_adrift(at, shell.duration_s),
            radius_m: shell.radius.to_int() as u16,
        };
        if let Some(slot) = self
            .state
            .flares
            .iter_mut()
            .min_by_key(|it| it.drifting.until)
        {
            *slot = flare;
        }
    }
}

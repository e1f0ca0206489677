//! Smoke screens.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::RoughPlace;
use crate::image::{SensorKind, SmokeType};
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND, Tick};
use crate::world::{Events, World};

/// A screen: a disc that stays where it was laid, and is as high as any line of sight.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Cloud {
    /// When it is gone, on the battle clock.
    until: Tick,
    centre: RoughPlace,
    radius_m: u8,
    pub is_multispectral: bool,
}

impl Cloud {
    /// Its centre and its radius.
    pub fn disc(&self) -> (Vec2, Meters) {
        (
            self.centre.position(),
            Meters::from_int(self.radius_m.into()),
        )
    }

    fn lies_between(&self, from: Vec2, to: Vec2) -> bool {
        let whole = |it: Vec2| {
            let metres = |part: Meters| i64::from(part.to_bits() >> Meters::FRACTION_BITS);
            [metres(it.east), metres(it.north)]
        };
        let (line, centre) = (whole(to - from), whole(self.centre.position() - from));
        let dot = |a: [i64; 2], b: [i64; 2]| a[0] * b[0] + a[1] * b[1];
        let (along, length_squared) = (dot(centre, line), dot(line, line));
        let radius_squared = i64::from(self.radius_m).pow(2);
        if along <= 0 {
            return dot(centre, centre) <= radius_squared;
        } else if along >= length_squared {
            let beyond = [centre[0] - line[0], centre[1] - line[1]];
            return dot(beyond, beyond) <= radius_squared;
        }
        let across = centre[0] * line[1] - centre[1] * line[0];
        across.saturating_mul(across) <= radius_squared * length_squared
    }
}

/// The thickest smoke on a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::world) enum Veil {
    Clear,
    Visual,
    Multispectral,
}

impl Veil {
    pub fn passes(self, kind: SensorKind) -> bool {
        match kind {
            SensorKind::Optical => self == Self::Clear,
            SensorKind::Thermal => self != Self::Multispectral,
            SensorKind::Radar | SensorKind::Intercept => true,
        }
    }
}

impl World<'_> {
    /// The centre and radius of each smoke screen that stands now.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn smoke_screens(&self) -> impl Iterator<Item = (Vec2, Meters)> {
        self.standing_clouds().map(Cloud::disc)
    }

    /// Fires the smoke dischargers, and says whether it could. The `smoke` event follows.
    pub(in crate::world) fn lay_smoke(&mut self, id: EntityId) -> bool {
        let is_able = self.smoke_left(id).is_some() && !self.at(id).systems.wants_smoke;
        if is_able {
            self.at_mut(id).systems.wants_smoke = true;
        }
        is_able
    }

    pub(in crate::world) fn smoke_left(&self, id: EntityId) -> Option<SmokeType> {
        let (entity, smoke) = (self.in_action(id)?, self.image.platform_of(id)?.smoke?);
        (entity.systems.smoke_used < smoke.salvos).then_some(smoke)
    }

    /// Runs each second. With no room, the screen that would clear first gives way, and is counted.
    pub(in crate::world) fn discharge_smoke(
        &mut self,
        id: EntityId,
        events: Events<'_>,
    ) -> Option<()> {
        let is_wanted = core::mem::take(&mut self.at_mut(id).systems.wants_smoke);
        if !is_wanted {
            return None;
        }
        let smoke = self.smoke_left(id)?;
        let (now, entity) = (self.state.run.battle, &mut self.state.entities[id.index()]);
        entity.systems.smoke_used += 1;
        entity.systems.screens = entity.systems.screens.wrapping_add(1);
        let (body, detail) = (&entity.body, EventDetail::Screen(entity.systems.screens));
        let ahead = Vec2::polar(body.turret, Meters::from_int(smoke.radius_m.into()));
        let slot = self.state.clouds.last_mut()?;
        let lost = &mut self.state.run.screens_lost;
        *lost = lost.saturating_add((slot.until > now).into());
        *slot = Cloud {
            until: now + u32::from(smoke.duration_s) * TICKS_PER_SECOND,
            centre: RoughPlace::near(body.position + ahead),
            radius_m: smoke.radius_m,
            is_multispectral: smoke.is_multispectral,
        };
        // The longest-lasting come first, so that a line of sight need test only those that stand.
        for index in (1..self.state.clouds.len()).rev() {
            if self.state.clouds[index].until > self.state.clouds[index - 1].until {
                self.state.clouds.swap(index, index - 1);
            }
        }
        events(self.event(EventKind::Smoke, Some(id), None, detail));
        Some(())
    }

    pub(in crate::world) fn veil_between(&self, from: Vec2, to: Vec2) -> Veil {
        let crossed = self
            .standing_clouds()
            .filter(|it| it.lies_between(from, to));
        match crossed.map(|cloud| cloud.is_multispectral).max() {
            None => Veil::Clear,
            Some(false) => Veil::Visual,
            Some(true) => Veil::Multispectral,
        }
    }

    pub(in crate::world) fn standing_clouds(&self) -> impl Iterator<Item = &Cloud> {
        let now = self.state.run.battle;
        self.state
            .clouds
            .iter()
            .take_while(move |it| it.until > now)
    }
}

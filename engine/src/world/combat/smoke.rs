//! Smoke, and the wind that carries it.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::RoughPlace;
use crate::image::{Image, SensorKind, SmokeType};
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, Shell, TICKS_PER_SECOND, Tick};
use crate::world::{Events, World};

/// How high smoke stands.
const HEIGHT: Meters = Meters::from_int(40);

/// Something that the wind carries for a time.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Drifting {
    /// When it is gone, on the battle clock.
    pub until: Tick,
    /// Where it will be then. So no tick has to move it.
    end: RoughPlace,
}

/// A disc of smoke. A vehicle's screen is one, and a screen of shells is a row of them.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Cloud {
    drifting: Drifting,
    radius_m: u8,
    pub is_multispectral: bool,
}

impl Cloud {
    /// How many can stand at once.
    pub fn capacity(image: &Image<'_>) -> usize {
        let least = if image.has_shells(Shell::Smoke) {
            32
        } else {
            0
        };
        (12 + usize::from(image.entity_count()) / 12).clamp(least, 64)
    }

    /// Whether a line meets it. Its `centre` and the `line` are from that line's start.
    #[inline(always)]
    fn meets(&self, centre: [i32; 2], line: [i32; 2]) -> bool {
        let dot = |a: [i32; 2], b: [i32; 2]| {
            i64::from(a[0]) * i64::from(b[0]) + i64::from(a[1]) * i64::from(b[1])
        };
        let across = dot(centre, [line[1], -line[0]]);
        // Nearly all are far to one side of it, which this shows with no squares.
        if across.abs() > i64::from(i32::from(self.radius_m) * (line[0].abs() + line[1].abs())) {
            return false;
        }
        let (along, length_squared) = (dot(centre, line), dot(line, line));
        let radius_squared = i64::from(self.radius_m).pow(2);
        if along <= 0 {
            return dot(centre, centre) <= radius_squared;
        } else if along >= length_squared {
            let beyond = [centre[0] - line[0], centre[1] - line[1]];
            return dot(beyond, beyond) <= radius_squared;
        }
        across.saturating_mul(across) <= radius_squared * length_squared
    }
}

#[inline(always)]
fn whole_metres(offset: Vec2) -> [i32; 2] {
    let whole = |part: Meters| part.to_bits() >> Meters::FRACTION_BITS;
    [whole(offset.east), whole(offset.north)]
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
        self.standing_clouds().map(|it| self.disc_of(it))
    }

    /// Its centre and its radius.
    pub(in crate::world) fn disc_of(&self, cloud: &Cloud) -> (Vec2, Meters) {
        (
            self.place_now(&cloud.drifting),
            Meters::from_int(cloud.radius_m.into()),
        )
    }

    pub(super) fn set_adrift(&self, at: Vec2, duration_s: u8) -> Drifting {
        let ticks = u32::from(duration_s) * TICKS_PER_SECOND;
        Drifting {
            until: self.state.run.battle + ticks,
            end: RoughPlace::near(at + self.image.theatre().wind_per_tick * ticks as i32),
        }
    }

    #[inline(always)]
    pub(super) fn place_now(&self, drifting: &Drifting) -> Vec2 {
        let wind = self.image.theatre().wind_per_tick;
        if wind == Vec2::ZERO {
            return drifting.end.position();
        }
        drifting.end.position() - wind * drifting.until.since(self.state.run.battle) as i32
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

    /// Runs each second.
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
        let entity = self.at_mut(id);
        entity.systems.smoke_used += 1;
        entity.systems.screens = entity.systems.screens.wrapping_add(1);
        let (body, detail) = (&entity.body, EventDetail::Screen(entity.systems.screens));
        let at = body.position + Vec2::polar(body.turret, Meters::from_int(smoke.radius_m.into()));
        self.add_cloud(
            at,
            (smoke.radius_m, smoke.duration_s),
            smoke.is_multispectral,
        );
        events(self.event(EventKind::Smoke, Some(id), None, detail));
        Some(())
    }

    /// With no room, the cloud that would clear first gives way, and is counted.
    pub(super) fn add_cloud(
        &mut self,
        at: Vec2,
        (radius_m, duration_s): (u8, u8),
        is_multispectral: bool,
    ) -> Option<()> {
        let drifting = self.set_adrift(at, duration_s);
        let (run, clouds) = (&mut self.state.run, &mut *self.state.clouds);
        let slot = clouds.last_mut()?;
        run.screens_lost = run
            .screens_lost
            .saturating_add((slot.drifting.until > run.battle).into());
        *slot = Cloud {
            drifting,
            radius_m,
            is_multispectral,
        };
        // The longest-lasting come first, so that a line of sight need test only those that stand.
        for index in (1..clouds.len()).rev() {
            if clouds[index].drifting.until > clouds[index - 1].drifting.until {
                clouds.swap(index, index - 1);
            }
        }
        Some(())
    }

    /// Each end is so high over its ground. Only the part of the line that is lower than smoke counts.
    pub(in crate::world) fn veil_between(
        &self,
        one: (Vec2, Meters),
        other: (Vec2, Meters),
    ) -> Veil {
        let (low, high) = if one.1 <= other.1 {
            (one, other)
        } else {
            (other, one)
        };
        let (from, to) = match (low.1 < HEIGHT, high.1 <= HEIGHT) {
            (false, _) => return Veil::Clear,
            (true, true) => (one.0, other.0),
            (true, false) => (
                low.0,
                low.0 + (high.0 - low.0) * (HEIGHT - low.1).ratio_to(high.1 - low.1),
            ),
        };
        let (line, mut veil) = (whole_metres(to - from), Veil::Clear);
        for cloud in self.standing_clouds() {
            if cloud.meets(whole_metres(self.place_now(&cloud.drifting) - from), line) {
                if cloud.is_multispectral {
                    return Veil::Multispectral;
                }
                veil = Veil::Visual;
            }
        }
        veil
    }

    pub(in crate::world) fn standing_clouds(&self) -> impl Iterator<Item = &Cloud> {
        let now = self.state.run.battle;
        self.state
            .clouds
            .iter()
            .take_while(move |it| it.drifting.until > now)
    }
}

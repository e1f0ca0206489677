//! The effects that a recording's events make.

use std::collections::{BTreeMap, BTreeSet};

use spm_recording::frozen::{Equipment, Event, Remark};

use super::{Effect, Thing};
use crate::state::{MapState, meters, over_ground};

/// A recording does not say how long smoke or a flare lasts. These are the times of the library's
/// tank and mortar.
fn lasting_ticks(event: &Event) -> Option<u32> {
    match event.kind.as_str() {
        "smoke" => Some(400),
        "smoke_shell" => Some(1200),
        "flare" => Some(900),
        _ => None,
    }
}

/// Puts each event's effect at its place or, if it has none, at the platform that it names.
pub struct Stage<'r> {
    equipment: &'r [Equipment],
    latest: BTreeMap<u16, MapState>,
    /// The shots that are shells, since only a shot's firing names its weapon.
    shells: BTreeSet<(u16, u16)>,
    /// Each with the tick at which it is gone.
    lasting: Vec<(u32, Thing)>,
}

impl<'r> Stage<'r> {
    pub fn new(equipment: &'r [Equipment]) -> Self {
        Self {
            equipment,
            latest: BTreeMap::new(),
            shells: BTreeSet::new(),
            lasting: Vec::new(),
        }
    }

    pub fn put(&mut self, entity: u16, state: MapState) {
        self.latest.insert(entity, state);
    }

    /// Those that begin with these events, and those that go on.
    pub fn effects(
        &mut self,
        tick: u32,
        events: &[(Event, Remark)],
        ground: impl Fn([f64; 2]) -> f64,
    ) -> Vec<Thing> {
        self.lasting.retain(|&(until, _)| tick < until);
        // A shell that strikes several platforms has an event for each, but one burst.
        let mut brief = BTreeMap::new();
        for (event, remark) in events {
            self.note_shell(event);
            let Some((effect, entity)) = self.effect(event, remark.place_cm) else {
                continue;
            };
            let place_m = remark.place_cm.map(|it| over_ground(it, &ground));
            let Some(position_m) = place_m.or_else(|| self.on(entity?, effect, event.tick)) else {
                continue;
            };
            // A vehicle counts its screens apart from its shots.
            let parts = [
                (event.kind == "smoke").into(),
                event.source.or(entity).unwrap_or_default(),
                event.cause,
            ];
            let number = parts.iter().fold(0, |all, &it| all << 16 | u64::from(it));
            let thing = Thing::effect(effect, number, position_m, [0.0; 3]);
            if let Some(ticks) = lasting_ticks(event) {
                self.lasting.push((tick.saturating_add(ticks), thing));
            } else {
                brief.insert((effect, number), thing);
            }
        }
        let lasting = self.lasting.iter().map(|it| it.1);
        brief.into_values().chain(lasting).collect()
    }

    fn note_shell(&mut self, event: &Event) -> Option<()> {
        let shot @ (source, _) = event.shot().filter(|_| event.kind == "fire")?;
        let munitions = &self.equipment.get(usize::from(source))?.munitions;
        if munitions.get(usize::from(event.weapon))?.is_indirect {
            self.shells.insert(shot);
        }
        Some(())
    }

    /// An event's effect, and the platform that stands in for its place.
    fn effect(&self, event: &Event, place_cm: Option<[i32; 3]>) -> Option<(Effect, Option<u16>)> {
        let is_shell = event.shot().is_some_and(|it| self.shells.contains(&it));
        let ends_in_the_air = place_cm.is_some_and(|[.., altitude_cm]| altitude_cm > 0);
        Some(match event.kind.as_str() {
            "fire" => (Effect::Flash, event.source),
            "smoke" => (Effect::Smoke, event.source),
            "smoke_shell" => (Effect::Smoke, None),
            "flare" => (Effect::Flare, None),
            "hit" | "miss" if is_shell => (Effect::Burst, event.target),
            "hit" => (Effect::Strike, event.target),
            "miss" if !ends_in_the_air => (Effect::Impact, event.target),
            "mine" => (Effect::Burst, event.target),
            _ => return None,
        })
    }

    /// Where on a platform an effect is.
    fn on(&self, entity: u16, effect: Effect, tick: u32) -> Option<[f64; 3]> {
        let equipment = self.equipment.get(usize::from(entity))?;
        let mut position_m = self.latest.get(&entity)?.position_at(tick);
        position_m[2] += match effect {
            Effect::Flash => meters(equipment.muzzle_height_cm),
            Effect::Strike => meters(equipment.size_cm[2] / 2),
            _ => 0.0,
        };
        Some(position_m)
    }
}

//! What a map shows besides the ground and the tracks: each platform's role, the obstacles, and
//! second by second the smoke, the flares, the lanes and who rides in what.
//!
//! Like the sights, each second is whole in itself, so a node that restarts gives the same account.

use std::collections::BTreeMap;

use spm_engine::image::{Armour, Class, Engages, Gear, ObstacleSet, Tool};
use spm_engine::math::Ratio;
use spm_engine::{EntityId, Image, Meters, Side, Vec2, World};

use super::capture::{area, centimetres, point_cm};
use super::chunk::Kind;
use super::frozen::{Lane, Legend, Obstacle, Overlay};
use super::{Recording, RecordingError};

const SIDES: [Side; 3] = [Side::Blue, Side::Red, Side::Neutral];

/// The roles and the obstacles of a scenario.
pub fn legend(image: &Image<'_>) -> Legend {
    let obstacles = image.theatre().obstacles.iter().filter_map(|it| {
        Some(Obstacle {
            kind: it.kind.name().into(),
            area: area(image, it.area)?,
        })
    });
    let roles = image.entity_ids().filter_map(|id| role(image, id));
    Legend {
        roles: roles.map(String::from).collect(),
        obstacles: obstacles.collect(),
    }
}

/// What a platform is for, by its tools and its weapons. If they say no more than its class, it is that.
pub fn role(image: &Image<'_>, id: EntityId) -> Option<&'static str> {
    let (class, weapons) = (image.platform_of(id)?.class, image.weapons_of(id));
    let mut breaches = image.specialists().breaches.iter();
    let tool = breaches.find(|it| it.entity == id).map(|it| it.tool);
    let kills_tanks = (weapons.iter())
        .any(|it| it.indirect.is_none() && it.effect_on(Armour::Heavy).harm() > Ratio::ZERO);
    let shells = weapons.iter().any(|it| it.indirect.is_some());
    let is_carried = image.gear_of(id) == Some(Gear::Dismounted);
    Some(match (class, tool) {
        (Class::Helicopter, _) if !weapons.is_empty() => "attack-helicopter",
        _ if class.flies() => class.name(),
        // A tank with a plough on it is still a tank.
        (Class::Tank, _) if kills_tanks => class.name(),
        (_, Some(Tool::Bridge { .. })) => "bridge-layer",
        (_, Some(Tool::Plough(_))) => "engineer",
        // An image has no tools unless it has obstacles, and a tank with no weapon has no other use.
        (Class::Tank, None) if weapons.is_empty() => "engineer",
        _ if weapons.iter().any(|it| it.engages == Engages::Air) => "air-defence",
        _ if shells && is_carried => "mortar",
        _ if shells => "howitzer",
        (Class::Gun, _) if kills_tanks => "anti-tank-gun",
        _ => class.name(),
    })
}

/// A world as it is now.
pub fn capture(world: &World<'_>) -> Overlay {
    let image = world.image();
    let disc = |(centre, radius): (Vec2, Meters)| {
        [centre.east, centre.north, radius].map(|length| (centimetres(length) + 50).div_euclid(100))
    };
    let lanes_of = |side: Side| {
        world.breaches_of(side).map(move |(_, it)| Lane {
            side: side.name().into(),
            ends_cm: [it.entry, it.point(it.length)].map(point_cm),
            width_cm: centimetres(it.half_width * 2),
            is_open: it.is_open,
        })
    };
    let teams = image.specialists().riders.iter().map(|it| it.entity);
    let riders = teams.filter_map(|team| Some([team.0, world.entity(team)?.carrier?.0]));
    Overlay {
        tick: world.tick().0,
        smoke_m: world.smoke_screens().map(disc).collect(),
        flares_m: world.flares().map(disc).collect(),
        marked: marks(image, |side| world.marked_obstacles(side)),
        lanes: SIDES.into_iter().flat_map(lanes_of).collect(),
        riders: riders.collect(),
    }
}

/// A scenario before it has run.
pub fn at_start(image: &Image<'_>) -> Overlay {
    let known_to = |side: Side| {
        ObstacleSet::of(image.theatre().obstacles, &|it| {
            it.is_known_to[side as usize]
        })
    };
    let teams = image.specialists().riders.iter();
    let riders = teams.filter_map(|it| Some([it.entity.0, it.carrier?.0]));
    Overlay {
        marked: marks(image, known_to),
        riders: riders.collect(),
        ..Overlay::default()
    }
}

fn marks(image: &Image<'_>, marked_by: impl Fn(Side) -> ObstacleSet) -> Vec<(String, u8)> {
    let marks_of = |side: Side| {
        let marked = marked_by(side).among(image.theatre().obstacles);
        marked.map(move |(number, _)| (side.name().into(), number))
    };
    SIDES.into_iter().flat_map(marks_of).collect()
}

impl Overlay {
    /// Whether both show the same, whatever their ticks.
    pub fn looks_like(&self, other: &Self) -> bool {
        let at_same_tick = Self {
            tick: other.tick,
            ..self.clone()
        };
        at_same_tick == *other
    }
}

impl Recording {
    /// The roles and the obstacles. A recording of 0.1.0 has only its classes and its minefields.
    pub fn legend(&self) -> Result<Legend, RecordingError> {
        if let Some(legend) = self.each(Kind::Legend)?.pop() {
            return Ok(legend);
        }
        let setting = self.setting()?;
        let mined = setting.areas.into_iter().filter(|it| it.is_mined);
        let minefield = |area| Obstacle {
            kind: "minefield".into(),
            area,
        };
        Ok(Legend {
            roles: setting.classes,
            obstacles: mined.map(minefield).collect(),
        })
    }

    /// The overlay of each second of the settled world that had anything in it, by its tick.
    /// `None` for a recording of 0.1.0, which does not say.
    pub fn overlays(&self) -> Result<Option<BTreeMap<u32, Overlay>>, RecordingError> {
        if self.file().all(Kind::Legend).next().is_none() {
            return Ok(None);
        }
        let all = self.each::<Vec<Overlay>>(Kind::Overlays)?.into_iter();
        Ok(Some(all.flatten().map(|it| (it.tick, it)).collect()))
    }
}

//! The tests of one platform in one second.

use spm_base::convert::{from_vec2, to_vec2};
use spm_engine::behaviour::{Goal, Headway, Perception};
use spm_engine::image::{Armour, Class, Gear, PlatformType};
use spm_engine::{Angle, EntityId, EntityView, Meters, Speed, Vec2, World};

/// A platform that is slower than this is halted.
const CRAWL: Speed = Speed::from_bits(1 << (Speed::FRACTION_BITS - 1));
/// A threat is behind a vehicle if it is at least this far round from its front.
const BEHIND: Angle = Angle::from_degrees(135);

/// Where fire comes from.
#[derive(Clone, Copy)]
pub enum Fire {
    /// From this place, and this high above its ground.
    Direct(Vec2, Meters),
    /// From above, so that no ground masks it.
    Shell,
}

pub fn is_generated(world: &World<'_>, id: EntityId) -> bool {
    world.image().entity(id).is_some_and(|it| it.unit.is_some()) && !world.image().is_outside(id)
}

pub fn muzzle(world: &World<'_>, firer: EntityId) -> Option<Fire> {
    let height = world.image().platform_of(firer)?.muzzle_height;
    let view = world.entity(firer)?;
    Some(Fire::Direct(view.position, view.altitude + height))
}

/// Finding no way is no excuse, but waiting for a lane or for teams is.
pub fn is_meant_to_move(world: &World<'_>, id: EntityId, view: &EntityView) -> bool {
    let has_mover = world
        .image()
        .platform_of(id)
        .is_some_and(|it| it.mover.is_some());
    has_mover
        && view.damage.can_move()
        && !world.is_waiting(id)
        && world.goal(id) != Goal::Halt
        && world.headway(id) != Headway::Arrived
}

/// Whether it is a vehicle that could drive off, and stands with its hull open to this fire.
pub fn stands_exposed(world: &World<'_>, id: EntityId, view: &EntityView, fire: Fire) -> bool {
    let (image, Some(platform)) = (world.image(), mobile_vehicle(world, id, view)) else {
        return false;
    };
    if view.speed.abs() >= CRAWL || image.cover_at(view.position).conceals() {
        return false;
    }
    match fire {
        Fire::Direct(from, height) => {
            let hull = (
                view.position,
                Meters::from_bits(platform.height.to_bits() / 3),
            );
            image.terrain().is_clear((from, height), hull)
        }
        Fire::Shell => true,
    }
}

/// Whether it is armour that could turn, and has a threat in view behind it and none ahead.
pub fn shows_rear(world: &World<'_>, id: EntityId, view: &EntityView) -> bool {
    if mobile_vehicle(world, id, view).is_none_or(|it| it.armour == Armour::Soft) {
        return false;
    }
    let is_threat = |it: &Perception| {
        view.side.is_hostile_to(it.side)
            && it.is_fresh()
            && !matches!(it.class, Some(Class::Truck | Class::Drone))
    };
    let from_front = |it: Perception| {
        ((it.place.position() - view.position).direction() - view.heading).magnitude()
    };
    let angles: Vec<_> = world
        .perceptions(id)
        .filter(is_threat)
        .map(from_front)
        .collect();
    angles.iter().any(|&angle| angle >= BEHIND.to_bits())
        && angles.iter().all(|&angle| angle > Angle::QUARTER.to_bits())
}

/// The minefield that a platform was in, somewhere on its way between two places a second apart.
pub fn minefield_between(world: &World<'_>, from: Vec2, to: Vec2) -> Option<usize> {
    const STEPS: u8 = 16;
    let (image, from, to) = (world.image(), from_vec2(from), from_vec2(to));
    (0..=STEPS).find_map(|step| {
        let share = f64::from(step) / f64::from(STEPS);
        let at = to_vec2([0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * share));
        let mut fields = image.theatre().obstacles.iter();
        fields.position(|field| field.contains(image, at))
    })
}

fn mobile_vehicle<'i>(
    world: &World<'i>,
    id: EntityId,
    view: &EntityView,
) -> Option<&'i PlatformType> {
    let platform = world.image().platform_of(id)?;
    (matches!(platform.mover?.gear, Gear::Tracked | Gear::Wheeled) && view.damage.can_move())
        .then_some(platform)
}

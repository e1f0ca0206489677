//! A crew's state at one tick: its sight picture, its map and its messages.
//!
//! No entity's id or name goes out but those of its own side.

use serde_json::{Value, json};
use spm_base::convert::{
    from_angle, from_meters, from_speed, from_vec2, rounded, seconds, signed_deg,
};
use spm_engine::asset::{Pose, System};
use spm_engine::image::Armour;
use spm_engine::sight::{Class, Gaze, Gunfire, Own, Platform, Sight, Spot, Weapon};
use spm_engine::{Angle, EntityId, Image, Instant, Node, Side, Tick, World};
use spm_recording::{capture, overlay};
use xxhash_rust::xxh64::xxh64;

use super::marks;
use super::post::Post;
use super::vehicle::shape;
use crate::pages::phase::{phase, zero_in_s};

/// How the run is being played.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    /// How many times faster than real time it goes.
    pub speed: f64,
    /// Whether it waits for a crew to be ready.
    pub awaits_crew: bool,
}

pub fn state(
    post: &mut Post,
    node: &Node<'_>,
    now: Instant,
    circumstances: Circumstances,
    salt: u64,
) -> Value {
    let (image, status) = (node.image(), node.status(now));
    let mut state = json!({
        "phase": if circumstances.awaits_crew { "ready" } else { phase(node, &status) },
        "name": image.entity_name(post.vehicle),
        "run": status.start.map(|it| it.run.0),
        "zero_in_s": status.start.and_then(|start| zero_in_s(start, &status)),
        "end_s": seconds(status.end.unwrap_or(image.exercise().end)),
        "speed": circumstances.speed,
        "is_turret_held": node.is_held(System::Weapon),
    });
    let mut blind = Gaze::default();
    blind.half_field = Angle::ZERO;
    let gaze = post.view.map_or(blind, |it| it.gaze());
    let Some((picture, world)) = node.sight(gaze).zip(node.presented()) else {
        return state;
    };
    let (tick, vehicle) = (picture.tick(), post.vehicle);
    let teller = Teller {
        image,
        vehicle,
        salt,
    };
    let mut parts: Vec<_> = picture.parts().collect();
    // The engine's order is that of the entities' ids, which would tell what a distant one is.
    parts.sort_by_key(|part| match part {
        Sight::Platform(it) => Some(teller.track(it.entity)),
        _ => None,
    });
    for list in [
        "weapons",
        "platforms",
        "smoke",
        "gunfire",
        "flares",
        "lanes",
    ] {
        state[list] = json!([]);
    }
    for part in &parts {
        post.note(tick, part);
        match teller.part(part) {
            Some((key, value)) => match state[key].as_array_mut() {
                Some(list) => list.push(value),
                None => state[key] = value,
            },
            None => continue,
        }
    }
    post.known.announce(&parts, &mut post.news);
    post.follow_teams(world);
    state["obstacles"] = marks::obstacles(&parts);
    state["teams"] = post.teams.describe();
    state["t_s"] = seconds(tick).into();
    state["friends"] = teller.friends(world);
    state["contacts"] = teller.contacts(post, tick);
    state["news"] = post.news.describe(image);
    state
}

/// Puts things in the words that one crew may be told.
struct Teller<'t> {
    image: &'t Image<'t>,
    vehicle: EntityId,
    salt: u64,
}

impl Teller<'_> {
    /// The key that a part goes under, and its value.
    fn part(&self, part: &Sight) -> Option<(&'static str, Value)> {
        Some(match part {
            Sight::Own(own) => ("own", describe_own(own)),
            Sight::Weapon(weapon) => ("weapons", self.weapon(weapon)),
            Sight::Platform(seen) => ("platforms", self.platform(seen)),
            Sight::Gunfire(gunfire) => ("gunfire", self.gunfire(gunfire)),
            Sight::Centre(it) => {
                let track = it.entity.map(|id| self.track(id));
                ("centre", json!({ "at": spot(&it.at), "track": track }))
            }
            Sight::Smoke(it) => {
                let (radius_m, is_multispectral) = (from_meters(it.radius), it.is_multispectral);
                let at = spot(&it.at);
                (
                    "smoke",
                    json!({ "at": at, "radius_m": radius_m, "is_multispectral": is_multispectral }),
                )
            }
            Sight::Flare(it) => {
                let flare = json!({ "at": spot(&it.at), "radius_m": from_meters(it.radius) });
                ("flares", flare)
            }
            Sight::Lane(it) => {
                let obstacles = self.image.theatre().obstacles;
                let kind = obstacles.get(usize::from(it.obstacle))?.kind;
                ("lanes", marks::lane(it, kind.name()))
            }
            _ => return None,
        })
    }

    fn track(&self, entity: EntityId) -> u32 {
        xxh64(&entity.0.to_le_bytes(), self.salt) as u32
    }

    fn weapon(&self, weapon: &Weapon) -> Value {
        let spec = self
            .image
            .weapons_of(self.vehicle)
            .get(usize::from(weapon.number));
        let harms = |armour| spec.is_some_and(|it| it.effect_on(armour).harm().to_bits() > 0);
        let name = match spec {
            Some(it) if it.is_guided => "Missile",
            _ if harms(Armour::Heavy) => "Main gun",
            _ if harms(Armour::Light) => "Cannon",
            _ => "Machine gun",
        };
        json!({
            "number": weapon.number,
            "name": name,
            "rounds": weapon.rounds,
            "reload_s": seconds(Tick(weapon.reload_ticks.into())),
            "loading_s": seconds(Tick(weapon.loading_ticks.into())),
            "range_m": from_meters(weapon.range),
            "elevation_deg": weapon.elevation.map(signed_deg),
            "engages_ground": weapon.engages_ground,
            "engages_air": weapon.engages_air,
        })
    }

    /// What has not been recognised is a blur of its apparent size, with no front and no turret.
    fn platform(&self, seen: &Platform) -> Value {
        let across_m =
            |angle: Angle| round(from_angle(angle).to_radians() * from_meters(seen.at.range));
        let (width_m, height_m) = (across_m(seen.width), across_m(seen.height));
        let blur = || json!({ "size_m": [width_m, width_m, height_m] });
        json!({
            "track": self.track(seen.entity),
            "at": spot(&seen.at),
            "position": position(&seen.pose),
            "altitude_m": round(from_meters(seen.pose.altitude)),
            "velocity_m_s": seen.pose.velocity.map(from_speed),
            "angles_deg": seen.class.map(|_| angles_deg(&seen.pose)),
            "shape": seen.class.map_or_else(blur, |it| shape(self.image, seen.entity, it)),
            "side": seen.side.map(Side::name),
            "contrast": f64::from(seen.contrast_permille) / 1000.0,
            "is_destroyed": seen.is_destroyed,
        })
    }

    fn gunfire(&self, gunfire: &Gunfire) -> Value {
        json!({
            "kind": gunfire.kind.name(),
            "shot": xxh64(&gunfire.shot.to_le_bytes(), self.salt) as u32,
            "at": spot(&gunfire.at),
            "age_s": seconds(Tick(gunfire.age_ticks.into())),
            "velocity_m_s": gunfire.velocity.map(from_speed),
            "is_own": gunfire.is_own,
            "is_heavy": gunfire.is_heavy,
        })
    }

    /// The others of the crew's side. A range's friendly targets are for the gunner to tell apart.
    fn friends(&self, world: &World<'_>) -> Value {
        let (image, side) = (self.image, world.entity(self.vehicle).map(|it| it.side));
        let is_target = |id| image.control().exposures.iter().any(|it| it.target == id);
        let describe = |id: EntityId| {
            let view = world.entity(id).filter(|it| Some(it.side) == side)?;
            (id != self.vehicle && !is_target(id)).then_some(())?;
            Some(json!({
                "name": image.entity_name(id),
                "role": overlay::role(image, id),
                "altitude_m": from_meters(view.altitude).round(),
                "carrier": view.carrier.map(|it| image.entity_name(it)),
                "point": from_vec2(view.position).map(f64::round),
                "heading": from_angle(view.heading).round(),
                "flags": capture::pose(id.0, &view).flags,
            }))
        };
        image.entity_ids().filter_map(describe).collect()
    }

    fn contacts(&self, post: &Post, now: Tick) -> Value {
        let mut marks: Vec<_> = post
            .marks
            .iter()
            .map(|(&id, it)| (self.track(id), it))
            .collect();
        marks.sort_by_key(|it| it.0);
        let describe = |(track, mark): (u32, &super::post::Mark)| {
            json!({
                "track": track,
                "point": from_vec2(mark.position).map(f64::round),
                "class": mark.class.map(Class::name),
                "side": mark.side.map(Side::name),
                "age_s": now.since(mark.tick) / 10,
            })
        };
        marks.into_iter().map(describe).collect()
    }
}

fn describe_own(own: &Own) -> Value {
    json!({
        "position": position(&own.pose),
        "angles_deg": angles_deg(&own.pose),
        "eye_m": from_meters(own.eye_height),
        "is_destroyed": own.damage.is_destroyed(),
        "can_move": own.damage.can_move(),
        "can_fire": own.damage.can_fire(),
        "is_off_map": own.is_off_map,
        "smoke": own.smoke_salvos,
        "is_sending": own.is_sending,
    })
}

/// East, north and the height of its underside, on the scale of the ground's.
fn position(pose: &Pose) -> [f64; 3] {
    let [east_m, north_m] = from_vec2(pose.position);
    [east_m, north_m, from_meters(pose.height + pose.altitude)].map(round)
}

/// The heading, pitch and roll, and the turret's bearing.
fn angles_deg(pose: &Pose) -> [f64; 4] {
    [
        pose.heading,
        pose.pitch,
        pose.roll,
        pose.heading + pose.turret,
    ]
    .map(signed_deg)
}

fn spot(at: &Spot) -> Value {
    let [east_m, north_m] = from_vec2(at.position);
    json!({
        "position": ([east_m, north_m, from_meters(at.height)].map(round)),
        "bearing_deg": signed_deg(at.bearing),
        "elevation_deg": signed_deg(at.elevation),
        "range_m": round(from_meters(at.range)),
    })
}

/// A length to the millimetre.
fn round(length_m: f64) -> f64 {
    rounded(length_m, 3)
}

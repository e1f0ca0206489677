//! `--cigi`: the crew's sight picture, sent to an image generator.

use miette::{Result, WrapErr};
use spm_base::convert::{from_meters, from_speed, from_vec2, plane_of};
use spm_engine::asset::Pose;
use spm_engine::sight::{Class, Gaze, GunfireKind, Sight, Spot};
use spm_engine::{Angle, EntityId, Image, Node, Side, Tick, Vec2, World};
use spm_gateways::cigi::{Effect, Host, Look, Thing};

use super::Setup;
use super::console::Console;
use super::input::Inputs;
use super::radio::Network;
use super::sender::Sender;

/// Reads what `--cigi` names: the image generator's address, or a network as for `--radio`.
pub fn parse_cigi_url(text: &str) -> Result<Network, String> {
    let address = text
        .strip_prefix("udp://")
        .ok_or("expected udp://ADDR:PORT")?;
    match address.contains('?') {
        true => address.parse(),
        false => address
            .parse()
            .or_else(|_: String| Network::towards(address)),
    }
}

pub struct ImageGenerator {
    host: Host,
    sender: Sender,
    shown: Option<Tick>,
}

impl ImageGenerator {
    /// Opens the socket, if the node was given one. What the image generator sends is passed over.
    pub fn open(image: &Image<'_>, setup: &Setup, inputs: Inputs) -> Result<Option<Self>> {
        let Some(network) = &setup.cigi else {
            return Ok(None);
        };
        let vehicle = image.vehicle_of(setup.station);
        let eye = vehicle.and_then(|id| Some((id.0, from_meters(image.platform_of(id)?.height))));
        let transmitter = network.open_for(inputs, |_| None).wrap_err("--cigi")?;
        Ok(Some(Self {
            host: Host::new(plane_of(image), eye),
            sender: Sender::new("CIGI", transmitter),
            shown: None,
        }))
    }

    /// Sends a frame for each presented tick.
    pub fn show(&mut self, node: &Node<'_>, console: &mut Console) {
        let Some((picture, world)) = node.sight(Gaze::default()).zip(node.presented()) else {
            return;
        };
        if self.shown.replace(picture.tick()) == Some(picture.tick()) {
            return;
        }
        let parts = picture.parts();
        let things: Vec<_> = parts
            .filter_map(|it| thing(world, picture.vehicle(), &it))
            .collect();
        for datagram in self.host.frame(picture.tick().0, &things, true) {
            self.sender.send(&datagram, console);
        }
    }
}

fn thing(world: &World<'_>, vehicle: EntityId, part: &Sight) -> Option<Thing> {
    let image = world.image();
    Some(match *part {
        Sight::Own(own) => {
            let (side, class) = (
                image.entity(vehicle)?.side,
                image.platform_of(vehicle)?.class,
            );
            let is_wreck = own.damage.is_destroyed();
            platform(vehicle, &own.pose, Some(side), Some(class), is_wreck)
        }
        Sight::Platform(it) => platform(it.entity, &it.pose, it.side, it.class, it.is_destroyed),
        Sight::Smoke(it) => {
            let effect = match it.is_multispectral {
                true => Effect::MultispectralSmoke,
                false => Effect::Smoke,
            };
            drifting(world, effect, &it.at)
        }
        Sight::Flare(it) => drifting(world, Effect::Flare, &it.at),
        Sight::Gunfire(it) => {
            let effect = match it.kind {
                GunfireKind::Flash => Effect::Flash,
                GunfireKind::Round => Effect::Tracer,
                GunfireKind::Impact => Effect::Impact,
                GunfireKind::Strike | GunfireKind::Hit => Effect::Strike,
                GunfireKind::Burst => Effect::Burst,
                _ => return None,
            };
            Thing::effect(
                effect,
                it.shot.into(),
                position_m(&it.at),
                it.velocity.map(from_speed),
            )
        }
        _ => return None,
    })
}

/// Smoke and flares have no numbers. Only the wind moves one, so its place less all the drift since
/// the battle began stays the same, and names it.
fn drifting(world: &World<'_>, effect: Effect, at: &Spot) -> Thing {
    let bits = |it: Vec2| [it.east, it.north].map(|part| part.to_bits().cast_unsigned());
    let (place, wind) = (
        bits(at.position),
        bits(world.image().theatre().wind_per_tick),
    );
    let drift = wind.map(|step| step.wrapping_mul(world.battle_clock().0));
    let [east, north] = [0, 1].map(|axis| place[axis].wrapping_sub(drift[axis]));
    let number = u64::from(east) << u32::BITS | u64::from(north);
    Thing::effect(effect, number, position_m(at), [0.0; 3])
}

fn platform(
    entity: EntityId,
    pose: &Pose,
    side: Option<Side>,
    class: Option<Class>,
    is_wreck: bool,
) -> Thing {
    let radians = |angle: Angle| f64::from(angle.signed()) * std::f64::consts::TAU / 65536.0;
    let [east_m, north_m] = from_vec2(pose.position);
    Thing {
        look: Look::Platform {
            entity: entity.0,
            entity_type: Look::platform_type(
                side.map(Side::name),
                class.map(Class::name),
                is_wreck,
            ),
            turret_rad: radians(pose.turret),
        },
        position_m: [east_m, north_m, from_meters(pose.height + pose.altitude)],
        angles_rad: [pose.heading, pose.pitch, pose.roll].map(radians),
        velocity_m_s: pose.velocity.map(from_speed),
    }
}

fn position_m(at: &Spot) -> [f64; 3] {
    let [east_m, north_m] = from_vec2(at.position);
    [east_m, north_m, from_meters(at.height)]
}

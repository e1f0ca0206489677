//! The DIS socket, on which the presented world goes out.

use miette::{Result, WrapErr};
use spm_base::convert::{from_angle, from_meters, from_speed, seconds, signed_deg, to_vec2};
use spm_base::time;
use spm_engine::{Dispatch, EntityId, EntityView, Image, Instant, Node, RunId, Tick};
use spm_gateways::Motion;
use spm_gateways::dis::inbound::Address;
use spm_gateways::dis::{Options, Publisher, Shells};
use spm_recording::capture;
use spm_recording::frozen::Stage;

use super::Setup;
use super::console::Console;
use super::input::{Input, Inputs};
use super::radio::Network;
use super::sender::Sender;

/// A node that catches up goes through the past, which other simulators must not be shown as now.
const FRESH_POSE_TICKS: u32 = 20;
/// Shots are news for longer, since another crew's come over the radio.
const FRESH_EVENT_TICKS: u32 = 300;

/// Reads what `--dis` names.
pub fn parse_dis_url(text: &str) -> Result<Network, String> {
    let address = text.strip_prefix("udp://");
    address.ok_or("expected udp://ADDR:PORT")?.parse()
}

pub struct Gateway {
    options: Options,
    /// The live vehicle that an outside entity drives, and that entity.
    driven: Option<(u16, Address)>,
    sender: Sender,
    shown: Option<Published>,
}

/// What has gone out of one run.
struct Published {
    run: RunId,
    publisher: Publisher,
    tick: Option<Tick>,
    /// Each entity at that tick.
    views: Vec<Option<EntityView>>,
}

impl Gateway {
    /// Opens the socket, if the node was given one.
    pub fn open(setup: &Setup, inputs: Inputs) -> Result<Option<Self>> {
        let Some((network, options)) = &setup.dis else {
            return Ok(None);
        };
        let transmitter = network.open_for(inputs, |datagram| {
            Some(Input::Dis(time::now(), datagram.to_vec()))
        });
        Ok(Some(Self {
            options: *options,
            driven: setup.outsider.map(|it| (setup.station.0.into(), it.entity)),
            sender: Sender::new("DIS", transmitter.wrap_err("--dis")?),
            shown: None,
        }))
    }

    /// Sends the Entity States that are due, once in each presented tick.
    pub fn show(&mut self, node: &Node<'_>, now: Instant, console: &mut Console) -> Option<()> {
        let (world, run) = (node.presented()?, node.status(now).start?.run);
        let (image, tick) = (world.image(), world.tick());
        self.shown.take_if(|shown| shown.run != run);
        let is_fresh = node.tick(now)?.since(tick) < FRESH_POSE_TICKS;
        if !is_fresh {
            return None;
        }
        let shown = self.shown.get_or_insert_with(|| Published {
            run,
            publisher: Publisher::new(
                self.options,
                run.0,
                capture::roster(image),
                capture::dis(image),
                shells(image),
            )
            .leaving(self.driven),
            tick: None,
            views: vec![None; image.entity_count().into()],
        });
        if shown.tick == Some(tick) {
            return None;
        }
        let ticks_since = shown.tick.replace(tick).map_or(1, |it| tick.since(it));
        let due = image.entity_ids().filter_map(|id| {
            let view = world.entity(id)?;
            let before = shown.views[id.index()].replace(view);
            let motion = Motion {
                climb_m_s: from_speed(world.pose(id)?.velocity[2]),
                ..level_motion(&view, before, ticks_since)
            };
            let pose = capture::pose(id.0, &view);
            shown.publisher.pose(tick.0, &pose, motion, ground(image))
        });
        for pdu in due.collect::<Vec<_>>() {
            self.sender.send(&pdu, console);
        }
        Some(())
    }

    /// Sends a shot or its end when it is first known. DIS cannot take one back.
    pub fn tell(
        &mut self,
        image: &Image<'_>,
        dispatch: Dispatch,
        console: &mut Console,
    ) -> Option<()> {
        let shown = self.shown.as_mut()?;
        let (tick, publisher) = (shown.tick?, &mut shown.publisher);
        let pdus = match dispatch {
            Dispatch::Provisional(event) | Dispatch::Confirmed(event)
                if tick.since(event.tick) < FRESH_EVENT_TICKS =>
            {
                let stored = capture::event(&event, Stage::Provisional, tick);
                vec![publisher.event(&stored, capture::place_cm(&event), ground(image))?]
            }
            Dispatch::Ended(_) => publisher.finish(tick.0),
            _ => return None,
        };
        for pdu in pdus {
            self.sender.send(&pdu, console);
        }
        Some(())
    }
}

fn ground(image: &Image<'_>) -> impl Fn([f64; 2]) -> f64 {
    |point| from_meters(image.ground_height(to_vec2(point)))
}

fn shells(image: &Image<'_>) -> Shells {
    let of_entity = |id: EntityId| {
        let weapons = (0..=u8::MAX).zip(image.weapons_of(id));
        weapons.filter_map(move |(number, it)| Some(((id.0, number), it.indirect?.shell)))
    };
    image.entity_ids().flat_map(of_entity).collect()
}

/// All but its climb. `before` is what it was so many ticks ago.
fn level_motion(view: &EntityView, before: Option<EntityView>, ticks: u32) -> Motion {
    // A platform keeps its speed through a pause, but goes nowhere.
    let is_still = before.is_some_and(|it| it.position == view.position);
    let speed_m_s = if is_still {
        0.0
    } else {
        from_speed(view.speed)
    };
    let (east, north) = libm::sincos(from_angle(view.heading).to_radians());
    let turn_deg = before.map_or(0.0, |it| signed_deg(view.heading - it.heading));
    Motion {
        velocity_m_s: [east * speed_m_s, north * speed_m_s],
        climb_m_s: 0.0,
        turn_rad_s: turn_deg.to_radians() / seconds(Tick(ticks.max(1))),
    }
}

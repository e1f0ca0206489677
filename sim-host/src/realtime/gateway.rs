//! The DIS socket, on which the presented world goes out.

use miette::{Result, WrapErr};
use spm_base::convert::{from_angle, from_meters, to_vec2};
use spm_base::time;
use spm_engine::{Dispatch, EntityView, Instant, Node, RunId, Tick, Vec2};
use spm_gateways::dis::inbound::Address;
use spm_gateways::dis::{Options, Publisher};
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
    positions: Vec<Option<Vec2>>,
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
            )
            .leaving(self.driven),
            tick: None,
            positions: vec![None; image.entity_count().into()],
        });
        if shown.tick == Some(tick) {
            return None;
        }
        shown.tick = Some(tick);
        let ground = |point| from_meters(image.ground_height(to_vec2(point)));
        let due = image.entity_ids().filter_map(|id| {
            let view = world.entity(id)?;
            // A platform keeps its speed through a pause, but goes nowhere.
            let is_still =
                shown.positions[id.index()].replace(view.position) == Some(view.position);
            let velocity = if is_still {
                [0.0; 2]
            } else {
                velocity_m_s(&view)
            };
            shown
                .publisher
                .pose(tick.0, &capture::pose(id.0, &view), velocity, ground)
        });
        for pdu in due.collect::<Vec<_>>() {
            self.sender.send(&pdu, console);
        }
        Some(())
    }

    /// Sends a shot or its end when it is first known. DIS cannot take one back.
    pub fn tell(&mut self, dispatch: Dispatch, console: &mut Console) -> Option<()> {
        let (Dispatch::Provisional(event) | Dispatch::Confirmed(event)) = dispatch else {
            return None;
        };
        let shown = self.shown.as_mut()?;
        let tick = shown
            .tick
            .filter(|it| it.since(event.tick) < FRESH_EVENT_TICKS)?;
        let pdu = shown
            .publisher
            .event(&capture::event(&event, Stage::Provisional, tick))?;
        self.sender.send(&pdu, console);
        Some(())
    }
}

fn velocity_m_s(view: &EntityView) -> [f64; 2] {
    let speed_m_s =
        f64::from(view.speed.to_bits()) / f64::from(1 << spm_engine::Speed::FRACTION_BITS);
    let (east, north) = libm::sincos(from_angle(view.heading).to_radians());
    [east * speed_m_s, north * speed_m_s]
}

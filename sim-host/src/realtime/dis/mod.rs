//! A node on a DIS network. docs/dis.md and docs/dis-entities.md are its manual.
//!
//! | File | Job |
//! |---|---|
//! | here | the socket, and who gets each PDU that comes |
//! | `showing` | the presented world, as it goes out |
//! | `simulator` | an outside entity that drives the node's own vehicle |
//! | `guests` | outside entities in the scenario's pool |
//! | `manager` | other simulators' stops and starts, as orders |

mod guests;
mod manager;
mod showing;
mod simulator;

use std::io;

use miette::{Result, WrapErr};
use spm_base::time::{self, SECOND_US};
use spm_engine::{Dispatch, Image, Instant, Node};
use spm_gateways::dis::Options;
use spm_gateways::dis::inbound::{PduCounts, WantedPdu};
use spm_recording::frozen::Notice;

use super::Setup;
use super::console::Console;
use super::input::{Input, Inputs};
use super::radio::Network;
use super::sender::Sender;
use super::store::Store;
use guests::Guests;
pub use guests::{Intake, Preference, Tape};
use manager::Manager;
use showing::{Showing, fresh, phase_of};
pub use simulator::Outsider;
use simulator::Simulator;

/// Reads what `--dis` names.
pub fn parse_dis_url(text: &str) -> Result<Network, String> {
    let address = text.strip_prefix("udp://");
    address.ok_or("expected udp://ADDR:PORT")?.parse()
}

/// What a node has to do with DIS.
pub struct DisSetup {
    /// Its network.
    pub network: Option<Network>,
    /// Who it is there.
    pub options: Options,
    /// The entity there that drives its vehicle.
    pub outsider: Option<Outsider>,
    /// The entities that it brings into the scenario's pool.
    pub intake: Option<Intake>,
    /// Whether other simulators' stops and starts are orders.
    pub takes_orders: bool,
}

pub struct Gateway<'s> {
    options: Options,
    sender: Option<Sender>,
    counts: PduCounts,
    showing: Option<Showing>,
    simulator: Option<Simulator<'s>>,
    guests: Option<Guests<'s>>,
    manager: Manager,
}

impl<'s> Gateway<'s> {
    /// Opens the socket, if the node was given one.
    pub fn open(image: &'s Image<'s>, setup: &'s Setup, inputs: Inputs) -> Result<Self> {
        let open = |network: &Network| {
            network.open_for(inputs, |datagram| {
                Some(Input::Dis(time::now(), datagram.to_vec()))
            })
        };
        let transmitter = setup.dis.network.as_ref().map(open).transpose();
        Ok(Self {
            options: setup.dis.options,
            sender: transmitter
                .wrap_err("--dis")?
                .map(|it| Sender::new("DIS", it)),
            counts: PduCounts::default(),
            showing: None,
            simulator: Simulator::new(image, setup),
            guests: Guests::new(image, setup),
            manager: Manager::new(image, setup),
        })
    }

    /// Begins a run, or carries on with the one whose recording has these `notices`.
    pub fn enter(&mut self, notices: &[Notice]) {
        self.simulator.iter_mut().for_each(|it| it.enter(notices));
        self.guests.iter_mut().for_each(|it| it.enter(notices));
    }

    /// Takes a datagram. Other exercises' PDUs are passed over, and so are this node's own.
    pub fn hear(&mut self, arrival: Instant, datagram: &[u8]) {
        for pdu in self.counts.read(datagram) {
            if pdu.exercise != self.options.exercise || self.options.is_own(pdu.entity) {
                continue;
            }
            match (&pdu.body, &mut self.simulator, &mut self.guests) {
                (WantedPdu::Request(request), ..) => self.manager.hear(*request),
                (_, Some(it), _) if it.entity() == pdu.entity => it.hear(clock_s(arrival), pdu),
                (.., Some(guests)) => guests.hear(clock_s(arrival), pdu),
                _ => {}
            }
        }
    }

    /// Gives the node what outside entities have done. Returns the lines that other simulators
    /// ask for, to be taken as if they were typed.
    pub fn drive(
        &mut self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        console: &mut Console,
        now: Instant,
    ) -> io::Result<Vec<String>> {
        if let Some(simulator) = &mut self.simulator {
            simulator.drive(node, store, console, now)?;
        }
        let (answers, lines) = self.manager.serve(node, console, now);
        self.send(answers, console);
        let mut lines: Vec<_> = lines.into_iter().map(String::from).collect();
        if let Some(guests) = &mut self.guests {
            lines.extend(guests.drive(node, (store, console), self.simulator.as_ref(), now)?);
        }
        Ok(lines)
    }

    /// Sends the Entity States that are due.
    pub fn show(&mut self, node: &Node<'_>, now: Instant, console: &mut Console) -> Option<()> {
        self.sender.as_ref()?;
        let run = node.status(now).start?.run;
        self.showing.take_if(|showing| showing.run != run);
        let world = fresh(node, now)?;
        let showing =
            (self.showing).get_or_insert_with(|| Showing::new(world.image(), self.options, run));
        let pdus = showing.poses(world, |id| {
            let own = self.simulator.as_ref().and_then(|it| it.id_of(id));
            own.or_else(|| self.guests.as_ref()?.id_of(world, id))
        });
        self.send(pdus, console);
        Some(())
    }

    /// Sends a shot or its end.
    pub fn tell(&mut self, node: &Node<'_>, dispatch: Dispatch, console: &mut Console) {
        if let Some((showing, world)) = self.showing.as_mut().zip(node.presented()) {
            let pdus = showing.rounds(world, dispatch);
            self.send(pdus, console);
        }
    }

    /// Sends what follows from the events that have been told: harm, stops and starts.
    pub fn conclude(&mut self, node: &Node<'_>, now: Instant, console: &mut Console) {
        let Some(showing) = &mut self.showing else {
            return;
        };
        let mut pdus = showing.harm();
        if let Some(phase) = phase_of(node, now) {
            let announcement = showing.phase(phase);
            pdus.extend(announcement.filter(|_| !self.manager.was_asked_of_all(phase, now)));
        }
        self.send(pdus, console);
    }

    /// Says what has come, if the node was listening for anything.
    pub fn sum_up(&self, console: &Console) {
        if self.simulator.is_some() || self.guests.is_some() {
            let played = self.guests.as_ref().and_then(Guests::counts);
            console.say(format!("DIS heard: {}", played.unwrap_or(self.counts)));
        }
        if let Some(guests) = &self.guests {
            console.say(format!("DIS entities: {}", guests.summary()));
        }
    }

    fn send(&mut self, pdus: Vec<Vec<u8>>, console: &mut Console) {
        if let Some(sender) = &mut self.sender {
            pdus.iter().for_each(|pdu| sender.send(pdu, console));
        }
    }
}

/// The local clock, in the seconds that outside entities are reckoned by.
fn clock_s(at: Instant) -> f64 {
    at.0 as f64 / SECOND_US as f64
}

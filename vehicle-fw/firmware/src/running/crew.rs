//! Between the vehicle and the node: samples and shots in, and the lamps' signals out.

use spm_edge::gnss::{Observation, Receiver};
use spm_edge::navigation::{Anchor, Navigator, State};
use spm_engine::{Command, EntityId, Image, Instant, Node, Sample};

use crate::lamps::{Lack, Signals};
use crate::provision::Settings;
use crate::sensors::{Boresight, Sensors};
use crate::switches::Switches;
use crate::{Board, log};

pub struct Crew<B: Board> {
    vehicle: Option<EntityId>,
    navigator: Navigator,
    /// The navigator's, as it was last logged.
    state: State,
    boresight: Boresight,
    switches: Switches<B::Input, 2>,
    sensors: Sensors<B::Hull, B::Turret, B::Gun>,
}

impl<B: Board> Crew<B> {
    pub fn new(
        image: &Image<'_>,
        vehicle: Option<EntityId>,
        settings: &Settings,
        switches: Switches<B::Input, 2>,
        sensors: Sensors<B::Hull, B::Turret, B::Gun>,
    ) -> Self {
        Self {
            vehicle,
            navigator: Navigator::new(Anchor::of(image), settings.boresight.heading),
            state: State::Lost,
            boresight: settings.boresight,
            switches,
            sensors,
        }
    }

    /// Gives the node a fix, if it is to be believed.
    pub fn locate(&mut self, node: &mut Node<'_>, observation: &Observation) {
        if let Ok(sample) = self.navigator.sample(observation) {
            self.give(node, observation.taken, sample);
        }
    }

    /// Carries the vehicle on while fixes are missing, and logs each change in that.
    pub fn coast(&mut self, node: &mut Node<'_>, now: Instant) {
        if let Some((at, sample)) = self.navigator.coast(now) {
            self.give(node, at, sample);
        }
        let state = self.navigator.state(now);
        if core::mem::replace(&mut self.state, state) != state {
            log::info!("navigation: {}", state);
        }
    }

    fn give(&mut self, node: &mut Node<'_>, at: Instant, mut sample: Sample) {
        sample.turret = self.sensors.read(at, &self.boresight).turret.ok();
        node.handle_sample(at, sample);
    }

    /// Fires if the trigger has been pulled, and the weapon is loaded.
    #[inline(never)]
    pub fn play(&mut self, node: &mut Node<'_>, now: Instant, gnss: &Receiver) {
        let Some(weapon) = self.switches.poll(now) else {
            return;
        };
        if !node.is_loaded(now, weapon) {
            return log::info!("no shot, since weapon {=u8} is being reloaded", weapon);
        }
        // With one antenna, the clone's heading is the best there is: it follows the vehicle's course.
        let shown = || Some(node.presented()?.entity(self.vehicle?)?.heading);
        let measured = gnss.heading(now).map(|it| self.navigator.on_map(it));
        let Some(heading) = measured.or_else(shown) else {
            return;
        };
        match self.sensors.read(now, &self.boresight).gun_line(heading) {
            Ok(line) => {
                let command = Command::Fire {
                    weapon,
                    azimuth: line.azimuth,
                    elevation: line.elevation,
                };
                // A refusal comes back as a void, and is told then.
                node.handle_command(now, command).ok();
            }
            Err(why) => log::warning!("no shot, for want of a sensor's reading ({})", why),
        }
    }

    pub fn signals(&self, node: &Node<'_>, now: Instant) -> Signals {
        let (status, has_peers) = (node.status(now), node.image().station_count() > 1);
        let lack = if self.vehicle.is_some() && self.state == State::Lost {
            Some(Lack::Fix)
        } else if has_peers && status.heard.iter().next().is_none() {
            Some(Lack::Net)
        } else {
            status.start.is_none().then_some(Lack::Run)
        };
        let own = self.vehicle.and_then(|id| node.presented()?.entity(id));
        Signals {
            is_killed: own.is_some_and(|own| own.is_destroyed()),
            is_out_of_bounds: own.is_some_and(|own| own.is_off_map),
            lack,
            is_stopped: node.is_stopped(),
            ..Signals::default()
        }
    }
}

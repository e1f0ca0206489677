//! Between the vehicle and the node: samples and shots in, and the lamps' signals out.

use spm_engine::{Angle, Command, EntityId, Image, Instant, Meters, Node, Sample, Vec2};
use spm_geo::{Place, Plane};

use crate::gnss::Receiver;
use crate::lamps::Signals;
use crate::provision::Settings;
use crate::sensors::{Boresight, Sensors};
use crate::switches::Switches;
use crate::{Board, log};

/// About a kilometre: far enough that rounding does not show in the bearing.
const NORTHWARD_DEG: f64 = 0.01;

pub struct Crew<B: Board> {
    vehicle: Option<EntityId>,
    plane: Plane,
    boresight: Boresight,
    switches: Switches<B::Input, 2>,
    sensors: Sensors<B::Hull, B::Turret, B::Gun>,
    /// The heading on the map of true north, where the vehicle last was.
    north: Angle,
}

impl<B: Board> Crew<B> {
    pub fn new(
        image: &Image<'_>,
        vehicle: Option<EntityId>,
        settings: &Settings,
        switches: Switches<B::Input, 2>,
        sensors: Sensors<B::Hull, B::Turret, B::Gun>,
    ) -> Self {
        let [latitude_deg, longitude_deg] = image.origin().map(|nanodeg| nanodeg as f64 / 1e9);
        Self {
            vehicle,
            plane: Plane::new(Place {
                latitude_deg,
                longitude_deg,
            }),
            boresight: settings.boresight,
            switches,
            sensors,
            north: Angle::ZERO,
        }
    }

    /// Gives the node a fix that was taken at `at`, with what the sensors read.
    pub fn locate(&mut self, node: &mut Node<'_>, at: Instant, place: Place, gnss: &Receiver) {
        let position = self.to_map(place);
        let latitude_deg = place.latitude_deg + NORTHWARD_DEG;
        let northward = self.to_map(Place {
            latitude_deg,
            ..place
        }) - position;
        self.north = Angle::atan2(northward.east.to_bits(), northward.north.to_bits());
        let mut sample = Sample::at(position);
        sample.heading = self.heading(at, gnss);
        sample.turret = self.sensors.read(at, &self.boresight).turret.ok();
        node.handle_sample(at, sample);
    }

    /// Fires if the trigger has been pulled.
    pub fn play(&mut self, node: &mut Node<'_>, now: Instant, gnss: &Receiver) {
        let Some(weapon) = self.switches.poll(now) else {
            return;
        };
        // With one antenna, the clone's heading is the best there is: it follows the vehicle's course.
        let shown = || Some(node.presented()?.entity(self.vehicle?)?.heading);
        let Some(heading) = self.heading(now, gnss).or_else(shown) else {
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

    pub fn signals(&self, node: &Node<'_>) -> Signals {
        let own = self.vehicle.and_then(|id| node.presented()?.entity(id));
        Signals {
            is_killed: own.is_some_and(|own| own.is_destroyed()),
            is_out_of_bounds: own.is_some_and(|own| own.is_off_map),
            is_stopped: node.is_stopped(),
            ..Signals::default()
        }
    }

    fn heading(&self, now: Instant, gnss: &Receiver) -> Option<Angle> {
        Some(gnss.heading(now)? - self.boresight.heading + self.north)
    }

    fn to_map(&self, place: Place) -> Vec2 {
        let meter = f64::from(Meters::from_int(1).to_bits());
        let bits = |length_m: f64| Meters::from_bits((length_m * meter) as i32);
        let [east, north] = self.plane.to_local(place).map(bits);
        Vec2::new(east, north)
    }
}

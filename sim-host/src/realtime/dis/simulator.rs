//! An outside DIS simulator in the crew's place: its vehicle gives the samples and the shots.

use std::io;

use spm_base::convert::{from_vec2, plane_of, to_angle, to_vec2};
use spm_base::places::off_map;
use spm_edge::navigation::Anchor;
use spm_engine::{Command, EntityId, Image, Instant, Node, Sample, Tick, World};
use spm_gateways::dis::Options;
use spm_gateways::dis::inbound::{Address, FirePdu, HeardEntity, HeardPdu, WantedPdu, weapon_for};
use spm_geo::Plane;
use spm_recording::capture;
use spm_recording::frozen::{Munition, Notice};

use super::clock_s;
use crate::realtime::Setup;
use crate::realtime::console::Console;
use crate::realtime::crew::{instant_of, playing};
use crate::realtime::store::Store;

/// Which outside entity drives the vehicle.
#[derive(Clone, Copy, Debug)]
pub struct Outsider {
    /// Its id.
    pub entity: Address,
    /// Whether its first position in a run is put at the vehicle's start.
    pub is_relocated: bool,
}

pub struct Simulator<'s> {
    image: &'s Image<'s>,
    vehicle: EntityId,
    outsider: Outsider,
    options: Options,
    munitions: Vec<Munition>,
    heard: Option<HeardEntity>,
    /// The shots of this turn.
    shots: Vec<FirePdu>,
    /// A network that has two ways to this node brings each PDU twice.
    last_shot: Option<(u32, u16)>,
    /// Known once the vehicle has been on the map in this run.
    anchor: Option<Anchor>,
    sampled: Option<Tick>,
    said: Option<LastTold>,
}

/// What the user was last told of the entity.
#[derive(Clone, Copy, PartialEq)]
enum LastTold {
    Unheard,
    Unfit,
    OffMap,
    Driving,
    Silent,
}

impl<'s> Simulator<'s> {
    /// `None` unless an outside entity is to drive the station's vehicle.
    pub fn new(image: &'s Image<'s>, setup: &Setup) -> Option<Self> {
        let (outsider, vehicle) = setup.dis.outsider.zip(image.vehicle_of(setup.station))?;
        let equipment = capture::dis(image)
            .equipment
            .into_iter()
            .nth(vehicle.index());
        Some(Self {
            image,
            vehicle,
            outsider,
            options: setup.dis.options,
            munitions: equipment.map(|it| it.munitions).unwrap_or_default(),
            heard: None,
            shots: Vec::new(),
            last_shot: None,
            anchor: None,
            sampled: None,
            said: None,
        })
    }

    /// Begins a run, or carries on with the one whose recording has these `notices`.
    pub fn enter(&mut self, notices: &[Notice]) {
        let noted = notices.iter().find(|it| it.kind == Notice::FIRST_FIX);
        let first = noted.and_then(|notice| notice.detail.parse().ok());
        self.anchor = first.map(|place| self.tie(Plane::new(place)));
        self.sampled = None;
    }

    /// The outside entity.
    pub fn entity(&self) -> Address {
        self.outsider.entity
    }

    /// How the Earth lies on the map, once the entity has been there in this run.
    pub fn anchor(&self) -> Option<Anchor> {
        self.anchor
    }

    /// The outside id of an entity of this world, if that is the vehicle.
    pub fn id_of(&self, entity: EntityId) -> Option<Address> {
        (entity == self.vehicle).then_some(self.outsider.entity)
    }

    /// Takes one of the entity's PDUs.
    pub fn hear(&mut self, arrival_s: f64, HeardPdu { stamp, body, .. }: HeardPdu) {
        match (body, &mut self.heard) {
            (WantedPdu::State(state), Some(heard)) => heard.hear(arrival_s, stamp, state),
            (WantedPdu::State(state), None) => {
                self.heard = Some(HeardEntity::new(arrival_s, stamp, state))
            }
            (WantedPdu::Update(update), Some(heard)) => {
                heard.hear_update(arrival_s, stamp, *update)
            }
            (WantedPdu::Shot(shot), _) => {
                let id = Some((stamp, shot.event));
                let is_new = std::mem::replace(&mut self.last_shot, id) != id;
                self.shots.extend(is_new.then_some(shot));
            }
            _ => {}
        }
    }

    /// Gives the node this tick's sample, and the shots that have come.
    pub fn drive(
        &mut self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        console: &Console,
        now: Instant,
    ) -> io::Result<()> {
        let shots = std::mem::take(&mut self.shots);
        let Some(tick) = playing(node, now) else {
            return Ok(());
        };
        if self.sampled.replace(tick) != Some(tick) {
            let at = instant_of(tick, node, now);
            if node.is_stopped() {
                self.heard.iter_mut().for_each(|it| it.excuse(clock_s(at)));
            }
            let (told, news) = self.review(store, tick, at)?;
            if self.said.replace(told) != Some(told) {
                console.say(format!("DIS entity {} {news}", self.outsider.entity));
            }
            if let Some(sample) = self.sample(at) {
                node.handle_sample(at, sample);
                store.record(|recorder| recorder.sampled(tick, &sample))?;
            }
        }
        for shot in shots {
            if let Some(command) = node.presented().and_then(|it| self.aim(it, now, &shot)) {
                // A refusal comes back as a void, and is told then.
                node.handle_command(now, command).ok();
            }
        }
        Ok(())
    }

    /// Ties the entity to the map once that can be done, and says how it stands.
    fn review(
        &mut self,
        store: &mut Store<'_>,
        tick: Tick,
        at: Instant,
    ) -> io::Result<(LastTold, String)> {
        let Some(heard) = &self.heard else {
            let news = format!("of exercise {} is not heard yet", self.options.exercise);
            return Ok((LastTold::Unheard, news));
        };
        if heard.is_silent(clock_s(at)) {
            return Ok((
                LastTold::Silent,
                "has gone silent, so the vehicle stands".into(),
            ));
        }
        if self.anchor.is_none() {
            if !heard.state().is_ground_vehicle() {
                return Ok((LastTold::Unfit, "is not a ground vehicle".into()));
            }
            let place = heard.reading(clock_s(at)).place;
            let anchor = self.tie(Plane::new(place));
            if let Some(place) = off_map(&anchor, self.image, place) {
                let news = format!("is at {place}: add --relocate, or set the scenario's `origin`");
                return Ok((LastTold::OffMap, news));
            }
            store.note(tick, Notice::FIRST_FIX, place.to_string())?;
            self.anchor = Some(anchor);
        }
        Ok((
            LastTold::Driving,
            format!("\"{}\" drives the vehicle", heard.state().marking),
        ))
    }

    /// The anchor of an entity that begins at the origin of `first`.
    fn tie(&self, first: Plane) -> Anchor {
        let start = self.image.start_pose(self.vehicle);
        let (plane, point) = match start.filter(|_| self.outsider.is_relocated) {
            Some((position, _)) => (first, from_vec2(position)),
            None => (plane_of(self.image), [0.0; 2]),
        };
        Anchor { plane, point }
    }

    fn sample(&self, at: Instant) -> Option<Sample> {
        let (heard, now_s) = (self.heard.as_ref()?, clock_s(at));
        let (point, heading_deg) = heard.reading(now_s).laid(&self.anchor?);
        let mut sample = Sample::at(to_vec2(point));
        sample.heading = heading_deg.map(to_angle);
        sample.turret = heard.turret_deg(now_s).map(to_angle);
        Some(sample)
    }

    /// The other simulator has its own terrain and ballistics, so a target that it names says more
    /// than its round's velocity does. With neither, the round leaves level along the turret.
    fn aim(&self, world: &World<'_>, now: Instant, shot: &FirePdu) -> Option<Command> {
        let (sample, anchor) = (self.sample(now)?, self.anchor?);
        let target = self.options.entity_of(shot.target).map(EntityId);
        let target = target.filter(|id| id.0 < self.image.entity_count());
        let sighting = target.and_then(|id| world.sight(self.vehicle, sample.position, id));
        let (azimuth, elevation) = match (sighting, shot.line) {
            (Some(sighting), _) => (sighting.azimuth, sighting.elevation),
            (None, Some((muzzle, up_deg))) => (to_angle(muzzle.laid(&anchor).1?), to_angle(up_deg)),
            (None, None) => (
                sample.heading? + sample.turret.unwrap_or_default(),
                to_angle(0.0),
            ),
        };
        Some(Command::Fire {
            weapon: weapon_for(&self.munitions, shot.munition).unwrap_or(0),
            azimuth,
            elevation,
        })
    }
}

//! An outside DIS simulator in the crew's place: its vehicle gives the samples and the shots.

use std::io;

use spm_base::convert::{from_vec2, plane_of, to_angle, to_vec2};
use spm_base::places::off_map;
use spm_base::sections::DisType;
use spm_base::time::SECOND_US;
use spm_edge::navigation::Anchor;
use spm_engine::{Command, EntityId, Image, Instant, Node, Sample, StationId, Tick, World};
use spm_gateways::dis::Options;
use spm_gateways::dis::inbound::{
    Address, FirePdu, HeardPdu, HeardState, PduCounts, StampClock, TIMEOUT_S, WantedPdu,
};
use spm_geo::Plane;
use spm_recording::capture;
use spm_recording::frozen::{Munition, Notice};

use super::Setup;
use super::console::Console;
use super::crew::{instant_of, playing};
use super::store::Store;

/// A state is taken to be at most this old when it comes, whatever its stamp says.
const MAX_DELAY_S: f64 = 0.5;
/// How much slower the sender's clock may run without its states seeming ever later.
const DRIFT: f64 = 1.001;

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
    station: StationId,
    vehicle: EntityId,
    outsider: Outsider,
    options: Options,
    munitions: Vec<Munition>,
    counts: PduCounts,
    clock: StampClock,
    /// The newest state, and the second of the local clock at which it held.
    latest: Option<(f64, Box<HeardState>)>,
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
        let (outsider, vehicle) = setup.outsider.zip(image.vehicle_of(setup.station))?;
        let equipment = capture::dis(image)
            .equipment
            .into_iter()
            .nth(vehicle.index());
        Some(Self {
            image,
            station: setup.station,
            vehicle,
            outsider,
            options: setup.dis.as_ref()?.1,
            munitions: equipment.map(|it| it.munitions).unwrap_or_default(),
            counts: PduCounts::default(),
            clock: StampClock::default(),
            latest: None,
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

    /// Takes a datagram. All but the entity's own PDUs are passed over, this node's among them.
    pub fn hear(&mut self, arrival: Instant, datagram: &[u8]) {
        let wanted = (self.options.exercise, self.outsider.entity);
        let heard = self.counts.read(datagram).into_iter();
        for HeardPdu { stamp, body, .. } in heard.filter(|it| (it.exercise, it.entity) == wanted) {
            match body {
                WantedPdu::State(state) => self.hear_state(seconds(arrival), stamp, state),
                WantedPdu::Shot(shot) => {
                    let id = Some((stamp, shot.event));
                    let is_new = std::mem::replace(&mut self.last_shot, id) != id;
                    self.shots.extend(is_new.then_some(shot));
                }
            }
        }
    }

    /// The stamps space the states, so that a delay in the network is not taken for a stop.
    fn hear_state(&mut self, arrival_s: f64, stamp: u32, state: Box<HeardState>) {
        if let Some(elapsed_s) = self.clock.step(stamp, arrival_s) {
            let last_s = self.latest.as_ref().map_or(arrival_s, |(t_s, _)| *t_s);
            let t_s = (last_s + elapsed_s * DRIFT).clamp(arrival_s - MAX_DELAY_S, arrival_s);
            self.latest = Some((t_s, state));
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
        let Some((t_s, state)) = &self.latest else {
            let news = format!("of exercise {} is not heard yet", self.options.exercise);
            return Ok((LastTold::Unheard, news));
        };
        if seconds(at) - t_s > TIMEOUT_S {
            return Ok((
                LastTold::Silent,
                "has gone silent, so the vehicle stands".into(),
            ));
        }
        if self.anchor.is_none() {
            if !state.is_ground_vehicle {
                return Ok((LastTold::Unfit, "is not a ground vehicle".into()));
            }
            let place = state.reading(state.after(seconds(at) - t_s)).place;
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
            format!("\"{}\" drives the vehicle", state.marking),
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
        let (t_s, state) = self.latest.as_ref()?;
        let age_s = seconds(at) - t_s;
        let (point, heading_deg) = state.reading(state.after(age_s)).laid(&self.anchor?);
        let mut sample = Sample::at(to_vec2(point));
        sample.heading = heading_deg.map(to_angle);
        sample.turret = state.turret_deg(age_s).map(to_angle);
        Some(sample)
    }

    /// The other simulator has its own terrain and ballistics, so a target that it names says more
    /// than its round's velocity does. With neither, the round leaves level along the turret.
    fn aim(&self, world: &World<'_>, now: Instant, shot: &FirePdu) -> Option<Command> {
        let (sample, anchor) = (self.sample(now)?, self.anchor?);
        let is_named = |id: &EntityId| Address::from(self.options.id_of(Some(id.0))) == shot.target;
        let target = self.image.entity_ids().find(is_named);
        let own = self.image.vehicle_of(self.station)?;
        let sighting = target.and_then(|id| world.sight(own, sample.position, id));
        let (azimuth, elevation) = match (sighting, shot.line) {
            (Some(sighting), _) => (sighting.azimuth, sighting.elevation),
            (None, Some((muzzle, up_deg))) => (to_angle(muzzle.laid(&anchor).1?), to_angle(up_deg)),
            (None, None) => (
                sample.heading? + sample.turret.unwrap_or_default(),
                to_angle(0.0),
            ),
        };
        Some(Command::Fire {
            weapon: weapon_for(&self.munitions, shot.munition),
            azimuth,
            elevation,
        })
    }

    /// What has come on the socket.
    pub fn counts(&self) -> PduCounts {
        self.counts
    }
}

fn seconds(at: Instant) -> f64 {
    at.0 as f64 / SECOND_US as f64
}

/// The first of the weapons whose munition's type agrees for longest with `fired`, country apart.
fn weapon_for(munitions: &[Munition], fired: DisType) -> u8 {
    let likeness = |munition: &Munition| {
        let is_same = |&part: &usize| munition.dis_type[part] == fired[part];
        [1, 3, 4, 5, 6].into_iter().take_while(is_same).count()
    };
    let weapons = (0..=u8::MAX).zip(munitions);
    let best = weapons.min_by_key(|(_, munition)| std::cmp::Reverse(likeness(munition)));
    best.map_or(0, |(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn munition_picks_the_weapon_that_is_most_like_it() {
        let munitions = [[2, 2], [8, 2], [2, 1]].map(|[domain, category]| Munition {
            dis_type: [2, domain, 0, category, 0, 0, 0],
            ..Munition::default()
        });
        let fired = [[2, 2], [8, 2], [2, 1], [0, 0]];
        let weapons = fired
            .map(|[domain, category]| weapon_for(&munitions, [2, domain, 225, category, 8, 1, 0]));
        assert_eq!(weapons, [0, 1, 2, 0]);
    }
}

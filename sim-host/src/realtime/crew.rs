//! What the vehicle and its crew give the node: samples, the gunner's shots and the script's cues.

use std::io;
use std::mem::take;

use spm_base::convert::{from_vec2, to_angle};
use spm_base::time::{SECOND_US, TICK_US};
use spm_compiler::Cue;
use spm_edge::gnss::Observation;
use spm_edge::navigation::{Anchor, Navigator, Odometry, State};
use spm_engine::asset::System;
use spm_engine::{
    Angle, Command, EntityId, Image, Instant, Node, Sample, Start, StationId, Tick, World,
};
use spm_geo::Plane;
use spm_recording::frozen::Notice;

use super::store::Store;
use super::{Place, Setup};
use crate::crew::{Controls, Crewing, Vehicle, cues_after};

/// What happened more ticks ago than this is no longer news to the node.
const FRESH_TICKS: u32 = 10;

/// So early in a run, no other vehicle can have had this one's name.
const OPENING_TICKS: u32 = 50;

enum CrewKind<'s> {
    /// A scripted crew or a recorded drive, as in the harness.
    Played(Box<Vehicle<'s>>),
    /// A GPS receiver.
    Receiver(Box<Navigator>),
    /// A GPS receiver whose first fix, which is yet to come, will be put at this point of the map.
    UntiedReceiver([f64; 2]),
    /// An instructor's station, or a vehicle that an outside simulator drives.
    NoVehicle,
}

impl CrewKind<'_> {
    /// A receiver for which `place` lies at `point` of the map.
    fn receiver(place: Place, point: [f64; 2]) -> Self {
        let plane = Plane::new(place);
        Self::Receiver(Box::new(Navigator::new(
            Anchor { plane, point },
            Angle::ZERO,
        )))
    }
}

/// One station's part in one run.
pub struct Crew<'s> {
    station: StationId,
    script: Vec<Cue>,
    source: CrewKind<'s>,
    /// The first tick that has not been played.
    next: Option<Tick>,
    /// Those of the crew's page, if the node serves one.
    controls: Option<Controls>,
    /// Whether the script has yet to be moved on to the moment that the run goes on from.
    is_continuing: bool,
    /// Whether the vehicle waits to be put where history has left it, since its time does not say.
    awaits_clone: bool,
    /// The tick at which it was put there.
    placed: Tick,
}

fn played_vehicle<'s>(image: &Image<'_>, setup: &'s Setup) -> Option<Vehicle<'s>> {
    let crewing = Crewing {
        crew: setup.crew.as_ref()?,
        drive: setup.drive.as_ref(),
        keeps_gunner: setup.keeps_gunner,
        seed: image.exercise().seed,
    };
    Vehicle::new(image, setup.station, crewing)
}

impl<'s> Crew<'s> {
    /// `notices` are those of the run's recording so far.
    pub fn new(image: &Image<'_>, setup: &'s Setup, start: &Start, notices: &[Notice]) -> Self {
        let station = setup.station;
        let vehicle = image
            .vehicle_of(station)
            .filter(|_| setup.dis.outsider.is_none());
        let source = match (vehicle.and_then(|id| image.start_pose(id)), setup.origin) {
            (None, _) => CrewKind::NoVehicle,
            (Some(_), _) if !setup.navigates() => played_vehicle(image, setup)
                .map_or(CrewKind::NoVehicle, |it| CrewKind::Played(Box::new(it))),
            (Some(_), Some(origin)) => CrewKind::receiver(origin, [0.0; 2]),
            (Some((position, _)), None) => {
                let noted = notices.iter().find(|it| it.kind == Notice::FIRST_FIX);
                match noted.and_then(|notice| notice.detail.parse().ok()) {
                    Some(first) => CrewKind::receiver(first, from_vec2(position)),
                    None => CrewKind::UntiedReceiver(from_vec2(position)),
                }
            }
        };
        Self {
            station,
            script: setup.script.clone(),
            is_continuing: start.is_continuing(),
            source,
            next: None,
            placed: Tick(0),
            controls: None,
            awaits_clone: setup.is_driven_by_page()
                || start.is_continuing()
                || notices.iter().any(|it| it.kind == Notice::STOPPED),
        }
    }

    /// Takes the controls of the crew's page.
    pub fn hand_to_crew(&mut self, controls: Controls) {
        self.controls = Some(controls);
        if let CrewKind::Played(vehicle) = &mut self.source {
            vehicle.hand_to_crew(controls);
        }
    }

    /// Has the script and the vehicle take up where the first world that is shown has them.
    fn take_place(&mut self, world: &World<'_>) {
        if take(&mut self.is_continuing) {
            self.script = cues_after(&self.script, Tick(world.battle_clock().since(world.tick())));
        }
        if let CrewKind::Played(vehicle) = &mut self.source
            && take(&mut self.awaits_clone)
            && let Some(clone) = world.entity(EntityId(self.station.0.into()))
        {
            vehicle.go_on_from(&clone, world.battle_clock());
            self.placed = world.tick();
        }
    }

    /// Gives the node a receiver's fix.
    pub fn locate(
        &mut self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        observation: &Observation,
    ) -> io::Result<()> {
        let (at, place) = (observation.taken, observation.fix.place);
        let Some(tick) = playing(node, at) else {
            return Ok(());
        };
        if let CrewKind::UntiedReceiver(start) = self.source {
            let Some(point) = self.place_to_take(node, at, start) else {
                return Ok(());
            };
            // What is noted is the place that lies at the vehicle's start.
            let back = [start[0] - point[0], start[1] - point[1]];
            let tied = Plane::new(place)
                .to_place(back)
                .filter(|_| point != start)
                .unwrap_or(place);
            store.note(tick, Notice::FIRST_FIX, tied.to_string())?;
            self.source = CrewKind::receiver(tied, start);
        }
        let CrewKind::Receiver(navigator) = &mut self.source else {
            return Ok(());
        };
        match navigator.sample(observation) {
            Ok(sample) => self.give(node, store, at, sample),
            Err(_) => Ok(()),
        }
    }

    /// Where on the map the vehicle's first fix is put: at its `start`, unless another vehicle has
    /// driven under its name in this run. A spare takes that one's place, once it knows where that is.
    fn place_to_take(&self, node: &Node<'_>, at: Instant, start: [f64; 2]) -> Option<[f64; 2]> {
        if node.tick(at)?.0 < OPENING_TICKS {
            return Some(start);
        }
        let world = node.presented().filter(|_| node.status(at).is_joined)?;
        let clone = world.entity(EntityId(self.station.0.into()));
        Some(clone.map_or(start, |it| from_vec2(it.position)))
    }

    /// Takes the wheel speed and the yaw rate.
    pub fn reckon(&mut self, at: Instant, odometry: Odometry) {
        if let CrewKind::Receiver(navigator) = &mut self.source {
            navigator.handle_odometry(at, odometry);
        }
    }

    /// Carries the vehicle on while its receiver's fixes are missing, and says whether they are.
    pub fn coast(
        &mut self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        now: Instant,
    ) -> io::Result<bool> {
        let CrewKind::Receiver(navigator) = &mut self.source else {
            return Ok(false);
        };
        let is_coasting = navigator.state(now) == State::Coasting;
        if let Some((at, sample)) = navigator.coast(now) {
            self.give(node, store, at, sample)?;
        }
        Ok(is_coasting)
    }

    /// Gives the node the navigator's sample, with the turret of the crew's page.
    fn give(
        &self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        at: Instant,
        mut sample: Sample,
    ) -> io::Result<()> {
        let Some(tick) = playing(node, at) else {
            return Ok(());
        };
        let shown = || {
            Some(
                node.presented()?
                    .entity(EntityId(self.station.0.into()))?
                    .heading,
            )
        };
        let gun = self.controls.and_then(|it| it.gun_deg).map(to_angle);
        sample.turret = (gun.zip(sample.heading.or_else(shown))).map(|(gun, hull)| gun - hull);
        node.handle_sample(at, sample);
        note_truth(node, store, tick, sample)
    }

    /// Plays every tick up to `now`. After a restart that catches the vehicle up, since a real one
    /// would have driven on; what its crew would have done meanwhile is left out.
    pub fn play(
        &mut self,
        node: &mut Node<'_>,
        store: &mut Store<'_>,
        now: Instant,
    ) -> io::Result<()> {
        let Some(present) = playing(node, now) else {
            return Ok(());
        };
        if let Some(world) = node.presented() {
            self.take_place(world);
        }
        if self.is_continuing {
            return Ok(());
        }
        let was_on = self.next.is_some();
        for tick in (self.next.unwrap_or_default().0..=present.0).map(Tick) {
            let is_fresh = present.since(tick) < FRESH_TICKS;
            let is_due = |cue: &&Cue| (cue.station, cue.tick) == (self.station, tick);
            let cues = self.script.iter().filter(is_due).map(|cue| cue.command);
            // The script does not speak for a crew that is at its page.
            let cues = cues.filter(|it| self.controls.is_none() || matches!(it, Command::Order(_)));
            let mut commands: Vec<_> = cues.filter(|_| was_on || is_fresh).collect();
            if let CrewKind::Played(vehicle) = &mut self.source
                && !self.awaits_clone
                && tick >= self.placed
            {
                vehicle.step(node.presented().filter(|_| is_fresh));
                commands.extend(vehicle.command.take().filter(|_| is_fresh));
                if is_fresh {
                    node.handle_sample(instant_of(tick, node, now), vehicle.sample());
                    note_truth(node, store, tick, vehicle.sample())?;
                }
            }
            if let Some(sample) = node.posed_sample(tick) {
                store.record(|recorder| recorder.sampled(tick, &sample))?;
            }
            for command in commands {
                // A refusal comes back as a void, and is told then.
                node.handle_command(now, command).ok();
            }
            self.next = Some(tick + 1);
        }
        Ok(())
    }
}

/// While an asset moves the vehicle, its poses are the true track.
fn note_truth(
    node: &Node<'_>,
    store: &mut Store<'_>,
    tick: Tick,
    sample: Sample,
) -> io::Result<()> {
    match node.is_held(System::Mover) {
        true => Ok(()),
        false => store.record(|recorder| recorder.sampled(tick, &sample)),
    }
}

/// The tick at `at`, from tick zero to the run's end.
pub fn playing(node: &Node<'_>, at: Instant) -> Option<Tick> {
    let status = node.status(at);
    let end = status.end.filter(|_| !status.has_ended)?;
    node.tick(at).filter(|&tick| tick <= end)
}

/// When a tick that is past began.
pub fn instant_of(tick: Tick, node: &Node<'_>, now: Instant) -> Instant {
    let status = node.status(now);
    let ago_us = status
        .start
        .zip(status.gps_us)
        .map_or(0, |(start, now_us)| {
            now_us.saturating_sub(u64::from(start.run.0) * SECOND_US + u64::from(tick.0) * TICK_US)
        });
    Instant(now.0.saturating_sub(ago_us))
}

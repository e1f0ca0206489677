//! Stations and their clones: how records enter the world.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::track::Track;
use crate::image::Image;
use crate::math::Speed;
use crate::model::{Action, EntityId, EventDetail, EventKind, Motion, Record, StationId, Tick};
use crate::world::movement::body::Whereabouts;
use crate::world::{Events, World};

/// What the world knows about one sender of records.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct StationState {
    pub track: Track,
    /// When a record of it last applied.
    heard: Tick,
    pub is_silent: bool,
    /// Whether it has taken a system since it last lost them all.
    pub may_hold: bool,
    // These counts tell its like events apart.
    silences: u16,
    joins: u8,
    commands: u8,
}

impl StationState {
    pub fn new(image: &Image<'_>, id: StationId) -> Self {
        let start = image.vehicle_of(id).and_then(|id| image.start_pose(id));
        let (position, heading) = start.unwrap_or_default();
        Self {
            track: Track::at(position, heading),
            heard: Tick(0),
            is_silent: false,
            may_hold: false,
            silences: 0,
            joins: 0,
            commands: 0,
        }
    }
}

impl<'a> World<'a> {
    /// Forgets all that a station has said in this run, and leaves its clone standing where it is.
    pub(in crate::world) fn restart_station(&mut self, station: StationId) {
        self.release_all(station, &mut |_| {});
        let mut fresh = StationState::new(self.image, station);
        if let Some(id) = self.image.vehicle_of(station) {
            self.hand_back(id);
            fresh.track = Track::at(self.at(id).body.position, self.at(id).body.heading);
            self.at_mut(id).body.stop();
        }
        self.state.stations[station.index()] = fresh;
    }

    pub(in crate::world) fn step_clones(
        &mut self,
        records: &mut dyn Iterator<Item = Record>,
        events: Events<'_>,
    ) {
        let live = (0..self.image.exercise().live_count).map(StationId);
        for station in live.clone() {
            self.state.stations[station.index()].track.step(self.image);
            self.follow_track(station);
        }
        let mut records = records.peekable();
        while let Some(record) = records.next() {
            self.apply(&record, records.peek(), events);
        }
        for station in live {
            self.watch_for_silence(station, events);
        }
        self.lay_trails();
        for station in (0..self.image.exercise().station_count).map(StationId) {
            if self.state.stations[station.index()].may_hold && self.is_overdue(station) {
                self.release_all(station, events);
            }
        }
    }

    fn apply(&mut self, record: &Record, next: Option<&Record>, events: Events<'_>) {
        let (now, station) = (self.tick(), record.sender);
        let vehicle = self.image.vehicle_of(station);
        let Some(sender) = self.state.stations.get_mut(station.index()) else {
            return;
        };
        sender.heard = now;
        let count_one = |count: &mut u8| {
            *count = count.wrapping_add(1);
            *count
        };
        match (record.action, vehicle) {
            (Action::Joined, _) => {
                let count = count_one(&mut sender.joins);
                events(self.event(
                    EventKind::Gap,
                    vehicle,
                    None,
                    EventDetail::Join { station, count },
                ));
                self.release_all(station, events);
            }
            (Action::Control(id, control), _) => {
                let count = count_one(&mut sender.commands);
                self.apply_control(
                    record,
                    (id, control),
                    EventDetail::Control { station, count },
                    events,
                );
            }
            (Action::Motion(_) | Action::Turret(_), Some(id)) => {
                self.apply_motion(id, record, next, events)
            }
            (Action::Motion(_) | Action::Turret(_), None) => {}
            (Action::Shot(shot), Some(id)) => self.apply_shot(id, record.stamp, shot, events),
            (Action::BlindShot(shot), Some(id)) => {
                self.apply_blind_shot(id, record.stamp, shot, events);
            }
            (Action::Order(order), _) => {
                let count = count_one(&mut sender.commands);
                self.obey(
                    order,
                    vehicle,
                    EventDetail::Order { station, count },
                    events,
                );
            }
            (action, _) => {
                let count = count_one(&mut sender.commands);
                let outcome = match action {
                    Action::Lead(unit, directive) => {
                        (self.apply_lead(vehicle, (unit, directive), count)).map(&mut *events)
                    }
                    _ => self.apply_request(vehicle, record.stamp, action),
                };
                if let Err(why) = outcome {
                    let detail = EventDetail::Request { station, count };
                    events(
                        self.event(EventKind::Void, vehicle, None, detail)
                            .because(why),
                    );
                }
            }
        }
    }

    fn apply_motion(
        &mut self,
        id: EntityId,
        record: &Record,
        next: Option<&Record>,
        events: Events<'_>,
    ) {
        if matches!(record.action, Action::Motion(_)) {
            if self.stand_in(id).is_some() {
                self.cut_off(id, events);
            }
            self.hand_back(id);
        }
        let station = &mut self.state.stations[record.sender.index()];
        station.track.apply(self.image, record, next);
        if let Action::Motion(motion) = record.action {
            let was_silent = core::mem::take(&mut station.is_silent);
            let detail = EventDetail::Silence(station.silences);
            if was_silent {
                events(self.event(EventKind::Return, Some(id), None, detail));
            }
            self.at_mut(id).is_present |= matches!(motion, Motion::Fix { .. });
        }
        self.follow_track(record.sender);
    }

    fn follow_track(&mut self, sender: StationId) {
        let (station, id) = (
            &self.state.stations[sender.index()],
            EntityId(sender.0.into()),
        );
        if station.is_silent || !self.at(id).is_present {
            return;
        }
        let pose = station.track.pose();
        self.relocate(id, pose.position);
        let is_on_map = self.image.terrain().contains(pose.position);
        let entity = self.at_mut(id);
        entity.body.whereabouts = if is_on_map {
            Whereabouts::OnMap
        } else {
            Whereabouts::OffMap
        };
        entity.body.heading = pose.heading;
        entity.body.speed = pose.speed;
        entity.body.turret = pose.heading + pose.turret;
    }

    fn is_overdue(&self, sender: StationId) -> bool {
        let quiet_ticks = self.tick().since(self.state.stations[sender.index()].heard);
        quiet_ticks >= u32::from(self.image.exercise().silence_ticks)
    }

    fn watch_for_silence(&mut self, sender: StationId, events: Events<'_>) {
        let (is_overdue, id) = (self.is_overdue(sender), EntityId(sender.0.into()));
        let station = &mut self.state.stations[sender.index()];
        let entity = &mut self.state.entities[id.index()];
        if is_overdue && entity.is_present && !station.is_silent {
            station.is_silent = true;
            station.silences = station.silences.wrapping_add(1);
            entity.body.speed = Speed::ZERO;
            let detail = EventDetail::Silence(station.silences);
            events(self.event(EventKind::Silent, Some(id), None, detail));
            self.take_over(id);
        }
    }
}

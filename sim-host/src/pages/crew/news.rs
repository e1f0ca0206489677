//! The lines of a crew's message log: what its radio has heard, and what came of what it did.

use std::collections::VecDeque;

use serde_json::{Value, json};
use spm_base::convert::{from_angle, from_meters, seconds};
use spm_base::order::Names;
use spm_engine::sight::{Class, Contact, Own};
use spm_engine::{Dispatch, EntityId, Event, EventDetail, EventKind, Image, Tick, Vec2};

const KEPT: usize = 6;
const MILS_PER_DEGREE: f64 = 6400.0 / 360.0;

pub struct News {
    vehicle: EntityId,
    /// The presented tick, and the vehicle as it then was.
    now: Option<(Tick, Own)>,
    lines: VecDeque<(Tick, String)>,
}

impl News {
    pub fn new(vehicle: EntityId) -> Self {
        Self {
            vehicle,
            now: None,
            lines: VecDeque::new(),
        }
    }

    pub fn begin_tick(&mut self, tick: Tick, own: Own) {
        self.now = Some((tick, own));
    }

    /// A line that repeats the last takes its place.
    pub fn add(&mut self, line: String) {
        self.lines.pop_back_if(|last| last.1 == line);
        let tick = self.now.map(|it| it.0).unwrap_or_default();
        self.lines.push_back((tick, line));
        if self.lines.len() > KEPT {
            self.lines.pop_front();
        }
    }

    pub fn add_contact(&mut self, contact: &Contact) {
        let what = contact.class.map_or("unknown", Class::name);
        self.add_located(&format!("Contact: {what},"), contact.position);
    }

    /// A line that ends with the bearing and the range of a place.
    pub fn add_located(&mut self, words: &str, place: Vec2) {
        let Some((_, own)) = self.now else { return };
        let way = place - own.pose.position;
        let mils = (from_angle(way.direction()) * MILS_PER_DEGREE / 50.0).round() * 50.0 % 6400.0;
        let range_m = (from_meters(way.length()) / 100.0).round() * 100.0;
        self.add(format!("{words} {mils:04} mils, {range_m} m"));
    }

    /// Of all the events of the battle, a crew is told only what it did itself, and what it drove into.
    pub fn tell(&mut self, dispatch: Dispatch) {
        let line = match dispatch {
            Dispatch::Void(_) => Some("Something that you did was lost on the radio".into()),
            Dispatch::Provisional(it) if it.target == Some(self.vehicle) => mishap(&it),
            Dispatch::Confirmed(it) if it.source == Some(self.vehicle) => outcome(&it),
            _ => None,
        };
        line.into_iter().for_each(|line| self.add(line));
    }

    /// The lines, the oldest first, and the last order word.
    pub fn describe(&self, image: &Image<'_>) -> Value {
        let word = self.now.and_then(|(tick, own)| {
            let (number, age_s) = own.word?;
            let word = Names::of(image).signals.get(usize::from(number))?.clone();
            Some((
                tick.back(u32::from(age_s) * 10),
                format!("On the net: “{word}”"),
            ))
        });
        let mut lines: Vec<_> = self.lines.iter().chain(&word).collect();
        lines.sort_by_key(|it| it.0);
        let describe =
            |(tick, text): &(Tick, String)| json!({ "t_s": seconds(*tick), "text": text });
        lines.into_iter().map(describe).collect()
    }
}

fn mishap(event: &Event) -> Option<String> {
    match (event.kind, event.detail) {
        (EventKind::Mine, _) => Some("You have struck a mine".into()),
        (EventKind::MobilityKill, EventDetail::Obstacle(_)) => {
            Some("You have driven into a ditch".into())
        }
        _ => None,
    }
}

fn outcome(event: &Event) -> Option<String> {
    let why = event.why.map_or("", |it| it.words());
    Some(match (event.kind, event.detail) {
        (EventKind::Report, _) => "Spot report sent".into(),
        (EventKind::CallForFire, _) => "Call for fire sent".into(),
        (EventKind::Obstacle, _) => "You have found an obstacle, and reported it".into(),
        (EventKind::Jammed, _) => "Your jammer has cut a drone's link".into(),
        (EventKind::Unanswered, EventDetail::Unanswered { message, .. }) => {
            format!(
                "No answer to the {}: {why}",
                message.name().replace('_', " ")
            )
        }
        (EventKind::Void, EventDetail::Shot(_)) => format!("A shot did not count: {why}"),
        (EventKind::Void, EventDetail::Request { .. }) => format!("Not done: {why}"),
        _ => return None,
    })
}

//! What a recorded event's `cause` stands for.

use spm_base::words::EventWords;
use spm_engine::EventDetail;

use crate::frozen::{Event, Legend, Plan};

impl Event {
    /// Which shot, trigger or other thing it comes of, as far as a recording tells.
    pub fn detail(&self) -> EventDetail {
        let recover = |words: &EventWords| {
            EventDetail::recover(words.kind, self.source.is_some(), self.cause)
        };
        EventWords::named(&self.kind)
            .map(recover)
            .unwrap_or_default()
    }

    /// The source and the number of the shot that it comes of, if it does.
    pub fn shot(&self) -> Option<(u16, u16)> {
        match self.detail() {
            EventDetail::Shot(number) => Some((self.source?, number)),
            _ => None,
        }
    }
}

impl Plan {
    /// The trigger or objective that an event is about.
    pub fn name_of(&self, event: &Event) -> Option<&str> {
        let name = match event.detail() {
            EventDetail::Trigger(index) => self.triggers.get(usize::from(index)),
            EventDetail::Objective(index) => self.objectives.get(usize::from(index)),
            _ => None,
        };
        name.map(String::as_str)
    }
}

impl Legend {
    /// The kind of the obstacle that an event is about.
    pub fn obstacle_of(&self, event: &Event) -> Option<&str> {
        match event.detail() {
            EventDetail::Obstacle(index) => Some(&self.obstacles.get(usize::from(index))?.kind),
            _ => None,
        }
    }
}

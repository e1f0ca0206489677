//! What an order was and why something came to nothing, in words, and where a round fell.
//!
//! A stored event has no room for these, so a chunk of remarks follows each chunk of events that
//! has any. It gives the position of each one's event.

use std::fmt;

use spm_base::order::Names;
use spm_base::words::directive_word;
use spm_engine::{Event, EventDetail, EventKind};

use crate::frozen::Remark;

impl Remark {
    /// That of an event, unless there is nothing to say.
    pub fn of(event: &Event, names: &Names) -> Option<Self> {
        let what = match (event.order(), event.detail) {
            (Some(order), EventDetail::Order { station, .. }) => {
                format!(
                    "{}, from the instructor at {}",
                    names.account(order),
                    names.station(station)
                )
            }
            (Some(order), _) => names.account(order),
            (_, EventDetail::Unanswered { message, .. }) => message.name().replace('_', " "),
            (_, EventDetail::Command { directive, .. }) => directive_word(directive).into(),
            (_, EventDetail::Shot(_)) if event.kind == EventKind::Void => "shot".into(),
            _ => String::new(),
        };
        let why = event.why.map_or("", |why| why.words()).into();
        let place_cm = crate::capture::place_cm(event);
        Some(Self {
            what,
            why,
            place_cm,
        })
        .filter(|remark| *remark != Self::default())
    }

    /// Its place in whole metres. A height is rounded up, so that only what is on the ground has none.
    pub fn place_m(&self) -> Option<[i32; 3]> {
        let [east, north, height] = self.place_cm?;
        let metres = |cm: i32, up: i32| cm.saturating_add(up).div_euclid(100);
        Some([metres(east, 50), metres(north, 50), metres(height, 99)])
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_both = !self.what.is_empty() && !self.why.is_empty();
        let colon = if has_both { ": " } else { "" };
        write!(f, "{}{colon}{}", self.what, self.why)
    }
}

//! Gives one asset its node's sight picture, a part at a time.

use super::Stimulus;
use crate::model::Tick;
use crate::node::Node;
use crate::world::sight::Gaze;

/// The pictures that an asset has asked for.
#[derive(Clone, Copy, Default)]
pub struct Viewer {
    gaze: Gaze,
    period_ticks: u16,
    /// Whether a picture is wanted at once, whatever the period.
    is_wanted: bool,
    /// When the last picture began.
    began: Tick,
    /// The picture that is being told: its gaze, and how far it has got.
    telling: Option<(Gaze, u32)>,
}

impl Viewer {
    /// A picture that is half told is finished as it began.
    pub fn ask(&mut self, gaze: Gaze, period_ticks: u16) {
        (self.gaze, self.period_ticks, self.is_wanted) = (gaze, period_ticks, true);
    }

    /// A slow asset gets the later parts of a picture from later ticks, and never an old one.
    pub fn poll(&mut self, node: &Node<'_>) -> Option<Stimulus> {
        let tick = node.presented()?.tick();
        let is_due = self.period_ticks > 0
            && (tick < self.began || tick.since(self.began) >= u32::from(self.period_ticks));
        if self.telling.is_none() && (self.is_wanted || is_due) {
            node.sight(self.gaze)?;
            (self.telling, self.began, self.is_wanted) = (Some((self.gaze, 0)), tick, false);
        }
        let (gaze, cursor) = self.telling.as_mut()?;
        let part = node.sight(*gaze).and_then(|it| it.next_part(cursor));
        if part.is_none() {
            self.telling = None;
        }
        Some(
            part.map_or(Stimulus::SightEnd { tick }, |part| Stimulus::Sight {
                tick,
                part,
            }),
        )
    }
}

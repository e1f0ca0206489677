//! One asset's say in a granted clock.

use serde_json::{Number, Value, json};
use spm_base::convert::seconds;
use spm_base::time::{SECOND_US, TICK_US};
use spm_engine::{Tick, World};

use super::reply::Asked;

pub const NOT_GRANTED: &str =
    "this node keeps real time: start it with `--solo --clock asset` to hold its clock";

/// A grant that has not been answered. Its asset's later lines wait for that.
pub struct Grant {
    asked: Asked,
    t_s: Number,
    /// The last tick at or before that time.
    until: Tick,
}

impl Grant {
    pub fn new(asked: Asked, t_s: Number, present: Tick) -> Result<Self, String> {
        let time_s = t_s.as_f64().unwrap_or_default();
        // To the microsecond first, so that a sum of tenths does not fall a tick short.
        let time_us = (time_s * SECOND_US as f64).round() as u64;
        let until = Tick((time_us / TICK_US).try_into().unwrap_or(u32::MAX));
        if time_s < 0.0 || until < present {
            let present_s = seconds(present);
            return Err(format!("t_s: {t_s} is past: the world is at {present_s} s"));
        }
        Ok(Self { asked, t_s, until })
    }

    /// `granted`, once `world` is there or can go no further.
    pub fn answer(&self, world: &World<'_>) -> Option<Value> {
        let t_s: Value = match world.tick() >= self.until {
            true => self.t_s.clone().into(),
            false if world.has_ended() => seconds(world.tick()).into(),
            false => return None,
        };
        let mut line = json!({ "type": "granted", "t_s": t_s });
        if world.has_ended() {
            line["ended"] = true.into();
        }
        Some(self.asked.answer(line))
    }
}

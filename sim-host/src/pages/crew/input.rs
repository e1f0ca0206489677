//! What a browser sends. It has no word for an instructor's order.

use serde::Deserialize;
use spm_base::convert::to_angle;
use spm_engine::sight::{Gaze, Optics};

/// Where the crew holds its controls.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hands {
    /// From -1 to 1, forward positive.
    pub throttle: f64,
    /// From -1 to 1, right positive.
    pub steering: f64,
    /// The bearing that the turret is to turn to.
    pub gun_deg: Option<f64>,
    pub view: View,
}

/// Where the crew looks.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    pub line: Line,
    pub field_deg: f64,
    pub is_thermal: bool,
}

/// A direction from the crew's eye.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub bearing_deg: f64,
    pub elevation_deg: f64,
}

impl View {
    pub fn gaze(&self) -> Gaze {
        let mut gaze = Gaze::default();
        gaze.optics = match self.is_thermal {
            true => Optics::Thermal,
            false => Optics::Day,
        };
        gaze.bearing = Some(to_angle(self.line.bearing_deg));
        gaze.elevation = to_angle(self.line.elevation_deg.clamp(-90.0, 90.0));
        gaze.half_field = to_angle(self.half_field_deg());
        gaze
    }

    /// The bearings that the view reaches to each side. The higher it looks the more of them it
    /// takes in, and with the sky overhead in it, all.
    fn half_field_deg(&self) -> f64 {
        let half_deg = self.field_deg.clamp(0.0, 360.0) / 2.0;
        let elevation_deg = self.line.elevation_deg.abs();
        if half_deg + elevation_deg >= 90.0 {
            return 180.0;
        }
        let sine = libm::sin(half_deg.to_radians()) / libm::cos(elevation_deg.to_radians());
        libm::asin(sine).to_degrees()
    }
}

/// What the crew points at.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pointer {
    /// Whatever is in the middle of this view.
    Line(Line),
    /// A place on the map, east and north.
    Place([f64; 2]),
}

/// Something that the crew does once.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    /// It is ready for the run to begin.
    Start,
    Fire {
        weapon: u8,
        line: Line,
    },
    Smoke,
    Report {
        at: Pointer,
    },
    CallForFire {
        at: Pointer,
        /// The word for the shells. With none they are high explosive.
        shell: Option<String>,
    },
    /// The vehicle's own teams are to get in, or out.
    Mount,
    Dismount,
    Signal {
        word: String,
    },
    Command {
        unit: String,
        word: String,
        formation: Option<String>,
        at: Pointer,
    },
}

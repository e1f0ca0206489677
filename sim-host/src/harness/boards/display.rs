//! A display on a board's asset port, which wants the sight picture at every tick.

use spm_base::convert::to_angle;
use spm_edge::port::{self, Ask, Declaration, Gaze, Optics, Request, Stimulus, Tell};

/// What it sends to a board that has booted. Its view is `field_deg` wide, and follows the turret.
pub fn greeting(field_deg: f64) -> Vec<u8> {
    let gaze = Gaze {
        optics: Optics::All,
        bearing: None,
        elevation: 0,
        half_field: to_angle(field_deg / 2.0).to_bits(),
    };
    let picture = Request::Sight {
        gaze,
        period_ticks: 1,
    };
    [Ask::Declare(Declaration::default()), Ask::Request(picture)]
        .map(framed)
        .concat()
}

/// An ask as it is on the line.
pub fn framed(ask: Ask<'_>) -> Vec<u8> {
    let mut framed = [0; _];
    let length = port::frame(0, &ask, &mut framed).unwrap_or(0);
    framed[..length].to_vec()
}

pub fn ends_picture(tell: &Tell<'_>) -> bool {
    matches!(tell, Tell::Stimulus(Stimulus::SightEnd { .. }))
}

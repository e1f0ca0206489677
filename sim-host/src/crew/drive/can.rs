//! Drives from `candump`'s logs of a vehicle's bus.

use spm_base::candump::Line;
use spm_base::convert::from_angle;
use spm_edge::bus::{Bus, Heard};
use spm_engine::Instant;

use super::flaws::{FileError, Flaws};
use super::log::DriveLog;
use super::navigated::{Logged, Navigated};

pub const WHY_EMPTY: &str = "is a CAN log with no position of NMEA 2000 or J1939";

/// A log is known by a frame among so many of its first lines.
const HEAD_LINES: usize = 100;

pub fn is_log(text: &str) -> bool {
    text.lines()
        .take(HEAD_LINES)
        .any(|line| Line::parse(line).is_some())
}

/// Where the vehicle was at each position that is to be believed.
pub fn read(text: &str, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
    let (mut bus, mut navigated) = (Bus::default(), Navigated::default());
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        let Some(frame) = Line::parse(text) else {
            if !text.is_empty() && !text.starts_with('#') {
                flaws.count("lines that are no frame, left out", line);
            }
            continue;
        };
        let Some(time_s) = frame.time_s else {
            flaws.count(
                "frames with no time (log with `candump -L`), left out",
                line,
            );
            continue;
        };
        let heard = (frame.extended_id)
            .and_then(|id| bus.handle_frame(Instant((time_s * 1e6) as u64), id, &frame.data));
        if let Some(Heard::Fix(it)) = heard {
            let logged = Logged {
                line,
                t_s: time_s,
                fix: it.fix,
                bearing_deg: it.heading.map(from_angle),
            };
            navigated.push(logged, flaws)?;
        }
    }
    navigated.finish(flaws)
}

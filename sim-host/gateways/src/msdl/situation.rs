//! Where every platform was at one time.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use spm_base::convert::to_place;
use spm_base::sections::DisType;
use spm_base::time::{self, SECOND_US, TICK_US};
use spm_geo::{Place, Plane};
use spm_recording::frozen::{Header, Member};
use spm_recording::{Pose, Recording};

use crate::playback::{Moment, Playback, other};
use crate::state::meters;

/// Every platform that is in the world is recorded at least this often.
const PERIOD_TICKS: u32 = 10;

pub struct Situation<'r> {
    pub header: &'r Header,
    pub tick: u32,
    /// UTC, as `1998-05-12T14:15:00Z`.
    pub time: String,
    /// In the order of the roster. Reserves that are yet to come are not among them.
    pub platforms: Vec<Platform>,
}

pub struct Platform {
    pub entity: u16,
    pub member: Member,
    pub dis_type: DisType,
    pub place: Place,
    /// From true north.
    pub bearing_deg: f64,
    pub speed_m_s: f64,
    /// Over the ground.
    pub altitude_m: f64,
    /// Those of a [`Pose`].
    pub flags: u16,
}

/// An entity as it was last recorded.
struct Seen {
    tick: u32,
    pose: Pose,
    speed_m_s: f64,
}

impl<'r> Situation<'r> {
    pub fn of(recording: &'r Recording, at: Option<Duration>) -> io::Result<Self> {
        let (roster, dis) = (other(recording.roster())?, other(recording.dis())?);
        let plane = Plane::new(to_place(dis.origin_nanodeg));
        let (tick, seen) = last_seen(recording, at)?;
        let platform = |seen: &Seen| {
            let (pose, index) = (seen.pose, usize::from(seen.pose.entity));
            let point = pose.position_cm.map(meters);
            let heading_deg = f64::from(pose.heading) * 360.0 / 65536.0;
            Some(Platform {
                entity: pose.entity,
                member: roster.get(index)?.clone(),
                dis_type: dis.equipment.get(index)?.dis_type,
                place: plane.to_place(point)?,
                bearing_deg: (heading_deg - plane.true_north_rad(point)?.to_degrees())
                    .rem_euclid(360.0),
                speed_m_s: seen.speed_m_s,
                altitude_m: f64::from(pose.altitude_dm) / 10.0,
                flags: pose.flags,
            })
        };
        let present = seen
            .values()
            .filter(|it| tick.abs_diff(it.tick) < PERIOD_TICKS);
        let platforms: Option<Vec<_>> = present.map(platform).collect();
        let run = recording.start().map_or(0, |start| start.run);
        let utc = time::utc(u64::from(run) * SECOND_US + u64::from(tick) * TICK_US);
        Ok(Self {
            header: recording.header(),
            tick,
            time: utc.format("%Y-%m-%dT%H:%M:%SZ").to_string(),
            platforms: platforms
                .ok_or_else(|| io::Error::other("the recording's tracks are not valid"))?,
        })
    }
}

/// The last recorded tick up to a time, and each entity as it was last seen by then.
fn last_seen(
    recording: &Recording,
    at: Option<Duration>,
) -> io::Result<(u32, BTreeMap<u16, Seen>)> {
    let wanted =
        at.map(|it| u32::try_from(it.as_micros() / u128::from(TICK_US)).unwrap_or(u32::MAX));
    let (mut seen, mut last, mut next) = (BTreeMap::new(), None, None);
    let mut playback = Playback::new(recording)?;
    while let Some(Moment { tick, poses, .. }) = playback.next()? {
        if wanted.is_some_and(|it| tick > it) {
            next = Some(tick);
            break;
        }
        for (pose, [east_m_s, north_m_s]) in poses {
            let speed_m_s = libm::hypot(east_m_s, north_m_s);
            seen.insert(
                pose.entity,
                Seen {
                    tick,
                    pose,
                    speed_m_s,
                },
            );
        }
        last = Some(tick);
    }
    let seconds = |tick: u32| f64::from(tick) / 10.0;
    let is_recent = |last: u32| wanted.is_none_or(|it| it - last < PERIOD_TICKS);
    let cause = match (last, next) {
        (Some(last), _) if is_recent(last) => return Ok((last, seen)),
        (Some(last), None) => format!("ends at {} s", seconds(last)),
        (None, Some(next)) => format!("starts at {} s", seconds(next)),
        (Some(last), Some(next)) => {
            format!("has a gap from {} s to {} s", seconds(last), seconds(next))
        }
        (None, None) => "is empty".into(),
    };
    let name = recording.name();
    Err(io::Error::other(format!(
        "there is no situation at that time: the settled history of {name} {cause}"
    )))
}

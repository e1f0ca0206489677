//! A recording's settled world tick by tick, with the velocities and heights that it does not store.

use std::collections::VecDeque;
use std::io;

use spm_recording::frozen::{Event, Map, Remark};
use spm_recording::{Frame, Layer, Pose, Recording, RecordingError};

use crate::state::{Motion, altitude_m, meters, radians};

/// A velocity is measured between poses that are this many ticks away, the nearest on each side.
const REACH_TICKS: std::ops::RangeInclusive<u32> = 2..=10;

/// One recorded tick.
pub struct Moment {
    pub tick: u32,
    pub poses: Vec<(Pose, Motion)>,
    /// Those since the last.
    pub events: Vec<(Event, Remark)>,
}

pub struct Playback<'r> {
    frames: Box<dyn Iterator<Item = Result<Frame, RecordingError>> + 'r>,
    events: VecDeque<(Event, Remark)>,
    window: NearFrames,
    ground: Heights,
}

impl<'r> Playback<'r> {
    pub fn new(recording: &'r Recording) -> io::Result<Self> {
        Ok(Self {
            ground: Heights::new(other(recording.map())?)?,
            events: other(recording.remarked_events())?.into(),
            frames: Box::new(other(recording.tracks(Layer::Settled))?),
            window: NearFrames::default(),
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Moment>> {
        let (window, reach) = (&mut self.window, *REACH_TICKS.end() as usize);
        for frame in self.frames.by_ref().take(reach + 1 - window.after.len()) {
            window.after.push_back(other(frame)?);
        }
        let Some(frame) = window.after.pop_front() else {
            return Ok(None);
        };
        let moving = |pose: &Pose| (*pose, window.motion(frame.tick, pose, &self.ground));
        let is_due = |(event, _): &mut (Event, Remark)| event.tick <= frame.tick;
        let moment = Moment {
            tick: frame.tick,
            poses: frame.poses.iter().map(moving).collect(),
            events: std::iter::from_fn(|| self.events.pop_front_if(is_due)).collect(),
        };
        window.before.push_front(frame);
        window.before.truncate(reach);
        Ok(Some(moment))
    }

    /// The height of the ground at a point.
    pub fn height_m(&self, point: [f64; 2]) -> f64 {
        self.ground.height_m(point)
    }
}

pub fn other<T>(
    result: Result<T, impl std::error::Error + Send + Sync + 'static>,
) -> io::Result<T> {
    result.map_err(io::Error::other)
}

/// The frames around one, nearest first.
#[derive(Default)]
struct NearFrames {
    before: VecDeque<Frame>,
    after: VecDeque<Frame>,
}

impl NearFrames {
    /// Recordings hold no velocities.
    fn motion(&self, tick: u32, pose: &Pose, ground: &Heights) -> Motion {
        let sample = |frame: &Frame| {
            REACH_TICKS
                .contains(&frame.tick.abs_diff(tick))
                .then_some(())?;
            let index = frame
                .poses
                .binary_search_by_key(&pose.entity, |it| it.entity);
            let other = frame.poses[index.ok()?];
            // A team that has just got out has not walked the way that its carrier drove.
            ((other.flags ^ pose.flags) & Pose::MOUNTED == 0).then_some((frame.tick, other))
        };
        let [(first, from), (last, to)] = [&self.before, &self.after]
            .map(|side| side.iter().find_map(sample).unwrap_or((tick, *pose)));
        let time_s = f64::from(last.abs_diff(first).max(1)) / 10.0;
        let point = |it: &Pose| it.position_cm.map(meters);
        let height_m = |it: &Pose| ground.height_m(point(it)) + altitude_m(it);
        Motion {
            velocity_m_s: [0, 1].map(|axis| (point(&to)[axis] - point(&from)[axis]) / time_s),
            climb_m_s: (height_m(&to) - height_m(&from)) / time_s,
            turn_rad_s: radians(to.heading.wrapping_sub(from.heading)) / time_s,
        }
    }
}

/// The recording's heights.
struct Heights {
    map: Map,
    heights_dm: Vec<i32>,
}

impl Heights {
    fn new(map: Map) -> io::Result<Self> {
        let heights_dm: Vec<_> = map.heights_dm().collect();
        let posts = usize::from(map.columns) * usize::from(map.rows);
        if map.columns.min(map.rows) < 2 || map.spacing_cm <= 0 || heights_dm.len() != posts {
            return Err(io::Error::other("the recording's map is not valid"));
        }
        Ok(Self { map, heights_dm })
    }

    /// Interpolated as in the world. Off the map it is that of the nearest edge.
    fn height_m(&self, point: [f64; 2]) -> f64 {
        let map = &self.map;
        let [(column, east), (row, north)] =
            [(0, map.columns), (1, map.rows)].map(|(axis, posts)| {
                let along = (point[axis] - meters(map.origin_cm[axis])) / meters(map.spacing_cm);
                let cell = (along as usize).min(usize::from(posts) - 2);
                (cell, (along - cell as f64).clamp(0.0, 1.0))
            });
        let edge_dm = |row: usize| {
            let posts = &self.heights_dm[row * usize::from(map.columns) + column..];
            f64::from(posts[0]) * (1.0 - east) + f64::from(posts[1]) * east
        };
        (edge_dm(row) * (1.0 - north) + edge_dm(row + 1) * north) / 10.0
    }
}

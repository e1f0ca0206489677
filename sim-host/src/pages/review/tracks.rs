//! Tracks and perceptions as the page takes them: only the poses that it cannot interpolate.

use std::collections::BTreeMap;

use spm_engine::model::TICKS_PER_SECOND;
use spm_recording::frozen::{Member, Perception};
use spm_recording::{Frame, Layer, Pose, Recording, RecordingError};

/// How far the page's track may be from the recording's: east and north in decimetres, then
/// heading and turret in degrees, and altitude in decimetres.
const TOLERANCES: [f64; VALUES] = [5.0, 5.0, 2.0, 2.0, 5.0];
const VALUES: usize = 5;
/// In place of flags: from this key on, the entity is not in the world or was not recorded.
const ABSENT: i64 = -1;
/// In place of flags: from this key on, the entity is as the truth has it. Most of what a node
/// presents is, and the page would otherwise hold the whole battle once for each node.
const AS_TRUTH: i64 = -2;

/// A pose, with angles that count whole turns so that they can be interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct KeyPose {
    tick: i64,
    values: [i64; VALUES],
    flags: i64,
}

/// Thins one track out as it comes, by the swinging door method.
#[derive(Clone, Default)]
struct Thinner {
    kept: Vec<KeyPose>,
    /// The latest pose, unless it is kept already.
    held: Option<KeyPose>,
    /// For each value, the slopes from the last kept key that pass near all poses since.
    doors: [[f64; 2]; VALUES],
    /// The latest pose, while the track is as the truth has it.
    shared: Option<KeyPose>,
}

impl Thinner {
    fn last(&self) -> Option<KeyPose> {
        self.shared.or(self.held).or(self.kept.last().copied())
    }

    fn add_pose(&mut self, tick: u32, pose: &Pose, is_true: bool) {
        let last = self.last().unwrap_or_default();
        if i64::from(tick) - last.tick > i64::from(TICKS_PER_SECOND) {
            self.end(last.tick + 1);
        }
        let [east, north] = pose
            .position_cm
            .map(|cm| (i64::from(cm) + 5).div_euclid(10));
        let unwound = |angle: u16, before: i64| {
            let degrees = (i64::from(angle) * 360 + 0x8000) >> 16;
            before + (degrees - before + 180).rem_euclid(360) - 180
        };
        let (heading, turret) = (
            unwound(pose.heading, last.values[2]),
            unwound(pose.turret, last.values[3]),
        );
        let key = KeyPose {
            tick: tick.into(),
            values: [east, north, heading, turret, pose.altitude_dm.into()],
            flags: pose.flags.into(),
        };
        if !is_true {
            self.leave_truth();
            self.add(key);
        } else if self.shared.replace(key).is_none() {
            let flags = AS_TRUTH;
            self.add(KeyPose { flags, ..key });
        }
    }

    fn leave_truth(&mut self) {
        if let Some(key) = self.shared.take() {
            self.add(key);
        }
    }

    fn end(&mut self, tick: i64) {
        self.leave_truth();
        if let Some(last) = self.last().filter(|last| last.flags != ABSENT) {
            self.add(KeyPose {
                tick,
                flags: ABSENT,
                ..last
            });
        }
    }

    fn add(&mut self, key: KeyPose) {
        if self.last().is_none_or(|last| last.flags != key.flags) {
            self.kept.extend(self.held.take());
            return self.kept.push(key);
        }
        let is_open =
            |i: usize| (self.doors[i][0]..=self.doors[i][1]).contains(&self.slope(&key, i, 0.0));
        if !(0..VALUES).all(is_open) {
            self.kept.extend(self.held.take());
        }
        if self.held.replace(key).is_none() {
            self.doors = [[f64::MIN, f64::MAX]; VALUES];
        }
        for (i, tolerance) in TOLERANCES.into_iter().enumerate() {
            let [low, high] = self.doors[i];
            self.doors[i] = [
                low.max(self.slope(&key, i, -tolerance)),
                high.min(self.slope(&key, i, tolerance)),
            ];
        }
    }

    fn slope(&self, to: &KeyPose, index: usize, offset: f64) -> f64 {
        let from = self.kept.last().unwrap_or(to);
        ((to.values[index] - from.values[index]) as f64 + offset) / (to.tick - from.tick) as f64
    }

    /// Ticks, the values and flags, each as differences from the key before.
    fn columns(mut self) -> [Vec<i64>; VALUES + 2] {
        self.leave_truth();
        self.kept.extend(self.held);
        std::array::from_fn(|column| {
            let differences = self.kept.iter().scan(0, |before, key| {
                let [east, north, heading, turret, altitude] = key.values;
                let value = [key.tick, east, north, heading, turret, altitude, key.flags][column];
                Some(value - std::mem::replace(before, value))
            });
            differences.collect()
        })
    }
}

/// One layer of a recording.
pub struct Tracks {
    /// For each entity of the roster.
    pub keys: Vec<[Vec<i64>; VALUES + 2]>,
    pub last_tick: u32,
}

/// The settled world.
pub fn truth(witness: &Recording, roster: &[Member]) -> Result<Tracks, RecordingError> {
    thin(witness.tracks(Layer::Settled)?, std::iter::empty(), roster)
}

/// What a node presented, where that is not what `witness` settled.
pub fn presented(
    recording: &Recording,
    witness: &Recording,
    roster: &[Member],
) -> Result<Tracks, RecordingError> {
    let truth = witness.tracks(Layer::Settled)?.map_while(Result::ok);
    thin(recording.tracks(Layer::Presented)?, truth, roster)
}

fn thin(
    frames: impl Iterator<Item = Result<Frame, RecordingError>>,
    truth: impl Iterator<Item = Frame>,
    roster: &[Member],
) -> Result<Tracks, RecordingError> {
    let (mut thinners, mut last_tick) = (vec![Thinner::default(); roster.len()], 0);
    let mut truth = truth.peekable();
    for frame in frames {
        let frame = frame?;
        while truth.next_if(|it| it.tick < frame.tick).is_some() {}
        let true_frame = truth.peek().filter(|it| it.tick == frame.tick);
        let true_poses = true_frame.map_or(&[][..], |it| &it.poses);
        let is_true = |pose: &Pose| {
            let index = true_poses.binary_search_by_key(&pose.entity, |it| it.entity);
            index.is_ok_and(|index| true_poses[index] == *pose)
        };
        let is_whole = frame.tick.is_multiple_of(TICKS_PER_SECOND);
        let mut poses = frame.poses.iter().peekable();
        for (entity, thinner) in thinners.iter_mut().enumerate() {
            match poses.next_if(|pose| usize::from(pose.entity) == entity) {
                Some(pose) => thinner.add_pose(frame.tick, pose, is_true(pose)),
                None if is_whole => thinner.end(frame.tick.into()),
                None => {}
            }
        }
        last_tick = frame.tick;
    }
    let keys = thinners.into_iter().map(Thinner::columns).collect();
    Ok(Tracks { keys, last_tick })
}

/// An entity, the side that it was taken for, where, how many seconds before, and how it is known.
type Belief = (u16, String, [i32; 2], u16, String);
/// A tick, and what each side believed then.
type Picture = (u32, BTreeMap<String, Vec<Belief>>);

/// For each side, the freshest belief that any of its platforms had about each entity.
pub fn pictures(recording: &Recording, roster: &[Member]) -> Result<Vec<Picture>, RecordingError> {
    let picture = |tick, held: Vec<Perception>| {
        let mut freshest = BTreeMap::<(&str, u16), Perception>::new();
        for belief in held
            .into_iter()
            .filter(|it| usize::from(it.entity) < roster.len())
        {
            let Some(holder) = roster.get(usize::from(belief.holder)) else {
                continue;
            };
            let key = (holder.side.as_str(), belief.entity);
            if freshest.get(&key).is_none_or(|it| it.age_s > belief.age_s) {
                freshest.insert(key, belief);
            }
        }
        let mut sides = BTreeMap::<String, Vec<Belief>>::new();
        for ((side, entity), it) in freshest {
            let belief = (entity, it.side, it.position_m, it.age_s, it.source);
            sides.entry(side.into()).or_default().push(belief);
        }
        (tick, sides)
    };
    let all = recording.perceptions()?.into_iter();
    Ok(all.map(|it| picture(it.tick, it.held)).collect())
}

/// The first and last ticks of a time for which an enemy was in view, and a crew that had it first.
type Viewing = (u32, u32, u16);

/// For each side and each enemy, the times for which any of that side's live crews had it in view.
pub type Viewings = BTreeMap<String, BTreeMap<u16, Vec<Viewing>>>;

pub fn viewings(recording: &Recording, roster: &[Member]) -> Result<Viewings, RecordingError> {
    let mut sides = Viewings::new();
    for (tick, pairs) in recording.sights()? {
        for [crew, enemy] in pairs {
            let Some(member) = roster.get(usize::from(crew)) else {
                continue;
            };
            let side = sides.entry(member.side.clone()).or_default();
            let times = side.entry(enemy).or_default();
            match times.last_mut() {
                Some((_, last, _)) if tick - *last <= TICKS_PER_SECOND => *last = tick,
                _ => times.push((tick, tick, crew)),
            }
        }
    }
    Ok(sides)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thinned(ticks: impl Iterator<Item = u32>, pose: impl Fn(u32) -> Pose) -> Vec<KeyPose> {
        let mut thinner = Thinner::default();
        ticks.for_each(|tick| thinner.add_pose(tick, &pose(tick), false));
        thinner.kept.into_iter().chain(thinner.held).collect()
    }

    #[test]
    fn thinned_circle_stays_within_the_tolerance_at_every_tick() {
        let east_cm = |tick: u32| (libm::sin(f64::from(tick) / 100.0) * 10_000.0) as i32;
        let keys = thinned(0..2000, |tick| Pose {
            position_cm: [east_cm(tick), 0],
            heading: (tick * 104) as u16,
            ..Pose::default()
        });
        assert!(keys.len() < 120, "{}", keys.len());
        assert_eq!(keys.last().unwrap().values[2], 1142);
        for (a, b) in keys.iter().zip(&keys[1..]) {
            for tick in a.tick..b.tick {
                let share = (tick - a.tick) as f64 / (b.tick - a.tick) as f64;
                let east_dm = a.values[0] as f64 + (b.values[0] - a.values[0]) as f64 * share;
                assert!((east_dm * 10.0 - f64::from(east_cm(tick as u32))).abs() <= 55.0);
            }
        }
    }

    #[test]
    fn stretch_that_is_as_the_truth_takes_two_keys_however_it_winds() {
        let mut thinner = Thinner::default();
        for tick in 0..100 {
            let is_true = (10..90).contains(&tick);
            let pose = Pose {
                position_cm: [i32::from(is_true && tick % 2 == 0) * 900, 0],
                ..Pose::default()
            };
            thinner.add_pose(tick, &pose, is_true);
        }
        let [ticks, .., flags] = thinner.columns();
        assert_eq!(ticks, [0, 9, 1, 79, 10]);
        assert_eq!(flags, [0, 0, AS_TRUTH, -AS_TRUTH, 0]);
    }

    #[test]
    fn kill_and_gap_keep_their_ticks() {
        let keys = thinned((0..50).chain(200..210), |tick| Pose {
            flags: u16::from(tick >= 30),
            ..Pose::default()
        });
        let keys: Vec<_> = keys.iter().map(|key| (key.tick, key.flags)).collect();
        assert_eq!(
            keys,
            [
                (0, 0),
                (29, 0),
                (30, 1),
                (49, 1),
                (50, ABSENT),
                (200, 1),
                (209, 1)
            ]
        );
    }
}

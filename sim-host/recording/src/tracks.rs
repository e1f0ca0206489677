//! Tracks, stored as what is left when each entity's last movement is taken to repeat.
//!
//! What is left is mostly zero or small, which varints and deflate make short. Every chunk
//! starts afresh, so that it can be read alone. These types are frozen too.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::chunk;

/// Whose account of the entities a track is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layer {
    /// The settled world's.
    Settled,
    /// The presented world's.
    Presented,
    /// The sensors' of the node's own vehicle, which has entity number 0 here.
    Own,
}

/// One entity at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// Its position in the roster.
    pub entity: u16,
    /// East and north.
    pub position_cm: [i32; 2],
    /// Its hull's heading, in 65,536ths of a turn clockwise from north.
    pub heading: u16,
    /// Its turret's angle from the hull, in the same unit.
    pub turret: u16,
    /// Any of the constants here.
    pub flags: u16,
    /// How high over the ground it is. A chunk of its own has these, where any is not 0.
    /// The serde form leaves it out, since the epilogues of 0.1.0 hold poses without it.
    #[serde(skip)]
    pub altitude_dm: i32,
}

impl Pose {
    /// It has had a catastrophic kill.
    pub const DESTROYED: u16 = 1;
    /// It cannot move.
    pub const IMMOBILE: u16 = 2;
    /// It cannot fire.
    pub const DISARMED: u16 = 4;
    /// It is a clone whose node is silent.
    pub const SILENT: u16 = 8;
    /// It is a clone that has left the map.
    pub const OFF_MAP: u16 = 16;
    /// The heading was not measured.
    pub const NO_HEADING: u16 = 32;
    /// The turret's angle was not measured.
    pub const NO_TURRET: u16 = 64;
    /// It is a team inside a carrier.
    pub const MOUNTED: u16 = 128;
}

/// The entities that were recorded at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The tick.
    pub tick: u32,
    /// In the order of the roster.
    pub poses: Vec<Pose>,
}

/// The start of a chunk of tracks, which can be read without inflating the rest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Extent {
    pub layer: Layer,
    pub first_tick: u32,
    pub last_tick: u32,
}

/// A pose less its prediction.
#[derive(Serialize, Deserialize)]
struct Residue {
    /// How many entities after the frame's previous one.
    skip: u16,
    position_cm: [i32; 2],
    heading: i16,
    turret: i16,
    flags: u16,
}

/// For each entity, its last pose and the movement that led to it.
#[derive(Default)]
struct Predictor(Vec<Option<(Pose, [i32; 2])>>);

impl Predictor {
    fn predict(&self, entity: u16) -> Pose {
        let known = self.0.get(usize::from(entity)).copied().flatten();
        let (last, step_cm) = known.unwrap_or_default();
        let position_cm = add(last.position_cm, step_cm);
        Pose {
            position_cm,
            ..last
        }
    }

    fn learn(&mut self, pose: Pose) {
        let index = usize::from(pose.entity);
        self.0.resize(self.0.len().max(index + 1), None);
        let last = self.0[index].map_or(pose, |(last, _)| last);
        self.0[index] = Some((pose, subtract(pose.position_cm, last.position_cm)));
    }

    fn reduce(&mut self, pose: Pose, previous_entity: u16) -> Residue {
        let guess = self.predict(pose.entity);
        self.learn(pose);
        Residue {
            skip: pose.entity.wrapping_sub(previous_entity),
            position_cm: subtract(pose.position_cm, guess.position_cm),
            heading: pose.heading.wrapping_sub(guess.heading).cast_signed(),
            turret: pose.turret.wrapping_sub(guess.turret).cast_signed(),
            flags: pose.flags,
        }
    }

    fn restore(&mut self, residue: &Residue, previous_entity: u16) -> Pose {
        let entity = previous_entity.wrapping_add(residue.skip);
        let guess = self.predict(entity);
        let pose = Pose {
            entity,
            position_cm: add(guess.position_cm, residue.position_cm),
            heading: guess.heading.wrapping_add_signed(residue.heading),
            turret: guess.turret.wrapping_add_signed(residue.turret),
            flags: residue.flags,
            altitude_dm: 0,
        };
        self.learn(pose);
        pose
    }
}

fn add(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

fn subtract(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0].wrapping_sub(b[0]), a[1].wrapping_sub(b[1])]
}

/// The body of a chunk for `frames`, which are in the order of their ticks.
pub(super) fn encode(layer: Layer, frames: &[Frame]) -> io::Result<Vec<u8>> {
    let mut predictor = Predictor::default();
    let reduce = |frame: &Frame| {
        let mut previous = 0;
        let residues = frame
            .poses
            .iter()
            .map(|&pose| predictor.reduce(pose, std::mem::replace(&mut previous, pose.entity)));
        (frame.tick, residues.collect())
    };
    let rows: Vec<(u32, Vec<Residue>)> = frames.iter().map(reduce).collect();
    let extent = Extent {
        layer,
        first_tick: frames.first().map_or(0, |frame| frame.tick),
        last_tick: frames.last().map_or(0, |frame| frame.tick),
    };
    Ok([chunk::encode(&extent)?, chunk::pack(&rows)?].concat())
}

/// The altitudes in `frames` that are not 0, each after the number of its pose among all of theirs.
pub(super) fn altitudes(frames: &[Frame]) -> Vec<(u32, i32)> {
    let poses = (0..).zip(frames.iter().flat_map(|frame| &frame.poses));
    let all = poses.map(|(number, pose)| (number, pose.altitude_dm));
    all.filter(|it| it.1 != 0).collect()
}

/// Gives `frames` those altitudes again.
pub(super) fn raise(frames: &mut [Frame], altitudes: Vec<(u32, i32)>) {
    let altitudes = BTreeMap::from_iter(altitudes);
    for (number, pose) in (0..).zip(frames.iter_mut().flat_map(|frame| &mut frame.poses)) {
        pose.altitude_dm = altitudes.get(&number).copied().unwrap_or(0);
    }
}

/// The frames in the body of a chunk.
pub(super) fn decode(body: &[u8]) -> Option<Vec<Frame>> {
    let (_, packed) = postcard::take_from_bytes::<Extent>(body).ok()?;
    let rows: Vec<(u32, Vec<Residue>)> = chunk::unpack(packed)?;
    let mut predictor = Predictor::default();
    let restore = |(tick, residues): (u32, Vec<Residue>)| {
        let poses = residues.iter().scan(0, |previous, residue| {
            let pose = predictor.restore(residue, *previous);
            *previous = pose.entity;
            Some(pose)
        });
        let poses = poses.collect();
        Frame { tick, poses }
    };
    Some(rows.into_iter().map(restore).collect())
}

//! The types that recordings hold. Users keep recordings for years, so none of these may change,
//! down to the order of fields and variants: new data takes a new kind or version of chunk.
//!
//! They share nothing with the engine's. Words such as an event's kind are text, so that an
//! older release can show what a newer one wrote. An entity is its position in the roster.
//! The gunnery table is stored as the image has it, in the types of [`spm_base::sections`].

use serde::{Deserialize, Serialize};
use spm_base::sections::DisType;

/// Who wrote a recording, and of what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of `spm`.
    pub release: String,
    /// The version of the simulation's rules.
    pub rules: u8,
    /// The image's fingerprint.
    pub fingerprint: u64,
    /// The scenario's name.
    pub scenario: String,
    /// The release markings of the scenario and of all that it uses, or nothing.
    pub marking: String,
    /// The node's name.
    pub node: String,
}

/// The names of what the exercise watches for. An event's cause is a position in one of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// For `trigger` events.
    pub triggers: Vec<String>,
    /// For `pass` and `fail` events.
    pub objectives: Vec<String>,
}

/// One entity of the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Whom it fights for.
    pub side: String,
    /// The name of its platform type.
    pub platform: String,
    /// The name of its unit, if it has one.
    pub unit: Option<String>,
    /// Whether it is a live vehicle.
    pub is_live: bool,
}

/// The ground, and the routes over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// The south-west post, east and north.
    pub origin_cm: [i32; 2],
    /// The distance between posts.
    pub spacing_cm: i32,
    /// Posts from west to east.
    pub columns: u16,
    /// Posts from south to north.
    pub rows: u16,
    /// How much higher each post is than the one before, in rows from the south-west.
    pub rises_dm: Vec<i32>,
    /// The image's routes.
    pub routes: Vec<Route>,
}

impl Map {
    /// The height of each post, in rows from the south-west.
    pub fn heights_dm(&self) -> impl Iterator<Item = i32> {
        self.rises_dm.iter().scan(0i32, |height, &rise| {
            *height = height.wrapping_add(rise);
            Some(*height)
        })
    }
}

/// A named line on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// Its name.
    pub name: String,
    /// Its points, east and north.
    pub points_cm: Vec<[i32; 2]>,
}

/// What a review needs besides the roster and the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// What covers the ground, unless all is open.
    pub cover: Option<Cover>,
    /// The named areas.
    pub areas: Vec<Area>,
    /// What each entity of the roster is recognised as, such as `tank`.
    pub classes: Vec<String>,
    /// The radio, unless the node is alone.
    pub radio: Option<Radio>,
}

/// A grid of square cells whose south-west corner is the map's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cover {
    /// The side of a cell.
    pub cell_m: u16,
    /// Cells from west to east.
    pub columns: u16,
    /// The words for the kinds of cover, such as `forest`.
    pub kinds: Vec<String>,
    /// Each cell's position in `kinds`, in rows from the south-west.
    pub cells: Vec<u8>,
}

/// A named circle or polygon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// Its name.
    pub name: String,
    /// Its middle, east and north.
    pub centre_cm: [i32; 2],
    /// A circle's radius, or 0.
    pub radius_cm: i32,
    /// A polygon's corners, or none.
    pub corners_cm: Vec<[i32; 2]>,
    /// Whether it is a minefield.
    pub is_mined: bool,
}

/// What a map needs besides the [`Setting`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legend {
    /// What each entity of the roster is for, such as `bridge-layer`, or else its class.
    pub roles: Vec<String>,
    /// The minefields and the ditches.
    pub obstacles: Vec<Obstacle>,
}

/// A minefield or a ditch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Obstacle {
    /// What it is, such as `ditch`.
    pub kind: String,
    /// Where it lies.
    pub area: Area,
}

/// What lay over the ground at one tick, and who rode in what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlay {
    /// The tick.
    pub tick: u32,
    /// Each disc of smoke: east, north and radius.
    pub smoke_m: Vec<[i32; 3]>,
    /// The same for the ground that each flare lit.
    pub flares_m: Vec<[i32; 3]>,
    /// Each is a side, and the position in the [`Legend`] of an obstacle that was on its map.
    pub marked: Vec<(String, u8)>,
    /// The lanes that were open, or were being made.
    pub lanes: Vec<Lane>,
    /// Each is a team, and the carrier that it was in.
    pub riders: Vec<[u16; 2]>,
}

/// A straight lane through an obstacle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    /// The side that made it.
    pub side: String,
    /// The ends of its middle line, east and north.
    pub ends_cm: [[i32; 2]; 2],
    /// From side to side.
    pub width_cm: i32,
    /// Whether it was finished.
    pub is_open: bool,
}

/// The radio that links the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Radio {
    /// Bits a second while the transmitter is keyed.
    pub rate_bit_s: u32,
    /// From keying the transmitter to the first bit.
    pub key_up_us: u32,
    /// What it sends with each frame besides.
    pub framing_bytes: u8,
}

/// What DIS needs besides the roster and the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dis {
    /// The latitude and longitude of the map's 0,0.
    pub origin_nanodeg: [i64; 2],
    /// For each entity of the roster.
    pub equipment: Vec<Equipment>,
}

/// What kind of platform an entity is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Equipment {
    /// What DIS calls it.
    pub dis_type: DisType,
    /// Its length, width and height.
    pub size_cm: [i32; 3],
    /// From the ground to its weapons.
    pub muzzle_height_cm: i32,
    /// What each of its weapons fires.
    pub munitions: Vec<Munition>,
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Munition {
    /// What DIS calls it.
    pub dis_type: DisType,
    /// Its mean speed over the ground, or 0 if it arrives at once.
    pub speed_m_s: u16,
    /// Whether it is fired at a place, and harms what is near.
    pub is_indirect: bool,
}

/// The start of the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// The GPS second of tick zero, which is the run's id.
    pub run: u32,
    /// The key of every random draw.
    pub seed: u32,
    /// The last tick, unless the exercise is ended sooner.
    pub end: u32,
    /// One bit for each station that is there at tick zero.
    pub roster: u64,
    /// The keepers' stations.
    pub keepers: Vec<u8>,
}

/// The digest that the node's settled world had at a seal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// The seal's number.
    pub seal: u32,
    /// Its tick.
    pub tick: u32,
    /// The digest.
    pub digest: u64,
    /// The latest seal at which the node then knew its digest to be the certified one.
    pub certified_seal: u32,
    /// The tick of real time at which the node got there, if that is known.
    pub told_tick: Option<u32>,
}

/// A settled world that differed from the keepers'.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// The seal at which it was found to differ.
    pub seal: u32,
    /// The tick that it had reached by then.
    pub tick: u32,
    /// Its snapshot, which only an engine of the same rules version can read.
    pub snapshot: Vec<u8>,
}

/// What a node said of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// It happened in the settled world.
    Confirmed,
    /// It was shown to the crew.
    Provisional,
    /// It was shown, but history turned out otherwise.
    Withdrawn,
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// When it happened.
    pub tick: u32,
    /// What the node said of it.
    pub stage: Stage,
    /// The tick of real time at which it said so.
    pub told_tick: u32,
    /// What happened, such as `fire`.
    pub kind: String,
    /// Who did it.
    pub source: Option<u16>,
    /// To whom.
    pub target: Option<u16>,
    /// Tells like events apart, and ties a round to its effects.
    pub cause: u16,
    /// For `fire`, the number of the source's weapon.
    pub weapon: u8,
}

/// What there is to say of an [`Event`] besides. Its words are for people.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// The order's line, or the kind of thing that came to nothing, or nothing.
    pub what: String,
    /// Why it came to nothing, if it did.
    pub why: String,
    /// Where a round fell, fire was called for, or an obstacle or a lane is: east, north, and over the ground.
    pub place_cm: Option<[i32; 3]>,
}

/// One thing that an instructor would wince at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What it was, such as `stuck`.
    pub kind: String,
    /// Who did it.
    pub entity: u16,
    /// When it began.
    pub tick: u32,
    /// How long it had lasted when this was written, or 0 if it takes no time.
    pub seconds: u32,
}

/// Something that a node said of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// The tick of real time at which it said so, or 0 before the run.
    pub tick: u32,
    /// One of the constants here, or a word that a later release has added.
    pub kind: String,
    /// A number whose meaning goes with the kind.
    pub value: u32,
    /// Anything more, for people.
    pub detail: String,
}

impl Notice {
    /// The node's shot or order with this stamp will never be sealed. One that a restart lost has its line in the detail.
    pub const VOID: &str = "void";
    /// This station of another exercise was heard.
    pub const STRANGER: &str = "stranger";
    /// The settled world was wrong at this seal.
    pub const FAULTY: &str = "faulty";
    /// It was right again at this seal.
    pub const HEALED: &str = "healed";
    /// Its world or history differed from a peer's at this seal, with no majority to decide.
    pub const DISPUTED: &str = "disputed";
    /// The checkpoint at this seal was too large to keep.
    pub const NO_CHECKPOINT: &str = "no-checkpoint";
    /// The keeper's store lacked something that it once confirmed, and so counted as lost.
    pub const STORE_CUT_SHORT: &str = "store-cut-short";
    /// The first place of a receiver or a DIS entity, which ties it to the map: `LAT,LON` in the detail.
    pub const FIRST_FIX: &str = "first-fix";
    /// Relocated DIS entities are tied to the map: the detail is the place that lies at the start of this entity.
    pub const DIS_ANCHOR: &str = "dis-anchor";
    /// Its process gave its result after the run's end, so the next does not carry on.
    pub const LEFT: &str = "left";
    /// The run's time is granted by assets, so no later process carries on with it.
    pub const GRANTED: &str = "granted";
    /// The last seal was executed, at this tick.
    pub const ENDED: &str = "ended";
    /// The crew was told to stop (1), or to go on (0).
    pub const STOPPED: &str = "stopped";
    /// This many events and notices are missing here.
    pub const OVERFLOW: &str = "overflow";
    /// A line that was given at this station, and what has become of it, as JSON. The value counts them.
    pub const LINE: &str = "line";

    /// The text of the node's bookmark with this stamp, if it has any.
    pub fn bookmark(stamp: u32, text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self {
            tick: stamp.saturating_sub(1),
            kind: "bookmark".into(),
            value: stamp,
            detail: text.into(),
        })
    }
}

/// What every thinker of the settled world believed at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Perceptions {
    /// The tick.
    pub tick: u32,
    /// The beliefs, in the order of their holders.
    pub held: Vec<Perception>,
}

/// What the live vehicles of the settled world had in their sights at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sights {
    /// The tick.
    pub tick: u32,
    /// Each is a live vehicle, and an enemy.
    pub pairs: Vec<[u16; 2]>,
}

/// One platform's belief about another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Perception {
    /// Who believes it.
    pub holder: u16,
    /// What it is about.
    pub entity: u16,
    /// The side that it was taken for.
    pub side: String,
    /// Where it was, east and north.
    pub position_m: [i32; 2],
    /// How long ago that was.
    pub age_s: u16,
    /// How it is known, such as `sensor`.
    pub source: String,
}

/// A frame that the node sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transmission {
    /// When.
    pub tick: u32,
    /// Its length, with header and tag.
    pub bytes: u32,
}

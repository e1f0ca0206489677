//! The sections of an image that only hosts read: the compiler writes them, and the engine skips them.
//!
//! Recordings hold the gunnery table and DIS types too, and are kept for years. So none of these
//! types may change, down to the order of their fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spm_engine::image::Method;

/// A DIS entity type: kind, domain, country, category, subcategory, specific and extra.
pub type DisType = [u16; 7];

/// What DIS calls one platform type and its munitions: a row of the image's section.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DisTypes {
    /// The platform's type.
    pub platform: DisType,
    /// The type of what each weapon fires.
    pub munitions: Vec<DisType>,
}

/// How crews are scored on a range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gunnery {
    /// Those of one crew are in order of time.
    pub engagements: Vec<Engagement>,
    /// Taken off for each round that hits nothing.
    pub miss_points: u16,
    /// Taken off for each round that hits a friend or a neutral.
    pub no_shoot_points: u16,
    /// How many engagements a crew must pass, unless it is all of them.
    pub qualifying_passes: Option<u16>,
    /// How many points it must have in all.
    pub qualifying_points: u32,
}

impl Gunnery {
    /// The vehicles that have engagements.
    pub fn crews(&self) -> std::collections::BTreeSet<u16> {
        self.engagements.iter().map(|it| it.crew).collect()
    }

    /// One vehicle's engagements.
    pub fn fired_by(&self, crew: u16) -> impl Iterator<Item = &Engagement> {
        self.engagements.iter().filter(move |it| it.crew == crew)
    }
}

/// Targets that one crew is scored on together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engagement {
    /// Its name.
    pub name: String,
    /// The live vehicle that fires it.
    pub crew: u16,
    /// When it begins, by the battle clock.
    pub opens_tick: u32,
    /// Its targets, those that must not be hit included.
    pub targets: Vec<u16>,
    /// What a hit earns, from the quickest.
    pub bands: Vec<Band>,
    /// The score that passes it.
    pub pass_points: u16,
}

impl Engagement {
    /// The most that it can score.
    pub fn best_points(&self) -> u16 {
        self.bands.first().map_or(0, |band| band.points)
    }
}

/// What a hit earns within some time of the target's coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band {
    /// The time.
    pub within_ticks: u32,
    /// The points.
    pub points: u16,
}

/// What authors call the rows of the tables. The image keeps it for explanations.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Labels {
    /// Each reasoner's behaviour, or nothing if it was written in place.
    pub reasoners: Vec<String>,
    /// Each option's name.
    pub options: Vec<String>,
    /// Each consideration as it was written.
    pub considerations: Vec<String>,
    /// The order words, by their numbers.
    pub signals: Vec<String>,
    /// For each outermost reasoner, the entries of its own blackboard and of its unit's.
    pub entries: BTreeMap<u16, [Vec<String>; 2]>,
}

/// Each kind of reasoner, with the word for it.
pub const METHODS: &[(&str, Method)] = &[
    ("sequence", Method::Sequence),
    ("priority", Method::Priority),
    ("weighted-random", Method::WeightedRandom),
    ("dual-utility", Method::DualUtility),
    ("state-machine", Method::StateMachine),
];

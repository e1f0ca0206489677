//! Choosing a position from the map: to fight from, to watch from, or to hide in.
//!
//! A search costs up to about 60 lines of sight, so keep its answer and do not ask at every thought.

use super::CrewMap;
use crate::image::Gear;
use crate::math::{Angle, Meters, Vec2};

/// The places that a search for cover considers, on a spiral from its middle.
const CANDIDATES: i32 = 64;
/// The most of those that one pass tests for line of sight.
const TESTS: usize = 10;
/// Every fifth point of the spiral is still spread round the compass.
const OPEN_STRIDE: usize = 5;
/// The golden angle, which spreads a spiral's points evenly.
const SPIRAL_TURN: i64 = 25_033;
/// A crest is looked for along lines to the threat, so many quarters of the radius to each side.
const LINES: [i32; 7] = [0, 1, -1, 2, -2, 3, -3];
/// Each line is tried at this many points, and a crest between two is then found by halving.
const POINTS: i32 = 5;
const HALVINGS: u32 = 6;
/// A muzzle is to clear the crest by this much, and a sight by this much.
const GUN_CLEARANCE: Meters = Meters::from_milli(450);
const SIGHT_CLEARANCE: Meters = Meters::from_milli(300);
/// How far past the edge of cover, or of dead ground, a position is put.
const MARGIN: Meters = Meters::from_int(20);

/// What a position is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Siting {
    /// To fire at the threat: hull-down, or else from forest or buildings, or else from the open.
    Covered,
    /// To see it: the same, but turret-down.
    Watching,
    /// To be out of its sight.
    Masked,
    /// To be in forest or among buildings, whatever can be seen from there.
    Sheltered,
}

/// A search for one position.
pub struct Survey<'s> {
    /// The reader's map.
    pub map: &'s CrewMap<'s>,
    /// The middle of the ground to be searched.
    pub near: Vec2,
    /// How far from that.
    pub radius: Meters,
    /// Whom the position is against.
    pub threat: Vec2,
    /// Whether a place may be had: not if a comrade has it, for one.
    pub is_free: &'s dyn Fn(Vec2) -> bool,
}

impl Survey<'_> {
    /// The best position. Of equals it is one of the nearest.
    pub fn position(&self, want: Siting) -> Option<Vec2> {
        let shown = match want {
            Siting::Masked => return self.hiding_place(),
            Siting::Sheltered => return self.in_cover().next().map(|at| self.well_inside(at)),
            Siting::Watching => SIGHT_CLEARANCE,
            Siting::Covered => self.map.height - self.map.muzzle_height + GUN_CLEARANCE,
        };
        let sees = |at: &Vec2| self.map.sees(*at, self.threat);
        let from_cover = || {
            let found = self.in_cover().take(TESTS).find(sees);
            found.map(|at| self.well_inside(at))
        };
        // Trees and walls shelter a team, and a crest only hides it.
        let sheltered = match self.map.gear() {
            Some(Gear::Dismounted) => from_cover().or_else(|| self.behind_crest(shown)),
            _ => self.behind_crest(shown).or_else(from_cover),
        };
        sheltered.or_else(|| self.spiral().step_by(OPEN_STRIDE).find(sees))
    }

    fn is_usable(&self, at: Vec2) -> bool {
        self.map.is_passable(at) && (self.is_free)(at)
    }

    /// The points of the spiral, from its middle outwards.
    pub(super) fn places(&self) -> impl Iterator<Item = Vec2> {
        (0..CANDIDATES).map(|number| {
            let direction = Angle::wrapping(i64::from(number) * SPIRAL_TURN);
            let reach = Meters::from_bits(self.radius.to_bits() / CANDIDATES * number);
            self.near + Vec2::polar(direction, reach)
        })
    }

    fn spiral(&self) -> impl Iterator<Item = Vec2> {
        self.places().filter(|&at| self.is_usable(at))
    }

    fn in_cover(&self) -> impl Iterator<Item = Vec2> {
        self.places()
            .filter(|&at| self.map.cover_at(at).conceals() && self.is_usable(at))
    }

    /// A place where just so much of the reader shows over the ground.
    fn behind_crest(&self, shown: Meters) -> Option<Vec2> {
        let towards = (self.threat - self.near).direction();
        let shows_enough = |at| self.map.shows(at, self.threat) >= shown;
        LINES.into_iter().find_map(|quarters| {
            let right = self.radius.scale(quarters, 4);
            let half = Meters::sqrt(self.radius.squared().saturating_sub(right.squared()));
            let point = |number: i32| {
                let ahead = half.scale(2 * number - (POINTS - 1), POINTS - 1);
                self.near + Vec2::from_frame(towards, ahead, right)
            };
            let points: [_; POINTS as usize] = core::array::from_fn(|number| {
                let at = point(number as i32);
                (at, shows_enough(at))
            });
            // From behind a crest it can back out of sight, so a mask in front of it will not do.
            let mut crests = points.windows(2).filter(|pair| !pair[0].1 && pair[1].1);
            crests.find_map(|pair| {
                let (mut masked, mut open) = (pair[0].0, pair[1].0);
                for _ in 0..HALVINGS {
                    let middle = masked + (open - masked).scale(1, 2);
                    *(if shows_enough(middle) {
                        &mut open
                    } else {
                        &mut masked
                    }) = middle;
                }
                let is_sound = self.is_usable(open) && self.map.is_direct(self.near, open);
                (is_sound && self.map.sees(open, self.threat)).then_some(open)
            })
        })
    }

    fn hiding_place(&self) -> Option<Vec2> {
        let hides = |at: &Vec2| !self.map.sees(*at, self.threat);
        let found = self.spiral().step_by(3).find(hides);
        // Hiding takes the depth of a wood, and its nearest places are all on the edge.
        let found = found.or_else(|| self.in_cover().step_by(2).take(TESTS).find(hides))?;
        // On the very edge of dead ground, the threat need move only a little to see it.
        let further = found + Vec2::polar((found - self.threat).direction(), MARGIN);
        Some(if self.is_usable(further) && hides(&further) {
            further
        } else {
            found
        })
    }

    /// A place on the very edge of a wood would leave half of the hull in the open.
    fn well_inside(&self, at: Vec2) -> Vec2 {
        let deeper = at + Vec2::polar((at - self.near).direction(), MARGIN);
        let is_better = !self.map.cover_at(self.near).conceals()
            && self.map.cover_at(deeper).conceals()
            && self.is_usable(deeper)
            && self.map.sees(deeper, self.threat);
        if is_better { deeper } else { at }
    }
}

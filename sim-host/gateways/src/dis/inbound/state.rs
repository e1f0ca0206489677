//! An Entity State PDU, and dead reckoning from it.
//!
//! A ground vehicle is reckoned in the level plane at its own place: its height, pitch and roll
//! come from this map's terrain.

use dis_rs::entity_state::model::EntityState;
use dis_rs::entity_state_update::model::EntityStateUpdate;
use dis_rs::model::{Location, VariableParameter, VectorF32};
use libm::{cos, sincos};
use spm_base::places::Reading;
use spm_base::sections::DisType;
use spm_geo::{Place, Plane};

use super::types::numbers_of;

/// The longest time between the states of an entity that moves.
pub const HEARTBEAT_S: f64 = 5.0;
/// In version 7, one that stands may wait this long.
const PARKED_HEARTBEAT_S: f64 = 60.0;
/// DIS gives an entity up after this many heartbeats.
const HEARTBEATS_TO_TIMEOUT: f64 = 2.4;
/// An entity is reckoned no further than to where a moving one is given up.
const RECKONED_S: f64 = HEARTBEAT_S * HEARTBEATS_TO_TIMEOUT;
/// A simulator's physics can leave a parked vehicle with a trace of speed.
const PARKED_BELOW_M_S: f64 = 0.05;
/// An entity that is further from sea level has no position filled in.
const MAX_HEIGHT_M: f64 = 100_000.0;
/// No speed, acceleration or rate of turn of a vehicle comes near this, in metres and radians.
const MAX_RATE: f64 = 10_000.0;
/// Bits of the appearance.
const DESTROYED: u32 = 3 << 3;
const FROZEN: u32 = 1 << 21;
const DEACTIVATED: u32 = 1 << 23;
const PRIMARY_TURRET: u32 = 4096;
const AZIMUTH: u32 = 11;
const AZIMUTH_RATE: u32 = 12;
/// The straight pieces in which a turn is driven.
const ARC_PIECES: u32 = 32;

/// An entity's pose, and how it goes on. Vectors are east and north, and angles clockwise radians.
#[derive(Clone, Debug)]
pub struct HeardState {
    /// Its name, safe to print.
    pub marking: String,
    /// What it is.
    pub dis_type: DisType,
    /// Whom it fights for, as SISO-REF-010 numbers forces.
    pub force: u8,
    /// The plane whose 0,0 it is at.
    pub plane: Plane,
    velocity: [f64; 2],
    acceleration: [f64; 2],
    /// How fast those two turn, where they are given along the body's axes.
    swing: f64,
    bearing: f64,
    turn: f64,
    turret: Option<f64>,
    slew: f64,
    version: u8,
    appearance: u32,
    /// What an update leaves as it was.
    pdu: EntityState,
}

/// An Entity State Update PDU, which has only what changes often.
#[derive(Clone, Debug)]
pub struct StateUpdate {
    pdu: EntityStateUpdate,
    appearance: u32,
}

impl StateUpdate {
    pub(super) fn new(pdu: EntityStateUpdate, appearance: u32) -> Option<Self> {
        locate(&pdu.entity_location).map(|_| Self { pdu, appearance })
    }
}

impl HeardState {
    pub(super) fn new(pdu: EntityState, version: u8, appearance: u32) -> Option<Self> {
        let plane = locate(&pdu.entity_location)?;
        let (euler, reckoning) = (&pdu.entity_orientation, &pdu.dead_reckoning_parameters);
        let euler = [euler.psi, euler.theta, euler.phi].map(f64::from);
        let [bearing, pitch, roll] = plane.orientation_from_ecef([0.0; 2], euler)?;
        let stands = appearance & (FROZEN | DEACTIVATED) != 0;
        let model = if stands {
            1
        } else {
            u8::from(reckoning.algorithm)
        };
        let is_of_body = matches!(model, 6..=9);
        let level = |given: &VectorF32, is_used: bool| match vector(given) {
            _ if !is_used => Some([0.0; 2]),
            [ahead, right, _] if is_of_body => Some(turned([right, ahead * cos(pitch)], bearing)),
            ecef => {
                (plane.velocity_from_ecef([0.0; 2], ecef)).map(|[east, north, _]| [east, north])
            }
        };
        let ([_, about_right, about_down], (sin_roll, cos_roll)) =
            (vector(&reckoning.angular_velocity), sincos(roll));
        let turn = (about_right * sin_roll + about_down * cos_roll) / cos(pitch).max(0.1);
        let velocity = level(&pdu.entity_linear_velocity, matches!(model, 2..=9))?;
        let mut acceleration = level(
            &reckoning.linear_acceleration,
            matches!(model, 4 | 5 | 8 | 9),
        )?;
        if matches!(model, 8 | 9) {
            // The swing of the velocity already gives the part that points into the turn.
            acceleration[0] -= turn * velocity[1];
            acceleration[1] += turn * velocity[0];
        }
        let state = Self {
            marking: pdu.entity_marking.marking_string.escape_debug().to_string(),
            dis_type: numbers_of(pdu.entity_type),
            force: pdu.force_id.into(),
            plane,
            velocity,
            acceleration,
            swing: if is_of_body { turn } else { 0.0 },
            bearing,
            turn: if matches!(model, 3 | 4 | 7 | 8) {
                turn
            } else {
                0.0
            },
            turret: turret(&pdu, AZIMUTH),
            slew: turret(&pdu, AZIMUTH_RATE)
                .filter(|_| !stands)
                .unwrap_or(0.0),
            version,
            appearance,
            pdu,
        };
        state.is_sound().then_some(state)
    }

    /// The state that an update makes of this one, unless that is unsound.
    pub fn updated(&self, update: StateUpdate) -> Option<Self> {
        let StateUpdate {
            pdu: new,
            appearance,
        } = update;
        let mut pdu = EntityState {
            entity_location: new.entity_location,
            entity_linear_velocity: new.entity_linear_velocity,
            entity_orientation: new.entity_orientation,
            ..self.pdu.clone()
        };
        if !new.variable_parameters.is_empty() {
            pdu.variable_parameters = new.variable_parameters;
        }
        Self::new(pdu, self.version, appearance)
    }

    /// Whether it is a platform on land.
    pub fn is_ground_vehicle(&self) -> bool {
        self.dis_type[..2] == [1, 1]
    }

    /// Whether its simulator has taken it out of the exercise.
    pub fn is_deactivated(&self) -> bool {
        self.appearance & DEACTIVATED != 0
    }

    /// Whether its simulator shows it as destroyed.
    pub fn is_destroyed(&self) -> bool {
        self.appearance & DESTROYED == DESTROYED
    }

    /// Whether it goes nowhere.
    pub fn is_parked(&self) -> bool {
        libm::hypot(self.velocity[0], self.velocity[1]) < PARKED_BELOW_M_S
    }

    /// How long after this state the entity has gone silent, if no other has come.
    pub fn timeout_s(&self) -> f64 {
        match self.version >= 7 && self.is_parked() {
            true => PARKED_HEARTBEAT_S * HEARTBEATS_TO_TIMEOUT,
            false => RECKONED_S,
        }
    }

    fn is_sound(&self) -> bool {
        let turret = self.turret.unwrap_or(0.0);
        let angles = [self.swing, self.bearing, self.turn, turret, self.slew];
        let vectors = self.velocity.iter().chain(&self.acceleration);
        vectors.chain(&angles).all(|it| it.abs() < MAX_RATE)
    }

    /// Its point in its own plane, and its bearing in degrees, `age_s` later.
    pub fn after(&self, age_s: f64) -> ([f64; 2], f64) {
        let age_s = age_s.min(RECKONED_S);
        let (piece_s, mut point) = (age_s / f64::from(ARC_PIECES), [0.0; 2]);
        for piece in 0..ARC_PIECES {
            let t_s = (f64::from(piece) + 0.5) * piece_s;
            let velocity = self.velocity_after(t_s);
            point = [0, 1].map(|axis| point[axis] + velocity[axis] * piece_s);
        }
        (point, (self.bearing + self.turn * age_s).to_degrees())
    }

    fn velocity_after(&self, age_s: f64) -> [f64; 2] {
        let velocity = [0, 1].map(|axis| self.velocity[axis] + self.acceleration[axis] * age_s);
        turned(velocity, self.swing * age_s)
    }

    /// How fast it goes the way that its hull points, `age_s` later.
    pub fn speed_m_s(&self, age_s: f64) -> f64 {
        if age_s >= RECKONED_S {
            return 0.0;
        }
        turned(
            self.velocity_after(age_s),
            -self.bearing - self.turn * age_s,
        )[1]
    }

    /// A point and a bearing of its own plane, on the Earth.
    pub fn reading(&self, (point, bearing_deg): ([f64; 2], f64)) -> Reading {
        Reading {
            place: self.plane.to_place(point).unwrap_or(self.plane.origin()),
            bearing_deg: Some(bearing_deg),
        }
    }

    /// Its turret's angle from the hull `age_s` later, if it has one.
    pub fn turret_deg(&self, age_s: f64) -> Option<f64> {
        Some((self.turret? + self.slew * age_s.min(RECKONED_S)).to_degrees())
    }
}

/// The level plane at a location, if that is near the Earth's surface.
pub(super) fn locate(at: &Location) -> Option<Plane> {
    let (place, height_m) = Place::from_ecef([at.x_coordinate, at.y_coordinate, at.z_coordinate]);
    (height_m.abs() < MAX_HEIGHT_M).then(|| Plane::new(place))
}

pub(super) fn vector(it: &VectorF32) -> [f64; 3] {
    [
        it.first_vector_component,
        it.second_vector_component,
        it.third_vector_component,
    ]
    .map(f64::from)
}

fn turned([east, north]: [f64; 2], clockwise: f64) -> [f64; 2] {
    let (sin, cos) = sincos(clockwise);
    [east * cos + north * sin, north * cos - east * sin]
}

fn turret(pdu: &EntityState, metric: u32) -> Option<f64> {
    pdu.variable_parameters.iter().find_map(|it| match it {
        VariableParameter::Articulated(part) => {
            let kind = (u32::from(part.type_class), u32::from(part.type_metric));
            (kind == (PRIMARY_TURRET, metric)).then_some(part.parameter_value.into())
        }
        _ => None,
    })
}

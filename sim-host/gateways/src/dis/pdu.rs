//! From this program's words to the fields of PDUs. The numbers are those of SISO-REF-010.

use std::time::Duration;

use bytes::BytesMut;
use dis_rs::BodyInfo;
use dis_rs::entity_state::model::{DrParameters, EntityAppearance, EntityMarking, EntityState};
use dis_rs::enumerations::{
    ArticulatedPartsTypeClass as Part, ArticulatedPartsTypeMetric as Metric,
    DeadReckoningAlgorithm as Model, ForceId, MunitionDescriptorWarhead as Warhead,
};
use dis_rs::model::{
    ArticulatedPart, ClockTime, EntityType, Location, MunitionDescriptor, Orientation, Pdu,
    PduBody, PduHeader, Timestamp, VariableParameter, VectorF32,
};
use spm_base::sections::DisType;
use spm_geo::Plane;
use spm_recording::frozen::{Equipment, Member};
use spm_recording::{Pose, Shell};

use super::Options;
use super::marking::MARKING_BYTES;
use crate::state::{MapState, in_own_axes};

const PLATFORM: u16 = 1;
const LIFE_FORM: u16 = 3;
const AIR: u16 = 2;
const HOUR_US: u128 = 3_600_000_000;

/// A datagram of one PDU. `time` is since 1970.
pub fn encode(options: &Options, time: Duration, body: PduBody) -> Option<Vec<u8>> {
    let header = PduHeader::new(options.version.into(), options.exercise, body.body_type());
    // The stamp is marked as relative, since the receiver's clock need not be set.
    let pdu = Pdu::finalize_from_parts(header, body, Timestamp::new(relative_stamp(time)));
    let mut bytes = BytesMut::with_capacity(pdu.pdu_length().into());
    pdu.serialize(&mut bytes).ok()?;
    Some(bytes.into())
}

fn relative_stamp(time: Duration) -> u32 {
    ((((time.as_micros() % HOUR_US) << 31) / HOUR_US) as u32) << 1
}

/// A time since 1970, marked as absolute.
pub fn clock_time(time: Duration) -> ClockTime {
    ClockTime::new(
        (time.as_micros() / HOUR_US) as i32,
        relative_stamp(time) | 1,
    )
}

/// The reverse of [`clock_time`].
pub fn since_1970(time: ClockTime) -> Duration {
    let hours = u64::try_from(time.hour).unwrap_or(0);
    let past_us = (u128::from(time.time_past_hour >> 1) * HOUR_US) >> 31;
    Duration::from_secs(hours * 3600) + Duration::from_micros(past_us as u64)
}

/// All of an Entity State but its id. `changes` counts the turret's angles sent so far, and the gun's.
pub fn entity_state(
    plane: &Plane,
    (member, equipment, marking): (&Member, &Equipment, &str),
    state: &MapState,
    changes: [u8; 2],
) -> Option<EntityState> {
    let euler = plane.orientation_to_ecef(state.point(), state.angles_rad)?;
    let [psi, theta, phi] = euler.map(|angle| angle as f32);
    let parts = has_turret(equipment).then(|| turret_and_gun(state, changes));
    Some(EntityState {
        force_id: match member.side.as_str() {
            "blue" => ForceId::Friendly,
            "red" => ForceId::Opposing,
            _ => ForceId::Neutral,
        },
        entity_type: entity_type(equipment.dis_type),
        alternative_entity_type: entity_type(equipment.dis_type),
        entity_linear_velocity: vector(plane.velocity_to_ecef(state.point(), state.velocity_m_s)?),
        entity_location: location(plane, state.position_m)?,
        entity_orientation: Orientation { psi, theta, phi },
        entity_appearance: EntityAppearance::Unspecified(
            appearance(state, equipment.dis_type).to_be_bytes(),
        ),
        // The standard pads with zeros, and `dis-rs` would use spaces.
        entity_marking: EntityMarking::new_ascii(format!("{marking:\0<MARKING_BYTES$}")),
        dead_reckoning_parameters: dead_reckoning(plane, state)?,
        variable_parameters: parts.into_iter().flatten().collect(),
        ..EntityState::default()
    })
}

/// Whether its Entity States have a turret.
pub fn has_turret(equipment: &Equipment) -> bool {
    equipment.dis_type[0] != LIFE_FORM && !equipment.munitions.is_empty()
}

/// At a constant velocity, an aircraft in a turn would be a metre out within a second.
fn dead_reckoning(plane: &Plane, state: &MapState) -> Option<DrParameters> {
    if !state.is_aloft {
        return Some(DrParameters {
            algorithm: Model::DRM_FPW_ConstantVelocityLowAccelerationLinearMotionEntity,
            ..DrParameters::default()
        });
    }
    let acceleration = plane.velocity_to_ecef(state.point(), state.acceleration_m_s2())?;
    // A turn to the right is about an axis that points down.
    let turn_rad_s = in_own_axes(state.angles_rad, [0.0, 0.0, -state.turn_rad_s]);
    Some(DrParameters {
        algorithm: Model::DRM_RVW_HighSpeedOrManeuveringEntityWithExtrapolationOfOrientation,
        linear_acceleration: vector(acceleration),
        angular_velocity: vector(turn_rad_s),
        ..DrParameters::default()
    })
}

pub fn location(plane: &Plane, position_m: [f64; 3]) -> Option<Location> {
    let [x, y, z] = plane.to_ecef(position_m)?;
    Some(Location::new(x, y, z))
}

pub fn vector([x, y, z]: [f64; 3]) -> VectorF32 {
    VectorF32::new(x as f32, y as f32, z as f32)
}

pub fn one_round(dis_type: DisType, shell: Option<Shell>) -> MunitionDescriptor {
    MunitionDescriptor {
        entity_type: entity_type(dis_type),
        warhead: match shell {
            Some(Shell::HighExplosive) => Warhead::HighExplosive_HE_,
            Some(Shell::Smoke) => Warhead::Smoke,
            Some(Shell::Illumination) => Warhead::Illumination,
            None => Warhead::Other,
        },
        quantity: 1,
        ..MunitionDescriptor::default()
    }
}

fn entity_type(parts: DisType) -> EntityType {
    let [kind, domain, _, category, subcategory, specific, extra] = parts.map(|part| part as u8);
    EntityType {
        kind: kind.into(),
        domain: domain.into(),
        country: parts[2].into(),
        category,
        subcategory,
        specific,
        extra,
    }
}

/// None, moderate or destroyed, for the flags of a pose. A life form's health has the same numbers.
pub fn damage_level(flags: u16) -> u32 {
    match flags & Pose::DESTROYED {
        0 => 2 * u32::from(flags & (Pose::IMMOBILE | Pose::DISARMED) != 0),
        _ => 3,
    }
}

fn appearance(state: &MapState, [kind, domain, ..]: DisType) -> u32 {
    let has = |flags: u16| state.flags & flags != 0;
    let is_destroyed = has(Pose::DESTROYED);
    let damage = damage_level(state.flags);
    // Every simulator drops what is deactivated. Few heed the bit for a mounted life form.
    let standing = u32::from(state.is_frozen) << 21 | u32::from(state.is_deactivated()) << 23;
    if kind == LIFE_FORM {
        // Prone, walking or standing.
        let posture = if is_destroyed {
            5
        } else {
            1 + u32::from(state.is_moving())
        };
        let mounted = u32::from(state.is_mounted()) << 22;
        return damage << 3 | posture << 16 | mounted | standing;
    }
    let (smoking, flaming, engine_on) = (1 << 5, 1 << 15, 1 << 22);
    let signs = if is_destroyed {
        smoking | flaming
    } else {
        engine_on
    };
    // In the air domain the bit of a firepower kill is for night-vision lighting.
    let is_disarmed = has(Pose::DISARMED) && (kind, domain) != (PLATFORM, AIR);
    let kills = u32::from(has(Pose::IMMOBILE)) << 1 | u32::from(is_disarmed) << 2;
    kills | damage << 3 | signs | standing
}

fn turret_and_gun(
    state: &MapState,
    [turret_changes, gun_changes]: [u8; 2],
) -> [VariableParameter; 2] {
    let turret = ArticulatedPart {
        change_indicator: turret_changes,
        attachment_id: 0,
        type_class: Part::PrimaryTurretNumber1,
        type_metric: Metric::Azimuth,
        parameter_value: state.turret_rad as f32,
    };
    let gun = ArticulatedPart {
        change_indicator: gun_changes,
        attachment_id: 1,
        type_class: Part::PrimaryGunNumber1,
        type_metric: Metric::Elevation,
        parameter_value: state.gun_rad as f32,
    };
    [turret, gun].map(VariableParameter::Articulated)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appearance_has_the_bits_of_its_domain() {
        let with = |flags, dis_type| {
            let state = MapState {
                flags,
                ..MapState::default()
            };
            appearance(&state, dis_type)
        };
        let (mortar, helicopter) = ([1, 1, 0, 10, 0, 0, 0], [1, 2, 0, 20, 0, 0, 0]);
        assert_eq!(with(Pose::DISARMED, mortar), 0x0040_0014);
        assert_eq!(with(Pose::DISARMED, helicopter), 0x0040_0010);
        assert_eq!(with(Pose::IMMOBILE, helicopter), 0x0040_0012);
        assert_eq!(with(Pose::MOUNTED, mortar), 0x00c0_0000);
    }
}

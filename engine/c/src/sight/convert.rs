//! From the engine's parts of a sight picture to C's.

use spm_engine::sight::{Class, Gunfire, GunfireKind, ObstacleKind, Own, Sight, Spot};
use spm_engine::{Side, Speed};

use super::part::{
    SpmClass, SpmIdentity, SpmOutline, SpmOwn, SpmShot, SpmSight, SpmSightKind, SpmSpot,
    SpmStretch, SpmWeapon,
};
use crate::image::SPM_NO_ID;
use crate::place::signed_mdeg;
use crate::TICKS_PER_SECOND;

impl From<Sight> for SpmSight {
    fn from(part: Sight) -> Self {
        let mut out = Self {
            entity: SPM_NO_ID,
            ..Self::default()
        };
        out.kind = match part {
            Sight::Own(it) => {
                (out.pose, out.own) = (it.pose.into(), it.into());
                SpmSightKind::Own
            }
            Sight::Centre(it) => {
                (out.at, out.entity) = (it.at.into(), it.entity.map_or(SPM_NO_ID, |id| id.0));
                SpmSightKind::Centre
            }
            Sight::Weapon(it) => {
                out.weapon = SpmWeapon {
                    range_mm: it.range.to_milli(),
                    elevation_mdeg: it.elevation.map(signed_mdeg),
                    rounds: it.rounds,
                    reload_ticks: it.reload_ticks,
                    loading_ticks: it.loading_ticks,
                    number: it.number,
                    engages_ground: it.engages_ground,
                    engages_air: it.engages_air,
                };
                SpmSightKind::Weapon
            }
            Sight::Contact(it) => {
                (out.entity, out.at.position) = (it.entity.0, it.position.into());
                out.age_ticks = u16::from(it.age_s) * TICKS_PER_SECOND;
                out.identity = identity(it.class, it.side, false);
                SpmSightKind::Contact
            }
            Sight::Platform(it) => {
                (out.entity, out.at, out.pose) = (it.entity.0, it.at.into(), it.pose.into());
                out.identity = identity(it.class, it.side, it.is_destroyed);
                out.outline = SpmOutline {
                    width_mdeg: it.width.to_millidegrees(),
                    height_mdeg: it.height.to_millidegrees(),
                    aspect_mdeg: it.aspect.to_millidegrees(),
                    contrast_permille: it.contrast_permille,
                    masked_percent: it.masked_percent,
                };
                SpmSightKind::Platform
            }
            Sight::Smoke(it) => {
                (out.at, out.radius_mm) = (it.at.into(), it.radius.to_milli());
                out.is_multispectral = it.is_multispectral;
                SpmSightKind::Smoke
            }
            Sight::Gunfire(it) => {
                (out.at, out.age_ticks, out.shot) = (it.at.into(), it.age_ticks, it.into());
                it.kind.into()
            }
            Sight::Flare(it) => {
                (out.at, out.radius_mm) = (it.at.into(), it.radius.to_milli());
                SpmSightKind::Flare
            }
            Sight::Lane(it) => {
                out.stretch = SpmStretch {
                    ends: it.ends.map(Into::into),
                    width_mm: it.width.to_milli(),
                    obstacle: it.obstacle,
                    is_open: it.is_open,
                };
                SpmSightKind::Lane
            }
            Sight::ObstacleEdge(it) => {
                (out.stretch.ends, out.stretch.obstacle) = (it.ends.map(Into::into), it.obstacle);
                match it.kind {
                    ObstacleKind::Minefield => SpmSightKind::MinefieldEdge,
                    ObstacleKind::Ditch => SpmSightKind::DitchEdge,
                    #[allow(unreachable_patterns, reason = "only with the engine's `unstable`")]
                    _ => SpmSightKind::Other,
                }
            }
            _ => SpmSightKind::Other,
        };
        out
    }
}

impl From<Spot> for SpmSpot {
    fn from(spot: Spot) -> Self {
        Self {
            position: spot.position.into(),
            height_mm: spot.height.to_milli(),
            bearing_mdeg: spot.bearing.to_millidegrees(),
            elevation_mdeg: signed_mdeg(spot.elevation),
            range_mm: spot.range.to_milli(),
        }
    }
}

impl From<Own> for SpmOwn {
    fn from(own: Own) -> Self {
        let (word, word_age_s) = own.word.unwrap_or_default();
        Self {
            eye_height_mm: own.eye_height.to_milli(),
            muzzle_height_mm: own.muzzle_height.to_milli(),
            unanswered: own.unanswered.map(Into::into).unwrap_or_default(),
            word,
            word_age_s,
            has_word: own.word.is_some(),
            smoke_salvos: own.smoke_salvos,
            can_move: own.damage.can_move(),
            can_fire: own.damage.can_fire(),
            is_destroyed: own.damage.is_destroyed(),
            is_off_map: own.is_off_map,
            is_sending: own.is_sending,
            passengers: own.passengers,
        }
    }
}

impl From<Gunfire> for SpmShot {
    fn from(gunfire: Gunfire) -> Self {
        Self {
            id: gunfire.shot,
            velocity_mm_s: gunfire.velocity.map(Speed::to_milli),
            is_own: gunfire.is_own,
            is_heavy: gunfire.is_heavy,
        }
    }
}

impl From<GunfireKind> for SpmSightKind {
    fn from(kind: GunfireKind) -> Self {
        match kind {
            GunfireKind::Flash => Self::Flash,
            GunfireKind::Round => Self::Round,
            GunfireKind::Impact => Self::Impact,
            GunfireKind::Strike => Self::Strike,
            GunfireKind::Burst => Self::Burst,
            GunfireKind::NearMiss => Self::NearMiss,
            GunfireKind::Hit => Self::Hit,
            _ => Self::Other,
        }
    }
}

fn identity(class: Option<Class>, side: Option<Side>, is_destroyed: bool) -> SpmIdentity {
    SpmIdentity {
        platform_class: match class {
            Some(Class::Tank) => SpmClass::Tank,
            Some(Class::Carrier) => SpmClass::Carrier,
            Some(Class::Truck) => SpmClass::Truck,
            Some(Class::Gun) => SpmClass::Gun,
            Some(Class::Infantry) => SpmClass::Infantry,
            Some(Class::Civilian) => SpmClass::Civilian,
            Some(Class::Helicopter) => SpmClass::Helicopter,
            Some(Class::Aeroplane) => SpmClass::Aeroplane,
            Some(Class::Drone) => SpmClass::Drone,
            _ => SpmClass::Unknown,
        },
        side: side.unwrap_or_default().into(),
        has_side: side.is_some(),
        is_destroyed,
    }
}

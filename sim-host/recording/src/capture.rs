//! From the engine's types, which change with its rules, to the frozen ones.

use spm_base::sections::DisTypes;
use spm_base::sections::Gunnery;
use spm_engine::behaviour::Perception;
use spm_engine::image::{Cover, CoverGrid, ObstacleKind, Square};
use spm_engine::model::{AreaId, RULES_VERSION, RouteId, TICKS_PER_SECOND};
use spm_engine::{
    Angle, Dispatch, EntityId, EntityView, Event, Image, Meters, Sample, Start, Tick, Vec2, World,
};

use super::frozen::{self, Notice, Stage};
use super::{Frame, Pose};

pub(super) fn centimetres(length: Meters) -> i32 {
    spm_engine::math::shift_down(length.wide() * 100, Meters::FRACTION_BITS) as i32
}

pub(super) fn point_cm(point: Vec2) -> [i32; 2] {
    [point.east, point.north].map(centimetres)
}

fn flags<const N: usize>(each: [(bool, u16); N]) -> u16 {
    let set = each.into_iter().filter(|&(is_set, _)| is_set);
    set.map(|(_, flag)| flag).sum()
}

/// Who records, and what.
pub fn header(image: &Image<'_>, node_name: &str) -> frozen::Header {
    frozen::Header {
        release: env!("CARGO_PKG_VERSION").into(),
        rules: RULES_VERSION,
        fingerprint: image.fingerprint(),
        scenario: image.name().into(),
        marking: image.control().marking().into(),
        node: node_name.into(),
    }
}

/// The names of the triggers and objectives.
pub fn plan(image: &Image<'_>) -> frozen::Plan {
    let control = image.control();
    frozen::Plan {
        triggers: (0..control.triggers.len())
            .map(|i| control.trigger_name(i).into())
            .collect(),
        objectives: (0..control.objectives.len())
            .map(|i| control.objective_name(i).into())
            .collect(),
    }
}

/// How crews are scored, if the scenario is a range.
pub fn gunnery(image: &Image<'_>) -> Option<Gunnery> {
    postcard::from_bytes(image.gunnery()?).ok()
}

/// Every entity, in the order of their ids.
pub fn roster(image: &Image<'_>) -> Vec<frozen::Member> {
    let member = |id: EntityId| {
        let spec = image.entity(id)?;
        Some(frozen::Member {
            name: image.entity_name(id).into(),
            side: spec.side.name().into(),
            platform: image.platform_name(spec.platform).into(),
            unit: spec.unit.map(|unit| image.unit_name(unit).into()),
            is_live: id.0 < u16::from(image.exercise().live_count),
        })
    };
    image.entity_ids().filter_map(member).collect()
}

/// The ground and the routes.
pub fn map(image: &Image<'_>) -> frozen::Map {
    let layout = image.terrain().layout();
    let along = |posts: u16| (0..i32::from(posts)).map(|post| layout.spacing() * post);
    let posts = along(layout.rows)
        .flat_map(|north| along(layout.columns).map(move |east| Vec2::new(east, north)));
    let rises_dm = posts.scan(0, |last_dm, offset| {
        let height = image.ground_height(layout.origin + offset);
        let height_dm = (centimetres(height) + 5).div_euclid(10);
        Some(height_dm - std::mem::replace(last_dm, height_dm))
    });
    let route = |id: RouteId| frozen::Route {
        name: image.route_name(id).into(),
        points_cm: image.route(id).points().map(point_cm).collect(),
    };
    frozen::Map {
        origin_cm: point_cm(layout.origin),
        spacing_cm: centimetres(layout.spacing()),
        columns: layout.columns,
        rows: layout.rows,
        rises_dm: rises_dm.collect(),
        routes: (0..image.route_count()).map(RouteId).map(route).collect(),
    }
}

/// The cover, the areas, the classes and the radio.
pub fn setting(image: &Image<'_>) -> frozen::Setting {
    let class = |id| Some(image.platform_of(id)?.class.name().into());
    let areas = (0..image.area_count()).filter_map(|id| area(image, AreaId(id as _)));
    frozen::Setting {
        cover: cover(image),
        areas: areas.collect(),
        classes: image.entity_ids().filter_map(class).collect(),
        radio: image.exercise().channel.map(|channel| frozen::Radio {
            rate_bit_s: channel.rate_bit_s,
            key_up_us: channel.key_up_us,
            framing_bytes: channel.framing_bytes,
        }),
    }
}

fn cover(image: &Image<'_>) -> Option<frozen::Cover> {
    let cell_log2 = image.cover().stored_cell_log2()?;
    let [columns, rows] = CoverGrid::size(image.terrain().layout(), cell_log2);
    let squares = (0..rows as i16)
        .flat_map(|row| (0..columns as i16).map(move |column| Square { column, row }));
    Some(frozen::Cover {
        cell_m: 1 << cell_log2,
        columns,
        kinds: Cover::ALL.map(|kind| kind.name().into()).into(),
        cells: squares.map(|it| image.cover().cover(it) as u8).collect(),
    })
}

pub(super) fn area(image: &Image<'_>, id: AreaId) -> Option<frozen::Area> {
    let points: Vec<_> = image.area_points(id).points().map(point_cm).collect();
    let (centre_cm, radius_cm, corners_cm) = match *points {
        [] => return None,
        [centre, [radius, _]] => (centre, radius, Vec::new()),
        [centre, ref corners @ ..] => (centre, 0, corners.to_vec()),
    };
    Some(frozen::Area {
        name: image.area_name(id).into(),
        centre_cm,
        radius_cm,
        corners_cm,
        is_mined: (image.theatre().obstacles.iter())
            .any(|it| it.area == id && it.kind == ObstacleKind::Minefield),
    })
}

/// What DIS needs to know of the map and of each entity.
pub fn dis(image: &Image<'_>) -> frozen::Dis {
    let section = image.dis_types().unwrap_or_default();
    let all: Vec<DisTypes> = postcard::from_bytes(section).unwrap_or_default();
    let equipment = |id: EntityId| {
        let platform = image.platform_of(id)?;
        let types = all.get(image.entity(id)?.platform.index());
        let types = types.cloned().unwrap_or_default();
        let weapons = image.weapons_of(id).iter().zip(types.munitions);
        let munitions = weapons.map(|(weapon, dis_type)| frozen::Munition {
            dis_type,
            speed_m_s: weapon.speed.map_or(0, |speed| speed.to_int() as u16),
            is_indirect: weapon.indirect.is_some(),
        });
        Some(frozen::Equipment {
            dis_type: types.platform,
            size_cm: [platform.length, platform.width, platform.height].map(centimetres),
            muzzle_height_cm: centimetres(platform.muzzle_height),
            munitions: munitions.collect(),
        })
    };
    frozen::Dis {
        origin_nanodeg: image.origin(),
        equipment: image.entity_ids().filter_map(equipment).collect(),
    }
}

/// The start of a run.
pub fn start(start: &Start) -> frozen::Start {
    frozen::Start {
        run: start.run.0,
        seed: start.seed,
        end: start.end.0,
        roster: start.roster.0,
        keepers: start.keepers.stations().iter().map(|id| id.0).collect(),
    }
}

/// The live vehicles, and on each whole second the CGF platforms too.
pub fn frame(world: &World<'_>) -> Frame {
    let (image, tick) = (world.image(), world.tick().0);
    let count = match tick % TICKS_PER_SECOND {
        0 => image.entity_count(),
        _ => image.exercise().live_count.into(),
    };
    let poses = (0..count).filter_map(|id| Some(pose(id, &world.entity(EntityId(id))?)));
    let poses = poses.collect();
    Frame { tick, poses }
}

/// Where one entity is, and its state.
pub fn pose(entity: u16, view: &EntityView) -> Pose {
    Pose {
        entity,
        position_cm: point_cm(view.position),
        heading: view.heading.to_bits(),
        turret: view.turret.to_bits(),
        flags: flags([
            (view.is_destroyed(), Pose::DESTROYED),
            (!view.damage.can_move(), Pose::IMMOBILE),
            (!view.damage.can_fire(), Pose::DISARMED),
            (view.is_silent, Pose::SILENT),
            (view.is_off_map, Pose::OFF_MAP),
            (view.carrier.is_some(), Pose::MOUNTED),
        ]),
        altitude_dm: (centimetres(view.altitude) + 5) / 10,
    }
}

/// What the node's own vehicle's sensors read.
pub fn own_frame(tick: Tick, sample: &Sample) -> Frame {
    let pose = Pose {
        entity: 0,
        position_cm: point_cm(sample.position),
        heading: sample.heading.map_or(0, Angle::to_bits),
        turret: sample.turret.map_or(0, Angle::to_bits),
        flags: flags([
            (sample.heading.is_none(), Pose::NO_HEADING),
            (sample.turret.is_none(), Pose::NO_TURRET),
        ]),
        altitude_dm: 0,
    };
    Frame {
        tick: tick.0,
        poses: vec![pose],
    }
}

/// What every thinker believes.
pub fn perceptions(world: &World<'_>) -> frozen::Perceptions {
    let ids = world.image().entity_ids();
    let held = ids.flat_map(|id| world.perceptions(id).map(move |seen| perception(id, &seen)));
    frozen::Perceptions {
        tick: world.tick().0,
        held: held.collect(),
    }
}

fn perception(holder: EntityId, seen: &Perception) -> frozen::Perception {
    let position = seen.place.position();
    frozen::Perception {
        holder: holder.0,
        entity: seen.entity.0,
        side: seen.side.name().into(),
        position_m: [position.east.to_int(), position.north.to_int()],
        age_s: seen.age_s.into(),
        source: seen.source.name().into(),
    }
}

/// An event, with what the node said of it at `now`.
pub fn event(event: &Event, stage: Stage, now: Tick) -> frozen::Event {
    frozen::Event {
        tick: event.tick.0,
        stage,
        told_tick: now.0,
        kind: event.kind.name().into(),
        source: event.source.map(|id| id.0),
        target: event.target.map(|id| id.0),
        cause: event.cause,
        weapon: event.weapon,
    }
}

/// Where an event happened, if it says: east, north, and the height over the ground there.
pub fn place_cm(event: &Event) -> Option<[i32; 3]> {
    event.place().map(raised_cm)
}

/// A point's east and north, and a height over the ground there.
pub fn raised_cm((at, height): (Vec2, Meters)) -> [i32; 3] {
    [at.east, at.north, height].map(centimetres)
}

/// The notice for a dispatch that is neither a start nor an event.
pub fn notice(dispatch: &Dispatch, now: Tick) -> Notice {
    let plain = |kind, value| (kind, value, String::new());
    let (kind, value, detail) = match *dispatch {
        Dispatch::Void(stamp) => plain(Notice::VOID, stamp.0),
        Dispatch::Faulty(seal) => plain(Notice::FAULTY, seal),
        Dispatch::Healed(seal) => plain(Notice::HEALED, seal),
        Dispatch::Disputed(seal) => plain(Notice::DISPUTED, seal),
        Dispatch::NoCheckpoint(seal) => plain(Notice::NO_CHECKPOINT, seal),
        Dispatch::StoreCutShort => plain(Notice::STORE_CUT_SHORT, 0),
        Dispatch::Ended(tick) => plain(Notice::ENDED, tick.0),
        Dispatch::Stopped => plain(Notice::STOPPED, 1),
        Dispatch::Resumed => plain(Notice::STOPPED, 0),
        Dispatch::Overflow(count) => plain(Notice::OVERFLOW, count),
        Dispatch::Stranger(station, why) => (Notice::STRANGER, station.0.into(), why.to_string()),
        other => ("other", 0, format!("{other:?}")),
    };
    Notice {
        tick: now.0,
        kind: kind.into(),
        value,
        detail,
    }
}

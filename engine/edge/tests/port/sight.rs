//! A named value of every variant of a crew's commands and of its sight picture.

use spm_engine::asset::{Request, Stimulus};
use spm_engine::sight::{
    Centre, Class, Contact, Flare, Gaze, Gunfire, GunfireKind, Lane, ObstacleEdge, ObstacleKind,
    Optics, Own, Platform, Sight, Smoke, Spot, Weapon,
};
use spm_engine::{Angle, Directive, Failure, Formation, Meters, Side, Speed, UnitId, Vec2};

use crate::samples::{
    ELEVATION, ENTITY, HEADING, Named, PLACE, SPEED, TARGET, TICK, blank, by_variant, pose, within,
};

const ENDS: [Vec2; 2] = [
    PLACE,
    Vec2::new(Meters::from_bits(3), Meters::from_bits(-4)),
];

pub fn requests() -> Named<Request> {
    use Formation::{Column, EchelonLeft, EchelonRight, Line, Wedge};
    let formations = by_variant([Column, Line, Wedge, EchelonLeft, EchelonRight]);
    let mut directives = by_variant([
        Directive::Follow(None),
        Directive::Halt,
        Directive::Move(PLACE),
        Directive::Engage(TARGET),
        Directive::HoldFire,
        Directive::FreeFire,
        Directive::Dismount,
        Directive::Mount,
    ]);
    directives.extend(within("Follow", formations, |it| {
        Directive::Follow(Some(it))
    }));
    let (unit, period_ticks) = (UnitId(300), 500);
    let mut all = within("Lead", directives, |directive| Request::Lead {
        unit,
        directive,
    });
    let optics = by_variant([Optics::All, Optics::Day, Optics::Thermal, Optics::Sensor(2)]);
    all.extend(within("Sight", optics, |optics| {
        let mut gaze = Gaze::default();
        (gaze.optics, gaze.bearing, gaze.elevation) = (optics, Some(HEADING), ELEVATION);
        Request::Sight { gaze, period_ticks }
    }));
    all
}

pub fn stimuli() -> Named<Stimulus> {
    use Class::{Aeroplane, Carrier, Civilian, Drone, Gun, Helicopter, Infantry, Tank, Truck};
    use GunfireKind::{Burst, Flash, Hit, Impact, NearMiss, Round, Strike};
    let mut parts = by_variant([
        own(),
        centre(),
        weapon(),
        contact(),
        smoke(),
        flare(),
        lane(),
    ]);
    let obstacles = by_variant([ObstacleKind::Minefield, ObstacleKind::Ditch]);
    parts.extend(within("ObstacleEdge", obstacles, obstacle_edge));
    let classes = by_variant([
        Tank, Carrier, Truck, Gun, Infantry, Civilian, Helicopter, Aeroplane, Drone,
    ]);
    parts.extend(within("Platform", classes, platform));
    let kinds = by_variant([Flash, Round, Impact, Strike, Burst, NearMiss, Hit]);
    parts.extend(within("Gunfire", kinds, gunfire));
    let mut all = within("Sight", parts, |part| Stimulus::Sight { tick: TICK, part });
    all.extend(by_variant([Stimulus::SightEnd { tick: TICK }]));
    all
}

fn spot() -> Spot {
    let mut it: Spot = blank();
    (it.position, it.bearing, it.elevation) = (PLACE, HEADING, ELEVATION);
    [it.height, it.range] = [5000, 900_000].map(Meters::from_bits);
    it
}

fn own() -> Sight {
    let mut it: Own = blank();
    [it.eye_height, it.muzzle_height] = [10_000, 8000].map(Meters::from_bits);
    (it.pose, it.smoke_salvos, it.is_sending) = (pose(), 2, true);
    (it.unanswered, it.word) = (Some(Failure::Jammed), Some((3, 4)));
    it.passengers = 5;
    Sight::Own(it)
}

fn centre() -> Sight {
    let mut it: Centre = blank();
    (it.at, it.entity) = (spot(), Some(ENTITY));
    Sight::Centre(it)
}

fn weapon() -> Sight {
    let mut it: Weapon = blank();
    (it.number, it.rounds, it.range) = (1, 42, Meters::from_int(3000));
    (it.reload_ticks, it.loading_ticks) = (150, 7);
    (it.elevation, it.engages_air) = ([Angle::from_bits(65_000), ELEVATION], true);
    Sight::Weapon(it)
}

fn contact() -> Sight {
    let mut it: Contact = blank();
    (it.entity, it.position, it.age_s) = (ENTITY, PLACE, 9);
    (it.class, it.side) = (Some(Class::Gun), Some(Side::Red));
    Sight::Contact(it)
}

fn smoke() -> Sight {
    let mut it: Smoke = blank();
    (it.at, it.radius, it.is_multispectral) = (spot(), Meters::from_int(40), true);
    Sight::Smoke(it)
}

fn flare() -> Sight {
    let mut it: Flare = blank();
    (it.at, it.radius) = (spot(), Meters::from_int(500));
    Sight::Flare(it)
}

fn lane() -> Sight {
    let mut it: Lane = blank();
    (it.obstacle, it.ends, it.width, it.is_open) = (2, ENDS, Meters::from_int(6), true);
    Sight::Lane(it)
}

fn obstacle_edge(kind: ObstacleKind) -> Sight {
    let mut it: ObstacleEdge = blank();
    (it.obstacle, it.kind, it.ends) = (2, kind, ENDS);
    Sight::ObstacleEdge(it)
}

fn platform(class: Class) -> Sight {
    let mut it: Platform = blank();
    (it.entity, it.at, it.pose) = (ENTITY, spot(), pose());
    [it.width, it.height, it.aspect] = [80, 30, 20_000].map(Angle::from_bits);
    (it.masked_percent, it.contrast_permille) = (40, 600);
    (it.class, it.side, it.is_destroyed) = (Some(class), Some(Side::Neutral), true);
    Sight::Platform(it)
}

fn gunfire(kind: GunfireKind) -> Sight {
    let mut it: Gunfire = blank();
    (it.kind, it.shot, it.at, it.age_ticks, it.is_own) = (kind, 70_001, spot(), 3, true);
    it.velocity = [SPEED, Speed::from_bits(3000), Speed::from_bits(-1)];
    Sight::Gunfire(it)
}

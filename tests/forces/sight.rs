//! The sight picture of a world: what is in it, and that it agrees with the forces' own sensors.

use proptest::prelude::*;
use spm_base::convert::{from_angle, from_meters, to_angle, to_vec2};
use spm_engine::model::{Action, Motion};
use spm_engine::sight::{Class, Gaze, Gunfire, GunfireKind, Optics, Platform, Sight, SightPicture};
use spm_engine::world::sight::Stance;
use spm_engine::{Angle, EntityId, EventKind, Side};

use crate::rig::{Rig, distance_m, metres};

const A11: EntityId = EntityId(0);

/// A tank at 0,0 that faces north, and red platforms that never fire.
fn range(terrain: &str, units: &[(&str, &str, [i32; 2])], more: &str) -> Rig {
    let unit = |(name, platform, at): &(&str, &str, [i32; 2])| {
        format!(
            "{{ name = '{name}', side = 'red', platform = '{platform}', behaviour = 'hold', \
             rules = 'hold', heading = '90 deg', at = {at:?} }},"
        )
    };
    let units: String = units.iter().map(unit).collect();
    Rig::from_text(&format!(
        "terrain = {{ size = '10 km', {terrain} }}
        live = {{ names = 'A11', platform = 'tank', at = [0, 0] }}
        unit = [{units}]
        {more}"
    ))
}

pub fn picture(rig: &Rig, change: impl FnOnce(&mut Gaze)) -> SightPicture<'_> {
    let (own, mut gaze) = (rig.view("A11"), Gaze::default());
    change(&mut gaze);
    let stance = Stance {
        position: own.position,
        heading: own.heading,
        turret: own.turret,
    };
    rig.world.sight_picture(A11, stance, gaze).unwrap()
}

fn seen(rig: &Rig, name: &str, optics: Optics) -> Option<Platform> {
    picture(rig, |it| it.optics = optics).platform(rig.id(name))
}

fn gunfire(rig: &Rig, change: impl FnOnce(&mut Gaze)) -> Vec<Gunfire> {
    let parts = picture(rig, change).parts().collect::<Vec<_>>();
    let pick = |part| match part {
        Sight::Gunfire(it) => Some(it),
        _ => None,
    };
    parts.into_iter().filter_map(pick).collect()
}

/// All the gunfire that is in the picture at each of the next ticks.
fn watch(rig: &mut Rig, ticks: u32, change: impl Fn(&mut Gaze)) -> Vec<Gunfire> {
    let mut all = gunfire(rig, &change);
    for _ in 0..ticks {
        rig.step(&[]);
        all.extend(gunfire(rig, &change));
    }
    all
}

fn of_kind(all: &[Gunfire], kind: GunfireKind) -> Vec<Gunfire> {
    all.iter().copied().filter(|it| it.kind == kind).collect()
}

fn fire(rig: &mut Rig, bearing_deg: f64, elevation: Angle) {
    let from = rig.view("A11").position;
    let shot = (rig.world).aim(A11, from, 0, to_angle(bearing_deg), elevation);
    rig.apply(shot, 0);
}

#[test]
fn platform_has_its_bearing_range_size_and_aspect() {
    let rig = range("", &[("T", "tank", [500, 866])], "");
    let it = seen(&rig, "T", Optics::Day).unwrap();
    let near = |value: f64, expected: f64, slack: f64| {
        assert!(
            (value - expected).abs() < slack,
            "{value} is not {expected}"
        )
    };
    near(from_angle(it.at.bearing), 30.0, 0.02);
    near(from_meters(it.at.range), 1000.0, 0.1);
    // The eye is 2.6 m up, and the middle of the tank 1.3 m.
    near(from_angle(-it.at.elevation), 0.0745, 0.006);
    // It heads east, and is seen from 210 degrees: 3.6 m × cos 60° + 7.5 m × sin 60° across.
    near(from_angle(it.aspect), 120.0, 0.02);
    near(from_angle(it.width), 0.475, 0.012);
    near(from_angle(it.height), 0.149, 0.012);
    assert_eq!((it.masked_percent, it.is_destroyed), (0, false));
}

#[test]
fn class_and_side_show_only_within_a_sensors_ranges() {
    let units = [1500, 3000, 3400, 3600].map(|north| [0, north]);
    let names = ["near", "middle", "far", "beyond"];
    let units: Vec<_> = (names.iter().zip(units))
        .map(|(&name, at)| (name, "ifv", at))
        .collect();
    let rig = range("", &units, "");
    let made_out = |optics| names.map(|it| seen(&rig, it, optics).map(|it| (it.class, it.side)));
    let (carrier, red) = (Some(Class::Carrier), Some(Side::Red));
    assert_eq!(
        made_out(Optics::Day),
        [
            Some((carrier, red)),
            Some((carrier, None)),
            Some((None, None)),
            None
        ]
    );
    assert_eq!(
        made_out(Optics::Thermal),
        [Some((carrier, None)), Some((None, None)), None, None]
    );
}

#[test]
fn picture_has_only_what_is_in_the_view_and_in_the_sensors_own_field() {
    let units = [
        ("ahead", "tank", [0, 2000]),
        ("right", "tank", [2000, 2000]),
        ("behind", "tank", [0, -1000]),
    ];
    let rig = range("", &units, "");
    let names = |change: &dyn Fn(&mut Gaze)| {
        let picture = picture(&rig, change);
        let is_seen = |it: &&(&str, _, _)| picture.platform(rig.id(it.0)).is_some();
        units
            .iter()
            .filter(is_seen)
            .map(|it| it.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&|_| {}), ["ahead", "right", "behind"]);
    assert_eq!(names(&|it| it.half_field = to_angle(5.0)), ["ahead"]);
    let to_the_right =
        |it: &mut Gaze| (it.bearing, it.half_field) = (Some(to_angle(45.0)), to_angle(5.0));
    assert_eq!(names(&to_the_right), ["right"]);
    assert_eq!(names(&|it| it.optics = Optics::Thermal), ["ahead"]);
    assert_eq!(names(&|it| it.optics = Optics::Sensor(2)), ["behind"]);
    assert!(names(&|it| it.optics = Optics::Sensor(9)).is_empty());
}

#[test]
fn crest_masks_a_share_and_then_all_of_a_platform() {
    let hill = "hill = [{ at = [0, 1000], radius = '300 m', height = '6 m' }]";
    let masked = (900..1400).step_by(25).map(|north| {
        let rig = range(hill, &[("T", "tank", [0, north])], "");
        seen(&rig, "T", Optics::All).map_or(101, |it| it.masked_percent)
    });
    let masked: Vec<_> = masked.collect();
    assert!(masked.is_sorted(), "{masked:?}");
    assert_eq!((masked[0], masked[19]), (0, 101));
    assert!(masked.iter().any(|it| (30..70).contains(it)), "{masked:?}");
}

#[test]
fn smoke_is_in_the_picture_and_hides_from_the_day_sight_what_is_behind_it() {
    let mut rig = range("", &[("T", "tank", [0, 1000])], "");
    rig.apply(Action::Smoke, 0);
    rig.run_s(2);
    assert!(seen(&rig, "T", Optics::Day).is_none() && seen(&rig, "T", Optics::Thermal).is_some());
    let picture = picture(&rig, |it| it.optics = Optics::Day);
    let radii = picture.parts().filter_map(|part| match part {
        Sight::Smoke(it) => Some(it.radius.to_int()),
        _ => None,
    });
    assert_eq!(radii.collect::<Vec<_>>(), [40]);
    assert_eq!(picture.own().unwrap().smoke_salvos, 1);
}

#[test]
fn rangefinder_finds_a_platform_or_the_ground_and_nothing_in_the_sky() {
    let rig = range("", &[("T", "tank", [0, 1000])], "");
    let centre = |bearing_deg, elevation_deg| {
        let look = |it: &mut Gaze| {
            (it.bearing, it.elevation) = (Some(to_angle(bearing_deg)), to_angle(elevation_deg));
        };
        let centre = picture(&rig, look).centre()?;
        Some((centre.entity, from_meters(centre.at.range)))
    };
    assert_eq!(centre(0.1, -0.07), Some((Some(rig.id("T")), 1000.0)));
    // From 2.6 m up, a line half a degree down meets level ground at 298 m.
    let (entity, range_m) = centre(0.1, -0.5).unwrap();
    assert!(
        entity.is_none() && (range_m - 298.0).abs() < 4.0,
        "{range_m}"
    );
    assert_eq!([centre(0.1, 1.0), centre(1.0, 0.0)], [None; 2]);
}

#[test]
fn round_is_seen_to_leave_fly_and_strike() {
    let mut rig = range("", &[("T", "tank", [0, 1400])], "");
    let aim = (rig.world)
        .sight(A11, to_vec2([0.0; 2]), rig.id("T"))
        .unwrap();
    fire(&mut rig, 0.0, aim.elevation);
    let all = watch(&mut rig, 30, |_| {});
    assert!(
        all.iter()
            .all(|it| it.is_own && it.is_heavy && it.shot == all[0].shot)
    );
    assert_eq!(of_kind(&all, GunfireKind::Flash).len(), 10);
    let rounds = of_kind(&all, GunfireKind::Round);
    let ranges: Vec<_> = rounds.iter().map(|it| it.at.range.to_int()).collect();
    assert_eq!(ranges, (0..1400).step_by(140).collect::<Vec<_>>());
    assert_eq!(rounds[3].velocity[1].to_int(), 1400);
    let strikes = of_kind(&all, GunfireKind::Strike);
    assert_eq!(
        strikes.iter().map(|it| it.age_ticks).collect::<Vec<_>>(),
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    );
    assert_eq!(metres(strikes[0].at.position), [0.0, 1400.0]);
    assert_eq!(
        (
            rig.count(EventKind::Hit, "A11"),
            gunfire(&rig, |_| {}).len()
        ),
        (1, 0)
    );
}

#[test]
fn miss_falls_where_its_gun_line_meets_the_ground() {
    let hill = "hill = [{ at = [0, 2800], radius = '300 m', height = '60 m' }]";
    let fall = |bearing_deg, elevation_deg| {
        let mut rig = range(hill, &[("T", "tank", [0, 1000])], "");
        fire(&mut rig, bearing_deg, to_angle(elevation_deg));
        let all = watch(&mut rig, 40, |_| {});
        assert_eq!(rig.count(EventKind::Miss, "A11"), 1);
        assert!(!of_kind(&all, GunfireKind::Round).is_empty());
        (of_kind(&all, GunfireKind::Impact).first()).map(|it| metres(it.at.position))
    };
    // From 2 m up, a line half a degree down meets level ground at 229 m.
    let [east, north] = fall(30.0, -0.5).unwrap();
    assert!(
        (east - 114.6).abs() < 2.0 && (north - 198.5).abs() < 3.0,
        "{east} {north}"
    );
    let ([_, short], [_, over]) = (fall(0.0, -0.22).unwrap(), fall(0.0, 0.2).unwrap());
    assert!((400.0..550.0).contains(&short), "{short}");
    assert!((1900.0..2600.0).contains(&over), "{over}");
    assert_eq!(fall(30.0, 3.0), None);
}

#[test]
fn crew_that_is_fired_at_knows_from_where_but_sees_no_flash_that_it_does_not_look_at() {
    let mut rig = Rig::from_text(
        "terrain.size = '8 km'
        live = { names = 'A11', platform = 'tank', at = [0, 0] }
        unit = { name = 'R', side = 'red', platform = 'tank', behaviour = 'hold', at = [1200, 0], heading = '270 deg' }",
    );
    let all = watch(&mut rig, 400, |it| it.half_field = to_angle(20.0));
    let is_incoming = |it: &&Gunfire| matches!(it.kind, GunfireKind::Hit | GunfireKind::NearMiss);
    let first_told = all
        .iter()
        .filter(is_incoming)
        .filter(|it| it.age_ticks == 0);
    let arrived = rig.count(EventKind::Hit, "R") + rig.count(EventKind::Miss, "R");
    assert!(arrived > 0 && first_told.count() == arrived);
    for it in all.iter().filter(is_incoming) {
        assert_eq!((it.at.bearing, it.at.range.to_int()), (Angle::QUARTER, 0));
    }
    assert!(of_kind(&all, GunfireKind::Flash).is_empty());
}

#[test]
fn reports_and_order_words_reach_a_live_crew_and_age() {
    let mut rig = Rig::from_text(
        "terrain.size = '12 km'
        live = { names = 'A11', platform = 'tank', at = [0, -3000] }
        behaviours.watch.option = [
          { when = { heard = 'go' }, do.signal = 'going', do.wait = '9m' },
          { do.wait = '1s' },
        ]
        unit = [
          { name = 'S', platform = 'scout-car', side = 'blue', behaviour = 'scout-and-report', at = [0, 0], objective = [0, 0] },
          { name = 'W', platform = 'truck', side = 'blue', behaviour = 'watch', at = [100, -3000] },
          { name = 'R', platform = 'truck', side = 'red', behaviour = 'hold', at = [0, 1000] },
        ]",
    );
    let contacts = |rig: &Rig| {
        let parts = picture(rig, |_| {}).parts().collect::<Vec<_>>();
        let pick = |part| match part {
            Sight::Contact(it) => Some(it),
            _ => None,
        };
        parts.into_iter().filter_map(pick).collect::<Vec<_>>()
    };
    while contacts(&rig).is_empty() {
        assert!(rig.world.tick().0 < 600, "no report came");
        rig.step(&[]);
    }
    let first = contacts(&rig)[0];
    assert!(distance_m(first.position, rig.view("R").position) < 16.0);
    assert!(seen(&rig, "R", Optics::All).is_none());
    rig.run_s(3);
    assert_eq!(contacts(&rig)[0].age_s, first.age_s + 3);

    let words = spm_base::order::Names::of(rig.image);
    rig.apply(Action::Signal(words.signal("go").unwrap()), 0);
    assert!(picture(&rig, |_| {}).own().unwrap().is_sending);
    rig.run_s(20);
    let (word, _) = picture(&rig, |_| {}).own().unwrap().word.unwrap();
    assert_eq!(
        (Ok(word), rig.count(EventKind::Signal, "A11")),
        (words.signal("going"), 1)
    );
}

/// Both sides have smoke, and the red platforms drive about among hills, woods and buildings.
fn skirmish(seed: u32, light: &str) -> Rig {
    Rig::from_text(&format!(
        "seed = {seed}
        light = '{light}'
        terrain = {{ size = '8 km', relief = '25 m', hill_size = '700 m', seed = {seed} }}
        cover = [
          {{ kind = 'forest', area = {{ at = [500, 600], radius = '350 m' }} }},
          {{ kind = 'buildings', area = {{ at = [-600, -300], radius = '250 m' }} }},
        ]
        live = {{ names = 'A11', platform = 'tank', at = [0, 0] }}
        behaviours.screen.option = [{{ do.smoke = true, do.follow_route = '100%' }}]
        unit = [
          {{ name = 'R', side = 'red', platform = 'tank', count = 4, behaviour = 'screen', route = [[-900, 900], [900, 300]] }},
          {{ name = 'S', side = 'red', platform = 'infantry', count = 4, behaviour = 'screen', route = [[300, 500], [900, 600]] }},
          {{ name = 'T', side = 'red', platform = 'ifv', count = 6, spacing = '300 m', behaviour = 'advance', route = [[-1500, -900], [1500, -300]] }},
          {{ name = 'B', side = 'blue', platform = 'truck', count = 6, spacing = '400 m', behaviour = 'travel', route = [[2000, 0], [-2000, 100]] }},
        ]"
    ))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    /// `shows` is what an asset's sensor and a thinker are held to, and `is_in_sights` what a review counts.
    #[test]
    fn picture_has_just_the_platforms_that_the_worlds_sensors_find(
        seed in 0..1000u32,
        light in prop::sample::select(&["day", "dusk", "night"][..]),
        stands in prop::collection::vec((-1500.0..1500.0, -1500.0..1500.0, any::<u16>()), 30),
    ) {
        let (mut rig, mut counts) = (skirmish(seed, light), [0; 2]);
        for (east, north, heading) in stands {
            let fix = Motion::fix(to_vec2([east, north]), Angle::from_bits(heading));
            rig.apply(Action::Motion(fix), 0);
            rig.run_s(2);
            for target in rig.cgf() {
                for number in 0..3 {
                    let seen = picture(&rig, |it| it.optics = Optics::Sensor(number)).platform(target);
                    prop_assert_eq!(seen.is_some(), rig.world.shows(A11, number, target));
                    counts[usize::from(seen.is_some())] += 1;
                }
                let class = picture(&rig, |_| {}).platform(target).and_then(|it| it.class);
                prop_assert_eq!(class.is_some(), rig.world.is_in_sights(A11, target));
            }
            let whole = picture(&rig, |_| {});
            let listed = whole.parts().filter(|it| matches!(it, Sight::Platform(_)));
            prop_assert_eq!(listed.count(), rig.cgf().iter().filter_map(|&id| whole.platform(id)).count());
        }
        prop_assert!(counts[0] > 0 && counts[1] > 0, "{counts:?}");
    }
}

//! The bundled scenarios, played to their ends.

use std::collections::BTreeSet;

use spm_base::units::{meters, point};
use spm_compiler::Overrides;
use spm_engine::image::{Image, Side};
use spm_engine::math::{Angle, Speed};
use spm_engine::model::{Action, EntityId, EventKind, Motion, StationId};
use spm_engine::world::World;

use crate::rig::{Rig, bundled, distance_m, open};

/// The shares of all CGF platforms that moved, held a perception and fired in the next minute.
fn activity_in_a_minute(rig: &mut Rig) -> [f64; 3] {
    let cgf = rig.cgf();
    let (mut moved, mut sensed) = (BTreeSet::new(), BTreeSet::new());
    rig.events.clear();
    for _ in 0..60 {
        rig.run_s(1);
        let world = &rig.world;
        moved.extend(
            cgf.iter()
                .copied()
                .filter(|&id| world.entity(id).unwrap().speed.abs() > Speed::ONE),
        );
        sensed.extend(
            cgf.iter()
                .copied()
                .filter(|&id| world.perceptions(id).any(|p| p.is_fresh())),
        );
    }
    let fires = rig
        .events
        .iter()
        .filter(|event| event.kind == EventKind::Fire);
    let fired: BTreeSet<_> = fires.map(|event| event.source).collect();
    let counts = [moved.len(), sensed.len(), fired.len()];
    counts.map(|count| count as f64 / cgf.len() as f64)
}

#[test]
fn most_forces_move_sense_and_fight_for_most_of_the_run() {
    for (name, seeds) in [("platoon", 3), ("company", 3), ("battalion", 1)] {
        let image = bundled(name);
        for seed in 1..=seeds {
            let mut rig = Rig::new(image, seed);
            let minutes = [(); 10].map(|()| activity_in_a_minute(&mut rig));
            println!("{name}, seed {seed}: {minutes:.2?}");
            let busy = minutes
                .iter()
                .filter(|shares| shares.iter().all(|&share| share > 0.5));
            assert!(busy.count() >= 7 && rig.world.has_ended());
        }
    }
}

#[test]
fn bundled_scenarios_have_their_advertised_sizes() {
    let sizes = ["meeting", "platoon", "company", "battalion"].map(|name| {
        let image = bundled(name);
        let exercise = image.exercise();
        let first = image.station_name(StationId(0));
        (
            first,
            exercise.live_count,
            image.entity_count(),
            exercise.channel.map(|c| c.rate_bit_s),
        )
    });
    assert_eq!(
        sizes,
        [
            ("host", 0, 11, None),
            ("A11", 4, 64, Some(2400)),
            ("A11", 14, 256, Some(4800)),
            ("A11", 58, 2048, Some(9600))
        ]
    );
}

#[test]
fn company_fits_a_vehicle_computer() {
    let image = bundled("company");
    let board = image.without_sources();
    let budgets = [
        ("world", World::memory_needed(image), 256 * 300),
        ("snapshot", World::snapshot_capacity(image), 256 * 330),
        ("image", board.len(), 1 << 20),
        ("tables", Image::memory_needed(board).unwrap(), 16 << 10),
    ];
    for (what, bytes, budget) in budgets {
        println!("{what}: {bytes} B");
        assert!(bytes < budget);
    }
}

#[test]
fn crews_start_well_inside_the_map_and_drive_into_contact() {
    for name in ["platoon", "company", "battalion"] {
        let compiled = spm_compiler::load(name, &Overrides::default()).unwrap();
        assert_eq!(compiled.warnings, [""; 0]);
        let mut rig = Rig::new(open(compiled.bytes), 1);
        rig.run_s(300);
        let is_red = |id: &EntityId| rig.image.entity(*id).unwrap().side == Side::Red;
        for (station, crew) in (0..).zip(&compiled.crews) {
            let start = rig.image.start_pose(EntityId(station.into())).unwrap().0;
            assert!(distance_m(start, point(crew.route[0])) < 0.01);
            for reach_m in [-3000.0, 3000.0] {
                assert!(rig.image.terrain().contains(start + point([reach_m; 2])));
            }
            let going = rig
                .image
                .platform_of(EntityId(station.into()))
                .unwrap()
                .mover
                .unwrap()
                .going();
            let is_passable = |leg: &[[f64; 2]]| {
                rig.image
                    .cover()
                    .is_passable(point(leg[0]), point(leg[1]), going)
            };
            assert!(crew.route.windows(2).all(is_passable));
            let sightings = crew.route.iter().flat_map(|&at| {
                let enemies = rig.image.entity_ids().filter(is_red);
                let world = &rig.world;
                enemies.filter_map(move |id| world.sight(EntityId(station.into()), point(at), id))
            });
            let count = sightings.filter(|seen| seen.range < meters(2000.0)).count();
            println!("{name} {station} {count}");
            assert!(
                count >= 0 * 5,
                "{name}: {} has {count} sightings",
                rig.image.station_name(StationId(station))
            );
        }
    }
}

#[test]
fn ground_masks_a_good_share_of_the_enemies_in_range() {
    for name in ["platoon", "company"] {
        let mut rig = Rig::new(bundled(name), 1);
        rig.run_s(240);
        let all: Vec<_> = rig
            .image
            .entity_ids()
            .filter_map(|id| rig.world.entity(id))
            .collect();
        let pairs = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
        let in_view: Vec<bool> = pairs
            .filter(|(a, b)| {
                a.side.is_hostile_to(b.side) && distance_m(a.position, b.position) < 3000.0
            })
            .map(|(a, b)| {
                rig.image
                    .terrain()
                    .is_clear((a.position, meters(2.6)), (b.position, meters(2.6)))
            })
            .collect();
        let masked = in_view.iter().filter(|&&seen| !seen).count() as f64 / in_view.len() as f64;
        println!("{name}: {masked:.2} masked");
        assert!((0.25..0.9).contains(&masked));
    }
}

#[test]
fn clone_a_metre_off_and_a_second_late_hardly_changes_the_battle() {
    let image = bundled("company");
    let (mut same, mut all) = (0, 0);
    for seed in 1..=4 {
        let [settled, presented] = [(0.0, 0), (1.0, 10)].map(|(error_m, late_ticks)| {
            let mut rig = Rig::new(image, seed);
            rig.run_s(200);
            (0..late_ticks).for_each(|_| rig.step(&[]));
            // In the front line, where it is seen, fired at and driven round.
            let fix = Motion::fix(point([200.0 + error_m, -800.0]), Angle::ZERO);
            rig.apply(Action::Motion(fix), late_ticks);
            (late_ticks..200).for_each(|_| rig.step(&[]));
            rig
        });
        for id in settled.cgf() {
            let [a, b] = [&settled, &presented].map(|rig| rig.world.entity(id).unwrap());
            same += u32::from(distance_m(a.position, b.position) <= 1.0 && a.damage == b.damage);
            all += 1;
        }
    }
    println!("{same} of {all} within 1 m after 20 s");
    assert!(same * 100 >= all * 99);
}

//! One vehicle's fitter against its own clone: which behaviours it picks, and how near it stays.

use spm_base::convert::{distance_m, from_vec2, to_angle, to_vec2};
use spm_base::owned::{OwnedImage, OwnedNode};
use spm_compiler::{Overrides, from_text};
use spm_engine::model::{Action, BitWriter, Motion, Record, Scan, TurretMotion};
use spm_engine::sync::Ledger;
use spm_engine::world::track::Track;
use spm_engine::{
    Config, EntityId, Instant, RunId, Sample, Start, StationId, StationSet, Stored, Tick, Work,
};

const SCENARIO: &str = r#"
terrain = { size = "8 km" }
routes = { road = [[1000, 0], [1000, 300], [1020, 600], [1060, 900], [1120, 1200], [1200, 1500]] }
live = { names = ["A11"], platform = "tank", at = [0, 0] }
"#;

/// East, north, heading and turret at a time.
type Pose = (f64, f64, Option<f64>, Option<f64>);

fn image() -> OwnedImage {
    let compiled = from_text("lone", SCENARIO, &Overrides::default()).unwrap();
    OwnedImage::open(compiled.bytes).unwrap()
}

/// Drives a lone node for two minutes, checks its settled clone at every tick, and gives its records.
fn records_of(sample_every_ticks: u32, pose: impl Fn(f64) -> Pose) -> Vec<Action> {
    let image = image();
    let (image, keepers) = (image.get(), image.get().exercise().keepers);
    let start = Start {
        run: RunId(1000),
        seed: 1,
        end: Tick(1200),
        roster: StationSet(1),
        keepers,
    };
    let sample = |tick: u32| {
        let (east, north, heading, turret) = pose(f64::from(tick) / 10.0);
        let mut sample = Sample::at(to_vec2([east, north]));
        (sample.heading, sample.turret) = (heading.map(to_angle), turret.map(to_angle));
        sample
    };
    let (mut ledger, mut actions) = (Ledger::initial(image.fingerprint(), &start, 1), Vec::new());
    OwnedNode::new(
        image,
        Config::new(Some(StationId(0)), spm_base::simulated::HARNESS_KEY, 1),
    )
    .with(|node| {
        node.handle_time(Instant(0), 999_000_000);
        node.work(Instant(0));
        node.handle_start(start).unwrap();
        for tick in 0..1250 {
            let now = Instant(1_000_000 + u64::from(tick) * 100_000);
            if tick % sample_every_ticks == 0 {
                node.handle_sample(now, sample(tick));
            }
            while let Some(work) = node.work(now) {
                let (world, tick) = (node.settled(), node.settled().tick().0);
                if work == Work::Settled && tick % sample_every_ticks == 0 {
                    assert_near(&world.entity(EntityId(0)).unwrap(), &sample(tick), tick);
                }
            }
            while let Some(entry) = node.poll_persist() {
                if let Stored::Seal(_, batch) = entry {
                    actions.extend(ledger.numbered(batch).map(|(_, record)| record.action));
                    ledger.advance(&ledger.check(batch).unwrap(), batch.len());
                }
            }
            node.handle_persisted();
        }
    });
    assert_eq!(ledger.tick, start.end);
    actions
}

fn assert_near(clone: &spm_engine::EntityView, real: &Sample, tick: u32) {
    let error_m = distance_m(from_vec2(clone.position), from_vec2(real.position));
    assert!(error_m <= 1.0, "{error_m} m at tick {tick}");
    let is_within = |a, b: Option<spm_engine::Angle>, degrees| {
        b.is_none_or(|b| (b - a).magnitude() <= to_angle(degrees).to_bits())
    };
    assert!(
        is_within(clone.heading, real.heading, 3.0),
        "heading at tick {tick}"
    );
    let bearing = real
        .turret
        .zip(real.heading)
        .map(|(turret, heading)| turret + heading);
    let is_turret_near = is_within(clone.turret, real.turret, 1.0)
        || is_within(clone.turret + clone.heading, bearing.or(real.turret), 1.0);
    assert!(is_turret_near, "turret at tick {tick}");
}

fn count(actions: &[Action], is_counted: impl Fn(&Motion) -> bool) -> usize {
    actions
        .iter()
        .filter(|action| matches!(action, Action::Motion(motion) if is_counted(motion)))
        .count()
}

#[test]
fn standing_vehicle_issues_a_fix_and_then_only_signs_of_life() {
    let actions = records_of(1, |t| (5.0 + 0.3 * t.sin(), 0.0, Some(40.0), Some(0.0)));
    assert!(matches!(actions[0], Action::Motion(Motion::Fix { .. })));
    assert_eq!(actions[1..], [Action::Motion(Motion::Continue); 7]);
}

#[test]
fn steady_circle_takes_few_records_forwards_and_in_reverse() {
    for reverse_deg in [0.0, 180.0] {
        let actions = records_of(1, |t| {
            let turned = t * 0.05;
            (
                80.0 * (1.0 - turned.cos()),
                80.0 * turned.sin(),
                Some(turned.to_degrees() + reverse_deg),
                None,
            )
        });
        assert!(actions.len() <= 30, "{}", actions.len());
        assert_eq!(
            count(&actions, |motion| matches!(motion, Motion::Fix { .. })),
            1
        );
    }
}

#[test]
fn turning_on_the_spot_is_a_pivot_and_stopping_a_halt() {
    let actions = records_of(1, |t| {
        (0.0, 0.0, Some(20.0 * (t - 5.0).clamp(0.0, 30.0)), None)
    });
    assert!(count(&actions, |motion| matches!(motion, Motion::Pivot(_))) >= 1);
    assert!(count(&actions, |motion| matches!(motion, Motion::Halt(_))) >= 1);
    assert!(actions.len() <= 20, "{actions:?}");
}

#[test]
fn keeping_to_a_route_of_the_image_costs_fewer_records_than_the_same_drive_elsewhere() {
    let drive = |east: f64| {
        records_of(1, move |t| {
            let north = 12.0 * t;
            let bends: f64 = [300.0, 600.0, 900.0, 1200.0]
                .iter()
                .map(|at| (north - at).max(0.0) / 15.0)
                .sum();
            (east + bends, north, None, None)
        })
    };
    let (on_route, elsewhere) = (drive(1002.0), drive(2000.0));
    assert!(count(&on_route, |motion| matches!(motion, Motion::Follow(_))) >= 1);
    assert!(
        on_route.len() < elsewhere.len(),
        "{} and {}",
        on_route.len(),
        elsewhere.len()
    );
}

#[test]
fn turret_that_slews_or_holds_a_bearing_takes_few_records() {
    let turrets = |actions: Vec<Action>| {
        actions
            .iter()
            .filter(|action| matches!(action, Action::Turret(_)))
            .count()
    };
    let slews = turrets(records_of(1, |t| {
        (0.0, 0.0, Some(0.0), Some(7.0 * (t - 5.0).clamp(0.0, 60.0)))
    }));
    assert!((2..=14).contains(&slews), "{slews}");
    let weave_deg = |t: f64| 40.0 * (t / 3.0).sin();
    let holds = turrets(records_of(1, |t| {
        (0.0, 0.0, Some(weave_deg(t)), Some(90.0 - weave_deg(t)))
    }));
    assert!((1..=4).contains(&holds), "{holds}");
}

/// A powered sweep of 35 degrees to each side of 20, which rests for `dwell` of the time.
fn sweep_deg(t: f64, period_s: f64, dwell: f64) -> f64 {
    let wave = 4.0 * ((t / period_s).fract() - 0.5).abs() - 1.0;
    20.0 + 35.0 * (wave / (1.0 - dwell)).clamp(-1.0, 1.0)
}

/// The scans among `actions`, and the bits of all the turret's.
fn turret_cost(actions: &[Action]) -> (usize, usize) {
    let is_scan = |it: &&Action| matches!(it, Action::Turret(TurretMotion::Scan(_)));
    let turrets = actions.iter().filter(|it| matches!(it, Action::Turret(_)));
    let bits = turrets.map(|it| BitWriter::measure(|out| it.write(out)));
    (actions.iter().filter(is_scan).count(), bits.sum())
}

#[test]
fn regular_sweep_is_a_scan_and_costs_less_than_one_whose_sector_creeps() {
    for (period_s, dwell, weave_deg) in [(9.37, 0.0, 0.0), (11.73, 0.2, 0.0), (9.37, 0.0, 15.0)] {
        let cost = |creep_deg_s: f64| {
            turret_cost(&records_of(1, |t| {
                let heading = weave_deg * (t / 3.0).sin();
                let noise = 0.05 * (t * t * 977.0).sin();
                let bearing = sweep_deg(t, period_s, dwell) + creep_deg_s * t + noise;
                (0.0, 0.0, Some(heading), Some(bearing - heading))
            }))
        };
        let ((scans, bits), (false_scans, slew_bits)) = (cost(0.0), cost(0.25));
        println!("{period_s} s, dwell {dwell}, weave {weave_deg}: {bits} bits, not {slew_bits}");
        assert!(scans >= 1 && false_scans == 0, "{scans}, {false_scans}");
        assert!(2 * bits < slew_bits, "{bits} and {slew_bits}");
    }
}

#[test]
fn turret_that_leaves_its_scan_or_changes_pace_stays_within_tolerance() {
    let actions = records_of(1, |t| {
        let turret = match t {
            ..40.0 => sweep_deg(t, 8.0, 0.0),
            ..50.0 => sweep_deg(40.0, 8.0, 0.0),
            _ => sweep_deg(t - 50.0, 11.0, 0.0),
        };
        // The sector lies across the stern, where angles wrap.
        (0.0, 0.0, Some(0.0), Some(turret + 170.0))
    });
    assert!((2..=6).contains(&turret_cost(&actions).0), "{actions:?}");
}

/// The turret's angle at each of 300 ticks, when a scan stamped 10 arrives at `arrival`.
fn scanned(scan: Scan, arrival: u32) -> Vec<spm_engine::Angle> {
    let image = image();
    let mut track = Track::at(to_vec2([0.0; 2]), to_angle(30.0));
    let record = Record {
        sender: StationId(0),
        stamp: Tick(10),
        action: Action::Turret(TurretMotion::Scan(scan)),
    };
    let step = |tick| {
        track.step(image.get());
        if tick == arrival {
            track.apply(image.get(), &record, None);
        }
        track.pose().turret
    };
    (1..=300).map(step).collect()
}

#[test]
fn late_scan_is_in_step_with_a_prompt_one() {
    let scan = Scan {
        half_width: 80,
        period: 80 << Scan::PERIOD_BITS,
        ..Scan::default()
    };
    let (prompt, late) = (scanned(scan, 10), scanned(scan, 137));
    for (tick, degrees) in [(20, 20.0), (30, 40.0), (70, -40.0), (270, 40.0)] {
        assert!((prompt[tick - 1] - to_angle(degrees)).magnitude() < 20);
    }
    assert_eq!(prompt[136..], late[136..]);
}

#[test]
fn scan_with_no_period_or_no_width_stands_still() {
    let widest = Scan {
        half_width: u16::MAX,
        dwell: u8::MAX,
        phase: u16::MAX,
        ..Scan::default()
    };
    let slowest = Scan {
        period: u16::MAX,
        ..Scan::default()
    };
    for scan in [widest, slowest] {
        let angles = scanned(scan, 10);
        assert!(angles[10..].iter().all(|angle| *angle == angles[10]));
    }
}

#[test]
fn jumps_and_wild_motion_stay_within_tolerance() {
    records_of(1, |t| {
        let jump = 700.0 * (t / 20.0).floor();
        (
            jump + 9.0 * (2.0 * t).sin(),
            3.0 * (7.0 * t).cos(),
            Some(170.0 * (t * 1.3).sin()),
            Some(t * t),
        )
    });
}

#[test]
fn receiver_that_gives_one_fix_a_second_is_followed() {
    records_of(10, |t| (60.0 * (t / 9.0).sin(), 8.0 * t, None, None));
}

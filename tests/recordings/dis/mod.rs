//! `spm export --what dis`, as other people's decoders read it.

mod arms;
mod decoders;
mod earth;
mod guns;
mod phases;

use std::collections::BTreeMap;

use decoders::{Pdu, assert_near, of_type};
use earth::Vector;
use spm_base::convert::{from_meters, to_vec2};
use spm_base::owned::OwnedImage;

use crate::rig::Run;

/// Blue fights two cars, while a lorry with no weapon turns a corner in the hills.
const SCENARIO: &str = r#"
    duration = "60s"
    terrain = { size = "2 km", spacing = "64 m", relief = "150 m" }
    live = { names = ["A11"], platform = "tank", route = [[-20, -90], [60, 20], [-200, 60]] }
    unit = [
      { name = "L", side = "neutral", platform = "lorry", behaviour = "travel", route = [[700, 600], [600, 450], [850, 300]] },
      { name = "R", side = "red", platform = "scout-car", count = 2, behaviour = "hold", at = [40, 110] },
      { name = "B", side = "blue", platform = "hunter", behaviour = "hold", at = [-60, 20] },
    ]
    [platforms.hunter]
    armour = "heavy"
    length = "6 m"
    width = "3 m"
    height = "3 m"
    sensor = { range = "1 km", acuity = "90%" }
    weapon = [
      { range = "5 m", dispersion = "1 mrad", aim_error = "1 mrad", reload = "5 s", rounds = 0 },
      { range = "1 km", dispersion = "1 mrad", aim_error = "1 mrad", reload = "5 s", rounds = 9, speed = "900 m/s", light = { catastrophic = "60%" }, dis_type = "2.2.77.2.0.0.0" },
    ]
    [platforms.lorry]
    dis_type = "1:1:300:6:0:0:0"
    length = "6 m"
    width = "2 m"
    height = "2 m"
    mover = { top_speed = "30 km/h", acceleration = "1 m/s2", turn_rate = "20 deg/s" }
"#;
const NAMES: usize = 5;

/// One row of `--what tracks`.
struct Truth {
    point: [f64; 2],
    altitude_m: f64,
    heading_deg: f64,
    turret_deg: f64,
    is_destroyed: bool,
}

struct Battle {
    run: Run,
    origin_rad: [f64; 2],
    image: OwnedImage,
    /// By DIS entity number and tick.
    tracks: BTreeMap<(usize, i64), Truth>,
}

fn vector(pdu: &Pdu, name: &str) -> Vector {
    pdu[name][..3].try_into().unwrap()
}

fn key(pdu: &Pdu, which: usize) -> (usize, i64) {
    (
        pdu["entities"][which] as usize,
        (pdu["time"][0] * 10.0).round() as i64,
    )
}

impl Battle {
    fn at([latitude, longitude]: [f64; 2]) -> Self {
        let scenario = format!("origin = \"{latitude},{longitude}\"\n{SCENARIO}");
        Self::of(&scenario, [latitude, longitude])
    }

    fn of(scenario: &str, origin_deg: [f64; 2]) -> Self {
        let run = Run::with_files(&[("hills.toml", scenario)], "hills.toml");
        run.spm("export A11.spmrec --what tracks -o tracks.csv")
            .exits(0);
        let text = run.text("tracks.csv");
        let row = |line: &str, names: &mut Vec<String>| {
            let cells: Vec<_> = line.split(',').collect();
            let number = |column: usize| cells[column].parse::<f64>().unwrap();
            if !names.iter().any(|name| name == cells[1]) {
                names.push(cells[1].into());
            }
            let entity = names.iter().position(|name| name == cells[1]).unwrap();
            let truth = Truth {
                point: [number(2), number(3)],
                altitude_m: number(8),
                heading_deg: number(4),
                turret_deg: number(5),
                is_destroyed: cells[7] == "destroyed",
            };
            ((entity + 1, (number(0) * 10.0).round() as i64), truth)
        };
        let mut names = Vec::new();
        Self {
            origin_rad: origin_deg.map(f64::to_radians),
            image: OwnedImage::open(run.read("image.spmx")).unwrap(),
            tracks: text.lines().skip(1).map(|it| row(it, &mut names)).collect(),
            run,
        }
    }

    fn export(&self, version: u8) -> Vec<Pdu> {
        let command =
            format!("export A11.spmrec --what dis --dis-version {version} -o out.pcap --json");
        let reply = self.run.spm(&command).exits(0).json();
        let pdus = decoders::decode(&self.run.path("out.pcap"));
        assert!(reply["rows"] == pdus.len());
        for pdu in &pdus {
            assert_eq!(
                (pdu["header"][0], pdu["checksum"][0]),
                (version.into(), 1.0)
            );
        }
        pdus
    }

    fn on_map(&self, ecef_m: Vector) -> Vector {
        earth::project(self.origin_rad, earth::geodetic(ecef_m))
    }

    /// By the engine, which the export does not run.
    fn ground_m(&self, [east_m, north_m]: [f64; 2]) -> f64 {
        from_meters(self.image.get().ground_height(to_vec2([east_m, north_m])))
    }

    /// Gives the pitch or the roll, whichever is less, as a sine.
    fn check_pose(&self, pdu: &Pdu) -> f64 {
        let (truth, location) = (&self.tracks[&key(pdu, 0)], vector(pdu, "location"));
        let [east_m, north_m, height_m] = self.on_map(location);
        assert_near("position", &[east_m, north_m], &truth.point, 0.002);
        assert_near("height", &[height_m], &[self.ground_m(truth.point)], 0.12);
        let place = earth::geodetic(location);
        let [ahead, right] =
            earth::body_axes(vector(pdu, "orientation")).map(|it| earth::local(place, it));
        let heading = ahead[0].atan2(ahead[1]).sin_cos();
        let expected: [f64; 2] = truth.heading_deg.to_radians().sin_cos().into();
        assert_near("heading", &[heading.0, heading.1], &expected, 0.001);
        for (axis, half_m) in [(ahead, 3.0), (right, 1.5)] {
            let end_m =
                |way_m: f64| self.ground_m([east_m + axis[0] * way_m, north_m + axis[1] * way_m]);
            let rise = (end_m(half_m) - end_m(-half_m)) / (2.0 * half_m);
            assert_near("slope", &[axis[2]], &[rise], SLOPE_ERROR);
        }
        assert!(
            right[0] * ahead[1] - right[1] * ahead[0] > 0.9,
            "it is upside down"
        );
        if let Some(turret) = pdu["angles"].first() {
            assert_eq!(pdu["parts"], [4096.0 + 11.0, 4416.0 + 13.0]);
            let error = (turret - truth.turret_deg.to_radians()) / 2.0;
            assert_near("turret", &[error.sin()], &[0.0], 0.0002);
        }
        assert_eq!(pdu["damage"] == [3.0], truth.is_destroyed);
        ahead[2].abs().min(right[2].abs())
    }

    /// Checks it where the entity goes steadily, and gives the speed there.
    fn check_velocity(&self, pdu: &Pdu) -> Option<f64> {
        let (entity, tick) = key(pdu, 0);
        let at = |ticks: i64| {
            let point = self.tracks.get(&(entity, tick + ticks))?.point;
            Some([point[0], point[1], self.ground_m(point)])
        };
        let (before, now, after) = (at(-10)?, at(0)?, at(10)?);
        let expected = [0, 1, 2].map(|i| (after[i] - before[i]) / 2.0);
        // A clone is recorded at every tick, and may have been corrected between those three.
        let is_steady = |ticks: i64| {
            let run_m = |i: usize| expected[i] * ticks as f64 / 10.0;
            at(ticks).is_none_or(|it| (0..3).all(|i| (it[i] - now[i] - run_m(i)).abs() < 0.05))
        };
        (-10..=10).all(is_steady).then_some(())?;
        let found = earth::local(
            earth::geodetic(vector(pdu, "location")),
            vector(pdu, "velocity"),
        );
        assert_near("velocity", &found, &expected, 0.1);
        Some(found[0].hypot(found[1]))
    }

    /// A receiver that only extrapolates is never more than the threshold out, or long untold.
    fn check_dead_reckoning(&self, states: &[&Pdu]) {
        let sent: BTreeMap<_, _> = states.iter().map(|pdu| (key(pdu, 0), pdu)).collect();
        for (&(entity, tick), truth) in &self.tracks {
            let (&(_, then), pdu) = sent
                .range((entity, 0)..=(entity, tick))
                .next_back()
                .unwrap();
            let (from, velocity) = (vector(pdu, "location"), vector(pdu, "velocity"));
            let age_s = (tick - then) as f64 / 10.0;
            let [east_m, north_m, _] =
                self.on_map([0, 1, 2].map(|i| from[i] + velocity[i] * age_s));
            let error_m = (east_m - truth.point[0]).hypot(north_m - truth.point[1]);
            assert!(error_m < 1.01 && age_s < 5.0, "{error_m} m after {age_s} s");
        }
        assert!(sent.len() * 3 < self.tracks.len());
    }
}

/// The recording's posts are rounded to 10 cm, and the engine's ground has steps of its own.
const SLOPE_ERROR: f64 = 0.015;

#[test]
fn both_decoders_find_the_true_poses_in_every_hemisphere_and_version() {
    for origin in [[52.1, 5.3], [36.6, -121.9], [-33.9, 151.2], [-51.7, -57.9]] {
        let battle = Battle::at(origin);
        for version in [6, 7] {
            let pdus = battle.export(version);
            let states = of_type(&pdus, 1.0);
            let tilt = states
                .iter()
                .map(|pdu| battle.check_pose(pdu))
                .fold(0.0, f64::max);
            assert!(tilt > SLOPE_ERROR, "a wrong sign would pass on {tilt}");
            let speeds = states.iter().filter_map(|pdu| battle.check_velocity(pdu));
            assert!(speeds.filter(|&speed| speed > 3.0).count() >= 3);
            battle.check_dead_reckoning(&states);
        }
    }
}

#[test]
fn every_round_is_fired_and_lands_once_and_types_come_from_the_platforms() {
    let battle = Battle::at([-12.0, 179.999]);
    let pdus = battle.export(7);
    let [states, fires, detonations] = [1.0, 2.0, 3.0].map(|kind| of_type(&pdus, kind));
    battle
        .run
        .spm("export A11.spmrec --what events -o events.csv")
        .exits(0);
    let count = |kind: &str| {
        battle
            .run
            .text("events.csv")
            .matches(&format!(",{kind},"))
            .count()
    };
    let with_result = |result| {
        detonations
            .iter()
            .filter(|it| it["result"] == [result])
            .count()
    };
    assert!(count("hit") > 0 && count("kill") > 0);
    assert_eq!(
        [fires.len(), with_result(1.0), detonations.len()],
        [count("fire"), count("hit"), count("hit") + count("miss")]
    );
    for detonation in &detonations {
        let fire = fires
            .iter()
            .find(|it| it["event"] == detonation["event"])
            .unwrap();
        assert_eq!(
            (fire["entities"][0], fire["kind"][0]),
            (detonation["entities"][0], 2.0)
        );
        if detonation["result"] == [1.0] {
            let [from, to] = [fire, detonation].map(|it| vector(it, "location"));
            let velocity = vector(fire, "velocity");
            let unit = |[x, y, z]: Vector| [x, y, z].map(|part| part / x.hypot(y).hypot(z));
            assert_near(
                "aim",
                &unit(velocity),
                &unit([0, 1, 2].map(|i| to[i] - from[i])),
                0.05,
            );
        }
    }
    let first = |name: &str| -> Vec<_> { states[..NAMES].iter().map(|it| it[name][0]).collect() };
    assert_eq!(first("force"), [1.0, 3.0, 2.0, 2.0, 1.0]);
    assert_eq!(first("country"), [0.0, 300.0, 0.0, 0.0, 0.0]);
    let hunters = fires.iter().filter(|it| it["entities"][0] == 5.0);
    let mut countries: Vec<_> = hunters.map(|it| it["country"][0]).collect();
    countries.dedup();
    assert_eq!(
        countries,
        [77.0],
        "it has rounds only for its second weapon"
    );
    assert!(states[1]["parts"].is_empty());
    assert!(states.iter().any(|it| it["damage"] == [3.0]));
    assert!(
        states
            .iter()
            .any(|it| it["angles"].first().is_some_and(|it| it.abs() > 0.3))
    );

    for (right, wrong, words) in [
        ("1:1:300:6:0:0:0", "1.1.0.300.0.0.0", "not a DIS type"),
        ("-12,179.999", "91,0", "is not a place"),
    ] {
        battle.run.write(
            "bad.toml",
            battle.run.text("hills.toml").replace(right, wrong),
        );
        battle
            .run
            .spm("check bad.toml")
            .exits(2)
            .says(words)
            .says("bad.toml");
    }
}

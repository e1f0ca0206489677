//! Each behaviour of the library, judged by what its platforms are seen to do.

use spm_base::units::point;
use spm_engine::image::Cover;
use spm_engine::model::EventKind;

use crate::rig::{Rig, distance_m, metres};

/// Flat ground, and platforms that decide no fight: a `post` is armoured and cannot fire, and a
/// `sentry` fires to next to no effect.
const FIELD: &str = r#"
    duration = "1h"
    terrain.size = "12 km"
    platforms.post = { length = "7 m", width = "3 m", height = "3 m", armour = "heavy", class = "tank" }
    [platforms.sentry]
    length = "7 m"
    width = "3 m"
    height = "3 m"
    armour = "heavy"
    sensor = { range = "3 km", acuity = "100%" }
    [platforms.sentry.weapon]
    range = "3 km"
    dispersion = "1 mrad"
    aim_error = "1 mrad"
    reload = "4 s"
    rounds = 500
    soft.firepower = "0.01%"
    light.firepower = "0.01%"
    heavy.firepower = "0.01%"
    "#;

/// `tables` follow those of the field. Each unit is its name, its side and its other keys.
pub fn field(tables: &str, units: &[(&str, &str, &str)]) -> Rig {
    let units = units.iter().map(|(name, side, keys)| {
        let keys = keys.replace("; ", "\n");
        format!("[[unit]]\nname = '{name}'\nside = '{side}'\n{keys}\n")
    });
    Rig::from_text(&format!("{FIELD}\n{tables}\n{}", String::from_iter(units)))
}

impl Rig {
    pub fn at(&self, name: &str) -> [f64; 2] {
        metres(self.view(name).position)
    }

    pub fn speed_m_s(&self, name: &str) -> f64 {
        f64::from(self.view(name).speed.to_milli()) / 1000.0
    }

    pub fn is_near(&self, name: &str, at: [f64; 2], within_m: f64) -> bool {
        distance_m(self.view(name).position, point(at)) <= within_m
    }

    /// Runs until `holds`, which must be within `most_s`, and gives the seconds that it took.
    #[track_caller]
    pub fn await_s(&mut self, most_s: u32, holds: impl Fn(&Self) -> bool) -> u32 {
        let took_s = (1..=most_s).find(|_| {
            self.run_s(1);
            holds(self)
        });
        took_s.expect("it did not happen in time")
    }

    fn cover_under(&self, name: &str) -> Cover {
        self.image.cover_at(self.view(name).position)
    }

    /// The speed at each of the next seconds.
    fn speeds(&mut self, name: &str, seconds: u32) -> Vec<f64> {
        let next = |_| {
            self.run_s(1);
            self.speed_m_s(name)
        };
        (0..seconds).map(next).collect()
    }
}

fn halts(speeds: &[f64]) -> usize {
    let stops = speeds.windows(2).filter(|it| it[0] > 0.0 && it[1] == 0.0);
    stops.count()
}

const NORTH: &str = "route = [[0, -2000], [0, 4000]]";

#[test]
fn move_in_formation_takes_up_the_formation_that_it_is_given() {
    for way in [NORTH, "at = [0, -2000]; objective = [0, -1000]"] {
        let keys = format!(
            "platform = 'tank'; count = 3; behaviour = 'move-in-formation'; with.formation = 'line'; {way}"
        );
        let mut rig = field("", &[("B", "blue", &keys)]);
        rig.run_s(240);
        let [east, north] = rig.at("B-1");
        assert!(north > -1050.0 && east.abs() < 25.0);
        assert!(rig.is_near("B-2", [east + 50.0, north], 30.0));
        assert!(rig.is_near("B-3", [east - 50.0, north], 30.0));
    }
}

#[test]
fn patrol_goes_round_again_with_halts_and_stops_to_fight() {
    let keys = "platform = 'ifv'; behaviour = 'patrol'; speed = '36 km/h'; \
        route = [[0, 0], [0, 600], [600, 600], [600, 0], [0, 0]]";
    let mut rig = field("", &[("P", "blue", keys)]);
    assert!((2..=4).contains(&halts(&rig.speeds("P", 300))));
    rig.await_s(150, |rig| rig.is_near("P", [0.0, 500.0], 60.0));

    let post = "platform = 'post'; behaviour = 'hold'; at = [0, 1900]";
    let mut rig = field("", &[("P", "blue", keys), ("R", "red", post)]);
    rig.await_s(90, |rig| rig.count(EventKind::Fire, "P") > 1);
    assert!(rig.speed_m_s("P") == 0.0 && rig.count(EventKind::Report, "P") > 0);
}

#[test]
fn convoy_keeps_column_and_speeds_up_as_a_whole_when_its_tail_is_attacked() {
    let convoy =
        format!("platform = 'truck'; count = 4; spacing = '150 m'; behaviour = 'convoy'; {NORTH}");
    let enemy = "platform = 'sentry'; behaviour = 'late'; at = [200, -2400]";
    let late = "[behaviours.late]\noption = { when.after = '40 s', do.engage = '3 km' }";
    let mut rig = field(late, &[("C", "blue", &convoy), ("R", "red", enemy)]);
    rig.run_s(40);
    let calm_m_s = rig.speed_m_s("C-1");
    rig.run_s(40);
    let leader = Some(rig.id("C-1"));
    let at_leader = |it: &spm_engine::Event| it.kind == EventKind::Fire && it.target == leader;
    assert!(!rig.events.iter().any(at_leader));
    assert!(calm_m_s > 3.0 && rig.speed_m_s("C-1") > 1.5 * calm_m_s);
    let places = ["C-1", "C-2", "C-3", "C-4"].map(|name| rig.at(name));
    assert!(
        places
            .windows(2)
            .all(|it| it[0][1] > it[1][1] + 100.0 && it[1][0].abs() < 20.0)
    );
}

#[test]
fn react_to_contact_fights_from_cover_and_then_resumes_its_task() {
    let wood =
        "[[cover]]\nkind = 'forest'\narea.corners = [[60, -3000], [130, -3000], [130, 0], [60, 0]]";
    let tank = format!(
        "platform = 'tank'; behaviour = 'react-to-contact'; with.range = '1.5 km'; {NORTH}"
    );
    let enemy = "platform = 'post'; behaviour = 'hold'; at = [-1200, -1400]";
    let mut rig = field(wood, &[("B", "blue", &tank), ("R", "red", enemy)]);
    rig.await_s(200, |rig| rig.cover_under("B") == Cover::Forest);
    assert!(rig.count(EventKind::Fire, "B") > 0 && rig.count(EventKind::Report, "B") > 0);
    rig.await_s(900, |rig| rig.at("B")[1] > 0.0);
    assert!(rig.view("R").is_destroyed() && rig.at("B")[0].abs() < 20.0);
}

#[test]
fn bounding_overwatch_always_has_one_team_standing() {
    let keys = "platform = 'tank'; count = 4; formation = 'line'; behaviour = 'bounding-overwatch'; \
        at = [0, 0]; objective = [0, 1500]";
    let mut rig = field("", &[("B", "blue", keys)]);
    let (mut turns, mut both_s) = (Vec::new(), 0);
    for _ in 0..500 {
        rig.run_s(1);
        let moves = |team: [&str; 2]| team.iter().any(|name| rig.speed_m_s(name) > 3.0);
        match (moves(["B-1", "B-3"]), moves(["B-2", "B-4"])) {
            (true, true) => both_s += 1,
            (false, false) => {}
            (first, _) => turns.push(first),
        }
    }
    turns.dedup();
    assert!(turns.len() >= 8 && both_s < 25, "{turns:?} {both_s}");
    assert!(
        ["B-1", "B-2", "B-3", "B-4"]
            .iter()
            .all(|it| rig.is_near(it, [0.0, 1500.0], 130.0))
    );
}

#[test]
fn assault_deploys_from_column_into_line_and_takes_the_objective() {
    let tanks = "platform = 'tank'; count = 3; behaviour = 'assault'; with.range = '700 m'; \
        route = [[0, -1500], [0, 0]]; objective = [0, 500]";
    let enemy = "platform = 'truck'; behaviour = 'hold'; at = [25, 600]";
    let mut rig = field("", &[("B", "blue", tanks), ("R", "red", enemy)]);
    rig.run_s(120);
    assert!(rig.at("B-3")[0].abs() < 15.0 && rig.at("B-3")[1] < rig.at("B-1")[1] - 70.0);
    rig.await_s(200, |rig| rig.count(EventKind::Fire, "B-1") > 0);
    assert!(rig.speed_m_s("B-1") > 6.0);
    rig.run_s(200);
    for (name, east) in [("B-1", 0.0), ("B-2", 50.0), ("B-3", -50.0)] {
        assert!(rig.is_near(name, [east, 500.0], 35.0) && rig.speed_m_s(name) == 0.0);
    }
    assert!(rig.view("R").is_destroyed());
}

#[test]
fn defend_from_cover_moves_into_the_wood_and_fights_from_it() {
    let wood = "[[cover]]\nkind = 'forest'\narea = { at = [150, 0], radius = '70 m' }";
    let tank =
        "platform = 'tank'; behaviour = 'defend-from-cover'; at = [0, 0]; objective = [0, -1500]";
    let enemy = "platform = 'truck'; behaviour = 'travel'; route = [[0, -2800], [0, -500]]";
    let mut rig = field(wood, &[("B", "blue", tank), ("R", "red", enemy)]);
    rig.await_s(300, |rig| rig.count(EventKind::Fire, "B") > 0);
    assert!(rig.cover_under("B") == Cover::Forest && rig.speed_m_s("B") == 0.0);
}

#[test]
fn ambush_is_silent_until_the_kill_zone_then_fires_together_and_leaves() {
    let party = "platform = 'ifv'; count = 3; formation = 'line'; behaviour = 'ambush'; \
        at = [600, 0]; heading = '270 deg'; objective = [0, 0]";
    let prey = format!("platform = 'tank'; behaviour = 'travel'; {NORTH}");
    let mut rig = field("", &[("R", "red", party), ("B", "blue", &prey)]);
    let shots = |rig: &Rig| ["R-1", "R-2", "R-3"].map(|it| rig.count(EventKind::Fire, it));
    rig.await_s(300, |rig| rig.count(EventKind::Detect, "R-1") > 0);
    assert!(rig.at("B")[1] < -1000.0);
    rig.await_s(400, |rig| shots(rig) != [0; 3]);
    assert!(rig.is_near("B", [0.0, 0.0], 320.0));
    rig.await_s(8, |rig| !shots(rig).contains(&0));
    rig.await_s(300, |rig| !rig.is_near("R-1", [600.0, 0.0], 600.0));
    assert!(rig.speed_m_s("R-1") < 0.0, "it leaves in reverse");
}

#[test]
fn break_contact_lays_smoke_opens_the_range_and_hides() {
    let wood = "[[cover]]\nkind = 'forest'\narea.corners = [[-900, -800], [900, -800], [900, -1500], [-900, -1500]]";
    let own = "platform = 'ifv'; behaviour = 'break-contact'; at = [0, 0]";
    let enemy = "platform = 'sentry'; behaviour = 'hold'; at = [0, 700]";
    let mut rig = field(wood, &[("B", "blue", own), ("R", "red", enemy)]);
    rig.run_s(400);
    assert!(rig.count(EventKind::Smoke, "B") > 0);
    assert!(!rig.is_near("B", [0.0, 700.0], 1500.0) && rig.speed_m_s("B") == 0.0);
    assert!(!rig.world.perceptions(rig.id("R")).any(|it| it.is_fresh()));
}

const SCOUTING: [(&str, &str, &str); 3] = [
    (
        "S",
        "blue",
        "platform = 'scout-car'; behaviour = 'scout-and-report'; route = [[0, -3000], [0, 3000]]",
    ),
    (
        "B",
        "blue",
        "platform = 'truck'; behaviour = 'react-to-contact'; with.range = '9 km'; route = [[-1500, -5000], [-1500, 0]]",
    ),
    (
        "R",
        "red",
        "platform = 'post'; behaviour = 'hold'; at = [0, 1200]",
    ),
];

#[test]
fn scout_halts_to_watch_and_its_report_makes_a_blind_unit_react() {
    let mut rig = field("", &SCOUTING);
    rig.await_s(200, |rig| rig.count(EventKind::Report, "S") > 0);
    assert!(rig.speed_m_s("B") > 3.0);
    rig.run_s(60);
    assert!(rig.count(EventKind::Report, "S") > 3 && rig.count(EventKind::Detect, "B") == 0);
    assert_eq!([rig.speed_m_s("S"), rig.speed_m_s("B")], [0.0; 2]);
    let told = rig.world.perceptions(rig.id("B")).next().unwrap();
    assert_eq!((told.entity, told.source.name()), (rig.id("R"), "report"));
    assert_eq!(rig.count(EventKind::Fire, "S"), 0);
}

#[test]
fn call_for_fire_brings_shells_onto_what_the_gun_cannot_see_unless_that_is_too_near() {
    for (danger_close, is_called) in [("400 m", true), ("3 km", false)] {
        let observer = format!(
            "platform = 'scout-car'; behaviour = 'call-for-fire'; with.danger_close = '{danger_close}'; at = [0, 0]"
        );
        let mortar = "platform = 'mortar'; behaviour = 'hold'; at = [0, -1500]";
        let enemy = "platform = 'truck'; behaviour = 'hold'; at = [0, 2000]";
        let units = [
            ("O", "blue", &*observer),
            ("M", "blue", mortar),
            ("R", "red", enemy),
        ];
        let mut rig = field("", &units);
        rig.run_s(600);
        assert_eq!(rig.count(EventKind::CallForFire, "O") > 0, is_called);
        assert_eq!(rig.count(EventKind::Hit, "M") > 0, is_called);
    }
}

#[test]
fn civilian_traffic_varies_its_pace_stops_and_flees_from_fire() {
    let car = "platform = 'civilian-car'; behaviour = 'civilian-traffic'; route = [[0, -5000], [0, 5000]]";
    let speeds = field("", &[("V", "neutral", car)]).speeds("V", 1500);
    let seconds_at = |low, high| speeds.iter().filter(|&&it| it > low && it < high).count();
    assert!(halts(&speeds) > 0 && seconds_at(2.0, 3.5) > 30 && seconds_at(4.3, 6.8) > 500);
    assert_eq!(seconds_at(7.0, 99.0), 0);

    // Nobody aims at a neutral, so this driver is on a side.
    let enemy = "platform = 'sentry'; behaviour = 'hold'; at = [300, -4700]";
    let truck = car.replace("civilian-car", "ifv");
    let mut rig = field("", &[("V", "blue", &truck), ("R", "red", enemy)]);
    rig.await_s(60, |rig| rig.speed_m_s("V") > 9.0);
    assert_eq!(rig.count(EventKind::Fire, "V"), 0);
}

#[test]
fn teaching_ambush_is_sprung_in_the_kill_zone_and_some_of_the_convoy_gets_through() {
    let image = crate::rig::bundled("ambush");
    let mut through = 0;
    for seed in 1..=10 {
        let mut rig = Rig::new(image, seed);
        rig.await_s(400, |rig| {
            rig.events.iter().any(|it| it.kind == EventKind::Fire)
        });
        assert!(rig.is_near("C-1", [250.0, 250.0], 300.0), "seed {seed}");
        rig.await_s(600, |rig| rig.world.has_ended());
        for name in (1..=6).map(|number| format!("C-{number}")) {
            let is_through = rig.at(&name)[1] > 1700.0;
            assert!(
                is_through || !rig.view(&name).damage.can_move(),
                "seed {seed}"
            );
            through += u32::from(is_through);
        }
    }
    assert!((10..=50).contains(&through), "{through} of 60");
}

//! Fighting from ground, and the drills by which crews react.

use spm_base::units::point;
use spm_engine::image::Cover;
use spm_engine::model::EventKind;

use crate::rig::{Rig, distance_m};

/// A ridge 12 m high runs from west to east through 0,0.
const RIDGE: &str = r#"
duration = "20m"
[terrain]
size = "8 km"
spacing = "16 m"
hill = [
  { at = [-400, 0], radius = "150 m", height = "9 m" },
  { at = [-200, 0], radius = "150 m", height = "9 m" },
  { at = [0, 0], radius = "150 m", height = "9 m" },
  { at = [200, 0], radius = "150 m", height = "9 m" },
  { at = [400, 0], radius = "150 m", height = "9 m" },
]
"#;

const PLAIN: &str = "duration = '20m'\nterrain.size = '8 km'";

/// A `sparring` tank does no harm and takes none, so a fight lasts. `stand` has no drills.
const SPARRING: &str = r#"
[behaviours.stand]
option.do.engage = "3 km"
[platforms.sparring]
armour = "heavy"
length = "7 m"
width = "3.6 m"
height = "2.6 m"
muzzle_height = "2 m"
mover = { top_speed = "50 km/h", acceleration = "1.5 m/s2", turn_rate = "30 deg/s" }
sensor = { range = "3.5 km", acuity = "100%" }
weapon = { range = "3 km", dispersion = "0.3 mrad", aim_error = "0.8 mrad", reload = "4 s", rounds = 250, heavy.firepower = "0.01%", light.firepower = "0.01%" }
"#;

fn play(ground: &str, units: &[&str]) -> Rig {
    let units: String = units.iter().map(|it| format!("{{ {it} }}, ")).collect();
    Rig::from_text(&format!("unit = [{units}]\n{ground}\n{SPARRING}"))
}

const ENEMY: &str =
    "name = 'R', side = 'red', platform = 'sparring', behaviour = 'stand', at = [0, 1500]";

impl Rig {
    /// How much of a platform's height the enemy at `from` sees over the ground.
    fn shown_m(&self, name: &str, from: &str) -> f64 {
        let height = |name| self.image.platform_of(self.id(name)).unwrap().height;
        let [eye, top] = [from, name].map(|it| (self.view(it).position, height(it)));
        let shown = self.image.terrain().shown(eye, top);
        shown.map_or(0.0, |it| f64::from(it.to_milli()) / 1000.0)
    }

    fn hits_on(&self, name: &str) -> usize {
        let hits = self.events.iter().filter(|it| it.kind == EventKind::Hit);
        hits.filter(|it| it.target == Some(self.id(name))).count()
    }
}

#[test]
fn only_what_shows_over_a_crest_is_hit_and_a_live_vehicle_gains_alike() {
    let target = |north_m: i32, is_live: bool| {
        let at = format!("platform = 'sparring', at = [0, {north_m}]");
        let blue = format!("name = 'B', side = 'blue', behaviour = 'stand', rules = 'hold', {at}");
        match is_live {
            true => play(
                &format!("live = {{ names = 'B', {at} }}\n{RIDGE}"),
                &[ENEMY],
            ),
            false => play(RIDGE, &[&blue, ENEMY]),
        }
    };
    let showing = |most_m| (0..200).find(|&it| target(-it, false).shown_m("B", "R") <= most_m);
    let places = [60, -showing(0.9).unwrap(), -showing(0.0).unwrap() - 5];
    for is_live in [false, true] {
        let [open, hull_down, hidden] = places.map(|north_m| {
            let mut rig = target(north_m, is_live);
            rig.run_s(900);
            (rig.hits_on("B"), rig.count(EventKind::Fire, "R"))
        });
        println!("hits and shots: {open:?}, {hull_down:?}, {hidden:?}");
        assert!(hull_down.0 > 0 && hull_down.1 > 100);
        assert!(hull_down.0 * open.1 * 10 < open.0 * hull_down.1 * 6);
        assert_eq!(hidden, (0, 0));
    }
}

const DEFENDERS: &str = "name = 'B', side = 'blue', platform = 'sparring', count = 4, formation = 'line', spacing = '20 m', behaviour = 'defend-from-cover', at = [0, -150], objective = [0, 1500]";
const MEMBERS: [&str; 4] = ["B-1", "B-2", "B-3", "B-4"];

#[test]
fn defenders_each_take_their_own_hull_down_position() {
    let unarmed = ENEMY.replace("'red'", "'neutral'");
    let mut rig = play(RIDGE, &[DEFENDERS, &unarmed]);
    rig.run_s(120);
    for (index, name) in MEMBERS.into_iter().enumerate() {
        assert!((0.6..1.5).contains(&rig.shown_m(name, "R")), "{name}");
        assert!(rig.aspect_deg(name, "R") < 45.0, "{name}");
        for other in &MEMBERS[..index] {
            assert!(!rig.is_near(name, rig.at(other), 25.0), "{name} {other}");
        }
    }
}

#[test]
fn defender_fires_from_one_masked_position_after_another() {
    let mut rig = play(RIDGE, &[DEFENDERS, &format!("{ENEMY}, rules = 'hold'")]);
    rig.run_s(60);
    let (mut positions, mut shots) = (Vec::new(), rig.count(EventKind::Fire, "B-1"));
    for _ in 0..400 {
        rig.run_s(1);
        let has_fired = std::mem::replace(&mut shots, rig.count(EventKind::Fire, "B-1")) < shots;
        let is_new = positions
            .last()
            .is_none_or(|&at| !rig.is_near("B-1", at, 25.0));
        if has_fired && is_new && rig.speed_m_s("B-1") == 0.0 {
            assert!(rig.shown_m("B-1", "R") < 1.5);
            positions.push(rig.at("B-1"));
        }
    }
    assert!(positions.len() >= 4, "{positions:?}");
}

#[test]
fn platoon_spreads_its_fire_over_the_targets() {
    let platoon = "name = 'B', side = 'blue', platform = 'sparring', count = 4, formation = 'line', behaviour = 'stand', at = [0, 0]";
    let column = format!("{ENEMY}, count = 4, rules = 'hold', heading = '180 deg'");
    let mut rig = play(PLAIN, &[platoon, &column]);
    rig.run_s(200);
    let shots = rig.count_all(EventKind::Fire);
    for name in ["R-1", "R-2", "R-3", "R-4"] {
        let fires = rig.events.iter().filter(|it| it.kind == EventKind::Fire);
        let share = fires.filter(|it| it.target == Some(rig.id(name))).count() * 100 / shots;
        assert!((10..=40).contains(&share), "{name}: {share} %");
    }
}

#[test]
fn covered_approach_is_slower_and_less_seen() {
    let approach = |covered: bool| {
        let blue = format!(
            "name = 'B', side = 'blue', platform = 'sparring', behaviour = 'move-in-formation', with.covered = {covered}, rules = 'hold', at = [-500, 120], objective = [500, 120]"
        );
        let briefed = format!("briefing = {{ to = 'B', about = 'R' }}\n{RIDGE}");
        let mut rig = play(&briefed, &[&blue, &format!("{ENEMY}, rules = 'hold'")]);
        let mut seen = Vec::new();
        while !rig.is_near("B", [500.0, 120.0], 30.0) {
            rig.run_s(1);
            seen.push(rig.shown_m("B", "R") > 0.0);
            assert!(seen.len() < 600);
        }
        (seen.len(), seen.iter().filter(|&&it| it).count())
    };
    let [(direct_s, direct_seen_s), (covered_s, covered_seen_s)] = [false, true].map(approach);
    println!("seen for {direct_seen_s} of {direct_s} s, and {covered_seen_s} of {covered_s} s");
    assert!(covered_s > direct_s && covered_seen_s * 4 < direct_seen_s * 3);
}

#[test]
fn outranged_vehicle_backs_out_of_sight() {
    let scout = "name = 'B', side = 'blue', platform = 'scout-car', behaviour = 'defend-from-cover', at = [0, 40], objective = [0, 2400]";
    let mut rig = play(RIDGE, &[scout, &ENEMY.replace("1500", "2400")]);
    rig.await_s(120, |rig| rig.count(EventKind::Fire, "R") > 0);
    rig.await_s(90, |rig| rig.shown_m("B", "R") <= 0.0);
    assert!(rig.count(EventKind::Fire, "B") == 0 && rig.aspect_deg("B", "R") < 90.0);
}

#[test]
fn vehicle_under_fire_does_not_stand_in_the_open() {
    let blue = "name = 'B', side = 'blue', platform = 'sparring', behaviour = 'patrol', with.range = '2 km', route = [[0, 0], [0, 400], [0, 0]]";
    let mut rig = play(PLAIN, &[blue, ENEMY]);
    rig.await_s(60, |rig| rig.count(EventKind::Fire, "R") > 0);
    let track = rig.track("B", 200);
    assert!(track.windows(25).all(|it| it[0] != it[24]));
}

#[test]
fn unit_that_has_lost_most_of_itself_breaks_off_under_a_new_leader() {
    for (lost, breaks_off) in [(&MEMBERS[..1], false), (&MEMBERS[..3], true)] {
        let blue = "name = 'B', side = 'blue', platform = 'sparring', count = 4, formation = 'line', behaviour = 'assault', speed = '10 km/h', route = [[0, -600], [0, 1200]]";
        let mut rig = play(PLAIN, &[blue, ENEMY]);
        rig.run_s(60);
        for name in lost {
            let kill = spm_engine::Order::Kill(rig.id(name));
            rig.apply(spm_engine::model::Action::Order(kill), 0);
        }
        let before_m = rig.at("B-4")[1];
        rig.run_s(90);
        let gained_m = rig.at("B-4")[1] - before_m;
        assert!(
            if breaks_off {
                gained_m < -100.0
            } else {
                gained_m > 100.0
            },
            "{gained_m}"
        );
        assert!(rig.aspect_deg("B-4", "R") < 90.0);
    }
}

#[test]
fn line_closes_up_for_a_ride_through_a_forest_and_opens_again() {
    let ground = format!(
        "{PLAIN}\ncover = [{{ kind = 'forest', area.corners = [[-2000, -300], [2000, -300], [2000, 300], [-2000, 300]] }}, {{ kind = 'road', line = [[16, -2000], [16, 2000]] }}]"
    );
    let blue = "name = 'B', side = 'blue', platform = 'tank', count = 4, formation = 'line', spacing = '80 m', behaviour = 'move-in-formation', speed = '30 km/h', route = [[16, -1200], [16, 1500]]";
    let mut rig = play(&ground, &[blue]);
    let mut in_forest_s = 0;
    for _ in 0..480 {
        rig.run_s(1);
        let covers = MEMBERS.map(|it| rig.image.cover_at(rig.view(it).position));
        in_forest_s += covers.iter().filter(|&&it| it == Cover::Forest).count();
    }
    assert!(in_forest_s < 20, "{in_forest_s}");
    let from_end_m = MEMBERS.map(|it| distance_m(rig.view(it).position, point([16.0, 1500.0])));
    assert!(from_end_m.iter().all(|&it| it < 200.0) && from_end_m.iter().any(|&it| it > 140.0));
}

//! Units that a live vehicle leads.

use spm_base::convert::{to_angle, to_vec2};
use spm_compiler::Overrides;
use spm_engine::model::{Action, Drive, Motion, Record};
use spm_engine::{Directive, EventKind, Failure, Formation, Order, StationId, TaskId, UnitId};

use crate::rig::{Rig, metres};

const WINGMEN: [&str; 3] = ["W-1", "W-2", "W-3"];
const W: UnitId = UnitId(0);
const ENEMY: &str = r#"
[[unit]]
name = "R"
side = "red"
platform = "truck"
count = 2
behaviour = "hold"
formation = "line"
spacing = "300 m"
at = [0, 900]"#;

/// A11 stands in the middle of a plain, facing north, and leads W. `more` may go on with W's keys.
fn scenario(formation: &str, more: &str) -> String {
    format!(
        r#"duration = "20m"
radio = "lan"
terrain.size = "8 km"
tasks.leave = {{ behaviour = "move-in-formation", objective = [900, 0] }}
live = {{ names = ["A11", "A12"], platform = "tank", at = [0, 0], formation = "line", spacing = "1 km" }}
[[unit]]
name = "W"
platform = "tank"
count = 3
leader = "A11"
formation = "{formation}"
{more}"#
    )
}

/// Plays A11's crew.
struct Crew {
    rig: Rig,
    at: [f64; 2],
    heading_deg: f64,
    /// The furthest that a wingman has been from it.
    most_m: f64,
}

impl Crew {
    fn new(formation: &str, more: &str) -> Self {
        Self {
            rig: Rig::from_text(&scenario(formation, more)),
            at: [0.0; 2],
            heading_deg: 0.0,
            most_m: 0.0,
        }
    }

    /// One second at this speed, along its heading.
    fn second(&mut self, speed_m_s: f64) {
        let fix = Motion::fix(to_vec2(self.at), to_angle(self.heading_deg));
        let drive = Motion::Drive(Drive {
            speed: (speed_m_s / SPEED_STEP_M_S).round() as i16,
            ..Drive::default()
        });
        let records = [fix, drive].map(|motion| Record {
            sender: StationId(0),
            stamp: self.rig.world.tick() + 1,
            action: Action::Motion(motion),
        });
        self.rig.step(&records);
        (1..10).for_each(|_| self.rig.step(&[]));
        let (sin, cos) = self.heading_deg.to_radians().sin_cos();
        self.at = [self.at[0] + speed_m_s * sin, self.at[1] + speed_m_s * cos];
        let distances = self.offsets().map(|[east, north]| east.hypot(north));
        self.most_m = distances.into_iter().fold(self.most_m, f64::max);
    }

    fn go(&mut self, speed_m_s: f64, seconds: u32) {
        (0..seconds).for_each(|_| self.second(speed_m_s));
    }

    /// Drives through these points, gathering speed as a tank can.
    fn drive(&mut self, points: &[[f64; 2]], speed_m_s: f64) {
        let mut now_m_s = 0.0;
        for to in points {
            while (to[0] - self.at[0]).hypot(to[1] - self.at[1]) > speed_m_s {
                self.heading_deg = (to[0] - self.at[0]).atan2(to[1] - self.at[1]).to_degrees();
                now_m_s = speed_m_s.min(now_m_s + 1.0);
                self.second(now_m_s);
            }
        }
    }

    /// Gives a command, and says why it was void, if it was.
    fn command(&mut self, directive: Directive) -> Option<Failure> {
        self.give(Action::Lead(W, directive))
    }

    fn give(&mut self, action: Action) -> Option<Failure> {
        let before = self.rig.events.len();
        self.rig.apply(action, 0);
        let mut events = self.rig.events[before..].iter();
        events.find(|it| it.kind == EventKind::Void)?.why
    }

    /// How far east and north of it each wingman is.
    fn offsets(&self) -> [[f64; 2]; 3] {
        WINGMEN.map(|name| {
            let [east, north] = metres(self.rig.view(name).position);
            [east - self.at[0], north - self.at[1]]
        })
    }

    fn assert_at(&self, berths: [[f64; 2]; 3]) {
        let offsets = self.offsets();
        let is_near =
            |(it, berth): (&[f64; 2], [f64; 2])| (it[0] - berth[0]).hypot(it[1] - berth[1]) < 22.0;
        assert!(offsets.iter().zip(berths).all(is_near), "{offsets:.0?}");
    }

    fn shots(&self) -> usize {
        let each = WINGMEN.map(|name| self.rig.count(EventKind::Fire, name));
        each.iter().sum()
    }
}

/// The step of a drive's speed, at the default tolerance.
const SPEED_STEP_M_S: f64 = 0.15;
const WEDGE: [[f64; 2]; 3] = [[50.0, -50.0], [-50.0, -50.0], [100.0, -100.0]];

#[test]
fn wingmen_keep_up_on_both_sides_of_any_bend() {
    for spacing_m in [40, 60, 80] {
        for turn_deg in (-135..=135).step_by(15) {
            let mut crew = Crew::new("wedge", &format!("spacing = \"{spacing_m} m\""));
            let (sin, cos) = f64::from(turn_deg).to_radians().sin_cos();
            crew.drive(&[[0.0, 400.0], [600.0 * sin, 400.0 + 600.0 * cos]], 7.0);
            // The last berth is 2.8 spacings from the leader, and an outside lane is the longer way.
            let most_m = 4.0 * f64::from(spacing_m);
            let case = format!("{spacing_m} m apart, {turn_deg} degrees");
            assert!(crew.most_m < most_m, "{case}: {:.0} m", crew.most_m);
        }
    }
}

#[test]
fn wingmen_start_in_formation_and_keep_it_through_turns_and_halts() {
    let mut crew = Crew::new("wedge", "");
    crew.assert_at(WEDGE);
    crew.drive(&[[0.0, 500.0]], 7.0);
    crew.assert_at(WEDGE);
    crew.drive(&[[0.0, 600.0], [-900.0, 600.0]], 7.0);
    crew.go(0.0, 30);
    crew.assert_at(WEDGE.map(|[right, ahead]| [-ahead, right]));
    assert!(crew.most_m < 200.0, "{}", crew.most_m);
    assert!(
        WINGMEN
            .iter()
            .all(|it| crew.rig.view(it).speed.to_milli() == 0)
    );
}

#[test]
fn leader_who_pivots_or_wanders_at_a_halt_moves_nobody() {
    let mut crew = Crew::new("line", "");
    crew.go(0.0, 5);
    let before = WINGMEN.map(|it| crew.rig.view(it).position);
    for second in 0..60 {
        crew.heading_deg += 40.0;
        crew.at = [f64::from(second % 5), f64::from(second % 3)];
        crew.second(0.0);
    }
    assert_eq!(WINGMEN.map(|it| crew.rig.view(it).position), before);
}

#[test]
fn wingmen_reverse_with_their_leader_and_keep_their_fronts_forward() {
    for (formation, berths) in [
        ("column", [[0.0, -50.0], [0.0, -100.0], [0.0, -150.0]]),
        ("wedge", WEDGE),
    ] {
        let mut crew = Crew::new(formation, "");
        crew.drive(&[[0.0, 300.0]], 5.0);
        crew.go(0.0, 20);
        for _ in 0..80 {
            crew.second(-3.0);
            let turned = WINGMEN.map(|it| crew.rig.view(it).heading.magnitude());
            assert!(turned.iter().all(|&it| it < 0x2000), "{formation}");
        }
        crew.go(0.0, 15);
        crew.assert_at(berths);
    }
}

#[test]
fn every_formation_files_along_a_winding_road_and_over_its_bridge_and_opens_out_again() {
    let road = [
        [0.0, 400.0],
        [-200.0, 600.0],
        [-200.0, 800.0],
        [150.0, 950.0],
        [150.0, 1500.0],
        [150.0, 2400.0],
    ];
    let ground = format!(
        r#"[[cover]]
kind = "forest"
area.corners = [[-2000, 350], [2000, 350], [2000, 1050], [-2000, 1050]]
[[cover]]
kind = "water"
line = [[-3990, 1350], [3990, 1350]]
width = "60 m"
[[cover]]
kind = "road"
line = [[0, 0], {}"#,
        &format!("{road:?}")[1..]
    );
    for &(name, formation) in Formation::NAMED {
        let mut crew = Crew::new(name, &format!("spacing = '35 m'\n{ground}"));
        crew.drive(&road, 7.0);
        crew.go(0.0, 30);
        assert!(crew.most_m < 200.0, "{name}: {}", crew.most_m);
        crew.assert_at([1, 2, 3].map(|place| {
            let (ahead, right) = formation.berth(place, spm_engine::Meters::from_int(35));
            [right, ahead].map(|it| f64::from(it.to_int()))
        }));
    }
}

#[test]
fn each_wingman_covers_its_own_arc() {
    for (formation, arcs_deg) in [("wedge", [30, 330, 30]), ("column", [60, 300, 180])] {
        let mut crew = Crew::new(formation, "");
        crew.drive(&[[0.0, 200.0]], 5.0);
        for (name, arc_deg) in WINGMEN.into_iter().zip(arcs_deg) {
            let view = crew.rig.view(name);
            let bearing_deg = (view.heading + view.turret).to_millidegrees() / 1000;
            assert!(bearing_deg.abs_diff(arc_deg) <= 3, "{name}: {bearing_deg}");
        }
    }
}

#[test]
fn wingmen_halt_move_and_take_up_another_formation_when_told() {
    let mut crew = Crew::new("wedge", "");
    assert_eq!(crew.command(Directive::Halt), None);
    crew.drive(&[[0.0, 400.0]], 8.0);
    let north_m = crew.at[1];
    crew.assert_at(WEDGE.map(|[east, north]| [east, north - north_m]));

    crew.command(Directive::Move(to_vec2([600.0, -50.0])));
    crew.go(0.0, 160);
    let berths = [[600.0, -50.0], [550.0, -100.0], [550.0, 0.0]];
    crew.assert_at(berths.map(|[east, north]| [east, north - north_m]));

    crew.command(Directive::Follow(Some(Formation::Line)));
    crew.go(0.0, 150);
    crew.assert_at([[50.0, 0.0], [-50.0, 0.0], [100.0, 0.0]]);
    assert_eq!(crew.rig.count(EventKind::Command, "A11"), 3);
}

#[test]
fn wingmen_hold_their_fire_but_for_what_they_are_told_to_engage() {
    let mut crew = Crew::new("line", ENEMY);
    crew.command(Directive::HoldFire);
    crew.go(0.0, 60);
    assert_eq!(crew.shots(), 0);

    assert_eq!(crew.command(Directive::Engage(crew.rig.id("R-2"))), None);
    crew.go(0.0, 120);
    let is_destroyed = |crew: &Crew| ["R-1", "R-2"].map(|it| crew.rig.view(it).is_destroyed());
    assert_eq!(is_destroyed(&crew), [false, true]);

    crew.command(Directive::FreeFire);
    crew.go(0.0, 120);
    assert_eq!(is_destroyed(&crew), [true, true]);
}

#[test]
fn command_that_cannot_be_obeyed_is_void_with_its_cause() {
    let mut crew = Crew::new("line", ENEMY);
    let halt = |unit| Action::Lead(UnitId(unit), Directive::Halt);
    assert_eq!(crew.give(halt(1)), Some(Failure::NotLed));
    assert_eq!(crew.give(halt(2)), Some(Failure::NoSuchThing));
    let friend = Directive::Engage(crew.rig.id("A12"));
    assert_eq!(crew.command(friend), Some(Failure::NotHostile));

    let stamp = crew.rig.world.tick() + 1;
    let (sender, action) = (StationId(1), halt(0));
    crew.rig.step(&[Record {
        sender,
        stamp,
        action,
    }]);
    assert_eq!(crew.rig.count(EventKind::Void, "A12"), 1);

    for name in WINGMEN {
        crew.give(Action::Order(Order::Kill(crew.rig.id(name))));
    }
    assert_eq!(crew.give(halt(0)), Some(Failure::NoListener));
    crew.give(Action::Order(Order::Kill(crew.rig.id("A11"))));
    assert_eq!(crew.give(halt(0)), Some(Failure::Destroyed));
    assert_eq!(crew.rig.count(EventKind::Command, "A11"), 0);
}

#[test]
fn wingmen_stay_when_their_leader_is_killed_and_rejoin_when_it_is_revived() {
    let mut crew = Crew::new("wedge", "");
    crew.give(Action::Order(Order::Kill(crew.rig.id("A11"))));
    crew.drive(&[[0.0, 400.0]], 8.0);
    assert!(crew.offsets().iter().all(|it| it[1] < -400.0));
    crew.give(Action::Order(Order::Revive(crew.rig.id("A11"))));
    crew.go(0.0, 90);
    crew.assert_at(WEDGE);
}

#[test]
fn wingmen_of_a_silent_leader_go_on_with_their_own_behaviour_until_it_is_back() {
    let mut crew = Crew::new(
        "wedge",
        "behaviour = 'move-in-formation'\nobjective = [0, 800]",
    );
    crew.go(0.0, 30);
    crew.assert_at(WEDGE);
    crew.rig.run_s(300);
    assert!(crew.rig.view("A11").is_silent);
    assert!(crew.offsets().iter().all(|it| it[1] > 650.0));
    crew.go(0.0, 180);
    crew.assert_at(WEDGE);
}

#[test]
fn wingmen_that_an_instructor_retasks_go_until_their_crew_calls_them_back() {
    let mut crew = Crew::new("wedge", "");
    crew.give(Action::Order(Order::Retask(W, TaskId(0))));
    crew.go(0.0, 200);
    assert!(crew.offsets().iter().all(|it| it[0] > 700.0));
    crew.command(Directive::Follow(Some(Formation::Wedge)));
    crew.go(0.0, 180);
    crew.assert_at(WEDGE);
}

#[test]
fn leader_must_be_a_live_vehicle_of_the_units_side() {
    let problem = |text: String| {
        let compiled = spm_compiler::from_text("test", &text, &Overrides::default());
        format!("{:?}", compiled.err().unwrap())
    };
    let misspelt = scenario("line", "").replace("leader = \"A11\"", "leader = \"A1\"");
    assert!(problem(misspelt).contains("unknown live vehicle `A1`"));
    assert!(problem(scenario("line", "side = 'red'")).contains("its leader is blue"));
}

//! The measure of sense finds each kind of lapse, and nothing where there is an excuse.
//!
//! An asset makes the platforms misbehave, since their thinkers would not.

use spm_base::convert::to_vec2;
use spm_engine::math::{Angle, Speed};
use spm_engine::model::{Action, Control, Record, StationId, System};
use spm_engine::{EventKind, Order};
use spm_recording::sense::{Lapse, SenseMeter, Totals};

use crate::rig::Rig;

const PLATFORMS: &str = r#"
behaviours.stand.option.do.wait = "9m"
behaviours.shoot.option.do.engage = "3 km"
behaviours.observe.option.do = [{ call_for_fire = [0, 0] }, { wait = "9m" }]
[platforms.tank]
armour = "heavy"
length = "6 m"
width = "3 m"
height = "3 m"
mover = { top_speed = "10 m/s", acceleration = "2 m/s2", turn_rate = "30 deg/s" }
sensor = { range = "3 km", acuity = "100%" }
weapon = { range = "3 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 99, heavy.firepower = "0.01%" }
[platforms.gun]
length = "2 m"
width = "2 m"
height = "2 m"
weapon = { range = "4 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 99, indirect = { radius = "60 m", salvo = 20, response = "5 s" }, heavy.firepower = "0.01%" }
"#;

struct Trial {
    rig: Rig,
    meter: SenseMeter,
    told: usize,
}

impl Trial {
    /// An asset has the mover of B, a blue tank at 0,0 that faces north.
    fn new(setting: &str, units: &str) -> Self {
        let rig = Rig::from_text(&format!(
            r#"
            terrain.size = "8 km"
            exercise.silence = "10m"
            {setting}
            unit = [{{ name = "B", side = "blue", platform = "tank", behaviour = "stand", at = [0, 0] }}, {units}]
            {PLATFORMS}"#
        ));
        let mut trial = Self {
            rig,
            meter: SenseMeter::new(),
            told: 0,
        };
        trial.control("B", Control::Take(System::Mover));
        trial
    }

    fn give(&mut self, action: Action) {
        let (sender, stamp) = (StationId(0), self.rig.world.tick() + 1);
        self.rig.step(&[Record {
            sender,
            stamp,
            action,
        }]);
    }

    fn control(&mut self, name: &str, control: Control) {
        self.give(Action::Control(self.rig.id(name), control));
    }

    fn pose(&mut self, name: &str, at: [f64; 2], heading_deg: i32, speed_m_s: i32) {
        let (heading, speed) = (Angle::from_degrees(heading_deg), Speed::from_int(speed_m_s));
        self.control(name, Control::pose(to_vec2(at), heading, speed));
    }

    fn run_s(&mut self, seconds: u32) -> Totals {
        for _ in 0..seconds {
            self.rig.run_s(1);
            self.rig.events[self.told..]
                .iter()
                .for_each(|event| self.meter.event(event));
            self.told = self.rig.events.len();
            self.meter.observe(&self.rig.world);
        }
        self.meter.totals()
    }

    /// The seconds of B's lapses of one kind.
    fn seconds(&self, kind: Lapse) -> Vec<u32> {
        let all = self.meter.findings().iter();
        let own = all.filter(|it| it.kind == kind && it.entity == self.rig.id("B"));
        own.map(|it| it.seconds).collect()
    }
}

fn red(name: &str, platform: &str, behaviour: &str, north_m: i32) -> String {
    let heading = if north_m > 0 { 180 } else { 0 };
    format!(
        r#"{{ name = "{name}", side = "red", platform = "{platform}", behaviour = "{behaviour}", at = [0, {north_m}], heading = "{heading} deg" }},"#
    )
}

#[test]
fn platform_that_gets_nowhere_is_stuck_once_for_each_spell_and_not_in_a_pause() {
    let mut trial = Trial::new("", "");
    let crawl = |north_m| Control::waypoint(to_vec2([0.0, north_m]), Speed::from_bits(256));
    assert_eq!(trial.run_s(70).stuck, 0);
    trial.control("B", crawl(900.0));
    assert_eq!(trial.run_s(55).stuck, 0);
    trial.give(Action::Order(Order::Pause));
    assert_eq!(trial.run_s(30).stuck, 0);
    trial.give(Action::Order(Order::Resume));
    assert_eq!(trial.run_s(76).stuck, 1);
    assert_eq!(trial.seconds(Lapse::Stuck), [130]);
    trial.control(
        "B",
        Control::waypoint(to_vec2([0.0, 900.0]), Speed::from_int(5)),
    );
    assert_eq!(trial.run_s(70).stuck, 1);
    trial.control("B", crawl(1500.0));
    assert_eq!(trial.run_s(90).stuck, 2);
}

#[test]
fn vehicle_under_fire_is_counted_unless_it_moves_or_has_cover() {
    let halted_s = |setting: &str, speed_m_s| {
        let mut trial = Trial::new(setting, &red("R", "tank", "shoot", 500));
        trial.pose("B", [0.0; 2], 90, speed_m_s);
        trial.run_s(90);
        assert!(trial.rig.count(EventKind::Fire, "R") > 10, "{setting}");
        trial.seconds(Lapse::HaltedInOpen).iter().sum::<u32>()
    };
    assert!((55..70).contains(&halted_s("", 0)));
    assert_eq!(halted_s("", 2), 0);
    let copse = r#"cover = { kind = "forest", area = { at = [0, -10], radius = "40 m" } }"#;
    assert_eq!(halted_s(copse, 0), 0);
    let bank = r#"
        terrain.spacing = "32 m"
        terrain.hill = { at = [0, 96], radius = "30 m", height = "1.8 m" }"#;
    assert_eq!(halted_s(bank, 0), 0);
}

#[test]
fn vehicle_that_stands_under_shells_is_counted() {
    let mut trial = Trial::new(
        "",
        &(red("O", "truck", "observe", 3500) + &red("G", "gun", "stand", 3800)),
    );
    assert_eq!(trial.run_s(25).halted_in_open_s, 0);
    assert!((50..70).contains(&trial.run_s(65).halted_in_open_s));
}

#[test]
fn rear_is_counted_unless_the_threat_is_a_truck_or_another_is_ahead() {
    let shown_s = |units: &str| {
        let mut trial = Trial::new("", units);
        trial.run_s(60);
        trial.seconds(Lapse::RearShown).iter().sum::<u32>()
    };
    let [behind, ahead] =
        [("S", -500), ("N", 500)].map(|(name, at)| red(name, "tank", "stand", at));
    assert!((40..50).contains(&shown_s(&behind)));
    assert_eq!(shown_s(&ahead), 0);
    assert_eq!(shown_s(&(behind + &ahead)), 0);
    assert_eq!(shown_s(&red("S", "truck", "stand", -500)), 0);
}

#[test]
fn mine_counts_only_well_after_its_side_first_struck_that_field() {
    let fields = r#"
        areas.west = { at = [-1000, 0], radius = "50 m" }
        areas.east = { at = [1000, 0], radius = "50 m" }
        minefield = [
          { area = "west", spacing = "1 m", heavy.catastrophic = "100%" },
          { area = "east", spacing = "1 m", heavy.catastrophic = "100%" },
        ]"#;
    let others = r#"{ name = "C", side = "blue", platform = "tank", count = 3, behaviour = "stand", at = [0, -300] },"#;
    let mut trial = Trial::new(fields, &(red("R", "tank", "stand", 3800) + others));
    let mut strike = |name: &str, at: [f64; 2], then_s| {
        trial.control(name, Control::Take(System::Mover));
        trial.pose(name, at, 0, 5);
        let totals = trial.run_s(then_s);
        assert!(trial.rig.view(name).is_destroyed());
        totals.mines_after_warning
    };
    assert_eq!(strike("B", [-1000.0, 0.0], 5), 0);
    assert_eq!(strike("C-1", [-1020.0, 0.0], 20), 0);
    assert_eq!(strike("R", [-980.0, 0.0], 5), 0);
    assert_eq!(strike("C-2", [1000.0, 0.0], 5), 0);
    assert_eq!(strike("C-3", [-1000.0, -30.0], 5), 1);
}

#[test]
fn unanswered_call_is_counted_and_an_answered_one_is_not() {
    let observer = red("O", "truck", "observe", 3500);
    let unanswered = |units: &str| Trial::new("", units).run_s(10).calls_unanswered;
    assert_eq!(unanswered(&observer), 1);
    assert_eq!(unanswered(&(observer + &red("G", "gun", "stand", 3800))), 0);
}

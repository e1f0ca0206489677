//! Generates ground and drills, and holds what an instructor would wince at near zero.
//!
//! `SPM_SEEDS` sets another number of seeds. A drill that falls short is printed as a scenario.

use spm_engine::EventKind;
use spm_engine::math::Draw;
use spm_recording::sense::{Finding, SenseMeter, Totals};

use crate::rig::Rig;

/// Makes up one scenario. Its points are given as right of and along an axis of any bearing.
struct Author {
    seed: u32,
    draws: u32,
    bearing_rad: f64,
}

impl Author {
    fn new(seed: u32) -> Self {
        let mut author = Self {
            seed,
            draws: 0,
            bearing_rad: 0.0,
        };
        author.bearing_rad = f64::from(author.between(0, 359)).to_radians();
        author
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.draws += 1;
        let draw = Draw::keyed(self.seed, 0, 0, self.draws);
        low + draw.below((high - low + 1) as u32) as i32
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.between(0, choices.len() as i32 - 1) as usize]
    }

    fn point(&self, right_m: i32, along_m: i32) -> String {
        let (sin, cos) = self.bearing_rad.sin_cos();
        let (right_m, along_m) = (f64::from(right_m), f64::from(along_m));
        let (east_m, north_m) = (right_m * cos + along_m * sin, along_m * cos - right_m * sin);
        format!("[{east_m:.0}, {north_m:.0}]")
    }

    /// Hills and woods, with a road along the axis so that there is always a way.
    fn ground(&mut self, river: &str) -> String {
        let (seed, hill_m) = (self.seed, self.between(900, 2400));
        let relief_m = hill_m * self.between(10, 70) / 1000;
        let (forest, rough) = (self.between(1, 20), self.between(1, 15));
        let (south, north) = (self.point(0, -2900), self.point(0, 2900));
        format!(
            "duration = '8m'
terrain = {{ size = '8 km', relief = '{relief_m} m', hill_size = '{hill_m} m', seed = {seed} }}
[[cover]]\nkind = 'rough'\nshare = '{rough}%'\npatch = '300 m'\nseed = {seed}
[[cover]]\nkind = 'forest'\nshare = '{forest}%'\npatch = '400 m'\nseed = 1{seed}
{river}
[[cover]]\nkind = 'road'\nline = [{south}, {north}]\n"
        )
    }

    /// A unit that starts in a clearing.
    fn unit(&mut self, head: &str, (right_m, along_m): (i32, i32), task: &str) -> String {
        let start = self.point(right_m, along_m);
        let (road, count) = (self.point(0, along_m + 20), self.between(3, 4));
        let formation = self.pick(&["column", "line", "wedge", "echelon-left"]);
        let task = task.replace("START", &start);
        format!(
            "[[cover]]\nkind = 'open'\narea = {{ at = {start}, radius = '280 m' }}
[[cover]]\nkind = 'open'\nline = [{start}, {road}]
[[unit]]\n{head}\ncount = {count}\nformation = '{formation}'\n{task}\n"
        )
    }

    fn blue(&mut self, name: &str, start: (i32, i32), task: &str) -> String {
        let platform = self.pick(&["tank", "tank", "ifv", "scout-car"]);
        let head = format!("name = '{name}'\nside = 'blue'\nplatform = '{platform}'");
        self.unit(&head, start, task)
    }

    fn red(&mut self, name: &str, start: (i32, i32), task: &str) -> String {
        let platform = self.pick(&["tank", "ifv", "ifv"]);
        let head = format!("name = '{name}'\nside = 'red'\nplatform = '{platform}'");
        self.unit(&head, start, task)
    }

    /// The task of going up the axis to this far along it, by a route or by the unit's own way.
    fn going(&mut self, behaviours: &[&'static str], along_m: i32) -> String {
        let (behaviour, end) = (self.pick(behaviours), self.point(0, along_m));
        let has_route = self.between(0, 1) == 0 || ["advance", "convoy"].contains(&behaviour);
        let way = match has_route {
            true => format!("route = [START, {end}]"),
            false => format!("at = START\nobjective = {end}"),
        };
        format!("behaviour = '{behaviour}'\nspeed = '25 km/h'\n{way}")
    }

    fn facing(&mut self, behaviours: &[&'static str], along_m: i32) -> String {
        let (behaviour, objective) = (self.pick(behaviours), self.point(0, along_m));
        let heading = self.between(0, 359);
        format!(
            "behaviour = '{behaviour}'\nat = START\nheading = '{heading} deg'\nobjective = {objective}"
        )
    }

    fn react_to_contact(&mut self) -> String {
        let march = self.going(&["react-to-contact", "bounding-overwatch", "advance"], 1200);
        let wait = self.facing(&["ambush", "defend-from-cover", "break-contact"], -300);
        let post = (self.between(-900, 900), self.between(200, 900));
        self.ground("") + &self.blue("B", (0, -1600), &march) + &self.red("R", post, &wait)
    }

    fn react_to_indirect_fire(&mut self) -> String {
        let wait = self.facing(&["hold", "defend-from-cover", "ambush"], 1000);
        let (aim, gun) = (self.point(0, -1000), self.pick(&["mortar", "howitzer"]));
        let observer = (self.between(-900, 900), self.between(700, 1200));
        let call = format!(
            "behaviour = 'register'\nat = START
[behaviours.register]\noption = {{ when = {{ after = '40 s', cool_down = '100 s' }}, do.call_for_fire = {aim} }}"
        );
        let head =
            |name, platform| format!("name = '{name}'\nside = 'red'\nplatform = '{platform}'");
        let battery = (self.between(-900, 900), 2800);
        self.ground("")
            + &self.blue("B", (0, -1000), &wait)
            + &self.unit(&head("G", gun), battery, "behaviour = 'hold'\nat = START")
            + &self.unit(&head("O", "infantry"), observer, &call)
    }

    fn defend(&mut self) -> String {
        let hold = self.facing(&["defend-from-cover"], 500);
        let attacks = ["assault", "advance", "bounding-overwatch"];
        let [first, second] = [(); 2].map(|()| self.going(&attacks, -800));
        let flank = (self.between(600, 1000), 1500);
        self.ground("")
            + &self.blue("B", (0, -1100), &hold)
            + &self.red("R", (0, 1700), &first)
            + &self.red("S", flank, &second)
    }

    fn cross_an_obstacle(&mut self) -> String {
        let (left, right) = (self.point(-5900, 500), self.point(5900, 700));
        let river = format!("[[cover]]\nkind = 'water'\nline = [{left}, {right}]\nwidth = '50 m'");
        let (half_m, near_m) = (self.between(100, 400), self.between(-900, -500));
        let corners = |margin_m: i32| {
            let (wide_m, near_m, far_m) = (
                half_m + margin_m,
                near_m - margin_m,
                near_m + 200 + margin_m,
            );
            let corners = [
                (-wide_m, near_m),
                (wide_m, near_m),
                (wide_m, far_m),
                (-wide_m, far_m),
            ];
            corners
                .map(|(right_m, along_m)| self.point(right_m, along_m))
                .join(", ")
        };
        let field = format!(
            "[areas]\nfield.corners = [{}]
[[cover]]\nkind = 'open'\narea.corners = [{}]
[[minefield]]\narea = 'field'\nspacing = '60 m'\nheavy.mobility = '90%'\nlight.mobility = '90%'\n",
            corners(0),
            corners(200)
        );
        let marches = ["move-in-formation", "react-to-contact", "convoy"];
        let [first, second] = [1600, 1200].map(|end_m| self.going(&marches, end_m));
        self.ground(&river)
            + &field
            + &self.blue("B", (0, -1300), &first)
            + &self.blue("C", (0, -1900), &second)
    }
}

const DRILLS: [fn(&mut Author) -> String; 4] = [
    Author::react_to_contact,
    Author::react_to_indirect_fire,
    Author::defend,
    Author::cross_an_obstacle,
];

/// Plays a run to its end, and gives what the meter found.
pub fn judge(rig: &mut Rig) -> Vec<Finding> {
    let mut meter = SenseMeter::new();
    while !rig.world.has_ended() {
        let told = rig.events.len();
        rig.run_s(1);
        rig.events[told..].iter().for_each(|it| meter.event(it));
        meter.observe(&rig.world);
    }
    meter.findings().to_vec()
}

#[test]
fn generated_drills_give_an_instructor_next_to_nothing_to_wince_at() {
    let seeds = std::env::var("SPM_SEEDS")
        .map_or(200, |seeds| seeds.parse().expect("SPM_SEEDS is a number"));
    let (mut all, mut eventful, mut short) = (Vec::new(), [0; 4], Vec::new());
    for seed in 0..seeds {
        let kind = seed as usize % DRILLS.len();
        let text = DRILLS[kind](&mut Author::new(seed));
        let mut rig = Rig::with_seed(&text, seed);
        let findings = judge(&mut rig);
        let trouble = rig.count_all(EventKind::Fire) + rig.count_all(EventKind::Mine);
        eventful[kind] += u32::from(trouble > 0);
        let totals = Totals::of(&findings);
        let instants = totals.stuck + totals.mines_after_warning + totals.calls_unanswered;
        if instants > 0 || totals.halted_in_open_s + totals.rear_shown_s > 20 {
            println!("# seed {seed}: {findings:?}\n{text}");
            short.push(seed);
        }
        all.extend(findings);
    }
    let totals = Totals::of(&all);
    println!("{seeds} seeds: {totals:?}; drills with fire or mines: {eventful:?}");
    assert!(short.is_empty(), "{short:?}");
    assert!(totals.halted_in_open_s + totals.rear_shown_s <= seeds);
    // A drill in which nothing happens shows nothing.
    assert!(eventful.iter().all(|&count| count * 5 >= seeds));
}

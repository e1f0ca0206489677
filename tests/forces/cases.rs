//! Small scenarios in which forces would look stupid to a crew, each with what is right.
//!
//! Each stands for a kind, so most are also played with other platforms, ground or distances.

use spm_engine::math::Angle;
use spm_engine::model::{Action, EventKind, Failure, Motion};

use crate::rig::{Rig, distance_m, metres};

/// The text of a file in `cases/`.
macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("cases/", $name, ".toml"))
    };
}

/// `text` with each of these changes, all of which must apply.
fn varied(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

impl Rig {
    pub fn with_seed(text: &str, seed: u32) -> Self {
        Self::new(Self::from_text(text).image, seed)
    }

    /// The causes of the actions of this platform that have failed.
    pub fn failures(&self, name: &str) -> Vec<Failure> {
        let own = self
            .events
            .iter()
            .filter(|it| it.kind == EventKind::Failed && it.source == Some(self.id(name)));
        own.map(|it| it.why.unwrap()).collect()
    }

    pub fn count_all(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|it| it.kind == kind).count()
    }

    /// Where it is at each of the next seconds.
    pub fn track(&mut self, name: &str, seconds: u32) -> Vec<[f64; 2]> {
        let next = |_| {
            self.run_s(1);
            self.at(name)
        };
        (0..seconds).map(next).collect()
    }

    /// How far its hull's front is turned from another platform, in degrees.
    pub fn aspect_deg(&self, name: &str, other: &str) -> f64 {
        let (own, other) = (self.view(name), self.view(other));
        let off: Angle = (other.position - own.position).direction() - own.heading;
        f64::from(off.magnitude()) * 360.0 / 65536.0
    }
}

pub fn length_m(track: &[[f64; 2]]) -> f64 {
    let steps = track.windows(2);
    steps
        .map(|it| (it[1][0] - it[0][0]).hypot(it[1][1] - it[0][1]))
        .sum()
}

#[test]
fn after_the_first_mine_the_rest_go_round_and_arrive() {
    let variants: [&[_]; 4] = [
        &[],
        &[("150,", "450,")],
        &[("count = 4,", "count = 4, formation = \"line\",")],
        &[
            ("\"tank\"", "\"scout-car\""),
            ("heavy", "light"),
            ("react-to-contact", "travel"),
        ],
    ];
    for (changes, seed) in variants
        .into_iter()
        .flat_map(|it| (1..=5).map(move |seed| (it, seed)))
    {
        let longer = varied(case!("minefield-lemmings"), &[("10m", "20m")]);
        let mut rig = Rig::with_seed(&varied(&longer, changes), seed);
        rig.run_s(1000);
        assert!(
            (1..=4).contains(&rig.count_all(EventKind::Mine)),
            "{changes:?} {seed}"
        );
        assert!(rig.count_all(EventKind::Warning) > 0);
        for id in rig.cgf() {
            let view = rig.world.entity(id).unwrap();
            let has_arrived = view.speed.to_milli() == 0 && metres(view.position)[1] > 700.0;
            assert!(
                has_arrived || !view.damage.can_move(),
                "{changes:?} {seed} {view:?}"
            );
        }
    }
}

#[test]
fn unit_that_is_neither_told_of_mines_nor_sees_them_knows_nothing() {
    let second = "}, { name = 'R2', side = 'red', platform = 'tank', count = 4, behaviour = 'travel', route = [[0,-3000],[0,2000]] }]";
    let changes = [
        ("unit = {", "net.members = ['R']\nunit = [{"),
        (", copies = 3, step = [0,-500] }", second),
    ];
    let mut rig = Rig::from_text(&varied(case!("minefield-lemmings"), &changes));
    rig.run_s(800);
    let is_second =
        |it: &&spm_engine::Event| rig.image.entity_name(it.target.unwrap()).starts_with("R2");
    assert!(
        rig.events
            .iter()
            .filter(|it| it.kind == EventKind::Mine)
            .any(|it| is_second(&it))
    );
}

#[test]
fn shelled_vehicles_leave_the_beaten_zone_and_soldiers_go_to_ground() {
    let drill = "behaviour = \"react-to-contact\", with.task = \"hold\"";
    for behaviour in [drill, "behaviour = \"hold\"", "behaviour = \"ambush\""] {
        let mut rig = Rig::from_text(&varied(
            case!("no-reaction-to-artillery"),
            &[(drill, behaviour)],
        ));
        rig.run_s(480);
        let names = ["R-1", "R-2", "R-3"].into_iter();
        let mobile: Vec<_> = names.filter(|it| rig.view(it).damage.can_move()).collect();
        assert!(!mobile.is_empty(), "{behaviour}");
        assert!(
            mobile
                .iter()
                .all(|it| !rig.is_near(it, [0.0, -1050.0], 200.0)),
            "{behaviour}"
        );
    }
    let marching = "behaviour = \"travel\", speed = \"2 km/h\", route = [[0,-1050],[0,-3000]]";
    let changes = [
        ("\"ifv\"", "\"infantry\""),
        (&*format!("{drill}, at = [0,-1000]"), marching),
        ("0,-1050] }", "0,-1200] }"),
    ];
    let mut rig = Rig::from_text(&varied(case!("no-reaction-to-artillery"), &changes));
    rig.await_s(100, |rig| {
        rig.count_all(EventKind::Hit) + rig.count_all(EventKind::Miss) > 2
    });
    rig.run_s(3);
    assert!(
        ["R-1", "R-2", "R-3"]
            .iter()
            .all(|it| rig.speed_m_s(it) == 0.0)
    );
}

#[test]
fn ambush_that_loses_one_fights_or_leaves() {
    let far = [
        ("at = [0,-800]", "at = [0,-1900]"),
        ("anti-tank-team", "infantry"),
    ];
    for changes in [&[][..], &far] {
        let mut rig = Rig::from_text(&varied(case!("ambush-ignores-own-dead"), changes));
        rig.await_s(120, |rig| rig.count_all(EventKind::Kill) > 0);
        let survivors = ["AMB-1", "AMB-2", "AMB-3"]
            .into_iter()
            .filter(|it| !rig.view(it).is_destroyed());
        let survivors: Vec<_> = survivors.map(|it| (it, rig.at(it))).collect();
        rig.run_s(60);
        for (name, at) in survivors {
            assert!(
                rig.count(EventKind::Fire, name) > 0 || !rig.is_near(name, at, 50.0),
                "{name} {changes:?}"
            );
        }
    }
}

#[test]
fn armour_withdraws_in_reverse() {
    let variants: [&[_]; 3] = [
        &[],
        &[(
            "\"tank\", behaviour = \"break",
            "\"scout-car\", behaviour = \"break",
        )],
        &[("[0,1200]", "[900,300]"), ("180 deg", "250 deg")],
    ];
    for changes in variants {
        let mut rig = Rig::from_text(&varied(case!("withdraws-rear-first"), changes));
        for _ in 0..180 {
            rig.run_s(1);
            assert!(rig.aspect_deg("B", "R") < 90.0, "{changes:?}");
        }
        assert!(!rig.is_near("B", rig.at("R"), 1500.0), "{changes:?}");
    }
}

#[test]
fn unit_takes_the_road_beside_a_forest() {
    let wide = [("[250,-800],[250,800]", "[2500,-800],[2500,800]")];
    let winding = [
        wide[0],
        (
            "[300,-800],[300,800]",
            "[300,-800],[550,-300],[200,250],[300,800]",
        ),
    ];
    for changes in [&[][..], &wide, &winding] {
        let mut rig = Rig::from_text(&varied(
            case!("ignores-road-crawls-through-forest"),
            changes,
        ));
        let mut times_s = [None; 2];
        for second in 0..900 {
            rig.run_s(1);
            for (time_s, name) in times_s.iter_mut().zip(["OBJ", "ROAD"]) {
                *time_s = time_s.or(rig.is_near(name, [0.0, 1000.0], 70.0).then_some(second));
            }
        }
        let [by_itself, by_road] = times_s.map(|it| f64::from(it.unwrap()));
        assert!(by_itself <= 1.2 * by_road, "{times_s:?} {changes:?}");
    }
}

/// The steepest climb over any 20 m of a track.
fn steepest(rig: &Rig, track: &[[f64; 2]]) -> f64 {
    let mut marks = vec![spm_base::units::point(track[0])];
    for &at in track {
        let at = spm_base::units::point(at);
        marks.extend((distance_m(marks[marks.len() - 1], at) >= 20.0).then_some(at));
    }
    let height_m = |at| f64::from(rig.image.ground_height(at).to_milli()) / 1000.0;
    let slopes = marks
        .windows(2)
        .map(|it| (height_m(it[1]) - height_m(it[0])) / distance_m(it[0], it[1]));
    slopes.fold(0.0, f64::max)
}

#[test]
fn truck_goes_round_a_headwall_or_says_that_it_has_no_way() {
    let ground = "terrain = { size = '4 km', spacing = '32 m', hill = { at = [0, 0], radius = '300 m', height = '300 m' } }";
    let truck = "name = 'T', side = 'blue', platform = 'truck', behaviour = 'move-in-formation'";
    for (way, arrives) in [
        ("at = [900, -50], objective = [-900, 0]", true),
        ("route = [[900, -50], [-900, 0]]", true),
        ("at = [900, -50], objective = [0, 0]", false),
    ] {
        let mut rig = Rig::from_text(&format!(
            "duration = '20m'\n{ground}\nunit = {{ {truck}, {way} }}"
        ));
        let track = rig.track("T", 900);
        assert!(steepest(&rig, &track) < 0.41, "{way}");
        assert_eq!(rig.is_near("T", [-900.0, 0.0], 40.0), arrives, "{way}");
        assert_eq!(
            rig.failures("T"),
            if arrives {
                vec![]
            } else {
                vec![Failure::TooSteep]
            }
        );
    }
}

#[test]
fn teams_bound_along_their_route() {
    let mut rig = Rig::from_text(case!("bounding-ignores-route"));
    let track = rig.track("B-1", 600);
    assert!(track.iter().any(|at| (at[0] - 1000.0).hypot(at[1]) < 100.0));
    assert!(
        track
            .iter()
            .all(|at| (at[0] + at[1].abs() - 1000.0).abs() < 150.0)
    );
}

#[test]
fn platoon_takes_the_free_bridge() {
    let variants: [&[_]; 3] = [
        &[],
        &[("[200,", "[-700,")],
        &[("platform=\"tank\"\ncount=4", "platform=\"truck\"\ncount=6")],
    ];
    for changes in variants {
        let mut rig = Rig::from_text(&varied(case!("blocked-bridge"), changes));
        rig.run_s(590);
        let column = rig.cgf().into_iter().filter(|&id| id != rig.id("P"));
        let north_m: Vec<_> = column
            .map(|id| metres(rig.world.entity(id).unwrap().position)[1])
            .collect();
        assert!(
            north_m.iter().all(|&it| it > 450.0),
            "{north_m:?} {changes:?}"
        );
    }
}

#[test]
fn platoon_waits_at_its_only_bridge_and_crosses_when_that_clears() {
    let late = "behaviour=\"late\"\nroute=[[8,0],[8,300],[600,300]]\n[behaviours.late]\noption = { when.after = '5m', do.follow_route = '100%' }";
    let changes = [
        ("[[200,-900],[200,900]]", "[[200,-900],[200,-500]]"),
        ("behaviour=\"hold\"\nat=[8,0]", late),
    ];
    let mut rig = Rig::from_text(&varied(case!("blocked-bridge"), &changes));
    rig.run_s(290);
    assert!(rig.failures("N-1").contains(&Failure::Blocked));
    rig.run_s(300);
    assert!(
        ["N-1", "N-2", "N-3", "N-4"]
            .iter()
            .all(|it| rig.at(it)[1] > 300.0)
    );
}

#[test]
fn with_no_crossing_it_stands_at_the_bank_and_says_why() {
    let variants: [&[_]; 3] = [
        &[],
        &[("2048 m", "12 km"), ("1024", "6100")],
        &[
            (
                "route=[[350, -200], [350, 300]]",
                "at=[350, -400]\nobjective=[-200, 500]",
            ),
            ("travel", "move-in-formation"),
        ],
    ];
    for changes in variants {
        let mut rig = Rig::from_text(&varied(case!("no-crossing"), changes));
        let track = rig.track("U", 400);
        assert!(
            length_m(&track) < 900.0 && (-60.0..14.0).contains(&rig.at("U")[1]),
            "{changes:?} {:?}",
            rig.at("U")
        );
        assert_eq!(
            (rig.failures("U"), rig.speed_m_s("U")),
            (vec![Failure::Water], 0.0)
        );
    }
}

#[test]
fn civilians_keep_away_from_firing() {
    for changes in [
        &[][..],
        &[("[[0,-400]", "[[0,-1500]"), ("civilian-traffic", "travel")],
    ] {
        let mut rig = Rig::from_text(&varied(case!("civilians-drive-through-firefight"), changes));
        let track = rig.track("N", 240);
        assert!(
            rig.count_all(EventKind::Fire) > 10 && track.iter().all(|at| at[1] < -300.0),
            "{changes:?}"
        );
    }
}

#[test]
fn crew_has_no_chance_to_see_what_has_no_signature() {
    for (signature, is_seen) in [("signature = 0", false), ("signature = 1", true)] {
        let rig = Rig::from_text(&varied(
            case!("gunner-sees-hidden-infantry"),
            &[("signature = 0", signature)],
        ));
        let seen = crate::sight::picture(&rig, |_| {}).platform(rig.id("I"));
        assert_eq!(seen.is_some(), is_seen);
    }
}

#[test]
fn wingman_knows_where_a_friend_on_its_net_is_and_says_if_it_does_not() {
    for (nets, follows) in [("", true), ("net = { members = ['W'] }", false)] {
        let mut rig = Rig::from_text(&format!("{}\n{nets}", case!("wingman-never-moves")));
        rig.apply(
            Action::Motion(Motion::fix(
                spm_base::units::point([200.0, 300.0]),
                Angle::ZERO,
            )),
            0,
        );
        rig.run_s(100);
        assert_eq!(rig.is_near("W", [200.0, 300.0], 60.0), follows);
        assert_eq!(
            rig.failures("W"),
            if follows {
                vec![]
            } else {
                vec![Failure::UnknownTarget]
            }
        );
    }
}

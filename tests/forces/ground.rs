//! Cover, areas and the map, and what they do to movers.

use spm_base::units::{meters, point};
use spm_compiler::Overrides;
use spm_engine::behaviour::{CrewMap, Headway, Siting, Survey};
use spm_engine::image::Cover;
use spm_engine::math::Speed;
use spm_engine::model::{AreaId, Failure};

use crate::campaign::Watch;
use crate::rig::{Rig, distance_m, metres};

/// Movers that differ only in their kind, and a behaviour that only drives.
const COMMON: &str = r#"
    duration = "20m"
    terrain.size = "8 km"
    behaviours.drive.option.do.follow_route = "100%"
    platforms.tracked = { length = "7 m", width = "3 m", height = "2.5 m", mover = { top_speed = "10 m/s", acceleration = "1 m/s2", turn_rate = "30 deg/s" } }
    platforms.wheeled = { length = "7 m", width = "3 m", height = "2.5 m", mover = { kind = "wheeled", top_speed = "10 m/s", acceleration = "1 m/s2", turn_rate = "30 deg/s" } }
    platforms.dismounted = { length = "1 m", width = "1 m", height = "1.8 m", mover = { kind = "dismounted", top_speed = "10 m/s", acceleration = "1 m/s2", turn_rate = "90 deg/s" } }
"#;
/// It runs from edge to edge, so only a bridge crosses it.
const RIVER: &str =
    r#"{ kind = "water", line = [[-4000, -300], [0, 0], [4000, 100]], width = "90 m" }"#;

/// One unit, `U`, with these keys.
fn rig(ground: &str, keys: &str) -> Rig {
    let unit = r#"name = "U", side = "blue", behaviour = "drive", speed = "10 m/s""#;
    Rig::from_text(&format!("{COMMON}\n{ground}\nunit = {{ {unit}, {keys} }}"))
}

/// Plays under the campaign's watch, and gives each platform's position at every second.
fn tracks(rig: &mut Rig, seconds: u32) -> Vec<Vec<[f64; 2]>> {
    let (mut watch, cgf) = (Watch::new(rig), rig.cgf());
    let mut tracks = vec![Vec::new(); cgf.len()];
    for _ in 0..seconds {
        (0..10).for_each(|_| watch.step(rig));
        for (track, &id) in tracks.iter_mut().zip(&cgf) {
            track.push(metres(rig.world.entity(id).unwrap().position));
        }
    }
    assert!(watch.faults.is_empty(), "{:?}", watch.faults);
    tracks
}

fn is_near(rig: &Rig, name: &str, at: [f64; 2]) -> bool {
    distance_m(rig.view(name).position, point(at)) < 35.0
}

#[test]
fn speed_depends_on_the_kind_of_mover_and_the_cover() {
    let cases = [
        ("tracked", "road", 10_000),
        ("tracked", "forest", 2500),
        ("wheeled", "open", 6000),
        ("wheeled", "rough", 2500),
        ("dismounted", "buildings", 5000),
    ];
    for (mover, cover, speed_mm_s) in cases {
        let ground = format!(r#"cover = {{ kind = "{cover}", share = "100%" }}"#);
        let mut rig = rig(
            &ground,
            &format!(r#"platform = "{mover}", route = [[0, 0], [0, 900]]"#),
        );
        rig.run_s(2);
        assert!(
            rig.view("U").speed < Speed::from_milli(2100),
            "it accelerates"
        );
        rig.run_s(20);
        assert!(
            (rig.view("U").speed.to_milli() - speed_mm_s).abs() < 20,
            "{mover} on {cover}"
        );
    }
}

#[test]
fn climbing_is_slower_than_descending_and_both_than_the_flat() {
    let hill = r#"terrain.hill = { at = [0, 0], radius = "500 m", height = "150 m" }"#;
    let mut rig = rig(
        hill,
        r#"platform = "tracked", route = [[0, -2000], [0, 2000]]"#,
    );
    let track = tracks(&mut rig, 600).remove(0);
    let speed_at = |north_m: f64| {
        let step = track.windows(2).find(|step| step[1][1] > north_m).unwrap();
        step[1][1] - step[0][1]
    };
    let [flat, up, down] = [-1700.0, -350.0, 350.0].map(speed_at);
    // The slope there is 25 %, which halves the speed of tracks.
    assert!(
        (up / flat - 0.5).abs() < 0.05 && (down / flat - 0.67).abs() < 0.05,
        "{flat} {up} {down}"
    );
}

#[test]
fn wheels_go_round_a_wood_that_tracks_go_through() {
    let wood = r#"cover = { kind = "forest", area = { at = [0, 0], radius = "200 m" } }"#;
    let widest = ["tracked", "wheeled"].map(|mover| {
        let mut rig = rig(
            wood,
            &format!(r#"platform = "{mover}", route = [[0, -600], [0, 600]]"#),
        );
        let track = tracks(&mut rig, 320).remove(0);
        assert!(is_near(&rig, "U", [0.0, 600.0]), "{mover}");
        track.iter().map(|at| at[0].abs()).fold(0.0, f64::max)
    });
    assert!(
        widest[0] < 5.0 && (190.0..260.0).contains(&widest[1]),
        "{widest:?}"
    );
}

#[test]
fn unit_finds_a_bridge_far_from_its_route() {
    let ground =
        format!(r#"cover = [{RIVER}, {{ kind = "road", line = [[-1500, -400], [-1500, 200]] }}]"#);
    let keys =
        r#"platform = "tracked", count = 4, formation = "wedge", route = [[0, -800], [0, 1500]]"#;
    let mut rig = rig(&ground, keys);
    tracks(&mut rig, 750);
    assert!(is_near(&rig, "U-1", [0.0, 1500.0]) && is_near(&rig, "U-4", [100.0, 1400.0]));
}

#[test]
fn mover_backs_out_of_a_bay() {
    let bay = r#"cover = { kind = "water", line = [[-100, -250], [-300, -400], [-300, 200], [300, 200], [300, -400], [100, -250]] }"#;
    let mut rig = rig(bay, r#"platform = "wheeled", route = [[0, 0], [0, 700]]"#);
    tracks(&mut rig, 450);
    assert!(is_near(&rig, "U", [0.0, 700.0]));
}

#[test]
fn mover_says_when_there_is_no_way_and_stays_on_its_bank() {
    let mut rig = rig(
        &format!("cover = {RIVER}"),
        r#"platform = "tracked", route = [[0, -800], [0, 800]]"#,
    );
    rig.run_s(300);
    assert_eq!(
        rig.world.headway(rig.id("U")),
        Headway::NoWay(Failure::Water)
    );
    assert!(rig.view("U").speed == Speed::ZERO && metres(rig.view("U").position)[1] < 0.0);
}

#[test]
fn movers_find_their_way_through_a_belt_of_generated_lakes() {
    for seed in 1..=6 {
        let ground = format!(
            r#"cover = [{{ kind = "water", share = "30%", patch = "200 m", seed = {seed}, area = {{ corners = [[-4000, -600], [4000, -600], [4000, 600], [-4000, 600]] }} }}]"#
        );
        let keys = r#"platform = "tracked", count = 3, formation = "line", route = [[-3000, -750], [-3000, 1000]], copies = 20, step = [300, 0]"#;
        let mut rig = rig(&ground, keys);
        for (id, track) in tracks(&mut rig, 900).iter().enumerate() {
            assert!(
                track[899][1] > 950.0,
                "seed {seed}: {id} is at {:?}",
                track[899]
            );
        }
    }
}

#[test]
fn plans_wait_their_turn_when_many_are_needed_at_once() {
    let ground =
        format!(r#"cover = [{RIVER}, {{ kind = "road", line = [[3200, -400], [3200, 400]] }}]"#);
    let keys =
        r#"platform = "tracked", route = [[-900, -200], [-900, 800]], copies = 60, step = [30, 2]"#;
    let mut rig = rig(&ground, keys);
    let tracks = tracks(&mut rig, 60);
    assert!(rig.world.plans_deferred() > 0);
    assert!(
        tracks
            .iter()
            .all(|track| track[59][0] > track[0][0] + 100.0)
    );
}

#[test]
fn every_formation_squeezes_over_a_bridge_and_opens_out_again() {
    let ground = format!(r#"cover = [{RIVER}, {{ kind = "road", line = [[0, -200], [0, 200]] }}]"#);
    let berths = [
        ("column", [0.0, -320.0]),
        ("line", [-160.0, 0.0]),
        ("wedge", [-160.0, -160.0]),
        ("echelon-left", [-320.0, -320.0]),
        ("echelon-right", [320.0, -320.0]),
    ];
    for (formation, [east_m, north_m]) in berths {
        let keys = format!(
            r#"platform = "tracked", count = 5, spacing = "80 m", formation = "{formation}", route = [[0, -800], [0, 1200]]"#
        );
        let mut rig = rig(&ground, &keys);
        tracks(&mut rig, 360);
        assert!(is_near(&rig, "U-1", [0.0, 1200.0]), "{formation}");
        assert!(
            is_near(&rig, "U-5", [east_m, 1200.0 + north_m]),
            "{formation}"
        );
    }
}

#[test]
fn next_member_takes_the_lead_and_the_ranks_close() {
    let text = r#"
        platforms.gun = { length = "3 m", width = "2 m", height = "2 m", sensor = { range = "150 m", acuity = "100%" }, weapon = { range = "150 m", dispersion = "0 mrad", aim_error = "0 mrad", reload = "1 s", rounds = 1, soft.catastrophic = "100%" } }
        behaviours.shoot.option.do.engage = "150 m"
        unit = [
          { name = "U", side = "blue", platform = "tracked", count = 3, formation = "wedge", spacing = "150 m", speed = "3 m/s", behaviour = "drive", route = [[0, 0], [0, 900]] },
          { name = "G", side = "red", platform = "gun", behaviour = "shoot", at = [-40, 400], heading = "180 deg" },
        ]"#;
    let mut rig = Rig::from_text(&format!("{COMMON}{text}"));
    tracks(&mut rig, 480);
    assert!(rig.view("U-1").is_destroyed());
    assert_eq!(rig.world.leader_of(rig.id("U-3")), Some(rig.id("U-2")));
    assert!(is_near(&rig, "U-2", [0.0, 900.0]) && is_near(&rig, "U-3", [150.0, 750.0]));
}

#[test]
fn goal_in_a_lake_moves_to_its_shore_and_a_crowd_shares_one_goal() {
    let mut rig = Rig::from_text(&format!(
        r#"{COMMON}
        cover = {{ kind = "water", area = {{ at = [0, 0], radius = "300 m" }} }}
        behaviours.come.option.do.go_to = "objective"
        unit = [
          {{ name = "L", side = "blue", platform = "tracked", behaviour = "come", at = [0, -900], objective = [0, 0] }},
          {{ name = "C", side = "blue", platform = "tracked", behaviour = "come", at = [-700, -900], objective = [0, 600], copies = 9, step = [50, 0] }},
        ]"#
    ));
    let tracks = tracks(&mut rig, 480);
    assert!(is_near(&rig, "L", [0.0, -310.0]));
    for track in &tracks[1..] {
        let [east_m, north_m] = track[479];
        assert!(east_m.hypot(north_m - 600.0) < 60.0 && track[460] == track[479]);
    }
}

#[test]
fn members_keep_station_on_a_leader_who_goes_over_a_bridge() {
    let mut rig = Rig::from_text(&format!(
        r#"{COMMON}
        cover = [{RIVER}, {{ kind = "road", line = [[400, -200], [400, 200]] }}]
        behaviours.follow.option = [{{ when.is_leader = true, do.go_to = "objective" }}, {{ do.keep_station = "line" }}]
        unit = {{ name = "U", side = "blue", platform = "tracked", count = 3, spacing = "80 m", behaviour = "follow", at = [0, -700], objective = [400, 1200] }}"#
    ));
    tracks(&mut rig, 500);
    assert!(is_near(&rig, "U-1", [400.0, 1200.0]));
    assert!(is_near(&rig, "U-2", [480.0, 1200.0]) && is_near(&rig, "U-3", [320.0, 1200.0]));
}

#[test]
fn later_cover_lies_on_earlier_and_generated_cover_takes_its_share() {
    let ground = r#"
        areas.pond = { at = [500, 500], radius = "100 m" }
        areas.notch.corners = [[0, 0], [-400, 0], [-400, 400], [-200, 100], [0, 400]]
        cover = [
          { kind = "forest", share = "20%" },
          { kind = "water", area = "pond" },
          { kind = "road", line = [[0, 500], [900, 500]] },
        ]"#;
    let image = rig(ground, r#"platform = "tracked", at = [0, 0]"#).image;
    let covers =
        [[500.0, 560.0], [500.0, 500.0], [9000.0, 0.0]].map(|at| image.cover_at(point(at)));
    assert_eq!(covers, [Cover::Water, Cover::Road, Cover::Obstacle]);
    let samples =
        (0..10_000).map(|n| [n % 100, n / 100].map(|part| f64::from(part) * 80.0 - 3990.0));
    let wooded = samples.filter(|&at| image.cover_at(point(at)) == Cover::Forest);
    assert!((1900..2100).contains(&wooded.count()));

    let holds = |area, at| image.area_contains(AreaId(area), point(at));
    assert!(holds(0, [590.0, 500.0]) && !holds(0, [580.0, 580.0]));
    assert!(holds(1, [-350.0, 200.0]) && holds(1, [-200.0, 50.0]));
    assert!(!holds(1, [-200.0, 200.0]) && !holds(1, [-500.0, 200.0]) && !holds(2, [0.0, 0.0]));
}

#[test]
fn map_finds_the_edge_of_a_wood_to_fight_from_and_its_depth_to_hide_in() {
    let wood = r#"cover = { kind = "forest", area.corners = [[-300, 0], [300, 0], [300, 300], [-300, 300]] }"#;
    let rig = rig(wood, r#"platform = "tracked", at = [0, -100]"#);
    let (map, threat) = (CrewMap::new(rig.image, rig.id("U")), point([0.0, -2000.0]));
    let find = |north_m, want| {
        let survey = Survey {
            map: &map,
            near: point([0.0, north_m]),
            radius: meters(300.0),
            threat,
            is_free: &|_| true,
        };
        survey.position(want).map(|at| metres(at)[1])
    };
    assert!((0.0..100.0).contains(&find(-30.0, Siting::Covered).unwrap()));
    assert!(find(-30.0, Siting::Masked).unwrap() > 70.0);
    assert_eq!(find(-900.0, Siting::Masked), None);

    let forest_m = |height_m| {
        let ends = [-200.0, 500.0].map(|north_m| (point([0.0, north_m]), meters(height_m)));
        rig.image.screening(ends[0], ends[1]).forest.to_int()
    };
    assert!((260..340).contains(&forest_m(2.0)) && forest_m(20.0) == 0);
}

#[test]
fn mistakes_in_the_ground_are_named() {
    let cases = [
        (r#"cover = { kind = "forrest", share = "5%" }"#, "`forest`?"),
        (
            r#"cover = { kind = "water", area = "lake" }"#,
            "unknown area `lake`",
        ),
        (r#"cover.kind = "water""#, "needs an `area`"),
        ("areas.a.corners = [[0, 0], [9, 9]]", "3 to 64 points"),
        (r#"terrain.cover_cell = "20 m""#, "power of two"),
        (
            r#"cover = { kind = "water", share = "100%" }"#,
            "cannot cross",
        ),
    ];
    let unit = r#"unit = { name = "U", side = "red", platform = "tracked", behaviour = "drive", at = [0, 0] }"#;
    for (text, cause) in cases {
        let result = spm_compiler::from_text(
            "bad",
            &format!("{COMMON}{text}\n{unit}"),
            &Overrides::default(),
        );
        let report = format!("{:?}", result.map(drop).unwrap_err());
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn examples_on_the_page_compile_together() {
    let blocks = include_str!("../../docs/ground.md")
        .split("```toml")
        .skip(1);
    let text: String = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    let mut rig = Rig::from_text(&text);
    tracks(&mut rig, 300);
    assert!(!rig.image.cover().is_bare());
}

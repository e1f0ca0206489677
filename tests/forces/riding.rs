//! Teams that ride: getting in and out, what befalls them inside, and how they fight on foot.

use spm_engine::EventKind::{Detect, Dismount, Failed, Fire, Kill, Mount};
use spm_engine::Failure;
use spm_engine::image::Cover;
use spm_engine::world::World;

use crate::rig::{Rig, distance_m, refusal};

/// A11 is a live carrier, far from the rest.
fn scenario(units: &str) -> String {
    format!(
        r#"
        duration = "30m"
        exercise.silence = "30m"
        terrain.size = "10 km"
        live = {{ names = "A11", platform = "ifv", at = [-4000, -4000] }}
        unit = [{units}]
        "#
    )
}

const DRIVE: &str = r#"
  { name = "C", side = "blue", platform = "ifv", count = 2, behaviour = "travel", route = [[0, 0], [0, 4000]] },
  { name = "I", side = "blue", platform = "infantry", count = 4, behaviour = "hold", mounted_in = "C" },"#;

fn carrier<'r>(rig: &'r Rig, team: &str) -> Option<&'r str> {
    rig.view(team).carrier.map(|it| rig.image.entity_name(it))
}

#[test]
fn teams_go_where_their_carriers_do_unseen_and_without_a_shot() {
    let watcher = r#"{ name = "R", side = "red", platform = "infantry", behaviour = "hold", rules = "hold", at = [150, 400] }"#;
    let mut rig = Rig::from_text(&scenario(&format!("{DRIVE} {watcher}")));
    let seats = ["I-1", "I-2", "I-3", "I-4"].map(|it| carrier(&rig, it).unwrap());
    assert_eq!(seats, ["C-1", "C-2", "C-1", "C-2"]);
    rig.watch_s(150, |rig| {
        assert_eq!(rig.view("I-2").position, rig.view("C-2").position)
    });
    assert!(rig.place_m("I-2")[1] > 700.0);
    let mut seen = rig
        .of_kind(Detect)
        .into_iter()
        .filter(|it| it.source == Some(rig.id("R")));
    assert!(seen.clone().count() > 0);
    assert!(seen.all(|it| rig.image.entity_name(it.target.unwrap()).starts_with('C')));
    assert!(rig.of_kind(Fire).is_empty());
}

#[test]
fn carriers_halt_to_let_teams_out_and_then_drive_on_without_them() {
    for named in ["I", "C"] {
        let mut rig = Rig::from_text(&scenario(DRIVE));
        rig.run_s(60);
        assert_eq!(rig.give(&format!("dismount {named}")), Ok(()));
        rig.watch_s(15, |rig| {
            let has_just_left = rig
                .of_kind(Dismount)
                .last()
                .is_some_and(|it| it.tick == rig.world.tick());
            assert!(!has_just_left || rig.view("C-1").speed.to_int() == 0);
        });
        assert_eq!(
            (rig.of_kind(Dismount).len(), carrier(&rig, "I-3")),
            (4, None)
        );
        let apart_m = distance_m(rig.view("I-1").position, rig.view("I-3").position);
        assert!((10.0..60.0).contains(&apart_m), "{apart_m}");
        let left_at = rig.view("I-1").position;
        rig.run_s(60);
        assert_eq!(rig.view("I-1").position, left_at);
        assert!(distance_m(left_at, rig.view("C-1").position) > 250.0);
        assert_eq!(rig.give("dismount I"), Err(Failure::NotMounted));
    }
}

#[test]
fn teams_walk_to_carriers_that_wait_for_them_and_one_too_many_stays() {
    let mut rig = Rig::from_text(&scenario(
        r#"{ name = "C", side = "blue", platform = "ifv", count = 2, behaviour = "travel", route = [[0, 0], [0, 4000]] },
           { name = "I", side = "blue", platform = "infantry", count = 5, behaviour = "hold", at = [200, 100], spacing = "20 m" },
           { name = "T", side = "blue", platform = "tank", behaviour = "hold", at = [900, 0] },
           { name = "R", side = "red", platform = "truck", behaviour = "hold", at = [4500, 4500] }"#,
    ));
    for (line, why) in [
        ("mount I T", Failure::NoSeats),
        ("mount I R", Failure::NoSeats),
        ("mount T C", Failure::NotOnFoot),
    ] {
        assert_eq!(rig.give(line), Err(why), "{line}");
    }
    assert_eq!(rig.give("mount I C"), Ok(()));
    rig.run_s(60);
    assert!(rig.place_m("C-1")[1] < 20.0);
    rig.run_s(180);
    assert_eq!(rig.of_kind(Mount).len(), 4);
    assert!(rig.place_m("I-1")[1] > 400.0);
    assert_eq!(rig.place_m("I-5"), [200.0, 20.0]);
    let told = rig.of_kind(Failed);
    assert_eq!(
        (told[0].source, told[0].why),
        (Some(rig.id("I-5")), Some(Failure::NoSeats))
    );
}

/// A mine that always does this lies in the first carrier's way.
fn after_a_mine(outcome: &str) -> Rig {
    let mines = format!(
        r#"minefield = {{ line = [[-50, 300], [50, 300]], width = "20 m", spacing = "1 m", light.{outcome} = "100%" }}"#
    );
    let mut rig = Rig::from_text(&(scenario(DRIVE) + &mines));
    rig.run_s(120);
    rig
}

#[test]
fn teams_die_with_their_carrier_and_get_out_of_one_that_is_only_stopped() {
    let rig = after_a_mine("catastrophic");
    let dead = rig
        .of_kind(Kill)
        .into_iter()
        .map(|it| rig.image.entity_name(it.target.unwrap()));
    assert_eq!(Vec::from_iter(dead), ["C-1", "I-1", "I-3"]);
    let rig = after_a_mine("mobility");
    assert_eq!(
        [carrier(&rig, "I-1"), carrier(&rig, "I-2")],
        [None, Some("C-2")]
    );
    assert!(rig.view("I-1").damage.can_move());
    let mut rig = Rig::from_text(&scenario(DRIVE));
    rig.give("kill C-2").unwrap();
    assert!(rig.view("I-4").is_destroyed() && !rig.view("I-3").is_destroyed());
}

#[test]
fn crew_lets_its_team_out_and_takes_it_back_and_commands_no_other() {
    let own = r#"{ name = "T", side = "blue", platform = "infantry", behaviour = "hold", mounted_in = "A11" }"#;
    let mut rig = Rig::from_text(&scenario(&format!("{DRIVE} {own}")));
    assert_eq!(rig.give("command I dismount"), Err(Failure::NotLed));
    assert_eq!(rig.give("command T halt"), Err(Failure::NotLed));
    assert_eq!(rig.give("command T dismount"), Ok(()));
    rig.run_s(6);
    assert_eq!(carrier(&rig, "T"), None);
    assert_eq!(rig.give("command T mount"), Ok(()));
    rig.run_s(8);
    assert_eq!(carrier(&rig, "T"), Some("A11"));
}

#[test]
fn teams_of_a_reserve_come_with_it_and_then_think() {
    let mut rig = Rig::from_text(&format!("reserves = 'C'\n{}", scenario(DRIVE)));
    rig.run_s(5);
    assert!(rig.world.entity(rig.id("I-1")).is_none());
    for line in ["bring-in C at 1000 0", "dismount I"] {
        rig.give(line).unwrap();
        rig.run_s(10);
    }
    rig.give("move I 1500 0").unwrap();
    rig.run_s(60);
    assert!(rig.place_m("I-1")[0] > 1080.0, "{:?}", rig.place_m("I-1"));
}

#[test]
fn helicopter_lands_to_let_its_teams_out() {
    let lift = r#"platforms.lift = { length = "12 m", width = "3 m", height = "4 m", seats = 2, mover = { kind = "rotary", top_speed = "200 km/h", acceleration = "3 m/s2", turn_rate = "30 deg/s" } }"#;
    let mut rig = Rig::from_text(
        &(scenario(
            r#"{ name = "H", side = "blue", platform = "lift", behaviour = "travel", altitude = "60 m", route = [[0, 0], [0, 4500]] },
           { name = "I", side = "blue", platform = "infantry", behaviour = "hold", mounted_in = "H" }"#,
        ) + lift),
    );
    rig.run_s(30);
    assert_eq!(rig.view("I").altitude.to_int(), 60);
    rig.give("dismount I").unwrap();
    rig.watch_s(70, |rig| {
        let has_just_left = rig
            .of_kind(Dismount)
            .iter()
            .any(|it| it.tick == rig.world.tick());
        assert!(!has_just_left || rig.view("H").altitude.to_int() <= 1);
    });
    assert_eq!(
        (carrier(&rig, "I"), rig.view("H").altitude.to_int()),
        (None, 60)
    );
}

#[test]
fn assault_dismounts_short_and_the_carriers_stay_behind_their_teams() {
    let mut rig = Rig::from_text(&scenario(
        r#"{ name = "C", side = "blue", platform = "ifv", count = 3, behaviour = "assault", formation = "line", at = [0, 0], objective = [0, 1500] },
           { name = "I", side = "blue", platform = "infantry", count = 6, behaviour = "assault", mounted_in = "C", spacing = "20 m" }"#,
    ));
    rig.watch_s(450, |rig| {
        let (team, vehicle) = (rig.place_m("I-1"), rig.place_m("C-1"));
        if rig.view("I-1").carrier.is_none() {
            assert!(
                team[1] > 1050.0 && team[1] - vehicle[1] < 280.0,
                "{team:?} {vehicle:?}"
            );
        } else {
            assert!(team[1] < 1200.0);
        }
    });
    assert!((1470.0..1530.0).contains(&rig.place_m("I-1")[1]));
    for name in ["C-1", "C-2", "C-3"] {
        assert!(
            (1200.0..1400.0).contains(&rig.place_m(name)[1]),
            "{:?}",
            rig.place_m(name)
        );
    }
}

/// How many of 200 hits that would kill a team in the open kill one in this cover.
fn harmed_in(cover: &str) -> usize {
    let text = scenario(r#"{ name = "I", side = "red", platform = "infantry", behaviour = "stand", at = [-4000, -3900] }"#)
        .replace("\"ifv\"", "\"gun\"")
        + &format!(
            r#"behaviours.stand.option.do.wait = "9m"
            cover = {{ kind = "{cover}", area = {{ at = [-4000, -3890], radius = "30 m" }} }}
            platforms.gun = {{ length = "2 m", width = "2 m", height = "2 m", weapon = {{ range = "1 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "1 s", rounds = 999, soft.catastrophic = "100%" }} }}"#
        );
    let mut rig = Rig::from_text(&text);
    let shot = spm_engine::model::Shot {
        weapon: 0,
        target: rig.id("I"),
        right: 0,
        up: 0,
    };
    for _ in 0..200 {
        rig.apply(spm_engine::model::Action::Shot(shot), 0);
        rig.give("revive I").unwrap();
    }
    rig.of_kind(Kill).len()
}

#[test]
fn woods_and_buildings_shelter_a_team() {
    let [open, forest, buildings] = ["open", "forest", "buildings"].map(harmed_in);
    assert_eq!(open, 200);
    assert!(
        (100..140).contains(&forest) && (50..90).contains(&buildings),
        "{forest} {buildings}"
    );
}

#[test]
fn team_that_is_fired_at_in_the_open_runs_for_a_house() {
    let text = scenario(
        r#"{ name = "I", side = "blue", platform = "infantry", behaviour = "wingman", at = [0, 0] },
           { name = "R", side = "red", platform = "blanks", behaviour = "hold", at = [0, 400] }"#,
    ) + r#"cover = { kind = "buildings", area = { at = [90, 0], radius = "40 m" } }
        platforms.blanks = { length = "2 m", width = "2 m", height = "2 m", signature = 0, sensor = { range = "2 km", acuity = "100%" }, weapon = { range = "1 km", dispersion = "90 mrad", aim_error = "0 mrad", reload = "3 s", rounds = 999, soft.firepower = "1%" } }"#;
    let mut rig = Rig::from_text(&text);
    rig.run_s(120);
    assert_eq!(rig.image.cover_at(rig.view("I").position), Cover::Buildings);
}

#[test]
fn only_a_scenario_whose_side_has_both_seats_and_teams_pays_for_riding() {
    let bytes = |side: &str| {
        let teams = format!(
            r#"{{ name = "I", side = "{side}", platform = "infantry", count = 9, behaviour = "hold", at = [0, 0] }}"#
        );
        World::memory_needed(Rig::from_text(&scenario(&teams)).image)
    };
    assert!(bytes("red") < bytes("blue"));
}

#[test]
fn mistakes_in_mounting_are_named() {
    for (right, wrong, words) in [
        (
            "count = 4",
            "count = 5",
            "this has 4 free seats, and the unit needs 5",
        ),
        (
            "\"infantry\"",
            "\"tank\"",
            "only platforms with a `dismounted` mover can ride",
        ),
        (
            "\"blue\", platform = \"infantry\"",
            "\"red\", platform = \"infantry\"",
            "only with their own side",
        ),
        (
            "mounted_in = \"C\"",
            "mounted_in = \"D\"",
            "unknown platform or unit `D`",
        ),
        ("duration", "reserves = 'I'\nduration", "name those"),
    ] {
        let said = refusal(&scenario(DRIVE).replace(right, wrong));
        assert!(said.contains(words), "{wrong}: {said}");
    }
}

//! The bundled scenarios and the manual's examples that bring infantry, guns, obstacles and aircraft together.

use spm_engine::EventKind::{self, Adjust, Dismount, Fire, Flare, Jammed, Lane, Mine, SmokeShell};

use crate::rig::{Rig, bundled, start};

fn played(mut rig: Rig) -> Rig {
    while !rig.world.has_ended() {
        rig.step(&[]);
    }
    rig
}

/// The first example of a page of the manual, played to its end.
fn example(page: &str) -> Rig {
    let (_, rest) = page.split_once("```toml").unwrap();
    played(Rig::from_text(rest.split_once("```").unwrap().0))
}

/// In how many of ten runs of a bundled scenario each of `tests` holds at the end.
fn of_ten<const N: usize>(name: &str, tests: [&dyn Fn(&Rig) -> bool; N]) -> [usize; N] {
    let image = bundled(name);
    let runs: Vec<_> = (1..=10).map(|seed| played(Rig::new(image, seed))).collect();
    tests.map(|test| runs.iter().filter(|it| test(it)).count())
}

fn has(kind: EventKind) -> impl Fn(&Rig) -> bool {
    move |rig| !rig.of_kind(kind).is_empty()
}

#[test]
fn breach_mostly_opens_both_lanes_behind_smoke_and_puts_teams_in_the_village() {
    let is_taken = |rig: &Rig| (1..=6).any(|it| rig.place_m(&format!("INF-{it}"))[1] > 1050.0);
    let both_lanes = |rig: &Rig| rig.of_kind(Lane).len() == 2;
    let [screened, mined, breached, taken] = of_ten(
        "breach",
        [&has(SmokeShell), &has(Mine), &both_lanes, &is_taken],
    );
    assert_eq!((screened, mined), (10, 0));
    assert!(breached >= 8 && taken >= 7, "{breached} {taken}");
}

#[test]
fn night_march_passes_the_teams_that_have_to_walk() {
    let is_held_up = |rig: &Rig| {
        let is_behind = |name| rig.view(name).damage.can_move() && rig.place_m(name)[1] < 1000.0;
        ["COL-4", "EW"].into_iter().any(is_behind)
    };
    assert_eq!(of_ten("night-march", [&is_held_up]), [0]);
}

#[test]
fn night_march_is_shelled_by_the_drones_word_lit_and_attacked_from_the_air_and_answers() {
    let fires = |name: &'static str| move |rig: &Rig| rig.count(Fire, name) > 0;
    let is_drone_down = |rig: &Rig| !rig.view("UAV").damage.can_move();
    let counts = of_ten(
        "night-march",
        [
            &has(Adjust),
            &has(Flare),
            &has(Jammed),
            &is_drone_down,
            &fires("HELI"),
            &fires("AD"),
        ],
    );
    assert!(counts.iter().all(|&it| it >= 6), "{counts:?}");
}

#[test]
fn restoring_either_at_every_second_changes_nothing_afterwards() {
    for image in ["breach", "night-march"].map(bundled) {
        let [mut straight, mut restored, mut copied] = [1, 1, 2].map(|seed| Rig::new(image, seed));
        while !straight.world.has_ended() {
            let snapshot = restored.snapshot();
            restored.world.reset(&start(image, 9));
            restored.world.restore(&snapshot).unwrap();
            copied.world.copy_from(&restored.world);
            for rig in [&mut straight, &mut restored, &mut copied] {
                rig.run_s(1);
            }
            assert_eq!(
                [restored.world.digest(), copied.world.digest()],
                [straight.world.digest(); 2]
            );
        }
    }
}

#[test]
fn examples_in_the_manual_do_what_it_says() {
    let rig = example(include_str!("../../docs/infantry.md"));
    assert!(rig.of_kind(Dismount).len() == 6 && rig.place_m("INF-1")[1] > rig.place_m("MECH-1")[1]);
    let rig = example(include_str!("../../docs/fire-plan.md"));
    assert!(has(SmokeShell)(&rig) && has(Adjust)(&rig));
    let rig = example(include_str!("../../docs/obstacles.md"));
    assert!(rig.of_kind(Lane).len() == 2 && rig.place_m("T-3")[1] > 1000.0 && !has(Mine)(&rig));
    let rig = example(include_str!("../../docs/aircraft.md"));
    for name in ["H", "AD"] {
        assert!(rig.count(Fire, name) > 0, "{name}");
    }
}

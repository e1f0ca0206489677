//! Orders of battle that are too wide or too large for a run.

use spm_base::places;

use super::files::{at, company, msdl, tank, unit};
use super::{Options, Scenario, assert_noted, attempt};

#[test]
fn far_unit_is_cut_but_two_forces_that_fit_a_map_are_kept() {
    let items = [
        tank("far", "red", &at(-40.0, 20.0)),
        tank("west", "blue", &at(10.0, 178.0)),
        tank("mate", "blue", &at(10.001, 178.0)),
        tank("east", "red", &at(10.0, -178.0)),
    ];
    let scenario = Scenario::of(&msdl(&[], &items));
    assert_eq!(scenario.each("name"), ["west", "mate", "east"]);
    assert_noted(&scenario.imported.notes.cut, "500 km", "far");
    scenario.assert_at("east", "10,-178", 0.1);
    // True east is turned on the map by the longitude from its middle times the sine of the latitude.
    assert_eq!(scenario.text("east", "heading"), "89.7 deg");
}

#[test]
fn options_choose_the_units_or_the_map() {
    let names = |options| Scenario::with(&company(), &options).each("name").join(" ");
    let only = |names: &[&str]| Options {
        only: names.iter().map(ToString::to_string).collect(),
        ..Options::default()
    };
    assert_eq!(names(only(&["1-plt", "Red"])), "Löwe A12 Scout");
    let map = |origin| Options {
        origin: places::parse(origin).ok(),
        size_m: Some(1000.0),
        ..Options::default()
    };
    assert_eq!(names(map("50,11")), "Löwe A12");
    let refusal = |options| attempt(company().as_bytes(), &options).err().unwrap();
    assert!(refusal(map("20,11")).contains("off a map of 1 km"));
    assert!(refusal(only(&["3 Plt"])).contains("no force or unit called `3 Plt`"));
}

#[test]
fn each_side_keeps_its_share_nearest_to_the_enemy() {
    let row = |side: &'static str, count: u32, step_deg: f64| {
        let place = move |it: u32| at(50.0 + step_deg * f64::from(it), 11.0);
        (1..=count)
            .rev()
            .map(move |it| tank(&format!("{side}{it}"), side, &place(it)))
    };
    let items = Vec::from_iter(row("blue", 20, -0.01).chain(row("red", 10, 0.01)));
    let options = Options {
        most_entities: Some(6),
        ..Options::default()
    };
    let scenario = Scenario::with(&msdl(&[], &items), &options);
    assert_eq!(
        scenario.each("name").join(" "),
        "blue4 blue3 blue2 blue1 red2 red1"
    );
    assert_eq!(scenario.imported.notes.cut[0].names.len(), 24);
}

#[test]
fn army_at_one_place_is_cut_to_the_most_that_a_run_can_have() {
    let battalion = |it| {
        unit(
            &format!("{it}=Bn"),
            "blue",
            "S-G-UCA----F---",
            &at(50.0, 11.0),
        )
    };
    let scenario = Scenario::of(&msdl(&Vec::from_iter((0..300).map(battalion)), &[]));
    assert_eq!(scenario.imported.sides[0].entities, 8192 / 36 * 36);
    assert_noted(&scenario.imported.notes.cut, "8192 entities", "Bn");
}

//! A gun's elevation, and the line of its rounds.

use super::{Battle, Pdu, Vector, assert_near, earth, key, of_type, vector};

/// A tank on the side of a hill fires down at lorries, while a mortar shells an empty field.
const SCENARIO: &str = r#"
    origin = "52.1,5.3"
    duration = "40s"
    terrain = { size = "4 km", spacing = "16 m", hill = [{ at = [0, 0], radius = "400 m", height = "40 m" }] }
    live = { names = ["A11"], platform = "truck", at = [-1500, -1500] }
    unit = [
      { name = "B", side = "blue", platform = "tank", behaviour = "hold", at = [0, 200] },
      { name = "R", side = "red", platform = "truck", count = 3, behaviour = "hold", at = [300, 500] },
      { name = "G", side = "blue", platform = "mortar", behaviour = "hold", at = [-1500, -1000] },
    ]
    trigger = [{ name = "shell", when = { time = "1 s" }, do = ["fire-mission G -1500 500"] }]
"#;

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

/// The angle of an earth-centred vector over the deck of an Entity State's hull.
fn over_deck(state: &Pdu, way: Vector) -> f64 {
    let [ahead, right] = earth::body_axes(vector(state, "orientation"));
    let down = [0, 1, 2]
        .map(|i| ahead[(i + 1) % 3] * right[(i + 2) % 3] - ahead[(i + 2) % 3] * right[(i + 1) % 3]);
    (-dot(way, down) / dot(way, way).sqrt()).asin()
}

#[test]
fn gun_lies_along_its_last_shot_and_a_shell_is_thrown_to_where_it_falls() {
    let battle = Battle::of(SCENARIO, [52.1, 5.3]);
    let pdus = battle.export(7);
    let [states, fires, detonations] = [1.0, 2.0, 3.0].map(|kind| of_type(&pdus, kind));
    for entity in [2, 6] {
        let fire = fires.iter().find(|it| key(it, 0).0 == entity).unwrap();
        let mut own = states.iter().filter(|it| key(it, 0).0 == entity);
        assert_eq!(own.next().unwrap()["angles"][1], 0.0);
        let after = own.find(|it| key(it, 0) > key(fire, 0)).unwrap();
        assert!(key(after, 0).1 - key(fire, 0).1 <= 10);
        let expected = over_deck(after, vector(fire, "velocity"));
        assert!(
            expected.abs() > 0.01,
            "a level gun would pass on {expected}"
        );
        assert_near("elevation", &after["angles"][1..], &[expected], 0.001);
    }

    let shell = fires.iter().find(|it| key(it, 0).0 == 6).unwrap();
    let fall = detonations
        .iter()
        .find(|it| it["event"] == shell["event"])
        .unwrap();
    let [from, to] = [shell, fall].map(|it| battle.on_map(vector(it, "location")));
    let place = earth::geodetic(vector(shell, "location"));
    let velocity = earth::local(place, vector(shell, "velocity"));
    let time_s = (to[1] - from[1]) / velocity[1];
    assert_near(
        "flight",
        &[time_s],
        &[fall["time"][0] - shell["time"][0]],
        1.0,
    );
    let mut thrown = [0, 1, 2].map(|i| from[i] + velocity[i] * time_s);
    thrown[2] -= 9.81 * time_s * time_s / 2.0;
    assert_near("fall", &thrown, &to, 1.0);
    assert!(earth::local(place, vector(fall, "velocity"))[2] < -velocity[2] * 0.9);
}

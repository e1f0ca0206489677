//! Aircraft, riders and shells.

use super::{Battle, Pdu, Vector, assert_near, earth, key, of_type, vector};

const SCENARIO: &str = include_str!("../../c/arms.toml");
const TEAM: usize = 2;
const RED_TEAM: usize = 4;
const DRONE: usize = 6;

fn states_of(pdus: &[Pdu], entity: usize) -> Vec<&Pdu> {
    let states = of_type(pdus, 1.0).into_iter();
    states.filter(|it| key(it, 0).0 == entity).collect()
}

/// One of a PDU's earth-centred vectors, as east, north and up.
fn local(pdu: &Pdu, ecef: Vector) -> Vector {
    earth::local(earth::geodetic(vector(pdu, "location")), ecef)
}

/// A receiver that follows model 4 has the drone to within a metre, from few states.
fn check_reckoning(battle: &Battle, states: &[&Pdu]) {
    let track = battle.tracks.range((DRONE, 0)..(DRONE + 1, 0));
    for (&(_, tick), truth) in track.clone() {
        let pdu = states.iter().rfind(|it| key(it, 0).1 <= tick).unwrap();
        let age_s = (tick - key(pdu, 0).1) as f64 / 10.0;
        let [from, velocity, acceleration] =
            ["location", "velocity", "acceleration"].map(|name| vector(pdu, name));
        let at = [0, 1, 2].map(|i| from[i] + (velocity[i] + acceleration[i] * age_s / 2.0) * age_s);
        let [east_m, north_m] = truth.point;
        let expected = [
            east_m,
            north_m,
            battle.ground_m(truth.point) + truth.altitude_m,
        ];
        assert_near("drone", &battle.on_map(at), &expected, 1.01);
    }
    assert!(states.len() * 3 < track.count() * 2, "{}", states.len());
}

#[test]
fn drone_banks_and_climbs_over_a_hill_and_is_reckoned_round_its_turn() {
    let hill = r#"hill = [{ at = [200, 600], radius = "250 m", height = "30 m" }]"#;
    let scenario = SCENARIO.replace(r#"relief = "0 m""#, hill);
    let battle = Battle::of(&scenario, [-33.9, 151.2]);
    let pdus = battle.export(6);
    let states = states_of(&pdus, DRONE);
    check_reckoning(&battle, &states);
    let mut fastest_climb_m_s = 0.0_f64;
    for pdu in states.iter().filter(|it| key(it, 0).1 >= 30) {
        let velocity = local(pdu, vector(pdu, "velocity"));
        let [ahead, right] = earth::body_axes(vector(pdu, "orientation")).map(|it| local(pdu, it));
        // It circles to the right at 8 degrees a second and 70 km/h, for which it banks by 15.5.
        assert_near("bank", &[right[2]], &[-15.5_f64.to_radians().sin()], 0.01);
        assert_near("turn", &pdu["turning"][1..], &[0.037, 0.135], 0.002);
        assert_near("pitch", &[ahead[2]], &[velocity[2] / 40.0], 0.002);
        assert_eq!(
            (pdu["domain"][0], pdu["appearance"][0]),
            (2.0, 0x40_0000.into())
        );
        fastest_climb_m_s = fastest_climb_m_s.max(velocity[2]);
    }
    assert!(fastest_climb_m_s > 1.0, "{fastest_climb_m_s}");
}

#[test]
fn team_is_active_only_on_foot_and_each_round_ends_where_it_fell() {
    let battle = Battle::of(SCENARIO, [-33.9, 151.2]);
    let pdus = battle.export(7);
    (battle
        .run
        .spm("export A11.spmrec --what events -o events.csv"))
    .exits(0);
    let text = battle.run.text("events.csv");
    let rows: Vec<Vec<_>> = text.lines().map(|it| it.split(',').collect()).collect();
    let number = |row: &[&str], column: usize| row[column].parse::<f64>().unwrap();
    let row_of = |kind| rows.iter().find(|it| it[1] == kind).unwrap();

    assert!(states_of(&pdus, RED_TEAM).is_empty());
    let team = states_of(&pdus, TEAM);
    let (last, on_foot) = team.split_last().unwrap();
    let mounted_and_deactivated = |pdu: &Pdu| pdu["appearance"][0] as u32 >> 22;
    assert!(on_foot.iter().all(|it| mounted_and_deactivated(it) == 0));
    assert_eq!(mounted_and_deactivated(last), 0b11);
    for (pdu, kind) in [(on_foot[0], "dismount"), (last, "mount")] {
        assert_near(kind, &pdu["time"], &[number(row_of(kind), 0) + 0.5], 0.51);
    }

    let [fires, detonations] = [2.0, 3.0].map(|kind| of_type(&pdus, kind));
    assert_eq!(fires.len(), detonations.len());
    let end_of = |fire: &Pdu| {
        let end = detonations.iter().find(|it| it["event"] == fire["event"]);
        *end.filter(|it| it["warhead"] == fire["warhead"]).unwrap()
    };
    let outcome = |fire: &&Pdu| [fire["warhead"][0], end_of(fire)["result"][0]];
    let (shells, flak): (Vec<_>, Vec<_>) = fires.iter().map(outcome).partition(|it| it[0] > 0.0);
    let expected = [[3000.0, 25.0], [2000.0, 3.0], [1000.0, 3.0], [1000.0, 6.0]];
    assert_eq!(shells, expected, "the last is in the air at the end");
    assert!(flak.contains(&[0.0, 6.0]), "{flak:?}");
    let falls = (rows.iter()).filter(|it| ["flare", "smoke_shell", "miss", "hit"].contains(&it[1]));
    for (row, pdu) in falls.zip(&detonations) {
        let found = battle.on_map(vector(pdu, "location"));
        assert_near(row[1], &found, &[number(row, 5), number(row, 6)], 0.02);
        let is_on_ground = (found[2] - 100.0).abs() < 0.1;
        assert_eq!(is_on_ground, pdu["result"] == [3.0], "{row:?} {found:?}");
    }
}

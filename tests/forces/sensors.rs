//! What crews see, how long it takes, and what they get wrong.

use spm_engine::behaviour::{Acquisition, Perception, Source};
use spm_engine::image::{Class, Side};
use spm_engine::model::EventKind;

use crate::rig::{Rig, distance_m, metres};

const EYE: &str = r#"range = "3 km", acuity = "100%""#;
const STILL_TRUCK: &str = r#"side = "red", platform = "truck", at = [0, 2000]"#;

/// An unarmed post with one sensor, which looks north, and one other platform.
fn post(sensor: &str, other: &str, setting: &str) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "12 km"
        {setting}
        platforms.post = {{ length = "2 m", width = "2 m", height = "2 m", sensor = {{ {sensor} }} }}
        unit = [
          {{ name = "post", side = "blue", platform = "post", behaviour = "travel", at = [0, 0] }},
          {{ name = "other", behaviour = "travel", {other} }},
        ]"#
    ))
}

fn belief(rig: &Rig) -> Option<Perception> {
    rig.world.perceptions(rig.id("post")).next()
}

fn belief_after_a_minute(sensor: &str, other: &str, setting: &str) -> Option<Perception> {
    let mut rig = post(sensor, other, setting);
    rig.run_s(60);
    belief(&rig)
}

#[test]
fn platform_is_detected_then_recognised_then_identified_as_it_nears() {
    let sensor = format!(r#"{EYE}, recognition = "2 km", identification = "1 km""#);
    let nearing =
        r#"side = "red", platform = "tank", speed = "10 m/s", route = [[0, 3300], [0, 300]]"#;
    let mut rig = post(&sensor, nearing, "");
    let mut steps = vec![(None, 0.0)];
    for _ in 0..330 {
        rig.run_s(1);
        let now = belief(&rig).map(|held| (held.acquisition, held.class));
        if now != steps[steps.len() - 1].0 {
            steps.push((now, metres(rig.view("other").position)[1]));
        }
    }
    let expected = [
        (Acquisition::Detected, None, 3000.0),
        (Acquisition::Recognised, Some(Class::Tank), 2000.0),
        (Acquisition::Identified, Some(Class::Tank), 1000.0),
    ];
    assert_eq!(steps.len(), 4, "{steps:?}");
    for ((held, range_m), (acquisition, class, limit_m)) in steps[1..].iter().zip(expected) {
        assert_eq!(*held, Some((acquisition, class)));
        assert!((limit_m - 300.0..limit_m).contains(range_m), "{steps:?}");
    }
}

#[test]
fn low_signature_and_standing_in_a_wood_each_delay_detection() {
    let total_wait_s = |signature: f64, cover: &str| -> usize {
        let setting = format!(
            r#"platforms.it = {{ length = "2 m", width = "2 m", height = "2 m", signature = {{ optical = {signature} }} }}
            cover = {{ kind = "{cover}", area = {{ at = [0, 2000], radius = "40 m" }} }}"#
        );
        let image = post(
            EYE,
            r#"side = "red", platform = "it", at = [0, 2000]"#,
            &setting,
        )
        .image;
        let wait_s = |seed| {
            let mut rig = Rig::new(image, seed);
            (0..600)
                .position(|_| {
                    rig.run_s(1);
                    belief(&rig).is_some()
                })
                .unwrap()
        };
        (1..=40).map(wait_s).sum()
    };
    let plain_s = total_wait_s(1.0, "open");
    assert!(total_wait_s(0.2, "open") > 3 * plain_s);
    assert!(total_wait_s(1.0, "forest") > 3 * plain_s);
}

#[test]
fn night_blinds_the_eye_but_not_a_thermal_sight_and_a_forest_blinds_both() {
    let thermal = format!(r#"{EYE}, kind = "thermal""#);
    let sees = |setting| {
        [EYE, &thermal].map(|it| belief_after_a_minute(it, STILL_TRUCK, setting).is_some())
    };
    assert_eq!(sees(""), [true, true]);
    assert_eq!(sees(r#"light = "night""#), [false, true]);
    let wood = r#"cover = { kind = "forest", area = { at = [0, 1000], radius = "150 m" } }"#;
    assert_eq!(sees(wood), [false, false]);
}

#[test]
fn nothing_is_seen_outside_the_field_of_view() {
    let narrow = format!(r#"{EYE}, field = "60 deg""#);
    let abeam = r#"side = "red", platform = "truck", at = [1500, 1500]"#;
    assert!(belief_after_a_minute(&narrow, STILL_TRUCK, "").is_some());
    assert!(belief_after_a_minute(&narrow, abeam, "").is_none());
}

#[test]
fn radar_finds_only_what_moves_and_cannot_tell_what_it_is() {
    let radar = format!(r#"{EYE}, kind = "radar""#);
    let moving = r#"side = "red", platform = "truck", route = [[0, 2000], [2000, 2000]]"#;
    assert!(belief_after_a_minute(&radar, STILL_TRUCK, "").is_none());
    let held = belief_after_a_minute(&radar, moving, r#"light = "night""#).unwrap();
    assert_eq!(
        (held.acquisition, held.class),
        (Acquisition::Detected, None)
    );
}

#[test]
fn radars_and_jammers_are_intercepted_and_placed_roughly() {
    let receiver = r#"kind = "intercept", range = "8 km", acuity = "100%""#;
    assert!(belief_after_a_minute(receiver, STILL_TRUCK, "").is_none());
    for platform in ["radar", "jammer"] {
        let other = format!(r#"side = "red", platform = "{platform}", at = [0, 5000]"#);
        let mut rig = post(receiver, &other, "");
        rig.run_s(30);
        let held = belief(&rig).unwrap();
        let error_m = distance_m(held.place.position(), rig.view("other").position);
        assert!(held.source == Source::Emission && !held.is_fresh());
        assert!((16.0..700.0).contains(&error_m), "{error_m}");
    }
}

#[test]
fn briefing_lasts_until_the_crew_sees_for_itself() {
    let briefing = r#"briefing = { to = "post", about = "other" }"#;
    let far = r#"side = "red", platform = "truck", at = [0, 5000]"#;
    let mut rig = post(EYE, far, briefing);
    rig.run_s(200);
    let held = belief(&rig).unwrap();
    assert!(held.source == Source::Briefing && held.age_s >= 199 && !held.is_fresh());
    let seen = belief_after_a_minute(EYE, STILL_TRUCK, briefing).unwrap();
    assert!(seen.source == Source::Sensor && seen.is_fresh());

    let mut misled = post(
        EYE,
        far,
        r#"briefing = { to = "post", about = "other", at = [0, 1600] }"#,
    );
    assert_eq!(
        metres(belief(&misled).unwrap().place.position()),
        [0.0, 1600.0]
    );
    misled.run_s(10);
    assert_eq!(belief(&misled), None);
}

/// A gun that makes this share of mistakes, and a truck of this side beyond identification range.
fn shots_at(side: &str, mistakes: &str, setting: &str) -> (usize, Option<Side>) {
    let mut rig = Rig::from_text(&format!(
        r#"
        terrain.size = "8 km"
        {setting}
        unit = [
          {{ name = "post", side = "blue", platform = "gun", behaviour = "hold", at = [0, 0] }},
          {{ name = "other", side = "{side}", platform = "truck", behaviour = "travel", at = [0, 2000] }},
        ]
        [platforms.gun]
        length = "2 m"
        width = "2 m"
        height = "2 m"
        sensor = {{ {EYE}, mistakes = "{mistakes}" }}
        weapon = {{ range = "3 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 1, soft.mobility = "100%", light.mobility = "100%" }}
        "#
    ));
    rig.run_s(60);
    (
        rig.count(EventKind::Hit, "post"),
        belief(&rig).map(|held| held.side),
    )
}

#[test]
fn mistaken_crew_fires_on_civilians_and_friends_and_spares_an_enemy() {
    assert_eq!(shots_at("red", "0%", ""), (1, Some(Side::Red)));
    assert_eq!(shots_at("neutral", "0%", ""), (0, Some(Side::Neutral)));
    assert_eq!(shots_at("blue", "0%", ""), (0, None));
    assert_eq!(shots_at("red", "100%", ""), (0, Some(Side::Neutral)));
    assert_eq!(shots_at("neutral", "100%", ""), (1, Some(Side::Red)));
    assert_eq!(shots_at("blue", "100%", "").0, 1);
}

#[test]
fn friends_on_one_named_net_are_never_mistaken() {
    let net = r#"net.members = ["post", "other"]"#;
    assert_eq!(shots_at("blue", "100%", net), (0, None));
}

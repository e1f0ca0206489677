//! A platform's conditions and targets, each seen through what it sets off.

use spm_engine::model::EventKind;

use crate::library::field;

/// When a tank that drives north from the origin at 10 m/s, through a yard and then a wood, first
/// finds that `condition` holds. An enemy stands to its right, and a friend calls out after 30 s.
fn first_holds_s(condition: &str, enemy: &str) -> Option<u32> {
    let tables = format!(
        "[areas]
        yard = {{ at = [0, 600], radius = '100 m' }}
        camp = {{ at = [900, 900], radius = '100 m' }}
        [[cover]]
        kind = 'forest'
        area.corners = [[-100, 1200], [100, 1200], [100, 1400], [-100, 1400]]
        [[behaviours.probe.option]]
        when = {{ is_leader = true, {condition} }}
        do.signal = 'now'
        [[behaviours.probe.option]]
        do = {{ follow_route = '100%', engage = '800 m', mark = 'here' }}
        [behaviours.shout]
        option = {{ when.after = '30 s', do = {{ signal = 'go', report = '5 s' }} }}"
    );
    let own =
        "platform = 'tank'; behaviour = 'probe'; speed = '36 km/h'; route = [[0, 0], [0, 2000]]";
    let friend = "platform = 'scout-car'; behaviour = 'shout'; at = [-500, 0]";
    let enemy = format!("behaviour = 'hold'; at = [900, 900]; {enemy}");
    let mut rig = field(
        &tables,
        &[
            ("B", "blue", own),
            ("F", "blue", friend),
            ("R", "red", &enemy),
        ],
    );
    (1..=240).find(|_| {
        rig.run_s(1);
        rig.count(EventKind::Signal, "B") > 0
    })
}

#[test]
fn conditions_about_places_hold_when_the_platform_gets_there() {
    let cases = [
        ("in_area = 'yard'", 50),
        ("in_area = { of = 'here', area = 'yard' }", 50),
        ("within = { of = [0, 1000], range = '200 m' }", 80),
        ("within = { of = 'yard', range = '300 m' }", 30),
        ("within = { of = 'objective', range = '1.3 km' }", 70),
        ("within = { of = 'R', range = '950 m' }", 60),
        ("within = { of = 'threat', range = '950 m' }", 60),
        ("threat_within = '950 m'", 60),
        ("in_cover = true", 120),
        ("after = '100 s'", 97),
        ("heard = 'go'", 30),
        ("reported = '5 s'", 30),
    ];
    for (condition, due_s) in cases {
        let at_s = first_holds_s(condition, "platform = 'post'");
        // Moving off and sending the signal take a few seconds.
        assert!(
            at_s.is_some_and(|it| (due_s..due_s + 15).contains(&it)),
            "{condition}: {at_s:?}"
        );
    }
}

#[test]
fn conditions_hold_only_where_they_should() {
    let (post, sentry) = ("platform = 'post'", "platform = 'sentry'");
    let gun = "platform = 'anti-tank-gun'; count = 4; formation = 'line'";
    let cases = [
        ("under_fire = '5 s'", sentry, true),
        ("under_fire = '5 s'", post, false),
        ("hit = '5 s'", sentry, true),
        ("hit = '5 s'", post, false),
        ("threats = 2", gun, true),
        ("threats = 2", post, false),
        ("damaged = true", sentry, false),
        ("threat_in_area = 'camp'", post, true),
        ("threat_in_area = 'yard'", post, false),
        ("threat_near = { of = 'camp', range = '50 m' }", post, true),
        ("threat_near = { of = 'yard', range = '50 m' }", post, false),
        ("line_of_sight = 'R'", post, true),
        ("line_of_sight = [0, 3000], in_area = 'yard'", post, false),
        ("within = { of = 'mark', range = '50 m' }", post, true),
        (
            "within = { of = 'mark', range = '50 m' }, after = '30 s'",
            post,
            false,
        ),
        ("heard = 'stop'", post, false),
    ];
    for (condition, enemy, holds) in cases {
        assert_eq!(
            first_holds_s(condition, enemy).is_some(),
            holds,
            "{condition}, {enemy}"
        );
    }
}

#[test]
fn gunner_stops_when_ammunition_is_low() {
    let thrifty =
        "[behaviours.thrifty]\noption = { unless.ammunition_below = '99%', do.engage = '3 km' }";
    let own = "platform = 'sentry'; behaviour = 'thrifty'; at = [0, 0]";
    let enemy = "platform = 'post'; behaviour = 'hold'; at = [0, 500]";
    let mut rig = field(thrifty, &[("B", "blue", own), ("R", "red", enemy)]);
    rig.run_s(200);
    // Five of its 500 rounds are just 1 %, to within the rounding of a share.
    assert!((5..=6).contains(&rig.count(EventKind::Fire, "B")));
}

#[test]
fn damaged_platform_does_what_its_behaviour_says_for_that() {
    let tables = "[behaviours.cry]\noption = { when.damaged = true, do.signal = 'help' }
        [platforms.spiker]
        length = '3 m'\nwidth = '3 m'\nheight = '3 m'\nsensor = { range = '3 km', acuity = '100%' }
        weapon = { range = '3 km', dispersion = '0.1 mrad', aim_error = '0.1 mrad', reload = '4 s', rounds = 9, soft.mobility = '100%' }";
    let own = "platform = 'truck'; behaviour = 'cry'; at = [0, 0]";
    let enemy = "platform = 'spiker'; behaviour = 'hold'; at = [0, 500]";
    let mut rig = field(tables, &[("B", "blue", own), ("R", "red", enemy)]);
    rig.await_s(60, |rig| !rig.view("B").damage.can_move());
    assert_eq!(rig.count(EventKind::Signal, "B"), 0);
    rig.await_s(10, |rig| rig.count(EventKind::Signal, "B") > 0);
}

#[test]
fn members_keep_station_on_a_leader_who_leaves_the_route() {
    let tables = "[behaviours.roam]
        option = [{ when.is_leader = true, do.go_to = [800, 0] }, { do.keep_station = 'ordered' }]";
    let own = "platform = 'tank'; count = 2; behaviour = 'roam'; at = [0, 0]";
    let mut rig = field(tables, &[("B", "blue", own)]);
    rig.run_s(240);
    assert!(rig.is_near("B-1", [800.0, 0.0], 30.0) && rig.is_near("B-2", [750.0, 0.0], 40.0));
}

#[test]
fn rules_of_engagement_in_the_orders_hold_a_gunner_back() {
    let cases = [
        ("free", "post", true),
        ("return", "post", false),
        ("return", "sentry", true),
        ("hold", "sentry", false),
    ];
    for (rules, enemy, fires) in cases {
        let own =
            format!("platform = 'sentry'; behaviour = 'hold'; rules = '{rules}'; at = [0, 0]");
        let enemy = format!("platform = '{enemy}'; behaviour = 'hold'; at = [0, 500]");
        let mut rig = field("", &[("B", "blue", &own), ("R", "red", &enemy)]);
        rig.run_s(60);
        assert_eq!(rig.count(EventKind::Fire, "B") > 0, fires, "{rules}");
    }
}

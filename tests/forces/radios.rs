//! Simulated radios and jammers, and the smoke and indirect fire that crews ask for.

use spm::crew::Gunner;
use spm_engine::behaviour::Source;
use spm_engine::math::Speed;
use spm_engine::model::EventKind::{CallForFire, Fire, Hit, Kill, Report, Smoke, Unanswered};
use spm_engine::model::StationId;

use crate::rig::Rig;

const RIDGE: &str = r#"terrain.hill = { at = [0, -500], radius = "150 m", height = "40 m" }"#;

/// A scout watches north, 1 km ahead of its short-sighted unit, which withdraws from any threat
/// that it knows of. An enemy drives down on them. `more` adds units.
fn picket(setting: &str, more: &str) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "12 km"
        {setting}
        unit = [
          {{ name = "P", side = "blue", platform = ["scout", "main"], spacing = "1 km", behaviour = "picket", at = [0, 0] }},
          {{ name = "enemy", side = "red", platform = "truck", behaviour = "travel", speed = "10 m/s", route = [[500, 2200], [500, -1500]] }},
          {more}
        ]
        behaviours.picket.option = [
          {{ when.is_leader = true, do.report = "5 s" }},
          {{ when.threat_within = "5 km", do.withdraw = "5 km" }},
        ]
        behaviours.quiet.option = [{{ do.jammer = false }}]
        [platforms.scout]
        length = "5 m"
        width = "2 m"
        height = "2 m"
        sensor = {{ range = "2 km", acuity = "100%" }}
        radio = {{ range = "3 km", delay = "4 s" }}
        [platforms.main]
        length = "5 m"
        width = "2 m"
        height = "2 m"
        sensor = {{ range = "800 m", acuity = "100%" }}
        mover = {{ top_speed = "5 m/s", acceleration = "1 m/s2", turn_rate = "30 deg/s" }}
        "#
    ))
}

/// When the main body moves off, and how it knew.
fn reaction(mut rig: Rig) -> (u32, Source) {
    while rig.view("P-2").speed == Speed::ZERO && !rig.world.has_ended() {
        rig.run_s(1);
    }
    let known = rig.world.perceptions(rig.id("P-2")).next().unwrap();
    (rig.world.tick().0 / 10, known.source)
}

fn jammer(side: &str, behaviour: &str) -> String {
    format!(
        r#"{{ name = "J", side = "{side}", platform = "jammer", behaviour = "{behaviour}", at = [-3000, 0] }}"#
    )
}

#[test]
fn jamming_or_masking_a_scouts_radio_delays_its_units_reaction() {
    let (warned_s, source) = reaction(picket("", ""));
    assert!(warned_s < 60 && source == Source::Report, "{warned_s}");
    for mut rig in [picket("", &jammer("red", "travel")), picket(RIDGE, "")] {
        rig.run_s(60);
        assert!(rig.count(Report, "P-1") > 0);
        assert_eq!(rig.count(Unanswered, "P-1"), rig.count(Report, "P-1"));
        let (surprised_s, source) = reaction(rig);
        println!("warned: {warned_s} s; not warned: {surprised_s} s");
        assert!(surprised_s > warned_s + 180 && source == Source::Sensor);
    }
}

#[test]
fn jammer_that_is_friendly_or_switched_off_delays_nothing() {
    let warned = reaction(picket("", ""));
    assert_eq!(reaction(picket("", &jammer("blue", "travel"))), warned);
    assert_eq!(reaction(picket("", &jammer("red", "quiet"))), warned);
}

#[test]
fn report_takes_its_delay_and_reaches_only_the_senders_net_within_range() {
    let listener = |name: &str, north_m: i32| {
        format!(
            r#"{{ name = "{name}", side = "blue", platform = "main", behaviour = "travel", at = [-900, {north_m}] }},"#
        )
    };
    let more = listener("near", 0) + &listener("far", -3500) + &listener("stranger", 100);
    let mut rig = picket(r#"net.members = ["P", "near", "far"]"#, &more);
    while rig.count(Report, "P-1") == 0 {
        rig.step(&[]);
    }
    let [seen, sent] = [
        rig.events
            .iter()
            .find(|it| it.source == Some(rig.id("P-1"))),
        rig.events.last(),
    ];
    assert!((30..=50).contains(&sent.unwrap().tick.since(seen.unwrap().tick)));
    let knows = |name| rig.world.perceptions(rig.id(name)).count();
    assert_eq!(["near", "far", "stranger"].map(knows), [1, 0, 0]);
}

#[test]
fn order_word_starts_a_unit_on_the_net_and_no_other() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        net.members = ["HQ", "A"]
        behaviours.command.option = [{ when.after = "20 s", do.signal = "go" }]
        behaviours.obey.option = [{ when.heard = "go", do.follow_route = "100%" }]
        unit = [
          { name = "HQ", side = "blue", platform = "truck", behaviour = "command", at = [0, 0] },
          { name = "A", side = "blue", platform = "truck", behaviour = "obey", route = [[500, 0], [500, 900]] },
          { name = "B", side = "blue", platform = "truck", behaviour = "obey", route = [[-500, 0], [-500, 900]] },
        ]"#,
    );
    let moving = |rig: &Rig| ["A", "B"].map(|name| rig.view(name).speed > Speed::ZERO);
    rig.run_s(21);
    assert_eq!(moving(&rig), [false, false]);
    rig.run_s(9);
    assert_eq!(moving(&rig), [true, false]);
}

/// An observer calls once for fire on a truck, beside which a civilian car is parked.
fn fire_mission(gun_north_m: i32) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "16 km"
        briefing = {{ to = "OP", about = "target" }}
        behaviours.observe.option = [{{ do.call_for_fire = "threat", do.wait = "9m" }}]
        unit = [
          {{ name = "OP", side = "blue", platform = "truck", behaviour = "observe", at = [0, 0] }},
          {{ name = "guns", side = "blue", platform = "sure-mortar", count = 2, behaviour = "travel", at = [0, {gun_north_m}] }},
          {{ name = "target", side = "red", platform = "truck", behaviour = "travel", at = [0, 2000] }},
          {{ name = "car", side = "neutral", platform = "civilian-car", behaviour = "travel", at = [15, 2000] }},
          {{ name = "clear", side = "red", platform = "truck", behaviour = "travel", at = [90, 2000] }},
        ]
        [platforms.sure-mortar]
        length = "2 m"
        width = "2 m"
        height = "2 m"
        weapon = {{ range = "4 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 9, speed = "150 m/s", indirect = {{ radius = "60 m", salvo = 3, response = "20 s" }}, soft.catastrophic = "100%" }}
        "#
    ))
}

#[test]
fn guns_answer_a_call_with_a_salvo_that_spares_nobody_near() {
    let mut rig = fire_mission(-1000);
    rig.run_s(120);
    let first = |kind| rig.events.iter().find(|it| it.kind == kind).unwrap().tick;
    assert!((190..=210).contains(&first(Fire).since(first(CallForFire))));
    assert!((195..=210).contains(&first(Hit).since(first(Fire))));
    assert_eq!(["guns-1", "guns-2"].map(|gun| rig.count(Fire, gun)), [3, 3]);
    assert_eq!(rig.world.rounds(rig.id("guns-1"), 0), 6);
    let destroyed = ["target", "car", "clear"].map(|name| rig.view(name).is_destroyed());
    assert_eq!(destroyed, [true, true, false]);
    assert_eq!(rig.count(Kill, "guns-1") + rig.count(Kill, "guns-2"), 2);
}

#[test]
fn call_beyond_the_guns_range_is_unanswered() {
    let mut rig = fire_mission(-2500);
    rig.run_s(120);
    assert_eq!(
        (rig.count(Unanswered, "OP"), rig.count(Fire, "guns-1")),
        (1, 0)
    );
}

/// A live vehicle and a gun, both with this kind of sight, face a target 1 km north of them.
fn screened(kind: &str, target: &str, setting: &str) -> Rig {
    Rig::from_text(&format!(
        r#"
        terrain.size = "8 km"
        {setting}
        live = {{ names = "A11", platform = "gun", at = [0, 0] }}
        behaviours.hide.option = [{{ do.smoke = true, do.wait = "9m" }}]
        unit = [
          {{ name = "gun", side = "blue", platform = "gun", behaviour = "hold", at = [20, 0] }},
          {{ name = "T", at = [0, 1000], heading = "180 deg", {target} }},
        ]
        platforms.plain = {{ length = "5 m", width = "3 m", height = "2 m", smoke.duration = "60 s" }}
        platforms.hot = {{ length = "5 m", width = "3 m", height = "2 m", smoke = {{ duration = "60 s", multispectral = true }} }}
        [platforms.gun]
        length = "2 m"
        width = "2 m"
        height = "2 m"
        sensor = {{ kind = "{kind}", range = "3 km", acuity = "100%" }}
        weapon = {{ range = "3 km", dispersion = "0 mrad", aim_error = "0 mrad", reload = "5 s", rounds = 99, soft.mobility = "1%" }}
        "#
    ))
}

/// Whether the computer-generated gunner, and a scripted one in the live vehicle, fire in this time.
fn who_fires(rig: &mut Rig, seconds: u32) -> [bool; 2] {
    let (mut gunner, mut has_fired) = (Gunner::new(1.0, 1), false);
    rig.events.clear();
    for _ in 0..seconds * 10 {
        rig.step(&[]);
        has_fired |= gunner
            .step(Some(&rig.world), StationId(0), [0.0; 2], 0.0)
            .1
            .is_some();
    }
    [rig.count(Fire, "gun") > 0, has_fired]
}

#[test]
fn smoke_stops_gunners_until_it_clears_unless_their_sights_see_through_it() {
    let cases = [
        ("optical", "plain", false),
        ("thermal", "plain", true),
        ("thermal", "hot", false),
    ];
    for (kind, platform, sees) in cases {
        let target = format!(r#"side = "red", platform = "{platform}", behaviour = "hide""#);
        let mut rig = screened(kind, &target, "");
        rig.run_s(2);
        assert_eq!(
            (rig.count(Smoke, "T"), rig.world.smoke_screens().count()),
            (1, 1)
        );
        assert_eq!(who_fires(&mut rig, 55), [sees; 2], "{kind}, {platform}");
        assert_eq!(who_fires(&mut rig, 50), [true; 2]);
    }
}

#[test]
fn screens_that_find_no_room_push_others_out_and_are_counted() {
    let mut rig = Rig::from_text(
        r#"
        terrain.size = "8 km"
        behaviours.hide.option = [{ do.smoke = true, do.wait = "9m" }]
        unit = { name = "T", side = "red", platform = "tank", count = 20, behaviour = "hide", at = [0, 0] }"#,
    );
    rig.run_s(3);
    assert_eq!(
        (rig.world.smoke_screens().count(), rig.world.screens_lost()),
        (13, 7)
    );
}

#[test]
fn gunners_fire_neither_through_a_forest_nor_in_the_dark_nor_at_civilians() {
    let fires = |side: &str, setting: &str| {
        let target = format!(r#"side = "{side}", platform = "plain", behaviour = "travel""#);
        who_fires(&mut screened("optical", &target, setting), 90)
    };
    let wood = r#"cover = { kind = "forest", area = { at = [0, 500], radius = "150 m" } }"#;
    assert_eq!(fires("red", ""), [true; 2]);
    assert_eq!(fires("red", wood), [false; 2]);
    assert_eq!(fires("red", r#"light = "night""#), [false; 2]);
    assert_eq!(fires("neutral", ""), [false; 2]);
}

#[test]
fn rules_of_engagement_decide_what_may_be_fired_at() {
    let fires = |rules: &str, north_m: u32, enemy: &str| {
        let mut rig = Rig::from_text(&format!(
            r#"
            terrain.size = "8 km"
            unit = [
              {{ name = "B", side = "blue", platform = "tank", behaviour = "hold", rules = "{rules}", at = [0, 0] }},
              {{ name = "R", side = "red", platform = "ifv", behaviour = "{enemy}", at = [0, {north_m}], heading = "180 deg" }},
            ]"#
        ));
        rig.run_s(60);
        rig.count(Fire, "B") > 0
    };
    let cases = [(1900, "hold"), (1000, "travel"), (1900, "travel")];
    let outcome = |rules| cases.map(|(north_m, enemy)| fires(rules, north_m, enemy));
    assert_eq!(outcome("hold"), [false, false, false]);
    assert_eq!(outcome("return"), [true, false, false]);
    assert_eq!(outcome("tight"), [true, true, false]);
    assert_eq!(outcome("free"), [true, true, true]);
}

#[test]
fn mistakes_in_nets_briefings_and_systems_are_all_named() {
    let text = r#"
        terrain.size = "8 km"
        light = "nite"
        net.members = ["A", "R", "Q"]
        briefing = { to = "A", about = "R" }
        minefield = { area = "belt" }
        platforms.odd = { length = "2 m", width = "2 m", height = "2 m", sensor = { range = "1 km", recognition = "2 km", acuity = "9%" } }
        unit = [
          { name = "A", side = "blue", platform = "odd", behaviour = "hold", at = [0, 0] },
          { name = "R", side = "red", platform = "truck", count = 5, behaviour = "hold", at = [0, 900] },
        ]"#;
    let error = spm_compiler::from_text("test", text, &Default::default()).unwrap_err();
    let causes: Vec<_> = error.related().unwrap().map(|it| it.to_string()).collect();
    let expected = [
        "unknown light `nite`",
        "all of one side",
        "unknown unit or live vehicle `Q`",
        "keeps 4 platforms in mind",
        "unknown area `belt`",
        "what a mine does",
        "2 km is not within 0 to 1000 m",
    ];
    for part in expected {
        assert!(
            causes.iter().any(|it| it.contains(part)),
            "{part}: {causes:?}"
        );
    }
}

#[test]
fn scout_whose_reports_go_unanswered_can_act_on_that() {
    let distance_driven = |more: &str| {
        let mut rig = Rig::from_text(&format!(
            r#"
            terrain.size = "12 km"
            unit = [
              {{ name = "S", side = "blue", platform = "scout-car", behaviour = "lookout", at = [0, 0] }},
              {{ name = "HQ", side = "blue", platform = "truck", behaviour = "travel", at = [0, -3000] }},
              {{ name = "enemy", side = "red", platform = "truck", behaviour = "travel", at = [0, 700] }},
              {more}
            ]
            behaviours.lookout.option = [
              {{ when.unanswered = true, do.withdraw = "2 km" }},
              {{ do.report = "5 s" }},
            ]
            "#
        ));
        rig.run_s(90);
        rig.view("S").position.length().to_int()
    };
    assert_eq!(distance_driven(""), 0);
    assert!(distance_driven(&jammer("red", "travel")) > 50);
}

#[test]
fn radar_that_its_behaviour_switches_off_finds_nothing() {
    let perceived = |is_on: bool| {
        let mut rig = Rig::from_text(&format!(
            r#"
            terrain.size = "12 km"
            unit = [
              {{ name = "R", side = "blue", platform = "radar", behaviour = "operate", at = [0, 0] }},
              {{ name = "enemy", side = "red", platform = "truck", behaviour = "travel", route = [[0, 5000], [2000, 5000]] }},
            ]
            behaviours.operate.option = [{{ do.active_sensors = {is_on} }}]
            "#
        ));
        rig.run_s(120);
        rig.world.perceptions(rig.id("R")).count()
    };
    assert_eq!([true, false].map(perceived), [1, 0]);
}

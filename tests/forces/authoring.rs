//! Writing behaviours: parameters, extension, and what is said about mistakes.

use miette::NarratableReportHandler;
use spm_compiler::{Kind, Overrides};

use crate::library::field;
use crate::rig::open;

fn scenario(behaviour: &str, rest: &str) -> miette::Result<spm_compiler::Compiled> {
    let text = format!(
        "terrain.size = '8 km'
        [[unit]]\nname = 'B'\nside = 'blue'\nplatform = 'tank'\nat = [0, 0]\nbehaviour = '{behaviour}'\n{rest}"
    );
    spm_compiler::from_text("own", &text, &Overrides::default())
}

#[test]
fn argument_beats_the_extending_default_which_beats_the_inherited_one() {
    let slow = "[behaviours.slow]\nextends = 'move-in-formation'\nparameters.pace = '50%'";
    let unit = |east: i32, keys: &str| {
        format!(
            "platform = 'tank'; speed = '36 km/h'; route = [[{east}, 0], [{east}, 3000]]; {keys}"
        )
    };
    let plain = unit(0, "behaviour = 'move-in-formation'");
    let extended = unit(500, "behaviour = 'slow'");
    let given = unit(1000, "behaviour = 'slow'; with.pace = '20%'");
    let units = [
        ("A", "blue", &*plain),
        ("B", "blue", &*extended),
        ("C", "blue", &*given),
    ];
    let mut rig = field(slow, &units);
    rig.run_s(30);
    assert_eq!(
        ["A", "B", "C"].map(|it| rig.speed_m_s(it).round()),
        [10.0, 5.0, 2.0]
    );
}

#[test]
fn each_mistake_in_a_behaviour_is_named_with_its_line() {
    let own = |keys: &str| format!("[behaviours.x]\n{keys}");
    let cases = [
        (
            own("extends = 'y'\n[behaviours.y]\nextends = 'x'"),
            "extend itself: x -> y -> x",
        ),
        (own("extends = 'patrl'"), "`patrol`?"),
        (
            "with.hlt = '5 s'\n".to_owned() + &own("extends = 'patrol'"),
            "`halt`?",
        ),
        (
            "with.halt = '5 km'\n".to_owned() + &own("extends = 'patrol'"),
            "expected a time",
        ),
        (
            own("parameters.range = '1 km'\noption.do.engage = '$rnge'"),
            "`range`?",
        ),
        (own("extends = 'patrol'\noption.before = 'mov'"), "`move`?"),
        (
            own("option = [{ name = 'a' }, { name = 'a' }]"),
            "already an option",
        ),
        (
            own("option = { name = 'a', next.to = 'a' }"),
            "only the options of a `state-machine`",
        ),
        (
            own("reasoner = 'state-machine'\noption = { name = 'wait', next.to = 'wiat' }"),
            "`wait`?",
        ),
        (
            own("option = { when.is.alrm = 1, do.set.alarm = 1 }"),
            "`alarm`?",
        ),
        (
            own("option.do.set = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1 }"),
            "at most 6 entries",
        ),
        (
            own("option.do.wait = '9s..5s'"),
            "smaller value comes first",
        ),
        (own("option.weight = '3..x'"), "\"3..5\""),
        (own("option.do.go_to = 'leeder'"), "`leader`?"),
        (own("option.when.in_area = 'nowhere'"), "unknown area"),
        (own("option.when.under_fier = '5 s'"), "`under_fire`?"),
        (own("option.do.run.extends = 'x'"), "at most 16 reasoners"),
        (
            "objective = [0, 9000]\n".to_owned() + &own("extends = 'hold'"),
            "off the map",
        ),
    ];
    for (text, cause) in cases {
        let (mut report, error) = (String::new(), scenario("x", &text).map(drop).unwrap_err());
        let handler = NarratableReportHandler::new();
        handler.render_report(&mut report, error.as_ref()).unwrap();
        assert!(
            report.contains(cause) && report.contains("own.toml starting at line"),
            "{report}"
        );
    }
}

#[test]
fn every_behaviour_of_the_library_needs_no_arguments_and_little_memory() {
    let all = spm_compiler::catalogue().unwrap();
    for entry in all.iter().filter(|it| it.kind == Kind::Behaviour) {
        let image = open(scenario(entry.name, "").unwrap().bytes);
        assert!(image.behaviours().cells_needed() <= 5, "{}", entry.name);
    }
}

#[test]
fn examples_on_the_page_about_behaviours_compile() {
    let blocks = include_str!("../../docs/behaviours.md")
        .split("```toml")
        .skip(1);
    let text = String::from_iter(blocks.filter_map(|block| block.split("```").next()));
    assert!(open(scenario("hold", &text).unwrap().bytes).units().len() > 2);
}

//! A program's own conditions and actions: what they are told, what they can do, and what is refused.

use spm_base::owned::OwnedImage;
use spm_engine::extension::{Argument, Doing, Extension, Knowledge, Parameter, Word};
use spm_engine::{EntityId, EventKind, Failure, Image, ImageError, Meters, Shell, Vec2, World};

use crate::rig::{Rig, refusal};

const DECLARED: &str = r#"
    duration = "5m"
    terrain.size = "8 km"
    extensions.clock = { version = 1, state = "1 B", conditions.thought = { least = "count" } }
    [extensions.test]
    version = 2
    state = "16 B"
    actions.deed = { number = "count" }
    actions.note = { at = "target", far = "length", long = "time", much = "percent" }
    actions.look = {}
"#;

/// It comes first, so that the other's state does not start at a platform's first byte.
const CLOCK: Extension = Extension::new("clock", 1, CLOCK_WORDS).with_state(1, |_, state| {
    state[0] = state[0].saturating_add(1);
});
const CLOCK_WORDS: &[Word] = &[Word::condition(
    "thought",
    &[Parameter::Count("least")],
    |_, arguments, state| matches!(arguments, &[Argument::Number(it)] if it <= u16::from(state[0])),
)];

const TEST: Extension = Extension::new("test", 2, WORDS).with_state(16, |_, _| {});
const WORDS: &[Word] = &[
    Word::action("deed", &[Parameter::Count("number")], deed),
    Word::action("note", NOTED, note),
    Word::action("look", &[], look),
];
/// In another order than the scenario's.
const NOTED: &[Parameter] = &[
    Parameter::Percent("much"),
    Parameter::Time("long"),
    Parameter::Length("far"),
    Parameter::Target("at"),
];

const FAR: Vec2 = Vec2::new(Meters::MAX, Meters::from_bits(i32::MIN));
/// The second unit's only platform.
const OTHER: EntityId = EntityId(1);

fn deed(_: &Knowledge<'_>, arguments: &[Argument], _: &mut [u8], _: bool) -> Doing {
    let north = |metres| Vec2::new(Meters::ZERO, Meters::from_int(metres));
    match arguments {
        [Argument::Number(0)] => Doing::Engage(OTHER),
        [Argument::Number(1)] => Doing::Engage(EntityId(u16::MAX)),
        [Argument::Number(2)] => Doing::GoTo(FAR, u16::MAX),
        [Argument::Number(3)] => Doing::GoTo(north(160), 100),
        [Argument::Number(4)] => Doing::Withdraw(north(100), Meters::MAX),
        [Argument::Number(5)] => Doing::Watch(FAR),
        [Argument::Number(6)] => Doing::CallForFire(FAR, Shell::Smoke),
        [Argument::Number(7)] => Doing::Smoke,
        [Argument::Number(8)] => Doing::Wait,
        [Argument::Number(9)] => Doing::Done,
        _ => Doing::Fail(Failure::Blocked),
    }
}

/// Keeps its arguments in tens, and counts its option's starts.
fn note(_: &Knowledge<'_>, arguments: &[Argument], state: &mut [u8], starts: bool) -> Doing {
    for (byte, argument) in state.iter_mut().zip(arguments) {
        *byte = match *argument {
            Argument::Number(number) => (number / 10) as u8,
            Argument::Place(Some(at)) => (at.north.to_int() / 10) as u8,
            _ => u8::MAX,
        };
    }
    state[4] += u8::from(starts);
    Doing::Wait
}

fn look(crew: &Knowledge<'_>, _: &[Argument], state: &mut [u8], _: bool) -> Doing {
    let seen = crew.perceptions().find(|it| it.is_in_view);
    state[..6].copy_from_slice(&[
        crew.perceptions().count() as u8,
        seen.map_or(0, |it| (it.position.north.to_int() / 16) as u8),
        crew.ammunition_percent,
        crew.would_see(crew.position, crew.position).into(),
        crew.now_s as u8,
        crew.would_see(FAR, -FAR).into(),
    ]);
    state[8..12].copy_from_slice(&crew.random(7).to_le_bytes());
    Doing::Wait
}

fn compile(text: &str) -> Vec<u8> {
    let compiled = spm_compiler::from_text("test", text, &Default::default());
    compiled.unwrap().bytes
}

/// A blue tank `T` with these options and orders, and an unarmed `O` of these keys.
fn scenario(options: &str, orders: &str, other: &str) -> String {
    format!(
        r#"behaviours.own.option = [{options}]
        unit = [
            {{ name = "T", side = "blue", platform = "tank", behaviour = "own", at = [0, 0]{orders} }},
            {{ name = "O", platform = "truck", behaviour = "hold", {other} }},
        ]
        {DECLARED}"#
    )
}

const UNSEEN: &str = r#"side = "red", at = [3900, -3900]"#;
const AHEAD: &str = r#"side = "red", at = [0, 800]"#;

fn rig(text: &str, seed: u32) -> Rig {
    let owned = OwnedImage::open_with(compile(text), &[TEST, CLOCK]).unwrap();
    Rig::new(Box::leak(Box::new(owned)).get(), seed)
}

fn played(options: &str, orders: &str, other: &str) -> Rig {
    let mut rig = rig(&scenario(options, orders, other), 1);
    rig.run_s(40);
    rig
}

fn doing(number: u8, orders: &str, other: &str) -> Rig {
    played(&format!("{{ do.deed = {number} }}"), orders, other)
}

/// That of `test`.
fn state(rig: &Rig) -> &[u8] {
    &rig.world.extension_state(rig.id("T"))[1..]
}

fn failures(rig: &Rig) -> Vec<Failure> {
    let failed = rig.of_kind(EventKind::Failed).into_iter();
    failed.filter_map(|it| it.why).collect()
}

#[test]
fn arguments_come_in_the_codes_order_and_ranges_are_drawn() {
    let note = |at: &str| {
        let given = format!(r#"far = "1 km", long = "2m", much = "300%..500%", at = {at}"#);
        state(&played(
            &format!("{{ do.note = {{ {given} }} }}"),
            "",
            UNSEEN,
        ))[..5]
            .to_vec()
    };
    let noted = note("[0, 700]");
    assert!((30..=50).contains(&noted[0]), "{noted:?}");
    assert_eq!(noted[1..], [12, 100, 70, 1]);
    // It is in the battle, but the crew does not know where.
    assert_eq!(note("\"O\"")[3], u8::MAX);
}

#[test]
fn extension_is_told_what_the_crew_perceives_and_no_more() {
    let look = |other| state(&played("{ do.look = true }", "", other))[..5].to_vec();
    assert_eq!(look(AHEAD), [1, 50, 100, 1, 39]);
    assert_eq!(look(UNSEEN), [0, 0, 100, 1, 39]);
    let word = |seed| {
        let mut rig = rig(&scenario("{ do.look = true }", "", UNSEEN), seed);
        rig.run_s(2);
        state(&rig)[8..12].to_vec()
    };
    assert!(word(1) == word(1) && word(1) != word(2));
}

#[test]
fn engaging_is_held_to_perceptions_sides_and_rules() {
    let outcome = |number, orders, other| {
        let rig = doing(number, orders, other);
        (rig.count(EventKind::Fire, "T") > 0, failures(&rig))
    };
    let unknown = vec![Failure::UnknownTarget];
    assert!(outcome(0, "", AHEAD).0);
    assert!(!outcome(0, r#", rules = "hold""#, AHEAD).0);
    assert_eq!(outcome(0, "", UNSEEN), (false, unknown.clone()));
    assert_eq!(outcome(1, "", AHEAD), (false, unknown));
    assert!(!outcome(0, "", r#"side = "blue", at = [0, 300]"#).0);
}

#[test]
fn wild_places_and_paces_are_bounded() {
    let top = r#"{ do.go_to = { to = [4000, -4000], pace = "1000%" } }"#;
    let [wild, built_in] = [doing(2, "", AHEAD), played(top, "", AHEAD)].map(|it| it.place_m("T"));
    assert!(wild == built_in && wild[0] > 100.0, "{wild:?} {built_in:?}");
    assert!(doing(4, "", UNSEEN).place_m("T")[1] < -100.0);
    let turret = doing(5, "", UNSEEN).world.pose(EntityId(0)).unwrap().turret;
    assert_eq!(turret.to_millidegrees() / 1000, 135);
    let called = doing(6, "", UNSEEN);
    let calls = [EventKind::CallForFire, EventKind::Unanswered].map(|it| called.count(it, "T"));
    assert!(calls != [0, 0]);
}

#[test]
fn action_gives_its_option_the_status_of_what_it_does() {
    let smokes_after = |number: u8| {
        let text = scenario(
            &format!("{{ do.deed = {number} }}, {{ do.deed = 7 }}"),
            "",
            UNSEEN,
        );
        let mut rig = rig(
            &format!("behaviours.own.reasoner = \"sequence\"\n{text}"),
            1,
        );
        rig.run_s(90);
        (rig.count(EventKind::Smoke, "T") > 0, rig)
    };
    assert!(smokes_after(9).0 && !smokes_after(8).0);
    let (has_smoked, arrived) = smokes_after(3);
    assert!(has_smoked && (arrived.place_m("T")[1] - 160.0).abs() < 20.0);
    let (has_smoked, failed) = smokes_after(99);
    assert!(!has_smoked && failures(&failed) == [Failure::Blocked]);
}

#[test]
fn state_is_in_the_snapshot_the_digest_and_copies_and_decides_the_future() {
    let text = scenario("{ when.thought = 30, do.deed = 3 }", "", UNSEEN);
    let [mut first, mut restored, mut copy, mut altered] = [(); 4].map(|()| rig(&text, 1));
    first.run_s(20);
    let mut snapshot = first.snapshot();
    restored.world.restore(&snapshot).unwrap();
    copy.world.copy_from(&first.world);
    let own = first.world.extension_state(EntityId(0));
    assert_eq!(own[0], 20);
    let both = [own, own].concat();
    let at = snapshot.windows(both.len()).position(|it| it == both);
    snapshot[at.unwrap()] = 0;
    altered.world.restore(&snapshot).unwrap();
    assert_ne!(altered.world.digest(), first.world.digest());
    let fields = spm_recording::replay::diff::differing([&first.world, &altered.world]).unwrap();
    assert_eq!(
        Vec::from_iter(fields.iter().map(|it| (it.entity.as_deref(), &*it.field))),
        [(Some("T"), "extension.clock[0]")]
    );

    for rig in [&mut first, &mut restored, &mut copy, &mut altered] {
        rig.run_s(25);
    }
    assert_eq!(restored.world.digest(), first.world.digest());
    assert_eq!(copy.world.digest(), first.world.digest());
    assert!(first.place_m("T")[1] > 30.0 && altered.place_m("T")[1] == 0.0);
}

#[test]
fn state_outlasts_new_orders_but_not_its_platform() {
    let live = "live = { names = [\"A\"], platform = \"tank\", at = [-3000, 0] }\n";
    let mut rig = rig(&(live.to_owned() + &scenario("{}", "", UNSEEN)), 1);
    let thoughts = |rig: &Rig| rig.world.extension_state(rig.id("T"))[0];
    rig.run_s(10);
    rig.give("halt T").unwrap();
    assert!(thoughts(&rig) >= 10);
    rig.give("kill T").unwrap();
    rig.give("revive T").unwrap();
    assert!(thoughts(&rig) <= 1);
}

#[test]
fn program_that_lacks_what_is_declared_is_refused_and_told_what() {
    let text = scenario("{ do.deed = 1 }", "", UNSEEN);
    let refusal = |test: Extension| {
        let (bytes, code) = (compile(&text), [CLOCK, test]);
        match Image::open_with(&bytes, &mut [], &code) {
            Err(ImageError::Extension(it)) if (it.name(), it.version()) == ("test", 2) => {
                it.to_string()
            }
            other => panic!("{:?}", other.err()),
        }
    };
    let with =
        |version, words, bytes| Extension::new("test", version, words).with_state(bytes, |_, _| {});
    assert!(
        refusal(CLOCK).ends_with("version 2 of the extension `test`, which this program lacks")
    );
    assert!(refusal(with(3, WORDS, 16)).ends_with("this program has version 3"));
    assert!(refusal(with(2, WORDS, 15)).ends_with("other state than this program's 15 B"));
    const COUNT: Parameter = Parameter::Count("number");
    const UNSUITED: &[Word] = &[
        Word::action("dead", &[COUNT], deed),
        Word::action("deed", &[], deed),
        Word::action("deed", &[COUNT, Parameter::Count("more")], deed),
        Word::action("deed", &[Parameter::Count("other")], deed),
        Word::action("deed", &[Parameter::Time("number")], deed),
        Word::condition("deed", &[COUNT], |_, _, _| true),
    ];
    for words in UNSUITED.chunks(1) {
        assert!(refusal(with(2, words, 16)).contains("has no `deed` as the scenario declares it"));
    }
    // A program may keep an old version beside the new, for its old recordings.
    const BOTH: &[Extension] = &[Extension::new("test", 1, &[]), TEST, CLOCK];
    assert!(OwnedImage::open_with(compile(&text), BOTH).is_ok());
}

#[test]
fn names_and_versions_are_in_the_fingerprint_and_only_state_takes_memory() {
    let image = |extensions: &str| {
        let text = format!(
            r#"duration = "1m"
            terrain.size = "2 km"
            unit = {{ name = "T", side = "red", platform = "tank", count = 4, behaviour = "hold", at = [0, 0] }}
            {extensions}"#
        );
        let image = OwnedImage::inspect(compile(&text)).unwrap();
        (image.get().fingerprint(), World::memory_needed(image.get()))
    };
    let (plain, first) = (image(""), image("extensions.a.version = 1"));
    assert_eq!(image("extensions = {}"), plain);
    for other in [
        plain,
        image("extensions.a.version = 2"),
        image("extensions.b.version = 1"),
    ] {
        assert!(other.0 != first.0 && other.1 == first.1);
    }
    let stateful = image(r#"extensions.a = { version = 1, state = "5 B" }"#);
    assert_eq!(stateful.1, plain.1 + 4 * 5);
}

#[test]
fn mistakes_in_declarations_and_uses_are_named() {
    let many = String::from_iter((0..15).map(|it| format!("[extensions.e{it}]\nversion = 1\n")));
    for (more, words) in [
        ("actions.smoke = {}", "`smoke` is a built-in action"),
        ("actions.wait = {}", "`wait` is a built-in action"),
        ("conditions.hit = {}", "`hit` is a built-in condition"),
        ("conditions.after = {}", "`after` is a built-in condition"),
        (
            "conditions.thought = {}",
            "`clock` already has the condition",
        ),
        ("actions.a = { b = \"lenght\" }", "parameter `lenght`"),
        ("actions.a = \"length\"", "expected a table of parameters"),
        (
            "actions.a = { a = 1, b = 1, c = 1, d = 1, e = 1 }",
            "at most 4",
        ),
        ("actions.a_name_of_twenty_five_byt = {}", "at most 24 bytes"),
        ("action.a = {}", "unknown key `action`"),
        ("[extensions.x]", "`version` is missing"),
        (
            "[extensions.x]\nversion = 1\nstate = \"48 B\"",
            "at most 64 B",
        ),
        (
            "[extensions.x]\nversion = 1\nstate = \"1.5 B\"",
            "whole bytes",
        ),
        (&many, "at most 16 extensions"),
    ] {
        let said = refusal(&(scenario("{}", "", UNSEEN) + more));
        assert!(said.contains(words), "{more}: {said}");
    }
    for (option, words) in [
        ("when.deed = 1", "unknown condition `deed`"),
        ("do.thought = 1", "unknown action `thought`"),
        ("do.deed = \"1 km\"", "expected a whole number"),
        ("do.deed = { numbr = 1 }", "unknown key `numbr`"),
        ("do.look = false", "leave `look` out"),
        ("do.note = 1", "a table with at, far, long, much"),
        ("do.note = { at = \"here\" }", "`far` is missing"),
    ] {
        let said = refusal(&scenario(&format!("{{ {option} }}"), "", UNSEEN));
        assert!(said.contains(words), "{option}: {said}");
    }
    let text = scenario("{ when.thougt = 1 }", "", UNSEEN);
    let error = spm_compiler::from_text("test", &text, &Default::default()).unwrap_err();
    assert_eq!(error.help().unwrap().to_string(), "Did you mean `thought`?");
}

#[test]
fn damaged_sections_are_refused_or_played_without_a_panic() {
    use spm_engine::image::{Container, Section};
    let options = r#"{ when.thought = 1, do = { deed = 3, note = { at = "O", far = "1 m", long = "1s", much = "1%" } } }"#;
    let bytes = compile(&scenario(options, "", AHEAD));
    let body = Container::parse(&bytes).unwrap().body();
    // The section's kind and version come before its length, its count and the ends of its two rows.
    let start = body.windows(5).rposition(|it| it == b"clock").unwrap() - 19;
    assert_eq!(body[start], Section::Extensions as u8);
    let (mut played, mut refused) = (0, 0);
    for (at, flip) in (start..start + 150).flat_map(|at| [(at, 1), (at, 0xf0)]) {
        let (mut body, mut damaged) = (body.to_vec(), Vec::new());
        body[at] ^= flip;
        Container::write(&body, &[], &mut damaged);
        match OwnedImage::open_with(damaged, &[TEST, CLOCK]) {
            Ok(owned) => {
                Rig::new(Box::leak(Box::new(owned)).get(), 1).run_s(3);
                played += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(played > 0 && refused > 0);
}

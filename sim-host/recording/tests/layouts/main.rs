//! The layouts that images and recordings are stored in.
//!
//! `postcard` writes no names: a field is known by its place, and a variant by its number. So the
//! text files here have a line for each struct, and one for each variant with its number. Add a
//! line for a new type or variant. Change a line only to follow a rename, or for the engine's own tables
//! in a release that raises the rules version: an older image is then compiled again from its sources.

use std::collections::BTreeSet;

use serde_reflection::{ContainerFormat, Format, Named, Tracer, TracerConfig, VariantFormat};
use spm_base::sections;
use spm_engine::image::*;
use spm_engine::model::{MissionKind, Shell};
use spm_engine::{EventKind, Failure, Keepers, Order, asset::System};
use spm_recording::{Layer, frozen};

/// The lines of these types and of all that they contain. An enum must be named to be traced whole.
macro_rules! layouts {
    ($($type:ty),* $(,)?) => {{
        let mut tracer = Tracer::new(TracerConfig::default());
        $(tracer.trace_simple_type::<$type>().expect(stringify!($type));)*
        let registry = tracer.registry().unwrap();
        registry.iter().flat_map(|(name, it)| lines(name, it)).collect()
    }};
}

fn lines(name: &str, container: &ContainerFormat) -> Vec<String> {
    let contents = match container {
        ContainerFormat::UnitStruct => String::new(),
        ContainerFormat::NewTypeStruct(inner) => tuple([&**inner]),
        ContainerFormat::TupleStruct(parts) => tuple(parts),
        ContainerFormat::Struct(named) => fields(named),
        ContainerFormat::Enum(variants) => {
            let line = |(number, it)| format!("{name} {number} {}", variant(it));
            return variants.iter().map(line).collect();
        }
    };
    vec![format!("{name}{contents}")]
}

fn variant(Named { name, value }: &Named<VariantFormat>) -> String {
    let contents = match value {
        VariantFormat::NewType(inner) => tuple([&**inner]),
        VariantFormat::Tuple(parts) => tuple(parts),
        VariantFormat::Struct(named) => fields(named),
        _ => String::new(),
    };
    format!("{name}{contents}")
}

fn fields(named: &[Named<Format>]) -> String {
    let field = |it: &Named<Format>| format!("{}: {}", it.name, text(&it.value));
    format!(
        " {{ {} }}",
        Vec::from_iter(named.iter().map(field)).join(", ")
    )
}

fn tuple<'a>(parts: impl IntoIterator<Item = &'a Format>) -> String {
    format!(
        "({})",
        Vec::from_iter(parts.into_iter().map(text)).join(", ")
    )
}

fn text(format: &Format) -> String {
    match format {
        Format::TypeName(name) => name.clone(),
        Format::Option(inner) => format!("Option<{}>", text(inner)),
        Format::Seq(inner) => format!("[{}]", text(inner)),
        Format::Map { key, value } => format!("Map<{}, {}>", text(key), text(value)),
        Format::Tuple(parts) => tuple(parts),
        Format::TupleArray { content, size } => format!("[{}; {size}]", text(content)),
        primitive => format!("{primitive:?}").to_lowercase(),
    }
}

#[track_caller]
fn assert_pinned(today: Vec<String>, pins: &str) {
    let today: BTreeSet<_> = today.iter().map(String::as_str).collect();
    let pins: BTreeSet<_> = pins.lines().collect();
    let (lost, new) = (&pins - &today, &today - &pins);
    assert!(
        lost.is_empty() && new.is_empty(),
        "stored files need these, which are gone:\n{}\n\nthese have no line yet:\n{}",
        Vec::from_iter(lost).join("\n"),
        Vec::from_iter(new).join("\n"),
    );
}

#[test]
fn image_keeps_its_layouts() {
    let today = layouts![
        // The enums, each before any that contains it.
        Armour,
        Shell,
        MissionKind,
        Engages,
        ObstacleKind,
        Tool,
        CatchUp,
        Class,
        Cover,
        Deed,
        Entry,
        Formation,
        Gear,
        Keepers,
        Light,
        Method,
        RulesOfEngagement,
        Order,
        EventKind,
        Mark,
        SensorKind,
        Side,
        Target,
        Watch,
        Question,
        Act,
        Condition<Question>,
        Step<Act>,
        extension::Given,
        // The sections, and the rows of those that are tables.
        Briefing,
        Choice,
        Consideration<Question>,
        EntitySpec,
        Exercise,
        Exposure,
        GridLayout,
        Obstacle,
        AircraftSpec,
        RiderSpec,
        BreachSpec,
        Nets,
        Objective,
        Orders,
        PlatformType,
        Reasoner,
        SensorType,
        StandIn,
        WingSpec,
        Transition,
        Trigger,
        UnitSpec,
        WeaponType,
        extension::Needed,
        extension::Usage,
        sections::DisTypes,
        sections::Gunnery,
        sections::Labels,
    ];
    assert_pinned(today, include_str!("image.txt"));
}

#[test]
fn recording_keeps_its_layouts() {
    use frozen::*;
    let today = layouts![
        Layer,
        Stage,
        Digest,
        Dis,
        spm_recording::epilogue::Epilogue,
        frozen::Event,
        Evidence,
        Finding,
        Header,
        Legend,
        Map,
        Member,
        Notice,
        Overlay,
        Perceptions,
        Plan,
        Remark,
        Setting,
        Sights,
        Start,
        Transmission,
        sections::Gunnery,
    ];
    assert_pinned(today, include_str!("recording.txt"));
}

/// Recordings and the JSON of assets give these by name.
#[test]
fn engines_enums_keep_their_names() {
    let mut today = Vec::new();
    let mut add = |it: &dyn std::fmt::Debug, name| today.push(format!("{it:?} {name}"));
    EventKind::ALL.iter().for_each(|it| add(it, it.name()));
    Failure::ALL.iter().for_each(|it| add(it, it.name()));
    System::ALL.iter().for_each(|it| add(it, it.name()));
    Cover::ALL.iter().for_each(|it| add(it, it.name()));
    for side in [Side::Blue, Side::Red, Side::Neutral] {
        add(&side, side.name());
    }
    Class::NAMED.iter().for_each(|(name, it)| add(it, name));
    for kind in [ObstacleKind::Minefield, ObstacleKind::Ditch] {
        add(&kind, kind.name());
    }
    assert_pinned(today, include_str!("names.txt"));
}

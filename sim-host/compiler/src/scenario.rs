//! A scenario's top table, and the order in which its parts are compiled.

use miette::miette;
use spm_base::convert::to_place;
use spm_engine::image::Section;
use spm_geo::Plane;
use spm_scenarios::Kind;

use super::behaviour::{BehaviourNames, Extensions};
use super::control::{self, ControlBuilder};
use super::document::Value;
use super::forces::Forces;
use super::gunnery::{Range, RangeContext};
use super::roads::Atlas;
use super::routes::Routes;
use super::sources::Library;
use super::terrain::Ground;
use super::theatre::Theatre;
use super::writer::Writer;
use super::{Compiled, exercise, obstacles, radio, unused};

const KEYS: &[&str] = &[
    "name",
    "duration",
    "seed",
    "origin",
    "radio",
    "keepers",
    "instructors",
    "exercise",
    "terrain",
    "areas",
    "cover",
    "routes",
    "live",
    "unit",
    "outside",
    "light",
    "net",
    "briefing",
    "minefield",
    "ditch",
    "wind",
    "platforms",
    "behaviours",
    "extensions",
    "radios",
    "tasks",
    "reserves",
    "trigger",
    "objective",
    "script",
    "gunnery",
    "engagement",
];

/// Compiles the library's scenario. Problems call its file `file_name`.
pub fn compile(mut library: Library, file_name: &str) -> miette::Result<Compiled> {
    let root = Value::parse(file_name, &library.sources.scenario, &library.problems);
    let garbled = root.as_ref().and_then(Value::garbled_warning);
    library.warnings.extend(garbled);
    let root = root.map(|root| library.without_card(&root));
    let Some(top) = root.as_ref().and_then(|root| root.table(KEYS)) else {
        library.problems.check()?;
        return Err(miette!("{file_name} is not a scenario"));
    };
    let origin = top.get("origin").and_then(exercise::origin);
    library.plane = origin.map(|nanodeg| Plane::new(to_place(nanodeg)));
    top.value.tie_to(library.plane);
    library.define(Kind::Platform, top.get("platforms"));
    library.define(Kind::Behaviour, top.get("behaviours"));
    library.define(Kind::Radio, top.get("radios"));
    library.extensions = Extensions::read(top.get("extensions"));
    let name = top
        .or("name", library.sources.name.as_str(), Value::name)
        .to_owned();

    let mut ground = Ground::read(top, &mut library);
    let atlas = Atlas {
        features: &ground.features,
        reach_m: ground.reach_m(),
        warnings: &mut library.warnings,
    };
    let mut routes = Routes::read(top.get("routes"), atlas);
    ground.read_surface(top, &routes);
    let obstacles = obstacles::read(top, &mut ground.areas);
    let mut forces = Forces::read(top, &ground, &mut routes, &mut library);
    let theatre = Theatre::read(top, &forces.roster(), obstacles);
    let stations = exercise::station_names(top, forces.live_names());
    let (task_names, tasks) =
        control::read_tasks(top, &mut forces.staff(&ground, &mut routes, &mut library));
    let (manner_names, manners) = match top.get("unit") {
        Some(_) => {
            control::read_manners(top, &mut forces.staff(&ground, &mut routes, &mut library))
        }
        None => Default::default(),
    };
    let mut cast = forces.cast(task_names, &stations, &ground, library.plane);
    cast.names.manners = manner_names;
    let control = ControlBuilder::read(top, tasks, manners, &cast);
    forces.check_reserves(top, &control.reserves);
    let mut warnings = forces.warnings();
    warnings.extend(ground.warnings.take());
    let radio = radio::choose(top, &stations, &mut library, &mut warnings)?;
    warnings.append(&mut library.warnings);
    let mut exercise = exercise::read(top, &stations, &library.sources.overrides)?;
    let setting = RangeContext {
        cast: &cast,
        reserves: &control.reserves,
        end: exercise.end,
    };
    let range = Range::read(top, &setting);
    library.problems.check()?;
    let layout = radio
        .as_ref()
        .map(|radio| radio.channel(exercise.station_count));
    exercise.channel = layout.transpose()?;

    let mut writer = Writer::default();
    writer.encoded(Section::Exercise, &exercise)?;
    ground.write(&mut writer)?;
    routes.write(&mut writer);
    forces.write(&mut writer, theatre.has_obstacles())?;
    theatre.write(&mut writer)?;
    control.write(&mut writer, &library.markings)?;
    range.write(&mut writer)?;
    library.extensions.write(&mut writer)?;
    let names = [&name]
        .into_iter()
        .chain(&stations.names)
        .chain(forces.names())
        .chain(routes.names());
    writer.blobs(Section::Names, names);
    let bytes = writer.finish(&library.sources.encode()?);
    super::live_count(&bytes)?;
    let names = BehaviourNames {
        entities: &cast.names.entities,
        areas: Some(&ground.areas),
    };
    warnings.extend(unused::warnings(library, names));
    Ok(Compiled {
        bytes,
        crews: forces.crews,
        script: control.script,
        radio,
        warnings,
    })
}

//! The scenario compiler: TOML in, an image out.
//!
//! Each part reads its own keys, notes every problem that it finds and carries on, so that an
//! author sees them all at once. Floats go through `libm`, so every host writes the same image.
//!
//! This library is a part of the `spm` command, and changes without notice. Programs use `spm-engine`.

mod areas;
pub mod behaviour;
pub mod budgets;
pub mod card;
mod computer;
mod conditions;
mod control;
mod cover;
mod dis;
mod document;
pub mod elevation;
mod exercise;
mod features;
mod forces;
mod geometry;
mod group;
mod gunnery;
pub mod import;
mod input;
mod mover;
mod obstacles;
mod platform;
mod problem;
mod radio;
mod roads;
mod routes;
mod scenario;
mod sensor;
pub mod site;
mod sources;
mod specialists;
mod survey;
mod task;
mod terrain;
mod theatre;
mod unused;
pub mod varied;
mod voids;
mod weapon;
mod wings;
mod writer;

use std::path::Path;

use miette::{Context, IntoDiagnostic, bail, miette};
use serde::{Deserialize, Serialize};
use spm_engine::image::{Container, Image};
use spm_engine::model::RULES_VERSION;
pub use spm_scenarios::Kind;

pub use computer::ComputerProfile;
pub use control::Cue;
pub use forces::Crew;
pub use radio::RadioProfile;
pub use sources::read_text;
use sources::{Library, Sources};
use spm_base::spelling::suggest;

/// No image is longer.
pub const MAX_IMAGE_BYTES: u64 = 256 << 20;

/// What the command line changes in a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overrides {
    /// A bundled radio's name, or a radio profile's file.
    pub link: Option<String>,
    /// The radio's rate.
    pub rate_bit_s: Option<u32>,
    /// The player models' tolerance in position.
    pub tolerance_m: Option<f64>,
}

/// A compiled scenario.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The image.
    pub bytes: Vec<u8>,
    /// The scripted crew of each live vehicle, in the order of their stations.
    pub crews: Vec<Crew>,
    /// What stations do at set times when the harness plays them.
    pub script: Vec<Cue>,
    /// The radio, unless there is no channel or the image has lost its sources.
    pub radio: Option<RadioProfile>,
    /// What the user should know, although it did not stop the compiler.
    pub warnings: Vec<String>,
}

/// One bundled file.
#[derive(Clone, Debug)]
pub struct BundledEntry {
    /// What it describes.
    pub kind: Kind,
    /// The name by which scenarios and commands ask for it.
    pub name: &'static str,
    /// What it says about itself.
    pub card: card::Card,
}

/// Everything that is bundled.
pub fn catalogue() -> miette::Result<Vec<BundledEntry>> {
    let entry = |file: &spm_scenarios::File| {
        Ok(BundledEntry {
            kind: file.kind,
            name: file.name,
            card: card::Card::read(file.name, file.text)?,
        })
    };
    spm_scenarios::FILES.iter().map(entry).collect()
}

/// Compiles a bundled scenario or a `.toml` file, or loads a `.spmx` image.
pub fn load(scenario: &str, overrides: &Overrides) -> miette::Result<Compiled> {
    let path = Path::new(scenario);
    if let Some(text) = spm_scenarios::find(Kind::Scenario, scenario) {
        from_text(scenario, text, overrides)
    } else if sources::has_extension(scenario, "spmx") {
        spm_base::text::require_regular(path)?;
        let loaded = from_image(
            spm_base::text::read_bytes(path, MAX_IMAGE_BYTES)?,
            overrides,
        );
        loaded.wrap_err_with(|| format!("cannot load {scenario}"))
    } else if sources::has_extension(scenario, "toml") {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = read_text(path).map_err(|cause| miette!("{cause}"))?;
        let sources = Sources::new(&name, &text).with(overrides);
        scenario::compile(Library::new(sources, path.parent()), scenario)
    } else {
        let hint = suggest(scenario, spm_scenarios::names(Kind::Scenario));
        bail!(
            help = format!("{hint} A file's name must end in .toml or .spmx."),
            "no bundled scenario is called `{scenario}`"
        )
    }
}

/// Compiles a scenario's text. Files that it names are looked for in the working directory.
pub fn from_text(name: &str, text: &str, overrides: &Overrides) -> miette::Result<Compiled> {
    let library = Library::new(Sources::new(name, text).with(overrides), None);
    scenario::compile(library, &format!("{name}.toml"))
}

/// An image is used as it is, unless overrides or other rules make it necessary to compile it again.
pub fn from_image(bytes: Vec<u8>, overrides: &Overrides) -> miette::Result<Compiled> {
    let container = Container::parse(&bytes).into_diagnostic()?;
    let (old_rules, is_changed) = (
        container.rules_version(),
        *overrides != Overrides::default(),
    );
    let Some(sources) = container.sources() else {
        if is_changed {
            bail!("the image has no sources, so its radio and tolerance cannot be changed");
        }
        return Ok(Compiled {
            crews: vec![Crew::default(); live_count(&bytes)?],
            bytes,
            script: Vec::new(),
            radio: None,
            warnings: vec!["the image has no sources, so its scripted crews stand still".into()],
        });
    };
    let sources = Sources::decode(sources)?.with(overrides);
    let file_name = format!("{}.toml", sources.name);
    let mut compiled = scenario::compile(Library::new(sources, None), &file_name)?;
    if old_rules != RULES_VERSION {
        compiled.warnings.push(format!(
            "the image is for rules version {old_rules}, so it was compiled again from its sources"
        ));
    } else if !is_changed {
        compiled.crews.resize(live_count(&bytes)?, Crew::default());
        compiled.bytes = bytes;
    }
    Ok(compiled)
}

/// Opens the image as a node with its extensions would, which also checks it.
fn live_count(bytes: &[u8]) -> miette::Result<usize> {
    let mut memory = Box::new_uninit_slice(Image::memory_needed(bytes).into_diagnostic()?);
    let image = Image::inspect(bytes, &mut memory).into_diagnostic()?;
    Ok(image.exercise().live_count.into())
}

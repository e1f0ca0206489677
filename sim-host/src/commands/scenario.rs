//! The arguments that name a scenario, which most commands share.

use miette::{Result, WrapErr};
use spm_base::owned::{Extensions, OwnedImage, refusal};
use spm_base::units::{LENGTH, parse_duration};
use spm_compiler::{Compiled, Crew, Cue, Overrides, RadioProfile};
use spm_engine::{ImageError, Start, Tick};

#[derive(clap::Args)]
pub struct ScenarioArgs {
    /// A bundled name, a .toml file or a compiled .spmx image
    pub scenario: String,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(clap::Args, Clone, Default)]
pub struct Changes {
    /// The radio, instead of the scenario's: a bundled name or a profile's file
    #[arg(long, value_name = "NAME|FILE")]
    link: Option<String>,
    /// The radio's rate in bits a second
    #[arg(long, value_name = "BITS")]
    rate: Option<u32>,
    /// How far a clone may part from its vehicle, such as 2m
    #[arg(long, value_name = "LENGTH", value_parser = |text: &str| LENGTH.parse(text))]
    tolerance: Option<f64>,
}

/// A scenario, compiled and opened.
pub struct Loaded {
    pub image: OwnedImage,
    pub crews: Vec<Crew>,
    pub script: Vec<Cue>,
    pub radio: Option<RadioProfile>,
}

impl ScenarioArgs {
    /// Compiles the scenario to be played, and prints the compiler's warnings.
    pub fn load(&self, extensions: Extensions) -> Result<Loaded> {
        self.load_with(extensions, print_warning)
    }

    /// The same, but hands each warning to `warn`.
    pub fn load_with(&self, extensions: Extensions, warn: impl Fn(String)) -> Result<Loaded> {
        let loaded = Loaded::of(self.compile()?, extensions, warn);
        loaded.wrap_err_with(|| format!("cannot open {}", self.scenario))
    }

    /// Compiles the scenario for others to play, so this program need not have its extensions.
    pub fn inspect(&self) -> Result<Loaded> {
        let loaded = Loaded::by(self.compile()?, OwnedImage::inspect, print_warning);
        loaded.wrap_err_with(|| format!("cannot open {}", self.scenario))
    }

    fn compile(&self) -> Result<Compiled> {
        let Changes {
            link,
            rate,
            tolerance,
        } = &self.changes;
        let overrides = Overrides {
            link: link.clone(),
            rate_bit_s: *rate,
            tolerance_m: *tolerance,
        };
        spm_compiler::load(&self.scenario, &overrides)
    }
}

fn print_warning(warning: String) {
    eprintln!("warning: {warning}");
}

impl Loaded {
    /// Opens what has been compiled, and hands each warning to `warn`.
    pub fn of(compiled: Compiled, extensions: Extensions, warn: impl Fn(String)) -> Result<Self> {
        Self::by(compiled, |it| OwnedImage::open_with(it, extensions), warn)
    }

    fn by(
        compiled: Compiled,
        open: impl FnOnce(Vec<u8>) -> Result<OwnedImage, ImageError>,
        warn: impl Fn(String),
    ) -> Result<Self> {
        compiled.warnings.into_iter().for_each(warn);
        Ok(Self {
            image: open(compiled.bytes).map_err(refusal)?,
            crews: compiled.crews,
            script: compiled.script,
            radio: compiled.radio,
        })
    }
}

/// The last tick of a run that lasts as long as `text` says.
pub fn parse_end(text: &str) -> Result<Tick, String> {
    let ticks = (parse_duration(text)?.as_millis() + 50) / 100;
    let end = u32::try_from(ticks)
        .ok()
        .map(Tick)
        .filter(|end| (Tick(1)..=Start::MAX_END).contains(end));
    end.ok_or_else(|| "a run lasts from 100ms to 19 days".into())
}

//! One combination of the varied values: an image, and the conditions that it is played in.

use std::fmt;
use std::path::PathBuf;

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use serde::{Deserialize, Serialize};
use spm_base::owned::OwnedImage;
use spm_base::text::{read_bytes, require_regular};
use spm_base::units::{parse_duration, parse_share};
use spm_compiler::varied::{Setting, vary};
use spm_compiler::{Compiled, MAX_IMAGE_BYTES};
use spm_engine::{Image, Tick};

use super::parts::hash;
use crate::harness::Plan;

/// The options of `spm run` that a study can give. Shares and times stay as they were typed, so
/// that the command which repeats a run reads them to the same bits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conditions {
    /// The last tick, instead of the scenario's.
    end: Option<u32>,
    /// The share of frames that each receiver loses.
    loss: Option<String>,
    burst: Option<String>,
    link_seed: Option<String>,
}

impl Conditions {
    /// With these and no others.
    pub fn new(end: Option<Tick>, loss: Option<String>) -> Self {
        Self {
            end: end.map(|tick| tick.0),
            loss,
            ..Self::default()
        }
    }

    /// Takes a setting if it is a condition, and says whether it was.
    fn take(&mut self, (key, value): Setting<'_>) -> bool {
        let condition = match key {
            "loss" => &mut self.loss,
            "burst" => &mut self.burst,
            "link_seed" => &mut self.link_seed,
            _ => return false,
        };
        *condition = Some(value.into());
        true
    }

    /// The plan that `spm run` makes with these options.
    pub(super) fn plan(&self, image: &Image<'_>, compiled: &Compiled) -> Result<Plan> {
        let mut plan = Plan::new(image, &compiled.crews);
        plan.script.clone_from(&compiled.script);
        plan.start.end = self.end.map_or(plan.start.end, Tick);
        if let Some(text) = &self.loss {
            plan.weather.loss = parse_share(text).map_err(|cause| miette!("loss: {cause}"))?;
        }
        if let Some(text) = &self.burst {
            let burst = parse_duration(text).map_err(|cause| miette!("burst: {cause}"))?;
            ensure!(
                !burst.is_zero(),
                "a fade must have some length, such as 1ms"
            );
            plan.weather.burst_s = burst.as_secs_f64();
        }
        if let Some(text) = &self.link_seed {
            plan.link_seed = (text.parse()).map_err(|_| miette!("`{text}` is not a seed"))?;
        }
        Ok(plan)
    }
}

/// As options of `spm run`, each after a space.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let duration = self.end.map(|end| format!("{}s", f64::from(end) / 10.0));
        let options = [
            ("duration", &duration),
            ("loss", &self.loss),
            ("burst", &self.burst),
            ("link-seed", &self.link_seed),
        ];
        for (name, value) in options {
            if let Some(value) = value {
                // A quantity needs no spaces, and without them it needs no quotes.
                write!(
                    f,
                    " --{name} {}",
                    String::from_iter(value.split_whitespace())
                )?;
            }
        }
        Ok(())
    }
}

/// What the table and the page need to know of a variant.
#[derive(Serialize, Deserialize)]
pub struct Variant {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) name: String,
    pub(super) marking: String,
    pub(super) objectives: Vec<String>,
    pub(super) conditions: Conditions,
    pub(super) is_lossy: bool,
    pub(super) image_hash: String,
    /// The same for two variants only if they play alike, however they were written.
    #[serde(skip)]
    pub(super) essence: String,
}

impl Variant {
    pub(super) fn prepare(
        number: usize,
        scenario: &str,
        base: &Compiled,
        settings: &[Setting<'_>],
        mut conditions: Conditions,
    ) -> Result<(Self, Compiled)> {
        let mut keys = Vec::new();
        for &setting in settings {
            if !conditions.take(setting) {
                keys.push(setting);
            }
        }
        let prepared = vary(scenario, base, &keys)
            .and_then(|compiled| Ok((Self::of(number, &compiled, conditions)?, compiled)));
        match settings {
            [] => prepared,
            _ => prepared.wrap_err_with(|| format!("in the variant {}", label(settings))),
        }
    }

    fn of(number: usize, compiled: &Compiled, conditions: Conditions) -> Result<Self> {
        let owned = OwnedImage::inspect(compiled.bytes.clone()).into_diagnostic()?;
        let image = owned.get();
        let plan = conditions.plan(image, compiled)?;
        let is_lossy = image.exercise().channel.is_some() && plan.weather.loss > 0.0;
        let fades = is_lossy.then_some((plan.weather.loss, plan.weather.burst_s, plan.link_seed));
        let essence = (image.fingerprint(), &plan.crews, &plan.script, fades);
        let control = image.control();
        let objectives = (0..control.objectives.len()).map(|it| control.objective_name(it).into());
        Ok(Self {
            number,
            name: image.name().into(),
            marking: control.marking().into(),
            objectives: objectives.collect(),
            conditions,
            is_lossy,
            image_hash: hash(&compiled.bytes),
            essence: hash(format!("{essence:?}").as_bytes()),
        })
    }

    /// The file in a study's folder that has its image.
    pub fn image_file(&self) -> String {
        format!("variant-{}.spmx", self.number)
    }

    /// Its image, from the first of the parts' folders that has it whole.
    pub fn find_image(&self, folders: &[PathBuf]) -> Result<Vec<u8>> {
        let read = |folder: &PathBuf| {
            let path = folder.join(self.image_file());
            require_regular(&path).ok()?;
            read_bytes(&path, MAX_IMAGE_BYTES).ok()
        };
        let mut images = folders.iter().filter_map(read);
        images
            .find(|it| hash(it) == self.image_hash)
            .ok_or_else(|| {
                miette!(
                    help = "Give any part's command again, and it writes the file.",
                    "none of the parts has a sound {}",
                    self.image_file()
                )
            })
    }

    /// The command that plays one of its runs again, in the study's folder.
    pub(super) fn command(&self, seed: u32) -> String {
        let (file, options) = (self.image_file(), &self.conditions);
        format!("spm run {file} --seed {seed}{options}")
    }
}

/// A variant's settings, for people.
pub(super) fn label(settings: &[Setting<'_>]) -> String {
    let each = settings.iter().map(|(key, value)| format!("{key}={value}"));
    Vec::from_iter(each).join(", ")
}

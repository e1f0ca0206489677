//! A study: one scenario played with many seeds, in each of its variants.
//!
//! [`Study::prepare`] compiles every variant, so that all mistakes are found before any run. Each
//! job of the [`parts`] is then one seed of one variant, and [`Figures`] sums their [`Run`]s up.

mod figures;
mod interval;
mod page;
pub mod parts;
mod reading;
mod run;
mod table;
mod text;
mod variant;
mod variation;

use std::ops::Range;

use miette::{Result, ensure};
use serde::{Deserialize, Serialize};
use spm_base::owned::{Extensions, OwnedImage, refusal};
use spm_compiler::{Compiled, Overrides};

pub use figures::Figures;
pub use page::write_page;
use parts::{EDITED, MAX_JOBS, Work, hash};
pub use run::Run;
pub use table::write_table;
pub use variant::{Conditions, Variant};
pub use variation::Variation;

/// The table of every run.
pub const TABLE_FILE: &str = "runs.csv";
/// The page of figures.
pub const PAGE_FILE: &str = "study.html";
/// Every variant's image is held in memory, and a page of more could not be read.
const MAX_VARIANTS: usize = 256;

/// What a study plays. Nothing here depends on where or by what path it was asked for.
#[derive(Serialize, Deserialize)]
pub struct Study {
    scenario: String,
    seeds: Range<u64>,
    variations: Vec<Variation>,
    /// Every combination of the variations' values. The last variation changes fastest.
    pub variants: Vec<Variant>,
}

impl Study {
    /// The study, and each of its variants compiled. `conditions` hold unless they are varied.
    pub fn prepare(
        scenario: &str,
        seeds: Range<u64>,
        variations: Vec<Variation>,
        conditions: &Conditions,
        extensions: Extensions,
    ) -> Result<(Self, Vec<Compiled>)> {
        let counts = variations.iter().map(|it| it.values.len());
        let variant_count = counts.fold(1, usize::saturating_mul);
        ensure!(
            variant_count <= MAX_VARIANTS,
            "those values make {variant_count} variants, and a study has at most {MAX_VARIANTS}"
        );
        let run_count = (seeds.end - seeds.start) * variant_count as u64;
        ensure!(
            run_count <= MAX_JOBS,
            "that is {run_count} runs, and a study has at most {MAX_JOBS}"
        );
        variation::require_distinct(&variations)?;
        let base = spm_compiler::load(scenario, &Overrides::default())?;
        let prepare = |index| {
            let settings = variation::settings(&variations, index);
            Variant::prepare(index + 1, scenario, &base, &settings, conditions.clone())
        };
        let (variants, compiled): (Vec<Variant>, Vec<Compiled>) =
            (0..variant_count).map(prepare).collect::<Result<_>>()?;
        for variant in &compiled {
            OwnedImage::open_with(variant.bytes.clone(), extensions).map_err(refusal)?;
        }
        variation::require_effect(&variations, &variants)?;
        let study = Self {
            scenario: variants[0].name.clone(),
            seeds,
            variations,
            variants,
        };
        Ok((study, compiled))
    }

    /// Plays one job, with what [`Study::prepare`] compiled.
    pub fn play(&self, job: u64, compiled: &[Compiled], extensions: Extensions) -> Result<Run> {
        let (seed, index) = self.job(job);
        Run::play(
            &compiled[index],
            &self.variants[index].conditions,
            seed,
            extensions,
        )
    }

    /// The seed and the index of the variant. Jobs go by seed, and then by variant.
    fn job(&self, job: u64) -> (u32, usize) {
        let count = self.variants.len() as u64;
        (
            (self.seeds.start + job / count) as u32,
            (job % count) as usize,
        )
    }
}

impl Work for Study {
    const NAME: &str = "study";
    type Result = Run;

    fn job_count(&self) -> u64 {
        (self.seeds.end - self.seeds.start) * self.variants.len() as u64
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let or_none = |text: String| match text.trim() {
            "" => "none".into(),
            text => format!("`{text}`"),
        };
        let variations: Vec<_> = self.variations.iter().map(ToString::to_string).collect();
        let options = self.variants.first().map(|it| it.conditions.to_string());
        let images: Vec<_> = self.variants.iter().map(|it| &*it.image_hash).collect();
        vec![
            ("its scenario is", self.scenario.clone()),
            ("its seeds are", format!("{:?}", self.seeds)),
            ("its variations are", or_none(variations.join(" "))),
            ("its options are", or_none(options.unwrap_or_default())),
            (EDITED, hash(images.concat().as_bytes())),
        ]
    }

    fn files(&self) -> Vec<String> {
        let images = self.variants.iter().map(Variant::image_file);
        images
            .chain([TABLE_FILE, PAGE_FILE].map(String::from))
            .collect()
    }
}

//! `spm study`

use std::ops::Range;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use miette::{Result, bail, ensure};
use spm_base::owned::Extensions;
use spm_engine::Tick;

use super::output::{Outcome, print, print_json, write_whole};
use super::scenario::parse_end;
use crate::checks::study::parts::{Batch, Part, Work, merge, parse_seeds};
use crate::checks::study::{
    Conditions, Figures, PAGE_FILE, Study, TABLE_FILE, Variation, write_page, write_table,
};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a .toml file or a compiled .spmx image
    #[arg(required_unless_present = "merge")]
    scenario: Option<String>,
    /// From A up to but not including B; or one seed
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, required_unless_present = "merge")]
    seeds: Option<Range<u64>>,
    /// Play every seed with each of these values: unit.R.count=2,4, live.skill=0.3,0.7, radio=vhf-1200,lan,
    /// loss=0%,20% or any other key of the scenario. Several give every combination
    #[arg(long, value_name = "KEY=V1,V2")]
    vary: Vec<Variation>,
    /// How long each run lasts, instead of the scenario's length
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// The share of frames that each receiver loses in every run, such as 10%
    #[arg(long, value_name = "SHARE")]
    loss: Option<String>,
    /// Play only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,
    /// Play nothing, but join the parts in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["scenario", "seeds", "vary", "duration", "loss", "part"])]
    merge: Vec<PathBuf>,
    /// Write runs.csv and study.html here. A study that was stopped there goes on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let batch = match args.merge.is_empty() {
        true => play(&args, extensions)?,
        false => join(&args.merge, &args.out)?,
    };
    let (figures, page) = (Figures::of(&batch), args.out.join(PAGE_FILE));
    write_whole(&args.out.join(TABLE_FILE), |out| write_table(out, &batch))?;
    write_whole(&page, |out| write_page(out, &batch, &figures))?;
    match args.json {
        true => print_json(&figures)?,
        false => print(&format!("{figures}\nThe page is {}", page.display()))?,
    }
    Ok(Outcome::of(figures.failures.is_empty()))
}

fn play(args: &Args, extensions: Extensions) -> Result<Batch<Study>> {
    let (Some(scenario), Some(seeds)) = (&args.scenario, args.seeds.clone()) else {
        bail!("give a scenario and --seeds, or --merge");
    };
    let fixed = [
        ("duration", args.duration.is_some()),
        ("loss", args.loss.is_some()),
    ];
    for (key, is_fixed) in fixed {
        let is_varied = args.vary.iter().any(|it| it.is_of(key));
        ensure!(
            !(is_fixed && is_varied),
            "give --{key} or --vary {key}, not both"
        );
    }
    let conditions = Conditions::new(args.duration, args.loss.clone());
    let (study, compiled) =
        Study::prepare(scenario, seeds, args.vary.clone(), &conditions, extensions)?;
    let mut warnings: Vec<_> = compiled.iter().flat_map(|it| &it.warnings).collect();
    warnings.sort();
    warnings.dedup();
    warnings.iter().for_each(|it| eprintln!("warning: {it}"));

    let mut batch = Batch::new(study, args.part.unwrap_or(Part::WHOLE));
    batch.keep_in(&args.out)?;
    write_images(&batch.work, compiled.iter().map(|it| &it.bytes), &args.out)?;
    play_with_bar(
        &mut batch,
        |study, job| study.play(job, &compiled, extensions),
        |_| false,
    )?;
    Ok(batch)
}

fn join(parts: &[PathBuf], folder: &Path) -> Result<Batch<Study>> {
    let mut batch = merge::<Study>(parts)?;
    let images = batch.work.variants.iter().map(|it| it.find_image(parts));
    let images = images.collect::<Result<Vec<_>>>()?;
    batch.keep_in(folder)?;
    write_images(&batch.work, images.iter(), folder)?;
    Ok(batch)
}

/// With these, any run can be played again, whatever has become of the scenario.
fn write_images<'a>(
    study: &Study,
    images: impl Iterator<Item = &'a Vec<u8>>,
    folder: &Path,
) -> Result<()> {
    for (variant, image) in study.variants.iter().zip(images) {
        write_whole(&folder.join(variant.image_file()), |out| {
            out.write_all(image)
        })?;
    }
    Ok(())
}

/// [`Batch::play`], with its progress on standard error.
pub fn play_with_bar<W: Work>(
    batch: &mut Batch<W>,
    play: impl Fn(&W, u64) -> Result<W::Result> + Sync,
    is_last: impl Fn(&W::Result) -> bool + Sync,
) -> Result<()> {
    let (done, Range { start, end }) = (batch.results.len(), batch.jobs());
    if done > 0 {
        eprintln!("resuming: {done} of {} runs are done", end - start);
    }
    let bar = ProgressBar::new(end - start);
    let result = batch.play(play, is_last, |done| bar.set_position(done));
    bar.finish_and_clear();
    result
}

//! `spm play`

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use spm_base::key;
use spm_base::owned::Extensions;
use spm_base::stations::station_named;
use spm_engine::{Image, StationId};

use super::output::Outcome;
use super::run::{self, PlanArgs};
use crate::harness::{PacedRun, Plan, Watcher, parse_speed};
use crate::pages::crew::{CrewPage, Offer};
use crate::pages::serving::parse_address;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    /// The live vehicle that the first browser gets, instead of the scenario's first
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// Serve the crew's page here, as for a tablet; a bare port is on the loopback [default: a free one]
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, default_value = "0", hide_default_value = true)]
    crew: SocketAddr,
    /// Print the page's link, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the instructor's page too
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, num_args = 0..=1, default_missing_value = "0")]
    watch: Option<SocketAddr>,
    /// Run this many times faster than real time
    #[arg(long, value_name = "N", value_parser = parse_speed, default_value = "1")]
    speed: f64,
    /// Write the review and the recordings here, instead of in a new temporary folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run's recordings in that folder
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let (loaded, plan) = args.plan.load(extensions)?;
    let image = loaded.image.get();
    let offers = args.offers(image, &plan)?;
    let mut page = CrewPage::open(args.crew, image, &offers, key::random()?)?;
    let folder = args.folder()?;
    eprintln!("{}", page.invitation());
    let watcher = args.watch.map(|it| Watcher::open(it, image, None));
    let link = page.link();
    let paced = PacedRun {
        speed: args.speed,
        watcher: watcher.transpose()?,
        crews: Some(&mut page),
        is_interrupted: Arc::default(),
    };
    eprintln!("the run begins when a crew presses Start");
    if !args.no_open && open::that_detached(link).is_err() {
        eprintln!("no browser could be started: open that link in one");
    }
    let summary = run::play(&loaded, &plan, Some(&folder), Some(paced))?;
    page.conclude(run::recordings(&folder, &summary));
    let outcome = run::tell(&loaded, &plan, &summary, args.json)?;
    eprintln!("the review is {}", folder.join("report.html").display());
    if page.is_open() {
        eprintln!("the score is on the crew's page: close that, or press Ctrl-C, to finish");
    }
    page.stay(Duration::MAX);
    Ok(outcome)
}

impl Args {
    /// Every live vehicle, with the one for the first browser first.
    fn offers(&self, image: &Image<'_>, plan: &Plan) -> Result<Vec<Offer>> {
        let live_count = image.exercise().live_count;
        ensure!(
            live_count > 0,
            help = "`spm run --watch` shows a battle that has none.",
            "{} has no live vehicle to play",
            image.name()
        );
        let named = self.name.as_ref().map(|name| station_named(image, name));
        let first = named.transpose()?.unwrap_or(StationId(0));
        ensure!(
            first.0 < live_count,
            "--as: {} has no vehicle",
            image.station_name(first)
        );
        let others = (0..live_count).map(StationId).filter(|&it| it != first);
        let offer = |station: StationId| Offer {
            station,
            drives: plan.drives[station.index()].is_none(),
            lays: true,
        };
        Ok([first].into_iter().chain(others).map(offer).collect())
    }

    fn folder(&self) -> Result<PathBuf> {
        let Some(folder) = &self.out else {
            let made = tempfile::Builder::new().prefix("spm-play-").tempdir();
            let made = made
                .into_diagnostic()
                .wrap_err("cannot make a temporary folder");
            return Ok(made?.keep());
        };
        run::prepare(folder, self.force).map(|()| folder.clone())
    }
}

//! Benchmarks: what the engine costs in bits and cycles, beside its targets.

mod assets;
mod case;
mod link;
mod plot;
mod receivers;
mod reckoning;
mod repair;
mod route;
mod speed;
mod table;
mod targets;
mod traffic;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use miette::{IntoDiagnostic, Result, WrapErr, ensure};

pub use table::Table;

use crate::crew::drive::Drive;
use case::{Case, Run};

/// A group of figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Times against their targets, and how time and memory grow
    Speed,
    /// The link's and the clones' figures against their targets
    Targets,
    /// The saving over DIS, split by cause
    Saving,
    /// Traffic by kind
    Traffic,
    /// Bits against clone error, beside dead reckoning
    Tolerance,
    /// Each bundled radio
    Radios,
    /// Loss against settle lag
    Loss,
    /// The link under loss, and on rationed radios, against its targets
    Repair,
    /// Loss frame by frame, and in fades of different lengths
    Bursts,
    /// Receivers that drift, jump and lose their fix
    Receivers,
    /// Lag and error for many stations, rates and losses
    Sweep,
    /// A road driven with and without its route; needs --route
    Route,
    /// Short runs with scripted crews, which are the same on every computer
    Reference,
    /// Shared memory beside TCP, on real nodes; takes four minutes, on Linux, and only when named
    Assets,
}

/// The inputs, and the runs so far, which parts share.
pub struct Bench {
    drives: Vec<Drive>,
    road: Option<[Drive; 2]>,
    done: Mutex<Vec<(Case, Arc<Run>)>>,
}

impl Bench {
    /// Reads a folder of drives, and a folder with two drives of one road.
    pub fn new(drives: Option<&Path>, road: Option<&Path>) -> Result<Self> {
        let two = |folder: &Path| {
            <[Drive; 2]>::try_from(read_drives(folder)?).map_err(|all| {
                let (name, count) = (folder.display(), all.len());
                miette::miette!("--route needs two drives of one road, and {name} has {count}")
            })
        };
        Ok(Self {
            drives: drives.map(read_drives).transpose()?.unwrap_or_default(),
            road: road.map(two).transpose()?,
            done: Mutex::default(),
        })
    }

    /// Who drives the live vehicles, in a sentence.
    pub fn crews(&self) -> String {
        match self.drives.iter().map(Drive::duration_s).reduce(f64::min) {
            None => "No drives were given, so scripted crews drive and shoot. The targets are set for recorded drives.".into(),
            Some(shortest_s) => format!(
                "Unless a row says otherwise, the live vehicles take {} recorded drives in turn. The shortest lasts {shortest_s:.0} s.",
                self.drives.len()
            ),
        }
    }

    /// Measures one part.
    pub fn measure(&self, part: Part) -> Result<Vec<Table>> {
        Ok(vec![match part {
            Part::Speed => return speed::tables(self),
            Part::Assets => return assets::tables(),
            Part::Targets => targets::table(self)?,
            Part::Saving => link::saving(self)?,
            Part::Traffic => traffic::table(self)?,
            Part::Tolerance => reckoning::table(self)?,
            Part::Radios => link::radios(self)?,
            Part::Loss => link::loss(self)?,
            Part::Repair => repair::table(self)?,
            Part::Bursts => repair::bursts(self)?,
            Part::Receivers => receivers::table(self)?,
            Part::Sweep => repair::sweep(self)?,
            Part::Route => route::table(self)?,
            Part::Reference => link::reference(self)?,
        }])
    }

    /// What went wrong in runs whose nodes did not all end on one world.
    pub fn failures(&self) -> Vec<String> {
        let done = self.done.lock().expect("no run has panicked");
        let each = done.iter().flat_map(|(case, run)| {
            (run.summary.failures.iter()).map(move |failure| format!("{case}: {failure}"))
        });
        let mut failures: Vec<_> = each.collect();
        failures.sort();
        failures
    }

    /// Plays a case, unless that has been done.
    fn run(&self, case: &Case) -> Result<Arc<Run>> {
        let done = || self.done.lock().expect("no run has panicked");
        if let Some((_, run)) = done().iter().find(|(known, _)| known == case) {
            return Ok(run.clone());
        }
        let run = case.play(&self.drives);
        let run = Arc::new(run.wrap_err_with(|| format!("cannot run {case}"))?);
        done().push((case.clone(), run.clone()));
        Ok(run)
    }

    /// Cases are independent, so every core takes the next one.
    fn runs<const N: usize>(&self, cases: &[Case; N]) -> Result<[Arc<Run>; N]> {
        let runs = self.run_all(cases)?;
        Ok(std::array::from_fn(|index| runs[index].clone()))
    }

    /// Plays every seed of these cases on all cores, ahead of [`worst`](Self::worst).
    fn prepare<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> Result<()> {
        let seeded: Vec<_> = cases.into_iter().flat_map(Case::seeds).collect();
        self.run_all(&seeded).map(drop)
    }

    /// The run with the highest `figure` among a case's seeds.
    fn worst_run(&self, case: &Case, figure: impl Fn(&Run) -> f64) -> Result<Arc<Run>> {
        let runs = self.run_all(&case.seeds().collect::<Vec<_>>())?.into_iter();
        let worst = runs.max_by(|a, b| figure(a).total_cmp(&figure(b)));
        Ok(worst.expect("every case has a seed"))
    }

    fn worst(&self, case: &Case, figure: impl Fn(&Run) -> f64) -> Result<f64> {
        Ok(figure(&*self.worst_run(case, &figure)?))
    }

    fn run_all(&self, cases: &[Case]) -> Result<Vec<Arc<Run>>> {
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(case) = cases.get(next.fetch_add(1, Ordering::Relaxed)) {
                // An error comes again below, in the cases' order.
                self.run(case).ok();
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
        cases.iter().map(|case| self.run(case)).collect()
    }
}

/// Every file of a folder but hidden ones and Markdown, in the order of their names.
fn read_drives(folder: &Path) -> Result<Vec<Drive>> {
    let entries = std::fs::read_dir(folder).and_then(|entries| {
        (entries.map(|entry| Ok(entry?.path()))).collect::<std::io::Result<Vec<PathBuf>>>()
    });
    let context = || format!("cannot read the folder {}", folder.display());
    let mut paths = entries.into_diagnostic().wrap_err_with(context)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.is_file() && !name.starts_with('.') && !name.ends_with(".md")
    });
    ensure!(!paths.is_empty(), "{} has no drives", folder.display());
    paths.sort();
    paths.iter().map(|path| Drive::read(path, None)).collect()
}

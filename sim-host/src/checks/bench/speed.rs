//! How long runs take. Nothing else of the benchmark runs meanwhile.

use std::path::Path;
use std::time::Instant;

use miette::{IntoDiagnostic, Result, ensure};
use serde_json::json;
use spm_base::owned::{OwnedImage, memory};
use spm_compiler::Overrides;
use spm_engine::World;
use spm_engine::memory::Arena;

use super::case::{Case, Run};
use super::targets::{COLUMNS, at_least, at_most};
use super::{Bench, Table};

/// Most times are the least of this many, since a busy computer only ever adds to one.
const TRIES: usize = 3;

/// This thread's time on a processor where the system tells it, as Linux does. Else the wall clock's.
pub struct Stopwatch(Instant, Option<u64>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now(), processor_ns())
    }

    pub fn elapsed_s(&self) -> f64 {
        match self.1.zip(processor_ns()) {
            Some((then_ns, now_ns)) if now_ns > then_ns => (now_ns - then_ns) as f64 / 1e9,
            _ => self.0.elapsed().as_secs_f64(),
        }
    }
}

fn processor_ns() -> Option<u64> {
    processor_ns_in(Path::new("/proc/thread-self"))
}

/// That of the thread whose folder in /proc this is.
pub fn processor_ns_in(thread: &Path) -> Option<u64> {
    let text = std::fs::read_to_string(thread.join("schedstat")).ok()?;
    text.split(' ').next()?.parse().ok()
}

pub fn tables(bench: &Bench) -> Result<Vec<Table>> {
    let company = bench.run(&Case::SCRIPTED)?;
    let (duration_s, world_s) = (company.summary.duration_s, replay_s(&company)?);
    let (base, wide, long) = (front(1, 1)?, front(10, 1)?, front(1, 10)?);
    let growth = long.node_bytes as f64 / base.node_bytes as f64;
    let targets = [
        at_least(
            "one `company` world: times real time",
            2000.0,
            duration_s / world_s,
        ),
        at_least(
            "`spm run company`: times real time",
            30.0,
            duration_s / company.time_s,
        ),
        at_most(
            "ten times the entities: times the time",
            13.0,
            wide.time_s / base.time_s,
        ),
        at_most(
            "ten times the duration: times the time",
            13.0,
            long.time_s / base.time_s,
        ),
        at_most("ten times the duration: times a node's memory", 1.0, growth),
    ];
    let columns = [
        ("entities", "Entities", 0),
        ("duration_s", "Duration, s", 0),
        ("shots", "Shots", 0),
        ("time_s", "Time, s", 2),
        ("node_bytes", "A node's memory, bytes", 0),
    ];
    let scale = [base, wide, long].map(|run| {
        let it = &run.summary;
        json!([
            it.entities,
            it.duration_s,
            it.shots,
            run.time_s,
            run.node_bytes
        ])
    });
    Ok(vec![
        Table::new(("speed", "Speed"), &COLUMNS, targets),
        Table::new(("scale", "Scale"), &columns, scale),
    ])
}

/// The time that one world takes over a run's records.
fn replay_s(run: &Run) -> Result<f64> {
    let image = OwnedImage::open(run.image.clone()).into_diagnostic()?;
    let mut block = memory(World::memory_needed(image.get()));
    let mut world = World::new(image.get(), &Arena::new(&mut block)).into_diagnostic()?;
    let mut least_s = f64::INFINITY;
    for _ in 0..TRIES {
        world.reset(&run.plan.start);
        let (mut records, stopwatch) = (run.records.iter().peekable(), Stopwatch::start());
        while !world.has_ended() {
            let tick = world.tick() + 1;
            let mut due = std::iter::from_fn(|| Some(records.next_if(|it| it.0 == tick)?.1));
            world.step(&mut due, &mut |_| {});
        }
        least_s = least_s.min(stopwatch.elapsed_s());
    }
    let is_same = format!("{:016x}", world.digest()) == run.summary.digest;
    ensure!(is_same, "the world that was timed is not the run's own");
    Ok(least_s)
}

/// One node's run of two lines that meet, with a platoon of each side to every 400 m of front.
fn front(widths: u32, durations: u32) -> Result<Run> {
    let (platoons, minutes) = (32 * widths, 4 * durations);
    let (width_m, west_m) = (400 * platoons + 2000, 200 * platoons);
    let unit = |name: &str, side: &str, north_m: i32| {
        format!(
            "{{ name = '{name}', side = '{side}', platform = 'ifv', count = 4, formation = 'wedge', \
             behaviour = 'advance', speed = '10 km/h', copies = {platoons}, step = [400, 0], \
             route = [[-{west_m}, {north_m}], [-{west_m}, {}]] }}",
            -north_m
        )
    };
    let text = format!(
        "duration = '{minutes}m'
         radio = 'vhf-4800'
         terrain = {{ size = ['{width_m} m', '6 km'], relief = '40 m', hill_size = '1 km' }}
         live = [{{ names = ['A11'], platform = 'tank', route = [[0, -2000], [0, 2000]] }}]
         unit = [{}, {}]",
        unit("B", "blue", -1200),
        unit("R", "red", 1200)
    );
    let play = || Run::of("front", &text, &Overrides::default(), |_| {});
    let mut run = play()?;
    for _ in 1..TRIES {
        run.time_s = run.time_s.min(play()?.time_s);
    }
    ensure!(run.summary.converged, "the front's run did not end");
    Ok(run)
}

//! Plays one seed of one variant, as `spm run` would, and notes how it ended.

use std::panic::{AssertUnwindSafe, catch_unwind};

use miette::{IntoDiagnostic, Result};
use serde::{Deserialize, Serialize};
use spm_base::owned::{Extensions, OwnedImage};
use spm_compiler::Compiled;
use spm_engine::{Side, World};

use super::Conditions;
use crate::harness::Harness;

/// Those whose losses are counted. The live vehicles also count with their side.
pub const FORCES: [&str; 4] = ["blue", "red", "neutral", "live"];
pub const BLUE: usize = 0;
pub const RED: usize = 1;
const NEUTRAL: usize = 2;
pub const LIVE: usize = 3;

/// What one run came to. It has only whole numbers, which a journal gives back exactly.
#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    pub(super) digest: String,
    /// Why the nodes did not all reach one end, if they did not. The rest then counts in no figure.
    pub(super) failure: Option<String>,
    pub(super) ticks: u32,
    /// For each of [`FORCES`].
    pub(super) losses: [Losses; 4],
    /// Whether each objective of its variant was passed, if it was decided.
    pub(super) objectives: Vec<Option<bool>>,
    pub(super) shots: u32,
    pub(super) live_shots: u32,
    /// If the scenario has a range.
    pub(super) gunnery: Option<Gunnery>,
}

/// At the end of a run. What is absent then, such as a reserve that was never brought in, counts in neither figure.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Losses {
    pub destroyed: u32,
    pub present: u32,
}

/// Of all the crews together.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gunnery {
    pub points: u32,
    pub possible_points: u32,
    pub have_all_qualified: bool,
}

impl Run {
    pub(super) fn play(
        compiled: &Compiled,
        conditions: &Conditions,
        seed: u32,
        extensions: Extensions,
    ) -> Result<Self> {
        let owned = OwnedImage::open_with(compiled.bytes.clone(), extensions).into_diagnostic()?;
        let mut plan = conditions.plan(owned.get(), compiled)?;
        plan.start.seed = seed;
        let attempt = AssertUnwindSafe(|| {
            let mut harness = Harness::new(&owned, &plan, None).into_diagnostic()?;
            harness.run(|_| {}).into_diagnostic()?;
            Ok(Self::of(&harness))
        });
        // One bad seed must not stop the study each time that it is resumed.
        catch_unwind(attempt).unwrap_or_else(|_| {
            Ok(Self {
                failure: Some("a node panicked".into()),
                ..Self::default()
            })
        })
    }

    fn of(harness: &Harness<'_>) -> Self {
        let summary = harness.summary();
        let furthest = harness.accounts().max_by_key(|(.., it)| it.settled);
        let computer = furthest.and_then(|(station, ..)| harness.computer(station));
        let world = computer.map(|(node, _)| node.settled());
        let crews = &summary.gunnery;
        Self {
            digest: summary.digest,
            failure: Some(summary.failures.join("; ")).filter(|it| !it.is_empty()),
            ticks: world.map_or(0, |world| world.tick().0),
            losses: world.map(count_losses).unwrap_or_default(),
            objectives: summary.objectives.iter().map(|it| it.passed).collect(),
            shots: summary.shots,
            live_shots: summary.live_shots,
            gunnery: (!crews.is_empty()).then(|| Gunnery {
                points: crews.iter().map(|it| it.points).sum(),
                possible_points: crews.iter().map(|it| it.possible_points).sum(),
                have_all_qualified: crews.iter().all(|it| it.qualified == Some(true)),
            }),
        }
    }
}

fn count_losses(world: &World<'_>) -> [Losses; 4] {
    let mut losses = [Losses::default(); 4];
    let live_count = u16::from(world.image().exercise().live_count);
    for id in world.image().entity_ids() {
        let Some(entity) = world.entity(id) else {
            continue;
        };
        let side = match entity.side {
            Side::Blue => BLUE,
            Side::Red => RED,
            _ => NEUTRAL,
        };
        let live = (id.0 < live_count).then_some(LIVE);
        for force in [side].into_iter().chain(live) {
            losses[force].present += 1;
            losses[force].destroyed += u32::from(entity.is_destroyed());
        }
    }
    losses
}

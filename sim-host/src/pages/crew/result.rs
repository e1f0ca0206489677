//! What each crew is told when the run is over, from the recordings alone.

use std::path::PathBuf;
use std::sync::Arc;

use miette::{IntoDiagnostic, Result, miette};
use serde_json::{Value, json};
use spm_engine::StationId;
use spm_recording::Recording;
use spm_recording::frozen::{Event, Member};

use crate::pages::review::Review;
use crate::pages::score_sheet::Sheets;

pub struct Outcome {
    /// Of each live vehicle.
    scores: Vec<Value>,
    /// The review's page.
    pub review: Arc<str>,
}

impl Outcome {
    /// The scores are those of the first recording.
    pub fn read(recordings: &[PathBuf]) -> Result<Self> {
        let first = recordings
            .first()
            .ok_or_else(|| miette!("nothing was recorded"))?;
        let recording = Recording::read(first)?;
        let (roster, events) = (recording.roster()?, recording.events()?);
        let gunnery = Sheets::of(&recording)?.map_or_else(Vec::new, |it| it.crews);
        let names = recording.plan()?.objectives;
        let objectives: Vec<_> = (names.iter().zip(0..))
            .map(|(name, number)| json!({ "name": name, "passed": verdict(&events, number) }))
            .collect();
        let score = |(member, id): (&Member, u16)| {
            let mut score = tally(&roster, &events, id);
            score["gunnery"] = json!(gunnery.iter().find(|it| it.crew == member.name));
            score["objectives"] = json!(objectives);
            score
        };
        let mut review = Vec::new();
        (Review::read(recordings)?.write(&mut review)).into_diagnostic()?;
        Ok(Self {
            scores: roster
                .iter()
                .zip(0..)
                .filter(|it| it.0.is_live)
                .map(score)
                .collect(),
            review: String::from_utf8_lossy(&review).into(),
        })
    }

    pub fn of(&self, station: StationId) -> Value {
        self.scores
            .get(station.index())
            .cloned()
            .unwrap_or_default()
    }
}

/// Whether an objective was passed, unless it was never decided.
fn verdict(events: &[Event], objective: u16) -> Option<bool> {
    let is_verdict = |it: &&Event| it.cause == objective && ["pass", "fail"].contains(&&*it.kind);
    events.iter().find(is_verdict).map(|it| it.kind == "pass")
}

fn tally(roster: &[Member], events: &[Event], id: u16) -> Value {
    let side = |id: Option<u16>| Some(roster.get(usize::from(id?))?.side.as_str());
    let is_enemy = |it: &&Event| {
        side(it.target).is_some_and(|it| Some(it) != side(Some(id)) && it != "neutral")
    };
    let done = |kind: &'static str| {
        events
            .iter()
            .filter(move |it| it.kind == kind && it.source == Some(id))
    };
    let suffered = |kind| {
        events
            .iter()
            .filter(|it| it.kind == kind && it.target == Some(id))
            .count()
    };
    json!({
        "rounds": done("fire").count(),
        "hits": done("hit").filter(is_enemy).count(),
        "kills": done("kill").filter(is_enemy).count(),
        "wrong_hits": done("hit").filter(|it| !is_enemy(it)).count(),
        "reports": done("report").count() + done("call_for_fire").count(),
        "hits_taken": suffered("hit"),
        "deaths": suffered("kill"),
    })
}

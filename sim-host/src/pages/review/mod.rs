//! The after-action review: one web page from the recordings of a run. It never runs the engine or
//! decodes the image.
//!
//! | File | Job |
//! |---|---|
//! | `sources` | which recordings belong together, and which gives the truth |
//! | `attempts` | the runs that rewinds led to |
//! | `tracks` | tracks and perceptions, thinned out for the page |
//! | `overlays` | smoke, flares, marks, lanes and riders, as they changed |
//! | `story` | events, objectives and each crew's results |
//! | `sense` | what the computer-generated forces did that an instructor would wince at |
//! | `link`, `agreement` | the link page |
//! | `outages` | when each computer was off or out of touch |
//! | `preview` | a scenario's map before it has run |

mod agreement;
mod attempts;
mod link;
mod outages;
mod overlays;
mod preview;
mod sense;
mod sources;
mod story;
mod tracks;

use std::io::{self, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use miette::{IntoDiagnostic, Result};
use serde::Serialize;
use spm_recording::Recording;
use spm_recording::epilogue::{LinkFigures, Outage};
use spm_recording::frozen::{Event, Remark, Start};

use crate::pages::bookmarks;
use crate::pages::page::Page;
use crate::pages::scene::Scene;
use crate::pages::score_sheet::Sheets;
pub use attempts::{Attempts, by_attempt};
pub use preview::write_preview;
use sources::Recordings;

const BODY: &str = include_str!("../../../web/review/review.html");
const STYLE: &str = include_str!("../../../web/review/review.css");
const SCRIPTS: [&str; 11] = [
    include_str!("../../../web/review/outages.js"),
    include_str!("../../../web/review/views.js"),
    include_str!("../../../web/review/events.js"),
    include_str!("../../../web/review/list.js"),
    include_str!("../../../web/review/player.js"),
    include_str!("../../../web/review/results.js"),
    include_str!("../../../web/review/chart.js"),
    include_str!("../../../web/review/link.js"),
    include_str!("../../../web/review/marks.js"),
    include_str!("../../../web/review/place.js"),
    include_str!("../../../web/review/review.js"),
];
const DEFLATE_LEVEL: u8 = 6;

/// All that the page shows.
#[derive(Serialize)]
pub struct Review {
    /// What the reader should know about the recordings.
    pub warnings: Vec<String>,
    /// The other pages of the same exercise.
    pub attempts: Attempts,
    /// The order that ended this attempt for another.
    #[serde(skip)]
    pub rewind: Option<String>,
    scene: Scene,
    start: Start,
    /// The node whose settled world is shown as the truth.
    witness: String,
    last_tick: u32,
    /// Whether the run went on after that.
    is_partial: bool,
    truth: Deflated,
    perceptions: Deflated,
    viewings: Deflated,
    overlays: Deflated,
    events: Deflated,
    shown: Vec<NodeView>,
    crews: Vec<story::CrewResults>,
    objectives: Vec<story::Objective>,
    /// None for a recording of a release that did not measure it.
    sense: Option<sense::Sense>,
    link: link::Link,
    figures: LinkFigures,
    /// Whether those are the harness's, as in its summary, and not worked out from the recordings.
    are_figures_measured: bool,
    outages: Vec<Outage>,
    agreement: agreement::DigestComparison,
    /// The gunnery score sheets, as a page of their own.
    sheets: Option<String>,
}

/// What one node presented.
#[derive(Serialize)]
struct NodeView {
    node: String,
    tracks: Deflated,
    events: Deflated,
}

/// JSON under raw deflate and base64, which the page unpacks only when it is needed.
#[derive(Serialize)]
struct Deflated(String);

impl Deflated {
    fn of(value: &impl Serialize) -> Result<Self> {
        let json = serde_json::to_vec(value).into_diagnostic()?;
        let deflated = miniz_oxide::deflate::compress_to_vec(&json, DEFLATE_LEVEL);
        Ok(Self(BASE64_STANDARD.encode(deflated)))
    }
}

impl Review {
    /// Reads recordings of one run, with no more than two in memory at a time.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut sources = Recordings::survey(paths)?;
        let witness = Recording::read(&sources.witness)?;
        let (scene, plan) = (Scene::of_recording(&witness)?, witness.plan()?);
        let (events, remarks) = settled_events(&witness)?;
        let truth = tracks::truth(&witness, &scene.roster)?;
        let last_tick = truth.last_tick;
        let early_end = sources::early_end(&witness, &sources.start, last_tick);
        let planted = sources.epilogue.as_ref().map_or(&[][..], |it| &it.faults);
        let mut outages = outages::Outages::new(planted, last_tick);
        let mut link = link::LinkMeter::new(&scene, &sources.sensed, &witness, last_tick)?;
        let (mut shown, mut texts) = (Vec::new(), bookmarks::Texts::default());
        for path in &sources.paths {
            let recording = Recording::read(path)?;
            link.add(&recording)?;
            outages.add_node(&recording)?;
            let node = &recording.header().node;
            texts.add(node, recording.notices(), &scene.roster, &events);
            let presented = tracks::presented(&recording, &witness, &scene.roster)?;
            if presented.last_tick > 0 {
                shown.push(NodeView {
                    node: node.clone(),
                    tracks: Deflated::of(&presented.keys)?,
                    events: Deflated::of(&story::columns(
                        &recording.shown_events()?,
                        &[],
                        &plan,
                        &scene.legend,
                        &texts,
                    ))?,
                });
            }
        }
        if let Some(silence_ticks) = witness.silence_ticks()? {
            outages.add_silences(&events, &scene.roster, silence_ticks);
        }
        let (link, worked_out) = link.finish();
        let measured = sources.epilogue.filter(|_| sources.are_all_of_the_run);
        sources.warnings.extend(early_end.clone());
        Ok(Self {
            witness: witness.header().node.clone(),
            attempts: Attempts::default(),
            rewind: attempts::rewind(&events, &remarks),
            last_tick,
            is_partial: early_end.is_some(),
            truth: Deflated::of(&truth.keys)?,
            perceptions: Deflated::of(&tracks::pictures(&witness, &scene.roster)?)?,
            viewings: Deflated::of(&tracks::viewings(&witness, &scene.roster)?)?,
            overlays: Deflated::of(&overlays::changes(&witness, last_tick)?)?,
            events: Deflated::of(&story::columns(
                &events,
                &remarks,
                &plan,
                &scene.legend,
                &texts,
            ))?,
            shown,
            crews: story::crews(&scene.roster, &events),
            objectives: story::objectives(&plan, &events),
            sense: (witness.findings()?).map(|it| sense::Sense::of(&it, &events, &remarks)),
            link,
            are_figures_measured: measured.is_some(),
            figures: measured.map_or(worked_out, |it| it.figures),
            outages: outages.finish(),
            agreement: agreement::compare(&sources.digests),
            sheets: score_sheets(&witness)?,
            warnings: sources.warnings,
            start: sources.start,
            scene,
        })
    }

    /// Writes the page.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let page = Page {
            title: &format!("{}: after-action review", self.scene.scenario),
            marking: &self.scene.marking,
            body: BODY,
            styles: &[STYLE],
            library: "",
            scripts: &SCRIPTS,
            is_served: false,
        };
        out.write_all(page.render(self)?.as_bytes())
    }
}

fn settled_events(recording: &Recording) -> Result<(Vec<Event>, Vec<Remark>)> {
    let mut events = recording.remarked_events()?;
    let sightings = recording.sightings()?.into_iter();
    events.extend(sightings.map(|event| (event, Remark::default())));
    events.sort_by_key(|(event, _)| event.tick);
    Ok(events.into_iter().unzip())
}

fn score_sheets(recording: &Recording) -> Result<Option<String>> {
    let Some(sheets) = Sheets::of(recording)? else {
        return Ok(None);
    };
    let mut page = Vec::new();
    sheets.write(&mut page).into_diagnostic()?;
    String::from_utf8(page).map(Some).into_diagnostic()
}

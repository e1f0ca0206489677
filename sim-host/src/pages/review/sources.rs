//! Sees that recordings are of one run, and chooses the one that gives the truth.

use std::collections::BTreeMap;
use std::path::PathBuf;

use miette::{Result, bail};
use spm_recording::frozen::Start;
use spm_recording::verify::{Extract, verify};
use spm_recording::{Endorsement, Layer, Pose, Recording, SealDigest};

use crate::pages::export::{self, What};

/// For each node, what its own sensors read at each tick.
pub type Sensed = BTreeMap<String, BTreeMap<u32, Pose>>;

pub struct Recordings {
    /// The recordings whose nodes were in the run.
    pub paths: Vec<PathBuf>,
    /// Of those not in a minority the one with the most seals, and among those one that was never at fault.
    pub witness: PathBuf,
    pub start: Start,
    pub sensed: Sensed,
    pub digests: Vec<(String, Vec<SealDigest>)>,
    pub warnings: Vec<String>,
}

/// What is kept of one recording.
struct Overview {
    path: PathBuf,
    node: String,
    run: (u8, u64, Start),
    digests: Vec<SealDigest>,
    doubt: Option<String>,
}

impl Overview {
    fn seals(&self) -> impl Iterator<Item = u32> {
        let stood_by = |it: &SealDigest| (it.endorsement == Endorsement::Final).then_some(it.seal);
        self.digests.iter().filter_map(stood_by)
    }

    fn check_against(&self, earlier: &Self) -> Result<()> {
        let [this, that] = [self, earlier].map(|it| it.path.display());
        if self.run != earlier.run {
            bail!(
                help = "a review is of one run: make one for each",
                "{this} is of another run than {that}"
            );
        }
        if self.node == earlier.node {
            bail!("{that} and {this} are both {}'s: name one", self.node);
        }
        Ok(())
    }

    fn gap(&self) -> Option<String> {
        let missing = (self.seals().last()? as usize + 1).saturating_sub(self.seals().count());
        (missing > 1).then(|| {
            let node = &self.node;
            format!("{node} missed {missing} seals, so tracks, events and results have a gap")
        })
    }
}

impl Recordings {
    pub fn survey(paths: &[PathBuf]) -> Result<Self> {
        let (mut surveys, mut sensed, mut warnings) = (Vec::new(), Sensed::new(), Vec::new());
        let mut accounts = Vec::new();
        for path in paths {
            let recording = Recording::read(path)?;
            let header = recording.header();
            warnings.extend(recording.warning());
            let Some(start) = recording.start() else {
                warnings.push(format!("{} was never in a run", header.node));
                continue;
            };
            let survey = Overview {
                path: path.clone(),
                node: header.node.clone(),
                run: (header.rules, header.fingerprint, start.clone()),
                digests: recording.digests().to_vec(),
                doubt: export::warning(&recording, What::Events),
            };
            surveys.iter().try_for_each(|it| survey.check_against(it))?;
            surveys.push(survey);
            accounts.push(Extract::of(&recording));
            let own = sensed.entry(header.node.clone()).or_default();
            for frame in recording.tracks(Layer::Own)? {
                let frame = frame?;
                own.extend(frame.poses.first().map(|&pose| (frame.tick, pose)));
            }
        }
        let minority = verify(&accounts).minority;
        let merit = |it: &&Overview| {
            (
                !minority.contains(&it.node),
                it.seals().count(),
                it.doubt.is_none(),
            )
        };
        let Some(best) = surveys.iter().rev().max_by_key(merit) else {
            bail!("there is nothing to review: {}", warnings.join("; "));
        };
        warnings.extend(best.doubt.clone().into_iter().chain(best.gap()));
        Ok(Self {
            paths: surveys.iter().map(|it| it.path.clone()).collect(),
            witness: best.path.clone(),
            start: best.run.2.clone(),
            digests: surveys
                .into_iter()
                .map(|it| (it.node, it.digests))
                .collect(),
            sensed,
            warnings,
        })
    }
}

//! A silent listener that has only the image and the frames that were on the air.

use std::fmt;
use std::path::Path;

use miette::{Result, bail};
use serde::Serialize;
use spm_base::convert::seconds;
use spm_base::owned::OwnedNode;
use spm_engine::link::Label;
use spm_engine::model::BitReader;
use spm_engine::{Config, Dispatch, Image, Instant, Key, Mismatch, Node, RunId, Work};

use super::capture::{self, Sent};
use super::hex;

/// What the listener made of a capture.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Listening {
    /// The scenario's name.
    pub scenario: String,
    /// Whether it reached the last seal, and never differed from the keepers' digests.
    pub identical: bool,
    /// Its last digest.
    pub digest: String,
    /// The time of that digest.
    pub settled_s: f64,
    /// The seal of that digest.
    pub seal: u32,
    /// Whether that is the run's last seal.
    pub ended: bool,
    /// The latest seal at which it heard the certified digest, and had the same.
    pub certified_seal: u32,
    /// The first seal at which it differed from the keepers.
    pub differing_seal: Option<u32>,
    /// How many frames it was given.
    pub frames: usize,
    #[serde(skip)]
    mismatch: Option<Mismatch>,
}

/// Plays the capture at `path` to a listener. Frames of another exercise are an error.
pub fn listen(image: &Image<'_>, key: Key, path: &Path) -> Result<Listening> {
    let (name, scenario) = (path.display(), image.name());
    let Some(channel) = image.exercise().channel else {
        bail!("{scenario} has no radio, so there is nothing to hear: replay its recording instead");
    };
    let mut frames = capture::read(path)?;
    let Some(run) = frames.iter().find_map(named_run) else {
        bail!("{name} has no hello that names a run, so a listener never learns the start");
    };
    let arrival_us = |frame: &Sent| {
        let delay_us =
            i64::from(channel.airtime_us(frame.bytes.len())) + i64::from(channel.latency_us);
        (u64::from(run.0) * 1_000_000).saturating_add_signed(frame.keyed_us + delay_us)
    };
    frames.sort_by_key(arrival_us);
    let mut listening = Listening {
        scenario: scenario.into(),
        frames: frames.len(),
        ..Listening::default()
    };
    OwnedNode::new(image, Config::new(None, key, 0)).with(|node| {
        for frame in &frames {
            listening.hear(node, arrival_us(frame), &frame.bytes);
        }
    });
    match (listening.digest.is_empty(), listening.mismatch) {
        (false, _) => Ok(listening),
        (true, Some(mismatch)) => bail!("the sender in {name} is of another exercise: {mismatch}"),
        (true, None) => bail!("{name} has no start that is whole and was sent when it says"),
    }
}

fn named_run(frame: &Sent) -> Option<RunId> {
    let label = Label::read(&mut BitReader::new(&frame.bytes))?;
    (label.run != RunId(0)).then_some(label.run)
}

impl Listening {
    fn hear(&mut self, node: &mut Node<'_>, gps_us: u64, frame: &[u8]) {
        // The listener's own clock is perfect, so it may as well count GPS time.
        let now = Instant(gps_us);
        node.handle_time(now, gps_us);
        node.handle_frame(now, frame);
        loop {
            while node.poll_persist().is_some() {}
            node.handle_persisted();
            let work = node.work(now);
            std::iter::from_fn(|| node.poll_dispatch()).for_each(|dispatch| self.note(dispatch));
            match work {
                Some(Work::Sealed { number, digest }) => {
                    (self.seal, self.digest) = (number, hex(digest));
                    self.settled_s = seconds(node.settled().tick());
                }
                Some(_) => {}
                None => break,
            }
        }
        let status = node.status(now);
        (self.ended, self.certified_seal) = (status.has_ended, status.certified_seal);
        self.identical = self.ended && self.differing_seal.is_none();
    }

    fn note(&mut self, dispatch: Dispatch) {
        match dispatch {
            Dispatch::Faulty(seal) | Dispatch::Disputed(seal) => {
                self.differing_seal.get_or_insert(seal);
            }
            Dispatch::Stranger(_, mismatch) => self.mismatch = Some(mismatch),
            _ => {}
        }
    }
}

impl fmt::Display for Listening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            scenario,
            frames,
            seal,
            settled_s,
            certified_seal,
            ..
        } = self;
        writeln!(
            f,
            "{scenario}: {frames} frames lead to seal {seal} at {settled_s:.1} s"
        )?;
        if let Some(seal) = self.differing_seal {
            writeln!(f, "DIFFERENT from the keepers at seal {seal}")?;
        }
        if !self.ended {
            writeln!(
                f,
                "INCOMPLETE: the frames do not lead to the run's last seal"
            )?;
        }
        if self.identical {
            writeln!(
                f,
                "identical with the keepers, whose digests it heard up to seal {certified_seal}"
            )?;
        }
        writeln!(f, "digest {}", self.digest)
    }
}

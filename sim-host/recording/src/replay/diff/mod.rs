//! Where two recordings' settled worlds first differ.
//!
//! They can differ in two ways. The *histories* differ if the starts or the seals do: both are
//! executed side by side, which gives the very tick. Or a node had a *fault*, and its world was not
//! the one that its own history gives: its digests bound the tick, and its evidence has the fields.

mod fields;
mod player;
mod text;
mod walk;

use miette::{Result, bail};
use serde::Serialize;
use spm_base::convert::seconds;
use spm_base::owned::{Extensions, memory};
use spm_engine::memory::Arena;
use spm_engine::{Tick, World};

use super::{ExecutableRecording, hex};
use crate::{Endorsement, Recording};
pub use fields::{Field, differing};
use player::Player;

/// Worlds that have drifted apart differ in thousands of fields, of which the first say the most.
const MAX_FIELDS: usize = 20;

/// What the comparison found. Every pair is in the order of the recordings.
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    /// Whether no difference was found.
    pub identical: bool,
    /// The files' names.
    pub files: [String; 2],
    /// The nodes' names.
    pub nodes: [String; 2],
    /// The time of each one's last digest.
    pub settled_s: [f64; 2],
    /// Whether the two have the same start.
    pub same_start: bool,
    /// The first difference.
    pub first_difference: Option<Finding>,
}

/// Why two worlds differ.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Cause {
    /// The runs began differently.
    Start,
    /// Other records were sealed.
    History,
    /// A node's world was not the one that its history gives.
    Fault {
        /// Which recording, 0 or 1.
        faulty: usize,
        /// The first seal at which it was wrong.
        seal: u32,
        /// Whether it has since given that digest up.
        healed: bool,
    },
    /// The digests differ, at a seal that the stored history does not lead to.
    Unknown {
        /// That seal.
        seal: u32,
    },
}

/// The first difference.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// Why.
    #[serde(flatten)]
    pub cause: Cause,
    /// The first tick at which the worlds are known to differ.
    pub tick: u32,
    /// Its time.
    pub t_s: f64,
    /// The last tick before it at which they are known to be the same.
    pub last_same_tick: Option<u32>,
    /// Whether no tick lies between those two.
    pub exact: bool,
    /// The digests at `tick`.
    pub digests: [String; 2],
    /// The tick of the worlds whose fields were compared, unless one of them was not kept.
    pub fields_tick: Option<u32>,
    /// How many fields differ there.
    pub field_count: usize,
    /// The first of them, in the order of the snapshot.
    pub fields: Vec<Field>,
}

impl Finding {
    fn new(cause: Cause, last_same: Option<Tick>, tick: Tick, digests: [u64; 2]) -> Self {
        Self {
            cause,
            tick: tick.0,
            t_s: seconds(tick),
            last_same_tick: last_same.map(|it| it.0),
            exact: last_same.map_or(Tick(0), |it| it + 1) == tick,
            digests: digests.map(hex),
            fields_tick: None,
            field_count: 0,
            fields: Vec::new(),
        }
    }

    fn compare(&mut self, tick: Tick, worlds: [&World<'_>; 2]) -> Result<()> {
        self.fields = differing(worlds)?;
        (self.fields_tick, self.field_count) = (Some(tick.0), self.fields.len());
        self.fields.truncate(MAX_FIELDS);
        Ok(())
    }
}

/// Compares two recordings of one image.
pub fn diff(recordings: [&Recording; 2], extensions: Extensions) -> Result<Diff> {
    let [first, second] = recordings;
    let histories = [
        ExecutableRecording::of(first, extensions)?,
        ExecutableRecording::of(second, extensions)?,
    ];
    let [image, other] = histories.each_ref().map(|it| it.image.get().fingerprint());
    if image != other {
        bail!(
            help = "Worlds can be compared only if scenario, radio and tolerance are the same.",
            "{} and {} are of different images, with fingerprints {} and {}",
            first.name(),
            second.name(),
            hex(image),
            hex(other)
        );
    }
    let same_start = first.start() == second.start();
    let findings = [
        parting(&histories)?,
        fault(&histories, 0)?,
        fault(&histories, 1)?,
        same_start.then(|| unexplained(recordings)).flatten(),
    ];
    let first_difference = findings.into_iter().flatten().min_by_key(|it| it.tick);
    Ok(Diff {
        identical: first_difference.is_none(),
        files: recordings.map(|it| it.name().into()),
        nodes: recordings.map(|it| it.header().node.clone()),
        settled_s: recordings.map(|it| it.digests().last().map_or(0.0, |it| seconds(it.tick))),
        same_start,
        first_difference,
    })
}

/// The first tick that both histories reach with different worlds.
fn parting([first, second]: &[ExecutableRecording<'_>; 2]) -> Result<Option<Finding>> {
    let mut steps = (first.recording.steps().into_iter()).zip(second.recording.steps());
    let [own, other] = [first, second].map(|it| (it.start, it.recording.first_world()));
    if own == other && steps.all(|(own, other)| own == other) {
        return Ok(None);
    }
    let mut block = memory(2 * Player::memory_needed(first));
    let arena = Arena::new(&mut block);
    let mut players = [Player::new(first, &arena), Player::new(second, &arena)];
    let mut last_same = None;
    loop {
        let worlds = players.each_ref().map(Player::world);
        let [tick, other_tick] = worlds.map(World::tick);
        if tick == other_tick {
            let digests = worlds.map(World::digest);
            if digests[0] != digests[1] {
                let cause = last_same.map_or(Cause::Start, |_| Cause::History);
                let mut finding = Finding::new(cause, last_same, tick, digests);
                finding.compare(tick, worlds)?;
                return Ok(Some(finding));
            }
            last_same = Some(tick);
        }
        if !players[usize::from(other_tick < tick)].next_tick()? {
            return Ok(None);
        }
    }
}

/// The first seal at which one node had a digest that neither its history nor the other gives.
fn fault(histories: &[ExecutableRecording<'_>; 2], faulty: usize) -> Result<Option<Finding>> {
    let (history, other) = (&histories[faulty], histories[1 - faulty].recording);
    let mut block = memory(Player::memory_needed(history));
    let mut player = Player::new(history, &Arena::new(&mut block));
    let mut last_same = None;
    loop {
        let (seal, tick) = (player.seal(), player.world().tick());
        let is_shared = |digest| other.digests_at(seal).iter().any(|it| it.digest == digest);
        if let Some(wrong) = player.wrong_digest().filter(|it| !is_shared(it.digest)) {
            let mut digests = [player.world().digest(); 2];
            digests[faulty] = wrong.digest;
            let cause = Cause::Fault {
                faulty,
                seal,
                healed: wrong.endorsement != Endorsement::Final,
            };
            let mut finding = Finding::new(cause, last_same, tick, digests);
            examine(history, &mut player, faulty, &mut finding)?;
            return Ok(Some(finding));
        }
        if !history.recording.digests_at(seal).is_empty() {
            last_same = Some(tick);
        }
        if !player.next_seal()? {
            return Ok(None);
        }
    }
}

/// Plays on to the evidence of the fault that `player` has reached, and compares the two worlds.
///
/// Evidence from after a seal at which the node was right again is of another fault.
fn examine(
    history: &ExecutableRecording<'_>,
    player: &mut Player<'_>,
    faulty: usize,
    finding: &mut Finding,
) -> Result<()> {
    let (image, evidence) = (history.image.get(), history.recording.evidence()?);
    let mut block = memory(World::memory_needed(image));
    let mut kept = World::new(image, &Arena::new(&mut block))
        .expect("the memory is as large as the world asked for");
    while player.wrong_digest().is_some() {
        let right = player.world();
        for it in evidence.iter().filter(|it| it.tick == right.tick().0) {
            if kept.restore(&it.snapshot).is_ok() && kept.digest() != right.digest() {
                let mut worlds = [right; 2];
                worlds[faulty] = &kept;
                return finding.compare(right.tick(), worlds);
            }
        }
        if !player.next_seal()? {
            break;
        }
    }
    Ok(())
}

/// The first seal at which the nodes stand by different digests, from the digests alone.
fn unexplained([first, second]: [&Recording; 2]) -> Option<Finding> {
    let mut last_same = None;
    let own = first.digests().iter();
    for own in own.filter(|it| it.endorsement == Endorsement::Final) {
        match second.final_digest(own.seal) {
            Some(other) if other.digest != own.digest => {
                let (cause, tick) = (Cause::Unknown { seal: own.seal }, own.tick.max(other.tick));
                let digests = [own.digest, other.digest];
                return Some(Finding::new(cause, last_same, tick, digests));
            }
            Some(_) => last_same = Some(own.tick),
            None => {}
        }
    }
    None
}

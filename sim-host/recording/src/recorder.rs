//! Writes a recording as its node runs.

use std::io::{self, Write};
use std::mem::take;

use serde::Serialize;
use spm_base::order::Names;
use spm_engine::{Dispatch, Event, Image, Instant, Node, Sample, Start, Stored, Tick, Work, World};

use super::chunk::{self, Kind};
use super::epilogue::Epilogue;
use super::frozen::{self, Stage};
use super::sense::{Finding, SenseMeter};
use super::{Frame, Layer, capture, overlay, sights, tracks};

/// Perceptions are recorded this often.
const PERCEPTION_TICKS: u32 = 50;
/// What crews have in their sights and the overlay are recorded this often, and the forces' sense is judged.
const SIGHTS_TICKS: u32 = 10;
/// With no seals, review data is still written after this many frames of one layer...
const MAX_HELD_FRAMES: usize = 100;
/// ...or this many events or transmissions.
const MAX_HELD_ROWS: usize = 4096;
const LAYERS: [Layer; 3] = [Layer::Settled, Layer::Presented, Layer::Own];

/// Writes one node's recording of one run.
///
/// What the node stores goes to the writer at once. Review data is held back, and goes at each
/// seal, at [`flush`](Self::flush) and at [`finish`](Self::finish); dropping the recorder loses
/// it, as a crash would.
pub struct Recorder<W: Write> {
    out: W,
    snapshot_bytes: usize,
    start: Option<Start>,
    frames: [Vec<Frame>; LAYERS.len()],
    events: Vec<frozen::Event>,
    /// Each with the position of its event.
    remarks: Vec<(u32, frozen::Remark)>,
    names: Names,
    sense: SenseMeter,
    /// The meter's findings as they were when they were last written.
    written_findings: Vec<Finding>,
    sights: Vec<frozen::Sights>,
    overlays: Vec<frozen::Overlay>,
    transmissions: Vec<frozen::Transmission>,
}

impl<W: Write> Recorder<W> {
    /// Begins a recording. `image_bytes` are those that `image` was opened from.
    pub fn new(
        mut out: W,
        image_bytes: &[u8],
        image: &Image<'_>,
        node_name: &str,
    ) -> io::Result<Self> {
        out.write_all(chunk::MAGIC)?;
        let mut recorder = Self::resume(out, image)?;
        recorder.write_plain(Kind::Header, &capture::header(image, node_name))?;
        chunk::write(&mut recorder.out, Kind::Image, image_bytes)?;
        recorder.write_packed(Kind::Roster, &capture::roster(image))?;
        recorder.write_packed(Kind::Plan, &capture::plan(image))?;
        recorder.write_packed(Kind::Dis, &capture::dis(image))?;
        recorder.write_packed(Kind::Setting, &capture::setting(image))?;
        recorder.write_packed(Kind::Legend, &overlay::legend(image))?;
        recorder.write_packed(Kind::Map, &capture::map(image))?;
        recorder.write_packed(Kind::Silence, &image.exercise().silence_ticks)?;
        // This tells a run with no findings from one that was never measured.
        recorder.write_packed(Kind::Sense, &Vec::<frozen::Finding>::new())?;
        if let Some(table) = capture::gunnery(image) {
            recorder.write_packed(Kind::Gunnery, &table)?;
        }
        Ok(recorder)
    }

    /// Carries on after a restart. `out` appends to the recording's
    /// [whole chunks](super::Recording::whole_bytes).
    pub fn resume(out: W, image: &Image<'_>) -> io::Result<Self> {
        Ok(Self {
            out,
            snapshot_bytes: World::snapshot_capacity(image),
            start: None,
            frames: Default::default(),
            events: Vec::new(),
            remarks: Vec::new(),
            names: Names::of(image),
            sense: SenseMeter::new(),
            written_findings: Vec::new(),
            sights: Vec::new(),
            overlays: Vec::new(),
            transmissions: Vec::new(),
        })
    }

    /// Takes an entry from [`Node::poll_persist`]. Making it durable is the caller's job.
    pub fn stored(&mut self, entry: Stored<'_>) -> io::Result<()> {
        let numbered = |number: u32, bytes: &[u8]| [&number.to_le_bytes(), bytes].concat();
        let (kind, body) = match entry {
            Stored::State(bytes) => (Kind::State, bytes.to_vec()),
            Stored::Seal(number, bytes) => (Kind::Seal, numbered(number, bytes)),
            Stored::Checkpoint(number, bytes) => (Kind::Checkpoint, numbered(number, bytes)),
            _ => return Err(io::Error::other("no kind of chunk holds this store entry")),
        };
        chunk::write(&mut self.out, kind, &body)
    }

    /// Takes what [`Node::work`] has just returned, before the node is called again.
    pub fn worked(&mut self, node: &Node<'_>, now: Instant, work: Work) -> io::Result<()> {
        match (work, node.presented()) {
            (Work::Presented | Work::Swapped, Some(world)) => {
                self.add_frame(Layer::Presented, capture::frame(world))
            }
            (Work::Settled, _) => self.add_settled(node.settled()),
            (Work::Rewound, _) => {
                // A chunk must not span ticks that a checkpoint has jumped over.
                self.write_frames(Layer::Settled)?;
                self.add_settled(node.settled())
            }
            (Work::Sealed { number, digest }, _) => {
                // A first world that was worked out from an earlier run comes with no other work.
                if number == 0 && self.frames[Layer::Settled as usize].is_empty() {
                    self.add_settled(node.settled())?;
                }
                let digest = frozen::Digest {
                    seal: number,
                    tick: node.settled().tick().0,
                    digest,
                    certified_seal: node.status(now).certified_seal,
                    told_tick: node.tick(now).map(|tick| tick.0),
                };
                self.add_digest(&digest)
            }
            (Work::Convicted(seal), _) => self.write_evidence(seal, node.settled()),
            _ => Ok(()),
        }
    }

    /// Takes what [`Node::poll_dispatch`] has returned. The start of a second run is an error.
    pub fn dispatched(
        &mut self,
        node: &Node<'_>,
        now: Instant,
        dispatch: &Dispatch,
    ) -> io::Result<()> {
        let tick = node.tick(now).unwrap_or_default();
        let (event, stage) = match dispatch {
            Dispatch::Confirmed(event) => (event, Stage::Confirmed),
            Dispatch::Provisional(event) => (event, Stage::Provisional),
            Dispatch::Withdrawn(event) => (event, Stage::Withdrawn),
            Dispatch::Started(_) => {
                let start = node.status(now).start;
                return start.map_or(Ok(()), |start| self.write_start(start));
            }
            other => return self.write_plain(Kind::Notice, &capture::notice(other, tick)),
        };
        self.add_event(event, stage, tick)
    }

    /// Takes something that the node's owner has to say of itself.
    pub fn noted(&mut self, notice: &frozen::Notice) -> io::Result<()> {
        self.write_plain(Kind::Notice, notice)
    }

    /// Takes what the vehicle's own sensors read at `tick`.
    pub fn sampled(&mut self, tick: Tick, sample: &Sample) -> io::Result<()> {
        self.add_frame(Layer::Own, capture::own_frame(tick, sample))
    }

    /// Notes that the node sent a frame of this length.
    pub fn transmitted(&mut self, tick: Tick, bytes: usize) -> io::Result<()> {
        self.transmissions.push(frozen::Transmission {
            tick: tick.0,
            bytes: bytes.try_into().map_err(io::Error::other)?,
        });
        self.write_if_full()
    }

    /// Takes the harness's account of the run, which comes after all else.
    pub fn concluded(&mut self, epilogue: &Epilogue) -> io::Result<()> {
        self.write_held()?;
        self.write_packed(Kind::Epilogue, epilogue)
    }

    /// Writes all that is held back, and flushes the writer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.write_held()?;
        self.out.flush()
    }

    /// The writer.
    pub fn get_ref(&self) -> &W {
        &self.out
    }

    /// The writer, to make what it has durable.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Flushes, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        Ok(self.out)
    }

    pub(super) fn add_event(&mut self, event: &Event, stage: Stage, now: Tick) -> io::Result<()> {
        if stage == Stage::Confirmed {
            self.sense.event(event);
            let (row, remark) = (
                self.events.len() as u32,
                frozen::Remark::of(event, &self.names),
            );
            self.remarks.extend(remark.map(|remark| (row, remark)));
        }
        self.events.push(capture::event(event, stage, now));
        self.write_if_full()
    }

    pub(super) fn add_digest(&mut self, digest: &frozen::Digest) -> io::Result<()> {
        self.write_held()?;
        self.write_plain(Kind::Digest, digest)
    }

    pub(super) fn add_settled(&mut self, world: &World<'_>) -> io::Result<()> {
        if world.tick().0.is_multiple_of(PERCEPTION_TICKS) {
            self.write_packed(Kind::Perceptions, &capture::perceptions(world))?;
        }
        if world.tick().0.is_multiple_of(SIGHTS_TICKS) {
            self.sights.push(sights::capture(world));
            self.sense.observe(world);
            let overlay = overlay::capture(world);
            if !overlay.looks_like(&frozen::Overlay::default()) {
                self.overlays.push(overlay);
            }
        }
        self.add_frame(Layer::Settled, capture::frame(world))
    }

    /// A chunk's ticks only go forward, and a second frame for a tick replaces the first.
    fn add_frame(&mut self, layer: Layer, frame: Frame) -> io::Result<()> {
        let held = &mut self.frames[layer as usize];
        held.pop_if(|last| last.tick == frame.tick);
        if held.last().is_some_and(|last| last.tick > frame.tick) {
            self.write_frames(layer)?;
        }
        self.frames[layer as usize].push(frame);
        self.write_if_full()
    }

    fn write_if_full(&mut self) -> io::Result<()> {
        let is_full = self.frames.iter().any(|held| held.len() >= MAX_HELD_FRAMES)
            || self.events.len().max(self.transmissions.len()) >= MAX_HELD_ROWS;
        if is_full { self.write_held() } else { Ok(()) }
    }

    fn write_held(&mut self) -> io::Result<()> {
        let (events, transmissions) = (take(&mut self.events), take(&mut self.transmissions));
        if !events.is_empty() {
            self.write_packed(Kind::Events, &events)?;
        }
        let remarks = take(&mut self.remarks);
        if !remarks.is_empty() {
            self.write_packed(Kind::Remarks, &remarks)?;
        }
        self.write_findings()?;
        let sights = take(&mut self.sights);
        if !sights.is_empty() {
            self.write_packed(Kind::Sights, &sights)?;
        }
        let overlays = take(&mut self.overlays);
        if !overlays.is_empty() {
            self.write_packed(Kind::Overlays, &overlays)?;
        }
        if !transmissions.is_empty() {
            self.write_packed(Kind::Link, &transmissions)?;
        }
        LAYERS
            .iter()
            .try_for_each(|&layer| self.write_frames(layer))
    }

    /// Writes those that are new, or have gone on for longer.
    fn write_findings(&mut self) -> io::Result<()> {
        let findings = self.sense.findings().iter().enumerate();
        let changed = findings.filter(|&(index, it)| self.written_findings.get(index) != Some(it));
        let changed: Vec<_> = changed.map(|(_, finding)| finding.frozen()).collect();
        if changed.is_empty() {
            return Ok(());
        }
        self.written_findings = self.sense.findings().to_vec();
        self.write_packed(Kind::Sense, &changed)
    }

    fn write_frames(&mut self, layer: Layer) -> io::Result<()> {
        let frames = take(&mut self.frames[layer as usize]);
        if frames.is_empty() {
            return Ok(());
        }
        chunk::write(
            &mut self.out,
            Kind::Tracks,
            &tracks::encode(layer, &frames)?,
        )?;
        match &tracks::altitudes(&frames)[..] {
            [] => Ok(()),
            altitudes => self.write_packed(Kind::Altitudes, &altitudes),
        }
    }

    pub(super) fn write_start(&mut self, start: Start) -> io::Result<()> {
        if *self.start.get_or_insert(start) != start {
            return Err(io::Error::other("a new run needs a new recording"));
        }
        self.write_plain(Kind::Start, &capture::start(&start))
    }

    fn write_evidence(&mut self, seal: u32, world: &World<'_>) -> io::Result<()> {
        let mut snapshot = vec![0; self.snapshot_bytes];
        let length = world.save(&mut snapshot);
        snapshot.truncate(length.ok_or_else(|| io::Error::other("the node has another image"))?);
        let evidence = frozen::Evidence {
            seal,
            tick: world.tick().0,
            snapshot,
        };
        self.write_packed(Kind::Evidence, &evidence)
    }

    fn write_plain(&mut self, kind: Kind, value: &impl Serialize) -> io::Result<()> {
        chunk::write(&mut self.out, kind, &chunk::encode(value)?)
    }

    fn write_packed(&mut self, kind: Kind, value: &impl Serialize) -> io::Result<()> {
        chunk::write(&mut self.out, kind, &chunk::pack(value)?)
    }
}

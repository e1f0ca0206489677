//! The review data in a recording. Nothing here runs the engine or decodes the image.
//!
//! A node that restarts or heals goes through some ticks twice. The later account is the right one.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::de::DeserializeOwned;
use spm_base::sections::Gunnery;

use super::chunk::Kind;
use super::frozen::{
    Digest, Event, Evidence, Map, Member, Perceptions, Remark, Stage, Transmission,
};
use super::tracks::{self, Extent};
use super::{Frame, Layer, Recording, RecordingError};

type Result<T> = std::result::Result<T, RecordingError>;

impl Recording {
    /// Every entity, in the order of their numbers.
    pub fn roster(&self) -> Result<Vec<Member>> {
        self.file().packed(&self.file().only(Kind::Roster)?)
    }

    /// The names of the triggers and objectives.
    pub fn plan(&self) -> Result<super::frozen::Plan> {
        self.file().packed(&self.file().only(Kind::Plan)?)
    }

    /// How crews are scored, if the scenario has engagements.
    pub fn gunnery(&self) -> Result<Option<Gunnery>> {
        Ok(self.each(Kind::Gunnery)?.pop())
    }

    /// For how many ticks history must lack a vehicle's records before its clone is silent. A
    /// recording of 0.1.0 does not say.
    pub fn silence_ticks(&self) -> Result<Option<u16>> {
        Ok(self.each(Kind::Silence)?.pop())
    }

    /// The map's origin, and each entity's types and size.
    pub fn dis(&self) -> Result<super::frozen::Dis> {
        self.file().packed(&self.file().only(Kind::Dis)?)
    }

    /// The ground cover, the areas, the platforms' classes and the radio.
    pub fn setting(&self) -> Result<super::frozen::Setting> {
        self.file().packed(&self.file().only(Kind::Setting)?)
    }

    /// The ground and the routes.
    pub fn map(&self) -> Result<Map> {
        self.file().packed(&self.file().only(Kind::Map)?)
    }

    /// The settled worlds that were found to differ from the keepers'.
    pub fn evidence(&self) -> Result<Vec<Evidence>> {
        self.each(Kind::Evidence)
    }

    /// The frames that the node sent.
    pub fn transmissions(&self) -> Result<Vec<Transmission>> {
        Ok(self.each::<Vec<_>>(Kind::Link)?.concat())
    }

    /// What the thinkers believed, every few seconds.
    pub fn perceptions(&self) -> Result<Vec<Perceptions>> {
        let all = self.each::<Perceptions>(Kind::Perceptions)?.into_iter();
        let by_tick: BTreeMap<_, _> = all.map(|each| (each.tick, each)).collect();
        Ok(by_tick.into_values().collect())
    }

    /// The settled world's events, each once, in order.
    pub fn events(&self) -> Result<Vec<Event>> {
        let events = self.remarked_events()?.into_iter();
        Ok(events.map(|(event, _)| event).collect())
    }

    /// The same, each with its remark. That is empty if there is none, as in any recording of 0.1.0.
    pub fn remarked_events(&self) -> Result<Vec<(Event, Remark)>> {
        let (mut settled, mut since_start) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, (kind, body)) in self.file().chunks.iter().enumerate() {
            if *kind == Kind::Start {
                // The node has restarted, and will confirm some ticks' events again.
                settled.append(&mut since_start);
            } else if *kind == Kind::Events {
                let mut remarks = match self.file().chunks.get(index + 1) {
                    Some((Kind::Remarks, body)) => {
                        BTreeMap::from_iter(self.file().packed::<Vec<(u32, Remark)>>(body)?)
                    }
                    _ => BTreeMap::new(),
                };
                let events = (0..).zip(self.file().packed::<Vec<Event>>(body)?);
                for (row, event) in events.filter(|(_, event)| event.stage == Stage::Confirmed) {
                    let remark = remarks.remove(&row).unwrap_or_default();
                    since_start
                        .entry(event.tick)
                        .or_default()
                        .push((event, remark));
                }
            }
        }
        settled.append(&mut since_start);
        Ok(settled.into_values().flatten().collect())
    }

    /// Each tick at which the node was on, and the tick of real time at which it first settled it.
    ///
    /// Ticks that were over before it joined or restarted are left out: how late it settled those
    /// says how long it was away, and nothing of the link.
    pub fn confirmations(&self) -> Result<Vec<(u32, u32)>> {
        let (mut counted, mut has_just_started, mut first) = (0, false, Vec::new());
        for (kind, body) in &self.file().chunks {
            has_just_started |= *kind == Kind::Start;
            if *kind != Kind::Digest {
                continue;
            }
            let digest: Digest = self.file().plain(body)?;
            // A node's first digest comes at once. Seal 0 has no time if that was before tick zero.
            if has_just_started && (digest.told_tick.is_some() || digest.seal == 0) {
                counted = counted.max(digest.told_tick.unwrap_or(0));
                has_just_started = false;
            }
            // A longer step than a seal's is a jump to a checkpoint.
            let ticks = counted.max(digest.tick.saturating_sub(u8::MAX.into()))..digest.tick;
            first.extend(ticks.filter_map(|before| Some((before + 1, digest.told_tick?))));
            counted = counted.max(digest.tick);
        }
        Ok(first)
    }

    /// The events that the crew was shown, and their withdrawals, in the order of telling.
    pub fn shown_events(&self) -> Result<Vec<Event>> {
        let all = self.each::<Vec<Event>>(Kind::Events)?.into_iter().flatten();
        Ok(all
            .filter(|event| event.stage != Stage::Confirmed)
            .collect())
    }

    /// One layer's frames, one for each recorded tick, in order. Chunks are inflated one by one.
    pub fn tracks(&self, layer: Layer) -> Result<impl Iterator<Item = Result<Frame>>> {
        let (file, mut cover) = (self.file(), Coverage::default());
        for body in file.all(Kind::Tracks).rev() {
            let extent: Extent = file.plain(body)?;
            if extent.layer == layer {
                cover.fill(extent.first_tick..=extent.last_tick, body);
            }
        }
        Ok(cover.0.into_iter().flat_map(move |(first, (last, body))| {
            let frames = match self.frames_in(body) {
                Ok(frames) => frames,
                Err(error) => return vec![Err(error)],
            };
            let is_wanted = |frame: &Frame| (first..=last).contains(&frame.tick);
            frames.into_iter().filter(is_wanted).map(Ok).collect()
        }))
    }

    /// The frames of a chunk of tracks, with the altitudes of the chunk after it, if that has them.
    fn frames_in(&self, body: &Range<usize>) -> Result<Vec<Frame>> {
        let file = self.file();
        let mut frames = tracks::decode(file.body(body)).ok_or_else(|| file.invalid(body))?;
        let next = file.chunks.partition_point(|it| it.1.start <= body.start);
        if let Some((Kind::Altitudes, altitudes)) = file.chunks.get(next) {
            tracks::raise(&mut frames, file.packed(altitudes)?);
        }
        Ok(frames)
    }

    pub(super) fn each<T: DeserializeOwned>(&self, kind: Kind) -> Result<Vec<T>> {
        let bodies = self.file().all(kind);
        bodies.map(|body| self.file().packed(body)).collect()
    }
}

/// Stretches of ticks that do not overlap: by its first tick, the last and the chunk to read.
#[derive(Default)]
struct Coverage<'a>(BTreeMap<u32, (u32, &'a Range<usize>)>);

impl<'a> Coverage<'a> {
    /// Gives `body` those of `ticks` that no chunk has yet.
    fn fill(&mut self, ticks: RangeInclusive<u32>, body: &'a Range<usize>) {
        let mut next = Some(*ticks.start());
        while let Some(tick) = next.filter(|tick| ticks.contains(tick)) {
            let before = self.0.range(..=tick).next_back();
            let last = match before.filter(|(_, (last, _))| *last >= tick) {
                Some((_, &(last, _))) => last,
                None => {
                    let after = self.0.range(tick..=*ticks.end()).next();
                    let last = after.map_or(*ticks.end(), |(first, _)| first - 1);
                    self.0.insert(tick, (last, body));
                    last
                }
            };
            next = last.checked_add(1);
        }
    }
}

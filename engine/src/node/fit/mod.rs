//! The fitter: runs the player model beside the real vehicle, and issues a record when they part.
//!
//! Nothing can be sent before the node's slot, so the comparison waits until just before it. A
//! record is then stamped with the tick at which the two parted, but fitted to all that the
//! vehicle has done since.

mod afresh;
mod history;
mod hull;
mod solve;
mod sweep;
mod turret;

pub use history::Sample;

use crate::image::{Image, Tolerance};
use crate::math::{Angle, Speed};
use crate::model::{Action, EntityId, Motion, StationId, Tick};
use crate::sync::Agreement;
use crate::world::track::{LIFETIME_TICKS, Model};
use history::{GUESS_TICKS, History, tick_at};

/// The comparison never waits for more ticks than this, however long the radio's cycle.
const MAX_WAIT_TICKS: u32 = 32;
/// Meanwhile it looks this often for a model that is far out.
const GLANCE_TICKS: u32 = 4;
/// With no sample for this long, the vehicle is taken to stand where it was last.
const MAX_GAP_MS: i64 = 3000;
/// A sample that is earlier than the last by more than this shows that the clock has been put back.
const MAX_STEP_BACK_MS: i64 = 2000;
/// A model is put right early if it would be this many tolerances out by the next slot...
const EARLY_TOLERANCES: i32 = 3;
/// ...or after this long, past which a guess is worth nothing...
const MAX_AHEAD_TICKS: u32 = 60;
/// ...unless its last record is younger than this.
const EARLY_GAP_TICKS: u32 = 8;
/// What a long record takes of a frame, with its share of the header and tag.
const RECORD_BYTES: u32 = 7;
/// A glimpse is three times as long as a record, so it is held to a tolerance this much wider.
const GLIMPSE_WIDENING: u32 = 2;

type Targets = heapless::Vec<Sample, { (MAX_WAIT_TICKS + GUESS_TICKS + 1) as usize }>;

pub struct Fitter<'a> {
    image: &'a Image<'a>,
    history: Option<History>,
    turret: turret::TurretWatcher,
    /// The model as every node will have it, at `tick`.
    model: Model,
    tick: Tick,
    /// The stream whose records have all been applied to `model`. Any other needs a fix.
    stream: Option<u32>,
    /// Whether `model` is that of a glimpse, because records cannot be numbered.
    is_glimpsed: bool,
    last_motion: Tick,
    /// The stamp of the last shot or order, which no later record may precede.
    floor: Tick,
    /// How many times the image's tolerance it is working to.
    pub widening: u8,
}

impl<'a> Fitter<'a> {
    /// The fitter of `station`'s vehicle at the start of a run.
    pub fn new(image: &'a Image<'a>, station: StationId) -> Self {
        let start = image
            .start_pose(EntityId(station.0.into()))
            .unwrap_or_default();
        Self {
            image,
            history: None,
            turret: turret::TurretWatcher::default(),
            model: Model::at(start.0, start.1),
            tick: Tick(0),
            stream: None,
            is_glimpsed: false,
            last_motion: Tick(0),
            floor: Tick(0),
            widening: 1,
        }
    }

    /// The latest sample, and its time in milliseconds from tick zero.
    pub fn latest(&self) -> Option<(i64, Sample)> {
        self.history.as_ref().map(|history| history.raw)
    }

    /// Takes a sample from this many milliseconds after tick zero.
    pub fn hear(&mut self, time_ms: i64, sample: Sample, sync: &mut Agreement<'_>) {
        let follows = |last_ms| {
            (-MAX_STEP_BACK_MS..=2 * MAX_GAP_MS).contains(&time_ms.saturating_sub(last_ms))
        };
        if !self.latest().is_some_and(|(last_ms, _)| follows(last_ms)) {
            self.history = Some(History::new(time_ms, sample));
            self.tick = tick_at(time_ms);
            self.distrust_model();
        }
        while self
            .history
            .as_mut()
            .is_some_and(|history| history.extend_towards(time_ms, sample))
        {
            if self.cannot_wait() {
                self.flush(sync);
            }
        }
    }

    /// Whether the comparison has waited long enough, or the crew would see its own vehicle far astray.
    fn cannot_wait(&self) -> bool {
        let Some(history) = &self.history else {
            return false;
        };
        let waited = history.latest.since(self.tick);
        let is_astray = || {
            let (mut model, exercise) = (self.model, self.image.exercise());
            (0..waited).for_each(|_| model.step(self.image));
            let most = (exercise.tolerance.position).scale(3 * i32::from(exercise.max_widening), 2);
            !(history.at(history.latest).position).is_within(model.hull.position, most)
        };
        waited >= MAX_WAIT_TICKS || (waited.is_multiple_of(GLANCE_TICKS) && is_astray())
    }

    /// Lets time pass, so that a vehicle that has lost its position halts instead of rolling on.
    pub fn advance(&mut self, time_ms: i64, sync: &mut Agreement<'_>) {
        // The next rebuilt world would lack what the model rests on, so this cannot wait for a slot.
        if (self.stream.is_some() || self.is_glimpsed) && !self.is_followed(sync) {
            self.distrust_model();
            self.flush(sync);
        }
        if let Some((_, sample)) = self
            .latest()
            .filter(|(last_ms, _)| time_ms - last_ms > MAX_GAP_MS)
        {
            self.hear(time_ms - MAX_GAP_MS / 2, sample, sync);
            self.flush(sync);
        }
    }

    /// Issues what is due, and from then on nothing stamped before `stamp`.
    pub fn make_way(&mut self, stamp: Tick, sync: &mut Agreement<'_>) {
        self.flush(sync);
        self.floor = self.floor.max(stamp);
    }

    /// Compares every tick that has a sample, and issues the records needed.
    pub fn flush(&mut self, sync: &mut Agreement<'_>) {
        let Some(latest) = self.history.as_ref().map(|history| history.latest) else {
            return;
        };
        let tolerance = self.tolerance(sync);
        if self.stream.is_none() && !self.is_glimpsed {
            self.compare(&tolerance, sync);
        }
        while self.tick < latest {
            self.tick = self.tick + 1;
            self.model.step(self.image);
            self.compare(&tolerance, sync);
        }
    }

    /// Issues what is due before the node's slot. Others hear nothing more until the next one, so a
    /// model that will be far out by then is put right now, while it is still within the tolerance.
    pub fn before_slot(&mut self, sync: &mut Agreement<'_>) {
        self.flush(sync);
        let is_free =
            self.tick >= self.floor && self.tick.since(self.last_motion) >= EARLY_GAP_TICKS;
        if !is_free
            || self.stream.is_none()
            || self.stream != sync.open_stream()
            || self.widening > 1
        {
            return;
        }
        let (tolerance, targets) = (self.tolerance(sync), self.targets());
        let search = self.search(&targets, &tolerance);
        let ticks = sync.timing().cycle.min(MAX_AHEAD_TICKS);
        if search.miss_after(ticks) > tolerance.position * EARLY_TOLERANCES
            && let Some(motion) = search.best()
        {
            self.issue(Action::Motion(motion), sync);
        }
    }

    /// The image's tolerance, widened while records wait for a slot or, far longer, for a seal.
    fn tolerance(&mut self, sync: &Agreement<'_>) -> Tolerance {
        let exercise = self.image.exercise();
        let (unsealed, unsent) = sync.backlog();
        // What the next frame can carry is no reason to widen.
        let frame_bytes = exercise.channel.map_or(u16::MAX, |it| it.frame_bytes);
        let wanted = 1
            + sync.crowding()
            + unsent * RECORD_BYTES / u32::from(frame_bytes)
            + unsealed.saturating_sub(u32::from(exercise.backlog_limit) / 3) / 6;
        let wanted = if self.is_glimpsed {
            GLIMPSE_WIDENING
        } else {
            wanted
        };
        self.widening = wanted.min(exercise.max_widening.into()) as u8;
        let widen = |angle: Angle| {
            Angle::from_bits(
                angle
                    .to_bits()
                    .saturating_mul(self.widening.into())
                    .min(0x4000),
            )
        };
        Tolerance {
            // A little less, so that the tolerance holds for positions before their rounding too,
            // and a vehicle that has halted is not left on its very edge.
            position: exercise
                .tolerance
                .position
                .scale(97 * i32::from(self.widening), 100),
            heading: widen(exercise.tolerance.heading),
            turret: widen(exercise.tolerance.turret),
        }
    }

    fn compare(&mut self, tolerance: &Tolerance, sync: &mut Agreement<'_>) {
        // Records that are refused after the end are no backlog, and need no glimpse.
        if !sync.is_running(self.tick) {
            return;
        }
        let Some(sample) = self.history.as_ref().map(|history| history.at(self.tick)) else {
            return;
        };
        (self.turret).observe(self.image, &self.model, self.tick, &sample);
        if !self.can_number(sync) {
            return self.compare_with_glimpse(&sample, tolerance, sync);
        }
        if self.tick < self.floor {
            return;
        }
        if self.stream != sync.open_stream() {
            self.start_afresh(tolerance, sync);
        } else if !hull::is_near(&self.model.hull, &sample, tolerance) {
            let targets = self.targets();
            let search = self.search(&targets, tolerance);
            // With no compass, fast travel backwards means that the model is facing the wrong way.
            let is_backwards =
                sample.heading.is_none() && self.model.hull.speed < -Speed::from_int(3);
            match search.best().filter(|_| !is_backwards) {
                Some(motion) => self.issue(Action::Motion(motion), sync),
                None => self.start_afresh(tolerance, sync),
            }
        }
        if self.stream.is_some()
            && !turret::is_near(&self.model, &sample, tolerance)
            && let Some(motion) =
                (self.turret).best(self.image, &self.model, &self.targets(), tolerance)
        {
            self.issue(Action::Turret(motion), sync);
        }
        if self.stream.is_some() && self.is_long_quiet() {
            self.issue(Action::Motion(Motion::Continue), sync);
        }
    }

    /// Whether others should hear of the vehicle again. Two such words can be lost for a while
    /// before the clone falls silent.
    fn is_long_quiet(&self) -> bool {
        let silence_ticks = u32::from(self.image.exercise().silence_ticks);
        self.tick.since(self.last_motion) >= (silence_ticks * 2 / 5).min(LIFETIME_TICKS / 2)
    }

    fn issue(&mut self, action: Action, sync: &mut Agreement<'_>) {
        match sync.issue(self.tick, action) {
            Ok(record) if record.stamp == self.tick => {
                self.model.apply(self.image, action);
                if let Action::Motion(_) = action {
                    self.last_motion = self.tick;
                }
            }
            // The clock has gone back, so other nodes will apply it at another tick than this.
            Ok(record) => (self.stream, self.floor) = (None, record.stamp),
            Err(_) => self.stream = None,
        }
    }

    /// The real samples from the model's tick on, and then the guessed ones.
    fn targets(&self) -> Targets {
        let mut targets = Targets::new();
        if let Some(history) = &self.history {
            let real = (self.tick.0..=history.latest.0).map(|tick| history.at(Tick(tick)));
            targets.extend(real.chain(history.guess()).take(targets.capacity()));
        }
        targets
    }

    fn search<'s>(&'s self, targets: &'s Targets, tolerance: &Tolerance) -> hull::Search<'s> {
        let earlier = self
            .history
            .as_ref()
            .map(|history| history.at(self.tick.back(30)));
        hull::Search {
            image: self.image,
            hull: self.model.hull,
            targets,
            real: targets.len().saturating_sub(GUESS_TICKS as usize),
            earlier: earlier.unwrap_or_default().position,
            tolerance: *tolerance,
        }
    }
}

//! A measure of sense: what computer-generated platforms do that an instructor would wince at.
//!
//! It judges from outside the engine, by where platforms are and what befalls them. `signs` has the
//! tests of one platform in one second, `finding` the results, and `stored` reads them from a recording.

mod finding;
mod signs;
mod stored;

use std::collections::{BTreeMap, BTreeSet};

use spm_base::convert::{distance_m, from_vec2};
use spm_engine::model::{Failure, TICKS_PER_SECOND};
use spm_engine::{EntityId, Event, EventKind, Side, Tick, Vec2, World};

pub use finding::{Finding, Lapse, Totals};
use signs::Fire;

/// A platform that is meant to be moving is stuck if it stays this near to one spot...
const HEADWAY_M: f64 = 15.0;
/// ...for this long.
const STUCK_S: u32 = 60;
/// A platform is under fire for this long after a round.
const UNDER_FIRE_S: u32 = 10;
/// It may stand in the open under fire for this long.
const STANDING_S: u32 = 20;
/// It has this long to turn its rear from a threat.
const TURNING_S: u32 = 10;
/// A side has this long to heed its first strike in a minefield.
const WARNING_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Judges one run. Show it the world once a second, and the events as they come.
#[derive(Default)]
pub struct SenseMeter {
    findings: Vec<Finding>,
    platforms: BTreeMap<EntityId, Watched>,
    /// The tick of the last world that it was shown.
    last: Option<Tick>,
    /// The seconds of battle that it has seen. A pause adds none.
    clock_s: u32,
    /// Events that can be judged only with a world to say where they happened.
    pending: Vec<Event>,
    /// The firer and the number of each shell.
    shells: BTreeSet<(EntityId, u16)>,
    /// A side, a minefield, and when the one first struck the other.
    first_strikes: Vec<(Side, usize, Tick)>,
}

/// What is remembered of one platform.
#[derive(Default)]
struct Watched {
    /// Where it was a second ago.
    position: Option<Vec2>,
    /// The spot that it has not left since it was last meant to be moving.
    anchor: Option<Vec2>,
    /// The fire that it is under, each with its time on the meter's clock.
    fire: Vec<(u32, Fire)>,
    stuck: Spell,
    halted: Spell,
    rear: Spell,
}

/// A stretch of seconds in which something holds of a platform.
#[derive(Default)]
struct Spell {
    /// When it began, and how long it has lasted since.
    since: Option<(Tick, u32)>,
    /// Its position among the findings, once it has gone on for long enough.
    finding: Option<usize>,
}

impl Spell {
    /// Takes one more second. Gives the spell's start and its length if it goes on.
    fn extend(&mut self, holds: bool, now: Tick) -> Option<(Tick, u32)> {
        match self.since {
            _ if !holds => *self = Self::default(),
            Some((start, seconds)) => self.since = Some((start, seconds + 1)),
            None => self.since = Some((now, 0)),
        }
        self.since
    }

    /// Makes the spell a finding, or brings its finding up to date.
    fn report(&mut self, finding: Finding, findings: &mut Vec<Finding>) {
        match self.finding {
            Some(index) => findings[index].seconds = finding.seconds,
            None => {
                self.finding = Some(findings.len());
                findings.push(finding);
            }
        }
    }
}

impl SenseMeter {
    /// One that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an event of the world. It may come before or after the world of its tick.
    pub fn event(&mut self, event: &Event) {
        match (event.kind, event.source) {
            // An observer who is killed in the middle of a call has done nothing foolish.
            _ if event.why == Some(Failure::Interrupted) => {}
            (EventKind::Unanswered, Some(caller)) if event.detail.is_unanswered_call() => {
                self.add_instant(Lapse::CallUnanswered, caller, event.tick);
            }
            (EventKind::Fire | EventKind::Hit | EventKind::Mine, _) => self.pending.push(*event),
            _ => {}
        }
    }

    /// Looks at the world. One that is less than a second later than the last is passed over.
    pub fn observe(&mut self, world: &World<'_>) {
        let now = world.tick();
        if self.last.is_some_and(|last| now < last + TICKS_PER_SECOND) {
            return;
        }
        let has_jumped = self
            .last
            .is_some_and(|last| now >= last + 2 * TICKS_PER_SECOND);
        if has_jumped {
            self.platforms.clear();
        }
        self.last = Some(now);
        let due: Vec<_> = self.pending.extract_if(.., |it| it.tick < now).collect();
        for event in &due {
            self.place_event(world, event);
        }
        if world.is_paused() || world.has_ended() {
            return;
        }
        self.clock_s += 1;
        for id in world.image().entity_ids() {
            self.judge(world, id);
        }
    }

    /// All that it has found, in the order of finding. A spell that goes on grows in its place.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Their sums.
    pub fn totals(&self) -> Totals {
        Totals::of(&self.findings)
    }

    fn add_instant(&mut self, kind: Lapse, entity: EntityId, tick: Tick) {
        self.findings.push(Finding {
            kind,
            entity,
            tick,
            seconds: 0,
        });
    }

    fn place_event(&mut self, world: &World<'_>, event: &Event) -> Option<()> {
        if event.kind == EventKind::Mine {
            return self.strike(world, event.target?, event.tick);
        }
        let (source, shot) = (event.source?, (event.source?, event.cause));
        let fire = match (event.kind, event.target) {
            (EventKind::Fire, Some(_)) => signs::muzzle(world, source)?,
            (EventKind::Fire, None) => {
                self.shells.insert(shot);
                return None;
            }
            _ if self.shells.contains(&shot) => Fire::Shell,
            _ => return None,
        };
        let target = self.platforms.entry(event.target?).or_default();
        target.fire.push((self.clock_s, fire));
        Some(())
    }

    fn strike(&mut self, world: &World<'_>, id: EntityId, tick: Tick) -> Option<()> {
        let view = world.entity(id)?;
        let before = self.platforms.get(&id).and_then(|it| it.position);
        let field =
            signs::minefield_between(world, before.unwrap_or(view.position), view.position)?;
        let mut strikes = self.first_strikes.iter();
        match strikes.find(|it| (it.0, it.1) == (view.side, field)) {
            None => self.first_strikes.push((view.side, field, tick)),
            Some(&(.., first))
                if tick.since(first) > WARNING_TICKS && signs::is_generated(world, id) =>
            {
                self.add_instant(Lapse::MineStruck, id, tick);
            }
            Some(_) => {}
        }
        Some(())
    }

    fn judge(&mut self, world: &World<'_>, entity: EntityId) {
        let Some(view) = world.entity(entity) else {
            self.platforms.remove(&entity);
            return;
        };
        let (now, watched) = (world.tick(), self.platforms.entry(entity).or_default());
        watched.position = Some(view.position);
        watched
            .fire
            .retain(|&(then_s, _)| self.clock_s - then_s <= UNDER_FIRE_S);
        if !signs::is_generated(world, entity) {
            return;
        }
        let finding = |kind, tick, seconds| Finding {
            kind,
            entity,
            tick,
            seconds,
        };

        let is_near =
            |spot: Vec2| distance_m(from_vec2(spot), from_vec2(view.position)) <= HEADWAY_M;
        let is_ordered = signs::is_meant_to_move(world, entity, &view);
        if !is_ordered || !watched.anchor.is_some_and(is_near) {
            (watched.anchor, watched.stuck) =
                (is_ordered.then_some(view.position), Spell::default());
        }
        if let Some((start, seconds @ STUCK_S..)) = watched.stuck.extend(is_ordered, now) {
            watched
                .stuck
                .report(finding(Lapse::Stuck, start, seconds), &mut self.findings);
        }

        let mut fire = watched.fire.iter();
        let is_exposed = fire.any(|&(_, fire)| signs::stands_exposed(world, entity, &view, fire));
        let shows_rear = signs::shows_rear(world, entity, &view);
        for (kind, spell, holds, grace_s) in [
            (
                Lapse::HaltedInOpen,
                &mut watched.halted,
                is_exposed,
                STANDING_S,
            ),
            (Lapse::RearShown, &mut watched.rear, shows_rear, TURNING_S),
        ] {
            if let Some((_, seconds)) = spell.extend(holds, now).filter(|it| it.1 > grace_s) {
                let counted = finding(kind, now.back(TICKS_PER_SECOND), seconds - grace_s);
                spell.report(counted, &mut self.findings);
            }
        }
    }
}

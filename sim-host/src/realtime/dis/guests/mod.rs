//! *Guests*: other simulators' entities, which this node has put in the scenario's `[[outside]]` pool.
//!
//! They reach the world as any asset's entities do, by this node's records.
//!
//! | File | Job |
//! |---|---|
//! | here | what is done in each tick |
//! | `tape` | a capture, in place of the network |
//! | `crowd` | all the entities that are heard and wanted |
//! | `pool` | the places, and the requests that move their guests |
//! | `door` | who enters and leaves |
//! | `left_out` | what the user is told of the others |
//! | `rounds` | their Fires and Detonations |

mod crowd;
mod door;
mod left_out;
mod pool;
mod rounds;
mod tape;

use std::io;

use spm_base::convert::{from_vec2, seconds};
use spm_edge::navigation::Anchor;
use spm_engine::model::TICKS_PER_SECOND;
use spm_engine::{EntityId, Image, Instant, Node, StationId, Tick, World};
use spm_gateways::dis::Options;
use spm_gateways::dis::inbound::{Address, Filter, HeardPdu, PduCounts, WantedPdu};
use spm_geo::{Place, Plane};
use spm_recording::frozen::Notice;

use super::clock_s;
use super::showing::fresh;
use super::simulator::Simulator;
use crate::realtime::Setup;
use crate::realtime::console::Console;
use crate::realtime::crew::{instant_of, playing};
use crate::realtime::store::Store;
use crowd::Crowd;
use door::Door;
pub use door::Preference;
use pool::Pool;
use rounds::Rounds;
use tape::Player;
pub use tape::Tape;

/// Which outside entities a node brings in, and how.
pub struct Intake {
    /// An entity is wanted if it passes any of these.
    pub filters: Vec<Filter>,
    /// Who gets a place when they are too many.
    pub preference: Preference,
    /// The share of the node's slots that their motion may take.
    pub share_percent: u8,
    /// Whether the first of them is put at its pool's `at`, and the others around it.
    pub is_relocated: bool,
    /// The capture that they come from, instead of the network.
    pub tape: Option<Tape>,
}

/// One tick's view of the outside entities.
#[derive(Clone, Copy)]
struct Moment<'m> {
    now: Instant,
    /// The time by which the crowd is reckoned.
    crowd_s: f64,
    crowd: &'m Crowd<'m>,
    anchor: &'m Anchor,
    console: &'m Console,
}

pub struct Guests<'s> {
    image: &'s Image<'s>,
    intake: &'s Intake,
    station: StationId,
    options: Options,
    player: Option<Player<'s>>,
    crowd: Crowd<'s>,
    pool: Pool,
    door: Door,
    rounds: Rounds,
    /// The place that relocation puts at the start of this entity. It is kept from run to run.
    tie: Option<(Place, EntityId)>,
    is_tie_noted: bool,
    served: Option<Tick>,
}

impl<'s> Guests<'s> {
    /// `None` unless the node is to bring in outside entities.
    pub fn new(image: &'s Image<'s>, setup: &'s Setup) -> Option<Self> {
        let (intake, options) = (setup.dis.intake.as_ref()?, setup.dis.options);
        Some(Self {
            image,
            intake,
            station: setup.station,
            options,
            player: intake.tape.as_ref().map(Player::new),
            crowd: Crowd::new(&intake.filters),
            pool: Pool::new(image, intake.share_percent),
            door: Door::new(intake.preference, image.takes_orders_from(setup.station)),
            rounds: Rounds::default(),
            tie: None,
            is_tie_noted: false,
            served: None,
        })
    }

    /// Begins a run, or carries on with the one whose recording has these `notices`.
    pub fn enter(&mut self, notices: &[Notice]) {
        let noted = notices.iter().find(|it| it.kind == Notice::DIS_ANCHOR);
        let noted = noted.and_then(|it| Some((it.detail.parse().ok()?, EntityId(it.value as u16))));
        (self.tie, self.is_tie_noted) = (noted.or(self.tie), noted.is_some());
        self.served = None;
        self.rounds.forget();
        if let Some(tape) = &self.intake.tape {
            self.player = Some(Player::new(tape));
            self.crowd = Crowd::new(&self.intake.filters);
        }
    }

    /// Takes a PDU from the network, unless a capture stands in for that.
    pub fn hear(&mut self, arrival_s: f64, pdu: HeardPdu) {
        if self.player.is_none() {
            self.take(arrival_s, pdu);
        }
    }

    fn take(&mut self, arrival_s: f64, pdu: HeardPdu) {
        match pdu.body {
            WantedPdu::State(_) | WantedPdu::Update(_) => self.crowd.hear(arrival_s, pdu),
            _ if self.crowd.get(pdu.entity).is_some() => self.rounds.hear(arrival_s, pdu),
            _ => {}
        }
    }

    /// The id that an entity has on the network, if it is a guest from there.
    pub fn id_of(&self, world: &World<'_>, entity: EntityId) -> Option<Address> {
        let id = self.pool.id_of(world, self.station, entity);
        id.filter(|_| self.player.is_none())
    }

    /// Gives the node what the guests have done, once in each tick. Returns orders to be given.
    pub fn drive(
        &mut self,
        node: &mut Node<'_>,
        (store, console): (&mut Store<'_>, &Console),
        simulator: Option<&Simulator<'_>>,
        now: Instant,
    ) -> io::Result<Vec<String>> {
        let is_ready = node.status(now).is_joined && fresh(node, now).is_some();
        let Some(tick) = playing(node, now).filter(|&it| is_ready && self.served != Some(it))
        else {
            return Ok(Vec::new());
        };
        let Some(crowd_s) = self.advance(node, console, tick, now) else {
            return Ok(Vec::new());
        };
        let last = self.served.replace(tick);
        let simulator = simulator.filter(|_| self.player.is_none());
        let Some(anchor) = self.anchor(store, simulator, tick, crowd_s)? else {
            return Ok(Vec::new());
        };
        // Most of a large crowd has no place, and need not be reckoned at every tick.
        let is_new_second =
            last.is_none_or(|it| it.0 / TICKS_PER_SECOND != tick.0 / TICKS_PER_SECOND);
        let is_review_due = self.crowd.take_news() || is_new_second;
        let moment = Moment {
            now,
            crowd_s,
            crowd: &self.crowd,
            anchor: &anchor,
            console,
        };
        let mut orders = Vec::new();
        if is_review_due {
            orders = self.door.review(node, &mut self.pool, moment);
        }
        self.pool.pose_all(node, moment);
        let named = |id: Address| match simulator.filter(|it| it.entity() == id) {
            Some(_) => self.image.vehicle_of(self.station),
            None => self.options.entity_of(id).map(EntityId),
        };
        self.rounds.deliver(node, &mut self.pool, moment, named);
        self.crowd.forget_silent(crowd_s);
        Ok(orders)
    }

    /// Brings the crowd up to `tick`, and gives its time. A capture goes by the
    /// battle clock, so it pauses and rewinds with the exercise. `None` while it has more to play.
    fn advance(
        &mut self,
        node: &Node<'_>,
        console: &Console,
        tick: Tick,
        now: Instant,
    ) -> Option<f64> {
        let Some(player) = &mut self.player else {
            let at = instant_of(tick, node, now);
            if node.is_stopped() {
                self.crowd.excuse(clock_s(at));
            }
            return Some(clock_s(at));
        };
        let world = node.presented()?;
        // The presented world is yet to make this tick's step.
        let ahead_ticks = if world.is_paused() {
            0
        } else {
            tick.since(world.tick())
        };
        let battle_s = seconds(world.battle_clock() + ahead_ticks);
        let (pdus, is_level) = player.play(battle_s, self.options.exercise, console);
        pdus.into_iter().for_each(|(t_s, pdu)| self.take(t_s, pdu));
        is_level.then_some(battle_s)
    }

    /// How the Earth lies on the map. With relocation that waits for the first entity.
    fn anchor(
        &mut self,
        store: &mut Store<'_>,
        simulator: Option<&Simulator<'_>>,
        tick: Tick,
        crowd_s: f64,
    ) -> io::Result<Option<Anchor>> {
        if !self.intake.is_relocated {
            return Ok(Some(Anchor::of(self.image)));
        } else if let Some(simulator) = simulator {
            // All of one network must be moved alike, or they would not be where they see each other.
            return Ok(simulator.anchor());
        }
        if self.tie.is_none() {
            self.tie = self.crowd.in_order().into_iter().find_map(|(_, member)| {
                let entity = *self.pool.fitting(member).first()?;
                Some((member.heard.reading(crowd_s).place, entity))
            });
        }
        let Some((place, entity)) = self.tie else {
            // Nobody fits the pool, which the user must still be told.
            return Ok(Some(Anchor::of(self.image)));
        };
        if !std::mem::replace(&mut self.is_tie_noted, true) {
            let (kind, detail) = (Notice::DIS_ANCHOR.into(), place.to_string());
            let notice = Notice {
                tick: tick.0,
                kind,
                value: entity.0.into(),
                detail,
            };
            store.record(|it| it.noted(&notice))?;
        }
        let start = self.image.start_pose(entity);
        let point = start.map_or([0.0; 2], |(position, _)| from_vec2(position));
        Ok(Some(Anchor {
            plane: Plane::new(place),
            point,
        }))
    }

    /// What has been read of the capture, if there is one.
    pub fn counts(&self) -> Option<PduCounts> {
        self.player.as_ref().map(|it| it.counts)
    }

    /// What came of them all, in one line.
    pub fn summary(&self) -> String {
        format!("{}; {}", self.door.summary(), self.rounds.summary())
    }
}

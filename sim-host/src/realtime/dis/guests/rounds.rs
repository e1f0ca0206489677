//! Guests' rounds. Their simulator says where each goes, and this world's tables what it does there.

use std::collections::{BTreeMap, VecDeque};

use spm_base::convert::{from_meters, from_speed, to_angle, to_vec2};
use spm_base::sections::DisType;
use spm_engine::asset::Request;
use spm_engine::{EntityId, Meters, Node, Vec2};
use spm_gateways::dis::inbound::{
    Address, DetonationPdu, Effect, FirePdu, HeardPdu, WantedPdu, weapon_for,
};

use super::Moment;
use super::pool::{Pool, Stance};

/// The most PDUs that wait for a tick, Fires that wait for their Detonations, and PDUs that are known again.
const MAX_KEPT: usize = 256;
/// What came longer ago than this came while the node was not taking part.
const STALE_S: f64 = 2.0;
/// A Detonation is waited for this much longer than its round could fly.
const PATIENCE_S: f64 = 2.0;
/// A machine gun may have a PDU for each bullet, and the world has a shot for each burst. So one
/// weapon's hits count only this far apart, and its misses, which only show, further.
const HIT_GAP_S: f64 = 0.25;
const MISS_GAP_S: f64 = 1.0;
/// So many places of the node's backlog are kept from guests' hits for its own crew, and twice as many from their misses.
const KEPT_PLACES: u32 = 6;

/// A Fire whose Detonation is yet to come.
struct Flying {
    firer: Address,
    fire: FirePdu,
    due_s: f64,
}

/// A round in this world's terms.
#[derive(Clone, Copy)]
struct Round {
    entity: EntityId,
    weapon: u8,
    target: Option<EntityId>,
    is_hit: bool,
    place: Vec2,
}

#[derive(Default)]
pub struct Rounds {
    /// Those since the last tick, with their times.
    heard: VecDeque<(f64, HeardPdu)>,
    /// A network that has two ways to this node brings each PDU twice.
    known: VecDeque<(Address, u32, u16, bool)>,
    flying: VecDeque<Flying>,
    /// When each weapon last had a round count that could do harm, and one that could not.
    counted_s: BTreeMap<(EntityId, u8, bool), f64>,
    counted: u64,
    dropped: u64,
    has_told_jam: bool,
}

/// Adds to a queue whose oldest gives way.
fn keep<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MAX_KEPT {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Rounds {
    /// Nothing of an earlier run counts in a new one.
    pub fn forget(&mut self) {
        *self = Self {
            counted: self.counted,
            dropped: self.dropped,
            ..Self::default()
        };
    }

    /// Takes a Fire or a Detonation.
    pub fn hear(&mut self, arrival_s: f64, pdu: HeardPdu) {
        let key = match &pdu.body {
            WantedPdu::Shot(it) => (pdu.entity, pdu.stamp, it.event, true),
            WantedPdu::Detonation(it) => (pdu.entity, pdu.stamp, it.event, false),
            _ => return,
        };
        if !self.known.contains(&key) {
            keep(&mut self.known, key);
            keep(&mut self.heard, (arrival_s, pdu));
        }
    }

    /// Gives the node the rounds that have ended. `named` finds what is not a guest by its DIS id.
    pub fn deliver(
        &mut self,
        node: &mut Node<'_>,
        pool: &mut Pool,
        moment: Moment<'_>,
        named: impl Fn(Address) -> Option<EntityId>,
    ) {
        let target_of = |id: Address| match moment.crowd.get(id) {
            Some(_) => pool.place_of(id),
            None => named(id),
        };
        let mut ended = Vec::new();
        for (t_s, pdu) in std::mem::take(&mut self.heard) {
            match pdu.body {
                _ if moment.crowd_s - t_s > STALE_S => {}
                WantedPdu::Shot(fire) => {
                    let flight_s = longest_flight_s(node, pool, pdu.entity, &fire).unwrap_or(0.0);
                    let due_s = t_s + flight_s + PATIENCE_S;
                    keep(
                        &mut self.flying,
                        Flying {
                            firer: pdu.entity,
                            fire,
                            due_s,
                        },
                    );
                }
                WantedPdu::Detonation(mut end) => {
                    let is_its = |it: &Flying| (it.firer, it.fire.event) == (pdu.entity, end.event);
                    let flying = self
                        .flying
                        .iter()
                        .position(is_its)
                        .and_then(|it| self.flying.remove(it));
                    // A Detonation often names no target, though its Fire did.
                    if let Some(flying) = flying.filter(|_| end.target == Address([0; 3])) {
                        end.target = flying.fire.target;
                    }
                    ended.push(detonated(
                        node,
                        pool,
                        moment,
                        (pdu.entity, end),
                        target_of(end.target),
                    ));
                }
                _ => {}
            }
        }
        let (overdue, flying) = self
            .flying
            .drain(..)
            .partition(|it| it.due_s <= moment.crowd_s);
        self.flying = flying;
        ended.extend(
            overdue
                .iter()
                .map(|it: &Flying| lost(node, pool, moment, it, target_of(it.fire.target))),
        );
        for round in ended {
            match round.and_then(|it| self.give(node, pool, moment, it)) {
                Some(()) => self.counted += 1,
                None => self.dropped += 1,
            }
        }
    }

    fn give(
        &mut self,
        node: &mut Node<'_>,
        pool: &mut Pool,
        moment: Moment<'_>,
        round: Round,
    ) -> Option<()> {
        let Round {
            entity,
            weapon,
            place,
            ..
        } = round;
        let world = node.presented()?;
        // It is not there yet in the tick in which it enters.
        if world.entity(entity).is_some_and(|it| !it.damage.can_fire()) || world.is_paused() {
            return None;
        }
        let target = round
            .target
            .filter(|&it| it != entity && world.entity(it).is_some());
        let is_hit = round.is_hit && target.is_some();
        let is_shell = is_indirect(pool, entity, weapon);
        let (gap_s, kept) = match is_hit || is_shell {
            true => (HIT_GAP_S, KEPT_PLACES),
            false => (MISS_GAP_S, 2 * KEPT_PLACES),
        };
        let key = (entity, weapon, is_hit || is_shell);
        if self
            .counted_s
            .get(&key)
            .is_some_and(|it| moment.crowd_s - it < gap_s)
        {
            return None;
        }
        if node.status(moment.now).backlog + kept > u32::from(node.image().exercise().backlog_limit)
        {
            if !std::mem::replace(&mut self.has_told_jam, true) {
                moment.console.say(
                    "DIS entities fire more than the radio carries, so some rounds do not count",
                );
            }
            return None;
        }
        pool.ask(
            node,
            moment.now,
            Request::Detonate {
                entity,
                weapon,
                target,
                is_hit,
                place,
            },
        )
        .ok()?;
        self.counted_s.insert(key, moment.crowd_s);
        Some(())
    }

    pub fn summary(&self) -> String {
        format!(
            "{} of their rounds counted, and {} did not",
            self.counted, self.dropped
        )
    }
}

/// A guest's place, and the weapon there that is most like a munition.
fn armed(pool: &Pool, firer: Address, munition: DisType) -> Option<(EntityId, u8)> {
    let entity = pool.place_of(firer)?;
    Some((
        entity,
        weapon_for(&pool.equipment(entity)?.munitions, munition)?,
    ))
}

fn is_indirect(pool: &Pool, entity: EntityId, weapon: u8) -> bool {
    let munition = pool
        .equipment(entity)
        .and_then(|it| it.munitions.get(usize::from(weapon)));
    munition.is_some_and(|it| it.is_indirect)
}

fn longest_flight_s(node: &Node<'_>, pool: &Pool, firer: Address, fire: &FirePdu) -> Option<f64> {
    let (entity, weapon) = armed(pool, firer, fire.munition)?;
    let weapon = node.image().weapons_of(entity).get(usize::from(weapon))?;
    Some(from_meters(weapon.range) / from_speed(weapon.speed?).max(1.0))
}

/// The round of a Detonation, unless it is a shell that did not go off or fell off the map.
fn detonated(
    node: &Node<'_>,
    pool: &Pool,
    moment: Moment<'_>,
    (firer, end): (Address, DetonationPdu),
    target: Option<EntityId>,
) -> Option<Round> {
    let (entity, weapon) = armed(pool, firer, end.munition)?;
    let place = to_vec2(moment.anchor.point_of(end.place));
    let is_spent = end.effect == Effect::Dud || !node.image().terrain().contains(place);
    if is_spent && is_indirect(pool, entity, weapon) {
        return None;
    }
    // Against an aircraft, a burst nearby is how a round hits.
    let is_aloft = |id| {
        node.presented()
            .and_then(|it| it.entity(id))
            .is_some_and(|it| it.altitude > Meters::ZERO)
    };
    let is_hit =
        end.effect == Effect::Hit || end.effect == Effect::Near && target.is_some_and(is_aloft);
    Some(Round {
        entity,
        weapon,
        target,
        is_hit,
        place,
    })
}

/// A Fire that no Detonation has followed is a miss. Of a shell nothing is known that would count.
fn lost(
    node: &Node<'_>,
    pool: &Pool,
    moment: Moment<'_>,
    flying: &Flying,
    target: Option<EntityId>,
) -> Option<Round> {
    let (entity, weapon) = armed(pool, flying.firer, flying.fire.munition)?;
    if is_indirect(pool, entity, weapon) {
        return None;
    }
    let stance = Stance::of(moment.crowd.get(flying.firer)?, moment);
    let line_deg = flying
        .fire
        .line
        .and_then(|(muzzle, _)| muzzle.laid(moment.anchor).1);
    let bearing = line_deg
        .map(to_angle)
        .or(stance.turret)
        .unwrap_or(stance.heading);
    let range = node
        .image()
        .weapons_of(entity)
        .get(usize::from(weapon))?
        .range;
    let aimed_at = target.and_then(|it| node.presented()?.entity(it));
    let place = aimed_at.map_or(stance.position + Vec2::polar(bearing, range), |it| {
        it.position
    });
    Some(Round {
        entity,
        weapon,
        target,
        is_hit: false,
        place,
    })
}

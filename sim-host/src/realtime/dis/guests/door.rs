//! Who enters the pool and who leaves it.

use std::collections::BTreeMap;

use spm_base::convert::{distance_m, from_vec2};
use spm_engine::{EntityId, EntityView, Node, StationId, Vec2};
use spm_gateways::dis::inbound::Address;

use super::Moment;
use super::crowd::Member;
use super::left_out::{Hindrance, LeftOut, label};
use super::pool::{Pool, Stance};

/// A guest gives way only to an entity that is this share as far away, or two would swap to and fro.
const NEARER: f64 = 2.0 / 3.0;
/// Nor does it give way before it has been in for this long.
const LEAST_STAY_S: f64 = 10.0;
/// The round that made a wreck of a guest has had its effect here too by then.
const WRECK_AFTER_S: f64 = 1.0;

/// Who gets a place when they are too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Preference {
    /// Those nearest to a live vehicle, even if others must leave
    Nearest,
    /// Those that were heard first
    First,
}

/// What is remembered of a guest.
struct Stay {
    entered_s: f64,
    wreck: Option<Wreck>,
}

/// A guest that its own simulator shows as destroyed.
#[derive(Clone, Copy)]
enum Wreck {
    Since(f64),
    /// This world has followed.
    Shared,
}

pub struct Door {
    preference: Preference,
    gives_orders: bool,
    stays: BTreeMap<Address, Stay>,
    left_out: LeftOut,
    entry_count: u64,
}

impl Door {
    pub fn new(preference: Preference, gives_orders: bool) -> Self {
        Self {
            preference,
            gives_orders,
            stays: BTreeMap::new(),
            left_out: LeftOut::default(),
            entry_count: 0,
        }
    }

    /// Lets guests out and others in. Returns the orders that destroy those which their simulators have.
    pub fn review(
        &mut self,
        node: &mut Node<'_>,
        pool: &mut Pool,
        moment: Moment<'_>,
    ) -> Vec<String> {
        let mut orders = Vec::new();
        self.stays.retain(|id, _| pool.place_of(*id).is_some());
        for (id, entity) in pool.guests() {
            match self.check_guest(node, pool, moment, (id, entity)) {
                Ok(order) => orders.extend(order),
                Err(why) => see_out(node, pool, moment, (id, entity), why),
            }
        }
        let mut waiting = moment.crowd.in_order();
        waiting.retain(|(id, it)| pool.place_of(*id).is_none() && absence(it, moment).is_none());
        let mut waiting: Vec<_> = waiting
            .into_iter()
            .map(|(id, it)| (id, it, Stance::of(it, moment)))
            .collect();
        if self.preference == Preference::Nearest {
            waiting.sort_by_cached_key(|(.., stance)| remoteness_m(node, stance.position) as u64);
        }
        let mut left_out = BTreeMap::new();
        for (id, member, stance) in waiting {
            match self.admit(node, pool, moment, (id, member, stance)) {
                Ok(entity) => {
                    let name = node.image().entity_name(entity);
                    moment
                        .console
                        .say(format!("DIS entity {} enters as {name}", label(id, member)));
                    self.stays.insert(
                        id,
                        Stay {
                            entered_s: moment.crowd_s,
                            wreck: None,
                        },
                    );
                    self.entry_count += 1;
                }
                Err(hindrance) => _ = left_out.insert(id, hindrance),
            }
        }
        self.left_out.tell(node, moment, left_out);
        orders
    }

    /// Why a guest must leave, or else any order that it calls for.
    fn check_guest(
        &mut self,
        node: &Node<'_>,
        pool: &Pool,
        moment: Moment<'_>,
        (id, entity): (Address, EntityId),
    ) -> Result<Option<String>, &'static str> {
        let member = moment.crowd.get(id).ok_or("is no longer heard")?;
        absence(member, moment).map_or(Ok(()), Err)?;
        if !pool.fitting(member).contains(&entity) {
            return Err("has changed its force or type");
        } else if !node
            .image()
            .terrain()
            .contains(Stance::of(member, moment).position)
        {
            return Err("has gone off the map");
        }
        let is_destroyed_here = view(node, entity).is_some_and(|it| it.is_destroyed());
        let Some(Stay { wreck, .. }) = self.stays.get_mut(&id) else {
            return Ok(None);
        };
        match (member.heard.state().is_destroyed(), *wreck) {
            (false, Some(Wreck::Shared)) if is_destroyed_here => {
                return Err("is repaired, and will enter anew");
            }
            (false, _) => *wreck = None,
            (true, _) if is_destroyed_here => *wreck = Some(Wreck::Shared),
            (true, None) => *wreck = Some(Wreck::Since(moment.crowd_s)),
            (true, Some(Wreck::Since(since_s))) if moment.crowd_s - since_s >= WRECK_AFTER_S => {
                if !self.gives_orders {
                    return Err("is destroyed in its own simulator");
                }
                *wreck = Some(Wreck::Shared);
                return Ok(Some(format!("kill {}", node.image().entity_name(entity))));
            }
            (true, Some(_)) => {}
        }
        Ok(None)
    }

    fn admit(
        &self,
        node: &mut Node<'_>,
        pool: &mut Pool,
        moment: Moment<'_>,
        (id, member, stance): (Address, &Member, Stance),
    ) -> Result<EntityId, Hindrance> {
        let places = pool.fitting(member);
        if places.is_empty() {
            return Err(Hindrance::NoSuchPlace);
        } else if !node.image().terrain().contains(stance.position) {
            return Err(Hindrance::OffMap);
        } else if member.heard.state().is_destroyed() {
            return Err(Hindrance::Wreck);
        }
        for &entity in &places {
            if pool.guest_in(entity).is_none()
                && pool.seat(node, moment.now, (id, entity), stance).is_ok()
            {
                return Ok(entity);
            }
        }
        let (other, entity) = self
            .giving_way(node, pool, moment, (&places, stance))
            .ok_or(Hindrance::Full)?;
        see_out(
            node,
            pool,
            moment,
            (other, entity),
            "gives way to a nearer one",
        );
        pool.seat(node, moment.now, (id, entity), stance)
            .or(Err(Hindrance::Full))?;
        Ok(entity)
    }

    /// The furthest guest of these places, if it must give way. One that is harmed stays, since it would come back whole.
    fn giving_way(
        &self,
        node: &Node<'_>,
        pool: &Pool,
        moment: Moment<'_>,
        (places, to): (&[EntityId], Stance),
    ) -> Option<(Address, EntityId)> {
        if self.preference != Preference::Nearest {
            return None;
        }
        let movable = places.iter().filter_map(|&entity| {
            let (id, view) = (pool.guest_in(entity)?, view(node, entity)?);
            let has_stayed =
                (moment.crowd_s - self.stays.get(&id)?.entered_s).abs() >= LEAST_STAY_S;
            let is_whole = view.damage.can_move() && view.damage.can_fire();
            (has_stayed && is_whole).then(|| (remoteness_m(node, view.position), id, entity))
        });
        let (furthest_m, id, entity) = movable.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (remoteness_m(node, to.position) < furthest_m * NEARER).then_some((id, entity))
    }

    pub fn summary(&self) -> String {
        let (entered, left_out) = (self.entry_count, self.left_out.most);
        format!("{entered} entered, and the most left out at a time was {left_out}")
    }
}

/// Why an entity is not in its own exercise, if it is not.
fn absence(member: &Member, moment: Moment<'_>) -> Option<&'static str> {
    if member.heard.state().is_deactivated() {
        return Some("is deactivated");
    }
    member
        .heard
        .is_silent(moment.crowd_s)
        .then_some("is no longer heard")
}

fn see_out(
    node: &mut Node<'_>,
    pool: &mut Pool,
    moment: Moment<'_>,
    (id, entity): (Address, EntityId),
    why: &str,
) {
    pool.unseat(node, moment.now, id);
    let name = node.image().entity_name(entity);
    moment
        .console
        .say(format!("DIS entity {id} {why}, so {name} leaves"));
}

fn view(node: &Node<'_>, entity: EntityId) -> Option<EntityView> {
    node.presented()?.entity(entity)
}

/// How far a point is from the nearest live vehicle, or with none from the middle of the map.
fn remoteness_m(node: &Node<'_>, point: Vec2) -> f64 {
    let image = node.image();
    let vehicles =
        (0..image.station_count()).filter_map(|it| view(node, image.vehicle_of(StationId(it))?));
    let from = |other: Vec2| distance_m(from_vec2(point), from_vec2(other));
    let nearest_m = vehicles.map(|it| from(it.position)).min_by(f64::total_cmp);
    nearest_m.unwrap_or(from(Vec2::ZERO))
}

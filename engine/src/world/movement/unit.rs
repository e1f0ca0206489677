//! Units: their orders, who leads them, and where each member belongs.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::hazard::Hazards;
use super::lane::{HEED_CELLS, LOOK_AHEAD};
use super::mover::{CREEP, Course};
use super::reckoning::Reckoning;
use crate::behaviour::Headway;
use crate::image::{Formation, Image, Orders, Span};
use crate::math::{Meters, Speed, Vec2};
use crate::model::{EntityId, TICKS_PER_SECOND, Tick};
use crate::world::World;

/// A member that found no way to its berth looks again this often, since the leader moves.
const RETRY_S: u32 = 10;

#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Unit {
    pub orders: Orders,
    /// The member from whom the others take their berths.
    pub leader: EntityId,
    pub hazards: Hazards,
    /// How many members are destroyed or damaged, and how many were when it got its orders.
    pub losses: u8,
    pub earlier_losses: u8,
    /// When it last lost one, on the battle clock.
    pub latest_loss: Option<Tick>,
}

/// What a member should do to keep its berth.
#[derive(Clone, Copy)]
pub(super) enum Station {
    Reached,
    /// Make for this point at this speed.
    Towards(Vec2, Speed),
}

impl Unit {
    /// The rows at the start: the image's units, then the stand-ins.
    pub fn all(image: &Image<'_>) -> impl Iterator<Item = Self> {
        let units = image.units().iter().map(|spec| Self {
            orders: spec.orders,
            leader: EntityId(spec.members.first),
            ..Self::default()
        });
        let stand_ins = image.entity_ids().zip(image.stand_ins());
        units.chain(stand_ins.map(|(leader, stand_in)| Self {
            orders: stand_in.map(|it| it.orders).unwrap_or_default(),
            leader,
            ..Self::default()
        }))
    }
}

impl World<'_> {
    /// The member from whom the others of a platform's unit take their berths.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn leader_of(&self, id: EntityId) -> Option<EntityId> {
        Some(self.unit_of(id)?.leader)
    }

    pub(in crate::world) fn unit_of(&self, id: EntityId) -> Option<&Unit> {
        self.state.units.get(self.unit_row(id)?)
    }

    pub(in crate::world) fn unit_mut(&mut self, id: EntityId) -> Option<&mut Unit> {
        let row = self.unit_row(id)?;
        self.state.units.get_mut(row)
    }

    /// The row of its unit and of that unit's blackboard. A vehicle that its crew has is in none.
    #[inline]
    pub(in crate::world) fn unit_row(&self, id: EntityId) -> Option<usize> {
        match self.image.entity(id)?.unit {
            Some(unit) => Some(unit.index()),
            None => (self.stand_in(id)).map(|_| self.image.units().len() + id.index()),
        }
    }

    /// The members of its unit.
    #[inline]
    pub(in crate::world) fn members_of(&self, id: EntityId) -> Option<Span> {
        let alone = Span {
            first: id.0,
            count: 1,
        };
        let spec = self.image.units().get(self.unit_row(id)?);
        Some(spec.map_or(alone, |spec| spec.members))
    }

    /// Its number in its unit's formation.
    pub(in crate::world) fn place_of(&self, id: EntityId) -> Option<u8> {
        let number = id.0.checked_sub(self.members_of(id)?.first)?;
        self.at(id).progress.place.or(number.try_into().ok())
    }

    /// How far ahead of its leader, and to the right of it, `id` belongs in `formation`, or else in
    /// its unit's.
    pub(in crate::world) fn berth_of(
        &self,
        id: EntityId,
        formation: Option<Formation>,
    ) -> Option<(Meters, Meters)> {
        let place = self.place_of(id)?;
        let orders = &self.unit_of(id)?.orders;
        Some(
            formation
                .unwrap_or(orders.formation)
                .berth(place, orders.spacing),
        )
    }

    /// Closes the ranks of `member`'s unit, the fittest first. The first of them leads.
    /// It also counts the losses.
    pub(in crate::world) fn review_leader(&mut self, member: EntityId) -> Option<()> {
        let unit = self.image.entity(member)?.unit?.index();
        let spec = self.image.units().get(unit)?;
        let mut place = 0u8;
        for unfitness in 0..=3 {
            for id in spec.member_ids() {
                if self.unfitness(id) != unfitness {
                    continue;
                }
                if place == 0 {
                    self.state.units.get_mut(unit)?.leader = id;
                }
                self.at_mut(id).progress.place = Some(place);
                place = place.saturating_add(1);
            }
        }
        let losses = spec
            .member_ids()
            .filter(|&id| self.unfitness(id) > 0)
            .count() as u8;
        let (now, unit) = (self.state.run.battle, self.state.units.get_mut(unit)?);
        if losses > unit.losses {
            unit.latest_loss = Some(now);
        }
        (unit.losses, unit.earlier_losses) = (losses, unit.earlier_losses.min(losses));
        Some(())
    }

    fn unfitness(&self, id: EntityId) -> u8 {
        let damage = self.at(id).damage;
        let faults = [
            damage.is_destroyed(),
            !damage.can_move(),
            !damage.can_fire(),
        ];
        faults
            .iter()
            .position(|&fault| fault)
            .map_or(0, |worst| 3 - worst as u8)
    }

    /// Keeps to its berth beside the leader, wherever that goes.
    pub(super) fn berth_course(
        &mut self,
        id: EntityId,
        formation: Option<Formation>,
        ground: &Reckoning<'_>,
    ) -> Option<Course> {
        let second = self.state.run.battle.0 / TICKS_PER_SECOND;
        let has_no_way = matches!(self.at(id).progress.headway, Headway::NoWay(_));
        if has_no_way && second % RETRY_S != u32::from(id.0) % RETRY_S {
            return None;
        }
        let station = self.escort_station(id, ground);
        let Station::Towards(aim, speed) =
            station.or_else(|| self.station(id, formation, ground))?
        else {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        };
        self.at_mut(id).progress.headway = Headway::UnderWay;
        let direction = self.way_to(id, aim, ground)?;
        Some(Course { direction, speed })
    }

    /// What `id` should do to keep its berth beside the member that leads its unit.
    fn station(
        &self,
        id: EntityId,
        formation: Option<Formation>,
        ground: &Reckoning<'_>,
    ) -> Option<Station> {
        let unit = self.unit_of(id)?;
        let (mut leader, from) = (self.in_play(unit.leader)?.body, self.at(id).body.position);
        // Berths lie about the way that the leader is going, also in reverse.
        (leader.heading, leader.speed) = (leader.course(), leader.speed.abs());
        let berth = self.open_berth(id, &leader, formation, ground)?;
        if unit.leader == id || (leader.speed < CREEP && self.has_reached(id, berth)) {
            return Some(Station::Reached);
        }
        let (behind, aside) = (berth - from).in_frame(leader.heading);
        let (aim, speed) = if leader.speed < CREEP {
            (berth, closing_speed(from.distance(berth)).max(Speed::ONE))
        } else {
            // It aims ahead of its berth, and so merges into it and never turns back for it.
            let aim = berth + Vec2::polar(leader.heading, LOOK_AHEAD - behind.min(Meters::ZERO));
            let speed = leader.speed + closing_speed(behind + aside.abs());
            let is_clear = is_open(berth, aim, ground);
            let least = Speed::from_bits(leader.speed.to_bits() / 4).max(CREEP);
            (if is_clear { aim } else { berth }, speed.max(least))
        };
        let most = leader.speed.max(unit.orders.speed) * 2;
        Some(Station::Towards(aim, speed.min(most)))
    }

    /// Where `id` belongs, or else its place in a column, or else the leader's own.
    fn open_berth(
        &self,
        id: EntityId,
        leader: &Body,
        formation: Option<Formation>,
        ground: &Reckoning<'_>,
    ) -> Option<Vec2> {
        for formation in [formation, Some(Formation::Column)] {
            let (ahead, right) = self.berth_of(id, formation)?;
            let berth = leader.position + Vec2::from_frame(leader.heading, ahead, right);
            if is_open(leader.position, berth, ground) {
                return Some(berth);
            }
        }
        Some(leader.position)
    }
}

/// Whether no no-go ground lies on the first cells of a line.
pub(super) fn is_open(from: Vec2, to: Vec2, ground: &Reckoning<'_>) -> bool {
    let line = ground
        .image
        .cover()
        .cast(from, to, ground.going, HEED_CELLS);
    line.blocked.is_none()
}

/// The speed that closes a gap in eight seconds.
fn closing_speed(gap: Meters) -> Speed {
    Speed::from_bits(gap.to_bits() / 8)
}

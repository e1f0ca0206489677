//! The places of the `[[outside]]` pool, and the asset through which guests are put in them.

use std::collections::BTreeMap;

use spm_base::convert::{to_angle, to_vec2};
use spm_base::owned::OwnedAsset;
use spm_base::units;
use spm_engine::asset::{Declaration, Declined, Request, System};
use spm_engine::{Angle, EntityId, Image, Instant, Node, Speed, StationId, Tick, Vec2, World};
use spm_gateways::dis::inbound::{Address, likeness};
use spm_recording::capture;
use spm_recording::frozen::Equipment;

use super::Moment;
use super::crowd::Member;

/// The presented world has carried out a removal well within this.
const LEAVING_TICKS: u32 = 30;

/// One entity of the pool.
struct Place {
    side: String,
    equipment: Equipment,
    guest: Option<Address>,
    /// The guest that last left, and when.
    former: Option<(Address, Tick)>,
}

pub struct Pool {
    places: BTreeMap<EntityId, Place>,
    /// The place of each guest.
    seats: BTreeMap<Address, EntityId>,
    share_percent: u8,
    asset: Option<OwnedAsset>,
}

/// Where an outside entity is on the map.
#[derive(Clone, Copy)]
pub struct Stance {
    pub position: Vec2,
    pub heading: Angle,
    speed: Speed,
    /// From north.
    pub turret: Option<Angle>,
}

impl Stance {
    pub fn of(member: &Member, moment: Moment<'_>) -> Self {
        let (heard, now_s) = (&member.heard, moment.crowd_s);
        let (point, heading_deg) = heard.reading(now_s).laid(moment.anchor);
        let heading = to_angle(heading_deg.unwrap_or_default());
        Self {
            position: to_vec2(point),
            heading,
            speed: units::speed(heard.speed_m_s(now_s)),
            turret: heard.turret_deg(now_s).map(|it| heading + to_angle(it)),
        }
    }
}

impl Pool {
    pub fn new(image: &Image<'_>, share_percent: u8) -> Self {
        let all = capture::roster(image)
            .into_iter()
            .zip(capture::dis(image).equipment);
        let outside = image
            .entity_ids()
            .zip(all)
            .filter(|(id, _)| image.is_outside(*id));
        let places = outside.map(|(id, (member, equipment))| {
            (
                id,
                Place {
                    side: member.side,
                    equipment,
                    guest: None,
                    former: None,
                },
            )
        });
        Self {
            places: places.collect(),
            seats: BTreeMap::new(),
            share_percent,
            asset: None,
        }
    }

    /// The places of an entity's side, kind and domain whose type is most like its own. A lorry is
    /// thus never shown as a tank while the pool has lorries, even if those are all taken.
    pub fn fitting(&self, member: &Member) -> Vec<EntityId> {
        let dis_type = member.heard.state().dis_type;
        let score = |place: &Place| {
            let own = place.equipment.dis_type;
            (place.side == member.side && own[..2] == dis_type[..2])
                .then(|| likeness(own, dis_type))
        };
        let best = self.places.values().filter_map(score).max();
        let places = self
            .places
            .iter()
            .filter(|(_, it)| best.is_some() && score(it) == best);
        places.map(|(id, _)| *id).collect()
    }

    pub fn equipment(&self, entity: EntityId) -> Option<&Equipment> {
        Some(&self.places.get(&entity)?.equipment)
    }

    pub fn guest_in(&self, entity: EntityId) -> Option<Address> {
        self.places.get(&entity)?.guest
    }

    pub fn place_of(&self, id: Address) -> Option<EntityId> {
        self.seats.get(&id).copied()
    }

    /// Each guest, and its place.
    pub fn guests(&self) -> Vec<(Address, EntityId)> {
        self.seats
            .iter()
            .map(|(id, entity)| (*id, *entity))
            .collect()
    }

    /// The id of the guest that an entity of `world` is. One that has left is there a little longer.
    pub fn id_of(
        &self,
        world: &World<'_>,
        station: StationId,
        entity: EntityId,
    ) -> Option<Address> {
        let place = self.places.get(&entity)?;
        let leaving = place
            .former
            .filter(|(_, at)| world.tick().0.abs_diff(at.0) < LEAVING_TICKS);
        let id = place.guest.or(leaving.map(|(id, _)| id));
        id.filter(|_| world.holder(entity, System::Mover) == Some(station))
    }

    /// Creates `entity` for a guest, unless another asset or node has it.
    pub fn seat(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        (id, entity): (Address, EntityId),
        stance: Stance,
    ) -> Result<(), Declined> {
        let Stance {
            position,
            heading,
            speed,
            ..
        } = stance;
        self.ask(
            node,
            now,
            Request::Create {
                entity,
                position,
                heading,
                speed,
            },
        )?;
        self.seats.insert(id, entity);
        self.places
            .entry(entity)
            .and_modify(|it| it.guest = Some(id));
        Ok(())
    }

    pub fn unseat(&mut self, node: &mut Node<'_>, now: Instant, id: Address) -> Option<()> {
        let entity = self.seats.remove(&id)?;
        let place = self.places.get_mut(&entity)?;
        (place.guest, place.former) = (None, node.tick(now).map(|tick| (id, tick)));
        self.ask(node, now, Request::Remove { entity }).ok()
    }

    /// Gives each guest's pose and lay. The engine sends only those that are past its thresholds.
    pub fn pose_all(&mut self, node: &mut Node<'_>, moment: Moment<'_>) {
        for (id, entity) in self.guests() {
            let Some(member) = moment.crowd.get(id) else {
                continue;
            };
            let Stance {
                position,
                heading,
                speed,
                turret,
            } = Stance::of(member, moment);
            let pose = Request::Pose {
                entity,
                position,
                heading,
                speed,
            };
            if self.ask(node, moment.now, pose) == Err(Declined::Held) {
                // Another node created it in the same moment, and won. The guest gets another place.
                self.unseat(node, moment.now, id);
            } else if let Some(bearing) =
                turret.filter(|_| node.image().has_system(entity, System::Weapon))
            {
                self.ask(node, moment.now, Request::Lay { entity, bearing })
                    .ok();
            }
        }
    }

    pub fn ask(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        request: Request,
    ) -> Result<(), Declined> {
        let asset = match &mut self.asset {
            Some(asset) => asset,
            None => {
                let mut asset = OwnedAsset::attach(node, Declaration::default())?;
                let percent = self.share_percent;
                asset.handle(node, now, Request::Ration { percent })?;
                self.asset.insert(asset)
            }
        };
        asset.handle(node, now, request)
    }
}

//! A person at a keyboard, as driver and gunner.
//!
//! A map shows no heights, so the sight sets the elevation for whatever is nearest the gun line.
//! The bearing is the person's, by hand or by having the sight follow a target.

use serde::Serialize;
use spm_base::convert::{from_angle, from_meters, to_angle, to_vec2};
use spm_engine::world::Sighting;
use spm_engine::{Angle, Command, EntityId, World};

use super::hull::Hull;
use super::{TICK_S, enemy_position, sight_all_round, turn_deg};

/// A tap moves the turret by this much, and a held key by this much more in each tick.
const FINE_DEG: f64 = 0.05;
/// The sight shows this much to each side of the gun.
const HALF_FIELD_DEG: f64 = 5.0;

/// The controls that a person holds, and the vehicle's motion.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// Once they have left, the vehicle only rolls to a halt.
    pub is_aboard: bool,
    id: u16,
    hull: Hull,
    turret_deg: f64,
    /// Throttle, steering and traverse, each -1, 0 or 1.
    held: [f64; 3],
    /// The same, kept until the next tick so that a tap between two ticks counts.
    tapped: [f64; 3],
    traverse_deg: f64,
    wants_shot: bool,
    wants_target: bool,
    wants_weapon: bool,
    followed: Option<EntityId>,
    weapon: u8,
    loading_ticks: u16,
}

/// What the person's instruments read.
#[derive(Serialize)]
pub struct Dashboard {
    entity: u16,
    position: [f64; 2],
    heading_deg: f64,
    turret_deg: f64,
    speed_m_s: f64,
    weapon: u8,
    /// Of each weapon, the rounds left and the range in metres.
    weapons: Vec<(u16, f64)>,
    loading_s: f64,
    is_following: bool,
    /// What is in the sight: the entity, its range in metres, and degrees right of the gun line.
    sight: Option<(u16, f64, f64)>,
}

impl Person {
    /// Takes over a vehicle as it is.
    pub(super) fn new(id: EntityId, hull: Hull, turret_deg: f64) -> Self {
        Self {
            id: id.0,
            hull,
            turret_deg,
            ..Self::default()
        }
    }

    /// Takes the names of all the controls that are held now, and of any that were just pressed.
    pub fn press(&mut self, controls: &str) -> Result<(), String> {
        self.let_go();
        for control in controls.split_whitespace() {
            let mut hold = |axis: usize, way| (self.held[axis], self.tapped[axis]) = (way, way);
            match control {
                "forward" => hold(0, 1.0),
                "back" => hold(0, -1.0),
                "right" => hold(1, 1.0),
                "left" => hold(1, -1.0),
                "turret-right" => hold(2, 1.0),
                "turret-left" => hold(2, -1.0),
                "fire" => self.wants_shot = true,
                // A turret key that was let go since the last tick must not undo this.
                "target" => (self.wants_target, self.tapped[2]) = (true, self.held[2]),
                "weapon" => self.wants_weapon = true,
                _ => return Err(format!("unknown control `{control}`")),
            }
        }
        Ok(())
    }

    /// Releases every control.
    pub fn let_go(&mut self) {
        self.held = [0.0; 3];
    }

    /// The position, the heading and the turret's angle from the hull.
    pub fn pose(&self) -> ([f64; 2], f64, f64) {
        (self.hull.position, self.hull.heading_deg, self.turret_deg)
    }

    /// Acts for one tick, and gives any shot.
    pub fn step(&mut self, world: &World<'_>) -> Option<Command> {
        let [throttle, steering, traverse] = std::mem::replace(&mut self.tapped, self.held);
        let wants_shot = std::mem::take(&mut self.wants_shot);
        let (id, image) = (EntityId(self.id), world.image());
        let (own, platform) = (world.entity(id)?, image.platform_of(id)?);
        self.hull.roll(world, id, throttle, steering);
        let weapons = image.weapons_of(id);
        if std::mem::take(&mut self.wants_weapon) && !weapons.is_empty() {
            self.weapon = (self.weapon + 1) % weapons.len() as u8;
        }
        self.loading_ticks = self.loading_ticks.saturating_sub(1);
        if !own.damage.can_fire() {
            return None;
        }
        self.lay(world, traverse, from_angle(platform.slew_per_tick));
        let weapon = weapons.get(usize::from(self.weapon))?;
        let is_ready = self.loading_ticks == 0 && world.rounds(id, self.weapon) > 0;
        (wants_shot && is_ready && !world.is_paused()).then(|| {
            self.loading_ticks = weapon.reload_ticks;
            Command::Fire {
                weapon: self.weapon,
                azimuth: to_angle(self.hull.heading_deg + self.turret_deg),
                elevation: (self.in_sight(world)).map_or(Angle::default(), |it| it.1.elevation),
            }
        })
    }

    fn lay(&mut self, world: &World<'_>, traverse: f64, slew_deg: f64) {
        if std::mem::take(&mut self.wants_target) {
            self.followed = self.next_target(world);
        }
        let sighting = self.followed.and_then(|id| self.sight(world, id));
        let turn = match sighting.filter(|_| traverse == 0.0) {
            Some(sighting) => self.off_deg(&sighting),
            None => {
                self.followed = None;
                let so_far_deg = (self.traverse_deg * traverse).max(0.0);
                self.traverse_deg = traverse * (so_far_deg * 1.3 + FINE_DEG).min(slew_deg);
                self.traverse_deg
            }
        };
        self.turret_deg = turn_deg(0.0, self.turret_deg + turn.clamp(-slew_deg, slew_deg));
    }

    /// The nearest enemy in view, or the next beyond the one that is being followed.
    fn next_target(&self, world: &World<'_>) -> Option<EntityId> {
        let own = world.entity(EntityId(self.id))?;
        let enemies =
            (self.in_view(world)).filter(|it| enemy_position(world, &own, it.0).is_some());
        let mut enemies: Vec<_> = enemies.map(|(id, at)| (at.range, id)).collect();
        enemies.sort();
        let current = enemies.iter().position(|it| Some(it.1) == self.followed);
        let next = current.map_or(0, |index| (index + 1) % enemies.len());
        enemies.get(next).map(|it| it.1)
    }

    fn sight(&self, world: &World<'_>, target: EntityId) -> Option<Sighting> {
        let (id, from) = (EntityId(self.id), to_vec2(self.hull.position));
        let angles_deg = [self.hull.heading_deg, self.turret_deg];
        let picture = sight_all_round(world, id, self.hull.position, angles_deg)?;
        picture.platform(target)?.class?;
        world.sight(id, from, target)
    }

    fn in_view(&self, world: &World<'_>) -> impl Iterator<Item = (EntityId, Sighting)> {
        (world.image().entity_ids()).filter_map(|id| Some((id, self.sight(world, id)?)))
    }

    fn off_deg(&self, sighting: &Sighting) -> f64 {
        turn_deg(
            self.hull.heading_deg + self.turret_deg,
            from_angle(sighting.azimuth),
        )
    }

    fn in_sight(&self, world: &World<'_>) -> Option<(EntityId, Sighting)> {
        let off = |it: &(EntityId, Sighting)| self.off_deg(&it.1).abs();
        let near = self.in_view(world).filter(|it| off(it) < HALF_FIELD_DEG);
        near.min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// The instruments, by the world that the vehicle's own node presents.
    pub fn dashboard(&self, world: &World<'_>) -> Option<Dashboard> {
        let id = EntityId(self.id);
        world.entity(id)?;
        let weapons = (0..=u8::MAX).zip(world.image().weapons_of(id));
        let weapons = weapons.map(|(number, it)| (world.rounds(id, number), from_meters(it.range)));
        let sight = self.in_sight(world);
        Some(Dashboard {
            entity: self.id,
            position: self.hull.position,
            heading_deg: self.hull.heading_deg,
            turret_deg: self.turret_deg,
            speed_m_s: self.hull.speed_m_s,
            weapon: self.weapon,
            weapons: weapons.collect(),
            loading_s: f64::from(self.loading_ticks) * TICK_S,
            is_following: self.followed.is_some(),
            sight: sight.map(|(id, at)| (id.0, from_meters(at.range), self.off_deg(&at))),
        })
    }
}

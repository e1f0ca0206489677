//! A gunner who scans, notices, lays and fires, with a person's delays and errors.

use spm_base::convert::{distance_m, from_angle, from_meters, from_vec2, to_angle, to_vec2};
use spm_engine::image::WeaponType;
use spm_engine::model::Action;
use spm_engine::sight::SightPicture;
use spm_engine::world::Sighting;
use spm_engine::{Angle, Command, EntityId, EntityView, StationId, World};

use super::chance::Chance;
use super::{TICK_S, bearing_deg, enemy_position, glanced_at, sight_all_round, turn_deg};

/// The gunner sweeps this far to each side of the hull's front.
const SECTOR_DEG: f64 = 50.0;
/// The sight shows this much to each side of the gun...
const HALF_FIELD_DEG: f64 = 30.0;
/// ...and within this range the rest of the crew see all round.
const ALL_ROUND_M: f64 = 800.0;
const ON_TARGET_DEG: f64 = 0.5;
/// About twice the error of an average gunner on the move.
const CLEARANCE_DEG: f64 = 0.15;
/// A target that has been masked for this long is given up.
const PATIENCE_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug)]
enum Task {
    /// Sweeping to an angle from the hull, once the pause before it is over.
    Scan { goal_deg: f64, rate_deg_s: f64 },
    /// Laying on a target, once the gunner has reacted to it.
    Engage { target: EntityId, seen_tick: u32 },
}

/// What the gunner has to go on at one tick.
struct Post<'a> {
    world: &'a World<'a>,
    id: EntityId,
    own: EntityView,
    picture: SightPicture<'a>,
    position: [f64; 2],
    hull_deg: f64,
}

/// A scripted gunner, and the turret's motion.
#[derive(Clone, Debug)]
pub struct Gunner {
    /// From 0 for the best gunner to 1 for the worst.
    clumsiness: f64,
    chance: Chance,
    tick: u32,
    turret_deg: f64,
    task: Task,
    /// The task waits until this tick.
    pause_tick: u32,
    /// How much longer the gun must be on the target before the gunner is content.
    laying_ticks: u32,
    loaded_tick: u32,
}

impl Gunner {
    /// A gunner whose `skill` is from 0 to 1, with the turret to the front.
    pub fn new(skill: f64, seed: u64) -> Self {
        Self {
            clumsiness: 1.0 - skill.clamp(0.0, 1.0),
            chance: Chance::new(seed, 2),
            tick: 0,
            turret_deg: 0.0,
            task: Task::Scan {
                goal_deg: 0.0,
                rate_deg_s: 0.0,
            },
            pause_tick: 0,
            laying_ticks: 0,
            loaded_tick: 0,
        }
    }

    /// Acts for one tick. Gives the turret's angle from the hull in degrees, and any shot.
    pub fn step(
        &mut self,
        presented: Option<&World<'_>>,
        station: StationId,
        position: [f64; 2],
        hull_heading_deg: f64,
    ) -> (f64, Option<Command>) {
        self.tick += 1;
        let angles_deg = [hull_heading_deg, self.turret_deg];
        let post = presented.and_then(|world| Post::new(world, station, position, angles_deg));
        let command = post.and_then(|post| match self.task {
            Task::Scan {
                goal_deg,
                rate_deg_s,
            } => {
                self.sweep(goal_deg, rate_deg_s);
                self.search(&post);
                None
            }
            Task::Engage { target, seen_tick } => self.engage(&post, target, seen_tick),
        });
        (self.turret_deg, command)
    }

    fn sweep(&mut self, goal_deg: f64, rate_deg_s: f64) {
        if self.tick >= self.pause_tick && self.slew(goal_deg, rate_deg_s * TICK_S) < ON_TARGET_DEG
        {
            self.begin_sweep();
        }
    }

    /// The next sweep goes to the other side, after a look at what is in the sight.
    fn begin_sweep(&mut self) {
        self.task = Task::Scan {
            goal_deg: self.chance.between(0.3, 1.0) * SECTOR_DEG.copysign(-self.turret_deg),
            rate_deg_s: self.chance.between(5.0, 10.0),
        };
        self.pause_tick = self.tick + self.chance.ticks(2.0, 8.0);
    }

    /// Turns the turret towards an angle from the hull, and gives how far it still has to go.
    fn slew(&mut self, goal_deg: f64, most_deg: f64) -> f64 {
        let turn = turn_deg(self.turret_deg, goal_deg).clamp(-most_deg, most_deg);
        self.turret_deg = turn_deg(0.0, self.turret_deg + turn);
        turn_deg(self.turret_deg, goal_deg).abs()
    }

    fn search(&mut self, post: &Post<'_>) {
        let gun_deg = post.hull_deg + self.turret_deg;
        let in_view = glanced_at(post.world, self.tick).filter_map(|id| {
            let at = enemy_position(post.world, &post.own, id)?;
            let range_m = distance_m(post.position, at);
            let is_in_field = range_m < ALL_ROUND_M
                || turn_deg(gun_deg, bearing_deg(post.position, at)).abs() < HALF_FIELD_DEG;
            if !is_in_field {
                return None;
            }
            post.weapon_for(id)?;
            Some((post.sight(id)?.range, id))
        });
        let mut in_view: Vec<_> = in_view.collect();
        in_view.sort();
        let alertness = 0.9 - 0.6 * self.clumsiness;
        let noticed = in_view
            .into_iter()
            .find(|it| self.chance.happens(alertness * post.glimpse_chance(it.1)));
        if let Some((_, target)) = noticed {
            let seen_tick = self.tick;
            self.task = Task::Engage { target, seen_tick };
            self.pause_tick = self.tick + self.chance.ticks(0.8, 1.5 + 2.0 * self.clumsiness);
            self.begin_laying();
        }
    }

    fn begin_laying(&mut self) {
        self.laying_ticks = self.chance.ticks(1.5, 3.0 + 4.0 * self.clumsiness);
    }

    fn engage(&mut self, post: &Post<'_>, target: EntityId, seen_tick: u32) -> Option<Command> {
        let weapon =
            enemy_position(post.world, &post.own, target).and_then(|_| post.weapon_for(target));
        let Some((number, weapon)) = weapon.filter(|_| self.tick - seen_tick <= PATIENCE_TICKS)
        else {
            self.begin_sweep();
            return None;
        };
        let sighting = post.sight(target)?;
        let seen_tick = self.tick;
        self.task = Task::Engage { target, seen_tick };
        let slew_deg = from_angle(post.world.image().platform_of(post.id)?.slew_per_tick);
        let goal_deg = from_angle(sighting.azimuth) - post.hull_deg;
        if self.tick < self.pause_tick || self.slew(goal_deg, slew_deg) > ON_TARGET_DEG {
            return None;
        }
        self.laying_ticks = self.laying_ticks.saturating_sub(1);
        let is_ready = self.laying_ticks == 0
            && self.tick >= self.loaded_tick
            && !post.endangers_others(number, sighting);
        is_ready.then(|| self.fire(post, number, weapon, sighting))
    }

    fn fire(&mut self, post: &Post<'_>, number: u8, weapon: &WeaponType, at: Sighting) -> Command {
        let fumbling_ticks = self.chance.ticks(0.0, 1.0 + 3.0 * self.clumsiness);
        self.loaded_tick = self.tick + u32::from(weapon.reload_ticks) + fumbling_ticks;
        self.begin_laying();
        // Each 8 m/s of the vehicle's own speed adds the error of a halted shot again.
        let unsteadiness = 1.0 + f64::from(post.own.speed.abs().to_milli()) / 8000.0;
        let deviation_rad = (0.2 + 1.8 * self.clumsiness) / 1000.0 * unsteadiness;
        let mut blur =
            |angle: Angle| angle + to_angle(self.chance.normal(deviation_rad).to_degrees());
        Command::Fire {
            weapon: number,
            azimuth: blur(at.azimuth),
            elevation: blur(at.elevation),
        }
    }
}

impl<'a> Post<'a> {
    /// `None` while the crew is shown that it has no part in the fight.
    fn new(
        world: &'a World<'a>,
        station: StationId,
        position: [f64; 2],
        angles_deg: [f64; 2],
    ) -> Option<Self> {
        let id = world.image().vehicle_of(station)?;
        let own = world.entity(id)?;
        (own.damage.can_fire() && !own.is_off_map && !world.has_ended()).then_some(Self {
            world,
            id,
            own,
            picture: sight_all_round(world, id, position, angles_deg)?,
            position,
            hull_deg: angles_deg[0],
        })
    }

    /// Where `target` lies, if the vehicle's own sights show it for what it is.
    fn sight(&self, target: EntityId) -> Option<Sighting> {
        let from = to_vec2(self.position);
        (self.glimpse_chance(target) > 0.0).then(|| self.world.sight(self.id, from, target))?
    }

    /// The chance that one look at the sight picture finds `target`, and knows what it is.
    fn glimpse_chance(&self, target: EntityId) -> f64 {
        let recognised = (self.picture.platform(target)).filter(|it| it.class.is_some());
        recognised.map_or(0.0, |it| f64::from(it.contrast_permille) / 1000.0)
    }

    /// Whether a friend or a neutral is in the way of a shot, or of one that goes a little astray.
    fn endangers_others(&self, weapon: u8, at: Sighting) -> bool {
        let from = to_vec2(self.position);
        let strays = [(0.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)];
        strays.into_iter().any(|(right, up)| {
            let azimuth = at.azimuth + to_angle(right * CLEARANCE_DEG);
            let elevation = at.elevation + to_angle(up * CLEARANCE_DEG);
            let Action::Shot(shot) = self.world.aim(self.id, from, weapon, azimuth, elevation)
            else {
                return false;
            };
            let first = self.world.entity(shot.target);
            first.is_some_and(|it| !self.own.side.is_hostile_to(it.side) && !it.is_destroyed())
        })
    }

    /// The range to `target`, which is on the slant if that flies, and its angle above the muzzle.
    fn line_to(&self, target: EntityId) -> Option<(f64, Angle)> {
        let (image, other) = (self.world.image(), self.world.entity(target)?);
        let muzzle =
            image.ground_height(to_vec2(self.position)) + image.platform_of(self.id)?.muzzle_height;
        let middle = image.ground_height(other.position)
            + other.altitude
            + image.platform_of(target)?.height.scale(1, 2);
        let on_map_m = distance_m(self.position, from_vec2(other.position));
        let elevation = libm::atan2(from_meters(middle - muzzle), on_map_m);
        let range_m = libm::hypot(on_map_m, from_meters(other.altitude));
        Some((range_m, to_angle(elevation.to_degrees())))
    }

    /// Of the weapons that have rounds, are for such a target, can be laid on it, reach it and can
    /// harm it, the quickest to do so.
    fn weapon_for(&self, target: EntityId) -> Option<(u8, &'a WeaponType)> {
        let image = self.world.image();
        let (platform, (range_m, elevation)) = (image.platform_of(target)?, self.line_to(target)?);
        let harm = |weapon: &WeaponType| weapon.effect_on(platform.armour).harm().wide();
        let weapons = (0..=u8::MAX).zip(image.weapons_of(self.id));
        let usable = weapons.filter(|&(number, weapon)| {
            (from_meters(weapon.least_range)..=from_meters(weapon.range)).contains(&range_m)
                && weapon.indirect.is_none()
                && weapon.engages.includes(platform.class.flies())
                && weapon.can_be_laid_at(elevation)
                && harm(weapon) > 0
                && self.world.rounds(self.id, number) > 0
        });
        usable.max_by_key(|(_, weapon)| harm(weapon) * 1000 / i64::from(weapon.reload_ticks.max(1)))
    }
}

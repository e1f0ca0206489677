//! Turns an asset's requests into claims and records.

use super::{Asset, Declined, Request, Response, System};
use crate::link::Instant;
use crate::math::Angle;
use crate::model::{Action, Control, EntityId};
use crate::node::{Command, Node, Wish};
use crate::sync::Refusal;
use crate::world::sight::Optics;

impl Request {
    /// Whether it changes only what its asset is told, and so never a record.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn only_watches(self) -> bool {
        matches!(
            self,
            Self::Period { .. } | Self::FullState | Self::Sight { .. }
        )
    }
}

impl Asset<'_> {
    /// Takes something that the asset asked at `now`.
    ///
    /// `Ok` says that it will be put to the keepers. A shot that the settled world does not allow
    /// still comes back as a void event.
    pub fn handle(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        request: Request,
    ) -> Result<(), Declined> {
        node.advance(now);
        let thresholds = (self.declaration.threshold, self.declaration.threshold_angle);
        match request {
            Request::Period { platform, ticks } => self.watcher.set_period(platform, ticks)?,
            Request::FullState => self.watcher.begin_state(),
            Request::Sight { gaze, period_ticks } => {
                let vehicle = node.vehicle().ok_or(Declined::NotAllowed)?;
                let sensor_count = node.image().sensors_of(vehicle).len();
                if matches!(gaze.optics, Optics::Sensor(it) if usize::from(it) >= sensor_count) {
                    return Err(Declined::NoSuchThing);
                }
                self.viewer.ask(gaze, period_ticks);
            }
            Request::Take { entity, system } => {
                node.claim(self.id, (entity, system), thresholds)?
            }
            Request::Release { entity, .. } if node.image().is_outside(entity) => {
                return Err(Declined::NotAllowed);
            }
            Request::Release { entity, system } => {
                node.claims.of(self.id, entity, Some(system))?.wish = Wish::Release;
            }
            Request::Create {
                entity,
                position,
                heading,
                speed,
            } => {
                self.check_declared(Response::Create)?;
                let tick = node.tick(now).ok_or(Refusal::NotRunning)?;
                node.claim_outside(self.id, entity, thresholds)?;
                let claim = node.claims.of(self.id, entity, Some(System::Mover))?;
                claim.wish = Wish::Pose(tick, position, heading, speed);
            }
            Request::Remove { entity } if !node.image().is_outside(entity) => {
                return Err(Declined::NotAllowed);
            }
            Request::Remove { entity } => {
                node.claims.of(self.id, entity, None)?;
                node.claims.release_all(self.id, Some(entity));
            }
            Request::Ration { percent } => node.claims.ration.percent = percent.clamp(1, 100),
            Request::Lead { unit, directive } => {
                self.check_declared(Response::Lead)?;
                node.handle_command(now, Command::Lead(unit, directive))?;
            }
            Request::Signal { word } => {
                self.transmit(node, now, Response::Signal, Action::Signal(word))?;
            }
            Request::CallForFire { place, shell } => {
                let call = Action::call_for_fire(place, shell);
                self.transmit(node, now, Response::CallForFire, call)?;
            }
            // These wait for the next tick, when all that an asset has moved take their turns.
            Request::Pose { entity, .. } | Request::Lay { entity, .. }
                if node.image().is_outside(entity) =>
            {
                return self.respond(node, now, request);
            }
            _ => self.respond(node, now, request)?,
        }
        if let Some(tick) = node.tick(now).filter(|_| !request.only_watches()) {
            node.reconcile(tick);
        }
        Ok(())
    }

    fn check_declared(&self, response: Response) -> Result<(), Declined> {
        let is_declared = self.declaration.responses.contains(response);
        is_declared.then_some(()).ok_or(Declined::Undeclared)
    }

    /// Sends on the radio of the node's vehicle, unless another asset has taken that.
    fn transmit(
        &self,
        node: &mut Node<'_>,
        now: Instant,
        response: Response,
        action: Action,
    ) -> Result<(), Declined> {
        self.check_declared(response)?;
        let vehicle = node.vehicle().ok_or(Declined::NotAllowed)?;
        if (node.claims.held(vehicle, System::Radio)).is_some_and(|it| it.asset != self.id) {
            return Err(Declined::Held);
        }
        node.number(node.tick(now).ok_or(Refusal::NotRunning)? + 1, action)?;
        Ok(())
    }

    fn respond(&self, node: &mut Node<'_>, now: Instant, request: Request) -> Result<(), Declined> {
        let (entity, mut system, response) = subject(request).ok_or(Declined::NoSuchThing)?;
        self.check_declared(response)?;
        if node.image().is_outside(entity) && system != Some(System::Weapon) {
            system = Some(System::Mover);
        }
        if system.is_some_and(|system| node.is_held_elsewhere(entity, system)) {
            return Err(Declined::Held);
        }
        let (tick, is_own) = (node.tick(now), node.vehicle() == Some(entity));
        let claim = node.claims.of(self.id, entity, system)?;
        let tick = tick.ok_or(Refusal::NotRunning)?;
        let control = match request {
            Request::Pose {
                position,
                heading,
                speed,
                ..
            } => {
                claim.wish = Wish::Pose(tick, position, heading, speed);
                return Ok(());
            }
            Request::Lay { bearing, .. } => {
                claim.wish = Wish::Lay(bearing);
                return Ok(());
            }
            Request::Waypoint { .. } if is_own => return Err(Declined::NotAllowed),
            Request::Waypoint { place, speed, .. } => {
                claim.wish = Wish::Nothing;
                Control::waypoint(place, speed)
            }
            Request::Fire {
                weapon,
                azimuth,
                elevation,
                ..
            } => shot(node, entity, weapon, (azimuth, elevation))?,
            Request::FireAt { weapon, target, .. } => {
                let (world, from) = node.gun_position(entity)?;
                let seen = world.sight(entity, from, target);
                let seen = seen.ok_or(Declined::NotInView)?;
                shot(node, entity, weapon, (seen.azimuth, seen.elevation))?
            }
            Request::Report { target, .. } => Control::Report(target),
            Request::Switch { system, on, .. } => Control::Switch(system, on),
            Request::Detonate {
                weapon,
                target,
                is_hit,
                place,
                ..
            } => Control::detonate(weapon, target.map(|it| (it, is_hit)), place),
            Request::Signature {
                optical_percent,
                thermal_percent,
                radar_percent,
                ..
            } => Control::Signature([optical_percent, thermal_percent, radar_percent]),
            _ => Control::Smoke,
        };
        // A crew's own records are shorter, and need no hold.
        let action = match control {
            Control::Shot(shot) if is_own => Action::Shot(shot),
            Control::BlindShot(shot) if is_own => Action::BlindShot(shot),
            Control::Report(target) if is_own => Action::Report(target),
            Control::Smoke if is_own => Action::Smoke,
            _ => Action::Control(entity, control),
        };
        node.number(tick + 1, action)?;
        Ok(())
    }
}

fn shot(
    node: &Node<'_>,
    entity: EntityId,
    weapon: u8,
    (azimuth, elevation): (Angle, Angle),
) -> Result<Control, Declined> {
    let (world, from) = node.gun_position(entity)?;
    match world.aim(entity, from, weapon, azimuth, elevation) {
        _ if usize::from(weapon) >= world.image().weapons_of(entity).len() => {
            Err(Declined::NoSuchThing)
        }
        Action::Shot(shot) => Ok(Control::Shot(shot)),
        Action::BlindShot(shot) => Ok(Control::BlindShot(shot)),
        _ => Err(Declined::NotInView),
    }
}

/// The system that a response needs, unless any will do.
fn subject(request: Request) -> Option<(EntityId, Option<System>, Response)> {
    let (entity, system, response) = match request {
        Request::Signature { entity, .. } => return Some((entity, None, Response::Signature)),
        Request::Pose { entity, .. } => (entity, System::Mover, Response::Pose),
        Request::Waypoint { entity, .. } => (entity, System::Mover, Response::Waypoint),
        Request::Lay { entity, .. } => (entity, System::Weapon, Response::Lay),
        Request::Fire { entity, .. }
        | Request::FireAt { entity, .. }
        | Request::Detonate { entity, .. } => (entity, System::Weapon, Response::Fire),
        Request::Report { entity, .. } => (entity, System::Radio, Response::Report),
        Request::Smoke { entity } => (entity, System::Disruptor, Response::Smoke),
        Request::Switch {
            entity,
            system: system @ (System::Disruptor | System::Sensor),
            ..
        } => (entity, system, Response::Switch),
        _ => return None,
    };
    Some((entity, Some(system), response))
}

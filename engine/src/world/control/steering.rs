//! Sending a unit along a route that an order has drawn.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Image, Route};
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, Failure, Manner, Order, RouteId, UnitId};
use crate::world::World;

/// So many units at once can be on their way by order, or one for so many entities if that is more.
const ROUTES: usize = 8;
const ENTITIES_PER_ROUTE: usize = 32;
/// Stands in a unit's orders for its row here. No image has so many routes.
const DRAWN: RouteId = RouteId(u16::MAX);
/// A place that is nearer than this to the last adds nothing to a route.
const LEAST_LEG: Meters = Meters::from_int(2);

/// Where a unit was, and the places that it has been sent through. A row with no points is free.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct DrawnRoute {
    unit: u16,
    count: u8,
    points: [[u8; 8]; Order::MOST_PLACES + 1],
}

impl DrawnRoute {
    pub fn capacity(image: &Image<'_>) -> usize {
        let routes = ROUTES.max(usize::from(image.entity_count()) / ENTITIES_PER_ROUTE);
        routes.min(image.units().len())
    }

    fn route(&self) -> Route<'_> {
        Route::new(
            self.points
                .get(..self.count.into())
                .unwrap_or_default()
                .as_flattened(),
        )
    }

    fn push(&mut self, place: Vec2) -> Result<(), Failure> {
        if self
            .route()
            .points()
            .last()
            .is_some_and(|it| it.is_within(place, LEAST_LEG))
        {
            return Ok(());
        }
        let point = self.points.get_mut(usize::from(self.count));
        *point.ok_or(Failure::QueueFull)? = Route::bytes_of(place);
        self.count += 1;
        Ok(())
    }
}

/// A unit's route, which borrows nothing from the world.
#[derive(Clone, Copy)]
pub(in crate::world) enum UnitRoute<'a> {
    Stored(Route<'a>),
    Drawn(DrawnRoute),
}

impl UnitRoute<'_> {
    pub fn get(&self) -> Route<'_> {
        match self {
            Self::Stored(route) => *route,
            Self::Drawn(drawn) => drawn.route(),
        }
    }
}

impl<'a> World<'a> {
    /// The route of a platform's unit, if that has one.
    pub(in crate::world) fn route_of(&self, id: EntityId) -> Option<UnitRoute<'a>> {
        let unit = self.unit_row(id)?;
        Some(match self.state.units.get(unit)?.orders.route? {
            DRAWN => UnitRoute::Drawn(self.state.drawn_routes[self.drawn_row(unit)?]),
            stored => UnitRoute::Stored(self.image.route(stored)),
        })
    }

    /// The same with no copy, for a caller that changes nothing meanwhile.
    pub(in crate::world) fn route_in_place(&self, id: EntityId) -> Option<Route<'_>> {
        let unit = self.unit_row(id)?;
        Some(match self.state.units.get(unit)?.orders.route? {
            DRAWN => self.state.drawn_routes[self.drawn_row(unit)?].route(),
            stored => self.image.route(stored),
        })
    }

    /// The points of a unit's route that its leader has yet to reach.
    #[cfg(feature = "unstable")]
    pub fn way_ahead(&self, unit: UnitId, mut visit: impl FnMut(Vec2)) {
        let leader = self.state.units.get(unit.index()).map(|it| it.leader);
        if let Some((leader, route)) = leader.and_then(|it| Some((it, self.route_in_place(it)?))) {
            let passed = usize::from(self.at(leader).progress.along.leg()) + 1;
            route.points().skip(passed).for_each(&mut visit);
        }
    }

    /// The orders that a unit now has, and who leads it.
    #[cfg(feature = "unstable")]
    pub fn orders_of(&self, unit: UnitId) -> Option<(crate::image::Orders, EntityId)> {
        self.state
            .units
            .get(unit.index())
            .map(|it| (it.orders, it.leader))
    }

    fn drawn_row(&self, unit: usize) -> Option<usize> {
        (self.state.drawn_routes.iter()).position(|it| it.count > 0 && usize::from(it.unit) == unit)
    }

    /// A row for `unit`: its own, or one whose unit has other orders, has arrived or is lost.
    fn row_to_draw(&self, unit: UnitId) -> Option<usize> {
        let is_spent = |it: &DrawnRoute| {
            let owner = self.state.units.get(usize::from(it.unit));
            let leader = owner
                .filter(|it| it.orders.route == Some(DRAWN))
                .map(|it| it.leader);
            let leader = leader.and_then(|it| self.in_action(it));
            !leader.is_some_and(|leader| leader.progress.has_leg_of(it.route()))
        };
        (self.drawn_row(unit.index())).or_else(|| self.state.drawn_routes.iter().position(is_spent))
    }

    /// Has `unit` go to `place` in the given manner, or with `None` stand where it is.
    pub(super) fn send(
        &mut self,
        unit: UnitId,
        place: Option<Vec2>,
        manner: Manner,
    ) -> Result<(), Failure> {
        let behaviour = self.image.control().manners.get(usize::from(manner.0));
        let behaviour = *behaviour.ok_or(Failure::NoSuchThing)?;
        let leader = self.state.units[unit.index()].leader;
        let (position, damage) = (self.at(leader).body.position, self.at(leader).damage);
        let place = place.map(|it| self.image.terrain().clamp(it));
        if let Some(place) = place {
            let has_mover = self
                .image
                .platform_of(leader)
                .is_some_and(|it| it.mover.is_some());
            if !has_mover || !damage.can_move() {
                return Err(Failure::CannotMove);
            }
            let row = self.row_to_draw(unit).ok_or(Failure::QueueFull)?;
            let drawn = &mut self.state.drawn_routes[row];
            (drawn.unit, drawn.count) = (unit.0, 0);
            drawn.push(position)?;
            drawn.push(place)?;
        }
        let orders = &mut self.state.units[unit.index()].orders;
        (orders.behaviour, orders.route) = (behaviour, place.map(|_| DRAWN));
        orders.objective = place.unwrap_or(position);
        self.take_up_orders(unit);
        Ok(())
    }

    /// Adds a place to the route that `unit` was last sent along.
    pub(super) fn send_on(&mut self, unit: UnitId, place: Vec2) -> Result<(), Failure> {
        let is_sent = self.state.units[unit.index()].orders.route == Some(DRAWN);
        let row = self.drawn_row(unit.index()).filter(|_| is_sent);
        let place = self.image.terrain().clamp(place);
        self.state.drawn_routes[row.ok_or(Failure::NotSent)?].push(place)?;
        self.state.units[unit.index()].orders.objective = place;
        // A unit that had arrived has stopped thinking of its route.
        for id in self.image.units()[unit.index()].member_ids() {
            self.restart_mind(id);
        }
        Ok(())
    }
}

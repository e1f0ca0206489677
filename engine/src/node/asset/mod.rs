//! Equipment attached to a node: sights, controls, stimulators and gateways.
//!
//! An [`Asset`] says in a [`Declaration`] what it wants to be told. It is then polled for
//! [`Stimulus`] values and makes [`Request`]s. Any number can share a node, each at its own pace:
//!
//! - Events wait in the node's one bounded queue. An asset that falls behind by more than its
//!   length gets [`Dispatch::Overflow`] in place of the oldest, and can
//!   ask for the [full state](Request::FullState).
//! - Poses are not queued. They are read from the presented world when they are polled for, so a
//!   slow asset gets fewer, and never an old one.
//! - Requests reach the world only as the node's records, so every node sees the same.
//!
//! The messages' `postcard` forms are stable: later releases only add variants at the end.

mod declaration;
mod message;
mod requests;
mod viewer;
mod watch;

use core::mem::MaybeUninit;

pub use crate::model::System;
pub use crate::world::Pose;
pub use declaration::{Declaration, EventKinds, Response, Responses};
pub use message::{Declined, Request, Stimulus};

use crate::image::Image;
use crate::link::Instant;
use crate::memory::Arena;
use crate::node::{Dispatch, Node};
use viewer::Viewer;
use watch::Watcher;

/// The newest version of the asset messages. A node serves every version up to this.
pub const VERSION: u16 = 1;

/// One asset's place at a node. Give each method the node that it was attached to.
pub struct Asset<'a> {
    id: u32,
    declaration: Declaration,
    /// The number of the next dispatch that it has not been given.
    cursor: u64,
    watcher: Watcher<'a>,
    viewer: Viewer,
    is_pictures_turn: bool,
}

impl<'a> Asset<'a> {
    /// The bytes of memory that an asset needs for this image.
    pub fn memory_needed(image: &Image<'_>) -> usize {
        Watcher::memory_needed(image)
    }

    /// Attaches an asset. It is told what happens from now on.
    pub fn attach(
        node: &mut Node<'_>,
        declaration: Declaration,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Declined> {
        let image = node.image();
        check(image, &declaration)?;
        let watcher = Watcher::new(image, declaration.period_ticks, &Arena::new(memory));
        Ok(Self {
            watcher: watcher.or(Err(Declined::OutOfMemory))?,
            viewer: Viewer::default(),
            is_pictures_turn: false,
            id: node.claims.enrol(),
            declaration,
            cursor: node.dispatch_count(),
        })
    }

    /// Starts again with another declaration, as if detached and attached in the same memory.
    /// If that is declined, nothing changes.
    pub fn declare(
        &mut self,
        node: &mut Node<'_>,
        declaration: Declaration,
    ) -> Result<(), Declined> {
        check(node.image(), &declaration)?;
        self.detach(node);
        self.watcher.reset(declaration.period_ticks);
        self.viewer = Viewer::default();
        (self.declaration, self.cursor) = (declaration, node.dispatch_count());
        Ok(())
    }

    /// The next thing to tell it: dispatches first, then any full state, then the poses that are due.
    /// The parts of a sight picture come between those of the last two.
    pub fn poll(&mut self, node: &mut Node<'_>, now: Instant) -> Option<Stimulus> {
        node.advance(now);
        while let Some(mut dispatch) = node.read_dispatch(&mut self.cursor) {
            if let Dispatch::Provisional(event)
            | Dispatch::Confirmed(event)
            | Dispatch::Withdrawn(event) = &mut dispatch
            {
                if !self.declaration.events.contains(event.kind) {
                    continue;
                }
                // A place would give away what the sensor does not show.
                if self.declaration.sensor.is_some() && event.order().is_none() {
                    event.subject = Default::default();
                }
            }
            return Some(Stimulus::Dispatch(dispatch));
        }
        // Poses and the picture take turns, so that on a slow line neither starves the other.
        self.is_pictures_turn ^= true;
        let world = node.presented()?;
        let mut watch = || self.watcher.poll(world, &self.declaration);
        match self.is_pictures_turn {
            true => self.viewer.poll(node).or_else(watch),
            false => watch().or_else(|| self.viewer.poll(node)),
        }
    }

    /// Hands back every system that it has taken, and removes the entities that it has created.
    /// An asset that is only dropped keeps them.
    pub fn detach(&mut self, node: &mut Node<'_>) {
        node.claims.release_all(self.id, None);
    }
}

fn check(image: &Image<'_>, declaration: &Declaration) -> Result<(), Declined> {
    let lacks = |(entity, number)| image.sensors_of(entity).len() <= usize::from(number);
    if !(1..=VERSION).contains(&declaration.version) {
        return Err(Declined::Version);
    } else if declaration.sensor.is_some_and(lacks) {
        return Err(Declined::NoSuchThing);
    }
    Ok(())
}

//! Tables with a row for each entity, which the image sizes.
//!
//! What only some scenarios or some platforms use belongs in one of these and not in the `Entity`,
//! so that the others pay nothing for it.

use serde::Serialize;

use crate::image::{Image, Rows};
use crate::memory::{Arena, OutOfMemory};
use crate::model::EntityId;

/// Rows of one length, one for each entity. The image decides the length.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct PerEntity<'a, T> {
    pub items: &'a mut [T],
    #[serde(skip)]
    each: usize,
}

impl<'a, T: Copy + Default> PerEntity<'a, T> {
    pub fn new(image: &Image<'_>, each: usize, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let items = arena.filled(usize::from(image.entity_count()) * each, T::default())?;
        Ok(Self { items, each })
    }

    pub fn of(&self, id: EntityId) -> &[T] {
        let row = self
            .items
            .get(id.index() * self.each..(id.index() + 1) * self.each);
        row.unwrap_or_default()
    }

    pub fn of_mut(&mut self, id: EntityId) -> &mut [T] {
        let row = self
            .items
            .get_mut(id.index() * self.each..(id.index() + 1) * self.each);
        row.unwrap_or_default()
    }
}

/// Rows whose length differs from one entity to the next. Most may be empty.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Ragged<'a, T> {
    pub items: &'a mut [T],
    #[serde(skip)]
    rows: Rows<'a>,
}

impl<'a, T: Copy + Default> Ragged<'a, T> {
    pub fn new(rows: Rows<'a>, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let items = arena.filled(rows.total(), T::default())?;
        Ok(Self { items, rows })
    }

    pub fn of(&self, id: EntityId) -> &[T] {
        self.items.get(self.rows.of(id)).unwrap_or_default()
    }

    pub fn of_mut(&mut self, id: EntityId) -> &mut [T] {
        self.items.get_mut(self.rows.of(id)).unwrap_or_default()
    }
}

//! Signatures that assets have changed, as a net over a tank or a reflector on a decoy does.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Image, Signature};
use crate::model::{EntityId, Failure};
use crate::world::World;

/// So many platforms can be changed at once, and one more for each entity of the outside pool.
const GUISES: usize = 8;
/// The percentages of a platform that looks as its type does.
pub(super) const UNCHANGED: [u8; 3] = [100; 3];

/// How one platform looks to optical, thermal and radar sensors, in per cent of its type's signature.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Guise {
    entity: EntityId,
    percents: [u8; 3],
}

impl Guise {
    pub fn capacity(image: &Image<'_>) -> usize {
        GUISES + image.outside_count()
    }
}

impl World<'_> {
    /// What multiplies the chance that a sensor finds `id`.
    pub(in crate::world) fn signature_of(&self, id: EntityId) -> Option<Signature> {
        let own = self.image.platform_of(id)?.signature;
        let mut guises = self.state.guises.iter().map_while(Option::as_ref);
        let Some(guise) = guises.find(|it| it.entity == id) else {
            return Some(own);
        };
        let [optical, thermal, radar] = guise.percents;
        Some(Signature {
            optical: own.optical.scale(optical.into(), 100),
            thermal: own.thermal.scale(thermal.into(), 100),
            radar: own.radar.scale(radar.into(), 100),
        })
    }

    pub(super) fn disguise(&mut self, entity: EntityId, percents: [u8; 3]) -> Result<(), Failure> {
        let guises = &mut *self.state.guises;
        let used = guises.iter().flatten().count();
        let row = (guises.iter()).position(|it| it.is_none_or(|it| it.entity == entity));
        match row {
            Some(row) if percents != UNCHANGED => guises[row] = Some(Guise { entity, percents }),
            None if percents != UNCHANGED => return Err(Failure::QueueFull),
            Some(row) if row < used => {
                guises[row] = guises[used - 1];
                guises[used - 1] = None;
            }
            _ => {}
        }
        Ok(())
    }
}

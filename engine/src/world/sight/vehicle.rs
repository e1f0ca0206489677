//! What a crew knows without looking out: its vehicle's state, and what its radio has heard.

use super::{Contact, Own, SightPicture, Weapon};
use crate::behaviour::{Acquisition, Source};

impl SightPicture<'_> {
    /// The crew's own vehicle.
    pub fn own(&self) -> Option<Own> {
        let entity = self.world.at(self.vehicle);
        let systems = &entity.systems;
        let salvos = self.shape.smoke.map_or(0, |it| it.salvos);
        Some(Own {
            pose: self.world.pose_of(self.vehicle, &self.body)?,
            eye_height: self.shape.height,
            muzzle_height: self.shape.muzzle_height,
            damage: entity.damage,
            is_off_map: entity.body.is_off_map(),
            smoke_salvos: salvos.saturating_sub(systems.smoke_used),
            is_sending: systems.report.content().is_some()
                || systems.signal.content().is_some()
                || systems.call.content().is_some(),
            unanswered: systems.unanswered,
            word: systems.heard().map(|it| (it.signal.0, it.age_s)),
            passengers: self.world.passengers(self.vehicle) as u8,
        })
    }

    /// One of the vehicle's weapons, unless it fires only on call.
    pub fn weapon(&self, number: u8) -> Option<Weapon> {
        let weapons = self.world.image.weapons_of(self.vehicle);
        let weapon = (weapons.get(usize::from(number))).filter(|it| it.indirect.is_none())?;
        let last_shot = self.last_shots.get(usize::from(number)).copied().flatten();
        Some(Weapon {
            number,
            rounds: self.world.rounds(self.vehicle, number),
            reload_ticks: weapon.reload_ticks,
            loading_ticks: weapon.loading_ticks(last_shot, self.world.tick() + 1),
            range: weapon.range,
            elevation: weapon.elevation,
            engages_ground: weapon.engages.includes(false),
            engages_air: weapon.engages.includes(true),
        })
    }

    /// A stand-in's own sightings are not the crew's, so only reports count.
    pub(super) fn contact(&self, row: usize) -> Option<Contact> {
        let held = self.world.perceptions(self.vehicle).nth(row)?;
        (held.source == Source::Report).then(|| Contact {
            entity: held.entity,
            position: held.place.position(),
            age_s: held.age_s,
            class: held.class,
            side: (held.acquisition == Acquisition::Identified).then_some(held.side),
        })
    }
}

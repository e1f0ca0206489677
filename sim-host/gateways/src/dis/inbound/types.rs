//! The seven numbers that say what an entity or a munition is.

use std::cmp::Reverse;

use dis_rs::model::EntityType;
use spm_base::sections::DisType;
use spm_recording::frozen::Munition;

pub(super) fn numbers_of(kind: EntityType) -> DisType {
    [
        u8::from(kind.kind).into(),
        u8::from(kind.domain).into(),
        kind.country.into(),
        kind.category.into(),
        kind.subcategory.into(),
        kind.specific.into(),
        kind.extra.into(),
    ]
}

/// For how many numbers two types agree, from the domain on and country apart.
pub fn likeness(one: DisType, other: DisType) -> usize {
    let is_same = |&part: &usize| one[part] == other[part];
    [1, 3, 4, 5, 6].into_iter().take_while(is_same).count()
}

/// The first of the weapons whose munition is most like the one that was `fired`.
pub fn weapon_for(munitions: &[Munition], fired: DisType) -> Option<u8> {
    let weapons = (0..=u8::MAX).zip(munitions);
    let best = weapons.min_by_key(|(_, munition)| Reverse(likeness(munition.dis_type, fired)));
    best.map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn munition_picks_the_weapon_that_is_most_like_it() {
        let munitions = [[2, 2], [8, 2], [2, 1]].map(|[domain, category]| Munition {
            dis_type: [2, domain, 0, category, 0, 0, 0],
            ..Munition::default()
        });
        let fired = [[2, 2], [8, 2], [2, 1], [0, 0]];
        let weapons = fired
            .map(|[domain, category]| weapon_for(&munitions, [2, domain, 225, category, 8, 1, 0]));
        assert_eq!(weapons, [0, 1, 2, 0].map(Some));
    }
}

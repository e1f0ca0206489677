//! What a crew tells a unit that its vehicle leads, and the bits of that.

use serde::{Deserialize, Serialize};

use super::codec::{PLACE_SHIFT, read_point, snap, write_point};
use super::{BitReader, BitWriter, EntityId, Formation};
use crate::math::Vec2;

/// What a crew tells its wingmen. Those about moving leave their firing as it is, and the reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Directive {
    /// Keep formation on the vehicle: this one, or else the one that they have.
    Follow(Option<Formation>),
    /// Stand where you are.
    Halt,
    /// Go to this place, and stay there.
    Move(Vec2),
    /// Fire at this entity before any other, even while holding fire.
    Engage(EntityId),
    /// Fire at nothing.
    HoldFire,
    /// Fire at any enemy.
    FreeFire,
    /// Get out of your carriers, or let your teams out.
    Dismount,
    /// Get back in, or take your teams back in.
    Mount,
}

impl Directive {
    /// The place of its variant, counted from 0.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn number(self) -> u8 {
        match self {
            Self::Follow(_) => 0,
            Self::Halt => 1,
            Self::Move(_) => 2,
            Self::Engage(_) => 3,
            Self::HoldFire => 4,
            Self::FreeFire => 5,
            Self::Dismount => 6,
            Self::Mount => 7,
        }
    }

    /// The nearest that can be sent exactly.
    pub(crate) fn sendable(self) -> Self {
        match self {
            Self::Move(place) => Self::Move(snap(place, PLACE_SHIFT)),
            other => other,
        }
    }

    pub(super) fn write(self, out: &mut BitWriter<'_>) {
        out.unsigned(self.number(), 2);
        match self {
            Self::Follow(formation) => out.unsigned(formation.map_or(0, |it| it as u8 + 1), 2),
            Self::Move(place) => write_point(out, place, PLACE_SHIFT),
            Self::Engage(target) => out.unsigned(target.0, 8),
            Self::Halt | Self::HoldFire | Self::FreeFire | Self::Dismount | Self::Mount => {}
        }
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(match bits.unsigned::<u8>(2)? {
            0 => Self::Follow(match bits.unsigned::<u8>(2)?.checked_sub(1) {
                Some(number) => Some(Formation::NAMED.get(usize::from(number))?.1),
                None => None,
            }),
            1 => Self::Halt,
            2 => Self::Move(read_point(bits, PLACE_SHIFT)?),
            3 => Self::Engage(EntityId(bits.unsigned(8)?)),
            4 => Self::HoldFire,
            5 => Self::FreeFire,
            6 => Self::Dismount,
            7 => Self::Mount,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Meters;

    #[test]
    fn every_directive_is_read_as_it_was_written() {
        let formations = Formation::NAMED.iter().map(|it| Some(it.1)).chain([None]);
        let place = Vec2::new(Meters::from_milli(-70_300), Meters::from_int(499_000));
        let others = [
            Directive::Halt,
            Directive::Move(place).sendable(),
            Directive::Engage(EntityId(8191)),
            Directive::HoldFire,
            Directive::FreeFire,
        ];
        for directive in formations.map(Directive::Follow).chain(others) {
            let mut bytes = [0; 16];
            directive.write(&mut BitWriter::new(&mut bytes));
            let read = Directive::read(&mut BitReader::new(&bytes));
            assert_eq!(read, Some(directive));
        }
    }
}

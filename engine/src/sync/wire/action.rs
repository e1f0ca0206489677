//! An action on the air. It is as in a batch, but for a drive, which nine records in ten are: the
//! orders of its codes are those that came out shortest on recorded drives.

use crate::model::{Action, BitReader, BitWriter, Correction, Drive, Motion};

pub fn write_action(out: &mut BitWriter<'_>, action: &Action) {
    let Action::Motion(Motion::Drive(drive)) = action else {
        return action.write(out);
    };
    out.flag(true);
    out.signed(drive.correction.ahead, 1);
    out.signed(drive.correction.right, 0);
    out.signed(drive.correction.turn, 2);
    out.signed(drive.slip, 0);
    out.signed(drive.speed, 3);
    out.signed(drive.acceleration, 0);
    out.signed(drive.curvature, 1);
}

pub fn read_action(bits: &mut BitReader<'_>) -> Option<Action> {
    // Only a drive's kind starts with a set bit.
    if !bits.clone().flag()? {
        return Action::read(bits);
    }
    bits.flag()?;
    Some(Action::Motion(Motion::Drive(Drive {
        correction: Correction {
            ahead: bits.signed(1)?,
            right: bits.signed(0)?,
            turn: bits.signed(2)?,
        },
        slip: bits.signed(0)?,
        speed: bits.signed(3)?,
        acceleration: bits.signed(0)?,
        curvature: bits.signed(1)?,
    })))
}

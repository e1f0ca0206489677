//! An extension for `spm`: a crew's nerve wears down near the enemy, and comes back in safety.
//!
//! No built-in condition has a memory of this kind, and no built-in action knows where a crew last
//! felt safe. The crate is `no_std`, so the same code serves on a host and on a board.

#![no_std]

use spm_engine::extension::{Argument, Doing, Extension, Knowledge, Parameter, Word};
use spm_engine::{Failure, Meters, Vec2};

/// What `probe.toml` declares as `[extensions.nerve]`.
pub const NERVE: Extension = Extension::new("nerve", 1, WORDS).with_state(STATE_BYTES, feel);

/// Its condition and its action.
pub const WORDS: &[Word] = &[
    Word::condition("shaken", &[Parameter::Percent("least")], is_shaken),
    Word::action("fall_back", &[Parameter::Percent("pace")], fall_back),
];

/// The strain, and then the haven's east and north.
pub const STATE_BYTES: u8 = 9;

/// Each enemy that is this near adds to the strain.
const NEAR: Meters = Meters::from_int(1200);
/// A crew feels safe while it knows of no enemy this near.
const CLEAR: Meters = Meters::from_int(1500);

/// What one crew carries from one thought to the next. All zeros is a fresh crew.
struct Nerve {
    strain_percent: u8,
    /// Where it last felt safe, or else where it began.
    haven: Vec2,
}

impl Nerve {
    // The order of bytes is spelt out, since nodes may differ in theirs.
    fn read(state: &[u8]) -> Self {
        let length = |at: usize| {
            let bytes = [state[at], state[at + 1], state[at + 2], state[at + 3]];
            Meters::from_bits(i32::from_le_bytes(bytes))
        };
        Self {
            strain_percent: state[0],
            haven: Vec2::new(length(1), length(5)),
        }
    }

    fn write(&self, state: &mut [u8]) {
        state[0] = self.strain_percent;
        state[1..5].copy_from_slice(&self.haven.east.to_bits().to_le_bytes());
        state[5..9].copy_from_slice(&self.haven.north.to_bits().to_le_bytes());
    }
}

/// Runs once a second for each crew, before its behaviour does.
fn feel(crew: &Knowledge<'_>, state: &mut [u8]) {
    let enemies_within = |range| {
        let enemies = crew
            .perceptions()
            .filter(|it| crew.side.is_hostile_to(it.side));
        enemies
            .filter(|it| crew.position.distance(it.position) <= range)
            .count() as u8
    };
    let is_under_fire = crew.fired_at_s.is_some_and(|age_s| age_s <= 5);
    let is_fresh = state.iter().all(|&byte| byte == 0);
    let mut nerve = Nerve::read(state);
    nerve.strain_percent = match enemies_within(NEAR) + 10 * u8::from(is_under_fire) {
        0 => nerve.strain_percent.saturating_sub(2),
        added => nerve.strain_percent.saturating_add(added).min(100),
    };
    if is_fresh || (enemies_within(CLEAR) == 0 && !is_under_fire) {
        nerve.haven = crew.position;
    }
    nerve.write(state);
}

/// `shaken = "60%"` holds while the strain is at least that.
fn is_shaken(_: &Knowledge<'_>, arguments: &[Argument], state: &[u8]) -> bool {
    let strain_percent = u16::from(Nerve::read(state).strain_percent);
    matches!(arguments, &[Argument::Number(least)] if strain_percent >= least)
}

/// `fall_back = "150%"` drives at that pace to where the crew last felt safe.
fn fall_back(_: &Knowledge<'_>, arguments: &[Argument], state: &mut [u8], _starts: bool) -> Doing {
    match *arguments {
        [Argument::Number(pace_percent)] => Doing::GoTo(Nerve::read(state).haven, pace_percent),
        _ => Doing::Fail(Failure::NoSuchThing),
    }
}

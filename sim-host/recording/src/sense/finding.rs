//! What the meter finds, and its sums.

use std::fmt;

use serde::Serialize;
use spm_engine::{EntityId, Tick};

use crate::frozen;

/// A kind of thing that an instructor would wince at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lapse {
    /// It was meant to be moving, and stayed in one spot.
    Stuck,
    /// A vehicle stood in the open under fire.
    HaltedInOpen,
    /// Armour kept its rear to a threat that it saw.
    RearShown,
    /// It struck a mine in a field that its side had already struck.
    MineStruck,
    /// Its call for fire came to nothing.
    CallUnanswered,
}

impl Lapse {
    /// Every kind.
    pub const ALL: [Self; 5] = [
        Self::Stuck,
        Self::HaltedInOpen,
        Self::RearShown,
        Self::MineStruck,
        Self::CallUnanswered,
    ];

    /// The word for it in recordings, which never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::HaltedInOpen => "halted_in_open",
            Self::RearShown => "rear_shown",
            Self::MineStruck => "mine_after_warning",
            Self::CallUnanswered => "call_unanswered",
        }
    }

    /// What the review says of it.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Stuck => "Stuck",
            Self::HaltedInOpen => "Halted in the open under fire",
            Self::RearShown => "Showed its rear to a known threat",
            Self::MineStruck => "Struck a mine after the first warning",
            Self::CallUnanswered => "Its call for fire went unanswered",
        }
    }
}

/// One lapse of one platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What it was.
    pub kind: Lapse,
    /// Who did it.
    pub entity: EntityId,
    /// When the seconds that count began, or when it happened.
    pub tick: Tick,
    /// How long it lasted, less any time that was allowed to move or turn. A mine or a call has 0.
    pub seconds: u32,
}

impl Finding {
    pub(crate) fn frozen(&self) -> frozen::Finding {
        frozen::Finding {
            kind: self.kind.name().into(),
            entity: self.entity.0,
            tick: self.tick.0,
            seconds: self.seconds,
        }
    }

    /// `None` for a kind that a later release has added.
    pub(super) fn thawed(stored: &frozen::Finding) -> Option<Self> {
        Some(Self {
            kind: Lapse::ALL.into_iter().find(|it| it.name() == stored.kind)?,
            entity: EntityId(stored.entity),
            tick: Tick(stored.tick),
            seconds: stored.seconds,
        })
    }
}

/// The sums of a run's findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// The spells for which a platform was stuck.
    pub stuck: u32,
    /// The seconds that vehicles stood in the open under fire.
    pub halted_in_open_s: u32,
    /// The seconds that armour showed its rear to a known threat.
    pub rear_shown_s: u32,
    /// The mines struck after the first warning.
    pub mines_after_warning: u32,
    /// The calls for fire that came to nothing.
    pub calls_unanswered: u32,
}

impl Totals {
    /// Those of these findings.
    pub fn of(findings: &[Finding]) -> Self {
        let mut totals = Self::default();
        for finding in findings {
            let (total, more) = match finding.kind {
                Lapse::Stuck => (&mut totals.stuck, 1),
                Lapse::HaltedInOpen => (&mut totals.halted_in_open_s, finding.seconds),
                Lapse::RearShown => (&mut totals.rear_shown_s, finding.seconds),
                Lapse::MineStruck => (&mut totals.mines_after_warning, 1),
                Lapse::CallUnanswered => (&mut totals.calls_unanswered, 1),
            };
            *total = total.saturating_add(more);
        }
        totals
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} stuck, {} s halted in the open under fire, {} s of rears shown, \
             {} mines struck after a warning, {} calls unanswered",
            self.stuck,
            self.halted_in_open_s,
            self.rear_shown_s,
            self.mines_after_warning,
            self.calls_unanswered
        )
    }
}

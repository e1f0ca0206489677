//! How an exercise steers itself: triggers, training objectives, tasks and reserves.

use serde::{Deserialize, Serialize};

use super::open::{optional_bytes, optional_table, read, table, table_bytes};
use super::table::Blobs;
use super::{Container, Flaw, Orders, Section, Side, Span};
use crate::math::Vec2;
use crate::memory::Arena;
use crate::model::{AreaId, EntityId, EventKind, Manner, Order, ReasonerId, TaskId, Tick, UnitId};

/// Some of the entities: those of a range of ids, perhaps of one side only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    /// The first id.
    pub first: EntityId,
    /// How many ids.
    pub count: u16,
    /// The side, if it matters.
    pub side: Option<Side>,
}

/// What an entity must have done to count towards a [`Watch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// Be between the ends of this line, on the other side of it than it started.
    Crossed([Vec2; 2]),
    /// Be in this area.
    Entered(AreaId),
    /// Be destroyed.
    Lost,
}

/// Something that the exercise watches for. It reads the truth, as an umpire does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Watch {
    /// The battle clock has reached this.
    Time(Tick),
    /// At least this many of these have done this.
    Count(u16, Who, Deed),
    /// At least one of these has done this, and at least this many millionths of them: of those
    /// that have appeared if the deed is [`Deed::Lost`], and otherwise of those that are alive.
    Share(u32, Who, Deed),
    /// Each of these rows of [`ControlTables::conditions`] holds.
    All(Span),
    /// One of them does.
    Any(Span),
    /// This row does not.
    Not(u16),
    /// This mark has been set for at least so many ticks. Inside a `Within`, only since that one's.
    Marked(u8, u32),
    /// This row holds, at most so many ticks after this mark was set.
    Within(u16, u8, u32),
}

/// Something that one of some entities does to one of some others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Happening {
    /// Its event.
    pub kind: EventKind,
    /// Who does it, if that matters.
    pub source: Option<Who>,
    /// To whom, if that matters.
    pub target: Option<Who>,
}

/// A moment that the world remembers for its watches, on the battle clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// When this last happened.
    Latest(Happening),
    /// When this row of [`ControlTables::conditions`] first held.
    First(u16),
}

impl Mark {
    /// An image has at most so many.
    pub const MOST: usize = 64;
}

impl Watch {
    /// One watch is made of at most so many, which bounds its work and its depth.
    pub const MOST_PARTS: u8 = 32;
    /// The share that is all of them.
    pub const WHOLE: u32 = 1_000_000;
}

/// Orders that the exercise gives once, when something first holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trigger {
    /// When.
    pub watch: Watch,
    /// Its rows of [`ControlTables::orders`].
    pub orders: Span,
}

/// A training objective, which whichever of its watches holds first decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    /// What passes it. With none, it is passed by not being failed.
    pub pass: Option<Watch>,
    /// What fails it. Ending without `pass` fails it too.
    pub fail: Option<Watch>,
}

/// When a target on a range is up, by the battle clock. At other times it is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exposure {
    /// A computer-generated platform.
    pub target: EntityId,
    /// When it comes up.
    pub up: Tick,
    /// When it goes down, unless it has been hit.
    pub down: Tick,
}

/// The tables.
#[derive(Clone, Copy)]
pub struct ControlTables<'a> {
    /// The triggers.
    pub triggers: &'a [Trigger],
    /// The orders that they give.
    pub orders: &'a [Order],
    /// The training objectives.
    pub objectives: &'a [Objective],
    /// What units can be retasked to.
    pub tasks: &'a [Orders],
    /// The units that are absent until they are brought in.
    pub reserves: &'a [UnitId],
    /// The targets of a range.
    pub exposures: &'a [Exposure],
    /// The watches that others are made of.
    pub conditions: &'a [Watch],
    /// The moments that they ask about.
    pub marks: &'a [Mark],
    /// The behaviour of each [`Manner`].
    pub manners: &'a [ReasonerId],
    /// Whether a live vehicle's orders are void.
    pub is_for_instructors_only: bool,
    /// The marking, then the names of the tasks, the triggers, the objectives and the manners.
    names: Blobs<'a>,
}

impl<'a> ControlTables<'a> {
    #[inline]
    pub(super) fn memory_needed(image: &Container<'_>) -> Result<usize, Flaw> {
        Ok(table_bytes::<Trigger>(image, Section::Triggers)?
            + table_bytes::<Order>(image, Section::TriggerOrders)?
            + table_bytes::<Objective>(image, Section::Objectives)?
            + table_bytes::<Orders>(image, Section::Tasks)?
            + table_bytes::<UnitId>(image, Section::Reserves)?
            + optional_bytes::<Watch>(image, Section::Conditions)?
            + optional_bytes::<Mark>(image, Section::Marks)?
            + optional_bytes::<ReasonerId>(image, Section::Manners)?
            + optional_bytes::<Exposure>(image, Section::Exposures)?)
    }

    #[inline]
    pub(super) fn open(image: &Container<'a>, arena: &Arena<'a>) -> Result<Self, Flaw> {
        Ok(Self {
            triggers: table(image, Section::Triggers, arena)?,
            orders: table(image, Section::TriggerOrders, arena)?,
            objectives: table(image, Section::Objectives, arena)?,
            tasks: table(image, Section::Tasks, arena)?,
            reserves: table(image, Section::Reserves, arena)?,
            exposures: optional_table(image, Section::Exposures, arena)?,
            conditions: optional_table(image, Section::Conditions, arena)?,
            marks: optional_table(image, Section::Marks, arena)?,
            manners: optional_table(image, Section::Manners, arena)?,
            is_for_instructors_only: image.section(Section::InstructorsOnly).is_ok(),
            names: read(image, Section::ControlNames, Blobs::parse)?,
        })
    }

    /// The release markings of the scenario and of all that it uses, or nothing.
    pub fn marking(&self) -> &'a str {
        self.names.text(0)
    }

    /// The name of a task that exists.
    pub fn task_name(&self, task: TaskId) -> &'a str {
        self.names.text(1 + task.index())
    }

    /// The name of a trigger that exists.
    pub fn trigger_name(&self, index: usize) -> &'a str {
        self.names.text(1 + self.tasks.len() + index)
    }

    /// The name of an objective that exists.
    pub fn objective_name(&self, index: usize) -> &'a str {
        self.trigger_name(self.triggers.len() + index)
    }

    /// The name of a manner that exists.
    pub fn manner_name(&self, manner: Manner) -> &'a str {
        self.objective_name(self.objectives.len() + usize::from(manner.0))
    }
}

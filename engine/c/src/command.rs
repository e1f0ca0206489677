//! What crews and instructors do.

use spm_engine::{
    Angle, Command, Directive, EntityId, Formation, Instant, Operands, Order, Shell, TaskId, UnitId,
};

use crate::node::SpmNode;
use crate::place::SpmPoint;
use crate::pointer::{output, shared, unique, unused};
use crate::result::{run, Outcome, SpmResult};

/// The gunner fires `weapon` along `azimuth_mdeg` and `elevation_mdeg`.
pub const SPM_COMMAND_FIRE: u32 = 1;
/// The crew reports `entity` to its side.
pub const SPM_COMMAND_REPORT: u32 = 2;
/// The crew calls for high explosive on `point`.
pub const SPM_COMMAND_CALL_FOR_FIRE: u32 = 3;
pub const SPM_COMMAND_SMOKE: u32 = 4;
/// An instructor gives `unit` the `task`.
pub const SPM_COMMAND_RETASK: u32 = 5;
/// An instructor makes the reserve `unit` appear.
pub const SPM_COMMAND_BRING_IN: u32 = 6;
/// An instructor destroys `entity`.
pub const SPM_COMMAND_KILL: u32 = 7;
/// An instructor repairs and rearms `entity`.
pub const SPM_COMMAND_REVIVE: u32 = 8;
pub const SPM_COMMAND_PAUSE: u32 = 9;
pub const SPM_COMMAND_RESUME: u32 = 10;
pub const SPM_COMMAND_END: u32 = 11;
pub const SPM_COMMAND_BOOKMARK: u32 = 12;
/// The crew sends the order word whose number is in `task`.
pub const SPM_COMMAND_SIGNAL: u32 = 13;
/// The crew has `unit`, which its vehicle leads, follow it in the `SPM_FORMATION_` that is in `task`.
pub const SPM_COMMAND_LEAD_FOLLOW: u32 = 14;
/// It has `unit` stand where it is.
pub const SPM_COMMAND_LEAD_HALT: u32 = 15;
/// It sends `unit` to `point`.
pub const SPM_COMMAND_LEAD_MOVE: u32 = 16;
/// It has `unit` fire at `entity` before any other.
pub const SPM_COMMAND_LEAD_ENGAGE: u32 = 17;
/// It has `unit` fire at nothing.
pub const SPM_COMMAND_LEAD_HOLD_FIRE: u32 = 18;
/// It has `unit` fire at any enemy.
pub const SPM_COMMAND_LEAD_FREE_FIRE: u32 = 19;
/// It has the teams of `unit`, or those that `unit` carries, get out.
pub const SPM_COMMAND_LEAD_DISMOUNT: u32 = 20;
/// It has them get back in.
pub const SPM_COMMAND_LEAD_MOUNT: u32 = 21;
/// The crew calls for the `SPM_SHELL_` that is in `task` on `point`.
pub const SPM_COMMAND_CALL_FOR_SHELLS: u32 = 22;
/// This plus its number in the manual's table of orders is any order, also one with no name here.
/// It reads those of `entity`, `unit`, `task` and `point` that it names. `task` also holds a time in seconds,
/// the number of a way of moving or of rules of engagement, and an `SPM_SHELL_`.
pub const SPM_COMMAND_ORDER: u32 = 256;

/// The formation that the unit has.
pub const SPM_FORMATION_SAME: u16 = 0;
pub const SPM_FORMATION_COLUMN: u16 = 1;
pub const SPM_FORMATION_LINE: u16 = 2;
pub const SPM_FORMATION_WEDGE: u16 = 3;
pub const SPM_FORMATION_ECHELON_LEFT: u16 = 4;
pub const SPM_FORMATION_ECHELON_RIGHT: u16 = 5;

pub const SPM_SHELL_HIGH_EXPLOSIVE: u16 = 0;
pub const SPM_SHELL_SMOKE: u16 = 1;
pub const SPM_SHELL_ILLUMINATION: u16 = 2;

pub fn shell(number: u16) -> Outcome<Shell> {
    match number {
        SPM_SHELL_HIGH_EXPLOSIVE => Ok(Shell::HighExplosive),
        SPM_SHELL_SMOKE => Ok(Shell::Smoke),
        SPM_SHELL_ILLUMINATION => Ok(Shell::Illumination),
        _ => Err(SpmResult::BadArgument),
    }
}

/// Something that a crew or an instructor does. Each kind reads only the fields that it names.
#[repr(C)]
pub struct SpmCommand {
    /// An `SPM_COMMAND_`.
    pub kind: u32,
    pub point: SpmPoint,
    pub azimuth_mdeg: i32,
    pub elevation_mdeg: i32,
    pub entity: u16,
    pub unit: u16,
    pub task: u16,
    pub weapon: u8,
    pub reserved: [u32; 4],
}

impl SpmCommand {
    fn read(&self) -> Outcome<Command> {
        unused(&self.reserved)?;
        let (entity, unit) = (EntityId(self.entity), UnitId(self.unit));
        Ok(match self.kind {
            SPM_COMMAND_FIRE => Command::Fire {
                weapon: self.weapon,
                azimuth: Angle::from_millidegrees(self.azimuth_mdeg),
                elevation: Angle::from_millidegrees(self.elevation_mdeg),
            },
            SPM_COMMAND_REPORT => Command::Report(entity),
            SPM_COMMAND_CALL_FOR_FIRE => Command::CallForFire(self.point.into()),
            SPM_COMMAND_SMOKE => Command::Smoke,
            SPM_COMMAND_RETASK => Command::Order(Order::Retask(unit, TaskId(self.task))),
            SPM_COMMAND_BRING_IN => Command::Order(Order::BringIn(unit)),
            SPM_COMMAND_KILL => Command::Order(Order::Kill(entity)),
            SPM_COMMAND_REVIVE => Command::Order(Order::Revive(entity)),
            SPM_COMMAND_PAUSE => Command::Order(Order::Pause),
            SPM_COMMAND_RESUME => Command::Order(Order::Resume),
            SPM_COMMAND_END => Command::Order(Order::End),
            SPM_COMMAND_BOOKMARK => Command::Order(Order::Bookmark),
            SPM_COMMAND_SIGNAL => {
                Command::Signal(self.task.try_into().or(Err(SpmResult::BadArgument))?)
            }
            SPM_COMMAND_LEAD_FOLLOW => Command::Lead(unit, Directive::Follow(self.formation()?)),
            SPM_COMMAND_LEAD_HALT => Command::Lead(unit, Directive::Halt),
            SPM_COMMAND_LEAD_MOVE => Command::Lead(unit, Directive::Move(self.point.into())),
            SPM_COMMAND_LEAD_ENGAGE => Command::Lead(unit, Directive::Engage(entity)),
            SPM_COMMAND_LEAD_HOLD_FIRE => Command::Lead(unit, Directive::HoldFire),
            SPM_COMMAND_LEAD_FREE_FIRE => Command::Lead(unit, Directive::FreeFire),
            SPM_COMMAND_LEAD_DISMOUNT => Command::Lead(unit, Directive::Dismount),
            SPM_COMMAND_LEAD_MOUNT => Command::Lead(unit, Directive::Mount),
            SPM_COMMAND_CALL_FOR_SHELLS => {
                Command::CallForShells(self.point.into(), shell(self.task)?)
            }
            _ => Command::Order(self.numbered_order().ok_or(SpmResult::BadArgument)?),
        })
    }

    fn formation(&self) -> Outcome<Option<Formation>> {
        Ok(Some(match self.task {
            SPM_FORMATION_SAME => return Ok(None),
            SPM_FORMATION_COLUMN => Formation::Column,
            SPM_FORMATION_LINE => Formation::Line,
            SPM_FORMATION_WEDGE => Formation::Wedge,
            SPM_FORMATION_ECHELON_LEFT => Formation::EchelonLeft,
            SPM_FORMATION_ECHELON_RIGHT => Formation::EchelonRight,
            _ => return Err(SpmResult::BadArgument),
        }))
    }

    fn numbered_order(&self) -> Option<Order> {
        let number = self.kind.checked_sub(SPM_COMMAND_ORDER)?.try_into().ok()?;
        let mut operands = Operands::default();
        operands.entity = EntityId(self.entity);
        operands.unit = UnitId(self.unit);
        operands.task = TaskId(self.task);
        operands.place = self.point.into();
        // `task` holds a time in seconds, or the number of a behaviour, of rules or of a shell.
        operands.ticks = u32::from(self.task) * u32::from(crate::TICKS_PER_SECOND);
        operands.choice = self.task.try_into().unwrap_or(u8::MAX);
        Order::numbered(number, operands)
    }
}

/// Takes something that was done at `now_us`, and gives the tick that its record is stamped with.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_command(
    node: *mut SpmNode,
    now_us: u64,
    command: *const SpmCommand,
    stamp: *mut u32,
) -> SpmResult {
    run(|| {
        let (command, stamp) = (shared(command)?.read()?, output(stamp)?);
        stamp.write(unique(node)?.0.handle_command(Instant(now_us), command)?.0);
        Ok(())
    })
}

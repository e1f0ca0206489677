//! What a node keeps over a restart.

use spm_engine::Stored;

use crate::node::SpmNode;
use crate::pointer::{array, output, unique};
use crate::result::{run, Outcome, SpmResult};

pub const SPM_STORED_STATE: u32 = 1;
pub const SPM_STORED_SEAL: u32 = 2;
pub const SPM_STORED_CHECKPOINT: u32 = 3;

/// One entry of a node's store, which gives entries back in the order in which it got them.
///
/// The store may drop every state and checkpoint but the latest. It may drop the seals up to that
/// checkpoint's too, but with ten minutes of them the node can still serve others that are behind.
#[repr(C)]
pub struct SpmStored {
    /// An `SPM_STORED_`. Keep an entry of any other kind too.
    pub kind: u32,
    /// The number of the seal, for a seal or a checkpoint.
    pub number: u32,
    pub bytes: *const u8,
    pub length: usize,
}

impl SpmStored {
    unsafe fn read(&self) -> Outcome<Stored<'_>> {
        let bytes = array(self.bytes, self.length)?;
        match self.kind {
            SPM_STORED_STATE => Ok(Stored::State(bytes)),
            SPM_STORED_SEAL => Ok(Stored::Seal(self.number, bytes)),
            SPM_STORED_CHECKPOINT => Ok(Stored::Checkpoint(self.number, bytes)),
            _ => Err(SpmResult::BadArgument),
        }
    }
}

/// Carries on from what was stored before a restart. Call it before anything else.
#[no_mangle]
pub unsafe extern "C" fn spm_node_restore(
    node: *mut SpmNode,
    entries: *const SpmStored,
    count: usize,
) -> SpmResult {
    run(|| {
        let entries = array(entries, count)?.iter().map(|entry| entry.read());
        entries.clone().try_for_each(|entry| entry.map(drop))?;
        unique(node)?.0.restore(entries.flatten());
        Ok(())
    })
}

/// The next entry to store, or `SPM_RESULT_NOTHING`. Its bytes last until the node's next call.
/// A node with no store must still poll, and confirm.
#[no_mangle]
pub unsafe extern "C" fn spm_node_poll_persist(
    node: *mut SpmNode,
    entry: *mut SpmStored,
) -> SpmResult {
    run(|| {
        let (node, entry) = (&mut unique(node)?.0, output(entry)?);
        let (kind, number, bytes) = match node.poll_persist().ok_or(SpmResult::Nothing)? {
            Stored::State(bytes) => (SPM_STORED_STATE, 0, bytes),
            Stored::Seal(number, bytes) => (SPM_STORED_SEAL, number, bytes),
            Stored::Checkpoint(number, bytes) => (SPM_STORED_CHECKPOINT, number, bytes),
            _ => return Err(SpmResult::Declined),
        };
        entry.write(SpmStored {
            kind,
            number,
            bytes: bytes.as_ptr(),
            length: bytes.len(),
        });
        Ok(())
    })
}

/// Says that every entry polled so far would survive a loss of power.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_persisted(node: *mut SpmNode) -> SpmResult {
    run(|| unique(node).map(|node| node.0.handle_persisted()))
}

//! What a node keeps over a restart.

use spm_engine::Stored;

use crate::node::SpmNode;
use crate::pointer::{array, output, put, shared, unique};
use crate::result::{run, Outcome, SpmResult};

pub const SPM_STORED_STATE: u32 = 1;
pub const SPM_STORED_SEAL: u32 = 2;
pub const SPM_STORED_CHECKPOINT: u32 = 3;
pub const SPM_STORED_HEAD_BYTES: usize = 12;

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

/// What goes before an entry's bytes in a file or in flash: its kind, number, length and checksum.
#[repr(C)]
pub struct SpmStoredHead {
    pub bytes: [u8; SPM_STORED_HEAD_BYTES],
}

impl SpmStored {
    fn of(entry: Stored<'_>) -> Outcome<Self> {
        let (kind, number) = match entry {
            Stored::State(_) => (SPM_STORED_STATE, 0),
            Stored::Seal(number, _) => (SPM_STORED_SEAL, number),
            Stored::Checkpoint(number, _) => (SPM_STORED_CHECKPOINT, number),
            _ => return Err(SpmResult::Declined),
        };
        Ok(Self {
            kind,
            number,
            bytes: entry.body().as_ptr(),
            length: entry.body().len(),
        })
    }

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

/// Says, straight after `spm_node_restore`, that the store lacks entries that were once confirmed.
/// A keeper then counts as one that has lost its store.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_store_cut_short(node: *mut SpmNode) -> SpmResult {
    run(|| unique(node).map(|node| node.0.handle_store_cut_short()))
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
        let polled = node.poll_persist().ok_or(SpmResult::Nothing)?;
        entry.write(SpmStored::of(polled)?);
        Ok(())
    })
}

/// Says that every entry polled so far would survive a loss of power.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_persisted(node: *mut SpmNode) -> SpmResult {
    run(|| unique(node).map(|node| node.0.handle_persisted()))
}

/// Makes an entry's head. To store the entry, append the head and then the entry's bytes.
#[no_mangle]
pub unsafe extern "C" fn spm_stored_head(
    entry: *const SpmStored,
    head: *mut SpmStoredHead,
) -> SpmResult {
    run(|| {
        let bytes = shared(entry)?.read()?.head();
        put(head, SpmStoredHead { bytes })
    })
}

/// Finds the entry whose head is at `bytes`. It points into them, and the next head follows it.
/// `SPM_RESULT_NOTHING` if no whole and sound entry is there: at the end, or after a torn write.
#[no_mangle]
pub unsafe extern "C" fn spm_stored_read(
    bytes: *const u8,
    length: usize,
    entry: *mut SpmStored,
) -> SpmResult {
    run(|| {
        let (bytes, entry) = (array(bytes, length)?, output(entry)?);
        let (read, _) = Stored::read(bytes).ok_or(SpmResult::Nothing)?;
        entry.write(SpmStored::of(read)?);
        Ok(())
    })
}

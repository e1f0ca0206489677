//! What lies in the shared memory. A test pins every offset: a change needs a new version.

use core::ffi::c_char;

use spm_c::{SpmEntity, SpmGaze, SpmPlace, SpmPose, SpmRequest};
use zerocopy::{FromBytes, TryFromBytes};

/// The version of these layouts. It is also in the names of the services.
pub const SPM_SHM_VERSION: u32 = 1;

/// A run of like structs in a frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SpmShmTable {
    /// The bytes from the start of the frame to the first.
    pub at: u32,
    pub count: u32,
}

/// The start of a frame, which has all of the presented world at one tick.
#[repr(C)]
pub struct SpmShmFrame {
    /// `SPM_SHM_VERSION`.
    pub version: u32,
    /// The GPS second of the run's tick zero, or 0 before a run.
    pub run: u32,
    /// A random number, which is another once the node has been started again.
    pub instance: u64,
    /// How many frames this instance has sent before.
    pub number: u64,
    /// How many dispatches this instance has had in all. `dispatches` are the last of them.
    pub dispatch_total: u64,
    /// When the node began to write it, by the system's clock.
    pub unix_ns: u64,
    /// Where the middle of the map is.
    pub origin: SpmPlace,
    /// An `SpmShmEntity` for each id, from 0.
    pub entities: SpmShmTable,
    /// `SpmDispatch`es, oldest first: events, and news of the node.
    pub dispatches: SpmShmTable,
    /// An `SpmShmPicture` for each reader that looks.
    pub pictures: SpmShmTable,
    /// The bytes from the start of the frame to the scenario's name: UTF-8 with a NUL after it.
    pub scenario_at: u32,
    /// The same for the node's name.
    pub node_at: u32,
    /// With `has_world`, the presented world's.
    pub tick: u32,
    /// The node's own entity, or `SPM_NO_ID`.
    pub vehicle: u16,
    /// Until the node shows a world, every entity is absent.
    pub has_world: bool,
    /// Whether the exercise is paused or over. Show the crew at once.
    pub is_stopped: bool,
    pub reserved: [u32; 8],
}

/// The entity is not in the world.
pub const SPM_SHM_ABSENT: u32 = 0;
/// It has `pose` and `state`.
pub const SPM_SHM_PRESENT: u32 = 1;
/// It is inside `carrier`. It has `state`, and no pose.
pub const SPM_SHM_MOUNTED: u32 = 2;

/// The truth about one entity, whatever the crew can see of it.
#[derive(Default)]
#[repr(C)]
pub struct SpmShmEntity {
    pub pose: SpmPose,
    pub state: SpmEntity,
    /// `SPM_SHM_ABSENT`, `SPM_SHM_PRESENT` or `SPM_SHM_MOUNTED`.
    pub presence: u32,
    /// The bytes from the start of the frame to its name: UTF-8 with a NUL after it.
    pub name_at: u32,
    /// The same for the name of its platform type.
    pub platform_name_at: u32,
    /// The id of that type.
    pub platform: u16,
    /// `SPM_NO_ID` unless it is mounted.
    pub carrier: u16,
    pub reserved: [u32; 2],
}

/// One reader's sight picture.
#[repr(C)]
pub struct SpmShmPicture {
    /// That of the request which asked for it.
    pub tag: u64,
    /// `SpmSight`s.
    pub parts: SpmShmTable,
    /// How many more there were than the frame had room for.
    pub parts_left_out: u32,
    pub reserved: [u32; 3],
}

/// Asks what `asset` does, as `spm_asset_handle` would.
pub const SPM_SHM_REQUEST_ASSET: u32 = 1;
/// Asks for the sight picture of `gaze` in every frame, in place of any asked for before.
pub const SPM_SHM_REQUEST_LOOK: u32 = 2;
/// Asks for no more pictures.
pub const SPM_SHM_REQUEST_STOP_LOOKING: u32 = 3;
/// Gives the order or the crew's command in `line`, in the words of the node's console.
pub const SPM_SHM_REQUEST_LINE: u32 = 4;

/// The room for a line or a reason, with the NUL that ends it.
pub const SPM_SHM_TEXT_BYTES: usize = 256;

/// Something that a reader asks. Each kind reads only the fields that it names.
#[derive(TryFromBytes)]
#[repr(C)]
pub struct SpmShmRequest {
    /// `SPM_SHM_VERSION`. `spm_shm_ask` sets it.
    pub version: u32,
    /// An `SPM_SHM_REQUEST_`.
    pub kind: u32,
    /// Any number by which the reader will know its picture. `spm_shm_ask` sets it.
    pub tag: u64,
    pub asset: SpmRequest,
    pub gaze: SpmGaze,
    /// UTF-8 with a NUL after it.
    pub line: [c_char; SPM_SHM_TEXT_BYTES],
    pub reserved: [u32; 8],
}

/// What a request came to.
#[derive(FromBytes)]
#[repr(C)]
pub struct SpmShmReply {
    /// An `SpmResult`: `SPM_RESULT_OK`, or why the request has no effect.
    pub result: i32,
    pub reserved: [u32; 3],
    /// The same in words: UTF-8 with a NUL after it.
    pub reason: [c_char; SPM_SHM_TEXT_BYTES],
}

/// The text before a field's NUL, unless it has none or is not UTF-8.
pub fn text_of(field: &[c_char]) -> Option<String> {
    let length = field.iter().position(|&it| it == 0)?;
    String::from_utf8(field[..length].iter().map(|&it| it as u8).collect()).ok()
}

/// A field with as many whole characters of `text` as leave room for the NUL.
pub fn field_of(text: &str) -> [c_char; SPM_SHM_TEXT_BYTES] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(SPM_SHM_TEXT_BYTES - 1)];
    std::array::from_fn(|index| kept.get(index).map_or(0, |&it| it as c_char))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_between_characters_and_keeps_its_nul() {
        let cut = text_of(&field_of(&"é".repeat(200)));
        assert_eq!(cut, Some("é".repeat(127)));
    }
}

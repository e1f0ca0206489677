//! One frame, read where the node wrote it.

use std::ffi::CStr;

use iceoryx2::sample::Sample;
use spm_c::{SpmDispatch, SpmPose, SpmSight};
use zerocopy::IntoBytes;

use crate::layout::*;
use crate::raw::{rows_of, start_of, Plain, Word};
use crate::services::Ipc;

const HEADER: SpmShmTable = SpmShmTable { at: 0, count: 1 };

/// A frame whose tables all lie within it. The node leaves it alone until it is dropped.
pub struct Frame(Sample<Ipc, [Word], ()>);

impl Frame {
    pub(super) fn checked(sample: Sample<Ipc, [Word], ()>) -> Option<Self> {
        let bytes = sample.payload().as_bytes();
        let header: &SpmShmFrame = rows_of(bytes, HEADER)?.first()?;
        start_of::<SpmShmEntity>(bytes, header.entities)?;
        start_of::<SpmDispatch>(bytes, header.dispatches)?;
        for picture in rows_of::<SpmShmPicture>(bytes, header.pictures)? {
            start_of::<SpmSight>(bytes, picture.parts)?;
        }
        (header.version == SPM_SHM_VERSION).then_some(Self(sample))
    }

    fn bytes(&self) -> &[u8] {
        self.0.payload().as_bytes()
    }

    pub(super) fn header(&self) -> &SpmShmFrame {
        &rows_of(self.bytes(), HEADER).expect("it has been checked")[0]
    }

    /// The presented tick, once the node shows a world.
    pub fn tick(&self) -> Option<u32> {
        let header = self.header();
        header.has_world.then_some(header.tick)
    }

    /// When the node began to write it, by the system's clock.
    pub fn unix_ns(&self) -> u64 {
        self.header().unix_ns
    }

    /// Those of the entities that are in the open.
    pub fn poses(&self) -> impl Iterator<Item = &SpmPose> {
        let is_present = |it: &&SpmShmEntity| it.presence == SPM_SHM_PRESENT;
        self.entities().iter().filter(is_present).map(|it| &it.pose)
    }

    fn entities(&self) -> &[SpmShmEntity] {
        rows_of(self.bytes(), self.header().entities).unwrap_or_default()
    }

    pub(super) fn entity_named(&self, name: &CStr) -> Option<usize> {
        let text = |at: u32| CStr::from_bytes_until_nul(self.bytes().get(at as usize..)?).ok();
        (self.entities().iter()).position(|it| text(it.name_at) == Some(name))
    }

    pub(super) fn picture(&self, tag: u64) -> Option<&SpmShmPicture> {
        let pictures = rows_of::<SpmShmPicture>(self.bytes(), self.header().pictures)?;
        pictures.iter().find(|it| it.tag == tag)
    }

    pub(super) fn start_of<T: Plain>(&self, table: SpmShmTable) -> *const T {
        start_of(self.bytes(), table).expect("it has been checked")
    }
}

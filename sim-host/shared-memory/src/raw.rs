//! Structs as bytes in shared memory, and back.

// The layouts of `spm.h` have padding, so no safe cast gives their bytes.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::slice;

use iceoryx2::active_request::ActiveRequest;
use iceoryx2::pending_response::PendingResponse;
use iceoryx2::port::client::Client;
use iceoryx2::port::publisher::Publisher;
use spm_c::{SpmDispatch, SpmSight};

use crate::layout::{SpmShmEntity, SpmShmFrame, SpmShmPicture, SpmShmReply, SpmShmTable};
use crate::services::Ipc;

/// A frame is a slice of these, which aligns it, and every table in it starts at one. Aligning a slice
/// of bytes would make `iceoryx2` reserve that much for each byte.
pub type Word = u64;

pub type Bytes = [MaybeUninit<u8>];
pub type Frames = Publisher<Ipc, [Word], ()>;
pub type Asker = Client<Ipc, [u8], (), [u8], ()>;
pub type Asked = ActiveRequest<Ipc, [u8], (), [u8], ()>;
pub type Pending = PendingResponse<Ipc, [u8], (), [u8], ()>;

/// A `repr(C)` type with no pointer or cell in it.
pub trait Plain: Sized {}
impl Plain for u8 {}
impl Plain for SpmDispatch {}
impl Plain for SpmSight {}
impl Plain for SpmShmEntity {}
impl Plain for SpmShmFrame {}
impl Plain for SpmShmPicture {}
impl Plain for SpmShmReply {}

/// One that Rust may read from a frame. A dispatch or a part is not, since a later node may send a
/// kind that the enums here lack.
pub trait Closed: Plain {}
impl Closed for SpmShmEntity {}
impl Closed for SpmShmFrame {}
impl Closed for SpmShmPicture {}

pub fn bytes_of<T: Plain>(rows: &[T]) -> &Bytes {
    // SAFETY: any memory is valid as `MaybeUninit` bytes, and nothing can change it meanwhile.
    unsafe { slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) }
}

/// Where a table's rows start, unless they are misaligned or reach past the frame.
pub fn start_of<T: Plain>(frame: &[u8], table: SpmShmTable) -> Option<*const T> {
    let length = size_of::<T>().checked_mul(table.count as usize)?;
    let bytes = frame.get(table.at as usize..)?.get(..length)?;
    Some(bytes.as_ptr().cast::<T>()).filter(|it| it.is_aligned())
}

/// The rows of a table of a frame that a node has sent.
pub fn rows_of<T: Closed>(frame: &[u8], table: SpmShmTable) -> Option<&[T]> {
    let start = start_of(frame, table)?;
    // SAFETY: they lie in the frame, which nobody writes while it is borrowed. A node of this
    // version wrote them as `T`, and only this user's programs can send a frame.
    Some(unsafe { slice::from_raw_parts(start, table.count as usize) })
}

/// The room that a piece takes in a frame.
pub fn room_for(piece_bytes: usize) -> usize {
    piece_bytes.next_multiple_of(size_of::<Word>())
}

/// Sends the pieces as one frame.
pub fn send_frame(frames: &Frames, pieces: &[&Bytes]) -> Option<()> {
    let length: usize = pieces.iter().map(|it| room_for(it.len())).sum();
    let mut frame = frames.loan_slice_uninit(length / size_of::<Word>()).ok()?;
    let start = frame.payload_mut().as_mut_ptr().cast();
    // SAFETY: the words have that many bytes, and are as free to be uninitialised.
    let mut rest: &mut Bytes = unsafe { slice::from_raw_parts_mut(start, length) };
    for piece in pieces {
        let (room, after) = rest.split_at_mut(room_for(piece.len()));
        room[..piece.len()].copy_from_slice(piece);
        rest = after;
    }
    // SAFETY: all but padding is written, and this process does not read it again.
    unsafe { frame.assume_init() }.send().ok().map(drop)
}

pub fn send_request(asker: &Asker, request: &Bytes) -> Option<Pending> {
    let mut loan = asker.loan_slice_uninit(request.len()).ok()?;
    loan.payload_mut().copy_from_slice(request);
    // SAFETY: as for a frame.
    unsafe { loan.assume_init() }.send().ok()
}

pub fn send_reply(asked: &Asked, reply: &SpmShmReply) -> Option<()> {
    let reply = bytes_of(slice::from_ref(reply));
    let mut loan = asked.loan_slice_uninit(reply.len()).ok()?;
    loan.payload_mut().copy_from_slice(reply);
    // SAFETY: as for a frame.
    unsafe { loan.assume_init() }.send().ok()
}

//! The functions of `spm_shm.h`. Their contract opens that header, and stands in `cbindgen.toml`.

// C's pointers are the point of this module.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{c_char, CStr, CString};
use std::mem::MaybeUninit;
use std::time::{Duration, Instant};
use std::{ptr, slice};

use spm_c::pointer::{self, output, shared, unique};
use spm_c::{SpmDispatch, SpmResult, SpmSight, SPM_NO_ID};

use super::progress::Progress;
use super::{other, Frame, Reader, ReaderError};
use crate::layout::*;

/// What a call came to. After any but the first, `spm_shm_error` says more.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum SpmShmResult {
    Ok = 0,
    /// The node has sent nothing in time. A request that it had not begun by then is dropped.
    TimedOut = 1,
    /// No node has the name now. An open reader reads the next that takes it.
    NoNode = -1,
    /// The node has 16 readers already.
    TooMany = -2,
    /// The node has answered that the request has no effect.
    Refused = -3,
    /// A pointer is null or misaligned, or the name cannot be a node's.
    BadArgument = -4,
    /// iceoryx2 has failed.
    Failed = -5,
}

/// A reader of one node.
pub struct SpmShm {
    /// The frame that the last view is of, or the first before it is viewed.
    frame: Frame,
    is_viewed: bool,
    progress: Progress,
    tag: u64,
    reader: Reader,
}

/// One frame as this reader has it. The pointers hold until `spm_shm_next` gives another view.
#[repr(C)]
pub struct SpmShmView {
    pub frame: *const SpmShmFrame,
    /// `frame->entities.count` of them, by id.
    pub entities: *const SpmShmEntity,
    /// Those that this reader has not had yet, even if they came with frames that it missed.
    pub dispatches: *const SpmDispatch,
    /// Its sight picture, if it looks.
    pub parts: *const SpmSight,
    pub dispatch_count: u32,
    pub part_count: u32,
    /// How many frames were dropped before this one, since 16 were waiting.
    pub frames_missed: u64,
    /// How many dispatches before `dispatches` it will never have.
    pub dispatches_lost: u64,
    /// How many parts of its picture the frame had no room for.
    pub parts_left_out: u32,
    /// Whether the node has been started again. Find names, take systems and look anew.
    pub is_new_node: bool,
    pub reserved: [u32; 8],
}

struct Failure(SpmShmResult, String);

impl From<ReaderError> for Failure {
    fn from(error: ReaderError) -> Self {
        let result = match error {
            ReaderError::NoNode => SpmShmResult::NoNode,
            ReaderError::TimedOut => SpmShmResult::TimedOut,
            ReaderError::TooMany => SpmShmResult::TooMany,
            ReaderError::Other(_) => SpmShmResult::Failed,
        };
        Self(result, error.to_string())
    }
}

/// The checks of `pointer` give these.
impl From<SpmResult> for Failure {
    fn from(_: SpmResult) -> Self {
        let reason = "a pointer is null or misaligned, or its text is not UTF-8";
        Self(SpmShmResult::BadArgument, reason.into())
    }
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

fn run(body: impl FnOnce() -> Result<(), Failure>) -> SpmShmResult {
    let Err(Failure(result, reason)) = body() else {
        return SpmShmResult::Ok;
    };
    LAST_ERROR.set(CString::new(reason).unwrap_or_default());
    result
}

/// A sentence about this thread's last call that failed. It holds until the next that does.
#[no_mangle]
pub extern "C" fn spm_shm_error() -> *const c_char {
    LAST_ERROR.with_borrow(|it| it.as_ptr())
}

/// Waits up to `timeout_ms` for the first frame of the node that has `--shared-memory name`.
#[no_mangle]
pub unsafe extern "C" fn spm_shm_open(
    name: *const c_char,
    timeout_ms: u32,
    reader: *mut *mut SpmShm,
) -> SpmShmResult {
    run(|| {
        let (name, answer) = (pointer::name(name)?.parse(), output(reader)?);
        let name = name.map_err(|reason| Failure(SpmShmResult::BadArgument, reason))?;
        let (began, patience) = (Instant::now(), Duration::from_millis(timeout_ms.into()));
        let mut reader = Reader::open(&name, patience)?;
        let frame = reader.next(patience.saturating_sub(began.elapsed()))?;
        answer.write(Box::into_raw(Box::new(SpmShm {
            progress: Progress::joining(frame.header()),
            frame,
            is_viewed: false,
            tag: u64::from_le_bytes(spm_base::key::random().map_err(other)?),
            reader,
        })));
        Ok(())
    })
}

/// Gives the oldest frame that waits, or waits up to `timeout_ms` for one. To skip to the newest,
/// call it with 0 until it gives no more.
#[no_mangle]
pub unsafe extern "C" fn spm_shm_next(
    reader: *mut SpmShm,
    timeout_ms: u32,
    view: *mut SpmShmView,
) -> SpmShmResult {
    run(|| {
        let (shm, answer) = (unique(reader)?, output(view)?);
        if shm.is_viewed {
            shm.frame = shm.reader.next(Duration::from_millis(timeout_ms.into()))?;
        }
        shm.is_viewed = true;
        let (frame, header) = (&shm.frame, shm.frame.header());
        let (news, picture) = (shm.progress.advance(header), frame.picture(shm.tag));
        answer.write(SpmShmView {
            frame: header,
            entities: frame.start_of(header.entities),
            dispatches: frame.start_of(news.dispatches),
            parts: picture.map_or(ptr::null(), |it| frame.start_of(it.parts)),
            dispatch_count: news.dispatches.count,
            part_count: picture.map_or(0, |it| it.parts.count),
            frames_missed: news.frames_missed,
            dispatches_lost: news.dispatches_lost,
            parts_left_out: picture.map_or(0, |it| it.parts_left_out),
            is_new_node: news.is_new_node,
            reserved: [0; 8],
        });
        Ok(())
    })
}

/// The id of the entity that has this name in the last frame, or `SPM_NO_ID`.
#[no_mangle]
pub unsafe extern "C" fn spm_shm_find(reader: *const SpmShm, name: *const c_char) -> u16 {
    let Ok(shm) = shared(reader) else {
        return SPM_NO_ID;
    };
    let name = (!name.is_null()).then(|| CStr::from_ptr(name));
    let found = name.and_then(|it| shm.frame.entity_named(it));
    found.map_or(SPM_NO_ID, |id| id as u16)
}

/// Sends a request, and waits up to `timeout_ms` for the node's answer. Unless `reply` is null, it
/// is written with `SPM_SHM_RESULT_OK` and with `SPM_SHM_RESULT_REFUSED`.
#[no_mangle]
pub unsafe extern "C" fn spm_shm_ask(
    reader: *mut SpmShm,
    request: *const SpmShmRequest,
    timeout_ms: u32,
    reply: *mut SpmShmReply,
) -> SpmShmResult {
    run(|| {
        let shm = unique(reader)?;
        let answer = (!reply.is_null()).then(|| output(reply)).transpose()?;
        // It stays bytes, since only the node checks that they make a request.
        let mut copy = ptr::read(shared(request.cast::<MaybeUninit<SpmShmRequest>>())?);
        (&raw mut (*copy.as_mut_ptr()).version).write(SPM_SHM_VERSION);
        (&raw mut (*copy.as_mut_ptr()).tag).write(shm.tag);
        let bytes = slice::from_raw_parts(copy.as_ptr().cast(), size_of_val(&copy));
        let reply = (shm.reader).ask(bytes, Duration::from_millis(timeout_ms.into()))?;
        let is_done = reply.result == SpmResult::Ok as i32;
        let reason = text_of(&reply.reason).unwrap_or_default();
        if let Some(answer) = answer {
            answer.write(reply);
        }
        (is_done.then_some(())).ok_or(Failure(SpmShmResult::Refused, reason))
    })
}

/// Ends the reader, which hands back its systems. It may be null.
#[no_mangle]
pub unsafe extern "C" fn spm_shm_close(reader: *mut SpmShm) {
    if !reader.is_null() {
        drop(Box::from_raw(reader));
    }
}

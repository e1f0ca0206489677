//! Making a node, and its time, frames, samples and work.

use core::ffi::c_void;

use spm_engine::{Angle, Config, Instant, Key, Node, Sample, StationId};

use crate::image::{SpmImage, SPM_NO_ID};
use crate::place::SpmPoint;
use crate::pointer::{array, carve, output, put, room_for, shared, unique, unused};
use crate::result::{run, SpmResult};

/// One computer's part in an exercise.
pub struct SpmNode(pub Node<'static>);

/// No frame is longer than this.
pub const SPM_MAX_FRAME_BYTES: usize = 255;

/// Who a node is.
#[repr(C)]
pub struct SpmConfig {
    /// The exercise key: the bytes whose hexadecimal `spm keygen` writes.
    pub key: [u8; 16],
    /// Any number that differs each time the node starts: a random one, or a count of boots.
    pub nonce: u32,
    /// Its station, or `SPM_NO_ID` for a silent listener.
    pub station: u16,
    pub reserved: [u32; 4],
}

/// What the vehicle's sensors say.
#[repr(C)]
pub struct SpmSample {
    pub position: SpmPoint,
    pub heading_mdeg: i32,
    /// From the hull.
    pub turret_mdeg: i32,
    pub has_heading: bool,
    pub has_turret: bool,
    pub reserved: [u32; 4],
}

/// A frame to send.
#[repr(C)]
pub struct SpmFrame {
    pub length: usize,
    pub bytes: [u8; SPM_MAX_FRAME_BYTES],
}

/// The memory that `spm_node_new` needs for this image.
#[no_mangle]
pub unsafe extern "C" fn spm_node_memory_needed(
    image: *const SpmImage,
    memory_bytes: *mut usize,
) -> SpmResult {
    run(|| {
        put(
            memory_bytes,
            Node::memory_needed(&shared(image)?.0) + room_for::<SpmNode>(),
        )
    })
}

/// Makes a node that is in no run. `image` and `memory` are in use for as long as it is.
#[no_mangle]
pub unsafe extern "C" fn spm_node_new(
    image: *const SpmImage,
    config: *const SpmConfig,
    memory: *mut c_void,
    memory_bytes: usize,
    node: *mut *mut SpmNode,
) -> SpmResult {
    run(|| {
        let (image, config, node) = (&shared(image)?.0, shared(config)?, output(node)?);
        unused(&config.reserved)?;
        let station = match config.station {
            SPM_NO_ID => None,
            id if id < u16::from(image.station_count()) => Some(StationId(id as u8)),
            _ => return Err(SpmResult::NotFound),
        };
        let config = Config::new(station, Key::new(config.key), config.nonce);
        let (handle, rest) = carve(memory, memory_bytes, Node::memory_needed(image))?;
        node.write(handle.write(SpmNode(Node::new(image, config, rest)?)));
        Ok(())
    })
}

/// Says that at `at_us` it was `gps_us` microseconds since the GPS epoch. Call it at least every
/// few seconds while the receiver has the time; otherwise the node takes it from its peers.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_time(
    node: *mut SpmNode,
    at_us: u64,
    gps_us: u64,
) -> SpmResult {
    run(|| unique(node).map(|node| node.0.handle_time(Instant(at_us), gps_us)))
}

/// Takes a frame whose last byte came at `now_us`. Noise and other exercises' frames do no harm.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_frame(
    node: *mut SpmNode,
    now_us: u64,
    frame: *const u8,
    frame_bytes: usize,
) -> SpmResult {
    run(|| {
        unique(node)?
            .0
            .handle_frame(Instant(now_us), array(frame, frame_bytes)?);
        Ok(())
    })
}

/// Takes what the vehicle's sensors read at `at_us`. Any rate from one a second up will do.
#[no_mangle]
pub unsafe extern "C" fn spm_node_handle_sample(
    node: *mut SpmNode,
    at_us: u64,
    sample: *const SpmSample,
) -> SpmResult {
    run(|| {
        let given = shared(sample)?;
        unused(&given.reserved)?;
        let mut sample = Sample::at(given.position.into());
        sample.heading = given
            .has_heading
            .then(|| Angle::from_millidegrees(given.heading_mdeg));
        sample.turret = given
            .has_turret
            .then(|| Angle::from_millidegrees(given.turret_mdeg));
        unique(node)?.0.handle_sample(Instant(at_us), sample);
        Ok(())
    })
}

/// A frame to send at once, or `SPM_RESULT_NOTHING`.
#[no_mangle]
pub unsafe extern "C" fn spm_node_poll_transmit(
    node: *mut SpmNode,
    now_us: u64,
    frame: *mut SpmFrame,
) -> SpmResult {
    run(|| {
        let (node, frame) = (&mut unique(node)?.0, output(frame)?);
        let mut buffer = [0; SPM_MAX_FRAME_BYTES];
        let sent = node
            .poll_transmit(Instant(now_us), &mut buffer)
            .ok_or(SpmResult::Nothing)?;
        let frame = frame.write(SpmFrame {
            length: sent.len(),
            bytes: [0; SPM_MAX_FRAME_BYTES],
        });
        frame.bytes[..sent.len()].copy_from_slice(sent);
        Ok(())
    })
}

/// Does at most about one tick of one world, or gives `SPM_RESULT_NOTHING` if no work is due.
#[no_mangle]
pub unsafe extern "C" fn spm_node_work(node: *mut SpmNode, now_us: u64) -> SpmResult {
    run(|| {
        unique(node)?
            .0
            .work(Instant(now_us))
            .map(drop)
            .ok_or(SpmResult::Nothing)
    })
}

/// When the node next needs calling, if nothing arrives before then. It is now while work remains.
#[no_mangle]
pub unsafe extern "C" fn spm_node_poll_deadline(
    node: *const SpmNode,
    now_us: u64,
    deadline_us: *mut u64,
) -> SpmResult {
    run(|| {
        put(
            deadline_us,
            shared(node)?.0.poll_deadline(Instant(now_us)).0,
        )
    })
}

/// The next slot or tick. An owner that has no time left for work until then waits for this.
#[no_mangle]
pub unsafe extern "C" fn spm_node_next_timer(
    node: *const SpmNode,
    now_us: u64,
    timer_us: *mut u64,
) -> SpmResult {
    run(|| put(timer_us, shared(node)?.0.next_timer(Instant(now_us)).0))
}

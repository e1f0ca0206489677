//! Attaching equipment to a node.

use core::ffi::c_void;

use spm_engine::asset::{Asset, Declaration, EventKinds, Response, Responses};
use spm_engine::{Angle, EntityId, Instant, Meters};

use crate::image::SpmImage;
use crate::node::SpmNode;
use crate::pointer::{carve, output, put, room_for, shared, unique, unused};
use crate::request::SpmRequest;
use crate::result::{run, Outcome, SpmResult};
use crate::stimulus::SpmStimulus;

/// Equipment that watches a node, or decides for systems through it.
pub struct SpmAsset {
    asset: Asset<'static>,
    /// Kept here so that an asset cannot be used with another node.
    node: *mut SpmNode,
}

pub const SPM_RESPONSE_POSE: u32 = 1;
pub const SPM_RESPONSE_WAYPOINT: u32 = 2;
pub const SPM_RESPONSE_LAY: u32 = 4;
/// Also for `SPM_REQUEST_FIRE_AT` and `SPM_REQUEST_DETONATE`.
pub const SPM_RESPONSE_FIRE: u32 = 8;
pub const SPM_RESPONSE_REPORT: u32 = 16;
pub const SPM_RESPONSE_SMOKE: u32 = 32;
pub const SPM_RESPONSE_SWITCH: u32 = 64;
pub const SPM_RESPONSE_CREATE: u32 = 256;
pub const SPM_RESPONSE_SIGNATURE: u32 = 512;
pub const SPM_RESPONSE_SIGNAL: u32 = 1024;
pub const SPM_RESPONSE_CALL_FOR_FIRE: u32 = 2048;

fn responses(bits: u32) -> Responses {
    let known = [
        (SPM_RESPONSE_POSE, Response::Pose),
        (SPM_RESPONSE_WAYPOINT, Response::Waypoint),
        (SPM_RESPONSE_LAY, Response::Lay),
        (SPM_RESPONSE_FIRE, Response::Fire),
        (SPM_RESPONSE_REPORT, Response::Report),
        (SPM_RESPONSE_SMOKE, Response::Smoke),
        (SPM_RESPONSE_SWITCH, Response::Switch),
        (SPM_RESPONSE_CREATE, Response::Create),
        (SPM_RESPONSE_SIGNATURE, Response::Signature),
        (SPM_RESPONSE_SIGNAL, Response::Signal),
        (SPM_RESPONSE_CALL_FOR_FIRE, Response::CallForFire),
    ];
    let given = known.into_iter().filter(|(bit, _)| bits & bit != 0);
    given.fold(Responses::NONE, |set, (_, response)| set.with(response))
}

/// An asset's terms. All zero gives every event and response, and no poses.
#[repr(C)]
pub struct SpmDeclaration {
    /// Bit n is set to be told only of those `SpmEventKind`s n, or 0 for all. 1 gives none.
    pub events: u64,
    /// The sum of the `SPM_RESPONSE_`s that it may give, or 0 for all.
    pub responses: u32,
    /// How far a computer-generated platform may be from its pose before a record is sent. 0 is 1 m.
    pub threshold_mm: i32,
    /// The same for its heading and its turret's lay. 0 is 3 degrees.
    pub threshold_mdeg: i32,
    /// The ticks between one entity's poses, or 0 for none.
    pub period_ticks: u16,
    /// With `has_sensor`, only what this entity's `sensor` sees has poses, and no event has a place.
    pub sensor_entity: u16,
    pub sensor: u8,
    pub has_sensor: bool,
    /// A jump in an entity's position fades over about this long.
    pub smoothing_ticks: u8,
    pub reserved: [u32; 4],
}

impl SpmDeclaration {
    fn read(&self) -> Outcome<Declaration> {
        unused(&self.reserved)?;
        if self.threshold_mm < 0 || !(0..=180_000).contains(&self.threshold_mdeg) {
            return Err(SpmResult::BadArgument);
        }
        let mut terms = Declaration::default();
        terms.period_ticks = self.period_ticks;
        terms.smoothing_ticks = self.smoothing_ticks;
        terms.sensor = self
            .has_sensor
            .then_some((EntityId(self.sensor_entity), self.sensor));
        if self.events != 0 {
            // C's kinds count from one.
            terms.events = EventKinds(self.events >> 1);
        }
        if self.responses != 0 {
            terms.responses = responses(self.responses);
        }
        if self.threshold_mm != 0 {
            terms.threshold = Meters::from_milli(self.threshold_mm);
        }
        if self.threshold_mdeg != 0 {
            terms.threshold_angle = Angle::from_millidegrees(self.threshold_mdeg);
        }
        Ok(terms)
    }
}

/// The memory that `spm_asset_attach` needs for this image.
#[no_mangle]
pub unsafe extern "C" fn spm_asset_memory_needed(
    image: *const SpmImage,
    memory_bytes: *mut usize,
) -> SpmResult {
    run(|| {
        put(
            memory_bytes,
            Asset::memory_needed(&shared(image)?.0) + room_for::<SpmAsset>(),
        )
    })
}

/// Attaches an asset, which is told what happens from now on. Its calls use `node` and `memory`.
#[no_mangle]
pub unsafe extern "C" fn spm_asset_attach(
    node: *mut SpmNode,
    declaration: *const SpmDeclaration,
    memory: *mut c_void,
    memory_bytes: usize,
    asset: *mut *mut SpmAsset,
) -> SpmResult {
    run(|| {
        let (engine, terms, answer) = (
            &mut unique(node)?.0,
            shared(declaration)?.read()?,
            output(asset)?,
        );
        let (handle, rest) = carve(
            memory,
            memory_bytes,
            Asset::memory_needed(engine.settled().image()),
        )?;
        let asset = Asset::attach(engine, terms, rest)?;
        answer.write(handle.write(SpmAsset { asset, node }));
        Ok(())
    })
}

/// Takes what the asset asked at `now_us`. A shot that the world does not allow comes back void.
#[no_mangle]
pub unsafe extern "C" fn spm_asset_handle(
    asset: *mut SpmAsset,
    now_us: u64,
    request: *const SpmRequest,
) -> SpmResult {
    run(|| {
        let (SpmAsset { asset, node }, request) = (unique(asset)?, shared(request)?.read()?);
        Ok(asset.handle(&mut unique(*node)?.0, Instant(now_us), request)?)
    })
}

/// The next thing to tell the asset, or `SPM_RESULT_NOTHING`.
#[no_mangle]
pub unsafe extern "C" fn spm_asset_poll(
    asset: *mut SpmAsset,
    now_us: u64,
    stimulus: *mut SpmStimulus,
) -> SpmResult {
    run(|| {
        let (SpmAsset { asset, node }, stimulus) = (unique(asset)?, output(stimulus)?);
        let next = asset.poll(&mut unique(*node)?.0, Instant(now_us));
        stimulus.write(next.ok_or(SpmResult::Nothing)?.into());
        Ok(())
    })
}

/// Hands back every system that the asset has taken. Call it before you reuse its memory.
#[no_mangle]
pub unsafe extern "C" fn spm_asset_detach(asset: *mut SpmAsset) -> SpmResult {
    run(|| {
        let SpmAsset { asset, node } = unique(asset)?;
        asset.detach(&mut unique(*node)?.0);
        Ok(())
    })
}

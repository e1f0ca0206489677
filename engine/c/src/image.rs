//! Opening an image, and its names.

use core::ffi::{c_char, c_void};

use spm_engine::{EntityId, Image, ImageError};

use crate::place::SpmPoint;
use crate::pointer::{self, array, carve, output, put, room_for, shared};
use crate::result::{run, SpmResult};

/// A compiled scenario, read in place.
pub struct SpmImage(pub Image<'static>);

/// Stands for no station or entity.
pub const SPM_NO_ID: u16 = 0xffff;

/// A live vehicle or an instructor's station. A live vehicle's entity has the same id and name.
pub const SPM_NAME_STATION: u32 = 1;
pub const SPM_NAME_ENTITY: u32 = 2;
pub const SPM_NAME_UNIT: u32 = 3;
pub const SPM_NAME_TASK: u32 = 4;
/// A platform type.
pub const SPM_NAME_PLATFORM: u32 = 5;

/// What an image says of an entity.
#[repr(C)]
pub struct SpmEntitySpec {
    /// UTF-8 with no NUL after it: print it with "%.*s".
    pub name: *const c_char,
    pub name_bytes: usize,
    /// The name of its platform type, likewise.
    pub platform_name: *const c_char,
    pub platform_name_bytes: usize,
    pub start: SpmPoint,
    pub start_heading_mdeg: i32,
    /// The id of its platform type.
    pub platform: u16,
    /// Whether it is of an outside pool, and so absent until `SPM_REQUEST_CREATE`.
    pub is_outside: bool,
    pub reserved: [u32; 4],
}

/// Conditions and actions that a scenario expects a Rust program to add.
#[repr(C)]
pub struct SpmExtension {
    /// UTF-8, with a NUL after it.
    pub name: [c_char; 30],
    pub version: u16,
    pub reserved: [u32; 2],
}

/// The memory that `spm_image_open` needs for the bytes of a `.spmx` file.
#[no_mangle]
pub unsafe extern "C" fn spm_image_memory_needed(
    file: *const u8,
    file_bytes: usize,
    memory_bytes: *mut usize,
) -> SpmResult {
    run(|| {
        let tables_bytes = Image::memory_needed(array(file, file_bytes)?)?;
        put(
            memory_bytes,
            tables_bytes.saturating_add(room_for::<SpmImage>()),
        )
    })
}

/// Checks a file, which may be in flash. It and `memory` are in use for as long as the image is.
#[no_mangle]
pub unsafe extern "C" fn spm_image_open(
    file: *const u8,
    file_bytes: usize,
    memory: *mut c_void,
    memory_bytes: usize,
    image: *mut *const SpmImage,
) -> SpmResult {
    run(|| {
        let (file, image) = (array(file, file_bytes)?, output(image)?);
        let (handle, rest) = carve(memory, memory_bytes, Image::memory_needed(file)?)?;
        image.write(handle.write(SpmImage(Image::open(file, rest)?)));
        Ok(())
    })
}

/// Names the extension for which `spm_image_open` gives `SPM_RESULT_NEEDS_EXTENSION`. It gives
/// `SPM_RESULT_NOTHING` if the file needs none.
#[no_mangle]
pub unsafe extern "C" fn spm_image_extension(
    file: *const u8,
    file_bytes: usize,
    extension: *mut SpmExtension,
) -> SpmResult {
    run(|| {
        let (file, extension) = (array(file, file_bytes)?, output(extension)?);
        // Extensions are looked for before any memory is needed.
        let needed = match Image::open(file, &mut []) {
            Err(ImageError::Extension(needed)) => needed,
            Ok(_) | Err(ImageError::OutOfMemory(_)) => return Err(SpmResult::Nothing),
            Err(error) => return Err(error.into()),
        };
        let mut name = [0; 30];
        for (slot, byte) in name.iter_mut().zip(needed.name().bytes()) {
            *slot = byte as c_char;
        }
        extension.write(SpmExtension {
            name,
            version: needed.version(),
            reserved: [0; 2],
        });
        Ok(())
    })
}

/// The id that has this name. `kind` is an `SPM_NAME_`.
#[no_mangle]
pub unsafe extern "C" fn spm_image_find(
    image: *const SpmImage,
    kind: u32,
    name: *const c_char,
    id: *mut u16,
) -> SpmResult {
    run(|| {
        let (image, name) = (&shared(image)?.0, pointer::name(name)?);
        let found = match kind {
            SPM_NAME_STATION => image.station_named(name).map(|station| station.0.into()),
            SPM_NAME_ENTITY => image.entity_named(name).map(|entity| entity.0),
            SPM_NAME_UNIT => image.unit_named(name).map(|unit| unit.0),
            SPM_NAME_TASK => image.task_named(name).map(|task| task.0),
            SPM_NAME_PLATFORM => image.platform_named(name),
            _ => return Err(SpmResult::BadArgument),
        };
        put(id, found.ok_or(SpmResult::NotFound)?)
    })
}

/// Describes an entity. Ids count from zero, until this gives `SPM_RESULT_NOT_FOUND`.
#[no_mangle]
pub unsafe extern "C" fn spm_image_entity(
    image: *const SpmImage,
    entity: u16,
    spec: *mut SpmEntitySpec,
) -> SpmResult {
    run(|| {
        let (image, id) = (&shared(image)?.0, EntityId(entity));
        let ((platform, platform_name), (start, heading)) = image
            .platform_type(id)
            .zip(image.start_pose(id))
            .ok_or(SpmResult::NotFound)?;
        let name = image.entity_name(id);
        let described = SpmEntitySpec {
            name: name.as_ptr().cast(),
            name_bytes: name.len(),
            platform_name: platform_name.as_ptr().cast(),
            platform_name_bytes: platform_name.len(),
            start: start.into(),
            start_heading_mdeg: heading.to_millidegrees(),
            platform,
            is_outside: image.is_outside(id),
            reserved: [0; 4],
        };
        put(spec, described)
    })
}

//! `libspm.a`: the functions of `spm.h`, with what a library without `std` must do on a panic.

#![no_std]

#[panic_handler]
#[allow(unsafe_code, reason = "it calls the C program")]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let (file, line) = (info.location()).map_or((c"", 0), |at| (at.file_as_c_str(), at.line()));
    loop {
        // SAFETY: `file` is a static C string.
        unsafe { spm_c::spm_panic(file.as_ptr(), line) }
    }
}

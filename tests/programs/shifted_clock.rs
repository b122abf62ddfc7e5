//! A library to preload, which puts the time of day off by `CLOCK_SHIFT` seconds.

use std::ffi::{c_char, c_int, c_long, c_void};

const REAL_TIME: c_int = 0;
const NEXT_LIBRARY: *mut c_void = -1isize as _;

type GetTime = unsafe extern "C" fn(c_int, *mut [c_long; 2]) -> c_int;

unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<GetTime>;
}

/// # Safety
///
/// As for the C library's function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clock_gettime(clock: c_int, time: *mut [c_long; 2]) -> c_int {
    // SAFETY: That is the C library's function, and the caller gives it a `timespec`.
    unsafe {
        let status = dlsym(NEXT_LIBRARY, c"clock_gettime".as_ptr()).unwrap()(clock, time);
        if clock == REAL_TIME {
            (*time)[0] += std::env::var("CLOCK_SHIFT").unwrap().parse::<c_long>().unwrap();
        }
        status
    }
}

//! Process-wide settings that speed and memory depend on.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay`, which the bindings do not name.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;

/// For a run that holds little at a time, in which huge pages would be half empty.
pub fn keep_memory_small() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// # Safety
/// No other thread may be running.
pub unsafe fn configure() {
    // SAFETY: the caller has the process to itself.
    unsafe {
        // Each step frees and takes the same large buffers. Given back, they would be faulted in again.
        libmimalloc_sys::mi_option_set(PURGE_DELAY, -1);
        // The shards already fill the cores, and candle's own workers spin while they wait.
        std::env::set_var("CANDLE_NUM_THREADS", "1");
    }
}

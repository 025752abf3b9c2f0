//! Ctrl-C during training asks for a checkpoint first. At any other time, or a second time, it ends the process.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering},
};

/// What a shell reports for a process that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static WOULD_SAVE: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted {
    pub step: usize,
}

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "saved at step {}; the same command goes on from there", self.step)
    }
}

impl std::error::Error for Interrupted {}

/// Holds back the first Ctrl-C for as long as it lives.
pub struct InterruptGuard(());

impl InterruptGuard {
    pub fn start() -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let on_signal = || {
                if !WOULD_SAVE.swap(false, Ordering::SeqCst) {
                    std::process::exit(EXIT_STATUS.into());
                }
            };
            if let Err(error) = ctrlc::set_handler(on_signal) {
                eprintln!("warning: Ctrl-C will not save: {error}");
            }
        });
        WOULD_SAVE.store(true, Ordering::SeqCst);
        Self(())
    }

    pub fn was_interrupted(&self) -> bool {
        !WOULD_SAVE.load(Ordering::SeqCst)
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        WOULD_SAVE.store(false, Ordering::SeqCst);
    }
}

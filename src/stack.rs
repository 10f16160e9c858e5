//! Room for the deepest shader that the limits allow.

use std::{panic, thread};

/// What Linux gives a main thread.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work`, from a program's main thread, with enough stack for any compile.
///
/// A compile can take 2 MiB. Rust's threads have that, but a main thread on Windows has half, so there `work` gets a
/// thread of its own. A [`Builder`](crate::Builder) does this by itself.
pub fn with_enough_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !cfg!(windows) {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("the system can start a thread").join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

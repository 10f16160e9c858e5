//! Room for the compiler's recursion. A Python thread can have as little as 32 KiB of stack.

use std::sync::mpsc;
use std::{io, panic, thread};

/// The 2 MiB that the deepest shader needs, and room for an include callback.
const ROOM: usize = 3 * 1024 * 1024;

/// Runs `work` on this thread if its stack has room, and otherwise on a new one, which costs as much as a small compile.
///
/// `work` gets a function that stands for `serve`. That always runs on this thread, since Python code can depend on
/// its thread's state.
pub fn with_room<Request: Send, Reply: Send, T: Send>(
    serve: &dyn Fn(Request) -> Reply,
    work: impl FnOnce(&dyn Fn(Request) -> Reply) -> T + Send,
) -> io::Result<T> {
    if stacker::remaining_stack().is_some_and(|remaining| remaining >= ROOM) {
        return Ok(work(serve));
    }
    thread::scope(|scope| {
        let (request_sender, requests) = mpsc::channel();
        let (reply_sender, replies) = mpsc::channel();
        let ask = move |request| {
            request_sender.send(request).expect("the caller serves until the work ends");
            replies.recv().expect("each request has a reply")
        };
        let worker = thread::Builder::new().stack_size(ROOM).spawn_scoped(scope, move || work(&ask))?;
        for request in requests {
            reply_sender.send(serve(request)).expect("the worker waits for its reply");
        }
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

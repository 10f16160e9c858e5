//! Running independent compiles on every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Applies `work` to each item and returns the results in the items' order. `threads` defaults to one for each core.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    // Asking for the number of cores reads several files, which takes longer than compiling a small shader.
    if items.len() <= 1 {
        return items.iter().map(work).collect();
    }
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return results };
            results.push((index, work(item)));
        }
    };
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(items.len())).map(|_| scope.spawn(worker)).collect();
        let mut results = worker();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

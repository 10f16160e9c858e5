//! Decides which changes to try, by halving.
//!
//! All the changes of one kind are tried at once. A range that fails is split in two, down to single changes, so keeping
//! `k` instructions of `n` takes about `k log n` tests. The kinds take turns until none gains anything.

use std::collections::hash_map::{DefaultHasher, HashMap};
use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Range};
use std::thread;

use crate::candidate::Candidate;
use crate::steps::{Change, STEPS};
use crate::{Options, Reduction, Verdict};

type Test<'a> = &'a (dyn Fn(&[u32]) -> Verdict + Sync);

pub(crate) struct Search<'a> {
    current: Candidate,
    reduction: &'a mut Reduction,
    options: &'a Options,
    test: Test<'a>,
    progress: &'a mut dyn FnMut(&Reduction),
    /// Whether each module that was tested is interesting, by its hash. Different changes often give the same module.
    verdicts: HashMap<u64, bool>,
    /// The changes that the test has refused on their own, and that are not offered again.
    refused: Vec<Change>,
}

impl<'a> Search<'a> {
    pub fn new(
        current: Candidate,
        reduction: &'a mut Reduction,
        options: &'a Options,
        test: Test<'a>,
        progress: &'a mut dyn FnMut(&Reduction),
    ) -> Self {
        Search { current, reduction, options, test, progress, verdicts: HashMap::new(), refused: Vec::new() }
    }

    /// Returns whether the search ran to its end.
    pub fn run(mut self) -> bool {
        self.keep_if_smallest();
        let mut fruitless = 0;
        for step in STEPS.iter().cycle() {
            let (before, mut changes) = (self.current.cost, (step.find)(&self.current));
            changes.retain(|change| !self.refused.contains(change));
            self.reduction.step = step.name;
            if self.try_all(&changes).is_break() {
                return false;
            }
            fruitless = if self.current.cost < before { 0 } else { fruitless + 1 };
            if fruitless == STEPS.len() {
                break;
            }
        }
        true
    }

    fn try_all(&mut self, changes: &[Change]) -> ControlFlow<()> {
        let mut pending = Vec::new();
        if !changes.is_empty() {
            pending.push(0..changes.len());
        }
        while let Some(range) = pending.pop() {
            let Some(candidate) = self.current.with(&changes[range.clone()]) else {
                push_halves(&mut pending, range);
                continue;
            };
            if !self.verdicts.contains_key(&hash(&candidate.words)) {
                let others = self.guess_next(changes, &pending, range.clone());
                self.run_tests(&[&candidate].into_iter().chain(&others).collect::<Vec<_>>())?;
            }
            if self.verdicts.get(&hash(&candidate.words)) == Some(&true) {
                self.current = candidate;
                self.keep_if_smallest();
            } else if let &[change] = &changes[range.clone()] {
                if !change.deserves_retry() {
                    self.refused.push(change);
                }
            } else {
                push_halves(&mut pending, range);
            }
            (self.progress)(self.reduction);
        }
        ControlFlow::Continue(())
    }

    /// The candidates that come next if `range` fails and each of them does too: one for each spare job.
    fn guess_next(&self, changes: &[Change], pending: &[Range<usize>], range: Range<usize>) -> Vec<Candidate> {
        let (mut pending, mut guesses) = (pending.to_vec(), Vec::new());
        push_halves(&mut pending, range);
        while guesses.len() + 1 < self.options.jobs.get()
            && let Some(range) = pending.pop()
        {
            guesses.extend(self.current.with(&changes[range.clone()]));
            push_halves(&mut pending, range);
        }
        guesses
    }

    /// Tests the candidates that are new, all at once.
    fn run_tests(&mut self, candidates: &[&Candidate]) -> ControlFlow<()> {
        let allowed = self.options.step_limit.saturating_sub(self.reduction.tests);
        let mut batch: Vec<(u64, &[u32])> = Vec::new();
        for candidate in candidates {
            let key = hash(&candidate.words);
            if batch.len() < allowed && !self.verdicts.contains_key(&key) && batch.iter().all(|other| other.0 != key) {
                batch.push((key, &candidate.words));
            }
        }
        let ([first, others @ ..], test) = (&batch[..], self.test) else { return ControlFlow::Break(()) };
        let verdicts: Vec<Verdict> = thread::scope(|scope| {
            let others: Vec<_> = others.iter().map(|other| scope.spawn(|| test(other.1))).collect();
            let others =
                others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [test(first.1)].into_iter().chain(others).collect()
        });
        self.reduction.tests += batch.len();
        self.verdicts
            .extend(batch.iter().zip(&verdicts).map(|(tested, &verdict)| (tested.0, verdict == Verdict::Interesting)));
        if verdicts.contains(&Verdict::Stop) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn keep_if_smallest(&mut self) {
        if self.current.words.len() <= self.reduction.words.len() {
            self.reduction.words.clone_from(&self.current.words);
        }
    }
}

/// The first half is tried first.
fn push_halves(pending: &mut Vec<Range<usize>>, range: Range<usize>) {
    if range.len() > 1 {
        let middle = range.start.midpoint(range.end);
        pending.extend([middle..range.end, range.start..middle]);
    }
}

fn hash(words: &[u32]) -> u64 {
    let mut hasher = DefaultHasher::new();
    words.hash(&mut hasher);
    hasher.finish()
}

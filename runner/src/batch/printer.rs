//! The way from the cores to standard output, in order and in bounded memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use indicatif::ProgressBar;
use mapc::console::{Failure, Result, counted};

use super::machines::Reused;

/// Once a round's results take this much, no further run is started in it.
const ROUND_BYTES: usize = 4 << 20;

pub(super) struct Printer {
    pub(super) progress: ProgressBar,
    /// The runs that have been answered, and how many of them with an error.
    pub(super) runs: usize,
    pub(super) failed: usize,
    rounds: mpsc::SyncSender<Vec<Vec<u8>>>,
    /// How many runs in a row a core takes at a time.
    part: usize,
}

/// What a core keeps from one run to the next.
#[derive(Default)]
pub(super) struct Worker {
    /// The lines to print.
    pub(super) text: Vec<u8>,
    pub(super) runs: usize,
    pub(super) failed: usize,
    pub(super) machines: Reused,
}

impl Printer {
    /// `has_long_results` is for dungeons, whose results list every item.
    pub(super) fn new(
        rounds: mpsc::SyncSender<Vec<Vec<u8>>>,
        progress: ProgressBar,
        has_long_results: bool,
    ) -> Printer {
        // Neighbouring runs mostly share a level, but differ in length a hundredfold.
        let part = if has_long_results { 1 } else { 8 };
        Printer { progress, runs: 0, failed: 0, rounds, part }
    }

    /// Plays runs side by side, and prints their lines in order.
    pub(super) fn play<T: Sync>(
        &mut self,
        mut runs: &[T],
        play: impl Fn(&T, &mut Worker) + Sync,
    ) -> Result {
        while !runs.is_empty() {
            let played = self.round(runs, &play)?;
            runs = &runs[played..];
        }
        Ok(())
    }

    /// Plays as many of the first runs as fit in a round, and gives their number.
    fn round<T: Sync>(
        &mut self,
        runs: &[T],
        play: &(impl Fn(&T, &mut Worker) + Sync),
    ) -> Result<usize> {
        let (next, bytes, part) = (AtomicUsize::new(0), AtomicUsize::new(0), self.part);
        let shares = rayon::broadcast(|_| {
            let (mut worker, mut texts) = (Worker::default(), Vec::new());
            while bytes.load(Relaxed) < ROUND_BYTES {
                let start = next.fetch_add(part, Relaxed);
                if start >= runs.len() {
                    break;
                }
                runs[start..].iter().take(part).for_each(|run| play(run, &mut worker));
                bytes.fetch_add(worker.text.len(), Relaxed);
                texts.push((start, std::mem::take(&mut worker.text)));
            }
            (texts, worker.runs, worker.failed)
        });
        let mut texts = Vec::new();
        for (own, runs, failed) in shares {
            texts.extend(own);
            self.runs += runs;
            self.failed += failed;
        }
        texts.sort_unstable_by_key(|&(start, _)| start);
        self.progress.set_message(counted(self.runs, "run"));
        self.send(texts.into_iter().map(|(_, text)| text).collect())?;
        Ok(next.into_inner().min(runs.len()))
    }

    pub(super) fn print(&mut self, line: String) -> Result {
        self.send(vec![line.into()])
    }

    fn send(&mut self, texts: Vec<Vec<u8>>) -> Result {
        // The writer has stopped, and will say why.
        self.rounds.send(texts).map_err(|_| Failure::Reported)
    }
}

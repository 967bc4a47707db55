//! The threads that share a step.

use std::process;
use std::sync::Arc;

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::interrupt::interruptible;
use crate::search;

/// How many items a thread takes at a time, and how many pass between two looks for Ctrl-C.
const PART: usize = 16;

#[derive(Clone)]
pub(super) struct Workers {
    threads: i64,
    /// The pool, and the process that has its threads.
    pool: Option<(Arc<ThreadPool>, u32)>,
}

impl Workers {
    pub(super) fn new(threads: i64) -> PyResult<Workers> {
        Ok(Workers {
            threads,
            pool: search::pool(Some(threads))?.map(|it| (it.into(), process::id())),
        })
    }

    /// An array with a row of some shape for each item. `write` fills those for which `work` says so.
    pub(super) fn fill<'py, T: Send, N: Element>(
        &mut self,
        py: Python<'py>,
        items: &mut [T],
        shape: &[usize],
        work: impl Fn(usize, &mut T) -> bool + Sync,
        write: impl Fn(&mut T, &mut [N]) + Sync,
    ) -> PyResult<Bound<'py, PyAny>> {
        // The child of a fork has none of the threads, so it can neither use nor end them.
        if self.pool.as_ref().is_some_and(|&(_, owner)| owner != process::id()) {
            std::mem::forget(std::mem::replace(self, Workers::new(self.threads)?));
        }
        let (length, shape) = (shape.iter().product::<usize>(), [&[items.len()], shape].concat());
        // This raises MemoryError where Rust, and the `numpy` crate, would abort or panic.
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let array = ZEROS.import(py, "numpy", "zeros")?.call1((shape, N::get_dtype(py)))?;
        let mut numbers = array.cast::<PyArrayDyn<N>>()?.try_readwrite()?;
        let rows = numbers.as_slice_mut()?;
        let run = |(index, (item, row)): (usize, (&mut T, &mut [N]))| {
            if work(index, item) {
                write(item, row);
            }
        };
        // Only a single thread looks for Ctrl-C as it goes. A pool finishes all its items first.
        interruptible(py, |interrupt| match &self.pool {
            Some((pool, _)) => pool.install(|| {
                let pairs = items.par_iter_mut().zip(rows.par_chunks_exact_mut(length));
                pairs.enumerate().with_min_len(PART).for_each(run);
            }),
            None => {
                let pairs = items.iter_mut().zip(rows.chunks_exact_mut(length)).enumerate();
                pairs
                    .take_while(|(index, _)| index % PART != 0 || !interrupt.is_raised())
                    .for_each(run);
            }
        })?;
        drop(numbers);
        Ok(array)
    }
}

//! Long calls, which let other Python threads run and stop at Ctrl-C.

use std::cell::{Cell, OnceCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Looking for a signal takes the interpreter's lock, so it is done only this often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Tells work that runs without the lock whether a signal handler has raised an exception.
pub(crate) struct Interrupt {
    last_look: Cell<Instant>,
    raised: OnceCell<PyErr>,
}

impl Interrupt {
    pub(crate) fn is_raised(&self) -> bool {
        if self.raised.get().is_none() && self.last_look.get().elapsed() >= PATIENCE {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            self.last_look.set(Instant::now());
        }
        self.raised.get().is_some()
    }
}

/// Runs work that asks now and then whether to stop.
pub(crate) fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&Interrupt) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let interrupt = Interrupt { last_look: Instant::now().into(), raised: OnceCell::new() };
        let result = work(&interrupt);
        interrupt.raised.into_inner().map_or(Ok(result), Err)
    })
}

/// Runs work that cannot stop early on a thread of its own. After Ctrl-C it finishes unheeded.
pub(crate) fn abandonable<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
            }
        }
    })
}

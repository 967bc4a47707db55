//! Being asked to stop, by Ctrl-C or by the system.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Shells add this to a signal's number for the status of a process that the signal has ended.
const SIGNALLED: i32 = 128;

#[cfg(unix)]
const HANG_UP: Option<i32> = Some(signal_hook::consts::SIGHUP);
#[cfg(not(unix))]
const HANG_UP: Option<i32> = None;

#[derive(Default)]
pub(crate) struct Stop {
    is_asked: Arc<AtomicBool>,
    status: Arc<AtomicUsize>,
}

impl Stop {
    /// From now on, a signal only asks the work to stop. A second Ctrl-C ends the process.
    pub(crate) fn on_signals() -> Stop {
        let stop = Stop::default();
        // With no terminal this may be under `nohup`, and must then go on when the user logs out.
        let has_terminal =
            io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
        let signals = [SIGINT, SIGTERM].into_iter().chain(HANG_UP.filter(|_| has_terminal));
        // Where no handler can be set, a signal keeps its usual meaning.
        let _ =
            flag::register_conditional_shutdown(SIGINT, SIGNALLED + SIGINT, stop.is_asked.clone());
        for signal in signals {
            let _ =
                flag::register_usize(signal, stop.status.clone(), (SIGNALLED + signal) as usize);
            let _ = flag::register(signal, stop.is_asked.clone());
        }
        stop
    }

    pub(crate) fn ask(&self) {
        self.is_asked.store(true, Relaxed);
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.is_asked.load(Relaxed)
    }

    /// Ends the process if a signal has come. This is done last, when nothing is left to write or remove.
    pub(crate) fn exit_if_signalled(&self) {
        if let status @ 1.. = self.status.load(Relaxed) {
            std::process::exit(status as i32);
        }
    }
}

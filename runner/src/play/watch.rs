//! Noticing that a file was saved.
//!
//! It looks the path up again and again. Unlike the systems' notifications, that needs no care for
//! editors that save through a rename, for links or for network drives.

use std::mem::replace;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);

/// What tells one save of a file from the next; `None` while there is no file.
type Stamp = Option<(u64, Option<SystemTime>)>;

pub(super) struct Watch {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    has_changed: bool,
    waited: Duration,
}

impl Watch {
    pub(super) fn new(paths: Vec<PathBuf>) -> Watch {
        Watch { stamps: stamps(&paths), paths, has_changed: false, waited: Duration::ZERO }
    }

    /// Whether a file has changed and has then lain still, so that it is not read half written.
    pub(super) fn is_saved(&mut self, elapsed: Duration) -> bool {
        self.waited += elapsed;
        if self.waited < INTERVAL {
            return false;
        }
        self.waited = Duration::ZERO;
        let is_still = replace(&mut self.stamps, stamps(&self.paths)) == self.stamps;
        replace(&mut self.has_changed, !is_still) && is_still
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp =
        |path: &PathBuf| path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    paths.iter().map(stamp).collect()
}

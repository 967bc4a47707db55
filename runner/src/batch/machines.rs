//! A fresh machine for each level, decoded once for all the runs that play it.
//!
//! A level's runs mostly stand together. New memory costs more than decoding does, so a level is
//! only kept for good once it has come up again.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use mapc::LevelError;
use mapc_collection::Collection;
use mapc_spec::Program;
use mapc_vm::Machine;

/// Roughly how many bytes the machines that are kept may take.
const BUDGET: usize = 128 << 20;

pub(super) struct Machines<'a> {
    pub(super) levels: &'a Collection,
    no_clock: bool,
    cache: Vec<Level>,
    spent: AtomicUsize,
}

#[derive(Default)]
struct Level {
    has_come_up: AtomicBool,
    kept: OnceLock<Machine>,
}

/// The machines that one core uses again from run to run.
#[derive(Default)]
pub(super) struct Reused {
    /// The last level that it decoded, with its index.
    fresh: Option<(usize, Machine)>,
    /// The last run's, whose memory the next one reuses.
    played: Option<Machine>,
}

impl<'a> Machines<'a> {
    pub(super) fn new(levels: &'a Collection, no_clock: bool) -> Machines<'a> {
        let cache = (0..levels.len()).map(|_| Level::default()).collect();
        Machines { levels, no_clock, cache, spent: AtomicUsize::new(0) }
    }

    pub(super) fn start<'core>(
        &self,
        index: usize,
        reused: &'core mut Reused,
    ) -> Result<&'core mut Machine, LevelError> {
        let kept = self.cache.get(index).and_then(|level| level.kept.get());
        let fresh = match (kept, &reused.fresh) {
            (Some(fresh), _) => fresh,
            (_, Some((last, fresh))) if *last == index => fresh,
            _ => {
                let program = self.levels.program(index)?;
                let (level, mut fresh) = (&self.cache[index], Machine::new(&program));
                if self.no_clock {
                    fresh.disable_clock();
                }
                if level.has_come_up.swap(true, Relaxed)
                    && self.spent.fetch_add(weight(&program), Relaxed) <= BUDGET
                {
                    level.kept.get_or_init(|| fresh)
                } else {
                    &reused.fresh.insert((index, fresh)).1
                }
            }
        };
        Ok(match &mut reused.played {
            Some(machine) => {
                machine.clone_from(fresh);
                machine
            }
            empty => empty.insert(fresh.clone()),
        })
    }
}

/// A generous guess at the bytes of a level's machine.
fn weight(program: &Program) -> usize {
    (96 << 10) + 512 * program.scene().entities.len() + 64 * program.code().ops.len()
}

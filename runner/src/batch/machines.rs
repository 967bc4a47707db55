//! A fresh machine for each level, decoded once for all the runs that play it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mapc::{Build, LevelError};
use mapc_spec::Program;
use mapc_vm::Machine;

/// Roughly how many bytes the machines that are kept may take.
const BUDGET: usize = 256 << 20;

pub(super) struct Machines<'a> {
    build: &'a Build,
    fresh: Vec<OnceLock<Box<Machine>>>,
    spent: AtomicUsize,
}

impl<'a> Machines<'a> {
    pub(super) fn new(build: &'a Build) -> Machines<'a> {
        let fresh = build.levels.iter().map(|_| OnceLock::new()).collect();
        Machines { build, fresh, spent: AtomicUsize::new(0) }
    }

    /// Starts a level in `slot`, reusing the memory of the machine that is there.
    pub(super) fn start<'slot>(
        &self,
        index: usize,
        slot: &'slot mut Option<Machine>,
    ) -> Result<&'slot mut Machine, LevelError> {
        let fresh = match self.fresh.get(index).and_then(OnceLock::get) {
            Some(fresh) => fresh,
            None => {
                let program = self.build.level(index)?;
                let machine = Machine::new(&program);
                if self.spent.fetch_add(weight(&program), Relaxed) > BUDGET {
                    return Ok(slot.insert(machine));
                }
                self.fresh[index].get_or_init(|| Box::new(machine))
            }
        };
        Ok(match slot {
            Some(machine) => {
                machine.clone_from(fresh);
                machine
            }
            None => slot.insert(Machine::clone(fresh)),
        })
    }

    /// Once the budget is spent, makes room for the levels that later runs play.
    pub(super) fn tidy(&mut self) {
        if *self.spent.get_mut() > BUDGET {
            *self = Machines::new(self.build);
        }
    }
}

/// A generous guess at the bytes of a level's machine.
fn weight(program: &Program) -> usize {
    (96 << 10) + 512 * program.scene().entities.len() + 64 * program.code().ops.len()
}

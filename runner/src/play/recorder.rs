//! `--record` in the window: the best win, or until there is one, the last try.

use std::cmp::Reverse;
use std::path::PathBuf;

use mapc::console::{self, Result};
use mapc_player::{Recorder, Tape};
use mapc_vm::{Machine, Outcome};

use crate::input::InputFile;

pub(super) struct FileRecorder {
    path: PathBuf,
    /// The level that the file is for: the first that was played.
    level: Option<usize>,
}

impl Recorder for FileRecorder {
    fn offer(
        &mut self,
        level: usize,
        tape: &Tape,
        machine: &Machine,
    ) -> std::result::Result<String, String> {
        self.keep_if_better(level, tape, machine).map_err(|failure| {
            console::tell(format_args!("error: {failure}"));
            failure.to_string()
        })
    }
}

impl FileRecorder {
    pub(super) fn new(path: PathBuf) -> FileRecorder {
        FileRecorder { path, level: None }
    }

    /// Writes a run unless the file holds a win that is as good, and says which it was.
    fn keep_if_better(&mut self, level: usize, tape: &Tape, machine: &Machine) -> Result<String> {
        let name = self.path.display();
        let own = *self.level.get_or_insert(level);
        if own != level {
            return Ok(format!("Not recorded: {name} is for level {own}"));
        }
        if self.kept(level, machine).is_some_and(|kept| Some(kept) >= merit(machine)) {
            return Ok(format!("{name} keeps your best win"));
        }
        console::write(&self.path, tape.text(machine).as_bytes())?;
        Ok(format!("Recorded in {name}"))
    }

    /// The merit of what the file holds. It is played again each time, since it may be from another
    /// day, or the level may have been edited.
    fn kept(&self, level: usize, machine: &Machine) -> Option<(u32, Reverse<u32>)> {
        let file = self.path.is_file().then(|| InputFile::read(&self.path, None))?.ok()?;
        let mut again = Machine::new(machine.program());
        file.tape(&again, level).ok()?.tape.play(&mut again);
        merit(&again)
    }
}

/// Of two wins, the better has the higher score, or else the fewer ticks.
fn merit(machine: &Machine) -> Option<(u32, Reverse<u32>)> {
    (machine.outcome() == Outcome::Won).then(|| (machine.score(), Reverse(machine.ticks())))
}

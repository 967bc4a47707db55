//! `--record`: the file keeps the best win, or until there is one, the last try.

use std::cmp::Reverse;
use std::path::PathBuf;

use mapc::console::{self, Result};
use mapc::files;
use mapc_replay::{Tape, next_outcome};
use mapc_vm::{Machine, Outcome, View};

use super::InputFile;
use crate::level_file::LevelFile;

pub(crate) struct Recorder {
    path: PathBuf,
}

/// What became of a run, with a line that tells the user so.
pub(crate) struct Verdict {
    pub(crate) is_recorded: bool,
    pub(crate) line: String,
}

/// Of two wins, the better has the higher score, or else the fewer ticks.
type Merit = (u32, Reverse<u32>);

impl Recorder {
    pub(crate) fn new(path: PathBuf) -> Recorder {
        Recorder { path }
    }

    /// Writes the ticks that `machine` has played from `tape` on level `index` of its file, unless
    /// that would cost a win of a level in `files`, and says which it was.
    pub(crate) fn offer(
        &self,
        files: &[&LevelFile],
        index: usize,
        tape: &Tape,
        machine: &Machine,
    ) -> Result<Verdict> {
        let _lock = files::lock(&self.path);
        if let Some(reason) = self.reason_to_keep(files, index, machine) {
            let line = format!("Not recorded: {} {reason}", self.path.display());
            return Ok(Verdict { is_recorded: false, line });
        }
        console::write(&self.path, tape.text(machine).as_bytes())?;
        Ok(Verdict { is_recorded: true, line: format!("Recorded in {}", self.path.display()) })
    }

    /// What the file holds is played again each time, since it may be from another day, or the level
    /// may have been edited.
    fn reason_to_keep(
        &self,
        files: &[&LevelFile],
        index: usize,
        machine: &Machine,
    ) -> Option<String> {
        let is_file = self.path.is_file() && !files::is_standard_stream(&self.path);
        let kept = is_file.then(|| InputFile::read(&self.path, None))?.ok()?;
        let merit_of_kept = |mut fresh: Machine, index, has_clock: bool| {
            if !has_clock {
                fresh.disable_clock();
            }
            kept.tape(&fresh, index).ok()?.tape.play(&mut fresh);
            // A demo whose count is one short is still somebody's win.
            if next_outcome(&fresh).is_some() {
                fresh.tick(mapc_vm::Input::None);
            }
            merit(&fresh)
        };
        let fresh = || Machine::new(machine.program());
        let has_clock = !matches!(machine.view(), View::Platform(level) if !level.has_clock());
        // A win from N's editor, which has no clock, gives way to any win against the clock.
        let own = merit_of_kept(fresh(), index, has_clock)
            .or_else(|| merit_of_kept(fresh(), index, false).map(|_| (0, Reverse(u32::MAX))));
        if let Some(own) = own {
            return (Some(own) >= merit(machine)).then(|| "keeps your best win".into());
        }
        let levels = files.iter().flat_map(|file| (0..file.len()).map(move |index| (file, index)));
        let (other, _) = levels.enumerate().find(|(_, (file, index))| {
            let program = file.build.level(*index);
            program
                .is_ok_and(|program| merit_of_kept(Machine::new(&program), *index, false).is_some())
        })?;
        Some(format!("keeps a win of level {other}"))
    }
}

fn merit(machine: &Machine) -> Option<Merit> {
    (machine.outcome() == Outcome::Won).then(|| (machine.score(), Reverse(machine.ticks())))
}

//! Changing the inputs of a run, with undo and with slots to keep versions in.

use std::collections::VecDeque;

use mapc_replay::Tape;

use super::stage::{Credit, Phase, Stage};
use crate::games::readout;
use crate::run::edit::Edit;

/// The oldest steps of undo are forgotten beyond either of these.
const MOST_STEPS: usize = 1000;
const MOST_TICKS: usize = 32 << 20;

const SLOTS: usize = 9;

/// A run, and where in it the user was.
#[derive(Clone)]
struct Version {
    tape: Tape,
    position: usize,
    is_live: bool,
}

/// It belongs to one level, and outlasts restarts of it.
#[derive(Default)]
pub(super) struct Editor {
    pub(super) is_open: bool,
    /// The row of the cursor, whose column is the tick that is played next.
    pub(super) row: usize,
    /// A dungeon's command that is being retyped.
    pub(super) typing: Option<String>,
    /// What the run came to before it was first edited.
    pub(super) original: Option<String>,
    /// From 0.
    pub(super) slot: usize,
    slots: [Option<Version>; SLOTS],
    /// The latest last, in both.
    undo: VecDeque<Version>,
    redo: Vec<Version>,
}

impl Version {
    fn of(stage: &Stage) -> Version {
        let (tape, position) = (stage.run.tape().clone(), stage.run.position());
        Version { tape, position, is_live: stage.is_live }
    }

    fn restore(self, stage: &mut Stage) {
        let (old, machine) = (stage.run.tape(), stage.run.fresh());
        let is_same = |&tick: &usize| match stage.has_commands() {
            true => old.command(tick) == self.tape.command(tick),
            false => old.input(tick, machine) == self.tape.input(tick, machine),
        };
        let shared = (0..old.len().min(self.tape.len())).take_while(is_same).count();
        stage.run.replace_tape(self.tape, shared, self.position);
        (stage.phase, stage.credit, stage.is_live) =
            (Phase::Paused, Credit::Assisted, self.is_live);
    }
}

impl Editor {
    /// Changes the frame at a tick, and leaves the picture where it is.
    pub(super) fn edit(&mut self, stage: &mut Stage, tick: usize, edit: &Edit) {
        let tape = edit.apply(stage.run.tape(), tick, stage.run.fresh());
        if tape != *stage.run.tape() {
            self.original =
                self.original.take().or_else(|| stage.run.known_end().map(readout::result));
            self.remember(stage);
            Version { tape, position: stage.run.position(), is_live: false }.restore(stage);
        }
    }

    /// Makes the run as it stands a step that [`Editor::undo`] comes back to.
    pub(super) fn remember(&mut self, stage: &Stage) {
        self.redo.clear();
        self.undo.push_back(Version::of(stage));
        let ticks =
            |undo: &VecDeque<Version>| undo.iter().map(|step| step.tape.len()).sum::<usize>();
        while self.undo.len() > MOST_STEPS || ticks(&self.undo) > MOST_TICKS {
            self.undo.pop_front();
        }
    }

    /// Says whether there was anything to undo.
    pub(super) fn undo(&mut self, stage: &mut Stage) -> bool {
        let Some(version) = self.undo.pop_back() else { return false };
        self.redo.push(Version::of(stage));
        version.restore(stage);
        true
    }

    /// Says whether there was anything to redo.
    pub(super) fn redo(&mut self, stage: &mut Stage) -> bool {
        let Some(version) = self.redo.pop() else { return false };
        self.undo.push_back(Version::of(stage));
        version.restore(stage);
        true
    }

    pub(super) fn save(&mut self, stage: &Stage) {
        self.slots[self.slot] = Some(Version::of(stage));
    }

    /// Says whether the slot held a run.
    pub(super) fn load(&mut self, stage: &mut Stage) -> bool {
        let Some(version) = self.slots[self.slot].clone() else { return false };
        self.remember(stage);
        version.restore(stage);
        true
    }

    /// The tick at which the chosen slot was saved.
    pub(super) fn saved_tick(&self) -> Option<usize> {
        self.slots[self.slot].as_ref().map(|version| version.position)
    }
}

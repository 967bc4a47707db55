//! Changing the inputs of a run, with undo and with slots to keep versions in.

use std::collections::{BTreeMap, VecDeque};

use mapc_replay::{Draft, OpenGame, Tape};
use mapc_vm::{Machine, Rules};

use crate::action::Action;
use crate::app::stage::{Credit, Phase, Stage};
use crate::event::Key;
use crate::games::{Stroke, readout};
use crate::run::edit::Edit;

/// The oldest steps of undo are forgotten beyond either of these.
const MOST_STEPS: usize = 1000;
const MOST_TICKS: usize = 32 << 20;

/// Bytes in a command that is retyped.
const LONGEST_COMMAND: usize = 1000;

/// A run, and where in it the user was.
#[derive(Clone)]
pub(super) struct Version {
    tape: Tape,
    pub(super) position: usize,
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
    /// What has been saved on this visit, by the slot's number from 1.
    pub(super) slots: BTreeMap<usize, Version>,
    /// The latest last, in both.
    undo: VecDeque<Version>,
    redo: Vec<Version>,
}

impl Version {
    pub(super) fn of(stage: &Stage) -> Version {
        let (tape, position) = (stage.run.tape().clone(), stage.run.position());
        Version { tape, position, is_live: stage.is_live }
    }

    pub(super) fn read(draft: &Draft, fresh: &Machine) -> Option<Version> {
        Some(Version { tape: draft.tape(fresh)?, position: draft.position, is_live: draft.is_live })
    }

    pub(super) fn of_game(game: &OpenGame) -> Version {
        let mut tape = Tape::new(Rules::Dungeon);
        game.commands.iter().for_each(|command| tape.push_command(command));
        Version { position: tape.len(), tape, is_live: true }
    }

    pub(super) fn draft(&self) -> Draft {
        Draft::new(&self.tape, self.position, self.is_live)
    }

    fn restore(self, stage: &mut Stage) {
        let (old, machine) = (stage.run.tape(), stage.run.fresh());
        let is_same = |&tick: &usize| match stage.has_commands() {
            true => old.command(tick) == self.tape.command(tick),
            false => old.input(tick, machine) == self.tape.input(tick, machine),
        };
        let shared = (0..old.len().min(self.tape.len())).take_while(is_same).count();
        stage.run.replace_tape(self.tape, shared, self.position);
        // A dungeon has no clock to stop, so its game goes straight on at the prompt.
        let is_at_prompt = stage.has_commands() && self.is_live && !stage.run.has_input();
        stage.phase = if is_at_prompt { Phase::Playing } else { Phase::Paused };
        (stage.credit, stage.is_live) = (Credit::Assisted, self.is_live);
        (stage.is_edited, stage.restored_revision) = (true, Some(stage.run.revision()));
    }
}

impl Editor {
    /// The actions of the open editor. Says whether this is one.
    pub(super) fn act(&mut self, stage: &mut Stage, action: Action, is_repeat: bool) -> bool {
        let (tick, last_row) =
            (stage.run.position(), stage.run.game.controls().len().saturating_sub(1));
        match action {
            Action::Left | Action::StepBack => stage.step(-1),
            Action::Right | Action::Step => stage.step(1),
            Action::Up => self.row = self.row.saturating_sub(1),
            Action::Down => self.row = last_row.min(self.row + 1),
            Action::InsertFrame => self.edit(stage, tick, &Edit::Repeat),
            Action::DeleteFrame => self.edit(stage, tick, &Edit::Delete),
            Action::TakeOver | Action::Continue | Action::Back if is_repeat => {}
            Action::TakeOver => self.change_frame(stage, tick),
            Action::Continue if stage.run.has_input() => stage.toggle_pause(),
            Action::Continue => {}
            Action::Back => self.is_open = false,
            _ => return false,
        }
        true
    }

    /// Changes the input of a tick, in the row of the cursor.
    pub(super) fn change_frame(&mut self, stage: &mut Stage, tick: usize) {
        match stage.run.game.controls().get(self.row).copied() {
            Some(control) => self.edit(stage, tick, &Edit::Toggle(control)),
            None => {
                stage.seek(tick);
                self.typing = Some(stage.run.tape().command(tick).into());
            }
        }
    }

    /// Takes a keystroke of the command that is being retyped.
    pub(super) fn type_in(&mut self, stage: &mut Stage, stroke: Stroke) {
        let Some(line) = &mut self.typing else { return };
        match stroke {
            Stroke::Character(character) if line.len() < LONGEST_COMMAND => line.push(character),
            Stroke::Key(Key::Backspace) => _ = line.pop(),
            Stroke::Key(Key::Escape) => self.typing = None,
            Stroke::Key(Key::Enter | Key::NumPadEnter) => {
                let command = stage.run.game.phrasebook().and_then(|book| book.read(line).plain());
                self.typing = None;
                if let Some(command) = command {
                    self.edit(stage, stage.run.position(), &Edit::Command(command));
                }
            }
            _ => {}
        }
    }

    /// Changes the frame at a tick, and leaves the picture where it is.
    fn edit(&mut self, stage: &mut Stage, tick: usize, edit: &Edit) {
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

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Makes runs of earlier visits steps of undo. Says whether any was new.
    pub(super) fn recall(&mut self, versions: impl Iterator<Item = Version>) -> bool {
        let is_new = |version: &Version| self.undo.iter().all(|step| step.tape != version.tape);
        let new = Vec::from_iter(versions.filter(is_new));
        let has_new = !new.is_empty();
        self.undo.extend(new);
        has_new
    }

    pub(super) fn load(&mut self, stage: &mut Stage, version: Version) {
        self.remember(stage);
        version.restore(stage);
    }
}

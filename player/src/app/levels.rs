//! Going from level to level.

use mapc_replay::{Objective, Tape};
use mapc_spec::Identity;
use mapc_vm::{Machine, Program};

use super::App;
use super::catalogue::Catalogue;
use super::editor::Editor;
use super::overview::Overview;
use super::results::Standing;
use super::stage::{Credit, Stage};
use crate::games::Context;
use crate::host::Library;

/// What a level starts with.
enum Start {
    Replay(Tape),
    /// A dungeon's open game or else its save, if it has one.
    Resumed,
    Afresh,
}

impl From<Option<Tape>> for Start {
    fn from(recording: Option<Tape>) -> Start {
        recording.map_or(Start::Resumed, Start::Replay)
    }
}

impl App {
    /// Starts a level, with the library's [input](Library::input) if it has one.
    pub fn play(&mut self, level: usize) {
        self.start(level, |app, fresh| app.library.input(level, fresh));
    }

    /// Starts a level as a replay of `tape`.
    pub fn watch(&mut self, level: usize, tape: Tape) {
        self.start(level, |_, _| Ok(Some(tape)));
    }

    /// Starts a level with the run that comes with it, if one does.
    pub(super) fn play_demo(&mut self, level: usize) {
        self.start(level, |app, fresh| Ok(app.library.demo(level, fresh)));
    }

    /// Starts a level with the player's best run, if there is one.
    pub fn play_best(&mut self, level: usize) {
        self.start(level, |app, fresh| Ok(app.best_run(level, fresh, Objective::Score)));
    }

    /// Leaves the level for the list of levels.
    pub fn show_list(&mut self) {
        self.leave_stage();
        self.editor.is_open = false;
    }

    /// Replaces the levels, and starts the one in play afresh unless it is now faulty.
    pub fn set_library(&mut self, library: Box<dyn Library>) {
        self.report();
        self.library = library;
        self.take_up_library();
    }

    /// The same with the library [read again](Library::reload).
    pub fn reload(&mut self) {
        self.report();
        match self.library.reload() {
            Ok(false) => {}
            Ok(true) => {
                self.announce("Reloaded".into());
                self.take_up_library();
            }
            Err(error) => {
                self.refresh_list();
                self.announce(error);
            }
        }
    }

    fn take_up_library(&mut self) {
        self.refresh_list();
        if let Some(level) = self.level().or(self.awaited) {
            self.play(level);
        }
    }

    fn refresh_list(&mut self) {
        (self.catalogue, self.has_changed) = (Catalogue::default(), true);
        self.picker.refresh(&*self.library, &self.catalogue);
    }

    /// If the level is faulty, says so and leaves things as they are.
    fn start(
        &mut self,
        level: usize,
        recording: impl FnOnce(&App, &Machine) -> Result<Option<Tape>, String>,
    ) {
        if level >= self.library.len() {
            return;
        }
        let fresh = self.library.program(level).map(|program| self.machine_for(&program));
        match fresh.and_then(|fresh| Ok((recording(self, &fresh)?, fresh))) {
            Ok((recording, fresh)) => self.put_on_stage(level, fresh, recording.into()),
            Err(error) => {
                self.options.shows_diagnostics = true;
                let rest =
                    if self.level() == Some(level) { "; this is the last good one" } else { "" };
                self.announce(format!("{error}{rest}"));
            }
        }
    }

    fn machine_for(&self, program: &Program) -> Machine {
        let mut fresh = Machine::new(program);
        if self.options.no_clock {
            fresh.disable_clock();
        }
        fresh
    }

    fn put_on_stage(&mut self, level: usize, fresh: Machine, start: Start) {
        let setting = Some((level, fresh.program().rules(), fresh.program().name().to_owned()));
        let is_new_visit = self.last_setting != setting;
        self.last_setting = setting;
        // A notice is about the level that it was given on. One that leaving it gives is still shown.
        self.notice.take_if(|_| is_new_visit);
        self.leave_stage();
        if is_new_visit {
            (self.editor, self.overview) = (Editor::default(), Overview::new(self.overview.is_on));
        }
        let open_game = (matches!(start, Start::Resumed) && self.options.is_page)
            .then(|| self.book.open_game(Identity::of(fresh.program())))
            .flatten();
        let is_clean = open_game.as_ref().is_some_and(|game| !game.is_assisted);
        let (recording, commands) = match start {
            Start::Replay(tape) => (Some(tape), None),
            Start::Resumed => (None, open_game.map(|game| game.commands)),
            Start::Afresh => (None, Some(Vec::new())),
        };
        self.editor.is_open &= recording.is_some();
        let may_save = recording.is_none() && level < self.library.len();
        let context = Context {
            saves: may_save.then(|| self.library.saves(level)).flatten(),
            commands,
            language: self.options.language,
            host_shows_text: self.options.host_shows_text,
        };
        self.standing = Some(Standing::new(&*self.library, level, fresh.program()));
        let mut stage = Stage::new(level, fresh, context, recording);
        if is_clean {
            stage.credit = Credit::Clean;
        }
        (self.stage, self.awaited) = (Some(stage), None);
        self.summon_ghosts();
        if is_new_visit {
            self.recall_work();
        }
    }

    fn leave_stage(&mut self) {
        self.report();
        if let Some(stage) = self.stage.take() {
            let may_have_saved = stage.has_commands() && stage.recording.is_none();
            if may_have_saved && stage.level < self.library.len() {
                match self.library.reread(stage.level) {
                    Ok(()) => self.refresh_list(),
                    Err(error) => self.announce(error),
                }
            }
            self.picker.select(stage.level);
        }
        self.keyboard.settle();
        (self.question, self.editor.typing, self.grip, self.has_changed) = (None, None, None, true);
    }

    /// Goes back to the list, or out if there is nothing else to choose.
    pub(super) fn leave(&mut self) {
        match self.library.len() {
            0 | 1 if self.options.can_quit => self.quit(),
            0 | 1 => self.restart(),
            _ => self.show_list(),
        }
    }

    pub(super) fn quit(&mut self) {
        self.is_open &= !self.options.can_quit;
    }

    /// Starts the level as it was started, with its recording or its saved game.
    pub(super) fn restart(&mut self) {
        self.restart_with(self.stage.as_ref().and_then(|stage| stage.recording.clone()).into());
    }

    /// Lets the user play the level from its very start.
    pub(super) fn start_afresh(&mut self) {
        self.forget_open_game();
        self.restart_with(Start::Afresh);
    }

    fn restart_with(&mut self, start: Start) {
        let Some(stage) = &self.stage else { return };
        let (level, last_good) = (stage.level, stage.run.machine().program().clone());
        // An edited run is work that a slip of the finger must not cost.
        if stage.credit == Credit::Assisted && !stage.has_commands() {
            self.editor.remember(stage);
        }
        self.leave_stage();
        let current = (level < self.library.len()).then(|| self.library.program(level).ok());
        self.put_on_stage(level, self.machine_for(&current.flatten().unwrap_or(last_good)), start);
    }

    /// Goes to the nearest level in a direction that has compiled, and says whether there was one.
    pub(super) fn turn(&mut self, direction: isize) -> bool {
        let Some(stage) = &self.stage else { return false };
        let is_demo = stage.recording.is_some()
            && stage.level < self.library.len()
            && self
                .library
                .input(stage.level, stage.run.fresh())
                .is_ok_and(|input| input.is_none());
        let onwards =
            std::iter::successors(Some(stage.level), |level| level.checked_add_signed(direction));
        let mut levels = onwards.skip(1).take_while(|&level| level < self.library.len());
        match levels.find(|&level| self.library.listing(level).rules.is_some()) {
            Some(level) if is_demo => self.play_demo(level),
            Some(level) => self.play(level),
            None => return false,
        }
        true
    }
}

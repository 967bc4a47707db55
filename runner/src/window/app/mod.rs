//! What the window shows, and how it goes from level to level.

mod keys;
mod screen;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use mapc::console::{Failure, Result, tell};
use mapc_vm::Machine;

use super::picker::Picker;
use super::recorder::Recorder;
use super::shelf::Shelf;
use super::stage::Stage;
use super::watch::Watch;
use crate::games::Context;
use crate::input::{InputFile, Tape};
use crate::keyboard::{Key, Keyboard};
use crate::level_file::LevelFile;

const PICKER_SIZE: (u32, u32) = (960, 672);

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What the command line asks of the window.
#[derive(Default)]
pub(crate) struct Settings {
    /// The level to start with; without one, the picker opens.
    pub(crate) level: Option<usize>,
    /// What to replay on that level.
    pub(crate) input: Option<InputFile<'static>>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) assets: Option<PathBuf>,
    pub(crate) language: Option<String>,
    pub(crate) watch: bool,
}

pub(crate) struct App {
    settings: Settings,
    shelf: Shelf,
    /// The level in play. Without one, the picker is shown.
    pub(super) stage: Option<Stage>,
    picker: Picker,
    keyboard: Keyboard,
    /// The keys that are down now, which may be ahead of what the game has seen.
    down: Vec<Key>,
    /// Whether the last key was a shortcut, whose character must then not be typed.
    is_in_shortcut: bool,
    shows_help: bool,
    shows_diagnostics: bool,
    /// A line for the user, and how long it is still shown.
    notice: Option<(String, Duration)>,
    /// How long the end screen has been up.
    time_since_end: Duration,
    recorder: Option<Recorder>,
    /// The length of the run when the recorder last saw it.
    offered: usize,
    has_lost_recording: bool,
    watch: Option<Watch>,
    has_changed: bool,
    is_open: bool,
}

impl App {
    pub(crate) fn new(shelf: Shelf, settings: Settings) -> App {
        let input_path = settings.input.as_ref().and_then(InputFile::path);
        let watched = shelf.path().into_iter().chain(input_path).map(PathBuf::from);
        let mut app = App {
            watch: settings.watch.then(|| Watch::new(watched.collect())),
            recorder: settings.record.clone().map(Recorder::new),
            picker: Picker::new(&shelf),
            shows_diagnostics: settings.watch,
            settings,
            shelf,
            stage: None,
            keyboard: Keyboard::default(),
            down: Vec::new(),
            is_in_shortcut: false,
            shows_help: false,
            notice: None,
            time_since_end: Duration::ZERO,
            offered: 0,
            has_lost_recording: false,
            has_changed: true,
            is_open: true,
        };
        if let Some(level) = app.settings.level {
            app.play(level);
        }
        app
    }

    /// The size to open with.
    pub(super) fn size(&self) -> (u32, u32) {
        self.stage.as_ref().map_or(PICKER_SIZE, |stage| stage.run.game.size())
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether the picture would differ from the one last drawn.
    pub(super) fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// Lets time pass.
    pub(super) fn advance(&mut self, elapsed: Duration) {
        if let Some((_, left)) = &mut self.notice {
            *left = left.saturating_sub(elapsed);
            self.has_changed |= self.notice.take_if(|(_, left)| left.is_zero()).is_some();
        }
        if self.watch.as_mut().is_some_and(|watch| watch.is_saved(elapsed)) {
            self.reload();
        }
        let Some(stage) = self.stage.as_mut().filter(|_| !self.shows_help) else {
            return self.keyboard.settle();
        };
        self.has_changed |= stage.is_moving();
        stage.advance(elapsed, &mut self.keyboard);
        self.time_since_end =
            if stage.is_over() { self.time_since_end + elapsed } else { Duration::ZERO };
        // At once, so that a win outlives whatever happens to the process.
        if stage.is_over() || (stage.has_won() && self.offered == 0) {
            self.record();
        }
    }

    /// Fails if a run could not be recorded.
    pub(super) fn close(mut self) -> Result {
        self.record();
        if self.has_lost_recording { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Starts a level, with the input file if that is meant for it.
    fn play(&mut self, level: usize) {
        self.start(level, |app, fresh| {
            let Some(input) = &app.settings.input else { return Ok(None) };
            if app.settings.level != Some(level) {
                return Ok(input.own_demo(fresh.program(), level));
            }
            Ok(Some(input.tape(fresh, level).map_err(|fault| input.blame(&fault))?.tape))
        });
    }

    /// Starts a level with the run that comes with it, if one does.
    fn play_demo(&mut self, level: usize) {
        self.start(level, |app, fresh| Ok(app.shelf.entries[level].demo(fresh)));
    }

    /// If the level is faulty, says so and leaves things as they are.
    fn start(
        &mut self,
        level: usize,
        recording: impl FnOnce(&App, &Machine) -> Result<Option<Tape>>,
    ) {
        let Some(entry) = self.shelf.entries.get(level) else { return };
        match entry.machine().and_then(|fresh| Ok((recording(self, &fresh)?, fresh))) {
            Ok((recording, fresh)) => self.put_on_stage(level, fresh, recording),
            Err(failure) => {
                self.shows_diagnostics = true;
                let is_kept = self.stage.as_ref().is_some_and(|stage| stage.level == level);
                let rest = if is_kept { "; this is the last good one" } else { "" };
                self.announce(format!("{failure}{rest}"));
            }
        }
    }

    fn put_on_stage(&mut self, level: usize, fresh: Machine, recording: Option<Tape>) {
        self.leave_stage();
        let may_save = recording.is_none() && self.shelf.path().is_some();
        let file = self.shelf.file.clone().filter(|_| may_save).map(|file| (file, level));
        let context = Context { file, language: self.settings.language.clone() };
        self.stage = Some(Stage::new(level, fresh, context, recording));
    }

    fn leave_stage(&mut self) {
        self.record();
        if let Some(stage) = self.stage.take() {
            self.picker.select(stage.level);
            // A dungeon may have saved its progress in the file.
            if stage.run.game.tick_length().is_none() && stage.recording.is_none() {
                self.read_again();
            }
        }
        self.keyboard.settle();
        (self.offered, self.has_changed) = (0, true);
    }

    fn restart(&mut self) {
        let Some(stage) = &self.stage else { return };
        let (level, recording) = (stage.level, stage.recording.clone());
        let last_good = stage.run.machine().program().clone();
        self.leave_stage();
        let current = self.shelf.entries.get(level).and_then(|entry| entry.machine().ok());
        self.put_on_stage(level, current.unwrap_or_else(|| Machine::new(&last_good)), recording);
    }

    /// Goes to the nearest level in a direction that has compiled, and says whether there was one.
    fn turn(&mut self, direction: isize) -> bool {
        let Some(stage) = &self.stage else { return false };
        let is_demo = stage.recording.is_some() && self.settings.input.is_none();
        let onwards =
            std::iter::successors(Some(stage.level), |level| level.checked_add_signed(direction));
        let mut entries =
            onwards.skip(1).map_while(|level| Some((level, self.shelf.entries.get(level)?)));
        match entries.find(|(_, entry)| entry.has_compiled()) {
            Some((level, _)) if is_demo => self.play_demo(level),
            Some((level, _)) => self.play(level),
            None => return false,
        }
        true
    }

    /// Reads the files again, and starts the level afresh unless it now has errors.
    fn reload(&mut self) {
        if let Some(path) = self.settings.input.as_ref().and_then(InputFile::path) {
            match InputFile::read(path, self.settings.language.as_deref()) {
                Ok(input) => self.settings.input = Some(input),
                Err(failure) => return self.announce(failure.to_string()),
            }
        }
        let asked = self.settings.level;
        let entry = asked.and_then(|level| self.shelf.entries.get(level));
        let awaited = asked.filter(|_| entry.is_none_or(|entry| !entry.has_compiled()));
        if !self.read_again() {
            return;
        }
        self.announce("Reloaded".into());
        // What the window shows of the diagnostics is only a summary.
        let _ = self.shelf.file.as_ref().map(|file| file.report());
        if let Some(level) = self.stage.as_ref().map(|stage| stage.level).or(awaited) {
            self.play(level);
        }
    }

    /// Replaces the shelf, and says whether its file could be read.
    fn read_again(&mut self) -> bool {
        let Some(path) = self.shelf.path() else { return false };
        match LevelFile::read(path, self.settings.assets.as_deref()) {
            Ok(file) => {
                self.shelf = Shelf::new(Arc::new(file));
                self.picker.refresh(&self.shelf);
                true
            }
            Err(failure) => {
                self.announce(failure.to_string());
                false
            }
        }
    }

    fn record(&mut self) {
        let (Some(recorder), Some(stage)) = (&mut self.recorder, &self.stage) else { return };
        let position = stage.run.position();
        if position == 0 || std::mem::replace(&mut self.offered, position) == position {
            return;
        }
        let offered = recorder.offer(stage.level, &stage.run);
        self.has_lost_recording = offered.is_err();
        if let Err(failure) = &offered {
            tell(format_args!("error: {failure}"));
        }
        self.announce(offered.unwrap_or_else(|failure| failure.to_string()));
    }

    fn announce(&mut self, notice: String) {
        (self.notice, self.has_changed) = (Some((notice, NOTICE_TIME)), true);
    }
}

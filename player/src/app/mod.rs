//! What the player shows, and how it goes from level to level.

mod keys;
mod overlay;
mod picker;
mod screen;
mod stage;

use std::time::Duration;

use mapc_replay::Tape;
use mapc_vm::Machine;
use mapc_vm::dungeon::Language;

use crate::event::Key;
use crate::games::Context;
use crate::games::dungeon::Tone;
use crate::host::{Library, Recorder, Storage};
use crate::keyboard::Keyboard;
use picker::Picker;
use stage::{Phase, Stage};

const PICKER_SIZE: (u32, u32) = (960, 672);

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What a host asks of an [`App`], and lends to it.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// The level to start with; without one, the list of levels opens.
    pub level: Option<usize>,
    /// The language of a dungeon's own messages, if not its author's.
    pub language: Option<Language>,
    /// Time never runs out in an N level.
    pub no_clock: bool,
    /// Starts with the sound off.
    pub mute: bool,
    /// Starts with all of the level in view.
    pub whole: bool,
    /// Starts with the library's diagnostics on show.
    pub shows_diagnostics: bool,
    /// The host shows a dungeon's [transcript](App::transcript) and takes its
    /// [lines](App::enter_line), so the canvas has only the map, the compass and the backpack.
    pub host_shows_text: bool,
    /// Whether there is anywhere to quit to. A window has a desktop, but a page has nothing.
    pub can_quit: bool,
    /// The text of the settings, which rebind keys.
    pub settings: String,
    /// Where progress is kept. Without it, progress lasts as long as the app.
    pub storage: Option<Box<dyn Storage>>,
    /// Is offered each run.
    pub recorder: Option<Box<dyn Recorder>>,
}

/// The whole game, for a host to drive.
pub struct App {
    options: Options,
    library: Box<dyn Library>,
    /// The level in play. Without one, the picker is shown.
    stage: Option<Stage>,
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
    /// The length of the run when the recorder last saw it.
    offered: usize,
    /// Why the last run could not be recorded.
    recording_error: Option<String>,
    /// The level that the host asked for, until it could be started.
    awaited: Option<usize>,
    has_changed: bool,
    is_open: bool,
}

impl App {
    /// Opens the level that the options name, or else the list of levels.
    pub fn new(library: Box<dyn Library>, options: Options) -> App {
        let mut app = App {
            picker: Picker::new(&*library),
            shows_diagnostics: options.shows_diagnostics,
            awaited: options.level,
            options,
            library,
            stage: None,
            keyboard: Keyboard::default(),
            down: Vec::new(),
            is_in_shortcut: false,
            shows_help: false,
            notice: None,
            time_since_end: Duration::ZERO,
            offered: 0,
            recording_error: None,
            has_changed: true,
            is_open: true,
        };
        if let Some(level) = app.awaited {
            app.play(level);
        }
        app
    }

    /// The size in pixels that suits what is on show.
    pub fn size(&self) -> (u32, u32) {
        self.stage.as_ref().map_or(PICKER_SIZE, |stage| stage.run.game.size())
    }

    /// `false` once the user has quit.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether the picture would differ from the one last drawn.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// The levels on offer.
    pub fn library(&self) -> &dyn Library {
        &*self.library
    }

    /// The level in play, or `None` in the list of levels.
    pub fn level(&self) -> Option<usize> {
        self.stage.as_ref().map(|stage| stage.level)
    }

    /// The state on show.
    pub fn machine(&self) -> Option<&Machine> {
        self.stage.as_ref().map(|stage| stage.run.machine())
    }

    /// The run's input: the ticks played, and in a replay those still to come.
    pub fn tape(&self) -> Option<&Tape> {
        self.stage.as_ref().map(|stage| &stage.run.tape)
    }

    /// Whether a level is on show and waits for the user, as when it is paused or over.
    pub fn is_still(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| {
            stage.phase != Phase::Playing || stage.is_over() || stage.takes_text()
        })
    }

    /// Whether a dungeon waits for a command.
    pub fn takes_text(&self) -> bool {
        self.stage.as_ref().is_some_and(Stage::takes_text)
    }

    /// The last thousand paragraphs of a dungeon's story, made safe to show.
    pub fn transcript(&self) -> Option<Vec<(Tone, &str)>> {
        self.stage.as_ref()?.run.game.transcript()
    }

    /// The line that is on show for a few seconds, such as that a run was recorded.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(notice, _)| notice.as_str())
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some((_, left)) = &mut self.notice {
            *left = left.saturating_sub(elapsed);
            self.has_changed |= self.notice.take_if(|(_, left)| left.is_zero()).is_some();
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

    /// Offers the run in play to the recorder. Fails if the last run could not be recorded.
    pub fn close(mut self) -> Result<(), String> {
        self.record();
        self.recording_error.map_or(Ok(()), Err)
    }

    /// Starts a level, with the library's [input](Library::input) if it has one.
    pub fn play(&mut self, level: usize) {
        self.start(level, |library, fresh| library.input(level, fresh));
    }

    /// Starts a level as a replay of `tape`.
    pub fn watch(&mut self, level: usize, tape: Tape) {
        self.start(level, |_, _| Ok(Some(tape)));
    }

    /// Goes to a tick of the run, or to its end if that is sooner, and pauses.
    pub fn seek(&mut self, tick: usize) {
        if let Some(stage) = &mut self.stage {
            stage.seek(tick);
            self.has_changed = true;
        }
    }

    /// Leaves the level for the list of levels.
    pub fn show_list(&mut self) {
        self.leave_stage();
    }

    /// Replaces the levels, and starts the one in play afresh unless it is now faulty.
    pub fn set_library(&mut self, library: Box<dyn Library>) {
        self.library = library;
        self.take_up_library();
    }

    /// The same with the library [read again](Library::reload).
    pub fn reload(&mut self) {
        match self.library.reload() {
            Ok(false) => {}
            Ok(true) => {
                self.announce("Reloaded".into());
                self.take_up_library();
            }
            Err(error) => self.announce(error),
        }
    }

    /// Shows a line to the user for a few seconds.
    pub fn announce(&mut self, notice: String) {
        (self.notice, self.has_changed) = (Some((notice, NOTICE_TIME)), true);
    }

    fn take_up_library(&mut self) {
        self.has_changed = true;
        self.picker.refresh(&*self.library);
        if let Some(level) = self.level().or(self.awaited) {
            self.play(level);
        }
    }

    /// Starts a level with the run that comes with it, if one does.
    fn play_demo(&mut self, level: usize) {
        self.start(level, |library, fresh| Ok(library.demo(level, fresh)));
    }

    /// If the level is faulty, says so and leaves things as they are.
    fn start(
        &mut self,
        level: usize,
        recording: impl FnOnce(&dyn Library, &Machine) -> Result<Option<Tape>, String>,
    ) {
        if level >= self.library.len() {
            return;
        }
        let fresh = self.library.program(level).map(|program| Machine::new(&program));
        match fresh.and_then(|fresh| Ok((recording(&*self.library, &fresh)?, fresh))) {
            Ok((recording, fresh)) => self.put_on_stage(level, fresh, recording),
            Err(error) => {
                self.shows_diagnostics = true;
                let is_kept = self.level() == Some(level);
                let rest = if is_kept { "; this is the last good one" } else { "" };
                self.announce(format!("{error}{rest}"));
            }
        }
    }

    fn put_on_stage(&mut self, level: usize, fresh: Machine, recording: Option<Tape>) {
        self.leave_stage();
        let may_save = recording.is_none() && level < self.library.len();
        let context = Context {
            saves: may_save.then(|| self.library.saves(level)).flatten(),
            language: self.options.language,
            host_shows_text: self.options.host_shows_text,
        };
        (self.stage, self.awaited) = (Some(Stage::new(level, fresh, context, recording)), None);
    }

    fn leave_stage(&mut self) {
        self.record();
        if let Some(stage) = self.stage.take() {
            self.picker.select(stage.level);
            let may_have_saved =
                stage.run.game.tick_length().is_none() && stage.recording.is_none();
            if may_have_saved && stage.level < self.library.len() {
                match self.library.reread(stage.level) {
                    Ok(()) => self.picker.refresh(&*self.library),
                    Err(error) => self.announce(error),
                }
            }
        }
        self.keyboard.settle();
        (self.offered, self.has_changed) = (0, true);
    }

    fn quit(&mut self) {
        self.is_open &= !self.options.can_quit;
    }

    fn restart(&mut self) {
        let Some(stage) = &self.stage else { return };
        let (level, recording) = (stage.level, stage.recording.clone());
        let last_good = stage.run.machine().program().clone();
        self.leave_stage();
        let current = (level < self.library.len()).then(|| self.library.program(level).ok());
        self.put_on_stage(level, Machine::new(&current.flatten().unwrap_or(last_good)), recording);
    }

    /// Goes to the nearest level in a direction that has compiled, and says whether there was one.
    fn turn(&mut self, direction: isize) -> bool {
        let Some(stage) = &self.stage else { return false };
        let fresh = Machine::new(stage.run.machine().program());
        let is_demo = stage.recording.is_some()
            && stage.level < self.library.len()
            && self.library.input(stage.level, &fresh).is_ok_and(|input| input.is_none());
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

    fn record(&mut self) {
        let (Some(recorder), Some(stage)) = (&mut self.options.recorder, &self.stage) else {
            return;
        };
        let position = stage.run.position();
        if position == 0 || std::mem::replace(&mut self.offered, position) == position {
            return;
        }
        let offered = recorder.offer(stage.level, &stage.run.tape, stage.run.machine());
        self.recording_error = offered.clone().err();
        self.announce(offered.unwrap_or_else(|error| error));
    }
}

//! The whole game, as a host sees it: what is on show, and the time that passes.

mod actions;
mod caption;
mod catalogue;
mod editor;
mod gauges;
mod help;
mod keys;
mod levels;
mod open_game;
pub(crate) mod overlay;
mod overview;
mod picker;
mod pointer;
mod results;
mod rivals;
mod runs;
mod screen;
mod stage;
mod timeline;
mod work;

use std::time::Duration;

use mapc_replay::{Book, Storage, Tape};
use mapc_vm::dungeon::Language;
use mapc_vm::{Machine, Rules};

use crate::action::Action;
use crate::canvas::{Area, Point};
use crate::event::Key;
use crate::games::dungeon::Tone;
use crate::games::readout;
use crate::host::Library;
use crate::keyboard::Keyboard;
use crate::settings::Settings;
use crate::sound::Sound;
pub use caption::{Caption, Mood};
use catalogue::Catalogue;
use editor::Editor;
pub use help::{Help, KeyGroup};
use overview::Overview;
use picker::Picker;
use pointer::Grip;
use results::Standing;
use rivals::Rival;
pub use runs::NamedRun;
use stage::{Phase, Stage};
use timeline::Timeline;

const PICKER_SIZE: (u32, u32) = (960, 740);

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What a host asks of an [`App`], and lends to it.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// The level to start with. Without one, the list opens at the first level that is not won.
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
    /// The host lays words out itself: the [caption](App::caption), the [notice](App::notice), the
    /// [help](App::help) and a dungeon's [transcript](App::transcript). It also takes a dungeon's
    /// [lines](App::enter_line).
    pub host_shows_text: bool,
    /// The host is a web page. Its browser keeps some keys, and may close it with no question, so a
    /// dungeon's game is kept after each command. Starting again goes to the very start, and not to a
    /// saved game or a recording.
    pub is_page: bool,
    /// Whether there is anywhere to quit to. A window has a desktop, but a page has nothing.
    pub can_quit: bool,
    /// Which keys do what.
    pub settings: Settings,
    /// Where progress is kept. Without it, progress lasts as long as the app.
    pub storage: Option<Box<dyn Storage>>,
}

/// What the user plays on. It may change at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// The canvas is too small for the games' own gauges, so the host shows [them](App::gauges).
    pub is_small: bool,
    /// The user plays by touch, so hints name the host's buttons and no keys.
    pub is_touched: bool,
}

/// The whole game, for a host to drive.
pub struct App {
    options: Options,
    device: Device,
    library: Box<dyn Library>,
    book: Book,
    catalogue: Catalogue,
    picker: Picker,

    /// The level in play. Without one, the picker is shown.
    stage: Option<Stage>,
    standing: Option<Standing>,
    /// The level that the host asked for, until it could be started.
    awaited: Option<usize>,
    /// The number, game and name of the level that the editor and the overview were last used on.
    last_setting: Option<(usize, Rules, String)>,
    editor: Editor,
    overview: Overview,
    timeline: Timeline,
    rival: Rival,

    keyboard: Keyboard,
    /// The keys that are down now, which may be ahead of what the game has seen.
    down: Vec<Key>,
    /// Whether the last key was a shortcut, whose character must then not be typed.
    is_in_shortcut: bool,
    pointer: Option<Point>,
    grip: Option<Grip>,

    shows_help: bool,
    shows_inspector: bool,
    /// The action that waits for the user to agree to it.
    question: Option<Action>,
    /// In pixels, as it was last drawn.
    yes_button: Option<Area>,
    /// A line for the user, and how long it is still shown.
    notice: Option<(String, Duration)>,
    /// How long the end screen has been up.
    time_since_end: Duration,
    /// Why the last run could not be recorded.
    recording_error: Option<String>,
    /// Whether a dungeon has been reset since the host last asked.
    was_reset: bool,
    has_changed: bool,
    is_open: bool,
}

impl App {
    /// Opens the level that the options name, or else the list of levels.
    pub fn new(library: Box<dyn Library>, mut options: Options) -> App {
        options.mute |= options.settings.mute;
        let catalogue = Catalogue::default();
        let mut app = App {
            book: Book::new(options.storage.take()),
            picker: Picker::new(&*library, &catalogue),
            overview: Overview::new(options.whole),
            awaited: options.level,
            options,
            device: Device::default(),
            library,
            catalogue,
            stage: None,
            standing: None,
            last_setting: None,
            editor: Editor::default(),
            timeline: Timeline::default(),
            rival: Rival::Given,
            keyboard: Keyboard::default(),
            down: Vec::new(),
            is_in_shortcut: false,
            pointer: None,
            grip: None,
            shows_help: false,
            shows_inspector: false,
            question: None,
            yes_button: None,
            notice: None,
            time_since_end: Duration::ZERO,
            recording_error: None,
            was_reset: false,
            has_changed: true,
            is_open: true,
        };
        match app.awaited {
            Some(level) => app.play(level),
            None => {
                let level = app.first_not_won();
                app.picker.select(level.unwrap_or(0));
            }
        }
        app
    }

    /// The size in pixels that suits what is on show.
    pub fn size(&self) -> (u32, u32) {
        self.stage.as_ref().map_or(PICKER_SIZE, |stage| stage.run.game.size())
    }

    /// Fits the picture and the hints to a device.
    pub fn set_device(&mut self, device: Device) {
        self.has_changed |= std::mem::replace(&mut self.device, device) != device;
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

    /// The levels whose name, author, game or category holds some words, in any case.
    pub fn search(&mut self, words: &str) -> Vec<usize> {
        while self.catalogue.read_on(&*self.library, &self.book) {}
        self.catalogue.search(&*self.library, words)
    }

    /// A line on how many levels are won, with the sums of their bests.
    pub fn totals(&mut self) -> String {
        while self.catalogue.read_on(&*self.library, &self.book) {}
        self.catalogue.totals(&*self.library)
    }

    /// A level's best score and best time in the game's own units, if it has them.
    pub fn bests(&self, level: usize) -> Option<String> {
        let record = self.record(level)?;
        Some(readout::bests(self.library.listing(level).rules?, record.bests()?))
    }

    /// The first level that can be played and has not been won.
    pub fn first_not_won(&mut self) -> Option<usize> {
        self.catalogue.first_not_won(&*self.library, &self.book)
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
        self.stage.as_ref().map(|stage| stage.run.tape())
    }

    /// Whether a level is on show and waits for the user, as when it is paused or over.
    pub fn is_still(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| {
            stage.phase != Phase::Playing || stage.is_over() || stage.takes_text()
        })
    }

    /// Whether the run on show is decided or given up. A dungeon plays on after it is won.
    pub fn is_over(&self) -> bool {
        self.stage.as_ref().is_some_and(Stage::is_over)
    }

    /// Whether the editor of the run's inputs is open.
    pub fn is_editing(&self) -> bool {
        self.editor.is_open
    }

    /// Whether a dungeon waits for a command.
    pub fn takes_text(&self) -> bool {
        self.stage.as_ref().is_some_and(Stage::takes_text)
    }

    /// The last thousand paragraphs of a dungeon's story, made safe to show.
    pub fn transcript(&self) -> Option<Vec<(Tone, &str)>> {
        self.stage.as_ref()?.run.game.transcript()
    }

    /// The score, the clock or the backpack in words, which a [small](Device::is_small) canvas lacks.
    pub fn gauges(&self) -> Option<String> {
        self.stage.as_ref().map(|stage| stage.run.game.gauges(stage.run.machine()))
    }

    /// The line that is on show for a few seconds, such as that a run was recorded.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(notice, _)| notice.as_str())
    }

    /// Shows a line to the user for a few seconds.
    pub fn announce(&mut self, notice: String) {
        (self.notice, self.has_changed) = (Some((notice, NOTICE_TIME)), true);
    }

    /// Whether the sound is off.
    pub fn is_muted(&self) -> bool {
        self.options.mute
    }

    /// The sounds to start now. A host asks after each [`App::advance`].
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let sounds = self.stage.as_mut().map(|stage| std::mem::take(&mut stage.sounds));
        sounds.filter(|_| !self.options.mute).unwrap_or_default()
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some((_, left)) = &mut self.notice {
            *left = left.saturating_sub(elapsed);
            self.has_changed |= self.notice.take_if(|(_, left)| left.is_zero()).is_some();
        }
        if self.stage.is_none() && self.catalogue.read_on(&*self.library, &self.book) {
            self.picker.search_again(&*self.library, &self.catalogue);
            self.has_changed = true;
        }
        let Some(stage) = self.stage.as_mut().filter(|_| !self.shows_help) else {
            return self.keyboard.settle();
        };
        stage.stops_with_tape = self.editor.is_open;
        self.has_changed |= stage.advance(elapsed, &mut self.keyboard);
        self.time_since_end =
            if stage.is_over() { self.time_since_end + elapsed } else { Duration::ZERO };
        // At once, so that a win outlives whatever happens to the process.
        let is_new_win =
            self.standing.as_mut().is_some_and(|standing| standing.note_win(stage.has_won()));
        if stage.is_over() || is_new_win {
            self.report();
        } else if !stage.is_moving() {
            self.keep_work();
            self.keep_open_game();
        }
    }

    /// Goes to a tick of the run, or to its end if that is sooner, and pauses.
    pub fn seek(&mut self, tick: usize) {
        if let Some(stage) = &mut self.stage {
            stage.seek(tick);
            self.has_changed = true;
        }
    }

    /// Whether a dungeon's `reset` has been carried out since this was last asked.
    pub fn take_reset(&mut self) -> bool {
        std::mem::take(&mut self.was_reset)
    }

    /// Hands the run in play to the book and the recorder, so that the app could now be dropped.
    pub fn settle(&mut self) {
        self.report();
    }

    /// Reports the run in play. Fails if the last run could not be recorded.
    pub fn close(mut self) -> Result<(), String> {
        self.report();
        self.recording_error.map_or(Ok(()), Err)
    }
}

//! The whole game, as a host sees it: what is on show, and the time that passes.
//!
//! An [`App`] has one [`Screen`] at a time, and perhaps a [`Dialog`] over it. Those change only
//! themselves and what is [`Shared`], and ask for anything else with a [`Go`]. `input.rs` hands them
//! what the user does, and `navigation.rs` goes where they ask.

mod awards;
mod cards;
mod catalogue;
mod dialogs;
mod input;
mod menus;
mod navigation;
mod playing;
mod shared;
mod stage;

use std::time::Duration;

use mapc_replay::{Record, Tape};
use mapc_vm::Machine;

use crate::canvas::Canvas;
use crate::games::dungeon::Tone;
use crate::host::{Arcade, Library};
use crate::overlay::{self, ACCENT};
use crate::sound::Sound;
pub use awards::Medal;
pub use cards::{Card, EpisodeCard};
use dialogs::Dialog;
pub use dialogs::{Help, KeyGroup};
use input::Held;
use menus::Menu;
use navigation::Go;
use playing::Playing;
pub use playing::{Caption, Mood, NamedRun};
use shared::Shared;
pub use shared::{Device, Options};
use stage::{Phase, Stage};

const MENU_SIZE: (u32, u32) = (960, 740);

/// The whole game, for a host to drive.
pub struct App {
    shared: Shared,
    screen: Screen,
    dialog: Option<Dialog>,
    held: Held,
    /// The level that the host asked for, until it could be started.
    awaited: Option<usize>,
    is_open: bool,
}

enum Screen {
    Menu(Menu),
    /// With the menu that leaving the level goes back to.
    Playing(Box<Playing>, Menu),
}

impl App {
    /// Opens the level or the episode that the options name, or else the list of them.
    pub fn new(library: Box<dyn Library>, options: Options) -> App {
        let (level, episode) = (options.level, options.episode);
        let mut app = App {
            shared: Shared::new(library, options),
            screen: Screen::Menu(Menu::default()),
            dialog: None,
            held: Held::default(),
            awaited: level,
            is_open: true,
        };
        match level {
            Some(level) => app.play(level),
            None => app.go(Go::Shelf),
        }
        episode.into_iter().for_each(|episode| app.play_episode(episode));
        app
    }

    /// Opens a title screen, which offers all that an arcade has.
    pub fn with_title(arcade: Box<dyn Arcade>, options: Options) -> App {
        let mut app = App::new(Box::new(mapc_vm::Pack::default()), options);
        app.shared.arcade = Some(arcade);
        app.go(Go::Home);
        app
    }

    /// The size in pixels that suits what is on show.
    pub fn size(&self) -> (u32, u32) {
        self.stage().map_or(MENU_SIZE, |stage| stage.run.game.size())
    }

    /// Fits the picture and the hints to a device.
    pub fn set_device(&mut self, device: Device) {
        self.shared.has_changed |= std::mem::replace(&mut self.shared.device, device) != device;
    }

    /// `false` once the user has quit.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether the picture would differ from the one last drawn.
    pub fn has_changed(&self) -> bool {
        self.shared.has_changed
    }

    /// Lets time pass. Under a dialog, a level stands still.
    pub fn advance(&mut self, elapsed: Duration) {
        self.shared.advance(elapsed);
        let go = match &mut self.screen {
            _ if self.dialog.is_some() => return self.shared.keyboard.settle(),
            Screen::Menu(menu) => menu.advance(elapsed, &mut self.shared),
            Screen::Playing(playing, _) => playing.advance(elapsed, &mut self.shared),
        };
        go.into_iter().for_each(|go| self.go(go));
    }

    /// Draws everything, at the canvas's size.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.shared.has_changed = false;
        match &mut self.screen {
            Screen::Menu(menu) => menu.draw(canvas, &mut self.shared),
            Screen::Playing(playing, _) => playing.draw(canvas, &self.shared),
        }
        let (shared, help) = (&self.shared, self.help());
        overlay::over(canvas, |overlay| {
            match &mut self.screen {
                Screen::Menu(_) => overlay.spare_the_foot(menus::foot(overlay.canvas)),
                Screen::Playing(playing, _) => playing.draw_timeline(overlay, shared),
            }
            if shared.options.shows_diagnostics {
                overlay.diagnostics(&shared.catalogue.library.diagnostics());
            }
            if let (Some((notice, _)), false) = (&shared.notice, shared.options.host_shows_text) {
                overlay.pill(notice, ACCENT, None);
            }
            match (&mut self.dialog, &self.screen) {
                (Some(dialog), _) => dialog.draw(overlay, help, shared),
                (None, Screen::Playing(playing, _)) => playing.draw_words(overlay, shared),
                (None, Screen::Menu(_)) => {}
            }
        });
    }

    /// What is going on, in words that a screen reader or a script can get at.
    pub fn title(&self) -> String {
        let title = match (&self.dialog, &self.screen) {
            (Some(Dialog::Settings(_)), _) => "Settings".into(),
            (Some(Dialog::Question(question)), _) => question.text.clone(),
            (_, Screen::Menu(menu)) => menu.title(&self.shared),
            (_, Screen::Playing(playing, _)) => playing.title(),
        };
        format!("{title} - maprun")
    }

    /// The line that is on show for a few seconds, such as that a run was recorded.
    pub fn notice(&self) -> Option<&str> {
        self.shared.notice.as_ref().map(|(notice, _)| notice.as_str())
    }

    /// Shows a line to the user for a few seconds.
    pub fn announce(&mut self, notice: String) {
        self.shared.announce(notice);
    }

    /// The list of keys, while it is on show.
    pub fn help(&self) -> Option<Help> {
        matches!(self.dialog, Some(Dialog::Help)).then(|| Help::of(&self.screen, &self.shared))
    }

    /// What the user must [answer](App::answer) before a run or an episode is dropped.
    pub fn question(&self) -> Option<&str> {
        let Some(Dialog::Question(question)) = &self.dialog else { return None };
        Some(&question.text)
    }

    /// Whether the settings are on show.
    pub fn shows_settings(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Settings(_)))
    }

    /// Whether the sound is off.
    pub fn is_muted(&self) -> bool {
        self.shared.options.mute
    }

    /// The sounds to start now. A host asks after each [`App::advance`].
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let sounds = self.with_playing(|playing, _| std::mem::take(&mut playing.stage.sounds));
        sounds.filter(|_| !self.is_muted()).unwrap_or_default()
    }

    /// Whether a dungeon's `reset` has been carried out since this was last asked.
    pub fn take_reset(&mut self) -> bool {
        std::mem::take(&mut self.shared.was_reset)
    }

    /// Hands the run in play to the book and the recorder, so that the app could now be dropped.
    pub fn settle(&mut self) {
        self.with_playing(Playing::report);
        // Quitting has dealt with a dungeon's game already.
        if self.is_open {
            self.with_playing(Playing::rescue_game);
        }
    }

    /// Reports the run in play. Fails if the last run could not be recorded.
    pub fn close(mut self) -> Result<(), String> {
        self.settle();
        self.shared.recording_error.map_or(Ok(()), Err)
    }

    fn playing(&self) -> Option<&Playing> {
        let Screen::Playing(playing, _) = &self.screen else { return None };
        Some(playing)
    }

    fn with_playing<T>(
        &mut self,
        change: impl FnOnce(&mut Playing, &mut Shared) -> T,
    ) -> Option<T> {
        let Screen::Playing(playing, _) = &mut self.screen else { return None };
        Some(change(playing, &mut self.shared))
    }

    fn stage(&self) -> Option<&Stage> {
        self.playing().map(|playing| &playing.stage)
    }
}

/// The levels, for a host that lists them itself.
impl App {
    /// The levels on offer.
    pub fn library(&self) -> &dyn Library {
        &*self.shared.catalogue.library
    }

    /// The levels whose name, author, game or category holds some words, in any case.
    pub fn search(&mut self, words: &str) -> Vec<usize> {
        self.shared.catalogue.read_all();
        self.shared.catalogue.search(words)
    }

    /// A line on how many levels are won, with the sums of their bests.
    pub fn totals(&mut self) -> String {
        self.shared.catalogue.read_all();
        self.shared.catalogue.totals()
    }

    /// What a list says of a level, if there is one of that number.
    pub fn card(&self, level: usize) -> Option<Card> {
        let catalogue = &self.shared.catalogue;
        (level < catalogue.len()).then(|| Card::of(catalogue, level))
    }

    /// What a list says of each episode.
    pub fn episodes(&self) -> Vec<EpisodeCard> {
        let catalogue = &self.shared.catalogue;
        catalogue.episodes().iter().map(|episode| EpisodeCard::of(catalogue, episode)).collect()
    }

    /// The player's progress on a level, or `None` if the level is faulty.
    pub fn record(&self, level: usize) -> Option<Record> {
        let catalogue = &self.shared.catalogue;
        Some(catalogue.book.record(catalogue.place(level, &catalogue.program(level).ok()?)))
    }
}

/// The level in play. In a menu, there is none.
impl App {
    /// Its number.
    pub fn level(&self) -> Option<usize> {
        self.playing().map(|playing| playing.level.number)
    }

    /// The number of the episode that it is played in.
    pub fn episode(&self) -> Option<u32> {
        Some(self.playing()?.episode.as_ref()?.number)
    }

    /// The state on show.
    pub fn machine(&self) -> Option<&Machine> {
        self.stage().map(|stage| stage.run.machine())
    }

    /// The state that the run starts from. In an episode, its clock is what the last level left.
    pub fn fresh(&self) -> Option<&Machine> {
        self.stage().map(|stage| stage.run.fresh())
    }

    /// The run's input: the ticks played, and in a replay those still to come.
    pub fn tape(&self) -> Option<&Tape> {
        self.stage().map(|stage| stage.run.tape())
    }

    /// Whether it waits for the user, as when it is paused or over.
    pub fn is_still(&self) -> bool {
        let is_still = |it: &Stage| it.phase != Phase::Playing || it.is_over() || it.takes_text();
        self.stage().is_some_and(is_still)
    }

    /// Whether the run on show is decided or given up. A dungeon plays on after it is won.
    pub fn is_over(&self) -> bool {
        self.stage().is_some_and(Stage::is_over)
    }

    /// Whether the editor of the run's inputs is open.
    pub fn is_editing(&self) -> bool {
        self.playing().is_some_and(Playing::is_editing)
    }

    /// Whether a dungeon waits for a command.
    pub fn takes_text(&self) -> bool {
        self.stage().is_some_and(Stage::takes_text)
    }

    /// The last thousand paragraphs of a dungeon's story, made safe to show.
    pub fn transcript(&self) -> Option<Vec<(Tone, &str)>> {
        self.stage()?.run.game.transcript()
    }

    /// The score, the clock or the backpack in words, which a [small](Device::is_small) canvas lacks.
    pub fn gauges(&self) -> Option<String> {
        self.stage().map(|stage| stage.run.game.gauges(stage.run.machine()))
    }

    /// The words over it, if it has any now.
    pub fn caption(&self) -> Option<Caption> {
        Caption::of(self.playing().filter(|_| !self.shows_settings())?, &self.shared)
    }

    /// The run on show, the player's bests, slots and edited runs, and those that came with the level.
    pub fn runs(&mut self) -> Vec<NamedRun> {
        self.settle();
        self.playing().map(|playing| NamedRun::all(playing, &self.shared)).unwrap_or_default()
    }

    /// What a host must ask before it leaves the level by itself, if that would lose an episode's wins.
    pub fn episode_question(&self) -> Option<&'static str> {
        self.playing()?.episode_question()
    }

    /// Whether closing the host now would lose commands that the player has typed in a dungeon.
    pub fn would_lose_game(&self) -> bool {
        self.playing().is_some_and(|playing| playing.would_lose_game(&self.shared))
    }

    /// Goes to a tick of the run, or to its end if that is sooner, and pauses.
    pub fn seek(&mut self, tick: usize) {
        self.shared.has_changed = true;
        self.with_playing(|playing, _| playing.stage.seek(tick));
    }

    /// Drops the rest of the run, and waits for the user's first move. Unlike
    /// [`Action::TakeOver`](crate::Action::TakeOver), it means the same whatever is on show.
    pub fn play_from_here(&mut self) {
        self.shared.has_changed = true;
        self.with_playing(|playing, _| playing.play_from_here());
    }

    /// Shows the library's [ghosts](Library::ghosts), whichever were chosen before.
    pub fn race_given_ghosts(&mut self) {
        self.with_playing(|playing, shared| playing.race_given_ghosts(shared));
    }
}

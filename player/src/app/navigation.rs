//! Going from screen to screen.

use mapc_replay::{Book, Tape};

use super::dialogs::{Dialog, Question};
use super::menus::Menu;
use super::playing::{EpisodeInPlay, Level, Playing, Source, Start};
use super::{App, Screen};
use crate::host::Library;

/// Where a screen asks to go.
pub(super) enum Go {
    Level(usize, Source),
    /// By its number.
    Episode(u32, Source),
    /// The level that an episode has come to.
    NextInEpisode(EpisodeInPlay),
    /// The episodes of the catalogue, or its levels if it has none.
    Shelf,
    Menu(Menu),
    /// From a level, back to the menu that it was chosen in.
    List,
    /// The same, and on to whatever comes after the level there.
    Onwards,
    /// The title screen, or out if there is none.
    Home,
    Quit,
    Reload,
    Settings,
    Ask(Question),
}

impl App {
    /// Starts a level, with the library's [input](Library::input) if it has one.
    pub fn play(&mut self, level: usize) {
        self.go(Go::Level(level, Source::Given));
    }

    /// Starts a level with the player's best run, if there is one.
    pub fn play_best(&mut self, level: usize) {
        self.go(Go::Level(level, Source::Best));
    }

    /// Starts a level as a replay of `tape`. If it is the one in play, its episode goes on.
    pub fn watch(&mut self, level: usize, tape: Tape) {
        let episode = self.playing().filter(|playing| playing.level.number == level);
        let episode = episode.and_then(|playing| playing.episode.clone());
        self.start(level, episode, |_, _| Ok(Start::Replay(tape)));
    }

    /// Starts the episode of this number.
    pub fn play_episode(&mut self, number: u32) {
        self.go(Go::Episode(number, Source::Given));
    }

    /// Leaves the level for the list of levels.
    pub fn show_list(&mut self) {
        self.go(Go::List);
    }

    /// Replaces the levels, and starts the one in play afresh unless it is now faulty.
    pub fn set_library(&mut self, library: Box<dyn Library>) {
        self.settle();
        self.shared.catalogue.set_library(library);
        self.take_up_library();
    }

    /// The same with the library [read again](Library::reload).
    pub fn reload(&mut self) {
        self.settle();
        match self.shared.catalogue.library.reload() {
            Ok(false) => {}
            Ok(true) => {
                self.shared.announce("Reloaded");
                self.shared.catalogue.refresh();
                self.take_up_library();
            }
            Err(error) => {
                self.shared.catalogue.refresh();
                self.shared.announce(error);
            }
        }
    }

    /// Answers the [question](App::question). After a no, the game goes on.
    pub fn answer(&mut self, is_yes: bool) {
        self.shared.has_changed = true;
        let is_question = |dialog: &mut Dialog| matches!(dialog, Dialog::Question(_));
        if let Some(Dialog::Question(Question { action, .. })) = self.dialog.take_if(is_question) {
            let go = self.with_playing(|playing, shared| playing.answer(action, is_yes, shared));
            go.flatten().into_iter().for_each(|go| self.go(go));
        }
    }

    pub(super) fn go(&mut self, go: Go) {
        self.shared.has_changed = true;
        match go {
            Go::Level(number, source) => {
                self.start(number, None, |level, book| level.start(source, book));
            }
            Go::Episode(number, source) => {
                match EpisodeInPlay::new(number, source, &self.shared.catalogue) {
                    Some(episode) => self.start_in(episode),
                    None => self.shared.announce(format!("There is no episode {number:02}")),
                }
            }
            Go::NextInEpisode(episode) => self.start_in(episode),
            Go::Shelf => self.screen = Screen::Menu(Menu::of_shelf(&self.shared.catalogue)),
            Go::Menu(menu) => self.screen = Screen::Menu(menu),
            Go::List => self.leave_level(false),
            Go::Onwards => self.leave_level(true),
            Go::Home if self.shared.arcade.is_some() => {
                self.screen = Screen::Menu(Menu::of_title(&self.shared));
            }
            Go::Home | Go::Quit => self.is_open &= !self.shared.options.can_quit,
            Go::Reload => self.reload(),
            Go::Settings => self.interrupt(Dialog::Settings(Default::default())),
            Go::Ask(question) => self.interrupt(Dialog::Question(question)),
        }
    }

    /// The level stays paused when the dialog has gone, so that the user can find the keys again.
    fn interrupt(&mut self, dialog: Dialog) {
        self.with_playing(|playing, _| playing.stage.pause());
        self.dialog = Some(dialog);
    }

    /// An episode goes on if the levels that it has won are as they were.
    fn take_up_library(&mut self) {
        self.shared.has_changed = true;
        let episode = self.playing().and_then(|playing| playing.episode.as_ref());
        match episode.map(|episode| episode.in_edition(&self.shared.catalogue)) {
            Some(Some(episode)) => return self.start_in(episode),
            Some(None) => {
                self.shared.announce("The episode ends here, since its levels have changed")
            }
            None => {}
        }
        self.level().or(self.awaited).into_iter().for_each(|level| self.play(level));
    }

    fn start_in(&mut self, episode: EpisodeInPlay) {
        self.start(episode.level(), Some(episode.clone()), |level, book| {
            episode.start(level, book)
        });
    }

    /// If the level is faulty, says so and leaves things as they are.
    fn start(
        &mut self,
        number: usize,
        episode: Option<EpisodeInPlay>,
        how: impl FnOnce(&Level, &Book) -> Result<Start, String>,
    ) {
        let (catalogue, is_in_play) = (&self.shared.catalogue, self.level() == Some(number));
        let opened = Level::open(catalogue, number)
            .and_then(|level| Ok((how(&level, &catalogue.book)?, level)));
        let (start, level) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                self.shared.options.shows_diagnostics = true;
                let rest = if is_in_play { "; this is the last good one" } else { "" };
                return self.shared.announce(format!("{error}{rest}"));
            }
        };
        // A notice is about the level that it was given on. One that leaving it gives is still shown.
        self.shared.notice.take_if(|_| !is_in_play);
        let menu = self.take_menu();
        let playing = Playing::new(level, start, episode, &mut self.shared);
        (self.screen, self.awaited) = (Screen::Playing(Box::new(playing), menu), None);
    }

    fn leave_level(&mut self, goes_on: bool) {
        let Some(level) = self.level() else { return };
        let mut menu = self.take_menu();
        self.dialog = None;
        self.shared.bench.close_editor();
        menu.come_back(level, goes_on, &self.shared);
        self.screen = Screen::Menu(menu);
    }

    /// Ends the level in play, if there is one, and gives the menu that is then on show.
    fn take_menu(&mut self) -> Menu {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Question(_)));
        match std::mem::replace(&mut self.screen, Screen::Menu(Menu::default())) {
            Screen::Menu(menu) => menu,
            Screen::Playing(playing, menu) => {
                playing.close(&mut self.shared);
                menu
            }
        }
    }
}

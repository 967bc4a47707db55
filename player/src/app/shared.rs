//! What outlasts every screen: the host's wishes, the levels, the controls and the notice.

use std::time::Duration;

use mapc_replay::{Book, Storage};
use mapc_vm::dungeon::Language;

use super::catalogue::Catalogue;
use super::playing::Bench;
use crate::action::Action;
use crate::host::{Arcade, Library, Preferences};
use crate::keyboard::Keyboard;
use crate::settings::Settings;

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What a host asks of an [`App`](super::App), and lends to it.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// The level to start with. Without one, the list opens at the first level that is not won.
    pub level: Option<usize>,
    /// The number of the episode to start with, in place of a level.
    pub episode: Option<u32>,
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
    /// The user is an author who is trying levels out, so tries and deaths are not counted.
    pub is_testing: bool,
    /// The host lays words out itself: the [caption](super::App::caption), the
    /// [notice](super::App::notice), the [help](super::App::help) and a dungeon's
    /// [transcript](super::App::transcript). It also takes a dungeon's [lines](super::App::enter_line).
    pub host_shows_text: bool,
    /// The host is a web page. Its browser keeps some keys, and may close it with no question, so a
    /// dungeon's game is kept after each command. Starting again goes to the very start, and not to a
    /// saved game or a recording.
    pub is_page: bool,
    /// Whether there is anywhere to quit to. A window has a desktop, but a page has nothing.
    pub can_quit: bool,
    /// Which keys do what.
    pub settings: Settings,
    /// Where changed settings are kept. Without it, they last as long as the app.
    pub preferences: Option<Box<dyn Preferences>>,
    /// Where progress is kept. Without it, progress lasts as long as the app.
    pub storage: Option<Box<dyn Storage>>,
}

/// What the user plays on. It may change at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// The canvas is too small for the games' own gauges, so the host shows [them](super::App::gauges).
    pub is_small: bool,
    /// The user plays by touch, so hints name the host's buttons and no keys.
    pub is_touched: bool,
}

pub(super) struct Shared {
    pub(super) options: Options,
    /// The settings as the host has them, which are behind if it could not save a change.
    pub(super) saved_settings: Settings,
    pub(super) device: Device,
    /// With one, the game has a title screen.
    pub(super) arcade: Option<Box<dyn Arcade>>,
    /// Which of its shelves the catalogue has. It has none if it has a level that was just made.
    pub(super) shelf: Option<usize>,
    pub(super) catalogue: Catalogue,
    pub(super) keyboard: Keyboard,
    /// The tools as the last level left them. The level in play has them meanwhile.
    pub(super) bench: Bench,
    /// A line for the user, and how long it is still shown.
    pub(super) notice: Option<(String, Duration)>,
    /// Why the last run could not be recorded.
    pub(super) recording_error: Option<String>,
    /// Whether a dungeon has been reset since the host last asked.
    pub(super) was_reset: bool,
    pub(super) has_changed: bool,
}

impl Shared {
    pub(super) fn new(library: Box<dyn Library>, mut options: Options) -> Shared {
        options.mute |= options.settings.mute;
        Shared {
            catalogue: Catalogue::new(library, Book::new(options.storage.take())),
            bench: Bench::new(options.whole),
            saved_settings: options.settings.clone(),
            options,
            device: Device::default(),
            arcade: None,
            shelf: None,
            keyboard: Keyboard::default(),
            notice: None,
            recording_error: None,
            was_reset: false,
            has_changed: true,
        }
    }

    pub(super) fn announce(&mut self, notice: impl Into<String>) {
        (self.notice, self.has_changed) = (Some((notice.into(), NOTICE_TIME)), true);
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        if let Some((_, left)) = &mut self.notice {
            *left = left.saturating_sub(elapsed);
            self.has_changed |= self.notice.take_if(|(_, left)| left.is_zero()).is_some();
        }
    }

    /// An action's first key, for a hint.
    pub(super) fn key(&self, action: Action) -> &'static str {
        self.options.settings.label(action)
    }

    /// Whether leaving a level leads to a choice of others.
    pub(super) fn has_menu(&self) -> bool {
        self.catalogue.len() > 1 || self.arcade.is_some()
    }

    /// Whether the level was made on request, so that the next one can be too.
    pub(super) fn makes_levels(&self) -> bool {
        self.arcade.is_some() && self.shelf.is_none()
    }
}

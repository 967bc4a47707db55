//! What each game looks like and how it is controlled, behind one interface that the window,
//! screenshots, GIFs and thumbnails share.

mod cave;
pub(crate) mod dungeon;
mod platform;

use std::sync::Arc;
use std::time::Duration;

use mapc_vm::{Input, Machine, Rules};

use crate::canvas::Canvas;
use crate::keyboard::{Key, Keyboard};
use crate::level_file::LevelFile;

/// The picture and the controls of one run. A restart or a rewind makes a new one.
pub(crate) trait Game {
    /// The size in pixels of a screenshot, and of the window when it opens.
    fn size(&self) -> (u32, u32);

    /// The time from tick to tick, or `None` if each typed command is a tick.
    fn tick_length(&self) -> Option<Duration>;

    /// Draws the whole screen on a black canvas, which may have any size.
    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame);

    /// Draws the whole level, small, for the picker.
    fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        self.draw(canvas, &Frame::still(machine));
    }

    /// Called after every tick, drawn or not, so it must be cheap and keep a bounded memory.
    /// `command` is the line that was typed, in a game that has commands.
    fn ticked(&mut self, _machine: &Machine, _command: &str) {}

    /// The input for the next tick, in a game that has a tick length.
    fn input(&mut self, _keyboard: &Keyboard) -> Input {
        Input::None
    }

    /// The key that ends the run at once.
    fn give_up_key(&self) -> Option<Key> {
        None
    }

    /// Takes a keystroke, in a game that has commands.
    fn typed(&mut self, _stroke: Stroke, _machine: &Machine) -> Option<Request> {
        None
    }

    /// The commands of a saved game, which are played before the player's first.
    fn saved_commands(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The game's own keys, each with what it does. The window adds those common to all games.
    fn help(&self) -> &'static [(&'static str, &'static str)];

    /// The end screen of a decided run, or `None` to play on.
    fn ending(&self, machine: &Machine) -> Option<Ending>;
}

/// The game for a machine that has not ticked yet.
pub(crate) fn start(machine: &Machine, context: &Context) -> Box<dyn Game> {
    match machine.program().rules() {
        Rules::Cave => cave::start(machine),
        Rules::Platform => platform::start(machine),
        _ => dungeon::start(machine, context),
    }
}

/// What a game may need to know besides its level.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// The file that progress may be saved in or beside, and the level's index in it. `None` where
    /// nothing must be saved or resumed: in pictures, replays, bundled examples and standard input.
    pub(crate) file: Option<(Arc<LevelFile>, usize)>,
    /// `--language`.
    pub(crate) language: Option<String>,
}

/// A moment between two ticks.
pub(crate) struct Frame<'a> {
    pub(crate) machine: &'a Machine,
    /// The state one tick earlier; before the first tick, the same state.
    pub(crate) previous: &'a Machine,
    /// How far things have come from `previous` (0) to `machine` (1).
    pub(crate) fraction: f32,
}

impl<'a> Frame<'a> {
    pub(crate) fn still(machine: &'a Machine) -> Frame<'a> {
        Frame { machine, previous: machine, fraction: 1.0 }
    }
}

/// A keystroke. It repeats while the key is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// A character that is no control character.
    Character(char),
    /// A key, whether or not it also gave a character.
    Key(Key),
}

/// What a keystroke asks of the window.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// Play this line as the next tick.
    Command(String),
    /// Read the level's file again and start afresh, as after a reset.
    Reload,
    /// Leave the level.
    Quit,
}

/// The words on an end screen.
pub(crate) struct Ending {
    /// Two or three words.
    pub(crate) title: String,
    /// One line, such as the score.
    pub(crate) detail: String,
}

//! What each game looks like and how it is controlled, behind one interface that the window,
//! screenshots, GIFs and thumbnails share.

mod cave;
pub(crate) mod closeup;
pub(crate) mod dungeon;
mod marks;
mod platform;
pub(crate) mod readout;

use std::collections::BTreeSet;
use std::time::Duration;

use mapc_replay::Tape;
use mapc_spec::KnownRules;
use mapc_vm::dungeon::{Language, Phrasebook, Room};
use mapc_vm::{Input, Machine, View};

use crate::action::Action;
use crate::camera::{Extent, Placement};
use crate::canvas::{Canvas, Colour, Point};
use crate::event::Key;
use crate::host::Saves;
use crate::keyboard::Keyboard;
pub(crate) use cave::DIRECTIONS;
use dungeon::Tone;
pub(crate) use marks::{Marks, draw_on_map};
pub(crate) use platform::KEYS;

/// The picture and the controls of one run. A restart makes a new one.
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

    /// What the game's own gauges show, in words.
    fn gauges(&self, machine: &Machine) -> String {
        readout::status(machine)
    }

    /// What [`Game::draw_whole`] shows.
    fn extent(&self, machine: &Machine) -> Extent;

    /// Draws all of the level for its author, on a canvas whose unit is a pixel.
    fn draw_whole(&mut self, canvas: &mut Canvas, frame: &Frame, placement: Placement);

    /// A level point as the source writes it, and then what is there.
    fn describe(&self, machine: &Machine, point: Point) -> Vec<String>;

    /// The run has jumped to `machine`, so whatever lingers from earlier ticks is out of date.
    /// `seen` has the rooms of a dungeon that were entered on the way.
    fn jumped(&mut self, _machine: &Machine, _seen: BTreeSet<Room>) {}

    /// Called after every tick, drawn or not, so it must be cheap and keep a bounded memory.
    /// `command` is the line that was typed, in a game that has commands.
    fn ticked(&mut self, _machine: &Machine, _command: &str) {}

    /// The input for the next tick, in a game that has a tick length.
    fn input(&self, _keyboard: &Keyboard, _machine: &Machine) -> Input {
        Input::None
    }

    /// What the game is steered with, in the order of the editor's rows.
    fn controls(&self) -> &'static [Action] {
        &[]
    }

    /// Whether [`Action::Back`] ends a run that is going on. Otherwise it pauses.
    fn is_given_up_by_escape(&self) -> bool {
        false
    }

    /// How far down the picture the player is, from 0 to 1, in a game whose picture does not scroll.
    fn depth_of_player(&self, _machine: &Machine) -> Option<f32> {
        None
    }

    /// Takes a keystroke, in a game that has commands. `tape` has led to `machine`.
    fn typed(&mut self, _stroke: Stroke, _machine: &Machine, _tape: &Tape) -> Option<Request> {
        None
    }

    /// Takes a whole line that was typed elsewhere, such as in a page's input field.
    fn entered(&mut self, _line: String, _machine: &Machine, _tape: &Tape) -> Option<Request> {
        None
    }

    /// The story so far, in a game that has commands.
    fn transcript(&self) -> Option<Vec<(Tone, &str)>> {
        None
    }

    /// The line that is being typed, on either side of the cursor.
    fn prompt(&self) -> (&str, &str) {
        ("", "")
    }

    /// The words of a game that has commands.
    fn phrasebook(&self) -> Option<&Phrasebook> {
        None
    }

    /// Whether leaving now would lose commands that the player could have saved.
    fn has_unsaved_progress(&self) -> bool {
        false
    }

    /// Whether the player has saved since this was last asked.
    fn take_save(&mut self) -> bool {
        false
    }

    /// The commands of a saved game, which are played before the player's first.
    fn saved_commands(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The game's own actions, each with what it does. The app adds those common to all games.
    fn help(&self) -> &'static [(&'static [Action], &'static str)] {
        &[]
    }

    /// How long things go on moving after a run has ended in this state, as when a body falls.
    /// `end` is the state that the run is in now.
    fn aftermath(&self, _end: &Machine) -> Duration {
        Duration::ZERO
    }

    /// The end screen of a decided run, or `None` to play on.
    fn ending(&self, machine: &Machine) -> Option<Ending>;
}

/// The game for a machine that has not ticked yet.
pub(crate) fn start(machine: &Machine, context: Context) -> Box<dyn Game> {
    match machine.program().rules().known() {
        KnownRules::Cave => cave::start(machine),
        KnownRules::Platform => platform::start(machine),
        KnownRules::Dungeon => dungeon::start(machine, context),
    }
}

/// The level point of the player's middle. A level with no player gives one that is never drawn.
pub(crate) fn player(machine: &Machine) -> Point {
    const NOWHERE: Point = (f32::NAN, f32::NAN);
    match machine.view() {
        View::Cave(cave) => (cave.player().column as f32 + 0.5, cave.player().row as f32 + 0.5),
        View::Platform(platform) => platform
            .ninja()
            .map_or(NOWHERE, |ninja| (ninja.position.x as f32, ninja.position.y as f32)),
        View::Dungeon(dungeon) => (dungeon.room().x as f32, dungeon.room().y as f32),
        _ => NOWHERE,
    }
}

/// What a game may need to know besides its level.
#[derive(Default)]
pub(crate) struct Context {
    /// `None` where nothing must be saved or resumed, as in pictures and replays.
    pub(crate) saves: Option<Box<dyn Saves>>,
    /// Commands to start with in place of the saved game's.
    pub(crate) commands: Option<Vec<String>>,
    pub(crate) language: Option<Language>,
    /// Whether the host shows a dungeon's transcript and prompt, so that the canvas need not.
    pub(crate) host_shows_text: bool,
}

/// A moment between two ticks.
pub(crate) struct Frame<'a> {
    pub(crate) machine: &'a Machine,
    /// The state one tick earlier; before the first tick, the same state.
    pub(crate) previous: &'a Machine,
    /// How far things have come from `previous` (0) to `machine` (1).
    pub(crate) fraction: f32,
    /// How far the run's [aftermath](Game::aftermath) has come, once its last tick has been shown.
    pub(crate) since_end: Duration,
    pub(crate) ghosts: &'a [Apparition<'a>],
    pub(crate) marks: Marks,
    /// The player's level point at each tick of the run, as far as that is known.
    pub(crate) path: &'a [Point],
}

/// A ghost at the moment that is being drawn.
pub(crate) struct Apparition<'a> {
    pub(crate) frame: Frame<'a>,
    pub(crate) name: &'a str,
    pub(crate) colour: Colour,
}

impl<'a> Frame<'a> {
    pub(crate) fn still(machine: &'a Machine) -> Frame<'a> {
        Frame {
            machine,
            previous: machine,
            fraction: 1.0,
            since_end: Duration::ZERO,
            ghosts: &[],
            marks: Marks::default(),
            path: &[],
        }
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

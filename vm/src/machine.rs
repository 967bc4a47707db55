//! One machine for the three games.

use std::hash::Hasher;
use std::sync::Arc;

use mapc_spec::{Program, Rules};

use crate::cave::{self, Cave};
use crate::dungeon::{self, Dungeon};
use crate::platform::{self, Platform};

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided yet.
    Running,
    /// The player has reached the exit or the goal.
    Won,
    /// The player has been killed.
    Dead,
    /// Time has run out.
    Timeout,
}

impl Outcome {
    /// `running`, `won`, `dead` or `timeout`.
    pub fn name(self) -> &'static str {
        ["running", "won", "dead", "timeout"][self as usize]
    }
}

/// What the player does in one tick. An input for another game counts as [`Input::None`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// No key and no command.
    #[default]
    None,
    /// A move or a snap.
    Cave(cave::Action),
    /// The keys that are down.
    Platform(platform::Keys),
    /// A typed command.
    Dungeon(dungeon::Command),
}

impl From<cave::Action> for Input {
    fn from(action: cave::Action) -> Input {
        Input::Cave(action)
    }
}

impl From<platform::Keys> for Input {
    fn from(keys: platform::Keys) -> Input {
        Input::Platform(keys)
    }
}

impl From<dungeon::Command> for Input {
    fn from(command: dungeon::Command) -> Input {
        Input::Dungeon(command)
    }
}

impl<I: Into<Input>> From<Option<I>> for Input {
    fn from(input: Option<I>) -> Input {
        input.map_or(Input::None, I::into)
    }
}

/// A machine's state, to be read but not changed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View<'a> {
    /// A cave.
    Cave(&'a Cave),
    /// A platform level.
    Platform(&'a Platform),
    /// A dungeon.
    Dungeon(&'a Dungeon),
}

/// A level in play.
///
/// A clone is a fork: it shares what never changes, and copies the rest. `clone_from` reuses the
/// memory of the machine that it overwrites.
#[derive(Debug)]
pub struct Machine(Game);

// Boxing the large variants would put a pointer between every tick and its state.
#[allow(clippy::large_enum_variant)]
#[derive(Clone, Debug)]
enum Game {
    Cave(Cave),
    Platform(Platform),
    Dungeon(Dungeon),
}

/// What the machine asks of each game's rules.
pub(crate) trait Laws: Clone {
    fn new(program: &Program) -> Self;
    fn program(&self) -> &Program;
    fn tick(&mut self, input: Input);
    fn play<I: Copy + Into<Input>>(&mut self, inputs: &[I]) {
        inputs.iter().for_each(|&input| self.tick(input.into()));
    }
    fn outcome(&self) -> Outcome;
    fn ticks(&self) -> u32;
    fn score(&self) -> u32;
    /// Appends to `inputs`.
    fn legal_inputs(&self, inputs: &mut Vec<Input>);
    fn hash_state(&self, hasher: &mut impl Hasher);
    /// The bytes on the heap that a clone copies.
    fn heap_bytes(&self) -> usize;
}

/// `clone_from` for what a level's forks share. Threads would otherwise fight over its count.
#[inline]
pub(crate) fn share<T>(own: &mut Arc<T>, source: &Arc<T>) {
    if !Arc::ptr_eq(own, source) {
        *own = source.clone();
    }
}

macro_rules! with_game {
    ($machine:expr, $game:ident => $body:expr) => {
        match $machine {
            Game::Cave($game) => $body,
            Game::Platform($game) => $body,
            Game::Dungeon($game) => $body,
        }
    };
}

impl Machine {
    /// Sets a level up, ready for its first tick. To start many runs, clone one fresh machine.
    pub fn new(program: &Program) -> Machine {
        Machine(match program.rules() {
            Rules::Cave => Game::Cave(Cave::new(program)),
            Rules::Platform => Game::Platform(Platform::new(program)),
            _ => Game::Dungeon(Dungeon::new(program)),
        })
    }

    /// The level that it plays.
    pub fn program(&self) -> &Program {
        with_game!(&self.0, game => game.program())
    }

    /// Plays one tick. A cave or a platform level that is decided stays as it is; a dungeon plays on.
    #[inline]
    pub fn tick(&mut self, input: impl Into<Input>) {
        let input = input.into();
        with_game!(&mut self.0, game => game.tick(input))
    }

    /// The same as a [`tick`](Machine::tick) for each input, and a little quicker.
    #[inline]
    pub fn play<I: Copy + Into<Input>>(&mut self, inputs: &[I]) {
        with_game!(&mut self.0, game => game.play(inputs))
    }

    /// How the run stands.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        with_game!(&self.0, game => game.outcome())
    }

    /// The ticks played, counting the one that decided the run.
    #[inline]
    pub fn ticks(&self) -> u32 {
        with_game!(&self.0, game => game.ticks())
    }

    /// A cave's points, the ticks left on a platform level's clock, or 0 in a dungeon.
    pub fn score(&self) -> u32 {
        with_game!(&self.0, game => game.score())
    }

    /// The state, for drawing it or for guiding a search.
    #[inline]
    pub fn view(&self) -> View<'_> {
        match &self.0 {
            Game::Cave(cave) => View::Cave(cave),
            Game::Platform(platform) => View::Platform(platform),
            Game::Dungeon(dungeon) => View::Dungeon(dungeon),
        }
    }

    /// Replaces the contents of `inputs` with what a player could usefully give in the next tick.
    /// Every state that a keyboard can reach is reached by these.
    pub fn legal_inputs(&self, inputs: &mut Vec<Input>) {
        inputs.clear();
        with_game!(&self.0, game => game.legal_inputs(inputs))
    }

    /// A hash of the state without the time that has passed, so that a search can tell where it has
    /// been. Keys compare within one level and one release; they are not for storing.
    pub fn state_key(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        with_game!(&self.0, game => game.hash_state(&mut hasher));
        hasher.finish()
    }

    /// The bytes that a fork of this state takes, so that a search can bound its memory.
    pub fn fork_size(&self) -> usize {
        size_of::<Machine>() + with_game!(&self.0, game => game.heap_bytes())
    }
}

impl Clone for Machine {
    fn clone(&self) -> Machine {
        Machine(self.0.clone())
    }

    fn clone_from(&mut self, source: &Machine) {
        match (&mut self.0, &source.0) {
            (Game::Cave(this), Game::Cave(source)) => this.clone_from(source),
            (Game::Platform(this), Game::Platform(source)) => this.clone_from(source),
            (Game::Dungeon(this), Game::Dungeon(source)) => this.clone_from(source),
            (this, source) => *this = source.clone(),
        }
    }
}

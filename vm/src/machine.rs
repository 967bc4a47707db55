//! One machine for the three games.

use std::hash::Hasher;
use std::sync::Arc;

use mapc_spec::{KnownRules, Program};

use crate::cave::{self, Cave};
use crate::dungeon::{self, Dungeon};
use crate::event::{Event, EventLog};
use crate::key::KeyHasher;
use crate::platform::{self, NinjaView, Platform};
use crate::size;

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

// Boxed, so that each game takes only its own size, and a search can swap machines cheaply.
#[derive(Clone, Debug)]
enum Game {
    Cave(Box<Cave>),
    Platform(Box<Platform>),
    Dungeon(Box<Dungeon>),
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
    /// The bytes on the heap that a clone copies, counted with [`size::bytes`].
    fn heap_bytes(&self) -> usize;
    fn events(&self) -> &[Event];
    fn event_log(&mut self) -> Option<&mut EventLog>;
}

/// `clone_from` for what a level's forks share. It leaves the reference count alone when it can,
/// because threads that fork one level would contend for it.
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
        Machine(match program.rules().known() {
            KnownRules::Cave => Game::Cave(Cave::new(program).into()),
            KnownRules::Platform => Game::Platform(Platform::new(program).into()),
            KnownRules::Dungeon => Game::Dungeon(Dungeon::new(program).into()),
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

    /// The same as a [`tick`](Machine::tick) for each input, and a little quicker. Inputs past the
    /// end of a cave's or a platform level's run cost nothing.
    #[inline]
    pub fn play<I: Copy + Into<Input>>(&mut self, inputs: &[I]) {
        with_game!(&mut self.0, game => game.play(inputs))
    }

    /// Plays as much of the next tick as no input can change, so that several inputs can be tried
    /// for the cost of one tick. The next [`tick`](Machine::tick), of this machine or of a fork of it,
    /// plays only the rest. A second call does nothing.
    ///
    /// In a platform level that is all but the ninja's response to the keys, the triggers and the
    /// clock. So a win, a death, and the gold and switches of the tick show at once, and the view is
    /// that of the middle of a tick. In the other games the input comes first, and nothing is played.
    #[inline]
    pub fn begin_tick(&mut self) {
        if let Game::Platform(platform) = &mut self.0 {
            platform.begin_tick();
        }
    }

    /// The ninja exactly as `tick(keys)` would leave it, or `None` if the level has none. It
    /// [begins the tick](Machine::begin_tick) if need be; each further call takes a few nanoseconds.
    ///
    /// ```
    /// # use mapc_vm::{Machine, platform::Keys};
    /// /// Plays the keys that take the ninja furthest to the right.
    /// fn greedy_tick(machine: &mut Machine) {
    ///     let mut speed = |keys| machine.preview(keys).map_or(0.0, |ninja| ninja.velocity.x);
    ///     let choices = [Keys::LEFT, Keys::NONE, Keys::RIGHT].map(|keys| (speed(keys), keys));
    ///     let best = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    ///     machine.tick(best.map(|(_, keys)| keys));
    /// }
    /// ```
    #[inline(always)]
    pub fn preview(&mut self, keys: platform::Keys) -> Option<NinjaView> {
        let Game::Platform(platform) = &mut self.0 else { return None };
        platform.begin_tick();
        platform.preview(keys)
    }

    /// Plays a platform level as N's editor does: time never runs out, and the score stays at 0 for
    /// as long as it is overdrawn. Forks inherit this. It changes nothing in the other games.
    pub fn disable_clock(&mut self) {
        if let Game::Platform(platform) = &mut self.0 {
            platform.disable_clock();
        }
    }

    /// Sets the ticks left on a platform level's clock, to at least one. In one of N's episodes each
    /// level starts with the [score](Machine::score) of the one before. It changes nothing in the
    /// other games.
    pub fn set_clock(&mut self, ticks: u32) {
        if let Game::Platform(platform) = &mut self.0 {
            platform.set_clock(ticks);
        }
    }

    /// Turns the recording of [`events`](Machine::events) on or off. It is off in a new machine, and
    /// forks inherit it. Turning it on allocates a buffer, so that ticks still do not.
    pub fn record_events(&mut self, is_on: bool) {
        if let Some(log) = with_game!(&mut self.0, game => game.event_log()) {
            log.set_recording(is_on);
        }
    }

    /// What happened in the last tick that was played, in order, if events are being
    /// [recorded](Machine::record_events). A decided run keeps those of its final tick.
    ///
    /// A tick has at most 128, of which at most 64 come from enemies, rocks and closing doors. The
    /// event that ends the run is always there.
    #[inline]
    pub fn events(&self) -> &[Event] {
        with_game!(&self.0, game => game.events())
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
    #[inline]
    pub fn score(&self) -> u32 {
        with_game!(&self.0, game => game.score())
    }

    /// The name of what lost the run: a [`cave::Cause`] or a [`platform::Cause`].
    pub fn cause(&self) -> Option<&'static str> {
        match &self.0 {
            Game::Cave(cave) => cave.cause().map(cave::Cause::name),
            Game::Platform(platform) => platform.cause().map(platform::Cause::name),
            Game::Dungeon(_) => None,
        }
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
    /// been. Keys are the same on 32 and 64 bits. They compare within one level and one release, and
    /// are not for storing.
    pub fn state_key(&self) -> u64 {
        self.state_key_128() as u64
    }

    /// The same with 128 bits, so that a proof about a cave or a dungeon can take equal keys for equal
    /// states. A platform level's key covers only what its view shows.
    pub fn state_key_128(&self) -> u128 {
        let mut hasher = KeyHasher::default();
        with_game!(&self.0, game => game.hash_state(&mut hasher));
        hasher.key()
    }

    /// The bytes that a fork of this state takes, so that a search can bound its memory. Every
    /// platform gives the figure of a 64-bit one, so a search that depends on it goes alike on all.
    pub fn fork_size(&self) -> usize {
        let own = match self.0 {
            Game::Cave(_) => size::bytes::<Cave, 2240>(1),
            Game::Platform(_) => size::bytes::<Platform, 1600>(1),
            Game::Dungeon(_) => size::bytes::<Dungeon, 512>(1),
        };
        size::bytes::<Machine, 16>(1) + own + with_game!(&self.0, game => game.heap_bytes())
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

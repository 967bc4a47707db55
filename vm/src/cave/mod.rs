//! The cave rules: those of Epiphany 0.7.0, exact to the tick.
//!
//! A `Quirk` comment names its test in `vm/tests/vm/cave/rules.rs`, whose results were
//! recorded from the original game.

mod action;
mod board;
mod piece;
mod tick;
mod view;

use std::hash::Hasher;

pub use action::{Action, Direction};
pub use mapc_spec::tile::CaveTile;
use mapc_spec::{Program, Property, Rules};
pub use view::{Piece, Position};

use crate::event::EventLog;
use crate::machine::Laws;
use crate::{Event, EventKind, Input, Outcome};
use board::Board;
use piece::{Cell, Flag, Kind};
use tick::Tick;

/// The rows of a cave, and its columns, steel border included.
pub const SIDE: usize = Rules::Cave.canvas().width;

/// The time that one tick stands for, in milliseconds.
pub const TICK_MILLIS: u32 = 136;

/// A cave in play.
#[derive(Debug)]
pub struct Cave {
    program: Program,
    goal: Goal,
    progress: Progress,
    outcome: Outcome,
    board: Board,
    log: EventLog,
}

/// What lost a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A falling boulder.
    Boulder,
    /// A falling emerald.
    Emerald,
    /// A falling sapphire.
    Sapphire,
    /// A flintstone's blast.
    Flintstone,
    /// A peperon's blast.
    Peperon,
    /// A tomato's blast.
    Tomato,
    /// The clock.
    Timeout,
}

impl Cause {
    /// The name in results.
    pub fn name(self) -> &'static str {
        ["boulder", "emerald", "sapphire", "flintstone", "peperon", "tomato", "timeout"]
            [self as usize]
    }
}

/// What the level asks of the player.
#[derive(Clone, Copy, Debug)]
struct Goal {
    score: u32,
    /// The tick after which time is up.
    ticks: u32,
    exit: Cell,
    /// Whether the exit comes before the player in reading order.
    is_exit_first: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    ticks: u32,
    score: u32,
    /// A bit for each colour held.
    keys: u8,
    has_left: bool,
    /// The kind of the piece on whose turn the player was removed.
    killer: Option<Kind>,
}

impl Laws for Cave {
    fn new(program: &Program) -> Cave {
        let scene = program.scene();
        let tiles = scene.tiles.iter().map(|&number| CaveTile::from_number(number));
        let mut board = Board::new(tiles.map(|tile| tile.unwrap_or(CaveTile::Steel)));
        // Done once here, and not in the first tick of every fork.
        for id in board.ids() {
            if board[id].kind.is_loose() {
                tick::settle(&mut board, id);
            }
        }
        let number = |property| scene.level_number(property).unwrap_or_default();
        let exit = scene.tiles.iter().position(|&number| number == CaveTile::Exit as u8);
        let exit = Cell(exit.unwrap_or_default() as u16);
        let ticks = number(Property::MaxTime) * 1000.0 / f64::from(TICK_MILLIS);
        let goal = Goal {
            score: number(Property::MinScore).ceil() as u32,
            ticks: (ticks.ceil() as u32).max(1),
            exit,
            is_exit_first: exit.0 < board[board.player()].cell.0,
        };
        let (progress, outcome) = (Progress::default(), Outcome::Running);
        Cave { program: program.clone(), goal, progress, outcome, board, log: EventLog::default() }
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn tick(&mut self, input: Input) {
        if self.outcome != Outcome::Running {
            return;
        }
        let action = if let Input::Cave(action) = input { Some(action) } else { None };
        let is_exit_open = self.is_exit_open();
        Tick::play(&mut self.board, &mut self.progress, &mut self.log, action, is_exit_open);
        self.progress.ticks += 1;
        if self.progress.has_left {
            self.outcome = Outcome::Won;
        } else if self.board[self.board.player()].is(Flag::Removed) {
            self.outcome = Outcome::Dead;
        } else if self.progress.ticks >= self.goal.ticks {
            self.outcome = Outcome::Timeout;
        }
        if self.log.is_recording() {
            self.record_end_of_tick(is_exit_open);
        }
    }

    fn play<I: Copy + Into<Input>>(&mut self, inputs: &[I]) {
        for &input in inputs {
            if self.outcome != Outcome::Running {
                return;
            }
            self.tick(input.into());
        }
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn ticks(&self) -> u32 {
        self.progress.ticks
    }

    fn score(&self) -> u32 {
        self.progress.score
    }

    fn legal_inputs(&self, inputs: &mut Vec<Input>) {
        inputs.push(Input::None);
        let cell = self.board[self.board.player()].cell;
        for direction in Direction::ALL {
            // A wall can only turn into an explosion before the player's turn, and what enters an
            // empty cell is a monster or is falling. None of those gives way.
            let near = self.board.at(cell.towards(direction)).kind;
            if !matches!(near, Kind::Steel | Kind::Brick | Kind::Wood) {
                inputs.push(Action::Move(direction).into());
                inputs
                    .extend((near != Kind::Empty).then_some(Input::Cave(Action::Snap(direction))));
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        self.board.heap_bytes() + self.log.heap_bytes()
    }

    #[inline]
    fn events(&self) -> &[Event] {
        self.log.events()
    }

    fn event_log(&mut self) -> Option<&mut EventLog> {
        Some(&mut self.log)
    }

    fn hash_state(&self, hasher: &mut impl Hasher) {
        hasher.write_u32(self.progress.score);
        hasher.write(&[self.progress.keys, self.is_exit_open().into()]);
        self.board.hash(hasher);
    }
}

impl Cave {
    /// Moves a cave whose player has died on by a tick: explosions end, and rocks fall. It is only for
    /// pictures, so call it on a copy. The result and the clock stay as they are, and so does any other cave.
    pub fn wind_down(&mut self) {
        if self.outcome == Outcome::Dead {
            // By way of `tick`, since a second caller would keep the rules from being inlined there.
            let progress = self.progress;
            self.outcome = Outcome::Running;
            self.tick(Input::None);
            (self.progress, self.outcome) = (progress, Outcome::Dead);
        }
    }

    #[cold]
    fn record_end_of_tick(&mut self, was_exit_open: bool) {
        // An exit that needs no points is open from the start, as far as a player can tell.
        if self.is_exit_open() && !was_exit_open && self.goal.score > 0 {
            self.log.record(|| event(EventKind::ExitOpened, self.goal.exit, CaveTile::Exit));
        }
        let kind = match self.outcome {
            Outcome::Running => return,
            Outcome::Won => EventKind::Won,
            Outcome::Dead => EventKind::Died,
            Outcome::Timeout => EventKind::TimedOut,
        };
        self.log.record(|| event(kind, self.board[self.board.player()].cell, CaveTile::Player));
    }
}

fn event(kind: EventKind, cell: Cell, tile: CaveTile) -> Event {
    let Position { row, column } = Position::of(cell);
    Event { tile: Some(tile), ..Event::new(kind, column as f64, row as f64) }
}

impl Clone for Cave {
    fn clone(&self) -> Cave {
        let (board, log) = (self.board.clone(), self.log.clone());
        Cave { program: self.program.clone(), board, log, ..*self }
    }

    fn clone_from(&mut self, source: &Cave) {
        // Forks of one level would otherwise contend for its reference count.
        if !std::ptr::eq(self.program.scene(), source.program.scene()) {
            self.program = source.program.clone();
        }
        (self.goal, self.progress, self.outcome) = (source.goal, source.progress, source.outcome);
        self.board.clone_from(&source.board);
        self.log.clone_from(&source.log);
    }
}

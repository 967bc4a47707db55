//! The cave rules: those of Epiphany 0.7.0, exact to the tick.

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

use crate::machine::Laws;
use crate::{Input, Outcome};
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
        Cave { program: program.clone(), goal, progress, outcome, board }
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
        Tick::play(&mut self.board, &mut self.progress, action, is_exit_open);
        self.progress.ticks += 1;
        if self.progress.has_left {
            self.outcome = Outcome::Won;
        } else if self.board[self.board.player()].is(Flag::Removed) {
            self.outcome = Outcome::Dead;
        } else if self.progress.ticks >= self.goal.ticks {
            self.outcome = Outcome::Timeout;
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
        self.board.heap_bytes()
    }

    fn hash_state(&self, hasher: &mut impl Hasher) {
        hasher.write_u32(self.progress.score);
        hasher.write(&[self.progress.keys, self.is_exit_open().into()]);
        self.board.hash(hasher);
    }
}

impl Clone for Cave {
    fn clone(&self) -> Cave {
        Cave { program: self.program.clone(), board: self.board.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Cave) {
        // Forks of one level would otherwise contend for its reference count.
        if !std::ptr::eq(self.program.scene(), source.program.scene()) {
            self.program = source.program.clone();
        }
        (self.goal, self.progress, self.outcome) = (source.goal, source.progress, source.outcome);
        self.board.clone_from(&source.board);
    }
}

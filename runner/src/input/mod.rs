//! Input files: what each game's players already use to write a run down.

mod demo;
mod file;

use std::sync::LazyLock;

use mapc_spec::limits::Limit;
use mapc_vm::cave::Action;
use mapc_vm::dungeon::{Dungeon, Language, Phrasebook, Request, Typed};
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome, Rules, View};

pub(crate) use demo::short_note;
pub(crate) use file::InputFile;
pub use file::read_input;

/// The length of an input: more than five days of N.
pub(crate) const TICKS: Limit = Limit { max: 20_000_000, what: "ticks of input" };

/// Moves on a line of a written cave input.
const MOVES_IN_A_LINE: usize = 60;

/// The input of a run, tick by tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Tape {
    Moves(Vec<Option<Action>>),
    Keys(Vec<Keys>),
    /// The lines as they were typed, and where in `text` each one ends.
    Commands {
        text: String,
        ends: Vec<usize>,
    },
}

/// A fault in an input, or something in it that is worth a warning.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Remark {
    /// A stable name, like those of the compiler's diagnostics.
    pub(crate) code: &'static str,
    pub(crate) message: String,
}

/// An input that could be read.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) tape: Tape,
    pub(crate) warning: Option<Remark>,
}

impl Tape {
    pub(crate) fn new(rules: Rules) -> Tape {
        match rules {
            Rules::Cave => Tape::Moves(Vec::new()),
            Rules::Platform => Tape::Keys(Vec::new()),
            _ => Tape::Commands { text: String::new(), ends: Vec::new() },
        }
    }

    /// Reads the text of an input for the level that `machine` plays.
    fn parse(text: &str, machine: &Machine, language: Option<Language>) -> Result<Reading, Remark> {
        let tape = match machine.view() {
            View::Cave(_) => parse_moves(text)?,
            View::Dungeon(dungeon) => parse_commands(text, dungeon, language)?,
            _ => return demo::parse(text),
        };
        let warning =
            (tape.len() == 0).then(|| Remark::new("empty-input", "it holds no move or command"));
        Ok(Reading { tape, warning })
    }

    /// The ticks that it lasts.
    pub(crate) fn len(&self) -> usize {
        match self {
            Tape::Moves(moves) => moves.len(),
            Tape::Keys(keys) => keys.len(),
            Tape::Commands { ends, .. } => ends.len(),
        }
    }

    /// The input of a tick, from 0; past the end, no keys.
    #[inline]
    pub(crate) fn input(&self, tick: usize, machine: &Machine) -> Input {
        match self {
            Tape::Moves(moves) => {
                moves.get(tick).copied().flatten().map_or(Input::None, Input::Cave)
            }
            Tape::Keys(keys) => keys.get(tick).copied().map_or(Input::None, Input::Platform),
            Tape::Commands { .. } => match machine.view() {
                View::Dungeon(dungeon) => {
                    dungeon.command(self.command(tick)).map_or(Input::None, Input::Dungeon)
                }
                _ => Input::None,
            },
        }
    }

    /// The line that was typed for a tick, if any.
    pub(crate) fn command(&self, tick: usize) -> &str {
        match self {
            Tape::Commands { text, ends } if tick < ends.len() => {
                &text[tick.checked_sub(1).map_or(0, |before| ends[before])..ends[tick]]
            }
            _ => "",
        }
    }

    /// Plays it on a fresh machine, until it ends or the run is over.
    pub(crate) fn play(&self, machine: &mut Machine) {
        match self {
            Tape::Moves(moves) => machine.play(moves),
            Tape::Keys(keys) => machine.play(keys),
            Tape::Commands { .. } => {
                (0..self.len()).for_each(|tick| machine.tick(self.input(tick, machine)))
            }
        }
    }

    /// Adds a tick of a cave or a platform level.
    pub(crate) fn push(&mut self, input: Input) {
        match (self, input) {
            (Tape::Moves(moves), Input::Cave(action)) => moves.push(Some(action)),
            (Tape::Moves(moves), _) => moves.push(None),
            (Tape::Keys(all), Input::Platform(keys)) => all.push(keys),
            (Tape::Keys(all), _) => all.push(Keys::NONE),
            (Tape::Commands { .. }, _) => {}
        }
    }

    /// Adds a tick of a dungeon.
    pub(crate) fn push_command(&mut self, line: &str) {
        if let Tape::Commands { text, ends } = self {
            text.push_str(line);
            ends.push(text.len());
        }
    }

    pub(crate) fn truncate(&mut self, ticks: usize) {
        match self {
            Tape::Moves(moves) => moves.truncate(ticks),
            Tape::Keys(keys) => keys.truncate(ticks),
            Tape::Commands { text, ends } => {
                ends.truncate(ticks);
                text.truncate(ends.last().copied().unwrap_or(0));
            }
        }
    }

    /// The text of an input file for the ticks that `machine` has played from this tape.
    pub(crate) fn text(&self, machine: &Machine) -> String {
        let ticks = 0..(machine.ticks() as usize).min(TICKS.max);
        match self {
            Tape::Moves(moves) => {
                let symbol = |tick| moves.get(tick).copied().flatten().map_or('.', Action::symbol);
                let symbols: Vec<char> = ticks.map(symbol).collect();
                symbols
                    .chunks(MOVES_IN_A_LINE)
                    .flat_map(|line| line.iter().chain(&['\n']))
                    .collect()
            }
            Tape::Keys(keys) => {
                let keys: Vec<Keys> =
                    ticks.map(|tick| *keys.get(tick).unwrap_or(&Keys::NONE)).collect();
                demo::write(&keys, machine.outcome())
            }
            Tape::Commands { ends, .. } => {
                ticks.take(ends.len()).flat_map(|tick| [self.command(tick), "\n"]).collect()
            }
        }
    }
}

/// Whether no further tick can change anything. A dungeon plays on after it is won.
#[inline]
pub(crate) fn is_over(machine: &Machine) -> bool {
    machine.outcome() != Outcome::Running && !matches!(machine.view(), View::Dungeon(_))
}

impl Remark {
    fn new(code: &'static str, message: impl Into<String>) -> Remark {
        Remark { code, message: message.into() }
    }

    /// A fault at a byte of an input's text.
    fn at(text: &str, offset: usize, cause: &str) -> Remark {
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Remark::new("bad-input", format!("line {line}, column {column}: {cause}"))
    }
}

fn check_length(ticks: usize) -> Result<(), Remark> {
    TICKS.check(ticks).map_err(|error| Remark::new("limit", error.to_string()))
}

/// What editors, forums and the clipboard put into text without meaning anything by it.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{ad}' | '\u{200b}' | '\u{feff}')
}

fn parse_moves(text: &str) -> Result<Tape, Remark> {
    /// By ASCII code: moves come in no order that a processor could predict a branch by.
    static SYMBOLS: LazyLock<[Option<Option<Action>>; 128]> = LazyLock::new(|| {
        std::array::from_fn(|code| match char::from(code as u8) {
            '.' => Some(None),
            symbol => Action::from_symbol(symbol).map(Some),
        })
    });
    let (symbols, mut moves) = (&*SYMBOLS, Vec::with_capacity(text.len().min(TICKS.max)));
    for (offset, symbol) in text.char_indices() {
        match (symbols.get(symbol as usize), symbol) {
            (Some(&Some(action)), _) => moves.push(action),
            // What a word processor makes of three waits.
            (_, '…') => moves.extend([None; 3]),
            _ if is_blank(symbol) => {}
            _ => {
                let cause = format!(
                    "`{symbol}` is no move; a cave's input has `.` to wait, `U D L R` to move and \
                     `u d l r` to snap"
                );
                return Err(Remark::at(text, offset, &cause));
            }
        }
    }
    check_length(moves.len())?;
    Ok(Tape::Moves(moves))
}

/// `save` and `reset` are for a player at the keyboard, and are passed over.
fn parse_commands(
    text: &str,
    dungeon: &Dungeon,
    language: Option<Language>,
) -> Result<Tape, Remark> {
    let other = language.map(|_| Phrasebook::new(&dungeon.plan().wording, language));
    let mut tape = Tape::new(Rules::Dungeon);
    let lines = text.split(['\n', '\r', '\u{b}', '\u{2028}', '\u{2029}']);
    for line in lines.map(|line| line.trim_matches(is_blank)) {
        match other.as_ref().unwrap_or(dungeon.phrasebook()).read(line) {
            Typed::Request(Request::Quit) => break,
            Typed::Blank | Typed::Request(_) => {}
            typed if other.is_some() => tape.push_command(&typed.plain().unwrap_or_default()),
            _ => tape.push_command(line),
        }
        check_length(tape.len())?;
    }
    Ok(tape)
}

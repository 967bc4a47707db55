//! The input of a run, in memory.

use mapc_spec::KnownRules;
use mapc_vm::cave::Action;
use mapc_vm::dungeon::Language;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome, Rules, View};

use crate::text::{LINE_ENDS, parse_commands, parse_moves};
use crate::{Reading, Remark, TICKS, demo};

/// Moves on a line of a written cave input.
const MOVES_IN_A_LINE: usize = 60;

/// The input of a run, tick by tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tape {
    /// A cave's moves, where `None` waits.
    Moves(Vec<Option<Action>>),
    /// A platform level's keys.
    Keys(Vec<Keys>),
    /// A dungeon's commands.
    #[non_exhaustive]
    Commands {
        /// The lines as they were typed.
        text: String,
        /// Where in `text` each one ends.
        ends: Vec<usize>,
    },
}

impl Tape {
    /// A run of no ticks.
    pub fn new(rules: Rules) -> Tape {
        match rules.known() {
            KnownRules::Cave => Tape::Moves(Vec::new()),
            KnownRules::Platform => Tape::Keys(Vec::new()),
            KnownRules::Dungeon => Tape::Commands { text: String::new(), ends: Vec::new() },
        }
    }

    /// Reads the text of an input for the level that `machine` plays. `language` is that of a
    /// dungeon's commands, if it is not the dungeon's own.
    pub fn parse(
        text: &str,
        machine: &Machine,
        language: Option<Language>,
    ) -> Result<Reading, Remark> {
        let tape = match machine.view() {
            View::Cave(_) => parse_moves(text)?,
            View::Dungeon(dungeon) => parse_commands(text, dungeon, language)?,
            _ => return demo::parse(text),
        };
        let warning =
            tape.is_empty().then(|| Remark::new("empty-input", "it holds no move or command"));
        Ok(Reading::new(tape, warning))
    }

    /// The ticks that it lasts.
    pub fn len(&self) -> usize {
        match self {
            Tape::Moves(moves) => moves.len(),
            Tape::Keys(keys) => keys.len(),
            Tape::Commands { ends, .. } => ends.len(),
        }
    }

    /// Whether it has no tick.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The input of a tick, from 0; past the end, no keys.
    #[inline]
    pub fn input(&self, tick: usize, machine: &Machine) -> Input {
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

    /// The input of every tick, for the level that `machine` plays.
    pub fn inputs(&self, machine: &Machine) -> Vec<Input> {
        (0..self.len()).map(|tick| self.input(tick, machine)).collect()
    }

    /// The line that was typed for a tick, if any.
    pub fn command(&self, tick: usize) -> &str {
        match self {
            Tape::Commands { text, ends } if tick < ends.len() => {
                &text[tick.checked_sub(1).map_or(0, |before| ends[before])..ends[tick]]
            }
            _ => "",
        }
    }

    /// Plays it on a fresh machine, until it ends or the run is over.
    pub fn play(&self, machine: &mut Machine) {
        match self {
            Tape::Moves(moves) => machine.play(moves),
            Tape::Keys(keys) => machine.play(keys),
            Tape::Commands { .. } => {
                (0..self.len()).for_each(|tick| machine.tick(self.input(tick, machine)))
            }
        }
    }

    /// Adds a tick of a cave or a platform level.
    pub fn push(&mut self, input: Input) {
        match (self, input) {
            (Tape::Moves(moves), Input::Cave(action)) => moves.push(Some(action)),
            (Tape::Moves(moves), _) => moves.push(None),
            (Tape::Keys(all), Input::Platform(keys)) => all.push(keys),
            (Tape::Keys(all), _) => all.push(Keys::NONE),
            (Tape::Commands { .. }, _) => {}
        }
    }

    /// Adds a tick of a dungeon. What would end its line in an input file becomes a space.
    pub fn push_command(&mut self, line: &str) {
        if let Tape::Commands { text, ends } = self {
            text.extend(line.chars().map(|it| if LINE_ENDS.contains(&it) { ' ' } else { it }));
            ends.push(text.len());
        }
    }

    /// Replaces a tick of a cave or a platform level, adding ticks with no keys up to it.
    pub fn set(&mut self, tick: usize, input: Input) {
        self.remove(tick);
        self.insert(tick, input);
    }

    /// Puts a tick of a cave or a platform level before `tick`, adding ticks with no keys up to it.
    pub fn insert(&mut self, tick: usize, input: Input) {
        let tick = tick.min(TICKS.max);
        (self.len()..tick).for_each(|_| self.push(Input::None));
        self.push(input);
        match self {
            Tape::Moves(moves) => moves[tick..].rotate_right(1),
            Tape::Keys(keys) => keys[tick..].rotate_right(1),
            Tape::Commands { .. } => {}
        }
    }

    /// Takes out a tick of a cave or a platform level.
    pub fn remove(&mut self, tick: usize) {
        match self {
            Tape::Moves(moves) if tick < moves.len() => _ = moves.remove(tick),
            Tape::Keys(keys) if tick < keys.len() => _ = keys.remove(tick),
            _ => {}
        }
    }

    /// Keeps only the first ticks.
    pub fn truncate(&mut self, ticks: usize) {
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
    pub fn text(&self, machine: &Machine) -> String {
        self.written(machine.ticks() as usize, machine.outcome())
    }

    /// The same for a machine that has played all of it, such that a replay stops on the same tick.
    /// N's own form cannot stop on a change of keys, so an undecided run may get one number more.
    pub fn exact_text(&self, machine: &Machine) -> String {
        match self {
            Tape::Keys(keys) => demo::write_exactly(keys, machine.outcome()),
            _ => self.text(machine),
        }
    }

    /// The text of the first ticks, after which the run stands as `outcome` says.
    pub(crate) fn written(&self, ticks: usize, outcome: Outcome) -> String {
        let ticks = 0..ticks.min(TICKS.max);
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
                demo::write(&keys, outcome)
            }
            Tape::Commands { ends, .. } => {
                ticks.take(ends.len()).flat_map(|tick| [self.command(tick), "\n"]).collect()
            }
        }
    }
}

/// Plays the text of an input on a fresh machine, and gives any warning about it. For many runs this
/// is quicker than going through a [`Tape`].
pub fn play(text: &str, machine: &mut Machine) -> Result<Option<Remark>, Remark> {
    if machine.program().rules() == Rules::Platform {
        return demo::play(text, machine);
    }
    let Reading { tape, warning, .. } = Tape::parse(text, machine, None)?;
    tape.play(machine);
    Ok(warning)
}

/// Whether no further tick can change anything. A dungeon plays on after it is won.
#[inline]
pub fn is_over(machine: &Machine) -> bool {
    machine.outcome() != Outcome::Running && !matches!(machine.view(), View::Dungeon(_))
}
